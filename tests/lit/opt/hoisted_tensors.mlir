// An op on tensors may go out of bounds, so it leaves only a loop that is sure to run it.
// RUN: rrc-opt %s --loop-invariant-code-motion | FileCheck %s
// RUN: rrc-opt %s --loop-invariant-code-motion -o %t.mlir && rrc run %t.mlir -O none
// RUN: rrc-opt %s --rrc-kernel-point -o %t.mlir && rrc run %t.mlir -O none

// CHECK-LABEL: @may_not_run
// CHECK:         tensor.dim
// CHECK:         scf.for
// CHECK:           vector.transfer_read
// CHECK:           tensor.insert_slice
func.func @may_not_run(%t: tensor<?xf32>, %far: index, %n: index) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %pair = arith.constant dense<1.0> : tensor<2xf32>
  scf.for %i = %c0 to %n step %c1 {
    %size = tensor.dim %t, %c0 : tensor<?xf32>
    %v = vector.transfer_read %t[%far], %zero {in_bounds = [true]} : tensor<?xf32>, vector<2xf32>
    %u = tensor.insert_slice %pair into %t[%far] [2] [1] : tensor<2xf32> into tensor<?xf32>
    %x = tensor.extract %u[%i] : tensor<?xf32>
    vector.print %v : vector<2xf32>
    vector.print %x : f32
    vector.print %size : index
  }
  return
}

// CHECK-LABEL: @static_shapes
// CHECK:         tensor.collapse_shape
// CHECK:         scf.for
// CHECK:           tensor.gather
// CHECK:           tensor.pad
func.func @static_shapes(%t: tensor<1x4xi32>, %at: tensor<2x1xi32>, %x: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %flat = tensor.collapse_shape %t [[0, 1]] : tensor<1x4xi32> into tensor<4xi32>
    %picked = tensor.gather %flat[%at] gather_dims([0]) : (tensor<4xi32>, tensor<2x1xi32>) -> tensor<2x1xi32>
    %padded = tensor.pad %flat low[1] high[0] {
    ^bb0(%k: index):
      %quotient = arith.divui %x, %x : i32
      tensor.yield %quotient : i32
    } : tensor<4xi32> to tensor<5xi32>
  }
  return
}

// CHECK-LABEL: @runs
// CHECK:         vector.transfer_read
// CHECK:         scf.for
// CHECK:           cf.assert
// CHECK:           vector.transfer_read
func.func @runs(%t: tensor<?xf32>, %near: index, %far: index, %fits: i1) {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %v = vector.transfer_read %t[%near], %zero {in_bounds = [true]} : tensor<?xf32>, vector<2xf32>
    cf.assert %fits, "too far"
    %w = vector.transfer_read %t[%far], %zero {in_bounds = [true]} : tensor<?xf32>, vector<2xf32>
    vector.print %v : vector<2xf32>
    vector.print %w : vector<2xf32>
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %far = arith.constant 100000000000 : index
  %t = arith.constant dense<0.0> : tensor<2xf32>
  %any = tensor.cast %t : tensor<2xf32> to tensor<?xf32>
  func.call @may_not_run(%any, %far, %c0) : (tensor<?xf32>, index, index) -> ()
  return
}
