// CASE: c-interface-keeps-signext
// HOLDS: for out in t.o t.c; do rrc $S -o $out && clang-22 -O2 hosts/extended.c $out && prints -1 ./a.out || exit; done
func.func private @take_signed(i8 {llvm.signext}) -> i32 attributes {llvm.emit_c_interface}
func.func @go(%x: i32) -> i32 {
  %t = arith.trunci %x : i32 to i8
  %r = func.call @take_signed(%t) : (i8) -> i32
  return %r : i32
}

// -----

// CASE: indirect-calls-extend
// HOLDS: for out in t.o t.c; do rrc $S -O none -o $out && clang-22 -O2 hosts/extended.c $out && prints 254 ./a.out || exit; done
func.func private @take_unsigned(i8 {llvm.zeroext}) -> i32
func.func private @take_short(i16 {llvm.signext}) -> i32
func.func @through(%f: (i16) -> i32, %x: i32) -> i32 attributes {no_inline} {
  %t = arith.trunci %x : i32 to i16
  %r = func.call_indirect %f(%t) {arg_attrs = [{llvm.signext}]} : (i16) -> i32
  return %r : i32
}
func.func @go(%x: i32) -> i32 {
  %t = arith.trunci %x : i32 to i8
  %f = func.constant @take_unsigned : (i8) -> i32
  %a = func.call_indirect %f(%t) : (i8) -> i32
  %g = func.constant @take_short : (i16) -> i32
  %b = func.call @through(%g, %x) : ((i16) -> i32, i32) -> i32
  %r = arith.addi %a, %b : i32
  return %r : i32
}

// -----

// CASE: required-tail-calls-take-no-stack
// HOLDS: entry 50000000 -O none
// HOLDS: rrc $S -O none -o t.c && clang-22 -Wall -Wpedantic -Werror -c t.c && clang-22 hosts/entry.c t.o -lm && prints 50000000 ./a.out
llvm.func internal tailcc @up(%n: i64, %sum: i64) -> i64 {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %done = llvm.icmp "eq" %n, %zero : i64
  llvm.cond_br %done, ^out, ^on
^on:
  %more = llvm.add %sum, %one : i64
  %r = llvm.call tailcc musttail @down(%n, %more) : (i64, i64) -> i64
  llvm.return %r : i64
^out:
  llvm.return %sum : i64
}
llvm.func internal tailcc @down(%n: i64, %sum: i64) -> i64 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %less = llvm.sub %n, %one : i64
  %up = llvm.mlir.addressof @up : !llvm.ptr
  %r = llvm.call tailcc musttail %up(%less, %sum) : !llvm.ptr, (i64, i64) -> i64
  llvm.return %r : i64
}
llvm.func @idle() attributes {no_inline} {
  llvm.return
}
llvm.func @pass_on() {
  llvm.call musttail @idle() : () -> ()
  llvm.return
}
llvm.func @entry() -> i64 {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %n = llvm.mlir.constant(50000000 : i64) : i64
  llvm.call notail @pass_on() : () -> ()
  %r = llvm.call tailcc @up(%n, %zero) : (i64, i64) -> i64
  llvm.return %r : i64
}

// -----

// CASE: a-clamp-in-a-loop-is-still-one-instruction
// HOLDS: rrc $S --target-triple x86_64-linux-gnu --target-cpu x86-64-v3 -o t.s && grep -q 'vmaxps.*ymm' t.s && grep -q 'vminps.*ymm' t.s && ! grep -q blend t.s
func.func @clamp(%a: memref<?xf32>, %top: f32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : memref<?xf32>
    %positive = arith.cmpf ogt, %x, %zero : f32
    %y = arith.select %positive, %x, %zero : f32
    %low = arith.cmpf olt, %y, %top : f32
    %z = scf.if %low -> f32 { scf.yield %y : f32 } else { scf.yield %top : f32 }
    memref.store %z, %a[%i] : memref<?xf32>
  }
  return
}

// -----

// CASE: conditional-quotient-from-a-callee-through-memory
// HOLDS: for o in default aggressive; do entry 32 -O $o --target-cpu native || exit; done
// HOLDS: rrc $S -o p.c && clang-22 -O2 -march=native p.c hosts/entry.c && prints 32 ./a.out
memref.global @cells : memref<4x64xi32> = dense<0>
memref.global @marks : memref<64xi32> = dense<0>
memref.global @divisor : memref<i64> = dense<3>
llvm.func internal @divide(%i: i64, %n: i64) -> i64 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
  %q = llvm.udiv %i, %n : i64
  llvm.store %q, %slot : i64, !llvm.ptr
  %r = llvm.load %slot : !llvm.ptr -> i64
  llvm.return %r : i64
}
func.func @kernel(%cells: memref<4x64xi32>, %marks: memref<64xi32>, %i: i64, %n: i64)
    attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %zero = arith.constant 0 : i32
  scf.for %j = %c0 to %c64 step %c1 {
    %mark = memref.load %marks[%j] : memref<64xi32>
    %is_set = arith.cmpi ne, %mark, %zero : i32
    scf.if %is_set {
      %r = llvm.call @divide(%i, %n) : (i64, i64) -> i64
      %row = arith.index_cast %r : i64 to index
      memref.store %mark, %cells[%row, %j] : memref<4x64xi32>
    }
  }
  return
}
func.func @entry() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c64 = arith.constant 64 : index
  %one = arith.constant 1 : i32
  %eight = arith.constant 8 : i64
  %cells = memref.get_global @cells : memref<4x64xi32>
  %marks = memref.get_global @marks : memref<64xi32>
  %divisor = memref.get_global @divisor : memref<i64>
  scf.for %j = %c1 to %c64 step %c2 {
    memref.store %one, %marks[%j] : memref<64xi32>
  }
  %n = memref.load %divisor[] : memref<i64>
  call @kernel(%cells, %marks, %eight, %n) : (memref<4x64xi32>, memref<64xi32>, i64, i64) -> ()
  %none = arith.constant 0 : i32
  %sum = scf.for %j = %c0 to %c64 step %c1 iter_args(%s = %none) -> i32 {
    %x = memref.load %cells[%c2, %j] : memref<4x64xi32>
    %t = arith.addi %s, %x : i32
    scf.yield %t : i32
  }
  %wide = arith.extsi %sum : i32 to i64
  return %wide : i64
}

// -----

// CASE: a-division-that-runs-on-every-trip-leaves-its-loop-vectorized
// HOLDS: rrc $S --target-triple x86_64-linux-gnu --target-cpu x86-64-v3 -o t.ll && grep -q 'store <8 x float>' t.ll && ! grep -q gather t.ll
// HOLDS: rrc $S -o p.c && clang-22 -O2 -S -emit-llvm p.c && grep -q 'store <4 x float>' p.ll
func.func @next_row(%from: memref<?x64xf32>, %to: memref<?xf32>, %i: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  scf.for %j = %c0 to %c64 step %c1 {
    %row = arith.remui %i, %n : index
    %x = memref.load %from[%row, %j] : memref<?x64xf32>
    memref.store %x, %to[%j] : memref<?xf32>
  }
  return
}

// -----

// CASE: inlined-alloca-in-a-loop
// HOLDS: entry 1999999000000
// HOLDS: rrc-opt $S --inline -o t.mlir && S=t.mlir entry 1999999000000 -O none
func.func @keep(%m: memref<?xi64>, %i: index) -> i64 attributes {no_inline} {
  %v = memref.load %m[%i] : memref<?xi64>
  return %v : i64
}
func.func private @through_scratch(%i: index) -> i64 {
  %k = arith.constant 16 : index
  %slot = arith.remui %i, %k : index
  %m = memref.alloca() : memref<16xi64>
  %x = arith.index_cast %i : index to i64
  memref.store %x, %m[%slot] : memref<16xi64>
  %d = memref.cast %m : memref<16xi64> to memref<?xi64>
  %r = func.call @keep(%d, %slot) : (memref<?xi64>, index) -> i64
  return %r : i64
}
func.func @entry() -> i64 {
  %z = arith.constant 0 : index
  %one = arith.constant 1 : index
  %n = arith.constant 2000000 : index
  %s0 = arith.constant 0 : i64
  %r = scf.for %i = %z to %n step %one iter_args(%s = %s0) -> (i64) {
    %v = func.call @through_scratch(%i) : (index) -> i64
    %t = arith.addi %s, %v : i64
    scf.yield %t : i64
  }
  return %r : i64
}

// -----

// CASE: affine-ceildiv-of-lowest
// HOLDS: entry -2305843009213693952 -O none
func.func @f(%x: index) -> i64 {
  %q = affine.apply affine_map<()[s0] -> (s0 ceildiv 4)>()[%x]
  %r = arith.index_cast %q : index to i64
  return %r : i64
}
func.func @entry() -> i64 {
  %a0 = arith.constant -9223372036854775808 : index
  %r = func.call @f(%a0) : (index) -> i64
  return %r : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fn = transform.structured.match ops{["func.func"]} attributes{sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    %done = transform.apply_registered_pass "lower-affine" to %fn : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// CASE: dead-cycle-of-blocks
// HOLDS: timeout 3 rrc-opt $S --canonicalize >/dev/null
func.func @f(%x: i64) -> i64 {
  %no = arith.constant false
  %k = arith.constant 3 : i64
  cf.cond_br %no, ^a(%x : i64), ^out(%x : i64)
^a(%v: i64):
  %c = arith.cmpi sgt, %v, %k : i64
  cf.cond_br %c, ^out(%v : i64), ^b
^b:
  %w = arith.muli %v, %k : i64
  cf.br ^a(%w : i64)
^out(%r: i64):
  return %r : i64
}
func.func @main() -> i64 {
  %a0 = arith.constant 8 : i64
  %r = func.call @f(%a0) : (i64) -> i64
  return %r : i64
}
