/* Whether a stage fills every element that is read. */
#include "analysis/integers/guards.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "rewrites/stages/stage.h"

/* Whether the store runs once in each iteration of the filling loops, unless a guard fails. */
static bool always_stores(const PipelineStage *stage, const StageNest *nest, const Op *store)
{
    for (const Op *op = store; op != nest->op;) {
        op = op_parent(op);
        bool is_known = op != nest->op && guard_of(op).condition;
        for (size_t i = 0; i < stage_rank(stage); i++)
            is_known |= op == nest->loops[i];
        if (!is_known)
            return false;
    }
    return op_is(store, MEMREF_STORE);
}

static bool is_filled(Ranges *ranges, const PipelineStage *stage, const Op *read, size_t dimension)
{
    const Op *loop = stage->nests.items[0].loops[dimension];
    if (!loop)
        return stage->buffer->type->shape.items[dimension] == 1;
    Model model = model_at(ranges, read);
    Linear extent = model_extent(&model, access_buffer(read), dimension, ITERATION_SHARED);
    Linear subscript = model_read(&model, values_at(access_indices(read), dimension),
                                  ITERATION_SHARED, READ_SIGNED);
    ElementAccess access = describe_access(read);
    Linear low = subscript, high = subscript;
    if (access_lane_dimension(&access, dimension) >= 0) {
        low = linear_constant(0);
        high = linear_offset(extent, -1);
    }
    model_assume_at_most(&model, linear_constant(0), low);
    model_assume_below(&model, high, extent);
    Linear lower = model_read(&model, for_lower(loop), ITERATION_SHARED, READ_SIGNED);
    Linear upper = model_read(&model, for_upper(loop), ITERATION_SHARED, READ_SIGNED);
    bool holds = model_proves_at_most(&model, lower, low) &&
                 model_proves_at_most(&model, linear_offset(high, 1), upper);
    model_free(&model);
    return holds;
}

const char *filling_advice(const StageNest *nest)
{
    FOR_EACH_NESTED_OP (op, nest->op)
        if (loop_rank(op) != 0 && !op_is(op, SCF_FOR))
            return "first turn its loops into 'scf.for', as `lower-affine` and "
                   "`transform.loop.parallel_for_to_nested_fors` do";
    return "that takes a signed loop of step 1 whose counter is the subscript, so move the stage "
           "before you schedule its loops";
}

bool require_filled(LoopEditor *editor, const PipelineStage *stage)
{
    const StageNest *nest = &stage->nests.items[0];
    if (nest->accesses.count != 1 || !always_stores(stage, nest, nest->accesses.items[0]))
        return refuse(editor, nest->op,
                      "this nest does not compute each element of `%s` by itself; %s", stage->name,
                      filling_advice(nest));
    for (size_t i = 0; i < stage->reads.count; i++)
        for (size_t k = 0; k < stage_rank(stage); k++)
            if (!is_filled(editor_ranges(editor), stage, stage->reads.items[i], k))
                return refuse(editor, stage->reads.items[i],
                              "this may read an element of `%s` that the stage does not fill",
                              stage->name);
    return true;
}
