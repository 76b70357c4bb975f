#include "ir/effects.h"

#include "ir/shapes.h"

enum {
    ALL_EFFECTS = EFFECT_READ | EFFECT_WRITE | EFFECT_FREE | EFFECT_ALLOCATE | EFFECT_UNKNOWN,
};

static unsigned effects_on_operands(const Op *op)
{
    unsigned effects = 0;
    for (size_t i = 0; i < op->operand_count; i++)
        effects |= op_operand_marks(op, i) & MEMORY_MARKS;
    return effects;
}

unsigned op_own_effects(const Op *op)
{
    if (op_has_trait(op, TENSORS_OR_BUFFERS))
        return effects_on_operands(op);
    unsigned effects = op->info->schema->marks & MEMORY_MARKS;
    if (effects != 0 && op_def(op)->has_unknown_effects && op_def(op)->has_unknown_effects(op))
        return ALL_EFFECTS;
    if (op_has_trait(op, READS_MEMORY))
        effects |= EFFECT_READ;
    if (op_has_trait(op, WRITES_MEMORY))
        effects |= EFFECT_WRITE;
    bool is_declared = effects != 0 || (op->info->traits & (NO_EFFECTS | RECURSIVE_EFFECTS));
    return is_declared ? effects : ALL_EFFECTS;
}

/* The next op whose effects count toward those of `root`. */
static const Op *next_contributor(const Op *op, const Op *root)
{
    return op_has_trait(op, RECURSIVE_EFFECTS) ? op_next_preorder(op, root)
                                               : op_next_skipping(op, root);
}

unsigned op_effects(const Op *op)
{
    unsigned effects = 0;
    for (const Op *inner = op; inner && effects != ALL_EFFECTS; inner = next_contributor(inner, op))
        effects |= op_own_effects(inner);
    return effects;
}

static bool is_speculatable_alone(const Op *op)
{
    return op_def(op)->is_speculatable ? op_def(op)->is_speculatable(op)
                                       : op_has_trait(op, SPECULATABLE);
}

bool op_is_speculatable(const Op *op)
{
    for (const Op *inner = op; inner; inner = next_contributor(inner, op)) {
        if (!is_speculatable_alone(inner))
            return false;
    }
    return true;
}

bool op_has_no_memrefs(const Op *op)
{
    for (size_t i = 0; i < op->operand_count; i++) {
        if (type_is_memref(op_operand(op, i)->type))
            return false;
    }
    return true;
}

static bool has_any_effect(const Op *op, unsigned effects)
{
    for (const Op *inner = op; inner; inner = next_contributor(inner, op)) {
        if (op_own_effects(inner) & effects)
            return true;
    }
    return false;
}

bool op_is_pure(const Op *op)
{
    return !has_any_effect(op, ALL_EFFECTS) && op_is_speculatable(op);
}

static bool is_unknown_bound(const Value *value)
{
    if (type_is_tensor(value->type) &&
        (value->type->kind == TYPE_UNRANKED_TENSOR || type_dynamic_dimension_count(value->type)))
        return true;
    return type_scalar(value->type)->kind == TYPE_INDEX && !value_constant(value);
}

bool op_trusts_tensor_bounds(const Op *op)
{
    /* These two read no element. */
    if (op_def(op)->is_speculatable == dimension_exists || op_def(op)->fold == fold_rank)
        return false;
    bool has_tensor = op->result_count != 0 && type_is_tensor(op_result(op, 0)->type);
    bool has_unknown_bound = false;
    for (size_t i = 0; i < op->operand_count; i++) {
        has_tensor |= type_is_tensor(op_operand(op, i)->type);
        has_unknown_bound |= is_unknown_bound(op_operand(op, i));
    }
    return has_tensor && has_unknown_bound;
}

bool op_can_be_hoisted(const Op *op)
{
    if (!op_is_pure(op) || op_has_trait(op, ASKS_PARENT) || op_has_trait(op_parent(op), MASKS_BODY))
        return false;
    FOR_EACH_NESTED_OP (inner, op)
        if (op_trusts_tensor_bounds(inner) || !is_speculatable_alone(inner))
            return false;
    return true;
}

bool op_is_removable(const Op *op)
{
    return !(op->info->traits & (TERMINATOR | SYMBOL)) &&
           !has_any_effect(op, EFFECT_WRITE | EFFECT_FREE);
}

bool op_is_dead(const Op *op)
{
    return !op_has_uses(op) && op_is_removable(op);
}
