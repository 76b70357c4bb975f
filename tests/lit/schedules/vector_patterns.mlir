// RUN: rrc-opt %s --transform-interpreter=entry-point=fuse | FileCheck %s --check-prefix=FUSED
// RUN: not rrc-opt %s --transform-interpreter=entry-point=fuse --schedule-checks=strict 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: not rrc-opt %s --transform-interpreter=entry-point=force 2>&1 | FileCheck %s --check-prefix=UNSAFE
// RUN: rrc-opt %s --transform-interpreter=entry-point=force --schedule-checks=off | FileCheck %s --check-prefix=FORCED
// RUN: not rrc-opt %s --transform-interpreter=entry-point=unroll 2>&1 | FileCheck %s --check-prefix=HUGE
// RUN: not rrc-opt %s --transform-interpreter=entry-point=circle 2>&1 | FileCheck %s --check-prefix=CIRCLE
// RUN: rrc-opt %s --transform-interpreter=entry-point=scalable | FileCheck %s --check-prefix=SCALABLE
// RUN: rrc-opt %s --transform-interpreter=entry-point=loops | FileCheck %s --check-prefix=STACK

// FUSED-COUNT-2: vector.outerproduct
// STRICT: error: failed to apply a pattern
// STRICT: note: these floats would round differently
func.func @matvec(%a: vector<2x2xf32>, %b: vector<2xf32>, %c: vector<2xf32>) -> vector<2xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<2x2xf32>, vector<2xf32> into vector<2xf32>
  return %r : vector<2xf32>
}

// UNSAFE: note: this transfer is not known to be in bounds
// FORCED: vector.transfer_read {{.*}} {in_bounds = [true]}
func.func @edge(%m: memref<?xf32>, %i: index, %p: f32) -> vector<4xf32> {
  %r = vector.transfer_read %m[%i], %p : memref<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// HUGE: note: {{.*}} would pass the schedule's budget
// HUGE: note: vector<4096x4096xi8> has more than the 1048576 lanes that can be taken apart
func.func @large(%a: vector<1024x1024xi8>) -> vector<1024x1024xi8> {
  %r = vector.transpose %a, [1, 0] : vector<1024x1024xi8> to vector<1024x1024xi8>
  return %r : vector<1024x1024xi8>
}

// Canonicalization turns the shuffle back into an interleave.
// CIRCLE: error: greedy pattern application failed
func.func @zip(%a: vector<2xi8>, %b: vector<2xi8>) -> vector<4xi8> {
  %r = vector.interleave %a, %b : vector<2xi8> -> vector<4xi8>
  return %r : vector<4xi8>
}

// How many rows these have depends on the machine.
// SCALABLE:      vector.broadcast {{.*}} to vector<[2]x4xi32>
// SCALABLE-NEXT: vector.multi_reduction {{.*}} vector<[2]x4xi32> to vector<4xi32>
func.func @rows(%a: vector<4xi32>, %c: vector<4xi32>) -> vector<4xi32> {
  %b = vector.broadcast %a : vector<4xi32> to vector<[2]x4xi32>
  %r = vector.multi_reduction <add>, %b, %c [0] : vector<[2]x4xi32> to vector<4xi32>
  return %r : vector<4xi32>
}

// A buffer stays in a loop only if that cannot exhaust the stack.
// STACK-LABEL: func.func @fill
// STACK:       memref.alloca() : memref<vector<2x8xf32>>
// STACK:       scf.for
// STACK-NEXT:    memref.alloca() : memref<vector<2x4xf32>>
func.func @fill(%m: memref<?x?xf32>, %few: vector<2x4xf32>, %many: vector<2x8xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %n = arith.constant 1000000 : index
  scf.for %i = %c0 to %c8 step %c2 {
    vector.transfer_write %few, %m[%i, %c0] {permutation_map = affine_map<(i, j) -> (j, i)>} : vector<2x4xf32>, memref<?x?xf32>
  }
  scf.for %i = %c0 to %n step %c2 {
    vector.transfer_write %many, %m[%i, %c0] {in_bounds = [true, true]} : vector<2x8xf32>, memref<?x?xf32>
  }
  return
}

func.func @larger(%a: vector<4096x4096xi8>) -> vector<4096x4096xi8> {
  %r = vector.transpose %a, [1, 0] : vector<4096x4096xi8> to vector<4096x4096xi8>
  return %r : vector<4096x4096xi8>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @fuse(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_contraction
    } : !op
    transform.yield
  }
  transform.named_sequence @force(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "force-in-bounds"
    } : !op
    transform.yield
  }
  transform.named_sequence @unroll(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_transpose
    } : !op
    transform.yield
  }
  transform.named_sequence @circle(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.interleave_to_shuffle
      transform.apply_patterns.canonicalization
    } : !op
    transform.yield
  }
  transform.named_sequence @scalable(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_broadcast
      transform.apply_patterns.vector.lower_multi_reduction
    } : !op
    transform.yield
  }
  transform.named_sequence @loops(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.transfer_to_scf
    } : !op
    transform.yield
  }
}
