// RUN: rrc-opt %s --split-input-file --transform-interpreter --verify-diagnostics | FileCheck %s

// Two nests in a time loop. After a skew the second nest lags behind the first.
// CHECK-LABEL: t.tile: for
// CHECK:         i.tile: for
// CHECK-NEXT:      t: for
// CHECK-NEXT:        i: for
// CHECK-NEXT:        k: for
func.func @two_nests(%a: memref<64xf32> {llvm.noalias}, %b: memref<64xf32>, %steps: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c63 = arith.constant 63 : index
  scf.for %t = %c0 to %steps step %c1 {
    scf.for %i = %c1 to %c63 step %c1 {
      %next = arith.addi %i, %c1 : index
      %v = memref.load %a[%next] : memref<64xf32>
      memref.store %v, %b[%i] : memref<64xf32>
    }
    scf.for %k = %c1 to %c63 step %c1 {
      %next = arith.addi %k, %c1 : index
      %v = memref.load %b[%next] : memref<64xf32>
      memref.store %v, %a[%k] : memref<64xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %t = transform.rrc.loop "t" in %root
    %i = transform.rrc.loop "i" in %root
    %k = transform.rrc.loop "k" in %root
    %two = transform.param.constant 2 -> !transform.param<i64>
    transform.rrc.skew %i by %t factor %two
    transform.rrc.skew %k by %t factor 2
    transform.rrc.tile %t sizes [4, 8]
    transform.rrc.show %root
    transform.yield
  }
}

// -----

// The same without the skew.
func.func @two_nests(%a: memref<64xf32> {llvm.noalias}, %b: memref<64xf32>, %steps: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c63 = arith.constant 63 : index
  scf.for %t = %c0 to %steps step %c1 {
    // expected-note @below {{skewing `i` by `t`}}
    scf.for %i = %c1 to %c63 step %c1 {
      %next = arith.addi %i, %c1 : index
      // expected-note @below {{may read what an earlier iteration wrote}}
      %v = memref.load %a[%next] : memref<64xf32>
      memref.store %v, %b[%i] : memref<64xf32>
    }
    scf.for %k = %c1 to %c63 step %c1 {
      %next = arith.addi %k, %c1 : index
      %v = memref.load %b[%next] : memref<64xf32>
      // expected-note @below {{that write is here}}
      memref.store %v, %a[%k] : memref<64xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %t = transform.rrc.loop "t" in %root
    // expected-error @below {{failed to tile}}
    transform.rrc.tile %t sizes [4, 8]
    transform.yield
  }
}

// -----

// Each statement needs what the other has just stored.
func.func @f(%a: memref<?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-note @below {{the dependences leave 1 group of statements here, not 2}}
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %a[%c0] : memref<?xf32>
    memref.store %v, %a[%c1] : memref<?xf32>
    %w = memref.load %a[%c1] : memref<?xf32>
    memref.store %w, %a[%c0] : memref<?xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i = transform.rrc.loop "i" in %root
    // expected-error @below {{failed to distribute}}
    %first, %second = transform.rrc.distribute %i
    transform.yield
  }
}

// -----

// A skew takes a loop around its target.
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-note @below {{no loop of the second handle is around this}}
  scf.for %t = %c0 to %n step %c1 {
    scf.for %i = %c0 to %n step %c1 {
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %t = transform.rrc.loop "t" in %root
    %i = transform.rrc.loop "i" in %root
    // expected-error @below {{failed to skew}}
    transform.rrc.skew %t by %i
    transform.yield
  }
}

// -----

// One sum of floats over both loops has one order.
func.func @f(%n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %t = %c0 to %n step %c1 iter_args(%outer = %x) -> f32 {
    %row = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %outer) -> f32 {
      // expected-note @below {{changes the rounding}}
      %next = arith.addf %sum, %x : f32
      scf.yield %next : f32
    }
    scf.yield %row : f32
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %t = transform.rrc.loop "t" in %root
    // expected-error @below {{failed to tile}}
    transform.rrc.tile %t sizes [4, 8]
    transform.yield
  }
}

// -----

// The buffers of these steps cannot take turns, since they grow.
func.func @f(%start: memref<?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %t = %c0 to %n step %c1 iter_args(%old = %start) -> memref<?xf32> {
    // expected-note @below {{cannot reuse the buffer of `%old`}}
    %new = memref.alloc(%t) : memref<?xf32>
    scf.for %i = %c0 to %t step %c1 {
      %v = memref.load %old[%c0] : memref<?xf32>
      memref.store %v, %new[%i] : memref<?xf32>
    }
    memref.dealloc %old : memref<?xf32>
    scf.yield %new : memref<?xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %t = transform.rrc.loop "t" in %root
    // expected-error @below {{failed to tile}}
    transform.rrc.tile %t sizes [4, 8]
    transform.yield
  }
}

// -----

// The rows of a sparse matrix have no range that is known beforehand.
func.func @f(%ends: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %t = %c0 to %n step %c1 {
    %end = memref.load %ends[%t] : memref<?xindex>
    // expected-note @below {{must be computed from the counters, without a load}}
    scf.for %i = %c0 to %end step %c1 {
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %t = transform.rrc.loop "t" in %root
    // expected-error @below {{failed to tile}}
    transform.rrc.tile %t sizes [4, 8]
    transform.yield
  }
}
