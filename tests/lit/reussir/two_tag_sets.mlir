// RUN: rrc-opt %s --reussir-lower-structure | FileCheck %s

// One set becomes the default, and the region of the other is copied for each of its tags.
// CHECK: case 0 {
// CHECK-NEXT: arith.constant 1
// CHECK: case 2 {
// CHECK-NEXT: arith.constant 1
// CHECK: default {
// CHECK-NEXT: arith.constant 2
!four = !reussir.record<variant "Four" [value] {i8, i16, i32, i64}>
func.func @parity(%p: !reussir.ref<!four>) -> i64 {
  %r = reussir.record.dispatch(%p : !reussir.ref<!four>) -> i64 {
    [0, 2] -> {
      %one = arith.constant 1 : i64
      reussir.scf.yield %one : i64
    }
    [1, 3] -> {
      %two = arith.constant 2 : i64
      reussir.scf.yield %two : i64
    }
  }
  return %r : i64
}
