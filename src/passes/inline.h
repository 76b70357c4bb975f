/* Inlining. */
#ifndef RRC_PASSES_INLINE_H
#define RRC_PASSES_INLINE_H

#include "ir/rewriter.h"

/* With zeroed options, the inliner inlines whatever it can and does nothing else. Each hook is
 * given `data`. */
typedef struct InlineOptions {
    /* Asked about each call that can be inlined, after the callee's own calls have been. */
    bool (*should_inline)(const Op *call, const Op *callee, void *data);
    /* Simplifies a function before its calls are looked at, and again after any was inlined. */
    void (*simplify)(Rewriter *rw, Op *function, void *data);
    /* Told of each call that would have been inlined but for a limit on growth or on nesting. */
    void (*over_limit)(Rewriter *rw, Op *call, const Op *callee, void *data);
    void *data;
    size_t largest_caller;     /* No function grows beyond this many ops; 0 for no limit. */
    bool skip_recursive;       /* Inlines no function that is part of a cycle. */
    bool erase_dead_functions; /* Private ones that nothing refers to any more. */
    bool call_site_locations;  /* An inlined op's location also says where it was called. */
    /* Does not inline the calls in a copied body. Calls into a cycle would otherwise multiply. */
    bool keep_copied_calls;
    int64_t max_iterations; /* Rounds of simplification and inlining for one function; 0 for 4. */
} InlineOptions;

/*
 * Inlines the calls in the symbol table `root`, callees before their callers. A recursive function
 * is never inlined into itself, and the copies of recursive functions stop when they have doubled
 * the module. A call stays where a copy would make the stack grow: see inline_stack.h.
 *
 * A call also stays if its copy would nest deeper than MAX_NESTING, or would bring all the copies
 * to more than a million ops plus 32 times those in `root`. Returns the first such call, or NULL.
 */
const Op *inline_calls(Rewriter *rw, Op *root, InlineOptions options);

#endif
