// RUN: rrc %s -o %t.o
// RUN: %cc %S/Inputs/atomic_driver.c %t.o -o %t
// RUN: %t | FileCheck %s

// The op yields the old element, 6, and leaves 18.
// CHECK: 24
func.func @triple_twice(%start: f32) -> f32 {
  %three = arith.constant 3.0 : f32
  %cell = memref.alloca() : memref<f32>
  %once = arith.mulf %start, %three : f32
  memref.store %once, %cell[] : memref<f32>
  %old = memref.generic_atomic_rmw %cell[] : memref<f32> {
  ^bb0(%current: f32):
    %new = arith.mulf %current, %three : f32
    memref.atomic_yield %new : f32
  }
  %now = memref.load %cell[] : memref<f32>
  %sum = arith.addf %old, %now : f32
  return %sum : f32
}
