module attributes {transform.with_named_sequence} {
  transform.named_sequence @__reussir_anchor_kernel(%root: !transform.any_op {transform.readonly}) {
    %twice = transform.rrc.stage "twice" in %root
    transform.rrc.vectorize %twice width 4
    transform.yield
  }
}
