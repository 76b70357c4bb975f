// RUN: rrc %s --no-schedules --verify-each -t mlir-llvm -o %t
// RUN: not rrc %s --schedule-checks=off --verify-each -t mlir-llvm -o %t 2>&1 | FileCheck %s
// RUN: not rrc-opt %s --schedule-checks=off --transform-interpreter --verify-each 2>&1 | FileCheck %s

// Unchecked, the schedule puts four releases in a row.
// CHECK: error: 'reussir.rc.inc' op uses a box that may be dead
// CHECK: note: found after 'transform-interpreter'
!box = !reussir.rc<i64>
module attributes {transform.with_named_sequence} {
  func.func @resets(%b: !box) -> !box {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    reussir.rc.inc(%b : !box)
    scf.for %i = %c0 to %c8 step %c1 {
      reussir.rc.dec(%b : !box)
      reussir.rc.inc(%b : !box)
    }
    reussir.rc.dec(%b : !box)
    return %b : !box
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i = transform.rrc.loops %root : (!transform.any_op) -> !transform.any_op
    %v = transform.rrc.vectorize %i width 4 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
