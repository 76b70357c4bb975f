#include "analysis/integers/solver.h"

enum {
    MAX_ROWS = 160,
};

typedef VEC(Linear) Rows;

/* A constraint on one variable is kept as that variable's interval, not as a row. */
typedef struct Solver {
    Interval *variables;
    size_t variable_count;
    Rows equalities, inequalities;
    bool has_no_solution;
} Solver;

/* Divides a form that is not constant by the common factor of its coefficients, rounding the
 * constant down. Returns whether that was exact. */
static bool reduce(Linear *form)
{
    uint64_t divisor = 0;
    for (size_t i = 0; i < form->count && divisor != 1; i++)
        divisor = greatest_common_divisor(divisor, magnitude(form->terms[i].coefficient));
    if (divisor <= 1)
        return true;
    for (size_t i = 0; i < form->count; i++)
        form->terms[i].coefficient /= (int32_t)divisor;
    Number before = form->constant;
    form->constant = number_divide(before, (int32_t)divisor);
    return !number_is_below(number_scale(form->constant, (int64_t)divisor), before);
}

static void narrow(Solver *solver, Term term, Number constant)
{
    Interval *range = &solver->variables[term.variable];
    Number low = number_scale(constant, -1);
    if (term.coefficient > 0 && (range->low.is_unknown || number_is_below(range->low, low)))
        range->low = low;
    if (term.coefficient < 0 && (range->high.is_unknown || number_is_below(constant, range->high)))
        range->high = constant;
    solver->has_no_solution |= number_is_below(range->high, range->low);
}

static void add_inequality(Solver *solver, Linear form)
{
    if (!linear_is_known(form))
        return;
    reduce(&form);
    if (form.count == 1) {
        narrow(solver, form.terms[0], form.constant);
        return;
    }
    Interval range = linear_interval(&form, solver->variables);
    solver->has_no_solution |= number_is_negative(range.high);
    if (!range.low.is_unknown && !number_is_negative(range.low))
        return;
    for (size_t i = 0; i < solver->inequalities.count; i++) {
        Linear *row = &solver->inequalities.items[i];
        if (row->count == form.count &&
            memcmp(row->terms, form.terms, form.count * sizeof(Term)) == 0) {
            if (number_is_below(form.constant, row->constant))
                row->constant = form.constant;
            return;
        }
    }
    if (solver->inequalities.count < MAX_ROWS)
        vec_push(&solver->inequalities, form);
}

/* Moves every inequality that mentions the variable, its interval too, to `taken`. */
static void take_rows(Solver *solver, size_t variable, Rows *taken)
{
    size_t kept = 0;
    for (size_t i = 0; i < solver->inequalities.count; i++) {
        const Linear *row = &solver->inequalities.items[i];
        if (linear_coefficient(row, variable) != 0)
            vec_push(taken, *row);
        else
            solver->inequalities.items[kept++] = *row;
    }
    solver->inequalities.count = kept;

    Interval *range = &solver->variables[variable];
    if (!range->low.is_unknown)
        vec_push(taken, linear_subtract(linear_variable(variable), linear_number(range->low)));
    if (!range->high.is_unknown)
        vec_push(taken, linear_subtract(linear_number(range->high), linear_variable(variable)));
    *range = (Interval){UNKNOWN_NUMBER, UNKNOWN_NUMBER};
}

/* Replaces the variable by itself plus `shift` everywhere. `shift` may cancel it. */
static void substitute(Solver *solver, size_t variable, const Linear *shift, Rows *taken)
{
    taken->count = 0;
    take_rows(solver, variable, taken);
    for (size_t i = 0; i < taken->count; i++) {
        const Linear *row = &taken->items[i];
        add_inequality(solver, linear_combine(row, 1, shift, linear_coefficient(row, variable)));
    }
    for (size_t i = 0; i < solver->equalities.count; i++) {
        Linear *row = &solver->equalities.items[i];
        *row = linear_combine(row, 1, shift, linear_coefficient(row, variable));
    }
}

/* Either solves the last equality, or makes its coefficients smaller. */
static void work_on_equality(Solver *solver, Rows *scratch)
{
    Linear *row = &vec_last(&solver->equalities);
    if (!linear_is_known(*row) || row->count == 0) {
        solver->has_no_solution |= linear_is_known(*row) && !number_is_zero(row->constant);
        solver->equalities.count--;
        return;
    }
    if (!reduce(row)) {
        solver->has_no_solution = true;
        return;
    }
    Term pivot = row->terms[0];
    for (size_t i = 1; i < row->count; i++)
        if (magnitude(row->terms[i].coefficient) <= magnitude(pivot.coefficient))
            pivot = row->terms[i];

    Linear shift = {0};
    if (magnitude(pivot.coefficient) == 1) {
        shift = linear_scale(*row, -pivot.coefficient);
        solver->equalities.count--;
    } else {
        for (size_t i = 0; i < row->count; i++)
            if (row->terms[i].variable != pivot.variable)
                shift.terms[shift.count++] = (Term){
                    row->terms[i].variable, -(row->terms[i].coefficient / pivot.coefficient)};
    }
    substitute(solver, pivot.variable, &shift, scratch);
}

/* The variable whose elimination loses the least precision and adds the fewest rows. It is exact
 * for a variable with only unit coefficients. */
static size_t choose_variable(const Solver *solver, size_t *counts)
{
    enum {
        BELOW,
        ABOVE,
        INEXACT,
        COLUMNS
    };
    memset(counts, 0, solver->variable_count * COLUMNS * sizeof *counts);
    for (size_t i = 0; i < solver->inequalities.count; i++) {
        const Linear *row = &solver->inequalities.items[i];
        for (size_t k = 0; k < row->count; k++) {
            size_t *count = &counts[(size_t)row->terms[k].variable * COLUMNS];
            count[row->terms[k].coefficient > 0 ? BELOW : ABOVE]++;
            count[INEXACT] |= magnitude(row->terms[k].coefficient) != 1;
        }
    }
    size_t best = 0, least = SIZE_MAX;
    for (size_t i = 0; i < solver->variable_count; i++) {
        const size_t *count = &counts[i * COLUMNS];
        size_t cost = (count[BELOW] * count[ABOVE]) + (count[INEXACT] * MAX_ROWS);
        if (count[BELOW] + count[ABOVE] != 0 && cost < least) {
            best = i;
            least = cost;
        }
    }
    return best;
}

/* Each lower bound of the variable must lie below each upper bound. */
static void eliminate(Solver *solver, size_t variable, Rows *taken)
{
    taken->count = 0;
    take_rows(solver, variable, taken);
    for (size_t i = 0; i < taken->count && !solver->has_no_solution; i++) {
        int64_t lower = linear_coefficient(&taken->items[i], variable);
        for (size_t k = 0; lower > 0 && k < taken->count; k++) {
            int64_t upper = linear_coefficient(&taken->items[k], variable);
            if (upper < 0)
                add_inequality(solver,
                               linear_combine(&taken->items[i], -upper, &taken->items[k], lower));
        }
    }
}

bool system_may_have_solution(const System *system)
{
    size_t count = system->variables.count;
    Solver solver = {xcalloc(count + 1, sizeof(Interval)), count, {0}, {0}, false};
    for (size_t i = 0; i < count; i++)
        solver.variables[i] = system->variables.items[i];
    /* The latest constraints matter most, should there be too many. */
    for (size_t i = system->constraints.count; i-- > 0 && !solver.has_no_solution;) {
        const Constraint *constraint = &system->constraints.items[i];
        if (constraint->is_equality)
            vec_push(&solver.equalities, constraint->form);
        else
            add_inequality(&solver, constraint->form);
    }

    Rows scratch = {0};
    while (!solver.has_no_solution && solver.equalities.count != 0)
        work_on_equality(&solver, &scratch);
    size_t *counts = xcalloc((3 * count) + 1, sizeof *counts);
    while (!solver.has_no_solution && solver.inequalities.count != 0)
        eliminate(&solver, choose_variable(&solver, counts), &scratch);

    free(counts);
    free(solver.variables);
    vec_free(&scratch);
    vec_free(&solver.equalities);
    vec_free(&solver.inequalities);
    return !solver.has_no_solution;
}

void system_free(System *system)
{
    vec_free(&system->variables);
    vec_free(&system->constraints);
}
