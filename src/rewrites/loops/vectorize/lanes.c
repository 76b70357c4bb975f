/* Decides whether a loop may be vectorized. Where only the vector form of an inner loop or
 * conditional is in the way, that op is *pinned*: it runs lane by lane, as it was written. */
#include "rewrites/loops/vectorize/lanes.h"

#include "analysis/dependence/reduction.h"
#include "analysis/names.h"
#include "dialect/reussir/types.h"
#include "dialect/scf/bounds.h"
#include "rewrites/loops/ordering.h"

void lanes_free(Lanes *lanes)
{
    map_free(&lanes->lane_strides);
    map_free(&lanes->treatments);
    map_free(&lanes->pinned);
}

typedef enum PlanCheck {
    FOUND_NOTHING,
    FOUND_OP_TO_PIN, /* The plan must be made again. */
    FOUND_OBSTACLE,
} PlanCheck;

static bool can_be_pinned(const Lanes *lanes, const Op *op)
{
    Treatment treatment = treatment_of(lanes, op);
    return treatment == RUN_MASKED || treatment == RUN_BOTH_SIDES || treatment == RUN_AS_GUARD ||
           (treatment == RUN_IN_STEP && op_is(op, SCF_WHILE));
}

/* Pins the innermost op that holds both, if there is one that can be. */
static bool pin_around(Lanes *lanes, const Op *a, const Op *b, const char *reason)
{
    for (const Op *op = a; op && op != lanes->loop; op = op_parent(op)) {
        if (op_contains(op, b) && can_be_pinned(lanes, op)) {
            map_put(&lanes->pinned, op, reason);
            return true;
        }
    }
    return false;
}

/* ---- Values that no vector can hold ---- */

static const Value *find_non_number(const Lanes *lanes, Values values)
{
    for (size_t i = 0; i < values.count; i++) {
        const Value *value = values_at(values, i);
        if (lane_stride(lanes, value) != 0 && !type_is_number(value->type))
            return value;
    }
    return NULL;
}

/* An op that runs once for each lane may leave each a record of its own. */
static const Value *find_misfit(const Lanes *lanes, const Op *op)
{
    bool is_per_lane = treatment_of(lanes, op) == RUN_PER_LANE;
    const Value *misfit = NULL;
    for (size_t i = 0; !misfit && i < op->result_count; i++) {
        const Type *type = op_result(op, i)->type;
        if (!is_per_lane || !type_is(type, REUSSIR_RECORD_TYPE) || !type_is_trivial(type))
            misfit = find_non_number(lanes, values_slice(op_results(op), i, 1));
    }
    if (!misfit && !is_per_lane && op_is(op, SCF_WHILE))
        misfit = find_non_number(lanes, block_arguments(while_before(op)));
    /* The way to a panic runs for one lane, which is chosen at run time. */
    for (const Op *inner = op; !misfit && inner && treatment_of(lanes, op) == RUN_AS_GUARD;
         inner = op_next_preorder(inner, op))
        misfit = has_treatment(lanes, inner) ? NULL : find_non_number(lanes, op_operands(inner));
    return misfit;
}

static PlanCheck check_types(Lanes *lanes)
{
    FOR_EACH_NESTED_OP (op, lanes->loop) {
        const Value *misfit =
            op == lanes->loop || has_treatment(lanes, op) ? find_misfit(lanes, op) : NULL;
        if (!misfit)
            continue;
        const char *reason = arena_format(
            context_arena(op_context(op)),
            "each lane needs a '%s' of its own, which no vector can hold", type_text(misfit->type));
        if (pin_around(lanes, op, op, reason))
            return FOUND_OP_TO_PIN;
        refuse(lanes->editor, op, "%s", reason);
        return FOUND_OBSTACLE;
    }
    return FOUND_NOTHING;
}

/* ---- Dependences ---- */

static bool check_carried_values(Lanes *lanes, bool may_reassociate)
{
    const Op *loop = lanes->loop;
    for (size_t i = 0; i < loop->result_count; i++) {
        Reduction reduction;
        if (!find_reduction(editor_ranges(lanes->editor), loop, i, &reduction))
            return refuse(lanes->editor, loop,
                          "each iteration needs what the one before leaves in %s",
                          carried_title(loop, i));
        vec_free(&reduction.steps);
        if (reduction.strict_step && !may_reassociate)
            return refuse(lanes->editor, reduction.strict_step,
                          "these floats would be combined in another order, which changes the "
                          "rounding; `reassociate` allows that");
        if (reduction.combiner) {
            make_irregular(lanes, values_at(for_iter_args(loop), i));
            make_irregular(lanes, op_result(loop, i));
        }
    }
    return true;
}

static const Block *block_holding(const Op *op, const Op *ancestor)
{
    while (op_parent(op) != ancestor)
        op = op_parent(op);
    return op->block;
}

/* All lanes finish one op before any starts the next. So a later lane overtakes an earlier one at
 * an earlier inner iteration, or in the same one at an earlier op. */
static bool lanes_swap(const Reordering *self, Model *model, const Access *first,
                       const Access *second)
{
    const Lanes *lanes = self->data;
    if (!assume_same_group(model, lanes->loop, (uint64_t)lanes->width))
        return false;
    for (const Block *block = for_body(lanes->loop);;) {
        const Op *a = op_ancestor_in(first->op, block), *b = op_ancestor_in(second->op, block);
        if (a != b)
            return op_is_before(b, a) && order_is_possible(model);
        Treatment treatment = treatment_of(lanes, a);
        if (treatment == RUN_ONCE || treatment == RUN_PER_LANE || a->region_count == 0)
            return false;
        if (op_is(a, SCF_WHILE) || (op_is(a, SCF_FOR) && !lanes_share_counter(lanes, a)))
            return order_is_possible(model);
        block = block_holding(first->op, a);
        if (block != block_holding(second->op, a))
            return treatment != RUN_IN_STEP && order_is_possible(model);
        if (op_is(a, SCF_FOR) && try_inner_overtaking(model, a))
            return true;
    }
}

static PlanCheck check_order(Lanes *lanes)
{
    LoopEditor *editor = lanes->editor;
    size_t conditions = editor->conditions.count;
    Conflict conflict;
    if (!find_conflict(editor, &(Reordering){{lanes->loop, lanes->loop}, lanes_swap, .data = lanes},
                       &conflict))
        return FOUND_NOTHING;
    if (conflict.second.op && pin_around(lanes, conflict.first.op, conflict.second.op,
                                         "what one lane does in it may affect another")) {
        editor->conditions.count = conditions;
        return FOUND_OP_TO_PIN;
    }
    refuse_conflict(editor, &conflict);
    return FOUND_OBSTACLE;
}

/* ---- The whole ---- */

bool plan_lanes(Lanes *lanes, bool may_reassociate)
{
    const Op *loop = lanes->loop;
    int64_t step;
    if (!for_scaled_step(loop, 1, &step))
        return refuse(lanes->editor, loop, "the step of this loop must be a positive constant");
    PlanCheck finding = FOUND_OP_TO_PIN;
    while (finding == FOUND_OP_TO_PIN) {
        map_clear(&lanes->lane_strides);
        map_put_int(&lanes->lane_strides, for_induction(loop), step);
        if (!check_carried_values(lanes, may_reassociate))
            return false;
        classify_lanes(lanes);
        finding = check_types(lanes);
        if (finding == FOUND_NOTHING)
            finding = check_order(lanes);
    }
    return finding == FOUND_NOTHING;
}
