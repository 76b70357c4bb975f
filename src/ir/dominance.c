/* The trees are built by the algorithm of Lengauer and Tarjan, in its simple form. Nothing here
 * recurses, since a function may be a chain of a million blocks. */
#include "ir/dominance.h"

/* ---- The depth-first search ---- */

/* A block that the depth-first search has reached. Nodes are stored in preorder, so < on their
 * addresses compares their numbers. */
typedef struct SearchNode SearchNode;
struct SearchNode {
    Block *block;
    SearchNode *reached_from;
    size_t next_successor;

    /* The earliest vertex with a path to this one through later vertices alone. */
    SearchNode *semidominator;
    SearchNode *dominator;
    /* For path compression: an ancestor in the processed part of the search tree, and the vertex
     * with the earliest semidominator on the path to it. */
    SearchNode *ancestor, *best;
    SearchNode *bucket, *next_in_bucket; /* The unprocessed vertices whose semidominator this is. */
};

typedef struct Search {
    SearchNode *vertices;
    size_t count;
    Map vertex_of;
    BlockVec postorder;
    VEC(SearchNode *) path;
} Search;

static SearchNode *reach(Search *search, Block *block, SearchNode *from)
{
    SearchNode *vertex = &search->vertices[search->count++];
    *vertex = (SearchNode){block, from, .semidominator = vertex, .best = vertex};
    map_put(&search->vertex_of, block, vertex);
    return vertex;
}

static Search search_region(const Region *region)
{
    size_t block_count = 0;
    FOR_EACH_BLOCK (block, region)
        block_count++;
    Search search = {.vertices = xcalloc(block_count, sizeof(SearchNode))};
    for (SearchNode *at = region->first ? reach(&search, region->first, NULL) : NULL; at;) {
        const Op *last = at->block->last;
        if (!last || at->next_successor == last->successor_count) {
            vec_push(&search.postorder, at->block);
            at = at->reached_from;
            continue;
        }
        Block *successor = op_successor(last, at->next_successor++);
        if (successor->region == region && !map_has(&search.vertex_of, successor))
            at = reach(&search, successor, at);
    }
    return search;
}

static void search_free(Search *search)
{
    free(search->vertices);
    map_free(&search->vertex_of);
    vec_free(&search->postorder);
    vec_free(&search->path);
}

void region_reverse_postorder(const Region *region, BlockVec *blocks)
{
    Search search = search_region(region);
    for (size_t i = search.postorder.count; i-- > 0;)
        vec_push(blocks, search.postorder.items[i]);
    search_free(&search);
}

/* ---- The tree ---- */

/* Of `start` and its processed ancestors, the one with the earliest semidominator.
 * Compresses the path. */
static SearchNode *best_above(Search *search, SearchNode *start)
{
    for (SearchNode *at = start; at->ancestor && at->ancestor->ancestor; at = at->ancestor)
        vec_push(&search->path, at);
    while (search->path.count != 0) {
        SearchNode *at = vec_pop(&search->path);
        if (at->ancestor->best->semidominator < at->best->semidominator)
            at->best = at->ancestor->best;
        at->ancestor = at->ancestor->ancestor;
    }
    return start->best;
}

static void find_semidominator(Search *search, SearchNode *vertex)
{
    FOR_EACH_USE (edge, &vertex->block->label) {
        SearchNode *predecessor = map_get(&search->vertex_of, edge->op->block);
        SearchNode *candidate =
            predecessor ? best_above(search, predecessor)->semidominator : vertex;
        vertex->semidominator = MIN(vertex->semidominator, candidate);
    }
    vertex->next_in_bucket = vertex->semidominator->bucket;
    vertex->semidominator->bucket = vertex;
}

/* A vertex's dominator is its semidominator, unless one between the two has an earlier one. Then it
 * shares the dominator of that vertex, which is known only at the end. */
static void find_dominators(Search *search)
{
    for (size_t i = search->count; i-- > 1;) {
        SearchNode *vertex = &search->vertices[i], *parent = vertex->reached_from;
        find_semidominator(search, vertex);
        vertex->ancestor = parent;
        for (; parent->bucket; parent->bucket = parent->bucket->next_in_bucket) {
            SearchNode *best = best_above(search, parent->bucket);
            parent->bucket->dominator = best->semidominator < parent ? best : parent;
        }
    }
    for (size_t i = 1; i < search->count; i++) {
        SearchNode *vertex = &search->vertices[i];
        if (vertex->dominator != vertex->semidominator)
            vertex->dominator = vertex->dominator->dominator;
    }
}

/* Each node lies after its parent, so one pass backward counts subtrees and one
 * forward places them. */
static void build_tree(Dominance *dominance, const Region *region)
{
    Search search = search_region(region);
    find_dominators(&search);
    DominatorNode *nodes = ARENA_ARRAY(&dominance->arena, DominatorNode, search.count);
    for (size_t i = search.count; i-- > 0;) {
        DominatorNode *node = &nodes[i];
        node->block = search.vertices[i].block;
        map_put(&dominance->nodes, node->block, node);
        if (i == 0)
            break;
        node->parent = &nodes[search.vertices[i].dominator - search.vertices];
        node->next_sibling = node->parent->first_child;
        node->parent->first_child = node;
        /* Relative to its parent's position, for now. */
        node->position = node->parent->descendants + 1;
        node->parent->descendants += node->descendants + 1;
    }
    for (size_t i = 1; i < search.count; i++)
        nodes[i].position += nodes[i].parent->position;
    search_free(&search);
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
    return !inner || (outer && outer->position < inner->position &&
                      inner->position <= outer->position + outer->descendants);
}

/* Nothing is known about an unregistered op, so its one-block regions are taken to
 * be graph regions. */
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

static bool uses_later_value(const Op *root)
{
    FOR_EACH_NESTED_OP (op, root) {
        for (size_t i = 0; i < op->operand_count; i++) {
            const Op *definer = value_op(op_operand(op, i));
            if (definer && definer->block == root->block && !op_is_before(definer, root))
                return true;
        }
    }
    return false;
}

Op *value_producer(const Value *value, const OpDef *def)
{
    Op *op = def ? value_op_if(value, def) : value_op(value);
    return op && op_parent(op) && is_graph_region(op->block->region) && uses_later_value(op) ? NULL
                                                                                             : op;
}
