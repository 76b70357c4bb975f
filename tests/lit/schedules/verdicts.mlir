// RUN: rrc-opt %s --transform-interpreter 2>&1 | FileCheck %s --check-prefix=TESTS --implicit-check-not=warning
// RUN: not rrc-opt %s --transform-interpreter --schedule-checks=strict 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: rrc-opt %s --transform-interpreter --schedule-checks=off 2>&1 | FileCheck %s --check-prefix=JAMS --implicit-check-not=scf.if
// RUN: sed 's/>, %b:/> {llvm.noalias}, %b:/' %s | rrc-opt --transform-interpreter | FileCheck %s --check-prefix=JAMS --implicit-check-not=scf.if

// TESTS-COUNT-2: memref.extract_aligned_pointer_as_index
// TESTS:         scf.if
// TESTS-COUNT-2:   memref.store
// TESTS:         } else {
// TESTS:           memref.store
// TESTS-NOT:       memref.store
// STRICT: error: failed to unroll and jam
// STRICT: note: that is so only if arguments #0 and #1 of @f overlap
// JAMS:         scf.for
// JAMS-NEXT:    scf.for
// JAMS-COUNT-2: memref.store

// The jam is legal unless a caller passes overlapping buffers.
func.func @f(%a: memref<8x8xf32>, %b: memref<8x8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c1 to %c8 step %c1 {
    scf.for %j = %c0 to %c7 step %c1 {
      %up = arith.subi %i, %c1 : index
      %right = arith.addi %j, %c1 : index
      %v = memref.load %b[%up, %right] : memref<8x8xf32>
      memref.store %v, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i, %j = transform.rrc.loops %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.loop.unroll_and_jam %i {factor = 2} : !transform.any_op
    transform.yield
  }
}
