/* The func dialect: functions and calls. See ir/function.h for their accessors. */
#ifndef RRC_DIALECT_FUNC_FUNC_H
#define RRC_DIALECT_FUNC_FUNC_H

#include "ir/rewriter.h"

extern const Dialect func_dialect;

#define OP DECLARE_OP
#include "dialect/func/ops.def"
#undef OP

/* A declaration, until build_entry_block() gives it a body. `type` is a function type. */
Op *build_func(Rewriter *rw, const char *name, const Type *type, bool is_private);
/* Adds a block with the function's arguments, and moves the insertion point into it. */
Block *build_entry_block(Rewriter *rw, Op *function);
Op *build_return(Rewriter *rw, Values results);

Op *build_call(Rewriter *rw, const char *callee, TypeList results, Values arguments);
Op *build_call_indirect(Rewriter *rw, Value *callee, Values arguments);
Value *build_function_constant(Rewriter *rw, const char *name, const Type *type);

/* Whether the op is a `func.call` of that name, which is interned, as symbol_name() is. With the
 * name of the function around the op, this is the test for a self call. False for NULL. */
bool op_calls(const Op *op, const char *function);

#endif
