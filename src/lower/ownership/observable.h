/* What can be seen of some Reussir code from outside, apart from the values that it computes. */
#ifndef RRC_LOWER_OWNERSHIP_OBSERVABLE_H
#define RRC_LOWER_OWNERSHIP_OBSERVABLE_H

#include "ir/symbols.h"

/* A zeroed one has seen nothing. */
typedef struct Observable {
    bool has_order; /* It may print, or touch memory that others can change. */
    bool may_free;
    bool may_not_end;
    bool is_recursive;
    const char *panic; /* The interned message of one that it may raise, or NULL. */
    bool has_other_panics;
    bool has_hidden_panic; /* One that is not a `reussir.panic` in the observed op itself. */
} Observable;

/* Adds the op, those inside it, and the functions that they call. */
void observe(SymbolTables *symbols, const Op *op, Observable *seen);

#endif
