// CASE: interchange-ordered-reductions
// EXPECT: refused
// WHY: The body doubles the sum so far, so the order of the terms matters.
func.func @main() -> i64 {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi64>
  %o = arith.constant dense<0> : tensor<i64>
  %r = linalg.generic {iterator_types = ["reduction", "reduction"],
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>]}
      ins(%a : tensor<2x3xi64>) outs(%o : tensor<i64>) {
  ^bb0(%x: i64, %y: i64):
    %twice = arith.addi %y, %y : i64
    %s = arith.addi %twice, %x : i64
    linalg.yield %s : i64
  } -> tensor<i64>
  %e = tensor.extract %r[] : tensor<i64>
  return %e : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.interchange %ops iterator_interchange = [1, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: copy-between-overlapping-views
// EXPECT: refused
// WHY: A linalg.copy goes element by element, and a memref.copy need not.
func.func @main() -> i64 {
  %b = memref.alloca() : memref<5xi64>
  %zero = arith.constant 0 : i64
  %c4 = arith.constant 4 : index
  linalg.fill ins(%zero : i64) outs(%b : memref<5xi64>)
  %low = memref.subview %b[0] [4] [1] : memref<5xi64> to memref<4xi64, strided<[1]>>
  %high = memref.subview %b[1] [4] [1] : memref<5xi64> to memref<4xi64, strided<[1], offset: 1>>
  linalg.copy ins(%low : memref<4xi64, strided<[1]>>) outs(%high : memref<4xi64, strided<[1], offset: 1>>)
  %last = memref.load %b[%c4] : memref<5xi64>
  return %last : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.copy"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.linalg_copy_to_memref %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: transpose-unsigned-product
// EXPECT: applied
// WHY: The transposed product must still extend its factors with zeros.
func.func @main() -> i64 {
  %a = arith.constant dense<[[-1, 2], [3, -4]]> : tensor<2x2xi8>
  %o = arith.constant dense<0> : tensor<2x2xi64>
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %a : tensor<2x2xi8>, tensor<2x2xi8>) outs(%o : tensor<2x2xi64>) -> tensor<2x2xi64>
  %at0 = arith.constant 0 : index
  %at1 = arith.constant 1 : index
  %e = tensor.extract %r[%at0, %at1] : tensor<2x2xi64>
  return %e : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.transpose_matmul %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: specialize-unsigned-product
// EXPECT: applied
// WHY: The named op must extend with zeros, as the body does.
func.func @main() -> i64 {
  %a = arith.constant dense<[[-1, 2], [3, -4]]> : tensor<2x2xi8>
  %o = arith.constant dense<0> : tensor<2x2xi64>
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]}
      ins(%a, %a : tensor<2x2xi8>, tensor<2x2xi8>) outs(%o : tensor<2x2xi64>) {
  ^bb0(%x: i8, %y: i8, %z: i64):
    %u = arith.extui %x : i8 to i64
    %v = arith.extui %y : i8 to i64
    %p = arith.muli %u, %v : i64
    %s = arith.addi %p, %z : i64
    linalg.yield %s : i64
  } -> tensor<2x2xi64>
  %at0 = arith.constant 0 : index
  %at1 = arith.constant 1 : index
  %e = tensor.extract %r[%at0, %at1] : tensor<2x2xi64>
  return %e : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.specialize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: specialize-a-square
// EXPECT: refused
// WHY: It has the maps of a matrix product, but squares its first input.
func.func @main() -> i64 {
  %a = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi64>
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]}
      ins(%a, %a : tensor<2x2xi64>, tensor<2x2xi64>) outs(%a : tensor<2x2xi64>) {
  ^bb0(%x: i64, %y: i64, %z: i64):
    %p = arith.muli %x, %x : i64
    %s = arith.addi %p, %z : i64
    linalg.yield %s : i64
  } -> tensor<2x2xi64>
  %at0 = arith.constant 0 : index
  %at1 = arith.constant 1 : index
  %e = tensor.extract %r[%at0, %at1] : tensor<2x2xi64>
  return %e : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.specialize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: flatten-a-transpose
// EXPECT: refused
// WHY: Its flattened operands would not line up.
func.func @main() -> i64 {
  %a = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi64>
  %r = linalg.generic {iterator_types = ["parallel", "parallel"],
      indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>]}
      ins(%a : tensor<2x2xi64>) outs(%a : tensor<2x2xi64>) {
  ^bb0(%x: i64, %y: i64):
    linalg.yield %x : i64
  } -> tensor<2x2xi64>
  %at0 = arith.constant 0 : index
  %at1 = arith.constant 1 : index
  %e = tensor.extract %r[%at0, %at1] : tensor<2x2xi64>
  return %e : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.flatten_elementwise %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: decompose-with-spare-rows
// EXPECT: applied
// WHY: The input has a row that the window never reaches.
func.func @main() -> i64 {
  %a = arith.constant dense<[[[[1], [3], [5], [7], [2]], [[1], [4], [7], [3], [6]]]]> : tensor<1x2x5x1xi64>
  %f = arith.constant dense<[[[[2]], [[-3]]]]> : tensor<1x2x1x1xi64>
  %o = arith.constant dense<1> : tensor<1x1x2x1xi64>
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %f : tensor<1x2x5x1xi64>, tensor<1x2x1x1xi64>) outs(%o : tensor<1x1x2x1xi64>) -> tensor<1x1x2x1xi64>
  %at0 = arith.constant 0 : index
  %at1 = arith.constant 0 : index
  %at2 = arith.constant 1 : index
  %at3 = arith.constant 0 : index
  %e = tensor.extract %r[%at0, %at1, %at2, %at3] : tensor<1x1x2x1xi64>
  return %e : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.decompose %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: img2col-dilated
// EXPECT: applied
// WHY: The copy of the windows must skip as the filter does.
func.func @main() -> i64 {
  %a = arith.constant dense<[[[[1], [3], [5], [7], [2]], [[1], [4], [7], [3], [6]], [[1], [5], [2], [6], [3]]]]> : tensor<1x3x5x1xi64>
  %f = arith.constant dense<[[[[2]], [[-3]]], [[[5]], [[7]]]]> : tensor<2x2x1x1xi64>
  %o = arith.constant dense<1> : tensor<1x1x3x1xi64>
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<1> : tensor<2xi64>, dilations = dense<2> : tensor<2xi64>}
      ins(%a, %f : tensor<1x3x5x1xi64>, tensor<2x2x1x1xi64>) outs(%o : tensor<1x1x3x1xi64>) -> tensor<1x1x3x1xi64>
  %at0 = arith.constant 0 : index
  %at1 = arith.constant 0 : index
  %at2 = arith.constant 2 : index
  %at3 = arith.constant 0 : index
  %e = tensor.extract %r[%at0, %at1, %at2, %at3] : tensor<1x1x3x1xi64>
  return %e : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    %copy, %new = transform.structured.convert_conv2d_to_img2col %ops : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: fill-with-a-division
// EXPECT: refused
// VALUE: 4
// WHY: The body divides by the position, which is 0 only outside the padding.
func.func @main() -> i64 {
  %a = arith.constant dense<[1, 2]> : tensor<2xi64>
  %r = tensor.pad %a low[0] high[2] {
  ^bb0(%i: index):
    %twelve = arith.constant 12 : i64
    %position = arith.index_cast %i : index to i64
    %q = arith.divsi %twelve, %position : i64
    tensor.yield %q : i64
  } : tensor<2xi64> to tensor<4xi64>
  %at0 = arith.constant 3 : index
  %e = tensor.extract %r[%at0] : tensor<4xi64>
  return %e : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.rewrite_in_destination_passing_style %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: roomy-padding
// EXPECT: applied
// WHY: Each iteration must see its own amount of padding before the source.
func.func @main() -> i64 {
  %a = arith.constant dense<[7, 9]> : tensor<2xi64>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %one = arith.constant 1 : i64
  %ten = arith.constant 10 : i64
  %digits = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %one) -> i64 {
    %padded = tensor.pad %a low[%i] high[1] {
    ^bb0(%k: index):
      tensor.yield %one : i64
    } : tensor<2xi64> to tensor<?xi64>
    %second = tensor.extract %padded[%c1] : tensor<?xi64>
    %shifted = arith.muli %sum, %ten : i64
    %next = arith.addi %shifted, %second : i64
    scf.yield %next : i64
  }
  return %digits : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.tensor.make_loop_independent %ops {num_loops = 1} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: unroll-an-affine-loop
// EXPECT: applied
// WHY: The three calls run 7 trips, 1 trip and, with reversed bounds, none.
func.func @digest(%from: index, %to: index, %start: i64) -> i64 {
  %prime = arith.constant 31 : i64
  %r = affine.for %i = %from to %to step 2 iter_args(%sum = %start) -> i64 {
    %term = arith.index_cast %i : index to i64
    %scaled = arith.muli %sum, %prime : i64
    %next = arith.addi %scaled, %term : i64
    affine.yield %next : i64
  }
  return %r : i64
}
func.func @main() -> i64 {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c14 = arith.constant 14 : index
  %one = arith.constant 1 : i64
  %a = func.call @digest(%c1, %c14, %one) : (index, index, i64) -> i64
  %b = func.call @digest(%c1, %c3, %a) : (index, index, i64) -> i64
  %c = func.call @digest(%c3, %c1, %b) : (index, index, i64) -> i64
  return %c : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["affine.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %ops {factor = 3} : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: fuse-two-foralls
// EXPECT: applied
// WHY: Each loop keeps its own output, though both start from one tensor. A third loop runs once.
func.func @main() -> i64 {
  %a = arith.constant dense<[1, 2, 3]> : tensor<3xi64>
  %square = linalg.mul ins(%a, %a : tensor<3xi64>, tensor<3xi64>) outs(%a : tensor<3xi64>) -> tensor<3xi64>
  %twice = linalg.add ins(%a, %a : tensor<3xi64>, tensor<3xi64>) outs(%a : tensor<3xi64>) -> tensor<3xi64>
  %r = linalg.sub ins(%square, %twice : tensor<3xi64>, tensor<3xi64>) outs(%a : tensor<3xi64>) -> tensor<3xi64>
  %at0 = arith.constant 2 : index
  %e = tensor.extract %r[%at0] : tensor<3xi64>
  return %e : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.mul", "linalg.add"]} in %root : (!transform.any_op) -> !transform.any_op
    %last = transform.structured.match ops{["linalg.sub"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiles, %loops = transform.structured.tile_using_forall %ops tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %first, %second = transform.split_handle %loops : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %fused = transform.loop.fuse_sibling %first into %second : (!transform.any_op, !transform.any_op) -> !transform.any_op
    %once:2 = transform.structured.tile_using_forall %last num_threads [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.loop.promote_if_one_iteration %once#1 : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: hoist-a-freed-buffer
// EXPECT: applied
// WHY: Its dealloc must leave the loop with it. The buffer of size -1 must stay, as its loop never runs.
func.func @zero() -> index {
  %c0 = arith.constant 0 : index
  return %c0 : index
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %one = arith.constant 1 : i64
  %none = func.call @zero() : () -> index
  %negative = arith.subi %none, %c1 : index
  scf.for %i = %c0 to %none step %c1 {
    %never = memref.alloc(%negative) : memref<?xi64>
    linalg.fill ins(%one : i64) outs(%never : memref<?xi64>)
    memref.dealloc %never : memref<?xi64>
  }
  %total = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %one) -> i64 {
    %cell = memref.alloc() : memref<i64>
    memref.store %sum, %cell[] : memref<i64>
    %again = memref.load %cell[] : memref<i64>
    memref.dealloc %cell : memref<i64>
    %next = arith.addi %sum, %again : i64
    scf.yield %next : i64
  }
  return %total : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.bufferization.buffer_loop_hoisting %ops : !transform.any_op
    transform.yield
  }
}
