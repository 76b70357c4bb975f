/* The ops that name patterns for the tensor dialect. */
#include "rewrites/tensor/tensor_rewrites.h"
#include "transform/extensions/structured/structured.h"

static void add_subset_patterns(Interp *interp, const Op *self, PatternSet *patterns)
{
    (void)interp;
    (void)self;
    pattern_set_add(patterns, slice_into_transfer_patterns);
    pattern_set_add(patterns, nested_insertion_patterns);
}

#define OPS_FILE "transform/extensions/structured/tensor_pattern_ops.def"
#include "ir/define_ops.h"

const Dialect tensor_pattern_extension = {TRANSFORM_EXTENSION, .ops = ops};
