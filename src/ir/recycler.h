/* Uses the memory of erased ops again. That breaks the rule that they stay readable, so it is only
 * for a pass that knows that no handle, trace or host can still point at one. */
#ifndef RRC_IR_RECYCLER_H
#define RRC_IR_RECYCLER_H

#include "ir/rewriter.h"

/* Push its listener onto the rewriter. */
typedef struct Recycler {
    Listener listener;
    OpVec erased;
} Recycler;

Recycler recycler_create(void);
/* Gives new ops the memory of those erased so far, which nothing may look at again. Those directly
 * in a symbol table stay readable, since SymbolTables goes on looking at the ones that it has
 * indexed. */
void recycler_flush(Recycler *recycler);
void recycler_free(Recycler *recycler);

#endif
