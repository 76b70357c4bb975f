// RUN: rrc-opt %s --split-input-file --canonicalize --verify-diagnostics | FileCheck %s

// Only dense data and poison have lanes that a fold can read.
// CHECK-LABEL: @shuffle_of_sparse_data
// CHECK:         vector.shuffle
// CHECK:         vector.shuffle
func.func @shuffle_of_sparse_data() -> (vector<2xi32>, vector<2xi32>) {
  %sparse = arith.constant sparse<[[0]], [5]> : vector<2xi32>
  %dense = arith.constant dense<[1, 2]> : vector<2xi32>
  %mixed = vector.shuffle %sparse, %dense [0, 3] : vector<2xi32>, vector<2xi32>
  %alone = vector.shuffle %sparse, %sparse [1, 0] : vector<2xi32>, vector<2xi32>
  return %mixed, %alone : vector<2xi32>, vector<2xi32>
}

// -----

// A cast stays for the ops that would be invalid without it.
// CHECK-LABEL: @needed_casts
// CHECK:         vector.load {{.*}} : memref<8xf32>, vector<2xf32>
// CHECK:         vector.store {{.*}} : memref<8xf32>, vector<2xf32>
// CHECK:         vector.store {{.*}} : memref<4xf32>, vector<2xf32>
// CHECK:         memref.copy {{.*}} : memref<8xf32> to memref<?xf32>
func.func @needed_casts(%strided: memref<8xf32, strided<[?]>>, %short: memref<4xf32>, %i: index) {
  %dense = memref.cast %strided : memref<8xf32, strided<[?]>> to memref<8xf32>
  %unsized = memref.cast %short : memref<4xf32> to memref<?xf32>
  %v = vector.load %dense[%i] : memref<8xf32>, vector<2xf32>
  vector.store %v, %dense[%i] : memref<8xf32>, vector<2xf32>
  vector.store %v, %unsized[%i] : memref<?xf32>, vector<2xf32>
  memref.copy %dense, %unsized : memref<8xf32> to memref<?xf32>
  return
}

// -----

// Merged constants that wrap take the promise not to wrap with them.
// CHECK-LABEL: @overflow_flags
// CHECK:         arith.addi %arg0, %c57_i8 : i8
// CHECK-NEXT:    arith.subi %arg0, %c-128_i8 overflow<nuw> : i8
// CHECK-NEXT:    arith.subi %c8_i8, %arg0 overflow<nsw> : i8
// CHECK-NEXT:    arith.addi %arg0, %c-127_i8 : i8
// CHECK-NEXT:    arith.addi %arg0, %c63_i8 overflow<nsw, nuw> : i8
func.func @overflow_flags(%x: i8) -> (i8, i8, i8, i8, i8) {
  %c1 = arith.constant 1 : i8
  %c64 = arith.constant 64 : i8
  %c128 = arith.constant 128 : i8
  %c200 = arith.constant 200 : i8
  %a0 = arith.subi %x, %c200 overflow<nuw> : i8
  %a = arith.addi %a0, %c1 overflow<nuw> : i8
  %b0 = arith.subi %x, %c64 overflow<nsw, nuw> : i8
  %b = arith.subi %b0, %c64 overflow<nsw, nuw> : i8
  %c0 = arith.subi %c200, %x overflow<nsw, nuw> : i8
  %c = arith.addi %c0, %c64 overflow<nsw, nuw> : i8
  %d0 = arith.subi %x, %c128 overflow<nsw> : i8
  %d = arith.addi %d0, %c1 overflow<nsw> : i8
  %e0 = arith.addi %x, %c64 overflow<nsw, nuw> : i8
  %e = arith.subi %e0, %c1 overflow<nsw, nuw> : i8
  return %a, %b, %c, %d, %e : i8, i8, i8, i8, i8
}

// -----

func.func @case_with_an_argument() -> index {
  %c1 = arith.constant 1 : index
  // expected-error @+1 {{region #1 should have no arguments}}
  %r = scf.index_switch %c1 -> index
  case 1 {
  ^bb0(%a: index):
    scf.yield %a : index
  }
  default {
    scf.yield %c1 : index
  }
  return %r : index
}
