// The casts of f4E2M1FN, once expanded, fold to the right numbers.
// RUN: rrc-opt %s --arith-expand=include-f4e2m1 --inline | FileCheck %s

func.func private @widen(%bits: vector<10xi4>) -> vector<10xf32> {
  %narrow = arith.bitcast %bits : vector<10xi4> to vector<10xf4E2M1FN>
  %wide = arith.extf %narrow : vector<10xf4E2M1FN> to vector<10xf32>
  return %wide : vector<10xf32>
}

// CHECK-LABEL: @widened
// CHECK: dense<[0.000000e+00, 5.000000e-01, 1.000000e+00, 1.500000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00, 6.000000e+00, -0.000000e+00, -6.000000e+00]>
func.func @widened() -> vector<10xf32> {
  %bits = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7, -8, -1]> : vector<10xi4>
  %wide = func.call @widen(%bits) : (vector<10xi4>) -> vector<10xf32>
  return %wide : vector<10xf32>
}

func.func private @narrow(%wide: vector<8xf32>) -> vector<8xi4> {
  %narrow = arith.truncf %wide : vector<8xf32> to vector<8xf4E2M1FN>
  %bits = arith.bitcast %narrow : vector<8xf4E2M1FN> to vector<8xi4>
  return %bits : vector<8xi4>
}

// A tie goes to the even code, and what is too large to the largest.
// CHECK-LABEL: @narrowed
// CHECK: dense<[0, 1, 2, 4, 6, 7, -7, -1]>
func.func @narrowed() -> vector<8xi4> {
  %wide = arith.constant dense<[0.25, 0.26, 0.75, 2.5, 5.0, 100.0, -0.5, -5.5]> : vector<8xf32>
  %bits = func.call @narrow(%wide) : (vector<8xf32>) -> vector<8xi4>
  return %bits : vector<8xi4>
}
