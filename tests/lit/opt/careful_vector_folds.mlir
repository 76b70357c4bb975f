// Folds that would change a value if they ignored a mask, an order or an overlap.
// RUN: rrc-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @nothing_reduced
// CHECK: arith.mulf %arg1, %arg0
func.func @nothing_reduced(%v: vector<2xf32>, %acc: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.multi_reduction <mul>, %v, %acc [] : vector<2xf32> to vector<2xf32>
  return %0 : vector<2xf32>
}

// CHECK-LABEL: @masked_off_lane
// CHECK: vector.mask
func.func @masked_off_lane(%v: vector<1xf32>, %m: vector<1xi1>) -> f32 {
  %0 = vector.mask %m { vector.reduction <add>, %v : vector<1xf32> into f32 } : vector<1xi1> -> f32
  return %0 : f32
}

#k = affine_map<(k) -> (k)>
#traits = {indexing_maps = [#k, #k, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
// CHECK-LABEL: @rounding
// CHECK: vector.contract {{.*}} %arg0, %arg0, %cst
// CHECK: arith.addf
// CHECK: vector.contract {{.*}} %arg0, %arg0, %arg1
// CHECK-NEXT: return
func.func @rounding(%v: vector<4xf32>, %x: f32) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %0 = vector.contract #traits %v, %v, %zero : vector<4xf32>, vector<4xf32> into f32
  %1 = arith.addf %0, %x : f32
  %2 = arith.addf %0, %x fastmath<reassoc> : f32
  return %1, %2 : f32, f32
}

// CHECK-LABEL: @reshaped_copies
// CHECK: vector.shape_cast
func.func @reshaped_copies(%v: vector<2x1xf32>) -> vector<2x2x2xf32> {
  %0 = vector.broadcast %v : vector<2x1xf32> to vector<2x4xf32>
  %1 = vector.shape_cast %0 : vector<2x4xf32> to vector<2x2x2xf32>
  return %1 : vector<2x2x2xf32>
}

// CHECK-LABEL: @masked_read_after_write
// CHECK: vector.mask {{.*}} vector.transfer_read
func.func @masked_read_after_write(%t: tensor<4xf32>, %v: vector<4xf32>, %m: vector<4xi1>, %p: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0] : vector<4xf32>, tensor<4xf32>
  %1 = vector.mask %m { vector.transfer_read %0[%c0], %p : tensor<4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %1 : vector<4xf32>
}

#column = affine_map<(i, j) -> (i)>
// CHECK-LABEL: @overlapping_columns
// CHECK: vector.transfer_read
func.func @overlapping_columns(%t: tensor<8x8xf32>, %v: vector<4xf32>, %w: vector<4xf32>, %p: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = vector.transfer_write %v, %t[%c0, %c0] {permutation_map = #column} : vector<4xf32>, tensor<8x8xf32>
  %1 = vector.transfer_write %w, %0[%c1, %c0] {permutation_map = #column} : vector<4xf32>, tensor<8x8xf32>
  %2 = vector.transfer_read %1[%c0, %c0], %p {permutation_map = #column} : tensor<8x8xf32>, vector<4xf32>
  return %2 : vector<4xf32>
}

// CHECK-LABEL: @strided_gather
// CHECK: vector.gather
func.func @strided_gather(%b: memref<?xf32, strided<[2]>>, %i: index, %m: vector<4xi1>, %v: vector<4xf32>) -> vector<4xf32> {
  %steps = vector.step : vector<4xindex>
  %0 = vector.gather %b[%i] [%steps], %m, %v
      : memref<?xf32, strided<[2]>>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %0 : vector<4xf32>
}

// A mask has no room for the cast that its result would need.
// CHECK-LABEL: @masked_write_to_cast
// CHECK: tensor.cast
// CHECK-NEXT: vector.mask
func.func @masked_write_to_cast(%t: tensor<4xf32>, %v: vector<4xf32>, %m: vector<4xi1>, %i: index) -> tensor<?xf32> {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = vector.mask %m { vector.transfer_write %v, %0[%i] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %1 : tensor<?xf32>
}
