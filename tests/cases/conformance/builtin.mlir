// CASE: type-complex
// ARGS:
// MATCH: exact
func.func private @f(complex<f32>, complex<i8>, tensor<2xcomplex<f64>>)

// -----
// CASE: type-tensors
// ARGS:
// MATCH: exact
func.func private @f(tensor<*xf32>, tensor<?x0x3xi1>, tensor<f32>, tensor<4xf32, "enc">, tensor<2xvector<2xi8>>, memref<*xf32, 2>)

// -----
// CASE: type-scalable
// ARGS:
// MATCH: exact
func.func private @f(vector<[4]xf32>, vector<2x[8]x[1]xi1>, vector<f32>)

// -----
// CASE: type-huge-integer
// ARGS:
// MATCH: exact
func.func private @f(i1024, i16777215)

// -----
// CASE: type-too-wide
// ARGS:
// MATCH: error
func.func private @f(i16777216)

// -----
// CASE: type-unknown
// ARGS:
// MATCH: error
func.func private @f(int)

// -----
// CASE: type-missing
// ARGS:
// MATCH: error
func.func private @f(i32,)

// -----
// CASE: type-vector-zero
// ARGS:
// MATCH: error
func.func private @f(vector<0xf32>)

// -----
// CASE: type-vector-dynamic
// ARGS:
// MATCH: error
func.func private @f(vector<?xf32>)

// -----
// CASE: type-vector-element
// ARGS:
// MATCH: error
func.func private @f(vector<4xtuple<>>)

// -----
// CASE: type-vector-of-vector
// ARGS:
// MATCH: error
func.func private @f(vector<4xvector<4xf32>>)

// -----
// CASE: type-vector-open
// ARGS:
// MATCH: error
func.func private @f(vector<4xf32)

// -----
// CASE: type-vector-no-x
// ARGS:
// MATCH: error
func.func private @f(vector<4 f32>)

// -----
// CASE: type-vector-bracket
// ARGS:
// MATCH: error
func.func private @f(vector<[4xf32>)

// -----
// CASE: type-vector-negative
// ARGS:
// MATCH: error
func.func private @f(vector<-4xf32>)

// -----
// CASE: type-memref-element
// ARGS:
// MATCH: error
func.func private @f(memref<4xnone>)

// -----
// CASE: type-memref-of-tensor
// ARGS:
// MATCH: error
func.func private @f(memref<4xtensor<2xf32>>)

// -----
// CASE: type-memref-no-element
// ARGS:
// MATCH: error
func.func private @f(memref<4x>)

// -----
// CASE: type-memref-no-bracket
// ARGS:
// MATCH: error
func.func private @f(memref 4xf32)

// -----
// CASE: type-memref-open
// ARGS:
// MATCH: error
func.func private @f(memref<4xf32)

// -----
// CASE: type-memref-map-rank
// ARGS:
// MATCH: error
func.func private @f(memref<4xf32, affine_map<(i, j) -> (i)>>)

// -----
// CASE: type-memref-stride-count
// ARGS:
// MATCH: error
func.func private @f(memref<4xf32, strided<[1, 1]>>)

// -----
// CASE: type-memref-two-spaces
// ARGS:
// MATCH: error
func.func private @f(memref<4xf32, 1, 2>)

// -----
// CASE: type-memref-space-first
// ARGS:
// MATCH: error
func.func private @f(memref<4xf32, 1, strided<[1]>>)

// -----
// CASE: type-memref-float-space
// ARGS:
// MATCH: error
func.func private @f(memref<4xf32, 1.0>)

// -----
// CASE: type-memref-unranked-layout
// ARGS:
// MATCH: error
func.func private @f(memref<*xf32, strided<[1]>>)

// -----
// CASE: type-memref-huge-size
// ARGS:
// MATCH: error
func.func private @f(memref<99999999999999999999xf32>)

// -----
// CASE: type-memref-dictionary-space
// ARGS:
// MATCH: exact
func.func private @f(memref<4xf32, {bank = 1}>, memref<2xcomplex<f32>>, memref<4xf32, strided<[0]>>)

// -----
// CASE: type-strided-word
// ARGS:
// MATCH: error
func.func private @f(memref<4xf32, strided<[one]>>)

// -----
// CASE: type-strided-offset
// ARGS:
// MATCH: error
func.func private @f(memref<4xf32, strided<[1], start: 2>>)

// -----
// CASE: type-tensor-element
// ARGS:
// MATCH: error
func.func private @f(tensor<4xnone>)

// -----
// CASE: type-tensor-of-memref
// ARGS:
// MATCH: error
func.func private @f(tensor<4xmemref<2xf32>>)

// -----
// CASE: type-complex-element
// ARGS:
// MATCH: error
func.func private @f(complex<index>)

// -----
// CASE: type-tuple-open
// ARGS:
// MATCH: error
func.func private @f(tuple<i32 i32>)

// -----
// CASE: type-function-no-arrow
// ARGS:
// MATCH: error
func.func private @f((i32) i32)

// -----
// CASE: type-function-no-result
// ARGS:
// MATCH: error
func.func private @f((i32) ->)

// -----
// CASE: type-unregistered
// ARGS:
// MATCH: error
func.func private @f(!app.thing)

// -----
// CASE: attr-missing
// ARGS:
// MATCH: error
func.func private @f() attributes {a = }

// -----
// CASE: attr-word
// ARGS:
// MATCH: error
func.func private @f() attributes {a = word}

// -----
// CASE: attr-minus
// ARGS:
// MATCH: error
func.func private @f() attributes {a = -}

// -----
// CASE: attr-minus-string
// ARGS:
// MATCH: error
func.func private @f() attributes {a = -"x"}

// -----
// CASE: attr-negative-unsigned
// ARGS:
// MATCH: error
func.func private @f() attributes {a = -1 : ui8}

// -----
// CASE: attr-signed-range
// ARGS:
// MATCH: error
func.func private @f() attributes {a = 128 : si8}

// -----
// CASE: attr-negative-range
// ARGS:
// MATCH: error
func.func private @f() attributes {a = -129 : i8}

// -----
// CASE: attr-index-range
// ARGS:
// MATCH: error
func.func private @f() attributes {a = 18446744073709551616 : index}

// -----
// CASE: attr-index-large
// ARGS:
// MATCH: error
func.func private @f() attributes {a = 18446744073709551615 : index}

// -----
// CASE: attr-negative-zero
// ARGS:
// MATCH: error
func.func private @f() attributes {a = -0 : i8}

// -----
// CASE: attr-zero-width
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = 0 : i0}

// -----
// CASE: attr-integer-for-vector
// ARGS:
// MATCH: error
func.func private @f() attributes {a = 1 : vector<2xi32>}

// -----
// CASE: attr-float-for-integer
// ARGS:
// MATCH: error
func.func private @f() attributes {a = 1.0 : i32}

// -----
// CASE: attr-negative-hex-float
// ARGS:
// MATCH: error
func.func private @f() attributes {a = -0x1 : f32}

// -----
// CASE: attr-hex-float-range
// ARGS:
// MATCH: error
func.func private @f() attributes {a = 0x100000000 : f32}

// -----
// CASE: attr-float-exponent
// ARGS:
// MATCH: error
func.func private @f() attributes {a = 1e5 : f32}

// -----
// CASE: attr-float-overflow
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = 1.0e400}

// -----
// CASE: attr-typed-bool
// ARGS:
// MATCH: error
func.func private @f() attributes {a = true : i1}

// -----
// CASE: attr-bad-escape
// ARGS:
// MATCH: error
func.func private @f() attributes {a = "a\qb"}

// -----
// CASE: attr-array-open
// ARGS:
// MATCH: error
func.func private @f() attributes {a = [1, 2}

// -----
// CASE: attr-array-trailing-comma
// ARGS:
// MATCH: error
func.func private @f() attributes {a = [1, ]}

// -----
// CASE: attr-dictionary-key
// ARGS:
// MATCH: error
func.func private @f() attributes {a = {1 = 2}}

// -----
// CASE: attr-dictionary-empty-key
// ARGS:
// MATCH: error
func.func private @f() attributes {a = {"" = 2}}

// -----
// CASE: attr-dictionary-trailing-comma
// ARGS:
// MATCH: error
func.func private @f() attributes {a = {k = 1, }}

// -----
// CASE: attr-symbol-bare
// ARGS:
// MATCH: error
func.func private @f() attributes {a = @}

// -----
// CASE: attr-symbol-number
// ARGS:
// MATCH: error
func.func private @f() attributes {a = @1}

// -----
// CASE: attr-symbol-colons
// ARGS:
// MATCH: error
func.func private @f() attributes {a = @a::b}

// -----
// CASE: attr-alias-undefined
// ARGS:
// MATCH: error
func.func private @f() attributes {a = #missing}

// -----
// CASE: attr-unregistered
// ARGS:
// MATCH: error
func.func private @f() attributes {a = #app.thing<1>}

// -----
// CASE: attr-unknown-in-dialect
// ARGS:
// MATCH: error
func.func private @f() attributes {a = #arith.thing<1>}

// -----
// CASE: attr-dialect-forms
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = [#arith.fastmath<nnan, fast>, #arith<overflow<nsw>>, #ub.poison, #vector.kind<add>, #arith.fastmath<none>]}

// -----
// CASE: attr-location
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = [loc("f":1:2), loc(unknown), loc(fused["a", "b"])]}

// -----
// CASE: dense-array-odd-width
// ARGS:
// MATCH: error
func.func private @f() attributes {a = array<i3: 1>}

// -----
// CASE: dense-array-unsigned
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = [array<ui8: 255>, array<si16: -2>, array<f16: 1.0>, array<bf16>, array<i24: 5>]}

// -----
// CASE: dense-array-integer
// ARGS:
// MATCH: error
func.func private @f() attributes {a = array<f32: 1>}

// -----
// CASE: dense-array-bool
// ARGS:
// MATCH: error
func.func private @f() attributes {a = array<i32: true>}

// -----
// CASE: dense-array-empty
// ARGS:
// MATCH: error
func.func private @f() attributes {a = array<i32:>}

// -----
// CASE: dense-untyped
// ARGS:
// MATCH: error
func.func private @f() attributes {a = dense<1>}

// -----
// CASE: dense-scalar-type
// ARGS:
// MATCH: error
func.func private @f() attributes {a = dense<1> : i32}

// -----
// CASE: dense-dynamic
// ARGS:
// MATCH: error
func.func private @f() attributes {a = dense<1> : tensor<?xi32>}

// -----
// CASE: dense-ragged
// ARGS:
// MATCH: error
func.func private @f() attributes {a = dense<[[1], [2, 3]]> : tensor<2x2xi32>}

// -----
// CASE: dense-rank
// ARGS:
// MATCH: error
func.func private @f() attributes {a = dense<[1, 2]> : tensor<1x2xi32>}

// -----
// CASE: dense-float-for-integer
// ARGS:
// MATCH: error
func.func private @f() attributes {a = dense<1.0> : tensor<2xi32>}

// -----
// CASE: dense-integer-for-float
// ARGS:
// MATCH: error
func.func private @f() attributes {a = dense<1> : tensor<2xf32>}

// -----
// CASE: dense-bool-for-integer
// ARGS:
// MATCH: error
func.func private @f() attributes {a = dense<true> : tensor<2xi32>}

// -----
// CASE: dense-bool-for-float
// ARGS:
// MATCH: error
func.func private @f() attributes {a = dense<true> : tensor<2xf32>}

// -----
// CASE: dense-range
// ARGS:
// MATCH: error
func.func private @f() attributes {a = dense<[1, 256]> : tensor<2xi8>}

// -----
// CASE: dense-negative-unsigned
// ARGS:
// MATCH: error
func.func private @f() attributes {a = dense<-1> : tensor<2xui8>}

// -----
// CASE: dense-empty
// ARGS:
// MATCH: error
func.func private @f() attributes {a = dense<> : tensor<2xi8>}

// -----
// CASE: dense-empty-lists
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = [dense<[]> : tensor<0xi8>, dense<[[], []]> : tensor<2x0xi8>, dense<3> : tensor<0xi8>, dense<1> : memref<2xi8>]}

// -----
// CASE: dense-word
// ARGS:
// MATCH: error
func.func private @f() attributes {a = dense<one> : tensor<2xi8>}

// -----
// CASE: dense-hex-digits
// ARGS:
// MATCH: error
func.func private @f() attributes {a = dense<"0xZZ"> : tensor<1xi8>}

// -----
// CASE: dense-hex-length
// ARGS:
// MATCH: error
func.func private @f() attributes {a = dense<"0x010203"> : tensor<2xi8>}

// -----
// CASE: dense-hex-bools
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = dense<"0x05"> : tensor<3xi1>}

// -----
// CASE: dense-negative-zero
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = [dense<[0.0, -0.0]> : vector<2xf32>, dense<-1.5> : vector<2x2xbf16>, dense<[[true], [false]]> : vector<2x1xi1>]}

// -----
// CASE: map-undeclared
// ARGS:
// MATCH: error
func.func private @f() attributes {a = affine_map<(i) -> (j)>}

// -----
// CASE: map-repeated
// ARGS:
// MATCH: error
func.func private @f() attributes {a = affine_map<(i, i) -> (i)>}

// -----
// CASE: map-product
// ARGS:
// MATCH: error
func.func private @f() attributes {a = affine_map<(i, j) -> (i * j)>}

// -----
// CASE: map-divisor
// ARGS:
// MATCH: error
func.func private @f() attributes {a = affine_map<(i, j) -> (i floordiv j)>}

// -----
// CASE: map-modulus
// ARGS:
// MATCH: error
func.func private @f() attributes {a = affine_map<(i, j) -> (i mod j)>}

// -----
// CASE: map-missing-right
// ARGS:
// MATCH: error
func.func private @f() attributes {a = affine_map<(i) -> (i +)>}

// -----
// CASE: map-missing-left
// ARGS:
// MATCH: error
func.func private @f() attributes {a = affine_map<(i) -> (* i)>}

// -----
// CASE: map-empty-parentheses
// ARGS:
// MATCH: error
func.func private @f() attributes {a = affine_map<(i) -> (())>}

// -----
// CASE: map-no-arrow
// ARGS:
// MATCH: error
func.func private @f() attributes {a = affine_map<(i) (i)>}

// -----
// CASE: map-no-range
// ARGS:
// MATCH: error
func.func private @f() attributes {a = affine_map<(i) -> i>}

// -----
// CASE: map-number-name
// ARGS:
// MATCH: error
func.func private @f() attributes {a = affine_map<(1) -> (1)>}

// -----
// CASE: map-slash
// ARGS:
// MATCH: error
func.func private @f() attributes {a = affine_map<(i) -> (i / 2)>}

// -----
// CASE: map-huge
// ARGS:
// MATCH: error
func.func private @f() attributes {a = affine_map<(i) -> (9223372036854775808)>}

// -----
// CASE: map-signs
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = [affine_map<(i, j)[s] -> (-(i + j), i - -j, -i * -3, (i - j) mod 4, i - (j + 1), i - j * 4, -(i floordiv 2), s - s * 3, 5 - i, (i + 2) floordiv 2, (i * 4 + j) mod 2, i mod 8 mod 4, i floordiv s, (i + s) ceildiv (s + 1), i floordiv 0, i mod -2, j + i, i - i floordiv 4 * 4, (i * 6) ceildiv 3, i * s * 2, 2 * (i floordiv 2))>]}

// -----
// CASE: map-keyword-names
// ARGS:
// MATCH: exact
func.func private @f() attributes {a = affine_map<(i1, mod_, f32)[to] -> (i1 + to, mod_, f32)>}

// -----
// CASE: stray-character
// ARGS:
// MATCH: error
func.func @f() {
  `
}

// -----
// CASE: stray-semicolon
// ARGS:
// MATCH: error
func.func private @f();

// -----
// CASE: stray-brace
// ARGS:
// MATCH: error
}

// -----
// CASE: stray-word
// ARGS:
// MATCH: error
hello

// -----
// CASE: bare-percent
// ARGS:
// MATCH: error
% = arith.constant 1

// -----
// CASE: value-digit-letters
// ARGS:
// MATCH: error
%1a = arith.constant 1

// -----
// CASE: result-without-equals
// ARGS:
// MATCH: error
%a arith.constant 1

// -----
// CASE: result-count-zero
// ARGS:
// MATCH: error
%a:0 = arith.constant 1

// -----
// CASE: result-count-word
// ARGS:
// MATCH: error
%a:b = arith.constant 1

// -----
// CASE: result-without-op
// ARGS:
// MATCH: error
%a =

// -----
// CASE: result-too-many
// ARGS:
// MATCH: error
%a, %b = arith.constant 1

// -----
// CASE: result-repeated
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %p, %p = arith.mului_extended %a, %a : i32
  return
}

// -----
// CASE: argument-with-number
// ARGS:
// MATCH: error
func.func @f(%a#0: i32) {
  return
}

// -----
// CASE: unknown-dialect-custom
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  app.run %a
  return
}

// -----
// CASE: unknown-bare-op
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  addi %a, %a : i32
  return
}

// -----
// CASE: unknown-generic-op
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  "arith.add"(%a) : (i32) -> ()
  return
}

// -----
// CASE: generic-empty-name
// ARGS:
// MATCH: error
""() : () -> ()

// -----
// CASE: generic-no-operands
// ARGS:
// MATCH: error
"builtin.module" : () -> ()

// -----
// CASE: generic-no-type
// ARGS:
// MATCH: error
"builtin.module"() ({})

// -----
// CASE: generic-plain-type
// ARGS:
// MATCH: error
"builtin.module"() ({}) : i32

// -----
// CASE: generic-type-count
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  "arith.addi"(%a, %a) : (i32) -> i32
  return
}

// -----
// CASE: generic-properties-kind
// ARGS:
// MATCH: error
func.func @f() {
  %0 = "arith.constant"() <1> : () -> i32
  return
}

// -----
// CASE: generic-successor-on-plain-op
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = "arith.addi"(%a, %a)[^next] : (i32, i32) -> i32
^next:
  return
}

// -----
// CASE: generic-region-open
// ARGS:
// MATCH: error
"builtin.module"() ({} : () -> ()

// -----
// CASE: block-without-colon
// ARGS:
// MATCH: error
func.func @f() {
  cf.br ^next
^next
  return
}

// -----
// CASE: block-argument-untyped
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  cf.br ^next(%a : i32)
^next(%p):
  return
}

// -----
// CASE: block-at-top-level
// ARGS:
// MATCH: error
^top:

// -----
// CASE: block-bare-caret
// ARGS:
// MATCH: error
func.func @f() {
  cf.br ^
  return
}

// -----
// CASE: alias-without-equals
// ARGS:
// MATCH: error
#a 1

// -----
// CASE: alias-redefined
// ARGS:
// MATCH: error
#a = 1
#a = 2

// -----
// CASE: alias-dotted
// ARGS:
// MATCH: error
#a.b = 1

// -----
// CASE: type-alias-redefined
// ARGS:
// MATCH: error
!a = i1
!a = i2

// -----
// CASE: type-alias-dotted
// ARGS:
// MATCH: error
!a.b = i1

// -----
// CASE: alias-in-function
// ARGS:
// MATCH: error
func.func @f() {
  #a = 1
  return
}

// -----
// CASE: location-empty
// ARGS:
// MATCH: error
module {} loc()

// -----
// CASE: location-no-column
// ARGS:
// MATCH: error
module {} loc("f":1:)

// -----
// CASE: location-line-only
// ARGS:
// MATCH: exact
module {} loc("f":1)

// -----
// CASE: location-no-line
// ARGS:
// MATCH: error
module {} loc("f":)

// -----
// CASE: location-callsite-at
// ARGS:
// MATCH: error
module {} loc(callsite("a" "b"))

// -----
// CASE: location-fused-open
// ARGS:
// MATCH: error
module {} loc(fused["a")

// -----
// CASE: location-alias-undefined
// ARGS:
// MATCH: error
module {} loc(#nowhere)

// -----
// CASE: location-alias-kind
// ARGS:
// MATCH: error
#a = 1
module {} loc(#a)

// -----
// CASE: location-without-parenthesis
// ARGS:
// MATCH: error
module {} loc "f"

// -----
// CASE: unregistered-custom-form
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%a: i32) {
  app.run %a
  return
}

// -----
// CASE: unregistered-as-terminator
// ARGS: --allow-unregistered-dialect
// MATCH: exact
func.func @f() {
  "app.stop"() : () -> ()
}

// -----
// CASE: unregistered-in-known-dialect
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%a: i32) {
  "arith.add"(%a) : (i32) -> ()
  return
}

// -----
// CASE: unregistered-without-dot
// ARGS: --allow-unregistered-dialect
// MATCH: exact
"plain"() {k = 1} : () -> ()

// -----
// CASE: unregistered-odd-properties
// ARGS: --allow-unregistered-dialect
// MATCH: exact
"app.op"() <[1, 2]> : () -> ()

// -----
// CASE: unregistered-elements
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func private @f(memref<2x!app.t>, tensor<2x!app.t>)

// -----
// CASE: unregistered-vector-element
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func private @f(vector<2x!app.t>)

// -----
// CASE: unregistered-region-dominance
// ARGS: --allow-unregistered-dialect
// MATCH: error
"app.op"() ({
  "app.use"(%late) : (i32) -> ()
  "app.jump"()[^next] : () -> ()
^next:
  %late = "app.def"() : () -> i32
}) : () -> ()

// -----
// CASE: unregistered-name-escapes
// ARGS: --allow-unregistered-dialect
// MATCH: exact
"app.a b\0A"() : () -> ()

// -----
// CASE: generic-more-arith
// ARGS: --mlir-print-op-generic
// MATCH: exact
func.func @f(%a: i32, %b: i32, %c: i1, %x: f32) {
  %0:2 = arith.addui_extended %a, %b : i32, i1
  %1 = arith.divui %a, %b exact : i32
  %2 = arith.truncf %x downward : f32 to f16
  %3 = arith.select %c, %a, %b : i32
  %4 = math.isnan %x : f32
  %5 = arith.shli %a, %b : i32
  %6 = math.fpowi %x, %a : f32, i32
  %7 = arith.negf %x : f32
  %8 = arith.extf %x fastmath<none> : f32 to f64
  return
}

// -----
// CASE: generic-more-control
// ARGS: --mlir-print-op-generic
// MATCH: exact
func.func @f(%a: i32, %c: i1, %i: index, %n: index, %v: vector<4xf32>, %v2: vector<4xf32>) {
  %0:2 = affine.delinearize_index %i into (%n, 4) : index, index
  %1 = vector.shuffle %v, %v2 [0, -1] : vector<4xf32>, vector<4xf32>
  cf.cond_br %c weights([1, 2]), ^next, ^next
^next:
  cf.switch %a : i32, [default: ^last]
^last:
  ub.unreachable
}

// -----
// CASE: custom-more-arith
// ARGS:
// MATCH: exact
func.func @f(%a: i32, %b: i32, %x: f32, %y: f32, %mi: memref<i32>, %t: tensor<4xf32>) {
  %0 = arith.scaling_extf %x, %y : f32, f32 to f64
  %1 = arith.scaling_truncf %x, %y upward fastmath<fast> : f32, f32 to f16
  %2 = arith.extf %x fastmath<none> : f32 to f64
  %3 = arith.addf %t, %t : tensor<4xf32>
  %4 = arith.index_cast %mi : memref<i32> to memref<index>
  %5 = arith.constant dense<1> : vector<[2]xi8>
  %6 = arith.constant -1 : i2
  %7 = arith.constant 0 : i0
  %8 = arith.addi %a, %b {overflowFlags = #arith.overflow<nsw>} : i32
  %9 = arith.addf %x, %y fastmath<"nnan"> : f32
  return
}

// -----
// CASE: custom-more-math
// ARGS:
// MATCH: exact
func.func @f(%i: index, %x: f32, %y: f32) {
  %0:2 = math.sincos %x : f32
  %1 = math.clampf %x to [%y, %y] fastmath<nnan> : f32
  %2 = math.erfc %x : f32
  %3 = math.asinh %x : f32
  %4 = math.acosh %x : f32
  %5 = math.atanh %x : f32
  %6 = math.isnan %x {fastmath = #arith.fastmath<fast>} : f32
  %7 = math.absi %i : index
  return
}

// -----
// CASE: custom-more-memref
// ARGS:
// MATCH: exact
func.func @f(%a: i32, %i: index, %n: index, %m: memref<4x4xf32>, %md: memref<?x?xf32>, %m8: memref<8xf32>, %mi: memref<i32>, %mb: memref<64xi8>, %sh: memref<2xindex>) {
  %0:6 = memref.extract_strided_metadata %m : memref<4x4xf32> -> memref<f32>, index, index, index, index, index
  %1:2 = memref.extract_strided_metadata %mi : memref<i32> -> memref<i32>, index
  %2 = memref.atomic_rmw maxs %a, %mi[] : (i32, memref<i32>) -> i32
  %3 = memref.transpose %md (p, q) -> (q, p) {app.x} : memref<?x?xf32> to memref<?x?xf32, strided<[1, ?]>>
  %4 = memref.realloc %m8(%n) {alignment = 8} : memref<8xf32> to memref<?xf32>
  %5 = memref.realloc %4 : memref<?xf32> to memref<2xf32>
  %6 = memref.view %mb[%i][%n] : memref<64xi8> to memref<?xi32>
  %7 = memref.reshape %m8(%sh) : (memref<8xf32>, memref<2xindex>) -> memref<?x?xf32>
  %8 = memref.memory_space_cast %m8 : memref<8xf32> to memref<8xf32, 1>
  %9:2 = memref.distinct_objects %m, %m8 : memref<4x4xf32>, memref<8xf32>
  %10 = memref.cast %m : memref<4x4xf32> to memref<*xf32>
  %11 = memref.dim %10, %i : memref<*xf32>
  memref.alloca_scope {
  }
  %12 = memref.alloca_scope -> i32 {
    memref.alloca_scope.return %a : i32
  }
  return
}

// -----
// CASE: custom-more-views
// ARGS:
// MATCH: exact
func.func @f(%i: index, %n: index, %m: memref<4x4xf32>, %md: memref<?x?xf32>, %m8: memref<8xf32>, %mi: memref<i32>, %mu: memref<*xf32>) {
  %0 = memref.subview %m8[7] [4] [-1] : memref<8xf32> to memref<4xf32, strided<[-1], offset: 7>>
  %1 = memref.subview %md[0, %i] [1, %n] [1, 1] : memref<?x?xf32> to memref<?xf32, strided<[1], offset: ?>>
  %2 = memref.subview %m[0, 0] [1, 1] [1, 1] : memref<4x4xf32> to memref<1xf32, strided<[1]>>
  %3 = memref.subview %mi[] [] [] : memref<i32> to memref<i32>
  %4 = memref.subview %m[1, 0] [2, 4] [1, 1] : memref<4x4xf32> to memref<2x4xf32, strided<[4, 1], offset: 4>>
  %5 = memref.collapse_shape %4 [[0, 1]] : memref<2x4xf32, strided<[4, 1], offset: 4>> into memref<8xf32, strided<[1], offset: 4>>
  %6 = memref.expand_shape %5 [[0, 1]] output_shape [4, 2] : memref<8xf32, strided<[1], offset: 4>> into memref<4x2xf32, strided<[2, 1], offset: 4>>
  %7 = memref.expand_shape %mi [] output_shape [1, 1] : memref<i32> into memref<1x1xi32>
  %8 = memref.reinterpret_cast %mu to offset: [0], sizes: [], strides: [] : memref<*xf32> to memref<f32>
  %9 = memref.subview %m8[0] [0] [1] : memref<8xf32> to memref<0xf32, strided<[1]>>
  return
}

// -----
// CASE: subview-empty-at-end
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.subview %m8[8] [0] [1] : memref<8xf32> to memref<0xf32, strided<[1], offset: 8>>
  return
}

// -----
// CASE: subview-runs-below-zero
// ARGS:
// MATCH: exact
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.subview %m8[1] [4] [-1] : memref<8xf32> to memref<4xf32, strided<[-1], offset: 1>>
  return
}

// -----
// CASE: custom-more-vector
// ARGS:
// MATCH: exact
func.func @f(%x: f32, %y: f32, %v: vector<4xf32>) {
  %0 = vector.from_elements %x, %y : vector<2xf32>
  %1 = vector.shuffle %v, %0 [5, -1, 0] : vector<4xf32>, vector<2xf32>
  %2 = vector.extract %v[-1] : f32 from vector<4xf32>
  %3 = vector.broadcast %x : f32 to vector<f32>
  %4 = vector.extract %3[] : f32 from vector<f32>
  %5 = vector.insert %x, %3[] : f32 into vector<f32>
  %6 = vector.step : vector<[4]xindex>
  %7 = vector.reduction #vector.kind<add>, %v : vector<4xf32> into f32
  return
}

// -----
// CASE: custom-more-scf
// ARGS:
// MATCH: error
func.func @f(%c: i1, %i: index, %j: index, %n: index, %t: tensor<4xf32>) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  scf.forall (%p) = (%k0) to (%n) step (%k1) {
  }
  scf.forall () in () {
  }
  %0 = scf.forall (%p) in (4) shared_outs(%o = %t) -> tensor<4xf32> {
  }
  scf.parallel (%p) = (%i) to (%n) step (%j) {
    scf.reduce {app.x}
  } {app.y}
  scf.for %q = %i to %n step %j {
    scf.yield {app.x}
  }
  scf.if %c {
  } else {
    scf.yield {app.x}
  }
  scf.index_switch %i default {
    scf.yield {app.x}
  }
  scf.for %q = %i to %n step %j iter_args() -> () {
  }
  %1:2 = affine.delinearize_index %i into (4) : index, index
  scf.while () : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}

// -----
// CASE: custom-more-cf
// ARGS:
// MATCH: exact
func.func @f(%a: i32, %c: i1) {
  cf.switch %c : i1, [default: ^next, 1: ^next, 0: ^next]
^next:
  cf.switch %a : i32, [default: ^last, -1: ^last, 1: ^last, 1: ^last]
^last:
  return {app.x}
}

// -----
// CASE: custom-call-attributes
// ARGS:
// MATCH: exact
func.func private @get() -> i32
func.func @f() {
  %0 = call @get() {arg_attrs = [], res_attrs = [{app.r}]} : () -> i32
  return
}
