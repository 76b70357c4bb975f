// Inside an scf.if a call's result would be no symbol, so the run-time test becomes a branch.
// RUN: rrc-opt %s --transform-interpreter | FileCheck %s

// CHECK: cf.cond_br

func.func private @size() -> index
func.func @f(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %p: memref<index>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %n = memref.load %p[] : memref<index>
  %m = func.call @size() : () -> index
  scf.for %i = %c0 to %c8 step %c1 {
    scf.for %j = %c0 to %c8 step %c1 {
      affine.for %k = 0 to %m {
        %v = affine.load %a[%k, symbol(%n)] : memref<?x?xf32>
        memref.store %v, %b[%i, %j] : memref<?x?xf32>
      }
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
