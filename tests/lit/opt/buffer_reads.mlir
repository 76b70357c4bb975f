// RUN: rrc-opt --canonicalize %s | FileCheck %s

// The first transpose reads the buffer before the store, so the two must not cancel.
// CHECK-LABEL: func @store_between
// CHECK:         %[[TURNED:.*]] = linalg.transpose
// CHECK-NEXT:    memref.store
// CHECK-NEXT:    linalg.transpose ins(%[[TURNED]] :
func.func @store_between(%b: memref<2x2xi64>, %i: index, %x: i64) -> tensor<2x2xi64> {
  %t = bufferization.to_tensor %b restrict : memref<2x2xi64> to tensor<2x2xi64>
  %e = tensor.empty() : tensor<2x2xi64>
  %turned = linalg.transpose ins(%t : tensor<2x2xi64>) outs(%e : tensor<2x2xi64>) permutation = [1, 0]
  memref.store %x, %b[%i, %i] : memref<2x2xi64>
  %r = linalg.transpose ins(%turned : tensor<2x2xi64>) outs(%e : tensor<2x2xi64>) permutation = [1, 0]
  return %r : tensor<2x2xi64>
}

// CHECK-LABEL: func @no_store
// CHECK-NEXT:    %[[TENSOR:.*]] = bufferization.to_tensor
// CHECK-NEXT:    return %[[TENSOR]]
func.func @no_store(%b: memref<2x2xi64>) -> tensor<2x2xi64> {
  %t = bufferization.to_tensor %b restrict : memref<2x2xi64> to tensor<2x2xi64>
  %e = tensor.empty() : tensor<2x2xi64>
  %turned = linalg.transpose ins(%t : tensor<2x2xi64>) outs(%e : tensor<2x2xi64>) permutation = [1, 0]
  %r = linalg.transpose ins(%turned : tensor<2x2xi64>) outs(%e : tensor<2x2xi64>) permutation = [1, 0]
  return %r : tensor<2x2xi64>
}
