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

Jump branch_jump(const Op *branch, size_t successor);
/* The value that sends a cf.switch to successor `index + 1`. Successor 0 is the default. */
const Attr *switch_case_value(const Op *branch, size_t index);
/* The successor that a branch takes if its first operand is the integer `selector`. */
size_t branch_taken(const Op *branch, const Attr *selector);

Op *build_br(Rewriter *rw, Block *block, Values arguments);
Op *build_cond_br(Rewriter *rw, Value *condition, Jump if_true, Jump if_false);
/* `cases` has one jump for each of `values`, which are integers of the flag's type. */
Op *build_switch(Rewriter *rw, Value *flag, Jump otherwise, AttrList values, const Jump *cases);
Op *build_assert(Rewriter *rw, Value *condition, const char *message);

#endif
