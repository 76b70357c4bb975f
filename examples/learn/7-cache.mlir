// Lesson 7: vectors, jammed rows, and a packed panel of `b`.
!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__reussir_anchor_kernel(%root: !op {transform.readonly}) {
    %function = transform.structured.match attributes {reussir.transform_anchor} in %root
        : (!op) -> !op
    %i, %j, %k = transform.rrc.loops %function : (!op) -> (!op, !op, !op)
    %loads = transform.structured.match ops{["memref.load"]} in %k : (!op) -> !op
    %load_a, %load_b = transform.split_handle %loads : (!op) -> (!op, !op)
    %b = transform.get_operand %load_b[0] : (!op) -> !transform.any_value

    %panel, %rows, %columns = transform.rrc.tile %i sizes [0, 32] : (!op) -> (!op, !op, !op)
    %vector = transform.rrc.vectorize %columns width 8 : (!op) -> !op
    transform.rrc.pack %b before %rows : !transform.any_value, !op
    %jammed = transform.rrc.unroll_and_jam %rows factor 4 : (!op) -> !op
    transform.rrc.show %function : !op
    transform.yield
  }
}
