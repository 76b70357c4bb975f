// Lesson 3: a consumed handle, and the handles that are invalidated with it.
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
  transform.named_sequence @stale(%root: !op {transform.readonly}) {
    %outer = transform.rrc.loop "i" in %root
    %inner = transform.rrc.loop "j" in %root
    transform.loop.unroll %outer {factor = 2} : !op
    transform.loop.unroll %inner {factor = 3} : !op
    transform.yield
  }

  transform.named_sequence @inside_out(%root: !op {transform.readonly}) {
    %outer = transform.rrc.loop "i" in %root
    %inner = transform.rrc.loop "j" in %root
    transform.loop.unroll %inner {factor = 3} : !op
    transform.loop.unroll %outer {factor = 2} : !op
    transform.rrc.show %root
    transform.yield
  }

  transform.named_sequence @by_results(%root: !op {transform.readonly}) {
    %outer = transform.rrc.loop "i" in %root
    %inner = transform.rrc.loop "j" in %root
    %j, %i = transform.rrc.interchange %outer order [1, 0]
    transform.loop.unroll %i {factor = 2} : !op
    transform.rrc.show %root
    transform.yield
  }
}
