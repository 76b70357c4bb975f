!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__reussir_anchor_entry(%root: !op {transform.readonly}) {
    %product = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_forall %product tile_sizes [0, 0, 32]
      : (!op) -> (!op, !op)
    transform.yield
  }
}
