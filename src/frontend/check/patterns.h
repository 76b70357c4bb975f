/* Helpers on checked patterns, shared by the exhaustiveness check and by the code that emits a
 * `match`. Both work on a matrix of patterns with a row for each arm. A pattern's head is the
 * constructor or the literal that it tests for. */
#ifndef RRC_FRONTEND_CHECK_PATTERNS_H
#define RRC_FRONTEND_CHECK_PATTERNS_H

#include "frontend/syntax/ast.h"
#include "support/map.h"

/* An integer or a character, in two's complement; or a constant. */
static inline int64_t literal_bits(const Expr *literal)
{
    if (literal->kind == EXPR_CONSTANT)
        return (int64_t)literal->bits;
    uint64_t value = literal->literal->value;
    return (int64_t)(literal->is_negative ? 0 - value : value);
}

/* Grouping the rows by head keeps a long match from taking quadratic time. */
typedef VEC(size_t) RowNumbers;

typedef struct RowGroup {
    const Pat *head; /* NULL for the rows with a wildcard. */
    RowNumbers rows; /* In increasing order. */
} RowGroup;

/* Zeroed, it is empty and ready. */
typedef struct RowGroups {
    RowGroup wildcards;
    VEC(RowGroup *) in_order; /* The other groups, in order of first occurrence. */
    HashSet by_head;
} RowGroups;

/* Adds the group if it is new. A NULL `head` counts as a wildcard. */
RowGroup *row_group_of(RowGroups *groups, const Pat *head);
/* Sets `found` to the rows of `group` and the wildcards, in increasing order. */
void rows_matching(const RowGroups *groups, const RowGroup *group, RowNumbers *found);
void row_groups_free(RowGroups *groups);

#endif
