// Lesson 12: a rolling buffer for each strip, and a strip for each thread.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__reussir_anchor_kernel(%root: !transform.any_op {transform.readonly}) {
    %across = transform.rrc.stage "across" in %root
    %y = transform.rrc.loop "y" in %root
    %strips, %rows = transform.rrc.tile %y sizes [64]
    transform.rrc.compute_at %across in %rows store_at %strips
    %columns = transform.rrc.loop "c, x" in %root
    transform.rrc.vectorize %columns width 8
    transform.rrc.parallel %strips
    transform.rrc.show %root
    transform.yield
  }
}
