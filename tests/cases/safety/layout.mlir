// CASE: pad-product-with-one
// EXPECT: applied
// WHY: 1 leaves a product as it is.
func.func @kernel(%b: tensor<2x3xi32>, %c: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%b : tensor<2x3xi32>) outs(%c : tensor<2xi32>) {
  ^bb0(%x: i32, %s: i32):
    %y = arith.muli %x, %s : i32
    linalg.yield %y : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @main() -> i64 {
  %b = arith.constant dense<[[8, 4, 11], [7, 3, 10]]> : tensor<2x3xi32>
  %c = arith.constant dense<[7, 3]> : tensor<2xi32>
  %r = call @kernel(%b, %c) : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<2xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.reduce ins(%r : tensor<2xi32>) outs(%seed : tensor<i64>) dimensions = [0] (%x: i32, %h: i64) {
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  }
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pad %op pad_to_multiple_of [4, 4] {padding_values = [1 : i32, 0 : i32], padding_dimensions = [0, 1]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: pack-product
// EXPECT: refused
// WHY: Packing pads with 0, which would clear the product.
func.func @kernel(%b: tensor<2x3xi32>, %c: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%b : tensor<2x3xi32>) outs(%c : tensor<2xi32>) {
  ^bb0(%x: i32, %s: i32):
    %y = arith.muli %x, %s : i32
    linalg.yield %y : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @main() -> i64 {
  %b = arith.constant dense<[[8, 4, 11], [7, 3, 10]]> : tensor<2x3xi32>
  %c = arith.constant dense<[7, 3]> : tensor<2xi32>
  %r = call @kernel(%b, %c) : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<2xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.reduce ins(%r : tensor<2xi32>) outs(%seed : tensor<i64>) dimensions = [0] (%x: i32, %h: i64) {
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  }
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pack %op packed_sizes = [0, 2] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: pad-divisor-with-one
// EXPECT: applied
// WHY: The padded iterations divide by 1.
func.func @kernel(%b: tensor<3xi32>, %c: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%b : tensor<3xi32>) outs(%c : tensor<3xi32>) {
  ^bb0(%x: i32, %s: i32):
    %y = arith.divsi %s, %x : i32
    linalg.yield %y : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
func.func @main() -> i64 {
  %b = arith.constant dense<[8, 4, 11]> : tensor<3xi32>
  %c = arith.constant dense<[7, 3, 10]> : tensor<3xi32>
  %r = call @kernel(%b, %c) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.reduce ins(%r : tensor<3xi32>) outs(%seed : tensor<i64>) dimensions = [0] (%x: i32, %h: i64) {
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  }
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pad %op pad_to_multiple_of [4] {padding_values = [1 : i32, 0 : i32], padding_dimensions = [0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: pad-lookup
// EXPECT: refused
// WHY: The counter would run past the table.
func.func @kernel(%b: tensor<3xi32>, %c: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%b : tensor<3xi32>) outs(%c : tensor<3xi32>) {
  ^bb0(%x: i32, %s: i32):
    %i = linalg.index 0 : index
    %y = tensor.extract %b[%i] : tensor<3xi32>
    linalg.yield %y : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
func.func @main() -> i64 {
  %b = arith.constant dense<[3, -1, 6]> : tensor<3xi32>
  %c = arith.constant dense<[2, -2, 5]> : tensor<3xi32>
  %r = call @kernel(%b, %c) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.reduce ins(%r : tensor<3xi32>) outs(%seed : tensor<i64>) dimensions = [0] (%x: i32, %h: i64) {
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  }
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pad %op pad_to_multiple_of [4] {padding_values = [0 : i32, 0 : i32], padding_dimensions = [0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: pad-reversed
// EXPECT: refused
// WHY: Padding at the end would move what a falling subscript reads.
func.func @kernel(%b: tensor<3xi32>, %c: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (2 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%b : tensor<3xi32>) outs(%c : tensor<3xi32>) {
  ^bb0(%x: i32, %s: i32):
    %y = arith.addi %x, %s : i32
    linalg.yield %y : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
func.func @main() -> i64 {
  %b = arith.constant dense<[3, -1, 6]> : tensor<3xi32>
  %c = arith.constant dense<[2, -2, 5]> : tensor<3xi32>
  %r = call @kernel(%b, %c) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.reduce ins(%r : tensor<3xi32>) outs(%seed : tensor<i64>) dimensions = [0] (%x: i32, %h: i64) {
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  }
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pad %op pad_to_multiple_of [4] {padding_values = [0 : i32, 0 : i32], padding_dimensions = [0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: pad-with-poison
// EXPECT: refused
// WHY: Poison would join the sum.
func.func @kernel(%b: tensor<2x3xi32>, %c: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%b : tensor<2x3xi32>) outs(%c : tensor<2xi32>) {
  ^bb0(%x: i32, %s: i32):
    %y = arith.addi %x, %s : i32
    linalg.yield %y : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @main() -> i64 {
  %b = arith.constant dense<[[3, -1, 6], [2, -2, 5]]> : tensor<2x3xi32>
  %c = arith.constant dense<[2, -2]> : tensor<2xi32>
  %r = call @kernel(%b, %c) : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<2xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.reduce ins(%r : tensor<2xi32>) outs(%seed : tensor<i64>) dimensions = [0] (%x: i32, %h: i64) {
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  }
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pad_tiling_interface %op to padding_sizes [0, 4] {padding_values = [#ub.poison, 0 : i32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: pad-window
// EXPECT: applied
// WHY: The image is longer than the padded windows need, and must not be cut.
func.func @kernel(%a: tensor<?xi32>, %b: tensor<3xi32>, %c: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.conv_1d ins(%a, %b : tensor<?xi32>, tensor<3xi32>) outs(%c : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @main() -> i64 {
  %a0 = arith.constant dense<[3, -1, 6, 2, -2, 5, 1, -3, 4, 0, -4, 3]> : tensor<12xi32>
  %a = tensor.cast %a0 : tensor<12xi32> to tensor<?xi32>
  %b = arith.constant dense<[2, -2, 5]> : tensor<3xi32>
  %c0 = arith.constant dense<[1, -3, 4]> : tensor<3xi32>
  %c = tensor.cast %c0 : tensor<3xi32> to tensor<?xi32>
  %r = call @kernel(%a, %b, %c) : (tensor<?xi32>, tensor<3xi32>, tensor<?xi32>) -> tensor<?xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.reduce ins(%r : tensor<?xi32>) outs(%seed : tensor<i64>) dimensions = [0] (%x: i32, %h: i64) {
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  }
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pad_tiling_interface %op to padding_sizes [4, 4] pad_to_multiple_of : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: pack-counters
// EXPECT: applied
// WHY: Each counter is put together from a tile's number and a place in it.
func.func @kernel(%b: tensor<3x5xi32>, %c: tensor<3x5xi32>) -> tensor<3x5xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%b : tensor<3x5xi32>) outs(%c : tensor<3x5xi32>) {
  ^bb0(%x: i32, %s: i32):
    %j = linalg.index 1 : index
    %n = arith.index_cast %j : index to i32
    %y = arith.muli %x, %n : i32
    linalg.yield %y : i32
  } -> tensor<3x5xi32>
  return %r : tensor<3x5xi32>
}
func.func @main() -> i64 {
  %b = arith.constant dense<[[3, -1, 6, 2, -2], [5, 1, -3, 4, 0], [-4, 3, -1, 6, 2]]> : tensor<3x5xi32>
  %c = arith.constant dense<[[2, -2, 5, 1, -3], [4, 0, -4, 3, -1], [6, 2, -2, 5, 1]]> : tensor<3x5xi32>
  %r = call @kernel(%b, %c) : (tensor<3x5xi32>, tensor<3x5xi32>) -> tensor<3x5xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.reduce ins(%r : tensor<3x5xi32>) outs(%seed : tensor<i64>) dimensions = [0, 1] (%x: i32, %h: i64) {
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  }
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %packed = transform.structured.pack %op packed_sizes = [2, 2] : (!transform.any_op) -> !transform.any_op
    %pack = transform.get_producer_of_operand %packed[1] : (!transform.any_op) -> !transform.any_op
    transform.structured.pack_transpose %pack with_compute_op(%packed) inner_perm = [1, 0] : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: pack-ordered-terms
// EXPECT: refused
// WHY: Tiles of the outer loop would interleave the terms.
func.func @kernel(%b: tensor<4x2xi32>, %c: tensor<1xi32>) -> tensor<1xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (0)>], iterator_types = ["reduction", "reduction"]} ins(%b : tensor<4x2xi32>) outs(%c : tensor<1xi32>) {
  ^bb0(%x: i32, %s: i32):
    %y = arith.subi %x, %s : i32
    linalg.yield %y : i32
  } -> tensor<1xi32>
  return %r : tensor<1xi32>
}
func.func @main() -> i64 {
  %b = arith.constant dense<[[3, -1], [6, 2], [-2, 5], [1, -3]]> : tensor<4x2xi32>
  %c = arith.constant dense<[2]> : tensor<1xi32>
  %r = call @kernel(%b, %c) : (tensor<4x2xi32>, tensor<1xi32>) -> tensor<1xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.reduce ins(%r : tensor<1xi32>) outs(%seed : tensor<i64>) dimensions = [0] (%x: i32, %h: i64) {
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  }
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pack %op packed_sizes = [2, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: hoist-pad-run-time-sizes
// EXPECT: applied
// WHY: The store has a tile for each iteration of the loops that the pad depends on.
func.func @kernel(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>, %c: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xi32>, tensor<?x?xi32>) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
func.func @main() -> i64 {
  %a0 = arith.constant dense<[[3, -1, 6, 2, -2], [5, 1, -3, 4, 0], [-4, 3, -1, 6, 2], [-2, 5, 1, -3, 4], [0, -4, 3, -1, 6]]> : tensor<5x5xi32>
  %a = tensor.cast %a0 : tensor<5x5xi32> to tensor<?x?xi32>
  %b0 = arith.constant dense<[[2, -2, 5], [1, -3, 4], [0, -4, 3], [-1, 6, 2], [-2, 5, 1]]> : tensor<5x3xi32>
  %b = tensor.cast %b0 : tensor<5x3xi32> to tensor<?x?xi32>
  %c0 = arith.constant dense<[[1, -3, 4], [0, -4, 3], [-1, 6, 2], [-2, 5, 1], [-3, 4, 0]]> : tensor<5x3xi32>
  %c = tensor.cast %c0 : tensor<5x3xi32> to tensor<?x?xi32>
  %r = call @kernel(%a, %b, %c) : (tensor<?x?xi32>, tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.reduce ins(%r : tensor<?x?xi32>) outs(%seed : tensor<i64>) dimensions = [0, 1] (%x: i32, %h: i64) {
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  }
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loops:3 = transform.structured.tile_using_for %op tile_sizes [2, 2, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %padded:3 = transform.structured.pad %tile {padding_values = [0 : i32, 0 : i32, 0 : i32], padding_dimensions = [0, 1, 2], nofold_flags = [1, 1, 0], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %pad0 = transform.get_producer_of_operand %padded#0[0] : (!transform.any_op) -> !transform.any_op
    transform.structured.hoist_pad %pad0 by 3 loops, transpose by [1, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: hoist-pad-accumulator
// EXPECT: applied
// WHY: The loop carries the padded tile, whose result starts at its origin.
func.func @kernel(%a: tensor<5x5xi32>, %b: tensor<5x3xi32>, %c: tensor<5x3xi32>) -> tensor<5x3xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x5xi32>, tensor<5x3xi32>) outs(%c : tensor<5x3xi32>) -> tensor<5x3xi32>
  return %r : tensor<5x3xi32>
}
func.func @main() -> i64 {
  %a = arith.constant dense<[[3, -1, 6, 2, -2], [5, 1, -3, 4, 0], [-4, 3, -1, 6, 2], [-2, 5, 1, -3, 4], [0, -4, 3, -1, 6]]> : tensor<5x5xi32>
  %b = arith.constant dense<[[2, -2, 5], [1, -3, 4], [0, -4, 3], [-1, 6, 2], [-2, 5, 1]]> : tensor<5x3xi32>
  %c = arith.constant dense<[[1, -3, 4], [0, -4, 3], [-1, 6, 2], [-2, 5, 1], [-3, 4, 0]]> : tensor<5x3xi32>
  %r = call @kernel(%a, %b, %c) : (tensor<5x5xi32>, tensor<5x3xi32>, tensor<5x3xi32>) -> tensor<5x3xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.reduce ins(%r : tensor<5x3xi32>) outs(%seed : tensor<i64>) dimensions = [0, 1] (%x: i32, %h: i64) {
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  }
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 0, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %padded:3 = transform.structured.pad %tile {padding_values = [0 : i32, 0 : i32, 0 : i32], padding_dimensions = [0, 1, 2], nofold_flags = [1, 1, 0], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %pad2 = transform.get_producer_of_operand %padded#0[2] : (!transform.any_op) -> !transform.any_op
    transform.apply_licm to %loops#1 : !transform.any_op
    transform.structured.hoist_pad %pad2 by 1 loops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: hoist-pad-changing-part
// EXPECT: refused
// WHY: Each iteration pads another part of the tensor that the loop updates.
func.func @kernel(%a: tensor<5x5xi32>, %b: tensor<5x3xi32>, %c: tensor<5x3xi32>) -> tensor<5x3xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x5xi32>, tensor<5x3xi32>) outs(%c : tensor<5x3xi32>) -> tensor<5x3xi32>
  return %r : tensor<5x3xi32>
}
func.func @main() -> i64 {
  %a = arith.constant dense<[[3, -1, 6, 2, -2], [5, 1, -3, 4, 0], [-4, 3, -1, 6, 2], [-2, 5, 1, -3, 4], [0, -4, 3, -1, 6]]> : tensor<5x5xi32>
  %b = arith.constant dense<[[2, -2, 5], [1, -3, 4], [0, -4, 3], [-1, 6, 2], [-2, 5, 1]]> : tensor<5x3xi32>
  %c = arith.constant dense<[[1, -3, 4], [0, -4, 3], [-1, 6, 2], [-2, 5, 1], [-3, 4, 0]]> : tensor<5x3xi32>
  %r = call @kernel(%a, %b, %c) : (tensor<5x5xi32>, tensor<5x3xi32>, tensor<5x3xi32>) -> tensor<5x3xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.reduce ins(%r : tensor<5x3xi32>) outs(%seed : tensor<i64>) dimensions = [0, 1] (%x: i32, %h: i64) {
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  }
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loops:1 = transform.structured.tile_using_for %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %padded:3 = transform.structured.pad %tile {padding_values = [0 : i32, 0 : i32, 0 : i32], padding_dimensions = [0, 1, 2], nofold_flags = [1, 1, 0], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %pad2 = transform.get_producer_of_operand %padded#0[2] : (!transform.any_op) -> !transform.any_op
    transform.structured.hoist_pad %pad2 by 1 loops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: allocation-is-returned
// EXPECT: applied
// WHY: The buffer must outlive the deallocation at the end of its block.
func.func @kernel(%a: tensor<5x5xi32>, %b: tensor<5x3xi32>, %c: tensor<5x3xi32>) -> tensor<5x3xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x5xi32>, tensor<5x3xi32>) outs(%c : tensor<5x3xi32>) -> tensor<5x3xi32>
  return %r : tensor<5x3xi32>
}
func.func @main() -> i64 {
  %a = arith.constant dense<[[3, -1, 6, 2, -2], [5, 1, -3, 4, 0], [-4, 3, -1, 6, 2], [-2, 5, 1, -3, 4], [0, -4, 3, -1, 6]]> : tensor<5x5xi32>
  %b = arith.constant dense<[[2, -2, 5], [1, -3, 4], [0, -4, 3], [-1, 6, 2], [-2, 5, 1]]> : tensor<5x3xi32>
  %c = arith.constant dense<[[1, -3, 4], [0, -4, 3], [-1, 6, 2], [-2, 5, 1], [-3, 4, 0]]> : tensor<5x3xi32>
  %r = call @kernel(%a, %b, %c) : (tensor<5x5xi32>, tensor<5x3xi32>, tensor<5x3xi32>) -> tensor<5x3xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.reduce ins(%r : tensor<5x3xi32>) outs(%seed : tensor<i64>) dimensions = [0, 1] (%x: i32, %h: i64) {
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  }
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.bufferize_to_allocation %op {emit_dealloc} : !transform.any_op
    transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %root {bufferize_function_boundaries = true} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: promote-tensor-that-is-read
// EXPECT: applied
// WHY: The new tensor starts with the elements of the old one.
func.func @kernel(%b: tensor<2x3xi32>, %c: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%b : tensor<2x3xi32>) outs(%c : tensor<2xi32>) {
  ^bb0(%x: i32, %s: i32):
    %y = arith.muli %x, %s : i32
    linalg.yield %y : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @main() -> i64 {
  %b = arith.constant dense<[[8, 4, 11], [7, 3, 10]]> : tensor<2x3xi32>
  %c = arith.constant dense<[7, 3]> : tensor<2xi32>
  %r = call @kernel(%b, %c) : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<2xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.reduce ins(%r : tensor<2xi32>) outs(%seed : tensor<i64>) dimensions = [0] (%x: i32, %h: i64) {
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  }
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %init = transform.get_operand %op[1] : (!transform.any_op) -> !transform.any_value
    transform.structured.promote_tensor %init : !transform.any_value
    transform.yield
  }
}
// -----
// CASE: promote-full-product
// EXPECT: refused
// WHY: The zeros of a full tile would clear the product.
func.func @kernel(%b: tensor<2x3xi32>, %c: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%b : tensor<2x3xi32>) outs(%c : tensor<2xi32>) {
  ^bb0(%x: i32, %s: i32):
    %y = arith.muli %x, %s : i32
    linalg.yield %y : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @main() -> i64 {
  %b = arith.constant dense<[[8, 4, 11], [7, 3, 10]]> : tensor<2x3xi32>
  %c = arith.constant dense<[7, 3]> : tensor<2xi32>
  %r = call @kernel(%b, %c) : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<2xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.reduce ins(%r : tensor<2xi32>) outs(%seed : tensor<i64>) dimensions = [0] (%x: i32, %h: i64) {
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  }
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %module = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %root {bufferize_function_boundaries = true} : (!transform.any_op) -> !transform.any_op
    %op = transform.structured.match ops{["linalg.generic"]} in %module : (!transform.any_op) -> !transform.any_op
    %tile, %loops:1 = transform.structured.tile_using_for %op tile_sizes [0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.promote %tile {use_full_tiles_by_default} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: promote-some-full-tiles
// EXPECT: applied
// WHY: Full tiles of two operands would be longer than the third.
func.func @kernel(%a: tensor<5x5xi32>, %b: tensor<5x3xi32>, %c: tensor<5x3xi32>) -> tensor<5x3xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x5xi32>, tensor<5x3xi32>) outs(%c : tensor<5x3xi32>) -> tensor<5x3xi32>
  return %r : tensor<5x3xi32>
}
func.func @main() -> i64 {
  %a = arith.constant dense<[[3, -1, 6, 2, -2], [5, 1, -3, 4, 0], [-4, 3, -1, 6, 2], [-2, 5, 1, -3, 4], [0, -4, 3, -1, 6]]> : tensor<5x5xi32>
  %b = arith.constant dense<[[2, -2, 5], [1, -3, 4], [0, -4, 3], [-1, 6, 2], [-2, 5, 1]]> : tensor<5x3xi32>
  %c = arith.constant dense<[[1, -3, 4], [0, -4, 3], [-1, 6, 2], [-2, 5, 1], [-3, 4, 0]]> : tensor<5x3xi32>
  %r = call @kernel(%a, %b, %c) : (tensor<5x5xi32>, tensor<5x3xi32>, tensor<5x3xi32>) -> tensor<5x3xi32>
  %seed = arith.constant dense<1> : tensor<i64>
  %prime = arith.constant 1000003 : i64
  %digest = linalg.reduce ins(%r : tensor<5x3xi32>) outs(%seed : tensor<i64>) dimensions = [0, 1] (%x: i32, %h: i64) {
    %wide = arith.extsi %x : i32 to i64
    %scaled = arith.muli %h, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    linalg.yield %next : i64
  }
  %result = tensor.extract %digest[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %module = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %root {bufferize_function_boundaries = true} : (!transform.any_op) -> !transform.any_op
    %op = transform.structured.match ops{["linalg.matmul"]} in %module : (!transform.any_op) -> !transform.any_op
    %tile, %loops:3 = transform.structured.tile_using_for %op tile_sizes [2, 2, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.structured.promote %tile {operands_to_promote = [0, 2], use_full_tiles_by_default} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
