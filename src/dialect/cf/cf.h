/* The cf dialect: branches between blocks. See op_successor() and op_successor_operands(). */
#ifndef RRC_DIALECT_CF_CF_H
#define RRC_DIALECT_CF_CF_H

#include "ir/rewriter.h"

extern const Dialect cf_dialect;

#define OP DECLARE_OP
#include "dialect/cf/ops.def"
#undef OP

typedef struct Jump {
    Block *block;
    Values arguments;
} Jump;

static inline bool is_branch(const Op *op)
{
    return op_is(op, CF_BR) || op_is(op, CF_COND_BR) || op_is(op, CF_SWITCH);
}

/* Which successor of its op a use of a block's label is. */
static inline size_t edge_index(const Use *edge)
{
    return (size_t)(edge - op_successor_use(edge->op, 0));
}

Jump branch_jump(const Op *branch, size_t successor);
/* Replaces the operands that a branch passes to its successors. Successor i takes the next
 * counts[i] of `arguments`. */
void branch_set_arguments(Rewriter *rw, Op *branch, Values arguments, IntList counts);
/* The `successor_operands` hooks of the three branches, and of other ops with the same layouts. */
Span br_operands(const Op *op, size_t successor);
Span cond_br_operands(const Op *op, size_t successor);
Span switch_operands(const Op *op, size_t successor);
/* The value that sends a cf.switch to successor `index + 1`. Successor 0 is the default. */
const Attr *switch_case_value(const Op *branch, size_t index);
/* The successor that a branch takes if its first operand is the integer `selector`. */
size_t branch_taken(const Op *branch, const Attr *selector);

Op *build_br(Rewriter *rw, Block *block, Values arguments);
Op *build_cond_br(Rewriter *rw, Value *condition, Jump if_true, Jump if_false);
/* `cases` has one jump for each of `values`, which are integers of the flag's type. */
Op *build_switch(Rewriter *rw, Value *flag, Jump otherwise, AttrList values, const Jump *cases);

#endif
