// The distances of a gather or a scatter count a tensor's elements, so its buffer must have no gaps.
// RUN: rrc-opt %s --one-shot-bufferize | FileCheck %s

// CHECK-LABEL: func.func @columns
// CHECK:         %[[VIEW:.*]] = memref.subview
// CHECK:         memref.copy %[[VIEW]], %[[READ:[a-z_0-9]*]] : {{.*}} to memref<4x2xf32>
// CHECK-NEXT:    vector.gather %[[READ]][
// CHECK:         memref.copy %[[VIEW]], %[[WRITTEN:[a-z_0-9]*]] : {{.*}} to memref<4x2xf32>
// CHECK-NEXT:    vector.scatter %[[WRITTEN]][
// CHECK-NEXT:    memref.copy %[[WRITTEN]], %[[VIEW]]
func.func @columns(%at: vector<2xindex>, %mask: vector<2xi1>, %rest: vector<2xf32>) -> tensor<4x2xf32> {
  %c0 = arith.constant 0 : index
  %whole = bufferization.alloc_tensor() : tensor<4x8xf32>
  %part = tensor.extract_slice %whole[0, 1] [4, 2] [1, 1] : tensor<4x8xf32> to tensor<4x2xf32>
  %v = vector.gather %part[%c0, %c0] [%at], %mask, %rest
    : tensor<4x2xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  %r = vector.scatter %part[%c0, %c0] [%at], %mask, %v
    : tensor<4x2xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @rows
// CHECK:         %[[VIEW:.*]] = memref.subview
// CHECK-NEXT:    vector.gather %[[VIEW]][
func.func @rows(%at: vector<2xindex>, %mask: vector<2xi1>, %rest: vector<2xf32>) -> vector<2xf32> {
  %c0 = arith.constant 0 : index
  %whole = bufferization.alloc_tensor() : tensor<4x8xf32>
  %part = tensor.extract_slice %whole[1, 0] [2, 8] [1, 1] : tensor<4x8xf32> to tensor<2x8xf32>
  %v = vector.gather %part[%c0, %c0] [%at], %mask, %rest
    : tensor<2x8xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return %v : vector<2xf32>
}
