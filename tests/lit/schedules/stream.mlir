// RUN: rrc-opt %s --split-input-file --transform-interpreter --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @stores
// CHECK:       vector.store {{.*}} {alignment = 16 : i64, nontemporal = true}
// CHECK-NEXT:  vector.store {{.*}} {alignment = 32 : i64, nontemporal = true}
// CHECK-NOT:   nontemporal
func.func @stores(%a: memref<?x12xf32> {llvm.align = 64}, %odd: memref<8x13xf32> {llvm.align = 64},
                  %any: memref<8x16xf32>, %v: vector<4xf32>, %i: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  scf.for %j = %c0 to %c8 step %c4 {
    %next = arith.addi %j, %c1 : index
    vector.store %v, %a[%i, %j] : memref<?x12xf32>, vector<4xf32>
    vector.store %v, %any[%i, %c0] {alignment = 32} : memref<8x16xf32>, vector<4xf32>
    // expected-note @below {{its buffer is not known to start at a multiple of 16 bytes}}
    vector.store %v, %any[%i, %j] : memref<8x16xf32>, vector<4xf32>
    // expected-note @below {{the rows of its buffer are not known to be a multiple of 16 bytes}}
    vector.store %v, %odd[%i, %j] : memref<8x13xf32>, vector<4xf32>
    // expected-note @below {{not known to start at a multiple of 16 bytes into its row}}
    vector.store %v, %a[%i, %next] : memref<?x12xf32>, vector<4xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-warning @below {{streaming has no effect on a store that is unaligned}}
    transform.rrc.stream %root : !transform.any_op
    transform.yield
  }
}

// -----

// What a later op does to the buffer must not leave the store a false promise.
// CHECK-LABEL: func.func @moved
// CHECK:       vector.store {{.*}} {nontemporal = true} : memref<5xf32, strided
// CHECK:       vector.store {{.*}} {alignment = 64 : i64, nontemporal = true}
// CHECK:       memref.global {{.*}} {alignment = 64 : i64}
func.func @moved(%v: vector<4xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %heap = memref.alloc() {alignment = 64} : memref<5xf32>
  %stack = memref.alloca() {alignment = 64} : memref<5xf32>
  scf.for %i = %c0 to %n step %c1 {
    vector.store %v, %heap[%c0] : memref<5xf32>, vector<4xf32>
    vector.store %v, %stack[%c0] : memref<5xf32>, vector<4xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.rrc.stream %root : !transform.any_op
    %heap = transform.structured.match ops{["memref.alloc"]} in %root
        : (!transform.any_op) -> !transform.op<"memref.alloc">
    %wide = transform.memref.multibuffer %heap {factor = 2, skip_analysis}
        : (!transform.op<"memref.alloc">) -> !transform.any_op
    %stack = transform.structured.match ops{["memref.alloca"]} in %root
        : (!transform.any_op) -> !transform.op<"memref.alloca">
    %global:2 = transform.memref.alloca_to_global %stack
        : (!transform.op<"memref.alloca">) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
