/* Whether two runs did the same. */
#ifndef RRC_DRIVER_TRIALS_COMPARE_H
#define RRC_DRIVER_TRIALS_COMPARE_H

#include "driver/trials/trial.h"

/* Fills in the finding's difference and largest error. With `floats_may_move`, a float may be off
 * by the cube root of its format's precision, relative to the reference or to 1 if that is larger:
 * far more than another order of summing explains, and far less than a wrong term. */
void compare_observations(const Experiment *experiment, const Observation *scheduled,
                          bool floats_may_move, Finding *finding);

/* How a run with that status ended, such as "panics". */
void append_ending(Text *out, int status);

#endif
