/* The reussir dialect in the llvm dialect. The ownership passes must have run.
 *
 * Every kind of pointer is `!llvm.ptr`, and is followed by byte offsets from the dialect's layouts.
 * A struct is its members in memory order, an enum is its tag and room for any payload, and a
 * string is a pointer and a length. A `bool` in memory or in a struct is a byte. */
#ifndef RRC_LOWER_TO_LLVM_REUSSIR_H
#define RRC_LOWER_TO_LLVM_REUSSIR_H

#include "dialect/llvm/llvm.h"
#include "dialect/reussir/reussir.h"
#include "lower/to_llvm/rules.h"

extern const ConversionRules reussir_conversion;

/* ---- What its files share ---- */

/* Calls the runtime. `result` may be NULL, and then so is what this returns. */
Value *call_reussir_runtime(Conversion *conversion, const char *name, const Type *result,
                            Values arguments);
/* Replaces `op` by one value, or by none if that is NULL. Returns true. */
bool finish_descent(Conversion *conversion, Op *op, Value *value);
/* These widen and narrow a `bool`. */
void store_at(Rewriter *rw, Value *value, Value *base, int64_t offset);
Value *load_at(Rewriter *rw, const Type *type, Value *base, int64_t offset);

DESCENT_PATTERN(descend_create);
DESCENT_PATTERN(descend_create_fields);
DESCENT_PATTERN(descend_tagged);
DESCENT_PATTERN(descend_inc);
DESCENT_PATTERN(descend_dec);
DESCENT_PATTERN(descend_fetch);
DESCENT_PATTERN(descend_set);
DESCENT_PATTERN(descend_drop_later);
DESCENT_PATTERN(descend_prefetch);
DESCENT_PATTERN(descend_token_alloc);
DESCENT_PATTERN(descend_token_free);
DESCENT_PATTERN(descend_array_view);
DESCENT_PATTERN(descend_array_copy);
DESCENT_PATTERN(descend_str_global);
DESCENT_PATTERN(descend_str_literal);
DESCENT_PATTERN(descend_str_select);
DESCENT_PATTERN(descend_str_compare);
DESCENT_PATTERN(descend_str_access);
DESCENT_PATTERN(descend_panic);
DESCENT_PATTERN(descend_trampoline);

#endif
