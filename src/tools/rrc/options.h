/* The command line of rrc. */
#ifndef RRC_TOOLS_RRC_OPTIONS_H
#define RRC_TOOLS_RRC_OPTIONS_H

#include "pipeline/options.h"

typedef enum Command {
    COMMAND_BUILD,
    COMMAND_RUN,
    COMMAND_CHECK,
    COMMAND_TUNE,
    COMMAND_EXPLAIN,
    COMMAND_HELP,
    COMMAND_VERSION,
} Command;

typedef struct CommandLine {
    const char *program; /* How rrc itself was called. */
    Command command;
    const char *input, *output, *depfile;
    bool is_object_by_default; /* Neither a flag nor the output's name gave the stage. */
    Words arguments;           /* For the program that `run` starts. */
    CompileOptions compile;    /* Without the client and the back end. */

    double budget;  /* The seconds for which `tune` searches and `check` waits. */
    int64_t extent; /* What `check` and `tune` pass for each `?`. */

    const char *linker;
    Words link_arguments, link_libraries;

    Arena arena; /* Holds the vectors above. */
} CommandLine;

/* Returns false after printing what is wrong. Either way, the caller frees the arena. */
MUST_USE bool command_line_read(char **argv, CommandLine *line);

/* Returns false after printing an error if writing `output`, which may be NULL, would destroy
 * `input`. */
MUST_USE bool spares_file(const char *output, const char *input);

#endif
