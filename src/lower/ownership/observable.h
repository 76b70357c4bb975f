/* What can be seen of some Reussir code from outside, apart from the values that it computes. */
#ifndef RRC_LOWER_OWNERSHIP_OBSERVABLE_H
#define RRC_LOWER_OWNERSHIP_OBSERVABLE_H

#include "ir/symbols.h"

typedef enum Observable {
    OBSERVABLE_ORDER = 1 << 0, /* It may print, or touch memory that others can change. */
    OBSERVABLE_STOP = 1 << 1,  /* It may never end, or panic other than as below. */
    OBSERVABLE_PANIC = 1 << 2, /* It holds a `reussir.panic` itself, rather than in a callee. */
    OBSERVABLE_FREE = 1 << 3,  /* It may free a box. */
} Observable;

/* Of the op, those inside it, and the functions that they call. */
unsigned observable_effects(SymbolTables *symbols, const Op *op);

#endif
