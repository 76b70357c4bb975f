!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__reussir_anchor_entry(%root: !op {transform.readonly}) {
    %product = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tile, %rows, %terms = transform.structured.tile_using_for %product tile_sizes [8, 0, 32]
      : (!op) -> (!op, !op, !op)
    transform.rrc.show %root
    transform.yield
  }
}
