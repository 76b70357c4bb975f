// CASE: chain-bufferize-vectorized-tiles
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @slice_put_back_by_transfer(%t: tensor<16xf32>, %i: index, %x: f32) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %s = tensor.extract_slice %t[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
  %u = tensor.insert %x into %s[%c0] : tensor<4xf32>
  %v = vector.transfer_read %u[%c0], %x {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  %r = vector.transfer_write %v, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<16xf32>
  return %r : tensor<16xf32>
}
func.func @thread_reads_own_slice(%t: tensor<16xf32>, %x: f32) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %r = scf.forall (%i) = (0) to (16) step (4) shared_outs(%o = %t) -> tensor<16xf32> {
    %s = tensor.extract_slice %o[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %v = vector.transfer_read %o[%i], %x {in_bounds = [true]} : tensor<16xf32>, vector<4xf32>
    %w = arith.mulf %v, %v : vector<4xf32>
    %u = vector.transfer_write %w, %s[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %u into %o[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
    }
  }
  return %r : tensor<16xf32>
}
func.func @scratch_from_the_output(%t: tensor<16xf32>, %x: f32) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<16xf32>
  %r = scf.forall (%i) = (0) to (16) step (4) shared_outs(%o = %e) -> tensor<16xf32> {
    %scratch = tensor.extract_slice %e[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %v = vector.transfer_read %t[%i], %x {in_bounds = [true]} : tensor<16xf32>, vector<4xf32>
    %u = vector.transfer_write %v, %scratch[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
    %s = tensor.extract_slice %o[%i] [4] [1] : tensor<16xf32> to tensor<4xf32>
    %a = linalg.exp ins(%u : tensor<4xf32>) outs(%s : tensor<4xf32>) -> tensor<4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %a into %o[%i] [4] [1] : tensor<4xf32> into tensor<16xf32>
    }
  }
  return %r : tensor<16xf32>
}
func.func @pad_by_nothing(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %r = tensor.pad %t nofold low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
func.func @collapse_units(%row: tensor<1x4xf32>, %column: tensor<4x1xf32>, %i: index) -> (f32, f32) {
  %a = tensor.collapse_shape %row [[0, 1]] : tensor<1x4xf32> into tensor<4xf32>
  %b = tensor.collapse_shape %column [[0, 1]] : tensor<4x1xf32> into tensor<4xf32>
  %x = tensor.extract %a[%i] : tensor<4xf32>
  %y = tensor.extract %b[%i] : tensor<4xf32>
  return %x, %y : f32, f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    %module = transform.bufferization.one_shot_bufferize %root {bufferize_function_boundaries = true} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: chain-matmul-to-buffers
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @matmul(%a: tensor<4x16xf32>, %b: tensor<16x8xf32>, %c: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<4x16xf32>, tensor<16x8xf32>) outs(%c : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %k = transform.structured.tile_using_for %op tile_sizes [0, 0, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %g = transform.structured.vectorize_children_and_apply_patterns %f : (!transform.any_op) -> !transform.any_op
    %module = transform.bufferization.one_shot_bufferize %root {bufferize_function_boundaries = true} : (!transform.any_op) -> !transform.any_op
    %h = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %h { transform.apply_patterns.canonicalization } : !transform.any_op
    %hoisted = transform.structured.hoist_redundant_vector_transfers %h : (!transform.any_op) -> !transform.any_op
    %freed = transform.apply_registered_pass "buffer-deallocation-pipeline" to %hoisted : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: chain-frees-at-the-end
// ARGS: --buffer-deallocation-pipeline
// MATCH: canonical
func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) {
  %t = memref.alloc() : memref<4xf32>
  memref.copy %a, %t : memref<4xf32> to memref<4xf32>
  linalg.exp ins(%t : memref<4xf32>) outs(%a : memref<4xf32>)
  memref.copy %a, %b : memref<4xf32> to memref<4xf32>
  return
}
func.func @heap_or_stack(%fits: i1, %v: vector<4xf32>, %b: memref<4xf32>) {
  %stack = memref.alloca() : memref<4xf32>
  %heap = memref.alloc() : memref<4xf32>
  %either = scf.if %fits -> memref<4xf32> {
    memref.copy %b, %heap : memref<4xf32> to memref<4xf32>
    scf.yield %heap : memref<4xf32>
  } else {
    %whole = vector.type_cast %stack : memref<4xf32> to memref<vector<4xf32>>
    memref.store %v, %whole[] : memref<vector<4xf32>>
    scf.yield %stack : memref<4xf32>
  }
  linalg.exp ins(%either : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}
// -----
// CASE: chain-hoisting-stops
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @lone_read(%a: memref<4xf32> {llvm.noalias}, %b: memref<4x4x4xf32> {llvm.noalias}, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c4 step %c1 {
      %v = vector.transfer_read %a[%c0], %x : memref<4xf32>, vector<4xf32>
      vector.transfer_write %v, %b[%i, %j, %c0] : vector<4xf32>, memref<4x4x4xf32>
    }
  }
  return
}
func.func @masked_accumulator(%a: memref<4xf32>, %x: f32, %m: vector<4x2xi1>, %rows: vector<4x2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %v = vector.transfer_read %a[%c0], %x : memref<4xf32>, vector<4xf32>
    %w = vector.mask %m { vector.multi_reduction <add>, %rows, %v [1] : vector<4x2xf32> to vector<4xf32> } : vector<4x2xi1> -> vector<4xf32>
    vector.transfer_write %w, %a[%c0] : vector<4xf32>, memref<4xf32>
  }
  return
}
func.func @viewed_accumulator(%a: memref<8xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %half = memref.subview %a[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
  linalg.fill ins(%x : f32) outs(%half : memref<4xf32, strided<[1]>>)
  scf.for %i = %c0 to %c4 step %c1 {
    %v = vector.transfer_read %a[%c0], %x : memref<8xf32>, vector<8xf32>
    %w = arith.mulf %v, %v : vector<8xf32>
    vector.transfer_write %w, %a[%c0] : vector<8xf32>, memref<8xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %g = transform.structured.hoist_redundant_vector_transfers %f : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: chain-vectorize-slices
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @copy_of_slice(%a: tensor<8x16xf32>, %b: tensor<4x16xf32>) -> tensor<4x16xf32> {
  %s = tensor.extract_slice %a[0, 0] [4, 16] [1, 1] : tensor<8x16xf32> to tensor<4x16xf32>
  %r = linalg.copy ins(%s : tensor<4x16xf32>) outs(%b : tensor<4x16xf32>) -> tensor<4x16xf32>
  return %r : tensor<4x16xf32>
}
func.func @insert_into_dynamic(%a: tensor<1x4xf32>, %b: tensor<?x4xf32>, %i: index) -> tensor<?x4xf32> {
  %r = tensor.insert_slice %a into %b[%i, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
func.func @dropped_dimension(%a: tensor<4x8xf32>, %b: tensor<8xf32>, %i: index) -> tensor<8xf32> {
  %row = affine.apply affine_map<(d0) -> (d0 ceildiv 8)>(%i)
  %s = tensor.extract_slice %a[%row, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
  %r = linalg.add ins(%b, %s : tensor<8xf32>, tensor<8xf32>) outs(%b : tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %g = transform.structured.vectorize_children_and_apply_patterns %f : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: chain-tile-twice-and-outline
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%a: memref<8x8xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%a : memref<8x8xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    %outer, %i = transform.structured.tile_using_for %op tile_sizes [3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %inner, %loops:2 = transform.structured.tile_using_for %outer tile_sizes [3, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %g, %call = transform.loop.outline %loops#0 {func_name = "g"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: chain-minimum-within-minimum
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%a: memref<8xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%a : memref<8xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    %outer, %i = transform.structured.tile_using_for %op tile_sizes [3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %inner, %j = transform.structured.tile_using_for %outer tile_sizes [3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.scf.for_loop_canonicalization
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: chain-tile-pad-and-unpack
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @marked_pad(%a: tensor<6xf32>, %x: f32) -> tensor<8xf32> {
  %r = tensor.pad %a low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } {tiled} : tensor<6xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}
func.func @less_than_a_block(%a: tensor<1x4xf32>, %b: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %b {tiled} : tensor<1x4xf32> -> tensor<3xf32>
  return %r : tensor<3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match attributes {tiled} in %root : (!transform.any_op) -> !transform.any_op
    %tiles, %i = transform.structured.tile_using_for %ops tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.decompose_pack_unpack
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: chain-expand-nested-views
// ARGS: --expand-strided-metadata
// MATCH: canonical
func.func @f(%a: memref<32x16xf32, strided<[?, ?], offset: ?>>, %x: f32) {
  scf.forall (%i) in (6) {
    %row = affine.apply affine_map<(d0) -> (d0 * 5)>(%i)
    %rows = memref.subview %a[%row, 0] [5, 16] [1, 1] : memref<32x16xf32, strided<[?, ?], offset: ?>> to memref<5x16xf32, strided<[?, ?], offset: ?>>
    scf.forall (%j) in (16) {
      %column = memref.subview %rows[0, %j] [5, 1] [1, 1] : memref<5x16xf32, strided<[?, ?], offset: ?>> to memref<5x1xf32, strided<[?, ?], offset: ?>>
      linalg.fill ins(%x : f32) outs(%column : memref<5x1xf32, strided<[?, ?], offset: ?>>)
    }
  }
  return
}
// -----
// CASE: chain-lower-transfers
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @part_of_a_read(%a: memref<8x8x4xf32>, %i: index, %x: f32) -> vector<2x4xf32> {
  %v = vector.transfer_read %a[%i, %i, %i], %x {in_bounds = [true, true, true]} : memref<8x8x4xf32>, vector<1x2x4xf32>
  %r = vector.extract %v[0] : vector<2x4xf32> from vector<1x2x4xf32>
  return %r : vector<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.transfer_to_scf max_transfer_rank = 1 full_unroll = true
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: chain-split-transfer-with-units
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%a: memref<?x4xf32, strided<[64, 1], offset: ?>>, %i: index, %x: f32) -> vector<1x4xf32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %a[%i, %c0], %x : memref<?x4xf32, strided<[64, 1], offset: ?>>, vector<1x4xf32>
  return %v : vector<1x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "vector-transfer"
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: chain-pad-a-tile-longer-than-its-range
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.exp ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %i = transform.structured.tile_using_for %op tile_sizes [8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %padded:3 = transform.structured.pad %tile {padding_values = [0.0 : f32, 0.0 : f32], padding_dimensions = [0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
