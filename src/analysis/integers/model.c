/* A model's facts and proofs. model_values.c translates each op. */
#include "analysis/integers/model.h"

#include "analysis/integers/guards.h"
#include "dialect/affine/affine.h"
#include "dialect/scf/scf.h"

enum {
    MAX_EFFORT = 2000,    /* Calls of the solver. */
    MAX_CASE_DEPTH = 8,   /* Disjunctions tried at once. */
    MAX_CONTEXT = 16,     /* Enclosing ops whose conditions are assumed. */
    MAX_CONDITIONS = 200, /* Past this many facts, conditions are not decomposed. */
    MAX_CONDITION_DEPTH = 32,
};

Model model_at(Ranges *ranges, const Op *at)
{
    Model model = {.ranges = ranges};
    model_assume_reached(&model, at, NULL, ITERATION_SHARED);
    return model;
}

void model_free(Model *model)
{
    system_free(&model->system);
    vec_free(&model->meanings);
    vec_free(&model->disjunctions);
}

ModelMark model_mark(const Model *model)
{
    return (ModelMark){model->system.variables.count, model->system.constraints.count,
                       model->meanings.count, model->disjunctions.count};
}

void model_rewind(Model *model, ModelMark mark)
{
    model->system.variables.count = mark.variables;
    model->system.constraints.count = mark.constraints;
    model->meanings.count = mark.meanings;
    model->disjunctions.count = mark.disjunctions;
}

Linear model_new_variable(Model *model, Interval range)
{
    vec_push(&model->system.variables, range);
    return linear_variable(model->system.variables.count - 1);
}

Interval type_interval(const Type *type, Reading reading)
{
    bool is_unsigned = reading == READ_UNSIGNED;
    Number limit = number_power_of_two(type->width - !is_unsigned);
    return (Interval){number_scale(limit, is_unsigned ? 0 : -1),
                      number_add(limit, number_from(-1))};
}

/* ---- Assuming ---- */

static Constraint at_most(Linear a, Linear b)
{
    return (Constraint){linear_subtract(b, a), false};
}

static Constraint below(Linear a, Linear b)
{
    return at_most(linear_offset(a, 1), b);
}

static void assume(Model *model, Constraint constraint)
{
    if (linear_is_known(constraint.form))
        vec_push(&model->system.constraints, constraint);
}

void model_assume_at_most(Model *model, Linear a, Linear b)
{
    assume(model, at_most(a, b));
}

void model_assume_below(Model *model, Linear a, Linear b)
{
    assume(model, below(a, b));
}

void model_assume_equal(Model *model, Linear a, Linear b)
{
    assume(model, (Constraint){linear_subtract(b, a), true});
}

static void assume_different(Model *model, Linear a, Linear b)
{
    if (model_plainly_at_most(model, a, b))
        model_assume_below(model, a, b);
    else if (model_plainly_at_most(model, b, a))
        model_assume_below(model, b, a);
    else
        vec_push(&model->disjunctions, (Disjunction){.cases = {{.constraint = below(a, b)},
                                                               {.constraint = below(b, a)}}});
}

void model_assume_spaced(Model *model, Linear a, Linear b, Linear gap)
{
    for (size_t side = 0; side < 2; side++) {
        Linear ahead = side == 0 ? linear_subtract(a, b) : linear_subtract(b, a);
        vec_push(&model->disjunctions,
                 (Disjunction){.cases = {{.constraint = below(ahead, linear_constant(1))},
                                         {.constraint = below(gap, linear_offset(ahead, 1))}}});
    }
}

void model_assume_comparison(Model *model, IntPredicate predicate, Linear a, Linear b)
{
    switch (predicate) {
    case CMPI_EQ:
        model_assume_equal(model, a, b);
        break;
    case CMPI_NE:
        assume_different(model, a, b);
        break;
    case CMPI_SLT:
    case CMPI_ULT:
        model_assume_below(model, a, b);
        break;
    case CMPI_SLE:
    case CMPI_ULE:
        model_assume_at_most(model, a, b);
        break;
    default:
        model_assume_comparison(model, cmpi_swapped(predicate), b, a);
    }
}

void model_assume_compared(Model *model, IntPredicate predicate, const Value *a, const Value *b,
                           Iteration iteration)
{
    if (predicate == CMPI_UGT || predicate == CMPI_UGE) {
        model_assume_compared(model, cmpi_swapped(predicate), b, a, iteration);
        return;
    }
    Reading reading = predicate >= CMPI_ULT ? READ_UNSIGNED : READ_SIGNED;
    Linear right = model_read(model, b, iteration, reading);
    /* If a < b as unsigned, and b (such as an extent) is not negative as signed, neither is a. */
    if (reading == READ_UNSIGNED && model_fits(model, right, b->type, READ_SIGNED))
        model_assume_at_most(model, linear_constant(0),
                             model_read(model, a, iteration, READ_SIGNED));
    model_assume_comparison(model, predicate, model_read(model, a, iteration, reading), right);
}

static Case branch(const Value *condition, bool truth, const Value *value)
{
    return (Case){condition, truth, value, {UNKNOWN_LINEAR, false}};
}

static void assume_case(Model *model, const Disjunction *disjunction, const Case *taken)
{
    if (taken->condition)
        model_assume_condition(model, taken->condition, taken->truth, disjunction->iteration);
    if (taken->value && type_is_bool(taken->value->type))
        model_assume_condition(model, taken->value, disjunction->truth, disjunction->iteration);
    else if (taken->value)
        model_assume_equal(
            model, disjunction->subject,
            model_read(model, taken->value, disjunction->iteration, disjunction->reading));
    assume(model, taken->constraint);
}

static bool contradicts(const Value *value, bool truth)
{
    int64_t constant;
    return !value || (value_constant_int(value, &constant) && (constant != 0) != truth);
}

/* Assumes that `condition ? if_true : if_false` is `truth`. A side is NULL if it never yields. */
static void assume_selected(Model *model, const Value *condition, const Value *if_true,
                            const Value *if_false, bool truth, Iteration iteration)
{
    Disjunction disjunction = {
        {branch(condition, true, if_true), branch(condition, false, if_false)},
        iteration,
        .truth = truth};
    if (contradicts(if_true, truth))
        assume_case(model, &disjunction, &disjunction.cases[1]);
    else if (contradicts(if_false, truth))
        assume_case(model, &disjunction, &disjunction.cases[0]);
    else
        vec_push(&model->disjunctions, disjunction);
}

static const Value *yielded_by(const Block *block, size_t index)
{
    return block_never_ends(block) ? NULL : op_operand(block->last, index);
}

static void assume_logic(Model *model, const Op *op, bool truth, Iteration iteration)
{
    const Value *a = op_operand(op, 0), *b = op_operand(op, 1);
    int64_t constant;
    if (op_is(op, ARITH_XORI)) {
        if (value_constant_int(b, &constant))
            model_assume_condition(model, a, truth != (constant != 0), iteration);
        else if (value_constant_int(a, &constant))
            model_assume_condition(model, b, truth != (constant != 0), iteration);
    } else if (op_is(op, ARITH_ANDI) == truth) {
        model_assume_condition(model, a, truth, iteration);
        model_assume_condition(model, b, truth, iteration);
    } else {
        vec_push(&model->disjunctions, (Disjunction){{branch(a, truth, NULL), branch(a, !truth, b)},
                                                     iteration,
                                                     .truth = truth});
    }
}

void model_assume_condition(Model *model, const Value *condition, bool truth, Iteration iteration)
{
    if (model->depth > MAX_CONDITION_DEPTH ||
        model->system.constraints.count + model->disjunctions.count > MAX_CONDITIONS)
        return;
    /* Constrain its numeric value too, so that two tests of one condition are known to agree. */
    model_assume_equal(model, model_read(model, condition, iteration, READ_SIGNED),
                       linear_constant(truth ? -1 : 0));
    const Op *op = value_op(condition);
    model->depth++;
    if (op_is(op, ARITH_CMPI)) {
        IntPredicate predicate = (IntPredicate)op_int_attr(op, "predicate");
        model_assume_compared(model, truth ? predicate : cmpi_negated(predicate), op_operand(op, 0),
                              op_operand(op, 1), iteration);
    } else if (op_is(op, ARITH_ANDI) || op_is(op, ARITH_ORI) || op_is(op, ARITH_XORI)) {
        assume_logic(model, op, truth, iteration);
    } else if (op_is(op, ARITH_SELECT)) {
        assume_selected(model, op_operand(op, 0), op_operand(op, 1), op_operand(op, 2), truth,
                        iteration);
    } else if (op_is(op, SCF_IF)) {
        assume_selected(model, op_operand(op, 0), yielded_by(if_then(op), condition->index),
                        yielded_by(if_else(op), condition->index), truth, iteration);
    } else if (op && op_has_trait(op, FORWARDS_OPERAND)) {
        model_assume_condition(model, op_operand(op, 0), truth, iteration);
    }
    model->depth--;
}

/* The else of an affine.if tells something only if the set is a single inequality. */
static void assume_set(Model *model, const Op *op, bool holds, Iteration iteration)
{
    const Attr *set = op_attr(op, "condition");
    if (!holds && (set->ints.count != 1 || set->ints.items[0]))
        return;
    for (size_t i = 0; i < MIN(set->ints.count, MAX_CONDITIONS) && !model->subscripts_may_wrap;
         i++) {
        Linear form = model_index(model, map_result(attr_map(set), i, op_operands(op)), iteration);
        IntPredicate predicate = set->ints.items[i] ? CMPI_EQ : CMPI_SGE;
        model_assume_comparison(model, holds ? predicate : CMPI_SLT, form, linear_constant(0));
    }
}

static void assume_entered(Model *model, const Block *block, Iteration iteration)
{
    const Op *parent = block_parent(block);
    for (size_t i = 0; i < loop_rank(parent); i++)
        model_counter(model, loop_dimension(parent, i).counter, iteration);
    if (op_is(parent, SCF_IF))
        model_assume_condition(model, op_operand(parent, 0), block == if_then(parent), iteration);
    else if (op_is(parent, AFFINE_IF))
        assume_set(model, parent, block == op_body(parent, 0), iteration);
    else if (op_is(parent, SCF_WHILE) && block == while_after(parent))
        model_assume_condition(model, op_operand(while_before(parent)->last, 0), true, iteration);
}

void model_assume_reached(Model *model, const Op *op, const Op *scope, Iteration iteration)
{
    const Op *path[MAX_CONTEXT];
    size_t count = 0;
    for (; op && op != scope && op->block && count < MAX_CONTEXT; op = op_parent(op)) {
        path[count++] = op;
        if (!op_parent(op) || op_has_trait(op_parent(op), ISOLATED))
            break;
    }
    /* From the outside in, since an outer fact may prove that an inner sum does not wrap. */
    OpVec guards = {0};
    while (count-- > 0) {
        assume_entered(model, path[count]->block, iteration);
        guards.count = 0;
        guards_before(model->ranges, path[count], &guards);
        for (size_t i = 0; i < guards.count; i++) {
            Guard guard = guard_of(guards.items[i]);
            if (guard.condition)
                model_assume_condition(model, guard.condition, guard.passes_if, iteration);
        }
    }
    vec_free(&guards);
}

/* ---- Proving ---- */

static bool is_plainly_possible(Model *model)
{
    return ++model->effort > MAX_EFFORT || system_may_have_solution(&model->system);
}

static bool is_possible(Model *model, unsigned depth)
{
    if (!is_plainly_possible(model))
        return false;
    /* The latest disjunctions come from the question itself. */
    size_t index = model->disjunctions.count;
    while (index > 0 && model->disjunctions.items[index - 1].is_taken)
        index--;
    if (index-- == 0 || depth == MAX_CASE_DEPTH)
        return true;

    Disjunction disjunction = model->disjunctions.items[index];
    model->disjunctions.items[index].is_taken = true;
    bool possible = false;
    for (size_t i = 0; i < COUNT_OF(disjunction.cases) && !possible; i++) {
        ModelMark mark = model_mark(model);
        assume_case(model, &disjunction, &disjunction.cases[i]);
        possible = is_possible(model, depth + 1);
        model_rewind(model, mark);
    }
    model->disjunctions.items[index].is_taken = false;
    return possible;
}

bool model_is_possible(Model *model)
{
    return is_possible(model, 0);
}

static bool proves_at_most(Model *model, Linear a, Linear b, unsigned depth)
{
    Linear slack = linear_subtract(b, a);
    if (!linear_is_known(slack))
        return false;
    Number least = linear_interval(&slack, model->system.variables.items).low;
    if (!least.is_unknown && !number_is_negative(least))
        return true;
    if (slack.count == 0)
        return false;
    ModelMark mark = model_mark(model);
    model_assume_below(model, b, a);
    bool possible = is_possible(model, depth);
    model_rewind(model, mark);
    return !possible;
}

bool model_proves_at_most(Model *model, Linear a, Linear b)
{
    return proves_at_most(model, a, b, 0);
}

bool model_plainly_at_most(Model *model, Linear a, Linear b)
{
    return proves_at_most(model, a, b, MAX_CASE_DEPTH);
}

bool model_fits(Model *model, Linear form, const Type *type, Reading reading)
{
    if (!linear_is_known(form) || type->width > 64)
        return false;
    Interval range = type_interval(type, reading);
    return model_plainly_at_most(model, linear_number(range.low), form) &&
           model_plainly_at_most(model, form, linear_number(range.high));
}

bool model_minimum(Model *model, Linear form, int64_t limit, int64_t *minimum)
{
    int64_t low = -limit, high = limit + 1;
    if (!model_proves_at_most(model, linear_constant(low), form) ||
        model_proves_at_most(model, linear_constant(high), form))
        return false;
    while (high - low > 1) {
        int64_t middle = low + ((high - low) / 2);
        *(model_proves_at_most(model, linear_constant(middle), form) ? &low : &high) = middle;
    }
    *minimum = low;
    return true;
}
