module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    transform.alternatives %root : !transform.any_op {
    ^bb0(%copy: !transform.any_op):
      transform.annotate %copy "test.first" : !transform.any_op
      transform.match.operation_empty %copy : !transform.any_op
    }, {
    ^bb0(%copy: !transform.any_op):
      transform.annotate %copy "test.second" : !transform.any_op
    }
    transform.yield
  }
}
