/* What an op does besides computing its results, as its definition declares it. */
#ifndef RRC_IR_EFFECTS_H
#define RRC_IR_EFFECTS_H

#include "ir/op.h"

/* The first four match the marks in an op's signature. */
typedef enum Effect {
    EFFECT_READ = MARK_READ,
    EFFECT_WRITE = MARK_WRITTEN,
    EFFECT_FREE = MARK_FREED,
    EFFECT_ALLOCATE = MARK_ALLOCATED,
    EFFECT_UNKNOWN = 1 << 5, /* Anything, including output. Implies all the other effects. */
} Effect;

/* The op's own effects, without those of the ops inside it. */
unsigned op_own_effects(const Op *op);
/* Including those of the ops inside it, if it has RECURSIVE_EFFECTS. */
unsigned op_effects(const Op *op);

/* Whether the op, with the ops inside it, is safe to run on paths where the program would not. */
bool op_is_speculatable(const Op *op);
/* Of its operands. The `is_speculatable` hook of an op that takes tensors or memrefs. */
bool op_has_no_memrefs(const Op *op);
/* Speculatable and free of effects. */
bool op_is_pure(const Op *op);
/* Whether it acts on tensors at sizes or subscripts that are known only at run time. MLIR calls
 * most such ops pure, but on buffers they go out of bounds unless those numbers fit together. */
bool op_trusts_tensor_bounds(const Op *op);
/* Whether it may move out of the ops around it, even to where the program would not run it. */
bool op_can_be_hoisted(const Op *op);

/* Whether the op may be erased once its results are unused: it at most reads and allocates. */
bool op_is_removable(const Op *op);
/* Removable and unused. */
bool op_is_dead(const Op *op);

/* Whether the op frees the stack memory allocated inside it when it ends. A loop is an
 * ALLOCATION_SCOPE too, but frees nothing once it is lowered to branches. */
static inline bool op_frees_stack(const Op *op)
{
    return op_has_trait(op, ALLOCATION_SCOPE) && !op_has_trait(op, LOOP_LIKE);
}

#endif
