/*
 * Aliasing: whether two buffers can share memory.
 *
 * A buffer is traced back, through views, casts, selects, conditionals and loops, to its origins.
 * Different allocations and globals never overlap. Nor do two Reussir arrays that have different
 * owners, as far as a write is concerned: an array is written only while it has one owner. Two
 * arguments of a function overlap if a caller passes overlapping buffers.
 */
#ifndef RRC_ANALYSIS_MEMORY_ALIAS_H
#define RRC_ANALYSIS_MEMORY_ALIAS_H

#include "analysis/analysis.h"

typedef enum OriginKind {
    ORIGIN_UNKNOWN,
    ORIGIN_ALLOCATION,
    ORIGIN_GLOBAL,
    ORIGIN_ARGUMENT,
    ORIGIN_OWNED, /* A Reussir array that is owned throughout the analysed code. */
} OriginKind;

typedef struct Origin {
    OriginKind kind;
    const Value *value;    /* May be NULL for an unknown origin or a global. */
    const char *global;    /* Its name. */
    const Value *distinct; /* A view on the path that is asserted not to overlap its siblings. */
} Origin;

enum {
    MAX_ORIGINS = 4,
};

typedef struct Origins {
    Origin items[MAX_ORIGINS];
    size_t count;
    /* The value that the buffer is a view of, if the analysed code does not define it; or NULL. */
    const Value *given;
    bool is_carried; /* It is loop-carried, so it may be an earlier iteration's allocation. */
    bool is_shifted; /* A view on the path has moved the pointer that offsets count from. */
    bool may_stray;  /* A view on the path may reach outside the elements of its source. */
} Origins;

#define ANY_ORIGIN ((Origins){.items = {{.kind = ORIGIN_UNKNOWN}}, .count = 1})

/* Whether the op's one result is fresh memory. */
bool op_allocates(const Op *op);

/* The analysed code is `start` and the ops after it in its block. */
Origins origins_of(Analysis *analysis, const Value *buffer, const Op *start);

/* From best to worst. */
typedef enum Aliasing {
    ALIAS_NO,
    ALIAS_UNLESS_DISTINCT, /* Only if an unknown caller passes overlapping arguments. */
    ALIAS_MAY,
} Aliasing;

/* The origins that an answer of ALIAS_UNLESS_DISTINCT is about. The first is an argument. */
typedef struct Assumption {
    Origin first, second;
} Assumption;

Aliasing origins_alias(Analysis *analysis, const Origins *a, const Origins *b,
                       Assumption *assumption);
/* Whether, wherever the two overlap, they count their offsets from one pointer. `scope` is the loop
 * whose iterations are compared. */
bool origins_share_pointer(Analysis *analysis, const Origins *a, const Origins *b, const Op *scope);

#endif
