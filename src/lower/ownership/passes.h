/* The ownership passes, and the helpers that they share. */
#ifndef RRC_LOWER_OWNERSHIP_PASSES_H
#define RRC_LOWER_OWNERSHIP_PASSES_H

#include "analysis/branches.h"
#include "dialect/arith/arith.h"
#include "dialect/func/func.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "ir/function.h"
#include "ir/symbols.h"
#include "passes/pass.h"

/* These run before the kernel point. */
extern const Pass lower_structure_pass;
extern const Pass outline_closures_pass;
extern const Pass fuse_creates_pass;
extern const Pass prefetch_trees_pass;
extern const Pass infer_borrows_pass;
extern const Pass trmc_pass;
extern const Pass inline_closures_pass;
extern const Pass cancel_counts_pass;
/* These run after it. */
extern const Pass merge_callees_pass;
extern const Pass lower_closures_pass;
extern const Pass fuse_destructuring_pass;
extern const Pass reuse_tokens_pass;
extern const Pass expand_counts_pass;
extern const Pass unroll_recursion_pass;
extern const Pass merge_tail_calls_pass;

/* Marks drop glue: a function that destroys a box. Its last argument is its recursion depth. */
#define DROP_GLUE_ATTR "reussir.drop_glue"
/* The suffix of a function's twin: the version in destination-passing style that trmc.c makes. */
#define TRMC_SUFFIX ".trmc"

/* Calls `rewrite` on each `def` in `root`, inner ones first, with the rewriter before it. */
void rewrite_each(Rewriter *rw, Op *root, const OpDef *def, void (*rewrite)(Rewriter *rw, Op *op));
/* The new op takes over the old one's uses and its discardable attributes. */
void replace_keeping_attrs(Rewriter *rw, Op *old, Op *new);
/* Erases the ops that computed `value`, as far as they are pure or loads, and now unused. */
void erase_if_unused(Rewriter *rw, Value *value);
/* Erases a retain or a release, and the spill that fed it. */
void erase_retain_or_release(Rewriter *rw, Op *op);
/* A clone that is in no block. It serves as a snapshot while the op is rewritten. */
Op *clone_detached(const Op *op);

/* The function type whose inputs are `first` and then `inputs`. */
const Type *prefixed_function_type(const Type *first, TypeList inputs, TypeList results);
/* Starts an internal function at the end of `module`, under a free name made of `base` and
 * `suffix`, and moves the insertion point into it. */
Op *begin_helper(Rewriter *rw, SymbolTables *symbols, Op *module, const char *base,
                 const char *suffix, const Type *type);

/* An `rc.create_variant` or an `rc.create_compound`, as the box's type asks. `region` may be NULL.
 */
Op *build_box_of_fields(Rewriter *rw, const Type *box, size_t tag, Values fields, Value *region);
/* The address of the struct that holds the fields of a box, or of a value, with that tag. */
Value *build_fields_address(Rewriter *rw, Value *record, size_t tag);
Value *build_field_load(Rewriter *rw, Value *record, size_t tag, size_t index);
/* Prefetches the memory near a box, where the page allocator has put the boxes made along with it.
 * Builds nothing for the system allocator. */
void build_prefetch_around(Rewriter *rw, Value *box);

#endif
