/* Whether two runs did the same. */
#ifndef RRC_TOOLS_RRC_CHECK_COMPARE_H
#define RRC_TOOLS_RRC_CHECK_COMPARE_H

#include "tools/rrc/check/experiments.h"

/* How far each float of the reference may be off, in the order in which they come. One that is
 * missing or 0 must be the same bit for bit, as all else must. */
typedef VEC(double) ToleranceVec;
typedef struct Tolerances {
    ToleranceVec output, errors, record;
} Tolerances;

/* Fills in the finding's difference and errors. Returns whether a larger tolerance could remove the
 * difference. */
bool compare_observations(const Experiment *experiment, const Observation *scheduled,
                          Tolerances *tolerances, Finding *finding);

/* Allows each float twice the distance by which a perturbed run has moved it. */
void widen_tolerances(const Experiment *experiment, const Observation *perturbed,
                      Tolerances *tolerances);
void tolerances_free(Tolerances *tolerances);

/* How a run with that status ended, such as "panics". */
void append_ending(Text *out, int status);

#endif
