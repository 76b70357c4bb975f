// CASE: overlap-at-run-time
// WHY: C passes views that overlap, with any offset, stride and size.
// HOLDS: rrc $S --verify-each -o k.o && cc hosts/overlap.c k.o $RT -lm -pthread && prints 0 ./a.out
// HOLDS: rrc-opt $S --transform-interpreter -o t.mlir && rrc t.mlir --no-schedules -o k.o && cc hosts/overlap.c k.o $RT -lm -pthread && prints 0 ./a.out
// HOLDS: refused rrc $S --schedule-checks=strict -o k.o
// HOLDS: rrc $S --schedule-checks=off -o k.o && ! { cc hosts/overlap.c k.o $RT -lm -pthread && prints 0 ./a.out; }
!op = !transform.any_op
!view = memref<?xi32, strided<[?], offset: ?>>
module attributes {transform.with_named_sequence} {
memref.global @cells : memref<128xi32> = dense<0>
func.func @bump(%from: !view, %to: !view) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %to, %c0 : !view
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %from[%i] : !view
    %y = arith.addi %x, %one : i32
    memref.store %y, %to[%i] : !view
  }
  return
}
transform.named_sequence @__transform_main(%root: !op) {
  %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
  %wide = transform.rrc.vectorize %loop width 4 : (!op) -> !op
  transform.yield
}
}

// -----

// CASE: overlap-of-other-elements
// WHY: Bytes are read and words are written.
// HOLDS: rrc $S --verify-each -o k.o && cc -DSOURCE=int8_t hosts/overlap.c k.o $RT -lm -pthread && prints 0 ./a.out
!op = !transform.any_op
!view = memref<?xi32, strided<[?], offset: ?>>
!bytes = memref<?xi8, strided<[?], offset: ?>>
module attributes {transform.with_named_sequence} {
memref.global @cells : memref<128xi32> = dense<0>
func.func @bump(%from: !bytes, %to: !view) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %to, %c0 : !view
  scf.for %i = %c0 to %n step %c1 {
    %byte = memref.load %from[%i] : !bytes
    %x = arith.extsi %byte : i8 to i32
    %y = arith.addi %x, %one : i32
    memref.store %y, %to[%i] : !view
  }
  return
}
transform.named_sequence @__transform_main(%root: !op) {
  %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
  %wide = transform.rrc.vectorize %loop width 4 : (!op) -> !op
  transform.yield
}
}

// -----

// CASE: overlap-with-a-global
// WHY: The argument may be a view of the global.
// HOLDS: rrc $S --verify-each -o k.o && cc -DFROM_GLOBAL hosts/overlap.c k.o $RT -lm -pthread && prints 0 ./a.out
!op = !transform.any_op
!view = memref<?xi32, strided<[?], offset: ?>>
module attributes {transform.with_named_sequence} {
memref.global @cells : memref<128xi32> = dense<0>
func.func @bump(%from: !view, %to: !view) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %to, %c0 : !view
  scf.for %i = %c0 to %n step %c1 {
    %all = memref.get_global @cells : memref<128xi32>
    %x = memref.load %all[%i] : memref<128xi32>
    %y = arith.addi %x, %one : i32
    memref.store %y, %to[%i] : !view
  }
  return
}
transform.named_sequence @__transform_main(%root: !op) {
  %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
  %wide = transform.rrc.vectorize %loop width 4 : (!op) -> !op
  transform.yield
}
}

// -----

// CASE: overlap-in-a-private-function
// WHY: Its C interface is called from outside all the same.
// HOLDS: rrc-opt $S --transform-interpreter | grep -q extract_aligned_pointer
!op = !transform.any_op
!view = memref<?xi32, strided<[?], offset: ?>>
module attributes {transform.with_named_sequence} {
memref.global @cells : memref<128xi32> = dense<0>
func.func private @bump(%from: !view, %to: !view) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %to, %c0 : !view
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %from[%i] : !view
    %y = arith.addi %x, %one : i32
    memref.store %y, %to[%i] : !view
  }
  return
}
transform.named_sequence @__transform_main(%root: !op) {
  %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
  %wide = transform.rrc.vectorize %loop width 4 : (!op) -> !op
  transform.yield
}
}

// -----

// CASE: overlap-in-a-function-of-several-blocks
// WHY: The test has to branch.
// HOLDS: rrc $S --verify-each -o k.o && cc hosts/overlap.c k.o $RT -lm -pthread && prints 0 ./a.out
!op = !transform.any_op
!view = memref<?xi32, strided<[?], offset: ?>>
module attributes {transform.with_named_sequence} {
memref.global @cells : memref<128xi32> = dense<0>
func.func @bump(%from: !view, %to: !view) attributes {llvm.emit_c_interface} {
  cf.br ^work
^work:
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %to, %c0 : !view
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %from[%i] : !view
    %y = arith.addi %x, %one : i32
    memref.store %y, %to[%i] : !view
  }
  return
}
transform.named_sequence @__transform_main(%root: !op) {
  %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
  %wide = transform.rrc.vectorize %loop width 4 : (!op) -> !op
  transform.yield
}
}

// -----

// CASE: overlap-of-a-reinterpreted-buffer
// WHY: The view may reach past what the test would measure.
// HOLDS: refused rrc $S -o k.o
!op = !transform.any_op
!view = memref<?xi32, strided<[?], offset: ?>>
module attributes {transform.with_named_sequence} {
memref.global @cells : memref<128xi32> = dense<0>
func.func @bump(%from: !view, %to: !view) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %to, %c0 : !view
  scf.for %i = %c0 to %n step %c1 {
    %far = memref.reinterpret_cast %from to offset: [0], sizes: [99], strides: [1] : !view to memref<99xi32>
    %x = memref.load %far[%i] : memref<99xi32>
    %y = arith.addi %x, %one : i32
    memref.store %y, %to[%i] : !view
  }
  return
}
transform.named_sequence @__transform_main(%root: !op) {
  %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
  %wide = transform.rrc.vectorize %loop width 4 : (!op) -> !op
  transform.yield
}
}

// -----

// CASE: overlap-then-canonicalize
// WHY: Handles still see only the vector loop and the one for leftovers.
// HOLDS: rrc $S --verify-each -o k.o && cc hosts/overlap.c k.o $RT -lm -pthread && prints 0 ./a.out
!op = !transform.any_op
!view = memref<?xi32, strided<[?], offset: ?>>
module attributes {transform.with_named_sequence} {
memref.global @cells : memref<128xi32> = dense<0>
func.func @bump(%from: !view, %to: !view) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %to, %c0 : !view
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %from[%i] : !view
    %y = arith.addi %x, %one : i32
    memref.store %y, %to[%i] : !view
  }
  return
}
transform.named_sequence @__transform_main(%root: !op) {
  %f = transform.structured.match ops{["func.func"]} attributes {sym_name = "bump"} in %root : (!op) -> !op
  %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
  %wide = transform.rrc.vectorize %loop width 4 : (!op) -> !op
  %g = transform.apply_registered_pass "canonicalize" to %f : (!op) -> !op
  %all = transform.structured.match ops{["scf.for"]} in %g : (!op) -> !op
  %two:2 = transform.split_handle %all : (!op) -> (!op, !op)
  transform.yield
}
}

// -----

// CASE: overlap-between-two-outlines
// WHY: The test stays in the function where the copy is made.
// HOLDS: rrc $S --verify-each -o k.o && cc hosts/overlap.c k.o $RT -lm -pthread && prints 0 ./a.out
!op = !transform.any_op
!view = memref<?xi32, strided<[?], offset: ?>>
module attributes {transform.with_named_sequence} {
memref.global @cells : memref<128xi32> = dense<0>
func.func @bump(%from: !view, %to: !view) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %to, %c0 : !view
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %from[%i] : !view
    %y = arith.addi %x, %one : i32
    memref.store %y, %to[%i] : !view
  }
  return
}
transform.named_sequence @__transform_main(%root: !op) {
  %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
  %f, %call = transform.loop.outline %loop {func_name = "first"} : (!op) -> (!op, !op)
  %moved = transform.rrc.loops %f : (!op) -> !op
  %load = transform.structured.match ops{["memref.load"]} in %moved : (!op) -> !op
  %buffer = transform.get_operand %load[0] : (!op) -> !transform.any_value
  transform.rrc.pack %buffer before %moved : !transform.any_value, !op
  %g, %again = transform.loop.outline %moved {func_name = "second"} : (!op) -> (!op, !op)
  transform.yield
}
}

// -----

// CASE: overlap-then-inline
// WHY: The rewritten loop leaves its function, which is then erased.
// HOLDS: rrc-opt $S --transform-interpreter --transform-erase-schedule | sed '/^module/d; $d' | sed '$d' >t.mlir && rrc t.mlir -o k.o && cc hosts/overlap.c k.o $RT -lm -pthread && prints 0 ./a.out
!op = !transform.any_op
!view = memref<?xi32, strided<[?], offset: ?>>
module attributes {transform.with_named_sequence} {
module attributes {test.payload} {
memref.global @cells : memref<128xi32> = dense<0>
func.func private @inner(%from: !view, %to: !view) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %to, %c0 : !view
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %from[%i] : !view
    %y = arith.addi %x, %one : i32
    memref.store %y, %to[%i] : !view
  }
  return
}
func.func @bump(%from: !view, %to: !view) attributes {llvm.emit_c_interface} {
  func.call @inner(%from, %to) : (!view, !view) -> ()
  return
}
}
transform.named_sequence @__transform_main(%root: !op) {
  %m = transform.structured.match attributes {test.payload} in %root : (!op) -> !op
  %loop = transform.structured.match ops{["scf.for"]} in %m : (!op) -> !op
  %wide = transform.rrc.vectorize %loop width 4 : (!op) -> !op
  %g = transform.apply_registered_pass "inline" to %m : (!op) -> !op
  %h = transform.apply_registered_pass "symbol-dce" to %g : (!op) -> !op
  transform.yield
}
}

// -----

// CASE: overlap-then-a-new-signature
// WHY: The arguments change places after the rewrite.
// HOLDS: rrc-opt $S --transform-interpreter --transform-erase-schedule | sed '/^module/d; $d' | sed '$d' >t.mlir && rrc t.mlir -o k.o && cc hosts/overlap.c k.o $RT -lm -pthread && prints 0 ./a.out
!op = !transform.any_op
!view = memref<?xi32, strided<[?], offset: ?>>
module attributes {transform.with_named_sequence} {
module attributes {test.payload} {
memref.global @cells : memref<128xi32> = dense<0>
func.func private @inner(%from: !view, %to: !view) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %to, %c0 : !view
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %from[%i] : !view
    %y = arith.addi %x, %one : i32
    memref.store %y, %to[%i] : !view
  }
  return
}
func.func @bump(%from: !view, %to: !view) attributes {llvm.emit_c_interface} {
  func.call @inner(%from, %to) : (!view, !view) -> ()
  return
}
}
transform.named_sequence @__transform_main(%root: !op) {
  %m = transform.structured.match attributes {test.payload} in %root : (!op) -> !op
  %loop = transform.structured.match ops{["scf.for"]} in %m : (!op) -> !op
  %wide = transform.rrc.vectorize %loop width 4 : (!op) -> !op
  %n, %g = transform.func.replace_func_signature @inner args_interchange = [1, 0] results_interchange = [] at %m {adjust_func_calls} : (!op) -> (!op, !op)
  transform.yield
}
}

// -----

// CASE: overlap-then-lower
// WHY: The function is no func.func when the schedule ends.
// HOLDS: rrc-opt $S --transform-interpreter --transform-erase-schedule | sed '/^module/d; $d' | sed '$d' >t.mlir && rrc t.mlir -o k.o && cc hosts/overlap.c k.o $RT -lm -pthread && prints 0 ./a.out
!op = !transform.any_op
!view = memref<?xi32, strided<[?], offset: ?>>
module attributes {transform.with_named_sequence} {
module attributes {test.payload} {
memref.global @cells : memref<128xi32> = dense<0>
func.func @bump(%from: !view, %to: !view) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %to, %c0 : !view
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %from[%i] : !view
    %y = arith.addi %x, %one : i32
    memref.store %y, %to[%i] : !view
  }
  return
}
}
transform.named_sequence @__transform_main(%root: !op) {
  %m = transform.structured.match attributes {test.payload} in %root : (!op) -> !op
  %loop = transform.structured.match ops{["scf.for"]} in %m : (!op) -> !op
  %wide = transform.rrc.vectorize %loop width 4 : (!op) -> !op
  %g = transform.apply_registered_pass "convert-to-llvm" to %m : (!op) -> !op
  %h = transform.apply_registered_pass "reconcile-unrealized-casts" to %g : (!op) -> !op
  transform.yield
}
}

// -----

// CASE: overlap-in-an-alternative-that-is-kept
// WHY: The test follows the copy that takes the function's place.
// HOLDS: rrc $S --verify-each -o k.o && cc hosts/overlap.c k.o $RT -lm -pthread && prints 0 ./a.out
!op = !transform.any_op
!view = memref<?xi32, strided<[?], offset: ?>>
module attributes {transform.with_named_sequence} {
memref.global @cells : memref<128xi32> = dense<0>
func.func @bump(%from: !view, %to: !view) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %to, %c0 : !view
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %from[%i] : !view
    %y = arith.addi %x, %one : i32
    memref.store %y, %to[%i] : !view
  }
  return
}
transform.named_sequence @__transform_main(%root: !op) {
  %f = transform.structured.match ops{["func.func"]} attributes {sym_name = "bump"} in %root : (!op) -> !op
  transform.alternatives %f : !op {
  ^bb0(%copy: !op):
    transform.match.operation_name %copy ["scf.if"] : !op
  }, {
  ^bb0(%copy: !op):
    %loop = transform.structured.match ops{["scf.for"]} in %copy : (!op) -> !op
    %wide = transform.rrc.vectorize %loop width 4 : (!op) -> !op
  }
  transform.yield
}
}

// -----

// CASE: overlap-before-alternatives
// WHY: An attempt that adds the test and then fails does not take it away.
// HOLDS: rrc $S --verify-each -o k.o && cc hosts/overlap.c k.o $RT -lm -pthread && prints 0 ./a.out
!op = !transform.any_op
!view = memref<?xi32, strided<[?], offset: ?>>
module attributes {transform.with_named_sequence} {
memref.global @cells : memref<128xi32> = dense<0>
func.func @bump(%from: !view, %to: !view) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %to, %c0 : !view
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %from[%i] : !view
    %y = arith.addi %x, %one : i32
    memref.store %y, %to[%i] : !view
  }
  return
}
transform.named_sequence @__transform_main(%root: !op) {
  %f = transform.structured.match ops{["func.func"]} attributes {sym_name = "bump"} in %root : (!op) -> !op
  %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
  %wide = transform.rrc.vectorize %loop width 4 : (!op) -> !op
  transform.alternatives %f : !op {
  ^bb0(%copy: !op):
    %g = transform.apply_registered_pass "sccp" to %copy : (!op) -> !op
    transform.match.operation_name %g ["scf.if"] : !op
  }, {
  ^bb0(%copy: !op):
  }
  transform.yield
}
}

// -----

// CASE: overlap-in-a-schedule-that-fails
// WHY: A host may go on with the payload.
// HOLDS: rrc-opt $S --transform-interpreter --mlir-print-ir-after-failure 2>&1 | grep -q extract_aligned_pointer
!op = !transform.any_op
!view = memref<?xi32, strided<[?], offset: ?>>
module attributes {transform.with_named_sequence} {
memref.global @cells : memref<128xi32> = dense<0>
func.func @bump(%from: !view, %to: !view) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %to, %c0 : !view
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %from[%i] : !view
    %y = arith.addi %x, %one : i32
    memref.store %y, %to[%i] : !view
  }
  return
}
transform.named_sequence @__transform_main(%root: !op) {
  %f = transform.structured.match ops{["func.func"]} attributes {sym_name = "bump"} in %root : (!op) -> !op
  %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
  %wide = transform.rrc.vectorize %loop width 4 : (!op) -> !op
  transform.match.operation_name %f ["scf.if"] : !op
  transform.yield
}
}

// -----

// CASE: overlap-ruled-out-by-distinct-objects
// WHY: No test is needed.
// HOLDS: rrc-opt $S --transform-interpreter -o t.mlir && ! grep -q extract_aligned_pointer t.mlir
!op = !transform.any_op
!view = memref<?xi32, strided<[?], offset: ?>>
module attributes {transform.with_named_sequence} {
memref.global @cells : memref<128xi32> = dense<0>
func.func @bump(%a: !view, %b: !view) {
  %from, %to = memref.distinct_objects %a, %b : !view, !view
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %to, %c0 : !view
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %from[%i] : !view
    %y = arith.addi %x, %one : i32
    memref.store %y, %to[%i] : !view
  }
  return
}
transform.named_sequence @__transform_main(%root: !op) {
  %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
  %wide = transform.rrc.vectorize %loop width 4 : (!op) -> !op
  transform.yield
}
}

// -----

// CASE: overlap-in-an-alternative-that-fails
// WHY: No test is left.
// HOLDS: rrc-opt $S --transform-interpreter -o t.mlir && ! grep -q extract_aligned_pointer t.mlir
!op = !transform.any_op
!view = memref<?xi32, strided<[?], offset: ?>>
module attributes {transform.with_named_sequence} {
memref.global @cells : memref<128xi32> = dense<0>
func.func @bump(%from: !view, %to: !view) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %n = memref.dim %to, %c0 : !view
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %from[%i] : !view
    %y = arith.addi %x, %one : i32
    memref.store %y, %to[%i] : !view
  }
  return
}
transform.named_sequence @__transform_main(%root: !op) {
  %f = transform.structured.match ops{["func.func"]} attributes {sym_name = "bump"} in %root : (!op) -> !op
  transform.alternatives %f : !op {
  ^bb0(%copy: !op):
    %loop = transform.structured.match ops{["scf.for"]} in %copy : (!op) -> !op
    %wide = transform.rrc.vectorize %loop width 4 : (!op) -> !op
    transform.match.operation_name %copy ["scf.if"] : !op
  }, {
  ^bb0(%copy: !op):
  }
  transform.yield
}
}

// -----

// CASE: subscript-wraps
// WHY: i * 16 wraps to 0, so two iterations meet.
// HOLDS: exits 2 rrc run $S
// HOLDS: refused rrc $S --schedule-checks=strict -o t.o
// HOLDS: exits 1 rrc run $S --schedule-checks=off
module attributes {transform.with_named_sequence} {
memref.global "private" @g : memref<64x8xi32> = dense<0>
func.func @k(%a: memref<64x8xi32>, %n: index, %s: index) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c16 = arith.constant 16 : index
  %one = arith.constant 1 : i32
  scf.for %i = %c0 to %n step %s {
   scf.for %j = %c0 to %c7 step %c1 {
    %r = arith.muli %i, %c16 : index
    %k = arith.addi %j, %c1 : index
    %x = memref.load %a[%r, %k] : memref<64x8xi32>
    %y = arith.addi %x, %one : i32
    memref.store %y, %a[%r, %j] : memref<64x8xi32>
   }
  }
  return
}
func.func @main() -> i32 { %m = memref.get_global @g : memref<64x8xi32>
 %s = arith.constant 1152921504606846976 : index
 %n = arith.constant 2305843009213693952 : index
 %k = arith.constant 0 : index
 func.call @k(%m,%n,%s) : (memref<64x8xi32>, index, index) -> ()
 %r = memref.load %m[%k,%k] : memref<64x8xi32>
 return %r : i32 }
transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
  %f = transform.structured.match ops{["func.func"]} attributes {sym_name = "k"} in %root : (!transform.any_op) -> !transform.any_op
  %i, %j = transform.rrc.loops %f : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
  %a, %b = transform.rrc.interchange %i order [1, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
  transform.yield
}}

// -----

// CASE: subscript-wraps-in-an-affine-map
// WHY: The same sum as a map.
// HOLDS: rrc-opt $S --transform-interpreter --transform-trace 2>&1 | grep -q 'run-time test that .*%s is within'
module attributes {transform.with_named_sequence} {
memref.global "private" @g : memref<64x8xi32> = dense<0>
func.func @k(%a: memref<64x8xi32>, %n: index, %s: index) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c16 = arith.constant 16 : index
  %one = arith.constant 1 : i32
  scf.for %i = %c0 to %n step %s {
   scf.for %j = %c0 to %c7 step %c1 {
    %r = affine.apply affine_map<(i) -> (i * 16)>(%i)
    %k = arith.addi %j, %c1 : index
    %x = memref.load %a[%r, %k] : memref<64x8xi32>
    %y = arith.addi %x, %one : i32
    memref.store %y, %a[%r, %j] : memref<64x8xi32>
   }
  }
  return
}
func.func @main() -> i32 { %m = memref.get_global @g : memref<64x8xi32>
 %s = arith.constant 1152921504606846976 : index
 %n = arith.constant 2305843009213693952 : index
 %k = arith.constant 0 : index
 func.call @k(%m,%n,%s) : (memref<64x8xi32>, index, index) -> ()
 %r = memref.load %m[%k,%k] : memref<64x8xi32>
 return %r : i32 }
transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
  %f = transform.structured.match ops{["func.func"]} attributes {sym_name = "k"} in %root : (!transform.any_op) -> !transform.any_op
  %i, %j = transform.rrc.loops %f : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
  %a, %b = transform.rrc.interchange %i order [1, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
  transform.yield
}}

// -----

// CASE: subscript-wraps-in-a-product
// WHY: The factor is known only at run time, and is not negative.
// HOLDS: exits 2 rrc run $S
module attributes {transform.with_named_sequence} {
memref.global "private" @g : memref<64x8xi32> = dense<0>
func.func @k(%a: memref<64x8xi32>, %n: index, %s: index) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c16 = arith.constant 16 : index
  %one = arith.constant 1 : i32
  %c8 = arith.constant 8 : index
  %pitch = arith.maxsi %n, %c0 : index
  scf.for %i = %c0 to %c16 step %c8 {
   scf.for %j = %c0 to %c7 step %c1 {
    %r = arith.muli %i, %pitch : index
    %k = arith.addi %j, %c1 : index
    %x = memref.load %a[%r, %k] : memref<64x8xi32>
    %y = arith.addi %x, %one : i32
    memref.store %y, %a[%r, %j] : memref<64x8xi32>
   }
  }
  return
}
func.func @main() -> i32 { %m = memref.get_global @g : memref<64x8xi32>
 %s = arith.constant 1152921504606846976 : index
 %n = arith.constant 2305843009213693952 : index
 %k = arith.constant 0 : index
 func.call @k(%m,%n,%s) : (memref<64x8xi32>, index, index) -> ()
 %r = memref.load %m[%k,%k] : memref<64x8xi32>
 return %r : i32 }
transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
  %f = transform.structured.match ops{["func.func"]} attributes {sym_name = "k"} in %root : (!transform.any_op) -> !transform.any_op
  %i, %j = transform.rrc.loops %f : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
  %a, %b = transform.rrc.interchange %i order [1, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
  transform.yield
}}

// -----

// CASE: subscript-wraps-by-a-step-from-memory
// WHY: No test at the start of the function can know the step, but one of the bound will do.
// HOLDS: exits 2 rrc run $S
module attributes {transform.with_named_sequence} {
memref.global "private" @g : memref<64x8xi32> = dense<0>
func.func @k(%a: memref<64x8xi32>, %n: index, %s: index) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c16 = arith.constant 16 : index
  %one = arith.constant 1 : i32
  %cell = memref.alloca() : memref<index>
  memref.store %s, %cell[] : memref<index>
  %step = memref.load %cell[] : memref<index>
  scf.for %i = %c0 to %n step %step {
   scf.for %j = %c0 to %c7 step %c1 {
    %r = arith.muli %i, %c16 : index
    %k = arith.addi %j, %c1 : index
    %x = memref.load %a[%r, %k] : memref<64x8xi32>
    %y = arith.addi %x, %one : i32
    memref.store %y, %a[%r, %j] : memref<64x8xi32>
   }
  }
  return
}
func.func @main() -> i32 { %m = memref.get_global @g : memref<64x8xi32>
 %s = arith.constant 1152921504606846976 : index
 %n = arith.constant 2305843009213693952 : index
 %k = arith.constant 0 : index
 func.call @k(%m,%n,%s) : (memref<64x8xi32>, index, index) -> ()
 %r = memref.load %m[%k,%k] : memref<64x8xi32>
 return %r : i32 }
transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
  %f = transform.structured.match ops{["func.func"]} attributes {sym_name = "k"} in %root : (!transform.any_op) -> !transform.any_op
  %i, %j = transform.rrc.loops %f : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
  %a, %b = transform.rrc.interchange %i order [1, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
  transform.yield
}}

// -----

// CASE: subscript-wraps-by-bounds-from-memory
// WHY: No test at the start of the function can know them, so it stands before the nest.
// HOLDS: exits 2 rrc run $S --verify-each
// HOLDS: refused rrc $S --schedule-checks=strict -o t.o
// HOLDS: exits 1 rrc run $S --schedule-checks=off
module attributes {transform.with_named_sequence} {
memref.global "private" @g : memref<64x8xi32> = dense<0>
func.func @k(%a: memref<64x8xi32>, %n: index, %s: index) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c16 = arith.constant 16 : index
  %one = arith.constant 1 : i32
  %cell = memref.alloca() : memref<index>
  memref.store %s, %cell[] : memref<index>
  %step = memref.load %cell[] : memref<index>
  %end = arith.addi %step, %step : index
  scf.for %i = %c0 to %end step %step {
   scf.for %j = %c0 to %c7 step %c1 {
    %r = arith.muli %i, %c16 : index
    %k = arith.addi %j, %c1 : index
    %x = memref.load %a[%r, %k] : memref<64x8xi32>
    %y = arith.addi %x, %one : i32
    memref.store %y, %a[%r, %j] : memref<64x8xi32>
   }
  }
  return
}
func.func @main() -> i32 { %m = memref.get_global @g : memref<64x8xi32>
 %s = arith.constant 1152921504606846976 : index
 %n = arith.constant 2305843009213693952 : index
 %k = arith.constant 0 : index
 func.call @k(%m,%n,%s) : (memref<64x8xi32>, index, index) -> ()
 %r = memref.load %m[%k,%k] : memref<64x8xi32>
 return %r : i32 }
transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
  %f = transform.structured.match ops{["func.func"]} attributes {sym_name = "k"} in %root : (!transform.any_op) -> !transform.any_op
  %i, %j = transform.rrc.loops %f : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
  %a, %b = transform.rrc.interchange %i order [1, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
  transform.yield
}}

// -----

// CASE: subscript-tested-late-is-hidden-from-handles
// WHY: A match finds two loops and no conditional, also after canonicalization.
// HOLDS: exits 2 rrc run $S --verify-each
// HOLDS: exits 2 rrc run $S --no-schedules
// HOLDS: exits 1 rrc run $S --schedule-checks=off
// HOLDS: rrc-opt $S --transform-interpreter -o t.mlir && ! grep -q unrealized t.mlir
!op = !transform.any_op
!grid = memref<64x8xi32>
module attributes {transform.with_named_sequence} {
memref.global "private" @g : !grid = dense<0>
func.func @same(%x: index) -> index { return %x : index }
func.func @k(%a: !grid, %s: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c16 = arith.constant 16 : index
  %one = arith.constant 1 : i32
  %step = func.call @same(%s) : (index) -> index
  %end = arith.addi %step, %step : index
  scf.for %i = %c0 to %end step %step {
    scf.for %j = %c0 to %c7 step %c1 {
      %r = arith.muli %i, %c16 : index
      %k = arith.addi %j, %c1 : index
      %x = memref.load %a[%r, %k] : !grid
      %y = arith.addi %x, %one : i32
      memref.store %y, %a[%r, %j] : !grid
    }
  }
  return
}
func.func @main() -> i32 {
  %m = memref.get_global @g : !grid
  %s = arith.constant 1152921504606846976 : index
  %c0 = arith.constant 0 : index
  func.call @k(%m, %s) : (!grid, index) -> ()
  %r = memref.load %m[%c0, %c0] : !grid
  return %r : i32
}
transform.named_sequence @__transform_main(%root: !op) {
  %f = transform.structured.match ops{["func.func"]} attributes {sym_name = "k"} in %root : (!op) -> !op
  %i, %j = transform.rrc.loops %f : (!op) -> (!op, !op)
  %p, %q = transform.rrc.interchange %i order [1, 0] : (!op) -> (!op, !op)
  transform.apply_patterns to %f { transform.apply_patterns.canonicalization } {apply_cse} : !op
  %all = transform.structured.match ops{["scf.for", "scf.if"]} in %f : (!op) -> !op
  %inner, %outer = transform.split_handle %all : (!op) -> (!op, !op)
  %parent = transform.get_parent_op %outer : (!op) -> !op
  transform.match.operation_name %parent ["func.func"] : !op
  transform.yield
}
}

// -----

// CASE: subscript-tested-late-then-outline-and-lower
// WHY: The test moves with its nest, and is written out before the conversion.
// HOLDS: rrc-opt $S --transform-interpreter --transform-erase-schedule | sed '/^module/d; $d' | sed '$d' >t.mlir && exits 2 rrc run t.mlir
!op = !transform.any_op
!grid = memref<64x8xi32>
module attributes {transform.with_named_sequence} {
memref.global "private" @g : !grid = dense<0>
func.func @same(%x: index) -> index { return %x : index }
func.func @k(%a: !grid, %s: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c16 = arith.constant 16 : index
  %one = arith.constant 1 : i32
  %step = func.call @same(%s) : (index) -> index
  %end = arith.addi %step, %step : index
  scf.for %i = %c0 to %end step %step {
    scf.for %j = %c0 to %c7 step %c1 {
      %r = arith.muli %i, %c16 : index
      %k = arith.addi %j, %c1 : index
      %x = memref.load %a[%r, %k] : !grid
      %y = arith.addi %x, %one : i32
      memref.store %y, %a[%r, %j] : !grid
    }
  }
  return
}
func.func @main() -> i32 {
  %m = memref.get_global @g : !grid
  %s = arith.constant 1152921504606846976 : index
  %c0 = arith.constant 0 : index
  func.call @k(%m, %s) : (!grid, index) -> ()
  %r = memref.load %m[%c0, %c0] : !grid
  return %r : i32
}
transform.named_sequence @__transform_main(%root: !op) {
  %f = transform.structured.match ops{["func.func"]} attributes {sym_name = "k"} in %root : (!op) -> !op
  %i, %j = transform.rrc.loops %f : (!op) -> (!op, !op)
  %p, %q = transform.rrc.interchange %i order [1, 0] : (!op) -> (!op, !op)
  %part, %call = transform.loop.outline %p {func_name = "part"} : (!op) -> (!op, !op)
  %low = transform.apply_registered_pass "convert-scf-to-cf" to %f : (!op) -> !op
  transform.yield
}
}

// -----

// CASE: subscript-tested-in-an-outer-loop
// WHY: The step is known only inside the outermost loop.
// HOLDS: exits 4 rrc run $S --verify-each
// HOLDS: exits 4 rrc run $S --no-schedules
// HOLDS: exits 2 rrc run $S --schedule-checks=off
!op = !transform.any_op
!grid = memref<64x8xi32>
module attributes {transform.with_named_sequence} {
memref.global "private" @g : !grid = dense<0>
func.func @same(%x: index) -> index { return %x : index }
func.func @k(%a: !grid, %s: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c16 = arith.constant 16 : index
  %one = arith.constant 1 : i32
  scf.for %t = %c0 to %c7 step %c1 {
  %z = arith.cmpi ule, %t, %c1 : index
  scf.if %z {
  %step = func.call @same(%s) : (index) -> index
  %end = arith.addi %step, %step : index
  scf.for %i = %c0 to %end step %step {
    scf.for %j = %c0 to %c7 step %c1 {
      %r = arith.muli %i, %c16 : index
      %k = arith.addi %j, %c1 : index
      %x = memref.load %a[%r, %k] : !grid
      %y = arith.addi %x, %one : i32
      memref.store %y, %a[%r, %j] : !grid
    }
  }
  }
  }
  return
}
func.func @main() -> i32 {
  %m = memref.get_global @g : !grid
  %s = arith.constant 1152921504606846976 : index
  %c0 = arith.constant 0 : index
  func.call @k(%m, %s) : (!grid, index) -> ()
  %r = memref.load %m[%c0, %c0] : !grid
  return %r : i32
}
transform.named_sequence @__transform_main(%root: !op) {
  %f = transform.structured.match ops{["func.func"]} attributes {sym_name = "k"} in %root : (!op) -> !op
  %t, %i, %j = transform.rrc.loops %f : (!op) -> (!op, !op, !op)
  %p, %q = transform.rrc.interchange %i order [1, 0] : (!op) -> (!op, !op)
  transform.yield
}
}

// -----

// CASE: subscript-tested-late-for-a-fusion
// WHY: Both loops are in the copy, and so is the store between them.
// HOLDS: exits 2 rrc run $S --verify-each
// HOLDS: exits 2 rrc run $S --no-schedules
// HOLDS: exits 4 rrc run $S --schedule-checks=off
!op = !transform.any_op
!grid = memref<64x8xi32>
module attributes {transform.with_named_sequence} {
memref.global "private" @g : !grid = dense<0>
func.func @same(%x: index) -> index { return %x : index }
func.func @k(%a: !grid, %s: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c16 = arith.constant 16 : index
  %one = arith.constant 1 : i32
  %step = func.call @same(%s) : (index) -> index
  %end = arith.addi %step, %step : index
  scf.for %i = %c0 to %end step %step {
    %r = arith.muli %i, %c16 : index
    %x = memref.load %a[%r, %c0] : !grid
    %y = arith.addi %x, %one : i32
    memref.store %y, %a[%r, %c1] : !grid
  }
  %other = memref.alloca() : memref<i32>
  memref.store %one, %other[] : memref<i32>
  scf.for %i = %c0 to %end step %step {
    %r = arith.muli %i, %c16 : index
    %x = memref.load %a[%r, %c1] : !grid
    %y = arith.addi %x, %one : i32
    memref.store %y, %a[%r, %c0] : !grid
  }
  %kept = memref.load %other[] : memref<i32>
  memref.store %kept, %a[%c1, %c1] : !grid
  return
}
func.func @main() -> i32 {
  %m = memref.get_global @g : !grid
  %s = arith.constant 1152921504606846976 : index
  %c0 = arith.constant 0 : index
  func.call @k(%m, %s) : (!grid, index) -> ()
  %r = memref.load %m[%c0, %c0] : !grid
  return %r : i32
}
transform.named_sequence @__transform_main(%root: !op) {
  %f = transform.structured.match ops{["func.func"]} attributes {sym_name = "k"} in %root : (!op) -> !op
  %all = transform.structured.match ops{["scf.for"]} in %f : (!op) -> !op
  %first, %second = transform.split_handle %all : (!op) -> (!op, !op)
  %both = transform.loop.fuse_sibling %first into %second : (!op, !op) -> !op
  transform.yield
}
}

// -----

// CASE: pipeline-a-sliding-window-under-a-test
// WHY: The copy as written has none of the casts that give a handed-on value its stage.
// HOLDS: rrc-opt $S --transform-interpreter -o t.mlir && grep -q extract_aligned_pointer t.mlir && ! grep -q unrealized t.mlir
// HOLDS: entry 8 --verify-each
!op = !transform.any_op
!for = !transform.op<"scf.for">
module attributes {transform.with_named_sequence} {
func.func @slide(%a: memref<16xi64>, %b: memref<16xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %one = arith.constant 1 : i64
  %r:2 = scf.for %i = %c0 to %c16 step %c1 iter_args(%p = %one, %q = %one) -> (i64, i64) {
    %x = memref.load %a[%i] : memref<16xi64>
    %y = arith.addi %x, %q : i64
    memref.store %y, %b[%i] : memref<16xi64>
    scf.yield %x, %p : i64, i64
  }
  return
}
memref.global "private" @from : memref<16xi64> = dense<4>
func.func @entry() -> i64 {
  %c9 = arith.constant 9 : index
  %a = memref.get_global @from : memref<16xi64>
  %b = memref.alloca() : memref<16xi64>
  func.call @slide(%a, %b) : (memref<16xi64>, memref<16xi64>) -> ()
  %x = memref.load %b[%c9] : memref<16xi64>
  return %x : i64
}
transform.named_sequence @__transform_main(%root: !op) {
  %l = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !for
  %p = transform.loop.pipeline %l : (!for) -> !op
  transform.yield
}
}

// -----

// CASE: subscript-cannot-wrap
// WHY: Each step moves the row by 16, and every row is in bounds, so no test is needed.
// HOLDS: exits 1 rrc run $S --schedule-checks=strict
module attributes {transform.with_named_sequence} {
memref.global "private" @g : memref<64x8xi32> = dense<0>
func.func @k(%a: memref<64x8xi32>, %n: index, %s: index) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c16 = arith.constant 16 : index
  %one = arith.constant 1 : i32
  scf.for %i = %c0 to %n step %c1 {
   scf.for %j = %c0 to %c7 step %c1 {
    %r = arith.muli %i, %c16 : index
    %k = arith.addi %j, %c1 : index
    %x = memref.load %a[%r, %k] : memref<64x8xi32>
    %y = arith.addi %x, %one : i32
    memref.store %y, %a[%r, %j] : memref<64x8xi32>
   }
  }
  return
}
func.func @main() -> i32 { %m = memref.get_global @g : memref<64x8xi32>
 %s = arith.constant 1152921504606846976 : index
 %n = arith.constant 4 : index
 %k = arith.constant 0 : index
 func.call @k(%m,%n,%s) : (memref<64x8xi32>, index, index) -> ()
 %r = memref.load %m[%k,%k] : memref<64x8xi32>
 return %r : i32 }
transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
  %f = transform.structured.match ops{["func.func"]} attributes {sym_name = "k"} in %root : (!transform.any_op) -> !transform.any_op
  %i, %j = transform.rrc.loops %f : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
  %a, %b = transform.rrc.interchange %i order [1, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
  transform.yield
}}

// -----

// CASE: alloc-to-alloca-in-a-loop
// WHY: A scratch buffer that was freed on each trip now fills the stack.
// HOLDS: entry 3149488
// HOLDS: entry 3149488 -O none
// HOLDS: rrc-opt $S --transform-interpreter | grep -q 'memref.alloca()'
module attributes {transform.with_named_sequence} {
  func.func @entry() -> i64 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c64 = arith.constant 64 : index
    %n = arith.constant 100000 : index
    %zero = arith.constant 0 : i64
    %sum = scf.for %i = %c0 to %n step %c1 iter_args(%s = %zero) -> i64 {
      %t = memref.alloc() : memref<64xi64>
      scf.for %j = %c0 to %c64 step %c1 {
        %v = arith.index_cast %j : index to i64
        memref.store %v, %t[%j] : memref<64xi64>
      }
      %k = arith.remui %i, %c64 : index
      %x = memref.load %t[%k] : memref<64xi64>
      memref.dealloc %t : memref<64xi64>
      %s2 = arith.addi %s, %x : i64
      scf.yield %s2 : i64
    }
    return %sum : i64
  }
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %r : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.memref.alloc_to_alloca size_limit(1024) } : !transform.any_op
    transform.yield
  }
}

// -----

// CASE: alloc-to-alloca-in-a-loop-of-branches
// WHY: The same without scf.
// HOLDS: entry 100000 -O none
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
func.func @entry() -> i64 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i64
  %n = arith.constant 100000 : i64
  cf.br ^again(%one : i64)
^again(%i: i64):
  %t = memref.alloc() : memref<512xi64>
  memref.store %i, %t[%c0] : memref<512xi64>
  %x = memref.load %t[%c0] : memref<512xi64>
  memref.dealloc %t : memref<512xi64>
  %next = arith.addi %x, %one : i64
  %more = arith.cmpi slt, %x, %n : i64
  cf.cond_br %more, ^again(%next : i64), ^done
^done:
  return %x : i64
}
transform.named_sequence @__transform_main(%root: !op) {
  %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
  transform.apply_patterns to %f { transform.apply_patterns.memref.alloc_to_alloca } : !op
  transform.yield
}
}

// -----

// CASE: alloc-to-alloca-in-a-recursion
// WHY: Each level would keep its buffer.
// HOLDS: entry 10000 -O none
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
func.func @count(%i: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i64
  %t = memref.alloc() : memref<8192xi64>
  memref.store %i, %t[%c0] : memref<8192xi64>
  %x = memref.load %t[%c0] : memref<8192xi64>
  memref.dealloc %t : memref<8192xi64>
  %last = arith.cmpi eq, %x, %one : i64
  %r = scf.if %last -> i64 {
    scf.yield %one : i64
  } else {
    %less = arith.subi %x, %one : i64
    %below = func.call @count(%less) : (i64) -> i64
    %all = arith.addi %below, %one : i64
    scf.yield %all : i64
  }
  return %r : i64
}
func.func @entry() -> i64 {
  %n = arith.constant 10000 : i64
  %r = func.call @count(%n) : (i64) -> i64
  return %r : i64
}
transform.named_sequence @__transform_main(%root: !op) {
  %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
  transform.apply_patterns to %f { transform.apply_patterns.memref.alloc_to_alloca } : !op
  transform.yield
}
}

// -----

// CASE: alloc-to-alloca-of-a-vast-buffer
// WHY: No stack holds 80 MB.
// HOLDS: entry 1 -O none
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
func.func @entry() -> i64 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i64
  %t = memref.alloc() : memref<10000000xi64>
  memref.store %one, %t[%c0] : memref<10000000xi64>
  %x = memref.load %t[%c0] : memref<10000000xi64>
  memref.dealloc %t : memref<10000000xi64>
  return %x : i64
}
transform.named_sequence @__transform_main(%root: !op) {
  %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
  transform.apply_patterns to %f { transform.apply_patterns.memref.alloc_to_alloca } : !op
  transform.yield
}
}

// -----

// CASE: alloc-to-alloca-of-many-buffers
// WHY: Each is below the limit, but ten of them do not fit in a stack.
// HOLDS: entry 10 -O none
// HOLDS: entry 10
// HOLDS: rrc-opt $S --transform-interpreter -o t.mlir && prints 4 grep -c 'memref.alloca()' t.mlir
// HOLDS: sed -i 's/alloc_to_alloca }/alloc_to_alloca size_limit(3000000) }/' $S && rrc-opt $S --transform-interpreter -o t.mlir && prints 10 grep -c 'memref.alloca()' t.mlir
!op = !transform.any_op
!big = memref<120000xi64>
module attributes {transform.with_named_sequence} {
func.func @fill(%t: !big, %x: i64) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i64
  %y = arith.addi %x, %one : i64
  memref.store %y, %t[%c0] : !big
  return
}
func.func @entry() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %zero = arith.constant 0 : i64
  %sum = scf.for %i = %c0 to %c10 step %c1 iter_args(%s = %zero) -> i64 {
    %t = memref.alloc() : !big
    func.call @fill(%t, %s) : (!big, i64) -> ()
    %x = memref.load %t[%c0] : !big
    memref.dealloc %t : !big
    scf.yield %x : i64
  }
  return %sum : i64
}
transform.named_sequence @__transform_main(%root: !op) {
  %l = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
  transform.loop.unroll %l {factor = 10} : !op
  %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
  transform.apply_patterns to %f { transform.apply_patterns.memref.alloc_to_alloca } : !op
  transform.yield
}
}

// -----

// CASE: alloc-to-alloca-along-a-chain-of-calls
// WHY: Each frame is small enough, but they are all on the stack at once.
// HOLDS: entry 55 -O none
// HOLDS: rrc-opt $S --transform-interpreter -o t.mlir && prints 4 grep -c 'memref.alloca()' t.mlir
!op = !transform.any_op
!big = memref<120000xi64>
module attributes {transform.with_named_sequence} {
func.func @fill(%t: !big, %x: i64) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i64
  %y = arith.addi %x, %one : i64
  memref.store %y, %t[%c0] : !big
  return
}
func.func @f0(%s: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : !big
  func.call @fill(%t, %s) : (!big, i64) -> ()
  %x = memref.load %t[%c0] : !big
  memref.dealloc %t : !big
  %y = func.call @f1(%x) : (i64) -> i64
  %z = arith.addi %y, %x : i64
  return %z : i64
}
func.func @f1(%s: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : !big
  func.call @fill(%t, %s) : (!big, i64) -> ()
  %x = memref.load %t[%c0] : !big
  memref.dealloc %t : !big
  %y = func.call @f2(%x) : (i64) -> i64
  %z = arith.addi %y, %x : i64
  return %z : i64
}
func.func @f2(%s: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : !big
  func.call @fill(%t, %s) : (!big, i64) -> ()
  %x = memref.load %t[%c0] : !big
  memref.dealloc %t : !big
  %y = func.call @f3(%x) : (i64) -> i64
  %z = arith.addi %y, %x : i64
  return %z : i64
}
func.func @f3(%s: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : !big
  func.call @fill(%t, %s) : (!big, i64) -> ()
  %x = memref.load %t[%c0] : !big
  memref.dealloc %t : !big
  %y = func.call @f4(%x) : (i64) -> i64
  %z = arith.addi %y, %x : i64
  return %z : i64
}
func.func @f4(%s: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : !big
  func.call @fill(%t, %s) : (!big, i64) -> ()
  %x = memref.load %t[%c0] : !big
  memref.dealloc %t : !big
  %y = func.call @f5(%x) : (i64) -> i64
  %z = arith.addi %y, %x : i64
  return %z : i64
}
func.func @f5(%s: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : !big
  func.call @fill(%t, %s) : (!big, i64) -> ()
  %x = memref.load %t[%c0] : !big
  memref.dealloc %t : !big
  %y = func.call @f6(%x) : (i64) -> i64
  %z = arith.addi %y, %x : i64
  return %z : i64
}
func.func @f6(%s: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : !big
  func.call @fill(%t, %s) : (!big, i64) -> ()
  %x = memref.load %t[%c0] : !big
  memref.dealloc %t : !big
  %y = func.call @f7(%x) : (i64) -> i64
  %z = arith.addi %y, %x : i64
  return %z : i64
}
func.func @f7(%s: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : !big
  func.call @fill(%t, %s) : (!big, i64) -> ()
  %x = memref.load %t[%c0] : !big
  memref.dealloc %t : !big
  %y = func.call @f8(%x) : (i64) -> i64
  %z = arith.addi %y, %x : i64
  return %z : i64
}
func.func @f8(%s: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : !big
  func.call @fill(%t, %s) : (!big, i64) -> ()
  %x = memref.load %t[%c0] : !big
  memref.dealloc %t : !big
  %y = func.call @f9(%x) : (i64) -> i64
  %z = arith.addi %y, %x : i64
  return %z : i64
}
func.func @f9(%s: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : !big
  func.call @fill(%t, %s) : (!big, i64) -> ()
  %x = memref.load %t[%c0] : !big
  memref.dealloc %t : !big
  return %x : i64
}
func.func @entry() -> i64 {
  %zero = arith.constant 0 : i64
  %r = func.call @f0(%zero) : (i64) -> i64
  return %r : i64
}
transform.named_sequence @__transform_main(%root: !op) {
  %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
  transform.apply_patterns to %f { transform.apply_patterns.memref.alloc_to_alloca } : !op
  transform.yield
}
}

// -----

// CASE: alloca-to-global-of-a-carried-buffer
// WHY: One iteration's buffer is read in the next, so they cannot be one global.
// HOLDS: refused rrc $S -o t.o
// HOLDS: entry 13 --no-schedules
module attributes {transform.with_named_sequence} {
  func.func @entry() -> i64 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c5 = arith.constant 5 : index
    %one = arith.constant 1 : i64
    %first = memref.alloc() : memref<2xi64>
    memref.store %one, %first[%c0] : memref<2xi64>
    memref.store %one, %first[%c1] : memref<2xi64>
    %last = scf.for %i = %c0 to %c5 step %c1 iter_args(%old = %first) -> memref<2xi64> {
      %new = memref.alloca() : memref<2xi64>
      %a = memref.load %old[%c0] : memref<2xi64>
      %b = memref.load %old[%c1] : memref<2xi64>
      %s = arith.addi %a, %b : i64
      memref.store %s, %new[%c0] : memref<2xi64>
      %a2 = memref.load %old[%c0] : memref<2xi64>
      memref.store %a2, %new[%c1] : memref<2xi64>
      scf.yield %new : memref<2xi64>
    }
    %x = memref.load %last[%c0] : memref<2xi64>
    return %x : i64
  }
  transform.named_sequence @__transform_main(%r: !transform.any_op) {
    %a = transform.structured.match ops{["memref.alloca"]} in %r : (!transform.any_op) -> !transform.op<"memref.alloca">
    %g:2 = transform.memref.alloca_to_global %a : (!transform.op<"memref.alloca">) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CASE: alloca-to-global-links
// WHY: The global needs a definition.
// HOLDS: rrc-opt $S --transform-interpreter -o t.mlir && S=t.mlir entry 1 --no-schedules
// HOLDS: entry 1 -O none
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
func.func @entry() -> i64 {
  %one = arith.constant 1 : i64
  %t = memref.alloca() : memref<i64>
  memref.store %one, %t[] : memref<i64>
  %x = memref.load %t[] : memref<i64>
  return %x : i64
}
transform.named_sequence @__transform_main(%root: !op) {
  %a = transform.structured.match ops{["memref.alloca"]} in %root : (!op) -> !transform.op<"memref.alloca">
  %g:2 = transform.memref.alloca_to_global %a : (!transform.op<"memref.alloca">) -> (!op, !op)
  transform.yield
}
}

// -----

// CASE: alloca-to-global-in-a-recursion
// WHY: The inner call would overwrite the outer one's buffer.
// HOLDS: refused rrc $S -o t.o
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
func.func @entry() -> i64 {
  %one = arith.constant 1 : i64
  %t = memref.alloca() : memref<i64>
  memref.store %one, %t[] : memref<i64>
  %r = func.call @other() : () -> i64
  %x = memref.load %t[] : memref<i64>
  return %x : i64
}
func.func @other() -> i64 {
  %r = func.call @entry() : () -> i64
  return %r : i64
}
transform.named_sequence @__transform_main(%root: !op) {
  %a = transform.structured.match ops{["memref.alloca"]} in %root : (!op) -> !transform.op<"memref.alloca">
  %g:2 = transform.memref.alloca_to_global %a : (!transform.op<"memref.alloca">) -> (!op, !op)
  transform.yield
}
}

// -----

// CASE: alloc-to-alloca-keeps-an-alignment-that-a-view-needs
// HOLDS: entry 42
// HOLDS: rrc-opt $S --transform-interpreter | grep -q "alloca() {alignment = 64"
module attributes {transform.with_named_sequence} {
func.func @work(%i: index, %x: f32) -> f32 attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %pad = memref.alloc() : memref<5xf32>
  %b = memref.alloc() {alignment = 64} : memref<4x64xf32>
  %row = memref.subview %b[%i, 0][1, 64][1, 1] : memref<4x64xf32> to memref<64xf32, strided<[1], offset: ?>>
  %v = vector.broadcast %x : f32 to vector<16xf32>
  vector.store %v, %row[%c0] {alignment = 64} : memref<64xf32, strided<[1], offset: ?>>, vector<16xf32>
  memref.store %x, %pad[%i] : memref<5xf32>
  %r = memref.load %b[%c0, %i] : memref<4x64xf32>
  %q = memref.load %pad[%c0] : memref<5xf32>
  memref.dealloc %b : memref<4x64xf32>
  memref.dealloc %pad : memref<5xf32>
  %s = arith.addf %r, %q : f32
  return %s : f32
}
memref.global @g : memref<index> = dense<0>
func.func @entry() -> i64 {
  %g = memref.get_global @g : memref<index>
  %i = memref.load %g[] : memref<index>
  %x = arith.constant 21.0 : f32
  %r = func.call @work(%i, %x) : (index, f32) -> f32
  %y = arith.fptosi %r : f32 to i64
  return %y : i64
}
transform.named_sequence @__transform_main(%m: !transform.any_op {transform.readonly}) {
  %f = transform.structured.match ops{["func.func"]} in %m : (!transform.any_op) -> !transform.any_op
  transform.apply_patterns to %f { transform.apply_patterns.memref.alloc_to_alloca } : !transform.any_op
  transform.yield
}}

// -----

// CASE: alloc-to-alloca-aligns-bytes-that-are-viewed
// HOLDS: rrc-opt $S --transform-interpreter | grep -q "alloca() {alignment = 16"
module attributes {transform.with_named_sequence} {
func.func @work(%v: vector<4xf32>, %i: index) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %bytes = memref.alloc() : memref<64xi8>
  %rows = memref.view %bytes[%c0][] : memref<64xi8> to memref<4xvector<4xf32>>
  memref.store %v, %rows[%i] : memref<4xvector<4xf32>>
  %r = memref.load %rows[%c0] : memref<4xvector<4xf32>>
  memref.dealloc %bytes : memref<64xi8>
  return %r : vector<4xf32>
}
transform.named_sequence @__transform_main(%m: !transform.any_op {transform.readonly}) {
  %f = transform.structured.match ops{["func.func"]} in %m : (!transform.any_op) -> !transform.any_op
  transform.apply_patterns to %f { transform.apply_patterns.memref.alloc_to_alloca } : !transform.any_op
  transform.yield
}}

// -----

// CASE: outline-would-end-an-llvm-alloca
// HOLDS: refused rrc $S -o t.o
// HOLDS: entry 42 --no-schedules -O none
module attributes {transform.with_named_sequence} {
func.func @clobber(%x: i64) -> i64 attributes {no_inline} {
  %n = llvm.mlir.constant(64 : i64) : i64
  %p = llvm.alloca %n x i64 : (i64) -> !llvm.ptr
  %b = llvm.mlir.constant(9 : i8) : i8
  %l = llvm.mlir.constant(512 : i64) : i64
  "llvm.intr.memset"(%p, %b, %l) <{isVolatile = true}> : (!llvm.ptr, i8, i64) -> ()
  return %x : i64
}
func.func @entry() -> i64 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %r = scf.execute_region -> !llvm.ptr {
    %q = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
    %k = arith.constant 42 : i64
    llvm.store %k, %q : i64, !llvm.ptr
    scf.yield %q : !llvm.ptr
  }
  %z = func.call @clobber(%one) : (i64) -> i64
  %v = llvm.load %r : !llvm.ptr -> i64
  return %v : i64
}
transform.named_sequence @__transform_main(%m: !transform.any_op {transform.readonly}) {
  %f = transform.structured.match ops{["scf.execute_region"]} in %m : (!transform.any_op) -> !transform.any_op
  %a, %b = transform.loop.outline %f {func_name = "cut"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
  transform.yield
}}

// -----

// CASE: an-unreached-loop-with-a-step-of-zero-moves-out
// HOLDS: exits 0 timeout 20 rrc run $S -O none
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
func.func @k(%a: memref<16xi32>, %n: index, %m: index, %s: index) -> i32 attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.constant 0 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %z) -> i32 {
    %q = scf.for %j = %c0 to %m step %s iter_args(%y = %x) -> i32 {
      %v = memref.load %a[%j] : memref<16xi32>
      %t = arith.addi %y, %v : i32
      scf.yield %t : i32
    }
    scf.yield %q : i32
  }
  return %r : i32
}
func.func @main() -> i32 {
  %a = memref.alloca() : memref<16xi32>
  %c0 = arith.constant 0 : index
  %m = arith.constant 16 : index
  %s = arith.constant 0 : index
  %r = func.call @k(%a, %c0, %m, %s) : (memref<16xi32>, index, index, index) -> i32
  return %r : i32
}
transform.named_sequence @__transform_main(%root: !op) {
  %f = transform.structured.match ops{["func.func"]} attributes {sym_name = "k"} in %root : (!op) -> !op
  %i, %j = transform.rrc.loops %f : (!op) -> (!op, !op)
  %u:2 = transform.rrc.interchange %i order [1, 0] : (!op) -> (!op, !op)
  transform.yield
}}
