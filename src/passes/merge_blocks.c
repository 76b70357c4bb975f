#include "dialect/cf/cf.h"
#include "passes/simplify_blocks.h"

static bool is_local(const Value *value, const Block *block)
{
    return value_block(value) == block;
}

static bool is_used_outside(Values values, const Block *block)
{
    for (size_t i = 0; i < values.count; i++)
        FOR_EACH_USE (use, values_at(values, i))
            if (use->op->block != block)
                return true;
    return false;
}

static bool can_merge(const Block *block)
{
    /* Each incoming edge must be able to take more arguments, and come from another block. */
    FOR_EACH_USE (edge, &block->label)
        if (!is_branch(edge->op) || edge->op->block == block)
            return false;
    FOR_EACH_OP (op, block)
        if (op->region_count != 0 || is_used_outside(op_results(op), block))
            return false;
    return !is_used_outside(block_arguments(block), block);
}

/* Also numbers the block's ops, in their `scratch`. */
static uint64_t hash_block(const Block *block)
{
    uint64_t hash = block->arguments.count;
    uint32_t position = 0;
    FOR_EACH_OP (op, block) {
        op->scratch = ++position;
        hash = hash_pointer(hash_pointer(hash, op->info), op->attrs);
    }
    for (size_t i = 0; i < block->last->successor_count; i++)
        hash = hash_pointer(hash, op_successor(block->last, i));
    return hash;
}

/* Values local to the two blocks must be defined at the same position. Values from outside need
 * only have the same type. */
static bool operands_correspond(const Use *a, const Use *b)
{
    const Value *x = a->value;
    const Value *y = b->value;
    if (x->type != y->type || is_local(x, a->op->block) != is_local(y, b->op->block))
        return false;
    if (!is_local(x, a->op->block))
        return true;
    return x->is_argument == y->is_argument && x->index == y->index &&
           (x->is_argument || value_op(x)->scratch == value_op(y)->scratch);
}

static bool ops_correspond(const Op *a, const Op *b)
{
    if (a->info != b->info || a->attrs != b->attrs || a->operand_count != b->operand_count ||
        a->successor_count != b->successor_count ||
        !type_lists_equal(values_types(op_results(a)), values_types(op_results(b))))
        return false;
    for (size_t i = 0; i < a->operand_count; i++)
        if (!operands_correspond(&op_uses(a)[i], &op_uses(b)[i]))
            return false;
    for (size_t i = 0; i < a->successor_count; i++)
        if (op_successor(a, i) != op_successor(b, i))
            return false;
    return true;
}

static bool blocks_correspond(const void *item, const void *key)
{
    const Block *first = item;
    const Block *second = key;
    const Op *a = first->first;
    const Op *b = second->first;
    for (; a && b && ops_correspond(a, b); a = a->next)
        b = b->next;
    return !a && !b &&
           type_lists_equal(values_types(block_arguments(first)),
                            values_types(block_arguments(second)));
}

static void pass_along_edge(Rewriter *rw, const Use *edge, Values more)
{
    ValueVec arguments = {0};
    IntVec counts = {0};
    for (size_t i = 0; i < edge->op->successor_count; i++) {
        size_t earlier = arguments.count;
        values_append(&arguments, op_successor_operands(edge->op, i));
        values_append(&arguments, i == edge_index(edge) ? more : NO_VALUES);
        vec_push(&counts, (int64_t)(arguments.count - earlier));
    }
    branch_set_arguments(rw, edge->op, VALUES_IN(arguments), LIST_OF(IntList, counts));
    vec_free(&arguments);
    vec_free(&counts);
}

static void pass_along_edges(Rewriter *rw, const Block *block, Values more)
{
    for (const Use *edge = block->label.first_use; edge && more.count != 0; edge = edge->next)
        pass_along_edge(rw, edge, more);
}

static void merge(Rewriter *rw, Block *kept, Block *other)
{
    ValueVec for_kept = {0};
    ValueVec for_other = {0};
    for (Op *a = kept->first, *b = other->first; a; a = a->next, b = b->next) {
        for (size_t i = 0; i < a->operand_count; i++) {
            Value *value = op_operand(a, i);
            if (is_local(value, kept) || value == op_operand(b, i))
                continue;
            vec_push(&for_kept, value);
            vec_push(&for_other, op_operand(b, i));
            rw->location = value_location(value);
            rewriter_set_operand(rw, a, i, rewriter_add_argument(rw, kept, value->type));
        }
    }
    pass_along_edges(rw, kept, VALUES_IN(for_kept));
    pass_along_edges(rw, other, VALUES_IN(for_other));
    vec_free(&for_kept);
    vec_free(&for_other);
    while (other->label.first_use)
        rewriter_set_successor(rw, other->label.first_use->op, edge_index(other->label.first_use),
                               kept);
    rewriter_erase_block(rw, other);
}

bool merge_similar_blocks(Rewriter *rw, Region *region)
{
    HashSet candidates = {0};
    bool changed = false;
    for (Block *block = region->first->next, *next; block; block = next) {
        next = block->next;
        if (!can_merge(block))
            continue;
        uint64_t hash = hash_block(block);
        Block *twin = hash_set_find(&candidates, hash, blocks_correspond, block);
        if (twin)
            merge(rw, twin, block);
        else
            hash_set_add(&candidates, hash, block);
        changed |= twin != NULL;
    }
    hash_set_free(&candidates);
    return changed;
}
