/* Dominance: whether every path to one point of the program passes through another. */
#ifndef RRC_IR_DOMINANCE_H
#define RRC_IR_DOMINANCE_H

#include "ir/op.h"
#include "support/map.h"

/* A block's node in its region's dominator tree. */
typedef struct DominatorNode {
    Block *block;
    struct DominatorNode *parent, *first_child, *next_sibling;
    /* In preorder: the nodes that it dominates take the next `descendants` positions. */
    size_t position, descendants;
} DominatorNode;

/* Builds each region's dominator tree on demand. Zero-initialize it. It stays valid until the
 * control-flow graph changes. */
typedef struct Dominance {
    Arena arena;
    Map nodes;
} Dominance;

/* NULL for a block that cannot be reached. */
const DominatorNode *dominator_node(Dominance *dominance, const Block *block);
/* For two blocks of one region. Every block dominates itself and all unreachable blocks. */
bool block_dominates(Dominance *dominance, const Block *a, const Block *b);
/* Whether `op` may use `value`. */
bool value_dominates(Dominance *dominance, const Value *value, const Op *op);
void dominance_free(Dominance *dominance);

/* Appends the reachable blocks in reverse post-order. */
void region_reverse_postorder(const Region *region, BlockVec *blocks);

/* The op that defines a value, for a rewrite that looks through it to its operands; NULL if it uses
 * a value that is defined no earlier than itself. That can happen in a graph region, where ops may
 * form a ring that such a rewrite would follow for ever. A NULL `def` stands for any op. */
Op *value_producer(const Value *value, const OpDef *def);

#endif
