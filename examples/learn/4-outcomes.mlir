// Lesson 4: success, silenceable failure, definite failure.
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
  transform.named_sequence @propagated(%root: !op {transform.readonly}) {
    %store = transform.structured.match ops{["memref.store"]} in %root : (!op) -> !op
    transform.loop.unroll %store {factor = 2} : !op
    transform.yield
  }

  transform.named_sequence @suppressed(%root: !op {transform.readonly}) {
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%scope: !op):
      %store = transform.structured.match ops{["memref.store"]} in %scope : (!op) -> !op
      %loop = transform.get_parent_op %store : (!op) -> !op
      transform.match.operation_name %loop ["scf.while"] : !op
      transform.loop.unroll %loop {factor = 2} : !op
    }
    transform.rrc.show %root
    transform.yield
  }

  transform.named_sequence @fallback(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.alternatives %function : !op {
    ^bb0(%copy: !op):
      %i, %j = transform.rrc.loops %copy
      transform.loop.unroll %j {factor = 6} : !op
      transform.match.operation_name %i ["scf.while"] : !op
    }, {
    ^bb0(%copy: !op):
      %i, %j = transform.rrc.loops %copy
      transform.loop.unroll %j {factor = 2} : !op
    }
    transform.rrc.show %root
    transform.yield
  }

  transform.named_sequence @definite(%root: !op {transform.readonly}) {
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%scope: !op):
      %function = transform.structured.match ops{["func.func"]} in %scope : (!op) -> !op
      %same = transform.apply_registered_pass "no-such-pass" to %function : (!op) -> !op
    }
    transform.yield
  }
}
