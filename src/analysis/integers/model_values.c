/* The translation of each integer op into a model's linear forms and constraints. Every rule
 * returns an unknown form where it does not apply, and the value then becomes a variable. */
#include "analysis/integers/model.h"

#include "analysis/integers/extents.h"
#include "analysis/integers/guards.h"
#include "dialect/affine/affine.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "ir/attr_names.h"
#include "ir/effects.h"

enum {
    MAX_DEPTH = 48,
    MAX_MEANINGS = 400,
    MAX_INVARIANT_STEPS = 64,
};

/* One value being read. */
typedef struct Query {
    Model *model;
    const Value *value;
    const Op *op;
    Iteration iteration;
    Reading reading;
} Query;

static bool is_invariant(const Value *value, const Op *scope, int *steps)
{
    if (!value_is_inside(value, scope))
        return true;
    const Op *op = value_op(value);
    if (!op || op->region_count != 0 || op_own_effects(op) != 0 || op_has_trait(op, ASKS_PARENT) ||
        ++*steps > MAX_INVARIANT_STEPS)
        return false;
    for (size_t i = 0; i < op->operand_count; i++)
        if (!is_invariant(op_operand(op, i), scope, steps))
            return false;
    return true;
}

bool value_is_invariant(const Value *value, const Op *scope)
{
    int steps = 0;
    return is_invariant(value, scope, &steps);
}

static Linear operand(Query query, size_t index)
{
    return model_read(query.model, op_operand(query.op, index), query.iteration, query.reading);
}

static Linear read_mixed(Query query, Mixed mixed)
{
    return mixed.value ? model_read(query.model, mixed.value, query.iteration, query.reading)
                       : linear_constant(mixed.constant);
}

static Interval interval_of(const Model *model, Linear form)
{
    return linear_interval(&form, model->system.variables.items);
}

static Linear any_value(Query query)
{
    return model_new_variable(query.model, type_interval(query.value->type, query.reading));
}

static bool is_never_negative(Model *model, Linear form)
{
    return model_plainly_at_most(model, linear_constant(0), form);
}

static Linear if_it_fits(Query query, Linear form)
{
    return model_fits(query.model, form, query.value->type, query.reading) ? form : UNKNOWN_LINEAR;
}

/* ---- Sums and products ---- */

/* The power of two that a shift by `amount` multiplies or divides by. */
static Linear shift_factor(Query query)
{
    int64_t amount;
    if (!value_constant_int(op_operand(query.op, 1), &amount) || amount < 0 ||
        amount >= query.value->type->width)
        return UNKNOWN_LINEAR;
    return linear_number(number_power_of_two((unsigned)amount));
}

static bool is_sum_or_product(const Op *op)
{
    return op_is(op, ARITH_ADDI) || op_is(op, ARITH_SUBI) || op_is(op, ARITH_MULI) ||
           op_is(op, ARITH_SHLI);
}

/* A product of two variables is not linear. If neither is negative, it becomes a
 * bounded variable. */
static Linear bound_product(Query query, Linear a, Linear b)
{
    int64_t most;
    Interval range = interval_of(query.model, a);
    if (number_is_negative(range.low) || !is_never_negative(query.model, b) ||
        range.low.is_unknown || !number_to_int(range.high, &most))
        return UNKNOWN_LINEAR;
    Number high = number_scale(interval_of(query.model, b).high, most);
    if (!number_is_below(high, type_interval(query.value->type, query.reading).high))
        return UNKNOWN_LINEAR;
    return model_new_variable(query.model, (Interval){number_from(0), high});
}

static bool exceeds_32_bits(Number number)
{
    int64_t value;
    return !number_to_int(number, &value) || magnitude(value) > INT32_MAX;
}

static bool is_integer_cast(const Op *op)
{
    return op_is(op, ARITH_INDEX_CAST) || op_is(op, ARITH_INDEX_CASTUI) || op_is(op, ARITH_EXTSI) ||
           op_is(op, ARITH_EXTUI) || op_is(op, ARITH_TRUNCI);
}

static bool depends_on_large_constant(const Value *value, int *steps);

static bool is_large_bound(Mixed bound, int *steps)
{
    if (!bound.value)
        return exceeds_32_bits(number_from(bound.constant));
    return ++*steps < MAX_MEANINGS && depends_on_large_constant(bound.value, steps);
}

/* Whether the value depends on a constant beyond 32 bits, perhaps as a loop's bound or step. With
 * such a constant, a subscript can wrap within a few iterations. */
static bool depends_on_large_constant(const Value *value, int *steps)
{
    int64_t constant;
    if (value_constant_int(value, &constant))
        return exceeds_32_bits(number_from(constant));
    LoopDimension loop;
    if (find_counted_dimension(value, &loop))
        return is_large_bound(loop.lower, steps) || is_large_bound(loop.upper, steps) ||
               is_large_bound(loop.step, steps);
    const Op *op = value_op(value);
    size_t sources = is_sum_or_product(op) || is_integer_cast(op) ? op->operand_count : 0;
    for (size_t i = 0; i < sources && ++*steps < MAX_MEANINGS; i++)
        if (depends_on_large_constant(op_operand(op, i), steps))
            return true;
    return false;
}

static bool bound_extents(Model *model);

static Linear read_sum_or_product(Query query)
{
    const Op *op = query.op;
    Linear a = operand(query, 0);
    Linear b = op_is(op, ARITH_SHLI) ? shift_factor(query) : operand(query, 1);
    Linear exact = op_is(op, ARITH_ADDI)   ? linear_add(a, b)
                   : op_is(op, ARITH_SUBI) ? linear_subtract(a, b)
                                           : linear_multiply(a, b);
    if (query.reading == READ_SUBSCRIPT) {
        int steps = 0;
        bool may_wrap =
            exceeds_32_bits(exact.constant) || depends_on_large_constant(query.value, &steps);
        return may_wrap ? if_it_fits(query, exact) : exact;
    }
    if (!linear_is_known(exact) && op_is(op, ARITH_MULI))
        return bound_product(query, a, b);
    unsigned no_wrap = query.reading == READ_SIGNED ? OVERFLOW_NSW : OVERFLOW_NUW;
    if (op_overflow(op) & no_wrap)
        return exact;
    Linear form = if_it_fits(query, exact);
    return linear_is_known(form) || !bound_extents(query.model) ? form : if_it_fits(query, exact);
}

/* ---- Division ---- */

static bool is_divisor(Linear form, int64_t *divisor)
{
    return linear_to_int(form, divisor) && *divisor > 0 && *divisor <= INT32_MAX;
}

/* A quotient that leaves a remainder from `least` to `most`. */
static Linear quotient(Model *model, Linear dividend, int64_t divisor, int64_t least, int64_t most)
{
    Interval range = interval_of(model, dividend);
    range.low =
        number_divide(number_add(range.low, number_from(divisor - 1 - most)), (int32_t)divisor);
    range.high = number_divide(number_add(range.high, number_from(-least)), (int32_t)divisor);
    Linear result = model_new_variable(model, range);
    Linear remainder = linear_subtract(dividend, linear_scale(result, divisor));
    model_assume_at_most(model, linear_constant(least), remainder);
    model_assume_at_most(model, remainder, linear_constant(most));
    return result;
}

static Linear floor_quotient(Model *model, Linear dividend, int64_t divisor)
{
    return quotient(model, dividend, divisor, 0, divisor - 1);
}

static Linear remainder_after(Linear dividend, Linear whole, int64_t divisor)
{
    return linear_subtract(dividend, linear_scale(whole, divisor));
}

/* By a divisor that is not a constant. */
static Linear bound_division(Query query, Linear dividend, Linear divisor, bool is_remainder)
{
    Model *model = query.model;
    if (!is_never_negative(model, dividend) || !is_never_negative(model, divisor))
        return UNKNOWN_LINEAR;
    Linear result =
        model_new_variable(model, (Interval){number_from(0), interval_of(model, dividend).high});
    model_assume_at_most(model, result, dividend);
    if (is_remainder)
        model_assume_below(model, result, divisor);
    return result;
}

static Linear read_division(Query query)
{
    const Op *op = query.op;
    bool is_shift = op_is(op, ARITH_SHRSI) || op_is(op, ARITH_SHRUI);
    bool is_remainder = op_is(op, ARITH_REMSI) || op_is(op, ARITH_REMUI);
    Linear dividend = operand(query, 0), by = is_shift ? shift_factor(query) : operand(query, 1);
    int64_t divisor;
    if (!is_divisor(by, &divisor))
        return is_shift ? UNKNOWN_LINEAR : bound_division(query, dividend, by, is_remainder);

    int64_t least = 0, most = divisor - 1;
    bool truncates = op_is(op, ARITH_DIVSI) || op_is(op, ARITH_REMSI);
    if (op_is(op, ARITH_CEILDIVSI) || op_is(op, ARITH_CEILDIVUI)) {
        least = -most;
        most = 0;
    } else if (truncates && !is_never_negative(query.model, dividend)) {
        least = -most;
    }
    Linear whole = quotient(query.model, dividend, divisor, least, most);
    return is_remainder ? remainder_after(dividend, whole, divisor) : whole;
}

static Linear read_mask(Query query)
{
    int64_t mask;
    if (!value_constant_int(op_operand(query.op, 1), &mask) || mask < 0)
        return UNKNOWN_LINEAR;
    if (mask >= INT32_MAX || !is_power_of_two((uint64_t)mask + 1))
        return model_new_variable(query.model, (Interval){number_from(0), number_from(mask)});
    Linear bits = operand(query, 0);
    return remainder_after(bits, floor_quotient(query.model, bits, mask + 1), mask + 1);
}

/* `|` and `^` set no bit above the highest of their operands. */
static Linear read_merged_bits(Query query)
{
    int64_t most = 0;
    for (size_t i = 0; i < 2; i++) {
        Linear bits = operand(query, i);
        int64_t high;
        if (!is_never_negative(query.model, bits) ||
            !number_to_int(interval_of(query.model, bits).high, &high))
            return UNKNOWN_LINEAR;
        while (most < high)
            most = (2 * most) + 1;
    }
    return model_new_variable(query.model, (Interval){number_from(0), number_from(most)});
}

/* ---- Extrema and selections ---- */

static Linear extremum(Model *model, Linear a, Linear b, bool is_minimum)
{
    if (model_plainly_at_most(model, a, b))
        return is_minimum ? a : b;
    if (model_plainly_at_most(model, b, a))
        return is_minimum ? b : a;
    Interval first = interval_of(model, a), second = interval_of(model, b);
    if (first.low.is_unknown || first.high.is_unknown || second.low.is_unknown ||
        second.high.is_unknown)
        return UNKNOWN_LINEAR;
    Interval range = {number_is_below(first.low, second.low) == is_minimum ? first.low : second.low,
                      number_is_below(first.high, second.high) == is_minimum ? first.high
                                                                             : second.high};
    Linear result = model_new_variable(model, range);
    model_assume_at_most(model, is_minimum ? result : a, is_minimum ? a : result);
    model_assume_at_most(model, is_minimum ? result : b, is_minimum ? b : result);
    vec_push(&model->disjunctions,
             (Disjunction){.cases = {{.constraint = {linear_subtract(result, a), true}},
                                     {.constraint = {linear_subtract(result, b), true}}}});
    return result;
}

static Linear read_extremum(Query query)
{
    Linear a = operand(query, 0), b = operand(query, 1);
    return extremum(query.model, a, b,
                    op_is(query.op, ARITH_MINSI) || op_is(query.op, ARITH_MINUI));
}

/* Whether the condition asks if a value that is never negative equals a negative constant. A signed
 * division compares its divisor with -1 in that way. If that stayed a disjunction, the divisor
 * would not bound the remainder. */
static bool tests_for_impossible_value(Query query, const Value *condition)
{
    const Op *test = value_op(condition);
    int64_t constant;
    if (!op_is(test, ARITH_CMPI) || op_int_attr(test, "predicate") != CMPI_EQ ||
        !value_constant_int(op_operand(test, 1), &constant) || constant >= 0)
        return false;
    Linear tested = model_read(query.model, op_operand(test, 0), query.iteration, READ_SIGNED);
    return is_never_negative(query.model, tested);
}

static Linear read_selection(Query query, const Value *if_true, const Value *if_false)
{
    const Value *condition = op_operand(query.op, 0);
    if (tests_for_impossible_value(query, condition))
        return model_read(query.model, if_false, query.iteration, query.reading);
    Constraint none = {UNKNOWN_LINEAR, false};
    Linear result = any_value(query);
    vec_push(&query.model->disjunctions,
             (Disjunction){{{condition, true, if_true, none}, {condition, false, if_false, none}},
                           query.iteration,
                           query.reading,
                           .subject = result});
    return result;
}

static Linear read_conditional(Query query)
{
    const Value *if_true = op_operand(if_then(query.op)->last, query.value->index);
    const Value *if_false = op_operand(if_else(query.op)->last, query.value->index);
    Guard guard = guard_of(query.op);
    if (!guard.condition)
        return read_selection(query, if_true, if_false);
    return model_read(query.model, guard.passes_if ? if_true : if_false, query.iteration,
                      query.reading);
}

/* ---- Index arithmetic, which is defined not to wrap ---- */

Linear model_index(Model *model, IndexExpr index, Iteration iteration)
{
    if (index.value)
        return model_read(model, index.value, iteration, READ_SIGNED);
    const AffineExpr *expr = index.expr;
    if (expr->kind == AFFINE_CONSTANT)
        return linear_constant(expr->value);
    Linear a = model_index(model, index_subexpression(index, expr->left), iteration);
    Linear b = model_index(model, index_subexpression(index, expr->right), iteration);
    if (expr->kind == AFFINE_ADD || expr->kind == AFFINE_MUL)
        return expr->kind == AFFINE_ADD ? linear_add(a, b) : linear_multiply(a, b);
    int64_t divisor;
    if (!is_divisor(b, &divisor) || !linear_is_known(a))
        return UNKNOWN_LINEAR;
    if (expr->kind == AFFINE_CEIL_DIV)
        return quotient(model, a, divisor, 1 - divisor, 0);
    Linear whole = floor_quotient(model, a, divisor);
    return expr->kind == AFFINE_MOD ? remainder_after(a, whole, divisor) : whole;
}

Linear model_subscript(Model *model, IndexExpr subscript, Iteration iteration)
{
    return subscript.value ? model_read(model, subscript.value, iteration, READ_SUBSCRIPT)
                           : model_index(model, subscript, iteration);
}

/* The smallest or the largest of the map's results. */
static Linear read_map(Query query, AppliedMap applied, bool is_min)
{
    Linear form = UNKNOWN_LINEAR;
    for (size_t i = 0; i < applied.map.results.count; i++) {
        Linear next =
            model_index(query.model, map_result(applied.map, i, applied.operands), query.iteration);
        form = i == 0 ? next : extremum(query.model, form, next, is_min);
    }
    return query.model->subscripts_may_wrap ? if_it_fits(query, form) : form;
}

static Linear read_affine(Query query)
{
    if (query.model->ignores_extrema && !op_is(query.op, AFFINE_APPLY))
        return UNKNOWN_LINEAR;
    return read_map(query, op_applied_map(query.op), op_is(query.op, AFFINE_MIN));
}

static Linear read_delinearized(Query query)
{
    IntList basis = op_ints_attr(query.op, "static_basis");
    Linear rest = operand(query, 0);
    for (size_t result = query.op->result_count - 1, i = basis.count; result > 0; result--) {
        int64_t size = basis.items[--i];
        if (size <= 0 || size > INT32_MAX)
            return UNKNOWN_LINEAR;
        Linear whole = floor_quotient(query.model, rest, size);
        if (result == query.value->index)
            return remainder_after(rest, whole, size);
        rest = whole;
    }
    return rest;
}

/* ---- Extents and induction variables ---- */

static const Meaning *find_meaning(const Model *model, Meaning key)
{
    for (size_t i = model->meanings.count; i-- > 0;) {
        const Meaning *meaning = &model->meanings.items[i];
        if (meaning->value == key.value && meaning->extent == key.extent &&
            meaning->iteration == key.iteration && meaning->reading == key.reading)
            return meaning;
    }
    return NULL;
}

static Iteration iteration_for(const Model *model, const Value *value, Iteration iteration)
{
    return iteration == ITERATION_SHARED || value_is_invariant(value, model->scopes[iteration])
               ? ITERATION_SHARED
               : iteration;
}

/* If a dense buffer has one unknown extent and no empty one, memory itself bounds that extent. */
static unsigned extent_bits(const Type *type)
{
    bool is_bounded =
        type->kind == TYPE_MEMREF && !type->layout && type_dynamic_dimension_count(type) == 1;
    for (size_t i = 0; i < type->shape.count; i++)
        is_bounded &= type->shape.items[i] != 0;
    return is_bounded ? ADDRESS_BITS : INDEX_WIDTH - 1;
}

static Linear any_extent(Model *model, const Value *memref)
{
    Number most = number_add(number_power_of_two(extent_bits(memref->type)), number_from(-1));
    return model_new_variable(model, (Interval){number_from(0), most});
}

Linear model_extent(Model *model, const Value *memref, size_t dimension, Iteration iteration)
{
    BufferSize extent = buffer_size(memref, dimension);
    if (!extent.holder) {
        Query query = {.model = model, .iteration = iteration, .reading = READ_SIGNED};
        Linear size = read_mixed(query, extent.size);
        model_assume_at_most(model, linear_constant(0), size);
        return size;
    }
    Meaning key = {extent.holder, (int64_t)dimension,
                   iteration_for(model, extent.holder, iteration), READ_SIGNED, UNKNOWN_LINEAR};
    const Meaning *known = find_meaning(model, key);
    if (known)
        return known->form;
    key.form = any_extent(model, memref);
    vec_push(&model->meanings, key);
    return key.form;
}

static bool holds_elements(Model *model, const Value *memref, Iteration iteration)
{
    for (size_t i = 0; i < memref->type->shape.count; i++)
        if (!model_plainly_at_most(model, linear_constant(1),
                                   model_extent(model, memref, i, iteration)))
            return false;
    return true;
}

/* Memory also bounds each extent of a dense buffer that is known not to be empty, as it is inside
 * the loops over all its dimensions. Returns whether that tells anything new. */
static bool bound_extents(Model *model)
{
    Linear most = linear_number(number_power_of_two(ADDRESS_BITS));
    bool is_new = false;
    for (size_t i = 0, count = model->meanings.count; i < count; i++) {
        Meaning size = model->meanings.items[i];
        const Op *dim = value_op_if(size.value, MEMREF_DIM);
        const Type *type = dim ? op_operand(dim, 0)->type : NULL;
        if (!dim || type->kind != TYPE_MEMREF || type->layout ||
            type_dynamic_dimension_count(type) < 2 ||
            model_plainly_at_most(model, size.form, most) ||
            !holds_elements(model, op_operand(dim, 0), size.iteration))
            continue;
        model_assume_at_most(model, size.form, most);
        is_new = true;
    }
    return is_new;
}

static Linear read_extent(Query query)
{
    const Value *memref = op_operand(query.op, 0);
    int64_t dimension;
    return value_constant_int(op_operand(query.op, 1), &dimension) && dimension >= 0
               ? model_extent(query.model, memref, (size_t)dimension, query.iteration)
               : any_extent(query.model, memref);
}

/* A tensor need never be stored, so memory does not bound its size. */
static Linear read_tensor_size(Query query)
{
    return model_new_variable(query.model, (Interval){number_from(0), number_from(INT64_MAX)});
}

/* lower + step * (the iterations so far) */
static Linear read_counter(Query query, LoopDimension loop)
{
    Model *model = query.model;
    Linear first = loop.lower_map.map.results.count != 0 ? read_map(query, loop.lower_map, false)
                                                         : read_mixed(query, loop.lower);
    Linear limit = loop.upper_map.map.results.count != 0 ? read_map(query, loop.upper_map, true)
                                                         : read_mixed(query, loop.upper);
    int64_t stride;
    if (!is_divisor(read_mixed(query, loop.step), &stride))
        stride = 1;
    Interval span = interval_of(model, linear_offset(linear_subtract(limit, first), -1));
    Number most = number_divide(span.high, (int32_t)stride);
    Interval trips = {number_from(0), number_is_negative(most) ? number_from(0) : most};
    Linear induction = linear_add(first, linear_scale(model_new_variable(model, trips), stride));
    model_assume_below(model, induction, limit);
    return induction;
}

static Reading counter_reading(LoopDimension loop)
{
    return loop.is_unsigned ? READ_UNSIGNED : READ_SIGNED;
}

Linear model_counter(Model *model, const Value *counter, Iteration iteration)
{
    LoopDimension loop;
    return model_read(model, counter, iteration,
                      find_counted_dimension(counter, &loop) ? counter_reading(loop) : READ_SIGNED);
}

static Linear read_argument(Query query)
{
    LoopDimension loop;
    if (find_counted_dimension(query.value, &loop))
        return query.reading == counter_reading(loop) ? read_counter(query, loop) : UNKNOWN_LINEAR;
    const Block *block = value_block(query.value);
    const Op *parent = block_parent(block);
    if (!op_is(parent, SCF_WHILE) || block != while_after(parent))
        return UNKNOWN_LINEAR;
    return model_read(query.model, op_operand(while_before(parent)->last, query.value->index + 1),
                      query.iteration, query.reading);
}

/* ---- Casts ---- */

static Linear read_cast(Query query)
{
    unsigned from = op_operand(query.op, 0)->type->width, to = query.value->type->width;
    if (from == to)
        return operand(query, 0);
    if (query.reading == READ_SUBSCRIPT)
        return UNKNOWN_LINEAR;
    Query source = query;
    if (from < to)
        source.reading = op_is(query.op, ARITH_EXTUI) || op_is(query.op, ARITH_INDEX_CASTUI)
                             ? READ_UNSIGNED
                             : READ_SIGNED;
    return if_it_fits(query, operand(source, 0));
}

/* ---- Tables ---- */

/* A table of offsets, such as a stencil's, says how far they reach. */
static Linear read_load(Query query)
{
    const Op *table = value_op_if(op_operand(query.op, 0), MEMREF_GET_GLOBAL);
    const Attr *bounds = table ? op_find_attr(table, TABLE_BOUNDS_ATTR) : NULL;
    if (!bounds || bounds->kind != ATTR_DENSE_ARRAY || bounds->ints.count != 2)
        return UNKNOWN_LINEAR;
    return model_new_variable(query.model, (Interval){number_from(bounds->ints.items[0]),
                                                      number_from(bounds->ints.items[1])});
}

/* ---- Which rule ---- */

typedef struct Rule {
    const OpDef *def;
    Reading reading; /* The reading under which the rule holds. */
    Linear (*read)(Query query);
} Rule;

static const Rule rules[] = {
    {MEMREF_DIM, READ_SIGNED, read_extent},
    {TENSOR_DIM, READ_SIGNED, read_tensor_size},
    {MEMREF_LOAD, READ_SIGNED, read_load},
    {AFFINE_APPLY, READ_SIGNED, read_affine},
    {AFFINE_MIN, READ_SIGNED, read_affine},
    {AFFINE_MAX, READ_SIGNED, read_affine},
    {AFFINE_DELINEARIZE_INDEX, READ_SIGNED, read_delinearized},
    {ARITH_ANDI, READ_SIGNED, read_mask},
    {ARITH_ORI, READ_SIGNED, read_merged_bits},
    {ARITH_XORI, READ_SIGNED, read_merged_bits},
    {ARITH_DIVSI, READ_SIGNED, read_division},
    {ARITH_REMSI, READ_SIGNED, read_division},
    {ARITH_FLOORDIVSI, READ_SIGNED, read_division},
    {ARITH_CEILDIVSI, READ_SIGNED, read_division},
    {ARITH_SHRSI, READ_SIGNED, read_division},
    {ARITH_MINSI, READ_SIGNED, read_extremum},
    {ARITH_MAXSI, READ_SIGNED, read_extremum},
    {ARITH_DIVUI, READ_UNSIGNED, read_division},
    {ARITH_REMUI, READ_UNSIGNED, read_division},
    {ARITH_CEILDIVUI, READ_UNSIGNED, read_division},
    {ARITH_SHRUI, READ_UNSIGNED, read_division},
    {ARITH_MINUI, READ_UNSIGNED, read_extremum},
    {ARITH_MAXUI, READ_UNSIGNED, read_extremum},
};

static const Rule *find_rule(const Op *op)
{
    for (size_t i = 0; op && i < COUNT_OF(rules); i++)
        if (op_is(op, rules[i].def))
            return &rules[i];
    return NULL;
}

/* The reading under which the value's definition gives the most facts. */
static Reading natural_reading(const Value *value)
{
    LoopDimension loop;
    if (find_counted_dimension(value, &loop))
        return counter_reading(loop);
    const Rule *rule = find_rule(value_op(value));
    return rule ? rule->reading : READ_SIGNED;
}

static Linear read_definition(Query query)
{
    const Op *op = query.op;
    if (type_is_bool(query.value->type))
        return UNKNOWN_LINEAR;
    if (is_sum_or_product(op))
        return read_sum_or_product(query);
    if (is_integer_cast(op))
        return read_cast(query);
    if (query.reading == READ_SUBSCRIPT)
        return UNKNOWN_LINEAR;
    if (!op)
        return read_argument(query);
    if (op_is(op, ARITH_SELECT))
        return read_selection(query, op_operand(op, 1), op_operand(op, 2));
    if (op_is(op, SCF_IF))
        return read_conditional(query);
    const Rule *rule = find_rule(op);
    return rule && rule->reading == query.reading ? rule->read(query) : UNKNOWN_LINEAR;
}

/* From the other reading: the same number while the top bit is clear, and otherwise 2^width off. */
static Linear reinterpret(Query query, Reading other)
{
    Model *model = query.model;
    Linear natural = model_read(model, query.value, query.iteration, other);
    if (model_fits(model, natural, query.value->type, query.reading))
        return natural;
    Linear form = read_definition(query);
    if (!linear_is_known(form))
        form = any_value(query);
    Linear gap =
        other == READ_SIGNED ? linear_subtract(form, natural) : linear_subtract(natural, form);
    Linear modulus = linear_number(number_power_of_two(query.value->type->width));
    vec_push(&model->disjunctions,
             (Disjunction){.cases = {{.constraint = {gap, true}},
                                     {.constraint = {linear_subtract(gap, modulus), true}}}});
    return form;
}

static Linear compute_form(Query query)
{
    Model *model = query.model;
    if (model->depth >= MAX_DEPTH || model->meanings.count >= MAX_MEANINGS)
        return any_value(query);
    Reading natural = natural_reading(query.value);
    if (query.reading != READ_SUBSCRIPT && query.reading != natural)
        return reinterpret(query, natural);
    Linear form = read_definition(query);
    if (linear_is_known(form))
        return form;
    return query.reading == READ_SUBSCRIPT
               ? model_read(model, query.value, query.iteration, READ_SIGNED)
               : any_value(query);
}

Linear model_read(Model *model, const Value *value, Iteration iteration, Reading reading)
{
    unsigned width = value->type->width;
    if (!type_is_integer_or_index(value->type) || width == 0 || width > 64)
        return UNKNOWN_LINEAR;
    int64_t constant;
    if (value_constant_int(value, &constant))
        return reading == READ_UNSIGNED
                   ? linear_number(number_from_unsigned(low_bits((uint64_t)constant, width)))
                   : linear_constant(constant);
    if (reading == READ_SUBSCRIPT && width < 64)
        reading = READ_SIGNED;

    Meaning meaning = {value, -1, iteration_for(model, value, iteration), reading, UNKNOWN_LINEAR};
    const Meaning *known = find_meaning(model, meaning);
    if (known)
        return known->form;
    model->depth++;
    meaning.form = compute_form((Query){model, value, value_op(value), meaning.iteration, reading});
    model->depth--;
    vec_push(&model->meanings, meaning);
    return meaning.form;
}
