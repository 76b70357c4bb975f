/* Interval arithmetic on symbolic expressions, with one rule for each kind of integer op. */
#include "analysis/integers/entry_values.h"
#include "analysis/integers/guards.h"
#include "analysis/integers/symbolic.h"
#include "dialect/affine/affine.h"
#include "dialect/scf/scf.h"

enum {
    MAX_VALUES = 4096, /* Values whose definitions are followed for one place. */
    MAX_DEPTH = 64,
    NEARBY = 64,
};

static SymbolicRange exactly(Linear form)
{
    return (SymbolicRange){form, form};
}

static bool is_exact(SymbolicRange range)
{
    return linear_equal(range.low, range.high);
}

static bool is_constant(SymbolicRange range, int64_t *constant)
{
    return is_exact(range) && linear_to_int(range.low, constant);
}

/* ---- Arithmetic over the integers ---- */

static SymbolicRange sum(SymbolicRange a, SymbolicRange b)
{
    return (SymbolicRange){linear_add(a.low, b.low), linear_add(a.high, b.high)};
}

static SymbolicRange scaled(SymbolicRange a, int64_t factor)
{
    Linear low = linear_scale(a.low, factor), high = linear_scale(a.high, factor);
    return factor < 0 ? (SymbolicRange){high, low} : (SymbolicRange){low, high};
}

static SymbolicRange product(SymbolicRange a, SymbolicRange b)
{
    int64_t factor;
    if (is_constant(b, &factor))
        return scaled(a, factor);
    return is_constant(a, &factor) ? scaled(b, factor) : ANY_RANGE;
}

static Linear either(Linear both, Linear a, Linear b)
{
    return linear_is_known(both) ? both : linear_is_known(a) ? a : b;
}

static SymbolicRange minimum(Symbolic *symbolic, SymbolicRange a, SymbolicRange b)
{
    Linear low = symbolic_min(symbolic, a.low, b.low);
    return (SymbolicRange){low, either(symbolic_min(symbolic, a.high, b.high), a.high, b.high)};
}

static SymbolicRange maximum(Symbolic *symbolic, SymbolicRange a, SymbolicRange b)
{
    Linear low = either(symbolic_max(symbolic, a.low, b.low), a.low, b.low);
    return (SymbolicRange){low, symbolic_max(symbolic, a.high, b.high)};
}

SymbolicRange symbolic_union(Symbolic *symbolic, SymbolicRange a, SymbolicRange b)
{
    Linear low = symbolic_min(symbolic, a.low, b.low);
    return (SymbolicRange){low, symbolic_max(symbolic, a.high, b.high)};
}

static bool is_never_negative(Symbolic *symbolic, SymbolicRange range)
{
    return symbolic_at_most(symbolic, linear_constant(0), range.low);
}

/* Each end rounds down, or up. */
static SymbolicRange quotient(Symbolic *symbolic, SymbolicRange a, SymbolicRange by, bool low_up,
                              bool high_up)
{
    int64_t divisor;
    if (!is_constant(by, &divisor) || divisor < 1)
        return ANY_RANGE;
    Linear low = linear_offset(a.low, low_up ? divisor - 1 : 0);
    Linear high = linear_offset(a.high, high_up ? divisor - 1 : 0);
    low = symbolic_quotient(symbolic, low, divisor);
    return (SymbolicRange){low, symbolic_quotient(symbolic, high, divisor)};
}

/* `is_natural` if the result is never negative, whatever the dividend. */
static SymbolicRange modulus(Symbolic *symbolic, SymbolicRange a, SymbolicRange by, bool is_natural)
{
    bool starts_at_zero = is_never_negative(symbolic, a);
    if (starts_at_zero && symbolic_at_most(symbolic, linear_offset(a.high, 1), by.low))
        return a;
    if (!is_never_negative(symbolic, by))
        return ANY_RANGE;
    Linear most = linear_offset(by.high, -1);
    return (SymbolicRange){linear_scale(most, starts_at_zero || is_natural ? 0 : -1), most};
}

/* ---- Affine expressions ---- */

SymbolicRange symbolic_index_range(Symbolic *symbolic, IndexExpr index)
{
    if (index.value)
        return symbolic_range(symbolic, (Value *)index.value);
    const AffineExpr *expr = index.expr;
    if (expr->kind == AFFINE_CONSTANT)
        return exactly(linear_constant(expr->value));
    SymbolicRange a = symbolic_index_range(symbolic, index_subexpression(index, expr->left));
    SymbolicRange b = symbolic_index_range(symbolic, index_subexpression(index, expr->right));
    if (expr->kind == AFFINE_ADD || expr->kind == AFFINE_MUL)
        return expr->kind == AFFINE_ADD ? sum(a, b) : product(a, b);
    bool rounds_up = expr->kind == AFFINE_CEIL_DIV;
    return expr->kind == AFFINE_MOD ? modulus(symbolic, a, b, true)
                                    : quotient(symbolic, a, b, rounds_up, rounds_up);
}

static SymbolicRange range_of_mixed(Symbolic *symbolic, Mixed index)
{
    return index.value ? symbolic_range(symbolic, index.value)
                       : exactly(linear_constant(index.constant));
}

Linear symbolic_exact(Symbolic *symbolic, Mixed number)
{
    SymbolicRange range = range_of_mixed(symbolic, number);
    if (is_exact(range))
        return range.low;
    return value_is_known_before(number.value, symbolic->place)
               ? symbolic_value(symbolic, number.value)
               : UNKNOWN_LINEAR;
}

static SymbolicRange range_of_map(Symbolic *symbolic, AppliedMap applied, bool is_minimum)
{
    SymbolicRange range = ANY_RANGE;
    for (size_t i = 0; i < applied.map.results.count; i++) {
        SymbolicRange next =
            symbolic_index_range(symbolic, map_result(applied.map, i, applied.operands));
        range = i == 0 ? next : (is_minimum ? minimum : maximum)(symbolic, range, next);
    }
    return range;
}

/* ---- Counters ---- */

static SymbolicRange range_of_counter(Symbolic *symbolic, LoopDimension loop)
{
    SymbolicRange lower = loop.lower_map.map.results.count != 0
                              ? range_of_map(symbolic, loop.lower_map, false)
                              : range_of_mixed(symbolic, loop.lower);
    SymbolicRange upper = loop.upper_map.map.results.count != 0
                              ? range_of_map(symbolic, loop.upper_map, true)
                              : range_of_mixed(symbolic, loop.upper);
    if (loop.is_unsigned &&
        !(is_never_negative(symbolic, lower) && is_never_negative(symbolic, upper)))
        return ANY_RANGE;
    int64_t span, step;
    Linear last = linear_offset(upper.high, -1);
    if (is_exact(lower) && linear_to_int(linear_subtract(last, lower.low), &span) && span > 0 &&
        mixed_constant(loop.step, &step) && step > 0)
        last = linear_offset(lower.low, span - (span % step));
    return (SymbolicRange){lower.low, last};
}

/* ---- Choices ---- */

/* Whether it always chooses the least option, or the greatest, as `if y == 0 { 0 } else { y - 1 }`
 * does. */
static bool chooses_extreme(Ranges *ranges, const Value *choice, Values options, bool is_least)
{
    Model model = model_at(ranges, value_op(choice));
    Linear chosen = model_read(&model, choice, ITERATION_SHARED, READ_SIGNED);
    bool holds = true;
    for (size_t i = 0; i < options.count && holds; i++) {
        Linear option = model_read(&model, values_at(options, i), ITERATION_SHARED, READ_SIGNED);
        holds =
            model_proves_at_most(&model, is_least ? chosen : option, is_least ? option : chosen);
    }
    model_free(&model);
    return holds;
}

static SymbolicRange range_of_choice(Symbolic *symbolic, const Value *choice, Value *a, Value *b)
{
    SymbolicRange first = symbolic_range(symbolic, a), second = symbolic_range(symbolic, b);
    Ranges *ranges = symbolic->model.ranges;
    if (chooses_extreme(ranges, choice, VALUES(a, b), true))
        return minimum(symbolic, first, second);
    if (chooses_extreme(ranges, choice, VALUES(a, b), false))
        return maximum(symbolic, first, second);
    return symbolic_union(symbolic, first, second);
}

static SymbolicRange range_of_conditional(Symbolic *symbolic, const Value *result)
{
    const Op *op = value_op(result);
    Value *if_true = op_operand(if_then(op)->last, result->index);
    Value *if_false = op_operand(if_else(op)->last, result->index);
    Guard guard = guard_of(op);
    if (guard.condition)
        return symbolic_range(symbolic, guard.passes_if ? if_true : if_false);
    return range_of_choice(symbolic, result, if_true, if_false);
}

/* ---- The ops of arith, as if nothing wrapped ---- */

static SymbolicRange power_of_two(SymbolicRange exponent)
{
    int64_t bits;
    return is_constant(exponent, &bits) && bits >= 0 && bits < 31
               ? exactly(linear_constant(INT64_C(1) << bits))
               : ANY_RANGE;
}

static SymbolicRange range_of_unsigned(Symbolic *symbolic, const Op *op, SymbolicRange a,
                                       SymbolicRange b)
{
    if (op_is(op, ARITH_REMUI))
        return modulus(symbolic, a, b, true);
    if (!is_never_negative(symbolic, a) || !is_never_negative(symbolic, b))
        return ANY_RANGE;
    if (op_is(op, ARITH_MINUI) || op_is(op, ARITH_MAXUI))
        return (op_is(op, ARITH_MINUI) ? minimum : maximum)(symbolic, a, b);
    if (op_is(op, ARITH_DIVUI) || op_is(op, ARITH_SHRUI))
        return quotient(symbolic, a, op_is(op, ARITH_SHRUI) ? power_of_two(b) : b, false, false);
    return op_is(op, ARITH_EXTUI) || op_is(op, ARITH_INDEX_CASTUI) ? a : ANY_RANGE;
}

static SymbolicRange range_of_arithmetic(Symbolic *symbolic, const Op *op)
{
    SymbolicRange a = symbolic_range(symbolic, op_operand(op, 0));
    SymbolicRange b = symbolic_range(symbolic, op_operand(op, op->operand_count - 1));
    if (op_is(op, ARITH_INDEX_CAST) || op_is(op, ARITH_EXTSI) || op_is(op, ARITH_TRUNCI) ||
        (op_is(op, ARITH_INDEX_CASTUI) && op_operand(op, 0)->type->width == INDEX_WIDTH))
        return a;
    if (op_is(op, ARITH_ADDI) || op_is(op, ARITH_SUBI))
        return sum(a, op_is(op, ARITH_ADDI) ? b : scaled(b, -1));
    if (op_is(op, ARITH_MULI) || op_is(op, ARITH_SHLI))
        return product(a, op_is(op, ARITH_MULI) ? b : power_of_two(b));
    if (op_is(op, ARITH_MINSI) || op_is(op, ARITH_MAXSI))
        return (op_is(op, ARITH_MINSI) ? minimum : maximum)(symbolic, a, b);
    if (op_is(op, ARITH_FLOORDIVSI) || op_is(op, ARITH_SHRSI))
        return quotient(symbolic, a, op_is(op, ARITH_SHRSI) ? power_of_two(b) : b, false, false);
    if (op_is(op, ARITH_CEILDIVSI))
        return quotient(symbolic, a, b, true, true);
    if (op_is(op, ARITH_DIVSI))
        return quotient(symbolic, a, b, false, !is_never_negative(symbolic, a));
    if (op_is(op, ARITH_REMSI))
        return modulus(symbolic, a, b, false);
    return range_of_unsigned(symbolic, op, a, b);
}

/* ---- Any value ---- */

/* One open end lets a sum wrap past the other. An extremum or a cast cannot wrap. */
static SymbolicRange if_it_fits(Symbolic *symbolic, SymbolicRange range, const Op *op)
{
    unsigned width = op_overflow(op) & OVERFLOW_NSW ? INDEX_WIDTH : op_result_type(op)->width;
    bool may_wrap = op_is(op, ARITH_ADDI) || op_is(op, ARITH_SUBI) || op_is(op, ARITH_MULI) ||
                    op_is(op, ARITH_SHLI) || op_is(op, AFFINE_APPLY) ||
                    op_operand(op, 0)->type->width > width;
    bool fits = !may_wrap || (symbolic_fits(symbolic, range.low, width) &&
                              symbolic_fits(symbolic, range.high, width));
    return fits ? range : ANY_RANGE;
}

static SymbolicRange range_of_definition(Symbolic *symbolic, Value *value)
{
    const Op *op = value_op(value);
    LoopDimension loop;
    if (find_counted_dimension(value, &loop))
        return value_is_known_before(value, symbolic->place) ? ANY_RANGE
                                                             : range_of_counter(symbolic, loop);
    if (op_is(op, ARITH_SELECT))
        return range_of_choice(symbolic, value, op_operand(op, 1), op_operand(op, 2));
    if (op_is(op, SCF_IF))
        return range_of_conditional(symbolic, value);
    if (op_is(op, AFFINE_APPLY) || op_is(op, AFFINE_MIN) || op_is(op, AFFINE_MAX)) {
        SymbolicRange range = range_of_map(symbolic, op_applied_map(op), op_is(op, AFFINE_MIN));
        return op->operand_count != 0 ? if_it_fits(symbolic, range, op) : range;
    }
    bool is_arithmetic = op && op->info->dialect == &arith_dialect && op->operand_count != 0 &&
                         op->result_count == 1;
    return is_arithmetic ? if_it_fits(symbolic, range_of_arithmetic(symbolic, op), op) : ANY_RANGE;
}

/* The model knows the constant bounds of masks, of narrow types and of the entries of tables. */
static SymbolicRange with_constant_ends(Ranges *ranges, SymbolicRange range, const Value *value)
{
    if (linear_is_known(range.low) && linear_is_known(range.high))
        return range;
    Model model = {.ranges = ranges};
    Linear form = model_read(&model, value, ITERATION_SHARED, READ_SIGNED);
    Interval interval = linear_interval(&form, model.system.variables.items);
    model_free(&model);
    Number limit = number_power_of_two(SMALL_BITS);
    if (!linear_is_known(range.low) && number_is_below(number_scale(limit, -1), interval.low))
        range.low = linear_number(interval.low);
    if (!linear_is_known(range.high) && number_is_below(interval.high, limit))
        range.high = linear_number(interval.high);
    return range;
}

static bool tests_for_first_iteration(const Value *condition)
{
    const Op *test = value_op_if(condition, ARITH_CMPI);
    LoopDimension loop;
    return test && find_counted_dimension(op_operand(test, 0), &loop) &&
           loop.lower.value == op_operand(test, 1);
}

/* A choice between two nearby numbers says more as their range, which shows how it moves from one
 * iteration to the next. So does the start of a sliding window, which is further back at first. */
static bool is_narrow_choice(Symbolic *symbolic, const Value *value, SymbolicRange range)
{
    const Op *op = value_op(value);
    if (!op_is(op, ARITH_SELECT) && !op_is(op, SCF_IF))
        return false;
    int64_t reach = tests_for_first_iteration(op_operand(op, 0)) ? INT32_MAX : NEARBY;
    return symbolic_at_most(symbolic, range.high, linear_offset(range.low, reach));
}

static SymbolicRange compute_range(Symbolic *symbolic, Value *value)
{
    SymbolicRange range = ANY_RANGE;
    if (symbolic->depth < MAX_DEPTH && symbolic->ranges.count < MAX_VALUES) {
        symbolic->depth++;
        range = range_of_definition(symbolic, value);
        symbolic->depth--;
    }
    if (is_exact(range) || is_narrow_choice(symbolic, value, range))
        return range;
    if (value_is_known_before(value, symbolic->place))
        return exactly(symbolic_value(symbolic, value));
    return with_constant_ends(symbolic->model.ranges, range, value);
}

SymbolicRange symbolic_range(Symbolic *symbolic, Value *value)
{
    int64_t constant;
    if (!type_is_integer_or_index(value->type) || value->type->width > INDEX_WIDTH ||
        value->type->width < 2)
        return ANY_RANGE;
    if (value_constant_int(value, &constant))
        return exactly(linear_constant(constant));
    const SymbolicRange *known = map_get(&symbolic->ranges, value);
    if (known)
        return *known;
    SymbolicRange range = compute_range(symbolic, value);
    map_put(&symbolic->ranges, value, arena_copy(&symbolic->arena, &range, sizeof range));
    return range;
}

/* ---- Evaluating an expression again, with other ranges for its values ---- */

typedef struct Reevaluation {
    Symbolic *to;
    const Symbolic *from;
    const Value *replaced; /* If set, every other value stands for itself. */
    Linear replacement;
} Reevaluation;

static SymbolicRange evaluate(const Reevaluation *evaluation, Linear form);

static SymbolicRange evaluate_atom(const Reevaluation *evaluation, Atom atom)
{
    Symbolic *to = evaluation->to;
    if (atom.kind == ATOM_VALUE && !evaluation->replaced)
        return symbolic_range(to, atom.value);
    if (atom.kind == ATOM_VALUE)
        return exactly(atom.value == evaluation->replaced ? evaluation->replacement
                                                          : symbolic_value(to, atom.value));
    SymbolicRange a = evaluate(evaluation, atom.operands[0]);
    SymbolicRange b = evaluate(evaluation, atom.operands[1]);
    if (atom.kind == ATOM_QUOTIENT)
        return quotient(to, a, b, false, false);
    return (atom.kind == ATOM_MINIMUM ? minimum : maximum)(to, a, b);
}

static SymbolicRange evaluate(const Reevaluation *evaluation, Linear form)
{
    SymbolicRange range = exactly(linear_number(form.constant));
    for (size_t i = 0; i < form.count; i++) {
        Atom atom = *find_atom(evaluation->from, form.terms[i].variable);
        range = sum(range, scaled(evaluate_atom(evaluation, atom), form.terms[i].coefficient));
    }
    return range;
}

SymbolicRange symbolic_widen(Symbolic *symbolic, const Symbolic *inner, Linear form)
{
    return evaluate(&(Reevaluation){.to = symbolic, .from = inner}, form);
}

Linear symbolic_substitute(Symbolic *symbolic, Linear form, const Value *value, Linear replacement)
{
    SymbolicRange range = evaluate(&(Reevaluation){symbolic, symbolic, value, replacement}, form);
    return is_exact(range) ? range.low : UNKNOWN_LINEAR;
}
