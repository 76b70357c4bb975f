// CASE: cse-commuted
// ARGS: --cse
// MATCH: exact
func.func @f(%a: i32, %b: i32, %x: f32, %y: f32) -> (i32, i32, i32, i32, f32, f32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  %2 = arith.subi %a, %b : i32
  %3 = arith.subi %b, %a : i32
  %4 = arith.mulf %x, %y : f32
  %5 = arith.mulf %y, %x : f32
  return %0, %1, %2, %3, %4, %5 : i32, i32, i32, i32, f32, f32
}

// -----
// CASE: cse-loads-alloc-between
// ARGS: --cse
// MATCH: exact
func.func @f(%c: i1, %i: index, %m: memref<8xf32>) -> (f32, f32, f32, f32, f32, vector<4xf32>, vector<4xf32>) {
  %0 = memref.load %m[%i] : memref<8xf32>
  %p = memref.alloc() : memref<8xf32>
  %1 = memref.load %m[%i] : memref<8xf32>
  memref.dealloc %p : memref<8xf32>
  %2 = memref.load %m[%i] : memref<8xf32>
  cf.assert %c, "x"
  %3 = memref.load %m[%i] : memref<8xf32>
  scf.if %c {
    %u = memref.load %m[%i] : memref<8xf32>
  }
  %4 = memref.load %m[%i] : memref<8xf32>
  %5 = vector.load %m[%i] : memref<8xf32>, vector<4xf32>
  %6 = vector.load %m[%i] : memref<8xf32>, vector<4xf32>
  return %0, %1, %2, %3, %4, %5, %6 : f32, f32, f32, f32, f32, vector<4xf32>, vector<4xf32>
}

// -----
// CASE: cse-dead-chain
// ARGS: --cse
// MATCH: exact
func.func @f(%a: i32, %b: i32, %c: i1, %i: index, %j: index, %n: index) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.muli %0, %0 : i32
  %2 = memref.alloc() : memref<2xf32>
  %3 = memref.alloca() : memref<2xf32>
  %4 = arith.divsi %a, %b : i32
  scf.for %q = %i to %n step %j {
  }
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}

// -----
// CASE: cse-unreachable
// ARGS: --cse
// MATCH: exact
func.func @f(%a: i32, %b: i32) -> (i32) {
  %0 = arith.addi %a, %b : i32
  return %0 : i32
^x:
  %1 = arith.addi %a, %b : i32
  %2 = arith.addi %a, %b : i32
  %3 = arith.muli %1, %2 : i32
  func.return %3 : i32
}

// -----
// CASE: cse-views
// ARGS: --cse
// MATCH: exact
func.func @f(%i: index, %m: memref<8xf32>, %md: memref<?xf32>) -> (index, index, memref<8xf32>, memref<8xf32>, index, index) {
  %0 = memref.subview %m[%i] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
  %1 = memref.subview %m[%i] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
  memref.copy %0, %1 : memref<2xf32, strided<[1], offset: ?>> to memref<2xf32, strided<[1], offset: ?>>
  %2 = memref.dim %md, %i : memref<?xf32>
  %3 = memref.dim %md, %i : memref<?xf32>
  %4 = memref.assume_alignment %m, 8 : memref<8xf32>
  %5 = memref.assume_alignment %m, 8 : memref<8xf32>
  %6 = ub.poison : index
  %7 = ub.poison : index
  return %2, %3, %4, %5, %6, %7 : index, index, memref<8xf32>, memref<8xf32>, index, index
}

// -----
// CASE: licm-mixed
// ARGS: --loop-invariant-code-motion
// MATCH: exact
func.func @f(%a: i32, %b: i32, %i: index, %j: index, %n: index, %x: f32, %mdd: memref<?x?xf32>, %mu: memref<*xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m1 = arith.constant -1 : index
  scf.for %q = %i to %n step %j {
    %0 = memref.dim %mdd, %c1 : memref<?x?xf32>
    %1 = memref.dim %mdd, %i : memref<?x?xf32>
    %2 = memref.dim %mu, %c0 : memref<*xf32>
    %3 = arith.ceildivsi %i, %m1 : index
    %6 = affine.apply affine_map<()[s, t] -> (s floordiv 3 + t)>()[%i, %j]
    %7 = math.sqrt %x : f32
    %8 = memref.alloca() : memref<f32>
    %9 = arith.shli %a, %b : i32
    %10 = vector.broadcast %7 : f32 to vector<4xf32>
    %11:2 = affine.delinearize_index %i into (%n, 4) : index, index
    %12 = scf.for %p = %i to %n step %j iter_args(%s = %a) -> i32 {
      scf.yield %9 : i32
    }
    %13 = scf.execute_region -> i32 {
      scf.yield %a : i32
    }
    %14 = scf.index_switch %i -> i32
    default {
      scf.yield %a : i32
    }
  }
  return
}

// -----
// CASE: fold-minmax
// ARGS: --canonicalize
// MATCH: canonical
func.func @f(%a: i32, %x: f32) -> (i32, i32, i32, i32, f32, f32, f32, i1) {
  %lo = arith.constant -2147483648 : i32
  %hi = arith.constant 2147483647 : i32
  %ones = arith.constant -1 : i32
  %inf = arith.constant 0x7F800000 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %0 = arith.maxsi %a, %lo : i32
  %1 = arith.minsi %lo, %a : i32
  %2 = arith.maxui %a, %ones : i32
  %3 = arith.minsi %a, %hi : i32
  %4 = arith.minimumf %x, %inf : f32
  %5 = arith.maxnumf %x, %nan : f32
  %6 = arith.minnumf %x, %x : f32
  %7 = arith.cmpf olt, %x, %nan : f32
  return %0, %1, %2, %3, %4, %5, %6, %7 : i32, i32, i32, i32, f32, f32, f32, i1
}

// -----
// CASE: fold-bit-tricks
// ARGS: --canonicalize
// MATCH: canonical
func.func @f(%a: i32, %b: i32) -> (i32, i32, i32, i32, i32, i32, i32, i32, i32) {
  %ones = arith.constant -1 : i32
  %not = arith.xori %a, %ones : i32
  %0 = arith.andi %a, %not : i32
  %1 = arith.ori %not, %a : i32
  %ab = arith.andi %a, %b : i32
  %2 = arith.andi %ab, %a : i32
  %xab = arith.xori %a, %b : i32
  %3 = arith.xori %b, %xab : i32
  %s = arith.subi %a, %b : i32
  %4 = arith.addi %b, %s : i32
  %5 = arith.subi %s, %a : i32
  %6 = arith.subi %a, %s : i32
  %neg = arith.muli %b, %ones : i32
  %7 = arith.addi %a, %neg : i32
  %p = arith.muli %a, %b overflow<nsw> : i32
  %8 = arith.divsi %p, %b : i32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : i32, i32, i32, i32, i32, i32, i32, i32, i32
}

// -----
// CASE: fold-select-forms
// ARGS: --canonicalize
// MATCH: canonical
func.func @f(%a: i32, %b: i32, %c: i1, %d: i1) -> (i1, i32, i32, i32, i32, i32, i32, i1, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %one = arith.constant 1 : i32
  %zero = arith.constant 0 : i32
  %0 = arith.select %c, %false, %true : i1
  %1 = arith.select %c, %zero, %one : i32
  %not = arith.xori %c, %true : i1
  %2 = arith.select %not, %a, %b : i32
  %in = arith.select %c, %a, %one : i32
  %3 = arith.select %c, %in, %b : i32
  %e = arith.cmpi ne, %a, %b : i32
  %4 = arith.select %e, %a, %b : i32
  %p = ub.poison : i32
  %5 = arith.select %c, %p, %b : i32
  %6 = arith.addi %p, %one : i32
  %7 = arith.xori %e, %true : i1
  %8 = arith.select %c, %d, %false : i1
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : i1, i32, i32, i32, i32, i32, i32, i1, i1
}

// -----
// CASE: fold-int-float-compare
// ARGS: --canonicalize
// MATCH: canonical
func.func @f(%x: f32, %y: f32, %h: i8) -> (i1, i1, i1, f32, f32, f16) {
  %f = arith.sitofp %h : i8 to f32
  %u = arith.uitofp %h : i8 to f32
  %half = arith.constant 4.5 : f32
  %big = arith.constant 300.0 : f32
  %0 = arith.cmpf olt, %f, %half : f32
  %1 = arith.cmpf oeq, %u, %half : f32
  %2 = arith.cmpf uge, %u, %big : f32
  %nx = arith.negf %x : f32
  %ny = arith.negf %y : f32
  %3 = arith.mulf %nx, %ny : f32
  %4 = arith.divf %nx, %ny : f32
  %e = arith.extf %x : f32 to f64
  %5 = arith.truncf %e : f64 to f16
  return %0, %1, %2, %3, %4, %5 : i1, i1, i1, f32, f32, f16
}

// -----
// CASE: fold-ext-logic
// ARGS: --canonicalize
// MATCH: canonical
func.func @f(%a: i32, %b: i32, %c: i1) -> (i64, i1, i32, index, i32, i32, i1) {
  %ea = arith.extui %a : i32 to i64
  %eb = arith.extui %b : i32 to i64
  %0 = arith.andi %ea, %eb : i64
  %1 = arith.cmpi eq, %ea, %eb : i64
  %p = arith.muli %ea, %eb : i64
  %c32 = arith.constant 32 : i64
  %s = arith.shrui %p, %c32 : i64
  %2 = arith.trunci %s : i64 to i32
  %3 = arith.index_castui %ea : i64 to index
  %lo, %hi = arith.mulsi_extended %a, %b : i32
  %sum, %ov = arith.addui_extended %a, %b : i32, i1
  %ec = arith.extsi %c : i1 to i32
  %zero = arith.constant 0 : i32
  %4 = arith.cmpi ne, %ec, %zero : i32
  return %0, %1, %2, %3, %lo, %sum, %4 : i64, i1, i32, index, i32, i32, i1
}

// -----
// CASE: fold-dense
// ARGS: --canonicalize
// MATCH: canonical
func.func @f() -> (vector<4xi32>, vector<4xi32>, vector<4xf32>, vector<2xi32>, vector<4xi32>, i32) {
  %p = arith.constant dense<[1, -2, 3, 4]> : vector<4xi32>
  %q = arith.constant dense<2> : vector<4xi32>
  %0 = arith.floordivsi %p, %q : vector<4xi32>
  %1 = arith.cmpi slt, %p, %q : vector<4xi32>
  %2 = arith.select %1, %p, %q : vector<4xi1>, vector<4xi32>
  %3 = arith.sitofp %p : vector<4xi32> to vector<4xf32>
  %4 = math.absf %3 : vector<4xf32>
  %5 = vector.shuffle %p, %q [1, 5] : vector<4xi32>, vector<4xi32>
  %6 = math.ctpop %p : vector<4xi32>
  %7 = vector.reduction <add>, %p : vector<4xi32> into i32
  return %0, %2, %4, %5, %6, %7 : vector<4xi32>, vector<4xi32>, vector<4xf32>, vector<2xi32>, vector<4xi32>, i32
}

// -----
// CASE: fold-vector-chains
// ARGS: --canonicalize
// MATCH: canonical
func.func @f(%x: f32, %y: f32, %v: vector<4xf32>, %w: vector<4xf32>, %vv: vector<2x4xf32>) -> (f32, f32, vector<2x4xf32>, f32, vector<4xf32>, f32, f32) {
  %0 = vector.insert %x, %v[0] : f32 into vector<4xf32>
  %1 = vector.insert %y, %0[1] : f32 into vector<4xf32>
  %2 = vector.extract %1[0] : f32 from vector<4xf32>
  %3 = vector.extract %1[3] : f32 from vector<4xf32>
  %4 = vector.from_elements %x, %x, %x, %x : vector<4xf32>
  %5 = vector.broadcast %4 : vector<4xf32> to vector<2x4xf32>
  %6 = vector.extract %vv[1] : vector<4xf32> from vector<2x4xf32>
  %7 = vector.extract %6[2] : f32 from vector<4xf32>
  %8 = vector.shuffle %v, %w [4, 5, 6, 7] : vector<4xf32>, vector<4xf32>
  %one = vector.broadcast %x : f32 to vector<1xf32>
  %9 = vector.reduction <mul>, %one, %y : vector<1xf32> into f32
  %10 = vector.shuffle %v, %w [0, 4, 1, 5] : vector<4xf32>, vector<4xf32>
  %11 = vector.extract %10[1] : f32 from vector<4xf32>
  return %2, %3, %5, %7, %8, %9, %11 : f32, f32, vector<2x4xf32>, f32, vector<4xf32>, f32, f32
}

// -----
// CASE: canon-if-nested-cond
// ARGS: --canonicalize
// MATCH: canonical
func.func private @get() -> i32
func.func private @effect()
func.func private @use32(i32)
func.func @f(%a: i32, %c: i1) -> (i32) {
  %r = scf.if %c -> i32 {
    %s = scf.if %c -> i32 {
      scf.yield %a : i32
    } else {
      %g = func.call @get() : () -> i32
      scf.yield %g : i32
    }
    func.call @effect() : () -> ()
    scf.yield %s : i32
  } else {
    %e = arith.extui %c : i1 to i32
    scf.yield %e : i32
  }
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    func.call @use32(%r) : (i32) -> ()
  }
  return %r : i32
}

// -----
// CASE: canon-for-mix
// ARGS: --canonicalize
// MATCH: canonical
func.func private @get() -> i32
func.func private @use(index)
func.func @f(%a: i32, %b: i32, %i: index, %j: index, %n: index, %x: f32) -> (i32, i32, i32, i32) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %e = arith.addi %i, %c4 : index
  %r:3 = scf.for %q = %i to %e step %c4 iter_args(%s = %a, %u = %b, %p = %x) -> (i32, i32, f32) {
    func.call @use(%q) : (index) -> ()
    scf.yield %u, %s, %p : i32, i32, f32
  }
  %o:3 = scf.for %q = %c0 to %n step %c4 iter_args(%s = %a, %u = %a, %p = %b) -> (i32, i32, i32) {
    %g = arith.addi %s, %u : i32
    %dead = arith.muli %p, %p : i32
    scf.yield %g, %g, %dead : i32, i32, i32
  }
  %z0 = scf.for %q = %n to %n step %j iter_args(%s = %a) -> i32 {
    %g = func.call @get() : () -> i32
    scf.yield %g : i32
  }
  return %r#0, %o#0, %o#1, %z0 : i32, i32, i32, i32
}

// -----
// CASE: canon-while-mix
// ARGS: --canonicalize
// MATCH: canonical
func.func private @get() -> i32
func.func @f(%a: i32, %b: i32) -> (i32, i32, i1) {
  %r:3 = scf.while (%p = %a, %q = %b) : (i32, i32) -> (i32, i32, i1) {
    %t0 = arith.cmpi slt, %p, %q : i32
    scf.condition(%t0) %p, %q, %t0 : i32, i32, i1
  } do {
^bb0(%p: i32, %q: i32, %t0: i1):
    %again = arith.cmpi sge, %p, %q : i32
    %g = func.call @get() : () -> i32
    %s = arith.select %again, %p, %g : i32
    %s2 = arith.select %t0, %s, %p : i32
    scf.yield %s2, %q : i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i1
}

// -----
// CASE: canon-while-false
// ARGS: --canonicalize
// MATCH: canonical
func.func private @get() -> i32
func.func private @effect()
func.func @f(%a: i32) -> (i32) {
  %false = arith.constant false
  %r = scf.while (%p = %a) : (i32) -> i32 {
    %g = func.call @get() : () -> i32
    scf.condition(%false) %g : i32
  } do {
^bb0(%p: i32):
    func.call @effect() : () -> ()
    scf.yield %p : i32
  }
  return %r : i32
}

// -----
// CASE: canon-parallel
// ARGS: --canonicalize
// MATCH: canonical
func.func private @use(index)
func.func @f(%j: index, %n: index, %x: f32, %y: f32) -> (f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%p, %q) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    scf.parallel (%r) = (%c0) to (%j) step (%c1) {
      func.call @use(%p) : (index) -> ()
      func.call @use(%r) : (index) -> ()
    }
  }
  %c8 = arith.constant 8 : index
  scf.forall (%p, %q) = (%c0, 3) to (%c8, 4) step (%c1, 1) {
    func.call @use(%q) : (index) -> ()
  }
  scf.forall (%p) in (0) {
    func.call @use(%p) : (index) -> ()
  }
  %s = scf.parallel (%p) = (%c0) to (%c1) step (%c1) init (%x) -> f32 {
    scf.reduce(%y : f32) {
    ^bb0(%e: f32, %f: f32):
      %g = arith.addf %e, %f : f32
      scf.reduce.return %g : f32
    }
  }
  return %s : f32
}

// -----
// CASE: canon-cf-mix
// ARGS: --canonicalize
// MATCH: canonical
func.func private @effect()
func.func @f(%a: i32, %b: i32, %c: i1, %d: i1) -> (i32) {
  cf.cond_br %c, ^p(%a : i32), ^q
^p(%u: i32):
  cf.cond_br %c, ^r(%u : i32), ^s
^q:
  cf.switch %a : i32, [default: ^r(%b : i32), 1: ^r(%b : i32), 2: ^s, 3: ^e]
^s:
  func.call @effect() : () -> ()
  cf.cond_br %d, ^r(%a : i32), ^r(%b : i32)
^e:
  cf.switch %a : i32, [default: ^s, 3: ^r(%a : i32)]
^r(%o: i32):
  return %o : i32
}

// -----
// CASE: canon-unreachable
// ARGS: --canonicalize
// MATCH: canonical
func.func @f(%a: i32, %c: i1) -> (i32) {
  %true = arith.constant true
  cf.assert %true, "fine"
  cf.cond_br %c, ^p, ^q
^p:
  ub.unreachable
^q:
  return %a : i32
}

// -----
// CASE: canon-memref-shapes
// ARGS: --canonicalize
// MATCH: canonical
func.func @f(%i: index, %j: index, %n: index, %m: memref<8xf32>, %md: memref<?xf32>, %mdd: memref<?x?xf32>) -> (index, index, index, f32, memref<8xf32>, index, memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %p = memref.alloc(%c4, %n) : memref<?x?xf32>
  %0 = memref.dim %p, %c0 : memref<?x?xf32>
  %1 = memref.dim %p, %c1 : memref<?x?xf32>
  %s = memref.subview %mdd[%c1, %c0] [%c4, %j] [%c1, %c1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %2 = memref.dim %s, %c1 : memref<?x?xf32, strided<[?, ?], offset: ?>>
  %3 = memref.load %s[%i, %i] : memref<?x?xf32, strided<[?, ?], offset: ?>>
  %e = memref.expand_shape %m [[0, 1]] output_shape [2, 4] : memref<8xf32> into memref<2x4xf32>
  %4 = memref.collapse_shape %e [[0, 1]] : memref<2x4xf32> into memref<8xf32>
  %cast = memref.cast %m : memref<8xf32> to memref<?xf32>
  memref.copy %cast, %md : memref<?xf32> to memref<?xf32>
  memref.copy %md, %md : memref<?xf32> to memref<?xf32>
  %base, %off, %size, %stride = memref.extract_strided_metadata %cast : memref<?xf32> -> memref<f32>, index, index, index
  return %0, %1, %2, %3, %4, %size, %p : index, index, index, f32, memref<8xf32>, index, memref<?x?xf32>
}

// -----
// CASE: canon-global-load
// ARGS: --canonicalize
// MATCH: canonical
memref.global "private" constant @g : memref<4xi32> = dense<7>
memref.global "private" constant @h : memref<2xi32> = dense<[1, 2]>
func.func @f(%i: index) -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %g = memref.get_global @g : memref<4xi32>
  %h = memref.get_global @h : memref<2xi32>
  %0 = memref.load %g[%i] : memref<4xi32>
  %1 = memref.load %h[%c1] : memref<2xi32>
  return %0, %1 : i32, i32
}

// -----
// CASE: canon-affine
// ARGS: --canonicalize
// MATCH: canonical
func.func @f(%i: index, %j: index, %n: index) -> (index, index, index, index, index, index) {
  %c3 = arith.constant 3 : index
  %0 = affine.apply affine_map<(p)[s] -> (p * 4 + s)>(%i)[%c3]
  %1 = affine.apply affine_map<(p) -> (p floordiv 4 + p mod 4)>(%0)
  %2 = affine.min affine_map<(p, q) -> (p, q, 10, p)>(%0, %j)
  %3 = affine.min affine_map<(p, q) -> (p, q + 1)>(%2, %n)
  %4:3 = affine.delinearize_index %i into (2, 1, %c3) : index, index, index
  %5 = affine.max affine_map<(p) -> (p + 2)>(%j)
  return %1, %3, %4#0, %4#1, %4#2, %5 : index, index, index, index, index, index
}

// -----
// CASE: canon-switch-results
// ARGS: --canonicalize
// MATCH: canonical
func.func private @get() -> i32
func.func @f(%a: i32, %b: i32, %c: i1, %i: index) -> (i32, i32) {
  %r:2 = scf.index_switch %i -> i32, i32
  case 1 {
    %g = func.call @get() : () -> i32
    scf.yield %g, %a : i32, i32
  }
  default {
    scf.yield %b, %a : i32, i32
  }
  %e:2 = scf.execute_region -> (i32, i32) {
    cf.cond_br %c, ^p, ^q
^p:
    scf.yield %a, %r#1 : i32, i32
^q:
    scf.yield %b, %r#1 : i32, i32
  }
  return %e#0, %e#1 : i32, i32
}

// -----
// CASE: canon-casts
// ARGS: --canonicalize
// MATCH: canonical
func.func @f(%a: i32) -> (i32, i32) {
  %0 = builtin.unrealized_conversion_cast %a : i32 to f32
  %1 = builtin.unrealized_conversion_cast %0 : f32 to i32
  %2 = builtin.unrealized_conversion_cast %a : i32 to i32
  %r = memref.alloca_scope -> i32 {
    %p = memref.alloca() : memref<i32>
    memref.alloca_scope.return %1 : i32
  }
  return %r, %2 : i32, i32
}

// -----
// CASE: inline-mutual
// ARGS: --inline
// MATCH: canonical
func.func private @even(%n: i32) -> i32 {
  %r = call @odd(%n) : (i32) -> i32
  %s = arith.addi %r, %n : i32
  return %s : i32
}
func.func private @odd(%n: i32) -> i32 {
  %r = call @even(%n) : (i32) -> i32
  %s = arith.muli %r, %n : i32
  return %s : i32
}
func.func @main(%n: i32) -> i32 {
  %r = call @even(%n) : (i32) -> i32
  return %r : i32
}

// -----
// CASE: inline-higher-order
// ARGS: --inline
// MATCH: canonical
func.func private @twice(%f: (i32) -> i32, %a: i32) -> i32 {
  %0 = call_indirect %f(%a) : (i32) -> i32
  %1 = call_indirect %f(%0) : (i32) -> i32
  return %1 : i32
}
func.func private @inc(%a: i32) -> i32 {
  %one = arith.constant 1 : i32
  %0 = arith.addi %a, %one : i32
  return %0 : i32
}
func.func @main(%a: i32) -> i32 {
  %f = constant @inc : (i32) -> i32
  %0 = call @twice(%f, %a) : ((i32) -> i32, i32) -> i32
  return %0 : i32
}

// -----
// CASE: inline-unused-private
// ARGS: --inline
// MATCH: canonical
func.func private @effect()
func.func private @never() { return }
func.func private @a() {
  call @b() : () -> ()
  return
}
func.func private @b() {
  call @effect() : () -> ()
  return
}
module @inner {
  func.func nested @n() { return }
  func.func @m() {
    call @n() : () -> ()
    return
  }
}

// -----
// CASE: dce-attr-refs
// ARGS: --symbol-dce
// MATCH: exact
module attributes {x.entry = @kept} {
  func.func private @kept()
  func.func private @in_array()
  func.func private @in_type_less()
  memref.global "private" @g : memref<f32>
  memref.global "private" @h : memref<f32>
  func.func nested @nested()
  func.func @main() attributes {refs = [{a = @in_array}]} {
    %0 = memref.get_global @g : memref<f32>
    return
  }
}

// -----
// CASE: sccp-while-switch
// ARGS: --sccp
// MATCH: canonical
func.func private @cond() -> i1
func.func @f(%a: i32) -> (i32) {
  %one = arith.constant 1 : i32
  %c2 = arith.constant 2 : index
  %r = scf.while (%p = %one) : (i32) -> i32 {
    %go = func.call @cond() : () -> i1
    scf.condition(%go) %p : i32
  } do {
^bb0(%p: i32):
    %s = arith.muli %p, %p : i32
    scf.yield %s : i32
  }
  %s = scf.index_switch %c2 -> i32
  case 2 {
    scf.yield %r : i32
  }
  default {
    scf.yield %a : i32
  }
  cf.switch %s : i32, [default: ^e(%a : i32), 1: ^e(%s : i32)]
^e(%o: i32):
  %z0 = arith.subi %a, %a : i32
  %u = arith.addi %o, %z0 : i32
  return %u : i32
}

// -----
// CASE: sccp-recursion
// ARGS: --sccp
// MATCH: canonical
func.func private @r(%k: i32, %n: i32) -> i32 {
  %c = arith.cmpi eq, %n, %k : i32
  cf.cond_br %c, ^done, ^again
^done:
  return %k : i32
^again:
  %m = arith.subi %n, %k : i32
  %0 = call @r(%k, %m) : (i32, i32) -> i32
  return %0 : i32
}
func.func @main(%n: i32) -> i32 {
  %k = arith.constant 3 : i32
  %0 = call @r(%k, %n) : (i32, i32) -> i32
  return %0 : i32
}

// -----
// CASE: lower-affine-symbols
// ARGS: --lower-affine
// MATCH: exact
func.func @f(%i: index, %j: index, %n: index) -> (index, index) {
  %0 = affine.apply affine_map<(p)[s] -> ((p * s - 3) floordiv s + p mod s)>(%i)[%j]
  %1 = affine.apply affine_map<(p) -> (p)>(%0)
  %2 = affine.max affine_map<(p) -> (0, -p, p floordiv 2)>(%1)
  %3:2 = affine.delinearize_index %2 into (4, %n) : index, index
  return %3#0, %3#1 : index, index
}

// -----
// CASE: to-cf-do-while
// ARGS: --convert-scf-to-cf
// MATCH: exact
func.func private @get() -> i32
func.func private @effect()
func.func @f(%a: i32, %c: i1) -> (i32) {
  %r = scf.while (%p = %a) : (i32) -> i32 {
    %g = func.call @get() : () -> i32
    scf.condition(%c) %g : i32
  } do {
^bb0(%p: i32):
    scf.yield %p : i32
  }
  %true = arith.constant true
  scf.if %true {
    func.call @effect() : () -> ()
  }
  return %r : i32
}

// -----
// CASE: reconcile
// ARGS: --reconcile-unrealized-casts
// MATCH: exact
func.func @f(%a: i32, %l: i64, %x: f32) -> (i32, i64, i64) {
  %0 = builtin.unrealized_conversion_cast %a : i32 to i64
  %1 = builtin.unrealized_conversion_cast %0 : i64 to f32
  %2 = builtin.unrealized_conversion_cast %1 : f32 to i32
  %3:2 = builtin.unrealized_conversion_cast %l : i64 to i32, i32
  %4 = builtin.unrealized_conversion_cast %3#0, %3#1 : i32, i32 to i64
  %5 = builtin.unrealized_conversion_cast %3#1, %3#0 : i32, i32 to i64
  %6 = builtin.unrealized_conversion_cast %x : f32 to i8
  return %2, %4, %5 : i32, i64, i64
}

// -----
// CASE: to-cf-locations
// ARGS: --convert-scf-to-cf --lower-affine --mlir-print-debuginfo
// MATCH: exact
func.func @f(%c: i1, %i: index, %j: index, %n: index) -> (index) {
  %r = scf.for %q = %i to %n step %j iter_args(%s = %i) -> index {
    %u = scf.if %c -> index {
      %e = affine.apply affine_map<(p) -> (p + 1)>(%s)
      scf.yield %e : index
    } else {
      scf.yield %q : index
    }
    scf.yield %u : index
  }
  return %r : index
}
