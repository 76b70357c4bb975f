// RUN: rrc %s -t mlir-llvm -o - | FileCheck %s --implicit-check-not=constant
// CHECK: llvm.func @identity

// RUN: sed 's|// STORE||' %s | not rrc - -x mlir -t mlir-llvm -o - 2>&1 | FileCheck %s --check-prefix=USED
// USED: can be compiled only inside a function

// Ops outside any function are dropped if nothing comes of them, and refused otherwise.
%zero = arith.constant 0 : index
func.func @identity(%n: index) -> index {
  return %n : index
}
%sum = arith.addi %zero, %zero : index
// STORE %buffer = memref.alloc() : memref<1xindex>
// STORE memref.store %sum, %buffer[%zero] : memref<1xindex>
