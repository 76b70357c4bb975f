/* The side effects of a piece of code, as a list: each load, store, retain, possible panic and call
 * of unknown effect, with the buffers that it may touch. A rewrite must keep the order of any two
 * that interfere. */
#ifndef RRC_ANALYSIS_MEMORY_ACCESSES_H
#define RRC_ANALYSIS_MEMORY_ACCESSES_H

#include "analysis/integers/model.h"
#include "analysis/memory/alias.h"
#include "ir/interfaces/memory_access.h"

typedef enum AccessKind {
    ACCESS_ELEMENT, /* A load or store, at the op's own subscripts. */
    ACCESS_BUFFER,  /* Any part of a buffer. */
    /* A retain, or a release that only undoes a retain of the same iteration. */
    ACCESS_REFERENCE_COUNT,
    ACCESS_BORROW,  /* Reads the extents of an array, and so needs its box to be alive. */
    ACCESS_PANIC,   /* May end the process. */
    ACCESS_UNKNOWN, /* Anything, output included. */
} AccessKind;

typedef struct Access {
    const Op *op; /* For an effect of a callee, the call. */
    AccessKind kind;
    bool writes; /* Freeing counts as writing. */
    Origins origins;
    /* For ACCESS_BUFFER, the memref to whose elements the op keeps; or NULL. */
    const Value *within;
} Access;

/* Whether the access can say which elements it may touch. */
static inline bool access_has_place(const Access *access)
{
    return access->kind == ACCESS_ELEMENT || access->within;
}

typedef VEC(Access) AccessVec;

/* Whether it is a plain access that only reads, and whose one result is what it has read. */
bool op_is_load(const Op *op);
/* For two plain accesses in one row of one buffer, how many elements `second` lies after `first`.
 * Fails unless that is provably a constant. Queries that share a model read each subscript once. */
MUST_USE bool columns_between(Model *model, const Op *first, const Op *second, int64_t *columns);
/* Whether a vector of that type's elements lies in memory as an array of them does. Narrow and odd
 * widths are packed more tightly. */
bool fills_whole_bytes(const Type *element);

/* Appends the accesses of `root` and of its nested ops and callees, in program order. `start` is as
 * for origins_of(). */
void collect_accesses(Analysis *analysis, const Op *root, const Op *start, AccessVec *accesses);

/* Whether the two accesses may conflict, ignoring their subscripts. A panic ends the process, so it
 * conflicts only with an unknown effect, which may be output. The same holds for a borrow, which
 * only a release of unknown effect can end. */
Aliasing accesses_interfere(Analysis *analysis, const Access *a, const Access *b,
                            Assumption *assumption);

#endif
