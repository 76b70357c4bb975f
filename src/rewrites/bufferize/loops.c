/* What a loop may carry from one iteration to the next.
 *
 * The alias sets assume that a carried tensor lives in the buffer that the loop was given for it,
 * or in one that nothing else uses. An iteration that would hand on any other must copy it. */
#include "dialect/scf/scf.h"
#include "rewrites/bufferize/plan.h"

/* The tensors that pass through one region of a loop. Item i of `handed_on` belongs to item i of
 * `given`, if there is one. */
typedef struct Lap {
    Values given;
    Op *terminator;
    Span handed_on;
} Lap;

static size_t lap_count(const Op *loop)
{
    return op_has_trait(loop, LOOP_LIKE) && op_has_region_flow(loop) ? loop->region_count : 0;
}

static Lap lap_of(const Op *loop, size_t region)
{
    Op *terminator = op_body(loop, region)->last;
    return (Lap){flow_received(loop, op_region(loop, region)), terminator,
                 flow_sent(loop, terminator)};
}

static Use *handed_on(Lap lap, size_t index)
{
    return &op_uses(lap.terminator)[lap.handed_on.start + index];
}

static const Tensor *given(const Plan *plan, Lap lap, size_t index)
{
    return index < lap.given.count ? tensor_of(plan, values_at(lap.given, index)) : NULL;
}

/* Whether the region hands on the very buffer that it was given. */
static bool is_closed(const Plan *plan, Lap lap, size_t index)
{
    const Tensor *next =
        index < lap.handed_on.count ? tensor_of(plan, handed_on(lap, index)->value) : NULL;
    return next && next->equivalent == given(plan, lap, index);
}

static bool all_laps_are_closed(const Plan *plan, const Op *loop, size_t index)
{
    for (size_t i = 0; i < lap_count(loop); i++)
        if (!is_closed(plan, lap_of(loop, i), index))
            return false;
    return true;
}

/* ---- Equivalence ---- */

static bool is_reshaped_in_loop(const Plan *plan, const Op *loop, size_t index)
{
    for (size_t i = 0; i < lap_count(loop); i++)
        if (tensor_of(plan, handed_on(lap_of(loop, i), index)->value)->is_reshaped)
            return true;
    return false;
}

static void find_equivalent(const Plan *plan, Tensor *tensor)
{
    const Op *op = value_op(tensor->value);
    if (!op || tensor->sources.count == 0 || !all_laps_are_closed(plan, op, tensor->value->index))
        return;
    Tensor *equivalent = tensor->sources.items[0]->tensor->equivalent;
    bool is_reshaped = is_reshaped_in_loop(plan, op, tensor->value->index);
    for (size_t i = 0; i < tensor->sources.count; i++) {
        const Operand *source = tensor->sources.items[i];
        if (!source->is_in_place || !(source->role & ROLE_EQUIVALENT) ||
            source->tensor->equivalent != equivalent)
            return;
        is_reshaped |= source->tensor->is_reshaped || (source->role & ROLE_RESHAPES);
    }
    tensor->equivalent = equivalent;
    tensor->is_reshaped = is_reshaped;
}

/* ---- Copies ---- */

/* Whether the buffer of `tensor` can only be that of `own`, or a new one from this iteration.
 * `claimed` maps the tensors that were met to the one from which they were reached. */
static bool is_private_to_lap(const Plan *plan, const Op *loop, Operand *handed, const Tensor *own,
                              Map *claimed)
{
    TensorVec pending = {0};
    vec_push(&pending, handed->tensor);
    bool is_private = true;
    while (is_private && pending.count != 0) {
        const Tensor *tensor = vec_pop(&pending);
        const Operand *claimant = map_get(claimed, tensor);
        if (tensor == own || claimant == handed)
            continue;
        is_private = !claimant && !tensor->origin.is_foreign && !tensor->origin.is_read_only &&
                     value_is_inside(tensor->value, loop) && value_owner(tensor->value) != loop;
        map_put(claimed, tensor, handed);
        if (tensor->origin.sibling)
            vec_push(&pending, tensor_of(plan, tensor->origin.sibling));
        for (size_t i = 0; i < tensor->sources.count; i++) {
            const Operand *source = tensor->sources.items[i];
            if (source->is_in_place) {
                is_private &= operand_keeps_order(source);
                vec_push(&pending, source->tensor);
            }
        }
    }
    vec_free(&pending);
    return is_private;
}

static bool settle_lap(const Plan *plan, const Op *loop, Lap lap)
{
    bool is_condition = op_is(lap.terminator, SCF_CONDITION);
    Map claimed = {0};
    bool is_allowed = true;
    for (size_t i = 0; is_allowed && i < lap.handed_on.count; i++) {
        if (!tensor_of(plan, handed_on(lap, i)->value))
            continue;
        Operand *operand = operand_of(plan, handed_on(lap, i));
        if (!is_closed(plan, lap, i) && !plan->bufferizer->options->allows_loop_allocations)
            is_allowed = op_fail_plain(lap.terminator,
                                       "%s #%zu is not equivalent to the corresponding iter bbArg",
                                       is_condition ? "Condition arg" : "Yield operand", i);
        else if (is_condition)
            operand->is_in_place = all_laps_are_closed(plan, loop, i);
        else if (!is_closed(plan, lap, i))
            operand->is_in_place =
                is_private_to_lap(plan, loop, operand, given(plan, lap, i), &claimed);
    }
    map_free(&claimed);
    return is_allowed;
}

bool plan_loops(Plan *plan)
{
    for (size_t i = 0; i < plan->tensors.count; i++)
        find_equivalent(plan, plan->tensors.items[i]);
    for (size_t i = 0; i < plan->postorder.count; i++) {
        const PlanStep *step = &plan->steps.items[plan->postorder.items[i]];
        for (size_t j = 0; step->methods && j < lap_count(step->op); j++)
            if (!settle_lap(plan, step->op, lap_of(step->op, j)))
                return false;
    }
    return true;
}
