#include "ir/equivalence.h"

#include "ir/effects.h"
#include "ir/rewriter.h"

/* Operands defined in the blocks in `inside` are left out, since their counterparts in an
 * equivalent op have other addresses. */
static uint64_t hash_one_op(uint64_t hash, const Op *op, const Map *inside)
{
    hash = hash_pointer(hash_pointer(hash, op->info), op->attrs);
    for (size_t i = 0; i < op->result_count; i++)
        hash = hash_pointer(hash, op_result(op, i)->type);
    bool is_commutative = op_has_trait(op, COMMUTATIVE);
    for (size_t i = 0; i < op->operand_count; i++)
        if (!inside || !map_has(inside, value_block(op_operand(op, i))))
            hash += hash_pointer(is_commutative ? 0 : i, op_operand(op, i));
    return hash;
}

uint64_t op_hash(const Op *root)
{
    if (root->region_count == 0)
        return hash_one_op(0, root, NULL);
    uint64_t hash = 0;
    Map inside = {0};
    FOR_EACH_NESTED_OP (op, root) {
        hash = hash_one_op(hash, op, &inside);
        for (size_t i = 0; i < op->region_count; i++)
            FOR_EACH_BLOCK (block, op_region(op, i))
                map_add(&inside, block);
    }
    map_free(&inside);
    return hash;
}

/* In what follows, `twins` maps the values inside the first op to those inside the second. */

static bool types_match(Values a, Values b)
{
    for (size_t i = 0; a.count == b.count && i < a.count; i++)
        if (values_at(a, i)->type != values_at(b, i)->type)
            return false;
    return a.count == b.count;
}

static bool operands_match(const Op *a, const Op *b, const Map *twins, bool in_reverse)
{
    for (size_t i = 0; i < a->operand_count; i++)
        if (mapped_value(twins, op_operand(a, i)) !=
            op_operand(b, in_reverse ? a->operand_count - 1 - i : i))
            return false;
    return true;
}

static bool ops_match(const Op *a, const Op *b, Map *twins);

static bool blocks_match(const Block *a, const Block *b, Map *twins)
{
    const Op *second = b->first;
    FOR_EACH_OP (first, a) {
        if (!second || !ops_match(first, second, twins))
            return false;
        map_values(twins, op_results(first), op_results(second));
        second = second->next;
    }
    return !second;
}

static bool regions_match(const Region *a, const Region *b, Map *twins)
{
    Block *second = b->first;
    FOR_EACH_BLOCK (first, a) {
        if (!second || !types_match(block_arguments(first), block_arguments(second)))
            return false;
        map_put(twins, &first->label, &second->label);
        map_values(twins, block_arguments(first), block_arguments(second));
        second = second->next;
    }
    if (second)
        return false;
    FOR_EACH_BLOCK (first, a)
        if (!blocks_match(first, value_block(mapped_value(twins, &first->label)), twins))
            return false;
    return true;
}

static bool ops_match(const Op *a, const Op *b, Map *twins)
{
    if (a->info != b->info || a->attrs != b->attrs || a->operand_count != b->operand_count ||
        a->region_count != b->region_count || a->successor_count != b->successor_count ||
        !types_match(op_results(a), op_results(b)))
        return false;
    if (!operands_match(a, b, twins, false) &&
        !(op_has_trait(a, COMMUTATIVE) && operands_match(a, b, NULL, true)))
        return false;
    for (size_t i = 0; i < a->successor_count; i++)
        if (mapped_value(twins, op_successor_use(a, i)->value) != op_successor_use(b, i)->value)
            return false;
    for (size_t i = 0; i < a->region_count; i++)
        if (!regions_match(op_region(a, i), op_region(b, i), twins))
            return false;
    return true;
}

bool ops_equivalent(const Op *a, const Op *b)
{
    Map twins = {0};
    bool match = ops_match(a, b, &twins);
    map_free(&twins);
    return match;
}

static bool computed_alike(const Value *a, const Value *b, size_t *budget)
{
    const Op *first = value_op(a), *second = value_op(b);
    if (a == b)
        return true;
    if (!first || !second || *budget == 0 || first->info != second->info ||
        first->attrs != second->attrs || first->operand_count != second->operand_count ||
        a->type != b->type || a->index != b->index || first->region_count != 0 ||
        op_effects(first) != 0 ||
        (op_has_trait(first, ASKS_PARENT) && first->block != second->block))
        return false;
    --*budget;
    for (size_t i = 0; i < first->operand_count; i++)
        if (!computed_alike(op_operand(first, i), op_operand(second, i), budget))
            return false;
    return true;
}

bool values_equivalent(const Value *a, const Value *b)
{
    size_t budget = 256;
    return computed_alike(a, b, &budget);
}
