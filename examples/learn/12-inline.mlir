// Lesson 12: nothing is stored.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__reussir_anchor_kernel(%root: !transform.any_op {transform.readonly}) {
    %across = transform.rrc.stage "across" in %root
    transform.rrc.inline %across
    transform.rrc.show %root
    transform.yield
  }
}
