// CASE: constant-signed
// ARGS:
// MATCH: error
func.func @f() {
  %0 = arith.constant 1 : si32
  return
}

// -----
// CASE: constant-string
// ARGS:
// MATCH: error
func.func @f() {
  %0 = arith.constant "text"
  return
}

// -----
// CASE: constant-untyped
// ARGS:
// MATCH: error
func.func @f() {
  %0 = arith.constant [1]
  return
}

// -----
// CASE: constant-unit
// ARGS:
// MATCH: error
func.func @f() {
  %0 = arith.constant unit
  return
}

// -----
// CASE: constant-type-differs
// ARGS:
// MATCH: error
func.func @f() {
  %0 = "arith.constant"() <{value = 1 : i32}> : () -> i64
  return
}

// -----
// CASE: constant-without-value
// ARGS:
// MATCH: error
func.func @f() {
  %0 = "arith.constant"() : () -> i64
  return
}

// -----
// CASE: constant-scalable
// ARGS:
// MATCH: error
func.func @f() {
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi32>
  return
}

// -----
// CASE: addf-on-integers
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = arith.addf %a, %b : i32
  return
}

// -----
// CASE: addi-on-signed
// ARGS:
// MATCH: error
func.func @f(%s: si32) {
  %0 = arith.addi %s, %s : si32
  return
}

// -----
// CASE: addi-on-memref
// ARGS:
// MATCH: error
func.func @f(%mi: memref<i32>) {
  %0 = arith.addi %mi, %mi : memref<i32>
  return
}

// -----
// CASE: addi-mixed-types
// ARGS:
// MATCH: error
func.func @f(%a: i32, %w: i64) {
  %0 = "arith.addi"(%a, %w) : (i32, i64) -> i32
  return
}

// -----
// CASE: addi-result-type
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = "arith.addi"(%a, %b) : (i32, i32) -> i64
  return
}

// -----
// CASE: addi-three-operands
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = "arith.addi"(%a, %b, %a) : (i32, i32, i32) -> i32
  return
}

// -----
// CASE: addi-no-result
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  "arith.addi"(%a, %b) : (i32, i32) -> ()
  return
}

// -----
// CASE: addi-with-region
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = "arith.addi"(%a, %b) ({}) : (i32, i32) -> i32
  return
}

// -----
// CASE: addi-one-operand
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = arith.addi %a : i32
  return
}

// -----
// CASE: addi-bad-flag
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = arith.addi %a, %b overflow<wrap> : i32
  return
}

// -----
// CASE: addi-flag-attribute
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = arith.addi %a, %b {overflowFlags = 1} : i32
  return
}

// -----
// CASE: addi-flag-property
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = "arith.addi"(%a, %b) <{overflowFlags = 1}> : (i32, i32) -> i32
  return
}

// -----
// CASE: addi-fastmath
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = arith.addi %a, %b fastmath<fast> : i32
  return
}

// -----
// CASE: addf-bad-flag
// ARGS:
// MATCH: error
func.func @f(%x: f32, %y: f32) {
  %0 = arith.addf %x, %y fastmath<quick> : f32
  return
}

// -----
// CASE: addf-empty-flags
// ARGS:
// MATCH: error
func.func @f(%x: f32, %y: f32) {
  %0 = arith.addf %x, %y fastmath<> : f32
  return
}

// -----
// CASE: addf-flags-unbracketed
// ARGS:
// MATCH: error
func.func @f(%x: f32, %y: f32) {
  %0 = arith.addf %x, %y fastmath : f32
  return
}

// -----
// CASE: addui-extended-carry
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0:2 = arith.addui_extended %a, %b : i32, i8
  return
}

// -----
// CASE: addui-extended-shape
// ARGS:
// MATCH: error
func.func @f(%vi: vector<4xi32>) {
  %0:2 = arith.addui_extended %vi, %vi : vector<4xi32>, i1
  return
}

// -----
// CASE: mulsi-extended-types
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0:2 = "arith.mulsi_extended"(%a, %b) : (i32, i32) -> (i32, i64)
  return
}

// -----
// CASE: cmpi-on-floats
// ARGS:
// MATCH: error
func.func @f(%x: f32, %y: f32) {
  %0 = arith.cmpi eq, %x, %y : f32
  return
}

// -----
// CASE: cmpf-on-integers
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = arith.cmpf oeq, %a, %b : i32
  return
}

// -----
// CASE: cmpf-integer-predicate
// ARGS:
// MATCH: error
func.func @f(%x: f32, %y: f32) {
  %0 = arith.cmpf slt, %x, %y : f32
  return
}

// -----
// CASE: cmpi-quoted-predicate
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = arith.cmpi "less", %a, %b : i32
  return
}

// -----
// CASE: cmpi-no-predicate
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = arith.cmpi %a, %b : i32
  return
}

// -----
// CASE: cmpi-predicate-range
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = "arith.cmpi"(%a, %b) <{predicate = 12}> : (i32, i32) -> i1
  return
}

// -----
// CASE: cmpi-predicate-missing
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = "arith.cmpi"(%a, %b) : (i32, i32) -> i1
  return
}

// -----
// CASE: cmpi-result-type
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = "arith.cmpi"(%a, %b) <{predicate = 0}> : (i32, i32) -> i32
  return
}

// -----
// CASE: cmpi-result-shape
// ARGS:
// MATCH: error
func.func @f(%vi: vector<4xi32>) {
  %0 = "arith.cmpi"(%vi, %vi) <{predicate = 0}> : (vector<4xi32>, vector<4xi32>) -> i1
  return
}

// -----
// CASE: select-condition-type
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = arith.select %a, %a, %b : i32
  return
}

// -----
// CASE: select-wide-condition
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  %0 = arith.select %a, %a, %b : i32, i32
  return
}

// -----
// CASE: select-two-operands
// ARGS:
// MATCH: error
func.func @f(%a: i32, %c: i1) {
  %0 = arith.select %c, %a : i32
  return
}

// -----
// CASE: select-shape
// ARGS:
// MATCH: error
func.func @f(%vc: vector<4xi1>, %vv: vector<2x4xf32>) {
  %0 = arith.select %vc, %vv, %vv : vector<4xi1>, vector<2x4xf32>
  return
}

// -----
// CASE: select-arms
// ARGS:
// MATCH: error
func.func @f(%a: i32, %c: i1, %w: i64) {
  %0 = "arith.select"(%c, %a, %w) : (i1, i32, i64) -> i32
  return
}

// -----
// CASE: extsi-same-width
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = arith.extsi %a : i32 to i32
  return
}

// -----
// CASE: extui-index
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  %0 = arith.extui %i : index to i64
  return
}

// -----
// CASE: extsi-to-vector
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = arith.extsi %a : i32 to vector<4xi64>
  return
}

// -----
// CASE: extsi-shape
// ARGS:
// MATCH: error
func.func @f(%vi: vector<4xi32>) {
  %0 = arith.extsi %vi : vector<4xi32> to vector<2xi64>
  return
}

// -----
// CASE: extsi-container
// ARGS:
// MATCH: error
func.func @f(%vi: vector<4xi32>) {
  %0 = arith.extsi %vi : vector<4xi32> to tensor<4xi64>
  return
}

// -----
// CASE: trunci-widens
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = arith.trunci %a : i32 to i64
  return
}

// -----
// CASE: extf-narrows
// ARGS:
// MATCH: error
func.func @f(%dd: f64) {
  %0 = arith.extf %dd : f64 to f32
  return
}

// -----
// CASE: truncf-widens
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %0 = arith.truncf %x : f32 to f64
  return
}

// -----
// CASE: truncf-bad-mode
// ARGS:
// MATCH: error
func.func @f(%dd: f64) {
  %0 = arith.truncf %dd sideways : f64 to f32
  return
}

// -----
// CASE: sitofp-of-float
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %0 = arith.sitofp %x : f32 to f64
  return
}

// -----
// CASE: sitofp-of-index
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  %0 = arith.sitofp %i : index to f64
  return
}

// -----
// CASE: fptosi-to-float
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %0 = arith.fptosi %x : f32 to f64
  return
}

// -----
// CASE: index-cast-integers
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = arith.index_cast %a : i32 to i64
  return
}

// -----
// CASE: index-cast-indices
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  %0 = arith.index_cast %i : index to index
  return
}

// -----
// CASE: index-cast-float
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %0 = arith.index_cast %x : f32 to index
  return
}

// -----
// CASE: bitcast-width
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = arith.bitcast %a : i32 to f64
  return
}

// -----
// CASE: bitcast-index
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  %0 = arith.bitcast %i : index to i64
  return
}

// -----
// CASE: cast-without-to
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = arith.extsi %a : i32
  return
}

// -----
// CASE: sqrt-of-integer
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = math.sqrt %a : i32
  return
}

// -----
// CASE: ctpop-of-float
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %0 = math.ctpop %x : f32
  return
}

// -----
// CASE: fpowi-float-power
// ARGS:
// MATCH: error
func.func @f(%x: f32, %y: f32) {
  %0 = math.fpowi %x, %y : f32, f32
  return
}

// -----
// CASE: fpowi-shape
// ARGS:
// MATCH: error
func.func @f(%a: i32, %v: vector<4xf32>) {
  %0 = math.fpowi %v, %a : vector<4xf32>, i32
  return
}

// -----
// CASE: fma-two-operands
// ARGS:
// MATCH: error
func.func @f(%x: f32, %y: f32) {
  %0 = math.fma %x, %y : f32
  return
}

// -----
// CASE: call-operand-count
// ARGS:
// MATCH: error
func.func private @use(i32)
func.func @f() {
  func.call @use() : () -> ()
  return
}

// -----
// CASE: call-result-count
// ARGS:
// MATCH: error
func.func private @use(i32)
func.func @f(%a: i32) {
  %0 = func.call @use(%a) : (i32) -> i32
  return
}

// -----
// CASE: call-result-type
// ARGS:
// MATCH: error
func.func private @get() -> i32
func.func @f() {
  %0 = func.call @get() : () -> f32
  return
}

// -----
// CASE: call-type-count
// ARGS:
// MATCH: error
func.func private @use(i32)
func.func @f(%a: i32) {
  func.call @use(%a) : () -> ()
  return
}

// -----
// CASE: call-not-function-type
// ARGS:
// MATCH: error
func.func private @use(i32)
func.func @f(%a: i32) {
  func.call @use(%a) : i32
  return
}

// -----
// CASE: call-nested-symbol
// ARGS:
// MATCH: error
func.func private @use(i32)
func.func @f(%a: i32) {
  func.call @lib::@use(%a) : (i32) -> ()
  return
}

// -----
// CASE: call-of-global
// ARGS:
// MATCH: error
memref.global @g : memref<i32>
func.func @f() {
  call @g() : () -> ()
  return
}

// -----
// CASE: call-indirect-not-function
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  call_indirect %a() : i32
  return
}

// -----
// CASE: call-indirect-count
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %f = constant @get : () -> i32
  %0 = call_indirect %f(%a) : () -> i32
  return
}

// -----
// CASE: constant-function-missing
// ARGS:
// MATCH: error
func.func @f() {
  %f = constant @nowhere : () -> ()
  return
}

// -----
// CASE: constant-function-type
// ARGS:
// MATCH: error
func.func private @g()
func.func @f() {
  %f = constant @g : () -> i32
  return
}

// -----
// CASE: return-at-top-level
// ARGS:
// MATCH: error
func.return

// -----
// CASE: return-type-count
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  return %a, %b : i32
}

// -----
// CASE: function-entry-arguments
// ARGS:
// MATCH: error
"func.func"() <{sym_name = "f", function_type = (i32) -> ()}> ({
  "func.return"() : () -> ()
}) : () -> ()

// -----
// CASE: function-entry-type
// ARGS:
// MATCH: error
"func.func"() <{sym_name = "f", function_type = (i32) -> ()}> ({
^bb0(%a: f32):
  "func.return"() : () -> ()
}) : () -> ()

// -----
// CASE: function-empty-body
// ARGS:
// MATCH: error
func.func @f() {}

// -----
// CASE: function-without-name
// ARGS:
// MATCH: error
func.func () { return }

// -----
// CASE: function-unnamed-arguments
// ARGS:
// MATCH: error
func.func @f(i32) {
  return
}

// -----
// CASE: function-mixed-arguments
// ARGS:
// MATCH: error
func.func private @f(%a: i32, i32)

// -----
// CASE: function-mixed-arguments-late
// ARGS:
// MATCH: error
func.func private @f(i32, %a: i32)

// -----
// CASE: function-plain-argument-attribute
// ARGS:
// MATCH: error
func.func private @f(i32 {plain})

// -----
// CASE: function-plain-result-attribute
// ARGS:
// MATCH: error
func.func private @f() -> (i32 {plain})

// -----
// CASE: function-inferred-attribute
// ARGS:
// MATCH: error
func.func private @f() attributes {sym_name = "g"}

// -----
// CASE: function-labelled-entry
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
^entry:
  return
}

// -----
// CASE: function-nested
// ARGS:
// MATCH: error
func.func @f() {
  func.func @g() {
    return
  }
  return
}

// -----
// CASE: function-visibility
// ARGS:
// MATCH: error
"func.func"() <{sym_name = "f", sym_visibility = "secret", function_type = () -> ()}> ({}) : () -> ()

// -----
// CASE: function-repeated-argument
// ARGS:
// MATCH: error
func.func @f(%a: i32, %a: i32) {
  return
}

// -----
// CASE: function-variadic
// ARGS:
// MATCH: error
func.func private @f(i32, ...)

// -----
// CASE: module-arguments
// ARGS:
// MATCH: error
module {
^bb0(%a: i32):
}

// -----
// CASE: module-two-blocks
// ARGS:
// MATCH: error
module {
^a:
^b:
}

// -----
// CASE: module-plain-attribute
// ARGS:
// MATCH: error
module attributes {plain} {}

// -----
// CASE: cast-no-results
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  builtin.unrealized_conversion_cast %a : i32 to
  return
}

// -----
// CASE: assert-condition
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  cf.assert %a, "no"
  return
}

// -----
// CASE: assert-message
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  cf.assert %c, 1
  return
}

// -----
// CASE: branch-to-entry
// ARGS:
// MATCH: error
"func.func"() <{sym_name = "f", function_type = () -> ()}> ({
^top:
  cf.br ^top
}) : () -> ()

// -----
// CASE: branch-in-middle
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  cf.br ^next
  %0 = arith.addi %a, %a : i32
^next:
  return
}

// -----
// CASE: branch-types-count
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32) {
  cf.br ^next(%a, %b : i32)
^next(%p: i32):
  return
}

// -----
// CASE: branch-without-types
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  cf.br ^next(%a)
^next(%p: i32):
  return
}

// -----
// CASE: branch-without-block
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  cf.br %a
  return
}

// -----
// CASE: branch-out-of-region
// ARGS:
// MATCH: error
func.func @f() {
  scf.execute_region {
    cf.br ^out
  }
  cf.br ^out
^out:
  return
}

// -----
// CASE: cond-br-condition
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  cf.cond_br %a, ^next, ^next
^next:
  return
}

// -----
// CASE: cond-br-one-target
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  cf.cond_br %c, ^next
^next:
  return
}

// -----
// CASE: cond-br-weights
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  cf.cond_br %c weights([1, 2, 3]), ^next, ^next
^next:
  return
}

// -----
// CASE: cond-br-zero-weights
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  cf.cond_br %c weights([0, 0]), ^next, ^next
^next:
  return
}

// -----
// CASE: cond-br-segments
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  "cf.cond_br"(%c)[^next, ^next] : (i1) -> ()
^next:
  return
}

// -----
// CASE: switch-index-flag
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  cf.switch %i : index, [default: ^next]
^next:
  return
}

// -----
// CASE: switch-without-default
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  cf.switch %a : i32, [1: ^next]
^next:
  return
}

// -----
// CASE: switch-case-arguments
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  cf.switch %a : i32, [default: ^next, 1: ^next(%a : i32)]
^next:
  return
}

// -----
// CASE: switch-case-not-integer
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  cf.switch %a : i32, [default: ^next, one: ^next]
^next:
  return
}

// -----
// CASE: switch-value-type
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  "cf.switch"(%a)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----
// CASE: switch-value-count
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  "cf.switch"(%a)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----
// CASE: for-float-bounds
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  scf.for %q = %x to %x step %x : f32 {
  }
  return
}

// -----
// CASE: for-without-step
// ARGS:
// MATCH: error
func.func @f(%i: index, %n: index) {
  scf.for %q = %i to %n {
  }
  return
}

// -----
// CASE: for-without-arrow
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %j: index, %n: index) {
  %0 = scf.for %q = %i to %n step %j iter_args(%p = %a) {
    scf.yield %p : i32
  }
  return
}

// -----
// CASE: for-init-type
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %j: index, %n: index) {
  %0 = scf.for %q = %i to %n step %j iter_args(%p = %a) -> f32 {
    scf.yield %p : f32
  }
  return
}

// -----
// CASE: for-yields-extra
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %j: index, %n: index) {
  scf.for %q = %i to %n step %j {
    scf.yield %a : i32
  }
  return
}

// -----
// CASE: for-two-blocks
// ARGS:
// MATCH: error
func.func @f(%i: index, %j: index, %n: index) {
  scf.for %q = %i to %n step %j {
    cf.br ^next
  ^next:
    scf.yield
  }
  return
}

// -----
// CASE: for-wrong-terminator
// ARGS:
// MATCH: error
func.func @f(%i: index, %j: index, %n: index) {
  scf.for %q = %i to %n step %j {
    ub.unreachable
  }
  return
}

// -----
// CASE: for-bound-types
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %j: index) {
  "scf.for"(%i, %a, %j) ({
  ^bb0(%q: index):
    scf.yield
  }) : (index, i32, index) -> ()
  return
}

// -----
// CASE: for-induction-type
// ARGS:
// MATCH: error
func.func @f(%i: index, %j: index, %n: index) {
  "scf.for"(%i, %n, %j) ({
  ^bb0(%q: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----
// CASE: for-extra-argument
// ARGS:
// MATCH: error
func.func @f(%i: index, %j: index, %n: index) {
  "scf.for"(%i, %n, %j) ({
  ^bb0(%q: index, %p: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----
// CASE: for-result-count
// ARGS:
// MATCH: error
func.func @f(%i: index, %j: index, %n: index) {
  %0 = "scf.for"(%i, %n, %j) ({
  ^bb0(%q: index):
    scf.yield
  }) : (index, index, index) -> i32
  return
}

// -----
// CASE: for-result-type
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %j: index, %n: index) {
  %0 = "scf.for"(%i, %n, %j, %a) ({
  ^bb0(%q: index, %p: i32):
    scf.yield %p : i32
  }) : (index, index, index, i32) -> f32
  return
}

// -----
// CASE: for-argument-type
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %j: index, %n: index) {
  %0 = "scf.for"(%i, %n, %j, %a) ({
  ^bb0(%q: index, %p: f32):
    scf.yield %a : i32
  }) : (index, index, index, i32) -> i32
  return
}

// -----
// CASE: for-no-body
// ARGS:
// MATCH: error
func.func @f(%i: index, %j: index, %n: index) {
  "scf.for"(%i, %n, %j) ({}) : (index, index, index) -> ()
  return
}

// -----
// CASE: for-uses-own-result
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %j: index, %n: index) {
  %0 = scf.for %q = %i to %n step %j iter_args(%p = %a) -> i32 {
    scf.yield %0 : i32
  }
  return
}

// -----
// CASE: for-zero-step
// ARGS:
// MATCH: exact
func.func @f(%i: index, %n: index) {
  %k0 = arith.constant 0 : index
  scf.for %q = %i to %n step %k0 {
  }
  return
}

// -----
// CASE: if-condition-type
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  scf.if %a {
  }
  return
}

// -----
// CASE: if-yields-extra
// ARGS:
// MATCH: error
func.func @f(%a: i32, %c: i1) {
  scf.if %c {
    scf.yield %a : i32
  }
  return
}

// -----
// CASE: if-yields-nothing
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  %0 = scf.if %c -> i32 {
  } else {
  }
  return
}

// -----
// CASE: if-then-type
// ARGS:
// MATCH: error
func.func @f(%a: i32, %c: i1, %x: f32) {
  %0 = scf.if %c -> i32 {
    scf.yield %x : f32
  } else {
    scf.yield %a : i32
  }
  return
}

// -----
// CASE: if-else-count
// ARGS:
// MATCH: error
func.func @f(%a: i32, %b: i32, %c: i1) {
  %0 = scf.if %c -> i32 {
    scf.yield %a : i32
  } else {
    scf.yield %a, %b : i32, i32
  }
  return
}

// -----
// CASE: if-region-arguments
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  scf.if %c {
  ^bb0(%p: i32):
    scf.yield
  }
  return
}

// -----
// CASE: if-else-if
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  scf.if %c {
  } else scf.if %c {
  }
  return
}

// -----
// CASE: yield-in-function
// ARGS:
// MATCH: error
func.func @f() {
  scf.yield
}

// -----
// CASE: yield-in-parallel
// ARGS:
// MATCH: error
func.func @f(%i: index, %j: index, %n: index) {
  scf.parallel (%q) = (%i) to (%n) step (%j) {
    scf.yield
  }
  return
}

// -----
// CASE: condition-in-if
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  scf.if %c {
    scf.condition(%c)
  }
  return
}

// -----
// CASE: while-input-count
// ARGS:
// MATCH: error
func.func @f(%a: i32, %c: i1) {
  scf.while (%p = %a) : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}

// -----
// CASE: while-type-kind
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  scf.while : i32 {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}

// -----
// CASE: while-forward-count
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  %0 = scf.while : () -> i32 {
    scf.condition(%c)
  } do {
  ^bb0(%p: i32):
    scf.yield
  }
  return
}

// -----
// CASE: while-body-arguments
// ARGS:
// MATCH: error
func.func @f(%a: i32, %c: i1) {
  %0 = scf.while : () -> i32 {
    scf.condition(%c) %a : i32
  } do {
    scf.yield
  }
  return
}

// -----
// CASE: while-body-type
// ARGS:
// MATCH: error
func.func @f(%a: i32, %c: i1) {
  %0 = scf.while : () -> i32 {
    scf.condition(%c) %a : i32
  } do {
  ^bb0(%p: f32):
    scf.yield
  }
  return
}

// -----
// CASE: while-yield-count
// ARGS:
// MATCH: error
func.func @f(%a: i32, %c: i1) {
  scf.while (%p = %a) : (i32) -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}

// -----
// CASE: while-yield-type
// ARGS:
// MATCH: error
func.func @f(%a: i32, %c: i1, %x: f32) {
  scf.while (%p = %a) : (i32) -> () {
    scf.condition(%c)
  } do {
    scf.yield %x : f32
  }
  return
}

// -----
// CASE: while-body-condition
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.condition(%c)
  }
  return
}

// -----
// CASE: while-empty-body
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  scf.while : () -> () {
    scf.condition(%c)
  } do {
  }
  return
}

// -----
// CASE: while-empty-block
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  scf.while : () -> () {
    scf.condition(%c)
  } do {
  ^bb0:
  }
  return
}

// -----
// CASE: while-two-blocks
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  scf.while : () -> () {
    cf.br ^next
  ^next:
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}

// -----
// CASE: while-without-do
// ARGS:
// MATCH: error
func.func @f(%c: i1) {
  scf.while : () -> () {
    scf.condition(%c)
  }
  return
}

// -----
// CASE: index-switch-selector
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  scf.index_switch %a default {
  }
  return
}

// -----
// CASE: index-switch-without-default
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  scf.index_switch %i case 1 {
    scf.yield
  }
  return
}

// -----
// CASE: index-switch-count
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index) {
  %0 = scf.index_switch %i -> i32 case 1 {
    scf.yield
  } default {
    scf.yield %a : i32
  }
  return
}

// -----
// CASE: index-switch-default-count
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  %0 = scf.index_switch %i -> i32 default {
  }
  return
}

// -----
// CASE: index-switch-type
// ARGS:
// MATCH: error
func.func @f(%i: index, %x: f32) {
  %0 = scf.index_switch %i -> i32 default {
    scf.yield %x : f32
  }
  return
}

// -----
// CASE: index-switch-empty-case
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  scf.index_switch %i case 1 {
  } default {
  }
  return
}

// -----
// CASE: index-switch-open-case
// ARGS:
// MATCH: error
func.func private @use(i32)
func.func @f(%a: i32, %i: index) {
  scf.index_switch %i case 1 {
    func.call @use(%a) : (i32) -> ()
  } default {
  }
  return
}

// -----
// CASE: index-switch-regions
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  "scf.index_switch"(%i) <{cases = array<i64: 1>}> ({
    scf.yield
  }) : (index) -> ()
  return
}

// -----
// CASE: execute-region-empty
// ARGS:
// MATCH: error
func.func @f() {
  scf.execute_region {
  }
  return
}

// -----
// CASE: execute-region-arguments
// ARGS:
// MATCH: error
func.func @f() {
  scf.execute_region {
  ^bb0(%p: i32):
    scf.yield
  }
  return
}

// -----
// CASE: execute-region-yield
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %0 = scf.execute_region -> i32 {
    scf.yield %x : f32
  }
  return
}

// -----
// CASE: parallel-no-dimensions
// ARGS:
// MATCH: error
func.func @f() {
  scf.parallel () = () to () step () {
  }
  return
}

// -----
// CASE: parallel-bound-count
// ARGS:
// MATCH: error
func.func @f(%i: index, %j: index, %n: index) {
  scf.parallel (%p, %q) = (%i) to (%n, %n) step (%j, %j) {
  }
  return
}

// -----
// CASE: parallel-extra-bound
// ARGS:
// MATCH: error
func.func @f(%i: index, %j: index, %n: index) {
  scf.parallel (%p) = (%i, %i) to (%n) step (%j) {
  }
  return
}

// -----
// CASE: parallel-zero-step
// ARGS:
// MATCH: error
func.func @f(%i: index, %n: index) {
  %k0 = arith.constant 0 : index
  scf.parallel (%p) = (%i) to (%n) step (%k0) {
  }
  return
}

// -----
// CASE: parallel-missing-reduction
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %j: index, %n: index) {
  %0 = scf.parallel (%p) = (%i) to (%n) step (%j) init (%a) -> i32 {
  }
  return
}

// -----
// CASE: parallel-init-count
// ARGS:
// MATCH: error
func.func @f(%i: index, %j: index, %n: index) {
  %0 = scf.parallel (%p) = (%i) to (%n) step (%j) -> i32 {
  }
  return
}

// -----
// CASE: parallel-reduction-type
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %j: index, %n: index, %x: f32) {
  %0 = scf.parallel (%p) = (%i) to (%n) step (%j) init (%a) -> i32 {
    scf.reduce(%x : f32) {
    ^bb0(%u: f32, %z: f32):
      scf.reduce.return %u : f32
    }
  }
  return
}

// -----
// CASE: reduce-arguments
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %j: index, %n: index) {
  %0 = scf.parallel (%p) = (%i) to (%n) step (%j) init (%a) -> i32 {
    scf.reduce(%a : i32) {
    ^bb0(%u: i32):
      scf.reduce.return %u : i32
    }
  }
  return
}

// -----
// CASE: reduce-return-type
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %j: index, %n: index, %x: f32) {
  %0 = scf.parallel (%p) = (%i) to (%n) step (%j) init (%a) -> i32 {
    scf.reduce(%a : i32) {
    ^bb0(%u: i32, %z: i32):
      scf.reduce.return %x : f32
    }
  }
  return
}

// -----
// CASE: reduce-terminator
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %j: index, %n: index) {
  %0 = scf.parallel (%p) = (%i) to (%n) step (%j) init (%a) -> i32 {
    scf.reduce(%a : i32) {
    ^bb0(%u: i32, %z: i32):
      ub.unreachable
    }
  }
  return
}

// -----
// CASE: reduce-in-for
// ARGS:
// MATCH: error
func.func @f(%i: index, %j: index, %n: index) {
  scf.for %q = %i to %n step %j {
    scf.reduce
  }
  return
}

// -----
// CASE: forall-bound-count
// ARGS:
// MATCH: error
func.func @f() {
  scf.forall (%p, %q) in (4) {
  }
  return
}

// -----
// CASE: forall-extra-bound
// ARGS:
// MATCH: error
func.func @f() {
  scf.forall (%p) in (4, 4) {
  }
  return
}

// -----
// CASE: forall-bound-type
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  scf.forall (%p) in (%a) {
  }
  return
}

// -----
// CASE: forall-bound-word
// ARGS:
// MATCH: error
func.func @f() {
  scf.forall (%p) in (four) {
  }
  return
}

// -----
// CASE: forall-yield
// ARGS:
// MATCH: error
func.func @f() {
  scf.forall (%p) in (4) {
    scf.yield
  }
  return
}

// -----
// CASE: forall-mapping
// ARGS:
// MATCH: error
func.func @f() {
  scf.forall (%p) in (4) {
  } {mapping = [1]}
  return
}

// -----
// CASE: forall-shared-memref
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32>) {
  %0 = scf.forall (%p) in (4) shared_outs(%o = %m) -> memref<4x4xf32> {
  }
  return
}

// -----
// CASE: in-parallel-contents
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  scf.forall (%p) in (4) {
    scf.forall.in_parallel {
      %0 = arith.addi %a, %a : i32
    }
  }
  return
}

// -----
// CASE: alloc-extra-size
// ARGS:
// MATCH: error
func.func @f(%n: index) {
  %0 = memref.alloc(%n) : memref<4xf32>
  return
}

// -----
// CASE: alloc-symbols
// ARGS:
// MATCH: error
func.func @f(%n: index) {
  %0 = memref.alloc()[%n] : memref<4xf32>
  return
}

// -----
// CASE: alloc-missing-symbol
// ARGS:
// MATCH: error
func.func @f() {
  %0 = memref.alloc() : memref<4xf32, strided<[?]>>
  return
}

// -----
// CASE: alloc-tensor
// ARGS:
// MATCH: error
func.func @f() {
  %0 = memref.alloc() : tensor<4xf32>
  return
}

// -----
// CASE: alloc-unranked
// ARGS:
// MATCH: error
func.func @f() {
  %0 = memref.alloc() : memref<*xf32>
  return
}

// -----
// CASE: alloc-alignment
// ARGS:
// MATCH: error
func.func @f() {
  %0 = memref.alloc() {alignment = 3} : memref<4xf32>
  return
}

// -----
// CASE: alloc-size-type
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = memref.alloc(%a) : memref<?xf32>
  return
}

// -----
// CASE: alloca-at-top-level
// ARGS:
// MATCH: error
%0 = memref.alloca() : memref<4xf32>

// -----
// CASE: alloca-scope-results
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %0 = memref.alloca_scope -> i32 {
    memref.alloca_scope.return %x : f32
  }
  return
}

// -----
// CASE: realloc-missing-size
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.realloc %m8 : memref<8xf32> to memref<?xf32>
  return
}

// -----
// CASE: realloc-extra-size
// ARGS:
// MATCH: error
func.func @f(%n: index, %m8: memref<8xf32>) {
  %0 = memref.realloc %m8(%n) : memref<8xf32> to memref<4xf32>
  return
}

// -----
// CASE: realloc-element
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.realloc %m8 : memref<8xf32> to memref<4xi32>
  return
}

// -----
// CASE: realloc-rank
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32>) {
  %0 = memref.realloc %m : memref<4x4xf32> to memref<4xf32>
  return
}

// -----
// CASE: dealloc-scalar
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  memref.dealloc %a : i32
  return
}

// -----
// CASE: load-index-type
// ARGS:
// MATCH: error
func.func @f(%a: i32, %m8: memref<8xf32>) {
  %0 = memref.load %m8[%a] : memref<8xf32>
  return
}

// -----
// CASE: load-from-tensor
// ARGS:
// MATCH: error
func.func @f(%i: index, %t: tensor<4xf32>) {
  %0 = memref.load %t[%i] : tensor<4xf32>
  return
}

// -----
// CASE: load-from-unranked
// ARGS:
// MATCH: error
func.func @f(%i: index, %mu: memref<*xf32>) {
  %0 = memref.load %mu[%i] : memref<*xf32>
  return
}

// -----
// CASE: load-result-type
// ARGS:
// MATCH: error
func.func @f(%i: index, %m8: memref<8xf32>) {
  %0 = "memref.load"(%m8, %i) : (memref<8xf32>, index) -> i32
  return
}

// -----
// CASE: load-constant-index
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.load %m8[0] : memref<8xf32>
  return
}

// -----
// CASE: store-value-type
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %m8: memref<8xf32>) {
  memref.store %a, %m8[%i] : memref<8xf32>
  return
}

// -----
// CASE: store-index-count
// ARGS:
// MATCH: error
func.func @f(%i: index, %x: f32, %m: memref<4x4xf32>) {
  memref.store %x, %m[%i] : memref<4x4xf32>
  return
}

// -----
// CASE: store-generic-type
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %m8: memref<8xf32>) {
  "memref.store"(%a, %m8, %i) : (i32, memref<8xf32>, index) -> ()
  return
}

// -----
// CASE: atomic-kind
// ARGS:
// MATCH: error
func.func @f(%i: index, %x: f32, %m8: memref<8xf32>) {
  %0 = memref.atomic_rmw addi %x, %m8[%i] : (f32, memref<8xf32>) -> f32
  return
}

// -----
// CASE: atomic-float-kind
// ARGS:
// MATCH: error
func.func @f(%a: i32, %mi: memref<i32>) {
  %0 = memref.atomic_rmw addf %a, %mi[] : (i32, memref<i32>) -> i32
  return
}

// -----
// CASE: atomic-indices
// ARGS:
// MATCH: error
func.func @f(%x: f32, %m8: memref<8xf32>) {
  %0 = memref.atomic_rmw addf %x, %m8[] : (f32, memref<8xf32>) -> f32
  return
}

// -----
// CASE: copy-shape
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32>, %m8: memref<8xf32>) {
  memref.copy %m, %m8 : memref<4x4xf32> to memref<8xf32>
  return
}

// -----
// CASE: copy-element
// ARGS:
// MATCH: error
func.func @f(%m1: memref<?xf32>, %mx: memref<?xindex>) {
  memref.copy %m1, %mx : memref<?xf32> to memref<?xindex>
  return
}

// -----
// CASE: prefetch-access
// ARGS:
// MATCH: error
func.func @f(%i: index, %m8: memref<8xf32>) {
  memref.prefetch %m8[%i], peek, locality<1>, data : memref<8xf32>
  return
}

// -----
// CASE: prefetch-cache
// ARGS:
// MATCH: error
func.func @f(%i: index, %m8: memref<8xf32>) {
  memref.prefetch %m8[%i], read, locality<1>, code : memref<8xf32>
  return
}

// -----
// CASE: prefetch-locality
// ARGS:
// MATCH: error
func.func @f(%i: index, %m8: memref<8xf32>) {
  memref.prefetch %m8[%i], read, locality<4>, data : memref<8xf32>
  return
}

// -----
// CASE: prefetch-indices
// ARGS:
// MATCH: error
func.func @f(%i: index, %m: memref<4x4xf32>) {
  memref.prefetch %m[%i], read, locality<1>, data : memref<4x4xf32>
  return
}

// -----
// CASE: global-dynamic
// ARGS:
// MATCH: error
memref.global @g : memref<?xf32>

// -----
// CASE: global-tensor
// ARGS:
// MATCH: error
memref.global @g : tensor<4xf32>

// -----
// CASE: global-scalar-value
// ARGS:
// MATCH: error
memref.global @g : memref<f32> = "text"

// -----
// CASE: global-value-shape
// ARGS:
// MATCH: error
memref.global @g : memref<2xi32> = dense<[1, 2, 3]>

// -----
// CASE: global-visibility
// ARGS:
// MATCH: error
memref.global "secret" @g : memref<2xi32>

// -----
// CASE: global-bare-visibility
// ARGS:
// MATCH: error
memref.global private @g : memref<2xi32>

// -----
// CASE: global-alignment
// ARGS:
// MATCH: error
memref.global @g : memref<2xi32> = uninitialized {alignment = 6}

// -----
// CASE: global-value-element
// ARGS:
// MATCH: error
"memref.global"() <{sym_name = "g", type = memref<2xi32>, initial_value = dense<1> : tensor<2xi8>}> : () -> ()

// -----
// CASE: global-value-rank
// ARGS:
// MATCH: error
"memref.global"() <{sym_name = "g", type = memref<2xi32>, initial_value = dense<1> : tensor<2x3xi32>}> : () -> ()

// -----
// CASE: global-in-function
// ARGS:
// MATCH: error
func.func @f() {
  memref.global @g : memref<2xi32>
  return
}

// -----
// CASE: get-global-missing
// ARGS:
// MATCH: error
func.func @f() {
  %0 = memref.get_global @g : memref<2xi32>
  return
}

// -----
// CASE: get-global-dynamic
// ARGS:
// MATCH: error
func.func @f() {
  %0 = memref.get_global @g : memref<?xi32>
  return
}

// -----
// CASE: dim-of-scalar
// ARGS:
// MATCH: error
func.func @f(%i: index, %mi: memref<i32>) {
  %0 = memref.dim %mi, %i : memref<i32>
  return
}

// -----
// CASE: dim-out-of-range
// ARGS:
// MATCH: exact
func.func @f(%m8: memref<8xf32>) {
  %k3 = arith.constant 3 : index
  %0 = memref.dim %m8, %k3 : memref<8xf32>
  return
}

// -----
// CASE: rank-of-tensor
// ARGS:
// MATCH: error
func.func @f(%t: tensor<4xf32>) {
  %0 = memref.rank %t : tensor<4xf32>
  return
}

// -----
// CASE: cast-element
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.cast %m8 : memref<8xf32> to memref<8xi32>
  return
}

// -----
// CASE: cast-rank
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.cast %m8 : memref<8xf32> to memref<?x?xf32>
  return
}

// -----
// CASE: cast-strides
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.cast %m8 : memref<8xf32> to memref<8xf32, strided<[2]>>
  return
}

// -----
// CASE: cast-space
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.cast %m8 : memref<8xf32> to memref<8xf32, 1>
  return
}

// -----
// CASE: cast-unranked
// ARGS:
// MATCH: error
func.func @f(%mu: memref<*xf32>) {
  %0 = memref.cast %mu : memref<*xf32> to memref<*xf32>
  return
}

// -----
// CASE: space-cast-element
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.memory_space_cast %m8 : memref<8xf32> to memref<8xi32, 1>
  return
}

// -----
// CASE: space-cast-shape
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.memory_space_cast %m8 : memref<8xf32> to memref<?xf32, 1>
  return
}

// -----
// CASE: assume-alignment-odd
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.assume_alignment %m8, 12 : memref<8xf32>
  return
}

// -----
// CASE: assume-alignment-zero
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.assume_alignment %m8, 0 : memref<8xf32>
  return
}

// -----
// CASE: distinct-objects-scalar
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = memref.distinct_objects %a : i32
  return
}

// -----
// CASE: distinct-objects-none
// ARGS:
// MATCH: error
func.func @f() {
  "memref.distinct_objects"() : () -> ()
  return
}

// -----
// CASE: distinct-objects-types
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = "memref.distinct_objects"(%m8) : (memref<8xf32>) -> memref<?xf32>
  return
}

// -----
// CASE: metadata-count
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0:3 = memref.extract_strided_metadata %m8 : memref<8xf32> -> memref<f32>, index, index
  return
}

// -----
// CASE: metadata-base
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0:4 = memref.extract_strided_metadata %m8 : memref<8xf32> -> memref<i32>, index, index, index
  return
}

// -----
// CASE: pointer-type
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.extract_aligned_pointer_as_index %m8 : memref<8xf32> -> i64
  return
}

// -----
// CASE: subview-offset-count
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32>) {
  %0 = memref.subview %m[0] [2, 2] [1, 1] : memref<4x4xf32> to memref<2x2xf32, strided<[4, 1]>>
  return
}

// -----
// CASE: subview-stride-count
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32>) {
  %0 = memref.subview %m[0, 0] [2, 2] [1] : memref<4x4xf32> to memref<2x2xf32, strided<[4, 1]>>
  return
}

// -----
// CASE: subview-rank
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32>) {
  %0 = memref.subview %m[0] [2] [1] : memref<4x4xf32> to memref<2xf32>
  return
}

// -----
// CASE: subview-larger-rank
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.subview %m8[0] [2] [1] : memref<8xf32> to memref<1x2xf32>
  return
}

// -----
// CASE: subview-sizes
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.subview %m8[0] [2] [1] : memref<8xf32> to memref<3xf32>
  return
}

// -----
// CASE: subview-dynamic-size
// ARGS:
// MATCH: error
func.func @f(%n: index, %m8: memref<8xf32>) {
  %0 = memref.subview %m8[0] [%n] [1] : memref<8xf32> to memref<3xf32>
  return
}

// -----
// CASE: subview-element
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.subview %m8[0] [2] [1] : memref<8xf32> to memref<2xi32>
  return
}

// -----
// CASE: subview-space
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.subview %m8[0] [2] [1] : memref<8xf32> to memref<2xf32, 1>
  return
}

// -----
// CASE: subview-offset
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.subview %m8[2] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: 3>>
  return
}

// -----
// CASE: subview-dropped-stride
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32>) {
  %0 = memref.subview %m[0, 0] [4, 1] [1, 1] : memref<4x4xf32> to memref<4xf32>
  return
}

// -----
// CASE: subview-negative-offset
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.subview %m8[-1] [2] [1] : memref<8xf32> to memref<2xf32>
  return
}

// -----
// CASE: subview-negative-size
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.subview %m8[0] [-2] [1] : memref<8xf32> to memref<2xf32>
  return
}

// -----
// CASE: subview-starts-outside
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.subview %m8[8] [1] [1] : memref<8xf32> to memref<1xf32, strided<[1], offset: 8>>
  return
}

// -----
// CASE: subview-ends-outside
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.subview %m8[4] [3] [2] : memref<8xf32> to memref<3xf32, strided<[2], offset: 4>>
  return
}

// -----
// CASE: subview-not-strided
// ARGS:
// MATCH: error
func.func @f(%m: memref<8xf32, affine_map<(i) -> (i mod 3)>>) {
  %0 = memref.subview %m[0] [2] [1] : memref<8xf32, affine_map<(i) -> (i mod 3)>> to memref<2xf32>
  return
}

// -----
// CASE: subview-list-word
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.subview %m8[zero] [2] [1] : memref<8xf32> to memref<2xf32>
  return
}

// -----
// CASE: subview-list-open
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.subview %m8[0 [2] [1] : memref<8xf32> to memref<2xf32>
  return
}

// -----
// CASE: reinterpret-size
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.reinterpret_cast %m8 to offset: [0], sizes: [4], strides: [1] : memref<8xf32> to memref<8xf32>
  return
}

// -----
// CASE: reinterpret-dynamic-size
// ARGS:
// MATCH: error
func.func @f(%n: index, %m8: memref<8xf32>) {
  %0 = memref.reinterpret_cast %m8 to offset: [0], sizes: [%n], strides: [1] : memref<8xf32> to memref<8xf32>
  return
}

// -----
// CASE: reinterpret-offset
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.reinterpret_cast %m8 to offset: [1], sizes: [4], strides: [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----
// CASE: reinterpret-stride
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.reinterpret_cast %m8 to offset: [0], sizes: [4], strides: [2] : memref<8xf32> to memref<4xf32>
  return
}

// -----
// CASE: reinterpret-element
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.reinterpret_cast %m8 to offset: [0], sizes: [4], strides: [1] : memref<8xf32> to memref<4xi32>
  return
}

// -----
// CASE: reinterpret-two-offsets
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.reinterpret_cast %m8 to offset: [0, 0], sizes: [2, 4], strides: [4, 1] : memref<8xf32> to memref<2x4xf32>
  return
}

// -----
// CASE: collapse-expands
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.collapse_shape %m8 [[0], [1]] : memref<8xf32> into memref<2x4xf32>
  return
}

// -----
// CASE: collapse-group-count
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32>) {
  %0 = memref.collapse_shape %m [[0], [1]] : memref<4x4xf32> into memref<16xf32>
  return
}

// -----
// CASE: collapse-order
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32>) {
  %0 = memref.collapse_shape %m [[1, 0]] : memref<4x4xf32> into memref<16xf32>
  return
}

// -----
// CASE: collapse-bounds
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32>) {
  %0 = memref.collapse_shape %m [[0, 1, 2]] : memref<4x4xf32> into memref<16xf32>
  return
}

// -----
// CASE: collapse-short
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32>) {
  %0 = memref.collapse_shape %m [[0]] : memref<4x4xf32> into memref<4xf32>
  return
}

// -----
// CASE: collapse-size
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32>) {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x4xf32> into memref<15xf32>
  return
}

// -----
// CASE: collapse-dynamic
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32>) {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x4xf32> into memref<?xf32>
  return
}

// -----
// CASE: collapse-to-scalar
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32>) {
  %0 = memref.collapse_shape %m [] : memref<4x4xf32> into memref<f32>
  return
}

// -----
// CASE: collapse-element
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32>) {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x4xf32> into memref<16xi32>
  return
}

// -----
// CASE: collapse-gaps
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32>) {
  %p = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<4x4xf32> to memref<2x2xf32, strided<[4, 1]>>
  %0 = memref.collapse_shape %p [[0, 1]] : memref<2x2xf32, strided<[4, 1]>> into memref<4xf32>
  return
}

// -----
// CASE: expand-collapses
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32>) {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [16] : memref<4x4xf32> into memref<16xf32>
  return
}

// -----
// CASE: expand-size
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.expand_shape %m8 [[0, 1]] output_shape [3, 3] : memref<8xf32> into memref<3x3xf32>
  return
}

// -----
// CASE: expand-output-rank
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.expand_shape %m8 [[0, 1]] output_shape [8] : memref<8xf32> into memref<2x4xf32>
  return
}

// -----
// CASE: expand-output-size
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.expand_shape %m8 [[0, 1]] output_shape [4, 2] : memref<8xf32> into memref<2x4xf32>
  return
}

// -----
// CASE: expand-layout
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.expand_shape %m8 [[0, 1]] output_shape [2, 4] : memref<8xf32> into memref<2x4xf32, strided<[8, 1]>>
  return
}

// -----
// CASE: expand-without-shape
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>) {
  %0 = memref.expand_shape %m8 [[0, 1]] : memref<8xf32> into memref<2x4xf32>
  return
}

// -----
// CASE: reshape-rank
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>, %sh: memref<2xindex>) {
  %0 = memref.reshape %m8(%sh) : (memref<8xf32>, memref<2xindex>) -> memref<8xf32>
  return
}

// -----
// CASE: reshape-dynamic-rank
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>, %mx: memref<?xindex>) {
  %0 = memref.reshape %m8(%mx) : (memref<8xf32>, memref<?xindex>) -> memref<8xf32>
  return
}

// -----
// CASE: reshape-element
// ARGS:
// MATCH: error
func.func @f(%m8: memref<8xf32>, %sh: memref<2xindex>) {
  %0 = memref.reshape %m8(%sh) : (memref<8xf32>, memref<2xindex>) -> memref<?x?xi32>
  return
}

// -----
// CASE: transpose-not-permutation
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32>) {
  %0 = memref.transpose %m (p, q) -> (p, p) : memref<4x4xf32> to memref<4x4xf32>
  return
}

// -----
// CASE: transpose-rank
// ARGS:
// MATCH: error
func.func @f(%m: memref<4x4xf32>) {
  %0 = memref.transpose %m (p) -> (p) : memref<4x4xf32> to memref<4x4xf32>
  return
}

// -----
// CASE: view-source
// ARGS:
// MATCH: error
func.func @f(%i: index, %m8: memref<8xf32>) {
  %0 = memref.view %m8[%i][] : memref<8xf32> to memref<2xi32>
  return
}

// -----
// CASE: view-sizes
// ARGS:
// MATCH: error
func.func @f(%i: index, %mb: memref<64xi8>) {
  %0 = memref.view %mb[%i][] : memref<64xi8> to memref<?xi32>
  return
}

// -----
// CASE: view-layout
// ARGS:
// MATCH: error
func.func @f(%i: index, %mb: memref<64xi8>) {
  %0 = memref.view %mb[%i][] : memref<64xi8> to memref<2xi32, strided<[2]>>
  return
}

// -----
// CASE: apply-two-results
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  %0 = affine.apply affine_map<(p) -> (p, p)>(%i)
  return
}

// -----
// CASE: apply-symbol-count
// ARGS:
// MATCH: error
func.func @f(%i: index, %n: index) {
  %0 = affine.apply affine_map<(p) -> (p)>(%i)[%n]
  return
}

// -----
// CASE: apply-operand-type
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = affine.apply affine_map<(p) -> (p)>(%a)
  return
}

// -----
// CASE: apply-not-map
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  %0 = affine.apply 3(%i)
  return
}

// -----
// CASE: apply-generic-count
// ARGS:
// MATCH: error
func.func @f() {
  %0 = "affine.apply"() <{map = affine_map<(p) -> (p)>}> : () -> index
  return
}

// -----
// CASE: min-operand-count
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  %0 = affine.min affine_map<(p, q) -> (p, q)>(%i)
  return
}

// -----
// CASE: min-no-results
// ARGS:
// MATCH: error
func.func @f() {
  %0 = affine.min affine_map<() -> ()>()
  return
}

// -----
// CASE: delinearize-count
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  %0 = affine.delinearize_index %i into (2, 3) : index
  return
}

// -----
// CASE: delinearize-zero
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  %0:2 = affine.delinearize_index %i into (2, 0) : index, index
  return
}

// -----
// CASE: delinearize-type
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  %0:2 = affine.delinearize_index %i into (2, 3) : index, i32
  return
}

// -----
// CASE: vector-load-indices
// ARGS:
// MATCH: error
func.func @f(%i: index, %m: memref<4x4xf32>) {
  %0 = vector.load %m[%i] : memref<4x4xf32>, vector<4xf32>
  return
}

// -----
// CASE: vector-load-element
// ARGS:
// MATCH: error
func.func @f(%i: index, %m8: memref<8xf32>) {
  %0 = vector.load %m8[%i] : memref<8xf32>, vector<4xi32>
  return
}

// -----
// CASE: vector-load-rank
// ARGS:
// MATCH: error
func.func @f(%i: index, %m8: memref<8xf32>) {
  %0 = vector.load %m8[%i] : memref<8xf32>, vector<2x4xf32>
  return
}

// -----
// CASE: vector-load-scalar
// ARGS:
// MATCH: error
func.func @f(%i: index, %m8: memref<8xf32>) {
  %0 = vector.load %m8[%i] : memref<8xf32>, f32
  return
}

// -----
// CASE: vector-load-stride
// ARGS:
// MATCH: error
func.func @f(%i: index, %m8: memref<8xf32>) {
  %p = memref.subview %m8[0] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2]>>
  %0 = vector.load %p[%i] : memref<4xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----
// CASE: vector-store-element
// ARGS:
// MATCH: error
func.func @f(%i: index, %vi: vector<4xi32>, %m8: memref<8xf32>) {
  vector.store %vi, %m8[%i] : memref<8xf32>, vector<4xi32>
  return
}

// -----
// CASE: vector-store-rank
// ARGS:
// MATCH: error
func.func @f(%i: index, %vv: vector<2x4xf32>, %m8: memref<8xf32>) {
  vector.store %vv, %m8[%i] : memref<8xf32>, vector<2x4xf32>
  return
}

// -----
// CASE: vector-store-indices
// ARGS:
// MATCH: error
func.func @f(%i: index, %v: vector<4xf32>, %m: memref<4x4xf32>) {
  vector.store %v, %m[%i] : memref<4x4xf32>, vector<4xf32>
  return
}

// -----
// CASE: broadcast-element
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = vector.broadcast %a : i32 to vector<4xf32>
  return
}

// -----
// CASE: broadcast-rank
// ARGS:
// MATCH: error
func.func @f(%vv: vector<2x4xf32>) {
  %0 = vector.broadcast %vv : vector<2x4xf32> to vector<4xf32>
  return
}

// -----
// CASE: broadcast-size
// ARGS:
// MATCH: error
func.func @f(%v: vector<4xf32>) {
  %0 = vector.broadcast %v : vector<4xf32> to vector<2x8xf32>
  return
}

// -----
// CASE: broadcast-tensor
// ARGS:
// MATCH: error
func.func @f(%t: tensor<4xf32>) {
  %0 = vector.broadcast %t : tensor<4xf32> to vector<4xf32>
  return
}

// -----
// CASE: broadcast-to-scalar
// ARGS:
// MATCH: error
func.func @f(%x: f32) {
  %0 = vector.broadcast %x : f32 to f32
  return
}

// -----
// CASE: extract-too-deep
// ARGS:
// MATCH: error
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract %v[0, 0] : f32 from vector<4xf32>
  return
}

// -----
// CASE: extract-too-shallow
// ARGS:
// MATCH: error
func.func @f(%vv: vector<2x4xf32>) {
  %0 = vector.extract %vv[0] : f32 from vector<2x4xf32>
  return
}

// -----
// CASE: extract-element
// ARGS:
// MATCH: error
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract %v[0] : i32 from vector<4xf32>
  return
}

// -----
// CASE: extract-negative
// ARGS:
// MATCH: error
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract %v[-2] : f32 from vector<4xf32>
  return
}

// -----
// CASE: extract-rank-zero
// ARGS:
// MATCH: error
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract %v[0] : vector<f32> from vector<4xf32>
  return
}

// -----
// CASE: insert-position
// ARGS:
// MATCH: error
func.func @f(%x: f32, %v: vector<4xf32>) {
  %0 = vector.insert %x, %v[4] : f32 into vector<4xf32>
  return
}

// -----
// CASE: insert-too-deep
// ARGS:
// MATCH: error
func.func @f(%x: f32, %v: vector<4xf32>) {
  %0 = vector.insert %x, %v[0, 0] : f32 into vector<4xf32>
  return
}

// -----
// CASE: insert-too-shallow
// ARGS:
// MATCH: error
func.func @f(%x: f32, %vv: vector<2x4xf32>) {
  %0 = vector.insert %x, %vv[0] : f32 into vector<2x4xf32>
  return
}

// -----
// CASE: insert-row-rank
// ARGS:
// MATCH: error
func.func @f(%v: vector<4xf32>, %vv: vector<2x4xf32>) {
  %0 = vector.insert %v, %vv[0, 0] : vector<4xf32> into vector<2x4xf32>
  return
}

// -----
// CASE: insert-element
// ARGS:
// MATCH: error
func.func @f(%a: i32, %v: vector<4xf32>) {
  %0 = vector.insert %a, %v[0] : i32 into vector<4xf32>
  return
}

// -----
// CASE: from-elements-count
// ARGS:
// MATCH: error
func.func @f(%x: f32, %y: f32) {
  %0 = vector.from_elements %x, %y : vector<4xf32>
  return
}

// -----
// CASE: shuffle-range
// ARGS:
// MATCH: error
func.func @f(%v: vector<4xf32>, %v2: vector<4xf32>) {
  %0 = vector.shuffle %v, %v2 [0, 8] : vector<4xf32>, vector<4xf32>
  return
}

// -----
// CASE: shuffle-rank
// ARGS:
// MATCH: error
func.func @f(%v: vector<4xf32>, %vv: vector<2x4xf32>) {
  %0 = vector.shuffle %v, %vv [0] : vector<4xf32>, vector<2x4xf32>
  return
}

// -----
// CASE: shuffle-element
// ARGS:
// MATCH: error
func.func @f(%v: vector<4xf32>, %vi: vector<4xi32>) {
  %0 = vector.shuffle %v, %vi [0] : vector<4xf32>, vector<4xi32>
  return
}

// -----
// CASE: vector-fma-integers
// ARGS:
// MATCH: error
func.func @f(%vi: vector<4xi32>) {
  %0 = vector.fma %vi, %vi, %vi : vector<4xi32>
  return
}

// -----
// CASE: step-element
// ARGS:
// MATCH: error
func.func @f() {
  %0 = vector.step : vector<4xi32>
  return
}

// -----
// CASE: reduction-rank
// ARGS:
// MATCH: error
func.func @f(%vv: vector<2x4xf32>) {
  %0 = vector.reduction <add>, %vv : vector<2x4xf32> into f32
  return
}

// -----
// CASE: reduction-kind-type
// ARGS:
// MATCH: error
func.func @f(%v: vector<4xf32>) {
  %0 = vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----
// CASE: reduction-unknown-kind
// ARGS:
// MATCH: error
func.func @f(%v: vector<4xf32>) {
  %0 = vector.reduction <mean>, %v : vector<4xf32> into f32
  return
}

// -----
// CASE: reduction-result
// ARGS:
// MATCH: error
func.func @f(%v: vector<4xf32>) {
  %0 = vector.reduction <add>, %v : vector<4xf32> into i32
  return
}

// -----
// CASE: open-block-ends-in-region
// ARGS:
// MATCH: error
func.func @f(%a: i32, %c: i1) {
  %0 = arith.addi %a, %a : i32
  scf.if %c {
  }
}

// -----
// CASE: open-block-in-region
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = arith.addi %a, %a : i32
  scf.execute_region {
    %1 = arith.addi %0, %a : i32
  }
  return
}

// -----
// CASE: open-block-in-later-function
// ARGS:
// MATCH: error
func.func @f(%a: i32) {
  %0 = arith.addi %a, %a : i32
  return
}
func.func @g(%a: i32) {
  %0 = arith.addi %a, %a : i32
}
func.func @h(%a: i32) {
  %0 = arith.addi %a, %a : i32
  return
}

// -----
// CASE: open-block-with-map
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  %0 = affine.apply affine_map<(p) -> (p + 1)>(%i)
}

// -----
// CASE: unknown-callees-in-two-functions
// ARGS:
// MATCH: error
func.func @f() {
  call @one() : () -> ()
  return
}
func.func @g() {
  call @two() : () -> ()
  return
}

// -----
// CASE: faults-in-two-functions
// ARGS:
// MATCH: error
func.func @f() -> i32 {
  return
}
func.func @g() -> i64 {
  return
}

// -----
// CASE: two-faults-in-one-block
// ARGS:
// MATCH: error
func.func @f(%a: i32, %x: f32) {
  %0 = arith.addf %a, %a : i32
  %1 = arith.addi %x, %x : f32
  return
}

// -----
// CASE: fault-in-loop-and-after
// ARGS:
// MATCH: error
func.func @f(%a: i32, %i: index, %j: index, %n: index, %x: f32) {
  scf.for %q = %i to %n step %j {
    %0 = arith.addf %a, %a : i32
  }
  %1 = arith.addi %x, %x : f32
  return
}

// -----
// CASE: faults-in-both-arms
// ARGS:
// MATCH: error
func.func @f(%a: i32, %c: i1, %x: f32) {
  scf.if %c {
    %0 = arith.addf %a, %a : i32
  } else {
    %1 = arith.addi %x, %x : f32
  }
  return
}

// -----
// CASE: two-undefined-values
// ARGS:
// MATCH: error
func.func @f() {
  %0 = arith.addi %second, %first : i32
  return
}
