// The expansions of minima and maxima put -0 below 0, and treat NaN as the ops do.
// RUN: rrc-opt %s --arith-expand -o %t.mlir && FileCheck %s --check-prefix=IR < %t.mlir
// RUN: rrc run %t.mlir -O none | FileCheck %s

// CHECK:      ( 0, 0, -0, 2, 3, {{-?}}nan, {{-?}}nan )
// CHECK-NEXT: ( -0, -0, -0, 2, -1, {{-?}}nan, {{-?}}nan )
// CHECK-NEXT: ( 0, 0, -0, 2, 3, 5, 0 )
// CHECK-NEXT: ( -0, -0, -0, 2, -1, 5, 0 )
// IR-NOT: arith.m
func.func @extrema(%a: vector<7xf32>, %b: vector<7xf32>) {
  %0 = arith.maximumf %a, %b : vector<7xf32>
  %1 = arith.minimumf %a, %b : vector<7xf32>
  %2 = arith.maxnumf %a, %b : vector<7xf32>
  %3 = arith.minnumf %a, %b : vector<7xf32>
  vector.print %0 : vector<7xf32>
  vector.print %1 : vector<7xf32>
  vector.print %2 : vector<7xf32>
  vector.print %3 : vector<7xf32>
  return
}

func.func @main() {
  %a = arith.constant dense<[0.0, -0.0, -0.0, 2.0, 3.0, 0x7FC00000, 0.0]> : vector<7xf32>
  %b = arith.constant dense<[-0.0, 0.0, -0.0, 2.0, -1.0, 5.0, 0x7FC00000]> : vector<7xf32>
  func.call @extrema(%a, %b) : (vector<7xf32>, vector<7xf32>) -> ()
  return
}
