// The tiles that a loop promotes to the stack are together far larger than any stack.
// RUN: rrc run %s -O none | FileCheck %s
// RUN: rrc run %s | FileCheck %s
// CHECK: 4
!matrix = memref<2048x2048xi64>
func.func @main() {
  %a = memref.alloc() : !matrix
  %one = arith.constant 1 : i64
  %last = arith.constant 2047 : index
  linalg.fill ins(%one : i64) outs(%a : !matrix)
  linalg.add ins(%a, %a : !matrix, !matrix) outs(%a : !matrix)
  linalg.mul ins(%a, %a : !matrix, !matrix) outs(%a : !matrix)
  %corner = memref.load %a[%last, %last] : !matrix
  vector.print %corner : i64
  memref.dealloc %a : !matrix
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %add = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %even, %loops:2 = transform.structured.tile_using_for %add tile_sizes [32, 32] : (!op) -> (!op, !op, !op)
    transform.structured.promote %even {use_alloca} : (!op) -> !op
    %mul = transform.structured.match ops{["linalg.mul"]} in %root : (!op) -> !op
    %uneven, %grid = transform.structured.tile_using_forall %mul tile_sizes [30, 30] : (!op) -> (!op, !op)
    transform.structured.promote %uneven {use_alloca, use_original_subview_size} : (!op) -> !op
    transform.yield
  }
}
