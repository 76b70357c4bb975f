// RUN: rrc-opt %s --rrc-inline=erase-unused | FileCheck %s --implicit-check-not=call

// A name means the function of the nearest module, and no body crosses into another module.
// CHECK-LABEL: func.func @outer
// CHECK:         arith.constant 1 :
// CHECK-LABEL: module @nested
// CHECK-NOT:     @number
// CHECK-LABEL:   func.func @inner
// CHECK:           arith.constant 2 :
// CHECK-NOT:     @number
func.func private @number() -> i32 {
  %one = arith.constant 1 : i32
  return %one : i32
}

func.func @outer() -> i32 {
  %number = call @number() : () -> i32
  return %number : i32
}

module @nested {
  func.func private @number() -> i32 {
    %two = arith.constant 2 : i32
    return %two : i32
  }

  func.func @inner() -> i32 {
    %number = call @number() : () -> i32
    return %number : i32
  }
}
