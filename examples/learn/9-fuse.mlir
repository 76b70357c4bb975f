!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__reussir_anchor_entry(%root: !op {transform.readonly}) {
    %fn = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %start = transform.structured.match ops{["linalg.broadcast"]} in %root : (!op) -> !op
    %product = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %clamp = transform.structured.match ops{["linalg.map"]} in %root : (!op) -> !op

    %tile, %loop = transform.structured.tile_using_forall %clamp tile_sizes [8, 16]
      : (!op) -> (!op, !op)
    %inner, %loop2 = transform.structured.fuse_into_containing_op %product into %loop
      : (!op, !op) -> (!op, !op)
    %first, %loop3 = transform.structured.fuse_into_containing_op %start into %loop2
      : (!op, !op) -> (!op, !op)
    transform.apply_dce to %fn : !op
    transform.rrc.show %root
    transform.yield
  }
}
