/* Canonicalization: the folds of every op, and the patterns of some or all dialects.
 *
 * A dialect owns its op patterns, its dialect-wide patterns and its list of dependencies. So only
 * the tables of the dialects that are asked for are read. */
#ifndef RRC_PASSES_CANONICALIZE_H
#define RRC_PASSES_CANONICALIZE_H

#include "passes/greedy.h"

/* Adds the patterns of every dialect of the context. */
void populate_all_canonicalization(PatternSet *set, Context *context);

/* Adds both kinds, of the dialects that the strings in `names` name, or of all if there are none;
 * then, if asked, of the dialects that those depend on. No dialect is added twice. Returns false
 * after reporting, at `where`, a name that is unknown. */
MUST_USE bool populate_canonicalization_by_name(PatternSet *set, Context *context, AttrList names,
                                                bool include_dependencies, Location where);

/* The same as a set that the context keeps, for a pass that runs on one function after another.
 * NULL after reporting an error. */
const PatternSet *canonicalization_patterns(Context *context, AttrList names,
                                            bool include_dependencies);

/* Applies the patterns of all dialects to the regions of `root`, from the top down. */
void canonicalize(Rewriter *rw, Op *root);

#endif
