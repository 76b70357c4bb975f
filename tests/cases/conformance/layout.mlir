// CASE: layout-lower-pack
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @like_pad(%s: tensor<5x3xf32>, %d: tensor<1x1x8x4xf32>, %v: f32, %n: index) -> tensor<1x1x8x4xf32> {
  %0 = linalg.pack %s padding_value(%v : f32) inner_dims_pos = [0, 1] inner_tiles = [8, 4] into %d : tensor<5x3xf32> -> tensor<1x1x8x4xf32>
  return %0 : tensor<1x1x8x4xf32>
}
func.func @outer(%s: tensor<5x3xf32>, %d: tensor<1x1x8x4xf32>, %v: f32, %n: index) -> tensor<1x1x8x4xf32> {
  %0 = linalg.pack %s padding_value(%v : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [8, 4] into %d : tensor<5x3xf32> -> tensor<1x1x8x4xf32>
  return %0 : tensor<1x1x8x4xf32>
}
func.func @whole(%s: tensor<8x6xf32>, %d: tensor<3x2x4x2xf32>, %v: f32, %n: index) -> tensor<3x2x4x2xf32> {
  %0 = linalg.pack %s outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, 2] into %d : tensor<8x6xf32> -> tensor<3x2x4x2xf32>
  return %0 : tensor<3x2x4x2xf32>
}
func.func @dynamic(%s: tensor<?x?xf32>, %d: tensor<?x?x4x2xf32>, %v: f32, %n: index) -> tensor<?x?x4x2xf32> {
  %0 = linalg.pack %s padding_value(%v : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [4, 2] into %d : tensor<?x?xf32> -> tensor<?x?x4x2xf32>
  return %0 : tensor<?x?x4x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.pack">
    transform.structured.lower_pack %op : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}
// -----
// CASE: layout-lower-unpack
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @like_unpad(%s: tensor<1x1x8x4xf32>, %d: tensor<5x3xf32>, %v: f32, %n: index) -> tensor<5x3xf32> {
  %0 = linalg.unpack %s inner_dims_pos = [0, 1] inner_tiles = [8, 4] into %d : tensor<1x1x8x4xf32> -> tensor<5x3xf32>
  return %0 : tensor<5x3xf32>
}
func.func @outer(%s: tensor<3x2x4x2xf32>, %d: tensor<7x6xf32>, %v: f32, %n: index) -> tensor<7x6xf32> {
  %0 = linalg.unpack %s outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, 2] into %d : tensor<3x2x4x2xf32> -> tensor<7x6xf32>
  return %0 : tensor<7x6xf32>
}
func.func @dynamic(%s: tensor<?x?x?x2xf32>, %d: tensor<?x?xf32>, %v: f32, %n: index) -> tensor<?x?xf32> {
  %0 = linalg.unpack %s inner_dims_pos = [1, 0] inner_tiles = [%n, 2] into %d : tensor<?x?x?x2xf32> -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
func.func @unpad_dynamic(%s: tensor<1x1x8x4xf32>, %d: tensor<?x?xf32>, %v: f32, %n: index) -> tensor<?x?xf32> {
  %0 = linalg.unpack %s inner_dims_pos = [0, 1] inner_tiles = [8, 4] into %d : tensor<1x1x8x4xf32> -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
    transform.structured.lower_unpack %op : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}
// -----
// CASE: layout-hoist-transposed
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @matmul(%a: tensor<24x12xf32>, %b: tensor<12x25xf32>, %c: tensor<24x25xf32>) -> tensor<24x25xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<24x12xf32>, tensor<12x25xf32>) outs(%c : tensor<24x25xf32>) -> tensor<24x25xf32>
  return %0 : tensor<24x25xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loops:3 = transform.structured.tile_using_for %op tile_sizes [5, 4, 7] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %padded:3 = transform.structured.pad %tile {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32], padding_dimensions = [0, 1, 2], nofold_flags = [1, 1, 0], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %pad0 = transform.get_producer_of_operand %padded#0[0] : (!transform.any_op) -> !transform.any_op
    transform.structured.hoist_pad %pad0 by 3 loops, transpose by [1, 0] : (!transform.any_op) -> !transform.any_op
    %pad1 = transform.get_producer_of_operand %padded#0[1] : (!transform.any_op) -> !transform.any_op
    transform.structured.hoist_pad %pad1 by 2 loops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: layout-pack-transpose
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @matmul(%a: tensor<?x8xf32>, %b: tensor<8x12xf32>, %c: tensor<?x12xf32>) -> tensor<?x12xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x8xf32>, tensor<8x12xf32>) outs(%c : tensor<?x12xf32>) -> tensor<?x12xf32>
  return %0 : tensor<?x12xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %packed = transform.structured.pack %op packed_sizes = [2, 3, 4] : (!transform.any_op) -> !transform.any_op
    %unpack = transform.get_consumers_of_result %packed[0] : (!transform.any_op) -> !transform.any_op
    %new:3 = transform.structured.pack_transpose %unpack with_compute_op(%packed) outer_perm = [1, 0] inner_perm = [1, 0] : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %pack = transform.get_producer_of_operand %new#0[1] : (!transform.any_op) -> !transform.any_op
    transform.structured.pack_transpose %pack with_compute_op(%new#0) inner_perm = [1, 0] : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: layout-pack-greedily
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @matmul(%a: tensor<7x8xf32>, %b: tensor<8x12xf32>, %c: tensor<7x12xf32>) -> tensor<7x12xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<7x8xf32>, tensor<8x12xf32>) outs(%c : tensor<7x12xf32>) -> tensor<7x12xf32>
  return %0 : tensor<7x12xf32>
}
func.func @dynamic(%a: tensor<?x8xf32>, %b: tensor<8x12xf32>, %c: tensor<?x12xf32>) -> tensor<?x12xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x8xf32>, tensor<8x12xf32>) outs(%c : tensor<?x12xf32>) -> tensor<?x12xf32>
  return %0 : tensor<?x12xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pack_greedily %op matmul_packed_sizes = [2, 0, 4] matmul_padded_sizes_next_multiple_of = [0, 8, 0] matmul_inner_dims_order = [1, 2, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: layout-promote-tensor
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @matmul(%a: tensor<?x8xf32>, %b: tensor<8x12xf32>, %c: tensor<?x12xf32>) -> tensor<?x12xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x8xf32>, tensor<8x12xf32>) outs(%c : tensor<?x12xf32>) -> tensor<?x12xf32>
  return %0 : tensor<?x12xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %a = transform.get_operand %op[0] : (!transform.any_op) -> !transform.any_value
    transform.structured.promote_tensor to 1 %a : !transform.any_value
    %c = transform.get_operand %op[2] : (!transform.any_op) -> !transform.any_value
    transform.structured.promote_tensor %c : !transform.any_value
    transform.yield
  }
}
// -----
// CASE: layout-allocate-matmul
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @matmul(%a: tensor<?x8xf32>, %b: tensor<8x12xf32>, %c: tensor<?x12xf32>) -> tensor<?x12xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x8xf32>, tensor<8x12xf32>) outs(%c : tensor<?x12xf32>) -> tensor<?x12xf32>
  return %0 : tensor<?x12xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.bufferize_to_allocation %op {memcpy_op = "memref.copy"} : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: layout-allocate-others
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%n: index, %t: tensor<?xf32>, %v: vector<4xf32>, %m: vector<4xi1>) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %0 = bufferization.alloc_tensor(%n) : tensor<?xf32>
  %1 = tensor.pad %t low[1] high[%n] {
  ^bb0(%i: index):
    %y = arith.constant 2.0 : f32
    tensor.yield %y : f32
  } : tensor<?xf32> to tensor<?xf32>
  %2 = vector.mask %m { vector.transfer_write %v, %t[%n] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %0, %1, %2 : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["bufferization.alloc_tensor", "tensor.pad", "vector.mask"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.bufferize_to_allocation %op {memory_space = 4} : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: layout-allocate-forall
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%t: tensor<8xf32>, %s: tensor<1xf32>) -> tensor<8xf32> {
  %0 = scf.forall (%i) in (8) shared_outs(%o = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %0 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.bufferize_to_allocation %op {memory_space = 4, bufferize_destination_only} : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: layout-pad-interface
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @conv(%a: tensor<1x16x16x4xf32>, %b: tensor<16x3x3x4xf32>, %c: tensor<1x14x14x16xf32>) -> tensor<1x14x14x16xf32> {
  %0 = linalg.conv_2d_nhwc_fhwc ins(%a, %b : tensor<1x16x16x4xf32>, tensor<16x3x3x4xf32>) outs(%c : tensor<1x14x14x16xf32>) -> tensor<1x14x14x16xf32>
  return %0 : tensor<1x14x14x16xf32>
}
func.func @matmul(%a: tensor<?x3xf32>, %b: tensor<3x4xf32>, %c: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x3xf32>, tensor<3x4xf32>) outs(%c : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pad_tiling_interface %op to padding_sizes [0, 0, 16, 0, 0, 0, 8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %product = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pad_tiling_interface %product to padding_sizes [4, 8] pad_to_multiple_of {padding_values = [#ub.poison, #ub.poison, 0.0 : f32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: layout-pad
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @matmul(%a: tensor<5x3xf32>, %b: tensor<3x4xf32>, %c: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x3xf32>, tensor<3x4xf32>) outs(%c : tensor<5x4xf32>) -> tensor<5x4xf32>
  return %0 : tensor<5x4xf32>
}
func.func @dynamic(%a: tensor<?x?xf32>, %b: tensor<?x4xf32>, %c: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x4xf32>) outs(%c : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %four = transform.param.constant 4 : i64 -> !transform.param<i64>
    transform.structured.pad %op pad_to_multiple_of [%four, 2] use_prescribed_tensor_shapes {padding_values = ["0.0", 0.0 : f32, "0x7F800000"], padding_dimensions = [0, 2], nofold_flags = [0, 1], transpose_paddings = [[1, 0]], copy_back_op = "linalg.copy"} : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: layout-packing-nest
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @matmul(%a: tensor<9x6xf32>, %b: tensor<6x8xf32>, %c: tensor<9x8xf32>) -> tensor<9x8xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<9x6xf32>, tensor<6x8xf32>) outs(%c : tensor<9x8xf32>) -> tensor<9x8xf32>
  return %0 : tensor<9x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 0, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %padded:3 = transform.structured.pad %tile {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32], padding_dimensions = [0, 1, 2], nofold_flags = [1, 1, 0], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %pad1 = transform.get_producer_of_operand %padded#0[1] : (!transform.any_op) -> !transform.any_op
    transform.structured.hoist_pad.build_packing_loop_nest %pad1 above %loops#0, transpose by [1, 0] : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: layout-promote
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%a: memref<7x9xf32>, %b: memref<9x5xf32>, %c: memref<7x5xf32>) {
  linalg.matmul ins(%a, %b : memref<7x9xf32>, memref<9x5xf32>) outs(%c : memref<7x5xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loops:2 = transform.structured.tile_using_for %op tile_sizes [4, 0, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.structured.promote %tile {use_full_tiles_by_default, use_alloca, alignment = 32, memory_space = 1} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: layout-pad-value-type
// ARGS: --transform-interpreter
// MATCH: error
func.func @matmul(%a: tensor<5x3xf32>, %b: tensor<3x4xf32>, %c: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x3xf32>, tensor<3x4xf32>) outs(%c : tensor<5x4xf32>) -> tensor<5x4xf32>
  return %0 : tensor<5x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pad %op {padding_values = [0 : i32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: layout-pad-flags
// ARGS: --transform-interpreter
// MATCH: error
func.func @matmul(%a: tensor<5x3xf32>, %b: tensor<3x4xf32>, %c: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x3xf32>, tensor<3x4xf32>) outs(%c : tensor<5x4xf32>) -> tensor<5x4xf32>
  return %0 : tensor<5x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pad %op {nofold_flags = [2]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: layout-pad-transpose
// ARGS: --transform-interpreter
// MATCH: error
func.func @matmul(%a: tensor<5x3xf32>, %b: tensor<3x4xf32>, %c: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x3xf32>, tensor<3x4xf32>) outs(%c : tensor<5x4xf32>) -> tensor<5x4xf32>
  return %0 : tensor<5x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pad %op {transpose_paddings = [[1, 1]]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: layout-pad-function
// ARGS: --transform-interpreter
// MATCH: error
func.func @matmul(%a: tensor<5x3xf32>, %b: tensor<3x4xf32>, %c: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x3xf32>, tensor<3x4xf32>) outs(%c : tensor<5x4xf32>) -> tensor<5x4xf32>
  return %0 : tensor<5x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pad %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: layout-hoist-permutation
// ARGS: --transform-interpreter
// MATCH: error
func.func @matmul(%a: tensor<5x3xf32>, %b: tensor<3x4xf32>, %c: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x3xf32>, tensor<3x4xf32>) outs(%c : tensor<5x4xf32>) -> tensor<5x4xf32>
  return %0 : tensor<5x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.hoist_pad %op by 1 loops, transpose by [1, 1] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: layout-pack-window
// ARGS: --transform-interpreter
// MATCH: error
func.func @conv(%a: tensor<1x16x?x4xf32>, %b: tensor<16x3x3x4xf32>, %c: tensor<1x14x?x16xf32>) -> tensor<1x14x?x16xf32> {
  %0 = linalg.conv_2d_nhwc_fhwc ins(%a, %b : tensor<1x16x?x4xf32>, tensor<16x3x3x4xf32>) outs(%c : tensor<1x14x?x16xf32>) -> tensor<1x14x?x16xf32>
  return %0 : tensor<1x14x?x16xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pack %op packed_sizes = [0, 2, 0, 0, 0, 0, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: layout-pack-tile-permutation
// ARGS: --transform-interpreter
// MATCH: error
func.func @matmul(%a: tensor<5x3xf32>, %b: tensor<3x4xf32>, %c: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x3xf32>, tensor<3x4xf32>) outs(%c : tensor<5x4xf32>) -> tensor<5x4xf32>
  return %0 : tensor<5x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %packed = transform.structured.pack %op packed_sizes = [2, 2, 0] : (!transform.any_op) -> !transform.any_op
    %pack = transform.get_producer_of_operand %packed[0] : (!transform.any_op) -> !transform.any_op
    transform.structured.pack_transpose %pack with_compute_op(%packed) inner_perm = [1, 0] : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: layout-pack-no-permutation
// ARGS: --transform-interpreter
// MATCH: error
func.func @matmul(%a: tensor<5x3xf32>, %b: tensor<3x4xf32>, %c: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x3xf32>, tensor<3x4xf32>) outs(%c : tensor<5x4xf32>) -> tensor<5x4xf32>
  return %0 : tensor<5x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %packed = transform.structured.pack %op packed_sizes = [2, 2, 0] : (!transform.any_op) -> !transform.any_op
    %pack = transform.get_producer_of_operand %packed[0] : (!transform.any_op) -> !transform.any_op
    transform.structured.pack_transpose %pack with_compute_op(%packed) : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: layout-pack-outer-permutation
// ARGS: --transform-interpreter
// MATCH: error
func.func @matmul(%a: tensor<5x3xf32>, %b: tensor<3x4xf32>, %c: tensor<5x4xf32>) -> tensor<5x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x3xf32>, tensor<3x4xf32>) outs(%c : tensor<5x4xf32>) -> tensor<5x4xf32>
  return %0 : tensor<5x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %packed = transform.structured.pack %op packed_sizes = [2, 2, 0] : (!transform.any_op) -> !transform.any_op
    %pack = transform.get_producer_of_operand %packed[0] : (!transform.any_op) -> !transform.any_op
    %unpack = transform.get_consumers_of_result %packed[0] : (!transform.any_op) -> !transform.any_op
    transform.structured.pack_transpose %unpack with_compute_op(%packed) outer_perm = [0] : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: layout-promote-no-subview
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%a: memref<7x9xf32>, %b: memref<9x5xf32>, %c: memref<7x5xf32>) {
  linalg.matmul ins(%a, %b : memref<7x9xf32>, memref<9x5xf32>) outs(%c : memref<7x5xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.promote %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: layout-allocate-no-tensor
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%a: memref<7x9xf32>, %b: memref<9x5xf32>, %c: memref<7x5xf32>) {
  linalg.matmul ins(%a, %b : memref<7x9xf32>, memref<9x5xf32>) outs(%c : memref<7x5xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.bufferize_to_allocation %op : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: layout-pad-one-run-time-loop
// ARGS: --allow-unregistered-dialect --transform-interpreter
// MATCH: canonical
func.func @f(%image: tensor<?x?xf32>, %filter: tensor<?x?xf32>, %init: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.matmul ins(%image, %filter : tensor<?x?xf32>, tensor<?x?xf32>) outs(%init : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %product = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pad_tiling_interface %product to padding_sizes [4] pad_to_multiple_of : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: layout-pad-interface-function
// ARGS: --allow-unregistered-dialect --transform-interpreter
// MATCH: error
func.func private @f()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pad_tiling_interface %f to padding_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: layout-transpose-repeats
// ARGS: --allow-unregistered-dialect --transform-interpreter
// MATCH: error
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    transform.structured.pack_transpose %root with_compute_op(%root) outer_perm = [0, 0] : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: layout-no-product-to-pack
// ARGS: --allow-unregistered-dialect --transform-interpreter
// MATCH: exact
func.func @f(%a: tensor<4x6xf32>)
    -> (tensor<4x6xf32>) {
  %power = linalg.exp ins(%a : tensor<4x6xf32>) outs(%a : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %power
      : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %power = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.pack_greedily %power matmul_packed_sizes = [2, 2, 2] matmul_inner_dims_order = [0, 1, 2] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: layout-packing-nest-without-loop
// ARGS: --allow-unregistered-dialect --transform-interpreter
// MATCH: error
func.func @f(%a: tensor<4x6xf32>)
    -> (tensor<4x6xf32>) {
  %power = linalg.exp ins(%a : tensor<4x6xf32>) outs(%a : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %power
      : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %power = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.hoist_pad.build_packing_loop_nest %power above %root : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: layout-promote-no-tensor
// ARGS: --allow-unregistered-dialect --transform-interpreter
// MATCH: error
func.func @f(%x: f32)
    -> (f32) {
  %0 = arith.negf %x : f32
  return %0
      : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["arith.negf"]} in %root : (!transform.any_op) -> !transform.any_op
    %value = transform.get_result %op[0] : (!transform.any_op) -> !transform.any_value
    transform.structured.promote_tensor %value : !transform.any_value
    transform.yield
  }
}
