// A size that is 1 only at run time gives a collapsed dimension the stride of the one before it.
// RUN: rrc run %s | FileCheck %s
// RUN: rrc-opt %s --expand-strided-metadata -o %t.mlir && rrc run %t.mlir | FileCheck %s

// CHECK:      4
// CHECK-NEXT: 4
func.func @f(%a: memref<?x?xi32, strided<[?, ?]>>) attributes {no_inline} {
  %c1 = arith.constant 1 : index
  %l = memref.collapse_shape %a [[0, 1]] : memref<?x?xi32, strided<[?, ?]>> into memref<?xi32, strided<[?]>>
  %x = memref.load %l[%c1] : memref<?xi32, strided<[?]>>
  vector.print %x : i32
  return
}
func.func @g(%a: memref<4x4xi32>, %n: index) attributes {no_inline} {
  %c1 = arith.constant 1 : index
  %s = memref.subview %a[0, 0] [4, %n] [1, 1] : memref<4x4xi32> to memref<4x?xi32, strided<[4, 1]>>
  %l = memref.collapse_shape %s [[0, 1]] : memref<4x?xi32, strided<[4, 1]>> into memref<?xi32, strided<[?]>>
  %x = memref.load %l[%c1] : memref<?xi32, strided<[?]>>
  vector.print %x : i32
  return
}
memref.global @m : memref<4x4xi32> = dense<[[0,1,2,3],[4,5,6,7],[8,9,10,11],[12,13,14,15]]>
func.func @main() {
  %c1 = arith.constant 1 : index
  %m = memref.get_global @m : memref<4x4xi32>
  %s = memref.subview %m[0, 0] [4, 1] [1, 1] : memref<4x4xi32> to memref<4x1xi32, strided<[4, 1]>>
  %d = memref.cast %s : memref<4x1xi32, strided<[4, 1]>> to memref<?x?xi32, strided<[?, ?]>>
  func.call @f(%d) : (memref<?x?xi32, strided<[?, ?]>>) -> ()
  func.call @g(%m, %c1) : (memref<4x4xi32>, index) -> ()
  return
}
