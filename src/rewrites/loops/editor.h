/* What every loop rewrite works with: the rewriter, the analyses, the growth budget, and a place to
 * say why it declines.
 *
 * A rewrite decides first. If it returns false or NULL it has left the IR exactly as it found it,
 * and `reasons` says why. */
#ifndef RRC_REWRITES_LOOPS_EDITOR_H
#define RRC_REWRITES_LOOPS_EDITOR_H

#include "analysis/memory/alias.h"
#include "rewrites/loops/fallbacks.h"
#include "rewrites/loops/verdict.h"

typedef struct LoopEditor {
    Rewriter *rw;
    Analysis *analysis;
    ScheduleChecks checks;
    uint64_t growth; /* Ops added so far, by all rewrites together. */
    uint64_t budget; /* For `growth`; 0 until it is needed. */
    Fallbacks fallbacks;
    bool has_versions; /* Some nest has been given two, as versions.h describes. */

    /* About the latest rewrite. */
    DiagSink sink;
    Diag *reasons; /* Only its notes count. NULL if there are none. */
    BrokenDependence broken;
    VEC(Condition) conditions;
} LoopEditor;

LoopEditor loop_editor(Rewriter *rw, Analysis *analysis, ScheduleChecks checks);
/* Forgets the reasons and conditions. */
void loop_editor_reset(LoopEditor *editor);
void loop_editor_free(LoopEditor *editor);

static inline Ranges *editor_ranges(const LoopEditor *editor)
{
    return &editor->analysis->ranges;
}

/* Adds a reason and returns false. */
PRINTF_LIKE(3, 4) bool refuse(LoopEditor *editor, const Op *at, const char *format, ...);

/* The same for a float op that a reduction would come to apply in another order. */
bool refuse_rounding(LoopEditor *editor, const Op *step);

/* Whether it is the poison that a new array is made from. The op that makes the array has to see it
 * defined, so it can be neither carried nor passed. */
bool is_array_placeholder(const Value *value);

/* Refuses unless `loop` is an scf.for that can end. */
MUST_USE bool require_counted_loop(LoopEditor *editor, const Op *loop);
/* Refuses if that many more copies of `op` would pass the budget, and otherwise counts them. */
MUST_USE bool spend_on_copies(LoopEditor *editor, const Op *op, uint64_t copies);

/* "arguments #0 and #1 of @f". The context owns the string. */
const char *assumption_text(Assumption assumption);

#endif
