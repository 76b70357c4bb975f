#include "analysis/dependence/wrapping.h"

#include "analysis/integers/entry_values.h"
#include "analysis/integers/model.h"
#include "dialect/affine/affine.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "ir/interfaces/memory_access.h"
#include "ir/interfaces/view.h"

#include <math.h>

/* Magnitudes are doubles. The gap between SAFE and 2^64 has room for any extent
 * and for rounding. */
#define ANY_64_BITS 0x1p63
#define SAFE 0x1.8p63
/* More iterations than any loop runs: at one a nanosecond, they would take 52 days. */
#define MAX_TRIPS 0x1p52

enum {
    MAX_STEPS = 1000,
};

/* Bounds on the magnitude of a value, computed over the integers. */
typedef struct Magnitude {
    double always;
    double first; /* In the first iteration of every steady loop. */
    double slope; /* Of the change from one iteration of a steady loop to the next. */
} Magnitude;

#define UNBOUNDED ((Magnitude){INFINITY, INFINITY, INFINITY})

typedef struct Estimator {
    Model model;
    const Op *access, *scope;
    /* The outermost *steady* loop, or NULL. If the access runs in one iteration of a steady loop,
     * it runs in all. */
    const Op *steady;
    int steps;
    /* While searching for limits: the candidate limit, and the values that a run-time test must
     * check against it. */
    double limit;
    ValueVec *limited;
    const Op *place; /* Where that test goes; NULL for the entry of the function. */
} Estimator;

static bool can_be_tested(const Estimator *estimator, const Value *value)
{
    return estimator->place ? value_is_known_before(value, estimator->place)
                            : value_is_known_on_entry(value);
}

static bool is_invariant_bound(Mixed bound, const Op *loop)
{
    return !bound.value || value_is_invariant(bound.value, loop);
}

/* Of a counted loop or an scf.if. */
static bool has_invariant_control(const Op *op, const Op *loop)
{
    if (op_is(op, SCF_IF))
        return value_is_invariant(op_operand(op, 0), loop);
    for (size_t i = 0; i < loop_rank(op); i++) {
        LoopDimension range = loop_dimension(op, i);
        if (has_mapped_bounds(range) || !is_invariant_bound(range.lower, loop) ||
            !is_invariant_bound(range.upper, loop) || !is_invariant_bound(range.step, loop))
            return false;
    }
    return true;
}

static const Op *outermost_steady_loop(const Op *access)
{
    if (!op_accesses_elements(access))
        return NULL;
    /* A mask can switch the access off in some iterations. */
    ElementAccess described = describe_access(access);
    if (described.mask || described.is_partial)
        return NULL;
    const Op *steady = NULL;
    for (const Op *op = op_parent(access); op_is_counted_loop(op) || op_is(op, SCF_IF);
         op = op_parent(op)) {
        if (op_is(op, SCF_IF))
            continue;
        for (const Op *inner = op_parent(access); inner != op; inner = op_parent(inner))
            if (!has_invariant_control(inner, op))
                return steady;
        steady = op;
    }
    return steady;
}

static Estimator estimator_for(Ranges *ranges, const Op *access, const Op *scope)
{
    return (Estimator){{.ranges = ranges}, access, scope, .steady = outermost_steady_loop(access)};
}

/* ---- Magnitudes ---- */

static Magnitude estimate(Estimator *estimator, const Value *value);

static double times(double a, double b)
{
    return a == 0 || b == 0 ? 0 : a * b;
}

static Magnitude sum_of(Magnitude a, Magnitude b)
{
    return (Magnitude){a.always + b.always, a.first + b.first, a.slope + b.slope};
}

static Magnitude product_of(Magnitude a, Magnitude b)
{
    return (Magnitude){times(a.always, b.always), times(a.first, b.first),
                       times(a.slope, b.always) + times(b.slope, a.always)};
}

static double absolute(Number number)
{
    double value = number.is_unknown ? INFINITY : ((double)number.high * 0x1p32) + number.low;
    return MAX(value, -value);
}

/* A bound on the magnitude of the value as computed, from the intervals of its terms. */
static double interval_bound(Estimator *estimator, const Value *value)
{
    Model *model = &estimator->model;
    Linear form = model_read(model, value, ITERATION_SHARED, READ_SIGNED);
    Interval range = linear_interval(&form, model->system.variables.items);
    double low = absolute(range.low), high = absolute(range.high);
    return MIN(MAX(low, high), ANY_64_BITS);
}

/* A bound on the magnitude of the value as computed. */
static double computed_bound(Estimator *estimator, const Value *value)
{
    double exact = estimate(estimator, value).always, computed = interval_bound(estimator, value);
    return MIN(exact, computed);
}

/* The magnitude of a value that a model treats as a variable, and that is at most `bound`. */
static Magnitude opaque(Estimator *estimator, const Value *value, double bound)
{
    double computed = interval_bound(estimator, value);
    bound = MIN(bound, computed);
    bool varies = estimator->steady && !value_is_invariant(value, estimator->steady);
    return (Magnitude){bound, bound, varies ? 2 * bound : 0};
}

/* Tightens `bound` to the candidate limit, if a run-time test can check the value. */
static double limit_by_test(Estimator *estimator, const Value *value, double bound)
{
    if (!estimator->limited || bound <= 2 * estimator->limit || value_constant(value) ||
        !can_be_tested(estimator, value))
        return bound;
    vec_push(estimator->limited, (Value *)value);
    return estimator->limit;
}

/* The loop bounds that a rewrite builds are small whenever their inputs are, but intervals seldom
 * prove that. So the test checks the bounds themselves. */
static double limited_bound(Estimator *estimator, Mixed bound)
{
    if (!bound.value)
        return absolute(number_from(bound.constant));
    return limit_by_test(estimator, bound.value, computed_bound(estimator, bound.value));
}

static Magnitude estimate_counter(Estimator *estimator, LoopDimension range)
{
    const Op *loop = value_owner(range.counter);
    double lower = limited_bound(estimator, range.lower);
    double upper = limited_bound(estimator, range.upper);
    double step = limited_bound(estimator, range.step);
    double reach = lower + (MAX_TRIPS * step);
    if (range.is_unsigned)
        return opaque(estimator, range.counter, reach);
    Magnitude counter = opaque(estimator, range.counter, MIN(reach, MAX(lower, upper)));
    if (estimator->steady && op_contains(estimator->steady, loop) &&
        op_contains(loop, estimator->access))
        return (Magnitude){counter.always, lower, step};
    return counter;
}

static bool is_constant(Estimator *estimator, const Value *value)
{
    int64_t constant;
    return linear_to_int(model_read(&estimator->model, value, ITERATION_SHARED, READ_SUBSCRIPT),
                         &constant);
}

/* A model expands a product by a constant, and the `i * n` that model_relate_products() compares.
 * Any other product is opaque. */
static Magnitude estimate_product(Estimator *estimator, const Op *op)
{
    const Value *a = op_operand(op, 0), *b = op_operand(op, 1);
    Magnitude left = estimate(estimator, a);
    Magnitude product = product_of(left, estimate(estimator, b));
    bool is_looked_into =
        is_constant(estimator, a) || is_constant(estimator, b) ||
        value_is_invariant(a, estimator->scope) != value_is_invariant(b, estimator->scope);
    return is_looked_into ? product : opaque(estimator, op_result(op, 0), product.always);
}

static Magnitude estimate_index(Estimator *estimator, IndexExpr index)
{
    if (index.value)
        return estimate(estimator, index.value);
    const AffineExpr *expr = index.expr;
    if (expr->kind == AFFINE_CONSTANT) {
        double constant = absolute(number_from(expr->value));
        return (Magnitude){constant, constant, 0};
    }
    Magnitude a = estimate_index(estimator, index_subexpression(index, expr->left));
    Magnitude b = estimate_index(estimator, index_subexpression(index, expr->right));
    if (expr->kind == AFFINE_ADD || expr->kind == AFFINE_MUL)
        return (expr->kind == AFFINE_ADD ? sum_of : product_of)(a, b);
    if (a.always > ANY_64_BITS)
        return UNBOUNDED;
    return expr->kind == AFFINE_MOD ? (Magnitude){b.always, b.always, b.always}
                                    : (Magnitude){a.always, a.first, a.slope + 1};
}

static Magnitude estimate(Estimator *estimator, const Value *value)
{
    const Op *op = value_op(value);
    LoopDimension range;
    int64_t amount;
    if (++estimator->steps > MAX_STEPS)
        return UNBOUNDED;
    if (value->type->width != 64)
        return opaque(estimator, value, ANY_64_BITS);
    if (find_counted_dimension(value, &range))
        return estimate_counter(estimator, range);
    if (op_is(op, ARITH_ADDI) || op_is(op, ARITH_SUBI)) {
        Magnitude left = estimate(estimator, op_operand(op, 0));
        return sum_of(left, estimate(estimator, op_operand(op, 1)));
    }
    if (op_is(op, ARITH_MULI))
        return estimate_product(estimator, op);
    if (op_is(op, ARITH_SHLI) && value_constant_int(op_operand(op, 1), &amount) && amount >= 0 &&
        amount < 64) {
        double factor = (double)(UINT64_C(1) << amount);
        return product_of(estimate(estimator, op_operand(op, 0)), (Magnitude){factor, factor, 0});
    }
    if (op_is(op, AFFINE_APPLY))
        return estimate_index(estimator, op_map_result(op, 0));
    if ((op_is(op, ARITH_INDEX_CAST) || op_is(op, ARITH_INDEX_CASTUI)) &&
        op_operand(op, 0)->type->width == 64)
        return estimate(estimator, op_operand(op, 0));
    if (!op_is(op, ARITH_SELECT))
        return opaque(estimator, value,
                      limit_by_test(estimator, value, interval_bound(estimator, value)));
    double if_true = computed_bound(estimator, op_operand(op, 1));
    double if_false = computed_bound(estimator, op_operand(op, 2));
    return opaque(estimator, value, MAX(if_true, if_false));
}

static Magnitude estimate_subscript(Estimator *estimator, IndexExpr subscript)
{
    estimator->steps = 0;
    return estimate_index(estimator, subscript);
}

static bool is_exact(Estimator *estimator, IndexExpr subscript)
{
    Magnitude size = estimate_subscript(estimator, subscript);
    return size.always <= SAFE || (size.first <= SAFE && size.slope <= SAFE);
}

/* ---- Accesses ---- */

typedef VEC(IndexExpr) IndexExprVec;

static void list_view_numbers(const Value *view, IndexExprVec *numbers)
{
    size_t rank = view_source(view)->type->shape.count;
    ViewAxis *axes = xcalloc(rank, sizeof *axes);
    size_t count = view_translate(value_op(view), axes) ? rank : 0;
    for (size_t i = 0; i < count; i++)
        if (axes[i].offset.value)
            vec_push(numbers, (IndexExpr){.value = axes[i].offset.value});
    for (size_t i = 0; i < count; i++)
        if (axes[i].stride.value)
            vec_push(numbers, (IndexExpr){.value = axes[i].stride.value});
    free(axes);
}

/* Lists the access's own subscripts, and the offsets and strides of the views that
 * it goes through. */
static void list_subscripts(const Op *op, IndexExprVec *subscripts)
{
    if (op_accesses_elements(op)) {
        ElementAccess access = describe_access(op);
        for (size_t i = 0; i < access_buffer(op)->type->shape.count; i++)
            vec_push(subscripts, access_subscript(&access, i));
    }
    for (size_t i = 0; i < op->operand_count; i++) {
        const Value *buffer = op_operand(op, i);
        if (!(op_operand_marks(op, i) & MEMORY_MARKS))
            continue;
        for (int depth = 0; depth < MAX_VIEW_DEPTH && view_source(buffer); depth++) {
            list_view_numbers(buffer, subscripts);
            buffer = view_source(buffer);
        }
    }
}

bool subscript_is_exact(Ranges *ranges, const Op *access, IndexExpr subscript, const Op *scope)
{
    Estimator estimator = estimator_for(ranges, access, scope);
    bool holds = is_exact(&estimator, subscript);
    model_free(&estimator.model);
    return holds;
}

bool subscripts_are_exact(Ranges *ranges, const Op *access, const Op *scope)
{
    IndexExprVec subscripts = {0};
    list_subscripts(access, &subscripts);
    bool holds = true;
    for (size_t i = 0; i < subscripts.count && holds; i++)
        holds = subscript_is_exact(ranges, access, subscripts.items[i], scope);
    vec_free(&subscripts);
    return holds;
}

/* Whether the subscript is off by the same multiple of 2^64 throughout the scope. */
static bool wraps_steadily(Estimator *estimator, IndexExpr subscript)
{
    const Op *outermost = estimator->steady;
    if (!outermost || !op_contains(outermost, estimator->scope))
        return false;
    estimator->steady = estimator->scope;
    bool holds = estimate_subscript(estimator, subscript).slope <= SAFE;
    estimator->steady = outermost;
    return holds;
}

static bool are_neighbours(Model *model, IndexExpr a, IndexExpr b)
{
    Linear from = model_subscript(model, a, ITERATION_SHARED);
    Linear to = model_subscript(model, b, ITERATION_SHARED);
    int64_t distance;
    return linear_to_int(linear_subtract(to, from), &distance);
}

bool subscripts_wrap_alike(Ranges *ranges, const Op *first, const Op *second, const Op *scope)
{
    if (!op_accesses_elements(first) || !op_accesses_elements(second))
        return false;
    const Value *memref = access_buffer(first);
    if (memref != access_buffer(second) || memref->type->layout ||
        !value_is_invariant(memref, scope))
        return false;
    Estimator here = estimator_for(ranges, first, scope),
              there = estimator_for(ranges, second, scope);
    bool holds = true;
    ElementAccess earlier = describe_access(first), later = describe_access(second);
    for (size_t i = 0; i < memref->type->shape.count && holds; i++) {
        IndexExpr a = access_subscript(&earlier, i), b = access_subscript(&later, i);
        holds = (is_exact(&here, a) && is_exact(&there, b)) ||
                (wraps_steadily(&here, a) && wraps_steadily(&there, b) &&
                 are_neighbours(&here.model, a, b));
    }
    model_free(&here.model);
    model_free(&there.model);
    return holds;
}

/* ---- Limits that a test can check ---- */

/* Appends the integers that are free variables of the model, if a run-time test could read them. */
static void list_inputs(const Estimator *estimator, ValueVec *inputs)
{
    const Model *model = &estimator->model;
    for (size_t i = 0; i < model->meanings.count; i++) {
        Meaning meaning = model->meanings.items[i];
        const Op *op = value_op(meaning.value);
        bool is_derived = op && op_has_trait(op, ELEMENTWISE) && op_is_pure(op);
        if (meaning.extent < 0 && meaning.reading == READ_SIGNED && !is_derived &&
            meaning.value->type->width >= 32 && can_be_tested(estimator, meaning.value))
            vec_push(inputs, (Value *)meaning.value);
    }
}

static void limit_inputs(Model *model, Values inputs, unsigned bits)
{
    Number high = number_power_of_two(bits), low = number_scale(high, -1);
    for (size_t i = 0; i < inputs.count; i++) {
        Linear form = model_read(model, values_at(inputs, i), ITERATION_SHARED, READ_SIGNED);
        if (form.count != 1 || form.terms[0].coefficient != 1 || !number_is_zero(form.constant))
            continue;
        Interval *range = &model->system.variables.items[form.terms[0].variable];
        if (number_is_below(range->low, low))
            range->low = low;
        if (number_is_below(high, range->high))
            range->high = high;
    }
}

unsigned find_limits_for_exactness(Ranges *ranges, const Op *access, const Op *scope,
                                   const Op *place, ValueVec *values)
{
    static const unsigned widths[] = {40, 30, 20, 15, 12};
    Estimator estimator = estimator_for(ranges, access, scope);
    estimator.place = place;
    IndexExprVec subscripts = {0};
    list_subscripts(access, &subscripts);
    for (size_t i = 0; i < subscripts.count; i++) {
        model_rewind(&estimator.model, (ModelMark){0});
        if (!is_exact(&estimator, subscripts.items[i]))
            list_inputs(&estimator, values);
    }
    unsigned found = 0;
    size_t input_count = values->count;
    estimator.limited = values;
    for (size_t k = 0; k < COUNT_OF(widths) && found == 0; k++) {
        model_rewind(&estimator.model, (ModelMark){0});
        estimator.model.effort = 0;
        estimator.limit = (double)(INT64_C(1) << widths[k]);
        values->count = input_count;
        limit_inputs(&estimator.model, VALUES_IN(*values), widths[k]);
        found = widths[k];
        for (size_t i = 0; i < subscripts.count; i++)
            if (!is_exact(&estimator, subscripts.items[i]))
                found = 0;
    }
    model_free(&estimator.model);
    vec_free(&subscripts);
    return found;
}
