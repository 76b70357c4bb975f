/* `transform.rrc.distribute` and `transform.rrc.skew`, which prepare a nest for other rewrites. */
#include "rewrites/loops/scheduling.h"
#include "transform/extensions/extensions.h"
#include "transform/extensions/numbered.h"
#include "transform/interpreter/interpreter.h"
#include "transform/interpreter/loop_outcome.h"
#include "transform/interpreter/syntax.h"

static Outcome apply_distribute(Interp *interp, const Op *self, Op *target)
{
    OpVec parts = {0};
    size_t wanted = self->result_count > 1 ? self->result_count : 0;
    bool applied = loop_distribute(interp_editor(interp), target, wanted, &parts);
    for (size_t i = 0; i < parts.count && self->result_count != 0; i++)
        interp_add_op(interp, self, wanted != 0 ? i : 0, parts.items[i]);
    vec_free(&parts);
    return conclude_rewrite(interp, self, target, applied, "failed to distribute");
}

/* The innermost of the ops in a handle that is around `op`; NULL if none is. */
static Op *find_around(EntityList candidates, const Op *op)
{
    for (Op *outer = op_parent(op); outer; outer = op_parent(outer))
        for (size_t i = 0; i < candidates.count; i++)
            if (candidates.items[i].op == outer)
                return outer;
    return NULL;
}

static Outcome apply_skew(Interp *interp, const Op *self, Op *target)
{
    IntList factor;
    if (!read_numbers(interp, self, 1, &factor))
        return OUTCOME_SILENCEABLE;
    LoopEditor *editor = interp_editor(interp);
    Op *outer = find_around(interp_operand(interp, self, 1), target);
    bool applied = outer ? loop_skew(editor, target, outer, factor.items[0])
                         : refuse(editor, target, "no loop of the second handle is around this");
    return conclude_with(interp, self, target, applied ? target : NULL, "failed to skew");
}

#define OPS_FILE "transform/extensions/nest_ops.def"
#include "ir/define_ops.h"

const Dialect nest_extension = {TRANSFORM_EXTENSION, .ops = ops};
