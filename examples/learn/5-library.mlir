// Lesson 5: a library of matchers and actions, for any payload.
!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @match_outermost(%candidate: !op {transform.readonly}) -> !op {
    transform.match.operation_name %candidate ["scf.for"] : !op
    %parent = transform.get_parent_op %candidate : (!op) -> !op
    transform.match.operation_name %parent ["func.func"] : !op
    transform.yield %candidate : !op
  }

  transform.named_sequence @unroll_twice(%loop: !op {transform.consumed}) {
    transform.loop.unroll %loop {factor = 2} : !op
    transform.yield
  }

  transform.named_sequence @__reussir_anchor_kernel(%root: !op {transform.consumed}) {
    %done = transform.foreach_match in %root @match_outermost -> @unroll_twice : (!op) -> !op
    transform.rrc.show %done
    transform.yield
  }
}
