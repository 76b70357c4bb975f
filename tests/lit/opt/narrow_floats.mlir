// The casts of f4E2M1FN and f8E8M0FNU, once expanded, fold to the right numbers.
// RUN: rrc-opt %s --arith-expand="include-f4e2m1 include-f8e8m0" --inline | FileCheck %s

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

func.func private @narrow(%wide: f32) -> i4 {
  %narrow = arith.truncf %wide : f32 to f4E2M1FN
  %bits = arith.bitcast %narrow : f4E2M1FN to i4
  return %bits : i4
}

// A tie goes to the even code, and what is too large to the largest.
// CHECK-LABEL: @narrowed
// CHECK: return %c0_i4, %c1_i4, %c2_i4, %c4_i4, %c6_i4, %c7_i4, %c-7_i4, %c-1_i4 :
func.func @narrowed() -> (i4, i4, i4, i4, i4, i4, i4, i4) {
  %x0 = arith.constant 0.25 : f32
  %0 = func.call @narrow(%x0) : (f32) -> i4
  %x1 = arith.constant 0.26 : f32
  %1 = func.call @narrow(%x1) : (f32) -> i4
  %x2 = arith.constant 0.75 : f32
  %2 = func.call @narrow(%x2) : (f32) -> i4
  %x3 = arith.constant 2.5 : f32
  %3 = func.call @narrow(%x3) : (f32) -> i4
  %x4 = arith.constant 5.0 : f32
  %4 = func.call @narrow(%x4) : (f32) -> i4
  %x5 = arith.constant 100.0 : f32
  %5 = func.call @narrow(%x5) : (f32) -> i4
  %x6 = arith.constant -0.5 : f32
  %6 = func.call @narrow(%x6) : (f32) -> i4
  %x7 = arith.constant -5.5 : f32
  %7 = func.call @narrow(%x7) : (f32) -> i4
  return %0, %1, %2, %3, %4, %5, %6, %7 : i4, i4, i4, i4, i4, i4, i4, i4
}

func.func private @narrow_double(%wide: f64) -> i4 {
  %narrow = arith.truncf %wide : f64 to f4E2M1FN
  %bits = arith.bitcast %narrow : f4E2M1FN to i4
  return %bits : i4
}

// In an f32 it would be a tie.
// CHECK-LABEL: @rounded_once
// CHECK: return %c1_i4
func.func @rounded_once() -> i4 {
  %x = arith.constant 0.250000000001 : f64
  %0 = func.call @narrow_double(%x) : (f64) -> i4
  return %0 : i4
}

func.func private @widen_scale(%bits: vector<3xi8>) -> vector<3xf32> {
  %narrow = arith.bitcast %bits : vector<3xi8> to vector<3xf8E8M0FNU>
  %wide = arith.extf %narrow : vector<3xf8E8M0FNU> to vector<3xf32>
  return %wide : vector<3xf32>
}

// CHECK-LABEL: @scales
// CHECK: dense<[5.877{{[0-9]*}}{{e|E}}-39, 1.175{{[0-9]*}}{{e|E}}-38, 1.000000e+00]>
func.func @scales() -> vector<3xf32> {
  %bits = arith.constant dense<[0, 1, 127]> : vector<3xi8>
  %wide = func.call @widen_scale(%bits) : (vector<3xi8>) -> vector<3xf32>
  return %wide : vector<3xf32>
}
