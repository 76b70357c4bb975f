// Lesson 7: eight columns of four rows at once.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__reussir_anchor_kernel(%root: !transform.any_op {transform.readonly}) {
    %i = transform.rrc.loop "i" in %root
    %j = transform.rrc.loop "j" in %root
    transform.rrc.vectorize %j width 8
    transform.rrc.unroll_and_jam %i factor 4
    transform.rrc.show %root
    transform.yield
  }
}
