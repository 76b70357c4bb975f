#include "rewrites/loops/parallel.h"

#include "analysis/dependence/reduction.h"
#include "analysis/names.h"
#include "dialect/scf/scf.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/loops/iterations.h"
#include "rewrites/loops/ordering.h"
#include "rewrites/loops/sharing.h"

bool carries_only_reductions(LoopEditor *editor, const Op *loop)
{
    for (size_t i = 0; i < loop->result_count; i++) {
        Reduction reduction;
        if (!find_reduction(editor_ranges(editor), loop, i, &reduction))
            return refuse(editor, loop,
                          "each iteration needs %s from the one before it, and that is no sum, "
                          "product, minimum, maximum or bitwise reduction",
                          carried_title(loop, i));
        vec_free(&reduction.steps);
        if (reduction.strict_step)
            return refuse_rounding(editor, reduction.strict_step);
    }
    return true;
}

static bool refuse_obstacle(LoopEditor *editor, const Sharing *sharing)
{
    static const char *const reasons[] = {
        [OBSTACLE_COUNT] = "this changes the reference count of a value that the iterations share, "
                           "and reference counts are not atomic",
        [OBSTACLE_OUTPUT] =
            "this may write output or any memory, so its place in the order matters",
        [OBSTACLE_ATOMIC] = "the order of these atomic updates may show in the results",
        [OBSTACLE_ESCAPE] = "this keeps a box that the iteration has made, which another thread "
                            "cannot do for a library with an `#[export]`",
        [OBSTACLE_TENSOR] = "this works on tensors; bufferize first, or use "
                            "`transform.structured.tile_using_forall`",
    };
    return refuse(editor, sharing->culprit, "%s", reasons[sharing->obstacle]);
}

/* Any two iterations may come to run in either order. */
static bool may_race(const Reordering *self, Model *model, const Access *first,
                     const Access *second)
{
    const Sharing *sharing = self->data;
    return access_is_shared(sharing, first) && access_is_shared(sharing, second) &&
           shared_accesses_may_meet(sharing, first, second) &&
           try_below(model, linear_constant(0), loop_distance(model, self->scopes[0]));
}

bool loop_can_be_parallel(LoopEditor *editor, const Op *loop)
{
    if (!require_counted_loop(editor, loop) || !require_index_range(editor, loop))
        return false;
    Sharing sharing = find_sharing(editor->analysis, loop);
    bool holds =
        (sharing.obstacle == OBSTACLE_NONE || refuse_obstacle(editor, &sharing)) &&
        carries_only_reductions(editor, loop) &&
        require_order_kept(editor, &(Reordering){{loop, loop}, may_race, .data = &sharing});
    sharing_free(&sharing);
    return holds;
}

bool loop_parallelize(LoopEditor *editor, Op *loop)
{
    if (op_is(loop, SCF_FORALL) || op_is(loop, SCF_PARALLEL))
        return true;
    if (!loop_can_be_parallel(editor, loop))
        return false;
    keep_as_written(editor, loop, loop);
    rewriter_set_attr(editor->rw, loop, PARALLEL_ATTR, attr_unit(op_context(loop)));
    return true;
}

void make_sequential(Rewriter *rw, Op *root)
{
    FOR_EACH_NESTED_OP (op, root)
        if (op_is_marked_parallel(op))
            rewriter_set_attr(rw, op, PARALLEL_ATTR, NULL);
}
