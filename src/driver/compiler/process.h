/* Running other programs. Arguments go to them as they are: no shell ever sees one. */
#ifndef RRC_DRIVER_COMPILER_PROCESS_H
#define RRC_DRIVER_COMPILER_PROCESS_H

#include "support/base.h"

/* `arguments` ends with NULL. Waits, and gives the status as a shell would: 128 + N for signal N.
 * Returns false after printing why the program could not be started. */
MUST_USE bool process_run(const char *const *arguments, int *status);

#endif
