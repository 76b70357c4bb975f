// RUN: rrc %s -t mlir-llvm -o - | FileCheck %s

// CHECK: llvm.func @alone() attributes {passthrough = ["noinline"]
func.func @alone() attributes {no_inline} {
  return
}

// CHECK: llvm.func @beside_another() attributes {passthrough = ["cold", "noinline"]
func.func @beside_another() attributes {no_inline, passthrough = ["cold"]} {
  return
}
