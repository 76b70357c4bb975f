/* Walks each region along its dominator tree, with a table of the ops that are available. What a
 * block adds to the table is taken out again when the walk leaves the blocks that it dominates. */
#include "passes/cse.h"

#include "ir/dominance.h"
#include "ir/effects.h"
#include "ir/equivalence.h"

typedef struct Available {
    Op *op;
    uint64_t hash;
} Available;

typedef struct Eliminator {
    Rewriter *rw;
    HashSet table;
    VEC(Available) added; /* The table's contents, oldest first. */
    Dominance dominance;
    /* Ops are equal only within one scope: an isolated op for those without effects, and
     * for those that read, a stretch of a block in which nothing writes. An op's `scratch`
     * holds its scope. */
    uint32_t scope_count;
    OpVec dead;
    bool changed;
} Eliminator;

static bool is_available_twin(const void *item, const void *key)
{
    const Op *a = item;
    const Op *b = key;
    return a->scratch == b->scratch && ops_equivalent(a, b);
}

static bool has_only_single_blocks(const Op *op)
{
    for (size_t i = 0; i < op->region_count; i++)
        if (op_region(op, i)->first != op_region(op, i)->last)
            return false;
    return true;
}

static void look_up(Eliminator *self, Op *op, uint32_t scope)
{
    op->scratch = scope;
    uint64_t hash = hash_mix(op_hash(op), scope);
    const Op *twin = hash_set_find(&self->table, hash, is_available_twin, op);
    if (twin) {
        rewriter_replace_op(self->rw, op, op_results(twin));
        self->changed = true;
        return;
    }
    hash_set_add(&self->table, hash, op);
    vec_push(&self->added, (Available){op, hash});
}

static void forget_since(Eliminator *self, size_t mark)
{
    while (self->added.count > mark) {
        Available entry = vec_pop(&self->added);
        hash_set_remove(&self->table, entry.hash, entry.op);
    }
}

static void visit_regions(Eliminator *self, Op *op, uint32_t scope);

static void visit_block(Eliminator *self, Block *block, uint32_t scope)
{
    uint32_t own_scope = ++self->scope_count, stretch = own_scope;
    FOR_EACH_OP_SAFE (op, block) {
        bool has_free_regions = op->region_count != 0 && !op_has_trait(op, MASKS_BODY);
        if (has_free_regions)
            visit_regions(self, op,
                          op_has_trait(op, ISOLATED) || !op->info->dialect ? ++self->scope_count
                                                                           : scope);
        if (op_has_trait(op, TERMINATOR))
            continue;
        if (op_is_dead(op)) {
            vec_push(&self->dead, op);
            continue;
        }
        unsigned effects = op_effects(op);
        if (effects & EFFECT_WRITE)
            stretch = ++self->scope_count;
        else if (op_has_trait(op, ASKS_PARENT))
            look_up(self, op, own_scope);
        else if (effects == 0 ? has_only_single_blocks(op)
                              : effects == EFFECT_READ && !has_free_regions)
            look_up(self, op, effects == 0 ? scope : stretch);
    }
}

/* The tree may be as deep as the region is long, so this does not recurse. */
static void visit_tree(Eliminator *self, const DominatorNode *node, uint32_t scope)
{
    VEC(size_t) marks = {0};
    while (node) {
        vec_push(&marks, self->added.count);
        visit_block(self, node->block, scope);
        const DominatorNode *next = node->first_child;
        for (; !next && node; node = node->parent) {
            forget_since(self, vec_pop(&marks));
            next = node->next_sibling;
        }
        node = next;
    }
    vec_free(&marks);
}

static void visit_regions(Eliminator *self, Op *op, uint32_t scope)
{
    for (size_t i = 0; i < op->region_count; i++) {
        Region *region = op_region(op, i);
        size_t mark = self->added.count;
        if (region_has_one_block(region))
            visit_block(self, region->first, scope);
        else if (region->first && op->info->dialect)
            visit_tree(self, dominator_node(&self->dominance, region->first), scope);
        forget_since(self, mark);
    }
}

bool eliminate_common_subexpressions(Rewriter *rw, Op *root)
{
    Eliminator self = {.rw = rw};
    visit_regions(&self, root, 0);
    for (size_t i = 0; i < self.dead.count; i++)
        if (!op_is_erased(self.dead.items[i]))
            rewriter_erase_op(rw, self.dead.items[i]);

    bool changed = self.changed || self.dead.count != 0;
    hash_set_free(&self.table);
    vec_free(&self.added);
    vec_free(&self.dead);
    dominance_free(&self.dominance);
    return changed;
}
