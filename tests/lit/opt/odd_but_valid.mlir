// RUN: rrc-opt %s --one-shot-bufferize --arith-expand | FileCheck %s
// MLIR's own passes are no reference for these inputs.

// The type gives a static size, whatever the op lists for it.
// CHECK-LABEL: func @size_in_type
// CHECK: memref.expand_shape {{.*}} output_shape [2, 3]
func.func @size_in_type(%flat: tensor<6xf32>, %rows: index) -> tensor<2x3xf32> {
  %cut = tensor.expand_shape %flat [[0, 1]] output_shape [%rows, 3] : tensor<6xf32> into tensor<2x3xf32>
  return %cut : tensor<2x3xf32>
}

// No constant is that wide.
// CHECK-LABEL: func @wide_division
// CHECK: arith.divsi {{.*}} : i600
// CHECK: arith.extsi %c-1_i64 : i64 to i600
func.func @wide_division(%a: i600, %b: i600) -> i600 {
  %quotient = arith.floordivsi %a, %b : i600
  return %quotient : i600
}
