#include "rewrites/linalg/vectorize/products.h"

#include "ir/effects.h"
#include "rewrites/linalg/legality.h"

/* Whether the value is an input's element, perhaps converted. */
static bool match_factor(const Op *op, const Value *value, size_t input, ProductBody *product)
{
    const Op *cast = value_op(value);
    product->casts[input] = cast;
    if (cast && (cast->operand_count != 1 || cast->result_count != 1 ||
                 !op_has_trait(cast, ELEMENTWISE | PURE)))
        return false;
    return (cast ? op_operand(cast, 0) : value) == structured_element(op, input);
}

static bool is_sum_of_products(const Op *combiner, const Op *multiplier)
{
    if (op_is(combiner, ARITH_ORI))
        return op_is(multiplier, ARITH_ANDI) && type_is_bool(op_result_type(combiner));
    return op_is(combiner, ARITH_ADDF)
               ? op_is(multiplier, ARITH_MULF)
               : op_is(combiner, ARITH_ADDI) && op_is(multiplier, ARITH_MULI);
}

bool match_product(const Op *op, ProductBody *product)
{
    if (op->operand_count != 3 || op_inits(op).count != 1 || op_is(op, LINALG_MAP))
        return false;
    for (const Op *inner = structured_body(op)->first; inner->next; inner = inner->next)
        if (!op_is_removable(inner))
            return false;
    const Op *combiner = structured_combiner(op, 0);
    *product = (ProductBody){.combiner = combiner};
    if (!combiner)
        return false;
    const Value *term = op_operand(combiner, op_operand(combiner, 0) == structured_element(op, 2));
    const Op *multiplier = value_op(term);
    if (!is_sum_of_products(combiner, multiplier))
        return match_factor(op, term, 0, product);
    product->multiplier = multiplier;
    for (size_t first = 0; first < 2; first++)
        if (match_factor(op, op_operand(multiplier, first), 0, product) &&
            match_factor(op, op_operand(multiplier, 1 - first), 1, product))
            return true;
    return false;
}

CombiningKind combiner_kind(const Op *combiner)
{
    CombiningKind kind;
    return combining_kind_of(op_def(combiner), &kind) ? kind : COMBINE_ADD;
}
