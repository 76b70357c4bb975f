// A dense layer, max(x * w + bias, 0), as three structured ops.
!op = !transform.any_op
!matrix = tensor<64x48xf32>

func.func @layer(%x: tensor<64x100xf32>, %w: tensor<100x48xf32>, %bias: tensor<48xf32>) -> !matrix {
  %zero = arith.constant 0.0 : f32
  %blank = tensor.empty() : !matrix
  %start = linalg.broadcast ins(%bias : tensor<48xf32>) outs(%blank : !matrix) dimensions = [0]
  %sums = linalg.matmul ins(%x, %w : tensor<64x100xf32>, tensor<100x48xf32>)
                        outs(%start : !matrix) -> !matrix
  %y = linalg.map ins(%sums : !matrix) outs(%blank : !matrix) (%sum: f32, %old: f32) {
    %positive = arith.maximumf %sum, %zero : f32
    linalg.yield %positive : f32
  }
  return %y : !matrix
}
