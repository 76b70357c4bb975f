// CASE: unroll-zero-trips
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: index) -> index {
  %lb = arith.constant 3 : index
  %ub = arith.constant 3 : index
  %st = arith.constant 1 : index
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll %l {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: unroll-reversed
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: index) -> index {
  %lb = arith.constant 5 : index
  %ub = arith.constant 1 : index
  %st = arith.constant 2 : index
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll %l {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: unroll-one-trip
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: index) -> index {
  %lb = arith.constant 0 : index
  %ub = arith.constant 1 : index
  %st = arith.constant 1 : index
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll %l {factor = 1} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: unroll-negative-bounds
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: index) -> index {
  %lb = arith.constant -9 : index
  %ub = arith.constant 4 : index
  %st = arith.constant 2 : index
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll %l {factor = 3} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: unroll-ragged-step
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: index) -> index {
  %lb = arith.constant 0 : index
  %ub = arith.constant 11 : index
  %st = arith.constant 3 : index
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll %l {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: unroll-ragged-step-with-rest
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: index) -> index {
  %lb = arith.constant 1 : index
  %ub = arith.constant 14 : index
  %st = arith.constant 3 : index
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll %l {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: unroll-i64
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: i64) -> i64 {
  %lb = arith.constant 0 : i64
  %ub = arith.constant 7 : i64
  %st = arith.constant 1 : i64
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (i64) : i64 {
    %m = arith.muli %a, %x : i64
    %n = arith.addi %m, %i : i64
    scf.yield %n : i64
  } {here}
  return %r : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll %l {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: unroll-i16-completely
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: i16) -> i16 {
  %lb = arith.constant 2 : i16
  %ub = arith.constant 11 : i16
  %st = arith.constant 3 : i16
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (i16) : i16 {
    %m = arith.muli %a, %x : i16
    %n = arith.addi %m, %i : i16
    scf.yield %n : i16
  } {here}
  return %r : i16
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll %l {factor = 3} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: unroll-unsigned
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: i32) -> i32 {
  %lb = arith.constant 0 : i32
  %ub = arith.constant 10 : i32
  %st = arith.constant 1 : i32
  %r = scf.for unsigned %i = %lb to %ub step %st iter_args(%a = %x) -> (i32) : i32 {
    %m = arith.muli %a, %x : i32
    %n = arith.addi %m, %i : i32
    scf.yield %n : i32
  } {here}
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll %l {factor = 4} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: unroll-dynamic-factor-one
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: index) -> index {
  %lb = arith.constant 0 : index
  %st = arith.constant 1 : index
  %r = scf.for %i = %lb to %x step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll %l {factor = 1} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: unroll-dynamic-i32
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: i32) -> i32 {
  %lb = arith.constant 0 : i32
  %st = arith.constant 1 : i32
  %r = scf.for %i = %lb to %x step %st iter_args(%a = %x) -> (i32) : i32 {
    %m = arith.muli %a, %x : i32
    %n = arith.addi %m, %i : i32
    scf.yield %n : i32
  } {here}
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll %l {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: unroll-dynamic-from-one-to-extent
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: index, %buf: memref<?xf32>) -> index {
  %lb = arith.constant 1 : index
  %st = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %d = memref.dim %buf, %c0 : memref<?xf32>
  %r = scf.for %i = %lb to %d step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll %l {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: unroll-dynamic-step-four
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: index, %buf: memref<?xf32>) -> index {
  %lb = arith.constant 0 : index
  %st = arith.constant 4 : index
  %c0 = arith.constant 0 : index
  %d = memref.dim %buf, %c0 : memref<?xf32>
  %r = scf.for %i = %lb to %d step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll %l {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: unroll-twice
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: index) -> index {
  %lb = arith.constant 0 : index
  %ub = arith.constant 16 : index
  %st = arith.constant 1 : index
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll %l {factor = 2} : !transform.op<"scf.for">
    %k = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll %k {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: peel-last-negative
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: index) -> index {
  %lb = arith.constant -7 : index
  %ub = arith.constant 4 : index
  %st = arith.constant 3 : index
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %a, %b = transform.loop.peel %l  : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.annotate %b "peeled" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: peel-last-shorter-than-step
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: index) -> index {
  %lb = arith.constant 0 : index
  %ub = arith.constant 3 : index
  %st = arith.constant 4 : index
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %a, %b = transform.loop.peel %l  : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.annotate %b "peeled" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: peel-last-i8
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: i8) -> i8 {
  %lb = arith.constant 1 : i8
  %ub = arith.constant 9 : i8
  %st = arith.constant 3 : i8
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (i8) : i8 {
    %m = arith.muli %a, %x : i8
    %n = arith.addi %m, %i : i8
    scf.yield %n : i8
  } {here}
  return %r : i8
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %a, %b = transform.loop.peel %l  : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.annotate %b "peeled" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: peel-last-divisible
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%x: index) -> index {
  %lb = arith.constant 0 : index
  %ub = arith.constant 8 : index
  %st = arith.constant 4 : index
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %a, %b = transform.loop.peel %l  : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.annotate %b "peeled" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: peel-last-unit-step
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%x: index) -> index {
  %lb = arith.constant 0 : index
  %st = arith.constant 1 : index
  %r = scf.for %i = %lb to %x step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %a, %b = transform.loop.peel %l  : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.annotate %b "peeled" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: peel-last-multiple-of-step
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%x: index) -> index {
  %lb = arith.constant 0 : index
  %st = arith.constant 4 : index
  %d = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%x]
  %r = scf.for %i = %lb to %d step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %a, %b = transform.loop.peel %l  : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.annotate %b "peeled" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: peel-last-dynamic-step
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: index, %buf: memref<?xf32>) -> index {
  %lb = arith.constant 0 : index
  %c0 = arith.constant 0 : index
  %d = memref.dim %buf, %c0 : memref<?xf32>
  %r = scf.for %i = %lb to %d step %x iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %a, %b = transform.loop.peel %l  : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.annotate %b "peeled" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: peel-first-strided
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: index) -> index {
  %lb = arith.constant 1 : index
  %ub = arith.constant 9 : index
  %st = arith.constant 3 : index
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %a, %b = transform.loop.peel %l {peel_front = true} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.annotate %b "peeled" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: peel-first-of-one
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%x: index) -> index {
  %lb = arith.constant 0 : index
  %ub = arith.constant 2 : index
  %st = arith.constant 3 : index
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %a, %b = transform.loop.peel %l {peel_front = true} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.annotate %b "peeled" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: peel-first-i32
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: i32) -> i32 {
  %lb = arith.constant 0 : i32
  %ub = arith.constant 9 : i32
  %st = arith.constant 2 : i32
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (i32) : i32 {
    %m = arith.muli %a, %x : i32
    %n = arith.addi %m, %i : i32
    scf.yield %n : i32
  } {here}
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %a, %b = transform.loop.peel %l {peel_front = true} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.annotate %b "peeled" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: promote-zero-trips
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: index) -> index {
  %lb = arith.constant 4 : index
  %ub = arith.constant 4 : index
  %st = arith.constant 1 : index
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.promote_if_one_iteration %l : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: promote-large-step
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: index) -> index {
  %lb = arith.constant 2 : index
  %ub = arith.constant 5 : index
  %st = arith.constant 8 : index
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.promote_if_one_iteration %l : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: promote-dynamic
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: index) -> index {
  %lb = arith.constant 0 : index
  %st = arith.constant 1 : index
  %r = scf.for %i = %lb to %x step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.promote_if_one_iteration %l : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: promote-not-a-loop
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%x: index) -> index {
  %lb = arith.constant 0 : index
  %ub = arith.constant 1 : index
  %st = arith.constant 1 : index
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.promote_if_one_iteration %l : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: coalesce-three
// ARGS: --transform-interpreter
// MATCH: exact
func.func private @see(index, index, index)
func.func @f(%n: index, %buf: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %c0 to %c3 step %c1 {
      scf.for %k = %c0 to %c4 step %c1 {
        func.call @see(%i, %j, %k) : (index, index, index) -> ()
      }
    }
  } {here}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.coalesce %l : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: coalesce-strided
// ARGS: --transform-interpreter
// MATCH: exact
func.func private @see(index, index)
func.func @f(%n: index, %buf: memref<?xf32>) {
  %cm3 = arith.constant -3 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c9 = arith.constant 9 : index
  scf.for %i = %c1 to %c9 step %c2 {
    scf.for %j = %cm3 to %c4 step %c3 {
      func.call @see(%i, %j) : (index, index) -> ()
    }
  } {here}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.coalesce %l : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: coalesce-unit-extent
// ARGS: --transform-interpreter
// MATCH: exact
func.func private @see(index, index)
func.func @f(%n: index, %buf: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c1 step %c1 {
    scf.for %j = %c0 to %c4 step %c1 {
      func.call @see(%i, %j) : (index, index) -> ()
    }
  } {here}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.coalesce %l : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: coalesce-extent-and-constant
// ARGS: --transform-interpreter
// MATCH: exact
func.func private @see(index, index)
func.func @f(%n: index, %buf: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %d = memref.dim %buf, %c0 : memref<?xf32>
  scf.for %i = %c0 to %d step %c1 {
    scf.for %j = %c0 to %c4 step %c1 {
      func.call @see(%i, %j) : (index, index) -> ()
    }
  } {here}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.coalesce %l : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: coalesce-strided-extent
// ARGS: --transform-interpreter
// MATCH: exact
func.func private @see(index, index)
func.func @f(%n: index, %buf: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %d = memref.dim %buf, %c0 : memref<?xf32>
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %d step %c2 {
      func.call @see(%i, %j) : (index, index) -> ()
    }
  } {here}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.coalesce %l : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: coalesce-i32-three
// ARGS: --transform-interpreter
// MATCH: exact
func.func private @see(i32, i32, i32)
func.func @f(%n: i32, %buf: memref<?xf32>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  scf.for %i = %c0 to %c2 step %c1 : i32 {
    scf.for %j = %c0 to %c3 step %c1 : i32 {
      scf.for %k = %c0 to %c4 step %c1 : i32 {
        func.call @see(%i, %j, %k) : (i32, i32, i32) -> ()
      }
    }
  } {here}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.coalesce %l : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: coalesce-i32-strided
// ARGS: --transform-interpreter
// MATCH: exact
func.func private @see(i32, i32)
func.func @f(%n: i32, %buf: memref<?xf32>) {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c5 = arith.constant 5 : i32
  %c9 = arith.constant 9 : i32
  scf.for %i = %c1 to %c9 step %c2 : i32 {
    scf.for %j = %c2 to %c5 step %c1 : i32 {
      func.call @see(%i, %j) : (i32, i32) -> ()
    }
  } {here}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.coalesce %l : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: coalesce-i64-unit-extent
// ARGS: --transform-interpreter
// MATCH: exact
func.func private @see(i64, i64, i64)
func.func @f(%n: i64, %buf: memref<?xf32>) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  %c3 = arith.constant 3 : i64
  scf.for %i = %c0 to %c3 step %c1 : i64 {
    scf.for %j = %c0 to %c1 step %c1 : i64 {
      scf.for %k = %c0 to %c2 step %c1 : i64 {
        func.call @see(%i, %j, %k) : (i64, i64, i64) -> ()
      }
    }
  } {here}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.coalesce %l : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: coalesce-outer-band-only
// ARGS: --transform-interpreter
// MATCH: exact
func.func private @see(index, index, index)
func.func @f(%n: index, %buf: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %c0 to %c3 step %c1 {
      scf.for %k = %c0 to %j step %c1 {
        func.call @see(%i, %j, %k) : (index, index, index) -> ()
      }
    }
  } {here}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.coalesce %l : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: coalesce-triangle
// ARGS: --transform-interpreter
// MATCH: error
func.func private @see(index, index)
func.func @f(%n: index, %buf: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %i step %c1 {
      func.call @see(%i, %j) : (index, index) -> ()
    }
  } {here}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.coalesce %l : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: coalesce-imperfect
// ARGS: --transform-interpreter
// MATCH: error
func.func private @see(index, index)
func.func @f(%n: index, %buf: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    func.call @see(%i, %i) : (index, index) -> ()
    scf.for %j = %c0 to %c3 step %c1 {
      func.call @see(%i, %j) : (index, index) -> ()
    }
  } {here}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.coalesce %l : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: coalesce-not-a-loop
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%x: index) -> index {
  %lb = arith.constant 0 : index
  %ub = arith.constant 1 : index
  %st = arith.constant 1 : index
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.loop.coalesce %l : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: jam-factor-one
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c0 to %c8 step %c1 {
    scf.for %j = %c0 to %c8 step %c1 {
      memref.store %v, %m[%i, %j] : memref<8x8xf32>
    }
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %l {factor = 1} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: jam-two-inner-loops
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c0 to %c8 step %c1 {
    scf.for %j = %c0 to %c8 step %c1 {
      memref.store %v, %m[%i, %j] : memref<8x8xf32>
    }
    memref.store %v, %t[%i, %c0] : memref<8x8xf32>
    scf.for %j = %c0 to %c8 step %c1 {
      memref.store %v, %t[%i, %j] : memref<8x8xf32>
    }
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %l {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: jam-unused-index
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c0 to %c8 step %c1 {
    scf.for %j = %c0 to %c8 step %c1 {
      %x = memref.load %m[%c0, %j] : memref<8x8xf32>
    }
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %l {factor = 4} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: jam-completely
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c0 to %c8 step %c1 {
    scf.for %j = %c0 to %c8 step %c1 {
      memref.store %v, %m[%i, %j] : memref<8x8xf32>
    }
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %l {factor = 8} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: jam-the-middle-loop
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %h = %c0 to %c8 step %c1 {
    scf.for %i = %c0 to %c8 step %c1 {
      scf.for %j = %c0 to %c8 step %c1 {
        memref.store %v, %m[%i, %j] : memref<8x8xf32>
      }
    } {here}
  }
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %l {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: jam-branch-in-the-body
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c0 to %c8 step %c1 {
    scf.for %j = %c0 to %c8 step %c1 {
      %p = arith.cmpi slt, %i, %j : index
      scf.if %p {
        memref.store %v, %m[%i, %j] : memref<8x8xf32>
      }
    }
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %l {factor = 2} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: jam-two-carried-values
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c0 to %c8 step %c1 {
    %s:2 = scf.for %j = %c0 to %c8 step %c1 iter_args(%a = %v, %b = %v) -> (f32, f32) {
      %x = memref.load %t[%i, %j] : memref<8x8xf32>
      %y = arith.addf %a, %x : f32
      scf.yield %b, %y : f32, f32
    } {inner}
    memref.store %s#1, %m[%i, %c0] : memref<8x8xf32>
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %l {factor = 4} : !transform.op<"scf.for">
    transform.yield
  }
}
// -----
// CASE: jam-then-unroll
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c0 to %c8 step %c1 {
    scf.for %j = %c0 to %c8 step %c1 {
      memref.store %v, %m[%i, %j] : memref<8x8xf32>
    } {inner}
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %l {factor = 2} : !transform.op<"scf.for">
    %k = transform.structured.match ops{["scf.for"]} attributes{inner} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %k {factor = 2} : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: fuse-across-other-memory
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c0 to %c8 step %c1 {
    memref.store %v, %m[%i, %c0] : memref<8x8xf32>
  } {a}
  memref.store %v, %t[%c0, %c0] : memref<8x8xf32>
  scf.for %j = %c0 to %c8 step %c1 {
    memref.store %v, %m[%j, %c1] : memref<8x8xf32>
  } {b}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.structured.match ops{["scf.for"]} attributes{a} in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.structured.match ops{["scf.for"]} attributes{b} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.loop.fuse_sibling %a into %b : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.annotate %r "fused" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: fuse-nests
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c0 to %c8 step %c1 {
    scf.for %j = %c0 to %c8 step %c1 {
      memref.store %v, %t[%i, %j] : memref<8x8xf32>
    }
  } {a}
  scf.for %i = %c0 to %c8 step %c1 {
    scf.for %j = %c0 to %c8 step %c1 {
      %x = memref.load %t[%i, %j] : memref<8x8xf32>
      memref.store %x, %m[%i, %j] : memref<8x8xf32>
    }
  } {b}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.structured.match ops{["scf.for"]} attributes{a} in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.structured.match ops{["scf.for"]} attributes{b} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.loop.fuse_sibling %a into %b : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.annotate %r "fused" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: fuse-past-a-user
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  %p = scf.for %i = %c0 to %c8 step %c1 iter_args(%s = %v) -> (f32) {
    %y = arith.addf %s, %v : f32
    scf.yield %y : f32
  } {a}
  memref.store %p, %m[%c0, %c0] : memref<8x8xf32>
  %q = scf.for %i = %c0 to %c8 step %c1 iter_args(%s = %v) -> (f32) {
    %y = arith.addf %s, %v : f32
    scf.yield %y : f32
  } {b}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.structured.match ops{["scf.for"]} attributes{a} in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.structured.match ops{["scf.for"]} attributes{b} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.loop.fuse_sibling %a into %b : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.annotate %r "fused" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: fuse-into-a-user
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  %p = scf.for %i = %c0 to %c8 step %c1 iter_args(%s = %v) -> (f32) {
    %y = arith.addf %s, %v : f32
    scf.yield %y : f32
  } {a}
  %q = scf.for %i = %c0 to %c8 step %c1 iter_args(%s = %v) -> (f32) {
    %y = arith.addf %s, %p : f32
    scf.yield %y : f32
  } {b}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.structured.match ops{["scf.for"]} attributes{a} in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.structured.match ops{["scf.for"]} attributes{b} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.loop.fuse_sibling %a into %b : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.annotate %r "fused" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: fuse-before-an-operand
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  %p = scf.for %i = %c0 to %c8 step %c1 iter_args(%s = %v) -> (f32) {
    %y = arith.addf %s, %v : f32
    scf.yield %y : f32
  } {b}
  %w = arith.negf %v : f32
  %q = scf.for %i = %c0 to %c8 step %c1 iter_args(%s = %w) -> (f32) {
    %y = arith.addf %s, %v : f32
    scf.yield %y : f32
  } {a}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.structured.match ops{["scf.for"]} attributes{a} in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.structured.match ops{["scf.for"]} attributes{b} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.loop.fuse_sibling %a into %b : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.annotate %r "fused" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: fuse-before-a-captured-value
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  %p = scf.for %i = %c0 to %c8 step %c1 iter_args(%s = %v) -> (f32) {
    %y = arith.addf %s, %v : f32
    scf.yield %y : f32
  } {b}
  %w = arith.negf %v : f32
  %q = scf.for %i = %c0 to %c8 step %c1 iter_args(%s = %v) -> (f32) {
    %y = arith.addf %s, %w : f32
    scf.yield %y : f32
  } {a}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.structured.match ops{["scf.for"]} attributes{a} in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.structured.match ops{["scf.for"]} attributes{b} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.loop.fuse_sibling %a into %b : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.annotate %r "fused" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: fuse-other-steps
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c0 to %c8 step %c2 {
    memref.store %v, %m[%i, %c0] : memref<8x8xf32>
  } {a}
  scf.for %j = %c0 to %c8 step %c1 {
    memref.store %v, %t[%j, %c1] : memref<8x8xf32>
  } {b}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.structured.match ops{["scf.for"]} attributes{a} in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.structured.match ops{["scf.for"]} attributes{b} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.loop.fuse_sibling %a into %b : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.annotate %r "fused" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: fuse-two-kinds
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c0 to %c8 step %c1 {
    memref.store %v, %m[%i, %c0] : memref<8x8xf32>
  } {a}
  scf.forall (%j) in (8) {
    memref.store %v, %t[%j, %c1] : memref<8x8xf32>
  } {b}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.structured.match ops{["scf.for"]} attributes{a} in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.structured.match attributes{b} in %root : (!transform.any_op) -> !transform.any_op
    %r = transform.loop.fuse_sibling %a into %b : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.annotate %r "fused" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: outline-a-nest
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c0 to %c8 step %c1 {
    scf.for %j = %c0 to %c8 step %c1 {
      memref.store %v, %m[%i, %j] : memref<8x8xf32>
    }
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.any_op
    %f, %c = transform.loop.outline %l {func_name = "part"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.debug.emit_remark_at %f, "f" : !transform.any_op
    transform.debug.emit_remark_at %c, "c" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: outline-a-forall
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.forall (%j) in (8) {
    memref.store %v, %t[%j, %c1] : memref<8x8xf32>
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.forall"]} attributes{here} in %root : (!transform.any_op) -> !transform.any_op
    %f, %c = transform.loop.outline %l {func_name = "part"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.debug.emit_remark_at %f, "f" : !transform.any_op
    transform.debug.emit_remark_at %c, "c" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: outline-a-region
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  %x = scf.execute_region -> f32 {
    %y = memref.load %m[%c0, %c1] : memref<8x8xf32>
    scf.yield %y : f32
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.execute_region"]} attributes{here} in %root : (!transform.any_op) -> !transform.any_op
    %f, %c = transform.loop.outline %l {func_name = "part"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.debug.emit_remark_at %f, "f" : !transform.any_op
    transform.debug.emit_remark_at %c, "c" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: outline-i32-constants
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%x: i32) -> i32 {
  %lb = arith.constant 0 : i32
  %ub = arith.constant 9 : i32
  %st = arith.constant 2 : i32
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (i32) : i32 {
    %m = arith.muli %a, %x : i32
    %n = arith.addi %m, %i : i32
    scf.yield %n : i32
  } {here}
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.any_op
    %f, %c = transform.loop.outline %l {func_name = "part"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.debug.emit_remark_at %f, "f" : !transform.any_op
    transform.debug.emit_remark_at %c, "c" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: outline-inner-then-outer
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c0 to %c8 step %c1 {
    scf.for %j = %c0 to %c8 step %c1 {
      memref.store %v, %m[%i, %j] : memref<8x8xf32>
    } {here}
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.any_op
    %f, %c = transform.loop.outline %l {func_name = "part"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.debug.emit_remark_at %f, "f" : !transform.any_op
    transform.debug.emit_remark_at %c, "c" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: outline-a-conditional
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  %p = arith.cmpf oeq, %v, %v : f32
  scf.if %p {
    memref.store %v, %m[%c0, %c0] : memref<8x8xf32>
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.if"]} attributes{here} in %root : (!transform.any_op) -> !transform.any_op
    %f, %c = transform.loop.outline %l {func_name = "part"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.debug.emit_remark_at %f, "f" : !transform.any_op
    transform.debug.emit_remark_at %c, "c" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: pipeline-chain
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c0 to %c8 step %c1 {
    %x = memref.load %t[%i, %c0] : memref<8x8xf32>
    %y = arith.mulf %x, %x : f32
    %z = arith.addf %y, %x : f32
    memref.store %z, %m[%i, %c0] : memref<8x8xf32>
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.pipeline %l  : (!transform.op<"scf.for">) -> !transform.any_op
    transform.annotate %r "kernel" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: pipeline-chain-interval-two
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c0 to %c8 step %c1 {
    %x = memref.load %t[%i, %c0] : memref<8x8xf32>
    %y = arith.mulf %x, %x : f32
    %z = arith.addf %y, %x : f32
    memref.store %z, %m[%i, %c0] : memref<8x8xf32>
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.pipeline %l {iteration_interval = 2} : (!transform.op<"scf.for">) -> !transform.any_op
    transform.annotate %r "kernel" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: pipeline-chain-interval-three
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c0 to %c8 step %c1 {
    %x = memref.load %t[%i, %c0] : memref<8x8xf32>
    %y = arith.mulf %x, %x : f32
    %z = arith.addf %y, %x : f32
    memref.store %z, %m[%i, %c0] : memref<8x8xf32>
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.pipeline %l {iteration_interval = 3} : (!transform.op<"scf.for">) -> !transform.any_op
    transform.annotate %r "kernel" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: pipeline-one-stage
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c0 to %c8 step %c1 {
    %x = memref.load %t[%i, %c0] : memref<8x8xf32>
    %y = arith.mulf %x, %x : f32
    %z = arith.addf %y, %x : f32
    memref.store %z, %m[%i, %c0] : memref<8x8xf32>
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.pipeline %l {iteration_interval = 9} : (!transform.op<"scf.for">) -> !transform.any_op
    transform.annotate %r "kernel" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: pipeline-strided
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c1 to %c8 step %c2 {
    %x = memref.load %t[%i, %c0] : memref<8x8xf32>
    %y = arith.mulf %x, %x : f32
    %z = arith.addf %y, %x : f32
    memref.store %z, %m[%i, %c0] : memref<8x8xf32>
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.pipeline %l {iteration_interval = 2} : (!transform.op<"scf.for">) -> !transform.any_op
    transform.annotate %r "kernel" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: pipeline-in-place
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c0 to %c8 step %c1 {
    %x = memref.load %m[%i, %c0] : memref<8x8xf32>
    %y = arith.mulf %x, %x : f32
    %z = arith.addf %y, %x : f32
    memref.store %z, %m[%i, %c0] : memref<8x8xf32>
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.pipeline %l {iteration_interval = 2} : (!transform.op<"scf.for">) -> !transform.any_op
    transform.annotate %r "kernel" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: pipeline-recurrence
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%x: index) -> index {
  %lb = arith.constant 0 : index
  %ub = arith.constant 9 : index
  %st = arith.constant 1 : index
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.pipeline %l {iteration_interval = 2} : (!transform.op<"scf.for">) -> !transform.any_op
    transform.annotate %r "kernel" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: pipeline-i32
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%x: i32) -> i32 {
  %lb = arith.constant 0 : i32
  %ub = arith.constant 9 : i32
  %st = arith.constant 2 : i32
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (i32) : i32 {
    %m = arith.muli %a, %x : i32
    %n = arith.addi %m, %i : i32
    scf.yield %n : i32
  } {here}
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.pipeline %l {iteration_interval = 2} : (!transform.op<"scf.for">) -> !transform.any_op
    transform.annotate %r "kernel" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: pipeline-dynamic
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%x: index) -> index {
  %lb = arith.constant 0 : index
  %st = arith.constant 1 : index
  %r = scf.for %i = %lb to %x step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.pipeline %l  : (!transform.op<"scf.for">) -> !transform.any_op
    transform.annotate %r "kernel" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: pipeline-too-short
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.for %i = %c0 to %c2 step %c1 {
    %x = memref.load %t[%i, %c0] : memref<8x8xf32>
    %y = arith.mulf %x, %x : f32
    %z = arith.addf %y, %x : f32
    memref.store %z, %m[%i, %c0] : memref<8x8xf32>
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %r = transform.loop.pipeline %l  : (!transform.op<"scf.for">) -> !transform.any_op
    transform.annotate %r "kernel" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: forall-to-for-mixed
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.forall (%i, %j) = (0, %c1) to (%c8, 8) step (2, 1) {
    memref.store %v, %m[%i, %j] : memref<8x8xf32>
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    %a, %b = transform.loop.forall_to_for %l : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.debug.emit_remark_at %b, "b" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: forall-to-parallel-mixed
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.forall (%i, %j) = (0, %c1) to (%c8, 8) step (2, 1) {
    memref.store %v, %m[%i, %j] : memref<8x8xf32>
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    %a = transform.loop.forall_to_parallel %l : (!transform.any_op) -> !transform.any_op
    %b = transform.loop.parallel_for_to_nested_fors %a : (!transform.any_op) -> !transform.any_op
    transform.annotate %b "outer" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: forall-to-parallel-two-results
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.forall (%i, %j) = (0, %c1) to (%c8, 8) step (2, 1) {
    memref.store %v, %m[%i, %j] : memref<8x8xf32>
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    %a, %b = transform.loop.forall_to_parallel %l : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: forall-to-for-nothing
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%x: index) -> index {
  %lb = arith.constant 0 : index
  %ub = arith.constant 1 : index
  %st = arith.constant 1 : index
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    %a = transform.loop.forall_to_for %l : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: promote-a-forall
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.forall (%i, %j) = (3, 0) to (4, 1) step (1, 1) {
    memref.store %v, %m[%i, %j] : memref<8x8xf32>
  }
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.promote_if_one_iteration %l : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: parallel-with-a-reduction
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  %s = scf.parallel (%i) = (%c0) to (%c8) step (%c1) init (%v) -> f32 {
    scf.reduce(%v : f32) {
    ^bb0(%a: f32, %b: f32):
      %y = arith.addf %a, %b : f32
      scf.reduce.return %y : f32
    }
  }
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.parallel"]} in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.loop.parallel_for_to_nested_fors %l : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: parallel-to-fors-wrong-op
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%v: f32) -> memref<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloc() : memref<8x8xf32>
  %t = memref.alloc() : memref<8x8xf32>
  scf.forall (%i, %j) = (0, %c1) to (%c8, 8) step (2, 1) {
    memref.store %v, %m[%i, %j] : memref<8x8xf32>
  } {here}
  return %m : memref<8x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.loop.parallel_for_to_nested_fors %l : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: assume-not-a-conditional
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%x: index) -> index {
  %lb = arith.constant 0 : index
  %ub = arith.constant 1 : index
  %st = arith.constant 1 : index
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (index) {
    %m = arith.muli %a, %x : index
    %n = arith.addi %m, %i : index
    scf.yield %n : index
  } {here}
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    transform.scf.take_assumed_branch %l : (!transform.op<"scf.for">) -> ()
    transform.yield
  }
}
// -----
// CASE: bounds-resolve-max
// ARGS: --transform-interpreter
// MATCH: canonical
func.func private @see(index)
func.func @f(%n: index, %buf: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c2 {
    %s = affine.max affine_map<(d0) -> (d0, -1)>(%i)
    func.call @see(%s) : (index) -> ()
  } {here}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.scf.for_loop_canonicalization
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: bounds-resolve-to-an-expression
// ARGS: --transform-interpreter
// MATCH: canonical
func.func private @see(index)
func.func @f(%n: index, %buf: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c2 {
    %s = affine.min affine_map<(d0) -> (d0 + 1, 20)>(%i)
    func.call @see(%s) : (index) -> ()
  } {here}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.scf.for_loop_canonicalization
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: bounds-keep-dynamic-min
// ARGS: --transform-interpreter
// MATCH: canonical
func.func private @see(index)
func.func @f(%n: index, %buf: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %n step %c2 {
    %s = affine.min affine_map<(d0)[s0] -> (2, s0 - d0)>(%i)[%n]
    func.call @see(%s) : (index) -> ()
  } {here}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.scf.for_loop_canonicalization
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: peel-resolves-dynamic-min
// ARGS: --transform-interpreter
// MATCH: canonical
func.func private @see(index)
func.func @f(%n: index, %buf: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %d = memref.dim %buf, %c0 : memref<?xf32>
  scf.for %i = %c0 to %d step %c2 {
    %s = affine.min affine_map<(d0)[s0] -> (2, s0 - d0)>(%i)[%d]
    func.call @see(%s) : (index) -> ()
  } {here}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} attributes{here} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %a, %b = transform.loop.peel %l  : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.annotate %b "peeled" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: fold-strided-subview
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%m: memref<?x16xf32>, %q: memref<4x6x8xf32>, %o: index, %s: index, %v: f32) -> f32 {
  %x = memref.subview %m[%o, 2][%s, 4][2, 1] : memref<?x16xf32> to memref<?x4xf32, strided<[32, 1], offset: ?>>
  %r = memref.load %x[%s, %o] : memref<?x4xf32, strided<[32, 1], offset: ?>>
  return %r : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.fold_memref_alias_ops
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: fold-rank-reducing-subview
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%m: memref<?x16xf32>, %q: memref<4x6x8xf32>, %o: index, %s: index, %v: f32) -> f32 {
  %x = memref.subview %q[%o, 1, 0][1, 1, 8][1, 1, 1] : memref<4x6x8xf32> to memref<8xf32, strided<[1], offset: ?>>
  memref.store %v, %x[%s] : memref<8xf32, strided<[1], offset: ?>>
  %r = memref.load %x[%o] : memref<8xf32, strided<[1], offset: ?>>
  return %r : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.fold_memref_alias_ops
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: fold-vector-load
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%m: memref<?x16xf32>, %q: memref<4x6x8xf32>, %o: index, %s: index, %v: f32) -> vector<4xf32> {
  %x = memref.subview %q[%o, 1, 0][1, 1, 8][1, 1, 1] : memref<4x6x8xf32> to memref<8xf32, strided<[1], offset: ?>>
  %r = vector.load %x[%s] : memref<8xf32, strided<[1], offset: ?>>, vector<4xf32>
  return %r : vector<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.fold_memref_alias_ops
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: fold-collapse
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%m: memref<?x16xf32>, %q: memref<4x6x8xf32>, %o: index, %s: index, %v: f32) -> f32 {
  %c = memref.collapse_shape %q [[0, 1], [2]] : memref<4x6x8xf32> into memref<24x8xf32>
  %r = memref.load %c[%o, %s] : memref<24x8xf32>
  return %r : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.fold_memref_alias_ops
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: fold-subview-of-subview
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%m: memref<?x16xf32>, %q: memref<4x6x8xf32>, %o: index, %s: index, %v: f32) -> memref<4xf32, strided<[1], offset: ?>> {
  %x = memref.subview %q[%o, 1, 0][1, 1, 8][1, 1, 1] : memref<4x6x8xf32> to memref<8xf32, strided<[1], offset: ?>>
  %r = memref.subview %x[%s][4][1] : memref<8xf32, strided<[1], offset: ?>> to memref<4xf32, strided<[1], offset: ?>>
  return %r : memref<4xf32, strided<[1], offset: ?>>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.fold_memref_alias_ops
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: expand-strided-subview
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%m: memref<?x16xf32>, %q: memref<4x6x8xf32>, %o: index, %s: index, %v: f32) -> memref<?x4xf32, strided<[32, 1], offset: ?>> {
  %r = memref.subview %m[%o, 2][%s, 4][2, 1] : memref<?x16xf32> to memref<?x4xf32, strided<[32, 1], offset: ?>>
  return %r : memref<?x4xf32, strided<[32, 1], offset: ?>>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.expand_strided_metadata
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: expand-rank-reducing-subview
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%m: memref<?x16xf32>, %q: memref<4x6x8xf32>, %o: index, %s: index, %v: f32) -> memref<8xf32, strided<[1], offset: ?>> {
  %r = memref.subview %q[%o, 1, 0][1, 1, 8][1, 1, 1] : memref<4x6x8xf32> to memref<8xf32, strided<[1], offset: ?>>
  return %r : memref<8xf32, strided<[1], offset: ?>>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.expand_strided_metadata
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: expand-collapse
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%m: memref<?x16xf32>, %q: memref<4x6x8xf32>, %o: index, %s: index, %v: f32) -> memref<?xf32> {
  %r = memref.collapse_shape %m [[0, 1]] : memref<?x16xf32> into memref<?xf32>
  return %r : memref<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.expand_strided_metadata
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: expand-expansion
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%m: memref<?x16xf32>, %q: memref<4x6x8xf32>, %o: index, %s: index, %v: f32) -> memref<?x2x16xf32> {
  %r = memref.expand_shape %m [[0, 1], [2]] output_shape [%s, 2, 16] : memref<?x16xf32> into memref<?x2x16xf32>
  return %r : memref<?x2x16xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.expand_strided_metadata
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: expand-subview-of-an-allocation
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%m: memref<?x16xf32>, %q: memref<4x6x8xf32>, %o: index, %s: index, %v: f32) -> memref<2x2xf32, strided<[?, 1], offset: ?>> {
  %a = memref.alloc(%s) : memref<4x?xf32>
  %r = memref.subview %a[1, %o][2, 2][1, 1] : memref<4x?xf32> to memref<2x2xf32, strided<[?, 1], offset: ?>>
  return %r : memref<2x2xf32, strided<[?, 1], offset: ?>>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.expand_strided_metadata
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: stack-without-a-limit
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%m: memref<?x16xf32>, %q: memref<4x6x8xf32>, %o: index, %s: index, %v: f32) -> f32 {
  %a = memref.alloc() {alignment = 16} : memref<4xf32>
  memref.store %v, %a[%o] : memref<4xf32>
  %r = memref.load %a[%s] : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  return %r : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.alloc_to_alloca
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: stack-at-the-limit
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%m: memref<?x16xf32>, %q: memref<4x6x8xf32>, %o: index, %s: index, %v: f32) -> f32 {
  %a = memref.alloc() {alignment = 16} : memref<4xf32>
  memref.store %v, %a[%o] : memref<4xf32>
  %r = memref.load %a[%s] : memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  return %r : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.memref.alloc_to_alloca size_limit(16)
    } : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: erase-buffers-through-subviews
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%m: memref<?x16xf32>, %q: memref<4x6x8xf32>, %o: index, %s: index, %v: f32) -> f32 {
  %a = memref.alloca() : memref<4xf32>
  %x = memref.subview %a[1][2][1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 1>>
  memref.store %v, %x[%o] : memref<2xf32, strided<[1], offset: 1>>
  %b = memref.alloc() : memref<4x6x8xf32>
  memref.copy %q, %b : memref<4x6x8xf32> to memref<4x6x8xf32>
  %r = arith.negf %v : f32
  return %r : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.memref.erase_dead_alloc_and_stores %f : (!transform.any_op) -> ()
    transform.yield
  }
}
// -----
// CASE: multibuffer-through-a-subview
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%m: memref<?x16xf32>, %q: memref<4x6x8xf32>, %o: index, %s: index, %v: f32) -> f32 {
  %c2 = arith.constant 2 : index
  %t = memref.alloc() {alignment = 16, k} : memref<4x2xf32>
  scf.for %i = %c2 to %s step %c2 {
    %x = memref.subview %t[1, 0][1, 2][1, 1] : memref<4x2xf32> to memref<2xf32, strided<[1], offset: 2>>
    memref.store %v, %x[%o] : memref<2xf32, strided<[1], offset: 2>>
  }
  memref.dealloc %t : memref<4x2xf32>
  %r = arith.negf %v : f32
  return %r : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.structured.match ops{["memref.alloc"]} attributes{k} in %root : (!transform.any_op) -> !transform.op<"memref.alloc">
    %b = transform.memref.multibuffer %a {factor = 3, skip_analysis} : (!transform.op<"memref.alloc">) -> !transform.any_op
    %n_b = transform.num_associations %b : (!transform.any_op) -> !transform.param<i64>
    transform.debug.emit_param_as_remark %n_b, "b" : !transform.param<i64>
    transform.yield
  }
}
// -----
// CASE: multibuffer-never-overwritten
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%m: memref<?x16xf32>, %q: memref<4x6x8xf32>, %o: index, %s: index, %v: f32) -> f32 {
  %c2 = arith.constant 2 : index
  %t = memref.alloc() {alignment = 16, k} : memref<4x2xf32>
  scf.for %i = %c2 to %s step %c2 {
    %x = memref.subview %t[1, 0][1, 2][1, 1] : memref<4x2xf32> to memref<2xf32, strided<[1], offset: 2>>
    memref.store %v, %x[%o] : memref<2xf32, strided<[1], offset: 2>>
  }
  %r = arith.negf %v : f32
  return %r : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.structured.match ops{["memref.alloc"]} attributes{k} in %root : (!transform.any_op) -> !transform.op<"memref.alloc">
    %b = transform.memref.multibuffer %a {factor = 2} : (!transform.op<"memref.alloc">) -> !transform.any_op
    %n_b = transform.num_associations %b : (!transform.any_op) -> !transform.param<i64>
    transform.debug.emit_param_as_remark %n_b, "b" : !transform.param<i64>
    transform.yield
  }
}
// -----
// CASE: multibuffer-used-outside
// ARGS: --transform-interpreter
// MATCH: exact
func.func @f(%m: memref<?x16xf32>, %q: memref<4x6x8xf32>, %o: index, %s: index, %v: f32) -> f32 {
  %c2 = arith.constant 2 : index
  %t = memref.alloc() {alignment = 16, k} : memref<4x2xf32>
  scf.for %i = %c2 to %s step %c2 {
    %x = memref.subview %t[1, 0][1, 2][1, 1] : memref<4x2xf32> to memref<2xf32, strided<[1], offset: 2>>
    memref.store %v, %x[%o] : memref<2xf32, strided<[1], offset: 2>>
  }
  memref.store %v, %t[%o, %o] : memref<4x2xf32>
  %r = arith.negf %v : f32
  return %r : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.structured.match ops{["memref.alloc"]} attributes{k} in %root : (!transform.any_op) -> !transform.op<"memref.alloc">
    %b = transform.memref.multibuffer %a {factor = 2} : (!transform.op<"memref.alloc">) -> !transform.any_op
    %n_b = transform.num_associations %b : (!transform.any_op) -> !transform.param<i64>
    transform.debug.emit_param_as_remark %n_b, "b" : !transform.param<i64>
    transform.yield
  }
}
// -----
// CASE: independent-of-a-minimum
// ARGS: --transform-interpreter
// MATCH: canonical
func.func @f(%m: memref<?x16xf32>, %q: memref<4x6x8xf32>, %o: index, %s: index, %v: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %s step %c4 {
    %n = affine.min affine_map<(d0)[s0] -> (4, s0 - d0)>(%i)[%s]
    %t = memref.alloca(%n) : memref<?xf32>
    memref.store %v, %t[%o] : memref<?xf32>
  }
  %r = arith.negf %v : f32
  return %r : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.structured.match ops{["memref.alloca"]} in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.memref.make_loop_independent %a {num_loops = 1} : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %b, "b" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: independent-of-too-many-loops
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%m: memref<?x16xf32>, %q: memref<4x6x8xf32>, %o: index, %s: index, %v: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %s step %c4 {
    %n = affine.min affine_map<(d0)[s0] -> (4, s0 - d0)>(%i)[%s]
    %t = memref.alloca(%n) : memref<?xf32>
    memref.store %v, %t[%o] : memref<?xf32>
  }
  %r = arith.negf %v : f32
  return %r : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.structured.match ops{["memref.alloca"]} in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.memref.make_loop_independent %a {num_loops = 2} : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %b, "b" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: independent-store
// ARGS: --transform-interpreter
// MATCH: error
func.func @f(%m: memref<?x16xf32>, %q: memref<4x6x8xf32>, %o: index, %s: index, %v: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %s step %c4 {
    %n = affine.min affine_map<(d0)[s0] -> (4, s0 - d0)>(%i)[%s]
    %t = memref.alloca(%n) : memref<?xf32>
    memref.store %v, %t[%o] : memref<?xf32>
  }
  %r = arith.negf %v : f32
  return %r : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %a = transform.structured.match ops{["memref.store"]} in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.memref.make_loop_independent %a {num_loops = 1} : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %b, "b" : !transform.any_op
    transform.yield
  }
}
// -----
// CASE: signature-with-attributes
// ARGS: --transform-interpreter
// MATCH: exact
module @unit {
  func.func @g(%a: i32 {my.first}, %b: f32) -> (i32, f32) attributes {note} {
    return %a, %b : i32, f32
  }
  func.func @h(%a: i32, %b: f32) {
    %r:2 = func.call @g(%a, %b) {note} : (i32, f32) -> (i32, f32)
    return
  }
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %m = transform.structured.match ops{["builtin.module"]} attributes{sym_name = "unit"} in %root : (!transform.any_op) -> !transform.any_op
    %n, %f = transform.func.replace_func_signature @g args_interchange = [1, 0] results_interchange = [0, 1] at %m {adjust_func_calls} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: signature-without-calls
// ARGS: --transform-interpreter
// MATCH: exact
module @unit {
  func.func @g(%a: i32 {my.first}, %b: f32) -> (i32, f32) attributes {note} {
    return %a, %b : i32, f32
  }
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %m = transform.structured.match ops{["builtin.module"]} attributes{sym_name = "unit"} in %root : (!transform.any_op) -> !transform.any_op
    %n, %f = transform.func.replace_func_signature @g args_interchange = [1, 0] results_interchange = [1, 0] at %m  : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: signature-too-few-arguments
// ARGS: --transform-interpreter
// MATCH: error
module @unit {
  func.func @g(%a: i32 {my.first}, %b: f32) -> (i32, f32) attributes {note} {
    return %a, %b : i32, f32
  }
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %m = transform.structured.match ops{["builtin.module"]} attributes{sym_name = "unit"} in %root : (!transform.any_op) -> !transform.any_op
    %n, %f = transform.func.replace_func_signature @g args_interchange = [0] results_interchange = [0, 1] at %m  : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: signature-too-few-results
// ARGS: --transform-interpreter
// MATCH: error
module @unit {
  func.func @g(%a: i32 {my.first}, %b: f32) -> (i32, f32) attributes {note} {
    return %a, %b : i32, f32
  }
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %m = transform.structured.match ops{["builtin.module"]} attributes{sym_name = "unit"} in %root : (!transform.any_op) -> !transform.any_op
    %n, %f = transform.func.replace_func_signature @g args_interchange = [0, 1] results_interchange = [0] at %m  : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: signature-repeated-argument
// ARGS: --transform-interpreter
// MATCH: error
module @unit {
  func.func @g(%a: i32 {my.first}, %b: f32) -> (i32, f32) attributes {note} {
    return %a, %b : i32, f32
  }
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %m = transform.structured.match ops{["builtin.module"]} attributes{sym_name = "unit"} in %root : (!transform.any_op) -> !transform.any_op
    %n, %f = transform.func.replace_func_signature @g args_interchange = [0, 0] results_interchange = [0, 1] at %m  : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: signature-repeated-result
// ARGS: --transform-interpreter
// MATCH: error
module @unit {
  func.func @g(%a: i32 {my.first}, %b: f32) -> (i32, f32) attributes {note} {
    return %a, %b : i32, f32
  }
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %m = transform.structured.match ops{["builtin.module"]} attributes{sym_name = "unit"} in %root : (!transform.any_op) -> !transform.any_op
    %n, %f = transform.func.replace_func_signature @g args_interchange = [0, 1] results_interchange = [1, 1] at %m  : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: signature-argument-out-of-range
// ARGS: --transform-interpreter
// MATCH: error
module @unit {
  func.func @g(%a: i32 {my.first}, %b: f32) -> (i32, f32) attributes {note} {
    return %a, %b : i32, f32
  }
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %m = transform.structured.match ops{["builtin.module"]} attributes{sym_name = "unit"} in %root : (!transform.any_op) -> !transform.any_op
    %n, %f = transform.func.replace_func_signature @g args_interchange = [0, 2] results_interchange = [0, 1] at %m  : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: signature-result-out-of-range
// ARGS: --transform-interpreter
// MATCH: error
module @unit {
  func.func @g(%a: i32 {my.first}, %b: f32) -> (i32, f32) attributes {note} {
    return %a, %b : i32, f32
  }
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %m = transform.structured.match ops{["builtin.module"]} attributes{sym_name = "unit"} in %root : (!transform.any_op) -> !transform.any_op
    %n, %f = transform.func.replace_func_signature @g args_interchange = [0, 1] results_interchange = [5, 1] at %m  : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: deduplicate-nothing
// ARGS: --transform-interpreter
// MATCH: error
module @unit {
  func.func @g(%a: i32 {my.first}, %b: f32) -> (i32, f32) attributes {note} {
    return %a, %b : i32, f32
  }
  func.func @h(%a: i32, %b: f32) {
    %r:2 = func.call @g(%a, %b) {note} : (i32, f32) -> (i32, f32)
    return
  }
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %m = transform.structured.match ops{["builtin.module"]} attributes{sym_name = "unit"} in %root : (!transform.any_op) -> !transform.any_op
    %n, %f = transform.func.deduplicate_func_args @g at %m : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: deduplicate-without-a-call
// ARGS: --transform-interpreter
// MATCH: error
module @unit {
  func.func @g(%a: i32 {my.first}, %b: f32) -> (i32, f32) attributes {note} {
    return %a, %b : i32, f32
  }
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %m = transform.structured.match ops{["builtin.module"]} attributes{sym_name = "unit"} in %root : (!transform.any_op) -> !transform.any_op
    %n, %f = transform.func.deduplicate_func_args @g at %m : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: deduplicate-unknown
// ARGS: --transform-interpreter
// MATCH: error
module @unit {
  func.func @g(%a: i32 {my.first}, %b: f32) -> (i32, f32) attributes {note} {
    return %a, %b : i32, f32
  }
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %m = transform.structured.match ops{["builtin.module"]} attributes{sym_name = "unit"} in %root : (!transform.any_op) -> !transform.any_op
    %n, %f = transform.func.deduplicate_func_args @z at %m : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: signature-at-a-function
// ARGS: --transform-interpreter
// MATCH: error
module @unit {
  func.func @g(%a: i32 {my.first}, %b: f32) -> (i32, f32) attributes {note} {
    return %a, %b : i32, f32
  }
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %m = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %n, %f = transform.func.replace_func_signature @g args_interchange = [0, 1] results_interchange = [0, 1] at %m  : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
// CASE: call-before
// ARGS: --transform-interpreter
// MATCH: exact
func.func private @g(i32, i32) -> i32
func.func private @none()
func.func @f(%x: i32) -> i32 {
  %lb = arith.constant 0 : i32
  %ub = arith.constant 4 : i32
  %st = arith.constant 1 : i32
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (i32) : i32 {
    %m = arith.muli %a, %x : i32
    %n = arith.addi %m, %i : i32
    scf.yield %n : i32
  } {here}
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    %in = transform.get_operand %op[all] : (!transform.any_op) -> !transform.any_value
    %out = transform.get_result %op[0] : (!transform.any_op) -> !transform.any_value
    %c = transform.func.cast_and_call @g(%in) -> %out before %op : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: call-without-values
// ARGS: --transform-interpreter
// MATCH: exact
func.func private @g(i32, i32) -> i32
func.func private @none()
func.func @f(%x: i32) -> i32 {
  %lb = arith.constant 0 : i32
  %ub = arith.constant 4 : i32
  %st = arith.constant 1 : i32
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (i32) : i32 {
    %m = arith.muli %a, %x : i32
    %n = arith.addi %m, %i : i32
    scf.yield %n : i32
  } {here}
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    %in = transform.get_operand %op[all] : (!transform.any_op) -> !transform.any_value
    %out = transform.get_result %op[0] : (!transform.any_op) -> !transform.any_value
    %c = transform.func.cast_and_call @none after %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: call-unknown
// ARGS: --transform-interpreter
// MATCH: error
func.func private @g(i32, i32) -> i32
func.func private @none()
func.func @f(%x: i32) -> i32 {
  %lb = arith.constant 0 : i32
  %ub = arith.constant 4 : i32
  %st = arith.constant 1 : i32
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (i32) : i32 {
    %m = arith.muli %a, %x : i32
    %n = arith.addi %m, %i : i32
    scf.yield %n : i32
  } {here}
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    %in = transform.get_operand %op[all] : (!transform.any_op) -> !transform.any_value
    %out = transform.get_result %op[0] : (!transform.any_op) -> !transform.any_value
    %c = transform.func.cast_and_call @z before %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// CASE: call-nothing
// ARGS: --transform-interpreter
// MATCH: error
func.func private @g(i32, i32) -> i32
func.func private @none()
func.func @f(%x: i32) -> i32 {
  %lb = arith.constant 0 : i32
  %ub = arith.constant 4 : i32
  %st = arith.constant 1 : i32
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %x) -> (i32) : i32 {
    %m = arith.muli %a, %x : i32
    %n = arith.addi %m, %i : i32
    scf.yield %n : i32
  } {here}
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["arith.muli"]} in %root : (!transform.any_op) -> !transform.any_op
    %in = transform.get_operand %op[all] : (!transform.any_op) -> !transform.any_value
    %out = transform.get_result %op[0] : (!transform.any_op) -> !transform.any_value
    %c = transform.func.cast_and_call before %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
