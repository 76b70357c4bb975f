// CASE: cse
// ARGS: --cse
// MATCH: exact
func.func private @use(i32)
func.func @dead_chain(%a: i32) {
  %p = arith.addi %a, %a : i32
  %q = arith.muli %p, %p : i32
  %u = memref.alloc() : memref<2xi32>
  return
}
func.func @dead_in_region(%a: i32, %c: i1, %i: index, %j: index, %n: index, %mi: memref<i32>) {
  %p = scf.if %c -> i32 {
    %q = arith.addi %a, %a : i32
    scf.yield %q : i32
  } else {
    scf.yield %a : i32
  }
  scf.for %q = %i to %n step %j {
    %u = memref.load %mi[] : memref<i32>
  }
  return
}
func.func @loads_past_allocation(%c: i1, %mi: memref<i32>) -> (i32, memref<2xi32>, i32, i32) {
  %r0 = memref.load %mi[] : memref<i32>
  %r1 = memref.alloc() : memref<2xi32>
  %r2 = memref.load %mi[] : memref<i32>
  cf.assert %c, "m"
  %r3 = memref.load %mi[] : memref<i32>
  return %r0, %r1, %r2, %r3 : i32, memref<2xi32>, i32, i32
}
func.func @loads_past_free(%m: memref<4x4xf32>, %mi: memref<i32>) -> (i32, i32) {
  %r0 = memref.load %mi[] : memref<i32>
  memref.dealloc %m : memref<4x4xf32>
  %r1 = memref.load %mi[] : memref<i32>
  return %r0, %r1 : i32, i32
}
func.func @loads_past_loops(%a: i32, %c: i1, %i: index, %j: index, %n: index, %mi: memref<i32>) -> (i32, i32, i32, i32) {
  %r0 = memref.load %mi[] : memref<i32>
  %r1 = scf.for %q = %i to %n step %j iter_args(%p = %a) -> i32 {
    %u = memref.load %mi[] : memref<i32>
    scf.yield %u : i32
  }
  %r2 = memref.load %mi[] : memref<i32>
  scf.if %c {
    memref.store %a, %mi[] : memref<i32>
  }
  %r3 = memref.load %mi[] : memref<i32>
  return %r0, %r1, %r2, %r3 : i32, i32, i32, i32
}
func.func @reading_regions(%a: i32, %c: i1, %mi: memref<i32>) -> (i32, i32) {
  %r0 = scf.if %c -> i32 {
    %u = memref.load %mi[] : memref<i32>
    scf.yield %u : i32
  } else {
    scf.yield %a : i32
  }
  %r1 = scf.if %c -> i32 {
    %u = memref.load %mi[] : memref<i32>
    scf.yield %u : i32
  } else {
    scf.yield %a : i32
  }
  return %r0, %r1 : i32, i32
}
func.func @equal_loops(%a: i32, %b: i32, %i: index, %j: index, %n: index) -> (i32, i32) {
  %r0 = scf.for %q = %i to %n step %j iter_args(%p = %a) -> i32 {
    %u = arith.addi %p, %b : i32
    scf.yield %u : i32
  }
  %r1 = scf.for %q = %i to %n step %j iter_args(%p = %a) -> i32 {
    %u = arith.addi %b, %p : i32
    scf.yield %u : i32
  }
  return %r0, %r1 : i32, i32
}
func.func @divisions_and_views(%a: i32, %b: i32, %i: index, %x: f32, %y: f32, %md: memref<?x?xf32>, %m8: memref<8xf32>, %mi: memref<i32>) -> (i32, i32, index, index, vector<4xf32>, vector<4xf32>, i32, i32, i32, i32, f32, f32) {
  %r0 = arith.divsi %a, %b : i32
  %r1 = arith.divsi %a, %b : i32
  %r2 = memref.dim %md, %i : memref<?x?xf32>
  memref.store %a, %mi[] : memref<i32>
  %r3 = memref.dim %md, %i : memref<?x?xf32>
  %r4 = vector.load %m8[%i] : memref<8xf32>, vector<4xf32>
  %r5 = vector.load %m8[%i] : memref<8xf32>, vector<4xf32>
  %r6:2 = arith.mului_extended %a, %b : i32
  %r7:2 = arith.mului_extended %b, %a : i32
  %r8 = arith.addf %x, %y : f32
  %r9 = arith.addf %y, %x : f32
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6#0, %r6#1, %r7#0, %r7#1, %r8, %r9 : i32, i32, index, index, vector<4xf32>, vector<4xf32>, i32, i32, i32, i32, f32, f32
}
func.func @unreachable_block(%a: i32) {
  %p = arith.addi %a, %a : i32
  func.call @use(%p) : (i32) -> ()
  cf.br ^out
^lost:
  %q = arith.addi %a, %a : i32
  %z = arith.muli %a, %a : i32
  func.call @use(%q) : (i32) -> ()
  cf.br ^out
^out:
  return
}

// -----
// CASE: licm
// ARGS: --loop-invariant-code-motion
// MATCH: exact
func.func private @use(i32)
func.func @inner_loops(%a: i32, %b: i32, %i: index, %j: index, %n: index) {
  %k1 = arith.constant 1 : index
  %k2 = arith.constant 2 : index
  scf.for %q = %i to %n step %j {
    %p = scf.for %z = %i to %n step %k1 iter_args(%u = %a) -> i32 {
      %e = arith.addi %u, %b : i32
      scf.yield %e : i32
    }
    %g = scf.for %z = %i to %n step %k2 iter_args(%u = %a) -> i32 {
      %e = arith.addi %u, %b : i32
      scf.yield %e : i32
    }
    func.call @use(%p) : (i32) -> ()
    func.call @use(%g) : (i32) -> ()
  }
  return
}
func.func @queries(%a: i32, %i: index, %j: index, %n: index, %x: f32, %md: memref<?x?xf32>, %m8: memref<8xf32>) {
  %k1 = arith.constant 1 : index
  %k3_i32 = arith.constant 3 : i32
  scf.for %q = %i to %n step %j {
    %p = memref.dim %md, %k1 : memref<?x?xf32>
    %u = memref.dim %md, %i : memref<?x?xf32>
    %z = memref.subview %m8[%p] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
    %e = affine.apply affine_map<(p) -> (p floordiv 2)>(%p)
    %g = vector.broadcast %x : f32 to vector<4xf32>
    %l = arith.remsi %a, %k3_i32 : i32
    %o = arith.ceildivui %a, %k3_i32 : i32
  }
  return
}
func.func @late_divisor(%a: i32, %b: i32, %i: index, %j: index, %n: index) {
  scf.for %q = %i to %n step %j {
    %p = arith.constant 3 : i32
    %u = arith.divui %a, %p : i32
    %z = arith.addi %a, %b : i32
    %e = arith.shli %u, %z : i32
    func.call @use(%e) : (i32) -> ()
  }
  return
}
func.func @other_regions(%a: i32, %b: i32, %c: i1, %i: index, %j: index, %n: index) {
  scf.for %q = %i to %n step %j {
    %p = scf.execute_region -> i32 {
      scf.yield %a : i32
    }
    %u = scf.index_switch %i -> i32 default {
      scf.yield %a : i32
    }
    %z = scf.if %c -> i32 {
      %e = arith.divsi %a, %b : i32
      scf.yield %e : i32
    } else {
      scf.yield %a : i32
    }
    scf.if %c {
    }
  }
  return
}

// -----
// CASE: lower-affine
// ARGS: --lower-affine
// MATCH: exact
func.func @delinearize(%i: index, %j: index, %n: index) -> (index, index, index, index, index, index, index, index) {
  %r0:3 = affine.delinearize_index %i into (2, 3, 5) : index, index, index
  %r1:4 = affine.delinearize_index %i into (%n, 4, %j) : index, index, index, index
  %r2 = affine.delinearize_index %i into (8) : index
  return %r0#0, %r0#1, %r0#2, %r1#0, %r1#1, %r1#2, %r1#3, %r2 : index, index, index, index, index, index, index, index
}
func.func @symbolic_divisors(%i: index, %n: index) -> (index, index, index) {
  %r0 = affine.apply affine_map<(p)[u] -> (p mod u + p floordiv u - p floordiv u)>(%i)[%n]
  %r1 = affine.min affine_map<(p) -> (p)>(%i)
  %r2 = affine.max affine_map<() -> (1, 2)>()
  return %r0, %r1, %r2 : index, index, index
}
func.func @constant_operands(%i: index) -> (index, index, index, index, index) {
  %k3 = arith.constant 3 : index
  %r0 = affine.apply affine_map<(p) -> (p * 2 + 1)>(%k3)
  %r1 = affine.min affine_map<(p, q) -> (p, q)>(%k3, %i)
  %r2 = arith.addi %k3, %k3 : index
  %r3:2 = affine.delinearize_index %i into (%k3, %k3) : index, index
  return %r0, %r1, %r2, %r3#0, %r3#1 : index, index, index, index, index
}

// -----
// CASE: scf-to-cf
// ARGS: --convert-scf-to-cf
// MATCH: exact
func.func private @use(i32)
func.func private @cond() -> i1
func.func private @usei(index)
func.func @regions(%a: i32, %b: i32, %c: i1, %c2: i1) -> (i32) {
  %r = scf.execute_region -> i32 {
    cf.cond_br %c, ^one, ^two
  ^one:
    scf.if %c2 {
      func.call @use(%a) : (i32) -> ()
    }
    scf.yield %b : i32
  ^two:
    scf.yield %a : i32
  }
  scf.execute_region no_inline {
    scf.yield
  }
  return %r : i32
}
func.func @constant_conditions(%a: i32, %b: i32, %c: i1) -> (i32) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %true = arith.constant true
  %r = scf.if %true -> i32 {
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  scf.for %q = %k0 to %k1 step %k1 {
  } {app.x}
  scf.if %c {
  } else {
  }
  return %r : i32
}
func.func @negated_condition(%a: i32, %b: i32, %c: i1) {
  %true = arith.constant true
  %p = arith.xori %c, %true : i1
  scf.if %p {
    func.call @use(%a) : (i32) -> ()
  } else {
    func.call @use(%b) : (i32) -> ()
  }
  return
}
func.func @nested_while(%a: i32, %c: i1, %i: index, %j: index, %n: index) -> (i32) {
  %r = scf.while (%p = %a) : (i32) -> i32 {
    scf.if %c {
      func.call @use(%p) : (i32) -> ()
    }
    %z = func.call @cond() : () -> i1
    scf.condition(%z) %p : i32
  } do {
  ^bb0(%p: i32):
    %g = scf.for %q = %i to %n step %j iter_args(%u = %p) -> i32 {
      scf.yield %u : i32
    }
    scf.yield %g : i32
  }
  return %r : i32
}
func.func @grids(%c: i1, %i: index, %j: index, %n: index) {
  scf.forall (%p, %q) = (1, %i) to (%n, 8) step (2, %j) {
    scf.if %c {
      func.call @usei(%p) : (index) -> ()
    }
  }
  scf.parallel (%p, %q) = (%i, %i) to (%n, %n) step (%j, %j) {
    scf.for %z = %p to %q step %j {
      func.call @usei(%z) : (index) -> ()
    }
  }
  return
}

// -----
// CASE: sccp
// ARGS: --sccp
// MATCH: exact
func.func private @use(i32)
func.func private @usei(index)
func.func @folds(%a: i32, %c: i1, %m: memref<4x4xf32>) -> (i32, i32, i32, i32, index, i32) {
  %k1_i32 = arith.constant 1 : i32
  %k2_i32 = arith.constant 2 : i32
  %k0_i32 = arith.constant 0 : i32
  %k3_i32 = arith.constant 3 : i32
  %k1 = arith.constant 1 : index
  %p = arith.addi %k1_i32, %k2_i32 : i32
  %r0 = arith.muli %a, %k0_i32 : i32
  %r1 = arith.subi %a, %a : i32
  %r2 = arith.addi %a, %p : i32
  %r3 = arith.select %c, %p, %k3_i32 : i32
  %r4 = memref.dim %m, %k1 : memref<4x4xf32>
  %r5 = arith.addi %a, %k0_i32 : i32
  %u = arith.addi %a, %a : i32
  return %r0, %r1, %r2, %r3, %r4, %r5 : i32, i32, i32, i32, index, i32
}
func.func @regions(%a: i32) -> (i32, i32, i32) {
  %k1_i32 = arith.constant 1 : i32
  %k2_i32 = arith.constant 2 : i32
  %k1 = arith.constant 1 : index
  %false = arith.constant false
  %r0 = scf.if %false -> i32 {
    %p = arith.addi %k1_i32, %k1_i32 : i32
    scf.yield %p : i32
  } else {
    func.call @use(%a) : (i32) -> ()
    scf.yield %k2_i32 : i32
  }
  %r1 = scf.index_switch %k1 -> i32 case 1 {
    scf.yield %k1_i32 : i32
  } default {
    scf.yield %a : i32
  }
  %r2 = scf.execute_region -> i32 {
    scf.yield %k2_i32 : i32
  }
  return %r0, %r1, %r2 : i32, i32, i32
}
func.func @while(%a: i32) -> (i32) {
  %k1_i32 = arith.constant 1 : i32
  %r = scf.while (%p = %k1_i32) : (i32) -> i32 {
    %z = arith.cmpi slt, %p, %k1_i32 : i32
    scf.condition(%z) %p : i32
  } do {
  ^bb0(%p: i32):
    scf.yield %a : i32
  }
  return %r : i32
}
func.func @counted() -> (i32, i32, i32) {
  %k0 = arith.constant 0 : index
  %k1 = arith.constant 1 : index
  %k1_i32 = arith.constant 1 : i32
  %k2_i32 = arith.constant 2 : i32
  %k4 = arith.constant 4 : index
  %r0 = scf.for %q = %k0 to %k0 step %k1 iter_args(%u = %k1_i32) -> i32 {
    scf.yield %k2_i32 : i32
  }
  %r1 = scf.for %q = %k0 to %k1 step %k1 iter_args(%u = %k1_i32) -> i32 {
    func.call @usei(%q) : (index) -> ()
    %e = arith.addi %u, %u : i32
    scf.yield %e : i32
  }
  %r2 = scf.for %q = %k0 to %k4 step %k1 iter_args(%u = %k1_i32) -> i32 {
    scf.yield %k2_i32 : i32
  }
  return %r0, %r1, %r2 : i32, i32, i32
}
func.func @switch(%a: i32) {
  %k2_i32 = arith.constant 2 : i32
  %k7_i32 = arith.constant 7 : i32
  cf.switch %k2_i32 : i32, [default: ^out(%a : i32), 2: ^two]
^two:
  cf.br ^out(%k7_i32 : i32)
^out(%p: i32):
  func.call @use(%p) : (i32) -> ()
  return
}
func.func @grid(%i: index, %j: index, %n: index) {
  %k1_i32 = arith.constant 1 : i32
  scf.parallel (%p) = (%i) to (%n) step (%j) {
    %e = arith.addi %k1_i32, %k1_i32 : i32
    func.call @use(%e) : (i32) -> ()
  }
  return
}

// -----
// CASE: sccp-calls
// ARGS: --sccp
// MATCH: exact
func.func private @never(%a: i32) -> i32 {
  %k = arith.constant 1 : i32
  %r = arith.addi %k, %k : i32
  return %r : i32
}
func.func private @taken(%a: i32) -> i32 {
  return %a : i32
}
func.func @seven() -> i32 {
  %k = arith.constant 7 : i32
  return %k : i32
}
func.func private @again(%a: i32, %c: i1) -> i32 {
  %r = scf.if %c -> i32 {
    %s = func.call @again(%a, %c) : (i32, i1) -> i32
    scf.yield %s : i32
  } else {
    scf.yield %a : i32
  }
  return %r : i32
}
func.func @main(%c: i1) -> (i32, i32, i32, i32) {
  %f = constant @taken : (i32) -> i32
  %0 = call @seven() : () -> i32
  %1 = call @taken(%0) : (i32) -> i32
  %2 = call @again(%0, %c) : (i32, i1) -> i32
  %3 = call_indirect %f(%0) : (i32) -> i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// -----
// CASE: inline-mutual-recursion
// ARGS: --inline
// MATCH: canonical
func.func private @use(i32)
func.func private @even(%a: i32) {
  func.call @use(%a) : (i32) -> ()
  call @odd(%a) : (i32) -> ()
  return
}
func.func private @odd(%a: i32) {
  call @even(%a) : (i32) -> ()
  func.call @use(%a) : (i32) -> ()
  return
}
func.func @main(%a: i32) {
  call @even(%a) : (i32) -> ()
  return
}

// -----
// CASE: inline-recursive-callee
// ARGS: --inline
// MATCH: canonical
func.func private @use(i32)
func.func private @spin(%a: i32) {
  func.call @use(%a) : (i32) -> ()
  call @spin(%a) : (i32) -> ()
  return
}
func.func private @lonely() {
  call @lonely() : () -> ()
  return
}
func.func @main(%a: i32) {
  call @spin(%a) : (i32) -> ()
  return
}

// -----
// CASE: inline-dead-chain
// ARGS: --inline
// MATCH: canonical
func.func private @leaf() attributes {no_inline} {
  return
}
func.func private @small() {
  return
}
func.func private @dead() {
  call @leaf() : () -> ()
  call @small() : () -> ()
  return
}
func.func nested @hidden() {
  return
}
func.func private @declared()

// -----
// CASE: inline-through-value
// ARGS: --inline
// MATCH: canonical
func.func private @twice(%f: (i32) -> i32, %a: i32) -> i32 {
  %0 = call_indirect %f(%a) : (i32) -> i32
  %1 = call_indirect %f(%0) : (i32) -> i32
  return %1 : i32
}
func.func private @square(%a: i32) -> i32 {
  %0 = arith.muli %a, %a : i32
  return %0 : i32
}
func.func @main(%a: i32) -> i32 {
  %f = constant @square : (i32) -> i32
  %0 = call @twice(%f, %a) : ((i32) -> i32, i32) -> i32
  return %0 : i32
}

// -----
// CASE: inline-folded-call
// ARGS: --inline
// MATCH: canonical
func.func private @get() -> i32
func.func private @rare() attributes {no_inline} {
  return
}
func.func private @rarer() {
  %0 = func.call @get() : () -> i32
  return
}
func.func @main() {
  %f = arith.constant false
  scf.if %f {
    func.call @rare() : () -> ()
    func.call @rarer() : () -> ()
  }
  return
}

// -----
// CASE: inline-odd-bodies
// ARGS: --inline
// MATCH: canonical
func.func private @use(i32)
func.func private @stack(%a: i32) -> i32 {
  %m = memref.alloca() : memref<i32>
  memref.store %a, %m[] : memref<i32>
  %0 = memref.load %m[] : memref<i32>
  return %0 : i32
}
func.func private @cast(%a: i32) -> si32 {
  %0 = builtin.unrealized_conversion_cast %a : i32 to si32
  return %0 : si32
}
func.func private @pick(%c: i1, %a: i32) {
  cf.cond_br %c, ^yes, ^no
^yes:
  func.call @use(%a) : (i32) -> ()
  return
^no:
  return
}
func.func @main(%c: i1, %a: i32) -> si32 {
  %0 = call @stack(%a) : (i32) -> i32
  %1 = call @cast(%0) : (i32) -> si32
  scf.execute_region no_inline {
    func.call @pick(%c, %0) : (i1, i32) -> ()
    scf.yield
  }
  call @pick(%c, %a) : (i1, i32) -> ()
  call @pick(%c, %0) : (i1, i32) -> ()
  return %1 : si32
}

// -----
// CASE: inline-nested-module
// ARGS: --inline
// MATCH: canonical
module @inner {
  func.func private @id(%a: i32) -> i32 {
    return %a : i32
  }
  func.func nested @kept() {
    return
  }
  func.func @main(%a: i32) -> i32 {
    %0 = call @id(%a) : (i32) -> i32
    return %0 : i32
  }
}
func.func @top() {
  return
}

// -----
// CASE: inline-without-tidying
// ARGS: --inline=default-pipeline=
// MATCH: exact
func.func private @add(%a: i32) -> i32 {
  %k = arith.constant 0 : i32
  %0 = arith.addi %a, %k : i32
  return %0 : i32
}
func.func @main(%a: i32) -> i32 {
  %0 = call @add(%a) : (i32) -> i32
  %1 = call @add(%0) : (i32) -> i32
  return %1 : i32
}

// -----
// CASE: inline-threshold
// ARGS: --inline=inlining-threshold=60
// MATCH: exact
func.func private @use(i32)
func.func private @big(%a: i32) {
  func.call @use(%a) : (i32) -> ()
  func.call @use(%a) : (i32) -> ()
  func.call @use(%a) : (i32) -> ()
  return
}
func.func private @small(%a: i32) {
  return
}
func.func @main(%a: i32) {
  call @big(%a) : (i32) -> ()
  call @small(%a) : (i32) -> ()
  return
}

// -----
// CASE: symbol-dce-anonymous-module
// ARGS: --symbol-dce
// MATCH: exact
module {
  func.func nested @a() {
    return
  }
  func.func private @b()
  func.func @c() {
    return
  }
}
func.func nested @d() {
  return
}

// -----
// CASE: symbol-dce-root-attribute
// ARGS: --symbol-dce
// MATCH: exact
module attributes {app.entry = @a} {
  func.func private @a()
  func.func private @b()
}

// -----
// CASE: symbol-dce-on-function
// ARGS: --pass-pipeline='builtin.module(func.func(symbol-dce))'
// MATCH: error
func.func private @use(i32)
func.func @f(%a: i32) {
  func.call @use(%a) : (i32) -> ()
  return
}

// -----
// CASE: inline-on-function
// ARGS: --pass-pipeline='builtin.module(func.func(inline))'
// MATCH: error
func.func private @use(i32)
func.func @f(%a: i32) {
  func.call @use(%a) : (i32) -> ()
  return
}

// -----
// CASE: canonicalize-keeps-blocks
// ARGS: --canonicalize=region-simplify=disabled
// MATCH: exact
func.func private @use(i32)
func.func @f(%a: i32, %b: i32) {
  %true = arith.constant true
  cf.cond_br %true, ^yes, ^no
^yes:
  func.call @use(%a) : (i32) -> ()
  return
^no:
  func.call @use(%b) : (i32) -> ()
  return
}

// -----
// CASE: canonicalize-merges-blocks
// ARGS: --canonicalize=region-simplify=aggressive
// MATCH: canonical
func.func private @use(i32)
func.func @f(%a: i32, %b: i32, %c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  func.call @use(%a) : (i32) -> ()
  return
^right:
  func.call @use(%b) : (i32) -> ()
  return
}

// -----
// CASE: canonicalize-unregistered
// ARGS: --canonicalize --allow-unregistered-dialect
// MATCH: exact
func.func @f() {
  %k1_i32 = arith.constant 1 : i32
  %k2_i32 = arith.constant 2 : i32
  "app.region"() ({
    %p = arith.addi %k1_i32, %k2_i32 : i32
    "app.use"(%p) : (i32) -> ()
  }) : () -> ()
  return
}

// -----
// CASE: pipeline-unknown-pass
// ARGS: --pass-pipeline='builtin.module(cse,nope)'
// MATCH: error
func.func private @use(i32)
func.func @f(%a: i32) {
  func.call @use(%a) : (i32) -> ()
  return
}

// -----
// CASE: pipeline-extra-parenthesis
// ARGS: --pass-pipeline='builtin.module(cse))'
// MATCH: error
func.func private @use(i32)
func.func @f(%a: i32) {
  func.call @use(%a) : (i32) -> ()
  return
}

// -----
// CASE: pipeline-open-brace
// ARGS: --pass-pipeline='builtin.module(canonicalize{top-down)'
// MATCH: error
func.func private @use(i32)
func.func @f(%a: i32) {
  func.call @use(%a) : (i32) -> ()
  return
}

// -----
// CASE: pipeline-wrong-anchor
// ARGS: --pass-pipeline='func.func(cse)'
// MATCH: error
func.func private @use(i32)
func.func @f(%a: i32) {
  func.call @use(%a) : (i32) -> ()
  return
}

// -----
// CASE: pipeline-without-anchor
// ARGS: --pass-pipeline=cse
// MATCH: error
func.func private @use(i32)
func.func @f(%a: i32) {
  func.call @use(%a) : (i32) -> ()
  return
}

// -----
// CASE: pipeline-any-and-options
// ARGS: -p 'builtin.module(any(canonicalize{ top-down=false max-iterations=1 }), cse)'
// MATCH: exact
func.func private @use(i32)
func.func @f() {
  %k1_i32 = arith.constant 1 : i32
  %k2_i32 = arith.constant 2 : i32
  %p = arith.addi %k1_i32, %k2_i32 : i32
  func.call @use(%p) : (i32) -> ()
  return
}
