// Every transform.rrc.* op may leave out its types and its last results, and prints in full.
// RUN: rrc-opt %s | FileCheck %s
// RUN: rrc-opt %s | rrc-opt | FileCheck %s

!any = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @untyped(%root: !any {transform.readonly},
                                    %for: !transform.op<"scf.for"> {transform.consumed},
                                    %size: !transform.param<i64> {transform.readonly}) {
    // CHECK: %[[I:.*]] = transform.rrc.loop "i" in %arg0 : ([[OP:!transform.any_op]]) -> [[OP]]
    %i = transform.rrc.loop "i" in %root
    // CHECK-NEXT: %[[S:.*]] = transform.rrc.stage "result" in %arg0 : ([[OP]]) -> [[OP]]
    %stage = transform.rrc.stage "result" in %root
    // CHECK-NEXT: %[[B:.*]] = transform.rrc.array "b" in %arg0 : ([[OP]]) -> !transform.any_value
    %b = transform.rrc.array "b" in %root
    // CHECK-NEXT: %[[W:.*]] = transform.rrc.lanes f32 parts 8 -> !transform.any_param
    %width = transform.rrc.lanes f32 parts 8
    // CHECK-NEXT: %[[L:.*]]:3 = transform.rrc.loops %arg0 : ([[OP]]) -> ([[OP]], [[OP]], [[OP]])
    %outer, %inner:2 = transform.rrc.loops %root
    // CHECK-NEXT: transform.rrc.pack %[[B]] before %[[I]] : !transform.any_value, [[OP]]
    transform.rrc.pack %b before %i

    // An operand has the type of its definition, and a parameter counts as a size that is not 0.
    // CHECK-NEXT: %[[T:.*]]:3 = transform.rrc.tile %arg1 sizes [0, %arg2] : (!transform.op<"scf.for">, !transform.param<i64>) -> ([[OP]], [[OP]], [[OP]])
    %tile, %rows = transform.rrc.tile %for sizes [0, %size]
    // CHECK-NEXT: = transform.rrc.vectorize %[[T]]#1 width %[[W]] reassociate : ([[OP]], !transform.any_param) -> [[OP]]
    transform.rrc.vectorize %rows width %width reassociate
    // CHECK-NEXT: :2 = transform.rrc.interchange %[[L]]#2 order [1, 0] : ([[OP]]) -> ([[OP]], [[OP]])
    transform.rrc.interchange %inner#1 order [1, 0]
    // CHECK-NEXT: %[[H:.*]]:2 = transform.rrc.split %[[S]] at -1 {mark} : ([[OP]]) -> ([[OP]], [[OP]])
    %first = transform.rrc.split %stage at -1 {mark}
    // CHECK-NEXT: = transform.rrc.unroll_and_jam %[[H]]#0 factor 2 : ([[OP]]) -> [[OP]]
    transform.rrc.unroll_and_jam %first factor 2
    // CHECK-NEXT: transform.rrc.prefetch %[[I]] distance 8 : ([[OP]]) -> ()
    transform.rrc.prefetch %i distance 8
    // CHECK-NEXT: transform.rrc.fastmath %arg0 [contract] : [[OP]]
    transform.rrc.fastmath %root [contract]
    // CHECK-NEXT: transform.rrc.stream %arg0 : [[OP]]
    transform.rrc.stream %root
    // CHECK-NEXT: transform.rrc.show %arg0 : [[OP]]
    transform.rrc.show %root

    // With its types, too, an op may leave its last results unnamed.
    // CHECK-NEXT: :2 = transform.rrc.split %[[I]] at 1 : ([[OP]]) -> ([[OP]], [[OP]])
    %head = transform.rrc.split %i at 1 : (!any) -> (!any, !any)
    transform.yield
  }
}
