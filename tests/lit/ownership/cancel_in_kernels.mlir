// The kernel point and reussir-cancel-counts agree on a pair around array code.
// RUN: rrc-opt %s --rrc-kernel-point | FileCheck %s
// RUN: rrc-opt %s --reussir-cancel-counts | FileCheck %s

!box = !reussir.rc<i64>
func.func private @inspect()

// CHECK-LABEL: func.func @around_stores
// CHECK-NOT: reussir.rc.
// CHECK: return
func.func @around_stores(%box: !box, %row: memref<?xi64>, %n: index, %v: i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  reussir.rc.inc(%box : !box)
  scf.for %i = %c0 to %n step %c1 {
    memref.store %v, %row[%i] : memref<?xi64>
  }
  reussir.rc.dec(%box : !box)
  return
}

// The callee may release the box's other owner.
// CHECK-LABEL: func.func @around_a_call
// CHECK: reussir.rc.inc
// CHECK: call @inspect
// CHECK: reussir.rc.dec
func.func @around_a_call(%box: !box, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  reussir.rc.inc(%box : !box)
  scf.for %i = %c0 to %n step %c1 {
    func.call @inspect() : () -> ()
  }
  reussir.rc.dec(%box : !box)
  return
}
