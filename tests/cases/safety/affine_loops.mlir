// CASE: affine-jam
// EXPECT: applied
// WHY: Each element needs the one above it, which the copy before has just written.
func.func @sweep(%from: memref<8x8xi64>, %to: memref<8x8xi64>) {
  affine.for %i = 1 to 8 {
    affine.for %j = 1 to 6 {
      %x = affine.load %to[%i - 1, %j] : memref<8x8xi64>
      %n = arith.index_cast %j : index to i64
      %y = arith.addi %x, %n : i64
      affine.store %y, %to[%i, %j] : memref<8x8xi64>
    }
  } {here}
  return
}
func.func @main() -> i64 {
  %m = memref.alloca() : memref<8x8xi64>
  affine.for %k = 0 to 64 {
    %x = arith.index_cast %k : index to i64
    affine.store %x, %m[%k floordiv 8, %k mod 8] : memref<8x8xi64>
  }
  func.call @sweep(%m, %m) : (memref<8x8xi64>, memref<8x8xi64>) -> ()
  %three = arith.constant 3 : i64
  %digest = affine.for %k = 0 to 64 iter_args(%sum = %three) -> i64 {
    %x = affine.load %m[%k floordiv 8, %k mod 8] : memref<8x8xi64>
    %scaled = arith.muli %sum, %three : i64
    %next = arith.addi %scaled, %x : i64
    affine.yield %next : i64
  }
  return %digest : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match attributes {here} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll_and_jam %loop {factor = 3} : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: affine-jam-skewed
// EXPECT: refused
// WHY: Each element needs one from a later column of the row above.
func.func @sweep(%from: memref<8x8xi64>, %to: memref<8x8xi64>) {
  affine.for %i = 1 to 8 {
    affine.for %j = 1 to 6 {
      %x = affine.load %to[%i - 1, %j + 1] : memref<8x8xi64>
      %n = arith.index_cast %j : index to i64
      %y = arith.addi %x, %n : i64
      affine.store %y, %to[%i, %j] : memref<8x8xi64>
    }
  } {here}
  return
}
func.func @main() -> i64 {
  %m = memref.alloca() : memref<8x8xi64>
  affine.for %k = 0 to 64 {
    %x = arith.index_cast %k : index to i64
    affine.store %x, %m[%k floordiv 8, %k mod 8] : memref<8x8xi64>
  }
  func.call @sweep(%m, %m) : (memref<8x8xi64>, memref<8x8xi64>) -> ()
  %three = arith.constant 3 : i64
  %digest = affine.for %k = 0 to 64 iter_args(%sum = %three) -> i64 {
    %x = affine.load %m[%k floordiv 8, %k mod 8] : memref<8x8xi64>
    %scaled = arith.muli %sum, %three : i64
    %next = arith.addi %scaled, %x : i64
    affine.yield %next : i64
  }
  return %digest : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match attributes {here} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll_and_jam %loop {factor = 3} : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: affine-jam-overlapping
// EXPECT: safe
// WHY: The same, but only the caller knows that the two buffers are one.
func.func @sweep(%from: memref<8x8xi64>, %to: memref<8x8xi64>) {
  affine.for %i = 1 to 8 {
    affine.for %j = 1 to 6 {
      %x = affine.load %from[%i - 1, %j + 1] : memref<8x8xi64>
      %n = arith.index_cast %j : index to i64
      %y = arith.addi %x, %n : i64
      affine.store %y, %to[%i, %j] : memref<8x8xi64>
    }
  } {here}
  return
}
func.func @main() -> i64 {
  %m = memref.alloca() : memref<8x8xi64>
  affine.for %k = 0 to 64 {
    %x = arith.index_cast %k : index to i64
    affine.store %x, %m[%k floordiv 8, %k mod 8] : memref<8x8xi64>
  }
  func.call @sweep(%m, %m) : (memref<8x8xi64>, memref<8x8xi64>) -> ()
  %three = arith.constant 3 : i64
  %digest = affine.for %k = 0 to 64 iter_args(%sum = %three) -> i64 {
    %x = affine.load %m[%k floordiv 8, %k mod 8] : memref<8x8xi64>
    %scaled = arith.muli %sum, %three : i64
    %next = arith.addi %scaled, %x : i64
    affine.yield %next : i64
  }
  return %digest : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match attributes {here} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll_and_jam %loop {factor = 3} : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: affine-jam-triangle
// EXPECT: refused
// WHY: The rows differ in length.
func.func @sweep(%from: memref<8x8xi64>, %to: memref<8x8xi64>) {
  affine.for %i = 1 to 8 {
    affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
      %x = affine.load %to[%i, %j] : memref<8x8xi64>
      %n = arith.index_cast %j : index to i64
      %y = arith.addi %x, %n : i64
      affine.store %y, %to[%i, %j] : memref<8x8xi64>
    }
  } {here}
  return
}
func.func @main() -> i64 {
  %m = memref.alloca() : memref<8x8xi64>
  affine.for %k = 0 to 64 {
    %x = arith.index_cast %k : index to i64
    affine.store %x, %m[%k floordiv 8, %k mod 8] : memref<8x8xi64>
  }
  func.call @sweep(%m, %m) : (memref<8x8xi64>, memref<8x8xi64>) -> ()
  %three = arith.constant 3 : i64
  %digest = affine.for %k = 0 to 64 iter_args(%sum = %three) -> i64 {
    %x = affine.load %m[%k floordiv 8, %k mod 8] : memref<8x8xi64>
    %scaled = arith.muli %sum, %three : i64
    %next = arith.addi %scaled, %x : i64
    affine.yield %next : i64
  }
  return %digest : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match attributes {here} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll_and_jam %loop {factor = 3} : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: affine-coalesce
// EXPECT: applied
// WHY: The loops start above 0, and their steps do not divide their ranges.
func.func @sweep(%from: memref<8x8xi64>, %to: memref<8x8xi64>) {
  affine.for %i = 1 to 8 step 2 {
    affine.for %j = 2 to 7 step 3 {
      %x = affine.load %to[%i - 1, %j + 1] : memref<8x8xi64>
      %n = arith.index_cast %j : index to i64
      %y = arith.addi %x, %n : i64
      affine.store %y, %to[%i, %j] : memref<8x8xi64>
    }
  } {here}
  return
}
func.func @main() -> i64 {
  %m = memref.alloca() : memref<8x8xi64>
  affine.for %k = 0 to 64 {
    %x = arith.index_cast %k : index to i64
    affine.store %x, %m[%k floordiv 8, %k mod 8] : memref<8x8xi64>
  }
  func.call @sweep(%m, %m) : (memref<8x8xi64>, memref<8x8xi64>) -> ()
  %three = arith.constant 3 : i64
  %digest = affine.for %k = 0 to 64 iter_args(%sum = %three) -> i64 {
    %x = affine.load %m[%k floordiv 8, %k mod 8] : memref<8x8xi64>
    %scaled = arith.muli %sum, %three : i64
    %next = arith.addi %scaled, %x : i64
    affine.yield %next : i64
  }
  return %digest : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match attributes {here} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.coalesce %loop : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: affine-coalesce-triangle
// EXPECT: refused
// WHY: The rows differ in length.
func.func @sweep(%from: memref<8x8xi64>, %to: memref<8x8xi64>) {
  affine.for %i = 1 to 8 {
    affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
      %x = affine.load %to[%i, %j] : memref<8x8xi64>
      %n = arith.index_cast %j : index to i64
      %y = arith.addi %x, %n : i64
      affine.store %y, %to[%i, %j] : memref<8x8xi64>
    }
  } {here}
  return
}
func.func @main() -> i64 {
  %m = memref.alloca() : memref<8x8xi64>
  affine.for %k = 0 to 64 {
    %x = arith.index_cast %k : index to i64
    affine.store %x, %m[%k floordiv 8, %k mod 8] : memref<8x8xi64>
  }
  func.call @sweep(%m, %m) : (memref<8x8xi64>, memref<8x8xi64>) -> ()
  %three = arith.constant 3 : i64
  %digest = affine.for %k = 0 to 64 iter_args(%sum = %three) -> i64 {
    %x = affine.load %m[%k floordiv 8, %k mod 8] : memref<8x8xi64>
    %scaled = arith.muli %sum, %three : i64
    %next = arith.addi %scaled, %x : i64
    affine.yield %next : i64
  }
  return %digest : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match attributes {here} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.coalesce %loop : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
