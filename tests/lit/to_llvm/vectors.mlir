// Vectors of several rows pass through every kind of control flow, and through memory.
// RUN: rrc run %s -O none --verify-each | FileCheck %s --match-full-lines
// RUN: rrc-opt %s --cse --canonicalize -o %t.mlir && rrc run %t.mlir -O aggressive | FileCheck %s --match-full-lines
// RUN: rrc %s -o %t.c && %cc -std=c11 -Wall -Werror %t.c %runtime -lm -o %t && %t | FileCheck %s --match-full-lines

memref.global @numbers : memref<3x4xi32> = dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]>
memref.global @tile : memref<vector<2x3xi32>> = uninitialized

func.func @twice(%n: i32 {llvm.noundef}, %v: vector<2x3xi32> {llvm.noundef}) -> (vector<2x3xi32>, i32) {
  %0 = arith.addi %v, %v : vector<2x3xi32>
  return %0, %n : vector<2x3xi32>, i32
}

// The blocks are not in the order in which they run.
func.func @choose(%which: i32, %a: vector<2x3xi32>, %b: vector<2x3xi32>) -> vector<2x3xi32> {
  cf.br ^first
^last(%r: vector<2x3xi32>, %n: i32):
  %s = vector.broadcast %n : i32 to vector<2x3xi32>
  %t = arith.addi %r, %s : vector<2x3xi32>
  %u = arith.addi %t, %product : vector<2x3xi32>
  return %u : vector<2x3xi32>
^first:
  %product = arith.muli %a, %b : vector<2x3xi32>
  cf.switch %which : i32, [default: ^last(%a, %which : vector<2x3xi32>, i32),
                           1: ^last(%b, %which : vector<2x3xi32>, i32),
                           2: ^last(%product, %which : vector<2x3xi32>, i32)]
^never:
  %row = vector.extract %cycle[0] : vector<3xi32> from vector<2x3xi32>
  %cycle = vector.insert %row, %cycle[1] : vector<3xi32> into vector<2x3xi32>
  return %cycle : vector<2x3xi32>
}

func.func @flow(%v: vector<2x3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %two = arith.constant 2 : i32
  %f = func.constant @twice : (i32, vector<2x3xi32>) -> (vector<2x3xi32>, i32)
  %doubled:2 = func.call_indirect %f(%two, %v) : (i32, vector<2x3xi32>) -> (vector<2x3xi32>, i32)
  // CHECK: ( ( 2, 4, 6 ), ( 10, 12, 14 ) )
  vector.print %doubled#0 : vector<2x3xi32>
  %chosen = func.call @choose(%doubled#1, %v, %v) : (i32, vector<2x3xi32>, vector<2x3xi32>) -> vector<2x3xi32>
  // CHECK-NEXT: ( ( 4, 10, 20 ), ( 52, 74, 100 ) )
  vector.print %chosen : vector<2x3xi32>
  %grown = scf.while (%a = %v) : (vector<2x3xi32>) -> vector<2x3xi32> {
    %last = vector.extract %a[0, 0] : i32 from vector<2x3xi32>
    %more = arith.cmpi sle, %last, %two : i32
    scf.condition(%more) %a : vector<2x3xi32>
  } do {
  ^body(%b: vector<2x3xi32>):
    %next = arith.addi %b, %b : vector<2x3xi32>
    scf.yield %next : vector<2x3xi32>
  }
  // CHECK-NEXT: ( ( 4, 8, 12 ), ( 20, 24, 28 ) )
  vector.print %grown : vector<2x3xi32>
  %sum = scf.parallel (%i) = (%c0) to (%c3) step (%c1) init (%grown) -> vector<2x3xi32> {
    scf.reduce(%v : vector<2x3xi32>) {
    ^combine(%x: vector<2x3xi32>, %y: vector<2x3xi32>):
      %z = arith.addi %x, %y : vector<2x3xi32>
      scf.reduce.return %z : vector<2x3xi32>
    }
  }
  // CHECK-NEXT: ( ( 7, 14, 21 ), ( 35, 42, 49 ) )
  vector.print %sum : vector<2x3xi32>
  return
}

func.func @copy(%from: memref<*xi32>, %to: memref<*xi32>) {
  memref.copy %from, %to : memref<*xi32> to memref<*xi32>
  return
}

func.func @first_row(%rows: memref<3xvector<4xi32>>) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %row = memref.load %rows[%c0] : memref<3xvector<4xi32>>
  vector.print %row : vector<4xi32>
  return
}

func.func @memory(%numbers: memref<3x4xi32>, %v: vector<2x3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %padding = arith.constant -1 : i32
  %tile = memref.get_global @tile : memref<vector<2x3xi32>>
  memref.store %v, %tile[] : memref<vector<2x3xi32>>
  %rows = vector.type_cast %tile : memref<vector<2x3xi32>> to memref<2xvector<3xi32>>
  %row = memref.load %rows[%c1] : memref<2xvector<3xi32>>
  // CHECK-NEXT: ( 5, 6, 7 )
  vector.print %row : vector<3xi32>
  %quads = vector.type_cast %numbers : memref<3x4xi32> to memref<3xvector<4xi32>>
  // CHECK-NEXT: ( 1, 2, 3, 4 )
  func.call @first_row(%quads) : (memref<3xvector<4xi32>>) -> ()

  %mask = vector.constant_mask [2, 1] : vector<3x2xi1>
  %passed = vector.mask %mask, %v {
    vector.transfer_read %numbers[%c1, %c1], %padding {permutation_map = affine_map<(i, j) -> (j, i)>}
        : memref<3x4xi32>, vector<2x3xi32>
  } : vector<3x2xi1> -> vector<2x3xi32>
  // CHECK-NEXT: ( ( 6, 10, 3 ), ( 5, 6, 7 ) )
  vector.print %passed : vector<2x3xi32>

  %odd = memref.subview %numbers[0, 1] [3, 2] [1, 2] : memref<3x4xi32> to memref<3x2xi32, strided<[4, 2], offset: 1>>
  %dense = memref.alloca() : memref<3x2xi32>
  %from = memref.cast %odd : memref<3x2xi32, strided<[4, 2], offset: 1>> to memref<*xi32>
  %to = memref.cast %dense : memref<3x2xi32> to memref<*xi32>
  func.call @copy(%from, %to) : (memref<*xi32>, memref<*xi32>) -> ()
  %copied = vector.load %dense[%c0, %c0] : memref<3x2xi32>, vector<3x2xi32>
  // CHECK-NEXT: ( ( 2, 4 ), ( 6, 8 ), ( 10, 12 ) )
  vector.print %copied : vector<3x2xi32>
  return
}

// An op under a mask is not the same as the op without it.
func.func @masks(%v: vector<3xi32>) {
  %mask = vector.constant_mask [2] : vector<3xi1>
  %all = vector.reduction <add>, %v : vector<3xi32> into i32
  %some = vector.mask %mask { vector.reduction <add>, %v : vector<3xi32> into i32 } : vector<3xi1> -> i32
  %both = vector.from_elements %all, %some : vector<2xi32>
  // CHECK-NEXT: ( 6, 3 )
  vector.print %both : vector<2xi32>
  return
}

func.func @last_row(%v: vector<12x8xi32>) attributes {no_inline} {
  %row = vector.extract %v[11] : vector<8xi32> from vector<12x8xi32>
  vector.print %row : vector<8xi32>
  return
}

// The last rows go on the stack, after allocations that move it by an odd multiple of 16 bytes.
func.func @many_rows(%n: index) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<7> : vector<12x8xi32>
  scf.for %i = %c0 to %n step %c1 {
    %bytes = memref.alloca() : memref<8xi32>
    %any = memref.cast %bytes : memref<8xi32> to memref<*xi32>
    func.call @copy(%any, %any) : (memref<*xi32>, memref<*xi32>) -> ()
    // CHECK-COUNT-4: ( 7, 7, 7, 7, 7, 7, 7, 7 )
    func.call @last_row(%v) : (vector<12x8xi32>) -> ()
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %numbers = memref.get_global @numbers : memref<3x4xi32>
  %v = vector.load %numbers[%c0, %c0] : memref<3x4xi32>, vector<2x3xi32>
  func.call @flow(%v) : (vector<2x3xi32>) -> ()
  func.call @memory(%numbers, %v) : (memref<3x4xi32>, vector<2x3xi32>) -> ()
  %row = vector.extract %v[0] : vector<3xi32> from vector<2x3xi32>
  func.call @masks(%row) : (vector<3xi32>) -> ()
  %c4 = arith.constant 4 : index
  func.call @many_rows(%c4) : (index) -> ()
  return
}
