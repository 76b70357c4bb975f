// What MLIR's runnable examples print. The program defines one of the runner's names itself.
// RUN: rrc run %s 2>&1 | FileCheck %s --match-full-lines --strict-whitespace
// RUN: rrc-opt %s --convert-vector-to-scf -o %t.mlir
// RUN: rrc run %t.mlir 2>&1 | FileCheck %s --match-full-lines --strict-whitespace

func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefF16(memref<*xf16>) attributes {llvm.emit_c_interface}
func.func private @printMemrefInd(memref<*xindex>)
func.func private @printI64(i64)
func.func private @printNewline()
func.func private @printFlops(f64)
func.func private @rtclock() -> f64

func.func @printComma() {
  vector.print str "; "
  return
}

memref.global @cube : memref<2x2x2xf32> = dense<[[[1.5, 2.0], [5.0e10, 0x7FC00000]], [[7.0, 8.0], [-0.0, 0x7F800000]]]>
memref.global @halves : memref<2xf16> = dense<[0.1, -3.0]>
memref.global @one : memref<index> = dense<7>

func.func @main() {
  %cube = memref.get_global @cube : memref<2x2x2xf32>
  %0 = memref.cast %cube : memref<2x2x2xf32> to memref<*xf32>
  func.call @printMemrefF32(%0) : (memref<*xf32>) -> ()
  //      CHECK:Unranked Memref base@ = 0x{{.*}} rank = 3 offset = 0 sizes = [2, 2, 2] strides = [4, 2, 1] data ={{ }}
  // CHECK-NEXT:{{\[\[\[}}1.5,    2],{{ }}
  // CHECK-NEXT:  [5e+10,    nan]],{{ }}
  // CHECK-NEXT: {{\[\[}}7,    8],{{ }}
  // CHECK-NEXT:  [-0,    inf]]]
  %halves = memref.get_global @halves : memref<2xf16>
  %1 = memref.cast %halves : memref<2xf16> to memref<*xf16>
  func.call @printMemrefF16(%1) : (memref<*xf16>) -> ()
  //      CHECK:[0.0999756,  -3]
  %one = memref.get_global @one : memref<index>
  %2 = memref.cast %one : memref<index> to memref<*xindex>
  func.call @printMemrefInd(%2) : (memref<*xindex>) -> ()
  // CHECK-NEXT:{{.*}} rank = 0 offset = 0 sizes = [] strides = [] data ={{ }}
  // CHECK-NEXT:[7]

  %3 = arith.constant dense<[0xFFC00000, 1.0e-7]> : vector<2xf32>
  vector.print %3 : vector<2xf32>
  // CHECK-NEXT:( -nan, 1e-07 )
  %4 = arith.constant dense<-3> : vector<2x1x2xi4>
  vector.print %4 : vector<2x1x2xi4>
  // CHECK-NEXT:( ( ( -3, -3 ) ), ( ( -3, -3 ) ) )
  %5 = arith.constant dense<-3> : vector<index>
  vector.print %5 : vector<index>
  // CHECK-NEXT:( 18446744073709551613 )
  %6 = arith.constant 0.1 : bf16
  vector.print %6 : bf16 punctuation <comma>
  %start = func.call @rtclock() : () -> f64
  %end = func.call @rtclock() : () -> f64
  %7 = arith.cmpf oge, %end, %start : f64
  vector.print %7 : i1
  // CHECK-NEXT:0.100098, 1
  vector.print str "100%d"
  func.call @printComma() : () -> ()
  %8 = arith.constant -5 : i64
  func.call @printI64(%8) : (i64) -> ()
  func.call @printNewline() : () -> ()
  // CHECK-NEXT:100%d; -5
  %9 = arith.constant 1.5e9 : f64
  func.call @printFlops(%9) : (f64) -> ()
  // CHECK-NEXT:1.500000 GFLOPS
  return
}
