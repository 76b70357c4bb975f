#include "frontend/site.h"

enum {
    MOST_MESSAGES = 100,
};

Place site_place(Site site)
{
    if (!site.source || site.source->id == 0)
        return (Place){0};
    return source_place(site.source, site.start, site.end);
}

bool session_is_full(const Session *session)
{
    return session->error_count > MOST_MESSAGES;
}

PRINTF_LIKE(4, 0)
static Diag *report(Session *session, Severity severity, Site site, const char *format,
                    va_list arguments)
{
    bool is_error = severity == SEVERITY_ERROR;
    size_t count = ++*(is_error ? &session->error_count : &session->warning_count);
    DiagSink *sink = context_sink(session->context);
    if (count == MOST_MESSAGES + 1)
        (is_error ? diag_error : diag_warning)(sink, (Place){0},
                                               "there are more than %d %s; the rest are not shown",
                                               MOST_MESSAGES, is_error ? "errors" : "warnings");
    return diag_report(count > MOST_MESSAGES ? &session->unshown : sink, severity, site_place(site),
                       format, arguments);
}

Diag *site_error(Session *session, Site site, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diag *diag = report(session, SEVERITY_ERROR, site, format, arguments);
    va_end(arguments);
    return diag;
}

Diag *site_warning(Session *session, Site site, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diag *diag = report(session, SEVERITY_WARNING, site, format, arguments);
    va_end(arguments);
    return diag;
}

Diag *syntax_error(Session *session, Site site, const char *format, ...)
{
    Diag *diag = site_error(session, site, "syntax error");
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&diag->label, format, arguments);
    va_end(arguments);
    return diag;
}

void refuse_feature(Session *session, Site site, const char *feature)
{
    site_error(session, site, "`%s` is not supported by this compiler", feature);
}

void report_duplicate(Session *session, const char *name, Site site, Site earlier)
{
    Diag *diag = site_error(session, site, "`%s` is defined more than once", name);
    diag_note(diag, site_place(earlier), "the first definition is here");
}

void note_suggestion(Diag *diag, Suggestion suggestion)
{
    if (suggestion.best)
        diag_note(diag, (Place){0}, "did you mean `%s`?", suggestion.best);
}
