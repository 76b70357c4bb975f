/* Prepares a module's functions to work on the buffers that the callers of its exports supply. See
 * dialect/reussir/exports.h. */
#ifndef RRC_LOWER_EXPORTS_EXPORTS_H
#define RRC_LOWER_EXPORTS_EXPORTS_H

#include "ir/rewriter.h"
#include "ir/symbols.h"

void register_export_passes(Context *context);

/* Marks the allocations that may become the export's result, so that they take the caller's buffer.
 * The functions on the way are copied first, so their other callers are not affected. What this
 * misses is still right: the runtime copies it. */
void place_results(Rewriter *rw, SymbolTables *tables, Op *export);

/* A caller's buffer is aligned only for its elements. So each nest whose accesses state more about
 * such a buffer runs under a test of its address, with a copy that states nothing as the other
 * branch. */
void test_stated_alignments(Rewriter *rw, Op *module);

#endif
