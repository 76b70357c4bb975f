// A transfer leaves a loop under the tests that this needs, and under no others.
// RUN: rrc-opt %s --transform-interpreter | FileCheck %s
// RUN: rrc-opt %s --transform-interpreter --schedule-checks=strict | FileCheck %s --check-prefix=STRICT

// CHECK-LABEL: func.func @may_not_run
// CHECK:         %[[RUNS:.*]] = arith.cmpi slt, %c0, %arg1
// CHECK-NEXT:    scf.if %[[RUNS]]
// CHECK-NEXT:      vector.transfer_read
// CHECK-NEXT:      scf.for {{.*}} iter_args
func.func @may_not_run(%m: memref<?xf32>, %n: index, %pad: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %v = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
    %w = arith.mulf %v, %v : vector<4xf32>
    vector.transfer_write %w, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  }
  return
}

// CHECK-LABEL: func.func @may_overlap
// CHECK:         memref.extract_aligned_pointer_as_index
// CHECK:         scf.if
// CHECK:           affine.for {{.*}} iter_args
// CHECK:         } else {
// STRICT-LABEL: func.func @may_overlap
// STRICT:         affine.for %{{.*}} = 0 to 8 {
func.func @may_overlap(%sum: memref<4xf32>, %terms: memref<8x4xf32>, %pad: f32) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 8 {
    %v = vector.transfer_read %sum[%c0], %pad : memref<4xf32>, vector<4xf32>
    %t = vector.transfer_read %terms[%i, %c0], %pad : memref<8x4xf32>, vector<4xf32>
    %w = arith.addf %v, %t : vector<4xf32>
    vector.transfer_write %w, %sum[%c0] : vector<4xf32>, memref<4xf32>
  }
  return
}

// CHECK-LABEL: func.func @guarded
// CHECK:         cf.assert
// CHECK-NEXT:    vector.transfer_read
func.func @guarded(%m: memref<?xf32>, %fits: i1, %pad: f32) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 8 {
    cf.assert %fits, "too short"
    %v = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
    %w = arith.mulf %v, %v : vector<4xf32>
    vector.transfer_write %w, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.hoist_redundant_vector_transfers %all : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
