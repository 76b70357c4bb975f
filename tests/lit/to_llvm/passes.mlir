// RUN: rrc-opt %s --convert-arith-to-llvm | FileCheck %s --check-prefix=ARITH
// RUN: rrc-opt %s --convert-arith-to-llvm --convert-func-to-llvm --finalize-memref-to-llvm \
// RUN:   --reconcile-unrealized-casts | FileCheck %s --check-prefix=ALL
// RUN: rrc-opt %s --convert-to-llvm | mlir-opt-22 | FileCheck %s --check-prefix=ALL

// ARITH-LABEL: func.func @next
// ARITH: unrealized_conversion_cast %arg1 : index to i64
// ARITH: llvm.add {{.*}} overflow<nsw> : i64
// ARITH: unrealized_conversion_cast {{.*}} : i64 to index
// ARITH: memref.load
// ALL-LABEL: llvm.func @next(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i64, %arg4: i64, %arg5: i64)
// ALL-NOT: unrealized_conversion_cast
// ALL: llvm.getelementptr inbounds %arg1
// ALL-NEXT: llvm.load
func.func @next(%row: memref<8xf32>, %i: index) -> f32 {
  %c1 = arith.constant 1 : index
  %j = arith.addi %i, %c1 overflow<nsw> : index
  %x = memref.load %row[%j] : memref<8xf32>
  return %x : f32
}

// What has no counterpart is left as it is.
// ALL-LABEL: func.func @grid
// ALL-NEXT: arith.addf
func.func @grid(%v: vector<2x2xf32>) -> vector<2x2xf32> {
  %w = arith.addf %v, %v : vector<2x2xf32>
  return %w : vector<2x2xf32>
}
