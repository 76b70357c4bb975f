module attributes {transform.with_named_sequence} {
  transform.named_sequence @__reussir_anchor_kernel(%root: !transform.any_op {transform.readonly}) {
    %hidden = transform.rrc.stage "hidden" in %root
    %rows = transform.rrc.stage "out" in %root
    transform.rrc.compute_at %hidden in %rows
    transform.rrc.show %root
    transform.yield
  }
}
