#include "rewrites/loops/vectorize/terms.h"

#include "dialect/scf/scf.h"
#include "dialect/vector/vector.h"

/* ---- Recognizing ---- */

static unsigned lane_bits(const Value *value)
{
    return type_scalar(value->type)->width;
}

/* What the value is an extension of, through any broadcast. Its `value` is NULL if there is none.
 */
static DotFactor extended_factor(const Value *value)
{
    const Op *op = value_op(value);
    if (op_is(op, VECTOR_BROADCAST) && op_operand(op, 0)->type->kind != TYPE_VECTOR)
        op = value_op(op_operand(op, 0));
    if (!op_is(op, ARITH_EXTSI) && !op_is(op, ARITH_EXTUI))
        return (DotFactor){0};
    Value *source = op_operand(op, 0);
    return lane_bits(source) == 8 || lane_bits(source) == 16
               ? (DotFactor){source, op_is(op, ARITH_EXTSI)}
               : (DotFactor){0};
}

static bool find_product(const Value *value, DotTerm *term)
{
    const Op *product = value_op_if(value, ARITH_MULI);
    if (!product)
        return false;
    DotFactor a = extended_factor(op_operand(product, 0)),
              b = extended_factor(op_operand(product, 1));
    if (!a.value || !b.value)
        return false;
    *term = a.value->type->kind == TYPE_VECTOR ? (DotTerm){a, b} : (DotTerm){b, a};
    return true;
}

/* A product of bytes fits in 16 bits, which are signed if either byte is. */
static bool read_term(const Value *value, DotTerm *term)
{
    if (find_product(value, term))
        return true;
    DotFactor whole = extended_factor(value);
    if (!whole.value || whole.value->type->kind != TYPE_VECTOR)
        return false;
    if (!find_product(whole.value, term) ||
        whole.is_signed != (term->x.is_signed || term->y.is_signed))
        *term = (DotTerm){.y = whole};
    return true;
}

const Value *find_term(const Value *sums, DotTerm *term)
{
    const Use *use = sums->first_use;
    bool is_sum = sums->type->kind == TYPE_VECTOR && sums->type->shape.count == 1 &&
                  !sums->type->flags && lane_bits(sums) == 32 && value_has_one_use(sums) &&
                  op_is(use->op, ARITH_ADDI);
    return is_sum && read_term(op_operand(use->op, 1 - use_index(use)), term)
               ? op_result(use->op, 0)
               : NULL;
}

bool find_only_term(const Op *loop, size_t index, DotTerm *term)
{
    const Value *next = find_term(values_at(for_iter_args(loop), index), term);
    return next && next == values_at(for_yielded(loop), index) && value_has_one_use(next);
}

/* ---- Interleaving ---- */

static Value *reinterpret(Rewriter *rw, Value *vector, unsigned bits)
{
    int64_t count = lane_count(vector->type) * lane_bits(vector) / bits;
    return build_value(rw, VECTOR_BITCAST,
                       type_vector(INTS(count), type_integer(rw->context, bits)), VALUES(vector));
}

static Value *extend_lanes(Rewriter *rw, Value *vector, bool is_signed, unsigned bits)
{
    return build_int_cast(
        rw, vector, type_with_scalar(vector->type, type_integer(rw->context, bits)), is_signed);
}

static Value *join_scalars(Rewriter *rw, Values scalars)
{
    return build_from_elements(rw, type_vector(INTS(scalars.count), values_at(scalars, 0)->type),
                               scalars);
}

/* All its lanes as one integer. If they are loaded from adjacent places, LLVM makes that one load.
 */
static Value *as_word(Rewriter *rw, Value *vector)
{
    unsigned bits = (unsigned)lane_count(vector->type) * lane_bits(vector);
    return build_extract(rw, reinterpret(rw, vector, bits), MIXED(mixed_int(0)));
}

/* NULL unless each factor is made of scalars. */
static Value *interleave_gathers(Rewriter *rw, Values factors, int64_t count)
{
    for (size_t i = 0; i < factors.count; i++)
        if (!value_op_if(values_at(factors, i), VECTOR_FROM_ELEMENTS))
            return NULL;
    ValueVec words = {0}, group = {0};
    for (size_t lane = 0; lane < (size_t)count; lane++, group.count = 0) {
        for (size_t i = 0; i < factors.count; i++)
            vec_push(&group, op_operand(value_op(values_at(factors, i)), lane));
        Value *word = as_word(rw, join_scalars(rw, VALUES_IN(group)));
        vec_push(&words, word);
    }
    Value *all = join_scalars(rw, VALUES_IN(words));
    vec_free(&words);
    vec_free(&group);
    return reinterpret(rw, all, lane_bits(values_at(factors, 0)));
}

/* Takes `run` lanes from each of two vectors in turn. */
static Value *zip(Rewriter *rw, Value *first, Value *second, int64_t run)
{
    int64_t count = lane_count(first->type);
    IntVec mask = {0};
    for (int64_t i = 0; i < 2 * count; i++)
        vec_push(&mask, (i / run % 2 * count) + (i / (2 * run) * run) + (i % run));
    Value *zipped = build_shuffle(rw, first, second, LIST_OF(IntList, mask));
    vec_free(&mask);
    return zipped;
}

static Value *interleave_vectors(Rewriter *rw, Values factors)
{
    if (factors.count == 1)
        return values_at(factors, 0);
    size_t half = factors.count / 2;
    Value *first = interleave_vectors(rw, values_slice(factors, 0, half));
    return zip(rw, first, interleave_vectors(rw, values_drop(factors, half)), (int64_t)half);
}

Value *interleave_factors(Rewriter *rw, Values factors, bool is_signed, unsigned bits,
                          int64_t count)
{
    if (values_at(factors, 0)->type->kind != TYPE_VECTOR) {
        Value *word = as_word(rw, extend_lanes(rw, join_scalars(rw, factors), is_signed, bits));
        return reinterpret(rw, build_broadcast(rw, type_vector(INTS(count), word->type), word),
                           bits);
    }
    Value *gathered = interleave_gathers(rw, factors, count);
    return extend_lanes(rw, gathered ? gathered : interleave_vectors(rw, factors), is_signed, bits);
}
