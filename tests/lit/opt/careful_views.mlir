// Where MLIR would read other elements than the program does, the view stays.
// RUN: rrc-opt %s --fold-memref-alias-ops --affine-fold-memref-alias-ops | FileCheck %s

// CHECK-LABEL: @every_other_row
// CHECK: vector.load %subview
func.func @every_other_row(%m: memref<8x8xf32>, %i: index) -> vector<2x4xf32> {
  %s = memref.subview %m[0, 0] [4, 8] [2, 1] : memref<8x8xf32> to memref<4x8xf32, strided<[16, 1]>>
  %v = vector.load %s[%i, %i] : memref<4x8xf32, strided<[16, 1]>>, vector<2x4xf32>
  return %v : vector<2x4xf32>
}

// CHECK-LABEL: @padded_row
// CHECK: vector.transfer_read %expand_shape
func.func @padded_row(%m: memref<32xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %e = memref.expand_shape %m [[0, 1]] output_shape [4, 8] : memref<32xf32> into memref<4x8xf32>
  %v = vector.transfer_read %e[%i, %i], %pad : memref<4x8xf32>, vector<4xf32>
  return %v : vector<4xf32>
}

// CHECK-LABEL: @offset_is_not_affine
// CHECK: affine.store %{{.*}}, %subview
func.func @offset_is_not_affine(%m: memref<32xindex>) {
  affine.for %i = 0 to 4 {
    %at = affine.load %m[%i] : memref<32xindex>
    %s = memref.subview %m[%at] [4] [1] : memref<32xindex> to memref<4xindex, strided<[1], offset: ?>>
    affine.store %at, %s[%i] : memref<4xindex, strided<[1], offset: ?>>
  }
  return
}
