/* The ops that name patterns for the linalg dialect. */
#include "rewrites/linalg/linalg_rewrites.h"
#include "rewrites/linalg/unit_dims.h"
#include "transform/extensions/structured/structured.h"

static bool fold_add(Rewriter *rw, Op *add, const void *data)
{
    LoopEditor *editor = (LoopEditor *)data;
    (void)rw;
    /* After one refusal the transform op fails anyway. */
    return !editor->reasons && fold_add_into_contraction(editor, add);
}

static void add_accumulation(Interp *interp, const Op *self, PatternSet *patterns)
{
    (void)self;
    pattern_set_add_bound(patterns, LINALG_ADD, "fold-add", fold_add, interp_editor(interp));
}

#define OPS_FILE "transform/extensions/structured/linalg_pattern_ops.def"
#include "ir/define_ops.h"

const Dialect linalg_pattern_extension = {TRANSFORM_EXTENSION, .ops = ops};
