// Lesson 7: a step that is refused.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__reussir_anchor_kernel(%root: !transform.any_op {transform.readonly}) {
    %k = transform.rrc.loop "k" in %root
    transform.rrc.vectorize %k width 8
    transform.rrc.show %root
    transform.yield
  }
}
