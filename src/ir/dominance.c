/* The trees are built by the iterative algorithm of Cooper, Harvey and Kennedy. Nothing here
 * recurses, since a function may be a chain of a million blocks. */
#include "ir/dominance.h"

typedef struct Visit {
    Block *block;
    size_t next_successor;
} Visit;

void region_reverse_postorder(const Region *region, BlockVec *blocks)
{
    if (!region->first)
        return;
    size_t start = blocks->count;
    Map seen = {0};
    VEC(Visit) path = {0};
    map_add(&seen, region->first);
    vec_push(&path, (Visit){region->first, 0});
    while (path.count != 0) {
        Visit *visit = &vec_last(&path);
        const Op *last = visit->block->last;
        if (!last || visit->next_successor == last->successor_count) {
            vec_push(blocks, vec_pop(&path).block);
            continue;
        }
        Block *successor = op_successor(last, visit->next_successor++);
        if (map_add(&seen, successor))
            vec_push(&path, (Visit){successor, 0});
    }
    for (size_t low = start, high = blocks->count - 1; low < high; low++, high--) {
        Block *block = blocks->items[low];
        blocks->items[low] = blocks->items[high];
        blocks->items[high] = block;
    }
    vec_free(&path);
    map_free(&seen);
}

static DominatorNode *common_ancestor(DominatorNode *a, DominatorNode *b)
{
    while (a != b) {
        if (a->postorder < b->postorder)
            a = a->parent;
        else
            b = b->parent;
    }
    return a;
}

/* The deepest block that, as far as is known yet, dominates all predecessors of `node`. */
static DominatorNode *best_parent(const Dominance *dominance, const DominatorNode *root,
                                  const DominatorNode *node)
{
    DominatorNode *parent = NULL;
    FOR_EACH_USE (edge, &node->block->label) {
        DominatorNode *predecessor = map_get(&dominance->nodes, edge->op->block);
        if (predecessor && (predecessor->parent || predecessor == root))
            parent = parent ? common_ancestor(parent, predecessor) : predecessor;
    }
    return parent;
}

/* Afterwards one node dominates another if its interval holds the other's. */
static void number_tree(DominatorNode *node)
{
    size_t clock = 0;
    while (node) {
        node->enter = clock++;
        if (node->first_child) {
            node = node->first_child;
            continue;
        }
        for (; node && !node->next_sibling; node = node->parent)
            node->leave = clock++;
        if (node) {
            node->leave = clock++;
            node = node->next_sibling;
        }
    }
}

static void build_tree(Dominance *dominance, const Region *region)
{
    BlockVec order = {0};
    region_reverse_postorder(region, &order);
    DominatorNode *nodes = ARENA_ARRAY(&dominance->arena, DominatorNode, order.count);
    for (size_t i = 0; i < order.count; i++) {
        nodes[i] = (DominatorNode){order.items[i], .postorder = order.count - 1 - i};
        map_put(&dominance->nodes, order.items[i], &nodes[i]);
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 1; i < order.count; i++) {
            DominatorNode *parent = best_parent(dominance, nodes, &nodes[i]);
            changed |= parent != nodes[i].parent;
            nodes[i].parent = parent;
        }
    }
    for (size_t i = order.count; i-- > 1;) {
        assert(nodes[i].parent);
        nodes[i].next_sibling = nodes[i].parent->first_child;
        nodes[i].parent->first_child = &nodes[i];
    }
    number_tree(nodes);
    vec_free(&order);
}

const DominatorNode *dominator_node(Dominance *dominance, const Block *block)
{
    if (!map_has(&dominance->nodes, block->region->first))
        build_tree(dominance, block->region);
    return map_get(&dominance->nodes, block);
}

bool block_dominates(Dominance *dominance, const Block *a, const Block *b)
{
    if (a == b || a == a->region->first)
        return true;
    const DominatorNode *outer = dominator_node(dominance, a);
    const DominatorNode *inner = dominator_node(dominance, b);
    return !inner || (outer && outer->enter < inner->enter && inner->leave < outer->leave);
}

/* Nothing is known about an unregistered op, so its one-block regions get the benefit of doubt. */
static bool is_graph_region(const Region *region)
{
    return op_has_trait(region->op, GRAPH_REGIONS) ||
           (!region->op->info->dialect && region_has_one_block(region));
}

bool value_dominates(Dominance *dominance, const Value *value, const Op *op)
{
    const Block *home = value_block(value);
    if (!home || !home->region)
        return false;
    while (op && op->block && op->block->region != home->region)
        op = op_parent(op);
    if (!op || !op->block)
        return false;
    if (op->block != home)
        return block_dominates(dominance, home, op->block);
    return value->is_argument || op_is_before(value_op(value), op) || is_graph_region(home->region);
}

void dominance_free(Dominance *dominance)
{
    arena_free(&dominance->arena);
    map_free(&dominance->nodes);
}
