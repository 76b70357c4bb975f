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
  %r = func.call_indirect %f(%t) : (i16) -> i32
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

// -----

// CASE: byval-is-a-copy
// HOLDS: for o in none default; do entry 3000005 -O $o || exit; done
// HOLDS: rrc $S -o p.c && for cc in cc clang-22; do $cc -O2 p.c hosts/entry.c -lm && prints 3000005 ./a.out || exit; done
// HOLDS: rrc-opt $S --inline --sccp --canonicalize --cse -o t.mlir && S=t.mlir entry 3000005 -O none
llvm.func internal @bump(%own: !llvm.ptr {llvm.byval = !llvm.array<64 x i64>}) -> i64 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %old = llvm.load %own : !llvm.ptr -> i64
  %new = llvm.add %old, %one : i64
  llvm.store %new, %own : i64, !llvm.ptr
  llvm.return %new : i64
}
llvm.func @entry() -> i64 {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %five = llvm.mlir.constant(5 : i64) : i64
  %trips = llvm.mlir.constant(500000 : i64) : i64
  %cell = llvm.alloca %one x !llvm.array<64 x i64> : (i64) -> !llvm.ptr
  llvm.store %five, %cell : i64, !llvm.ptr
  llvm.br ^trip(%zero, %five : i64, i64)
^trip(%i: i64, %sum: i64):
  %got = llvm.call @bump(%cell) : (!llvm.ptr) -> i64
  %next = llvm.add %sum, %got : i64
  %j = llvm.add %i, %one : i64
  %more = llvm.icmp "slt" %j, %trips : i64
  llvm.cond_br %more, ^trip(%j, %next : i64, i64), ^done
^done:
  llvm.return %next : i64
}

// -----

// CASE: stack-buffers-of-callees-and-scopes
// HOLDS: for o in none default; do entry 300000 -O $o || exit; done
// HOLDS: rrc $S -o p.c && for cc in cc clang-22; do $cc -O2 p.c hosts/entry.c -lm && prints 300000 ./a.out || exit; done
// HOLDS: rrc-opt $S --inline --sccp --canonicalize --cse -o t.mlir && S=t.mlir entry 300000 -O none
llvm.func internal @sized(%n: i64) -> i64 {
  %cells = llvm.alloca %n x i64 : (i64) -> !llvm.ptr
  %one = llvm.mlir.constant(1 : i64) : i64
  llvm.store volatile %one, %cells : i64, !llvm.ptr
  %got = llvm.load volatile %cells : !llvm.ptr -> i64
  llvm.return %got : i64
}
llvm.func internal @fixed() -> i64 {
  %n = llvm.mlir.constant(100 : i32) : i32
  %cells = llvm.alloca %n x i64 : (i32) -> !llvm.ptr
  %one = llvm.mlir.constant(1 : i64) : i64
  llvm.store %one, %cells atomic release {alignment = 8 : i64} : i64, !llvm.ptr
  llvm.br ^read
^read:
  %got = llvm.load %cells atomic acquire {alignment = 8 : i64} : !llvm.ptr -> i64
  llvm.return %got : i64
}
memref.global "private" @total : memref<i64> = uninitialized
func.func @add(%cells: memref<?xi64>) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %total = memref.get_global @total : memref<i64>
  %x = memref.load %cells[%c0] : memref<?xi64>
  %old = memref.atomic_rmw addi %x, %total[] : (i64, memref<i64>) -> i64
  return
}
func.func @entry() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  %trips = arith.constant 100000 : index
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %total = memref.get_global @total : memref<i64>
  memref.store %zero, %total[] : memref<i64>
  scf.for %i = %c0 to %trips step %c1 {
    %odd = arith.andi %i, %c1 : index
    %size = arith.addi %odd, %c100 : index
    %n = arith.index_cast %size : index to i64
    %a = llvm.call @sized(%n) : (i64) -> i64
    %b = llvm.call @fixed() : () -> i64
    %both = arith.addi %a, %b : i64
    %three = arith.addi %both, %one : i64
    memref.alloca_scope {
      %cells = memref.alloca(%size) : memref<?xi64>
      memref.store %three, %cells[%c0] : memref<?xi64>
      func.call @add(%cells) : (memref<?xi64>) -> ()
    }
  }
  %sum = memref.load %total[] : memref<i64>
  return %sum : i64
}

// -----

// CASE: a-recursive-caller-does-not-keep-its-callees-buffer
// HOLDS: entry 20000 -O none
// HOLDS: rrc-opt $S --inline --sccp --canonicalize --cse -o t.mlir && S=t.mlir entry 20000 -O none
func.func private @scratch() -> i64 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i64
  %cells = memref.alloca() : memref<4096xi64>
  memref.store %one, %cells[%c0] : memref<4096xi64>
  %got = memref.load %cells[%c0] : memref<4096xi64>
  return %got : i64
}
func.func private @count(%n: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %done = arith.cmpi eq, %n, %zero : i64
  %r = scf.if %done -> i64 {
    scf.yield %zero : i64
  } else {
    %one = func.call @scratch() : () -> i64
    %less = arith.subi %n, %one : i64
    %rest = func.call @count(%less) : (i64) -> i64
    %sum = arith.addi %rest, %one : i64
    scf.yield %sum : i64
  }
  return %r : i64
}
func.func @entry() -> i64 {
  %n = arith.constant 20000 : i64
  %r = call @count(%n) : (i64) -> i64
  return %r : i64
}

// -----

// CASE: a-recursive-caller-does-not-keep-a-buffer-from-its-callees-scope
// HOLDS: echo 'long first(void *base, long *cells) { return *cells; }' >first.c
// HOLDS: rrc $S -o t.o && cc t.o first.c hosts/entry.c && prints 20000 ./a.out
func.func private @first(memref<4096xi64>) -> i64
func.func private @scratch() -> i64 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i64
  %r = memref.alloca_scope -> i64 {
    %cells = memref.alloca() : memref<4096xi64>
    memref.store %one, %cells[%c0] : memref<4096xi64>
    %got = func.call @first(%cells) : (memref<4096xi64>) -> i64
    memref.alloca_scope.return %got : i64
  }
  return %r : i64
}
func.func @count(%n: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = func.call @scratch() : () -> i64
  %done = arith.cmpi eq, %n, %zero : i64
  %r = scf.if %done -> i64 {
    scf.yield %zero : i64
  } else {
    %less = arith.subi %n, %one : i64
    %rest = func.call @count(%less) : (i64) -> i64
    %sum = arith.addi %rest, %one : i64
    scf.yield %sum : i64
  }
  return %r : i64
}
func.func @entry() -> i64 {
  %n = arith.constant 20000 : i64
  %r = call @count(%n) : (i64) -> i64
  return %r : i64
}

// -----

// CASE: a-weak-function-may-be-replaced
// HOLDS: echo 'long answer(void) { return 2; }' >strong.c && rrc-opt $S --inline --sccp -o t.mlir && for out in t.o t.c; do rrc t.mlir -o $out && cc -O2 $out strong.c hosts/entry.c && prints 2 ./a.out || exit; done
func.func @answer() -> i64 attributes {llvm.linkage = #llvm.linkage<weak>} {
  %one = arith.constant 1 : i64
  return %one : i64
}
func.func @entry() -> i64 {
  %r = call @answer() : () -> i64
  return %r : i64
}

// -----

// CASE: each-thread-has-its-own-global
// HOLDS: for out in t.o t.c; do rrc $S -o $out && cc -O2 $out hosts/two_threads.c -pthread && prints '1 1 2' ./a.out || exit; done
llvm.mlir.global internal thread_local @calls() : i64
llvm.func @entry() -> i64 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %calls = llvm.mlir.addressof @calls : !llvm.ptr
  %old = llvm.load %calls : !llvm.ptr -> i64
  %new = llvm.add %old, %one : i64
  llvm.store %new, %calls : i64, !llvm.ptr
  llvm.return %new : i64
}

// -----

// CASE: constants-of-another-type-and-repeated-cases
// HOLDS: for o in none default; do entry 4665 -O $o || exit; done
// HOLDS: rrc $S -o p.c && for cc in cc clang-22; do $cc -O2 p.c hosts/entry.c -lm && prints 4665 ./a.out || exit; done
// HOLDS: rrc-opt $S --inline --sccp --canonicalize --cse -o t.mlir && S=t.mlir entry 4665 -O none
func.func @entry() -> i64 {
  %true = llvm.mlir.constant(true) : i16
  %unsigned = llvm.mlir.constant(200 : ui8) : i16
  %wide = llvm.mlir.constant(70000 : i32) : i16
  %lanes = vector.from_elements %true, %unsigned, %wide : vector<3xi16>
  %sum = vector.reduction <add>, %lanes : vector<3xi16> into i16
  %r = arith.extui %sum : i16 to i64
  cf.switch %sum : i16, [default: ^wrong, 4665: ^right, 4665: ^wrong]
^right:
  return %r : i64
^wrong:
  %zero = arith.constant 0 : i64
  return %zero : i64
}

// -----

// CASE: definitions-extend-as-they-say
// HOLDS: for out in t.o t.c; do rrc $S -o $out && clang-22 -O2 hosts/narrow_arguments.c $out && prints '-3 253 -3' ./a.out || exit; done
func.func @widen(%x: i8 {llvm.signext}) -> i32 {
  %r = arith.extsi %x : i8 to i32
  return %r : i32
}
func.func @low_bits(%x: i8) -> i32 {
  %r = arith.extui %x : i8 to i32
  return %r : i32
}
func.func @narrow(%x: i32) -> (i16 {llvm.signext}) attributes {llvm.emit_c_interface} {
  %r = arith.trunci %x : i32 to i16
  return %r : i16
}

// -----

// CASE: lowering-ends-on-an-unreachable-cycle-of-casts
// HOLDS: entry 8 -O none
func.func @f(%x: i64, %m: memref<?xi64>) -> i64 {
  return %x : i64
^never:
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %a = arith.index_cast %b : i64 to index
  %b = arith.index_cast %a : index to i64
  scf.for %i = %zero to %a step %one {
    %q = arith.divsi %b, %x : i64
    memref.store %q, %m[%i] : memref<?xi64>
  }
  return %b : i64
}
func.func @entry() -> i64 {
  %eight = arith.constant 8 : i64
  return %eight : i64
}

// -----

// CASE: every-pass-ends-on-unreachable-cycles
// HOLDS: entry 8 -O none
// HOLDS: for pass in canonicalize cse sccp inline loop-invariant-code-motion lower-affine convert-scf-to-cf convert-to-llvm; do timeout 20 rrc-opt $S --$pass -o t.mlir && S=t.mlir entry 8 || exit; done
func.func private @f(%x: i64) -> i64 {
  %no = arith.constant false
  %k = arith.constant 3 : i64
  cf.cond_br %no, ^outer(%x : i64), ^out(%x : i64)
^outer(%u: i64):
  cf.br ^inner(%u : i64)
^inner(%v: i64):
  %c = arith.cmpi sgt, %v, %k : i64
  %w = arith.addi %v, %k : i64
  cf.cond_br %no, ^inner(%w : i64), ^latch
^latch:
  %y = arith.xori %w, %k : i64
  cf.br ^outer(%y : i64)
^never:
  %a = arith.addi %b, %k : i64
  %b = arith.addi %a, %k : i64
  %i = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
  %m = memref.cast %n : memref<?xi64> to memref<4xi64>
  %n = memref.cast %m : memref<4xi64> to memref<?xi64>
  %l = memref.load %n[%i] : memref<?xi64>
  cf.cond_br %no, ^never, ^out(%l : i64)
^out(%r: i64):
  return %r : i64
}
func.func @entry() -> i64 {
  %eight = arith.constant 8 : i64
  %r = call @f(%eight) : (i64) -> i64
  return %r : i64
}

// -----

// CASE: remainder-through-a-stack-cell
// HOLDS: entry 11200 --target-cpu native
func.func @pull(%a: memref<?x32xf32>, %b: memref<?x32xf32>, %out: memref<?x32xf32>) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %c32 = arith.constant 32 : index
  %zero = arith.constant 0.0 : f32
  %n = memref.dim %b, %c0 : memref<?x32xf32>
  %cell = memref.alloca() : memref<index>
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %c32 step %c1 {
      %later = arith.addi %i, %c6 : index
      %x = memref.load %a[%i, %j] : memref<?x32xf32>
      %wanted = arith.cmpf ogt, %x, %zero : f32
      %stored = arith.remui %later, %n : index
      memref.store %stored, %cell[] : memref<index>
      %row = memref.load %cell[] : memref<index>
      %v = scf.if %wanted -> f32 {
        %y = memref.load %b[%row, %j] : memref<?x32xf32>
        scf.yield %y : f32
      } else {
        scf.yield %zero : f32
      }
      memref.store %v, %out[%i, %j] : memref<?x32xf32>
    }
  }
  return
}
func.func @entry() -> i64 {
  %zero = arith.constant 0.0 : f32
  %n = arith.constant 5 : index
  %a = memref.alloc(%n) : memref<?x32xf32>
  %b = memref.alloc(%n) : memref<?x32xf32>
  %out = memref.alloc(%n) : memref<?x32xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  %c160 = arith.constant 160 : index
  scf.for %k = %c0 to %c160 step %c1 {
    %i = arith.divui %k, %c32 : index
    %j = arith.remui %k, %c32 : index
    %low = arith.remui %k, %c8 : index
    %low32 = arith.index_cast %low : index to i32
    %x = arith.sitofp %low32 : i32 to f32
    memref.store %x, %a[%i, %j] : memref<?x32xf32>
    %k32 = arith.index_cast %k : index to i32
    %y = arith.sitofp %k32 : i32 to f32
    memref.store %y, %b[%i, %j] : memref<?x32xf32>
  }
  func.call @pull(%a, %b, %out) : (memref<?x32xf32>, memref<?x32xf32>, memref<?x32xf32>) -> ()
  %total = scf.for %k = %c0 to %c160 step %c1 iter_args(%sum = %zero) -> f32 {
    %i = arith.divui %k, %c32 : index
    %j = arith.remui %k, %c32 : index
    %x = memref.load %out[%i, %j] : memref<?x32xf32>
    %next = arith.addf %sum, %x : f32
    scf.yield %next : f32
  }
  %r = arith.fptosi %total : f32 to i64
  return %r : i64
}

// -----

// CASE: inlined-cast-to-unranked-in-a-loop
// WHY: The cast puts a descriptor on the stack.
// HOLDS: entry 14000000
// HOLDS: rrc-opt $S --inline -o inlined.mlir && S=inlined.mlir entry 14000000 -O none
func.func @len(%p: memref<*xi64>) -> index attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %d = memref.dim %p, %c0 : memref<*xi64>
  return %d : index
}
func.func private @one(%b: memref<16xi64>, %i: index) -> index {
  %v = memref.subview %b[0][%i][1] : memref<16xi64> to memref<?xi64, strided<[1]>>
  %u = memref.cast %v : memref<?xi64, strided<[1]>> to memref<*xi64>
  %d = func.call @len(%u) : (memref<*xi64>) -> index
  return %d : index
}
func.func @entry() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %n = arith.constant 4000000 : index
  %b = memref.alloc() : memref<16xi64>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %c0) -> (index) {
    %k = arith.andi %i, %c7 : index
    %d = func.call @one(%b, %k) : (memref<16xi64>, index) -> index
    %t = arith.addi %s, %d : index
    scf.yield %t : index
  }
  %x = arith.index_cast %r : index to i64
  return %x : i64
}

// -----

// CASE: recursion-through-c-does-not-keep-a-callees-buffer
// HOLDS: for out in t.o t.c; do rrc $S -o $out && cc -O2 hosts/callback.c $out && prints 1000 ./a.out || exit; done
// HOLDS: rrc-opt $S --inline | rrc - -x mlir -O none -o t.o && cc hosts/callback.c t.o && prints 1000 ./a.out
func.func private @use(memref<8000xi64>) -> i64
func.func private @visit(i64) -> i64
func.func private @leaf() -> i64 {
  %b = memref.alloca() : memref<8000xi64>
  %r = func.call @use(%b) : (memref<8000xi64>) -> i64
  return %r : i64
}
func.func @walk(%n: i64) -> i64 {
  %a = func.call @leaf() : () -> i64
  %b = func.call @visit(%n) : (i64) -> i64
  %c = arith.addi %a, %b : i64
  return %c : i64
}

// -----

// CASE: an-unranked-memrefs-attribute-is-not-its-descriptors
// HOLDS: entry 42
func.func @length(%x: memref<*xi64> {llvm.readnone}) -> index attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %d = memref.dim %x, %c0 : memref<*xi64>
  return %d : index
}
func.func @entry() -> i64 {
  %b = memref.alloc() : memref<42xi64>
  %u = memref.cast %b : memref<42xi64> to memref<*xi64>
  %d = func.call @length(%u) : (memref<*xi64>) -> index
  %r = arith.index_cast %d : index to i64
  return %r : i64
}

// -----

// CASE: a-private-function-is-not-the-c-librarys
// HOLDS: entry 261 && entry 261 -O none
// HOLDS: sed 's/private @tanh/@tanh/' $S >public.mlir && exits 2 rrc public.mlir -o t.o 2>err && grep -q "needs the C library's .tanh" err
func.func private @tanh(%x: f64) -> f64 attributes {no_inline} {
  %one = arith.constant 1.0 : f64
  %a = math.absf %x : f64
  %d = arith.addf %a, %one : f64
  %r = arith.divf %x, %d : f64
  return %r : f64
}
memref.global @g : memref<f64> = dense<1.0>
func.func @entry() -> i64 {
  %g = memref.get_global @g : memref<f64>
  %x = memref.load %g[] : memref<f64>
  %mine = func.call @tanh(%x) : (f64) -> f64
  %true = math.tanh %x : f64
  %e = arith.subf %true, %mine : f64
  %k = arith.constant 1000.0 : f64
  %s = arith.mulf %e, %k : f64
  %y = arith.fptosi %s : f64 to i64
  return %y : i64
}

// -----

// CASE: sincos-does-not-call-a-public-sin
// HOLDS: entry 841 && entry 841 -O none
// HOLDS: sed 's/private @sin/@sin/' $S >public.mlir && exits 2 rrc public.mlir -o t.o 2>err && grep -q "needs the C library's .sin" err
func.func private @sin(%x: f64) -> f64 attributes {no_inline} {
  return %x : f64
}
func.func @entry() -> i64 {
  %one = arith.constant 1.0 : f64
  %x = func.call @sin(%one) : (f64) -> f64
  %sine, %cosine = math.sincos %x : f64
  %k = arith.constant 1000.0 : f64
  %s = arith.mulf %sine, %k : f64
  %y = arith.fptosi %s : f64 to i64
  return %y : i64
}

// -----

// CASE: a-private-malloc-is-not-the-c-librarys
// HOLDS: entry 42 -O none
func.func private @malloc(%x: i64) -> i64 attributes {no_inline} {
  %twice = arith.addi %x, %x : i64
  return %twice : i64
}
func.func @entry() -> i64 {
  %x = arith.constant 21 : i64
  %cell = memref.alloc() : memref<i64>
  memref.store %x, %cell[] : memref<i64>
  %y = memref.load %cell[] : memref<i64>
  %r = func.call @malloc(%y) : (i64) -> i64
  return %r : i64
}

// -----

// CASE: c-cannot-import-with-a-half-or-a-vector
// HOLDS: rrc $S -o t.o && exits 2 rrc $S -o t.c 2>err && grep -q "a vector or a 16-bit float" err
// HOLDS: sed 's/f16/vector<4xf32>/g' $S >wide.mlir && exits 2 rrc wide.mlir -o t.c
func.func private @twice(f16) -> f16
func.func @go(%x: f16) -> f16 {
  %r = func.call @twice(%x) : (f16) -> f16
  return %r : f16
}
