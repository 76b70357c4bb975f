// CASE: alias-in-types
// ARGS:
// MATCH: exact
!row = memref<4xf32, affine_map<(d) -> (d * 2)>>
#id = affine_map<(a, b) -> (b, a)>
!fn = (!row) -> !row
func.func private @g(!fn, memref<2x3xi8, #id>) -> tuple<!row> attributes {m = #id, n = [affine_map<(d) -> (d * 2)>]}

// -----
// CASE: names-loops-shadow
// ARGS:
// MATCH: exact
func.func @f(%c: i1, %j: index, %n: index, %md: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  scf.for %q = %c0 to %n step %j {
    %z0 = arith.constant 0 : index
    %al = memref.alloc() : memref<1xf32>
    scf.if %c {
      %z1 = arith.constant 0 : index
      %dim = memref.dim %md, %z1 : memref<?xf32>
    } else {
      %al2 = memref.alloc() : memref<1xf32>
    }
  }
  %al3 = memref.alloc() : memref<1xf32>
  %cast = memref.cast %al3 : memref<1xf32> to memref<*xf32>
  return
}

// -----
// CASE: subview-rank-reducing
// ARGS:
// MATCH: exact
func.func @f(%i: index, %j: index, %n: index, %m: memref<8xf32>, %mm: memref<4x8xf32>, %md: memref<?xf32>, %mi: memref<8xi32>, %mu: memref<*xf32>) {
  %0 = memref.subview %mm[1, %i] [1, 4] [1, 2] {k} : memref<4x8xf32> to memref<4xf32, strided<[2], offset: ?>>
  %1 = memref.subview %mm[3, 7] [1, 1] [1, 1] : memref<4x8xf32> to memref<f32, strided<[], offset: 31>>
  %2 = memref.reinterpret_cast %mu to offset: [%i], sizes: [2, %n], strides: [%j, 1] : memref<*xf32> to memref<2x?xf32, strided<[?, 1], offset: ?>>
  %3 = memref.expand_shape %md [[0, 1]] output_shape [%n, 2] : memref<?xf32> into memref<?x2xf32>
  %4 = memref.reshape %m(%mi) : (memref<8xf32>, memref<8xi32>) -> memref<*xf32>
  return
}

// -----
// CASE: generic-of-everything
// ARGS: --mlir-print-op-generic
// MATCH: exact
memref.global "private" constant @g : memref<1xi8> = dense<1> {alignment = 8}
func.func @f(%a: i32 {x.y}, %m: memref<8xf32>, %i: index, %v: vector<4xf32>) -> (i32 {x.z}) {
  %0 = arith.divsi %a, %a exact : i32
  %1 = math.ipowi %a, %a : i32
  %2 = vector.extract %v[%i] : f32 from vector<4xf32>
  %3 = arith.truncf %2 upward : f32 to f16
  %4 = arith.extf %3 : f16 to f64
  scf.forall (%p) in (%i) {
    memref.prefetch %m[%p], read, locality<3>, data : memref<8xf32>
  }
  %5:2 = affine.delinearize_index %i into (2, %i) : index, index
  %6 = ub.poison : i32
  cf.switch %a : i32, [default: ^x(%a : i32), 4: ^x(%0 : i32)]
^x(%r: i32):
  return %r : i32
}

// -----
// CASE: while-one-type
// ARGS:
// MATCH: exact
func.func @f(%a: i32, %c: i1, %x: f32) {
  %0:2 = scf.while (%p = %a) : (i32) -> (i32, f32) {
    scf.condition(%c) %p, %x : i32, f32
  } do {
^bb0(%p: i32, %q: f32):
    scf.yield %p : i32
  }
  %1 = scf.while : () -> i32 {
    scf.condition(%c) %0#0 : i32
  } do {
^bb0(%p: i32):
    scf.yield
  }
  return
}

// -----
// CASE: strings-odd
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = "", b = "é\\n\"", c = "tab\there" : i32, d = ["" ]}

// -----
// CASE: negative-hex-ints
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = 0x7fffffffffffffff, b = -9223372036854775808, c = 18446744073709551615 : i64, d = 007 : i8, e = 128 : ui8, f = 3 : i2, g = dense<[0xFF, -1]> : vector<2xi8>}

// -----
// CASE: comments-everywhere
// ARGS:
// MATCH: exact
// a
func.func // b
@f( // c
%a // d
: i32) -> // e
i32 { // f
  %0 = arith.addi %a, // g
    %a : i32 // h
  return %0 : i32
}// i

// -----
// CASE: blocks-with-args-loop
// ARGS:
// MATCH: exact
func.func @f(%a: i32, %b: i32, %x: f32) -> (i32) {
  cf.br ^head(%a, %x : i32, f32)
^exit(%r: i32):
  return %r : i32
^head(%p: i32, %q: f32):
  %t0 = arith.cmpi ult, %p, %b : i32
  cf.cond_br %t0, ^head(%p, %q : i32, f32), ^exit(%p : i32)
}

// -----
// CASE: debuginfo-after-inline
// ARGS: --inline --mlir-print-debuginfo
// MATCH: canonical
func.func private @g(%a: i32) -> i32 {
  %0 = arith.muli %a, %a : i32
  return %0 : i32
}
func.func @f(%a: i32) -> i32 {
  %0 = call @g(%a) : (i32) -> i32
  return %0 : i32
}

// -----
// CASE: bad-cmpf-ints
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = arith.cmpf oeq, %a, %b : i32
  return
}

// -----
// CASE: bad-index-cast-ints
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = arith.index_cast %a : i32 to i64
  return
}

// -----
// CASE: bad-bitcast-width
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %0 = arith.bitcast %x : f32 to i64
  return
}

// -----
// CASE: bad-sitofp-shape
// ARGS:
// MATCH: error
func.func @f(%vi: vector<4xi32>) {
  %0 = arith.sitofp %vi : vector<4xi32> to vector<2xf32>
  return
}

// -----
// CASE: bad-select-condition
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = arith.select %a, %a, %b : i32
  return
}

// -----
// CASE: bad-sqrt-int
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = math.sqrt %a : i32
  return
}

// -----
// CASE: bad-for-step-type
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %n: index) {
  scf.for %q = %i to %n step %a {
  }
  return
}

// -----
// CASE: bad-for-result-count
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %j: index, %n: index) {
  %r:2 = scf.for %q = %i to %n step %j iter_args(%s = %a) -> (i32) {
    scf.yield %s : i32
  }
  return
}

// -----
// CASE: bad-for-return-inside
// ARGS:
// MATCH: error
func.func @f(%i: index, %j: index, %n: index) {
  scf.for %q = %i to %n step %j {
    func.return
  }
  return
}

// -----
// CASE: bad-condition-outside
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  scf.if %c {
    scf.condition(%c)
  }
  return
}

// -----
// CASE: bad-while-condition-types
// ARGS:
// MATCH: error
func.func @f(%c: i1, %x: f32) {
  %r = scf.while : () -> i32 {
    scf.condition(%c) %x : f32
  } do {
^bb0(%p: i32):
    scf.yield
  }
  return
}

// -----
// CASE: bad-switch-yield-type
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %x: f32) {
  %r = scf.index_switch %i -> i32
  case 0 {
    scf.yield %x : f32
  }
  default {
    scf.yield %a : i32
  }
  return
}

// -----
// CASE: bad-execute-region-yield
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %r = scf.execute_region -> i32 {
    scf.yield %x : f32
  }
  return
}

// -----
// CASE: bad-parallel-init
// ARGS:
// MATCH: error
func.func @f(%i: index, %j: index, %n: index, %x: f32) {
  %r = scf.parallel (%p) = (%i) to (%n) step (%j) init (%x) -> f32 {
    scf.reduce
  }
  return
}

// -----
// CASE: bad-cond-br-type
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  cf.cond_br %a, ^x, ^x
^x:
  return
}

// -----
// CASE: bad-br-from-region
// ARGS:
// MATCH: error
func.func @f() {
  scf.execute_region {
    cf.br ^x
  }
  cf.br ^x
^x:
  return
}

// -----
// CASE: bad-indirect-call
// ARGS:
// MATCH: error
func.func @f(%g: (i32) -> i32, %x: f32) {
  %0 = call_indirect %g(%x) : (f32) -> i32
  return
}

// -----
// CASE: bad-func-constant
// ARGS:
// MATCH: error
func.func @f() {
  %0 = func.constant @nope : () -> ()
  return
}

// -----
// CASE: bad-call-count
// ARGS:
// MATCH: error
func.func private @g(i32)
func.func @f() {
  call @g() : () -> ()
  return
}

// -----
// CASE: bad-dealloc-scalar
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  memref.dealloc %a : i32
  return
}

// -----
// CASE: bad-dim-rank-zero
// ARGS:
// MATCH: error
func.func @f(%m: memref<f32>, %i: index) {
  %0 = memref.dim %m, %i : memref<f32>
  return
}

// -----
// CASE: bad-collapse-strided
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32, strided<[8, 1]>>) {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x4xf32, strided<[8, 1]>> into memref<16xf32>
  return
}

// -----
// CASE: bad-subview-size
// ARGS:
// MATCH: error
func.func @f(%mm: memref<4x8xf32>) {
  %0 = memref.subview %mm[0, 0] [2, 2] [1, 1] : memref<4x8xf32> to memref<2x3xf32, strided<[8, 1]>>
  return
}

// -----
// CASE: bad-subview-count
// ARGS:
// MATCH: error
func.func @f(%mm: memref<4x8xf32>) {
  %0 = memref.subview %mm[0] [2] [1] : memref<4x8xf32> to memref<2xf32>
  return
}

// -----
// CASE: bad-alloc-alignment
// ARGS:
// MATCH: error
func.func @f() {
  %0 = memref.alloc() {alignment = -1} : memref<2xf32>
  return
}

// -----
// CASE: bad-get-global
// ARGS:
// MATCH: error
func.func @f() {
  %0 = memref.get_global @f : memref<2xf32>
  return
}

// -----
// CASE: bad-apply-two-results
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  %0 = affine.apply affine_map<(p) -> (p, p)>(%i)
  return
}

// -----
// CASE: bad-apply-i32
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = affine.apply affine_map<(p) -> (p)>(%a)
  return
}

// -----
// CASE: bad-min-empty
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  %0 = affine.min affine_map<(p) -> ()>(%i)
  return
}

// -----
// CASE: bad-extract-type
// ARGS:
// MATCH: error
func.func @f(%vv: vector<2x4xf32>) {
  %0 = vector.extract %vv[0] : f32 from vector<2x4xf32>
  return
}

// -----
// CASE: bad-insert-rank
// ARGS:
// MATCH: error
func.func @f(%x: f32, %vv: vector<2x4xf32>) {
  %0 = vector.insert %x, %vv[0] : f32 into vector<2x4xf32>
  return
}

// -----
// CASE: bad-reduction-kind
// ARGS:
// MATCH: error
func.func @f(%v: vector<4xf32>) {
  %0 = vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----
// CASE: bad-store-vector-indices
// ARGS:
// MATCH: error
func.func @f(%i: index, %mm: memref<4x8xf32>, %v: vector<4xf32>) {
  vector.store %v, %mm[%i] : memref<4x8xf32>, vector<4xf32>
  return
}

// -----
// CASE: bad-multi-result-bare
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0:2 = arith.mulsi_extended %a, %b : i32
  %1 = arith.addi %0#2, %0 : i32
  return
}

// -----
// CASE: bad-missing-paren
// ARGS:
// MATCH: error
func.func @f(%a: i32 {
  return
}

// -----
// CASE: bad-missing-arrow-type
// ARGS:
// MATCH: error
func.func private @f() ->

// -----
// CASE: bad-two-types
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = arith.addi %a, %b : i32, i32
  return
}

// -----
// CASE: bad-symbol-no-at
// ARGS:
// MATCH: error
func.func f() { return }

// -----
// CASE: bad-else-without-if
// ARGS:
// MATCH: error
func.func @f(%i: index, %j: index, %n: index) {
  scf.for %q = %i to %n step %j {
  } else {
  }
  return
}

// -----
// CASE: bad-attr-missing-value
// ARGS:
// MATCH: error
func.func private @f() attributes {a = }

// -----
// CASE: bad-module-args
// ARGS:
// MATCH: error
module {
^bb0(%a: i32):
}

// -----
// CASE: bad-arg-redefined
// ARGS:
// MATCH: error
func.func @f(%a: i32, %a: i32) { return }

// -----
// CASE: bad-sibling-value
// ARGS:
// MATCH: error
func.func @f(%a: i32, %c: i1) {
  scf.if %c {
    %0 = arith.addi %a, %a : i32
  } else {
    %1 = arith.addi %0, %a : i32
  }
  return
}

// -----
// CASE: fold-shifts
// ARGS: --canonicalize
// MATCH: canonical
func.func @f(%a: i32) -> (i32, i32, i32, i32, i32, i32, i32, i32, i1, i1) {
  %z0 = arith.constant 0 : i32
  %big = arith.constant 32 : i32
  %neg = arith.constant -8 : i32
  %two = arith.constant 2 : i32
  %0 = arith.shli %a, %z0 : i32
  %1 = arith.shrsi %neg, %two : i32
  %2 = arith.shrui %neg, %big : i32
  %3 = arith.remsi %neg, %big : i32
  %4 = arith.ceildivui %neg, %big : i32
  %5 = arith.shli %z0, %a : i32
  %6 = arith.remui %a, %a : i32
  %7 = arith.divui %z0, %a : i32
  %8 = arith.cmpi uge, %a, %z0 : i32
  %9 = arith.cmpi slt, %two, %a : i32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : i32, i32, i32, i32, i32, i32, i32, i32, i1, i1
}

// -----
// CASE: fold-math-more
// ARGS: --canonicalize
// MATCH: canonical
func.func @f() -> (f64, f32, f32, i32, f64, f16, f64, f64, f64, f64) {
  %p = arith.constant 2.0 : f64
  %q = arith.constant -0.5 : f32
  %r = arith.constant 3 : i32
  %s = arith.constant 2.0 : f16
  %0 = math.exp2 %p : f64
  %1 = math.log1p %q : f32
  %2 = math.tanh %q : f32
  %3 = math.ipowi %r, %r : i32
  %4 = math.fma %p, %p, %p : f64
  %5 = math.sqrt %s : f16
  %6 = math.erf %p : f64
  %7 = math.acosh %p : f64
  %8 = math.fpowi %p, %r : f64, i32
  %9 = math.rsqrt %p : f64
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : f64, f32, f32, i32, f64, f16, f64, f64, f64, f64
}

// -----
// CASE: canon-if-yield-same
// ARGS: --canonicalize
// MATCH: canonical
func.func private @get() -> i32
func.func private @use32(i32)
func.func @f(%a: i32, %b: i32, %c: i1) -> (i1, i32) {
  %true = arith.constant true
  %false = arith.constant false
  %r:3 = scf.if %c -> (i32, i1, i32) {
    %g = func.call @get() : () -> i32
    scf.yield %a, %false, %g : i32, i1, i32
  } else {
    scf.yield %a, %true, %b : i32, i1, i32
  }
  %s = scf.if %c -> i32 {
    func.call @use32(%r#2) : (i32) -> ()
    scf.yield %r#2 : i32
  } else {
    scf.yield %r#0 : i32
  }
  return %r#1, %s : i1, i32
}

// -----
// CASE: canon-nested-for-unit
// ARGS: --canonicalize
// MATCH: canonical
func.func @f(%i: index, %n: index, %x: f32, %y: f32, %m: memref<8xf32>) -> (f32, f32, f32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %p = %c0 to %c2 step %c3 iter_args(%s = %x) -> f32 {
    %u = scf.for %q = %p to %c2 step %c2 iter_args(%e = %s) -> f32 {
      %ld = memref.load %m[%q] : memref<8xf32>
      %g = arith.addf %e, %ld : f32
      scf.yield %g : f32
    }
    scf.yield %u : f32
  }
  %e = scf.for %p = %c0 to %c3 step %c2 iter_args(%s = %x) -> f32 {
    scf.yield %y : f32
  }
  %f = scf.for %p = %i to %n step %c2 iter_args(%s = %x) -> f32 {
    scf.yield %y : f32
  }
  return %r, %e, %f : f32, f32, f32
}

// -----
// CASE: canon-dead-stores
// ARGS: --canonicalize
// MATCH: canonical
func.func @f(%i: index, %j: index, %n: index, %x: f32, %m: memref<8xf32>, %v: vector<4xf32>) {
  %p = memref.alloca() : memref<4xf32>
  memref.store %x, %p[%i] : memref<4xf32>
  %q = memref.alloc() : memref<8xf32>
  memref.copy %m, %q : memref<8xf32> to memref<8xf32>
  memref.dealloc %q : memref<8xf32>
  %r = memref.alloc(%n) : memref<?xf32>
  scf.for %e = %i to %n step %j {
    memref.store %x, %r[%e] : memref<?xf32>
  }
  memref.dealloc %r : memref<?xf32>
  %s = memref.alloc() : memref<8xf32>
  vector.store %v, %s[%i] : memref<8xf32>, vector<4xf32>
  return
}

// -----
// CASE: canon-block-args-dead
// ARGS: --canonicalize
// MATCH: canonical
func.func private @cond() -> i1
func.func private @use32(i32)
func.func @f(%a: i32, %b: i32, %x: f32) -> (f32) {
  cf.br ^h(%a, %b, %x : i32, i32, f32)
^h(%p: i32, %q: i32, %r: f32):
  %s = arith.addi %q, %p : i32
  %g = func.call @cond() : () -> i1
  func.call @use32(%p) : (i32) -> ()
  cf.cond_br %g, ^h(%p, %s, %r : i32, i32, f32), ^e(%r : f32)
^e(%o: f32):
  return %o : f32
}

// -----
// CASE: canon-index-arith
// ARGS: --canonicalize
// MATCH: canonical
func.func @f(%i: index) -> (index, i8) {
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %0 = arith.subi %c5, %i : index
  %1 = arith.subi %c2, %0 : index
  %2 = arith.addi %1, %c5 overflow<nsw> : index
  %3 = arith.muli %c2, %2 : index
  %4 = arith.muli %3, %c5 : index
  %5 = arith.index_cast %4 : index to i64
  %6 = arith.index_cast %5 : i64 to index
  %9 = arith.trunci %5 : i64 to i32
  %10 = arith.trunci %9 : i32 to i8
  return %6, %10 : index, i8
}

// -----
// CASE: canon-subview-chain
// ARGS: --canonicalize
// MATCH: canonical
func.func @f(%i: index, %mm: memref<4x8xf32>) -> (f32, index, index) {
  %c0 = arith.constant 0 : index
  %0 = memref.subview %mm[0, 0] [4, 8] [1, 1] : memref<4x8xf32> to memref<4x8xf32, strided<[8, 1]>>
  %1 = memref.cast %0 : memref<4x8xf32, strided<[8, 1]>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %2 = memref.subview %1[%c0, 1] [1, 4] [1, 1] : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<4xf32, strided<[?], offset: ?>>
  %3 = memref.load %2[%i] : memref<4xf32, strided<[?], offset: ?>>
  %4 = memref.rank %1 : memref<?x?xf32, strided<[?, ?], offset: ?>>
  %5 = memref.dim %2, %c0 : memref<4xf32, strided<[?], offset: ?>>
  return %3, %4, %5 : f32, index, index
}

// -----
// CASE: cse-in-while
// ARGS: --cse
// MATCH: exact
func.func @f(%a: i32, %c: i1) -> (i32) {
  %0 = arith.constant 1 : i32
  %r = scf.while (%p = %a) : (i32) -> i32 {
    %1 = arith.constant 1 : i32
    %2 = arith.addi %a, %1 : i32
    scf.condition(%c) %2 : i32
  } do {
^bb0(%p: i32):
    %2 = arith.addi %a, %0 : i32
    %3 = arith.addi %a, %0 overflow<nsw> : i32
    %4 = arith.maxsi %3, %2 : i32
    %5 = arith.maxsi %2, %3 : i32
    %6 = arith.xori %4, %5 : i32
    scf.yield %6 : i32
  }
  return %r : i32
}

// -----
// CASE: licm-under-if
// ARGS: --loop-invariant-code-motion
// MATCH: exact
func.func private @use32(i32)
func.func @f(%a: i32, %b: i32, %c: i1, %i: index, %j: index, %n: index, %x: f32, %y: f32, %m: memref<8xf32>, %v: vector<4xf32>) {
  %two = arith.constant 2 : i32
  scf.for %p = %i to %n step %j {
    scf.if %c {
      %0 = arith.muli %a, %b : i32
      func.call @use32(%0) : (i32) -> ()
    }
    %1 = arith.remsi %a, %two : i32
    %2 = arith.ceildivui %1, %two : i32
    %3 = memref.subview %m[%i] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
    %4 = memref.load %3[%i] : memref<2xf32, strided<[1], offset: ?>>
    %5 = arith.divf %x, %y : f32
    %6 = arith.index_cast %p : index to i32
    %7 = arith.addi %6, %2 : i32
    %8 = vector.extract %v[%i] : f32 from vector<4xf32>
    %9 = ub.poison : i32
  }
  return
}

// -----
// CASE: inline-in-if-chain
// ARGS: --inline
// MATCH: canonical
func.func private @get() -> i32
func.func private @pick(%c: i1, %a: i32) -> i32 {
  %r = scf.if %c -> i32 {
    scf.yield %a : i32
  } else {
    %g = func.call @get() : () -> i32
    scf.yield %g : i32
  }
  return %r : i32
}
func.func @twice(%a: i32) -> i32 {
  %t = arith.constant true
  %f = arith.constant false
  %0 = call @pick(%t, %a) : (i1, i32) -> i32
  %1 = call @pick(%f, %0) {no_inline} : (i1, i32) -> i32
  return %1 : i32
}

// -----
// CASE: sccp-for-invariant
// ARGS: --sccp
// MATCH: canonical
func.func @f(%a: i32, %i: index, %j: index, %n: index) -> (i32, i32) {
  %k3 = arith.constant 3 : i32
  %z0 = arith.constant 0 : i32
  %r:2 = scf.for %p = %i to %n step %j iter_args(%s = %k3, %u = %z0) -> (i32, i32) {
    %g = arith.ori %s, %k3 : i32
    %e = arith.addi %u, %k3 : i32
    scf.yield %g, %e : i32, i32
  }
  %t0 = arith.cmpi eq, %r#0, %k3 : i32
  %o = arith.select %t0, %z0, %a : i32
  %m0 = arith.muli %a, %o : i32
  return %m0, %r#1 : i32, i32
}

// -----
// CASE: to-cf-nested
// ARGS: --convert-scf-to-cf
// MATCH: exact
func.func @f(%c: i1, %i: index, %j: index, %n: index, %x: f32, %y: f32, %m: memref<8xf32>) {
  scf.for %p = %i to %n step %j {
    %r:2 = scf.if %c -> (index, f32) {
      %s = scf.for %q = %p to %n step %j iter_args(%e = %x) -> f32 {
        scf.yield %e : f32
      }
      scf.yield %p, %s : index, f32
    } else {
      scf.execute_region {
        scf.yield
      }
      scf.yield %i, %y : index, f32
    }
    memref.store %r#1, %m[%r#0] : memref<8xf32>
  }
  return
}

// -----
// CASE: lower-affine-constants
// ARGS: --lower-affine
// MATCH: exact
func.func @f(%i: index, %j: index) -> (index, index, index) {
  %c7 = arith.constant 7 : index
  %0 = affine.apply affine_map<() -> (4)>()
  %1 = affine.apply affine_map<(p) -> (p mod 3 + 1)>(%c7)
  %2 = affine.min affine_map<(p)[s] -> (p - s, 16)>(%i)[%c7]
  %3 = affine.apply affine_map<(p, q) -> (-p + q * -3)>(%2, %j)
  return %0, %1, %3 : index, index, index
}

// -----
// CASE: dce-cycle-and-constant
// ARGS: --symbol-dce
// MATCH: exact
func.func private @a() { call @b() : () -> () return }
func.func private @b() { call @a() : () -> () return }
func.func private @c() { return }
func.func @main() -> (() -> ()) {
  %0 = constant @c : () -> ()
  return %0 : () -> ()
}

// -----
// CASE: pipeline-spaces
// ARGS: --pass-pipeline='builtin.module( func.func( cse , loop-invariant-code-motion ), symbol-dce )'
// MATCH: exact
func.func private @use(index)
func.func @f(%i: index, %j: index, %n: index) {
  scf.for %p = %i to %n step %j {
    %0 = arith.addi %i, %j : index
    %1 = arith.addi %i, %j : index
    func.call @use(%1) : (index) -> ()
  }
  return
}
