/* Diagnostics are values collected in a sink. Whoever owns the sink decides what becomes of them:
 * the driver prints them, a transform op may drop those of the ops inside it, a test inspects
 * them. */
#ifndef RRC_SUPPORT_DIAG_H
#define RRC_SUPPORT_DIAG_H

#include "support/source.h"

typedef enum Severity {
    SEVERITY_NOTE,
    SEVERITY_REMARK,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
} Severity;

typedef struct Diag {
    Severity severity;
    Place place;
    Text message;
    Text label; /* Shown at the underlined text, to add detail to `message`. */
    VEC(struct Diag *) notes;
} Diag;

/* A zeroed sink is empty and ready. */
typedef struct DiagSink {
    VEC(Diag *) diags;
} DiagSink;

/* Each adds a diagnostic and returns it, so that notes can follow. The sink owns it. */
PRINTF_LIKE(3, 4) Diag *diag_error(DiagSink *sink, Place place, const char *format, ...);
PRINTF_LIKE(3, 4) Diag *diag_warning(DiagSink *sink, Place place, const char *format, ...);
PRINTF_LIKE(3, 4) Diag *diag_remark(DiagSink *sink, Place place, const char *format, ...);
PRINTF_LIKE(4, 0)
Diag *diag_report(DiagSink *sink, Severity severity, Place place, const char *format,
                  va_list arguments);
PRINTF_LIKE(3, 4) Diag *diag_note(Diag *diag, Place place, const char *format, ...);

bool diag_sink_has_error(const DiagSink *sink);
/* Appends all of `from` to `into`, and leaves `from` empty. */
void diag_sink_move(DiagSink *from, DiagSink *into);
/* Drops every diagnostic and frees the sink's memory. */
void diag_sink_clear(DiagSink *sink);

const char *severity_name(Severity severity);

/* "file:line:column: error: message", the line, and a caret: MLIR's form. */
void diag_render_plain(const Diag *diag, Text *out);
/* "Error: message" above a framed excerpt: the form for Reussir source. Columns count characters.
 */
void diag_render_framed(const Diag *diag, bool color, Text *out);

#endif
