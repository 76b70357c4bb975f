/* Running other programs. Arguments go to them as they are: no shell ever sees one. */
#ifndef RRC_DRIVER_COMPILER_PROCESS_H
#define RRC_DRIVER_COMPILER_PROCESS_H

#include "support/text.h"

#include <sys/types.h>

/* A status is as a shell gives it: 128 + N for signal N. */
enum {
    PROCESS_SIGNALLED = 128,
    PROCESS_OVERTIME = -1,
};

/* In both, `arguments` ends with NULL. They wait for the program, and return false after printing
 * why it could not be started. */

MUST_USE bool process_run(const char *const *arguments, int *status);
/* The program gets no input. Its output is appended to `output` and its errors are dropped. After
 * `seconds`, unless that is 0, it is killed. */
MUST_USE bool process_capture(const char *const *arguments, double seconds, Text *output,
                              int *status);

/* Appends what arrives through a pipe until it is closed. Returns false if `seconds` pass first,
 * unless that is 0, or if a signal is caught. */
MUST_USE bool pipe_drain(int descriptor, double seconds, Text *contents);
int process_wait(pid_t child);
/* The processor time of all the children that have been waited for. */
double process_children_seconds(void);

#endif
