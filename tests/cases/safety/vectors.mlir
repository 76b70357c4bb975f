// CASE: jam-clipped-transfers
// EXPECT: applied
// WHY: The last transfer of a row stops at its end, and does not reach into the next row.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c10 = arith.constant 10 : index
  %zero = arith.constant 0 : i64
  %three = arith.constant dense<3> : vector<4xi64>
  %a = memref.alloca() : memref<10x10xi64>
  %ones = arith.constant dense<1> : vector<10x10xi64>
  vector.transfer_write %ones, %a[%c0, %c0] : vector<10x10xi64>, memref<10x10xi64>
  %mask = vector.constant_mask [3] : vector<4xi1>
  scf.for %i = %c0 to %c8 step %c1 {
    scf.for %j = %c0 to %c10 step %c4 {
      %v = vector.transfer_read %a[%i, %j], %zero : memref<10x10xi64>, vector<4xi64>
      %w = arith.muli %v, %three : vector<4xi64>
      vector.mask %mask { vector.transfer_write %w, %a[%i, %j] : vector<4xi64>, memref<10x10xi64> } : vector<4xi1>
    }
  } {outer}
  %all = vector.transfer_read %a[%c0, %c0], %zero : memref<10x10xi64>, vector<10x10xi64>
  %flat = vector.shape_cast %all : vector<10x10xi64> to vector<100xi64>
  %sum = vector.reduction <add>, %flat : vector<100xi64> into i64
  return %sum : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %outer {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: jam-transfer-of-a-column
// EXPECT: refused
// WHY: The read runs down a column, and so over rows that later iterations write.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c10 = arith.constant 10 : index
  %zero = arith.constant 0 : i64
  %three = arith.constant dense<3> : vector<4xi64>
  %a = memref.alloca() : memref<10x10xi64>
  %ones = arith.constant dense<1> : vector<10x10xi64>
  vector.transfer_write %ones, %a[%c0, %c0] : vector<10x10xi64>, memref<10x10xi64>
  %mask = vector.constant_mask [3] : vector<4xi1>
  scf.for %i = %c0 to %c8 step %c1 {
    scf.for %j = %c0 to %c10 step %c4 {
      %v = vector.transfer_read %a[%i, %c4], %zero {permutation_map = affine_map<(i, j) -> (i)>} : memref<10x10xi64>, vector<4xi64>
      %w = arith.muli %v, %three : vector<4xi64>
      vector.mask %mask { vector.transfer_write %w, %a[%i, %j] : vector<4xi64>, memref<10x10xi64> } : vector<4xi1>
    }
  } {outer}
  %all = vector.transfer_read %a[%c0, %c0], %zero : memref<10x10xi64>, vector<10x10xi64>
  %flat = vector.shape_cast %all : vector<10x10xi64> to vector<100xi64>
  %sum = vector.reduction <add>, %flat : vector<100xi64> into i64
  return %sum : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %outer {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: jam-gather
// EXPECT: refused
// WHY: A gather may read any element, and here reads what other iterations write.
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c10 = arith.constant 10 : index
  %zero = arith.constant 0 : i64
  %three = arith.constant dense<3> : vector<4xi64>
  %a = memref.alloca() : memref<10x10xi64>
  %ones = arith.constant dense<1> : vector<10x10xi64>
  vector.transfer_write %ones, %a[%c0, %c0] : vector<10x10xi64>, memref<10x10xi64>
  %mask = vector.constant_mask [3] : vector<4xi1>
  scf.for %i = %c0 to %c8 step %c1 {
    scf.for %j = %c0 to %c10 step %c4 {
      %far = arith.constant dense<[4, 10, 11, 0]> : vector<4xi32>
      %v = vector.gather %a[%i, %j] [%far], %mask, %three : memref<10x10xi64>, vector<4xi32>, vector<4xi1>, vector<4xi64> into vector<4xi64>
      %w = arith.muli %v, %three : vector<4xi64>
      vector.transfer_write %w, %a[%i, %j] : vector<4xi64>, memref<10x10xi64>
    }
  } {outer}
  %all = vector.transfer_read %a[%c0, %c0], %zero : memref<10x10xi64>, vector<10x10xi64>
  %flat = vector.shape_cast %all : vector<10x10xi64> to vector<100xi64>
  %sum = vector.reduction <add>, %flat : vector<100xi64> into i64
  return %sum : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %outer {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
