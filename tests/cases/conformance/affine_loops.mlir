// The affine dialect's loops, conditionals and accesses, and its mixed bases.

// CASE: syntax
// ARGS: --allow-unregistered-dialect
// MATCH: exact
#set = affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 == 0)>
func.func @loops(%m: memref<10x?xf32>, %t: memref<1xi32>, %z: memref<f32>, %n: index, %f: f32) {
  %r = affine.for %i = max affine_map<()[s0] -> (s0, 0)>()[%n] to %n step 2 iter_args(%a = %f) -> f32 {
    %x = affine.load %m[%i + 1, symbol(%n) * 2 - %i mod 3] {a} : memref<10x?xf32>
    affine.store %x, %z[] {a} : memref<f32>
    affine.prefetch %m[%i, %n], write, locality<1>, instr {a} : memref<10x?xf32>
    affine.dma_start %m[%i, 0], %m[1, %i], %t[0], %n, %n, %n : memref<10x?xf32>, memref<10x?xf32>, memref<1xi32>
    affine.dma_wait %t[0], %n : memref<1xi32>
    %y = affine.if #set(%i)[%n] -> f32 { affine.yield %x : f32 } else { affine.yield %a : f32 } {b}
    %v = affine.vector_load %m[%i, %i floordiv 2] : memref<10x?xf32>, vector<4xf32>
    affine.vector_store %v, %m[%i, %i ceildiv 2] : memref<10x?xf32>, vector<4xf32>
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%i)[%n] {
      affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%j) { "t.use"(%j) : (index) -> () }
      %k = affine.linearize_index [%j, %n, %i] by (%n, 3) : index
      "t.use"(%k) : (index) -> ()
    }
    affine.yield %y : f32
  } {c}
  %p:3 = affine.parallel (%i, %j) = (0, max(%n, symbol(%n) + 1)) to (min(10, %n), symbol(%n)) step (2, 1)
      reduce ("addf", "muli", "maximumf") -> (f32, i32, f32) {
    %c = "t.make"() : () -> i32
    affine.yield %f, %c, %f : f32, i32, f32
  } {d}
  affine.parallel (%i) = (-3) to (4) { "t.use"(%i) : (index) -> () }
  %l = affine.linearize_index disjoint [%n, %n, %n] by (%n, 3) : index
  %k = affine.linearize_index [%n, %n] by (4, 3) {e} : index
  "t.use"(%l, %k, %r, %p#0) : (index, index, f32, f32) -> ()
  return
}
func.func @symbols(%m: memref<?xf32>, %t: tensor<?xf32>, %n: index) {
  %two:2 = "t.make"() : () -> (index, index)
  affine.parallel () = () to () {
    %c0 = arith.constant 0 : index
    %d = tensor.dim %t, %c0 : tensor<?xf32>
    %b = memref.alloc(%n) : memref<?xf32>
    %e = memref.dim %b, %c0 : memref<?xf32>
    %s = arith.addi %d, %e : index
    affine.for %i = -4 to %s {
      %q:2 = affine.delinearize_index %i into (%n) : index, index
      %x = affine.load %m[%q#1 + symbol(%two#1)] : memref<?xf32>
    }
  }
  return
}

// -----
// CASE: generic
// ARGS: --allow-unregistered-dialect --mlir-print-op-generic
// MATCH: exact
#set = affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 == 0)>
func.func @loops(%m: memref<10x?xf32>, %t: memref<1xi32>, %z: memref<f32>, %n: index, %f: f32) {
  %r = affine.for %i = max affine_map<()[s0] -> (s0, 0)>()[%n] to %n step 2 iter_args(%a = %f) -> f32 {
    %x = affine.load %m[%i + 1, symbol(%n) * 2 - %i mod 3] {a} : memref<10x?xf32>
    affine.store %x, %z[] {a} : memref<f32>
    affine.prefetch %m[%i, %n], write, locality<1>, instr {a} : memref<10x?xf32>
    affine.dma_start %m[%i, 0], %m[1, %i], %t[0], %n, %n, %n : memref<10x?xf32>, memref<10x?xf32>, memref<1xi32>
    affine.dma_wait %t[0], %n : memref<1xi32>
    %y = affine.if #set(%i)[%n] -> f32 { affine.yield %x : f32 } else { affine.yield %a : f32 } {b}
    %v = affine.vector_load %m[%i, %i floordiv 2] : memref<10x?xf32>, vector<4xf32>
    affine.vector_store %v, %m[%i, %i ceildiv 2] : memref<10x?xf32>, vector<4xf32>
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%i)[%n] {
      affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%j) { "t.use"(%j) : (index) -> () }
      %k = affine.linearize_index [%j, %n, %i] by (%n, 3) : index
      "t.use"(%k) : (index) -> ()
    }
    affine.yield %y : f32
  } {c}
  %p:3 = affine.parallel (%i, %j) = (0, max(%n, symbol(%n) + 1)) to (min(10, %n), symbol(%n)) step (2, 1)
      reduce ("addf", "muli", "maximumf") -> (f32, i32, f32) {
    %c = "t.make"() : () -> i32
    affine.yield %f, %c, %f : f32, i32, f32
  } {d}
  affine.parallel (%i) = (-3) to (4) { "t.use"(%i) : (index) -> () }
  %l = affine.linearize_index disjoint [%n, %n, %n] by (%n, 3) : index
  %k = affine.linearize_index [%n, %n] by (4, 3) {e} : index
  "t.use"(%l, %k, %r, %p#0) : (index, index, f32, f32) -> ()
  return
}

// -----
// CASE: lowered
// ARGS: --allow-unregistered-dialect --lower-affine
// MATCH: exact
#set = affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 == 0)>
func.func @loops(%m: memref<10x?xf32>, %t: memref<1xi32>, %z: memref<f32>, %n: index, %f: f32) {
  %r = affine.for %i = max affine_map<()[s0] -> (s0, 0)>()[%n] to %n step 2 iter_args(%a = %f) -> f32 {
    %x = affine.load %m[%i + 1, symbol(%n) * 2 - %i mod 3] {a} : memref<10x?xf32>
    affine.store %x, %z[] {a} : memref<f32>
    affine.prefetch %m[%i, %n], write, locality<1>, instr {a} : memref<10x?xf32>
    affine.dma_start %m[%i, 0], %m[1, %i], %t[0], %n, %n, %n : memref<10x?xf32>, memref<10x?xf32>, memref<1xi32>
    affine.dma_wait %t[0], %n : memref<1xi32>
    %y = affine.if #set(%i)[%n] -> f32 { affine.yield %x : f32 } else { affine.yield %a : f32 } {b}
    %v = affine.vector_load %m[%i, %i floordiv 2] : memref<10x?xf32>, vector<4xf32>
    affine.vector_store %v, %m[%i, %i mod 2] : memref<10x?xf32>, vector<4xf32>
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%i)[%n] {
      affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%j) { "t.use"(%j) : (index) -> () }
      %k = affine.linearize_index [%j, %n, %i] by (%n, 3) : index
      "t.use"(%k) : (index) -> ()
    }
    affine.yield %y : f32
  } {c}
  %p:3 = affine.parallel (%i, %j) = (0, max(%n, symbol(%n) + 1)) to (min(10, %n), symbol(%n)) step (2, 1)
      reduce ("addf", "muli", "maximumf") -> (f32, i32, f32) {
    %c = "t.make"() : () -> i32
    affine.yield %f, %c, %f : f32, i32, f32
  } {d}
  affine.parallel (%i) = (-3) to (4) { "t.use"(%i) : (index) -> () }
  %l = affine.linearize_index disjoint [%n, %n, %n] by (%n, 3) : index
  %k = affine.linearize_index [%n, %n] by (4, 3) {e} : index
  "t.use"(%l, %k, %r, %p#0) : (index, index, f32, f32) -> ()
  return
}

// -----
// CASE: canonical-loops
// ARGS: --allow-unregistered-dialect --canonicalize=test-convergence
// MATCH: canonical
memref.global constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
memref.global constant @ones : memref<4xi32> = dense<1>
func.func @globals(%n: index) -> (i32, i32, i32) {
  %t = memref.get_global @table : memref<2x2xi32>
  %o = memref.get_global @ones : memref<4xi32>
  %a = affine.load %t[1, 0] : memref<2x2xi32>
  %b = affine.load %t[%n, 0] : memref<2x2xi32>
  %c = affine.load %o[%n] : memref<4xi32>
  return %a, %b, %c : i32, i32, i32
}
func.func @empty(%n: index, %x: index, %y: index) {
  %a:2 = affine.for %i = 0 to %n iter_args(%p = %x, %q = %y) -> (index, index) { affine.yield %p, %q : index, index }
  %b:2 = affine.for %i = 0 to 1 iter_args(%p = %x, %q = %y) -> (index, index) { affine.yield %q, %p : index, index }
  %c:2 = affine.for %i = 0 to 2 iter_args(%p = %x, %q = %y) -> (index, index) { affine.yield %q, %p : index, index }
  %d = affine.for %i = 0 to 9 iter_args(%p = %x) -> index { affine.yield %y : index }
  %e = affine.for %i = 0 to %n iter_args(%p = %x) -> index { affine.yield %y : index }
  %f = affine.for %i = 0 to 9 iter_args(%p = %x) -> index { affine.yield %i : index }
  %g = affine.for %i = 5 to 5 iter_args(%p = %x) -> index {
    %v = "t.make"() : () -> index
    affine.yield %v : index
  }
  affine.for %i = 5 to 5 { "t.use"() : () -> () }
  affine.for %i = 0 to %n {}
  "t.use"(%a#0, %a#1, %b#0, %b#1, %c#0, %d, %e, %f, %g) : (index, index, index, index, index, index, index, index, index) -> ()
  return
}
func.func @bounds(%m: memref<64xf32>, %n: index, %f: f32) {
  %c3 = arith.constant 3 : index
  %cast = memref.cast %m : memref<64xf32> to memref<?xf32>
  affine.for %i = 0 to 64 step 8 {
    %next = affine.apply affine_map<(d0) -> (d0 + 8)>(%i)
    affine.for %j = max affine_map<(d0) -> (d0, 0, d0)>(%i) to min affine_map<(d0) -> (d0, 64)>(%next) {
      affine.store %f, %cast[%j + %c3] : memref<?xf32>
      affine.prefetch %cast[%next], read, locality<0>, data : memref<?xf32>
    }
    affine.for %j = 0 to 8 {
      affine.store %f, %m[(%i + %j) floordiv 8] : memref<64xf32>
      affine.store %f, %m[(%i + %j) mod 4] : memref<64xf32>
      affine.store %f, %m[%j floordiv 8 + %i mod 8 + %j mod 16 + (%j + 1) ceildiv 8] : memref<64xf32>
      affine.for %k = max affine_map<(d0) -> (d0 floordiv 8, 2, -1)>(%j) to min affine_map<(d0)[s0] -> (d0 mod 4, 4, s0)>(%j)[%n] {
        "t.use"(%k) : (index) -> ()
      }
    }
    affine.parallel (%j) = (%c3) to (min(%next, %n)) { "t.use"(%j) : (index) -> () }
    affine.if affine_set<(d0, d1, d2)[s0] : (d0 - d1 >= 0, d2 - s0 == 0)>(%next, %n, %i)[%c3] {
      "t.use"() : () -> ()
    } else {}
  }
  return
}
func.func @conditions(%x: f32, %y: f32, %n: index) -> (f32, f32, index) {
  %a = affine.if affine_set<() : (0 == 0)>() -> f32 { affine.yield %x : f32 } else { affine.yield %y : f32 }
  %b = affine.if affine_set<(d0) : (1 == 0)>(%n) -> f32 { affine.yield %x : f32 } else { affine.yield %y : f32 }
  affine.if affine_set<() : (1 == 0)>() { "t.use"() : () -> () }
  %c = affine.apply affine_map<()[s0, s1] -> ((s0 - s0 mod s1) mod s1)>()[%n, %n]
  return %a, %b, %c : f32, f32, index
}
func.func @by_zero(%n: index) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %a = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%c7)[%c0]
  %b = affine.apply affine_map<(d0)[s0] -> (d0 ceildiv s0)>(%c7)[%c0]
  %c = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%c7)[%c0]
  return %a, %b, %c : index, index, index
}

// -----
// CASE: canonical-digits
// ARGS: --allow-unregistered-dialect --canonicalize=test-convergence
// MATCH: canonical
func.func @tail(%a: index, %b: index, %c: index, %n: index) -> (index, index, index) {
  %l = affine.linearize_index disjoint [%a, %b, %c] by (%n, 4, 8) : index
  %d:3 = affine.delinearize_index %l into (2, 6, 8) : index, index, index
  return %d#0, %d#1, %d#2 : index, index, index
}
func.func @overlapping(%a: index, %b: index, %c: index, %n: index) -> (index, index) {
  %l = affine.linearize_index [%a, %b] by (4, 8) : index
  %d:2 = affine.delinearize_index %l into (4, 8) : index, index
  return %d#0, %d#1 : index, index
}
func.func @finer(%a: index, %b: index, %c: index, %n: index) -> (index, index, index, index) {
  %l = affine.linearize_index disjoint [%a, %b, %c] by (2, 32) : index
  %d:4 = affine.delinearize_index %l into (2, 8, 4) : index, index, index, index
  return %d#0, %d#1, %d#2, %d#3 : index, index, index, index
}
func.func @overshoot(%a: index, %b: index, %c: index, %n: index) -> (index, index, index) {
  %l = affine.linearize_index disjoint [%a, %b] by (2, 64) : index
  %d:3 = affine.delinearize_index %l into (2, 16, 8) : index, index, index
  return %d#0, %d#1, %d#2 : index, index, index
}
func.func @whole(%a: index, %b: index, %c: index, %n: index) -> (index) {
  %d:3 = affine.delinearize_index %a into (%n, 4, %b) : index, index, index
  %l = affine.linearize_index [%d#0, %d#1, %d#2] by (4, %b) : index
  return %l : index
}
func.func @head(%a: index, %b: index, %c: index, %n: index) -> (index, index) {
  %d:3 = affine.delinearize_index %a into (3, 4, 8) : index, index, index
  %l = affine.linearize_index [%d#0, %d#1, %b] by (3, 4, 16) : index
  return %l, %d#1 : index, index
}
func.func @last(%a: index, %b: index, %c: index, %n: index) -> (index) {
  %d:3 = affine.delinearize_index %a into (3, 4, 8) : index, index, index
  %l = affine.linearize_index [%b, %d#1, %d#2] by (%n, 4, 8) : index
  return %l : index
}
func.func @middle(%a: index, %b: index, %c: index, %n: index) -> (index) {
  %d:2 = affine.delinearize_index %a into (%n, %b) : index, index
  %l = affine.linearize_index [%c, %d#0, %d#1, %c] by (9, %n, %b, 7) : index
  return %l : index
}
func.func @twice(%a: index, %b: index, %c: index, %n: index) -> (index) {
  %d:4 = affine.delinearize_index %a into (2, 3, 4, 5) : index, index, index, index
  %l = affine.linearize_index [%d#0, %d#1, %c, %d#2, %d#3] by (2, 3, 7, 4, 5) : index
  return %l : index
}
func.func @permuted(%a: index, %b: index, %c: index, %n: index) -> (index) {
  %d:3 = affine.delinearize_index %a into (2, 3, 4) : index, index, index
  %l = affine.linearize_index [%d#0, %d#2, %d#1] by (2, 4, 3) : index
  return %l : index
}
func.func @units(%a: index, %b: index, %c: index, %n: index) -> (index, index, index) {
  %z = arith.constant 0 : index
  %l = affine.linearize_index [%a, %z, %b, %c] by (3, 1, 1, %n) : index
  %k = affine.linearize_index disjoint [%a, %b] by (1, 1) : index
  %j = affine.linearize_index [%z, %a, %b] by (2, 3, 5) : index
  return %l, %k, %j : index, index, index
}
func.func @constants(%a: index, %b: index, %c: index, %n: index) -> (index, index) {
  %z = arith.constant 0 : index
  %t = arith.constant 3 : index
  %l = affine.linearize_index [%t, %t, %z] by (%t, 5) : index
  %k = affine.linearize_index [] by () : index
  return %l, %k : index, index
}
func.func @rejoined(%a: index, %b: index, %c: index, %n: index) -> (index) {
  %d:3 = affine.delinearize_index %a into (4, 5) : index, index, index
  %s = affine.apply affine_map<()[s0, s1, s2, s3] -> ((s0 * 20 + s3 + s1 * 5 + s2) ceildiv 3)>()[%d#0, %d#1, %d#2, %b]
  return %s : index
}

// -----
// CASE: inlined
// ARGS: --allow-unregistered-dialect --inline
// MATCH: canonical
func.func private @fill(%m: memref<?xf32>, %n: index, %f: f32) {
  affine.for %i = 0 to %n { affine.store %f, %m[%i] : memref<?xf32> }
  return
}
func.func @caller(%m: memref<?xf32>, %n: index, %f: f32) {
  func.call @fill(%m, %n, %f) : (memref<?xf32>, index, f32) -> ()
  affine.for %i = 0 to %n { func.call @fill(%m, %i, %f) : (memref<?xf32>, index, f32) -> () }
  return
}

// -----
// CASE: hoisted
// ARGS: --allow-unregistered-dialect --loop-invariant-code-motion --cse --sccp
// MATCH: canonical
func.func @f(%m: memref<?xf32>, %n: index, %f: f32) -> index {
  %c1 = arith.constant 1 : index
  %r = affine.for %i = 0 to %n iter_args(%p = %c1) -> index {
    %g = arith.mulf %f, %f : f32
    affine.parallel (%j) = (0) to (8) {
      %a = affine.load %m[%i] : memref<?xf32>
      %b = affine.load %m[%i] : memref<?xf32>
      %s = arith.addf %a, %b : f32
      %h = arith.addf %g, %f : f32
      "t.use"(%s, %h) : (f32, f32) -> ()
    }
    %q = arith.muli %p, %p : index
    affine.yield %q : index
  }
  return %r : index
}

// -----
// CASE: counter-as-symbol
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.for %i = 0 to 4 { %x = affine.apply affine_map<()[s0] -> (s0)>()[%i] }
  return
}

// -----
// CASE: bound-not-dim
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.for %i = 0 to 4 { %o = "t.make"() : () -> index
  affine.for %j = 0 to affine_map<(d0) -> (d0)>(%o) {} }
  return
}

// -----
// CASE: bound-not-symbol
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.for %i = 0 to 4 { affine.for %j = %i to 9 {} }
  return
}

// -----
// CASE: bound-two-operands
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.for %i = %n, %n to 4 {}
  return
}

// -----
// CASE: bound-dims
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.for %i = affine_map<(d0) -> (d0)>() to 4 {}
  return
}

// -----
// CASE: bound-symbols
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.for %i = affine_map<(d0) -> (d0)>(%n)[%n] to 4 {}
  return
}

// -----
// CASE: bound-prefix
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.for %i = 0 to affine_map<() -> (1, 2)>() {}
  return
}

// -----
// CASE: bound-kind
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.for %i = "a" to 4 {}
  return
}

// -----
// CASE: bound-empty
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.for %i = max affine_map<() -> ()>() to 4 {}
  return
}

// -----
// CASE: no-to
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.for %i = 0 4 {}
  return
}

// -----
// CASE: negative-step
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.for %i = 0 to 4 step -1 {}
  return
}

// -----
// CASE: carried-count
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  %r:2 = affine.for %i = 0 to 4 iter_args(%a = %f) -> (f32, f32) { affine.yield %a, %a : f32, f32 }
  return
}

// -----
// CASE: carried-as-dim
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  %r = affine.for %i = 0 to 4 iter_args(%a = %n) -> index {
  %x = affine.load %m[%a] : memref<4xf32>
  affine.yield %a : index }
  return
}

// -----
// CASE: no-counter
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^bb0(%i: i32):
    affine.yield
  }) : () -> ()
  return
}

// -----
// CASE: extra-argument
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^bb0(%i: index, %j: index):
    affine.yield
  }) : () -> ()
  return
}

// -----
// CASE: yield-count
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.for %i = 0 to 4 { affine.yield %f : f32 }
  return
}

// -----
// CASE: yield-type
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  %r = affine.for %i = 0 to 4 iter_args(%a = %f) -> f32 { affine.yield %n : index }
  return
}

// -----
// CASE: yield-parent
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  "t.region"() ({ affine.yield }) : () -> ()
  return
}

// -----
// CASE: if-not-symbol
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.for %i = 0 to 4 { affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0)>(%i)[%i] {} }
  return
}

// -----
// CASE: if-dims
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0)>()[%n] {}
  return
}

// -----
// CASE: if-no-else
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  %r = affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0)>(%n)[%n] -> f32 { affine.yield %f : f32 }
  return
}

// -----
// CASE: if-arguments
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0)>(%n)[%n] { ^bb0(%a: i32): affine.yield }
  return
}

// -----
// CASE: if-not-set
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.if affine_map<() -> (0)>() {}
  return
}

// -----
// CASE: parallel-counts
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.parallel (%i, %j) = (0) to (4, 4) {}
  return
}

// -----
// CASE: parallel-step
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.parallel (%i) = (0) to (4) step (%n) {}
  return
}

// -----
// CASE: parallel-empty-group
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.parallel (%i) = (max()) to (4) {}
  return
}

// -----
// CASE: parallel-not-dim
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.for %i = 0 to 4 { %o = "t.make"() : () -> index
  affine.parallel (%j) = (0) to (%o) {} }
  return
}

// -----
// CASE: reduction-name
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  %r = affine.parallel (%i) = (0) to (4) reduce ("sum") -> f32 { affine.yield %f : f32 }
  return
}

// -----
// CASE: reduction-missing
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  %r = affine.parallel (%i) = (0) to (4) -> f32 { affine.yield %f : f32 }
  return
}

// -----
// CASE: reduction-type
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  %r = affine.parallel (%i) = (0) to (4) reduce ("addi") -> f32 { affine.yield %f : f32 }
  return
}

// -----
// CASE: load-rank
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  %x = affine.load %m[0, 0] : memref<4xf32>
  return
}

// -----
// CASE: load-subscripts
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  %x = "affine.load"(%m, %n) <{map = affine_map<() -> (0)>}> : (memref<4xf32>, index) -> f32
  return
}

// -----
// CASE: load-type
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  %x = "affine.load"(%m) <{map = affine_map<() -> (0)>}> : (memref<4xf32>) -> i32
  return
}

// -----
// CASE: load-name
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  %x = affine.load %m[d0] : memref<4xf32>
  return
}

// -----
// CASE: load-product
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.for %i = 0 to 4 { %x = affine.load %m[%i * %i] : memref<4xf32> }
  return
}

// -----
// CASE: load-unclosed
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  %x = affine.load %m[symbol(%n] : memref<4xf32>
  return
}

// -----
// CASE: store-not-symbol
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.for %i = 0 to 4 { affine.store %f, %m[symbol(%i)] : memref<4xf32> }
  return
}

// -----
// CASE: store-type
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  "affine.store"(%n, %m) <{map = affine_map<() -> (0)>}> : (index, memref<4xf32>) -> ()
  return
}

// -----
// CASE: vector-element
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  %x = affine.vector_load %m[0] : memref<4xf32>, vector<4xi32>
  return
}

// -----
// CASE: prefetch-not-dim
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.for %i = 0 to 4 { %o = "t.make"() : () -> index
  affine.prefetch %m[%o], read, locality<1>, data : memref<4xf32> }
  return
}

// -----
// CASE: prefetch-rank
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.prefetch %m[], read, locality<1>, data : memref<4xf32>
  return
}

// -----
// CASE: dma-not-dim
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.for %i = 0 to 4 { %o = "t.make"() : () -> index
  affine.dma_start %m[0], %m[%o], %m[0], %n : memref<4xf32>, memref<4xf32>, memref<4xf32> }
  return
}

// -----
// CASE: dma-strides
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.dma_start %m[0], %m[0], %m[0], %n, %n : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return
}

// -----
// CASE: dma-source
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.dma_start %f[0], %m[0], %m[0], %n : f32, memref<4xf32>, memref<4xf32>
  return
}

// -----
// CASE: wait-not-dim
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.for %i = 0 to 4 { %o = "t.make"() : () -> index
  affine.dma_wait %m[%o], %n : memref<4xf32> }
  return
}

// -----
// CASE: wait-tag
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  affine.dma_wait %f[0], %n : f32
  return
}

// -----
// CASE: linearize-count
// ARGS: --allow-unregistered-dialect
// MATCH: error
func.func @f(%m: memref<4xf32>, %n: index, %f: f32) {
  %x = affine.linearize_index [%n] by (2, 3) : index
  return
}

// -----

// CASE: affine-load-from-tensor
// ARGS:
// MATCH: error
func.func @f(%t: tensor<4xf32>) {
  %0 = affine.load %t[0] : tensor<4xf32>
  return
}

// -----

// CASE: linearize-to-integer
// ARGS:
// MATCH: error
func.func @f(%i: index) {
  %0 = affine.linearize_index [%i, %i] by (4) : i32
  return
}
// -----
// CASE: jammed-coalesced-and-multibuffered
// ARGS: --allow-unregistered-dialect --transform-interpreter
// MATCH: canonical
func.func @jammed(%m: memref<7x3xindex>) {
  affine.for %i = 0 to 7 {
    affine.for %j = 0 to 3 {
      affine.store %i, %m[%i, %j] : memref<7x3xindex>
    }
  } {jam}
  return
}
func.func @coalesced(%m: memref<7x3xindex>, %x: index) {
  affine.for %i = 0 to 7 {
    affine.for %j = 0 to 3 {
      affine.store %x, %m[%i, %j] : memref<7x3xindex>
    }
  } {coalesce}
  return
}
func.func @multibuffered(%row: memref<5xi8>) {
  %buffer = memref.alloc() : memref<5xi8>
  affine.for %i = 2 to 30 step 3 {
    memref.copy %row, %buffer : memref<5xi8> to memref<5xi8>
    "t.use"(%buffer) : (memref<5xi8>) -> ()
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %jam = transform.structured.match attributes {jam} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll_and_jam %jam {factor = 3} : !transform.any_op
    %nest = transform.structured.match attributes {coalesce} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.coalesce %nest : (!transform.any_op) -> !transform.any_op
    %alloc = transform.structured.match ops{["memref.alloc"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloc">
    transform.memref.multibuffer %alloc {factor = 3} : (!transform.op<"memref.alloc">) -> !transform.any_op
    transform.yield
  }
}
