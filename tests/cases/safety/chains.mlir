// CASE: slice-put-back-under-a-mask
// EXPECT: applied
// VALUE: 92345678
// WHY: The lanes that are masked off keep the old elements, so the fill needs a buffer of its own.
func.func @kernel(%t: tensor<8xi64>) -> tensor<8xi64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i64
  %s = tensor.extract_slice %t[0] [4] [1] : tensor<8xi64> to tensor<4xi64>
  %u = linalg.fill ins(%nine : i64) outs(%s : tensor<4xi64>) -> tensor<4xi64>
  %v = vector.transfer_read %u[%c0], %nine {in_bounds = [true]} : tensor<4xi64>, vector<4xi64>
  %mask = vector.create_mask %c1 : vector<4xi1>
  %r = vector.transfer_write %v, %t[%c0], %mask {in_bounds = [true]} : vector<4xi64>, tensor<8xi64>
  return %r : tensor<8xi64>
}
func.func @main() -> i64 {
  %t = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8]> : tensor<8xi64>
  %r = call @kernel(%t) : (tensor<8xi64>) -> tensor<8xi64>
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i64
  %places = arith.constant dense<[10000000, 1000000, 100000, 10000, 1000, 100, 10, 1]> : vector<8xi64>
  %digits = vector.transfer_read %r[%c0], %zero : tensor<8xi64>, vector<8xi64>
  %terms = arith.muli %digits, %places : vector<8xi64>
  %number = vector.reduction <add>, %terms : vector<8xi64> into i64
  return %number : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    %module = transform.bufferization.one_shot_bufferize %root {bufferize_function_boundaries = true} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: slice-put-back-in-part
// EXPECT: applied
// VALUE: 99345678
// WHY: The write replaces half of the slice that was filled.
func.func @kernel(%t: tensor<8xi64>) -> tensor<8xi64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i64
  %s = tensor.extract_slice %t[0] [4] [1] : tensor<8xi64> to tensor<4xi64>
  %u = linalg.fill ins(%nine : i64) outs(%s : tensor<4xi64>) -> tensor<4xi64>
  %v = vector.transfer_read %u[%c1], %nine {in_bounds = [true]} : tensor<4xi64>, vector<2xi64>
  %r = vector.transfer_write %v, %t[%c0] {in_bounds = [true]} : vector<2xi64>, tensor<8xi64>
  return %r : tensor<8xi64>
}
func.func @main() -> i64 {
  %t = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8]> : tensor<8xi64>
  %r = call @kernel(%t) : (tensor<8xi64>) -> tensor<8xi64>
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i64
  %places = arith.constant dense<[10000000, 1000000, 100000, 10000, 1000, 100, 10, 1]> : vector<8xi64>
  %digits = vector.transfer_read %r[%c0], %zero : tensor<8xi64>, vector<8xi64>
  %terms = arith.muli %digits, %places : vector<8xi64>
  %number = vector.reduction <add>, %terms : vector<8xi64> into i64
  return %number : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    %module = transform.bufferization.one_shot_bufferize %root {bufferize_function_boundaries = true} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: thread-reads-another-slice
// EXPECT: applied
// VALUE: 56781234
// WHY: Each thread must see the other's elements as they were before the loop.
func.func @kernel(%t: tensor<8xi64>) -> tensor<8xi64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i64
  %r = scf.forall (%i) = (0) to (8) step (4) shared_outs(%o = %t) -> tensor<8xi64> {
    %other = affine.apply affine_map<(d0) -> (4 - d0)>(%i)
    %v = vector.transfer_read %o[%other], %nine {in_bounds = [true]} : tensor<8xi64>, vector<4xi64>
    %s = tensor.extract_slice %o[%i] [4] [1] : tensor<8xi64> to tensor<4xi64>
    %u = vector.transfer_write %v, %s[%c0] {in_bounds = [true]} : vector<4xi64>, tensor<4xi64>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %u into %o[%i] [4] [1] : tensor<4xi64> into tensor<8xi64>
    }
  }
  return %r : tensor<8xi64>
}
func.func @main() -> i64 {
  %t = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8]> : tensor<8xi64>
  %r = call @kernel(%t) : (tensor<8xi64>) -> tensor<8xi64>
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i64
  %places = arith.constant dense<[10000000, 1000000, 100000, 10000, 1000, 100, 10, 1]> : vector<8xi64>
  %digits = vector.transfer_read %r[%c0], %zero : tensor<8xi64>, vector<8xi64>
  %terms = arith.muli %digits, %places : vector<8xi64>
  %number = vector.reduction <add>, %terms : vector<8xi64> into i64
  return %number : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    %module = transform.bufferization.one_shot_bufferize %root {bufferize_function_boundaries = true} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
