// Lesson 5: a schedule that takes its matcher from 5-library.mlir.
!op = !transform.any_op

func.func @fill(%grid: memref<4x6xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  scf.for %i = %c0 to %c4 step %c1 {
    scf.for %j = %c0 to %c6 step %c1 {
      memref.store %x, %grid[%i, %j] : memref<4x6xf32>
    }
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @match_outermost(!op {transform.readonly}) -> !op

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %found = transform.collect_matching @match_outermost in %root : (!op) -> !op
    transform.debug.emit_remark_at %found, "outermost" : !op
    transform.yield
  }
}
