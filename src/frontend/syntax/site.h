/* Spans of source text, called sites, and the diagnostics that point at them. */
#ifndef RRC_FRONTEND_SYNTAX_SITE_H
#define RRC_FRONTEND_SYNTAX_SITE_H

#include "ir/context.h"
#include "ir/location.h"

typedef struct Site {
    Source *source;
    uint32_t start, end;
} Site;

/* The state that all stages of the front end share. */
typedef struct Session {
    Context *context;
    Arena arena; /* Holds the syntax tree and the types. */
    size_t error_count, warning_count;
    DiagSink unshown; /* The errors after the first hundred, and likewise the warnings. */
} Session;

static inline Site site_join(Site first, Site last)
{
    return (Site){first.source, first.start, last.end};
}

static inline Str site_text(Site site)
{
    return (Str){site.source->text + site.start, site.end - site.start};
}

/* An empty Place for the built-in declarations, whose source the context does not own. */
Place site_place(Site site);

/* Whether the limit on errors is reached. Further ones are not shown, so there is no point in
 * searching for hints. */
bool session_is_full(const Session *session);

PRINTF_LIKE(3, 4) Diag *site_error(Session *session, Site site, const char *format, ...);
PRINTF_LIKE(3, 4) Diag *site_warning(Session *session, Site site, const char *format, ...);
/* "syntax error", with the detail on the label. */
PRINTF_LIKE(3, 4) Diag *syntax_error(Session *session, Site site, const char *format, ...);
/* "`feature` is not supported by this compiler" */
void refuse_feature(Session *session, Site site, const char *feature);
void report_duplicate(Session *session, const char *name, Site site, Site earlier);
/* Adds a note that has no place of its own. Does nothing if either is NULL. */
void note_hint(Diag *diag, const char *hint);
/* Adds "did you mean ...?" if something was near enough. */
void note_suggestion(Diag *diag, Suggestion suggestion);

#endif
