/* The first step of a plan: what each op does to its tensors, and which of them are ever read. */
#include "ir/dominance.h"
#include "ir/effects.h"
#include "ir/interfaces/loop.h"
#include "rewrites/bufferize/plan.h"

Operand *operand_of(const Plan *plan, const Use *use)
{
    const PlanStep *step = step_of(plan, use->op);
    size_t low = 0, high = step->operands.count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (step->operands.items[middle].use < use)
            low = middle + 1;
        else
            high = middle;
    }
    assert(step->operands.items[low].use == use);
    return &step->operands.items[low];
}

bool operand_is_live(const Operand *operand)
{
    return operand->needs_elements && operand->tensor->is_defined;
}

bool operand_is_copied(const Operand *operand)
{
    return !operand->is_in_place &&
           !(operand->aliases.count == 1 && operand->aliases.items[0]->is_copied);
}

bool op_hands_over(const Op *op)
{
    return op_has_region_flow(op) || op_is_counted_loop(op);
}

Operand *only_source(const Tensor *tensor)
{
    return tensor->sources.count == 1 ? tensor->sources.items[0] : NULL;
}

bool tensor_is_view(const Tensor *tensor)
{
    const Operand *source = only_source(tensor);
    return source && !(source->role & (ROLE_WRITES | ROLE_ESCAPES)) &&
           value_op(tensor->value) == source->use->op && source->use->op->region_count == 0;
}

/* ---- Numbering ---- */

static void add_tensors(Plan *plan, Values values)
{
    for (size_t i = 0; i < values.count; i++) {
        Value *value = values_at(values, i);
        if (!type_is_tensor(value->type))
            continue;
        Tensor *tensor = ARENA_NEW(&plan->arena, Tensor);
        *tensor = (Tensor){.value = value, .start = plan->steps.count};
        tensor->same_order = tensor->same_subscripts = tensor->equivalent = tensor;
        vec_push(&plan->tensors, tensor);
        map_put(&plan->tensor_of_value, value, tensor);
    }
}

static void number_regions(Plan *plan, const Op *op);

static void number_block(Plan *plan, const Block *block)
{
    add_tensors(plan, block_arguments(block));
    FOR_EACH_OP (op, block) {
        if (op_has_trait(op, COMPILE_TIME))
            continue;
        size_t position = plan->steps.count;
        op->scratch = (uint32_t)position;
        vec_push(&plan->steps, (PlanStep){.op = op});
        if (!op_has_trait(op, ISOLATED))
            number_regions(plan, op);
        plan->steps.items[position].last = plan->steps.count - 1;
        vec_push(&plan->postorder, (int64_t)position);
        add_tensors(plan, op_results(op));
    }
}

/* In reverse post-order, a block comes after all that dominate it. */
static void number_regions(Plan *plan, const Op *op)
{
    for (size_t i = 0; i < op->region_count; i++) {
        if (region_has_one_block(op_region(op, i))) {
            number_block(plan, op_body(op, i));
            continue;
        }
        BlockVec blocks = {0};
        region_reverse_postorder(op_region(op, i), &blocks);
        for (size_t j = 0; j < blocks.count; j++)
            number_block(plan, blocks.items[j]);
        vec_free(&blocks);
    }
}

/* ---- Describing ---- */

static bool has_tensor(Values values)
{
    for (size_t i = 0; i < values.count; i++)
        if (type_is_tensor(values_at(values, i)->type))
            return true;
    return false;
}

static bool works_on_tensors(const Op *op)
{
    if (has_tensor(op_operands(op)) || has_tensor(op_results(op)))
        return true;
    for (size_t i = 0; i < op->region_count && !op_has_trait(op, ISOLATED); i++)
        if (op_body(op, i) && has_tensor(block_arguments(op_body(op, i))))
            return true;
    return false;
}

/* An op that keeps its tensors reads each, and changes none. */
static void describe_operand(Plan *plan, const PlanStep *step, Operand *operand, ValueVec *aliases)
{
    const Bufferizable *methods = step->methods;
    aliases->count = 0;
    operand->role = !methods            ? ROLE_READS
                    : methods->describe ? methods->describe(plan->bufferizer, operand->use, aliases)
                                        : methods->role;
    for (size_t i = 0; i < aliases->count; i++) {
        Tensor *alias = tensor_of(plan, aliases->items[i]);
        vec_push_in(&plan->arena, &operand->aliases, alias);
        vec_push_in(&plan->arena, &alias->sources, operand);
    }
}

static bool describe_step(Plan *plan, PlanStep *step, ValueVec *aliases)
{
    Op *op = step->op;
    if (!works_on_tensors(op))
        return true;
    step->methods = bufferizable_of(plan->bufferizer, op);
    if (!step->methods && is_to_be_bufferized(plan->bufferizer, op) &&
        !plan->bufferizer->options->allows_unknown_ops) {
        step->is_dead = op_is_dead(op);
        if (!step->is_dead)
            return op_fail_plain(op, "op was not bufferized");
    }
    for (size_t i = 0; i < op->operand_count; i++) {
        Tensor *tensor = tensor_of(plan, op_operand(op, i));
        if (tensor)
            vec_push_in(&plan->arena, &step->operands,
                        (Operand){.use = &op_uses(op)[i], .tensor = tensor, .is_in_place = true});
    }
    for (size_t i = 0; i < step->operands.count; i++)
        describe_operand(plan, step, &step->operands.items[i], aliases);
    return true;
}

static bool is_branch_argument(const Value *value)
{
    return value->is_argument && value_block(value)->previous;
}

static BufferOrigin origin_of(const Plan *plan, const Tensor *tensor)
{
    const Value *value = tensor->value;
    if (is_branch_argument(value) && tensor->sources.count != 0)
        return (BufferOrigin){0};
    const Op *owner = value_owner(value);
    const Bufferizable *methods = owner == plan->root ? bufferizable_of(plan->bufferizer, owner)
                                                      : step_of(plan, owner)->methods;
    if (!methods || is_branch_argument(value))
        return (BufferOrigin){.is_read_only = true, .is_foreign = true};
    return methods->origin ? methods->origin(plan->bufferizer, value) : (BufferOrigin){0};
}

static bool has_defined_elements(const Tensor *tensor)
{
    if (tensor->sources.count == 0 || tensor->value->is_argument)
        return !tensor->origin.is_undefined;
    for (size_t i = 0; i < tensor->sources.count; i++) {
        const Operand *source = tensor->sources.items[i];
        /* A call may return its operand, or something else. */
        if ((source->role & ROLE_WRITES) || source->tensor->is_defined ||
            op_has_trait(source->use->op, CALL_LIKE))
            return true;
    }
    return false;
}

static void follow_source(Tensor *tensor)
{
    const Operand *source = only_source(tensor);
    if (!source || !(source->role & ROLE_EQUIVALENT) || is_branch_argument(tensor->value))
        return;
    tensor->same_order = source->tensor->same_order;
    /* An iteration may hand on a slice of what it was given. */
    if (!(source->role & ROLE_RESHAPES) && !op_has_trait(source->use->op, LOOP_LIKE))
        tensor->same_subscripts = source->tensor->same_subscripts;
}

/* An op that writes gives its results new elements, but its block arguments see the old ones. */
static bool shows_elements_to_reader(const Operand *operand)
{
    for (size_t i = 0; i < operand->aliases.count; i++) {
        const Tensor *alias = operand->aliases.items[i];
        if (alias->is_read && (!(operand->role & ROLE_WRITES) || alias->value->is_argument))
            return true;
    }
    return false;
}

static void find_reads(Plan *plan)
{
    for (size_t position = plan->steps.count; position-- > 0;) {
        const PlanStep *step = &plan->steps.items[position];
        for (size_t i = 0; i < step->operands.count; i++) {
            Operand *operand = &step->operands.items[i];
            operand->needs_elements =
                (operand->role & ROLE_READS) || shows_elements_to_reader(operand);
            operand->tensor->is_read |= operand->needs_elements;
        }
    }
}

bool plan_survey(Plan *plan, Bufferizer *bufferizer, Op *root)
{
    *plan = (Plan){.bufferizer = bufferizer, .root = root};
    number_regions(plan, root);
    ValueVec aliases = {0};
    bool is_known = true;
    for (size_t i = 0; is_known && plan->tensors.count != 0 && i < plan->steps.count; i++)
        is_known = describe_step(plan, &plan->steps.items[i], &aliases);
    vec_free(&aliases);
    if (!is_known)
        return false;
    for (size_t i = 0; i < plan->tensors.count; i++) {
        Tensor *tensor = plan->tensors.items[i];
        tensor->origin = origin_of(plan, tensor);
        tensor->set.is_read_only = tensor->origin.is_read_only;
        tensor->is_defined = has_defined_elements(tensor);
        follow_source(tensor);
    }
    find_reads(plan);
    return true;
}

void plan_free(Plan *plan)
{
    for (size_t i = 0; i < plan->tensors.count; i++)
        map_free(&plan->tensors.items[i]->outlived_blocks);
    vec_free(&plan->steps);
    vec_free(&plan->postorder);
    vec_free(&plan->tensors);
    map_free(&plan->tensor_of_value);
    arena_free(&plan->arena);
}
