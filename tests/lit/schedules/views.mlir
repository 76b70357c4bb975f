// The dependence analysis knows which elements of a buffer an op on a view can reach.
// RUN: rrc-opt %s --transform-interpreter --schedule-checks=strict | FileCheck %s
// RUN: sed 's/(2, s0 - d0)/(3, s0 - d0)/' %s | not rrc-opt --transform-interpreter 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: sed 's/%%a\[%%i, 0\] \[1, 8\]/%%a[%%n, 0] [1, 8]/; s/\[%%j\] \[2\]/[%%i] [2]/' %s | not rrc-opt --transform-interpreter 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: sed 's/%%a\[%%i, %%j\] : /%%a[%%k, %%k] : /' %s | not rrc-opt --transform-interpreter 2>&1 | FileCheck %s --check-prefix=REFUSED

// CHECK:      scf.for %{{.*}} step %c2
// CHECK-NEXT:   scf.for %{{.*}} step %c1
// REFUSED: error: failed to interchange

!row = memref<8xf32, strided<[1], offset: ?>>
!pair = memref<2xf32, strided<[1], offset: ?>>
!tile = memref<?xf32, strided<[1], offset: ?>>

func.func @f(%a: memref<8x8xf32>, %n: index, %x: f32, %v: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c = memref.alloc(%n) : memref<8x?xf32>
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %n step %c2 {
      %row = memref.subview %a[%i, 0] [1, 8] [1, 1] : memref<8x8xf32> to !row
      %pair = memref.subview %row[%j] [2] [1] : !row to !pair
      linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
          outs(%pair : !pair) {
      ^bb0(%old: f32):
        %k = linalg.index 0 : index
        %corner = memref.load %a[%i, %j] : memref<8x8xf32>
        linalg.yield %corner : f32
      }

      // Iterations share a tile only if they have the same j.
      %size = affine.min affine_map<(d0)[s0] -> (2, s0 - d0)>(%j)[%n]
      %tile = memref.subview %c[%i, %j] [1, %size] [1, 1] : memref<8x?xf32> to !tile
      linalg.fill ins(%x : f32) outs(%tile : !tile)
      memref.copy %tile, %tile : !tile to !tile
      vector.transfer_write %v, %tile[%c0] : vector<4xf32>, !tile
      %next = arith.addi %i, %c1 : index
      %below = memref.subview %c[%next, %j] [1, %size] [1, 1] : memref<8x?xf32> to !tile
      linalg.fill ins(%x : f32) outs(%below : !tile)
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %i = transform.rrc.loop "i" in %root
    transform.rrc.interchange %i order [1, 0]
    transform.yield
  }
}
