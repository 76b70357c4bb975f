// A sum that is kept in memory gets dot products, unless a guard in its loop may protect it.
// RUN: rrc %s -o - --target-triple x86_64-linux-gnu --target-cpu icelake-server -t mlir-scheduled | FileCheck %s
module attributes {transform.with_named_sequence} {

// CHECK-LABEL: func.func @plain
// CHECK: vector.multi_reduction <add>
func.func @plain(%a: memref<8xi8>, %b: memref<8x16xi8>, %c: memref<16xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  scf.for %i = %c0 to %c16 step %c1 {
    scf.for %k = %c0 to %c8 step %c1 {
      %x = memref.load %a[%k] : memref<8xi8>
      %y = memref.load %b[%k, %i] : memref<8x16xi8>
      %sum = memref.load %c[%i] : memref<16xi32>
      %wide_x = arith.extui %x : i8 to i32
      %wide_y = arith.extsi %y : i8 to i32
      %term = arith.muli %wide_x, %wide_y : i32
      %next = arith.addi %sum, %term : i32
      memref.store %next, %c[%i] : memref<16xi32>
    }
  }
  return
}

// CHECK-LABEL: func.func @guarded
// CHECK-NOT: vector.load
// CHECK: cf.assert
// CHECK: vector.load
func.func @guarded(%a: memref<8xi8>, %b: memref<8x16xi8>, %c: memref<?xi32>, %fits: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  scf.for %i = %c0 to %c16 step %c1 {
    scf.for %k = %c0 to %c8 step %c1 {
      cf.assert %fits, "too short"
      %x = memref.load %a[%k] : memref<8xi8>
      %y = memref.load %b[%k, %i] : memref<8x16xi8>
      %sum = memref.load %c[%i] : memref<?xi32>
      %wide_x = arith.extui %x : i8 to i32
      %wide_y = arith.extsi %y : i8 to i32
      %term = arith.muli %wide_x, %wide_y : i32
      %next = arith.addi %sum, %term : i32
      memref.store %next, %c[%i] : memref<?xi32>
    }
  }
  return
}

transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
  %i = transform.rrc.loop "i" in %root
  transform.rrc.vectorize %i width 16
  transform.yield
}

}
