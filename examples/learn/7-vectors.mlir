// Lesson 7: eight columns at once.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__reussir_anchor_kernel(%root: !transform.any_op {transform.readonly}) {
    %j = transform.rrc.loop "j" in %root
    transform.rrc.vectorize %j width 8
    transform.rrc.show %root
    transform.yield
  }
}
