/* What the files of the public API share. Its opaque types are the IR's own under other names, so
 * crossing the boundary is a cast. */
#ifndef RRC_API_HOST_H
#define RRC_API_HOST_H

#include "ir/rewriter.h"

#include <rrc/rrc.h>

struct RrcContext {
    Context *context;
    RrcDiagnosticHandler on_diagnostic;
    void *diagnostic_data;
    RrcOutputHandler on_output;
    void *output_data;
    unsigned depth;  /* Of calls into the library, through callbacks. */
    Map state_kinds; /* From the public kinds to the interpreter's. */
};

RrcContext *host_of(Context *context);

/* Around each call that may report. The outermost one delivers the diagnostics, since until then a
 * container may yet drop them. host_leave() returns `result`. */
void host_enter(Context *context);
bool host_leave(Context *context, bool result);
/* A whole call that only reports an error. Returns false. */
PRINTF_LIKE(3, 4) bool host_refuse(Context *context, Location location, const char *format, ...);

/* Verifies without reporting anything. */
bool is_valid(const Op *op);
/* Adds one definition to the Transform dialect, if its name is free and its strings are sound. */
MUST_USE bool add_transform_op(Context *context, const OpDef *def);

#endif
