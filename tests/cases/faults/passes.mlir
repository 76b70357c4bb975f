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
