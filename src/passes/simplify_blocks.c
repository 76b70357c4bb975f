#include "passes/simplify_blocks.h"

#include "dialect/cf/cf.h"
#include "ir/dominance.h"
#include "ir/effects.h"

bool erase_unreachable_blocks(Rewriter *rw, Region *region)
{
    BlockVec order = {0};
    Map reachable = {0};
    region_reverse_postorder(region, &order);
    for (size_t i = 0; i < order.count; i++)
        map_add(&reachable, order.items[i]);

    bool changed = false;
    for (Block *block = region->first, *next; block; block = next) {
        next = block->next;
        if (!map_has(&reachable, block)) {
            rewriter_erase_block(rw, block);
            changed = true;
        }
    }
    vec_free(&order);
    map_free(&reachable);
    return changed;
}

void find_loop_headers(Region *region, Map *headers)
{
    BlockVec order = {0};
    Map earlier = {0};
    region_reverse_postorder(region, &order);
    for (size_t i = 0; i < order.count; i++) {
        const Op *last = order.items[i]->last;
        map_add(&earlier, order.items[i]);
        for (size_t j = 0; last && j < last->successor_count; j++) {
            if (map_has(&earlier, op_successor(last, j)))
                map_add(headers, op_successor(last, j));
        }
    }
    vec_free(&order);
    map_free(&earlier);
}

/* ---- Liveness, of the ops and the arguments of one region's own blocks ---- */

typedef struct Liveness {
    const Region *region;
    Map live;
    ValueVec pending;
} Liveness;

static void mark_value(Liveness *self, Value *value)
{
    if (value_block(value)->region == self->region && map_add(&self->live, value))
        vec_push(&self->pending, value);
}

static void mark_op(Liveness *self, const Op *root)
{
    if (!map_add(&self->live, root))
        return;
    /* What a branch passes on is live only if the argument that receives it is. */
    if (is_branch(root)) {
        if (!op_is(root, CF_BR))
            mark_value(self, op_operand(root, 0));
        return;
    }
    FOR_EACH_NESTED_OP (op, root)
        for (size_t i = 0; i < op->operand_count; i++)
            mark_value(self, op_operand(op, i));
    for (size_t i = 0; i < root->successor_count; i++)
        for (size_t j = 0; j < op_successor(root, i)->arguments.count; j++)
            mark_value(self, block_argument(op_successor(root, i), j));
}

static void find_live(Liveness *self)
{
    FOR_EACH_BLOCK (block, self->region)
        FOR_EACH_OP (op, block)
            if (!op_is_removable(op))
                mark_op(self, op);

    while (self->pending.count != 0) {
        const Value *value = vec_pop(&self->pending);
        if (!value->is_argument) {
            mark_op(self, value_op(value));
            continue;
        }
        FOR_EACH_USE (edge, &value_block(value)->label)
            if (is_branch(edge->op))
                mark_value(self, values_at(branch_jump(edge->op, edge_index(edge)).arguments,
                                           value->index));
    }
}

static void drop_dead_jump_arguments(Rewriter *rw, const Liveness *self, Op *branch)
{
    ValueVec kept = {0};
    IntVec counts = {0};
    size_t passed = 0;
    for (size_t successor = 0; successor < branch->successor_count; successor++) {
        Jump jump = branch_jump(branch, successor);
        size_t earlier = kept.count;
        for (size_t i = 0; i < jump.arguments.count; i++)
            if (map_has(&self->live, block_argument(jump.block, i)))
                vec_push(&kept, values_at(jump.arguments, i));
        vec_push(&counts, (int64_t)(kept.count - earlier));
        passed += jump.arguments.count;
    }
    if (kept.count != passed)
        branch_set_arguments(rw, branch, VALUES_IN(kept), LIST_OF(IntList, counts));
    vec_free(&kept);
    vec_free(&counts);
}

static bool erase_dead_ops(Rewriter *rw, const Liveness *self)
{
    BlockVec order = {0};
    bool changed = false;
    region_reverse_postorder(self->region, &order);
    while (order.count != 0) {
        Block *block = vec_pop(&order);
        if (is_branch(block->last))
            drop_dead_jump_arguments(rw, self, block->last);
        for (Op *op = block->last, *previous; op; op = previous) {
            previous = op->previous;
            if (!map_has(&self->live, op)) {
                rewriter_erase_op(rw, op);
                changed = true;
            }
        }
    }
    vec_free(&order);
    return changed;
}

bool erase_dead_values(Rewriter *rw, Region *region)
{
    Liveness self = {.region = region};
    find_live(&self);
    bool changed = erase_dead_ops(rw, &self);
    for (Block *block = region->first->next; block; block = block->next) {
        for (size_t i = block->arguments.count; i-- > 0;) {
            if (!map_has(&self.live, block_argument(block, i))) {
                rewriter_erase_argument(rw, block, i);
                changed = true;
            }
        }
    }
    map_free(&self.live);
    vec_free(&self.pending);
    return changed;
}
