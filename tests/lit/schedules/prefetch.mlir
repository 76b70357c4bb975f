// RUN: rrc-opt %s --split-input-file --transform-interpreter --verify-diagnostics | FileCheck %s

// One hint for each cache line: %a's second load shares the first's, and the vector spans two lines.
// CHECK-LABEL: func.func @lines
// CHECK-SAME:  (%[[A:.*]]: memref<8x?xf64>, %[[B:.*]]: memref<?xf64>, %[[ROW:.*]]: index, %{{.*}}: index)
// CHECK:       scf.for %[[K:.*]] = {{.*}} {
// CHECK-NEXT:    %[[OFFSET:.*]] = arith.constant 80 : index
// CHECK-NEXT:    %[[LATER:.*]] = arith.addi %[[K]], %[[OFFSET]] : index
// CHECK-NEXT:    arith.addi %[[K]], %c7 overflow<nsw>
// CHECK-NEXT:    %[[LATER_FAR:.*]] = arith.addi %[[LATER]], %c8 : index
// CHECK-NEXT:    arith.addi %[[K]], %c8 overflow<nsw>
// CHECK-NEXT:    memref.prefetch %[[A]][%[[ROW]], %[[LATER]]], read, locality<3>, data
// CHECK-NEXT:    memref.load
// CHECK-NEXT:    memref.load
// CHECK-NEXT:    memref.prefetch %[[A]][%[[ROW]], %[[LATER_FAR]]]
// CHECK-NEXT:    memref.load
// CHECK-NEXT:    memref.prefetch %[[A]][%c7, %[[LATER]]]
// CHECK-NEXT:    memref.load
// CHECK-NEXT:    memref.load %[[B]][%[[ROW]]]
// CHECK-NEXT:    memref.prefetch %[[B]][%[[LATER]]]
// CHECK-NEXT:    %[[LINE:.*]] = arith.constant 8 : index
// CHECK-NEXT:    %[[SECOND:.*]] = arith.addi %[[LATER]], %[[LINE]]
// CHECK-NEXT:    memref.prefetch %[[B]][%[[SECOND]]]
// CHECK-NEXT:    vector.load
// CHECK-NEXT:  }
func.func @lines(%a: memref<8x?xf64>, %b: memref<?xf64>, %row: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  scf.for %k = %c0 to %n step %c16 {
    %near = arith.addi %k, %c7 overflow<nsw> : index
    %far = arith.addi %k, %c8 overflow<nsw> : index
    %0 = memref.load %a[%row, %k] : memref<8x?xf64>
    %1 = memref.load %a[%row, %near] : memref<8x?xf64>
    %2 = memref.load %a[%row, %far] : memref<8x?xf64>
    %3 = memref.load %a[%c7, %k] : memref<8x?xf64>
    %4 = memref.load %b[%row] : memref<?xf64>
    %5 = vector.load %b[%k] : memref<?xf64>, vector<16xf64>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.rrc.loops %root : (!transform.any_op) -> !transform.any_op
    transform.rrc.prefetch %loop distance 5 : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

// Nothing that may fail runs early: neither a division by the variable, nor a load of a subscript.
// CHECK-LABEL: func.func @early
// CHECK-SAME:  (%{{.*}}: memref<?xf32>, %[[PLACES:.*]]: memref<?x?xindex>, %[[STEP:.*]]: index, %{{.*}}: index)
// CHECK:       scf.for %[[I:.*]] = {{.*}} {
// CHECK-NEXT:    %[[COUNT:.*]] = arith.constant 3 : index
// CHECK-NEXT:    %[[OFFSET:.*]] = arith.muli %[[STEP]], %[[COUNT]]
// CHECK-NEXT:    %[[LATER:.*]] = arith.addi %[[I]], %[[OFFSET]]
// CHECK-NEXT:    arith.divsi %{{.*}}, %[[I]]
// CHECK-NEXT:    memref.load
// CHECK-NEXT:    affine.apply
// CHECK-NEXT:    memref.load
// CHECK-NEXT:    scf.for %[[J:.*]] = {{.*}} {
// CHECK-NEXT:      memref.prefetch %[[PLACES]][%[[LATER]], %[[J]]]
// CHECK-NEXT:      memref.load %[[PLACES]]
// CHECK-NEXT:      memref.load
// CHECK-NEXT:    }
func.func @early(%a: memref<?xf32>, %places: memref<?x?xindex>, %step: index, %n: index) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %step {
    %quotient = arith.divsi %n, %i : index
    %0 = memref.load %a[%quotient] : memref<?xf32>
    %rest = affine.apply affine_map<()[s] -> (100 mod s)>()[%i]
    %2 = memref.load %a[%rest] : memref<?xf32>
    scf.for %j = %c1 to %n step %c1 {
      %place = memref.load %places[%i, %j] : memref<?x?xindex>
      %1 = memref.load %a[%place] : memref<?xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i, %j = transform.rrc.loops %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %distance = transform.param.constant 3 -> !transform.any_param
    transform.rrc.prefetch %i distance %distance : (!transform.any_op, !transform.any_param) -> ()
    // The handles are still valid.
    transform.annotate %j "inner" : !transform.any_op
    transform.yield
  }
}

// -----

// From a narrow, unsigned loop over tiles to a conditional load in the next tile. Strided
// neighbours do not share a line.
// CHECK-LABEL: func.func @tiles
// CHECK:       scf.for unsigned %[[TILE:.*]] = {{.*}} : i8 {
// CHECK:         %[[NEXT:.*]] = arith.addi %[[TILE]], %c4_i8_{{.*}} : i8
// CHECK:         scf.for unsigned %[[I:.*]] = {{.*}} : i8 {
// CHECK-NEXT:      %[[SHIFT:.*]] = arith.subi %[[NEXT]], %[[TILE]]
// CHECK-NEXT:      %[[LATER:.*]] = arith.addi %[[I]], %[[SHIFT]]
// CHECK-NEXT:      %[[INDEX:.*]] = arith.index_castui %[[LATER]]
// CHECK:           scf.if
// CHECK-NEXT:        memref.prefetch %{{.*}}[%[[INDEX]]]
// CHECK-NEXT:        memref.load
// CHECK-NEXT:        memref.prefetch
func.func @tiles(%a: memref<?xf32, strided<[64]>>, %n: i8, %wanted: i1) {
  %c1 = arith.constant 1 : i8
  %c4 = arith.constant 4 : i8
  %one = arith.constant 1 : index
  scf.for unsigned %tile = %c1 to %n step %c4 : i8 {
    %end = arith.addi %tile, %c4 : i8
    scf.for unsigned %i = %tile to %end step %c1 : i8 {
      %index = arith.index_castui %i : i8 to index
      %next = arith.addi %index, %one : index
      scf.if %wanted {
        %0 = memref.load %a[%index] : memref<?xf32, strided<[64]>>
        %1 = memref.load %a[%next] : memref<?xf32, strided<[64]>>
      }
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %tile, %i = transform.rrc.loops %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.rrc.prefetch %tile distance 1 : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

// CHECK-LABEL:    func.func @vast
// CHECK-COUNT-16: memref.prefetch
// CHECK-NEXT:     vector.load
func.func @vast(%a: memref<?xf32>, %n: index) {
  scf.for %i = %n to %n step %n {
    %0 = vector.load %a[%i] : memref<?xf32>, vector<4000000000xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.rrc.loops %root : (!transform.any_op) -> !transform.any_op
    transform.rrc.prefetch %loop distance 1 : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @idle
// CHECK:       scf.for
// CHECK-NEXT:    arith.addi
// CHECK-NEXT:    memref.load
// CHECK-NEXT:    memref.store
// CHECK-NEXT:  }
func.func @idle(%a: memref<?xf32>, %n: index) {
  %c1 = arith.constant 1 : index
  // expected-note @below {{no load here has a subscript that can be computed for a later iteration}}
  scf.for %i = %c1 to %n step %c1 {
    %next = arith.addi %i, %c1 : index
    %0 = memref.load %a[%c1] : memref<?xf32>
    memref.store %0, %a[%next] : memref<?xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.rrc.loops %root : (!transform.any_op) -> !transform.any_op
    // expected-warning @below {{prefetching has no effect}}
    transform.rrc.prefetch %loop distance 4 : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

// expected-note @below {{this is 'builtin.module', not 'scf.for'}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{failed to prefetch}}
    transform.rrc.prefetch %root distance 4 : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{`distance` needs at least 1, but got 0}}
    transform.rrc.prefetch %root distance 0 : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-error @below {{requires zero results}}
    %loop = transform.rrc.prefetch %root distance 4 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
