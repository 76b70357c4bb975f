#include "frontend/syntax/site.h"

enum {
    MAX_MESSAGES = 100,
};

Place site_place(Site site)
{
    if (!site.source || site.source->id == 0)
        return (Place){0};
    return source_place(site.source, site.start, site.end);
}

bool session_is_full(const Session *session)
{
    return session->error_count > MAX_MESSAGES;
}

/* Word processors insert these marks. The lexer takes them for letters, so without this note the
 * error would only speak of an odd name. */
static void note_typography(Diag *diag, Site site)
{
    static const struct {
        const char *typographic, *plain;
    } marks[] = {{"“", "\""}, {"”", "\""}, {"‘", "'"}, {"’", "'"},
                 {"–", "-"},  {"—", "-"},  {"−", "-"}};
    for (size_t i = 0; site.source && i < COUNT_OF(marks); i++) {
        if (str_starts_with(site_text(site), marks[i].typographic))
            diag_note(diag, (Place){0}, "`%s` is a typographic mark; write `%s`",
                      marks[i].typographic, marks[i].plain);
    }
}

PRINTF_LIKE(4, 0)
static Diag *report(Session *session, Severity severity, Site site, const char *format,
                    va_list arguments)
{
    bool is_error = severity == SEVERITY_ERROR;
    size_t count = ++*(is_error ? &session->error_count : &session->warning_count);
    DiagSink *sink = context_sink(session->context);
    if (count == MAX_MESSAGES + 1)
        (is_error ? diag_error : diag_warning)(sink, (Place){0},
                                               "there are more than %d %s; the rest are not shown",
                                               MAX_MESSAGES, is_error ? "errors" : "warnings");
    return diag_report(count > MAX_MESSAGES ? &session->unshown : sink, severity, site_place(site),
                       format, arguments);
}

Diag *site_error(Session *session, Site site, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diag *diag = report(session, SEVERITY_ERROR, site, format, arguments);
    va_end(arguments);
    note_typography(diag, site);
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

void note_hint(Diag *diag, const char *hint)
{
    if (diag && hint)
        diag_note(diag, (Place){0}, "%s", hint);
}

void note_suggestion(Diag *diag, Suggestion suggestion)
{
    if (suggestion.best)
        diag_note(diag, (Place){0}, "did you mean `%s`?", suggestion.best);
}
