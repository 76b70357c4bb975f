// CASE: tiles-of-uneven-subscripts
// EXPECT: applied
// WHY: A remainder or a quotient can be tiled where each tile keeps in step with it, and an index goes on counting.
func.func @sample(%n: index, %seed: i64) -> tensor<?xi64> {
  %prime = arith.constant 23 : i64
  %r = tensor.generate %n {
  ^bb0(%i: index):
    %x = arith.index_cast %i : index to i64
    %y = arith.addi %x, %seed : i64
    %z = arith.muli %y, %y : i64
    %w = arith.remui %z, %prime : i64
    tensor.yield %w : i64
  } : tensor<?xi64>
  return %r : tensor<?xi64>
}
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
func.func @remainder(%a: tensor<?xi64>, %c: tensor<?xi64>) -> tensor<?xi64> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 4)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<?xi64>) outs(%c : tensor<?xi64>) attrs = {op} {
  ^bb0(%x0: i64, %x1: i64):
    %t = arith.addi %x0, %x1 : i64
    linalg.yield %t : i64
  } -> (tensor<?xi64>)
  return %r : tensor<?xi64>
}
func.func @quotient(%a: tensor<?xi64>, %c: tensor<?xi64>) -> tensor<?xi64> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 4)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<?xi64>) outs(%c : tensor<?xi64>) attrs = {op} {
  ^bb0(%x0: i64, %x1: i64):
    %t = arith.addi %x0, %x1 : i64
    linalg.yield %t : i64
  } -> (tensor<?xi64>)
  return %r : tensor<?xi64>
}
func.func @partial_sums(%a: tensor<?x?xi64>, %c: tensor<?xi64>) -> tensor<?xi64> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x?xi64>) outs(%c : tensor<?xi64>) attrs = {op} {
  ^bb0(%x0: i64, %x1: i64):
    %n = linalg.index 1 : index
    %m = arith.index_cast %n : index to i64
    %u = arith.muli %x0, %m : i64
    %t = arith.addi %u, %x1 : i64
    linalg.yield %t : i64
  } -> (tensor<?xi64>)
  return %r : tensor<?xi64>
}
func.func @idle_threads(%a: tensor<?x?xi64>, %c: tensor<?xi64>) -> tensor<?xi64> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x?xi64>) outs(%c : tensor<?xi64>) attrs = {op} {
  ^bb0(%x0: i64, %x1: i64):
    %n = linalg.index 1 : index
    %m = arith.index_cast %n : index to i64
    %u = arith.muli %x0, %m : i64
    %t = arith.addi %u, %x1 : i64
    linalg.yield %t : i64
  } -> (tensor<?xi64>)
  return %r : tensor<?xi64>
}
func.func @split_in_turn(%a: tensor<5x6xi64>, %c: tensor<5xi64>) -> tensor<5xi64> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<5x6xi64>) outs(%c : tensor<5xi64>) attrs = {op} {
  ^bb0(%x0: i64, %x1: i64):
    %n = linalg.index 1 : index
    %m = arith.index_cast %n : index to i64
    %u = arith.muli %x0, %m : i64
    %t = arith.addi %u, %x1 : i64
    linalg.yield %t : i64
  } -> (tensor<5xi64>)
  return %r : tensor<5xi64>
}
func.func @split_by_scaling(%a: tensor<5x6xi64>, %c: tensor<5xi64>) -> tensor<5xi64> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<5x6xi64>) outs(%c : tensor<5xi64>) attrs = {op} {
  ^bb0(%x0: i64, %x1: i64):
    %n = linalg.index 1 : index
    %m = arith.index_cast %n : index to i64
    %u = arith.muli %x0, %m : i64
    %t = arith.addi %u, %x1 : i64
    linalg.yield %t : i64
  } -> (tensor<5xi64>)
  return %r : tensor<5xi64>
}
func.func @main() -> i64 {
  %h = arith.constant 1 : i64
  %a0n = arith.constant 4 : index
  %a0s = arith.constant 1 : i64
  %a0f = call @sample(%a0n, %a0s) : (index, i64) -> tensor<?xi64>
  %a0g = tensor.cast %a0f : tensor<?xi64> to tensor<4xi64>
  %a0 = tensor.cast %a0g : tensor<4xi64> to tensor<?xi64>
  %c0n = arith.constant 7 : index
  %c0s = arith.constant 4 : i64
  %c0f = call @sample(%c0n, %c0s) : (index, i64) -> tensor<?xi64>
  %c0g = tensor.cast %c0f : tensor<?xi64> to tensor<7xi64>
  %c0 = tensor.cast %c0g : tensor<7xi64> to tensor<?xi64>
  %r0 = call @remainder(%a0, %c0) : (tensor<?xi64>, tensor<?xi64>) -> tensor<?xi64>
  %rs0 = tensor.cast %r0 : tensor<?xi64> to tensor<7xi64>
  %rd0 = tensor.cast %rs0 : tensor<7xi64> to tensor<?xi64>
  %h0 = call @digest(%rd0, %h) : (tensor<?xi64>, i64) -> i64
  %a1n = arith.constant 2 : index
  %a1s = arith.constant 1 : i64
  %a1f = call @sample(%a1n, %a1s) : (index, i64) -> tensor<?xi64>
  %a1g = tensor.cast %a1f : tensor<?xi64> to tensor<2xi64>
  %a1 = tensor.cast %a1g : tensor<2xi64> to tensor<?xi64>
  %c1n = arith.constant 7 : index
  %c1s = arith.constant 4 : i64
  %c1f = call @sample(%c1n, %c1s) : (index, i64) -> tensor<?xi64>
  %c1g = tensor.cast %c1f : tensor<?xi64> to tensor<7xi64>
  %c1 = tensor.cast %c1g : tensor<7xi64> to tensor<?xi64>
  %r1 = call @quotient(%a1, %c1) : (tensor<?xi64>, tensor<?xi64>) -> tensor<?xi64>
  %rs1 = tensor.cast %r1 : tensor<?xi64> to tensor<7xi64>
  %rd1 = tensor.cast %rs1 : tensor<7xi64> to tensor<?xi64>
  %h1 = call @digest(%rd1, %h0) : (tensor<?xi64>, i64) -> i64
  %a2n = arith.constant 30 : index
  %a2s = arith.constant 1 : i64
  %a2f = call @sample(%a2n, %a2s) : (index, i64) -> tensor<?xi64>
  %a2g = tensor.cast %a2f : tensor<?xi64> to tensor<30xi64>
  %a2e = tensor.expand_shape %a2g [[0, 1]] output_shape [5, 6] : tensor<30xi64> into tensor<5x6xi64>
  %a2 = tensor.cast %a2e : tensor<5x6xi64> to tensor<?x?xi64>
  %c2n = arith.constant 5 : index
  %c2s = arith.constant 4 : i64
  %c2f = call @sample(%c2n, %c2s) : (index, i64) -> tensor<?xi64>
  %c2g = tensor.cast %c2f : tensor<?xi64> to tensor<5xi64>
  %c2 = tensor.cast %c2g : tensor<5xi64> to tensor<?xi64>
  %r2 = call @partial_sums(%a2, %c2) : (tensor<?x?xi64>, tensor<?xi64>) -> tensor<?xi64>
  %rs2 = tensor.cast %r2 : tensor<?xi64> to tensor<5xi64>
  %rd2 = tensor.cast %rs2 : tensor<5xi64> to tensor<?xi64>
  %h2 = call @digest(%rd2, %h1) : (tensor<?xi64>, i64) -> i64
  %a3n = arith.constant 30 : index
  %a3s = arith.constant 1 : i64
  %a3f = call @sample(%a3n, %a3s) : (index, i64) -> tensor<?xi64>
  %a3g = tensor.cast %a3f : tensor<?xi64> to tensor<30xi64>
  %a3e = tensor.expand_shape %a3g [[0, 1]] output_shape [5, 6] : tensor<30xi64> into tensor<5x6xi64>
  %a3 = tensor.cast %a3e : tensor<5x6xi64> to tensor<?x?xi64>
  %c3n = arith.constant 5 : index
  %c3s = arith.constant 4 : i64
  %c3f = call @sample(%c3n, %c3s) : (index, i64) -> tensor<?xi64>
  %c3g = tensor.cast %c3f : tensor<?xi64> to tensor<5xi64>
  %c3 = tensor.cast %c3g : tensor<5xi64> to tensor<?xi64>
  %r3 = call @idle_threads(%a3, %c3) : (tensor<?x?xi64>, tensor<?xi64>) -> tensor<?xi64>
  %rs3 = tensor.cast %r3 : tensor<?xi64> to tensor<5xi64>
  %rd3 = tensor.cast %rs3 : tensor<5xi64> to tensor<?xi64>
  %h3 = call @digest(%rd3, %h2) : (tensor<?xi64>, i64) -> i64
  %a4n = arith.constant 30 : index
  %a4s = arith.constant 1 : i64
  %a4f = call @sample(%a4n, %a4s) : (index, i64) -> tensor<?xi64>
  %a4g = tensor.cast %a4f : tensor<?xi64> to tensor<30xi64>
  %a4e = tensor.expand_shape %a4g [[0, 1]] output_shape [5, 6] : tensor<30xi64> into tensor<5x6xi64>
  %a4 = tensor.cast %a4e : tensor<5x6xi64> to tensor<5x6xi64>
  %c4n = arith.constant 5 : index
  %c4s = arith.constant 4 : i64
  %c4f = call @sample(%c4n, %c4s) : (index, i64) -> tensor<?xi64>
  %c4g = tensor.cast %c4f : tensor<?xi64> to tensor<5xi64>
  %c4 = tensor.cast %c4g : tensor<5xi64> to tensor<5xi64>
  %r4 = call @split_in_turn(%a4, %c4) : (tensor<5x6xi64>, tensor<5xi64>) -> tensor<5xi64>
  %rs4 = tensor.cast %r4 : tensor<5xi64> to tensor<5xi64>
  %rd4 = tensor.cast %rs4 : tensor<5xi64> to tensor<?xi64>
  %h4 = call @digest(%rd4, %h3) : (tensor<?xi64>, i64) -> i64
  %a5n = arith.constant 30 : index
  %a5s = arith.constant 1 : i64
  %a5f = call @sample(%a5n, %a5s) : (index, i64) -> tensor<?xi64>
  %a5g = tensor.cast %a5f : tensor<?xi64> to tensor<30xi64>
  %a5e = tensor.expand_shape %a5g [[0, 1]] output_shape [5, 6] : tensor<30xi64> into tensor<5x6xi64>
  %a5 = tensor.cast %a5e : tensor<5x6xi64> to tensor<5x6xi64>
  %c5n = arith.constant 5 : index
  %c5s = arith.constant 4 : i64
  %c5f = call @sample(%c5n, %c5s) : (index, i64) -> tensor<?xi64>
  %c5g = tensor.cast %c5f : tensor<?xi64> to tensor<5xi64>
  %c5 = tensor.cast %c5g : tensor<5xi64> to tensor<5xi64>
  %r5 = call @split_by_scaling(%a5, %c5) : (tensor<5x6xi64>, tensor<5xi64>) -> tensor<5xi64>
  %rs5 = tensor.cast %r5 : tensor<5xi64> to tensor<5xi64>
  %rd5 = tensor.cast %rs5 : tensor<5xi64> to tensor<?xi64>
  %h5 = call @digest(%rd5, %h4) : (tensor<?xi64>, i64) -> i64
  return %h5 : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %remainder = transform.structured.match attributes {sym_name = "remainder"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %remainder : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match attributes {op} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.tile_using_for %op tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %quotient = transform.structured.match attributes {sym_name = "quotient"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %quotient : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match attributes {op} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %partial_sums = transform.structured.match attributes {sym_name = "partial_sums"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %partial_sums : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match attributes {op} in %f : (!transform.any_op) -> !transform.any_op
      %t:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    }
    %idle_threads = transform.structured.match attributes {sym_name = "idle_threads"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %idle_threads : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match attributes {op} in %f : (!transform.any_op) -> !transform.any_op
      %t:4 = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 5] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    }
    %split_in_turn = transform.structured.match attributes {sym_name = "split_in_turn"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %split_in_turn : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match attributes {op} in %f : (!transform.any_op) -> !transform.any_op
      %t:4 = transform.structured.split_reduction %op {split_factor = 2, inner_parallel} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    }
    %split_by_scaling = transform.structured.match attributes {sym_name = "split_by_scaling"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %split_by_scaling : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match attributes {op} in %f : (!transform.any_op) -> !transform.any_op
      %t:4 = transform.structured.split_reduction %op {split_factor = 2, use_scaling_algorithm} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    }
    transform.yield
  }
}
// -----
// CASE: fusion-leaves-nothing-undone
// EXPECT: applied
// WHY: A fill must neither restart a sum nor skip what the loop skips, and a tile may start inside a block.
func.func @sample(%n: index, %seed: i64) -> tensor<?xi64> {
  %prime = arith.constant 23 : i64
  %r = tensor.generate %n {
  ^bb0(%i: index):
    %x = arith.index_cast %i : index to i64
    %y = arith.addi %x, %seed : i64
    %z = arith.muli %y, %y : i64
    %w = arith.remui %z, %prime : i64
    tensor.yield %w : i64
  } : tensor<?xi64>
  return %r : tensor<?xi64>
}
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
func.func @fill_and_sum(%a: tensor<5x6xi64>, %c: tensor<5xi64>) -> tensor<5xi64> {
  %v = arith.constant 3 : i64
  %p = linalg.fill {p} ins(%v : i64) outs(%c : tensor<5xi64>) -> tensor<5xi64>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<5x6xi64>) outs(%p : tensor<5xi64>) attrs = {op} {
  ^bb0(%x0: i64, %x1: i64):
    %n = linalg.index 1 : index
    %m = arith.index_cast %n : index to i64
    %u = arith.muli %x0, %m : i64
    %t = arith.addi %u, %x1 : i64
    linalg.yield %t : i64
  } -> (tensor<5xi64>)
  return %r : tensor<5xi64>
}
func.func @fill_in_threads(%a: tensor<?x?xi64>, %c: tensor<?xi64>) -> tensor<?xi64> {
  %v = arith.constant 3 : i64
  %p = linalg.fill {p} ins(%v : i64) outs(%c : tensor<?xi64>) -> tensor<?xi64>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x?xi64>) outs(%p : tensor<?xi64>) attrs = {op} {
  ^bb0(%x0: i64, %x1: i64):
    %n = linalg.index 1 : index
    %m = arith.index_cast %n : index to i64
    %u = arith.muli %x0, %m : i64
    %t = arith.addi %u, %x1 : i64
    linalg.yield %t : i64
  } -> (tensor<?xi64>)
  return %r : tensor<?xi64>
}
func.func @more_threads_than_tiles(%a: tensor<5xi64>, %c: tensor<3xi64>) -> tensor<3xi64> {
  %p = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<5xi64>) outs(%a : tensor<5xi64>) attrs = {p} {
  ^bb0(%x0: i64, %x1: i64):
    %t = arith.addi %x0, %x1 : i64
    linalg.yield %t : i64
  } -> (tensor<5xi64>)
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%p : tensor<5xi64>) outs(%c : tensor<3xi64>) attrs = {op} {
  ^bb0(%x0: i64, %x1: i64):
    %t = arith.addi %x0, %x1 : i64
    linalg.yield %t : i64
  } -> (tensor<3xi64>)
  return %r : tensor<3xi64>
}
func.func @partly_visited(%c: tensor<7xi64>) -> tensor<7xi64> {
  %v = arith.constant 3 : i64
  %p = linalg.fill {p} ins(%v : i64) outs(%c : tensor<7xi64>) -> tensor<7xi64>
  %r = scf.forall (%i) = (0) to (4) step (2) shared_outs(%o = %p) -> tensor<7xi64> {
    %s = tensor.extract_slice %o[%i] [2] [1] : tensor<7xi64> to tensor<2xi64>
    %d = linalg.add ins(%s, %s : tensor<2xi64>, tensor<2xi64>) outs(%s : tensor<2xi64>) -> tensor<2xi64>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %d into %o[%i] [2] [1] : tensor<2xi64> into tensor<7xi64>
    }
  } {op}
  return %r : tensor<7xi64>
}
func.func @inside_a_block(%a: tensor<3x4xi64>, %c: tensor<11xi64>) -> tensor<11xi64> {
  %p = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %c {p} : tensor<3x4xi64> -> tensor<11xi64>
  %r = scf.execute_region -> tensor<11xi64> {
    %s = tensor.extract_slice %p[2] [4] [1] : tensor<11xi64> to tensor<4xi64>
    %d = tensor.insert_slice %s into %c[0] [4] [1] : tensor<4xi64> into tensor<11xi64>
    scf.yield %d : tensor<11xi64>
  } {op}
  return %r : tensor<11xi64>
}
func.func @main() -> i64 {
  %h = arith.constant 1 : i64
  %a0n = arith.constant 30 : index
  %a0s = arith.constant 1 : i64
  %a0f = call @sample(%a0n, %a0s) : (index, i64) -> tensor<?xi64>
  %a0g = tensor.cast %a0f : tensor<?xi64> to tensor<30xi64>
  %a0e = tensor.expand_shape %a0g [[0, 1]] output_shape [5, 6] : tensor<30xi64> into tensor<5x6xi64>
  %a0 = tensor.cast %a0e : tensor<5x6xi64> to tensor<5x6xi64>
  %c0n = arith.constant 5 : index
  %c0s = arith.constant 4 : i64
  %c0f = call @sample(%c0n, %c0s) : (index, i64) -> tensor<?xi64>
  %c0g = tensor.cast %c0f : tensor<?xi64> to tensor<5xi64>
  %c0 = tensor.cast %c0g : tensor<5xi64> to tensor<5xi64>
  %r0 = call @fill_and_sum(%a0, %c0) : (tensor<5x6xi64>, tensor<5xi64>) -> tensor<5xi64>
  %rs0 = tensor.cast %r0 : tensor<5xi64> to tensor<5xi64>
  %rd0 = tensor.cast %rs0 : tensor<5xi64> to tensor<?xi64>
  %h0 = call @digest(%rd0, %h) : (tensor<?xi64>, i64) -> i64
  %a1n = arith.constant 30 : index
  %a1s = arith.constant 1 : i64
  %a1f = call @sample(%a1n, %a1s) : (index, i64) -> tensor<?xi64>
  %a1g = tensor.cast %a1f : tensor<?xi64> to tensor<30xi64>
  %a1e = tensor.expand_shape %a1g [[0, 1]] output_shape [5, 6] : tensor<30xi64> into tensor<5x6xi64>
  %a1 = tensor.cast %a1e : tensor<5x6xi64> to tensor<?x?xi64>
  %c1n = arith.constant 5 : index
  %c1s = arith.constant 4 : i64
  %c1f = call @sample(%c1n, %c1s) : (index, i64) -> tensor<?xi64>
  %c1g = tensor.cast %c1f : tensor<?xi64> to tensor<5xi64>
  %c1 = tensor.cast %c1g : tensor<5xi64> to tensor<?xi64>
  %r1 = call @fill_in_threads(%a1, %c1) : (tensor<?x?xi64>, tensor<?xi64>) -> tensor<?xi64>
  %rs1 = tensor.cast %r1 : tensor<?xi64> to tensor<5xi64>
  %rd1 = tensor.cast %rs1 : tensor<5xi64> to tensor<?xi64>
  %h1 = call @digest(%rd1, %h0) : (tensor<?xi64>, i64) -> i64
  %a2n = arith.constant 5 : index
  %a2s = arith.constant 1 : i64
  %a2f = call @sample(%a2n, %a2s) : (index, i64) -> tensor<?xi64>
  %a2g = tensor.cast %a2f : tensor<?xi64> to tensor<5xi64>
  %a2 = tensor.cast %a2g : tensor<5xi64> to tensor<5xi64>
  %c2n = arith.constant 3 : index
  %c2s = arith.constant 4 : i64
  %c2f = call @sample(%c2n, %c2s) : (index, i64) -> tensor<?xi64>
  %c2g = tensor.cast %c2f : tensor<?xi64> to tensor<3xi64>
  %c2 = tensor.cast %c2g : tensor<3xi64> to tensor<3xi64>
  %r2 = call @more_threads_than_tiles(%a2, %c2) : (tensor<5xi64>, tensor<3xi64>) -> tensor<3xi64>
  %rs2 = tensor.cast %r2 : tensor<3xi64> to tensor<3xi64>
  %rd2 = tensor.cast %rs2 : tensor<3xi64> to tensor<?xi64>
  %h2 = call @digest(%rd2, %h1) : (tensor<?xi64>, i64) -> i64
  %c3n = arith.constant 7 : index
  %c3s = arith.constant 1 : i64
  %c3f = call @sample(%c3n, %c3s) : (index, i64) -> tensor<?xi64>
  %c3g = tensor.cast %c3f : tensor<?xi64> to tensor<7xi64>
  %c3 = tensor.cast %c3g : tensor<7xi64> to tensor<7xi64>
  %r3 = call @partly_visited(%c3) : (tensor<7xi64>) -> tensor<7xi64>
  %rs3 = tensor.cast %r3 : tensor<7xi64> to tensor<7xi64>
  %rd3 = tensor.cast %rs3 : tensor<7xi64> to tensor<?xi64>
  %h3 = call @digest(%rd3, %h2) : (tensor<?xi64>, i64) -> i64
  %a4n = arith.constant 12 : index
  %a4s = arith.constant 1 : i64
  %a4f = call @sample(%a4n, %a4s) : (index, i64) -> tensor<?xi64>
  %a4g = tensor.cast %a4f : tensor<?xi64> to tensor<12xi64>
  %a4e = tensor.expand_shape %a4g [[0, 1]] output_shape [3, 4] : tensor<12xi64> into tensor<3x4xi64>
  %a4 = tensor.cast %a4e : tensor<3x4xi64> to tensor<3x4xi64>
  %c4n = arith.constant 11 : index
  %c4s = arith.constant 4 : i64
  %c4f = call @sample(%c4n, %c4s) : (index, i64) -> tensor<?xi64>
  %c4g = tensor.cast %c4f : tensor<?xi64> to tensor<11xi64>
  %c4 = tensor.cast %c4g : tensor<11xi64> to tensor<11xi64>
  %r4 = call @inside_a_block(%a4, %c4) : (tensor<3x4xi64>, tensor<11xi64>) -> tensor<11xi64>
  %rs4 = tensor.cast %r4 : tensor<11xi64> to tensor<11xi64>
  %rd4 = tensor.cast %rs4 : tensor<11xi64> to tensor<?xi64>
  %h4 = call @digest(%rd4, %h3) : (tensor<?xi64>, i64) -> i64
  return %h4 : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %fill_and_sum = transform.structured.match attributes {sym_name = "fill_and_sum"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %fill_and_sum : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match attributes {op} in %f : (!transform.any_op) -> !transform.any_op
      %t:3 = transform.structured.fuse %op tile_sizes [2, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    }
    %fill_in_threads = transform.structured.match attributes {sym_name = "fill_in_threads"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %fill_in_threads : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match attributes {op} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.tile_using_forall %op num_threads [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %p = transform.structured.match attributes {p} in %f : (!transform.any_op) -> !transform.any_op
      %fused:2 = transform.structured.fuse_into_containing_op %p into %t#1 : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %more_threads_than_tiles = transform.structured.match attributes {sym_name = "more_threads_than_tiles"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %more_threads_than_tiles : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match attributes {op} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.tile_using_forall %op num_threads [5] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %p = transform.structured.match attributes {p} in %f : (!transform.any_op) -> !transform.any_op
      %fused:2 = transform.structured.fuse_into_containing_op %p into %t#1 : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %partly_visited = transform.structured.match attributes {sym_name = "partly_visited"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %partly_visited : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match attributes {op} in %f : (!transform.any_op) -> !transform.any_op
      %p = transform.structured.match attributes {p} in %f : (!transform.any_op) -> !transform.any_op
      %fused:2 = transform.structured.fuse_into_containing_op %p into %op : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %inside_a_block = transform.structured.match attributes {sym_name = "inside_a_block"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %inside_a_block : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match attributes {op} in %f : (!transform.any_op) -> !transform.any_op
      %p = transform.structured.match attributes {p} in %f : (!transform.any_op) -> !transform.any_op
      %fused:2 = transform.structured.fuse_into_containing_op %p into %op : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    transform.yield
  }
}
// -----
// CASE: tile-across-a-remainder
// EXPECT: refused
// WHY: The second tile would wrap around at the wrong element.
func.func @f(%a: tensor<?xi64>, %c: tensor<?xi64>) -> tensor<?xi64> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 4)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<?xi64>) outs(%c : tensor<?xi64>) attrs = {op} {
  ^bb0(%x0: i64, %x1: i64):
    %t = arith.addi %x0, %x1 : i64
    linalg.yield %t : i64
  } -> (tensor<?xi64>)
  return %r : tensor<?xi64>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {op} in %root : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_for %op tile_sizes [3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: split-a-reversal
// EXPECT: refused
// WHY: A slice cannot make up for a subscript that falls.
func.func @f(%a: tensor<?xi64>, %c: tensor<?xi64>) -> tensor<?xi64> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (6 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<?xi64>) outs(%c : tensor<?xi64>) attrs = {op} {
  ^bb0(%x0: i64, %x1: i64):
    %t = arith.addi %x0, %x1 : i64
    linalg.yield %t : i64
  } -> (tensor<?xi64>)
  return %r : tensor<?xi64>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {op} in %root : (!transform.any_op) -> !transform.any_op
    %s = transform.structured.split %op after 3 {dimension = 0} : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: threads-share-a-sum
// EXPECT: refused
// WHY: Each thread would update every element.
func.func @f(%a: tensor<5x6xi64>, %c: tensor<5xi64>) -> tensor<5xi64> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<5x6xi64>) outs(%c : tensor<5xi64>) attrs = {op} {
  ^bb0(%x0: i64, %x1: i64):
    %n = linalg.index 1 : index
    %m = arith.index_cast %n : index to i64
    %u = arith.muli %x0, %m : i64
    %t = arith.addi %u, %x1 : i64
    linalg.yield %t : i64
  } -> (tensor<5xi64>)
  return %r : tensor<5xi64>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {op} in %root : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_forall %op num_threads [0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: fuse-with-a-race
// EXPECT: refused
// WHY: The same holds for the loop that fusion makes.
func.func @f(%a: tensor<5x6xi64>, %c: tensor<5xi64>) -> tensor<5xi64> {
  %v = arith.constant 3 : i64
  %p = linalg.fill {p} ins(%v : i64) outs(%c : tensor<5xi64>) -> tensor<5xi64>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<5x6xi64>) outs(%p : tensor<5xi64>) attrs = {op} {
  ^bb0(%x0: i64, %x1: i64):
    %n = linalg.index 1 : index
    %m = arith.index_cast %n : index to i64
    %u = arith.muli %x0, %m : i64
    %t = arith.addi %u, %x1 : i64
    linalg.yield %t : i64
  } -> (tensor<5xi64>)
  return %r : tensor<5xi64>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {op} in %root : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.fuse %op tile_sizes [0, 2] {use_forall} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: fill-into-a-reduction-loop
// EXPECT: refused
// WHY: Each iteration would start the sum again.
func.func @f(%a: tensor<5x6xi64>, %c: tensor<5xi64>) -> tensor<5xi64> {
  %v = arith.constant 3 : i64
  %p = linalg.fill {p} ins(%v : i64) outs(%c : tensor<5xi64>) -> tensor<5xi64>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<5x6xi64>) outs(%p : tensor<5xi64>) attrs = {op} {
  ^bb0(%x0: i64, %x1: i64):
    %n = linalg.index 1 : index
    %m = arith.index_cast %n : index to i64
    %u = arith.muli %x0, %m : i64
    %t = arith.addi %u, %x1 : i64
    linalg.yield %t : i64
  } -> (tensor<5xi64>)
  return %r : tensor<5xi64>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {op} in %root : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_for %op tile_sizes [0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %p = transform.structured.match attributes {p} in %root : (!transform.any_op) -> !transform.any_op
    %fused:2 = transform.structured.fuse_into_containing_op %p into %t#1 : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: tile-an-ordered-reduction
// EXPECT: refused
// WHY: The terms would come in another order, and subtraction is not associative.
func.func @f(%a: tensor<5x4x6xi64>, %c: tensor<5xi64>) -> tensor<5xi64> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, l) -> (i, j, l)>, affine_map<(i, j, l) -> (i)>], iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%a : tensor<5x4x6xi64>) outs(%c : tensor<5xi64>) attrs = {op} {
  ^bb0(%x0: i64, %x1: i64):
    %t = arith.subi %x0, %x1 : i64
    linalg.yield %t : i64
  } -> (tensor<5xi64>)
  return %r : tensor<5xi64>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {op} in %root : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_for %op tile_sizes [0, 0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: tile-without-elements
// EXPECT: refused
// WHY: No slice of an empty tensor is valid.
func.func @f(%a: tensor<5x0xi64>, %c: tensor<5xi64>) -> tensor<5xi64> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<5x0xi64>) outs(%c : tensor<5xi64>) attrs = {op} {
  ^bb0(%x0: i64, %x1: i64):
    %t = arith.addi %x0, %x1 : i64
    linalg.yield %t : i64
  } -> (tensor<5xi64>)
  return %r : tensor<5xi64>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {op} in %root : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: tile-along-a-softmax
// EXPECT: refused
// WHY: Each tile would be scaled by its own sum.
func.func @f(%a: tensor<4x6xf32>, %c: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %r = linalg.softmax {op} dimension(1) ins(%a : tensor<4x6xf32>) outs(%c : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match attributes {op} in %root : (!transform.any_op) -> !transform.any_op
    %t:3 = transform.structured.tile_using_for %op tile_sizes [2, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
