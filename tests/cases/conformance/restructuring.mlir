// CASE: generalize
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @product(%a: tensor<5x?xf32>, %b: tensor<?x7xf32>, %o: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x?xf32>, tensor<?x7xf32>) outs(%o : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}
func.func @hwcf(%a: tensor<2x9x12x4xf32>, %b: tensor<3x2x4x6xf32>, %o: tensor<2x4x11x6xf32>) -> tensor<2x4x11x6xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<2x9x12x4xf32>, tensor<3x2x4x6xf32>) outs(%o : tensor<2x4x11x6xf32>) -> tensor<2x4x11x6xf32>
  return %r : tensor<2x4x11x6xf32>
}
func.func @counted(%a: tensor<3x?xindex>, %o: tensor<3x5xindex>) -> tensor<3x5xindex> {
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j)>]}
      ins(%a : tensor<3x?xindex>) outs(%o : tensor<3x5xindex>) {
  ^bb0(%x: index, %y: index):
    %i = linalg.index 0 : index
    %k = linalg.index 2 : index
    %d = arith.subi %i, %k : index
    %s = arith.addi %y, %d : index
    linalg.yield %s : index
  } -> tensor<3x5xindex>
  return %r : tensor<3x5xindex>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %new = transform.structured.generalize %ops : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: generalize-no-linalg
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func @product(%a: tensor<5x?xf32>, %b: tensor<?x7xf32>, %o: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x?xf32>, tensor<?x7xf32>) outs(%o : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["func.return"]} in %root : (!op) -> !op
    %new = transform.structured.generalize %ops : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: specialize
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @copy(%a: memref<?x3xf32>, %o: memref<?x3xf32>) {
  linalg.generic {iterator_types = ["parallel", "parallel"],
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>]}
      ins(%a : memref<?x3xf32>) outs(%o : memref<?x3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
func.func @fill(%a: f32, %o: tensor<9xf32>) -> tensor<9xf32> {
  %r = linalg.generic {iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>]}
      ins(%a : f32) outs(%o : tensor<9xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<9xf32>
  return %r : tensor<9xf32>
}
func.func @transpose(%a: tensor<4x2x3xf32>, %o: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "parallel"],
      indexing_maps = [affine_map<(i, j, k) -> (k, i, j)>, affine_map<(i, j, k) -> (i, j, k)>]}
      ins(%a : tensor<4x2x3xf32>) outs(%o : tensor<2x3x4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}
func.func @broadcast(%a: tensor<2x4xf32>, %o: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "parallel"],
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j, k)>]}
      ins(%a : tensor<2x4xf32>) outs(%o : tensor<2x3x4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}
func.func @exp(%a: tensor<?xf32>, %o: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%a : tensor<?xf32>) outs(%o : tensor<?xf32>) {
  ^bb0(%x: f32, %y: f32):
    %e = math.exp %x : f32
    linalg.yield %e : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @swapped(%a: tensor<4xf32>, %b: tensor<4xf32>, %o: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%o : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    %d = arith.subf %y, %x : f32
    linalg.yield %d : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
func.func @product(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %o: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %r = linalg.generic {iterator_types = ["reduction", "parallel", "parallel"],
      indexing_maps = [affine_map<(k, i, j) -> (i, k)>, affine_map<(k, i, j) -> (k, j)>, affine_map<(k, i, j) -> (i, j)>]}
      ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>) outs(%o : tensor<2x4xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %z, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %new = transform.structured.specialize %ops : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: specialize-windows
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @hwcf(%a: tensor<2x9x12x4xf32>, %b: tensor<3x2x4x6xf32>, %o: tensor<2x4x11x6xf32>) -> tensor<2x4x11x6xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<2x9x12x4xf32>, tensor<3x2x4x6xf32>) outs(%o : tensor<2x4x11x6xf32>) -> tensor<2x4x11x6xf32>
  return %r : tensor<2x4x11x6xf32>
}
func.func @nchw(%a: tensor<2x4x9x12xf32>, %b: tensor<6x4x3x2xf32>, %o: tensor<2x6x4x11xf32>) -> tensor<2x6x4x11xf32> {
  %r = linalg.conv_2d_nchw_fchw {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<2x4x9x12xf32>, tensor<6x4x3x2xf32>) outs(%o : tensor<2x6x4x11xf32>) -> tensor<2x6x4x11xf32>
  return %r : tensor<2x6x4x11xf32>
}
func.func @depthwise(%a: tensor<1x9x12x5xf32>, %b: tensor<3x2x5xf32>, %o: tensor<1x4x11x5xf32>) -> tensor<1x4x11x5xf32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<1x9x12x5xf32>, tensor<3x2x5xf32>) outs(%o : tensor<1x4x11x5xf32>) -> tensor<1x4x11x5xf32>
  return %r : tensor<1x4x11x5xf32>
}
func.func @pool(%a: tensor<1x9x9x2xf32>, %b: tensor<2x2xf32>, %o: tensor<1x4x7x2xf32>) -> tensor<1x4x7x2xf32> {
  %r = linalg.pooling_nhwc_max {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
      ins(%a, %b : tensor<1x9x9x2xf32>, tensor<2x2xf32>) outs(%o : tensor<1x4x7x2xf32>) -> tensor<1x4x7x2xf32>
  return %r : tensor<1x4x7x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %generics = transform.structured.generalize %ops : (!op) -> !op
    %new = transform.structured.specialize %generics : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: specialize-nameless
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func @counted(%a: tensor<3x?xindex>, %o: tensor<3x5xindex>) -> tensor<3x5xindex> {
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j)>]}
      ins(%a : tensor<3x?xindex>) outs(%o : tensor<3x5xindex>) {
  ^bb0(%x: index, %y: index):
    %i = linalg.index 0 : index
    %k = linalg.index 2 : index
    %d = arith.subi %i, %k : index
    %s = arith.addi %y, %d : index
    linalg.yield %s : index
  } -> tensor<3x5xindex>
  return %r : tensor<3x5xindex>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %new = transform.structured.specialize %ops : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: interchange
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @counted(%a: tensor<3x?xindex>, %o: tensor<3x5xindex>) -> tensor<3x5xindex> {
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j)>]}
      ins(%a : tensor<3x?xindex>) outs(%o : tensor<3x5xindex>) {
  ^bb0(%x: index, %y: index):
    %i = linalg.index 0 : index
    %k = linalg.index 2 : index
    %d = arith.subi %i, %k : index
    %s = arith.addi %y, %d : index
    linalg.yield %s : index
  } -> tensor<3x5xindex>
  return %r : tensor<3x5xindex>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %new = transform.structured.interchange %ops iterator_interchange = [2, 0, 1] : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: interchange-too-short
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func @counted(%a: tensor<3x?xindex>, %o: tensor<3x5xindex>) -> tensor<3x5xindex> {
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j)>]}
      ins(%a : tensor<3x?xindex>) outs(%o : tensor<3x5xindex>) {
  ^bb0(%x: index, %y: index):
    %i = linalg.index 0 : index
    %k = linalg.index 2 : index
    %d = arith.subi %i, %k : index
    %s = arith.addi %y, %d : index
    linalg.yield %s : index
  } -> tensor<3x5xindex>
  return %r : tensor<3x5xindex>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %new = transform.structured.interchange %ops iterator_interchange = [1, 0] : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: interchange-no-permutation
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func @counted(%a: tensor<3x?xindex>, %o: tensor<3x5xindex>) -> tensor<3x5xindex> {
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j)>]}
      ins(%a : tensor<3x?xindex>) outs(%o : tensor<3x5xindex>) {
  ^bb0(%x: index, %y: index):
    %i = linalg.index 0 : index
    %k = linalg.index 2 : index
    %d = arith.subi %i, %k : index
    %s = arith.addi %y, %d : index
    linalg.yield %s : index
  } -> tensor<3x5xindex>
  return %r : tensor<3x5xindex>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %new = transform.structured.interchange %ops iterator_interchange = [1, 1, 0] : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: flatten
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @fill(%a: f32, %o: memref<4x?xf32>) {
  linalg.fill ins(%a : f32) outs(%o : memref<4x?xf32>)
  return
}
func.func @add(%a: tensor<4x?xf32>, %b: tensor<4x?xf32>, %o: tensor<4x?xf32>) -> tensor<4x?xf32> {
  %r = linalg.add ins(%a, %b : tensor<4x?xf32>, tensor<4x?xf32>) outs(%o : tensor<4x?xf32>) -> tensor<4x?xf32>
  return %r : tensor<4x?xf32>
}
func.func @counted(%o: tensor<?x3x5xindex>) -> tensor<?x3x5xindex> {
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "parallel"],
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>]}
      outs(%o : tensor<?x3x5xindex>) {
  ^bb0(%x: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = linalg.index 2 : index
    %u = arith.muli %i, %j : index
    %v = arith.subi %u, %k : index
    linalg.yield %v : index
  } -> tensor<?x3x5xindex>
  return %r : tensor<?x3x5xindex>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %new = transform.structured.flatten_elementwise %ops : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: flatten-a-reduction
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func @product(%a: tensor<5x?xf32>, %b: tensor<?x7xf32>, %o: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x?xf32>, tensor<?x7xf32>) outs(%o : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %new = transform.structured.flatten_elementwise %ops : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: decompose
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @row(%a: tensor<?x1x?x?xf32>, %b: tensor<1x?x?x?xf32>, %o: tensor<?x1x?x?xf32>) -> tensor<?x1x?x?xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<?x1x?x?xf32>, tensor<1x?x?x?xf32>) outs(%o : tensor<?x1x?x?xf32>) -> tensor<?x1x?x?xf32>
  return %r : tensor<?x1x?x?xf32>
}
func.func @column(%a: tensor<1x2x7x1xf32>, %b: tensor<4x2x3x1xf32>, %o: tensor<1x4x3x1xf32>) -> tensor<1x4x3x1xf32> {
  %r = linalg.conv_2d_nchw_fchw {strides = dense<1> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>}
      ins(%a, %b : tensor<1x2x7x1xf32>, tensor<4x2x3x1xf32>) outs(%o : tensor<1x4x3x1xf32>) -> tensor<1x4x3x1xf32>
  return %r : tensor<1x4x3x1xf32>
}
func.func @depthwise(%a: tensor<1x1x9x4xf32>, %b: tensor<1x3x4xf32>, %o: tensor<1x1x4x4xf32>) -> tensor<1x1x4x4xf32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<2> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<1x1x9x4xf32>, tensor<1x3x4xf32>) outs(%o : tensor<1x1x4x4xf32>) -> tensor<1x1x4x4xf32>
  return %r : tensor<1x1x4x4xf32>
}
func.func @pool(%a: tensor<1x1x9x4xi32>, %b: tensor<1x3xi32>, %o: tensor<1x1x7x4xi32>) -> tensor<1x1x7x4xi32> {
  %r = linalg.pooling_nhwc_min {strides = dense<1> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<1x1x9x4xi32>, tensor<1x3xi32>) outs(%o : tensor<1x1x7x4xi32>) -> tensor<1x1x7x4xi32>
  return %r : tensor<1x1x7x4xi32>
}
func.func @plain(%a: tensor<1x9xf32>, %b: tensor<1x3xf32>, %o: tensor<1x7xf32>) -> tensor<1x7xf32> {
  %r = linalg.conv_2d ins(%a, %b : tensor<1x9xf32>, tensor<1x3xf32>) outs(%o : tensor<1x7xf32>) -> tensor<1x7xf32>
  return %r : tensor<1x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %new = transform.structured.decompose %ops : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: decompose-two-windows
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func @hwcf(%a: tensor<2x9x12x4xf32>, %b: tensor<3x2x4x6xf32>, %o: tensor<2x4x11x6xf32>) -> tensor<2x4x11x6xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<2x9x12x4xf32>, tensor<3x2x4x6xf32>) outs(%o : tensor<2x4x11x6xf32>) -> tensor<2x4x11x6xf32>
  return %r : tensor<2x4x11x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %new = transform.structured.decompose %ops : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: transpose-filter
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @fhwc(%a: tensor<1x9x12x4xi8>, %b: tensor<6x3x2x4xi8>, %o: tensor<1x4x11x6xi32>) -> tensor<1x4x11x6xi32> {
  %r = linalg.conv_2d_nhwc_fhwc {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<1x9x12x4xi8>, tensor<6x3x2x4xi8>) outs(%o : tensor<1x4x11x6xi32>) -> tensor<1x4x11x6xi32>
  return %r : tensor<1x4x11x6xi32>
}
func.func @buffers(%a: memref<1x4x4x2xf32>, %b: memref<3x2x2x2xf32>, %o: memref<1x3x3x3xf32>) {
  linalg.conv_2d_nhwc_fhwc {strides = dense<1> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : memref<1x4x4x2xf32>, memref<3x2x2x2xf32>) outs(%o : memref<1x3x3x3xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %new = transform.structured.transpose_conv2d %ops : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: transpose-filter-again
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func @hwcf(%a: tensor<2x9x12x4xf32>, %b: tensor<3x2x4x6xf32>, %o: tensor<2x4x11x6xf32>) -> tensor<2x4x11x6xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<2x9x12x4xf32>, tensor<3x2x4x6xf32>) outs(%o : tensor<2x4x11x6xf32>) -> tensor<2x4x11x6xf32>
  return %r : tensor<2x4x11x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %new = transform.structured.transpose_conv2d %ops : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: transpose-left
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @product(%a: tensor<5x?xf32>, %b: tensor<?x7xf32>, %o: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x?xf32>, tensor<?x7xf32>) outs(%o : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}
func.func @batch(%a: tensor<?x2x3xf32>, %b: tensor<?x3x4xf32>, %o: tensor<?x2x4xf32>) -> tensor<?x2x4xf32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<?x2x3xf32>, tensor<?x3x4xf32>) outs(%o : tensor<?x2x4xf32>) -> tensor<?x2x4xf32>
  return %r : tensor<?x2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %new = transform.structured.transpose_matmul %ops : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: transpose-right
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @product(%a: tensor<5x?xf32>, %b: tensor<?x7xf32>, %o: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x?xf32>, tensor<?x7xf32>) outs(%o : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %new = transform.structured.transpose_matmul %ops <rhs> : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: transpose-no-product
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func @hwcf(%a: tensor<2x9x12x4xf32>, %b: tensor<3x2x4x6xf32>, %o: tensor<2x4x11x6xf32>) -> tensor<2x4x11x6xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<2x9x12x4xf32>, tensor<3x2x4x6xf32>) outs(%o : tensor<2x4x11x6xf32>) -> tensor<2x4x11x6xf32>
  return %r : tensor<2x4x11x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %new = transform.structured.transpose_matmul %ops : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: img2col
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @hwcf(%a: tensor<2x9x12x4xf32>, %b: tensor<3x2x4x6xf32>, %o: tensor<2x4x11x6xf32>) -> tensor<2x4x11x6xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<2x9x12x4xf32>, tensor<3x2x4x6xf32>) outs(%o : tensor<2x4x11x6xf32>) -> tensor<2x4x11x6xf32>
  return %r : tensor<2x4x11x6xf32>
}
func.func @fhwc(%a: tensor<1x9x12x4xi8>, %b: tensor<6x3x2x4xi8>, %o: tensor<1x4x11x6xi32>) -> tensor<1x4x11x6xi32> {
  %r = linalg.conv_2d_nhwc_fhwc {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<1x9x12x4xi8>, tensor<6x3x2x4xi8>) outs(%o : tensor<1x4x11x6xi32>) -> tensor<1x4x11x6xi32>
  return %r : tensor<1x4x11x6xi32>
}
func.func @nchw(%a: tensor<2x4x9x12xf32>, %b: tensor<6x4x3x2xf32>, %o: tensor<2x6x4x11xf32>) -> tensor<2x6x4x11xf32> {
  %r = linalg.conv_2d_nchw_fchw {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<2x4x9x12xf32>, tensor<6x4x3x2xf32>) outs(%o : tensor<2x6x4x11xf32>) -> tensor<2x6x4x11xf32>
  return %r : tensor<2x6x4x11xf32>
}
func.func @depthwise(%a: tensor<1x9x12x5xf32>, %b: tensor<3x2x5xf32>, %o: tensor<1x4x11x5xf32>) -> tensor<1x4x11x5xf32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<1x9x12x5xf32>, tensor<3x2x5xf32>) outs(%o : tensor<1x4x11x5xf32>) -> tensor<1x4x11x5xf32>
  return %r : tensor<1x4x11x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %copy, %new = transform.structured.convert_conv2d_to_img2col %ops : (!op) -> (!op, !op)
    transform.yield
  }
}
// -----
// CASE: img2col-no-convolution
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func @product(%a: tensor<5x?xf32>, %b: tensor<?x7xf32>, %o: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x?xf32>, tensor<?x7xf32>) outs(%o : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %copy, %new = transform.structured.convert_conv2d_to_img2col %ops : (!op) -> (!op, !op)
    transform.yield
  }
}
// -----
// CASE: destinations
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @listed(%a: f32, %b: f32) -> tensor<2x3xf32> {
  %r = tensor.from_elements %a, %b, %b, %a, %a, %b : tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
func.func @generated(%n: index) -> tensor<?x3xindex> {
  %r = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    %s = arith.subi %i, %j : index
    tensor.yield %s : index
  } : tensor<?x3xindex>
  return %r : tensor<?x3xindex>
}
func.func @padded(%t: tensor<?xindex>, %n: index) -> (tensor<?xindex>, tensor<?xindex>, tensor<?xindex>) {
  %a = tensor.pad %t low[2] high[%n] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex> to tensor<?xindex>
  %b = tensor.pad %t low[%n] high[1] {
  ^bb0(%i: index):
    %c = arith.constant 7 : index
    tensor.yield %c : index
  } : tensor<?xindex> to tensor<?xindex>
  %c = tensor.pad %t nofold low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %n : index
  } : tensor<?xindex> to tensor<?xindex>
  return %a, %b, %c : tensor<?xindex>, tensor<?xindex>, tensor<?xindex>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["tensor.from_elements", "tensor.generate", "tensor.pad"]} in %root : (!op) -> !op
    %new = transform.structured.rewrite_in_destination_passing_style %ops : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: insertion-to-copy
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @f(%part: tensor<1x?xf32>, %whole: tensor<4x?xf32>, %n: index) -> tensor<4x?xf32> {
  %r = tensor.insert_slice %part into %whole[1, 2] [1, %n] [1, 1] : tensor<1x?xf32> into tensor<4x?xf32>
  return %r : tensor<4x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!op) -> !op
    %new = transform.structured.insert_slice_to_copy %ops : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: insertion-to-copy-no-insertion
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func @product(%a: tensor<5x?xf32>, %b: tensor<?x7xf32>, %o: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x?xf32>, tensor<?x7xf32>) outs(%o : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %new = transform.structured.insert_slice_to_copy %ops : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: copy-to-memref
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @f(%a: memref<?x3xf32>, %o: memref<?x3xf32>) {
  linalg.copy ins(%a : memref<?x3xf32>) outs(%o : memref<?x3xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %new = transform.structured.linalg_copy_to_memref %ops : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: copy-to-memref-that-converts
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func @f(%a: memref<3xf16>, %o: memref<3xf32>) {
  linalg.copy ins(%a : memref<3xf16>) outs(%o : memref<3xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %new = transform.structured.linalg_copy_to_memref %ops : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: replace
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @f() -> i32 {
  %r = arith.constant 1 : i32
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["arith.constant"]} in %root : (!op) -> !op
    %new = transform.structured.replace %ops {
      %two = arith.constant 2 : i32
    } : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: replace-with-operands
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func @product(%a: tensor<5x?xf32>, %b: tensor<?x7xf32>, %o: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x?xf32>, tensor<?x7xf32>) outs(%o : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %new = transform.structured.replace %ops {
      %two = arith.constant 2 : i32
    } : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: bufferize-function
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @f(%t: tensor<8xf32>, %v: f32, %i: index) -> (tensor<8xf32>, tensor<8xf32>) {
  %a = tensor.insert %v into %t[%i] : tensor<8xf32>
  %b = linalg.fill ins(%v : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  return %a, %b : tensor<8xf32>, tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %new = transform.bufferization.one_shot_bufferize %ops : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: bufferize-module
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @f(%t: tensor<8xf32>, %v: f32, %i: index) -> (tensor<8xf32>, tensor<8xf32>) {
  %a = tensor.insert %v into %t[%i] : tensor<8xf32>
  %b = linalg.fill ins(%v : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  return %a, %b : tensor<8xf32>, tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %new = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %root
        {bufferize_function_boundaries = true, memcpy_op = "linalg.copy"} : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: bufferize-analysis
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @f(%t: tensor<8xf32>, %v: f32, %i: index) -> (tensor<8xf32>, tensor<8xf32>) {
  %a = tensor.insert %v into %t[%i] : tensor<8xf32>
  %b = linalg.fill ins(%v : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  return %a, %b : tensor<8xf32>, tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %new = transform.bufferization.one_shot_bufferize %ops {test_analysis_only = true} : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: bufferize-boundary-of-a-function
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func @f(%t: tensor<8xf32>, %v: f32, %i: index) -> (tensor<8xf32>, tensor<8xf32>) {
  %a = tensor.insert %v into %t[%i] : tensor<8xf32>
  %b = linalg.fill ins(%v : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  return %a, %b : tensor<8xf32>, tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %new = transform.bufferization.one_shot_bufferize %ops {bufferize_function_boundaries = true} : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: hoist-allocations
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @f(%n: index, %v: f32, %first: memref<4xf32>) -> memref<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%previous = %first) -> memref<4xf32> {
    %carried = memref.alloc() : memref<4xf32>
    scf.for %j = %c0 to %n step %c1 {
      %scratch = memref.alloc() : memref<4xf32>
      %growing = memref.alloc(%j) : memref<?xf32>
      linalg.fill ins(%v : f32) outs(%growing : memref<?xf32>)
      memref.copy %previous, %scratch : memref<4xf32> to memref<4xf32>
      memref.copy %scratch, %carried : memref<4xf32> to memref<4xf32>
    }
    scf.yield %carried : memref<4xf32>
  }
  return %last : memref<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.bufferization.buffer_loop_hoisting %ops : !op
    transform.yield
  }
}
// -----
// CASE: empty-tensors
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @inserted(%v: f32, %whole: tensor<9xf32>) -> tensor<9xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %part = linalg.fill ins(%v : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %part into %whole[2] [4] [1] : tensor<4xf32> into tensor<9xf32>
  return %r : tensor<9xf32>
}
func.func @overwritten(%v: f32, %o: tensor<4xf32>) -> tensor<4xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %a = linalg.fill ins(%v : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%a : tensor<4xf32>) outs(%o : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    %s = arith.mulf %x, %x : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
func.func @read(%v: f32, %o: tensor<4xf32>) -> tensor<4xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %a = linalg.fill ins(%v : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}
      ins(%a : tensor<4xf32>) outs(%o : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    %s = arith.mulf %x, %y : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.bufferization.eliminate_empty_tensors %ops : !op
    transform.structured.eliminate_empty_tensors %ops : !op
    %empty = transform.structured.match ops{["tensor.empty"]} in %root : (!op) -> !transform.op<"tensor.empty">
    %new = transform.bufferization.empty_tensor_to_alloc_tensor %empty
        : (!transform.op<"tensor.empty">) -> !transform.op<"bufferization.alloc_tensor">
    transform.yield
  }
}
// -----
// CASE: bounded-extrema
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func private @lane() -> index
func.func @f(%n: index) -> (index, index, index) {
  %l = func.call @lane() : () -> index
  %a = affine.min affine_map<(l) -> (100 - l, 50)>(%l)
  %b = affine.max affine_map<(l) -> (l, 40)>(%l)
  %c = affine.min affine_map<(l, n) -> (l, n)>(%l, %n)
  return %a, %b, %c : index, index, index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["affine.min", "affine.max"]} in %root : (!op) -> !op
    %lane = transform.structured.match ops{["func.call"]} in %root : (!op) -> !op
    transform.affine.simplify_bounded_affine_ops %ops with [%lane : !op] within [0] and [32] : !op
    transform.yield
  }
}
// -----
// CASE: bounded-no-extremum
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func private @lane() -> index
func.func @f(%n: index) -> (index, index, index) {
  %l = func.call @lane() : () -> index
  %a = affine.min affine_map<(l) -> (100 - l, 50)>(%l)
  %b = affine.max affine_map<(l) -> (l, 40)>(%l)
  %c = affine.min affine_map<(l, n) -> (l, n)>(%l, %n)
  return %a, %b, %c : index, index, index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["func.return"]} in %root : (!op) -> !op
    transform.affine.simplify_bounded_affine_ops %ops with [] within [] and [] : !op
    transform.yield
  }
}
// -----
// CASE: beaten-terms
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @f(%m: index, %n: index) -> index {
  %least = affine.min affine_map<()[n] -> (n, 8)>()[%n]
  %r = affine.max affine_map<()[l] -> (l, 16)>()[%least]
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["affine.min"]} in %root : (!op) -> !op
    transform.affine.simplify_min_max_affine_ops %ops : !op
    transform.yield
  }
}
// -----
// CASE: no-beaten-term
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func @f(%m: index, %n: index) -> index {
  %r = affine.min affine_map<()[m] -> (8, m)>()[%m]
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["affine.min"]} in %root : (!op) -> !op
    transform.affine.simplify_min_max_affine_ops %ops : !op
    transform.yield
  }
}
// -----
// CASE: loop-independent-tensors
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func private @use(tensor<?xf32>)
func.func @f(%first: index, %n: index, %step: index, %t: tensor<?xf32>, %v: f32) {
  scf.for %i = %first to %n step %step {
    %rest = affine.apply affine_map<(i)[n] -> (n - i)>(%i)[%n]
    %e = tensor.empty(%rest) : tensor<?xf32>
    func.call @use(%e) : (tensor<?xf32>) -> ()
    %p = tensor.pad %t low[%rest] high[1] {
    ^bb0(%k: index):
      tensor.yield %v : f32
    } : tensor<?xf32> to tensor<?xf32>
    func.call @use(%p) : (tensor<?xf32>) -> ()
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["tensor.empty", "tensor.pad"]} in %root : (!op) -> !op
    %new = transform.tensor.make_loop_independent %ops {num_loops = 1} : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: loop-independent-too-far
// ARGS: --transform-interpreter
// MATCH: error
!op = !transform.any_op
func.func private @use(tensor<?xf32>)
func.func @f(%first: index, %n: index, %step: index, %t: tensor<?xf32>, %v: f32) {
  scf.for %i = %first to %n step %step {
    %e = tensor.empty(%i) : tensor<?xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["tensor.empty"]} in %root : (!op) -> !op
    %new = transform.tensor.make_loop_independent %ops {num_loops = 2} : (!op) -> !op
    transform.yield
  }
}
// -----
// CASE: call-with-casts
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func private @twice(tensor<?xf32>) -> tensor<?xf32>
func.func private @fixed(tensor<4xf32>) -> tensor<4xf32>
func.func @f(%t: tensor<4xf32>) -> tensor<4xf32> {
  %r = arith.addf %t, %t : tensor<4xf32>
  return %r : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["arith.addf"]} in %root : (!op) -> !op
    %in = transform.get_operand %ops[0] : (!op) -> !transform.any_value
    %out = transform.get_result %ops[0] : (!op) -> !transform.any_value
    transform.func.cast_and_call @twice(%in) -> %out after %ops {
      transform.type_conversion.tensor.cast_shape_dynamic_dims
    } : (!op, !transform.any_value, !transform.any_value) -> !op
    transform.yield
  }
}
// -----
// CASE: memref-reshape
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @f(%m: memref<*xf32>, %shape: memref<3xi32>, %any: memref<?xi32>) -> (memref<?x?x8xf32>, memref<*xf32>) {
  %a = memref.reshape %m(%shape) : (memref<*xf32>, memref<3xi32>) -> memref<?x?x8xf32>
  %b = memref.reshape %m(%any) : (memref<*xf32>, memref<?xi32>) -> memref<*xf32>
  return %a, %b : memref<?x?x8xf32>, memref<*xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %ops {
      transform.apply_patterns.memref.expand_ops
    } : !op
    transform.yield
  }
}
// -----
// CASE: addresses
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @f(%m: memref<?x16xf32>, %i: index, %j: index) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %first = memref.load %m[%c0, %c0] : memref<?x16xf32>
  memref.store %first, %m[%i, %j] : memref<?x16xf32>
  %r = vector.transfer_read %m[%j, %i], %first : memref<?x16xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %ops {
      transform.apply_patterns.memref.extract_address_computations
    } : !op
    transform.yield
  }
}
// -----
// CASE: result-sizes
// ARGS: --transform-interpreter
// MATCH: canonical
!op = !transform.any_op
func.func @f(%a: tensor<?xf32>, %o: tensor<?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %r = tensor.concat dim(0) %a, %o : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %joined = tensor.dim %r, %c0 : tensor<?xf32>
  %given = tensor.dim %a, %c0 : tensor<?xf32>
  return %joined, %given : index, index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %ops {
      transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
    } : !op
    transform.yield
  }
}
// -----
// CASE: img2col-that-converts
// ARGS: --allow-unregistered-dialect --transform-interpreter
// MATCH: canonical
func.func @integers(%image: tensor<2x3x5x5xi8>, %filter: tensor<4x3x2x2xi8>, %init: tensor<2x4x4x4xi32>) -> tensor<2x4x4x4xi32> {
  %0 = linalg.conv_2d_nchw_fchw ins(%image, %filter : tensor<2x3x5x5xi8>, tensor<4x3x2x2xi8>) outs(%init : tensor<2x4x4x4xi32>) -> tensor<2x4x4x4xi32>
  return %0 : tensor<2x4x4x4xi32>
}
func.func @complex(%image: tensor<2x5x5x3xcomplex<f32>>, %filter: tensor<2x2x3x4xi8>, %init: tensor<2x4x4x4xcomplex<f64>>) -> tensor<2x4x4x4xcomplex<f64>> {
  %0 = linalg.conv_2d_nhwc_hwcf ins(%image, %filter : tensor<2x5x5x3xcomplex<f32>>, tensor<2x2x3x4xi8>) outs(%init : tensor<2x4x4x4xcomplex<f64>>) -> tensor<2x4x4x4xcomplex<f64>>
  return %0 : tensor<2x4x4x4xcomplex<f64>>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.convert_conv2d_to_img2col %all : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: nothing-to-eliminate-or-hoist
// ARGS: --allow-unregistered-dialect --transform-interpreter
// MATCH: exact
// Nothing here may change.
func.func @f(%a: tensor<8xf32>, %v: vector<2x3xf32>, %x: f32, %n: index, %step: index)
    -> (tensor<4xf32>, vector<2x3xf32>) {
  %empty = tensor.empty() : tensor<4xf32>
  %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %last = scf.for %i = %step to %n step %step iter_args(%rows = %v) -> vector<2x3xf32> {
    %growing = memref.alloc(%i) : memref<?xf32>
    "t.use"(%growing) : (memref<?xf32>) -> ()
    %row = vector.extract %rows[%i] : vector<3xf32> from vector<2x3xf32>
    %next = vector.broadcast %row : vector<3xf32> to vector<2x3xf32>
    scf.yield %next : vector<2x3xf32>
  }
  return %filled, %last
      : tensor<4xf32>, vector<2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.bufferization.eliminate_empty_tensors %f : !transform.any_op
    transform.structured.eliminate_empty_tensors %f : !transform.any_op
    transform.bufferization.buffer_loop_hoisting %f : !transform.any_op
    transform.structured.hoist_redundant_vector_broadcasts %f : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: transpose-filter-with-default-steps
// ARGS: --allow-unregistered-dialect --transform-interpreter
// MATCH: canonical
func.func @f(%image: tensor<1x5x5x3xi8>, %filter: tensor<4x2x2x3xi8>, %init: tensor<1x4x4x4xi8>) -> tensor<1x4x4x4xi8> {
  %0 = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : tensor<1x5x5x3xi8>, tensor<4x2x2x3xi8>) outs(%init : tensor<1x4x4x4xi8>) -> tensor<1x4x4x4xi8>
  return %0 : tensor<1x4x4x4xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.transpose_conv2d %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
