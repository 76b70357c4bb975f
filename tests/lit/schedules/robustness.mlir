// RUN: rrc-opt %s --split-input-file --transform-interpreter --verify-diagnostics
// RUN: rrc-opt %s --split-input-file --transform-interpreter=disable-expensive-checks --verify-diagnostics

// MLIR 22 crashes on each of these, or uses freed memory.

// A callee consumes what its caller holds.
func.func @f(%a: memref<8x8xf32> {llvm.noalias}, %b: memref<8x8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c1 to %c8 step %c1 {
    // expected-note @below {{ancestor payload op}}
    // expected-note @below {{nested payload op}}
    scf.for %j = %c0 to %c7 step %c1 {
      %v = memref.load %b[%i, %j] : memref<8x8xf32>
      memref.store %v, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @unroll(%scope: !transform.any_op {transform.readonly}) {
    %i, %j = transform.rrc.loops %scope : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    // expected-note @below {{invalidated by this transform op}}
    transform.loop.unroll %j {factor = 7} : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-note @below {{handle to invalidated ops}}
    %i, %j = transform.rrc.loops %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.include @unroll failures(propagate) (%root) : (!transform.any_op) -> ()
    // expected-error @below {{op uses a handle invalidated by a previously executed transform op}}
    transform.print %j : !transform.any_op
    transform.yield
  }
}

// -----

// A loop that never runs is jammed.
func.func @f(%a: memref<8x8xf32> {llvm.noalias}, %b: memref<8x8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c8 to %c8 step %c1 {
    scf.for %j = %c0 to %c7 step %c1 {
      %v = memref.load %b[%i, %j] : memref<8x8xf32>
      memref.store %v, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i, %j = transform.rrc.loops %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.loop.unroll_and_jam %i {factor = 2} : !transform.any_op
    %left = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.match.operation_empty %left : !transform.any_op
    transform.yield
  }
}

// -----

// A value handle is replicated.
func.func @f(%a: memref<8x8xf32> {llvm.noalias}, %b: memref<8x8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c1 to %c8 step %c1 {
    scf.for %j = %c0 to %c7 step %c1 {
      %v = memref.load %b[%i, %j] : memref<8x8xf32>
      memref.store %v, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i, %j = transform.rrc.loops %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %both = transform.merge_handles %i, %j : !transform.any_op
    %bound = transform.get_operand %i[0] : (!transform.any_op) -> !transform.any_value
    %twice = transform.replicate num(%both) %bound : !transform.any_op, !transform.any_value
    %count = transform.num_associations %twice : (!transform.any_value) -> !transform.param<i64>
    // expected-remark @below {{2 : i64}}
    transform.debug.emit_param_as_remark %count : !transform.param<i64>
    transform.yield
  }
}

// -----

// A handle is too short to overflow.
func.func @f(%a: memref<8x8xf32> {llvm.noalias}, %b: memref<8x8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c1 to %c8 step %c1 {
    scf.for %j = %c0 to %c7 step %c1 {
      %v = memref.load %b[%i, %j] : memref<8x8xf32>
      memref.store %v, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i, %j = transform.rrc.loops %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %part:3 = transform.split_handle %i {overflow_result = 2, fail_on_payload_too_small = false}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.match.operation_name %part#0 ["scf.for"] : !transform.any_op
    transform.match.operation_empty %part#2 : !transform.any_op
    transform.yield
  }
}

// -----

// A matcher fails definitely.
func.func @f(%a: memref<8x8xf32> {llvm.noalias}, %b: memref<8x8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c1 to %c8 step %c1 {
    scf.for %j = %c0 to %c7 step %c1 {
      %v = memref.load %b[%i, %j] : memref<8x8xf32>
      memref.store %v, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @broken(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    %two = transform.merge_handles %op, %op : !transform.any_op
    // expected-error @below {{SingleOpMatchOpTrait requires the operand handle to point to a single payload op}}
    transform.match.operation_name %two ["scf.for"] : !transform.any_op
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %found = transform.collect_matching @broken in %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
