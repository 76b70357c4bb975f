/* The reussir dialect in the llvm dialect. The ownership passes must have run.
 *
 * Every kind of pointer is `!llvm.ptr`, and is followed by byte offsets from the dialect's layouts.
 * A struct is its members in memory order, an enum is its tag and room for any payload, and a
 * string is a pointer and a length. A `bool` in memory or in a struct is a byte. */
#ifndef RRC_LOWER_DESCENT_REUSSIR_DESCENT_H
#define RRC_LOWER_DESCENT_REUSSIR_DESCENT_H

#include "dialect/llvm/llvm.h"
#include "dialect/reussir/reussir.h"
#include "passes/conversion.h"

extern const ConversionRules reussir_conversion;

/* ---- What its files share ---- */

#define REUSSIR_PATTERN(name) \
    bool name(Conversion *conversion, Op *op, Values operands, const void *data)

/* Calls the runtime. `result` may be NULL, and then so is what this returns. */
Value *call_reussir_runtime(Conversion *conversion, const char *name, const Type *result,
                            Values arguments);
/* Replaces `op` by one value, or by none if that is NULL. Returns true. */
bool finish_descent(Conversion *conversion, Op *op, Value *value);
/* These widen and narrow a `bool`. */
void store_at(Rewriter *rw, Value *value, Value *base, int64_t offset);
Value *load_at(Rewriter *rw, const Type *type, Value *base, int64_t offset);

REUSSIR_PATTERN(descend_create);
REUSSIR_PATTERN(descend_create_fields);
REUSSIR_PATTERN(descend_tagged);
REUSSIR_PATTERN(descend_inc);
REUSSIR_PATTERN(descend_dec);
REUSSIR_PATTERN(descend_fetch);
REUSSIR_PATTERN(descend_set);
REUSSIR_PATTERN(descend_drop_later);
REUSSIR_PATTERN(descend_prefetch);
REUSSIR_PATTERN(descend_token_alloc);
REUSSIR_PATTERN(descend_token_free);
REUSSIR_PATTERN(descend_array_view);
REUSSIR_PATTERN(descend_array_copy);
REUSSIR_PATTERN(descend_trampoline);

#endif
