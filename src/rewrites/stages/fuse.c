/* Fusing whole nests, such as those of two stages that have the same window. */
#include "dialect/scf/scf.h"
#include "rewrites/loops/loops.h"
#include "rewrites/loops/nest.h"
#include "rewrites/stages/stages.h"

static bool may_be_siblings(LoopEditor *editor, const Op *earlier, const Op *later)
{
    if (!require_counted_loop(editor, earlier) || !require_counted_loop(editor, later))
        return false;
    const Op *at;
    if (sibling_obstacle(earlier, later, &at))
        return refuse(editor, at ? at : earlier, "this needs a loop to end before the next begins");
    if (loops_have_same_iterations(editor_ranges(editor), earlier, later))
        return true;
    refuse(editor, earlier, "this loop is not known to run as often as the next");
    return refuse(editor, later, "the next is here");
}

/* The loops further in are fused where they can be, so a refusal there is none of the whole. */
static void try_inner_loops(LoopEditor *editor, Op *earlier, Op *later)
{
    size_t conditions = editor->conditions.count;
    if (!earlier || !later || stages_fuse(editor, earlier, later))
        return;
    editor->conditions.count = conditions;
    forget_reasons(editor);
}

Op *stages_fuse(LoopEditor *editor, Op *earlier, Op *later)
{
    if (!may_be_siblings(editor, earlier, later))
        return NULL;
    Op *first = sole_inner_loop(earlier), *second = sole_inner_loop(later);
    Op *fused = loop_fuse(editor, earlier, later);
    if (fused)
        try_inner_loops(editor, first, second);
    return fused;
}
