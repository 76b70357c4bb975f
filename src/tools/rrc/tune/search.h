/* Which selection to try next. The search is best-first: it varies one choice of the fastest
 * selection that still has an untried neighbour, so that given time it tries them all. Before that,
 * each region of a `transform.tune.alternatives` gets one try. */
#ifndef RRC_TOOLS_RRC_TUNE_SEARCH_H
#define RRC_TOOLS_RRC_TUNE_SEARCH_H

#include "tools/rrc/tune/choices.h"

/* From the best to the worst. */
typedef enum AttemptStatus {
    ATTEMPT_MEASURED,
    ATTEMPT_REFUSED,
    ATTEMPT_WRONG,
    ATTEMPT_CRASHED,
    ATTEMPT_TOO_SLOW,
    ATTEMPT_STATUS_COUNT,
} AttemptStatus;

typedef struct Attempt {
    size_t *selection;
    bool *was_asked; /* For each choice. One in a region that does not run is not asked. */
    AttemptStatus status;
    double seconds;
    const char *reason; /* For any other status than ATTEMPT_MEASURED. */
} Attempt;

/* Start with `{.choices = ...}`, and free the arena. */
typedef struct TuneSearch {
    const Choices *choices;
    VEC(Attempt) attempts; /* The best first. */
    Arena arena;
} TuneSearch;

/* Makes an attempt with an untried selection. Returns false if there is none. */
MUST_USE bool search_propose(TuneSearch *search, Attempt *attempt);
/* Records an attempt that now has a status. If it has been made before, the faster time is kept. */
void search_learn(TuneSearch *search, Attempt attempt);

#endif
