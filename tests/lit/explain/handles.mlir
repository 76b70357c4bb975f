// RUN: rrc-opt %s --transform-interpreter --transform-trace -o %t.traced 2>&1 | FileCheck %s
// RUN: rrc-opt %s --transform-interpreter -o %t.plain
// RUN: diff %t.traced %t.plain

memref.global @table : memref<8x8xi32>

func.func @copy(%to: memref<8x8xi32>, %from: memref<8x8xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %table = memref.get_global @table : memref<8x8xi32>
  scf.for %i = %c0 to %c8 step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %v = memref.load %from[%i, %j] : memref<8x8xi32>
      %w = memref.load %table[%i, %j] : memref<8x8xi32>
      %sum = arith.addi %v, %w : i32
      memref.store %sum, %to[%i, %j] : memref<8x8xi32>
    }
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // CHECK:      gives       %loop#0 = scf.for i (8 trips) at 12:3
    // CHECK-NEXT:             %loop#1 = scf.for j at 13:5
    %loop:2 = transform.rrc.loops %root
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    // CHECK:      gives       %count = 1 : i64
    %count = transform.num_associations %loop#0 : (!transform.any_op) -> !transform.param<i64>
    // CHECK:      gives       %none = nothing
    %none = transform.structured.match ops{["scf.if"]} in %root
        : (!transform.any_op) -> !transform.any_op
    // CHECK:        iteration 1 at
    // CHECK-NEXT:     binds       %each = scf.for j at 13:5
    transform.foreach %loop#1 : !transform.any_op {
    ^bb0(%each: !transform.any_op):
      transform.annotate %each "seen" : !transform.any_op
      // CHECK:          changes     @copy, but not its loop outline
    }
    %twin = transform.get_parent_op %loop#1 : (!transform.any_op) -> !transform.any_op
    %add = transform.structured.match ops{["arith.addi"]} in %root
        : (!transform.any_op) -> !transform.any_op
    // CHECK:      gives       %sum = result 0 of arith.addi at 16:14
    %sum = transform.get_result %add[0] : (!transform.any_op) -> !transform.any_value
    // CHECK:      invalidates %loop#0, which points at the same op as %twin
    // CHECK-NEXT:             %loop#1, %add, which point inside %twin
    // CHECK-NEXT:             %sum, which points at a value defined in %twin
    // CHECK-NEXT: verdict     legal under a run-time test that arguments #0 and #1 of @copy do not overlap and argument #0 of @copy and the global @table do not overlap, for scf.for at 12:3
    // CHECK:      j: for ? trips, reads %from[8x8xi32] @table[8x8xi32], writes %to[8x8xi32] (line 13)
    transform.loop.unroll_and_jam %twin {factor = 2} : !transform.any_op
    transform.yield
  }
}
