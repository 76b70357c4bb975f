/* Watches the optimizer's passes, to dump the IR around them and to time them. Both go to the
 * client's log. */
#ifndef RRC_PIPELINE_WATCH_H
#define RRC_PIPELINE_WATCH_H

#include "pipeline/optimizer.h"

/* A line of the timing report. */
typedef struct TimeSpent {
    const char *title;
    double seconds;
} TimeSpent;

typedef struct PassWatch {
    const OptimizeOptions *options;
    Text before; /* The IR that the running pass was given, if only changes are to be shown. */
    VEC(TimeSpent) timings;
    double last_tick;
} PassWatch;

PassWatch watch_start(const OptimizeOptions *options);
PipelineHooks watch_hooks(PassWatch *watch);
/* Adds the time since the last call to the line that has this title. */
void watch_tick(PassWatch *watch, const char *title);
/* Logs the timings, if the options ask for them, and frees the watch. */
void watch_finish(PassWatch *watch);

#endif
