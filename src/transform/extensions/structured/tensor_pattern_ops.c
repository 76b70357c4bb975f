/* The ops that name patterns for the tensor dialect. */
#include "rewrites/tensor/slice_motion.h"
#include "rewrites/tensor/tensor_rewrites.h"
#include "transform/extensions/structured/structured.h"

static void add_subset_patterns(Interp *interp, const Op *self, PatternSet *patterns)
{
    (void)interp;
    (void)self;
    pattern_set_add(patterns, slice_into_transfer_patterns);
    pattern_set_add(patterns, nested_insertion_patterns);
}

static void add_empty_patterns(Interp *interp, const Op *self, PatternSet *patterns)
{
    (void)interp;
    pattern_set_add(patterns, attr_is_true(op_attr(self, "fold_single_use_only"))
                                  ? unshared_empty_tensor_patterns
                                  : empty_tensor_patterns);
}

static void add_constant_patterns(Interp *interp, const Op *self, PatternSet *patterns)
{
    (void)interp;
    pattern_set_add(patterns, op_has_attr(self, "aggressive") ? constant_tensor_patterns
                                                              : unshared_constant_tensor_patterns);
}

#define OPS_FILE "transform/extensions/structured/tensor_pattern_ops.def"
#include "ir/define_ops.h"

const Dialect tensor_pattern_extension = {TRANSFORM_EXTENSION, .ops = ops};
