// The dependence analysis sees through affine loops, conditions and subscripts.
// RUN: rrc-opt %s --transform-interpreter --schedule-checks=strict | FileCheck %s
// RUN: sed 's/min #tile/min #wide/' %s | not rrc-opt --transform-interpreter --schedule-checks=strict 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: sed 's/if #low/if #any/' %s | not rrc-opt --transform-interpreter --schedule-checks=strict 2>&1 | FileCheck %s --check-prefix=REFUSED

// CHECK:         scf.for
// CHECK-NEXT:      scf.for
// CHECK-COUNT-4:     affine.load
// REFUSED: error: failed to unroll and jam

#tile = affine_map<()[s0] -> (s0, 8)>
#wide = affine_map<()[s0] -> (s0, 9)>
#low = affine_set<(d0) : (7 - d0 >= 0)>
#any = affine_set<(d0) : (8 - d0 >= 0)>

// The nest reads from the upper half of a row and writes only lower halves.
func.func @f(%a: memref<4x16xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c4 step %c1 {
      affine.for %k = 0 to min #tile()[%n] {
        %v = affine.load %a[0, 8] : memref<4x16xf32>
        memref.store %v, %a[%i, %k] : memref<4x16xf32>
      }
      affine.for %k = 0 to 16 {
        affine.if #low(%k) {
          %v = affine.load %a[0, 8] : memref<4x16xf32>
          memref.store %v, %a[%i, %k] : memref<4x16xf32>
        }
      }
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %j, %i = transform.split_handle %loops : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.loop.unroll_and_jam %i {factor = 2} : !transform.any_op
    transform.yield
  }
}
