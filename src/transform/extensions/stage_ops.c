/* `transform.rrc.inline`, `compute_at` and `fuse`: the ops that bring the stages of a pipeline
 * together. */
#include "analysis/names.h"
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

/* A producer is read in the loops only once its consumer has moved there, so each round takes the
 * last nest that is. Of several arrays under one name, as an earlier `compute_at` leaves for the
 * remainders of a tiling, only those that the loops read are meant. */
static Op *take_next(OpVec *nests, const OpVec *loops)
{
    Op *next = NULL;
    for (size_t i = 0; i < nests->count; i++) {
        Op *nest = nests->items[i];
        bool is_later = !next || (nest->block == next->block && op_is_before(next, nest));
        next = is_later && stage_is_read_in(nest, loops) ? nest : next;
    }
    const Value *array = next ? array_filled_by(next) : NULL;
    size_t count = 0;
    for (size_t i = 0; i < nests->count; i++)
        if (!array || array_filled_by(nests->items[i]) != array)
            nests->items[count++] = nests->items[i];
    nests->count = count;
    return next;
}

static Outcome compute_all(Interp *interp, const Op *self, OpVec nests, const Placement *placement)
{
    Map names = {0};
    Outcome outcome = OUTCOME_SUCCESS;
    for (Op *nest; outcome == OUTCOME_SUCCESS && (nest = take_next(&nests, &placement->loops));) {
        map_add(&names, buffer_name(array_filled_by(nest)));
        outcome = compute_one(interp, self, nest, placement);
    }
    /* The rewrite says what is wrong with any other. */
    for (size_t i = 0; i < nests.count && outcome == OUTCOME_SUCCESS; i++) {
        const Value *array = array_filled_by(nests.items[i]);
        if (!array || !map_has(&names, buffer_name(array)))
            outcome = compute_one(interp, self, nests.items[i], placement);
    }
    map_free(&names);
    return outcome;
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
    return compute_all(interp, self, operands[0], &placement);
}

/* Removes from the list, and returns, the nest that stands first in the block; or NULL. */
static Op *take_first_in(OpVec *nests, const Block *block)
{
    Op **first = NULL;
    for (Op **nest = nests->items; nest != nests->items + nests->count; nest++)
        if (*nest && (*nest)->block == block && (!first || op_is_before(*nest, *first)))
            first = nest;
    Op *taken = first ? *first : NULL;
    if (first)
        *first = NULL;
    return taken;
}

static Outcome fuse_in_block(Interp *interp, const Op *self, OpVec *nests, const Block *block)
{
    Op *fused = take_first_in(nests, block);
    for (Op *next; (next = take_first_in(nests, block));) {
        fused = stages_fuse(interp_editor(interp), fused, next);
        if (conclude_rewrite(interp, self, next, fused != NULL, "failed to fuse") !=
            OUTCOME_SUCCESS)
            return OUTCOME_SILENCEABLE;
    }
    interp_add_op(interp, self, 0, fused);
    return OUTCOME_SUCCESS;
}

static Outcome apply_fuse(Interp *interp, const Op *self)
{
    OpVec nests = live_ops(interp, self, 0);
    if (nests.count == 0)
        return fail_on_empty_handle(interp, self, 0);
    for (size_t i = 0; i < nests.count; i++)
        if (!op_is_counted_loop(nests.items[i]))
            return fail_on_wrong_op(interp, self, nests.items[i]);
    analysis_forget_callees(interp_editor(interp)->analysis);
    Outcome outcome = OUTCOME_SUCCESS;
    for (size_t i = 0; i < nests.count && outcome == OUTCOME_SUCCESS; i++)
        if (nests.items[i] && !op_is_erased(nests.items[i]))
            outcome = fuse_in_block(interp, self, &nests, nests.items[i]->block);
    return outcome;
}

#define OPS_FILE "transform/extensions/stage_ops.def"
#include "ir/define_ops.h"

const Dialect stage_extension = {TRANSFORM_EXTENSION, .ops = ops};
