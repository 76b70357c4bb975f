/* What the check of a match and its emission both need to know about checked patterns. */
#ifndef RRC_FRONTEND_PATTERNS_H
#define RRC_FRONTEND_PATTERNS_H

#include "frontend/ast.h"

/* An integer or a character, in two's complement. */
static inline int64_t literal_bits(const Expr *literal)
{
    uint64_t value = literal->literal->value;
    return (int64_t)(literal->is_negative ? 0 - value : value);
}

/* Whether two patterns of one type, neither a wildcard, test their subject for the same thing. */
static inline bool pattern_heads_equal(const Pat *a, const Pat *b)
{
    if (a->case_count > 0)
        return a->tag == b->tag;
    if (a->literal->kind == EXPR_STRING)
        return a->literal->literal->text.data == b->literal->literal->text.data;
    return literal_bits(a->literal) == literal_bits(b->literal);
}

#endif
