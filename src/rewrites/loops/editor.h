/* What every loop rewrite works with: the rewriter, the analyses, the growth budget, and a place to
 * say why it declines.
 *
 * A rewrite decides first. If it returns false or NULL it has left the IR exactly as it found it,
 * and `reasons` says why. */
#ifndef RRC_REWRITES_LOOPS_EDITOR_H
#define RRC_REWRITES_LOOPS_EDITOR_H

#include "analysis/memory/alias.h"
#include "dialect/arith/arith.h"
#include "rewrites/loops/fallbacks.h"
#include "rewrites/loops/verdict.h"

typedef struct LoopEditor {
    Rewriter *rw;
    Analysis *analysis;
    ScheduleChecks checks;
    uint64_t growth; /* Ops added so far, by all rewrites together. */
    uint64_t budget; /* The limit on `growth`; 0 until it is needed. */
    Fallbacks fallbacks;
    Map distinct;      /* The arguments that need no test for overlap; see conditions.h. */
    bool is_on_trial;  /* The steps of a trial are being made, as trial.h describes. */
    bool has_versions; /* Some nest has been versioned, as versions.h describes. */
    bool has_scratch;  /* Some buffer has been added, as scratch.h describes. */

    /* The diagnostics of the latest rewrite. */
    DiagSink sink;
    Diag *reasons; /* Only its notes are used. NULL if there are none. */
    BrokenDependence broken;
    VEC(Condition) conditions;
    OpVec rounded; /* What accept_rounding() has accepted. These ops may have been erased. */
} LoopEditor;

LoopEditor loop_editor(Rewriter *rw, Analysis *analysis, ScheduleChecks checks);
/* Forgets the reasons and conditions. */
void loop_editor_reset(LoopEditor *editor);
/* Before another way is tried. */
void forget_reasons(LoopEditor *editor);
void loop_editor_free(LoopEditor *editor);

static inline Ranges *editor_ranges(const LoopEditor *editor)
{
    return &editor->analysis->ranges;
}

/* Adds a reason and returns false. */
PRINTF_LIKE(3, 4) bool refuse(LoopEditor *editor, const Op *at, const char *format, ...);

/* The same for a float op that a reduction would reassociate. */
bool refuse_rounding(LoopEditor *editor, const Op *step);
/* For a rewrite whose very purpose is to regroup or fuse the float arithmetic of `op`. Unless the
 * op has the `flag` (reassoc, contract or nsz), the verdict says that rounding may change, and
 * strict checks refuse. A pattern may call this too. */
MUST_USE bool accept_rounding(LoopEditor *editor, const Op *op, FastMath flag);

/* Whether the value is the poison that a new array is initialized from. The op that creates the
 * array must see its definition, so it cannot be loop-carried or passed as an argument. */
bool is_array_placeholder(const Value *value);

/* Refuses unless `loop` is an scf.for that can terminate. */
MUST_USE bool require_counted_loop(LoopEditor *editor, const Op *loop);
/* Refuses if that many more copies of `op` would exceed the budget, and otherwise
 * charges them to it. */
MUST_USE bool spend_on_copies(LoopEditor *editor, const Op *op, uint64_t copies);

/* "arguments #0 and #1 of @f". The context owns the string. */
const char *assumption_text(Assumption assumption);

#endif
