// Descriptors cross to and from C as MLIR lays them out.
// RUN: rrc %s -o %t.o && %cc %S/Inputs/c_interface.c %t.o -o %t && %t | FileCheck %s
// CHECK: C sees 2 items, the first 20
// CHECK: back come 2 items, the last 30
// CHECK: by scalars 20

func.func private @report(memref<?xi32, strided<[1], offset: 1>>) attributes {llvm.emit_c_interface}

func.func @tail(%all: memref<?xi32>) -> memref<?xi32, strided<[1], offset: 1>>
    attributes {llvm.emit_c_interface} {
  %c2 = arith.constant 2 : index
  %rest = memref.subview %all[1] [%c2] [1] : memref<?xi32> to memref<?xi32, strided<[1], offset: 1>>
  call @report(%rest) : (memref<?xi32, strided<[1], offset: 1>>) -> ()
  return %rest : memref<?xi32, strided<[1], offset: 1>>
}

func.func @second(%all: memref<?xi32> {llvm.noalias}) -> i32 {
  %c1 = arith.constant 1 : index
  %item = memref.load %all[%c1] : memref<?xi32>
  return %item : i32
}
