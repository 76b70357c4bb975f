/* A contraction that starts from zero can start from what would be added to its result. */
#include "dialect/linalg/classify.h"
#include "ir/dominance.h"
#include "ir/fold.h"
#include "passes/buffer_views.h"
#include "rewrites/linalg/legality.h"
#include "rewrites/linalg/linalg_rewrites.h"

static bool is_zero(const Value *value)
{
    const Op *op = value_producer(value, NULL);
    while (op_is(op, LINALG_FILL) || op_is(op, LINALG_COPY)) {
        value = op_operand(op, 0);
        op = value_producer(value, NULL);
    }
    const Attr *scalar = attr_scalar(value_constant(value));
    if (scalar && scalar->kind == ATTR_FLOAT)
        return attr_double(scalar) == 0;
    return scalar && scalar->kind == ATTR_INTEGER && scalar == attr_integer(scalar->type, 0);
}

static bool keeps_loop_order(AffineMap map)
{
    for (size_t i = 1; i < map.results.count; i++)
        if (map.results.items[i]->value < map.results.items[i - 1]->value)
            return false;
    return true;
}

/* The op with which a contraction adds up its products, if that is the one that `add` uses. */
static const Op *matching_sum(const Op *op, const Op *add)
{
    ContractionBody body;
    if (!op_is_structured(op) || op->operand_count != 3 || op->result_count != 1 ||
        structured_is_parallel(op) || !structured_has_plain_maps(op) ||
        !keeps_loop_order(structured_map(op, 2)) || match_contraction_body(op, &body))
        return NULL;
    bool adds_alike = op_is(value_op(structured_yielded(add, 0)), op_def(body.sum));
    return adds_alike && structured_combiner(op, 0) == body.sum ? body.sum : NULL;
}

static bool is_available(const Value *value, const Op *op)
{
    Dominance dominance = {0};
    bool dominates = value_dominates(&dominance, value, op);
    dominance_free(&dominance);
    return dominates;
}

bool fold_add_into_contraction(LoopEditor *editor, Op *add)
{
    for (size_t i = 0; i < 2 && add->result_count == 1; i++) {
        Value *term = op_operand(add, i), *product = op_operand(add, 1 - i);
        Op *contraction = value_op(product);
        const Op *sum = matching_sum(contraction, add);
        if (!sum || !value_has_one_use(product) || term->type != product->type ||
            product->type != op_result_type(add) || !is_zero(op_operand(contraction, 2)) ||
            !is_available(term, contraction) ||
            find_tensor_writer(editor->analysis, term, contraction, add))
            continue;
        if (op_accepts_fastmath(sum) && !accept_rounding(editor, sum, FASTMATH_REASSOC))
            return false;
        drop_combiner_flags(editor->rw, contraction);
        rewriter_set_operand(editor->rw, contraction, 2, term);
        return replace_with(editor->rw, add, product);
    }
    return false;
}
