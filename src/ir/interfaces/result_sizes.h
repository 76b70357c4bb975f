/* Ops that can give the sizes of their ranked results in terms of their operands, so that a user
 * who wants only a size need not wait for the result. */
#ifndef RRC_IR_INTERFACES_RESULT_SIZES_H
#define RRC_IR_INTERFACES_RESULT_SIZES_H

#include "ir/mixed.h"

typedef struct ResultSizes {
    /* Builds one size at the insertion point, which the op's operands dominate. It is asked only
     * for a dimension that is dynamic in the result's type. */
    Mixed (*build)(Rewriter *rw, const Op *op, size_t result, size_t dimension);
} ResultSizes;

DECLARE_INTERFACE(ResultSizes);
#define RESULT_SIZES(...) IMPLEMENTATION(ResultSizes, __VA_ARGS__)

/* Whether the value is a ranked result of an op with the interface, as the other two require. */
bool has_result_sizes(const Value *value);
Mixed build_result_size(Rewriter *rw, const Value *result, size_t dimension);
/* The context owns the list. */
MixedList build_result_sizes(Rewriter *rw, const Value *result);

#endif
