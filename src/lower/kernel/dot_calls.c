/* Turns each dot product of the form that dot_products.h gives into calls of a stand-in. */
#include "dialect/arith/constants.h"
#include "dialect/vector/vector.h"
#include "ir/attr_names.h"
#include "ir/effects.h"
#include "lower/kernel/kernel.h"
#include "lower/kernel/stand_ins.h"
#include "rewrites/loops/vectorize/dot_products.h"
#include "target/target.h"

typedef struct DotProduct {
    Op *op;
    Value *sums;
    Value *factors[2]; /* Each is an extension to 32 bits, or a constant. */
    bool is_signed[2];
    unsigned bits; /* Of a factor before its extension. */
} DotProduct;

/* ---- Recognizing ---- */

static bool has_dot_shape(const Op *op, DotProduct *dot)
{
    if (!op_is(op, VECTOR_MULTI_REDUCTION) || op_combining_kind(op) != COMBINE_ADD ||
        masking_op(op))
        return false;
    const Type *type = op_operand(op, 0)->type;
    const Op *cast = value_op_if(op_operand(op, 0), VECTOR_SHAPE_CAST);
    const Op *product = cast ? value_op_if(op_operand(cast, 0), ARITH_MULI) : NULL;
    if (!product || op_result_type(product)->shape.count != 1 || type->shape.count != 2 ||
        type->flags || type->element->width != 32 || reduced_dimensions(op) != 1 << 1)
        return false;
    int64_t count = type->shape.items[0], group = type->shape.items[1];
    dot->sums = op_operand(op, 1);
    dot->factors[0] = op_operand(product, 0);
    dot->factors[1] = op_operand(product, 1);
    dot->bits = (unsigned)(32 / group);
    return (group == 2 || group == 4) && count >= 4 && is_power_of_two((uint64_t)count);
}

/* Canonicalization may have folded the extension of a constant, or merged two extensions. */
static bool fits(const Value *factor, unsigned bits, bool is_signed)
{
    const Attr *constant = uniform_integer(value_constant(factor));
    if (constant) {
        uint32_t offset = is_signed ? 1U << (bits - 1) : 0;
        return ((uint32_t)constant->bits + offset) >> bits == 0;
    }
    const Op *op = value_op(factor);
    if (!op_is(op, ARITH_EXTSI) && !op_is(op, ARITH_EXTUI))
        return false;
    unsigned own = op_operand(op, 0)->type->element->width;
    return op_is(op, ARITH_EXTSI) ? is_signed && own <= bits : own + is_signed <= bits;
}

static bool choose_signs(const Target *target, DotProduct *dot)
{
    for (int signs = 0; signs < 4; signs++) {
        bool first = signs & 1, second = signs & 2;
        dot->is_signed[0] = first;
        dot->is_signed[1] = second;
        if (target_dot_bits(target, dot->bits, first, second) != 0 &&
            fits(dot->factors[0], dot->bits, first) && fits(dot->factors[1], dot->bits, second))
            return true;
    }
    return false;
}

/* ---- Rewriting ---- */

static Value *narrow(Rewriter *rw, const Value *factor, unsigned bits)
{
    const Type *type = type_with_scalar(factor->type, type_integer(rw->context, bits));
    const Attr *constant = uniform_integer(value_constant(factor));
    return constant ? build_int(rw, type, (int64_t)constant->bits)
                    : build_int_cast(rw, op_operand(value_op(factor), 0), type,
                                     op_is(value_op(factor), ARITH_EXTSI));
}

static Value *build_body(Rewriter *rw, Values arguments, const void *data)
{
    const DotProduct *dot = data;
    return build_dot_product(rw, values_at(arguments, 0),
                             (DotFactor){values_at(arguments, 1), dot->is_signed[0]},
                             (DotFactor){values_at(arguments, 2), dot->is_signed[1]});
}

static void replace_by_calls(Rewriter *rw, SymbolTables *symbols, const Target *target,
                             const DotProduct *dot)
{
    rewriter_before(rw, dot->op);
    Value *x = narrow(rw, dot->factors[0], dot->bits), *y = narrow(rw, dot->factors[1], dot->bits);
    unsigned bits = target_dot_bits(target, dot->bits, dot->is_signed[0], dot->is_signed[1]);
    const char *name =
        arena_format(context_arena(rw->context), DOT_PREFIX "%c%c%u", dot->is_signed[0] ? 's' : 'u',
                     dot->is_signed[1] ? 's' : 'u', dot->bits);
    Value *sums = call_stand_in(rw, symbols, &(StandIn){name, bits / 32, build_body, dot},
                                VALUES(dot->sums, x, y));
    Op *cast = value_op(op_operand(dot->op, 0));
    rewriter_replace_op(rw, dot->op, VALUES(sums));
    if (op_is_dead(cast))
        rewriter_erase_op(rw, cast);
}

bool call_dot_products(Rewriter *rw, Op *module)
{
    OpVec reductions = {0};
    if (op_may_exist(rw->context, VECTOR_MULTI_REDUCTION))
        op_collect(module, VECTOR_MULTI_REDUCTION, &reductions);
    SymbolTables symbols = {0};
    bool succeeded = true;
    for (size_t i = 0; succeeded && i < reductions.count; i++) {
        DotProduct dot = {.op = reductions.items[i]};
        if (!has_dot_shape(dot.op, &dot))
            continue;
        const Target *target = context_target(rw->context);
        succeeded = target != NULL;
        if (target && choose_signs(target, &dot))
            replace_by_calls(rw, &symbols, target, &dot);
    }
    symbol_tables_free(&symbols);
    vec_free(&reductions);
    return succeeded;
}
