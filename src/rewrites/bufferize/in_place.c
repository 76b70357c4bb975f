/* Decides, one operand at a time, whether an op works in that operand's buffer. */
#include "dialect/bufferization/bufferization.h"
#include "dialect/tensor/tensor.h"
#include "ir/interfaces/loop.h"
#include "rewrites/bufferize/plan.h"

typedef bool Visit(Plan *plan, Operand *operand);

static bool visit_operands(Plan *plan, bool is_top_down, Visit *visit)
{
    for (size_t i = 0, count = plan->postorder.count; i < count; i++) {
        const PlanStep *step =
            &plan->steps.items[plan->postorder.items[is_top_down ? i : count - 1 - i]];
        for (size_t j = 0; j < step->operands.count; j++)
            if (!visit(plan, &step->operands.items[j]))
                return false;
    }
    return true;
}

static bool changes_buffer(const Operand *operand)
{
    return (operand->role & (ROLE_WRITES | ROLE_ESCAPES)) != 0;
}

static void join_aliases(const Operand *operand)
{
    for (size_t i = 0; i < operand->aliases.count; i++)
        alias_sets_join(alias_set_of(operand->tensor), alias_set_of(operand->aliases.items[i]));
}

/* The operand's own set, and then those of its aliases. */
static const AliasSet *affected_set(const Operand *operand, size_t index)
{
    return alias_set_of(index == 0 ? operand->tensor : operand->aliases.items[index - 1]);
}

static bool would_conflict(const Plan *plan, const Operand *operand)
{
    VEC(const AliasSet *) sets = {0};
    bool conflicts = false;
    for (size_t i = 0; !conflicts && i <= operand->aliases.count; i++) {
        const AliasSet *set = affected_set(operand, i);
        if (sets.count != 0 && set == vec_last(&sets))
            continue;
        conflicts = changes_buffer(operand) && write_conflicts(plan, operand, set);
        for (size_t j = 0; !conflicts && j < sets.count; j++)
            conflicts = sets_conflict(plan, sets.items[j], set);
        vec_push(&sets, set);
    }
    vec_free(&sets);
    return conflicts;
}

/* A view is copied after it is made, because it may be much smaller than its source. */
static void set_out_of_place(Operand *operand)
{
    Tensor *view = operand->aliases.count == 1 ? operand->aliases.items[0] : NULL;
    const Op *op = operand->use->op;
    operand->is_in_place = false;
    if (view && !changes_buffer(operand) && only_source(view) && value_op(view->value) == op &&
        !op_has_trait(op, CALL_LIKE) && view->value->type->kind == TYPE_TENSOR)
        view->is_copied = true;
}

/* rrc itself makes constants and the arguments of public functions read-only, so there a copy may
 * stand in for the destination that the program asks for. */
static bool is_hidden_destination(const Plan *plan, const Operand *operand)
{
    const Tensor *tensor = operand->tensor;
    return plan->bufferizer->options->hides_updates && tensor->origin.is_read_only &&
           op_is(operand->use->op, BUFFERIZATION_MATERIALIZE) &&
           !value_op_if(tensor->value, BUFFERIZATION_TO_TENSOR);
}

static bool start(Plan *plan, Operand *operand)
{
    if (is_hidden_destination(plan, operand))
        operand->role &= ~(unsigned)ROLE_IN_PLACE;
    add_live_ranges(plan, operand);
    if (operand->role & ROLE_IN_PLACE)
        join_aliases(operand);
    return true;
}

static bool add_forced_write(Plan *plan, Operand *operand)
{
    if (!(operand->role & ROLE_IN_PLACE) || !changes_buffer(operand))
        return true;
    /* The insertions that end a parallel loop happen together. */
    const Op *op = operand->use->op;
    const AliasSet *set = alias_set_of(operand->tensor);
    if (!op_is(op, TENSOR_PARALLEL_INSERT_SLICE) && write_conflicts(plan, operand, set))
        return op_fail(op, "not bufferizable under the given constraints: %s",
                       set->is_read_only ? "would write to read-only buffer"
                                         : "cannot avoid RaW conflict");
    add_write(plan, operand);
    return true;
}

static const Op *parallel_loop_around(const Plan *plan, const Block *block)
{
    const Op *op = block_parent(block);
    while (op != plan->root && !op_is_parallel_loop(op))
        op = op_parent(op);
    return op;
}

/* Whether it writes, through views, to a tensor from outside its parallel loop. It is then
 * the write that gets a buffer of its own, and the views stay in place for their readers. */
static bool writes_to_shared_tensor(const Plan *plan, const Operand *operand)
{
    const Op *loop = parallel_loop_around(plan, operand->use->op->block);
    if (!(operand->role & ROLE_WRITES) || loop == plan->root || !tensor_is_view(operand->tensor))
        return false;
    const Tensor *tensor = operand->tensor;
    while (tensor_is_view(tensor))
        tensor = only_source(tensor)->tensor;
    return !value_is_inside(tensor->value, loop);
}

static bool decide(Plan *plan, Operand *operand)
{
    if ((operand->role & ROLE_IN_PLACE) ||
        (operand->aliases.count == 0 && !changes_buffer(operand)))
        return true;
    if (writes_to_shared_tensor(plan, operand) || would_conflict(plan, operand)) {
        set_out_of_place(operand);
    } else {
        join_aliases(operand);
        add_write(plan, operand);
    }
    return true;
}

/* Without `restrict`, another to_tensor or a store could change the same buffer unseen. */
static bool check_restricted(const Tensor *tensor)
{
    const Op *op = value_op_if(tensor->value, BUFFERIZATION_TO_TENSOR);
    return !op || op_has_attr(op, "restrict") || !value_is_used(tensor->value) ||
           op_fail(op, "to_tensor ops without `restrict` are not supported by One-Shot Analysis");
}

bool plan_in_place(Plan *plan)
{
    for (size_t i = 0; i < plan->tensors.count; i++) {
        Tensor *tensor = plan->tensors.items[i];
        if (!check_restricted(tensor))
            return false;
        if (tensor->origin.sibling)
            alias_sets_join(alias_set_of(tensor),
                            alias_set_of(tensor_of(plan, tensor->origin.sibling)));
    }
    return visit_operands(plan, true, start) && visit_operands(plan, true, add_forced_write) &&
           visit_operands(plan, plan->bufferizer->options->is_top_down, decide);
}

static bool copy_if_written(Plan *plan, Operand *operand)
{
    (void)plan;
    operand->tensor->is_defined = true;
    operand->is_in_place =
        !(operand->role & ROLE_WRITES) || (operand->role & (ROLE_IN_PLACE | ROLE_ESCAPES));
    return true;
}

void plan_copies_on_write(Plan *plan)
{
    visit_operands(plan, true, copy_if_written);
}
