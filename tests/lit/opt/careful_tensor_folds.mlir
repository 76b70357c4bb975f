// Folds that would change a value or make invalid IR, some of which MLIR makes.
// RUN: rrc-opt %s --allow-unregistered-dialect --canonicalize=test-convergence | FileCheck %s

// The memory may have changed by the time of the extract.
// CHECK-LABEL: @generator_reads_memory
// CHECK: tensor.generate
// CHECK: memref.store
// CHECK: tensor.extract
func.func @generator_reads_memory(%m: memref<4xf32>, %i: index, %x: f32) -> f32 {
  %0 = tensor.generate {
  ^bb0(%j: index):
    %old = memref.load %m[%j] : memref<4xf32>
    tensor.yield %old : f32
  } : tensor<4xf32>
  memref.store %x, %m[%i] : memref<4xf32>
  %1 = tensor.extract %0[%i] : tensor<4xf32>
  return %1 : f32
}

// CHECK-LABEL: @pad_that_shifts
// CHECK: tensor.pad %arg0 low[1] high[-1]
func.func @pad_that_shifts(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %0 = tensor.pad %t low[1] high[-1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @loop_that_grows
// CHECK: scf.for {{.*}} -> (tensor<?xf32>)
func.func @loop_that_grows(%t: tensor<1xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %any = tensor.cast %t : tensor<1xf32> to tensor<?xf32>
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %any) -> tensor<?xf32> {
    %b = tensor.concat dim(0) %a, %a : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %b : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}

// With no elements, the number of rows can be anything.
// CHECK-LABEL: @reshape_without_elements
// CHECK: tensor.expand_shape {{.*}} output_shape [%arg1, 0]
func.func @reshape_without_elements(%t: tensor<?x0xf32>, %n: index) -> tensor<?x0xf32> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x0xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%n, 0] : tensor<?xf32> into tensor<?x0xf32>
  return %1 : tensor<?x0xf32>
}

// CHECK-LABEL: @slice_keeps_its_dimensions
// CHECK: tensor.extract_slice %arg0[0, %arg1, 0] [1, 4, 1]
func.func @slice_keeps_its_dimensions(%t: tensor<1x8x1xf32>, %i: index) -> tensor<1x4xf32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.extract_slice %t[%c0, %i, 0] [1, 4, 1] [1, 1, 1] : tensor<1x8x1xf32> to tensor<1x4xf32>
  return %0 : tensor<1x4xf32>
}

// CHECK-LABEL: @column_out_of_bounds
// CHECK: tensor.extract
func.func @column_out_of_bounds(%a: f32, %b: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.from_elements %a, %b : tensor<2x1xf32>
  %1 = tensor.extract %0[%c0, %c1] : tensor<2x1xf32>
  return %1 : f32
}

// CHECK-LABEL: @vast_constant
// CHECK: dense<1.000000e+00> : tensor<4000000000x2000000000xf32>
func.func @vast_constant() -> tensor<4000000000x2000000000xf32> {
  %x = arith.constant 1.0 : f32
  %0 = tensor.splat %x : tensor<8000000000000000000xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [4000000000, 2000000000]
      : tensor<8000000000000000000xf32> into tensor<4000000000x2000000000xf32>
  return %1 : tensor<4000000000x2000000000xf32>
}
