/* Watches the passes run: dumps of the IR around them, and the time that each takes. Both go to
 * standard error. */
#ifndef RRC_TOOLS_OPT_WATCH_H
#define RRC_TOOLS_OPT_WATCH_H

#include "tools/opt/options.h"

typedef struct Timing {
    const char *name;
    double seconds;
} Timing;

typedef struct Watch {
    const OptOptions *options;
    Text before; /* The IR that the running pass was given, if only changes are to be shown. */
    VEC(Timing) timings;
    double last_tick;
} Watch;

Watch watch_start(const OptOptions *options);
PipelineHooks watch_hooks(Watch *watch);
/* Books the time since the last booking under `name`. */
void watch_tick(Watch *watch, const char *name);
/* Reports the times, if that was asked for, and frees the watch. */
void watch_finish(Watch *watch);

#endif
