/* Lowers the reussir dialect to the llvm dialect. The ownership passes must have run.
 *
 * Every kind of pointer is `!llvm.ptr`, and fields are addressed by byte offsets from the dialect's
 * layouts. A struct is its members in memory order, an enum is its tag and room for any payload,
 * and a string is a pointer and a length. A `bool` in memory or in a struct is a byte. */
#ifndef RRC_LOWER_TO_LLVM_REUSSIR_H
#define RRC_LOWER_TO_LLVM_REUSSIR_H

#include "dialect/llvm/llvm.h"
#include "dialect/reussir/reussir.h"
#include "lower/to_llvm/rules.h"

extern const ConversionRules reussir_to_llvm_rules;

/* ---- What its files share ---- */

/* A function of runtime/runtime.h, and what its declaration tells LLVM. */
typedef struct RuntimeFunction {
    const char *name;
    int64_t allocation_alignment; /* If not 0, it returns fresh memory that is aligned to this. */
    bool takes_alignment;         /* Its two arguments are an alignment and a size. */
    bool may_fail;                /* It then returns NULL. */
    bool is_cold;
    bool never_returns;
} RuntimeFunction;

/* Declares the function on its first use. With a NULL `result` type, returns NULL. */
Value *call_reussir_runtime(Conversion *conversion, const RuntimeFunction *function,
                            const Type *result, Values arguments);
/* Panics with the message and the `place` of `op`. `bounds` are as for `reussir.panic`. */
void call_panic(Conversion *conversion, const Op *op, Str message, Values bounds);
/* Replaces `op` by one value, or by none if that is NULL. Returns true. */
bool finish_lowering(Conversion *conversion, Op *op, Value *value);
/* A store and a load at a byte offset. They convert a `bool` to and from a byte. */
void store_at(Rewriter *rw, Value *value, Value *base, int64_t offset);
Value *load_at(Rewriter *rw, const Type *type, Value *base, int64_t offset);

/* C may expect a narrow result to arrive as an `int`. Of a narrow argument we trust only its own
 * bits, because not every target extends it. */
const Type *widened_for_c(const Type *type);
/* For a function that returns 32 bits to C. */
void state_result_signedness(Rewriter *rw, Op *function, bool is_signed);

/* The bit that is set in the address of an external box, which is thus aligned only to this. See
 * runtime/runtime.h. */
enum {
    EXTERNAL_BOX_BIT = 4,
};

LOWERING_PATTERN(lower_create);
LOWERING_PATTERN(lower_create_fields);
LOWERING_PATTERN(lower_tagged);
LOWERING_PATTERN(lower_inc);
LOWERING_PATTERN(lower_dec);
LOWERING_PATTERN(lower_fetch);
LOWERING_PATTERN(lower_set);
LOWERING_PATTERN(lower_drop_later);
LOWERING_PATTERN(lower_prefetch);
LOWERING_PATTERN(lower_token_alloc);
LOWERING_PATTERN(lower_token_free);
LOWERING_PATTERN(lower_array_view);
LOWERING_PATTERN(lower_array_reinterpret);
LOWERING_PATTERN(lower_array_copy);
LOWERING_PATTERN(lower_str_global);
LOWERING_PATTERN(lower_str_literal);
LOWERING_PATTERN(lower_str_select);
LOWERING_PATTERN(lower_str_compare);
LOWERING_PATTERN(lower_str_access);
LOWERING_PATTERN(lower_panic);
LOWERING_PATTERN(lower_trampoline);
LOWERING_PATTERN(lower_export);

#endif
