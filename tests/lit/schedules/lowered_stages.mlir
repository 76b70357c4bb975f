// RUN: rrc check %s --extent 5 --transform-script %S/Inputs/hidden_layer.mlir 2>&1 | FileCheck %s

// The fill and the product move together, and one row of the hidden layer is left.
// CHECK:     writes {{.*}}[1x12xf32]
// CHECK-NOT: [?x12xf32]
// CHECK:     layer: the same result, bit for bit
func.func @layer(%a: tensor<?x16xf32>, %w: tensor<16x12xf32>, %v: tensor<12x8xf32>) -> tensor<?x8xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?x16xf32>
  %zero = arith.constant 0.0 : f32
  %wide = tensor.empty(%n) : tensor<?x12xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%wide : tensor<?x12xf32>) -> tensor<?x12xf32>
  %hidden = linalg.matmul ins(%a, %w : tensor<?x16xf32>, tensor<16x12xf32>) outs(%zeros : tensor<?x12xf32>) -> tensor<?x12xf32>
  %narrow = tensor.empty(%n) : tensor<?x8xf32>
  %start = linalg.fill ins(%zero : f32) outs(%narrow : tensor<?x8xf32>) -> tensor<?x8xf32>
  %out = linalg.matmul ins(%hidden, %v : tensor<?x12xf32>, tensor<12x8xf32>) outs(%start : tensor<?x8xf32>) -> tensor<?x8xf32>
  return %out : tensor<?x8xf32>
}
