/* What the analyses know of the payload as a whole: its symbols, its call graph, and the memory
 * that each function accesses. All of it is computed on demand. */
#ifndef RRC_ANALYSIS_ANALYSIS_H
#define RRC_ANALYSIS_ANALYSIS_H

#include "analysis/integers/ranges.h"
#include "ir/symbols.h"

/* Start with `{.payload = ...}`, and forward the rewriter's notifications to it. */
typedef struct Analysis {
    const Op *payload;
    Ranges ranges;
    SymbolTables symbols;
    /* From a detached copy to the op that it stands in for, whose symbols and callers it shares. */
    Map originals;

    Arena arena;
    bool has_references;
    Map references; /* From a symbol's name to the ops that mention it. */
    Map listed;     /* From each such op to its attributes at the time when it was indexed. */

    Arena callee_arena;
    Map callee_accesses; /* See accesses.c. */
} Analysis;

void analysis_note_inserted(Analysis *analysis, Op *op);
void analysis_note_modified(Analysis *analysis, Op *op);
/* Call this when the memory that a function accesses may have changed. */
void analysis_forget_callees(Analysis *analysis);
/* Call this before making a detached copy, whose calls a walk of the payload would not find. */
void analysis_track_references(Analysis *analysis);
void analysis_free(Analysis *analysis);

/* As symbol_resolve(), for a user in a detached copy too. */
Op *analysis_resolve(Analysis *analysis, const Op *user, const Attr *reference);
/* The function that a call names, if it has a body; otherwise NULL. */
Op *analysis_callee(Analysis *analysis, const Op *call);
/* The ops that mention a symbol of that name, in any table. Some may have been erased. */
const OpVec *analysis_references(Analysis *analysis, const char *name);

#endif
