/* What an op does besides computing its results, as its definition declares it. */
#ifndef RRC_IR_EFFECTS_H
#define RRC_IR_EFFECTS_H

#include "ir/op.h"

/* The first four are the marks of a signature. */
typedef enum Effect {
    EFFECT_READ = MARK_READ,
    EFFECT_WRITE = MARK_WRITTEN,
    EFFECT_FREE = MARK_FREED,
    EFFECT_ALLOCATE = MARK_ALLOCATED,
    EFFECT_UNKNOWN = 1 << 5, /* Anything, output included. Comes with all the others. */
} Effect;

/* The op's own effects, without those of the ops inside it. */
unsigned op_own_effects(const Op *op);
/* Including those of the ops inside it, if it has RECURSIVE_EFFECTS. */
unsigned op_effects(const Op *op);

/* Whether it may run where the program would not have run it, the ops inside it included. */
bool op_is_speculatable(const Op *op);
/* Speculatable and free of effects. */
bool op_is_pure(const Op *op);

/* Whether nothing would be lost with it, were its results unused: it only reads and allocates. */
bool op_is_removable(const Op *op);
/* Removable and unused. */
bool op_is_dead(const Op *op);

/* Whether the stack memory taken inside it is given back when it ends. A loop is an
 * ALLOCATION_SCOPE too, but nothing remains of that once it is lowered to branches. */
static inline bool op_frees_stack(const Op *op)
{
    return op_has_trait(op, ALLOCATION_SCOPE) && !op_has_trait(op, LOOP_LIKE);
}

#endif
