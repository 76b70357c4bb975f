// CASE: jam-subscript-wraps
// EXPECT: refused
// WHY: Sixteen times the step is 2^64, so every iteration has row 0.
memref.global "private" @grid : memref<8x8xi64> = dense<3>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %c16 = arith.constant 16 : index
  %seven = arith.constant 7 : i64
  %a = memref.get_global @grid : memref<8x8xi64>
  %vast = arith.constant 1152921504606846976 : index
  %end = arith.muli %vast, %c4 : index
  scf.for %i = %c0 to %end step %vast {
    %row = arith.muli %i, %c16 : index
    scf.for %j = %c0 to %c7 step %c1 {
      %right = arith.addi %j, %c1 : index
      %v = memref.load %a[%row, %right] : memref<8x8xi64>
      %w = arith.muli %v, %seven : i64
      memref.store %w, %a[%row, %j] : memref<8x8xi64>
    }
  } {outer}
  %digest = func.call @digest(%a, %seven) : (memref<8x8xi64>, i64) -> i64
  return %digest : i64
}
func.func private @digest(%m: memref<8x8xi64>, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %k = arith.constant 1000003 : i64
  %flat = memref.collapse_shape %m [[0, 1]] : memref<8x8xi64> into memref<64xi64>
  %r = scf.for %i = %c0 to %c64 step %c1 iter_args(%h = %start) -> (i64) {
    %old = memref.load %flat[%i] : memref<64xi64>
    %p = arith.muli %h, %k : i64
    %s = arith.addi %p, %old : i64
    scf.yield %s : i64
  }
  return %r : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %outer {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: jam-offset-wraps
// EXPECT: refused
// WHY: The two offsets add up to 2^64.
memref.global "private" @grid : memref<8x8xi64> = dense<3>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  %seven = arith.constant 7 : i64
  %a = memref.get_global @grid : memref<8x8xi64>
  %least = arith.constant -9223372036854775808 : index
  scf.for %i = %c0 to %c6 step %c1 {
    %next = arith.addi %i, %c1 : index
    %far = arith.addi %next, %least : index
    %below = arith.addi %far, %least : index
    scf.for %j = %c0 to %c7 step %c1 {
      %right = arith.addi %j, %c1 : index
      %v = memref.load %a[%i, %right] : memref<8x8xi64>
      %w = arith.muli %v, %seven : i64
      memref.store %w, %a[%below, %j] : memref<8x8xi64>
    }
  } {outer}
  %digest = func.call @digest(%a, %seven) : (memref<8x8xi64>, i64) -> i64
  return %digest : i64
}
func.func private @digest(%m: memref<8x8xi64>, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %k = arith.constant 1000003 : i64
  %flat = memref.collapse_shape %m [[0, 1]] : memref<8x8xi64> into memref<64xi64>
  %r = scf.for %i = %c0 to %c64 step %c1 iter_args(%h = %start) -> (i64) {
    %old = memref.load %flat[%i] : memref<64xi64>
    %p = arith.muli %h, %k : i64
    %s = arith.addi %p, %old : i64
    scf.yield %s : i64
  }
  return %r : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %outer {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: jam-vector-product
// EXPECT: applied
// WHY: The partial results of a reduction may be vectors.
memref.global "private" @grid : memref<8x8xi64> = dense<3>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %seven = arith.constant 7 : i64
  %a = memref.get_global @grid : memref<8x8xi64>
  %zeros = arith.constant dense<1> : vector<4xi64>
  %sums = scf.for %i = %c0 to %c7 step %c1 iter_args(%s = %zeros) -> (vector<4xi64>) {
    %t = scf.for %j = %c0 to %c8 step %c4 iter_args(%u = %s) -> (vector<4xi64>) {
      %v = vector.load %a[%i, %j] : memref<8x8xi64>, vector<4xi64>
      %w = arith.muli %u, %v : vector<4xi64>
      scf.yield %w : vector<4xi64>
    }
    scf.yield %t : vector<4xi64>
  } {outer}
  %r = vector.reduction <add>, %sums : vector<4xi64> into i64
  %digest = func.call @digest(%a, %r) : (memref<8x8xi64>, i64) -> i64
  return %digest : i64
}
func.func private @digest(%m: memref<8x8xi64>, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %k = arith.constant 1000003 : i64
  %flat = memref.collapse_shape %m [[0, 1]] : memref<8x8xi64> into memref<64xi64>
  %r = scf.for %i = %c0 to %c64 step %c1 iter_args(%h = %start) -> (i64) {
    %old = memref.load %flat[%i] : memref<64xi64>
    %p = arith.muli %h, %k : i64
    %s = arith.addi %p, %old : i64
    scf.yield %s : i64
  }
  return %r : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %outer {factor = 3} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: unroll-i128
// EXPECT: safe
// WHY: The bounds lie on both sides of 2^64.
memref.global "private" @grid : memref<8x8xi64> = dense<3>
func.func @main() -> i64 {
  %seven = arith.constant 7 : i64
  %a = memref.get_global @grid : memref<8x8xi64>
  %low = arith.constant 18446744073709551613 : i128
  %high = arith.constant 18446744073709551620 : i128
  %one = arith.constant 1 : i128
  %r = scf.for %i = %low to %high step %one iter_args(%s = %seven) -> (i64) : i128 {
    %t = scf.for %j = %low to %high step %one iter_args(%u = %s) -> (i64) : i128 {
      %p = arith.muli %i, %j : i128
      %q = arith.trunci %p : i128 to i64
      %w = arith.addi %u, %q : i64
      scf.yield %w : i64
    }
    scf.yield %t : i64
  } {outer}
  %digest = func.call @digest(%a, %r) : (memref<8x8xi64>, i64) -> i64
  return %digest : i64
}
func.func private @digest(%m: memref<8x8xi64>, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %k = arith.constant 1000003 : i64
  %flat = memref.collapse_shape %m [[0, 1]] : memref<8x8xi64> into memref<64xi64>
  %r = scf.for %i = %c0 to %c64 step %c1 iter_args(%h = %start) -> (i64) {
    %old = memref.load %flat[%i] : memref<64xi64>
    %p = arith.muli %h, %k : i64
    %s = arith.addi %p, %old : i64
    scf.yield %s : i64
  }
  return %r : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll %outer {factor = 3} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: jam-i128
// EXPECT: safe
// WHY: The bounds lie on both sides of 2^64.
memref.global "private" @grid : memref<8x8xi64> = dense<3>
func.func @main() -> i64 {
  %seven = arith.constant 7 : i64
  %a = memref.get_global @grid : memref<8x8xi64>
  %low = arith.constant 18446744073709551613 : i128
  %high = arith.constant 18446744073709551620 : i128
  %one = arith.constant 1 : i128
  %r = scf.for %i = %low to %high step %one iter_args(%s = %seven) -> (i64) : i128 {
    %t = scf.for %j = %low to %high step %one iter_args(%u = %s) -> (i64) : i128 {
      %p = arith.muli %i, %j : i128
      %q = arith.trunci %p : i128 to i64
      %w = arith.addi %u, %q : i64
      scf.yield %w : i64
    }
    scf.yield %t : i64
  } {outer}
  %digest = func.call @digest(%a, %r) : (memref<8x8xi64>, i64) -> i64
  return %digest : i64
}
func.func private @digest(%m: memref<8x8xi64>, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %k = arith.constant 1000003 : i64
  %flat = memref.collapse_shape %m [[0, 1]] : memref<8x8xi64> into memref<64xi64>
  %r = scf.for %i = %c0 to %c64 step %c1 iter_args(%h = %start) -> (i64) {
    %old = memref.load %flat[%i] : memref<64xi64>
    %p = arith.muli %h, %k : i64
    %s = arith.addi %p, %old : i64
    scf.yield %s : i64
  }
  return %r : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %outer {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: coalesce-i128
// EXPECT: safe
// WHY: The bounds lie on both sides of 2^64.
memref.global "private" @grid : memref<8x8xi64> = dense<3>
func.func @main() -> i64 {
  %seven = arith.constant 7 : i64
  %a = memref.get_global @grid : memref<8x8xi64>
  %low = arith.constant 18446744073709551613 : i128
  %high = arith.constant 18446744073709551620 : i128
  %one = arith.constant 1 : i128
  %r = scf.for %i = %low to %high step %one iter_args(%s = %seven) -> (i64) : i128 {
    %t = scf.for %j = %low to %high step %one iter_args(%u = %s) -> (i64) : i128 {
      %p = arith.muli %i, %j : i128
      %q = arith.trunci %p : i128 to i64
      %w = arith.addi %u, %q : i64
      scf.yield %w : i64
    }
    scf.yield %t : i64
  } {outer}
  %digest = func.call @digest(%a, %r) : (memref<8x8xi64>, i64) -> i64
  return %digest : i64
}
func.func private @digest(%m: memref<8x8xi64>, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %k = arith.constant 1000003 : i64
  %flat = memref.collapse_shape %m [[0, 1]] : memref<8x8xi64> into memref<64xi64>
  %r = scf.for %i = %c0 to %c64 step %c1 iter_args(%h = %start) -> (i64) {
    %old = memref.load %flat[%i] : memref<64xi64>
    %p = arith.muli %h, %k : i64
    %s = arith.addi %p, %old : i64
    scf.yield %s : i64
  }
  return %r : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %new = transform.loop.coalesce %outer : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: peel-i128
// EXPECT: safe
// WHY: The bounds lie on both sides of 2^64.
memref.global "private" @grid : memref<8x8xi64> = dense<3>
func.func @main() -> i64 {
  %seven = arith.constant 7 : i64
  %a = memref.get_global @grid : memref<8x8xi64>
  %low = arith.constant 18446744073709551613 : i128
  %high = arith.constant 18446744073709551620 : i128
  %one = arith.constant 1 : i128
  %r = scf.for %i = %low to %high step %one iter_args(%s = %seven) -> (i64) : i128 {
    %t = scf.for %j = %low to %high step %one iter_args(%u = %s) -> (i64) : i128 {
      %p = arith.muli %i, %j : i128
      %q = arith.trunci %p : i128 to i64
      %w = arith.addi %u, %q : i64
      scf.yield %w : i64
    }
    scf.yield %t : i64
  } {outer}
  %digest = func.call @digest(%a, %r) : (memref<8x8xi64>, i64) -> i64
  return %digest : i64
}
func.func private @digest(%m: memref<8x8xi64>, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %k = arith.constant 1000003 : i64
  %flat = memref.collapse_shape %m [[0, 1]] : memref<8x8xi64> into memref<64xi64>
  %r = scf.for %i = %c0 to %c64 step %c1 iter_args(%h = %start) -> (i64) {
    %old = memref.load %flat[%i] : memref<64xi64>
    %p = arith.muli %h, %k : i64
    %s = arith.addi %p, %old : i64
    scf.yield %s : i64
  }
  return %r : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %new:2 = transform.loop.peel %outer {peel_front = true} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: unroll-i2
// EXPECT: safe
// WHY: No factor fits the type.
memref.global "private" @grid : memref<8x8xi64> = dense<3>
func.func @main() -> i64 {
  %seven = arith.constant 7 : i64
  %a = memref.get_global @grid : memref<8x8xi64>
  %low = arith.constant -2 : i2
  %high = arith.constant 1 : i2
  %one = arith.constant 1 : i2
  %r = scf.for %i = %low to %high step %one iter_args(%s = %seven) -> (i64) : i2 {
    %t = scf.for %j = %low to %high step %one iter_args(%u = %s) -> (i64) : i2 {
      %p = arith.muli %i, %j : i2
      %q = arith.extsi %p : i2 to i64
      %w = arith.addi %u, %q : i64
      scf.yield %w : i64
    }
    scf.yield %t : i64
  } {outer}
  %digest = func.call @digest(%a, %r) : (memref<8x8xi64>, i64) -> i64
  return %digest : i64
}
func.func private @digest(%m: memref<8x8xi64>, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %k = arith.constant 1000003 : i64
  %flat = memref.collapse_shape %m [[0, 1]] : memref<8x8xi64> into memref<64xi64>
  %r = scf.for %i = %c0 to %c64 step %c1 iter_args(%h = %start) -> (i64) {
    %old = memref.load %flat[%i] : memref<64xi64>
    %p = arith.muli %h, %k : i64
    %s = arith.addi %p, %old : i64
    scf.yield %s : i64
  }
  return %r : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll %outer {factor = 3} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: jam-i2
// EXPECT: safe
// WHY: No factor fits the type.
memref.global "private" @grid : memref<8x8xi64> = dense<3>
func.func @main() -> i64 {
  %seven = arith.constant 7 : i64
  %a = memref.get_global @grid : memref<8x8xi64>
  %low = arith.constant -2 : i2
  %high = arith.constant 1 : i2
  %one = arith.constant 1 : i2
  %r = scf.for %i = %low to %high step %one iter_args(%s = %seven) -> (i64) : i2 {
    %t = scf.for %j = %low to %high step %one iter_args(%u = %s) -> (i64) : i2 {
      %p = arith.muli %i, %j : i2
      %q = arith.extsi %p : i2 to i64
      %w = arith.addi %u, %q : i64
      scf.yield %w : i64
    }
    scf.yield %t : i64
  } {outer}
  %digest = func.call @digest(%a, %r) : (memref<8x8xi64>, i64) -> i64
  return %digest : i64
}
func.func private @digest(%m: memref<8x8xi64>, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %k = arith.constant 1000003 : i64
  %flat = memref.collapse_shape %m [[0, 1]] : memref<8x8xi64> into memref<64xi64>
  %r = scf.for %i = %c0 to %c64 step %c1 iter_args(%h = %start) -> (i64) {
    %old = memref.load %flat[%i] : memref<64xi64>
    %p = arith.muli %h, %k : i64
    %s = arith.addi %p, %old : i64
    scf.yield %s : i64
  }
  return %r : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %outer {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: coalesce-i2
// EXPECT: safe
// WHY: No factor fits the type.
memref.global "private" @grid : memref<8x8xi64> = dense<3>
func.func @main() -> i64 {
  %seven = arith.constant 7 : i64
  %a = memref.get_global @grid : memref<8x8xi64>
  %low = arith.constant -2 : i2
  %high = arith.constant 1 : i2
  %one = arith.constant 1 : i2
  %r = scf.for %i = %low to %high step %one iter_args(%s = %seven) -> (i64) : i2 {
    %t = scf.for %j = %low to %high step %one iter_args(%u = %s) -> (i64) : i2 {
      %p = arith.muli %i, %j : i2
      %q = arith.extsi %p : i2 to i64
      %w = arith.addi %u, %q : i64
      scf.yield %w : i64
    }
    scf.yield %t : i64
  } {outer}
  %digest = func.call @digest(%a, %r) : (memref<8x8xi64>, i64) -> i64
  return %digest : i64
}
func.func private @digest(%m: memref<8x8xi64>, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %k = arith.constant 1000003 : i64
  %flat = memref.collapse_shape %m [[0, 1]] : memref<8x8xi64> into memref<64xi64>
  %r = scf.for %i = %c0 to %c64 step %c1 iter_args(%h = %start) -> (i64) {
    %old = memref.load %flat[%i] : memref<64xi64>
    %p = arith.muli %h, %k : i64
    %s = arith.addi %p, %old : i64
    scf.yield %s : i64
  }
  return %r : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %new = transform.loop.coalesce %outer : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: peel-i2
// EXPECT: safe
// WHY: No factor fits the type.
memref.global "private" @grid : memref<8x8xi64> = dense<3>
func.func @main() -> i64 {
  %seven = arith.constant 7 : i64
  %a = memref.get_global @grid : memref<8x8xi64>
  %low = arith.constant -2 : i2
  %high = arith.constant 1 : i2
  %one = arith.constant 1 : i2
  %r = scf.for %i = %low to %high step %one iter_args(%s = %seven) -> (i64) : i2 {
    %t = scf.for %j = %low to %high step %one iter_args(%u = %s) -> (i64) : i2 {
      %p = arith.muli %i, %j : i2
      %q = arith.extsi %p : i2 to i64
      %w = arith.addi %u, %q : i64
      scf.yield %w : i64
    }
    scf.yield %t : i64
  } {outer}
  %digest = func.call @digest(%a, %r) : (memref<8x8xi64>, i64) -> i64
  return %digest : i64
}
func.func private @digest(%m: memref<8x8xi64>, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %k = arith.constant 1000003 : i64
  %flat = memref.collapse_shape %m [[0, 1]] : memref<8x8xi64> into memref<64xi64>
  %r = scf.for %i = %c0 to %c64 step %c1 iter_args(%h = %start) -> (i64) {
    %old = memref.load %flat[%i] : memref<64xi64>
    %p = arith.muli %h, %k : i64
    %s = arith.addi %p, %old : i64
    scf.yield %s : i64
  }
  return %r : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %new:2 = transform.loop.peel %outer {peel_front = true} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: jam-after-a-kept-alternative
// EXPECT: refused
// WHY: The call that passes one buffer twice has been replaced by its copy.
memref.global "private" @grid : memref<8x8xi64> = dense<3>
func.func @main() -> i64 {
  %seven = arith.constant 7 : i64
  %a = memref.get_global @grid : memref<8x8xi64>
  func.call @kernel(%a, %a) : (memref<8x8xi64>, memref<8x8xi64>) -> ()
  %digest = func.call @digest(%a, %seven) : (memref<8x8xi64>, i64) -> i64
  return %digest : i64
}
func.func private @kernel(%from: memref<8x8xi64>, %to: memref<8x8xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %seven = arith.constant 7 : i64
  scf.for %i = %c0 to %c7 step %c1 {
    %below = arith.addi %i, %c1 : index
    scf.for %j = %c0 to %c7 step %c1 {
      %right = arith.addi %j, %c1 : index
      %v = memref.load %from[%i, %right] : memref<8x8xi64>
      %w = arith.muli %v, %seven : i64
      memref.store %w, %to[%below, %j] : memref<8x8xi64>
    }
  } {outer}
  return
}
func.func private @digest(%m: memref<8x8xi64>, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %k = arith.constant 1000003 : i64
  %flat = memref.collapse_shape %m [[0, 1]] : memref<8x8xi64> into memref<64xi64>
  %r = scf.for %i = %c0 to %c64 step %c1 iter_args(%h = %start) -> (i64) {
    %old = memref.load %flat[%i] : memref<64xi64>
    %p = arith.muli %h, %k : i64
    %s = arith.addi %p, %old : i64
    scf.yield %s : i64
  }
  return %r : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %main = transform.structured.match attributes {sym_name = "main"} in %root : (!transform.any_op) -> !transform.any_op
    transform.alternatives %main : !transform.any_op {
    ^bb0(%copy: !transform.any_op):
      transform.annotate %copy "kept" : !transform.any_op
    }
    %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %outer {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: jam-after-outlining
// EXPECT: refused
// WHY: The new call passes one buffer twice.
memref.global "private" @grid : memref<8x8xi64> = dense<3>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %seven = arith.constant 7 : i64
  %a = memref.get_global @grid : memref<8x8xi64>
  %b = memref.cast %a : memref<8x8xi64> to memref<8x8xi64>
  scf.for %i = %c0 to %c7 step %c1 {
    %below = arith.addi %i, %c1 : index
    scf.for %j = %c0 to %c7 step %c1 {
      %right = arith.addi %j, %c1 : index
      %v = memref.load %a[%i, %right] : memref<8x8xi64>
      %w = arith.muli %v, %seven : i64
      memref.store %w, %b[%below, %j] : memref<8x8xi64>
    }
  } {outer}
  %digest = func.call @digest(%a, %seven) : (memref<8x8xi64>, i64) -> i64
  return %digest : i64
}
func.func private @digest(%m: memref<8x8xi64>, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %k = arith.constant 1000003 : i64
  %flat = memref.collapse_shape %m [[0, 1]] : memref<8x8xi64> into memref<64xi64>
  %r = scf.for %i = %c0 to %c64 step %c1 iter_args(%h = %start) -> (i64) {
    %old = memref.load %flat[%i] : memref<64xi64>
    %p = arith.muli %h, %k : i64
    %s = arith.addi %p, %old : i64
    scf.yield %s : i64
  }
  return %r : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %new:2 = transform.loop.outline %loop {func_name = "part"} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %outer {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: jam-overlapping-rows
// EXPECT: refused
// WHY: The view has a row stride of 1, so its rows overlap.
memref.global "private" @grid : memref<8x8xi64> = dense<3>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %seven = arith.constant 7 : i64
  %a = memref.get_global @grid : memref<8x8xi64>
  %view = memref.reinterpret_cast %a to offset: [0], sizes: [8, 8], strides: [1, 1]
      : memref<8x8xi64> to memref<8x8xi64, strided<[1, 1]>>
  scf.for %i = %c0 to %c7 step %c1 {
    scf.for %j = %c0 to %c7 step %c1 {
      %right = arith.addi %j, %c1 : index
      %v = memref.load %view[%i, %right] : memref<8x8xi64, strided<[1, 1]>>
      %w = arith.muli %v, %seven : i64
      memref.store %w, %view[%i, %j] : memref<8x8xi64, strided<[1, 1]>>
    }
  } {outer}
  %digest = func.call @digest(%a, %seven) : (memref<8x8xi64>, i64) -> i64
  return %digest : i64
}
func.func private @digest(%m: memref<8x8xi64>, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %k = arith.constant 1000003 : i64
  %flat = memref.collapse_shape %m [[0, 1]] : memref<8x8xi64> into memref<64xi64>
  %r = scf.for %i = %c0 to %c64 step %c1 iter_args(%h = %start) -> (i64) {
    %old = memref.load %flat[%i] : memref<64xi64>
    %p = arith.muli %h, %k : i64
    %s = arith.addi %p, %old : i64
    scf.yield %s : i64
  }
  return %r : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %outer {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: jam-buffer-through-memory
// EXPECT: refused
// WHY: The second buffer is the first, loaded back from a cell.
memref.global "private" @grid : memref<8x8xi64> = dense<3>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %seven = arith.constant 7 : i64
  %a = memref.get_global @grid : memref<8x8xi64>
  %own = memref.alloca() : memref<8x8xi64>
  %cell = memref.alloca() : memref<memref<8x8xi64>>
  memref.copy %a, %own : memref<8x8xi64> to memref<8x8xi64>
  memref.store %own, %cell[] : memref<memref<8x8xi64>>
  %b = memref.load %cell[] : memref<memref<8x8xi64>>
  scf.for %i = %c0 to %c7 step %c1 {
    %below = arith.addi %i, %c1 : index
    scf.for %j = %c0 to %c7 step %c1 {
      %right = arith.addi %j, %c1 : index
      %v = memref.load %own[%i, %right] : memref<8x8xi64>
      %w = arith.muli %v, %seven : i64
      memref.store %w, %b[%below, %j] : memref<8x8xi64>
    }
  } {outer}
  %digest = func.call @digest(%a, %seven) : (memref<8x8xi64>, i64) -> i64
  return %digest : i64
}
func.func private @digest(%m: memref<8x8xi64>, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %k = arith.constant 1000003 : i64
  %flat = memref.collapse_shape %m [[0, 1]] : memref<8x8xi64> into memref<64xi64>
  %r = scf.for %i = %c0 to %c64 step %c1 iter_args(%h = %start) -> (i64) {
    %old = memref.load %flat[%i] : memref<64xi64>
    %p = arith.muli %h, %k : i64
    %s = arith.addi %p, %old : i64
    scf.yield %s : i64
  }
  return %r : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %outer {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}

// -----

// CASE: distinct-in-another-iteration-of-for
// EXPECT: refused
// WHY: %p is the %d0 of the iteration before, which is this one's %d1.
func.func @f(%n: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c15 = arith.constant 15 : index
  %one = arith.constant 1 : i64
  %A = memref.alloca() : memref<16xi64>
  %B = memref.alloca() : memref<16xi64>
  %C = memref.alloca() : memref<16xi64>
  %z = arith.constant dense<0> : vector<16xi64>
  vector.store %z, %A[%c0] : memref<16xi64>, vector<16xi64>
  vector.store %z, %B[%c0] : memref<16xi64>, vector<16xi64>
  vector.store %z, %C[%c0] : memref<16xi64>, vector<16xi64>
  %r = scf.for %t = %c0 to %n step %c1 iter_args(%p = %C) -> memref<16xi64> {
    %first = arith.cmpi eq, %t, %c0 : index
    %x = arith.select %first, %A, %B : memref<16xi64>
    %y = arith.select %first, %B, %A : memref<16xi64>
    %d0, %d1 = memref.distinct_objects %x, %y : memref<16xi64>, memref<16xi64>
    scf.for %i = %c0 to %c15 step %c1 {
      %v = memref.load %p[%i] : memref<16xi64>
      %w = arith.addi %v, %one : i64
      %j = arith.addi %i, %c1 : index
      memref.store %w, %d1[%j] : memref<16xi64>
    } {here}
    %u = arith.addi %t, %c1 : index
    scf.yield %d0 : memref<16xi64>
  }
  %out = memref.load %A[%c15] : memref<16xi64>
  return %out : i64
}
func.func @main() -> i64 {
  %n = arith.constant 2 : index
  %r = func.call @f(%n) : (index) -> i64
  return %r : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %i = transform.structured.match ops{["scf.for"]} attributes {here} in %root : (!transform.any_op) -> !transform.any_op
    %v = transform.rrc.vectorize %i width 4 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CASE: distinct-in-another-iteration-of-while
// EXPECT: refused
// WHY: %p is the %d0 of the iteration before, which is this one's %d1.
func.func @f(%n: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c15 = arith.constant 15 : index
  %one = arith.constant 1 : i64
  %A = memref.alloca() : memref<16xi64>
  %B = memref.alloca() : memref<16xi64>
  %C = memref.alloca() : memref<16xi64>
  %z = arith.constant dense<0> : vector<16xi64>
  vector.store %z, %A[%c0] : memref<16xi64>, vector<16xi64>
  vector.store %z, %B[%c0] : memref<16xi64>, vector<16xi64>
  vector.store %z, %C[%c0] : memref<16xi64>, vector<16xi64>
  %r:2 = scf.while (%t = %c0, %p = %C) : (index, memref<16xi64>) -> (index, memref<16xi64>) {
    %go = arith.cmpi ult, %t, %n : index
    scf.condition(%go) %t, %p : index, memref<16xi64>
  } do {
  ^bb0(%t: index, %p: memref<16xi64>):
    %first = arith.cmpi eq, %t, %c0 : index
    %x = arith.select %first, %A, %B : memref<16xi64>
    %y = arith.select %first, %B, %A : memref<16xi64>
    %d0, %d1 = memref.distinct_objects %x, %y : memref<16xi64>, memref<16xi64>
    scf.for %i = %c0 to %c15 step %c1 {
      %v = memref.load %p[%i] : memref<16xi64>
      %w = arith.addi %v, %one : i64
      %j = arith.addi %i, %c1 : index
      memref.store %w, %d1[%j] : memref<16xi64>
    } {here}
    %u = arith.addi %t, %c1 : index
    scf.yield %u, %d0 : index, memref<16xi64>
  }
  %out = memref.load %A[%c15] : memref<16xi64>
  return %out : i64
}
func.func @main() -> i64 {
  %n = arith.constant 2 : index
  %r = func.call @f(%n) : (index) -> i64
  return %r : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %i = transform.structured.match ops{["scf.for"]} attributes {here} in %root : (!transform.any_op) -> !transform.any_op
    %v = transform.rrc.vectorize %i width 4 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
