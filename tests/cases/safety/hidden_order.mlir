// CASE: eliminate-empty-tensors-too-early
// EXPECT: applied
// WHY: The first buffer is still read after the fill, and the second is never assigned. The loop changes
// the size of its tensor. Only the last fill may go straight to its place.
func.func @kernel(%a: memref<2xi64>, %b: memref<2xi64>, %c: memref<2xi64>, %t: tensor<4xi64>, %none: index, %three: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %five = arith.constant 5 : i64
  %e = tensor.empty() : tensor<2xi64>
  %for_a = linalg.fill ins(%five : i64) outs(%e : tensor<2xi64>) -> tensor<2xi64>
  %old = memref.load %a[%c1] : memref<2xi64>
  bufferization.materialize_in_destination %for_a in restrict writable %a : (tensor<2xi64>, memref<2xi64>) -> ()
  %for_b = linalg.fill ins(%five : i64) outs(%e : tensor<2xi64>) -> tensor<2xi64>
  scf.for %i = %c0 to %none step %c1 {
    bufferization.materialize_in_destination %for_b in restrict writable %b : (tensor<2xi64>, memref<2xi64>) -> ()
  }
  %short = tensor.empty(%c1) : tensor<?xi64>
  %long = scf.for %i = %c1 to %three step %c1 iter_args(%row = %short) -> (tensor<?xi64>) {
    %size = tensor.dim %row, %c0 : tensor<?xi64>
    %more = arith.addi %size, %c1 : index
    %number = arith.index_cast %more : index to i64
    %next = tensor.splat %number[%more] : tensor<?xi64>
    scf.yield %next : tensor<?xi64>
  }
  %u = tensor.insert_slice %long into %t[0] [%three] [1] : tensor<?xi64> into tensor<4xi64>
  %first = tensor.extract %u[%c0] : tensor<4xi64>
  %for_c = linalg.fill ins(%five : i64) outs(%e : tensor<2xi64>) -> tensor<2xi64>
  bufferization.materialize_in_destination %for_c in restrict writable %c : (tensor<2xi64>, memref<2xi64>) -> ()
  %sum = arith.addi %old, %first : i64
  return %sum : i64
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %seven = arith.constant 7 : i64
  %t = arith.constant dense<1> : tensor<4xi64>
  %a = memref.alloca() : memref<2xi64>
  %b = memref.alloca() : memref<2xi64>
  %c = memref.alloca() : memref<2xi64>
  linalg.fill ins(%seven : i64) outs(%a : memref<2xi64>)
  linalg.fill ins(%seven : i64) outs(%b : memref<2xi64>)
  %r = call @kernel(%a, %b, %c, %t, %c0, %c3) : (memref<2xi64>, memref<2xi64>, memref<2xi64>, tensor<4xi64>, index, index) -> i64
  %x = memref.load %b[%c0] : memref<2xi64>
  %y = memref.load %c[%c0] : memref<2xi64>
  %rx = arith.muli %r, %x : i64
  %result = arith.addi %rx, %y : i64
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.bufferization.eliminate_empty_tensors %op : !transform.any_op
    transform.yield
  }
}

// -----

// CASE: fuse-past-a-store
// EXPECT: applied
// WHY: The producer reads a buffer as a tensor, so it has to stay before the store to that buffer.
func.func @main() -> i64 {
  %c2 = arith.constant 2 : index
  %three = arith.constant 3 : i64
  %ten = arith.constant 10 : i64
  %b = memref.alloca() : memref<4xi64>
  linalg.fill ins(%three : i64) outs(%b : memref<4xi64>)
  %t = bufferization.to_tensor %b restrict : memref<4xi64> to tensor<4xi64>
  %e = tensor.empty() : tensor<4xi64>
  %p = linalg.add ins(%t, %t : tensor<4xi64>, tensor<4xi64>) outs(%e : tensor<4xi64>) -> tensor<4xi64>
  memref.store %ten, %b[%c2] : memref<4xi64>
  %r = linalg.mul ins(%p, %p : tensor<4xi64>, tensor<4xi64>) outs(%e : tensor<4xi64>) -> tensor<4xi64>
  %result = tensor.extract %r[%c2] : tensor<4xi64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.mul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loop = transform.structured.fuse %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CASE: vectorize-a-returned-view
// EXPECT: refused
// WHY: The call returns the input, one place on, so each element feeds the next.
func.func private @rest(%b: memref<4xi64>) -> memref<3xi64, strided<[1], offset: 1>> {
  %v = memref.subview %b[1] [3] [1] : memref<4xi64> to memref<3xi64, strided<[1], offset: 1>>
  return %v : memref<3xi64, strided<[1], offset: 1>>
}
func.func @main() -> i64 {
  %c3 = arith.constant 3 : index
  %one = arith.constant 1 : i64
  %b = memref.alloca() : memref<4xi64>
  linalg.fill ins(%one : i64) outs(%b : memref<4xi64>)
  %u = memref.subview %b[0] [3] [1] : memref<4xi64> to memref<3xi64, strided<[1]>>
  %v = call @rest(%b) : (memref<4xi64>) -> memref<3xi64, strided<[1], offset: 1>>
  linalg.add ins(%u, %u : memref<3xi64, strided<[1]>>, memref<3xi64, strided<[1]>>) outs(%v : memref<3xi64, strided<[1], offset: 1>>)
  %result = memref.load %b[%c3] : memref<4xi64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.add"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}

// -----

// CASE: tile-a-scattering-reduction
// EXPECT: refused
// WHY: An element gets its terms as i rises and k falls, so tiles of k would reverse them.
func.func @main() -> i64 {
  %c1 = arith.constant 1 : index
  %ten = arith.constant 10 : i64
  %a = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi64>
  %b = arith.constant dense<0> : tensor<3xi64>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i + k)>], iterator_types = ["parallel", "reduction"]} ins(%a : tensor<2x2xi64>) outs(%b : tensor<3xi64>) {
  ^bb0(%x: i64, %digits: i64):
    %shifted = arith.muli %digits, %ten : i64
    %next = arith.addi %shifted, %x : i64
    linalg.yield %next : i64
  } -> tensor<3xi64>
  %result = tensor.extract %r[%c1] : tensor<3xi64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [0, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CASE: split-transfer-of-odd-rows
// EXPECT: applied
// WHY: In memory, a vector pads its rows of three lanes to four, but the buffer does not.
func.func @kernel(%a: memref<2x4xi32>, %j: index) -> i64 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %counts = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  vector.transfer_write %counts, %a[%c0, %j] : vector<2x3xi32>, memref<2x4xi32>
  %v = vector.transfer_read %a[%c0, %j], %zero : memref<2x4xi32>, vector<2x3xi32>
  %c1 = arith.constant 1 : index
  %stored = memref.load %a[%c1, %j] : memref<2x4xi32>
  %read = vector.extract %v[1, 1] : i32 from vector<2x3xi32>
  %both = arith.muli %stored, %read : i32
  %result = arith.extsi %both : i32 to i64
  return %result : i64
}
func.func @main() -> i64 {
  %c2 = arith.constant 2 : index
  %a = memref.alloca() : memref<2x4xi32>
  %result = call @kernel(%a, %c2) : (memref<2x4xi32>, index) -> i64
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "vector-transfer"
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CASE: allocation-outlives-its-block
// EXPECT: applied
// WHY: One buffer is carried into the next iteration and the other is returned, so neither may be freed yet.
func.func @kernel(%a: tensor<2xi64>) -> tensor<2xi64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %sum = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %a) -> (tensor<2xi64>) {
    %next = linalg.add ins(%x, %a : tensor<2xi64>, tensor<2xi64>) outs(%x : tensor<2xi64>) -> tensor<2xi64>
    scf.yield %next : tensor<2xi64>
  }
  %r = linalg.add ins(%sum, %a : tensor<2xi64>, tensor<2xi64>) outs(%a : tensor<2xi64>) -> tensor<2xi64>
  return %r : tensor<2xi64>
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %a = arith.constant dense<[3, 4]> : tensor<2xi64>
  %r = call @kernel(%a) : (tensor<2xi64>) -> tensor<2xi64>
  %result = tensor.extract %r[%c0] : tensor<2xi64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.add"]} in %root : (!transform.any_op) -> !transform.any_op
    %buffer, %new = transform.structured.bufferize_to_allocation %op {emit_dealloc} : !transform.any_op
    transform.yield
  }
}

// -----

// CASE: fold-past-a-store
// EXPECT: applied
// WHY: The transpose, the pad and the insertion each read the buffer before the store. Only the
// last transpose may be folded into its user.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %three = arith.constant 3 : i64
  %ten = arith.constant 10 : i64
  %b = memref.alloca() : memref<2x2xi64>
  linalg.fill ins(%three : i64) outs(%b : memref<2x2xi64>)
  %t = bufferization.to_tensor %b restrict : memref<2x2xi64> to tensor<2x2xi64>
  %e = tensor.empty() : tensor<2x2xi64>
  %tiles = tensor.empty() : tensor<1x2x2xi64>
  %tiles2 = tensor.empty() : tensor<2x1x2xi64>
  %turned = linalg.transpose ins(%t : tensor<2x2xi64>) outs(%e : tensor<2x2xi64>) permutation = [1, 0]
  %padded = tensor.pad %t low[0, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %ten : i64
  } : tensor<2x2xi64> to tensor<2x3xi64>
  %whole = tensor.insert_slice %t into %e[0, 0] [2, 2] [1, 1] : tensor<2x2xi64> into tensor<2x2xi64>
  memref.store %ten, %b[%c1, %c1] : memref<2x2xi64>
  %packed = linalg.pack %turned inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<2x2xi64> -> tensor<1x2x2xi64>
  %x = tensor.extract %packed[%c0, %c1, %c1] : tensor<1x2x2xi64>
  %row = vector.transfer_read %padded[%c1, %c0], %ten {in_bounds = [true]} : tensor<2x3xi64>, vector<3xi64>
  %y = vector.reduction <add>, %row : vector<3xi64> into i64
  %again = linalg.transpose ins(%whole : tensor<2x2xi64>) outs(%e : tensor<2x2xi64>) permutation = [1, 0]
  %last = linalg.pack %again inner_dims_pos = [1] inner_tiles = [2] into %tiles2 : tensor<2x2xi64> -> tensor<2x1x2xi64>
  %z = tensor.extract %last[%c1, %c0, %c1] : tensor<2x1x2xi64>
  %xy = arith.muli %x, %y : i64
  %result = arith.addi %xy, %z : i64
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.tensor.fold_into_pack_and_unpack
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CASE: split-transfer-from-past-the-end
// EXPECT: applied
// WHY: The view that takes over the transfer's address has a negative size, so nothing may be copied.
func.func @kernel(%a: memref<?x?xi64>, %row: index) -> i64 {
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i64
  %v = vector.transfer_read %a[%row, %c1], %seven : memref<?x?xi64>, vector<2x2xi64>
  %result = vector.extract %v[1, 1] : i64 from vector<2x2xi64>
  return %result : i64
}
func.func @main() -> i64 {
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %a = memref.alloca(%c3, %c3) : memref<?x?xi64>
  %result = call @kernel(%a, %c5) : (memref<?x?xi64>, index) -> i64
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.memref.extract_address_computations
    } : !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "linalg-copy"
    } : !transform.any_op
    transform.yield
  }
}

// -----

// CASE: masked-insertion-skips-a-dimension
// EXPECT: applied
// WHY: The rows of the source go to the first dimension, and the second is dropped.
func.func @kernel(%a: tensor<?x3xi64>, %b: tensor<5x4x6xi64>, %n: index) -> tensor<5x4x6xi64> {
  %r = tensor.insert_slice %a into %b[3, 2, 2] [%n, 1, 3] [1, 1, 1] : tensor<?x3xi64> into tensor<5x4x6xi64>
  return %r : tensor<5x4x6xi64>
}
func.func @main() -> i64 {
  %c2 = arith.constant 2 : index
  %rows = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi64>
  %a = tensor.cast %rows : tensor<2x3xi64> to tensor<?x3xi64>
  %b = arith.constant dense<9> : tensor<5x4x6xi64>
  %r = call @kernel(%a, %b, %c2) : (tensor<?x3xi64>, tensor<5x4x6xi64>, index) -> tensor<5x4x6xi64>
  %zero = arith.constant dense<0> : tensor<i64>
  %sum = linalg.reduce {arith.addi} ins(%r : tensor<5x4x6xi64>) outs(%zero : tensor<i64>) dimensions = [0, 1, 2]
  %result = tensor.extract %sum[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op vector_sizes [4, 4] : !transform.any_op
    transform.yield
  }
}

// -----

// CASE: hoist-pad-of-a-partial-accumulator
// EXPECT: applied
// WHY: The size of the tile is computed in the loop over k, though it does not vary there.
func.func @main() -> i64 {
  %c2 = arith.constant 2 : index
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : tensor<3x3xi64>
  %r = linalg.matmul ins(%a, %a : tensor<3x3xi64>, tensor<3x3xi64>) outs(%a : tensor<3x3xi64>) -> tensor<3x3xi64>
  %result = tensor.extract %r[%c2, %c2] : tensor<3x3xi64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loops:3 = transform.structured.tile_using_for %op tile_sizes [2, 2, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %padded, %pads, %copy = transform.structured.pad %tiled {padding_values = [0, 0, 0], padding_dimensions = [0, 1, 2]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %init = transform.get_producer_of_operand %padded[2] : (!transform.any_op) -> !transform.any_op
    %hoisted = transform.structured.hoist_pad %init by 1 loops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CASE: masked-init-skips-a-dimension
// EXPECT: applied
// WHY: The init's middle subscript is 0, and the masks must still follow the other two.
func.func @main() -> i64 {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi64>
  %nine = arith.constant 9 : i64
  %b = tensor.splat %nine : tensor<2x2x3xi64>
  %zero = arith.constant dense<0> : tensor<i64>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, 0, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x3xi64>) outs(%b : tensor<2x2x3xi64>) {
  ^bb0(%x: i64, %old: i64):
    linalg.yield %x : i64
  } -> tensor<2x2x3xi64>
  %sum = linalg.reduce {arith.addi} ins(%r : tensor<2x2x3xi64>) outs(%zero : tensor<i64>) dimensions = [0, 1, 2]
  %result = tensor.extract %sum[] : tensor<i64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op vector_sizes [4, 4] : !transform.any_op
    transform.yield
  }
}

// -----

// CASE: fuse-a-materialization
// EXPECT: refused
// WHY: Each thread would have to put the tensor into the one buffer that they all read.
func.func @main() -> i64 {
  %c1 = arith.constant 1 : index
  %a = arith.constant dense<[1, 2]> : tensor<2xi64>
  %home = bufferization.alloc_tensor() : tensor<2xi64>
  %p = bufferization.materialize_in_destination %a in %home : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  %r = linalg.add ins(%p, %a : tensor<2xi64>, tensor<2xi64>) outs(%a : tensor<2xi64>) -> tensor<2xi64>
  %result = tensor.extract %r[%c1] : tensor<2xi64>
  return %result : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.add"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loop = transform.structured.tile_using_forall %op tile_sizes [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %producer = transform.structured.match ops{["bufferization.materialize_in_destination"]} in %root : (!transform.any_op) -> !transform.any_op
    %fused:2 = transform.structured.fuse_into_containing_op %producer into %loop : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CASE: a-pass-folds-past-a-store
// EXPECT: safe
// WHY: The first transpose reads the buffer before the store, so the two must not cancel.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i64
  %three = arith.constant 3 : i64
  %ten = arith.constant 10 : i64
  %b = memref.alloca() : memref<2x2xi64>
  linalg.fill ins(%three : i64) outs(%b : memref<2x2xi64>)
  %t = bufferization.to_tensor %b restrict : memref<2x2xi64> to tensor<2x2xi64>
  %e = tensor.empty() : tensor<2x2xi64>
  %turned = linalg.transpose ins(%t : tensor<2x2xi64>) outs(%e : tensor<2x2xi64>) permutation = [1, 0]
  memref.store %ten, %b[%c0, %c0] : memref<2x2xi64>
  %r = linalg.transpose ins(%turned : tensor<2x2xi64>) outs(%e : tensor<2x2xi64>) permutation = [1, 0]
  %x = tensor.extract %r[%c0, %c0] : tensor<2x2xi64>
  return %x : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %fn = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.apply_registered_pass "canonicalize" to %fn : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CASE: add-a-term-that-is-stored-to
// EXPECT: safe
// WHY: The sum reads the buffer after the store, so the product before it cannot start from that term.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i64
  %three = arith.constant 3 : i64
  %ten = arith.constant 10 : i64
  %b = memref.alloca() : memref<2x2xi64>
  linalg.fill ins(%three : i64) outs(%b : memref<2x2xi64>)
  %t = bufferization.to_tensor %b restrict : memref<2x2xi64> to tensor<2x2xi64>
  %e = tensor.empty() : tensor<2x2xi64>
  %factor = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi64>
  %start = linalg.fill ins(%zero : i64) outs(%e : tensor<2x2xi64>) -> tensor<2x2xi64>
  %product = linalg.matmul ins(%factor, %factor : tensor<2x2xi64>, tensor<2x2xi64>) outs(%start : tensor<2x2xi64>) -> tensor<2x2xi64>
  memref.store %ten, %b[%c0, %c0] : memref<2x2xi64>
  %r = linalg.add ins(%product, %t : tensor<2x2xi64>, tensor<2x2xi64>) outs(%e : tensor<2x2xi64>) -> tensor<2x2xi64>
  %x = tensor.extract %r[%c0, %c0] : tensor<2x2xi64>
  return %x : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %fn = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %fn {
      transform.apply_patterns.linalg.fold_add_into_dest
    } : !transform.any_op
    transform.yield
  }
}
