#include "support/diag.h"

PRINTF_LIKE(3, 0)
static Diag *diag_create(Severity severity, Place place, const char *format, va_list arguments)
{
    Diag *diag = xcalloc(1, sizeof(Diag));
    diag->severity = severity;
    diag->place = place;
    text_format_list(&diag->message, format, arguments);
    return diag;
}

static void diag_free(Diag *diag)
{
    for (size_t i = 0; i < diag->notes.count; i++)
        diag_free(diag->notes.items[i]);
    vec_free(&diag->notes);
    text_free(&diag->message);
    text_free(&diag->label);
    free(diag);
}

Diag *diag_report(DiagSink *sink, Severity severity, Place place, const char *format,
                  va_list arguments)
{
    Diag *diag = diag_create(severity, place, format, arguments);
    vec_push(&sink->diags, diag);
    return diag;
}

#define DEFINE_REPORTER(name, severity)                                     \
    Diag *name(DiagSink *sink, Place place, const char *format, ...)        \
    {                                                                       \
        va_list arguments;                                                  \
        va_start(arguments, format);                                        \
        Diag *diag = diag_report(sink, severity, place, format, arguments); \
        va_end(arguments);                                                  \
        return diag;                                                        \
    }

DEFINE_REPORTER(diag_error, SEVERITY_ERROR)
DEFINE_REPORTER(diag_warning, SEVERITY_WARNING)
DEFINE_REPORTER(diag_remark, SEVERITY_REMARK)

Diag *diag_note(Diag *diag, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diag *note = diag_create(SEVERITY_NOTE, place, format, arguments);
    va_end(arguments);
    vec_push(&diag->notes, note);
    return note;
}

bool diag_sink_has_error(const DiagSink *sink)
{
    for (size_t i = 0; i < sink->diags.count; i++) {
        if (sink->diags.items[i]->severity == SEVERITY_ERROR)
            return true;
    }
    return false;
}

void diag_sink_move(DiagSink *from, DiagSink *into)
{
    for (size_t i = 0; i < from->diags.count; i++)
        vec_push(&into->diags, from->diags.items[i]);
    vec_free(&from->diags);
}

void diag_sink_clear(DiagSink *sink)
{
    for (size_t i = 0; i < sink->diags.count; i++)
        diag_free(sink->diags.items[i]);
    vec_free(&sink->diags);
}

const char *severity_name(Severity severity)
{
    static const char *const names[] = {
        [SEVERITY_NOTE] = "note",
        [SEVERITY_REMARK] = "remark",
        [SEVERITY_WARNING] = "warning",
        [SEVERITY_ERROR] = "error",
    };
    return names[severity];
}
