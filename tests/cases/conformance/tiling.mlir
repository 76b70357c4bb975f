// CASE: tile-structured
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @for_buffers(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}
func.func @for_twice(%a: tensor<25x34xf32>, %b: tensor<34x27xf32>, %c: tensor<25x27xf32>) -> tensor<25x27xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<25x34xf32>, tensor<34x27xf32>) outs(%c : tensor<25x27xf32>) -> tensor<25x27xf32>
  return %r : tensor<25x27xf32>
}
func.func @peeled(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @for_nothing(%a: tensor<25x34xf32>, %b: tensor<34x27xf32>, %c: tensor<25x27xf32>) -> tensor<25x27xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<25x34xf32>, tensor<34x27xf32>) outs(%c : tensor<25x27xf32>) -> tensor<25x27xf32>
  return %r : tensor<25x27xf32>
}
func.func @for_scalable(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @threads_dynamic(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @threads_idle(%a: tensor<25x34xf32>, %b: tensor<34x27xf32>, %c: tensor<25x27xf32>) -> tensor<25x27xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<25x34xf32>, tensor<34x27xf32>) outs(%c : tensor<25x27xf32>) -> tensor<25x27xf32>
  return %r : tensor<25x27xf32>
}
func.func @forall_dynamic(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @scalarize(%a: tensor<?x8xf32>, %b: tensor<8x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x8xf32>, tensor<8x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @conv_strided(%a: tensor<1x225x225x3xf32>, %b: tensor<3x3x3x32xf32>, %c: tensor<1x112x112x32xf32>) -> tensor<1x112x112x32xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<1x225x225x3xf32>, tensor<3x3x3x32xf32>) outs(%c : tensor<1x112x112x32xf32>) -> tensor<1x112x112x32xf32>
  return %r : tensor<1x112x112x32xf32>
}
func.func @conv_forall(%a: tensor<?x?x?x?xf32>, %b: tensor<?x?x?x?xf32>, %c: tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%c : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return %r : tensor<?x?x?x?xf32>
}
func.func @index_forall(%a: tensor<100x30xf32>, %c: tensor<100x30xf32>) -> tensor<100x30xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<100x30xf32>) outs(%c : tensor<100x30xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = arith.addi %i, %j : index
    %n = arith.index_cast %k : index to i32
    %s = arith.sitofp %n : i32 to f32
    linalg.yield %s : f32
  } -> (tensor<100x30xf32>)
  return %r : tensor<100x30xf32>
}
func.func @quotient(%a: tensor<4xf32>, %c: tensor<16xf32>) -> tensor<16xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 4)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%c : tensor<16xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    %s = arith.addf %x0, %x1 : f32
    linalg.yield %s : f32
  } -> (tensor<16xf32>)
  return %r : tensor<16xf32>
}
func.func @constant_subscript(%a: tensor<3x9xf32>, %c: tensor<9xf32>) -> tensor<9xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (1, i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<3x9xf32>) outs(%c : tensor<9xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    %s = arith.addf %x0, %x1 : f32
    linalg.yield %s : f32
  } -> (tensor<9xf32>)
  return %r : tensor<9xf32>
}
func.func @tiling_canonicalization_static(%a: tensor<25x34xf32>, %b: tensor<34x27xf32>, %c: tensor<25x27xf32>) -> tensor<25x27xf32> {
  %z = arith.constant 0.0 : f32
  %i = linalg.fill ins(%z : f32) outs(%c : tensor<25x27xf32>) -> tensor<25x27xf32>
  %r = linalg.matmul ins(%a, %b : tensor<25x34xf32>, tensor<34x27xf32>) outs(%i : tensor<25x27xf32>) -> tensor<25x27xf32>
  return %r : tensor<25x27xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %for_buffers = transform.structured.match attributes {sym_name = "for_buffers"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %for_buffers : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:4 = transform.structured.tile_using_for %op tile_sizes [2, 3, 4] interchange = [1, 2, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    }
    %for_twice = transform.structured.match attributes {sym_name = "for_twice"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %for_twice : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:4 = transform.structured.tile_using_for %op tile_sizes [8, 16, 40] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      %u:3 = transform.structured.tile_using_for %t#0 tile_sizes [3, 0, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    }
    %peeled = transform.structured.match attributes {sym_name = "peeled"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %peeled : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.tile_using_for %op tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %l = transform.cast %t#1 : !transform.any_op to !transform.op<"scf.for">
      %parts:2 = transform.loop.peel %l : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    }
    %for_nothing = transform.structured.match attributes {sym_name = "for_nothing"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %for_nothing : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:1 = transform.structured.tile_using_for %op tile_sizes [0, 0] : (!transform.any_op) -> !transform.any_op
    }
    %for_scalable = transform.structured.match attributes {sym_name = "for_scalable"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %for_scalable : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:4 = transform.structured.tile_using_for %op tile_sizes [4, [4], 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    }
    %threads_dynamic = transform.structured.match attributes {sym_name = "threads_dynamic"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %threads_dynamic : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.tile_using_forall %op num_threads [10, 20] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %threads_idle = transform.structured.match attributes {sym_name = "threads_idle"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %threads_idle : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.tile_using_forall %op num_threads [10, 21] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %forall_dynamic = transform.structured.match attributes {sym_name = "forall_dynamic"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %forall_dynamic : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.tile_using_forall %op tile_sizes [1, 20] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %scalarize = transform.structured.match attributes {sym_name = "scalarize"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %scalarize : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %s = transform.structured.scalarize %op : (!transform.any_op) -> !transform.any_op
    }
    %conv_strided = transform.structured.match attributes {sym_name = "conv_strided"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %conv_strided : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:5 = transform.structured.tile_using_for %op tile_sizes [0, 9, 16, 4, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    }
    %conv_forall = transform.structured.match attributes {sym_name = "conv_forall"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %conv_forall : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.tile_using_forall %op tile_sizes [0, 4, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %index_forall = transform.structured.match attributes {sym_name = "index_forall"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %index_forall : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.generic"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.tile_using_forall %op tile_sizes [3, 7] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %quotient = transform.structured.match attributes {sym_name = "quotient"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %quotient : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.generic"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.tile_using_for %op tile_sizes [8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %constant_subscript = transform.structured.match attributes {sym_name = "constant_subscript"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %constant_subscript : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.generic"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %tiling_canonicalization_static = transform.structured.match attributes {sym_name = "tiling_canonicalization_static"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %tiling_canonicalization_static : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:4 = transform.structured.tile_using_for %op tile_sizes [25, 8, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      %g = transform.structured.match ops{["func.func"]} in %f : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %g { transform.apply_patterns.linalg.tiling_canonicalization } : !transform.any_op
    }
    transform.yield
  }
}
// -----
// CASE: tile-other-ops
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @pad_static(%a: tensor<7x9xf32>, %v: f32, %c: tensor<15x16xf32>) -> tensor<15x16xf32> {
  %r = tensor.pad %a low[3, 4] high[5, 3] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<7x9xf32> to tensor<15x16xf32>
  return %r : tensor<15x16xf32>
}
func.func @pad_high(%a: tensor<7x9xf32>, %v: f32, %c: tensor<14x9xf32>) -> tensor<14x9xf32> {
  %r = tensor.pad %a low[0, 0] high[7, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<7x9xf32> to tensor<14x9xf32>
  return %r : tensor<14x9xf32>
}
func.func @pack_permuted(%a: tensor<128x256xf32>, %v: f32, %c: tensor<32x4x32x8xf32>, %d: tensor<32x4x32x8xf32>, %m: index, %n: index) -> tensor<32x4x32x8xf32> {
  %r = linalg.pack %a outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [32, 8] into %c : tensor<128x256xf32> -> tensor<32x4x32x8xf32>
  return %r : tensor<32x4x32x8xf32>
}
func.func @pack_dynamic_tiles(%a: tensor<?x?xf32>, %v: f32, %c: tensor<?x?x?x?xf32>, %d: tensor<?x?x?x?xf32>, %m: index, %n: index) -> tensor<?x?x?x?xf32> {
  %r = linalg.pack %a padding_value(%v : f32) inner_dims_pos = [0, 1] inner_tiles = [%m, %n] into %c : tensor<?x?xf32> -> tensor<?x?x?x?xf32>
  return %r : tensor<?x?x?x?xf32>
}
func.func @unpack_inside(%a: tensor<8x8x32x16xf32>, %v: f32, %c: tensor<256x128xf32>, %d: tensor<256x128xf32>, %m: index, %n: index) -> tensor<256x128xf32> {
  %r = linalg.unpack %a inner_dims_pos = [0, 1] inner_tiles = [32, 16] into %c : tensor<8x8x32x16xf32> -> tensor<256x128xf32>
  return %r : tensor<256x128xf32>
}
func.func @unpack_aligned(%a: tensor<?x?x2x2xf32>, %v: f32, %c: tensor<?x?xf32>, %d: tensor<?x?xf32>, %m: index, %n: index) -> tensor<?x?xf32> {
  %r = linalg.unpack %a inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %c : tensor<?x?x2x2xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @softmax_memref(%a: memref<16x64x256xf32>, %c: memref<16x64x256xf32>) {
  linalg.softmax dimension(2) ins(%a : memref<16x64x256xf32>) outs(%c : memref<16x64x256xf32>)
  return
}
func.func @winograd_tiled_padded(%a: tensor<2x11x11x5xf32>, %b: tensor<2x3x3x5xf32>, %c: tensor<2x9x9x2xf32>) -> tensor<2x9x9x2xf32> {
  %r = linalg.conv_2d_nhwc_fhwc {strides = dense<1> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<2x11x11x5xf32>, tensor<2x3x3x5xf32>) outs(%c : tensor<2x9x9x2xf32>) -> tensor<2x9x9x2xf32>
  return %r : tensor<2x9x9x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %pad_static = transform.structured.match attributes {sym_name = "pad_static"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %pad_static : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["tensor.pad"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:3 = transform.structured.tile_using_for %op tile_sizes [2, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    }
    %pad_high = transform.structured.match attributes {sym_name = "pad_high"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %pad_high : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["tensor.pad"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.tile_using_for %op tile_sizes [0, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %pack_permuted = transform.structured.match attributes {sym_name = "pack_permuted"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %pack_permuted : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.pack"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:3 = transform.structured.tile_using_for %op tile_sizes [2, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    }
    %pack_dynamic_tiles = transform.structured.match attributes {sym_name = "pack_dynamic_tiles"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %pack_dynamic_tiles : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.pack"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:3 = transform.structured.tile_using_for %op tile_sizes [2, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    }
    %unpack_inside = transform.structured.match attributes {sym_name = "unpack_inside"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %unpack_inside : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.unpack"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:3 = transform.structured.tile_using_for %op tile_sizes [2, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    }
    %unpack_aligned = transform.structured.match attributes {sym_name = "unpack_aligned"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %unpack_aligned : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.unpack"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:3 = transform.structured.tile_using_for %op tile_sizes [2, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    }
    %softmax_memref = transform.structured.match attributes {sym_name = "softmax_memref"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %softmax_memref : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.softmax"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:3 = transform.structured.tile_using_for %op tile_sizes [2, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    }
    %winograd_tiled_padded = transform.structured.match attributes {sym_name = "winograd_tiled_padded"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %winograd_tiled_padded : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %f : (!transform.any_op) -> !transform.any_op
      %w = transform.structured.winograd_conv2d %op {fmr = 1 : i32} : (!transform.any_op) -> !transform.any_op
      %input = transform.structured.match ops{["linalg.winograd_input_transform"]} in %f : (!transform.any_op) -> !transform.any_op
      %tinput:5 = transform.structured.tile_using_for %input tile_sizes [0, 0, 1, 2, 2, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      %output = transform.structured.match ops{["linalg.winograd_output_transform"]} in %f : (!transform.any_op) -> !transform.any_op
      %toutput:5 = transform.structured.tile_using_for %output tile_sizes [0, 0, 1, 2, 2, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    }
    transform.yield
  }
}
// -----
// CASE: fuse-producers
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @fill_into_threads_dynamic(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %z = arith.constant 0.0 : f32
  %i = linalg.fill ins(%z : f32) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%i : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @fill_into_forall_static(%a: tensor<25x34xf32>, %b: tensor<34x27xf32>, %c: tensor<25x27xf32>) -> tensor<25x27xf32> {
  %z = arith.constant 0.0 : f32
  %i = linalg.fill ins(%z : f32) outs(%c : tensor<25x27xf32>) -> tensor<25x27xf32>
  %r = linalg.matmul ins(%a, %b : tensor<25x34xf32>, tensor<34x27xf32>) outs(%i : tensor<25x27xf32>) -> tensor<25x27xf32>
  return %r : tensor<25x27xf32>
}
func.func @fuse_fill_dynamic(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %z = arith.constant 0.0 : f32
  %i = linalg.fill ins(%z : f32) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%i : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @fuse_forall_static(%a: tensor<25x34xf32>, %b: tensor<34x27xf32>, %c: tensor<25x27xf32>) -> tensor<25x27xf32> {
  %z = arith.constant 0.0 : f32
  %i = linalg.fill ins(%z : f32) outs(%c : tensor<25x27xf32>) -> tensor<25x27xf32>
  %r = linalg.matmul ins(%a, %b : tensor<25x34xf32>, tensor<34x27xf32>) outs(%i : tensor<25x27xf32>) -> tensor<25x27xf32>
  return %r : tensor<25x27xf32>
}
func.func @pad_fused(%a: tensor<7x9xf32>, %v: f32, %c: tensor<15x16xf32>) -> tensor<15x16xf32> {
  %p = tensor.pad %a low[3, 4] high[5, 3] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<7x9xf32> to tensor<15x16xf32>
  %r = linalg.exp ins(%p : tensor<15x16xf32>) outs(%c : tensor<15x16xf32>) -> tensor<15x16xf32>
  return %r : tensor<15x16xf32>
}
func.func @pack_fused(%a: tensor<128x256xf32>, %v: f32, %c: tensor<4x8x32x32xf32>, %d: tensor<4x8x32x32xf32>, %m: index, %n: index) -> tensor<4x8x32x32xf32> {
  %p = linalg.pack %a inner_dims_pos = [0, 1] inner_tiles = [32, 32] into %c : tensor<128x256xf32> -> tensor<4x8x32x32xf32>
  %r = linalg.exp ins(%p : tensor<4x8x32x32xf32>) outs(%d : tensor<4x8x32x32xf32>) -> tensor<4x8x32x32xf32>
  return %r : tensor<4x8x32x32xf32>
}
func.func @pack_unfused(%a: tensor<128x256xf32>, %v: f32, %c: tensor<4x8x32x32xf32>, %d: tensor<4x8x32x32xf32>, %m: index, %n: index) -> tensor<4x8x32x32xf32> {
  %p = linalg.pack %a inner_dims_pos = [0, 1] inner_tiles = [32, 32] into %c : tensor<128x256xf32> -> tensor<4x8x32x32xf32>
  %r = linalg.exp ins(%p : tensor<4x8x32x32xf32>) outs(%d : tensor<4x8x32x32xf32>) -> tensor<4x8x32x32xf32>
  return %r : tensor<4x8x32x32xf32>
}
func.func @unpack_into(%a: tensor<16x48x8x8xf32>, %v: f32, %c: tensor<128x384xf32>, %d: tensor<128x384xf32>, %m: index, %n: index) -> tensor<128x384xf32> {
  %p = linalg.unpack %a inner_dims_pos = [0, 1] inner_tiles = [8, 8] into %c : tensor<16x48x8x8xf32> -> tensor<128x384xf32>
  %r = linalg.exp ins(%p : tensor<128x384xf32>) outs(%d : tensor<128x384xf32>) -> tensor<128x384xf32>
  return %r : tensor<128x384xf32>
}
func.func @through_slice(%a: tensor<?x?xf32>, %c: tensor<40x40xf32>) -> tensor<40x40xf32> {
  %e = linalg.abs ins(%a : tensor<?x?xf32>) outs(%a : tensor<?x?xf32>) -> tensor<?x?xf32>
  %p = tensor.extract_slice %e[1, 1] [40, 40] [1, 1] : tensor<?x?xf32> to tensor<40x40xf32>
  %r = linalg.exp ins(%p : tensor<40x40xf32>) outs(%c : tensor<40x40xf32>) -> tensor<40x40xf32>
  return %r : tensor<40x40xf32>
}
func.func @through_expand_odd(%a: tensor<60xf32>, %c: tensor<2x3x10xf32>) -> tensor<2x3x10xf32> {
  %e = linalg.abs ins(%a : tensor<60xf32>) outs(%a : tensor<60xf32>) -> tensor<60xf32>
  %p = tensor.expand_shape %e [[0, 1, 2]] output_shape [2, 3, 10] : tensor<60xf32> into tensor<2x3x10xf32>
  %r = linalg.exp ins(%p : tensor<2x3x10xf32>) outs(%c : tensor<2x3x10xf32>) -> tensor<2x3x10xf32>
  return %r : tensor<2x3x10xf32>
}
func.func @not_through_expand(%a: tensor<60xf32>, %c: tensor<2x3x10xf32>) -> tensor<2x3x10xf32> {
  %e = linalg.abs ins(%a : tensor<60xf32>) outs(%a : tensor<60xf32>) -> tensor<60xf32>
  %p = tensor.expand_shape %e [[0, 1, 2]] output_shape [2, 3, 10] : tensor<60xf32> into tensor<2x3x10xf32>
  %r = linalg.exp ins(%p : tensor<2x3x10xf32>) outs(%c : tensor<2x3x10xf32>) -> tensor<2x3x10xf32>
  return %r : tensor<2x3x10xf32>
}
func.func @through_collapse(%a: tensor<1x8x32xf32>, %c: tensor<8x32xf32>) -> tensor<8x32xf32> {
  %e = linalg.abs ins(%a : tensor<1x8x32xf32>) outs(%a : tensor<1x8x32xf32>) -> tensor<1x8x32xf32>
  %p = tensor.collapse_shape %e [[0, 1], [2]] : tensor<1x8x32xf32> into tensor<8x32xf32>
  %r = linalg.exp ins(%p : tensor<8x32xf32>) outs(%c : tensor<8x32xf32>) -> tensor<8x32xf32>
  return %r : tensor<8x32xf32>
}
func.func @yielded_dynamic(%a: tensor<?x?xf32>, %c: tensor<?x?xf32>, %d: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %p = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    %s = arith.mulf %x0, %x0 : f32
    linalg.yield %s : f32
  } -> (tensor<?x?xf32>)
  %q = linalg.exp ins(%p : tensor<?x?xf32>) outs(%d : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = linalg.add ins(%p, %q : tensor<?x?xf32>, tensor<?x?xf32>) outs(%d : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @into_for_static(%a: tensor<20x20xf32>, %c: tensor<20x20xf32>, %d: tensor<20x20xf32>) -> tensor<20x20xf32> {
  %p = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<20x20xf32>) outs(%c : tensor<20x20xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    %s = arith.mulf %x0, %x0 : f32
    linalg.yield %s : f32
  } -> (tensor<20x20xf32>)
  %q = linalg.exp ins(%p : tensor<20x20xf32>) outs(%d : tensor<20x20xf32>) -> tensor<20x20xf32>
  %r = linalg.add ins(%p, %q : tensor<20x20xf32>, tensor<20x20xf32>) outs(%d : tensor<20x20xf32>) -> tensor<20x20xf32>
  return %r : tensor<20x20xf32>
}
func.func @siblings(%a: tensor<8x8xf32>, %c: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %p = linalg.exp ins(%a : tensor<8x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  %q = linalg.abs ins(%a : tensor<8x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  %r = linalg.add ins(%p, %q : tensor<8x8xf32>, tensor<8x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %fill_into_threads_dynamic = transform.structured.match attributes {sym_name = "fill_into_threads_dynamic"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %fill_into_threads_dynamic : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.tile_using_forall %op num_threads [10, 20] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %p = transform.structured.match ops{["linalg.fill"]} in %f : (!transform.any_op) -> !transform.any_op
      %fused:2 = transform.structured.fuse_into_containing_op %p into %t#1 : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %fill_into_forall_static = transform.structured.match attributes {sym_name = "fill_into_forall_static"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %fill_into_forall_static : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.tile_using_forall %op tile_sizes [4, 8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %p = transform.structured.match ops{["linalg.fill"]} in %f : (!transform.any_op) -> !transform.any_op
      %fused:2 = transform.structured.fuse_into_containing_op %p into %t#1 : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %fuse_fill_dynamic = transform.structured.match attributes {sym_name = "fuse_fill_dynamic"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %fuse_fill_dynamic : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:3 = transform.structured.fuse %op tile_sizes [4, 8] interchange [1, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    }
    %fuse_forall_static = transform.structured.match attributes {sym_name = "fuse_forall_static"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %fuse_forall_static : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.fuse %op tile_sizes [4, 8] {use_forall} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %pad_fused = transform.structured.match attributes {sym_name = "pad_fused"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %pad_fused : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.exp"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:3 = transform.structured.fuse %op tile_sizes [4, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    }
    %pack_fused = transform.structured.match attributes {sym_name = "pack_fused"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %pack_fused : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.exp"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:3 = transform.structured.fuse %op tile_sizes [3, 5] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    }
    %pack_unfused = transform.structured.match attributes {sym_name = "pack_unfused"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %pack_unfused : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.exp"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:4 = transform.structured.fuse %op tile_sizes [3, 5, 8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    }
    %unpack_into = transform.structured.match attributes {sym_name = "unpack_into"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %unpack_into : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.exp"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.tile_using_forall %op num_threads [4, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %p = transform.structured.match ops{["linalg.unpack"]} in %f : (!transform.any_op) -> !transform.any_op
      %fused:2 = transform.structured.fuse_into_containing_op %p into %t#1 : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %through_slice = transform.structured.match attributes {sym_name = "through_slice"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %through_slice : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.exp"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:3 = transform.structured.fuse %op tile_sizes [32, 32] {apply_cleanup} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    }
    %through_expand_odd = transform.structured.match attributes {sym_name = "through_expand_odd"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %through_expand_odd : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.exp"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:3 = transform.structured.fuse %op tile_sizes [1, 2, 0] {apply_cleanup} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    }
    %not_through_expand = transform.structured.match attributes {sym_name = "not_through_expand"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %not_through_expand : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.exp"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:4 = transform.structured.fuse %op tile_sizes [1, 2, 5] {apply_cleanup} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    }
    %through_collapse = transform.structured.match attributes {sym_name = "through_collapse"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %through_collapse : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.exp"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.fuse %op tile_sizes [1, 0] {apply_cleanup} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %yielded_dynamic = transform.structured.match attributes {sym_name = "yielded_dynamic"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %yielded_dynamic : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.exp"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.tile_using_forall %op tile_sizes [4, 8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %p = transform.structured.match ops{["linalg.generic"]} in %f : (!transform.any_op) -> !transform.any_op
      %fused:2 = transform.structured.fuse_into_containing_op %p into %t#1 : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %into_for_static = transform.structured.match attributes {sym_name = "into_for_static"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %into_for_static : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.add"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:3 = transform.structured.tile_using_for %op tile_sizes [4, 8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      %p = transform.structured.match ops{["linalg.exp"]} in %f : (!transform.any_op) -> !transform.any_op
      %fused:2 = transform.structured.fuse_into_containing_op %p into %t#1 : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %siblings = transform.structured.match attributes {sym_name = "siblings"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %siblings : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.exp"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:2 = transform.structured.tile_using_forall %op tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %q = transform.structured.match ops{["linalg.abs"]} in %f : (!transform.any_op) -> !transform.any_op
      %u:2 = transform.structured.tile_using_forall %q tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %both = transform.loop.fuse_sibling %t#1 into %u#1 : (!transform.any_op, !transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}
// -----
// CASE: split-and-reduce
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @index_split(%a: tensor<100x30xf32>, %c: tensor<100x30xf32>) -> tensor<100x30xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<100x30xf32>) outs(%c : tensor<100x30xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = arith.addi %i, %j : index
    %n = arith.index_cast %k : index to i32
    %s = arith.sitofp %n : i32 to f32
    linalg.yield %s : f32
  } -> (tensor<100x30xf32>)
  return %r : tensor<100x30xf32>
}
func.func @split_buffers(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}
func.func @multitile_params(%a: tensor<10x34xf32>, %b: tensor<34x27xf32>, %c: tensor<10x27xf32>) -> tensor<10x27xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x34xf32>, tensor<34x27xf32>) outs(%c : tensor<10x27xf32>) -> tensor<10x27xf32>
  return %r : tensor<10x27xf32>
}
func.func @multitile_handles(%a: tensor<10x34xf32>, %b: tensor<34x27xf32>, %c: tensor<10x27xf32>) -> tensor<10x27xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<10x34xf32>, tensor<34x27xf32>) outs(%c : tensor<10x27xf32>) -> tensor<10x27xf32>
  return %r : tensor<10x27xf32>
}
func.func @continuous_params_static(%a: tensor<25x34xf32>, %b: tensor<34x27xf32>, %c: tensor<25x27xf32>) -> tensor<25x27xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<25x34xf32>, tensor<34x27xf32>) outs(%c : tensor<25x27xf32>) -> tensor<25x27xf32>
  return %r : tensor<25x27xf32>
}
func.func @continuous_handles_dynamic(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @partial_transposed(%a: tensor<?x?xf32>, %c: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]}
      ins(%a : tensor<?x?xf32>) outs(%c : tensor<?xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    %s = arith.addf %x0, %x1 : f32
    linalg.yield %s : f32
  } -> (tensor<?xf32>)
  return %r : tensor<?xf32>
}
func.func @partial_two(%a: tensor<8x16x32xf32>, %c: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i)>], iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%a : tensor<8x16x32xf32>) outs(%c : tensor<8xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    %s = arith.addf %x0, %x1 : f32
    linalg.yield %s : f32
  } -> (tensor<8xf32>)
  return %r : tensor<8xf32>
}
func.func @partial_threads(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @partial_forall_two(%a: tensor<8x16x32xf32>, %c: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i)>], iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%a : tensor<8x16x32xf32>) outs(%c : tensor<8xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    %s = arith.addf %x0, %x1 : f32
    linalg.yield %s : f32
  } -> (tensor<8xf32>)
  return %r : tensor<8xf32>
}
func.func @split_scaling(%a: tensor<?x256xf32>, %b: tensor<256x32xf32>, %c: tensor<?x32xf32>) -> tensor<?x32xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x256xf32>, tensor<256x32xf32>) outs(%c : tensor<?x32xf32>) -> tensor<?x32xf32>
  return %r : tensor<?x32xf32>
}
func.func @split_reduction_first(%a: tensor<16x256xf32>, %b: tensor<256x32xf32>, %c: tensor<16x32xf32>) -> tensor<16x32xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<16x256xf32>, tensor<256x32xf32>) outs(%c : tensor<16x32xf32>) -> tensor<16x32xf32>
  return %r : tensor<16x32xf32>
}
func.func @split_reduction_inner(%a: tensor<32xf32>, %c: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<32xf32>) outs(%c : tensor<f32>) {
  ^bb0(%x0: f32, %x1: f32):
    %s = arith.addf %x0, %x1 : f32
    linalg.yield %s : f32
  } -> (tensor<f32>)
  return %r : tensor<f32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %index_split = transform.structured.match attributes {sym_name = "index_split"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %index_split : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.generic"]} in %f : (!transform.any_op) -> !transform.any_op
      %s = transform.structured.split %op after 42 {dimension = 0} : !transform.any_op
    }
    %split_buffers = transform.structured.match attributes {sym_name = "split_buffers"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %split_buffers : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %s = transform.structured.split %op after 4 {dimension = 2} : !transform.any_op
    }
    %multitile_params = transform.structured.match attributes {sym_name = "multitile_params"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %multitile_params : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %z:3 = transform.structured.multitile_sizes %op {dimension = 0, target_size = 3} : (!transform.any_op) -> !transform.param<i64>
      %s = transform.structured.split %op after %z#2 {dimension = 0} : !transform.any_op, !transform.param<i64>
      %h:2 = transform.split_handle %s : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %t0:2 = transform.structured.tile_using_for %h#0 tile_sizes [%z#0] : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
      %t1:2 = transform.structured.tile_using_for %h#1 tile_sizes [%z#1] : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    }
    %multitile_handles = transform.structured.match attributes {sym_name = "multitile_handles"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %multitile_handles : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %z:3 = transform.structured.multitile_sizes %op {dimension = 0, target_size = 3} : (!transform.any_op) -> !transform.any_op
      %s = transform.structured.split %op after %z#2 {dimension = 0} : !transform.any_op, !transform.any_op
      %h:2 = transform.split_handle %s : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %t0:2 = transform.structured.tile_using_for %h#0 tile_sizes [%z#0] : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
      %t1:2 = transform.structured.tile_using_for %h#1 tile_sizes [%z#1] : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %continuous_params_static = transform.structured.match attributes {sym_name = "continuous_params_static"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %continuous_params_static : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %z:2 = transform.structured.continuous_tile_sizes %op {dimension = 0, target_size = 9} : (!transform.any_op) -> !transform.param<i64>
      %s = transform.structured.split %op after %z#1 {dimension = 0, multiway} : !transform.any_op, !transform.param<i64>
      transform.foreach %s, %z#0 with_zip_shortest : !transform.any_op, !transform.param<i64> {
      ^bb0(%part: !transform.any_op, %size: !transform.param<i64>):
        %t:2 = transform.structured.tile_using_for %part tile_sizes [%size] : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
      }
    }
    %continuous_handles_dynamic = transform.structured.match attributes {sym_name = "continuous_handles_dynamic"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %continuous_handles_dynamic : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %z:2 = transform.structured.continuous_tile_sizes %op {dimension = 0, target_size = 9} : (!transform.any_op) -> !transform.any_op
      %s = transform.structured.split %op after %z#1 {dimension = 0, multiway} : !transform.any_op, !transform.any_op
      transform.foreach %s, %z#0 with_zip_shortest : !transform.any_op, !transform.any_op {
      ^bb0(%part: !transform.any_op, %size: !transform.any_op):
        %t:2 = transform.structured.tile_using_for %part tile_sizes [%size] : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
      }
    }
    %partial_transposed = transform.structured.match attributes {sym_name = "partial_transposed"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %partial_transposed : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.generic"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [5, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    }
    %partial_two = transform.structured.match attributes {sym_name = "partial_two"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %partial_two : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.generic"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 0, 5] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    }
    %partial_threads = transform.structured.match attributes {sym_name = "partial_threads"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %partial_threads : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:4 = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 0, 5] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    }
    %partial_forall_two = transform.structured.match attributes {sym_name = "partial_forall_two"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %partial_forall_two : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.generic"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:4 = transform.structured.tile_reduction_using_forall %op reduction_dims = [1, 2] by tile_sizes = [0, 2, 8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    }
    %split_scaling = transform.structured.match attributes {sym_name = "split_scaling"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %split_scaling : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:4 = transform.structured.split_reduction %op {split_factor = 4, insert_split_dimension = 2, use_scaling_algorithm, use_alloc} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    }
    %split_reduction_first = transform.structured.match attributes {sym_name = "split_reduction_first"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %split_reduction_first : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:4 = transform.structured.split_reduction %op {split_factor = 4} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    }
    %split_reduction_inner = transform.structured.match attributes {sym_name = "split_reduction_inner"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %split_reduction_inner : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.generic"]} in %f : (!transform.any_op) -> !transform.any_op
      %t:4 = transform.structured.split_reduction %op {split_factor = 4, inner_parallel, use_alloc} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    }
    transform.yield
  }
}
// -----
// CASE: decompose
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @winograd_decomposed_aligned(%a: tensor<2x10x10x5xf32>, %b: tensor<2x3x3x5xf32>, %c: tensor<2x8x8x2xf32>) -> tensor<2x8x8x2xf32> {
  %r = linalg.conv_2d_nhwc_fhwc {strides = dense<1> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<2x10x10x5xf32>, tensor<2x3x3x5xf32>) outs(%c : tensor<2x8x8x2xf32>) -> tensor<2x8x8x2xf32>
  return %r : tensor<2x8x8x2xf32>
}
func.func @winograd_row(%a: tensor<2x3x7x5xf32>, %b: tensor<2x1x3x5xf32>, %c: tensor<2x3x5x2xf32>) -> tensor<2x3x5x2xf32> {
  %r = linalg.conv_2d_nhwc_fhwc {strides = dense<1> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<2x3x7x5xf32>, tensor<2x1x3x5xf32>) outs(%c : tensor<2x3x5x2xf32>) -> tensor<2x3x5x2xf32>
  return %r : tensor<2x3x5x2xf32>
}
func.func @softmax_decomposed(%a: tensor<16x64x256xf32>, %c: tensor<16x64x256xf32>) -> tensor<16x64x256xf32> {
  %r = linalg.softmax dimension(2) ins(%a : tensor<16x64x256xf32>) outs(%c : tensor<16x64x256xf32>) -> tensor<16x64x256xf32>
  return %r : tensor<16x64x256xf32>
}
func.func @conv_loops(%a: memref<?x?x?x?xf32>, %b: memref<?x?x?x?xf32>, %c: memref<?x?x?x?xf32>) {
  linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%c : memref<?x?x?x?xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %winograd_decomposed_aligned = transform.structured.match attributes {sym_name = "winograd_decomposed_aligned"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %winograd_decomposed_aligned : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %f : (!transform.any_op) -> !transform.any_op
      %w = transform.structured.winograd_conv2d %op {fmr = 1 : i32} : (!transform.any_op) -> !transform.any_op
      %filter = transform.structured.match ops{["linalg.winograd_filter_transform"]} in %f : (!transform.any_op) -> !transform.any_op
      %dfilter = transform.structured.decompose_winograd_op %filter : (!transform.any_op) -> !transform.any_op
      %input = transform.structured.match ops{["linalg.winograd_input_transform"]} in %f : (!transform.any_op) -> !transform.any_op
      %dinput = transform.structured.decompose_winograd_op %input : (!transform.any_op) -> !transform.any_op
      %output = transform.structured.match ops{["linalg.winograd_output_transform"]} in %f : (!transform.any_op) -> !transform.any_op
      %doutput = transform.structured.decompose_winograd_op %output : (!transform.any_op) -> !transform.any_op
    }
    %winograd_row = transform.structured.match attributes {sym_name = "winograd_row"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %winograd_row : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %f : (!transform.any_op) -> !transform.any_op
      %w = transform.structured.winograd_conv2d %op {fmr = 1 : i32} : (!transform.any_op) -> !transform.any_op
    }
    %softmax_decomposed = transform.structured.match attributes {sym_name = "softmax_decomposed"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %softmax_decomposed : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.softmax"]} in %f : (!transform.any_op) -> !transform.any_op
      %s = transform.structured.decompose_interface %op : (!transform.any_op) -> !transform.any_op
    }
    %conv_loops = transform.structured.match attributes {sym_name = "conv_loops"} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %conv_loops : !transform.any_op failures(propagate) {
    ^bb0(%f: !transform.any_op):
      %op = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %f : (!transform.any_op) -> !transform.any_op
      %l = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}
// -----
// CASE: too-many-sizes
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%a: tensor<25x34xf32>, %b: tensor<34x27xf32>, %c: tensor<25x27xf32>) -> tensor<25x27xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<25x34xf32>, tensor<34x27xf32>) outs(%c : tensor<25x27xf32>) -> tensor<25x27xf32>
  return %r : tensor<25x27xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %t:5 = transform.structured.tile_using_for %op tile_sizes [1, 2, 3, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: no-dimension
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%a: tensor<25x34xf32>, %b: tensor<34x27xf32>, %c: tensor<25x27xf32>) -> tensor<25x27xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<25x34xf32>, tensor<34x27xf32>) outs(%c : tensor<25x27xf32>) -> tensor<25x27xf32>
  return %r : tensor<25x27xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %s = transform.structured.split %op after 4 {dimension = 3} : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: loops-on-tensors
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%a: tensor<25x34xf32>, %b: tensor<34x27xf32>, %c: tensor<25x27xf32>) -> tensor<25x27xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<25x34xf32>, tensor<34x27xf32>) outs(%c : tensor<25x27xf32>) -> tensor<25x27xf32>
  return %r : tensor<25x27xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %l = transform.structured.convert_to_loops %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: winograd-strided
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%a: tensor<1x9x9x3xf32>, %b: tensor<2x3x3x3xf32>, %c: tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32> {
  %r = linalg.conv_2d_nhwc_fhwc {strides = dense<2> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%a, %b : tensor<1x9x9x3xf32>, tensor<2x3x3x3xf32>) outs(%c : tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  return %r : tensor<1x4x4x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %root : (!transform.any_op) -> !transform.any_op
    %w = transform.structured.winograd_conv2d %op {fmr = 1 : i32} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: decompose-winograd-wrong-op
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%a: tensor<25x34xf32>, %b: tensor<34x27xf32>, %c: tensor<25x27xf32>) -> tensor<25x27xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<25x34xf32>, tensor<34x27xf32>) outs(%c : tensor<25x27xf32>) -> tensor<25x27xf32>
  return %r : tensor<25x27xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %w = transform.structured.decompose_winograd_op %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: decompose-wrong-op
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%a: tensor<25x34xf32>, %b: tensor<34x27xf32>, %c: tensor<25x27xf32>) -> tensor<25x27xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<25x34xf32>, tensor<34x27xf32>) outs(%c : tensor<25x27xf32>) -> tensor<25x27xf32>
  return %r : tensor<25x27xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %w = transform.structured.decompose_interface %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: scalarize-wrong-op
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%a: tensor<25x34xf32>, %b: tensor<34x27xf32>, %c: tensor<25x27xf32>) -> tensor<25x27xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<25x34xf32>, tensor<34x27xf32>) outs(%c : tensor<25x27xf32>) -> tensor<25x27xf32>
  return %r : tensor<25x27xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["func.return"]} in %root : (!transform.any_op) -> !transform.any_op
    %w = transform.structured.scalarize %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: partial-no-combiner
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%a: tensor<?x?xf32>, %c: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x?xf32>) outs(%c : tensor<?xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    %s = arith.subf %x0, %x1 : f32
    linalg.yield %s : f32
  } -> (tensor<?xf32>)
  return %r : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %t:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 5] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: partial-forall-no-combiner
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%a: tensor<?x?xf32>, %c: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x?xf32>) outs(%c : tensor<?xf32>) {
  ^bb0(%x0: f32, %x1: f32):
    %s = arith.subf %x0, %x1 : f32
    linalg.yield %s : f32
  } -> (tensor<?xf32>)
  return %r : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %t:4 = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 5] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: split-reduction-odd
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%a: tensor<25x34xf32>, %b: tensor<34x27xf32>, %c: tensor<25x27xf32>) -> tensor<25x27xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<25x34xf32>, tensor<34x27xf32>) outs(%c : tensor<25x27xf32>) -> tensor<25x27xf32>
  return %r : tensor<25x27xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %t:4 = transform.structured.split_reduction %op {split_factor = 4} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: continuous-dynamic-params
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %z:2 = transform.structured.continuous_tile_sizes %op {dimension = 0, target_size = 9} : (!transform.any_op) -> !transform.param<i64>
    transform.yield
  }
}
// -----
// CASE: multitile-uneven
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%a: tensor<25x34xf32>, %b: tensor<34x27xf32>, %c: tensor<25x27xf32>) -> tensor<25x27xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<25x34xf32>, tensor<34x27xf32>) outs(%c : tensor<25x27xf32>) -> tensor<25x27xf32>
  return %r : tensor<25x27xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %z:3 = transform.structured.multitile_sizes %op {dimension = 0, target_size = 3, divisor = 2} : (!transform.any_op) -> !transform.param<i64>
    transform.yield
  }
}
// -----
// CASE: fuse-repeated-loop
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%a: tensor<25x34xf32>, %b: tensor<34x27xf32>, %c: tensor<25x27xf32>) -> tensor<25x27xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<25x34xf32>, tensor<34x27xf32>) outs(%c : tensor<25x27xf32>) -> tensor<25x27xf32>
  return %r : tensor<25x27xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %t:3 = transform.structured.fuse %op tile_sizes [2, 2] interchange [1, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: fuse-order-too-long
// ARGS: --allow-unregistered-dialect --transform-interpreter
// MATCH: error
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    transform.structured.fuse %root tile_sizes [4] interchange [1, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
