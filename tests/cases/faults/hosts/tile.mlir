// Vectorizes the columns of each matrix product.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__reussir_anchor_kernel(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.foreach %functions : !transform.any_op {
    ^bb0(%function: !transform.any_op):
      %loops = transform.structured.match ops{["scf.for"]} in %function : (!transform.any_op) -> !transform.any_op
      %k, %j, %i = transform.split_handle %loops : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      transform.rrc.vectorize %j width 8
      transform.yield
    }
    transform.yield
  }
}
