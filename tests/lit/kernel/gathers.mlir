// RUN: rrc-opt %s --rrc-merge-gathers | FileCheck %s

// CHECK-LABEL: @neighbours
// CHECK-NOT: memref.load
// CHECK-COUNT-2: vector.load {{.*}} vector<2xf64>
// CHECK: vector.shuffle {{.*}} [0, 2]
// CHECK: vector.shuffle {{.*}} [1, 3]
func.func @neighbours(%m: memref<8x8xf64>, %a: index, %b: index, %j: index)
    -> (vector<2xf64>, vector<2xf64>) {
  %c1 = arith.constant 1 : index
  %k = arith.addi %j, %c1 : index
  %0 = memref.load %m[%a, %j] : memref<8x8xf64>
  %1 = memref.load %m[%b, %j] : memref<8x8xf64>
  %left = vector.from_elements %0, %1 : vector<2xf64>
  %2 = memref.load %m[%a, %k] : memref<8x8xf64>
  %3 = memref.load %m[%b, %k] : memref<8x8xf64>
  %right = vector.from_elements %2, %3 : vector<2xf64>
  return %left, %right : vector<2xf64>, vector<2xf64>
}

// CHECK-LABEL: @a_store_between
// CHECK-NOT: vector.load
func.func @a_store_between(%m: memref<8x8xf64>, %a: index, %b: index, %j: index)
    -> (vector<2xf64>, vector<2xf64>) {
  %c1 = arith.constant 1 : index
  %k = arith.addi %j, %c1 : index
  %0 = memref.load %m[%a, %j] : memref<8x8xf64>
  %1 = memref.load %m[%b, %j] : memref<8x8xf64>
  %left = vector.from_elements %0, %1 : vector<2xf64>
  %x = arith.constant 1.0 : f64
  memref.store %x, %m[%c1, %c1] : memref<8x8xf64>
  %2 = memref.load %m[%a, %k] : memref<8x8xf64>
  %3 = memref.load %m[%b, %k] : memref<8x8xf64>
  %right = vector.from_elements %2, %3 : vector<2xf64>
  return %left, %right : vector<2xf64>, vector<2xf64>
}

// CHECK-LABEL: @other_rows
// CHECK-NOT: vector.load
func.func @other_rows(%m: memref<8x8xf64>, %a: index, %b: index, %j: index)
    -> (vector<2xf64>, vector<2xf64>) {
  %c1 = arith.constant 1 : index
  %k = arith.addi %j, %c1 : index
  %0 = memref.load %m[%a, %j] : memref<8x8xf64>
  %1 = memref.load %m[%b, %j] : memref<8x8xf64>
  %left = vector.from_elements %0, %1 : vector<2xf64>
  %2 = memref.load %m[%b, %k] : memref<8x8xf64>
  %3 = memref.load %m[%a, %k] : memref<8x8xf64>
  %right = vector.from_elements %2, %3 : vector<2xf64>
  return %left, %right : vector<2xf64>, vector<2xf64>
}
