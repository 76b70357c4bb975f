/* Symbolic expressions and the proofs about them. symbolic_ranges.c translates each op. */
#include "analysis/integers/symbolic.h"

#include "analysis/integers/entry_values.h"
#include "ir/interfaces/loop.h"

enum {
    MAX_SPLITS = 128, /* Cases tried in one proof. */
    TRIP_BITS = 52,   /* No loop runs that often. */
    MAX_STEP = 512,   /* With a longer step, the limit on trips says nothing of use. */
};

/* The model would let a loop over a run-time extent count up to the end of its type. */
static void assume_loops_end(Model *model, const Op *place)
{
    for (const Op *loop = op_parent(place); loop; loop = op_parent(loop)) {
        for (size_t i = 0; i < loop_rank(loop); i++) {
            LoopDimension dimension = loop_dimension(loop, i);
            int64_t step;
            if (has_mapped_bounds(dimension) || dimension.is_unsigned ||
                !mixed_constant(dimension.step, &step) || step < 1 || step > MAX_STEP)
                continue;
            Linear lower = dimension.lower.value ? model_read(model, dimension.lower.value,
                                                              ITERATION_SHARED, READ_SIGNED)
                                                 : linear_constant(dimension.lower.constant);
            model_assume_below(model, model_counter(model, dimension.counter, ITERATION_SHARED),
                               linear_offset(lower, step << TRIP_BITS));
        }
    }
}

Symbolic symbolic_at(Ranges *ranges, const Op *place, bool may_assume)
{
    Symbolic symbolic = {
        .place = place, .model = model_at(ranges, place), .may_assume = may_assume};
    assume_loops_end(&symbolic.model, place);
    return symbolic;
}

void symbolic_free(Symbolic *symbolic)
{
    model_free(&symbolic->model);
    vec_free(&symbolic->atoms);
    arena_free(&symbolic->arena);
    map_free(&symbolic->ranges);
    vec_free(&symbolic->assumed);
}

const Atom *find_atom(const Symbolic *symbolic, size_t variable)
{
    const Atom *atom = symbolic->atoms.items;
    while (atom->variable != variable)
        atom++;
    return atom;
}

void symbolic_inputs(const Symbolic *symbolic, Linear form, ValueVec *values)
{
    for (size_t i = 0; i < form.count; i++) {
        const Atom *atom = find_atom(symbolic, form.terms[i].variable);
        if (atom->kind == ATOM_VALUE)
            vec_push(values, atom->value);
        for (size_t k = 0; atom->kind != ATOM_VALUE && k < COUNT_OF(atom->operands); k++)
            symbolic_inputs(symbolic, atom->operands[k], values);
    }
}

bool symbolic_varies_in(const Symbolic *symbolic, Linear form, const Op *op)
{
    ValueVec inputs = {0};
    symbolic_inputs(symbolic, form, &inputs);
    bool varies = false;
    for (size_t i = 0; i < inputs.count; i++)
        varies |= value_is_inside(inputs.items[i], op);
    vec_free(&inputs);
    return varies;
}

/* ---- Proofs ---- */

static bool is_extremum(const Atom *atom)
{
    return atom->kind == ATOM_MINIMUM || atom->kind == ATOM_MAXIMUM;
}

/* Whether the form is at least 0 only if it is so with either operand in place of this term. */
static bool needs_both_cases(const Symbolic *symbolic, Term term)
{
    return (find_atom(symbolic, term.variable)->kind == ATOM_MINIMUM) == (term.coefficient > 0);
}

/* The term to split on, or NULL. A choice is put off, since each case may choose for itself. */
static const Term *next_split(const Symbolic *symbolic, const Linear *form)
{
    const Term *found = NULL;
    for (size_t i = 0; i < form->count; i++) {
        const Term *term = &form->terms[i];
        if (is_extremum(find_atom(symbolic, term->variable)) &&
            (!found || needs_both_cases(symbolic, *term) || !needs_both_cases(symbolic, *found)))
            found = term;
    }
    return found;
}

static Linear with_term_replaced(Linear form, Term term, Linear replacement)
{
    Linear change = linear_subtract(replacement, linear_variable(term.variable));
    return linear_combine(&form, 1, &change, term.coefficient);
}

static bool is_never_negative(Symbolic *symbolic, Linear form, int *splits)
{
    const Term *term = next_split(symbolic, &form);
    if (!term || ++*splits > MAX_SPLITS) {
        symbolic->model.effort = 0;
        return model_plainly_at_most(&symbolic->model, linear_constant(0), form);
    }
    const Linear *cases = find_atom(symbolic, term->variable)->operands;
    bool holds = is_never_negative(symbolic, with_term_replaced(form, *term, cases[0]), splits);
    if (holds != needs_both_cases(symbolic, *term))
        return holds;
    return is_never_negative(symbolic, with_term_replaced(form, *term, cases[1]), splits);
}

bool symbolic_at_most(Symbolic *symbolic, Linear a, Linear b)
{
    int splits = 0;
    Linear slack = linear_subtract(b, a);
    return linear_is_known(slack) && is_never_negative(symbolic, slack, &splits);
}

static bool is_within(Symbolic *symbolic, Linear form, unsigned bits)
{
    Linear limit = linear_number(number_power_of_two(bits));
    return symbolic_at_most(symbolic, linear_scale(limit, -1), form) &&
           symbolic_at_most(symbolic, form, linear_offset(limit, -1));
}

static void assume_inputs_small(Symbolic *symbolic, Linear form)
{
    ValueVec inputs = {0};
    symbolic_inputs(symbolic, form, &inputs);
    for (size_t i = 0; i < inputs.count; i++) {
        Linear input = symbolic_value(symbolic, inputs.items[i]);
        if (!value_is_known_on_entry(inputs.items[i]) || is_within(symbolic, input, SMALL_BITS))
            continue;
        Linear limit = linear_number(number_power_of_two(SMALL_BITS));
        model_assume_at_most(&symbolic->model, linear_scale(limit, -1), input);
        model_assume_below(&symbolic->model, input, limit);
        vec_push(&symbolic->assumed, inputs.items[i]);
    }
    vec_free(&inputs);
}

bool symbolic_fits(Symbolic *symbolic, Linear form, unsigned width)
{
    if (is_within(symbolic, form, width - 1))
        return true;
    if (!linear_is_known(form) || !symbolic->may_assume || width <= SMALL_BITS)
        return false;
    ModelMark mark = model_mark(&symbolic->model);
    size_t assumed = symbolic->assumed.count;
    assume_inputs_small(symbolic, form);
    if (is_within(symbolic, form, width - 1))
        return true;
    model_rewind(&symbolic->model, mark);
    symbolic->assumed.count = assumed;
    return false;
}

bool symbolic_ceiling(Symbolic *symbolic, Linear form, int64_t limit, int64_t *ceiling)
{
    if (!symbolic_at_most(symbolic, form, linear_constant(limit)))
        return false;
    int64_t too_low = -1;
    for (*ceiling = limit; *ceiling - too_low > 1;) {
        int64_t middle = too_low + ((*ceiling - too_low) / 2);
        *(symbolic_at_most(symbolic, form, linear_constant(middle)) ? ceiling : &too_low) = middle;
    }
    return true;
}

/* ---- Atoms ---- */

static bool atoms_equal(const Atom *a, const Atom *b)
{
    if (a->kind != b->kind || a->kind == ATOM_VALUE)
        return a->kind == b->kind && a->value == b->value;
    return linear_equal(a->operands[0], b->operands[0]) &&
           linear_equal(a->operands[1], b->operands[1]);
}

/* What the solver knows of an atom without splitting on it. */
static void assume_definition(Model *model, const Atom *atom)
{
    Linear self = linear_variable(atom->variable);
    const Linear *operands = atom->operands;
    if (atom->kind == ATOM_VALUE) {
        model_assume_equal(model, self,
                           model_read(model, atom->value, ITERATION_SHARED, READ_SIGNED));
    } else if (atom->kind == ATOM_QUOTIENT) {
        Linear whole = linear_multiply(self, operands[1]);
        model_assume_at_most(model, whole, operands[0]);
        model_assume_below(model, operands[0], linear_add(whole, operands[1]));
    } else {
        for (size_t i = 0; i < COUNT_OF(atom->operands); i++)
            model_assume_comparison(model, atom->kind == ATOM_MINIMUM ? CMPI_SLE : CMPI_SGE, self,
                                    operands[i]);
    }
}

static Linear intern(Symbolic *symbolic, Atom atom)
{
    for (size_t i = 0; i < symbolic->atoms.count; i++)
        if (atoms_equal(&symbolic->atoms.items[i], &atom))
            return linear_variable(symbolic->atoms.items[i].variable);
    Interval any = {number_from(INT64_MIN), number_from(INT64_MAX)};
    Linear self = model_new_variable(&symbolic->model, any);
    atom.variable = self.terms[0].variable;
    vec_push(&symbolic->atoms, atom);
    assume_definition(&symbolic->model, &atom);
    return self;
}

Linear symbolic_value(Symbolic *symbolic, Value *value)
{
    return intern(symbolic, (Atom){.kind = ATOM_VALUE, .value = value});
}

static bool beats(Symbolic *symbolic, AtomKind kind, Linear winner, Linear loser)
{
    return kind == ATOM_MINIMUM ? symbolic_at_most(symbolic, winner, loser)
                                : symbolic_at_most(symbolic, loser, winner);
}

/* If `form` is min(a, b) + c, and `rival` beats a + c, only b + c is left to compete. So the clamps
 * of a long pipeline do not nest. */
static Linear without_loser(Symbolic *symbolic, AtomKind kind, Linear form, Linear rival)
{
    if (form.count != 1 || form.terms[0].coefficient != 1)
        return form;
    Atom atom = *find_atom(symbolic, form.terms[0].variable);
    for (size_t i = 0; atom.kind == kind && i < COUNT_OF(atom.operands); i++)
        if (beats(symbolic, kind, rival, with_term_replaced(form, form.terms[0], atom.operands[i])))
            return with_term_replaced(form, form.terms[0], atom.operands[1 - i]);
    return form;
}

static Linear extremum(Symbolic *symbolic, AtomKind kind, Linear a, Linear b)
{
    if (!linear_is_known(a) || !linear_is_known(b))
        return UNKNOWN_LINEAR;
    if (beats(symbolic, kind, a, b))
        return a;
    if (beats(symbolic, kind, b, a))
        return b;
    a = without_loser(symbolic, kind, a, b);
    b = without_loser(symbolic, kind, b, a);
    if (!symbolic_fits(symbolic, a, INDEX_WIDTH) || !symbolic_fits(symbolic, b, INDEX_WIDTH))
        return UNKNOWN_LINEAR;
    return intern(symbolic, (Atom){.kind = kind, .operands = {a, b}});
}

Linear symbolic_min(Symbolic *symbolic, Linear a, Linear b)
{
    return extremum(symbolic, ATOM_MINIMUM, a, b);
}

Linear symbolic_max(Symbolic *symbolic, Linear a, Linear b)
{
    return extremum(symbolic, ATOM_MAXIMUM, a, b);
}

Linear symbolic_quotient(Symbolic *symbolic, Linear dividend, int64_t divisor)
{
    if (divisor > INT32_MAX || !symbolic_fits(symbolic, dividend, INDEX_WIDTH))
        return UNKNOWN_LINEAR;
    Linear whole = dividend;
    whole.constant = number_divide(dividend.constant, (int32_t)divisor);
    for (size_t i = 0; i < dividend.count; i++) {
        if (dividend.terms[i].coefficient % divisor != 0)
            return intern(symbolic, (Atom){.kind = ATOM_QUOTIENT,
                                           .operands = {dividend, linear_constant(divisor)}});
        whole.terms[i].coefficient /= (int32_t)divisor;
    }
    return whole;
}
