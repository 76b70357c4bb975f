/* Accesses that are contiguous except near a border, such as `a[clamp(x - 1, 0, n - 1)]`.
 *
 * A value *usually counts* if it has a lane stride of 1 wherever no clamp, choice or remainder acts
 * on it. Whether one does in some lane is tested at run time, on scalars. */
#include "dialect/memref/memref.h"
#include "ir/effects.h"
#include "rewrites/loops/vectorize/vectorizer.h"

enum {
    MAX_STEPS = 64,  /* Values examined for one subscript. */
    LEAST_BITS = 16, /* Of an integer that has room for the number of any lane. */
};

/* A value that usually is `usual`, which is when `subject <predicate> bound` holds. */
typedef struct UsualSide {
    Value *usual, *subject, *bound;
    IntPredicate predicate;
} UsualSide;

typedef struct Interior {
    Vectorizer *vectorizer;
    int steps;
    Value *holds; /* The tests so far; NULL if there are none. */
} Interior;

static bool is_uniform(const Interior *interior, const Value *value)
{
    return lane_stride(interior->vectorizer->lanes, value) == 0;
}

/* ---- Recognizing ---- */

static bool is_extremum(const Op *op, IntPredicate *wins)
{
    *wins = op_is(op, ARITH_MINSI)   ? CMPI_SLE
            : op_is(op, ARITH_MAXSI) ? CMPI_SGE
            : op_is(op, ARITH_MINUI) ? CMPI_ULE
                                     : CMPI_UGE;
    return *wins != CMPI_UGE || op_is(op, ARITH_MAXUI);
}

static bool usually_counts(Interior *interior, const Value *value);

/* A select, or a conditional whose branches have been emitted in line. If both sides count, the
 * usual one is taken to be the value that is compared, and otherwise the `else`. */
static UsualSide fork_as_choice(Interior *interior, const Value *value)
{
    const Op *op = value_op(value), *test = value_op_if(op_operand(op, 0), ARITH_CMPI);
    if (!test)
        return (UsualSide){0};
    bool is_swapped = is_uniform(interior, op_operand(test, 0));
    IntPredicate predicate = (IntPredicate)op_int_attr(test, "predicate");
    UsualSide choice = {NULL, op_operand(test, is_swapped), op_operand(test, !is_swapped),
                        is_swapped ? cmpi_swapped(predicate) : predicate};
    Value *sides[2];
    for (size_t i = 0; i < 2; i++)
        sides[i] = op_is(op, SCF_IF) ? op_operand(op_body(op, i)->last, value->index)
                                     : op_operand(op, i + 1);
    bool is_else = sides[0] != choice.subject && usually_counts(interior, sides[1]);
    choice.usual = sides[is_else];
    choice.predicate = is_else ? cmpi_negated(choice.predicate) : choice.predicate;
    return choice.predicate != CMPI_EQ ? choice : (UsualSide){0};
}

/* Its `usual` is NULL if the value is no choice. */
static UsualSide as_choice(Interior *interior, const Value *value)
{
    const Op *op = value_op(value);
    IntPredicate wins;
    if (is_extremum(op, &wins)) {
        size_t side = is_uniform(interior, op_operand(op, 0));
        return (UsualSide){op_operand(op, side), op_operand(op, side), op_operand(op, 1 - side),
                           wins};
    }
    if (op_is(op, ARITH_SELECT) || treatment_of(interior->vectorizer->lanes, op) == RUN_BOTH_SIDES)
        return fork_as_choice(interior, value);
    return (UsualSide){0};
}

static bool is_cast(const Op *op)
{
    return op_is(op, ARITH_INDEX_CAST) || op_is(op, ARITH_INDEX_CASTUI) || op_is(op, ARITH_EXTSI) ||
           op_is(op, ARITH_EXTUI) || op_is(op, ARITH_TRUNCI);
}

static bool is_remainder(const Op *op)
{
    return op_is(op, ARITH_REMSI) || op_is(op, ARITH_REMUI);
}

/* For a cast, a sum, a difference or a remainder: the one operand that varies. Otherwise NULL. */
static Value *counting_operand(const Interior *interior, const Op *op)
{
    if (is_cast(op))
        return op_operand(op, 0);
    if (op_is(op, ARITH_ADDI) && is_uniform(interior, op_operand(op, 0)))
        return op_operand(op, 1);
    bool is_suitable = op_is(op, ARITH_ADDI) || op_is(op, ARITH_SUBI) || is_remainder(op);
    return is_suitable && is_uniform(interior, op_operand(op, 1)) ? op_operand(op, 0) : NULL;
}

static bool usually_counts(Interior *interior, const Value *value)
{
    int64_t stride = lane_stride(interior->vectorizer->lanes, value);
    if (value->type->width < LEAST_BITS || ++interior->steps > MAX_STEPS)
        return false;
    if (stride != IRREGULAR || value->is_argument)
        return stride == 1;
    const Value *operand = counting_operand(interior, value_op(value));
    if (operand)
        return usually_counts(interior, operand);
    UsualSide choice = as_choice(interior, value);
    return choice.usual && is_uniform(interior, choice.bound) &&
           usually_counts(interior, choice.subject) &&
           (choice.usual == choice.subject || usually_counts(interior, choice.usual));
}

/* ---- Testing ---- */

static void require(Interior *interior, IntPredicate predicate, Value *a, Value *b)
{
    Rewriter *rw = interior->vectorizer->rw;
    Value *holds = build_cmpi(rw, predicate, a, b);
    interior->holds =
        interior->holds ? build_binary(rw, ARITH_ANDI, interior->holds, holds) : holds;
}

static Value *last_lane_number(const Interior *interior, const Type *type)
{
    return build_int(interior->vectorizer->rw, type, interior->vectorizer->lanes->width - 1);
}

/* The last lane of a count, which must not wrap on its way there. */
static Value *count_to_last(Interior *interior, Value *first, bool is_signed)
{
    Value *last = build_binary(interior->vectorizer->rw, ARITH_ADDI, first,
                               last_lane_number(interior, first->type));
    require(interior, is_signed ? CMPI_SLT : CMPI_ULT, first, last);
    return last;
}

/* That `lane <predicate> bound` holds in each lane of a count. */
static void require_in_all(Interior *interior, IntPredicate predicate, Value *first, Value *bound)
{
    if (predicate == CMPI_NE) {
        Value *ahead = build_binary(interior->vectorizer->rw, ARITH_SUBI, bound, first);
        require(interior, CMPI_UGT, ahead, last_lane_number(interior, first->type));
        return;
    }
    Value *last = count_to_last(interior, first, predicate <= CMPI_SGE);
    bool is_upper = predicate == CMPI_SLT || predicate == CMPI_SLE || predicate == CMPI_ULT ||
                    predicate == CMPI_ULE;
    require(interior, predicate, is_upper ? last : first, bound);
}

static Value *first_remainder(Interior *interior, const Op *op, Value *first, Value *divisor)
{
    Rewriter *rw = interior->vectorizer->rw;
    if (op_is(op, ARITH_REMSI)) {
        Value *zero = build_zero(rw, first->type);
        require_in_all(interior, CMPI_SGE, first, zero);
        require(interior, CMPI_SGT, divisor, zero);
    } else {
        count_to_last(interior, first, false);
    }
    Value *remainder = build_binary(rw, ARITH_REMUI, first, divisor);
    require_in_all(interior, CMPI_ULT, remainder, divisor);
    return remainder;
}

/* Lane 0 of a value that usually counts, for the case that the tests hold. */
static Value *usual_first(Interior *interior, Value *value)
{
    Vectorizer *vectorizer = interior->vectorizer;
    if (!is_irregular(vectorizer, value))
        return mapped_value(&vectorizer->scalars, value);
    const Op *op = value_op(value);
    if (!counting_operand(interior, op)) {
        interior->steps = 0;
        UsualSide choice = as_choice(interior, value);
        Value *subject = usual_first(interior, choice.subject);
        require_in_all(interior, choice.predicate, subject, usual_first(interior, choice.bound));
        return choice.usual == choice.subject ? subject : usual_first(interior, choice.usual);
    }
    Value *first = usual_first(interior, op_operand(op, 0));
    if (is_cast(op)) {
        if (first->type->width < value->type->width)
            count_to_last(interior, first, op_is(op, ARITH_EXTSI) || op_is(op, ARITH_INDEX_CAST));
        return build_cast(vectorizer->rw, op_def(op), first, value->type);
    }
    Value *second = usual_first(interior, op_operand(op, 1));
    return is_remainder(op) ? first_remainder(interior, op, first, second)
                            : build_binary(vectorizer->rw, op_def(op), first, second);
}

/* ---- Emitting ---- */

/* Computes a vector of subscripts again, here. If nothing else needs the first one, the interior
 * then does not pay for it. `former` gets each value that is redefined, and its old vector. */
static void recompute(Vectorizer *vectorizer, Value *value, ValueVec *former)
{
    const Op *op = value_op(value);
    if (!op || treatment_of(vectorizer->lanes, op) != RUN_AS_VECTOR || op->result_count != 1 ||
        !op_has_trait(op, ELEMENTWISE) || former->count > MAX_STEPS)
        return;
    vec_push(former, value);
    vec_push(former, as_vector(vectorizer, value));
    for (size_t i = 0; i < op->operand_count; i++)
        recompute(vectorizer, op_operand(op, i), former);
    widen_elementwise(vectorizer, op);
}

static void widen_border(Vectorizer *vectorizer, const Op *op, Value *column)
{
    ValueVec former = {0};
    recompute(vectorizer, column, &former);
    widen_per_lane(vectorizer, op);
    while (former.count != 0) {
        Value *vector = vec_pop(&former);
        map_put(&vectorizer->vectors, vec_pop(&former), vector);
    }
    vec_free(&former);
    if (op->result_count != 0)
        build_yield(vectorizer->rw, VALUES(as_vector(vectorizer, op_result(op, 0))));
}

bool is_usually_contiguous(Vectorizer *vectorizer, const Op *op)
{
    return accesses_one_row(vectorizer->lanes, op) &&
           usually_counts(&(Interior){vectorizer, 0, NULL}, op_operand(op, op->operand_count - 1));
}

void widen_usually_contiguous(Vectorizer *vectorizer, const Op *op)
{
    Rewriter *rw = vectorizer->rw;
    Interior interior = {vectorizer, 0, NULL};
    Value *column = op_operand(op, op->operand_count - 1), *first = usual_first(&interior, column);
    Op *test = build_if(rw, converted_types(vectorizer, op_results(op)),
                        interior.holds ? interior.holds : build_bool(rw, true), true);
    rewriter_in_body(rw, if_then(test));
    Value *loaded = widen_contiguous(vectorizer, op, first);
    if (loaded)
        build_yield(rw, VALUES(loaded));
    rewriter_in_body(rw, if_else(test));
    widen_border(vectorizer, op, column);
    rewriter_after(rw, test);
    define_values(vectorizer, op_results(op), op_results(test));
}
