module attributes {transform.with_named_sequence} {
  transform.named_sequence @__reussir_anchor_kernel(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match attributes {reussir.transform_anchor} in %root
        : (!transform.any_op) -> !transform.any_op
    %store = transform.structured.match ops{["memref.store"]} in %f
        : (!transform.any_op) -> !transform.any_op
    %loop = transform.get_parent_op %store : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %loop {factor = 3} : !transform.any_op
    transform.yield
  }
}
