#include "frontend/site.h"

Place site_place(Site site)
{
    if (!site.source || site.source->id == 0)
        return (Place){0};
    return source_place(site.source, site.start, site.end);
}

Diag *site_error(Session *session, Site site, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diag *diag = diag_report(context_sink(session->context), SEVERITY_ERROR, site_place(site),
                             format, arguments);
    va_end(arguments);
    session->error_count++;
    return diag;
}

Diag *site_warning(Session *session, Site site, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diag *diag = diag_report(context_sink(session->context), SEVERITY_WARNING, site_place(site),
                             format, arguments);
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
