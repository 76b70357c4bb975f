// Lesson 7: eight columns of four rows at once.
!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__reussir_anchor_kernel(%root: !op {transform.readonly}) {
    %function = transform.structured.match attributes {reussir.transform_anchor} in %root
        : (!op) -> !op
    %i, %j, %k = transform.rrc.loops %function : (!op) -> (!op, !op, !op)
    %vector = transform.rrc.vectorize %j width 8 : (!op) -> !op
    %jammed = transform.rrc.unroll_and_jam %i factor 4 : (!op) -> !op
    transform.rrc.show %function : !op
    transform.yield
  }
}
