/* The ops that spell out a linalg op as simpler ones. */
#include "rewrites/linalg/linalg_rewrites.h"
#include "rewrites/linalg/winograd_conv.h"
#include "transform/extensions/structured/tiling_ops.h"
#include "transform/interpreter/dialect.h"

static Outcome apply_winograd_conv(Interp *interp, const Op *self, Op *target)
{
    if (!op_is_structured(target))
        return fail_on_wrong_op(interp, self, target);
    if (!op_is(target, LINALG_CONV_2D_NHWC_FHWC))
        return fail_at_target(interp, self, target,
                              "this operation is not supported to convert to Winograd Conv2D");
    return conclude_with(interp, self, target,
                         convolve_by_winograd(interp_editor(interp), target, op_attr(self, "fmr")),
                         "apply Winograd Conv2D failed");
}

static Outcome apply_decompose_winograd(Interp *interp, const Op *self, Op *target)
{
    if (!op_is(target, LINALG_WINOGRAD_FILTER_TRANSFORM) &&
        !op_is(target, LINALG_WINOGRAD_INPUT_TRANSFORM) &&
        !op_is(target, LINALG_WINOGRAD_OUTPUT_TRANSFORM))
        return fail_at_target(interp, self, target,
                              "this operation is not supported to decompose into other operations");
    Op *loop = decompose_winograd(interp_rewriter(interp), target);
    if (!loop)
        refuse(interp_editor(interp), target, "its elements have to be floats");
    return conclude_with(interp, self, target, loop, "decompose Winograd operations failed");
}

static Outcome apply_decompose_softmax(Interp *interp, const Op *self, Op *target)
{
    if (!op_is(target, LINALG_SOFTMAX))
        return fail_at_target(interp, self, target, failed_to_apply(interp, self));
    Op *last = decompose_softmax(interp_rewriter(interp), target);
    if (!last)
        refuse(interp_editor(interp), target, "it needs floats, in two tensors or in two buffers");
    return conclude_with(interp, self, target, last, failed_to_apply(interp, self));
}

static Outcome apply_convert_to_loops(Interp *interp, const Op *self, Op *target)
{
    const Tiling *tiling = OP_INTERFACE(target, Tiling);
    if (!tiling)
        return fail_at_target(interp, self, target,
                              "expected the payload to implement TilingInterface");
    size_t depth = tiling->loop_count(target);
    const Block *block = target->block;
    const Op *next = target->next;
    bool applied = linalg_to_loops(interp_rewriter(interp), target, SEQUENTIAL_LOOPS);
    if (!applied)
        refuse(interp_editor(interp), target, "only a structured op on buffers has such loops");
    /* The nest is the last thing that was built, and each loop starts with the next. */
    Op *loop = next ? next->previous : block->last;
    for (size_t i = 0; applied && i < depth; i++, loop = op_body(loop, 0)->first)
        interp_add_op(interp, self, 0, loop);
    return conclude_rewrite(interp, self, target, applied, "failed to apply");
}

#define REPLACES_EACH(result, function)                                        \
    .operands = "target: consumed op_handle", .results = result ": op_handle", \
    .format = "$target " FUNCTIONAL_TYPE,                                      \
    IMPLEMENTS(TRANSFORM(.apply_each = (function), .flags = TRANSFORM_REPORTS_TRACKING))

#define OPS_FILE "transform/extensions/structured/decomposition_ops.def"
#include "ir/define_ops.h"

const Dialect decomposition_extension = {TILING_EXTENSION, .ops = ops};
