// LLVM's instruction selector would recurse for ever on this division, if it did not optimize.
// RUN: rrc run %s -O none | FileCheck %s
// CHECK: 218

func.func @quotients(%a: memref<9xi32>, %b: memref<8xi32>, %total: memref<i32>) {
  %c0 = arith.constant 0 : index
  %start = memref.load %total[] : memref<i32>
  %x = vector.load %a[%c0] : memref<9xi32>, vector<9xi32>
  %y = vector.load %b[%c0] : memref<8xi32>, vector<8xi32>
  %rows = vector.broadcast %x : vector<9xi32> to vector<8x9xi32>
  %left = vector.transpose %rows, [1, 0] : vector<8x9xi32> to vector<9x8xi32>
  %right = vector.broadcast %y : vector<8xi32> to vector<9x8xi32>
  %all = arith.divsi %left, %right : vector<9x8xi32>
  %sum = vector.multi_reduction <add>, %all, %start [0, 1] : vector<9x8xi32> to i32
  %cell = vector.broadcast %sum : i32 to vector<i32>
  vector.transfer_write %cell, %total[] : vector<i32>, memref<i32>
  %blank = arith.constant dense<0> : vector<5xi32>
  vector.store %blank, %b[%c0] : memref<8xi32>, vector<5xi32>
  return
}

func.func @main() {
  %two = arith.constant 2 : i32
  %six = arith.constant 6 : i32
  %a = memref.alloca() : memref<9xi32>
  %b = memref.alloca() : memref<8xi32>
  linalg.fill ins(%six : i32) outs(%a : memref<9xi32>)
  linalg.fill ins(%two : i32) outs(%b : memref<8xi32>)
  %total = memref.alloca() : memref<i32>
  memref.store %two, %total[] : memref<i32>
  call @quotients(%a, %b, %total) : (memref<9xi32>, memref<8xi32>, memref<i32>) -> ()
  %sum = memref.load %total[] : memref<i32>
  vector.print %sum : i32
  return
}
