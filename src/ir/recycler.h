/* Reuses the memory of erased ops. That breaks the rule that they stay readable, so it is only for
 * a pass that knows that no handle, trace or host can still point at one. */
#ifndef RRC_IR_RECYCLER_H
#define RRC_IR_RECYCLER_H

#include "ir/rewriter.h"

/* Push its listener onto the rewriter. */
typedef struct Recycler {
    Listener listener;
    OpVec erased;
} Recycler;

Recycler recycler_create(void);
/* Makes the memory of the ops erased so far available to new ops. Nothing may read them afterwards,
 * except those directly in a symbol table, which SymbolTables may still have indexed. */
void recycler_flush(Recycler *recycler);
void recycler_free(Recycler *recycler);

#endif
