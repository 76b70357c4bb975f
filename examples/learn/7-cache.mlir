// Lesson 7: vectors, jammed rows, and a packed panel of `b`.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__reussir_anchor_kernel(%root: !transform.any_op {transform.readonly}) {
    %i = transform.rrc.loop "i" in %root
    %b = transform.rrc.array "b" in %root
    %panel, %rows, %columns = transform.rrc.tile %i sizes [0, 32]
    transform.rrc.vectorize %columns width 8
    transform.rrc.pack %b before %rows
    transform.rrc.unroll_and_jam %rows factor 4
    transform.rrc.show %root
    transform.yield
  }
}
