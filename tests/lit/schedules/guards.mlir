// RUN: rrc-opt %s --split-input-file --transform-interpreter --verify-diagnostics

// Fusion would lift a store over the test of its buffer's size.
func.func @f(%a: memref<?xi64>, %n: index, %d: i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %own = memref.alloca() : memref<8xi64>
  scf.for %i = %c0 to %c8 step %c1 {
    memref.store %d, %own[%i] : memref<8xi64>
  } {first}
  %size = memref.dim %a, %c0 : memref<?xi64>
  %fits = arith.cmpi sge, %size, %c8 : index
  // expected-note @below {{that guard is here}}
  cf.assert %fits, "too short"
  scf.for %i = %c0 to %c8 step %c1 {
    // expected-note @below {{this would come to run before a guard}}
    memref.store %d, %a[%i] : memref<?xi64>
  } {second}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %first = transform.structured.match attributes {first} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %second = transform.structured.match attributes {second} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    // expected-error @below {{operations cannot be fused}}
    %fused = transform.loop.fuse_sibling %second into %first : (!transform.op<"scf.for">, !transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}

// -----

// The other way round, the store stays behind that test.
func.func @f(%a: memref<?xi64>, %n: index, %d: i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %own = memref.alloca() : memref<8xi64>
  scf.for %i = %c0 to %c8 step %c1 {
    memref.store %d, %own[%i] : memref<8xi64>
  } {first}
  %size = memref.dim %a, %c0 : memref<?xi64>
  %fits = arith.cmpi sge, %size, %c8 : index
  cf.assert %fits, "too short"
  scf.for %i = %c0 to %c8 step %c1 {
    memref.store %d, %a[%i] : memref<?xi64>
  } {second}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %first = transform.structured.match attributes {first} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %second = transform.structured.match attributes {second} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %fused = transform.loop.fuse_sibling %first into %second : (!transform.op<"scf.for">, !transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}

// -----

// The first loop tests every index before the second uses any.
func.func @f(%a: memref<?xi64>, %n: index, %d: i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %own = memref.alloca() : memref<8xi64>
  %size = memref.dim %a, %c0 : memref<?xi64>
  scf.for %i = %c0 to %n step %c1 {
    %inside = arith.cmpi ult, %i, %size : index
    // expected-note @below {{that guard is here}}
    cf.assert %inside, "out of bounds"
  } {first}
  scf.for %i = %c0 to %n step %c1 {
    %last = arith.subi %n, %c1 : index
    %k = arith.subi %last, %i : index
    // expected-note @below {{this would come to run before a guard}}
    memref.store %d, %a[%k] : memref<?xi64>
  } {second}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %first = transform.structured.match attributes {first} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %second = transform.structured.match attributes {second} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    // expected-error @below {{operations cannot be fused}}
    %fused = transform.loop.fuse_sibling %first into %second : (!transform.op<"scf.for">, !transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}

// -----

// A loop that has a guard of its own needs no other.
func.func @f(%a: memref<?xi64>, %n: index, %d: i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %own = memref.alloca() : memref<8xi64>
  %size = memref.dim %a, %c0 : memref<?xi64>
  scf.for %i = %c0 to %n step %c1 {
    %inside = arith.cmpi ult, %i, %size : index
    cf.assert %inside, "out of bounds"
  } {first}
  scf.for %i = %c0 to %n step %c1 {
    %inside = arith.cmpi ult, %i, %size : index
    cf.assert %inside, "out of bounds"
    memref.store %d, %a[%i] : memref<?xi64>
  } {second}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %first = transform.structured.match attributes {first} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %second = transform.structured.match attributes {second} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %fused = transform.loop.fuse_sibling %second into %first : (!transform.op<"scf.for">, !transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}

// -----

// Pipelining would give the load an earlier stage than its guard.
func.func @f(%a: memref<?xi64>, %n: index, %d: i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %own = memref.alloca() : memref<8xi64>
  %zero = arith.constant 0 : i64
  scf.for %i = %c0 to %c8 step %c1 {
    %size = memref.dim %a, %c0 : memref<?xi64>
    %inside = arith.cmpi ult, %i, %size : index
    %nonzero = arith.cmpi ne, %d, %zero : i64
    %safe = arith.andi %inside, %nonzero : i1
    // expected-note @below {{that guard is here}}
    cf.assert %safe, "unsafe"
    // expected-note @below {{this would come to run before a guard}}
    %v = memref.load %a[%i] : memref<?xi64>
  } {first}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match attributes {first} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    // expected-error @below {{failed to apply}}
    %kernel = transform.loop.pipeline %loop {iteration_interval = 1} : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}

// -----

// The same goes for a division.
func.func @f(%a: memref<?xi64>, %n: index, %d: i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %own = memref.alloca() : memref<8xi64>
  %zero = arith.constant 0 : i64
  scf.for %i = %c0 to %c8 step %c1 {
    %size = memref.dim %a, %c0 : memref<?xi64>
    %inside = arith.cmpi ult, %i, %size : index
    %nonzero = arith.cmpi ne, %d, %zero : i64
    %safe = arith.andi %inside, %nonzero : i1
    // expected-note @below {{that guard is here}}
    cf.assert %safe, "unsafe"
    // expected-note @below {{this would come to run before a guard}}
    %v = arith.divui %d, %d : i64
  } {first}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match attributes {first} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    // expected-error @below {{failed to apply}}
    %kernel = transform.loop.pipeline %loop {iteration_interval = 1} : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}

// -----

// A load that is in bounds anyway may overtake.
func.func @f(%a: memref<?xi64>, %n: index, %d: i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %own = memref.alloca() : memref<8xi64>
  %zero = arith.constant 0 : i64
  scf.for %i = %c0 to %c8 step %c1 {
    %size = memref.dim %a, %c0 : memref<?xi64>
    %inside = arith.cmpi ult, %i, %size : index
    %nonzero = arith.cmpi ne, %d, %zero : i64
    %safe = arith.andi %inside, %nonzero : i1
    cf.assert %safe, "unsafe"
    %v = memref.load %own[%i] : memref<8xi64>
  } {first}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match attributes {first} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %kernel = transform.loop.pipeline %loop {iteration_interval = 1} : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}

// -----

// An affine map may divide, and so may need a guard too.
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %own = memref.alloca() : memref<8xindex>
  scf.for %i = %c0 to %c8 step %c1 {
  } {first}
  %divides = arith.cmpi sgt, %n, %c0 : index
  // expected-note @below {{that guard is here}}
  cf.assert %divides, "no divisor"
  scf.for %i = %c0 to %c8 step %c1 {
    // expected-note @below {{this would come to run before a guard}}
    %rest = affine.apply affine_map<(i)[n] -> (i mod n)>(%i)[%n]
    memref.store %rest, %own[%i] : memref<8xindex>
  } {second}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %first = transform.structured.match attributes {first} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    %second = transform.structured.match attributes {second} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    // expected-error @below {{operations cannot be fused}}
    %fused = transform.loop.fuse_sibling %second into %first : (!transform.op<"scf.for">, !transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}
