// Lesson 12: rows that need each other cannot run at once.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__reussir_anchor_kernel(%root: !transform.any_op {transform.readonly}) {
    %across = transform.rrc.stage "across" in %root
    %y = transform.rrc.loop "y" in %root
    transform.rrc.compute_at %across in %y store_at %root
    transform.rrc.parallel %y
    transform.rrc.show %root
    transform.yield
  }
}
