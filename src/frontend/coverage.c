/* Exhaustiveness and dead arms, by Maranget's test of usefulness: a row of patterns is useful
 * after some others if a value matches it and none of them. A match is exhaustive when a row of
 * wildcards is not useful after its arms. */
#include "frontend/checker.h"
#include "frontend/patterns.h"

/* The question is NP-hard, so it is given a budget. */
enum {
    MOST_COVERAGE_STEPS = 100000000,
    MOST_COVERAGE_DEPTH = 5000,
};

/* A row is a list of patterns. Rows share their tails. */
typedef struct Cell {
    const Pat *pattern;
    const struct Cell *next;
} Cell;

typedef struct Rows {
    const Cell **items;
    size_t count;
} Rows;

/* One step of a value that no row matches, in pre-order. */
typedef struct WitnessStep {
    const Pat *sibling; /* Some pattern of the same type; NULL for "anything". */
    size_t tag;
    bool is_bare; /* Its fields may be anything, and have no steps. */
} WitnessStep;

typedef struct Coverage {
    Arena arena;
    size_t steps, depth;
    VEC(WitnessStep) witness; /* Last step first. */
} Coverage;

static const Pat wildcard = {.kind = PAT_ANY};

static bool is_over_budget(const Coverage *coverage)
{
    return coverage->steps > MOST_COVERAGE_STEPS;
}

/* The row with its first pattern replaced by the `arity` patterns inside it. */
static const Cell *open_row(Coverage *coverage, const Cell *row, size_t arity)
{
    const Cell *opened = row->next;
    coverage->steps += arity;
    for (size_t i = arity; i-- > 0;) {
        Cell *cell = ARENA_NEW(&coverage->arena, Cell);
        *cell = (Cell){row->pattern->kind == PAT_ANY ? &wildcard : row->pattern->parts.items[i],
                       opened};
        opened = cell;
    }
    return opened;
}

static bool is_useful(Coverage *coverage, Rows rows, const Cell *row);

/* For the values that start as `head` does; with a NULL `head`, as no row's first pattern does. */
static bool is_useful_for(Coverage *coverage, Rows rows, const Cell *row, const Pat *head)
{
    Arena mark = coverage->arena;
    size_t arity = head ? head->parts.count : 0;
    Rows kept = {ARENA_ARRAY(&coverage->arena, const Cell *, rows.count), 0};
    coverage->steps += rows.count + 1;
    for (size_t i = 0; i < rows.count; i++) {
        const Pat *first = rows.items[i]->pattern;
        if (first->kind == PAT_ANY || (head && pattern_heads_equal(first, head)))
            kept.items[kept.count++] = open_row(coverage, rows.items[i], arity);
    }
    if (++coverage->depth > MOST_COVERAGE_DEPTH)
        coverage->steps = MOST_COVERAGE_STEPS + 1;
    bool useful = is_useful(coverage, kept, open_row(coverage, row, arity));
    coverage->depth--;
    arena_rewind(&coverage->arena, mark);
    return useful;
}

/* The same, looking only at the rows that start as `group` does, or with a wildcard. */
static bool is_useful_in(Coverage *coverage, Rows rows, const RowGroups *groups,
                         const RowGroup *group, const Cell *row, const Pat *head)
{
    RowNumbers numbers = {0};
    rows_matching(groups, group, &numbers);
    Arena mark = coverage->arena;
    Rows rivals = {ARENA_ARRAY(&coverage->arena, const Cell *, numbers.count), numbers.count};
    for (size_t i = 0; i < numbers.count; i++)
        rivals.items[i] = rows.items[numbers.items[i]];
    vec_free(&numbers);
    bool useful = is_useful_for(coverage, rivals, row, head);
    arena_rewind(&coverage->arena, mark);
    return useful;
}

/* The first tag for which `row` is useful, or else the number of tags. Each has its head. */
static size_t find_useful_tag(Coverage *coverage, Rows rows, const Cell *row, const Pat **heads)
{
    RowGroups groups = {0};
    for (size_t i = 0; i < rows.count; i++) {
        RowGroup *group = row_group_of(&groups, rows.items[i]->pattern);
        vec_push(&group->rows, i);
    }
    size_t tag = 0;
    while (
        tag < heads[0]->case_count &&
        !is_useful_in(coverage, rows, &groups, row_group_of(&groups, heads[tag]), row, heads[tag]))
        tag++;
    row_groups_free(&groups);
    return tag;
}

static bool is_wildcard_useful(Coverage *coverage, Rows rows, const Cell *row)
{
    const Pat *sibling = NULL;
    for (size_t i = 0; i < rows.count && !sibling; i++)
        sibling = rows.items[i]->pattern->case_count > 0 ? rows.items[i]->pattern : NULL;
    size_t case_count = sibling ? sibling->case_count : 0;
    const Pat **heads = ARENA_ARRAY(&coverage->arena, const Pat *, case_count);
    for (size_t i = 0; sibling && i < rows.count; i++) {
        if (rows.items[i]->pattern->kind != PAT_ANY)
            heads[rows.items[i]->pattern->tag] = rows.items[i]->pattern;
    }
    size_t tag = 0;
    while (tag < case_count && heads[tag])
        tag++;
    bool is_bare = !sibling || tag < case_count;
    if (is_bare && !is_useful_for(coverage, rows, row, NULL))
        return false;
    tag = is_bare ? tag : find_useful_tag(coverage, rows, row, heads);
    if (!is_bare && tag == case_count)
        return false;
    vec_push(&coverage->witness, (WitnessStep){sibling, tag, is_bare});
    return true;
}

static bool is_useful(Coverage *coverage, Rows rows, const Cell *row)
{
    if (!row || is_over_budget(coverage))
        return rows.count == 0 || is_over_budget(coverage);
    if (row->pattern->kind == PAT_ANY)
        return is_wildcard_useful(coverage, rows, row);
    return is_useful_for(coverage, rows, row, row->pattern);
}

static void print_witness(Coverage *coverage, Text *out)
{
    WitnessStep step = vec_pop(&coverage->witness);
    const Pat *sibling = step.sibling;
    if (!sibling || sibling->kind == PAT_LITERAL) {
        text_append(out, !sibling ? "_" : step.tag ? "true" : "false");
        return;
    }
    size_t arity = sibling->parts.count;
    if (sibling->record) {
        const Variant *variant = &sibling->record->variants.items[step.tag];
        text_format(out, "%s::%s", sibling->record->name.text, variant->name.text);
        arity = variant->fields.count;
    } else if (sibling->kind == PAT_VARIANT) {
        text_append(out, step.tag == TAG_NULL ? "Nullable::Null" : "Nullable::NonNull");
        arity = step.tag == TAG_NON_NULL;
    }
    for (size_t i = 0; i < arity; i++) {
        text_append(out, i == 0 ? "(" : ", ");
        if (step.is_bare)
            text_append(out, "_");
        else
            print_witness(coverage, out);
    }
    text_append(out, arity > 0 ? ")" : sibling->kind == PAT_TUPLE ? "()" : "");
}

static void report_missing(Program *program, Coverage *coverage, const Expr *match, bool has_guard)
{
    Text missing = {0};
    print_witness(coverage, &missing);
    Site head = site_join(match->site, match->operands.items[0]->site);
    Diag *diag = site_error(&program->session, head, "non-exhaustive patterns in `match`");
    text_format(&diag->label, "`%s` is not covered", text_string(&missing));
    if (has_guard)
        diag_note(diag, (Place){0}, "an arm with a guard does not count");
    text_free(&missing);
}

/* Of the earlier `rows`, only those that start alike or with a wildcard can cover this one. */
static bool is_reachable(Coverage *coverage, Rows rows, RowGroups *groups, const Cell *row)
{
    if (row->pattern->kind == PAT_ANY)
        return is_useful(coverage, rows, row);
    return is_useful_in(coverage, rows, groups, row_group_of(groups, row->pattern), row,
                        row->pattern);
}

/* Warns of the arms that cannot be reached, and returns the rows of those without a guard. */
static Rows check_arms(Program *program, Coverage *coverage, const Expr *match)
{
    Rows rows = {ARENA_ARRAY(&coverage->arena, const Cell *, match->arms.count + 1), 0};
    RowGroups groups = {0};
    for (size_t i = 0; i < match->arms.count && !is_over_budget(coverage); i++) {
        const Arm *arm = &match->arms.items[i];
        Cell *row = ARENA_NEW(&coverage->arena, Cell);
        row->pattern = arm->pattern;
        if (!is_reachable(coverage, rows, &groups, row))
            site_warning(&program->session, arm->pattern->site, "unreachable match arm");
        if (arm->guard)
            continue;
        RowGroup *group = row_group_of(&groups, arm->pattern);
        vec_push(&group->rows, rows.count);
        rows.items[rows.count++] = row;
    }
    row_groups_free(&groups);
    return rows;
}

void check_coverage(Program *program, const Expr *match, const Ty *subject)
{
    Coverage coverage = {0};
    Rows rows = check_arms(program, &coverage, match);
    const Record *record = ty_without_flex(subject)->record;
    bool has_no_values = record && record->variants.count == 0;
    coverage.witness.count = 0;
    bool is_incomplete = !has_no_values && is_useful(&coverage, rows, &(Cell){&wildcard, NULL});
    if (is_over_budget(&coverage))
        site_error(&program->session, match->site,
                   "this `match` is too complex to check; split it into several");
    else if (is_incomplete)
        report_missing(program, &coverage, match, rows.count < match->arms.count);
    vec_free(&coverage.witness);
    arena_free(&coverage.arena);
}
