// The top module can be the scope of alternatives that a library holds.
// RUN: rrc-opt %s --transform-preload-library=transform-library-paths=%S/Inputs/whole_module.mlir \
// RUN:   --transform-interpreter | FileCheck %s

// CHECK:      module attributes {test.second} {
// CHECK-NEXT:   func.func @f
func.func @f() {
  return
}
