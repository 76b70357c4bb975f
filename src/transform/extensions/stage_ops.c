/* `transform.rrc.inline` and `compute_at`: the ops that move a stage into its consumers. */
#include "ir/interfaces/loop.h"
#include "rewrites/stages/stages.h"
#include "transform/extensions/extensions.h"
#include "transform/interpreter/interpreter.h"
#include "transform/interpreter/loop_outcome.h"
#include "transform/interpreter/syntax.h"

static Outcome apply_inline(Interp *interp, const Op *self, Op *target)
{
    bool applied = stage_inline(interp_editor(interp), target);
    return conclude_rewrite(interp, self, target, applied, "failed to inline the stage");
}

static OpVec live_ops(Interp *interp, const Op *self, size_t operand)
{
    OpVec ops = {0};
    EntityList entities = interp_operand(interp, self, operand);
    for (size_t i = 0; i < entities.count; i++)
        if (!op_is_erased(entities.items[i].op))
            vec_push_in(interp_arena(interp), &ops, entities.items[i].op);
    return ops;
}

/* One nest for each array. An earlier `compute_at` may have left several arrays under one name, of
 * which only those that the loops read are meant. */
static OpVec choose_stages(Interp *interp, OpVec nests, const OpVec *loops)
{
    OpVec chosen = {0};
    Map seen = {0};
    for (size_t i = 0; i < nests.count; i++)
        if (stage_is_read_in(nests.items[i], loops) &&
            map_add(&seen, array_filled_by(nests.items[i])))
            vec_push_in(interp_arena(interp), &chosen, nests.items[i]);
    map_free(&seen);
    if (chosen.count == 0)
        vec_push_in(interp_arena(interp), &chosen, nests.items[0]);
    return chosen;
}

static void warn_of_excess(Interp *interp, const Op *self, Excess excess)
{
    DiagSink sink = {0};
    Diag *warning =
        diag_warning(&sink, op_place(self), "more of the stage is computed than is needed");
    diag_note(warning, excess.place, "%s", excess.reason);
    warn_once(interp, &sink);
}

static Outcome compute_one(Interp *interp, const Op *self, Op *nest, const Placement *placement)
{
    PlacedStage placed = {0};
    bool applied = stage_compute_at(interp_editor(interp), nest, placement, &placed);
    for (size_t i = 0; i < placed.nests.count; i++)
        interp_add_op(interp, self, 0, placed.nests.items[i]);
    for (size_t i = 0; applied && i < placed.excesses.count; i++)
        warn_of_excess(interp, self, placed.excesses.items[i]);
    vec_free(&placed.nests);
    vec_free(&placed.excesses);
    return conclude_rewrite(interp, self, nest, applied,
                            "failed to compute the stage in that loop");
}

static Outcome apply_compute_at(Interp *interp, const Op *self)
{
    OpVec operands[3] = {{0}};
    for (size_t i = 0; i < self->operand_count; i++) {
        operands[i] = live_ops(interp, self, i);
        if (operands[i].count == 0)
            return fail_on_empty_handle(interp, self, i);
    }
    Placement placement = {operands[1], operands[2]};
    for (size_t i = 0; i < placement.loops.count; i++)
        if (!op_is_counted_loop(placement.loops.items[i]))
            return fail_on_wrong_op(interp, self, placement.loops.items[i]);
    analysis_forget_callees(interp_editor(interp)->analysis);
    OpVec stages = choose_stages(interp, operands[0], &placement.loops);
    Outcome worst = OUTCOME_SUCCESS;
    for (size_t i = 0; i < stages.count; i++) {
        Outcome outcome = compute_one(interp, self, stages.items[i], &placement);
        worst = MAX(worst, outcome);
    }
    return worst;
}

#define OPS_FILE "transform/extensions/stage_ops.def"
#include "ir/define_ops.h"

const Dialect stage_extension = {TRANSFORM_EXTENSION, .ops = ops};
