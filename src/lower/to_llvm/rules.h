/* The lowering rules for each standard dialect, and what their patterns share. */
#ifndef RRC_LOWER_TO_LLVM_RULES_H
#define RRC_LOWER_TO_LLVM_RULES_H

#include "dialect/llvm/llvm.h"
#include "passes/conversion.h"

extern const ConversionRules arith_to_llvm_rules;
extern const ConversionRules cf_to_llvm_rules;
extern const ConversionRules func_to_llvm_rules;
extern const ConversionRules math_to_llvm_rules;
extern const ConversionRules memref_to_llvm_rules;
extern const ConversionRules ub_to_llvm_rules;
extern const ConversionRules vector_to_llvm_rules;

/* The one type converter. NULL for a type that has no counterpart, such as a tensor. */
const Type *convert_standard_type(Conversion *conversion, const Type *type);

/* The same for a memref's elements, where a vector of several rows is an array of them. */
const Type *convert_element_type(Conversion *conversion, const Type *memref);

#define RULES_TO_LLVM(table) \
    {.patterns = (table), .convert_type = convert_standard_type, .accepts = llvm_is_value_type}

/* The signature of a pattern. Few of them need all four arguments. */
#define LOWERING_PATTERN(name)                                              \
    bool name(Conversion *conversion, Op *op, MAYBE_UNUSED Values operands, \
              MAYBE_UNUSED const void *data)

static inline const Type *converted_result_type(Conversion *conversion, const Op *op)
{
    return convert_type(conversion, op_result(op, 0)->type);
}

/* Replaces `op` by `value`. Returns true, so that a pattern can end with this call. */
static inline bool converted_to(Conversion *conversion, Op *op, Value *value)
{
    conversion_replace(conversion, op, VALUES(value));
    return true;
}

/* `data` is the definition of an llvm op with the same operands. The flags carry over. */
LOWERING_PATTERN(convert_directly);
/* Replaces the op by its operands. */
LOWERING_PATTERN(convert_to_operands);

/* Builds an op with one result, and with the predicate and flags of `model`. */
Value *build_like(Rewriter *rw, const OpDef *def, const Op *model, const Type *type,
                  Values operands);

/* The patterns for the memref ops that make views, and touch no memory. */
LOWERING_PATTERN(convert_memref_cast);
LOWERING_PATTERN(convert_extract_metadata);
LOWERING_PATTERN(convert_reinterpret_cast);
LOWERING_PATTERN(convert_subview);
LOWERING_PATTERN(convert_collapse_shape);
LOWERING_PATTERN(convert_expand_shape);
LOWERING_PATTERN(convert_reshape);
LOWERING_PATTERN(convert_transpose);
LOWERING_PATTERN(convert_view);

/* Both serve scalars and vectors. */
LOWERING_PATTERN(convert_load);
LOWERING_PATTERN(convert_store);
/* Any vector access that has a mask. */
LOWERING_PATTERN(convert_masked_access);
LOWERING_PATTERN(convert_type_cast);

/* LLVM packs the lanes of a vector, but in a memref of scalars each takes whole bytes. So a vector
 * of i1, for one, goes there as a vector of i8. */
const Type *type_in_memory(const Type *vector);
Value *resize_lanes(Rewriter *rw, Value *vector, const Type *type);

#endif
