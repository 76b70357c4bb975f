// CASE: unit-dims-by-reshapes
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @sum(%a: tensor<?x1x?xf32>, %s: f32, %o: tensor<?x1x?x1x?xf32>) -> tensor<?x1x?x1x?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j,k,l,m)->(i,k,m)>, affine_map<(i,j,k,l,m)->()>, affine_map<(i,j,k,l,m)->(i,k,j,l,m)>], iterator_types = ["parallel","parallel","parallel","parallel","parallel"]} ins(%a, %s : tensor<?x1x?xf32>, f32) outs(%o : tensor<?x1x?x1x?xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    %k = linalg.index 2 : index
    %m = linalg.index 4 : index
    %n = arith.addi %k, %m : index
    %i = arith.index_cast %n : index to i32
    %f = arith.sitofp %i : i32 to f32
    %t = arith.addf %x, %f : f32
    linalg.yield %t : f32
  } -> tensor<?x1x?x1x?xf32>
  return %r : tensor<?x1x?x1x?xf32>
}
func.func @reduce(%a: tensor<1x?x1xf32>, %s: f32) -> tensor<1x1xf32> {
  %e = tensor.empty() : tensor<1x1xf32>
  %o = linalg.fill ins(%s : f32) outs(%e : tensor<1x1xf32>) -> tensor<1x1xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i,j,k)->(i,j,k)>, affine_map<(i,j,k)->(i,k)>], iterator_types = ["parallel","reduction","parallel"]} ins(%a : tensor<1x?x1xf32>) outs(%o : tensor<1x1xf32>) {
  ^bb0(%x: f32, %z: f32):
    %t = arith.addf %x, %z : f32
    linalg.yield %t : f32
  } -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}
func.func @window(%a: tensor<1x?x8xf32>, %w: tensor<1x1xf32>, %b: tensor<1x4xf32>, %o: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j,p,q)->(0,i+p,j*2+q)>, affine_map<(i,j,p,q)->(p,q)>, affine_map<(i,j,p,q)->(i+p,j)>, affine_map<(i,j,p,q)->(i,j)>], iterator_types = ["parallel","parallel","reduction","reduction"]} ins(%a, %w, %b : tensor<1x?x8xf32>, tensor<1x1xf32>, tensor<1x4xf32>) outs(%o : tensor<1x4xf32>) {
  ^bb0(%x: f32, %y: f32, %v: f32, %z: f32):
    %t = arith.addf %x, %z : f32
    linalg.yield %t : f32
  } -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
func.func @buffers(%a: memref<1x?x1xf32>, %o: memref<?x1xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i,j,k)->(i,j,k)>, affine_map<(i,j,k)->(j,k)>], iterator_types = ["reduction","parallel","parallel"]} ins(%a : memref<1x?x1xf32>) outs(%o : memref<?x1xf32>) {
  ^bb0(%x: f32, %z: f32):
    %t = arith.addf %x, %z : f32
    linalg.yield %t : f32
  }
  return
}
func.func @strided(%a: memref<1x?x1xf32, strided<[?, 3, 1], offset: ?>>, %o: memref<?x1xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i,j,k)->(i,j,k)>, affine_map<(i,j,k)->(j,k)>], iterator_types = ["reduction","parallel","parallel"]} ins(%a : memref<1x?x1xf32, strided<[?, 3, 1], offset: ?>>) outs(%o : memref<?x1xf32>) {
  ^bb0(%x: f32, %z: f32):
    linalg.yield %x : f32
  }
  return
}
func.func @encoded(%a: tensor<1x4xf32, "e">, %o: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j)->(i,j)>, affine_map<(i,j)->(i,j)>], iterator_types = ["parallel","parallel"]} ins(%a : tensor<1x4xf32, "e">) outs(%o : tensor<1x4xf32>) {
  ^bb0(%x: f32, %z: f32):
    %t = arith.addf %x, %z : f32
    linalg.yield %t : f32
  } -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
func.func @pad(%a: tensor<1x?x1x3xf32>, %s: f32, %n: index) -> tensor<1x?x2x5xf32> {
  %r = tensor.pad %a low[0, %n, 0, 1] high[0, 2, 1, 1] {
  ^bb0(%i: index, %j: index, %k: index, %l: index):
    tensor.yield %s : f32
  } : tensor<1x?x1x3xf32> to tensor<1x?x2x5xf32>
  return %r : tensor<1x?x2x5xf32>
}
func.func @slices(%a: tensor<?x?x?xf32>, %n: index, %b: tensor<1x?x1xf32>) -> (tensor<1x?x1xf32>, tensor<?x?x?xf32>, tensor<1x1xf32>) {
  %r = tensor.extract_slice %a[%n, 0, 1] [1, %n, 1] [1, 1, 1] : tensor<?x?x?xf32> to tensor<1x?x1xf32>
  %s = tensor.insert_slice %b into %a[%n, 0, 1] [1, %n, 1] [1, 1, 1] : tensor<1x?x1xf32> into tensor<?x?x?xf32>
  %t = tensor.extract_slice %a[%n, 0, 1] [1, 1, 1] [1, 1, 1] : tensor<?x?x?xf32> to tensor<1x1xf32>
  return %r, %s, %t : tensor<1x?x1xf32>, tensor<?x?x?xf32>, tensor<1x1xf32>
}
func.func @updated(%a: tensor<1x?xf32>, %o: tensor<1x?xf32>) -> tensor<1x?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j)->(i,j)>, affine_map<(i,j)->(i,j)>], iterator_types = ["parallel","parallel"]} ins(%a : tensor<1x?xf32>) outs(%o : tensor<1x?xf32>) {
  ^bb0(%x: f32, %z: f32):
    %t = arith.subf %x, %z : f32
    linalg.yield %t : f32
  } -> tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: unit-dims-by-slices
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @sum(%a: tensor<?x1x?xf32>, %s: f32, %o: tensor<?x1x?x1x?xf32>) -> tensor<?x1x?x1x?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j,k,l,m)->(i,k,m)>, affine_map<(i,j,k,l,m)->()>, affine_map<(i,j,k,l,m)->(i,k,j,l,m)>], iterator_types = ["parallel","parallel","parallel","parallel","parallel"]} ins(%a, %s : tensor<?x1x?xf32>, f32) outs(%o : tensor<?x1x?x1x?xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    %k = linalg.index 2 : index
    %m = linalg.index 4 : index
    %n = arith.addi %k, %m : index
    %i = arith.index_cast %n : index to i32
    %f = arith.sitofp %i : i32 to f32
    %t = arith.addf %x, %f : f32
    linalg.yield %t : f32
  } -> tensor<?x1x?x1x?xf32>
  return %r : tensor<?x1x?x1x?xf32>
}
func.func @reduce(%a: tensor<1x?x1xf32>, %s: f32) -> tensor<1x1xf32> {
  %e = tensor.empty() : tensor<1x1xf32>
  %o = linalg.fill ins(%s : f32) outs(%e : tensor<1x1xf32>) -> tensor<1x1xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i,j,k)->(i,j,k)>, affine_map<(i,j,k)->(i,k)>], iterator_types = ["parallel","reduction","parallel"]} ins(%a : tensor<1x?x1xf32>) outs(%o : tensor<1x1xf32>) {
  ^bb0(%x: f32, %z: f32):
    %t = arith.addf %x, %z : f32
    linalg.yield %t : f32
  } -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}
func.func @window(%a: tensor<1x?x8xf32>, %w: tensor<1x1xf32>, %b: tensor<1x4xf32>, %o: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j,p,q)->(0,i+p,j*2+q)>, affine_map<(i,j,p,q)->(p,q)>, affine_map<(i,j,p,q)->(i+p,j)>, affine_map<(i,j,p,q)->(i,j)>], iterator_types = ["parallel","parallel","reduction","reduction"]} ins(%a, %w, %b : tensor<1x?x8xf32>, tensor<1x1xf32>, tensor<1x4xf32>) outs(%o : tensor<1x4xf32>) {
  ^bb0(%x: f32, %y: f32, %v: f32, %z: f32):
    %t = arith.addf %x, %z : f32
    linalg.yield %t : f32
  } -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
func.func @buffers(%a: memref<1x?x1xf32>, %o: memref<?x1xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i,j,k)->(i,j,k)>, affine_map<(i,j,k)->(j,k)>], iterator_types = ["reduction","parallel","parallel"]} ins(%a : memref<1x?x1xf32>) outs(%o : memref<?x1xf32>) {
  ^bb0(%x: f32, %z: f32):
    %t = arith.addf %x, %z : f32
    linalg.yield %t : f32
  }
  return
}
func.func @strided(%a: memref<1x?x1xf32, strided<[?, 3, 1], offset: ?>>, %o: memref<?x1xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i,j,k)->(i,j,k)>, affine_map<(i,j,k)->(j,k)>], iterator_types = ["reduction","parallel","parallel"]} ins(%a : memref<1x?x1xf32, strided<[?, 3, 1], offset: ?>>) outs(%o : memref<?x1xf32>) {
  ^bb0(%x: f32, %z: f32):
    linalg.yield %x : f32
  }
  return
}
func.func @encoded(%a: tensor<1x4xf32, "e">, %o: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j)->(i,j)>, affine_map<(i,j)->(i,j)>], iterator_types = ["parallel","parallel"]} ins(%a : tensor<1x4xf32, "e">) outs(%o : tensor<1x4xf32>) {
  ^bb0(%x: f32, %z: f32):
    %t = arith.addf %x, %z : f32
    linalg.yield %t : f32
  } -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
func.func @pad(%a: tensor<1x?x1x3xf32>, %s: f32, %n: index) -> tensor<1x?x2x5xf32> {
  %r = tensor.pad %a low[0, %n, 0, 1] high[0, 2, 1, 1] {
  ^bb0(%i: index, %j: index, %k: index, %l: index):
    tensor.yield %s : f32
  } : tensor<1x?x1x3xf32> to tensor<1x?x2x5xf32>
  return %r : tensor<1x?x2x5xf32>
}
func.func @slices(%a: tensor<?x?x?xf32>, %n: index, %b: tensor<1x?x1xf32>) -> (tensor<1x?x1xf32>, tensor<?x?x?xf32>, tensor<1x1xf32>) {
  %r = tensor.extract_slice %a[%n, 0, 1] [1, %n, 1] [1, 1, 1] : tensor<?x?x?xf32> to tensor<1x?x1xf32>
  %s = tensor.insert_slice %b into %a[%n, 0, 1] [1, %n, 1] [1, 1, 1] : tensor<1x?x1xf32> into tensor<?x?x?xf32>
  %t = tensor.extract_slice %a[%n, 0, 1] [1, 1, 1] [1, 1, 1] : tensor<?x?x?xf32> to tensor<1x1xf32>
  return %r, %s, %t : tensor<1x?x1xf32>, tensor<?x?x?xf32>, tensor<1x1xf32>
}
func.func @updated(%a: tensor<1x?xf32>, %o: tensor<1x?xf32>) -> tensor<1x?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j)->(i,j)>, affine_map<(i,j)->(i,j)>], iterator_types = ["parallel","parallel"]} ins(%a : tensor<1x?xf32>) outs(%o : tensor<1x?xf32>) {
  ^bb0(%x: f32, %z: f32):
    %t = arith.subf %x, %z : f32
    linalg.yield %t : f32
  } -> tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: single-tiles-and-pads
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @pack(%a: tensor<1x32x8xf32>, %o: tensor<1x1x1x8x32xf32>) -> tensor<1x1x1x8x32xf32> {
  %r = linalg.pack %a outer_dims_perm = [1, 2, 0] inner_dims_pos = [2, 1] inner_tiles = [8, 32] into %o : tensor<1x32x8xf32> -> tensor<1x1x1x8x32xf32>
  return %r : tensor<1x1x1x8x32xf32>
}
func.func @padded(%a: tensor<5x1xf32>, %o: tensor<1x1x?x2xf32>, %s: f32, %n: index) -> tensor<1x1x?x2xf32> {
  %r = linalg.pack %a padding_value(%s : f32) inner_dims_pos = [0, 1] inner_tiles = [%n, 2] into %o : tensor<5x1xf32> -> tensor<1x1x?x2xf32>
  return %r : tensor<1x1x?x2xf32>
}
func.func @untiled(%a: tensor<3x1x5x?xf32>, %o: tensor<3x1x1x1x2x8xf32>, %s: f32) -> tensor<3x1x1x1x2x8xf32> {
  %r = linalg.pack %a padding_value(%s : f32) inner_dims_pos = [3, 2] inner_tiles = [2, 8] into %o : tensor<3x1x5x?xf32> -> tensor<3x1x1x1x2x8xf32>
  return %r : tensor<3x1x1x1x2x8xf32>
}
func.func @untiled_full(%a: tensor<2x32x3x8xf32>, %o: tensor<2x1x3x1x8x32xf32>) -> tensor<2x1x3x1x8x32xf32> {
  %r = linalg.pack %a inner_dims_pos = [3, 1] inner_tiles = [8, 32] into %o : tensor<2x32x3x8xf32> -> tensor<2x1x3x1x8x32xf32>
  return %r : tensor<2x1x3x1x8x32xf32>
}
func.func @untiled_moved(%a: tensor<2x3x8xf32>, %o: tensor<3x2x1x8xf32>) -> tensor<3x2x1x8xf32> {
  %r = linalg.pack %a outer_dims_perm = [1, 0, 2] inner_dims_pos = [2] inner_tiles = [8] into %o : tensor<2x3x8xf32> -> tensor<3x2x1x8xf32>
  return %r : tensor<3x2x1x8xf32>
}
func.func @unpack(%a: tensor<1x1x1x8x32xf32>, %o: tensor<1x32x8xf32>) -> tensor<1x32x8xf32> {
  %r = linalg.unpack %a inner_dims_pos = [2, 1] inner_tiles = [8, 32] into %o : tensor<1x1x1x8x32xf32> -> tensor<1x32x8xf32>
  return %r : tensor<1x32x8xf32>
}
func.func @cropped(%a: tensor<1x1x?x2xf32>, %o: tensor<5x1xf32>, %n: index) -> tensor<5x1xf32> {
  %r = linalg.unpack %a inner_dims_pos = [0, 1] inner_tiles = [%n, 2] into %o : tensor<1x1x?x2xf32> -> tensor<5x1xf32>
  return %r : tensor<5x1xf32>
}
func.func @unpack_untiled(%a: tensor<?x1x1x1x8x32xf32>, %o: tensor<?x1x32x8xf32>) -> tensor<?x1x32x8xf32> {
  %r = linalg.unpack %a inner_dims_pos = [3, 2] inner_tiles = [8, 32] into %o : tensor<?x1x1x1x8x32xf32> -> tensor<?x1x32x8xf32>
  return %r : tensor<?x1x32x8xf32>
}
func.func @many_tiles(%a: tensor<16xf32>, %o: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [8] into %o : tensor<16xf32> -> tensor<2x8xf32>
  return %r : tensor<2x8xf32>
}
func.func @constant_tile(%a: tensor<5x1xf32>, %o: tensor<1x1x2x?xf32>, %s: f32) -> tensor<1x1x2x?xf32> {
  %n = arith.constant 8 : index
  %r = linalg.pack %a padding_value(%s : f32) inner_dims_pos = [1, 0] inner_tiles = [2, %n] into %o : tensor<5x1xf32> -> tensor<1x1x2x?xf32>
  return %r : tensor<1x1x2x?xf32>
}
func.func @unpack_moved(%a: tensor<1x1x32x8xf32>, %o: tensor<7x30xf32>) -> tensor<7x30xf32> {
  %r = linalg.unpack %a outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [32, 8] into %o : tensor<1x1x32x8xf32> -> tensor<7x30xf32>
  return %r : tensor<7x30xf32>
}
func.func @unpack_rows(%a: tensor<2x1x16x8x32xf32>, %o: tensor<2x32x16x8xf32>, %b: tensor<2x1x16x1x8x32xf32>) -> tensor<2x32x16x8xf32> {
  %r = linalg.unpack %b inner_dims_pos = [3, 1] inner_tiles = [8, 32] into %o : tensor<2x1x16x1x8x32xf32> -> tensor<2x32x16x8xf32>
  return %r : tensor<2x32x16x8xf32>
}
func.func @unit_tile(%a: tensor<1x1x1x4x1xf32>, %o: tensor<1x1x4xf32>) -> (tensor<1x1x4xf32>, tensor<1x1x1x4x1xf32>) {
  %r = linalg.unpack %a outer_dims_perm = [1, 2, 0] inner_dims_pos = [2, 0] inner_tiles = [4, 1] into %o : tensor<1x1x1x4x1xf32> -> tensor<1x1x4xf32>
  %s = linalg.pack %o outer_dims_perm = [1, 2, 0] inner_dims_pos = [2, 0] inner_tiles = [4, 1] into %a : tensor<1x1x4xf32> -> tensor<1x1x1x4x1xf32>
  return %r, %s : tensor<1x1x4xf32>, tensor<1x1x1x4x1xf32>
}
func.func @pad(%a: tensor<?x3xf32>, %s: f32, %n: index) -> (tensor<?x5xf32>, tensor<?x5xf32>) {
  %r = tensor.pad %a low[%n, 1] high[2, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %s : f32
  } : tensor<?x3xf32> to tensor<?x5xf32>
  %t = tensor.pad %a low[1, 1] high[%n, 1] {
  ^bb0(%i: index, %j: index):
    %k = arith.index_cast %i : index to i32
    %f = arith.sitofp %k : i32 to f32
    tensor.yield %f : f32
  } : tensor<?x3xf32> to tensor<?x5xf32>
  return %r, %t : tensor<?x5xf32>, tensor<?x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.decompose_pack_unpack
      transform.apply_patterns.linalg.decompose_pad
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: folds-into-packing
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @pad(%a: tensor<13x15xf32>, %o: tensor<2x8x8x2xf32>, %b: tensor<5x15xf32>, %s: f32) -> (tensor<2x8x8x2xf32>, tensor<2x8x8x2xf32>) {
  %p = tensor.pad %a low[0, 0] high[3, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %s : f32
  } : tensor<13x15xf32> to tensor<16x16xf32>
  %r = linalg.pack %p inner_dims_pos = [0, 1] inner_tiles = [8, 2] into %o : tensor<16x16xf32> -> tensor<2x8x8x2xf32>
  %q = tensor.pad %b low[0, 0] high[11, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %s : f32
  } : tensor<5x15xf32> to tensor<16x16xf32>
  %t = linalg.pack %q inner_dims_pos = [0, 1] inner_tiles = [8, 2] into %o : tensor<16x16xf32> -> tensor<2x8x8x2xf32>
  return %r, %t : tensor<2x8x8x2xf32>, tensor<2x8x8x2xf32>
}
func.func @slice(%a: tensor<3x2x8xf32>, %o: tensor<3x16xf32>) -> (tensor<3x11xf32>, tensor<3x8xf32>) {
  %u = linalg.unpack %a inner_dims_pos = [1] inner_tiles = [8] into %o : tensor<3x2x8xf32> -> tensor<3x16xf32>
  %r = tensor.extract_slice %u[0, 0] [3, 11] [1, 1] : tensor<3x16xf32> to tensor<3x11xf32>
  %s = tensor.extract_slice %u[0, 0] [3, 8] [1, 1] : tensor<3x16xf32> to tensor<3x8xf32>
  return %r, %s : tensor<3x11xf32>, tensor<3x8xf32>
}
func.func @after_pack(%a: tensor<?x6x8xf32>, %o: tensor<2x?x3x4x2xf32>, %d: tensor<?x3x2x2x4xf32>, %e: tensor<4x?x3x2x2xf32>) -> (tensor<?x3x2x2x4xf32>, tensor<4x?x3x2x2xf32>) {
  %p = linalg.pack %a outer_dims_perm = [2, 0, 1] inner_dims_pos = [2, 1] inner_tiles = [4, 2] into %o : tensor<?x6x8xf32> -> tensor<2x?x3x4x2xf32>
  %r = linalg.transpose ins(%p : tensor<2x?x3x4x2xf32>) outs(%d : tensor<?x3x2x2x4xf32>) permutation = [1, 2, 0, 4, 3]
  %s = linalg.transpose ins(%p : tensor<2x?x3x4x2xf32>) outs(%e : tensor<4x?x3x2x2xf32>) permutation = [3, 1, 2, 0, 4]
  return %r, %s : tensor<?x3x2x2x4xf32>, tensor<4x?x3x2x2xf32>
}
func.func @before_pack(%a: tensor<?x?x?xf32>, %d: tensor<?x?x?xf32>, %o: tensor<?x?x?x?x2xf32>, %n: index) -> tensor<?x?x?x?x2xf32> {
  %t = linalg.transpose ins(%a : tensor<?x?x?xf32>) outs(%d : tensor<?x?x?xf32>) permutation = [1, 2, 0]
  %p = linalg.pack %t outer_dims_perm = [0, 2, 1] inner_dims_pos = [2, 1] inner_tiles = [%n, 2] into %o : tensor<?x?x?xf32> -> tensor<?x?x?x?x2xf32>
  return %p : tensor<?x?x?x?x2xf32>
}
func.func @after_unpack(%a: tensor<5x3x2x4xf32>, %o: tensor<5x3x7xf32>, %d: tensor<3x7x5xf32>) -> tensor<3x7x5xf32> {
  %u = linalg.unpack %a inner_dims_pos = [2] inner_tiles = [4] into %o : tensor<5x3x2x4xf32> -> tensor<5x3x7xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (k, i, j)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%u : tensor<5x3x7xf32>) outs(%d : tensor<3x7x5xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<3x7x5xf32>
  return %r : tensor<3x7x5xf32>
}
func.func @before_unpack(%a: tensor<?x3x5x2x4xf32>, %d: tensor<3x5x?x4x2xf32>, %o: tensor<12x5x?xf32>) -> tensor<12x5x?xf32> {
  %t = linalg.transpose ins(%a : tensor<?x3x5x2x4xf32>) outs(%d : tensor<3x5x?x4x2xf32>) permutation = [1, 2, 0, 4, 3]
  %u = linalg.unpack %t inner_dims_pos = [0, 2] inner_tiles = [4, 2] into %o : tensor<3x5x?x4x2xf32> -> tensor<12x5x?xf32>
  return %u : tensor<12x5x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.fold_into_pack_and_unpack
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: empty-tensors
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @reshaped(%n: index, %m: index) -> (tensor<2x3x?x7xf32>, tensor<6x?xf32>, tensor<?xf32>) {
  %a = tensor.empty(%n) : tensor<6x?xf32>
  %r = tensor.expand_shape %a [[0, 1], [2, 3]] output_shape [2, 3, %m, 7] : tensor<6x?xf32> into tensor<2x3x?x7xf32>
  %b = tensor.empty(%n, %m) : tensor<2x3x?x7x?xf32>
  %s = tensor.collapse_shape %b [[0, 1], [2, 3, 4]] : tensor<2x3x?x7x?xf32> into tensor<6x?xf32>
  %t = tensor.extract_slice %a[1, 0] [1, %m] [1, 1] : tensor<6x?xf32> to tensor<?xf32>
  return %r, %s, %t : tensor<2x3x?x7xf32>, tensor<6x?xf32>, tensor<?xf32>
}
func.func @joined(%n: index, %m: index, %x: tensor<5x?x?xf32>) -> (tensor<5x?x?xf32>, tensor<5x?x?xf32>) {
  %a = tensor.empty(%n, %m) : tensor<5x?x?xf32>
  %b = tensor.empty(%m, %m) : tensor<5x?x?xf32>
  %r = tensor.concat dim(1) %a, %b : (tensor<5x?x?xf32>, tensor<5x?x?xf32>) -> tensor<5x?x?xf32>
  %s = tensor.concat dim(1) %a, %x : (tensor<5x?x?xf32>, tensor<5x?x?xf32>) -> tensor<5x?x?xf32>
  return %r, %s : tensor<5x?x?xf32>, tensor<5x?x?xf32>
}
func.func @packed(%o: tensor<2x4xf32>, %p: tensor<7xf32>, %s: f32) -> (tensor<7xf32>, tensor<2x4xf32>) {
  %a = tensor.empty() : tensor<2x4xf32>
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<2x4xf32> -> tensor<7xf32>
  %b = tensor.empty() : tensor<7xf32>
  %t = linalg.pack %b padding_value(%s : f32) inner_dims_pos = [0] inner_tiles = [4] into %o : tensor<7xf32> -> tensor<2x4xf32>
  return %r, %t : tensor<7xf32>, tensor<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.fold_tensor_empty
      transform.apply_patterns.linalg.fold_pack_unpack_into_empty
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: unshared-empty-tensors
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @reshaped(%n: index, %m: index) -> (tensor<2x3x?x7xf32>, tensor<6x?xf32>, tensor<?xf32>) {
  %a = tensor.empty(%n) : tensor<6x?xf32>
  %r = tensor.expand_shape %a [[0, 1], [2, 3]] output_shape [2, 3, %m, 7] : tensor<6x?xf32> into tensor<2x3x?x7xf32>
  %b = tensor.empty(%n, %m) : tensor<2x3x?x7x?xf32>
  %s = tensor.collapse_shape %b [[0, 1], [2, 3, 4]] : tensor<2x3x?x7x?xf32> into tensor<6x?xf32>
  %t = tensor.extract_slice %a[1, 0] [1, %m] [1, 1] : tensor<6x?xf32> to tensor<?xf32>
  return %r, %s, %t : tensor<2x3x?x7xf32>, tensor<6x?xf32>, tensor<?xf32>
}
func.func @joined(%n: index, %m: index, %x: tensor<5x?x?xf32>) -> (tensor<5x?x?xf32>, tensor<5x?x?xf32>) {
  %a = tensor.empty(%n, %m) : tensor<5x?x?xf32>
  %b = tensor.empty(%m, %m) : tensor<5x?x?xf32>
  %r = tensor.concat dim(1) %a, %b : (tensor<5x?x?xf32>, tensor<5x?x?xf32>) -> tensor<5x?x?xf32>
  %s = tensor.concat dim(1) %a, %x : (tensor<5x?x?xf32>, tensor<5x?x?xf32>) -> tensor<5x?x?xf32>
  return %r, %s : tensor<5x?x?xf32>, tensor<5x?x?xf32>
}
func.func @packed(%o: tensor<2x4xf32>, %p: tensor<7xf32>, %s: f32) -> (tensor<7xf32>, tensor<2x4xf32>) {
  %a = tensor.empty() : tensor<2x4xf32>
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<2x4xf32> -> tensor<7xf32>
  %b = tensor.empty() : tensor<7xf32>
  %t = linalg.pack %b padding_value(%s : f32) inner_dims_pos = [0] inner_tiles = [4] into %o : tensor<7xf32> -> tensor<2x4xf32>
  return %r, %t : tensor<7xf32>, tensor<2x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.fold_tensor_empty {fold_single_use_only = true}
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: concats-constants-and-operands
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @concat(%a: tensor<8x4xf32>, %b: tensor<?x?xf32>, %c: tensor<?x3xf32>) -> (tensor<?x?xf32>, tensor<8x?xf32>, tensor<8x8xf32>, tensor<?x9xf32>) {
  %r = tensor.concat dim(1) %a, %b : (tensor<8x4xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %s = tensor.concat dim(1) %b, %c, %a, %b : (tensor<?x?xf32>, tensor<?x3xf32>, tensor<8x4xf32>, tensor<?x?xf32>) -> tensor<8x?xf32>
  %t = tensor.concat dim(1) %a, %a : (tensor<8x4xf32>, tensor<8x4xf32>) -> tensor<8x8xf32>
  %u = tensor.concat dim(1) %c, %b : (tensor<?x3xf32>, tensor<?x?xf32>) -> tensor<?x9xf32>
  return %r, %s, %t, %u : tensor<?x?xf32>, tensor<8x?xf32>, tensor<8x8xf32>, tensor<?x9xf32>
}
func.func @constants(%n: index) -> (tensor<3x?xi32>, tensor<1x2xi32>, tensor<4000000x4000000xi32>, tensor<?xi32>, tensor<4xi32>) {
  %a = arith.constant dense<[[3, 4]]> : tensor<1x2xi32>
  %b = arith.constant dense<[1, 2]> : tensor<2xi32>
  %z = arith.constant 9 : i32
  %c = arith.constant 2 : index
  %r = tensor.pad %a low[1, %c] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %z : i32
  } : tensor<1x2xi32> to tensor<3x?xi32>
  %s = tensor.generate {
  ^bb0(%i: index, %j: index):
    tensor.yield %z : i32
  } : tensor<4000000x4000000xi32>
  %t = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %z : i32
  } : tensor<?xi32>
  %u = tensor.pad %b nofold low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %z : i32
  } : tensor<2xi32> to tensor<4xi32>
  return %r, %a, %s, %t, %u : tensor<3x?xi32>, tensor<1x2xi32>, tensor<4000000x4000000xi32>, tensor<?xi32>, tensor<4xi32>
}
#id = affine_map<(i) -> (i)>
func.func @inputs(%a: tensor<?xf32>, %b: tensor<?xf32>, %o: tensor<?xf32>) -> tensor<?xf32> {
  %r:2 = linalg.generic {indexing_maps = [#id, #id, #id, #id, #id, #id], iterator_types = ["parallel"]} ins(%a, %b, %a, %o : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) outs(%o, %b : tensor<?xf32>, tensor<?xf32>) {
  ^bb0(%x: f32, %unread: f32, %y: f32, %z: f32, %p: f32, %q: f32):
    %s = arith.subf %x, %z : f32
    %t = arith.mulf %s, %y : f32
    linalg.yield %t, %s : f32, f32
  } -> (tensor<?xf32>, tensor<?xf32>)
  return %r#0 : tensor<?xf32>
}
func.func @add(%a: tensor<4x4xi32>, %b: tensor<4x4xi32>) -> (tensor<4x4xi32>, tensor<4x4xi32>) {
  %zero = arith.constant dense<0> : tensor<4x4xi32>
  %p = linalg.matmul ins(%a, %a : tensor<4x4xi32>, tensor<4x4xi32>) outs(%zero : tensor<4x4xi32>) -> tensor<4x4xi32>
  %r = linalg.add ins(%b, %p : tensor<4x4xi32>, tensor<4x4xi32>) outs(%a : tensor<4x4xi32>) -> tensor<4x4xi32>
  %ones = arith.constant dense<1> : tensor<4x4xi32>
  %q = linalg.matmul ins(%b, %a : tensor<4x4xi32>, tensor<4x4xi32>) outs(%ones : tensor<4x4xi32>) -> tensor<4x4xi32>
  %s = linalg.add ins(%q, %b : tensor<4x4xi32>, tensor<4x4xi32>) outs(%a : tensor<4x4xi32>) -> tensor<4x4xi32>
  return %r, %s : tensor<4x4xi32>, tensor<4x4xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.decompose_concat
      transform.apply_patterns.tensor.rewrite_as_constant aggressive
      transform.apply_patterns.linalg.erase_unnecessary_inputs
      transform.apply_patterns.linalg.fold_add_into_dest
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: neighbours-of-slices
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @extractions(%a: tensor<?x?x?xf32>, %i: index, %n: index, %k: index) -> (tensor<?xf32>, tensor<4x?xf32>) {
  %s = tensor.extract_slice %a[%i, 1, 2] [16, 1, %n] [%k, 1, 3] : tensor<?x?x?xf32> to tensor<16x?xf32>
  %r = tensor.extract_slice %s[3, %i] [1, %k] [1, 2] : tensor<16x?xf32> to tensor<?xf32>
  %t = tensor.extract_slice %s[%n, 5] [4, %k] [%i, 1] : tensor<16x?xf32> to tensor<4x?xf32>
  return %r, %t : tensor<?xf32>, tensor<4x?xf32>
}
func.func @insertions(%a: tensor<4xf32>, %m: tensor<1x4xf32>, %w: tensor<2x4xf32>, %o: tensor<8x8x8xf32>, %i: index) -> tensor<8x8x8xf32> {
  %s = tensor.insert_slice %a into %m[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  %r = tensor.insert_slice %s into %o[%i, 2, 3] [1, 1, 4] [1, 1, 1] : tensor<1x4xf32> into tensor<8x8x8xf32>
  %t = tensor.insert_slice %a into %w[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<2x4xf32>
  %u = tensor.insert_slice %t into %r[%i, 2, 3] [1, 2, 4] [1, 1, 1] : tensor<2x4xf32> into tensor<8x8x8xf32>
  return %u : tensor<8x8x8xf32>
}
func.func @expansions(%a: tensor<8x6xf32>, %m: tensor<1x1x8x6xf32>, %b: tensor<9x9x9x9xf32>, %o: tensor<1x4x5xf32>, %p: tensor<4x1x5xf32>) -> (tensor<4x5xf32>, tensor<1x4x5xf32>, tensor<4x1x5xf32>) {
  %s = tensor.insert_slice %a into %m[0, 0, 0, 0] [1, 1, 8, 6] [1, 1, 1, 1] : tensor<8x6xf32> into tensor<1x1x8x6xf32>
  %r = tensor.extract_slice %s[0, 0, 1, 0] [1, 1, 4, 5] [1, 1, 1, 1] : tensor<1x1x8x6xf32> to tensor<4x5xf32>
  %t = tensor.extract_slice %b[1, 2, 3, 4] [1, 1, 4, 5] [1, 1, 1, 1] : tensor<9x9x9x9xf32> to tensor<4x5xf32>
  %u = tensor.insert_slice %t into %o[0, 0, 0] [1, 4, 5] [1, 1, 1] : tensor<4x5xf32> into tensor<1x4x5xf32>
  %v = tensor.extract_slice %b[0, 2, 3, 4] [1, 1, 4, 5] [1, 1, 1, 1] : tensor<9x9x9x9xf32> to tensor<4x5xf32>
  %w = tensor.insert_slice %v into %p[0, 0, 0] [4, 1, 5] [1, 1, 1] : tensor<4x5xf32> into tensor<4x1x5xf32>
  return %r, %u, %w : tensor<4x5xf32>, tensor<1x4x5xf32>, tensor<4x1x5xf32>
}
func.func @reshapes(%a: tensor<?x?x?xf32>, %n: index, %b: tensor<?x1x5xf32>, %c: tensor<?x5xf32>) -> (tensor<?x1x5xf32>, tensor<?x5xf32>, tensor<?xf32>, tensor<?x?x?xf32>) {
  %s = tensor.extract_slice %a[0, 0, 0] [%n, 1, 5] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x5xf32>
  %r = tensor.expand_shape %s [[0, 1], [2]] output_shape [%n, 1, 5] : tensor<?x5xf32> into tensor<?x1x5xf32>
  %t = tensor.extract_slice %a[1, 0, 0] [%n, 1, 5] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x1x5xf32>
  %u = tensor.collapse_shape %t [[0], [1, 2]] : tensor<?x1x5xf32> into tensor<?x5xf32>
  %v = tensor.extract_slice %a[2, 0, 0] [%n, 1, 5] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x1x5xf32>
  %w = tensor.collapse_shape %v [[0, 1, 2]] : tensor<?x1x5xf32> into tensor<?xf32>
  %d = tensor.collapse_shape %b [[0, 1], [2]] : tensor<?x1x5xf32> into tensor<?x5xf32>
  %x = tensor.insert_slice %d into %a[0, 0, 0] [%n, 1, 5] [1, 1, 1] : tensor<?x5xf32> into tensor<?x?x?xf32>
  %e = tensor.expand_shape %c [[0, 1], [2]] output_shape [1, %n, 5] : tensor<?x5xf32> into tensor<1x?x5xf32>
  %y = tensor.insert_slice %e into %x[0, 0, 0] [1, %n, 5] [1, 1, 1] : tensor<1x?x5xf32> into tensor<?x?x?xf32>
  return %r, %u, %w, %y : tensor<?x1x5xf32>, tensor<?x5xf32>, tensor<?xf32>, tensor<?x?x?xf32>
}
func.func @bubbles(%a: tensor<60x?xf32>, %b: tensor<6x5x2xf32>, %c: tensor<1x?x1xf32>, %i: index, %n: index) -> (tensor<1x?x10x?xf32>, tensor<1x2x5x?xf32>, tensor<20xf32>, tensor<15xf32>, tensor<?xf32>) {
  %e = tensor.expand_shape %a [[0, 1, 2], [3]] output_shape [2, 3, 10, %n] : tensor<60x?xf32> into tensor<2x3x10x?xf32>
  %r = tensor.extract_slice %e[%i, 1, 0, 2] [1, %i, 10, %n] [1, 1, 1, 1] : tensor<2x3x10x?xf32> to tensor<1x?x10x?xf32>
  %s = tensor.extract_slice %e[0, 0, 0, 0] [1, 2, 5, %i] [1, 1, 1, 1] : tensor<2x3x10x?xf32> to tensor<1x2x5x?xf32>
  %f = tensor.collapse_shape %b [[0, 1, 2]] : tensor<6x5x2xf32> into tensor<60xf32>
  %t = tensor.extract_slice %f[10] [20] [1] : tensor<60xf32> to tensor<20xf32>
  %u = tensor.extract_slice %f[0] [15] [1] : tensor<60xf32> to tensor<15xf32>
  %g = tensor.collapse_shape %c [[0, 1, 2]] : tensor<1x?x1xf32> into tensor<?xf32>
  %v = tensor.extract_slice %g[%i] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %r, %s, %t, %u, %v : tensor<1x?x10x?xf32>, tensor<1x2x5x?xf32>, tensor<20xf32>, tensor<15xf32>, tensor<?xf32>
}
func.func @boxes(%a: tensor<?x5x2xf32>, %b: tensor<5x?x2xf32>) -> (tensor<4xf32>, tensor<1xf32>) {
  %c = tensor.collapse_shape %a [[0, 1, 2]] : tensor<?x5x2xf32> into tensor<?xf32>
  %r = tensor.extract_slice %c[22] [4] [1] : tensor<?xf32> to tensor<4xf32>
  %d = tensor.collapse_shape %b [[0, 1, 2]] : tensor<5x?x2xf32> into tensor<?xf32>
  %s = tensor.extract_slice %d[0] [1] [1] : tensor<?xf32> to tensor<1xf32>
  return %r, %s : tensor<4xf32>, tensor<1xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice
      transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion
      transform.apply_patterns.tensor.reassociative_reshape_folding
      transform.apply_patterns.tensor.bubble_up_extract_slice
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: unit-dims-pass
// ARGS: --linalg-fold-unit-extent-dims
// MATCH: canonical
func.func @sum(%a: tensor<?x1x?xf32>, %s: f32, %o: tensor<?x1x?x1x?xf32>) -> tensor<?x1x?x1x?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j,k,l,m)->(i,k,m)>, affine_map<(i,j,k,l,m)->()>, affine_map<(i,j,k,l,m)->(i,k,j,l,m)>], iterator_types = ["parallel","parallel","parallel","parallel","parallel"]} ins(%a, %s : tensor<?x1x?xf32>, f32) outs(%o : tensor<?x1x?x1x?xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    %k = linalg.index 2 : index
    %m = linalg.index 4 : index
    %n = arith.addi %k, %m : index
    %i = arith.index_cast %n : index to i32
    %f = arith.sitofp %i : i32 to f32
    %t = arith.addf %x, %f : f32
    linalg.yield %t : f32
  } -> tensor<?x1x?x1x?xf32>
  return %r : tensor<?x1x?x1x?xf32>
}
func.func @reduce(%a: tensor<1x?x1xf32>, %s: f32) -> tensor<1x1xf32> {
  %e = tensor.empty() : tensor<1x1xf32>
  %o = linalg.fill ins(%s : f32) outs(%e : tensor<1x1xf32>) -> tensor<1x1xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i,j,k)->(i,j,k)>, affine_map<(i,j,k)->(i,k)>], iterator_types = ["parallel","reduction","parallel"]} ins(%a : tensor<1x?x1xf32>) outs(%o : tensor<1x1xf32>) {
  ^bb0(%x: f32, %z: f32):
    %t = arith.addf %x, %z : f32
    linalg.yield %t : f32
  } -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}
func.func @window(%a: tensor<1x?x8xf32>, %w: tensor<1x1xf32>, %b: tensor<1x4xf32>, %o: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j,p,q)->(0,i+p,j*2+q)>, affine_map<(i,j,p,q)->(p,q)>, affine_map<(i,j,p,q)->(i+p,j)>, affine_map<(i,j,p,q)->(i,j)>], iterator_types = ["parallel","parallel","reduction","reduction"]} ins(%a, %w, %b : tensor<1x?x8xf32>, tensor<1x1xf32>, tensor<1x4xf32>) outs(%o : tensor<1x4xf32>) {
  ^bb0(%x: f32, %y: f32, %v: f32, %z: f32):
    %t = arith.addf %x, %z : f32
    linalg.yield %t : f32
  } -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
func.func @buffers(%a: memref<1x?x1xf32>, %o: memref<?x1xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i,j,k)->(i,j,k)>, affine_map<(i,j,k)->(j,k)>], iterator_types = ["reduction","parallel","parallel"]} ins(%a : memref<1x?x1xf32>) outs(%o : memref<?x1xf32>) {
  ^bb0(%x: f32, %z: f32):
    %t = arith.addf %x, %z : f32
    linalg.yield %t : f32
  }
  return
}
func.func @strided(%a: memref<1x?x1xf32, strided<[?, 3, 1], offset: ?>>, %o: memref<?x1xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i,j,k)->(i,j,k)>, affine_map<(i,j,k)->(j,k)>], iterator_types = ["reduction","parallel","parallel"]} ins(%a : memref<1x?x1xf32, strided<[?, 3, 1], offset: ?>>) outs(%o : memref<?x1xf32>) {
  ^bb0(%x: f32, %z: f32):
    linalg.yield %x : f32
  }
  return
}
func.func @encoded(%a: tensor<1x4xf32, "e">, %o: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j)->(i,j)>, affine_map<(i,j)->(i,j)>], iterator_types = ["parallel","parallel"]} ins(%a : tensor<1x4xf32, "e">) outs(%o : tensor<1x4xf32>) {
  ^bb0(%x: f32, %z: f32):
    %t = arith.addf %x, %z : f32
    linalg.yield %t : f32
  } -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
func.func @pad(%a: tensor<1x?x1x3xf32>, %s: f32, %n: index) -> tensor<1x?x2x5xf32> {
  %r = tensor.pad %a low[0, %n, 0, 1] high[0, 2, 1, 1] {
  ^bb0(%i: index, %j: index, %k: index, %l: index):
    tensor.yield %s : f32
  } : tensor<1x?x1x3xf32> to tensor<1x?x2x5xf32>
  return %r : tensor<1x?x2x5xf32>
}
func.func @slices(%a: tensor<?x?x?xf32>, %n: index, %b: tensor<1x?x1xf32>) -> (tensor<1x?x1xf32>, tensor<?x?x?xf32>, tensor<1x1xf32>) {
  %r = tensor.extract_slice %a[%n, 0, 1] [1, %n, 1] [1, 1, 1] : tensor<?x?x?xf32> to tensor<1x?x1xf32>
  %s = tensor.insert_slice %b into %a[%n, 0, 1] [1, %n, 1] [1, 1, 1] : tensor<1x?x1xf32> into tensor<?x?x?xf32>
  %t = tensor.extract_slice %a[%n, 0, 1] [1, 1, 1] [1, 1, 1] : tensor<?x?x?xf32> to tensor<1x1xf32>
  return %r, %s, %t : tensor<1x?x1xf32>, tensor<?x?x?xf32>, tensor<1x1xf32>
}
func.func @updated(%a: tensor<1x?xf32>, %o: tensor<1x?xf32>) -> tensor<1x?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j)->(i,j)>, affine_map<(i,j)->(i,j)>], iterator_types = ["parallel","parallel"]} ins(%a : tensor<1x?xf32>) outs(%o : tensor<1x?xf32>) {
  ^bb0(%x: f32, %z: f32):
    %t = arith.subf %x, %z : f32
    linalg.yield %t : f32
  } -> tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}
// -----
// CASE: unit-dims-pass-by-slices
// ARGS: --linalg-fold-unit-extent-dims=use-rank-reducing-slices
// MATCH: canonical
func.func @sum(%a: tensor<?x1x?xf32>, %s: f32, %o: tensor<?x1x?x1x?xf32>) -> tensor<?x1x?x1x?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j,k,l,m)->(i,k,m)>, affine_map<(i,j,k,l,m)->()>, affine_map<(i,j,k,l,m)->(i,k,j,l,m)>], iterator_types = ["parallel","parallel","parallel","parallel","parallel"]} ins(%a, %s : tensor<?x1x?xf32>, f32) outs(%o : tensor<?x1x?x1x?xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    %k = linalg.index 2 : index
    %m = linalg.index 4 : index
    %n = arith.addi %k, %m : index
    %i = arith.index_cast %n : index to i32
    %f = arith.sitofp %i : i32 to f32
    %t = arith.addf %x, %f : f32
    linalg.yield %t : f32
  } -> tensor<?x1x?x1x?xf32>
  return %r : tensor<?x1x?x1x?xf32>
}
func.func @reduce(%a: tensor<1x?x1xf32>, %s: f32) -> tensor<1x1xf32> {
  %e = tensor.empty() : tensor<1x1xf32>
  %o = linalg.fill ins(%s : f32) outs(%e : tensor<1x1xf32>) -> tensor<1x1xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i,j,k)->(i,j,k)>, affine_map<(i,j,k)->(i,k)>], iterator_types = ["parallel","reduction","parallel"]} ins(%a : tensor<1x?x1xf32>) outs(%o : tensor<1x1xf32>) {
  ^bb0(%x: f32, %z: f32):
    %t = arith.addf %x, %z : f32
    linalg.yield %t : f32
  } -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}
func.func @window(%a: tensor<1x?x8xf32>, %w: tensor<1x1xf32>, %b: tensor<1x4xf32>, %o: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j,p,q)->(0,i+p,j*2+q)>, affine_map<(i,j,p,q)->(p,q)>, affine_map<(i,j,p,q)->(i+p,j)>, affine_map<(i,j,p,q)->(i,j)>], iterator_types = ["parallel","parallel","reduction","reduction"]} ins(%a, %w, %b : tensor<1x?x8xf32>, tensor<1x1xf32>, tensor<1x4xf32>) outs(%o : tensor<1x4xf32>) {
  ^bb0(%x: f32, %y: f32, %v: f32, %z: f32):
    %t = arith.addf %x, %z : f32
    linalg.yield %t : f32
  } -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
func.func @buffers(%a: memref<1x?x1xf32>, %o: memref<?x1xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i,j,k)->(i,j,k)>, affine_map<(i,j,k)->(j,k)>], iterator_types = ["reduction","parallel","parallel"]} ins(%a : memref<1x?x1xf32>) outs(%o : memref<?x1xf32>) {
  ^bb0(%x: f32, %z: f32):
    %t = arith.addf %x, %z : f32
    linalg.yield %t : f32
  }
  return
}
func.func @strided(%a: memref<1x?x1xf32, strided<[?, 3, 1], offset: ?>>, %o: memref<?x1xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i,j,k)->(i,j,k)>, affine_map<(i,j,k)->(j,k)>], iterator_types = ["reduction","parallel","parallel"]} ins(%a : memref<1x?x1xf32, strided<[?, 3, 1], offset: ?>>) outs(%o : memref<?x1xf32>) {
  ^bb0(%x: f32, %z: f32):
    linalg.yield %x : f32
  }
  return
}
func.func @encoded(%a: tensor<1x4xf32, "e">, %o: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j)->(i,j)>, affine_map<(i,j)->(i,j)>], iterator_types = ["parallel","parallel"]} ins(%a : tensor<1x4xf32, "e">) outs(%o : tensor<1x4xf32>) {
  ^bb0(%x: f32, %z: f32):
    %t = arith.addf %x, %z : f32
    linalg.yield %t : f32
  } -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
func.func @pad(%a: tensor<1x?x1x3xf32>, %s: f32, %n: index) -> tensor<1x?x2x5xf32> {
  %r = tensor.pad %a low[0, %n, 0, 1] high[0, 2, 1, 1] {
  ^bb0(%i: index, %j: index, %k: index, %l: index):
    tensor.yield %s : f32
  } : tensor<1x?x1x3xf32> to tensor<1x?x2x5xf32>
  return %r : tensor<1x?x2x5xf32>
}
func.func @slices(%a: tensor<?x?x?xf32>, %n: index, %b: tensor<1x?x1xf32>) -> (tensor<1x?x1xf32>, tensor<?x?x?xf32>, tensor<1x1xf32>) {
  %r = tensor.extract_slice %a[%n, 0, 1] [1, %n, 1] [1, 1, 1] : tensor<?x?x?xf32> to tensor<1x?x1xf32>
  %s = tensor.insert_slice %b into %a[%n, 0, 1] [1, %n, 1] [1, 1, 1] : tensor<1x?x1xf32> into tensor<?x?x?xf32>
  %t = tensor.extract_slice %a[%n, 0, 1] [1, 1, 1] [1, 1, 1] : tensor<?x?x?xf32> to tensor<1x1xf32>
  return %r, %s, %t : tensor<1x?x1xf32>, tensor<?x?x?xf32>, tensor<1x1xf32>
}
func.func @updated(%a: tensor<1x?xf32>, %o: tensor<1x?xf32>) -> tensor<1x?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i,j)->(i,j)>, affine_map<(i,j)->(i,j)>], iterator_types = ["parallel","parallel"]} ins(%a : tensor<1x?xf32>) outs(%o : tensor<1x?xf32>) {
  ^bb0(%x: f32, %z: f32):
    %t = arith.subf %x, %z : f32
    linalg.yield %t : f32
  } -> tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}
// -----
// CASE: passes-over-pattern-sets
// ARGS: --lower-vector-mask --lower-vector-multi-reduction=lowering-strategy=inner-reduction --linalg-specialize-generic-ops --convert-tensor-to-linalg
// MATCH: canonical
func.func @reduce(%v: vector<2x4xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %r = vector.multi_reduction <mul>, %v, %acc [1] : vector<2x4xf32> to vector<2xf32>
  return %r : vector<2xf32>
}
func.func @masked(%b: memref<?xf32>, %i: index, %p: f32, %m: vector<4xi1>) -> vector<4xf32> {
  %r = vector.mask %m { vector.transfer_read %b[%i], %p : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}
func.func @named(%a: tensor<4xf32>, %o: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%o : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    %e = math.exp %x : f32
    linalg.yield %e : f32
  } -> tensor<4xf32>
  %s = tensor.pad %r low[0] high[0] {
  ^bb0(%i: index):
    %z = arith.constant 0.0 : f32
    tensor.yield %z : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %s : tensor<4xf32>
}
// -----
// CASE: near-misses
// ARGS: --allow-unregistered-dialect --transform-interpreter
// MATCH: exact
// Nothing here may change.
func.func @structured(%a: tensor<4x6xf32>, %c: tensor<4x6xf32>, %b: tensor<6x6xf32>, %tiles: tensor<2x3x2x2xf32>, %x: f32)
    -> (tensor<4x6xf32>, tensor<4x6xf32>, tensor<2x3x2x2xf32>, tensor<3x5xf32>) {
  %generic = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%a : tensor<4x6xf32>) outs(%c : tensor<4x6xf32>) {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %in, %out : f32
    linalg.yield %sum : f32
  } -> tensor<4x6xf32>
  %product = linalg.matmul ins(%a, %b : tensor<4x6xf32>, tensor<6x6xf32>) outs(%generic : tensor<4x6xf32>) -> tensor<4x6xf32>
  %added = linalg.add ins(%product, %generic : tensor<4x6xf32>, tensor<4x6xf32>) outs(%a : tensor<4x6xf32>) -> tensor<4x6xf32>
  %empty = tensor.empty() : tensor<3x5xf32>
  %padded = linalg.pack %empty padding_value(%x : f32) inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %tiles : tensor<3x5xf32> -> tensor<2x3x2x2xf32>
  %flat = linalg.unpack %tiles inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %a : tensor<2x3x2x2xf32> -> tensor<4x6xf32>
  %corner = tensor.extract_slice %flat[1, 1] [3, 5] [1, 1] : tensor<4x6xf32> to tensor<3x5xf32>
  return %generic, %added, %padded, %corner
      : tensor<4x6xf32>, tensor<4x6xf32>, tensor<2x3x2x2xf32>, tensor<3x5xf32>
}
func.func @slices(%line: tensor<24xf32>, %short: tensor<3xf32>, %a: tensor<4x6xf32>, %i: index, %x: f32)
    -> (vector<2xf32>, tensor<4xf32>, tensor<24xf32>, tensor<4xf32>, tensor<5xindex>) {
  %sparse = tensor.extract_slice %line[0] [8] [3] : tensor<24xf32> to tensor<8xf32>
  %read = vector.transfer_read %sparse[%i], %x {in_bounds = [true]} : tensor<8xf32>, vector<2xf32>
  %row = tensor.insert_slice %short into %a[1, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<4x6xf32>
  %column = tensor.extract_slice %row[0, 2] [4, 1] [1, 1] : tensor<4x6xf32> to tensor<4xf32>
  %part = tensor.insert_slice %short into %sparse[2] [3] [1] : tensor<3xf32> into tensor<8xf32>
  %whole = tensor.insert_slice %part into %line[1] [8] [1] : tensor<8xf32> into tensor<24xf32>
  %grid = tensor.expand_shape %line [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %block = tensor.extract_slice %grid[0, 0] [2, 2] [1, 1] : tensor<4x6xf32> to tensor<2x2xf32>
  %joined = tensor.collapse_shape %block [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %counted = tensor.generate {
  ^bb0(%k: index):
    tensor.yield %k : index
  } : tensor<5xindex>
  return %read, %column, %whole, %joined, %counted
      : vector<2xf32>, tensor<4xf32>, tensor<24xf32>, tensor<4xf32>, tensor<5xindex>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %structured = transform.structured.match attributes {sym_name = "structured"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %structured {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
      transform.apply_patterns.linalg.erase_unnecessary_inputs
      transform.apply_patterns.linalg.decompose_pack_unpack
      transform.apply_patterns.linalg.fold_add_into_dest
      transform.apply_patterns.linalg.fold_pack_unpack_into_empty
      transform.apply_patterns.linalg.tiling_canonicalization
      transform.apply_patterns.tensor.fold_into_pack_and_unpack
      transform.apply_patterns.tensor.fold_tensor_empty
    } : !transform.any_op
    %slices = transform.structured.match attributes {sym_name = "slices"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %slices {
      transform.apply_patterns.tensor.fold_tensor_subset_ops
      transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
      transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice
      transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion
      transform.apply_patterns.tensor.reassociative_reshape_folding
      transform.apply_patterns.tensor.bubble_up_extract_slice
      transform.apply_patterns.tensor.rewrite_as_constant
    } : !transform.any_op
    transform.yield
  }
}
