/* Applies folds and patterns, and erases dead ops, until nothing changes. */
#ifndef RRC_PASSES_GREEDY_H
#define RRC_PASSES_GREEDY_H

#include "ir/rewriter.h"

/* A pattern that needs settings or state of its own. */
typedef bool (*BoundRewrite)(Rewriter *rw, Op *op, const void *data);

typedef struct PatternEntry {
    Pattern pattern;
    BoundRewrite bound; /* If set, called with `data` in place of `pattern.rewrite`. */
    const void *data;
    size_t next; /* The number of the next entry with the same root. */
} PatternEntry;

/* A zeroed set is empty. Of the patterns for one op, earlier ones are tried first. */
typedef struct PatternSet {
    VEC(PatternEntry) entries; /* They are numbered from 1, so that 0 can end a chain. */
    Map first_for_root;
    size_t first_for_any;
} PatternSet;

void pattern_set_add_one(PatternSet *set, Pattern pattern);
/* `patterns` ends with a NULL name, or is NULL. */
void pattern_set_add(PatternSet *set, const Pattern *patterns);
void pattern_set_add_bound(PatternSet *set, const OpDef *root, const char *name,
                           BoundRewrite rewrite, const void *data);
void pattern_set_remove(PatternSet *set, bool (*rewrite)(Rewriter *rw, Op *op));
void pattern_set_free(PatternSet *set);

/* Zero is the default for each field. */
typedef struct GreedyOptions {
    int64_t max_iterations; /* 0 for 10; negative for no limit. */
    int64_t max_rewrites;   /* In one iteration; 0 or negative for no limit. */
    bool top_down;
    bool keep_blocks;  /* Skip the search for dead block arguments and dead cycles of ops. */
    bool merge_blocks; /* Merge blocks that differ only in the values that they use. */
} GreedyOptions;

/* Works on the regions of `root`, never on `root` itself. Equal constants are merged and move to
 * the start of the nearest isolated op, or of `root`. No read of a buffer's tensor moves past a
 * write to that buffer. Returns whether it reached a fixed point within the limits; the IR is valid
 * either way. `changed` may be NULL. */
bool apply_patterns_greedily(Rewriter *rw, Op *root, const PatternSet *patterns,
                             GreedyOptions options, bool *changed);
/* The same for a set that is needed only once. */
bool apply_and_free_patterns(Rewriter *rw, Op *root, PatternSet *patterns, GreedyOptions options);

#endif
