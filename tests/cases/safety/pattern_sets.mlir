// CASE: patterns-for-structured-ops
// EXPECT: applied
// WHY: An input is not the init that a reduction updates, and a counter keeps its meaning when other loops go.
func.func @digest(%t: tensor<?xi64>, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %base = arith.constant 31 : i64
  %n = tensor.dim %t, %c0 : tensor<?xi64>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%h = %start) -> i64 {
    %x = tensor.extract %t[%i] : tensor<?xi64>
    %y = arith.muli %h, %base : i64
    %z = arith.addi %x, %y : i64
    scf.yield %z : i64
  }
  return %r : i64
}
func.func @input_is_init(%a: tensor<2x3xi64>, %o: tensor<2xi64>) -> tensor<2xi64> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%a, %o : tensor<2x3xi64>, tensor<2xi64>) outs(%o : tensor<2xi64>) {
  ^bb0(%x: i64, %first: i64, %sum: i64):
    %p = arith.muli %x, %first : i64
    %t = arith.addi %sum, %p : i64
    linalg.yield %t : i64
  } -> tensor<2xi64>
  return %r : tensor<2xi64>
}
func.func @counters(%a: tensor<1x3xi64>, %o: tensor<1x3x1xi64>) -> tensor<1x3x1xi64> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (k, j + i)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%a : tensor<1x3xi64>) outs(%o : tensor<1x3x1xi64>) {
  ^bb0(%x: i64, %y: i64):
    %j = linalg.index 1 : index
    %k = linalg.index 2 : index
    %n = arith.subi %j, %k : index
    %m = arith.index_cast %n : index to i64
    %t = arith.muli %x, %m : i64
    linalg.yield %t : i64
  } -> tensor<1x3x1xi64>
  return %r : tensor<1x3x1xi64>
}
func.func @added(%a: tensor<2x2xi64>, %b: tensor<2x2xi64>) -> tensor<2x2xi64> {
  %zero = arith.constant dense<0> : tensor<2x2xi64>
  %p = linalg.matmul ins(%a, %b : tensor<2x2xi64>, tensor<2x2xi64>) outs(%zero : tensor<2x2xi64>) -> tensor<2x2xi64>
  %r = linalg.add ins(%p, %b : tensor<2x2xi64>, tensor<2x2xi64>) outs(%a : tensor<2x2xi64>) -> tensor<2x2xi64>
  return %r : tensor<2x2xi64>
}
func.func @counted_pad(%a: tensor<2xi64>) -> tensor<5xi64> {
  %r = tensor.pad %a low[1] high[2] {
  ^bb0(%i: index):
    %v = arith.index_cast %i : index to i64
    tensor.yield %v : i64
  } : tensor<2xi64> to tensor<5xi64>
  return %r : tensor<5xi64>
}
func.func @main() -> i64 {
  %h0 = arith.constant 1 : i64
  %a0 = arith.constant dense<[[1, 2, 5], [10, 17, 3]]> : tensor<2x3xi64>
  %o0 = arith.constant dense<[2, 5]> : tensor<2xi64>
  %r0 = call @input_is_init(%a0, %o0) : (tensor<2x3xi64>, tensor<2xi64>) -> tensor<2xi64>
  %all0 = tensor.cast %r0 : tensor<2xi64> to tensor<?xi64>
  %h1 = call @digest(%all0, %h0) : (tensor<?xi64>, i64) -> i64
  %a1 = arith.constant dense<[[2, 5, 10]]> : tensor<1x3xi64>
  %o1 = arith.constant dense<[[[5], [10], [17]]]> : tensor<1x3x1xi64>
  %r1 = call @counters(%a1, %o1) : (tensor<1x3xi64>, tensor<1x3x1xi64>) -> tensor<1x3x1xi64>
  %flat1 = tensor.collapse_shape %r1 [[0, 1, 2]] : tensor<1x3x1xi64> into tensor<3xi64>
  %all1 = tensor.cast %flat1 : tensor<3xi64> to tensor<?xi64>
  %h2 = call @digest(%all1, %h1) : (tensor<?xi64>, i64) -> i64
  %a2 = arith.constant dense<[[5, 10], [17, 3]]> : tensor<2x2xi64>
  %b2 = arith.constant dense<[[10, 17], [3, 14]]> : tensor<2x2xi64>
  %r2 = call @added(%a2, %b2) : (tensor<2x2xi64>, tensor<2x2xi64>) -> tensor<2x2xi64>
  %flat2 = tensor.collapse_shape %r2 [[0, 1]] : tensor<2x2xi64> into tensor<4xi64>
  %all2 = tensor.cast %flat2 : tensor<4xi64> to tensor<?xi64>
  %h3 = call @digest(%all2, %h2) : (tensor<?xi64>, i64) -> i64
  %a3 = arith.constant dense<[10, 17]> : tensor<2xi64>
  %r3 = call @counted_pad(%a3) : (tensor<2xi64>) -> tensor<5xi64>
  %all3 = tensor.cast %r3 : tensor<5xi64> to tensor<?xi64>
  %h4 = call @digest(%all3, %h3) : (tensor<?xi64>, i64) -> i64
  return %h4 : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.erase_unnecessary_inputs
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
      transform.apply_patterns.linalg.fold_add_into_dest
      transform.apply_patterns.linalg.decompose_pad
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: patterns-for-packing
// EXPECT: applied
// WHY: Dimensions that are not tiled may be permuted, padded or cut too.
func.func @digest(%t: tensor<?xi64>, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %base = arith.constant 31 : i64
  %n = tensor.dim %t, %c0 : tensor<?xi64>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%h = %start) -> i64 {
    %x = tensor.extract %t[%i] : tensor<?xi64>
    %y = arith.muli %h, %base : i64
    %z = arith.addi %x, %y : i64
    scf.yield %z : i64
  }
  return %r : i64
}
func.func @permuted_unpack(%a: tensor<2x1x3x2x2xi64>, %o: tensor<3x2x2x2xi64>) -> tensor<3x2x2x2xi64> {
  %r = linalg.unpack %a outer_dims_perm = [3, 1, 0, 2] inner_dims_pos = [1] inner_tiles = [2] into %o : tensor<2x1x3x2x2xi64> -> tensor<3x2x2x2xi64>
  return %r : tensor<3x2x2x2xi64>
}
func.func @padded_tile(%a: tensor<2x1x3xi64>, %o: tensor<1x2x1x4xi64>) -> tensor<1x2x1x4xi64> {
  %s = arith.constant 77 : i64
  %r = linalg.pack %a padding_value(%s : i64) outer_dims_perm = [1, 0, 2] inner_dims_pos = [2] inner_tiles = [4] into %o : tensor<2x1x3xi64> -> tensor<1x2x1x4xi64>
  return %r : tensor<1x2x1x4xi64>
}
func.func @padded_rows(%a: tensor<2x3xi64>, %o: tensor<3x2x2xi64>) -> tensor<3x2x2xi64> {
  %s = arith.constant 77 : i64
  %p = tensor.pad %a low[0, 0] high[1, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %s : i64
  } : tensor<2x3xi64> to tensor<3x4xi64>
  %r = linalg.pack %p inner_dims_pos = [1] inner_tiles = [2] into %o : tensor<3x4xi64> -> tensor<3x2x2xi64>
  return %r : tensor<3x2x2xi64>
}
func.func @cut_rows(%a: tensor<3x2x2xi64>, %o: tensor<3x4xi64>) -> tensor<2x3xi64> {
  %u = linalg.unpack %a inner_dims_pos = [1] inner_tiles = [2] into %o : tensor<3x2x2xi64> -> tensor<3x4xi64>
  %r = tensor.extract_slice %u[0, 0] [2, 3] [1, 1] : tensor<3x4xi64> to tensor<2x3xi64>
  return %r : tensor<2x3xi64>
}
func.func @rotated_pack(%a: tensor<2x3x4xi64>, %t: tensor<3x4x2xi64>, %o: tensor<2x3x2x2xi64>, %d: tensor<3x2x2x2xi64>) -> tensor<3x2x2x2xi64> {
  %b = linalg.transpose ins(%a : tensor<2x3x4xi64>) outs(%t : tensor<3x4x2xi64>) permutation = [1, 2, 0]
  %p = linalg.pack %b outer_dims_perm = [2, 0, 1] inner_dims_pos = [1] inner_tiles = [2] into %o : tensor<3x4x2xi64> -> tensor<2x3x2x2xi64>
  %r = linalg.transpose ins(%p : tensor<2x3x2x2xi64>) outs(%d : tensor<3x2x2x2xi64>) permutation = [1, 2, 0, 3]
  return %r : tensor<3x2x2x2xi64>
}
func.func @rotated_unpack(%a: tensor<2x3x2x2xi64>, %t: tensor<3x2x2x2xi64>, %o: tensor<3x3x2xi64>, %d: tensor<3x2x3xi64>) -> tensor<3x2x3xi64> {
  %b = linalg.transpose ins(%a : tensor<2x3x2x2xi64>) outs(%t : tensor<3x2x2x2xi64>) permutation = [1, 2, 0, 3]
  %u = linalg.unpack %b inner_dims_pos = [1] inner_tiles = [2] into %o : tensor<3x2x2x2xi64> -> tensor<3x3x2xi64>
  %r = linalg.transpose ins(%u : tensor<3x3x2xi64>) outs(%d : tensor<3x2x3xi64>) permutation = [1, 2, 0]
  return %r : tensor<3x2x3xi64>
}
func.func @main() -> i64 {
  %h0 = arith.constant 1 : i64
  %a0 = arith.constant dense<[[[[[1, 2], [5, 10]], [[17, 3], [14, 4]], [[19, 13], [9, 7]]]], [[[[7, 9], [13, 19]], [[4, 14], [3, 17]], [[10, 5], [2, 1]]]]]> : tensor<2x1x3x2x2xi64>
  %o0 = arith.constant dense<[[[[2, 5], [10, 17]], [[3, 14], [4, 19]]], [[[13, 9], [7, 7]], [[9, 13], [19, 4]]], [[[14, 3], [17, 10]], [[5, 2], [1, 2]]]]> : tensor<3x2x2x2xi64>
  %r0 = call @permuted_unpack(%a0, %o0) : (tensor<2x1x3x2x2xi64>, tensor<3x2x2x2xi64>) -> tensor<3x2x2x2xi64>
  %flat0 = tensor.collapse_shape %r0 [[0, 1, 2, 3]] : tensor<3x2x2x2xi64> into tensor<24xi64>
  %all0 = tensor.cast %flat0 : tensor<24xi64> to tensor<?xi64>
  %h1 = call @digest(%all0, %h0) : (tensor<?xi64>, i64) -> i64
  %a1 = arith.constant dense<[[[2, 5, 10]], [[17, 3, 14]]]> : tensor<2x1x3xi64>
  %o1 = arith.constant dense<[[[[5, 10, 17, 3]], [[14, 4, 19, 13]]]]> : tensor<1x2x1x4xi64>
  %r1 = call @padded_tile(%a1, %o1) : (tensor<2x1x3xi64>, tensor<1x2x1x4xi64>) -> tensor<1x2x1x4xi64>
  %flat1 = tensor.collapse_shape %r1 [[0, 1, 2, 3]] : tensor<1x2x1x4xi64> into tensor<8xi64>
  %all1 = tensor.cast %flat1 : tensor<8xi64> to tensor<?xi64>
  %h2 = call @digest(%all1, %h1) : (tensor<?xi64>, i64) -> i64
  %a2 = arith.constant dense<[[5, 10, 17], [3, 14, 4]]> : tensor<2x3xi64>
  %o2 = arith.constant dense<[[[10, 17], [3, 14]], [[4, 19], [13, 9]], [[7, 7], [9, 13]]]> : tensor<3x2x2xi64>
  %r2 = call @padded_rows(%a2, %o2) : (tensor<2x3xi64>, tensor<3x2x2xi64>) -> tensor<3x2x2xi64>
  %flat2 = tensor.collapse_shape %r2 [[0, 1, 2]] : tensor<3x2x2xi64> into tensor<12xi64>
  %all2 = tensor.cast %flat2 : tensor<12xi64> to tensor<?xi64>
  %h3 = call @digest(%all2, %h2) : (tensor<?xi64>, i64) -> i64
  %a3 = arith.constant dense<[[[10, 17], [3, 14]], [[4, 19], [13, 9]], [[7, 7], [9, 13]]]> : tensor<3x2x2xi64>
  %o3 = arith.constant dense<[[17, 3, 14, 4], [19, 13, 9, 7], [7, 9, 13, 19]]> : tensor<3x4xi64>
  %r3 = call @cut_rows(%a3, %o3) : (tensor<3x2x2xi64>, tensor<3x4xi64>) -> tensor<2x3xi64>
  %flat3 = tensor.collapse_shape %r3 [[0, 1]] : tensor<2x3xi64> into tensor<6xi64>
  %all3 = tensor.cast %flat3 : tensor<6xi64> to tensor<?xi64>
  %h4 = call @digest(%all3, %h3) : (tensor<?xi64>, i64) -> i64
  %a4 = arith.constant dense<[[[17, 3, 14, 4], [19, 13, 9, 7], [7, 9, 13, 19]], [[4, 14, 3, 17], [10, 5, 2, 1], [2, 5, 10, 17]]]> : tensor<2x3x4xi64>
  %t4 = arith.constant dense<[[[3, 14], [4, 19], [13, 9], [7, 7]], [[9, 13], [19, 4], [14, 3], [17, 10]], [[5, 2], [1, 2], [5, 10], [17, 3]]]> : tensor<3x4x2xi64>
  %o4 = arith.constant dense<[[[[14, 4], [19, 13]], [[9, 7], [7, 9]], [[13, 19], [4, 14]]], [[[3, 17], [10, 5]], [[2, 1], [2, 5]], [[10, 17], [3, 14]]]]> : tensor<2x3x2x2xi64>
  %d4 = arith.constant dense<[[[[4, 19], [13, 9]], [[7, 7], [9, 13]]], [[[19, 4], [14, 3]], [[17, 10], [5, 2]]], [[[1, 2], [5, 10]], [[17, 3], [14, 4]]]]> : tensor<3x2x2x2xi64>
  %r4 = call @rotated_pack(%a4, %t4, %o4, %d4) : (tensor<2x3x4xi64>, tensor<3x4x2xi64>, tensor<2x3x2x2xi64>, tensor<3x2x2x2xi64>) -> tensor<3x2x2x2xi64>
  %flat4 = tensor.collapse_shape %r4 [[0, 1, 2, 3]] : tensor<3x2x2x2xi64> into tensor<24xi64>
  %all4 = tensor.cast %flat4 : tensor<24xi64> to tensor<?xi64>
  %h5 = call @digest(%all4, %h4) : (tensor<?xi64>, i64) -> i64
  %a5 = arith.constant dense<[[[[3, 14], [4, 19]], [[13, 9], [7, 7]], [[9, 13], [19, 4]]], [[[14, 3], [17, 10]], [[5, 2], [1, 2]], [[5, 10], [17, 3]]]]> : tensor<2x3x2x2xi64>
  %t5 = arith.constant dense<[[[[14, 4], [19, 13]], [[9, 7], [7, 9]]], [[[13, 19], [4, 14]], [[3, 17], [10, 5]]], [[[2, 1], [2, 5]], [[10, 17], [3, 14]]]]> : tensor<3x2x2x2xi64>
  %o5 = arith.constant dense<[[[4, 19], [13, 9], [7, 7]], [[9, 13], [19, 4], [14, 3]], [[17, 10], [5, 2], [1, 2]]]> : tensor<3x3x2xi64>
  %d5 = arith.constant dense<[[[19, 13, 9], [7, 7, 9]], [[13, 19, 4], [14, 3, 17]], [[10, 5, 2], [1, 2, 5]]]> : tensor<3x2x3xi64>
  %r5 = call @rotated_unpack(%a5, %t5, %o5, %d5) : (tensor<2x3x2x2xi64>, tensor<3x2x2x2xi64>, tensor<3x3x2xi64>, tensor<3x2x3xi64>) -> tensor<3x2x3xi64>
  %flat5 = tensor.collapse_shape %r5 [[0, 1, 2]] : tensor<3x2x3xi64> into tensor<18xi64>
  %all5 = tensor.cast %flat5 : tensor<18xi64> to tensor<?xi64>
  %h6 = call @digest(%all5, %h5) : (tensor<?xi64>, i64) -> i64
  return %h6 : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.decompose_pack_unpack
      transform.apply_patterns.tensor.fold_into_pack_and_unpack
    } : !transform.any_op
    transform.yield
  }
}
