/* Trials, for a rewrite of several steps, of which a later one can be judged only once the earlier
 * ones are made. The steps work on a copy of the loop, which replaces it if they all succeed. So
 * the rewrite as a whole still changes nothing if it declines.
 *
 * Dependences decide which steps are taken, so a trial looks at them even if the checks are off. It
 * then takes its conditions on trust. */
#ifndef RRC_REWRITES_LOOPS_TRIAL_H
#define RRC_REWRITES_LOOPS_TRIAL_H

#include "rewrites/loops/editor.h"

typedef struct Trial {
    LoopEditor *editor;
    Op *original;
    Op *copy;   /* The steps may replace this, and add ops before and after it. */
    Op *holder; /* Holds all of those, and yields the loop's results. */
    size_t conditions;
    uint64_t growth;
    ScheduleChecks checks;
    bool is_nested;
} Trial;

/* Forgets the editor's reasons, so that a refusal tells of the latest trial only. */
Trial trial_begin(LoopEditor *editor, Op *loop);
/* Returns whether the copy has replaced the loop. */
MUST_USE bool trial_end(Trial *trial, bool has_succeeded);

#endif
