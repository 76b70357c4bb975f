/* Running other programs. Arguments go to them as they are: no shell ever sees one. */
#ifndef RRC_TOOLS_RRC_PROCESS_H
#define RRC_TOOLS_RRC_PROCESS_H

#include "support/text.h"
#include "support/vec.h"

#include <sys/types.h>

/* These add to a command that grows in `arena`. The second splits `text` at its spaces. */
void add_words(Arena *arena, Words *command, const char *const *words, size_t count);
void add_split_words(Arena *arena, Words *command, const char *text);

#define ADD_WORDS(arena, command, ...)                       \
    add_words(arena, command, (const char *[]){__VA_ARGS__}, \
              COUNT_OF(((const char *[]){__VA_ARGS__})))

/* A status is as a shell gives it: 128 + N for signal N. */
enum {
    PROCESS_CANNOT_RUN = 126,
    PROCESS_SIGNALLED = 128,
    PROCESS_OVERTIME = -1,
};

/* In these three, `arguments` ends with NULL. They wait for the program, and return false after
 * printing why it could not be started. */

/* As a shell does, this says so if the program crashes. */
MUST_USE bool process_run(const char *const *arguments, int *status);
/* Also fails unless the status is 0. `role` names the tool. `input` is a path, or NULL. */
MUST_USE bool run_tool(const char *role, const char *const *arguments, const char *input);
/* The program gets no input. Its output is appended to `output` and its errors are written to the
 * file `errors_path`. After `seconds`, unless that is 0, it is killed. */
MUST_USE bool process_capture(const char *const *arguments, double seconds, Text *output,
                              const char *errors_path, int *status);

/* Appends what arrives through a pipe until it is closed. Returns false if `seconds` pass first,
 * unless that is 0, or if a signal is caught. */
MUST_USE bool pipe_drain(int descriptor, double seconds, Text *contents);
int process_wait(pid_t child);
/* The processor time of all the children that have been waited for. */
double process_children_seconds(void);

#endif
