/* The scf dialect: loops and conditionals as ops with regions.
 *
 * Every builder leaves the insertion point where it was, which is after the new op, and gives each
 * region its block and arguments. A region that yields nothing also gets its terminator; the caller
 * ends the others. So fill a body from rewriter_at_start(), or from rewriter_in_body(). */
#ifndef RRC_DIALECT_SCF_SCF_H
#define RRC_DIALECT_SCF_SCF_H

#include "ir/interfaces/loop.h"

extern const Dialect scf_dialect;

#define OP DECLARE_OP
#include "dialect/scf/ops.def"
#undef OP

/* Moves the insertion point to the end of `block`, but before its terminator if it has one. */
void rewriter_in_body(Rewriter *rw, Block *block);
Op *build_yield(Rewriter *rw, Values values);

/* ---- scf.for ---- */

enum {
    FOR_CONTROL_OPERANDS = 3, /* The bounds and the step come before the initial values. */
};

static inline Value *for_lower(const Op *loop)
{
    return op_operand(loop, 0);
}

static inline Value *for_upper(const Op *loop)
{
    return op_operand(loop, 1);
}

static inline Value *for_step(const Op *loop)
{
    return op_operand(loop, 2);
}

static inline Values for_inits(const Op *loop)
{
    return values_drop(op_operands(loop), FOR_CONTROL_OPERANDS);
}

static inline Block *for_body(const Op *loop)
{
    return op_body(loop, 0);
}

static inline Value *for_induction(const Op *loop)
{
    return block_argument(for_body(loop), 0);
}

static inline Values for_iter_args(const Op *loop)
{
    return values_drop(block_arguments(for_body(loop)), 1);
}

static inline Op *for_yield(const Op *loop)
{
    return for_body(loop)->last;
}

static inline Values for_yielded(const Op *loop)
{
    return op_operands(for_yield(loop));
}

bool for_is_unsigned(const Op *loop);
void for_set_unsigned(Rewriter *rw, Op *loop, bool is_unsigned);

Op *build_for(Rewriter *rw, Value *lower, Value *upper, Value *step, Values inits);
/* The same, with the attributes of `model`. */
Op *build_for_like(Rewriter *rw, const Op *model, Value *lower, Value *upper, Value *step,
                   Values inits);

/* How often the body runs, if that is certain: the bounds are one value, or constants, or differ by
 * a constant that was added without overflow. */
MUST_USE bool for_constant_trips(const Op *loop, uint64_t *trips);
/* The same for any bounds of `width` bits. Fails if a loop that starts would never end. */
MUST_USE bool constant_trips(Mixed lower, Mixed upper, Mixed step, unsigned width, bool is_unsigned,
                             uint64_t *trips);

/* Replaces `loop` by one that also carries `inits`, and returns it. The body and the attributes
 * move over. Each new value is yielded unchanged, until the caller sets that operand of
 * for_yield(). */
Op *for_add_iter_args(Rewriter *rw, Op *loop, Values inits);

/* Whether the body is known to yield a carried tensor or buffer in the shape in which it got it. */
bool for_keeps_shape(const Op *loop, size_t index);

/* Replaces `loop` by its body, run once at the lower bound. */
void for_inline_body(Rewriter *rw, Op *loop);

/* The canonicalization pattern that removes an scf.for which runs once or never. */
bool simplify_trivial_loop(Rewriter *rw, Op *loop);

/* ---- scf.if, whose condition is operand 0 ---- */

static inline Block *if_then(const Op *op)
{
    return op_body(op, 0);
}

/* NULL if there is none. */
static inline Block *if_else(const Op *op)
{
    return op_body(op, 1);
}

/* With results it always has an else. */
Op *build_if(Rewriter *rw, TypeList results, Value *condition, bool with_else);

/* Moves `op` into the first region of a new one, which takes its place and its uses. Unlike the
 * other builders, this leaves the insertion point at the start of the else, for the caller to fill.
 */
void build_if_around(Rewriter *rw, Op *op, Value *condition);
/* Replaces `op` by the ops of one of its blocks, and its results by what that block yields. */
void replace_op_with_block(Rewriter *rw, Op *op, Block *block, Values arguments);

/* ---- scf.while, whose operands are the initial values ---- */

static inline Block *while_before(const Op *loop)
{
    return op_body(loop, 0);
}

static inline Block *while_after(const Op *loop)
{
    return op_body(loop, 1);
}

/* The caller ends both regions. */
Op *build_while(Rewriter *rw, TypeList results, Values inits);
Op *build_condition(Rewriter *rw, Value *condition, Values forwarded);

/* ---- scf.index_switch: region 0 is the default, and region i + 1 belongs to `cases`[i] ---- */

Region *index_switch_region(const Op *op, int64_t selector);
Op *build_index_switch(Rewriter *rw, TypeList results, Value *selector, IntList cases);

/* The caller ends the region. */
Op *build_execute_region(Rewriter *rw, TypeList results);
/* Replaces one by its blocks, and branches to and from them. */
void inline_execute_region(Rewriter *rw, Op *op);
/* Turns each scf.yield that ends a block of `region` into a branch to `target`. */
void jump_from_yields(Rewriter *rw, Region *region, Block *target);

/* ---- scf.parallel and scf.forall ---- */

/* The arguments of its body that stand for its outputs, which are its op_inits(). */
static inline Values forall_shared_args(const Op *loop)
{
    return values_drop(op_entry_arguments(loop), loop_rank(loop));
}

/* Its body always has its terminator, into whose block the writes to the outputs go. */
Op *build_forall(Rewriter *rw, MixedList lower, MixedList upper, MixedList step, Values outputs);

/* Replaces a loop that has no shared outputs, and keeps its body's ops. */
Op *forall_to_parallel(Rewriter *rw, Op *forall);
/* Replaces either op by its body, run once at the lower bounds. */
void inline_first_iteration(Rewriter *rw, Op *grid);
/* Replaces either op by a nest of scf.for, one for each dimension, and keeps its body's ops.
 * Appends the nest to `loops`, outermost first, if that is not NULL. */
void grid_to_for(Rewriter *rw, Op *grid, OpVec *loops);

#endif
