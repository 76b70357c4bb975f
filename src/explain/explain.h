/* Records what each transform op does, for `rrc explain` and `rrc-opt --transform-trace`. */
#ifndef RRC_EXPLAIN_EXPLAIN_H
#define RRC_EXPLAIN_EXPLAIN_H

#include "ir/context.h"

typedef struct Trace Trace;

typedef enum TraceForm {
    TRACE_TEXT,
    TRACE_PAGE, /* One HTML file that needs nothing else. */
} TraceForm;

/* Watches every schedule that the context runs from now on. */
Trace *trace_start(Context *context, TraceForm form);
/* Stops watching, appends what was seen to `out`, and frees the trace. Returns whether any schedule
 * ran. */
bool trace_finish(Trace *trace, Text *out);

#endif
