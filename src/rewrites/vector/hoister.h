/* What the ways of moving a part out of a loop share. */
#ifndef RRC_REWRITES_VECTOR_HOISTER_H
#define RRC_REWRITES_VECTOR_HOISTER_H

#include "ir/interfaces/loop.h"
#include "rewrites/loops/editor.h"
#include "rewrites/vector/parts.h"

typedef struct Hoister {
    LoopEditor *editor;
    Op *loop;           /* It is replaced each time that it comes to carry another value. */
    AccessVec accesses; /* Those of the loop as it was at first. */
    bool is_entered;    /* It provably runs at least once. */
    bool may_stop;      /* Something in it may end the program, perhaps to protect an access. */
} Hoister;

/* How an op that takes a part can come to run before the loop. */
typedef enum Hoistability {
    HOIST_NEVER,
    HOIST_FREELY,
    HOIST_IF_ENTERED,
} Hoistability;

/* Inner loops come first. */
OpVec sequential_loops_in(const Op *root);
/* An scf.for or an affine.for. */
bool op_is_sequential_loop(const Op *op);
/* The caller frees its `accesses`. */
Hoister hoister_for(LoopEditor *editor, Op *loop);
/* Whether the operands from `first` on come from outside the loop. */
bool has_invariant_operands(const Op *op, size_t first, const Op *loop);
/* Whether nothing depends on the lanes that `take` pads. */
bool can_carry_lanes(const Op *take, const Op *put);
/* For an op that takes a part of `whole`, and the op that puts it back. */
Hoistability pair_hoistability(const Hoister *hoister, const Op *take, const Op *put,
                               const Value *whole);
void move_before_loop(Hoister *hoister, Op *op, Hoistability how);
/* Moves `take` before the loop and `put` after it, and makes the loop carry the part. */
void carry_part(Hoister *hoister, Op *take, Op *put, Hoistability how);

#endif
