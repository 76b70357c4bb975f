/* Exhaustiveness and dead arms, by Maranget's test of usefulness: a row of patterns is useful if
 * some value matches it and no earlier row. A match is exhaustive when a row of wildcards after its
 * arms, the probe, is not useful.
 *
 * All rows are tested at once, so that the matrix of patterns is split once, and not once for each
 * arm. */
#include "frontend/check/checker.h"
#include "frontend/check/patterns.h"

/* The problem is NP-hard, so the search has a budget. */
enum {
    MAX_COVERAGE_STEPS = 100000000,
    MAX_COVERAGE_DEPTH = 5000,
};

/* A list of patterns. Lists share their tails. */
typedef struct Cell {
    const Pat *pattern;
    const struct Cell *next;
} Cell;

typedef struct Row {
    const Cell *cells;
    size_t arm;      /* One past the last for the probe. */
    bool covers;     /* It has no guard, so no later row gets the values that it matches. */
    bool is_queried; /* Its usefulness is being tested. If not, it is here only to cover values. */
} Row;

/* All have the same number of cells. */
typedef struct Matrix {
    Row *items;
    size_t count;
} Matrix;

/* One node of the witness, a value that no arm matches. The nodes are in preorder. */
typedef struct WitnessStep {
    const Pat *sibling; /* Some pattern of the same type; NULL for "anything". */
    size_t tag;
    bool is_bare; /* Its fields may be anything, and have no steps. */
} WitnessStep;

typedef struct Coverage {
    Arena arena;
    size_t steps, depth;
    size_t probe;
    bool *is_useful;          /* For each arm, and the probe. */
    VEC(WitnessStep) witness; /* Last step first. */
} Coverage;

/* What the first cells of some rows test for. */
typedef struct Column {
    RowGroups groups;
    const Pat *sibling; /* Any pattern of the column that has a tag, or NULL. */
    const Pat **heads;  /* For each tag, one from a row that covers, or NULL. */
    size_t complete_at; /* The first row above which all tags are covered, or the number of rows. */
} Column;

static const Pat wildcard = {.kind = PAT_ANY};

static bool is_over_budget(const Coverage *coverage)
{
    return coverage->steps > MAX_COVERAGE_STEPS;
}

static bool is_undecided(const Coverage *coverage, Row row)
{
    return row.is_queried && !coverage->is_useful[row.arm];
}

static bool starts_with_wildcard(Row row)
{
    return row.cells->pattern->kind == PAT_ANY;
}

static Matrix new_rows(Coverage *coverage, size_t capacity)
{
    coverage->steps += capacity + 1;
    return (Matrix){ARENA_ARRAY(&coverage->arena, Row, capacity), 0};
}

/* ---- Splitting by the first column ---- */

/* The row with its first pattern replaced by the `arity` patterns inside it. */
static Row specialize_row(Coverage *coverage, Row row, size_t arity)
{
    const Pat *first = row.cells->pattern;
    row.cells = row.cells->next;
    coverage->steps += arity;
    for (size_t i = arity; i-- > 0;) {
        Cell *cell = ARENA_NEW(&coverage->arena, Cell);
        *cell = (Cell){first->kind == PAT_ANY ? &wildcard : first->parts.items[i], row.cells};
        row.cells = cell;
    }
    return row;
}

static Column read_column(Coverage *coverage, Matrix rows)
{
    Column column = {.complete_at = rows.count};
    size_t tags_seen = 0;
    for (size_t i = 0; i < rows.count; i++) {
        Row row = rows.items[i];
        const Pat *first = row.cells->pattern;
        if (row.covers || first->kind != PAT_ANY || i >= column.complete_at) {
            RowGroup *group = row_group_of(&column.groups, first);
            vec_push(&group->rows, i);
        }
        if (!row.covers || first->case_count == 0)
            continue;
        if (!column.sibling) {
            column.sibling = first;
            column.heads = ARENA_ARRAY(&coverage->arena, const Pat *, first->case_count);
        }
        if (!column.heads[first->tag] && ++tags_seen == first->case_count)
            column.complete_at = i + 1;
        column.heads[first->tag] = first;
    }
    return column;
}

/* Marks the rows that are useful. Returns whether this call found the probe to be useful. In that
 * case it has added a step to the witness for each column. */
static bool find_useful(Coverage *coverage, Matrix rows);

/* Maranget's specialized matrix: considers the values whose first constructor is that of `head`. If
 * the rows above a wildcard miss some constructor, the wildcard is useful only if it is for that
 * one, so it is not tested here. */
static bool find_useful_with_head(Coverage *coverage, Matrix rows, Column *column, const Pat *head)
{
    Arena mark = coverage->arena;
    RowNumbers numbers = {0};
    rows_matching(&column->groups, row_group_of(&column->groups, head), &numbers);
    Matrix kept = new_rows(coverage, numbers.count);
    for (size_t i = 0; i < numbers.count && !is_over_budget(coverage); i++) {
        Row row = rows.items[numbers.items[i]];
        row.is_queried &= !starts_with_wildcard(row) || numbers.items[i] >= column->complete_at;
        kept.items[kept.count++] = specialize_row(coverage, row, head->parts.count);
    }
    vec_free(&numbers);
    bool has_witness = find_useful(coverage, kept);
    arena_rewind(&coverage->arena, mark);
    if (has_witness)
        vec_push(&coverage->witness, (WitnessStep){head, head->tag, false});
    return has_witness;
}

/* Maranget's default matrix: considers the values whose first constructor no row names. */
static bool find_useful_otherwise(Coverage *coverage, Matrix rows, const Column *column)
{
    Matrix kept = new_rows(coverage, column->complete_at);
    for (size_t i = 0; i < column->complete_at; i++) {
        if (starts_with_wildcard(rows.items[i]))
            kept.items[kept.count++] = specialize_row(coverage, rows.items[i], 0);
    }
    if (!find_useful(coverage, kept))
        return false;
    size_t tag = 0;
    while (column->sibling && column->heads[tag])
        tag++;
    vec_push(&coverage->witness, (WitnessStep){column->sibling, tag, true});
    return true;
}

static bool split_by_column(Coverage *coverage, Matrix rows)
{
    Column column = read_column(coverage, rows);
    bool has_witness = find_useful_otherwise(coverage, rows, &column);
    /* In order of tags where there can be a witness, so that the first missing case is named. */
    bool is_complete = column.complete_at < rows.count;
    for (size_t i = 0; i < column.groups.in_order.count && !is_over_budget(coverage); i++) {
        const Pat *head = is_complete ? column.heads[i] : column.groups.in_order.items[i]->head;
        has_witness |= find_useful_with_head(coverage, rows, &column, head);
    }
    row_groups_free(&column.groups);
    return has_witness;
}

/* ---- The search ---- */

/* Drops the rows that can make no difference. The first arm is useful, whatever it tests. */
static Matrix without_irrelevant_rows(Coverage *coverage, Matrix rows)
{
    Matrix kept = {rows.items, 0};
    size_t needed = 0;
    for (size_t i = 0; i < rows.count; i++) {
        Row row = rows.items[i];
        if (kept.count == 0 && row.is_queried && row.arm != coverage->probe)
            coverage->is_useful[row.arm] = true;
        if (row.covers || is_undecided(coverage, row))
            kept.items[kept.count++] = row;
        if (is_undecided(coverage, row))
            needed = kept.count;
    }
    return (Matrix){kept.items, needed};
}

/* Drops the first column if it holds only wildcards. Returns whether it did. */
static bool drop_wildcard_column(Matrix rows)
{
    for (size_t i = 0; i < rows.count; i++) {
        if (!rows.items[i].cells || !starts_with_wildcard(rows.items[i]))
            return false;
    }
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i].cells = rows.items[i].cells->next;
    return true;
}

static bool find_useful(Coverage *coverage, Matrix rows)
{
    if (coverage->depth > MAX_COVERAGE_DEPTH)
        coverage->steps = MAX_COVERAGE_STEPS + 1;
    rows = without_irrelevant_rows(coverage, rows);
    if (rows.count == 0 || is_over_budget(coverage))
        return false;
    size_t dropped = 0;
    while (drop_wildcard_column(rows))
        dropped++;
    coverage->steps += dropped * rows.count;

    coverage->depth++;
    bool has_witness = rows.items[0].cells ? split_by_column(coverage, rows)
                                           : rows.items[0].arm == coverage->probe;
    coverage->depth--;
    coverage->is_useful[coverage->probe] |= has_witness;
    for (size_t i = 0; has_witness && i < dropped; i++)
        vec_push(&coverage->witness, (WitnessStep){0});
    return has_witness;
}

/* ---- Reports ---- */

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

static void report_missing(Program *program, Coverage *coverage, const Expr *match)
{
    bool has_guard = false;
    for (size_t i = 0; i < match->arms.count; i++)
        has_guard |= match->arms.items[i].guard != NULL;
    Text missing = {0};
    print_witness(coverage, &missing);
    Site head = site_join(match->site, match->operands.items[0]->site);
    Diag *diag = site_error(&program->session, head, "non-exhaustive patterns in `match`");
    text_format(&diag->label, "`%s` is not covered", text_string(&missing));
    if (has_guard)
        diag_note(diag, (Place){0}, "an arm with a guard does not count");
    text_free(&missing);
}

static void add_row(Coverage *coverage, Matrix *rows, const Pat *pattern, bool covers)
{
    const Cell *cell = arena_copy(&coverage->arena, &(Cell){pattern, NULL}, sizeof(Cell));
    rows->items[rows->count] = (Row){cell, rows->count, covers, .is_queried = true};
    rows->count++;
}

void check_coverage(Program *program, const Expr *match, const Ty *subject)
{
    const Arm *arms = match->arms.items;
    size_t count = match->arms.count;
    Coverage coverage = {.probe = count};
    coverage.is_useful = ARENA_ARRAY(&coverage.arena, bool, count + 1);
    Matrix rows = new_rows(&coverage, count + 1);
    for (size_t i = 0; i < count; i++)
        add_row(&coverage, &rows, arms[i].pattern, !arms[i].guard);
    const Record *record = ty_without_flex(subject)->record;
    if (!record || record->variants.count > 0)
        add_row(&coverage, &rows, &wildcard, true);
    bool is_incomplete = find_useful(&coverage, rows);

    for (size_t i = 0; i < count && !is_over_budget(&coverage); i++) {
        if (!coverage.is_useful[i])
            site_warning(&program->session, arms[i].pattern->site, "unreachable match arm");
    }
    if (is_over_budget(&coverage))
        site_error(&program->session, match->site,
                   "this `match` is too complex to check; split it into several");
    else if (is_incomplete)
        report_missing(program, &coverage, match);
    vec_free(&coverage.witness);
    arena_free(&coverage.arena);
}
