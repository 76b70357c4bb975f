/* The observable effects of Reussir code: output, shared memory, frees, panics and termination. */
#ifndef RRC_LOWER_OWNERSHIP_OBSERVABLE_H
#define RRC_LOWER_OWNERSHIP_OBSERVABLE_H

#include "ir/symbols.h"

/* A zeroed struct stands for code that has none. */
typedef struct Observable {
    bool has_side_effects; /* It may print, or touch memory that others can change. */
    bool may_free;
    bool may_not_end;
    bool is_recursive;
    const char *panic;       /* The interned message of a panic that it may raise, or NULL. */
    bool has_other_panics;   /* It may raise panics with different messages. */
    bool has_indirect_panic; /* A callee or the runtime may panic. */
} Observable;

/* Adds to `seen` the effects of the op, of those inside it, and of the functions that they call. */
void observe(SymbolTables *symbols, const Op *op, Observable *seen);

#endif
