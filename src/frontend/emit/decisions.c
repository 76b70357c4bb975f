#include "frontend/emit/decisions.h"

#include "frontend/check/patterns.h"

enum {
    MAX_DECISION_STEPS = 2000000,
};

/* A row is what an arm still has to test, in order. Rows share their tails. */
typedef struct PatternTest {
    Occurrence *subject;
    const Pat *pattern;
    const struct PatternTest *next;
} PatternTest;

typedef struct MatchRow {
    size_t arm;
    const PatternTest *tests;
} MatchRow;

typedef VEC(MatchRow) MatchRows;

typedef struct Planner {
    TyTable *types;
    const Expr *match;
    size_t *copies;
    int64_t allowance; /* Negative once the tree has been given up. */
    size_t most_depth;
    size_t steps;
} Planner;

Occurrence *occurrence_fields(TyTable *types, Occurrence *whole, size_t tag)
{
    while (whole->cases.count <= tag)
        vec_push_in(types->arena, &whole->cases, NULL);
    if (!whole->cases.items[tag]) {
        TyList fields = ty_case_fields(types, whole->type, tag);
        whole->cases.items[tag] = ARENA_ARRAY(types->arena, Occurrence, fields.count);
        for (size_t i = 0; i < fields.count; i++)
            whole->cases.items[tag][i] =
                (Occurrence){.type = fields.items[i], .parent = whole, .tag = tag, .index = i};
    }
    return whole->cases.items[tag];
}

static const PatternTest *add_test(Planner *planner, Occurrence *subject, const Pat *pattern,
                                   const PatternTest *rest);

static const PatternTest *add_parts(Planner *planner, Occurrence *subject, const Pat *pattern,
                                    const PatternTest *rest)
{
    for (size_t i = pattern->parts.count; i-- > 0;)
        rest = add_test(planner, &occurrence_fields(planner->types, subject, pattern->tag)[i],
                        pattern->parts.items[i], rest);
    return rest;
}

/* Wildcards and tuples test nothing themselves. */
static const PatternTest *add_test(Planner *planner, Occurrence *subject, const Pat *pattern,
                                   const PatternTest *rest)
{
    planner->steps++;
    if (pattern->kind == PAT_ANY || pattern->kind == PAT_TUPLE)
        return add_parts(planner, subject, pattern, rest);
    return arena_copy(planner->types->arena, &(PatternTest){subject, pattern, rest},
                      sizeof(PatternTest));
}

static const PatternTest *find_test(const PatternTest *tests, const Occurrence *subject)
{
    while (tests && tests->subject != subject)
        tests = tests->next;
    return tests;
}

/* The tests with `passed` replaced by those of its parts. */
static const PatternTest *pass_test(Planner *planner, const PatternTest *tests,
                                    const PatternTest *passed)
{
    VEC(const PatternTest *) before = {0};
    for (; tests != passed; tests = tests->next)
        vec_push(&before, tests);
    const PatternTest *rest = add_parts(planner, passed->subject, passed->pattern, passed->next);
    while (before.count > 0) {
        const PatternTest *test = vec_pop(&before);
        rest = add_test(planner, test->subject, test->pattern, rest);
    }
    vec_free(&before);
    return rest;
}

static Decision *decide(Planner *planner, MatchRows rows, size_t depth);

/* For a subject that is as the head of `group` says; for the wildcards, as no row says. */
static Decision *decide_given(Planner *planner, MatchRows rows, const RowGroups *groups,
                              const RowGroup *group, size_t depth)
{
    const Occurrence *subject = rows.items[0].tests->subject;
    RowNumbers numbers = {0};
    rows_matching(groups, group, &numbers);
    MatchRows kept = {0};
    for (size_t i = 0; i < numbers.count; i++) {
        MatchRow row = rows.items[numbers.items[i]];
        const PatternTest *test = find_test(row.tests, subject);
        row.tests = test ? pass_test(planner, row.tests, test) : row.tests;
        vec_push(&kept, row);
    }
    vec_free(&numbers);
    Decision *decision = decide(planner, kept, depth + 1);
    vec_free(&kept);
    return decision;
}

static void decide_by_test(Planner *planner, Decision *decision, MatchRows rows, size_t depth)
{
    decision->subject = rows.items[0].tests->subject;
    RowGroups groups = {0};
    for (size_t i = 0; i < rows.count; i++) {
        const PatternTest *test = find_test(rows.items[i].tests, decision->subject);
        RowGroup *group = row_group_of(&groups, test ? test->pattern : NULL);
        vec_push(&group->rows, i);
    }
    for (size_t i = 0; i < groups.in_order.count && planner->allowance >= 0; i++) {
        const RowGroup *group = groups.in_order.items[i];
        Branch branch = {group->head, decide_given(planner, rows, &groups, group, depth)};
        vec_push_in(planner->types->arena, &decision->branches, branch);
    }
    if (groups.in_order.count != rows.items[0].tests->pattern->case_count)
        decision->otherwise = decide_given(planner, rows, &groups, &groups.wildcards, depth);
    row_groups_free(&groups);
}

static Decision *decide(Planner *planner, MatchRows rows, size_t depth)
{
    planner->steps += rows.count;
    if (depth > planner->most_depth || planner->steps > MAX_DECISION_STEPS)
        planner->allowance = -1;
    if (rows.count == 0 || planner->allowance < 0)
        return NULL;
    Decision *decision = ARENA_NEW(planner->types->arena, Decision);
    decision->depth = depth;
    if (rows.items[0].tests) {
        decide_by_test(planner, decision, rows, depth);
        return decision;
    }
    const Arm *arm = decision->arm = &planner->match->arms.items[rows.items[0].arm];
    if (planner->copies[rows.items[0].arm]++ > 0)
        planner->allowance -=
            (int64_t)(1 + arm->body->weight + (arm->guard ? arm->guard->weight : 0));
    if (arm->guard)
        decision->otherwise =
            decide(planner, (MatchRows){rows.items + 1, rows.count - 1, 0}, depth + 1);
    return decision;
}

bool build_decision_tree(TyTable *types, const Expr *match, Occurrence *subject, TreeLimits limits,
                         DecisionTree *tree)
{
    tree->copies = ARENA_ARRAY(types->arena, size_t, match->arms.count);
    Planner planner = {types, match, tree->copies, (int64_t)limits.repeated_nodes, limits.depth, 0};
    MatchRows rows = {0};
    for (size_t i = 0; i < match->arms.count; i++) {
        MatchRow row = {i, add_test(&planner, subject, match->arms.items[i].pattern, NULL)};
        vec_push(&rows, row);
    }
    tree->root = decide(&planner, rows, 0);
    vec_free(&rows);
    return planner.allowance >= 0;
}
