// RUN: rrc-opt %s --loop-invariant-code-motion | FileCheck %s

// The loop does not run if %n is 0, so nothing that divides by %n may leave it.
// CHECK:      affine.apply #{{.*}}[%arg1]
// CHECK-NEXT: affine.delinearize_index %arg1 into (4, 8)
// CHECK-NEXT: scf.for
// CHECK-NEXT:   affine.apply
// CHECK-NEXT:   affine.min
// CHECK-NEXT:   affine.max
// CHECK-NEXT:   affine.delinearize_index
func.func @f(%n: index, %x: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = affine.apply affine_map<()[x, n] -> (1 + x floordiv n)>()[%x, %n]
    %1 = affine.min affine_map<()[x, n] -> (4, x mod n)>()[%x, %n]
    %2 = affine.max affine_map<()[x, n] -> ((x ceildiv n) mod 3, 4)>()[%x, %n]
    %3:2 = affine.delinearize_index %x into (4, %n) : index, index
    %4 = affine.apply affine_map<()[x] -> (x floordiv 3)>()[%x]
    %5:2 = affine.delinearize_index %x into (4, 8) : index, index
  }
  return
}
