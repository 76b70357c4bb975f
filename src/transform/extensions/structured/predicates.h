/* What the predicates inside a transform.match.structured test of a structured op. */
#ifndef RRC_TRANSFORM_EXTENSIONS_STRUCTURED_PREDICATES_H
#define RRC_TRANSFORM_EXTENSIONS_STRUCTURED_PREDICATES_H

#include "transform/interpreter/transform_op.h"

#define OP DECLARE_OP
#include "transform/extensions/structured/matcher_ops.def"
#undef OP

/* Gives `self` its results, or fails silenceably if `target` does not match. */
typedef Outcome PredicateTest(Interp *interp, const Op *self, const Op *target);

PredicateTest match_body, match_contraction_loops, match_convolution_loops, match_loops,
    match_count, match_operands, match_result;
/* This one takes a value, and may stand anywhere. */
Outcome match_bitwidth(Interp *interp, const Op *self);

#endif
