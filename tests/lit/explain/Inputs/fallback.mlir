module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_loop(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["scf.for"] : !transform.any_op
    transform.yield %op : !transform.any_op
  }

  transform.named_sequence @__reussir_anchor_kernel(%root: !transform.any_op) {
    %found = transform.collect_matching @is_loop in %root : (!transform.any_op) -> !transform.any_op
    %function = transform.get_parent_op %found {isolated_from_above, deduplicate}
        : (!transform.any_op) -> !transform.any_op
    transform.alternatives %function : !transform.any_op {
    ^bb0(%copy: !transform.any_op):
      %loop:2 = transform.rrc.loops %copy
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.loop.unroll %loop#1 {factor = 2} : !transform.any_op
      transform.match.operation_empty %loop#0 : !transform.any_op
    }, {
    ^bb0(%copy: !transform.any_op):
      %loop:2 = transform.rrc.loops %copy
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %new:2 = transform.loop.outline %loop#1 {func_name = "row"}
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }, {
    ^bb0(%copy: !transform.any_op):
      %loop:2 = transform.rrc.loops %copy
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.loop.unroll %loop#0 {factor = 2} : !transform.any_op
    }
    transform.yield
  }
}
