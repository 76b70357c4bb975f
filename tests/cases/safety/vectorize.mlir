// CASE: vectorize-masked-division
// EXPECT: applied
// WHY: Masked-off lanes neither divide nor join the product.
func.func @kernel(%a: tensor<?x?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%a : tensor<?x?xi32>) outs(%b : tensor<?xi32>) {
  ^bb0(%x0: i32, %x1: i32):
    %c = arith.constant 20 : i32
    %q = arith.divsi %c, %x0 : i32
    %y = arith.muli %x1, %q : i32
    linalg.yield %y : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @main() -> i64 {
  %a0 = arith.constant dense<[[2, 6, 9], [-7, -7, 2], [3, 3, 8]]> : tensor<3x3xi32>
  %a = tensor.cast %a0 : tensor<3x3xi32> to tensor<?x?xi32>
  %b0 = arith.constant dense<[6, -1, 8]> : tensor<3xi32>
  %b = tensor.cast %b0 : tensor<3xi32> to tensor<?xi32>
  %r = call @kernel(%a, %b) : (tensor<?x?xi32>, tensor<?xi32>) -> tensor<?xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} ins(%r : tensor<?xi32>) outs(%seed : tensor<i64>) {
  ^bb0(%x: i32, %h: i64):
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fn = transform.structured.match ops{["func.func"]} attributes{sym_name = "kernel"} in %root : (!transform.any_op) -> !transform.any_op
    %op0 = transform.structured.match ops{["linalg.generic"]} in %fn : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op0 vector_sizes [4, 4] : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vectorize-sum-of-a-counter
// EXPECT: applied
// WHY: The term varies along one loop only, and is still added once for each iteration.
func.func @kernel(%a: tensor<2x3x4xi32>, %b: tensor<3x1xi32>) -> tensor<3x1xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (j, 0)>], iterator_types = ["reduction", "parallel", "reduction"]} ins(%a : tensor<2x3x4xi32>) outs(%b : tensor<3x1xi32>) {
  ^bb0(%x0: i32, %x1: i32):
    %k = linalg.index 2 : index
    %t = arith.index_cast %k : index to i32
    %y = arith.addi %t, %x1 : i32
    linalg.yield %y : i32
  } -> tensor<3x1xi32>
  return %r : tensor<3x1xi32>
}
func.func @main() -> i64 {
  %a = arith.constant dense<[[[2, 6, 9, -7], [-7, 2, 3, 3], [8, 6, -1, 8]], [[3, 9, 6, 8], [9, -1, 6, -4], [-7, 3, -4, 8]]]> : tensor<2x3x4xi32>
  %b = arith.constant dense<[[-4], [2], [6]]> : tensor<3x1xi32>
  %r = call @kernel(%a, %b) : (tensor<2x3x4xi32>, tensor<3x1xi32>) -> tensor<3x1xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> ()>], iterator_types = ["reduction", "reduction"]} ins(%r : tensor<3x1xi32>) outs(%seed : tensor<i64>) {
  ^bb0(%x: i32, %h: i64):
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fn = transform.structured.match ops{["func.func"]} attributes{sym_name = "kernel"} in %root : (!transform.any_op) -> !transform.any_op
    %op0 = transform.structured.match ops{["linalg.generic"]} in %fn : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op0 : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vectorize-strided-lookup
// EXPECT: applied
// WHY: A counter that is added to itself skips elements, so that lookup is a gather. The other is a row.
func.func @kernel(%b: tensor<?xi32>) -> tensor<?xi32> {
  %t = arith.constant dense<[3, 1, 4, 15, 9, 2, 6, 5, 35]> : tensor<9xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>], iterator_types = ["parallel"]} outs(%b : tensor<?xi32>) {
  ^bb0(%x0: i32):
    %c2 = arith.constant 2 : index
    %j = linalg.index 0 : index
    %k = arith.addi %j, %j : index
    %e = tensor.extract %t[%k] : tensor<9xi32>
    %l = arith.addi %j, %c2 : index
    %w = tensor.extract %t[%l] : tensor<9xi32>
    %y = arith.subi %e, %w : i32
    linalg.yield %y : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @main() -> i64 {
  %b0 = arith.constant dense<[2, 6, 9]> : tensor<3xi32>
  %b = tensor.cast %b0 : tensor<3xi32> to tensor<?xi32>
  %r = call @kernel(%b) : (tensor<?xi32>) -> tensor<?xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} ins(%r : tensor<?xi32>) outs(%seed : tensor<i64>) {
  ^bb0(%x: i32, %h: i64):
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fn = transform.structured.match ops{["func.func"]} attributes{sym_name = "kernel"} in %root : (!transform.any_op) -> !transform.any_op
    %op0 = transform.structured.match ops{["linalg.generic"]} in %fn : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op0 vector_sizes [16] : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vectorize-lookup-without-iterations
// EXPECT: applied
// WHY: The op has no iterations, and its subscript lies far outside the table.
func.func @kernel(%t: tensor<9xi32>, %n: index, %far: index) -> tensor<9xi32> {
  %table = arith.constant dense<[3, 1, 4]> : tensor<3xi32>
  %none = tensor.extract_slice %t[0] [%n] [1] : tensor<9xi32> to tensor<?xi32>
  %s = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>], iterator_types = ["parallel"]} outs(%none : tensor<?xi32>) {
  ^bb0(%x0: i32):
    %y = tensor.extract %table[%far] : tensor<3xi32>
    linalg.yield %y : i32
  } -> tensor<?xi32>
  %r = tensor.insert_slice %s into %t[0] [%n] [1] : tensor<?xi32> into tensor<9xi32>
  return %r : tensor<9xi32>
}
func.func @main() -> i64 {
  %t = arith.constant dense<[2, 6, 9, -7, -7, 2, 3, 3, 8]> : tensor<9xi32>
  %n = arith.constant 0 : index
  %far = arith.constant 1099511627776 : index
  %r = call @kernel(%t, %n, %far) : (tensor<9xi32>, index, index) -> tensor<9xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} ins(%r : tensor<9xi32>) outs(%seed : tensor<i64>) {
  ^bb0(%x: i32, %h: i64):
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fn = transform.structured.match ops{["func.func"]} attributes{sym_name = "kernel"} in %root : (!transform.any_op) -> !transform.any_op
    %op0 = transform.structured.match ops{["linalg.generic"]} in %fn : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op0 vector_sizes [4] : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vectorize-too-few-lanes
// EXPECT: refused
// WHY: The output shows the run-time size to exceed the vector size.
func.func @kernel(%a: tensor<?xi32>, %b: tensor<9xi32>) -> tensor<9xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>, affine_map<(j) -> (j)>], iterator_types = ["parallel"]} ins(%a : tensor<?xi32>) outs(%b : tensor<9xi32>) {
  ^bb0(%x0: i32, %x1: i32):
    %y = arith.addi %x0, %x1 : i32
    linalg.yield %y : i32
  } -> tensor<9xi32>
  return %r : tensor<9xi32>
}
func.func @main() -> i64 {
  %a0 = arith.constant dense<[2, 6, 9, -7, -7, 2, 3, 3, 8]> : tensor<9xi32>
  %a = tensor.cast %a0 : tensor<9xi32> to tensor<?xi32>
  %b = arith.constant dense<[6, -1, 8, 3, 9, 6, 8, 9, -1]> : tensor<9xi32>
  %r = call @kernel(%a, %b) : (tensor<?xi32>, tensor<9xi32>) -> tensor<9xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} ins(%r : tensor<9xi32>) outs(%seed : tensor<i64>) {
  ^bb0(%x: i32, %h: i64):
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fn = transform.structured.match ops{["func.func"]} attributes{sym_name = "kernel"} in %root : (!transform.any_op) -> !transform.any_op
    %op0 = transform.structured.match ops{["linalg.generic"]} in %fn : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op0 vector_sizes [4] : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vectorize-running-difference
// EXPECT: refused
// WHY: A difference is no combiner that a vector reduction has.
func.func @kernel(%a: tensor<2x3xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%a : tensor<2x3xi32>) outs(%b : tensor<2xi32>) {
  ^bb0(%x0: i32, %x1: i32):
    %y = arith.subi %x0, %x1 : i32
    linalg.yield %y : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @main() -> i64 {
  %a = arith.constant dense<[[2, 6, 9], [-7, -7, 2]]> : tensor<2x3xi32>
  %b = arith.constant dense<[3, 3]> : tensor<2xi32>
  %r = call @kernel(%a, %b) : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<2xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} ins(%r : tensor<2xi32>) outs(%seed : tensor<i64>) {
  ^bb0(%x: i32, %h: i64):
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fn = transform.structured.match ops{["func.func"]} attributes{sym_name = "kernel"} in %root : (!transform.any_op) -> !transform.any_op
    %op0 = transform.structured.match ops{["linalg.generic"]} in %fn : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op0 : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vectorize-unsigned-contraction
// EXPECT: applied
// WHY: A vector.contract would widen the factors as signed numbers.
func.func @kernel(%a: tensor<2x3xi8>, %b: tensor<3x2xi8>, %c: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<2x3xi8>, tensor<3x2xi8>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
func.func @main() -> i64 {
  %a = arith.constant dense<[[2, 6, 9], [-7, -7, 2]]> : tensor<2x3xi8>
  %b = arith.constant dense<[[3, 3], [8, 6], [-1, 8]]> : tensor<3x2xi8>
  %c = arith.constant dense<[[3, 9], [6, 8]]> : tensor<2x2xi32>
  %r = call @kernel(%a, %b, %c) : (tensor<2x3xi8>, tensor<3x2xi8>, tensor<2x2xi32>) -> tensor<2x2xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> ()>], iterator_types = ["reduction", "reduction"]} ins(%r : tensor<2x2xi32>) outs(%seed : tensor<i64>) {
  ^bb0(%x: i32, %h: i64):
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fn = transform.structured.match ops{["func.func"]} attributes{sym_name = "kernel"} in %root : (!transform.any_op) -> !transform.any_op
    %op0 = transform.structured.match ops{["linalg.matmul"]} in %fn : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op0 {create_named_contraction} : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vectorize-windows
// EXPECT: applied
// WHY: The windows have strides and dilations, and the pooling widens its input as unsigned.
func.func @kernel(%a: tensor<1x2x6xi8>, %f: tensor<2x2x2xi8>, %b: tensor<1x6x2xi8>, %g: tensor<2x2xi8>, %w: tensor<2xi8>, %c: tensor<1x2x2xi32>) -> tensor<1x2x2xi32> {
  %p = linalg.pooling_nwc_max_unsigned {dilations = dense<2> : tensor<1xi64>, strides = dense<3> : tensor<1xi64>} ins(%b, %w : tensor<1x6x2xi8>, tensor<2xi8>) outs(%c : tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
  %q = linalg.conv_1d_ncw_fcw {dilations = dense<2> : tensor<1xi64>, strides = dense<3> : tensor<1xi64>} ins(%a, %f : tensor<1x2x6xi8>, tensor<2x2x2xi8>) outs(%p : tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
  %r = linalg.depthwise_conv_1d_nwc_wc {dilations = dense<2> : tensor<1xi64>, strides = dense<3> : tensor<1xi64>} ins(%b, %g : tensor<1x6x2xi8>, tensor<2x2xi8>) outs(%q : tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
  return %r : tensor<1x2x2xi32>
}
func.func @main() -> i64 {
  %a = arith.constant dense<[[[2, 6, 9, -7, -7, 2], [3, 3, 8, 6, -1, 8]]]> : tensor<1x2x6xi8>
  %f = arith.constant dense<[[[3, 9], [6, 8]], [[9, -1], [6, -4]]]> : tensor<2x2x2xi8>
  %b = arith.constant dense<[[[-7, 3], [-4, 8], [-4, 2], [6, 9], [-7, -7], [2, 3]]]> : tensor<1x6x2xi8>
  %g = arith.constant dense<[[3, 8], [6, -1]]> : tensor<2x2xi8>
  %w = arith.constant dense<[8, 3]> : tensor<2xi8>
  %c = arith.constant dense<[[[9, 6], [8, 9]]]> : tensor<1x2x2xi32>
  %r = call @kernel(%a, %f, %b, %g, %w, %c) : (tensor<1x2x6xi8>, tensor<2x2x2xi8>, tensor<1x6x2xi8>, tensor<2x2xi8>, tensor<2xi8>, tensor<1x2x2xi32>) -> tensor<1x2x2xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> ()>], iterator_types = ["reduction", "reduction", "reduction"]} ins(%r : tensor<1x2x2xi32>) outs(%seed : tensor<i64>) {
  ^bb0(%x: i32, %h: i64):
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fn = transform.structured.match ops{["func.func"]} attributes{sym_name = "kernel"} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize_children_and_apply_patterns %fn {flatten_1d_depthwise_conv} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vectorize-insertion-of-run-time-size
// EXPECT: applied
// WHY: The write is masked by the size of the slice, and spares what lies behind it.
func.func @kernel(%a: tensor<?xi32>, %b: tensor<7x2xi32>, %n: index) -> tensor<7x2xi32> {
  %r = tensor.insert_slice %a into %b[1, 1] [%n, 1] [1, 1] : tensor<?xi32> into tensor<7x2xi32>
  return %r : tensor<7x2xi32>
}
func.func @main() -> i64 {
  %a0 = arith.constant dense<[2, 6]> : tensor<2xi32>
  %a = tensor.cast %a0 : tensor<2xi32> to tensor<?xi32>
  %b = arith.constant dense<[[9, -7], [-7, 2], [3, 3], [8, 6], [-1, 8], [3, 9], [6, 8]]> : tensor<7x2xi32>
  %n = arith.constant 2 : index
  %r = call @kernel(%a, %b, %n) : (tensor<?xi32>, tensor<7x2xi32>, index) -> tensor<7x2xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> ()>], iterator_types = ["reduction", "reduction"]} ins(%r : tensor<7x2xi32>) outs(%seed : tensor<i64>) {
  ^bb0(%x: i32, %h: i64):
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fn = transform.structured.match ops{["func.func"]} attributes{sym_name = "kernel"} in %root : (!transform.any_op) -> !transform.any_op
    %op0 = transform.structured.match ops{["tensor.insert_slice"]} in %fn : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op0 vector_sizes [4] : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vectorize-pack-and-unpack
// EXPECT: applied
// WHY: The last tiles are padded, and the vectors have spare tiles.
func.func @kernel(%a: tensor<?x?xi32>, %p: tensor<?x?x2x3xi32>, %b: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %five = arith.constant 5 : i32
  %q = linalg.pack %a padding_value(%five : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 3] into %p : tensor<?x?xi32> -> tensor<?x?x2x3xi32>
  %r = linalg.unpack %q inner_dims_pos = [1, 0] inner_tiles = [2, 3] into %b : tensor<?x?x2x3xi32> -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
func.func @main() -> i64 {
  %a0 = arith.constant dense<[[2, 6, 9], [-7, -7, 2], [3, 3, 8], [6, -1, 8]]> : tensor<4x3xi32>
  %a = tensor.cast %a0 : tensor<4x3xi32> to tensor<?x?xi32>
  %p0 = arith.constant dense<[[[[3, 9, 6], [8, 9, -1]], [[6, -4, -7], [3, -4, 8]]], [[[-4, 2, 6], [9, -7, -7]], [[2, 3, 3], [8, 6, -1]]]]> : tensor<2x2x2x3xi32>
  %p = tensor.cast %p0 : tensor<2x2x2x3xi32> to tensor<?x?x2x3xi32>
  %b0 = arith.constant dense<[[8, 3, 9, 6], [8, 9, -1, 6], [-4, -7, 3, -4], [8, -4, 2, 6], [9, -7, -7, 2], [3, 3, 8, 6]]> : tensor<6x4xi32>
  %b = tensor.cast %b0 : tensor<6x4xi32> to tensor<?x?xi32>
  %r = call @kernel(%a, %p, %b) : (tensor<?x?xi32>, tensor<?x?x2x3xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> ()>], iterator_types = ["reduction", "reduction"]} ins(%r : tensor<?x?xi32>) outs(%seed : tensor<i64>) {
  ^bb0(%x: i32, %h: i64):
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fn = transform.structured.match ops{["func.func"]} attributes{sym_name = "kernel"} in %root : (!transform.any_op) -> !transform.any_op
    %op0 = transform.structured.match ops{["linalg.pack"]} in %fn : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op0 vector_sizes [3, 2, 2, 3] : !transform.any_op
    %op1 = transform.structured.match ops{["linalg.unpack"]} in %fn : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op1 vector_sizes [2, 3, 2, 3] : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: vectorize-padded-row
// EXPECT: applied
// WHY: A row that is all padding is not read from the source, and a pad may start at an offset.
func.func @kernel(%a: tensor<2x?xi32>, %n: index) -> tensor<3x5xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %five = arith.constant 5 : i32
  %p = tensor.pad %a low[0, 0] high[1, %n] {
  ^bb0(%i: index, %j: index):
    tensor.yield %five : i32
  } : tensor<2x?xi32> to tensor<3x4xi32>
  %row = vector.transfer_read %p[%c2, %c0], %five {in_bounds = [true]} : tensor<3x4xi32>, vector<4xi32>
  %q = tensor.pad %a low[1, 1] high[0, %n] {
  ^bb0(%i: index, %j: index):
    tensor.yield %five : i32
  } : tensor<2x?xi32> to tensor<3x5xi32>
  %twice = arith.addi %row, %row : vector<4xi32>
  %r = vector.transfer_write %twice, %q[%c0, %c0] : vector<4xi32>, tensor<3x5xi32>
  return %r : tensor<3x5xi32>
}
func.func @main() -> i64 {
  %a0 = arith.constant dense<[[2, 6, 9], [-7, -7, 2]]> : tensor<2x3xi32>
  %a = tensor.cast %a0 : tensor<2x3xi32> to tensor<2x?xi32>
  %n = arith.constant 1 : index
  %r = call @kernel(%a, %n) : (tensor<2x?xi32>, index) -> tensor<3x5xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> ()>], iterator_types = ["reduction", "reduction"]} ins(%r : tensor<3x5xi32>) outs(%seed : tensor<i64>) {
  ^bb0(%x: i32, %h: i64):
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fn = transform.structured.match ops{["func.func"]} attributes{sym_name = "kernel"} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize_children_and_apply_patterns %fn {vectorize_padding} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: hoist-subsets-loop-never-runs
// EXPECT: applied
// WHY: The loop has no trips, and its part lies far outside the tensor.
func.func @kernel(%a: tensor<6xi32>, %n: index, %far: index) -> tensor<6xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %five = arith.constant 5 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %a) -> tensor<6xi32> {
    %v = vector.transfer_read %t[%far], %five {in_bounds = [true]} : tensor<6xi32>, vector<2xi32>
    %w = arith.addi %v, %v : vector<2xi32>
    %u = vector.transfer_write %w, %t[%far] {in_bounds = [true]} : vector<2xi32>, tensor<6xi32>
    scf.yield %u : tensor<6xi32>
  }
  return %r : tensor<6xi32>
}
func.func @main() -> i64 {
  %a = arith.constant dense<[2, 6, 9, -7, -7, 2]> : tensor<6xi32>
  %n = arith.constant 0 : index
  %far = arith.constant 1099511627776 : index
  %r = call @kernel(%a, %n, %far) : (tensor<6xi32>, index, index) -> tensor<6xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} ins(%r : tensor<6xi32>) outs(%seed : tensor<i64>) {
  ^bb0(%x: i32, %h: i64):
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fn = transform.structured.match ops{["func.func"]} attributes{sym_name = "kernel"} in %root : (!transform.any_op) -> !transform.any_op
    %op0 = transform.structured.match ops{["scf.for"]} in %fn : (!transform.any_op) -> !transform.any_op
    transform.loop.hoist_loop_invariant_subsets %op0 : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: hoist-subsets-padded-lanes
// EXPECT: safe
// WHY: A lane beyond the end is padded anew in each iteration, and moves into the tensor.
func.func @kernel(%a: tensor<6xi32>) -> tensor<6xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %five = arith.constant 5 : i32
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %a) -> tensor<6xi32> {
    %v = vector.transfer_read %t[%c3], %five : tensor<6xi32>, vector<4xi32>
    %w = vector.shuffle %v, %v [1, 2, 3, 0] : vector<4xi32>, vector<4xi32>
    %u = vector.transfer_write %w, %t[%c3] : vector<4xi32>, tensor<6xi32>
    scf.yield %u : tensor<6xi32>
  }
  return %r : tensor<6xi32>
}
func.func @main() -> i64 {
  %a = arith.constant dense<[2, 6, 9, -7, -7, 2]> : tensor<6xi32>
  %r = call @kernel(%a) : (tensor<6xi32>) -> tensor<6xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} ins(%r : tensor<6xi32>) outs(%seed : tensor<i64>) {
  ^bb0(%x: i32, %h: i64):
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fn = transform.structured.match ops{["func.func"]} attributes{sym_name = "kernel"} in %root : (!transform.any_op) -> !transform.any_op
    %op0 = transform.structured.match ops{["scf.for"]} in %fn : (!transform.any_op) -> !transform.any_op
    transform.loop.hoist_loop_invariant_subsets %op0 : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: hoist-subsets-overlap
// EXPECT: safe
// WHY: Another read shares one element with the part.
func.func @kernel(%a: tensor<6xi32>) -> tensor<6xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %five = arith.constant 5 : i32
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %a) -> tensor<6xi32> {
    %v = vector.transfer_read %t[%c0], %five : tensor<6xi32>, vector<2xi32>
    %o = vector.transfer_read %t[%c1], %five : tensor<6xi32>, vector<2xi32>
    %w = arith.addi %v, %o : vector<2xi32>
    %u = vector.transfer_write %w, %t[%c0] : vector<2xi32>, tensor<6xi32>
    scf.yield %u : tensor<6xi32>
  }
  return %r : tensor<6xi32>
}
func.func @main() -> i64 {
  %a = arith.constant dense<[2, 6, 9, -7, -7, 2]> : tensor<6xi32>
  %r = call @kernel(%a) : (tensor<6xi32>) -> tensor<6xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} ins(%r : tensor<6xi32>) outs(%seed : tensor<i64>) {
  ^bb0(%x: i32, %h: i64):
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fn = transform.structured.match ops{["func.func"]} attributes{sym_name = "kernel"} in %root : (!transform.any_op) -> !transform.any_op
    %op0 = transform.structured.match ops{["scf.for"]} in %fn : (!transform.any_op) -> !transform.any_op
    transform.loop.hoist_loop_invariant_subsets %op0 : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: hoist-broadcasts
// EXPECT: applied
// WHY: One loop feeds each row to the next iteration, and the other never runs.
func.func @kernel(%a: tensor<2x2xi32>, %n: index) -> tensor<2x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %five = arith.constant 5 : i32
  %v = vector.transfer_read %a[%c0, %c0], %five : tensor<2x2xi32>, vector<2x2xi32>
  %p = scf.for %i = %c0 to %c3 step %c1 iter_args(%all = %v) -> vector<2x2xi32> {
    %row = vector.extract %all[1] : vector<2xi32> from vector<2x2xi32>
    %sum = arith.addi %row, %row : vector<2xi32>
    %next = vector.broadcast %sum : vector<2xi32> to vector<2x2xi32>
    scf.yield %next : vector<2x2xi32>
  }
  %q = scf.for %i = %c0 to %n step %c1 iter_args(%all = %v) -> vector<2x2xi32> {
    %row = vector.extract %all[1] : vector<2xi32> from vector<2x2xi32>
    %sum = arith.addi %row, %row : vector<2xi32>
    %next = vector.broadcast %sum : vector<2xi32> to vector<2x2xi32>
    scf.yield %next : vector<2x2xi32>
  }
  %w = arith.addi %p, %q : vector<2x2xi32>
  %r = vector.transfer_write %w, %a[%c0, %c0] : vector<2x2xi32>, tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
func.func @main() -> i64 {
  %a = arith.constant dense<[[2, 6], [9, -7]]> : tensor<2x2xi32>
  %n = arith.constant 0 : index
  %r = call @kernel(%a, %n) : (tensor<2x2xi32>, index) -> tensor<2x2xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> ()>], iterator_types = ["reduction", "reduction"]} ins(%r : tensor<2x2xi32>) outs(%seed : tensor<i64>) {
  ^bb0(%x: i32, %h: i64):
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fn = transform.structured.match ops{["func.func"]} attributes{sym_name = "kernel"} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.hoist_redundant_vector_broadcasts %fn : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: forward-transfers-past-a-store
// EXPECT: applied
// WHY: A scalar store changes what the first read gets, and a load sees the write that is overwritten.
func.func @kernel(%a: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %five = arith.constant 5 : i32
  %m = memref.alloca() : memref<4xi32>
  %v = vector.transfer_read %a[%c0], %five : tensor<4xi32>, vector<4xi32>
  vector.transfer_write %v, %m[%c0] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  %seen = memref.load %m[%c3] : memref<4xi32>
  memref.store %seen, %m[%c1] : memref<4xi32>
  %w = vector.transfer_read %m[%c0], %five {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
  %twice = arith.addi %w, %w : vector<4xi32>
  vector.transfer_write %twice, %m[%c0] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  %x = vector.transfer_read %m[%c0], %five {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
  %r = vector.transfer_write %x, %a[%c0] : vector<4xi32>, tensor<4xi32>
  return %r : tensor<4xi32>
}
func.func @main() -> i64 {
  %a = arith.constant dense<[2, 6, 9, -7]> : tensor<4xi32>
  %r = call @kernel(%a) : (tensor<4xi32>) -> tensor<4xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} ins(%r : tensor<4xi32>) outs(%seed : tensor<i64>) {
  ^bb0(%x: i32, %h: i64):
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  } -> tensor<i64>
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fn = transform.structured.match ops{["func.func"]} attributes{sym_name = "kernel"} in %root : (!transform.any_op) -> !transform.any_op
    transform.memref.erase_dead_alloc_and_stores %fn : (!transform.any_op) -> ()
    transform.yield
  }
}
