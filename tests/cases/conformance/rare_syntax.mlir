// CASE: small-floats
// ARGS:
// MATCH: exact
func.func private @f(f8E4M3FN, f8E5M2, f8E4M3, f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E3M4, f8E8M0FNU, f6E2M3FN, f6E3M2FN, f4E2M1FN, tf32, f80, f128)

// -----
// CASE: small-float-values
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = 1.5 : f8E4M3FN, b = 0.1 : f8E5M2, c = 3.0 : f4E2M1FN, d = 0.1 : tf32, e = 2.0 : f8E8M0FNU}

// -----
// CASE: wide-float-values
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = 1.5 : f80, b = 0.1 : f128}

// -----
// CASE: complex-dense
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>, b = dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i8>>}

// -----
// CASE: string-dense-allowed
// ARGS: --allow-unregistered-dialect
// MATCH: exact
func.func private @f() attributes {a = dense<["a", "b"]> : tensor<2x!x.s>, b = dense<"a"> : tensor<2x!x.s>}

// -----
// CASE: sparse-attr
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = sparse<[[0, 1], [1, 0]], [1.5, 2.5]> : tensor<2x2xf32>}

// -----
// CASE: affine-set
// ARGS:
// MATCH: exact
#set = affine_set<(i, j)[n] : (i >= 0, n - j - 1 >= 0, i == j)>
func.func private @f() attributes {a = #set}

// -----
// CASE: distinct-attr
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = distinct[0]<42 : i32>, b = distinct[0]<42 : i32>, c = distinct[7]<unit>}

// -----
// CASE: dense-resource
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = dense_resource<blob> : tensor<2xi32>}
{-# dialect_resources: { builtin: { blob: "0x040000000100000002000000" } } #-}

// -----
// CASE: dense-large-hex
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = dense<[[1,2,3,4,5,6,7,8,9,10,11],[1,2,3,4,5,6,7,8,9,10,11],[1,2,3,4,5,6,7,8,9,10,11],[1,2,3,4,5,6,7,8,9,10,11],[1,2,3,4,5,6,7,8,9,10,11],[1,2,3,4,5,6,7,8,9,10,11],[1,2,3,4,5,6,7,8,9,10,11],[1,2,3,4,5,6,7,8,9,10,11],[1,2,3,4,5,6,7,8,9,10,11],[1,2,3,4,5,6,7,8,9,10,-11]]> : tensor<10x11xi12>}

// -----
// CASE: dense-odd
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = dense<> : tensor<0x3xi32>, b = dense<7> : tensor<i3>, c = dense<[true, false]> : vector<2xi1>, d = dense<255> : vector<[4]xui8>, e = dense<[0x7FC00000, 1.0]> : tensor<2xf32>, f = dense<[[], []]> : tensor<2x0xindex>, g = dense<1.0> : memref<2xbf16>}

// -----
// CASE: int-odd
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = 0 : i0, b = -1 : si1, c = 1 : ui1, d = 0xFFFF : i16, e = -0x80 : i8, f = 340282366920938463463374607431768211455 : ui128}

// -----
// CASE: tensors
// ARGS:
// MATCH: exact
func.func private @f(tensor<*xf32>, tensor<?x0x4xvector<2xi8>>, tensor<4xf32, "enc">, tensor<f32, {a = 1}>, tensor<0xf32>, tensor<2xcomplex<f64>>, tensor<1 x 2 x ? x index>)

// -----
// CASE: memrefs
// ARGS:
// MATCH: exact
func.func private @f(memref<*xf32, 3>, memref<2xmemref<?xi8>>, memref<f32, strided<[], offset: 3>>, memref<4xf32, "shared">, memref<4x4xf32, strided<[-4, 1], offset: ?>, 2 : i32>, memref<4xf32, affine_map<(d)[s] -> (d + s)>, {k = 1}>, memref<2xf32, strided<[1], offset: 0>>, memref<0x0xi1, 0>)

// -----
// CASE: nested-functions-types
// ARGS:
// MATCH: exact
func.func private @f((() -> ()) -> (() -> i32), tuple<() -> (), tuple<>>) -> (() -> ())

// -----
// CASE: quoted-names
// ARGS:
// MATCH: exact
func.func private @"a b"() attributes {"x y" = @"p q"::@r::@"1", "1" = unit, _a.b$ = "\00\7F\C3\A9\t"} 

// -----
// CASE: arg-result-attrs
// ARGS:
// MATCH: exact
func.func nested @f(i32 {a.b = 1}, f32) -> (i32, i8 {a.c})
func.func @g(%a: i32 {llvm.signext} loc("here")) -> (i32 {llvm.noundef}) attributes {no_inline, llvm.emit_c_interface} {
  %x = arith.constant 1.0 : f32
  %0:2 = call @f(%a, %x) {no_inline, arg_attrs = [{a.z}, {}]} : (i32, f32) -> (i32, i8)
  return {tag} %0#0 : i32
}

// -----
// CASE: module-attrs
// ARGS:
// MATCH: exact
module @m attributes {sym_visibility = "private", a.b = [1, 2.0, "s", i32, [unit]]} {
  module attributes {x.y} {}
  module @n { ^bb0: }
}

// -----
// CASE: locs-fused
// ARGS: --mlir-print-debuginfo
// MATCH: exact
#a = loc("f":1:2)
func.func @f() {
  %0 = arith.constant 1 : i32 loc(fused[#a, #a, unknown])
  %1 = arith.constant 2 : i32 loc(fused<"m">[#a, fused<"m">["x", "y"]])
  %2 = arith.constant 3 : i32 loc(callsite("n"(#a) at callsite(#a at "g":3)))
  return loc(fused[])
} loc(#b)
#b = loc("f":1:2 to 3:4)

// -----
// CASE: locs-in-loops
// ARGS: --mlir-print-debuginfo
// MATCH: exact
func.func @f(%a: i32, %c: i1, %i: index, %j: index, %n: index) {
  %r = scf.for %q = %i to %n step %j iter_args(%s = %a) -> i32 {
    %u = scf.while (%p = %s) : (i32) -> i32 {
      scf.condition(%c) %p : i32
    } do {
    ^bb0(%p: i32):
      scf.yield %p : i32
    }
    scf.if %c {
    }
    scf.yield %u : i32
  }
  scf.forall (%q) in (4) {
  }
  scf.parallel (%q) = (%i) to (%n) step (%j) {
  }
  return
}

// -----
// CASE: locs-generic
// ARGS: --mlir-print-debuginfo --mlir-print-op-generic
// MATCH: exact
func.func @f(%a: i32, %c: i1, %i: index, %j: index, %n: index) {
  cf.cond_br %c, ^x(%a : i32), ^y
^x(%q: i32 loc("q")):
  cf.br ^y
^y:
  scf.for %r = %i to %n step %j {
  }
  return
}

// -----
// CASE: constants-names
// ARGS:
// MATCH: exact
func.func @f() {
  %0 = arith.constant -5 : index
  %1 = arith.constant -5 : i8
  %2 = arith.constant 1 : i1
  %3 = arith.constant dense<1> : vector<2xi8>
  %4 = arith.constant 18446744073709551616 : i128
  %5 = arith.constant {tag} -5 : index
  %6 = arith.constant 0xFF800000 : f32
  %7 = func.constant @f : () -> ()
  %8 = func.constant @f : () -> ()
  return
}

// -----
// CASE: arith-on-tensors
// ARGS:
// MATCH: exact
func.func @f(%a: i32, %b: i32, %c: i1, %i: index, %m: memref<8xf32>, %mi: memref<8xi32>, %vi: vector<4xi32>, %t: tensor<4xf32>) {
  %0 = arith.addf %t, %t fastmath<nnan,ninf,nsz,arcp,contract,afn,reassoc> : tensor<4xf32>
  %1 = arith.cmpf uno, %t, %0 fastmath<none> : tensor<4xf32>
  %2 = arith.select %1, %t, %0 : tensor<4xi1>, tensor<4xf32>
  %3 = arith.select %c, %t, %0 {k} : tensor<4xf32>
  %4 = arith.truncf %t toward_zero fastmath<fast> : tensor<4xf32> to tensor<4xf16>
  %5, %6 = arith.addui_extended %vi, %vi : vector<4xi32>, vector<4xi1>
  %7:2 = arith.mulsi_extended %i, %i : index
  %8 = arith.trunci %a overflow<nuw, nsw> : i32 to i8
  %9 = arith.shrui %a, %b exact : i32
  %10 = arith.index_cast %mi : memref<8xi32> to memref<8xindex>
  %11 = arith.bitcast %m : memref<8xf32> to memref<8xi32>
  return
}

// -----
// CASE: arith-scaling
// ARGS:
// MATCH: exact
func.func @f(%a: f4E2M1FN, %s: f8E8M0FNU, %x: f32) {
  %0 = arith.scaling_extf %a, %s : f4E2M1FN, f8E8M0FNU to f32
  %1 = arith.scaling_truncf %x, %s downward : f32, f8E8M0FNU to f4E2M1FN
  return
}

// -----
// CASE: math-rest
// ARGS:
// MATCH: exact
func.func @f(%x: f32, %y: f32, %v: vector<4xf32>, %vi: vector<4xi32>, %t: tensor<4xf32>) {
  %0, %1 = math.sincos %x : f32
  %2 = math.clampf %x to [%y, %y] : f32
  %3 = math.fpowi %v, %vi fastmath<afn> : vector<4xf32>, vector<4xi32>
  %4 = math.isnormal %v : vector<4xf32>
  %5 = math.erfc %t : tensor<4xf32>
  return
}

// -----
// CASE: generic-atomic
// ARGS:
// MATCH: exact
func.func @f(%i: index, %x: f32, %m: memref<8xf32>) {
  %0 = memref.generic_atomic_rmw %m[%i] : memref<8xf32> {
^bb0(%old: f32):
    %new = arith.addf %old, %x : f32
    memref.atomic_yield %new : f32
  }
  return
}

// -----
// CASE: dma
// ARGS:
// MATCH: exact
func.func @f(%i: index, %j: index, %n: index, %m: memref<8xf32>, %md: memref<?xf32>, %mi: memref<8xi32>) {
  memref.dma_start %m[%i], %md[%j], %n, %mi[%i] : memref<8xf32>, memref<?xf32>, memref<8xi32>
  memref.dma_wait %mi[%i], %n : memref<8xi32>
  return
}

// -----
// CASE: memref-attrs
// ARGS:
// MATCH: exact
func.func @f(%i: index, %j: index, %n: index, %x: f32, %m: memref<8xf32>, %mm: memref<4x8xf32>, %md: memref<?xf32>, %mu: memref<*xf32>) {
  %0 = memref.alloc(%i)[%j] {alignment = 64} : memref<?xf32, affine_map<(d)[s] -> (d + s)>>
  %1 = memref.load %m[%i] {alignment = 4, nontemporal = true} : memref<8xf32>
  memref.store %1, %m[%i] {nontemporal = false} : memref<8xf32>
  %2 = memref.realloc %m(%n) {alignment = 8} : memref<8xf32> to memref<?xf32>
  memref.prefetch %m[%i], write, locality<0>, instr : memref<8xf32>
  %3 = memref.atomic_rmw maxnumf %x, %m[%i] : (f32, memref<8xf32>) -> f32
  %4 = memref.assume_alignment %m, 16 : memref<8xf32>
  %5:2 = memref.distinct_objects %m, %md : memref<8xf32>, memref<?xf32>
  %6 = memref.transpose %mm (p, q) -> (q, p) {k} : memref<4x8xf32> to memref<8x4xf32, strided<[1, 8]>>
  %7:6 = memref.extract_strided_metadata %mm : memref<4x8xf32> -> memref<f32>, index, index, index, index, index
  %8 = memref.alloca_scope -> f32 {
    memref.alloca_scope.return %x : f32
  }
  memref.copy %mu, %m : memref<*xf32> to memref<8xf32>
  return
}

// -----
// CASE: globals
// ARGS:
// MATCH: exact
memref.global "private" constant @a : memref<2x2xi8> = dense<[[1, 2], [3, 4]]> {alignment = 16}
memref.global @b : memref<f64> = uninitialized
memref.global "nested" @c : memref<3xindex, 1>
memref.global "public" @"d d" : memref<2xvector<2xf32>>

// -----
// CASE: forall-forms
// ARGS:
// MATCH: exact
func.func private @use(index)
func.func @f(%i: index, %j: index, %n: index) {
  scf.forall (%p, %q) = (0, %i) to (%n, 8) step (2, %j) {
    func.call @use(%p) : (index) -> ()
  } {tag}
  scf.forall (%p, %q) = (0, 0) to (%n, 8) step (1, 1) {
    scf.forall.in_parallel {}
  }
  scf.forall () in () {
  }
  return
}

// -----
// CASE: parallel-two-reductions
// ARGS:
// MATCH: exact
func.func @f(%a: i32, %i: index, %j: index, %n: index, %x: f32) {
  %r:2 = scf.parallel (%p, %q) = (%i, %i) to (%n, %n) step (%j, %j) init (%x, %a) -> (f32, i32) {
    scf.reduce(%x, %a : f32, i32) {
    ^bb0(%e: f32, %f: f32):
      scf.reduce.return %e : f32
    }, {
    ^bb0(%e: i32, %f: i32):
      scf.reduce.return %f : i32
    }
  } {tag}
  return
}

// -----
// CASE: scf-attrs
// ARGS:
// MATCH: exact
func.func @f(%c: i1, %i: index) {
  scf.if %c {
    scf.yield {k}
  } else {
  } {tag = 1}
  scf.while : () -> () {
    scf.condition(%c) {k}
  } do {
    scf.yield
  } attributes {tag}
  scf.index_switch %i {tag}
  case -1 {
    scf.yield
  }
  default {
  }
  scf.execute_region no_inline {
    cf.br ^x
^x:
    scf.yield
  } {tag}
  return
}

// -----
// CASE: switch-forms
// ARGS:
// MATCH: exact
func.func @f(%a: i32, %b: i32, %c: i1, %h: i8) {
  cf.switch %h : i8, [default: ^x(%a, %b : i32, i32), -1: ^y, 127: ^x(%b, %a : i32, i32)] {k}
^x(%p: i32, %q: i32):
  cf.switch %c : i1, [default: ^y]
^y:
  cf.cond_br %c weights([1, 9]), ^z, ^z {k}
^z:
  ub.unreachable
^dead:
  return
}

// -----
// CASE: vector-forms
// ARGS:
// MATCH: exact
func.func @f(%i: index, %j: index, %x: f32, %y: f32, %mm: memref<4x8xf32>, %v: vector<4xf32>, %w: vector<4xf32>, %vv: vector<2x4xf32>) {
  %0 = vector.extract %vv[%i, 1] : f32 from vector<2x4xf32>
  %1 = vector.extract %vv[] : vector<2x4xf32> from vector<2x4xf32>
  %2 = vector.insert %v, %vv[-1] : vector<4xf32> into vector<2x4xf32>
  %3 = vector.broadcast %x : f32 to vector<f32>
  %4 = vector.shuffle %v, %w [7, -1, 0] : vector<4xf32>, vector<4xf32>
  %5 = vector.reduction <maximumf>, %v, %x fastmath<nnan> : vector<4xf32> into f32
  %6 = vector.step : vector<[4]xindex>
  %7 = vector.load %mm[%i, %j] {alignment = 16} : memref<4x8xf32>, vector<2x4xf32>
  %8 = vector.from_elements %x, %y : vector<1x2xf32>
  return
}

// -----
// CASE: affine-forms
// ARGS:
// MATCH: exact
func.func @f(%i: index, %j: index, %n: index) {
  %0 = affine.apply affine_map<() -> (7)>()
  %1 = affine.min affine_map<(p)[s] -> (p * s, -p, 3 - s, (p + 4) mod 2, s ceildiv s, -(p floordiv 3) * 2)>(%i)[%j]
  %2:3 = affine.delinearize_index %i into (%n, 4) : index, index, index
  %3 = affine.max affine_map<(p, q) -> (p - (p floordiv 4) * 4, q * 2 + p * 0 + q, (q * 6) floordiv 3, (p mod 8) mod 4)>(%i, %j) {k}
  return
}

// -----
// CASE: unregistered-regions
// ARGS: --allow-unregistered-dialect
// MATCH: exact
%0:2 = "x.a"() <{p = 1}> ({
^a(%q: i1):
  "x.br"()[^b, ^c] : () -> ()
^c:
  "x.br"(%q)[^b] : (i1) -> ()
^b:
  "x.ret"() : () -> ()
}, {}, {^e:}) {z = #x.y<"]" (a -> b) [c]> : i32, w = #x<"raw">} : () -> (!x<"a b">, !x.t<[1, {2}]>)

// -----
// CASE: poison-forms
// ARGS:
// MATCH: exact
func.func @f() {
  %0 = ub.poison <#ub.poison> : i32
  %1 = ub.poison {k} : memref<2xf32>
  %2:2 = builtin.unrealized_conversion_cast to i32, f32 {k}
  %3 = builtin.unrealized_conversion_cast %0, %2#1 : i32, f32 to tuple<i32>
  return
}

// -----
// CASE: float-printing
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = [1.0e-45 : f32, 4.9e-324, 1.7976931348623157e308, 123456789.0 : f32, 0.333251953125 : f16, 1.0e10, 65504.0 : f16, 3.14159 : bf16, -0.0, 1234567.0, 0.000001234567, 1.e3, 1.0e400]}

// -----
// CASE: dense-arrays
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = array<i1: true, false>, b = array<f64: 1.0, -2.5e10>, c = array<ui8: 255>, d = array<f16: 1.0>, e = array<i64>, f = array<si16: -3>}

// -----
// CASE: bad-dense-rank
// ARGS:
// MATCH: error
func.func private @f() attributes {a = dense<[[1], 2]> : tensor<2xi32>}

// -----
// CASE: bad-dense-dynamic
// ARGS:
// MATCH: error
func.func private @f() attributes {a = dense<1> : tensor<?xi32>}

// -----
// CASE: bad-vector-zero
// ARGS:
// MATCH: error
func.func private @f(vector<0xf32>)

// -----
// CASE: bad-vector-dynamic
// ARGS:
// MATCH: error
func.func private @f(vector<?xf32>)

// -----
// CASE: bad-memref-element
// ARGS:
// MATCH: error
func.func private @f(memref<2xtensor<2xf32>>)

// -----
// CASE: bad-strides-rank
// ARGS:
// MATCH: error
func.func private @f(memref<2x2xf32, strided<[1]>>)

// -----
// CASE: bad-map-product
// ARGS:
// MATCH: error
#m = affine_map<(a, b) -> (a * b)>

// -----
// CASE: bad-map-name
// ARGS:
// MATCH: error
#m = affine_map<(a, a) -> (a)>

// -----
// CASE: bad-arg-attr
// ARGS:
// MATCH: error
func.func private @f(i32 {plain})

// -----
// CASE: bad-module-attr
// ARGS:
// MATCH: error
module attributes {plain} {}

// -----
// CASE: bad-mixed-args
// ARGS:
// MATCH: error
func.func @f(%a: i32, i32) { return }

// -----
// CASE: bad-entry-label
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
^bb0(%b: i32):
  return
}

// -----
// CASE: bad-branch-to-entry
// ARGS:
// MATCH: error
func.func @f() {
^bb0:
  cf.br ^bb0
}

// -----
// CASE: bad-func-in-func
// ARGS:
// MATCH: error
func.func @f() {
  func.func @g() { return }
  return
}

// -----
// CASE: bad-call-result
// ARGS:
// MATCH: error
func.func private @g() -> i32
func.func @f() {
  %0 = call @g() : () -> i64
  return
}

// -----
// CASE: bad-call-global
// ARGS:
// MATCH: error
memref.global @g : memref<f32>
func.func @f() {
  call @g() : () -> ()
  return
}

// -----
// CASE: bad-call-nested-ref
// ARGS:
// MATCH: error
func.func @f() {
  call @m::@g() : () -> ()
  return
}

// -----
// CASE: bad-constant-signed
// ARGS:
// MATCH: error
func.func @f() {
  %0 = arith.constant 1 : si32
  return
}

// -----
// CASE: bad-constant-string
// ARGS:
// MATCH: error
func.func @f() {
  %0 = arith.constant "s"
  return
}

// -----
// CASE: bad-constant-no-type
// ARGS:
// MATCH: error
func.func @f() {
  %0 = arith.constant 1.5 : i32
  return
}

// -----
// CASE: bad-overflow-flag
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = arith.addi %a, %b overflow<nope> : i32
  return
}

// -----
// CASE: bad-fastmath-on-int
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = arith.addi %a, %b fastmath<fast> : i32
  return
}

// -----
// CASE: bad-cast-keyword
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = arith.extsi %a : i32 -> i64
  return
}

// -----
// CASE: bad-missing-comma
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = arith.addi %a %b : i32
  return
}

// -----
// CASE: bad-missing-equal
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 arith.addi %a, %b : i32
  return
}

// -----
// CASE: bad-for-to
// ARGS:
// MATCH: error
func.func @f(%i: index, %j: index, %n: index) {
  scf.for %q = %i until %n step %j {
  }
  return
}

// -----
// CASE: bad-for-float
// ARGS:
// MATCH: error
func.func @f(%x: f32, %y: f32) {
  scf.for %q = %x to %y step %x : f32 {
  }
  return
}

// -----
// CASE: bad-for-args-no-types
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %j: index, %n: index) {
  %r = scf.for %q = %i to %n step %j iter_args(%s = %a) {
    scf.yield %s : i32
  }
  return
}

// -----
// CASE: bad-if-cond
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  scf.if %a {
  }
  return
}

// -----
// CASE: bad-if-missing-yield
// ARGS:
// MATCH: error
func.func @f(%a: i32, %c: i1) {
  %r = scf.if %c -> i32 {
  } else {
    scf.yield %a : i32
  }
  return
}

// -----
// CASE: bad-yield-in-func
// ARGS:
// MATCH: error
func.func @f() {
  scf.yield
^x:
  return
}

// -----
// CASE: bad-while-after-args
// ARGS:
// MATCH: error
func.func @f(%a: i32, %c: i1) {
  %r = scf.while (%p = %a) : (i32) -> i32 {
    scf.condition(%c) %p : i32
  } do {
^bb0(%p: i64):
    scf.yield %a : i32
  }
  return
}

// -----
// CASE: bad-while-no-do
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  scf.while : () -> () {
    scf.condition(%c)
  } {
    scf.yield
  }
  return
}

// -----
// CASE: bad-switch-no-default
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  scf.index_switch %i
  case 1 {
    scf.yield
  }
  return
}

// -----
// CASE: bad-parallel-step
// ARGS:
// MATCH: error
func.func @f(%i: index, %n: index) {
  %s = arith.constant 0 : index
  scf.parallel (%p) = (%i) to (%n) step (%s) {
  }
  return
}

// -----
// CASE: bad-store-type
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %m: memref<8xf32>) {
  memref.store %a, %m[%i] : memref<8xf32>
  return
}

// -----
// CASE: bad-load-i32-index
// ARGS:
// MATCH: error
func.func @f(%a: i32, %m: memref<8xf32>) {
  %0 = memref.load %m[%a] : memref<8xf32>
  return
}

// -----
// CASE: bad-load-tensor
// ARGS:
// MATCH: error
func.func @f(%i: index, %t: tensor<4xf32>) {
  %0 = memref.load %t[%i] : tensor<4xf32>
  return
}

// -----
// CASE: bad-load-unranked
// ARGS:
// MATCH: error
func.func @f(%i: index, %mu: memref<*xf32>) {
  %0 = memref.load %mu[%i] : memref<*xf32>
  return
}

// -----
// CASE: bad-subview-bounds
// ARGS:
// MATCH: error
func.func @f(%m: memref<8xf32>) {
  %0 = memref.subview %m[6] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 6>>
  return
}

// -----
// CASE: bad-copy-shape
// ARGS:
// MATCH: error
func.func @f(%m: memref<8xf32>, %mm: memref<4x8xf32>) {
  memref.copy %m, %mm : memref<8xf32> to memref<4x8xf32>
  return
}

// -----
// CASE: bad-expand-product
// ARGS:
// MATCH: error
func.func @f(%m: memref<8xf32>) {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [3, 3] : memref<8xf32> into memref<3x3xf32>
  return
}

// -----
// CASE: bad-global-init
// ARGS:
// MATCH: error
memref.global @g : memref<2xf32> = dense<[1.0, 2.0, 3.0]>

// -----
// CASE: bad-global-dynamic
// ARGS:
// MATCH: error
memref.global @g : memref<?xf32>

// -----
// CASE: bad-alloca-top
// ARGS:
// MATCH: error
%0 = memref.alloca() : memref<2xf32>

// -----
// CASE: bad-switch-case-type
// ARGS:
// MATCH: error
func.func @f(%a: i32, %l: i64) {
  cf.switch %a : i32, [default: ^x, 1: ^y(%l : i64)]
^y(%p: i32):
  cf.br ^x
^x:
  return
}

// -----
// CASE: bad-assert-no-message
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  cf.assert %c
  return
}

// -----
// CASE: bad-vector-broadcast
// ARGS:
// MATCH: error
func.func @f(%v: vector<4xf32>) {
  %0 = vector.broadcast %v : vector<4xf32> to vector<4x8xf32>
  return
}

// -----
// CASE: bad-vector-load-type
// ARGS:
// MATCH: error
func.func @f(%i: index, %m: memref<8xf32>) {
  %0 = vector.load %m[%i] : memref<8xf32>, vector<4xi32>
  return
}

// -----
// CASE: bad-generic-count
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = "arith.addi"(%a) : (i32) -> i32
  return
}

// -----
// CASE: bad-generic-types
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = "arith.addi"(%a, %b) : (i32) -> i32
  return
}

// -----
// CASE: bad-generic-prop
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = "arith.cmpi"(%a, %b) <{predicate = "eq"}> : (i32, i32) -> i1
  return
}

// -----
// CASE: bad-generic-region
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  "scf.if"(%c) ({}) : (i1) -> ()
  return
}

// -----
// CASE: bad-alias-twice
// ARGS:
// MATCH: error
!t = i32
!t = i64

// -----
// CASE: bad-alias-dot
// ARGS:
// MATCH: error
#a.b = 1

// -----
// CASE: bad-loc
// ARGS:
// MATCH: error
func.func private @f() loc(1)

// -----
// CASE: bad-loc-alias
// ARGS:
// MATCH: error
func.func private @f() loc(#nope)

// -----
// CASE: bad-stray-brace
// ARGS:
// MATCH: error
func.func private @f()
}

// -----
// CASE: bad-type-name
// ARGS:
// MATCH: error
func.func private @f(int)

// -----
// CASE: bad-int-width
// ARGS:
// MATCH: error
func.func private @f(i99999999)

// -----
// CASE: bad-unsigned-negative
// ARGS:
// MATCH: error
func.func private @f() attributes {a = -1 : ui8}

// -----
// CASE: bad-self-use
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = arith.addi %0, %a : i32
  return
}

// -----
// CASE: bad-loop-result-inside
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %j: index, %n: index) {
  %r = scf.for %q = %i to %n step %j iter_args(%s = %a) -> i32 {
    scf.yield %r : i32
  }
  return
}

// -----
// CASE: bad-visibility
// ARGS:
// MATCH: error
func.func private @f() attributes {sym_visibility = "x"}

// -----
// CASE: bad-top-return
// ARGS:
// MATCH: error
func.return

// -----
// CASE: bad-empty-body
// ARGS:
// MATCH: error
func.func @f() {}

// -----
// CASE: bad-unknown-dialect-op
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = foo.bar %a : i32
  return
}

// -----
// CASE: small-float-rounding
// ARGS:
// MATCH: exact
func.func private @f8E4M3FN() attributes {a = dense<[0.0, -0.0, -1.0e300, -2.0, 1.0e30, 1.0e-60, 0.013, 3.0, 5.5, 15.75, 29.0, 244.0, 464.0, 0x7, 0xF]> : tensor<15xf8E4M3FN>}
func.func private @f8E5M2() attributes {a = dense<[0.0, -0.0, -1.0e300, -2.0, 1.0e30, 1.0e-60, 0.013, 3.0, 5.5, 15.75, 29.0, 244.0, 464.0, 0x7, 0xF]> : tensor<15xf8E5M2>}
func.func private @f8E4M3() attributes {a = dense<[0.0, -0.0, -1.0e300, -2.0, 1.0e30, 1.0e-60, 0.013, 3.0, 5.5, 15.75, 29.0, 244.0, 464.0, 0x7, 0xF]> : tensor<15xf8E4M3>}
func.func private @f8E5M2FNUZ() attributes {a = dense<[0.0, -0.0, -1.0e300, -2.0, 1.0e30, 1.0e-60, 0.013, 3.0, 5.5, 15.75, 29.0, 244.0, 464.0, 0x7, 0xF]> : tensor<15xf8E5M2FNUZ>}
func.func private @f8E4M3FNUZ() attributes {a = dense<[0.0, -0.0, -1.0e300, -2.0, 1.0e30, 1.0e-60, 0.013, 3.0, 5.5, 15.75, 29.0, 244.0, 464.0, 0x7, 0xF]> : tensor<15xf8E4M3FNUZ>}
func.func private @f8E4M3B11FNUZ() attributes {a = dense<[0.0, -0.0, -1.0e300, -2.0, 1.0e30, 1.0e-60, 0.013, 3.0, 5.5, 15.75, 29.0, 244.0, 464.0, 0x7, 0xF]> : tensor<15xf8E4M3B11FNUZ>}
func.func private @f8E3M4() attributes {a = dense<[0.0, -0.0, -1.0e300, -2.0, 1.0e30, 1.0e-60, 0.013, 3.0, 5.5, 15.75, 29.0, 244.0, 464.0, 0x7, 0xF]> : tensor<15xf8E3M4>}
func.func private @f6E2M3FN() attributes {a = dense<[0.0, -0.0, -1.0e300, -2.0, 1.0e30, 1.0e-60, 0.013, 3.0, 5.5, 15.75, 29.0, 244.0, 464.0, 0x7, 0xF]> : tensor<15xf6E2M3FN>}
func.func private @f6E3M2FN() attributes {a = dense<[0.0, -0.0, -1.0e300, -2.0, 1.0e30, 1.0e-60, 0.013, 3.0, 5.5, 15.75, 29.0, 244.0, 464.0, 0x7, 0xF]> : tensor<15xf6E3M2FN>}
func.func private @f4E2M1FN() attributes {a = dense<[0.0, -0.0, -1.0e300, -2.0, 1.0e30, 1.0e-60, 0.013, 3.0, 5.5, 15.75, 29.0, 244.0, 464.0, 0x7, 0xF]> : tensor<15xf4E2M1FN>}
func.func private @tf32() attributes {a = dense<[0.0, -0.0, -1.0e300, -2.0, 1.0e30, 1.0e-60, 0.013, 3.0, 5.5, 15.75, 29.0, 244.0, 464.0, 0x7, 0xF]> : tensor<15xtf32>}
func.func private @f8E8M0FNU() attributes {a = dense<[0.0, 1.0e30, 1.0e-60, 0.013, 3.0, 5.5, 15.75, 29.0, 244.0, 464.0, 0x7, 0xF]> : tensor<12xf8E8M0FNU>}

// -----
// CASE: wide-floats
// ARGS: --allow-unregistered-dialect
// MATCH: exact
"x.a"() {a = [0.1 : f80, 1.0e10 : f128, -2.5e-7 : f128, 1.0e300 : f80]} : () -> ()

// -----
// CASE: complex-hex
// ARGS: --allow-unregistered-dialect
// MATCH: exact
"x.a"() {a = dense<"0x01020304"> : tensor<2xcomplex<i8>>} : () -> ()

// -----
// CASE: bad-complex-parts
// ARGS: --allow-unregistered-dialect
// MATCH: error
"x.a"() {a = dense<1.0> : tensor<2xcomplex<f32>>} : () -> ()

// -----
// CASE: bad-string-element
// ARGS: --allow-unregistered-dialect
// MATCH: error
"x.a"() {a = dense<[1, 2]> : tensor<2x!x.s>} : () -> ()

// -----
// CASE: sparse-forms
// ARGS: --allow-unregistered-dialect
// MATCH: exact
"x.a"() {a = [sparse<> : tensor<2x2xf32>, sparse<0, 1> : tensor<2x2xi8>, sparse<[0, 1], [1, 1]> : tensor<2xi8>, sparse<[[0, 1], [1, 1]], 3> : tensor<2x2xi8>]} : () -> ()

// -----
// CASE: bad-sparse-index
// ARGS: --allow-unregistered-dialect
// MATCH: error
"x.a"() {a = sparse<[[0, 2]], [1]> : tensor<2x2xi8>} : () -> ()

// -----
// CASE: bad-sparse-count
// ARGS: --allow-unregistered-dialect
// MATCH: error
"x.a"() {a = sparse<[[0, 1]], [1, 2]> : tensor<2x2xi8>} : () -> ()

// -----
// CASE: bad-sparse-values
// ARGS: --allow-unregistered-dialect
// MATCH: error
"x.a"() {a = sparse<[[0, 1]], [[1]]> : tensor<2x2xi8>} : () -> ()

// -----
// CASE: set-forms
// ARGS: --allow-unregistered-dialect
// MATCH: exact
"x.a"() {a = [affine_set<(i, j)[n] : (n >= j + 1, i <= 3)>, affine_set<() : ()>, affine_map<(i) -> (i)>]} : () -> ()

// -----
// CASE: bad-set-relation
// ARGS: --allow-unregistered-dialect
// MATCH: error
"x.a"() {a = affine_set<(i) : (i > 0)>} : () -> ()

// -----
// CASE: bad-set-is-map
// ARGS: --allow-unregistered-dialect
// MATCH: error
"x.a"() {a = affine_set<(i) -> (i)>} : () -> ()

// -----
// CASE: distinct-nested
// ARGS: --allow-unregistered-dialect
// MATCH: exact
"x.a"() {a = [distinct[3]<42 : i32>, distinct[1]<>, distinct[2]<[affine_map<(d) -> (d)>]>, distinct[3]<42 : i32>]} : () -> ()

// -----
// CASE: bad-distinct-differs
// ARGS: --allow-unregistered-dialect
// MATCH: error
"x.a"() {a = [distinct[3]<42 : i32>, distinct[3]<1>]} : () -> ()

// -----
// CASE: bad-resource-type
// ARGS: --allow-unregistered-dialect
// MATCH: error
"x.a"() {a = dense_resource<b> : i32} : () -> ()

// -----
// CASE: resources-in-order
// ARGS:
// MATCH: exact
memref.global constant @g : memref<2xi32> = dense_resource<second>
func.func @f() {
  %0 = arith.constant dense_resource<__elided__> : tensor<2xi32>
  %1 = arith.constant dense_resource<"the first"> : tensor<2xi32>
  %2 = arith.constant sparse<[[1]], [2.0]> : vector<4xf32>
  return
}
{-# dialect_resources: { builtin: { "the first": "0x04000000010000000200000a", unused: "0x0400000001",
    second: "0x040000000100000002000000" } } #-}

// -----
// CASE: dma-strided
// ARGS:
// MATCH: exact
func.func @f(%i: index, %j: index, %n: index, %mm: memref<4x8xf32>, %md: memref<?xf32>, %mi: memref<8xi32>) {
  memref.dma_start %mm[%i, %j], %md[%j], %n, %mi[%i], %i, %j : memref<4x8xf32>, memref<?xf32>, memref<8xi32>
  return
}

// -----
// CASE: bad-dma-indices
// ARGS:
// MATCH: error
func.func @f(%i: index, %j: index, %n: index, %mm: memref<4x8xf32>, %md: memref<?xf32>, %mi: memref<8xi32>) {
  memref.dma_start %mm[%i], %md[%j], %n, %mi[%i] : memref<4x8xf32>, memref<?xf32>, memref<8xi32>
  return
}

// -----
// CASE: bad-dma-wait
// ARGS:
// MATCH: error
func.func @f(%n: index, %mi: memref<8xi32>) {
  memref.dma_wait %mi[], %n : memref<8xi32>
  return
}

// -----
// CASE: bad-atomic-effect
// ARGS:
// MATCH: error
func.func @f(%i: index, %x: f32, %m: memref<8xf32>) {
  %0 = memref.generic_atomic_rmw %m[%i] : memref<8xf32> {
^bb0(%old: f32):
    memref.store %x, %m[%i] : memref<8xf32>
    memref.atomic_yield %old : f32
  }
  return
}

// -----
// CASE: bad-atomic-yield
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %m: memref<8xf32>) {
  %0 = memref.generic_atomic_rmw %m[%i] : memref<8xf32> {
^bb0(%old: f32):
    memref.atomic_yield %a : i32
  }
  return
}
