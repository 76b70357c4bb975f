module attributes {transform.with_named_sequence} {
  transform.named_sequence @__reussir_anchor_entry(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match attributes {reussir.transform_anchor} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.annotate %f "test.seen" : !transform.any_op
    transform.yield
  }
}
