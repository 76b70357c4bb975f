// Folds and fusions that would change a value or make invalid IR. MLIR makes most of them.
// RUN: rrc-opt %s --allow-unregistered-dialect --canonicalize=test-convergence --cse | FileCheck %s
// RUN: rrc-opt %s --allow-unregistered-dialect --linalg-fuse-elementwise-ops | FileCheck %s

// Only the diagonal is copied.
// CHECK-LABEL: @diagonal
// CHECK: linalg.generic
func.func @diagonal(%a: tensor<3x3xf32>, %b: tensor<3x3xf32>) -> (tensor<3x3xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<3x3xf32>) outs(%b : tensor<3x3xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    linalg.yield %e0 : f32
  } -> (tensor<3x3xf32>)
  return %r : tensor<3x3xf32>
}

// The copy widens the value, so no fill can take its place.
// CHECK-LABEL: @converting_copy
// CHECK: linalg.copy
func.func @converting_copy(%s: f32, %a: tensor<3xf32>, %b: tensor<3xf64>) -> (tensor<3xf64>) {
  %f = linalg.fill ins(%s : f32) outs(%a : tensor<3xf32>) -> tensor<3xf32>
  %r = linalg.copy ins(%f : tensor<3xf32>) outs(%b : tensor<3xf64>) -> tensor<3xf64>
  return %r : tensor<3xf64>
}

// The last element is the padding, whatever that is.
// CHECK-LABEL: @unknown_padding
// CHECK: linalg.pack
func.func @unknown_padding(%s: f32, %d: tensor<2x4xf32>) -> (tensor<2x4xf32>) {
  %a = arith.constant dense<1.0> : tensor<7xf32>
  %r = linalg.pack %a padding_value(%s : f32) inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<7xf32> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// The destination may be shorter than the source of the pack.
// CHECK-LABEL: @shorter_unpack
// CHECK: linalg.unpack
func.func @shorter_unpack(%a: tensor<?xf32>, %d: tensor<?x4xf32>, %o: tensor<?xf32>) -> (tensor<?xf32>) {
  %p = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<?xf32> -> tensor<?x4xf32>
  %r = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %o : tensor<?x4xf32> -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// An unpack into the slice would have too many rows.
// CHECK-LABEL: @slice_of_untiled_dimension
// CHECK: linalg.unpack
// CHECK: tensor.extract_slice
func.func @slice_of_untiled_dimension(%d: tensor<3x2x4xf32>, %o: tensor<3x8xf32>) -> (tensor<2x8xf32>) {
  %c = linalg.unpack %d inner_dims_pos = [1] inner_tiles = [4] into %o : tensor<3x2x4xf32> -> tensor<3x8xf32>
  %t = tensor.extract_slice %c[0, 0] [2, 8] [1, 1] : tensor<3x8xf32> to tensor<2x8xf32>
  return %t : tensor<2x8xf32>
}

// With a stride, the low padding is not an offset.
// CHECK-LABEL: @strided_insertion
// CHECK: tensor.pad
func.func @strided_insertion(%s: f32, %b: tensor<3xf32>, %d: tensor<16xf32>) -> (tensor<16xf32>) {
  %f = linalg.fill ins(%s : f32) outs(%d : tensor<16xf32>) -> tensor<16xf32>
  %q = tensor.pad %b low[1] high[0] { ^bb0(%i: index): tensor.yield %s : f32 } : tensor<3xf32> to tensor<4xf32>
  %x = tensor.insert_slice %q into %f[0] [4] [2] : tensor<4xf32> into tensor<16xf32>
  return %x : tensor<16xf32>
}

// The op may never run, so it has to stay valid.
// CHECK-LABEL: @sizes_that_disagree
// CHECK: tensor.cast
// CHECK: linalg.exp
func.func @sizes_that_disagree(%a: tensor<4xf32>, %b: tensor<5xf32>) -> (tensor<5xf32>) {
  %x = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %r = linalg.exp ins(%x : tensor<?xf32>) outs(%b : tensor<5xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// The load must come before the store.
// CHECK-LABEL: @producer_with_effects
// CHECK: memref.load
// CHECK: memref.store
func.func @producer_with_effects(%a: tensor<4xf32>, %m: memref<f32>, %s: f32) -> (tensor<4xf32>) {
  %x = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    %v = memref.load %m[] : memref<f32>
    %w = arith.addf %v, %e0 : f32
    linalg.yield %w : f32
  } -> (tensor<4xf32>)
  memref.store %s, %m[] : memref<f32>
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%a : tensor<4xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    %v = arith.negf %e0 : f32
    linalg.yield %v : f32
  } -> (tensor<4xf32>)
  return %y : tensor<4xf32>
}

// The elements off the diagonal come from the init.
// CHECK-LABEL: @partly_written_init
// CHECK: outs(%arg1
func.func @partly_written_init(%s: f32, %b: tensor<3x3xf32>) -> (tensor<3x3xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%s : f32) outs(%b : tensor<3x3xf32>) {
  ^bb0(%e0: f32, %e1: f32):
    linalg.yield %e0 : f32
  } -> (tensor<3x3xf32>)
  return %r : tensor<3x3xf32>
}

// The verifier accepts these shapes, but the elements have no place to go.
// CHECK-LABEL: @transposed_into_nothing
// CHECK: linalg.generic
func.func @transposed_into_nothing(%b: tensor<2x0xi32>) -> tensor<2x0xi32> {
  %a = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x2xi32>) outs(%b : tensor<2x0xi32>) {
  ^bb0(%x: i32, %y: i32):
    linalg.yield %x : i32
  } -> tensor<2x0xi32>
  return %r : tensor<2x0xi32>
}

// Each linalg.index counts a loop of the op that it stands in.
// CHECK-LABEL: @nested_counters
// CHECK-COUNT-2: linalg.index 0
func.func @nested_counters(%a: memref<4xindex>, %b: memref<4xindex>) {
  linalg.map outs(%a : memref<4xindex>) (%x: index) {
    %i = linalg.index 0 : index
    linalg.map outs(%b : memref<4xindex>) (%y: index) {
      %j = linalg.index 0 : index
      linalg.yield %j : index
    }
    linalg.yield %i : index
  }
  return
}

#each = affine_map<(i) -> (i)>

// In a graph region, ops may form rings.
// CHECK-LABEL: module @rings
module @rings {
  %s = arith.constant 1.0 : f32
  %0 = linalg.copy ins(%0 : tensor<4xf32>) outs(%0 : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.transpose ins(%1 : tensor<4xf32>) outs(%0 : tensor<4xf32>) permutation = [0]
  %2 = linalg.fill ins(%s : f32) outs(%4 : tensor<4xf32>) -> tensor<4xf32>
  %3 = tensor.expand_shape %2 [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  %4 = linalg.unpack %3 inner_dims_pos = [0] inner_tiles = [2] into %4 : tensor<2x2xf32> -> tensor<4xf32>
  %5 = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
      ins(%5 : tensor<4xf32>) outs(%1 : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  "test.use"(%4, %5) : (tensor<4xf32>, tensor<4xf32>) -> ()
}
