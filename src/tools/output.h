/* Output files appear whole or not at all: each is written beside its destination under another
 * name, and renamed once it is complete. A symbolic link is followed, and a device or a pipe is
 * written directly. */
#ifndef RRC_TOOLS_OUTPUT_H
#define RRC_TOOLS_OUTPUT_H

#include "support/text.h"

#include <stdio.h>

/* Creates an empty file in the folder of `path`, or in temporary_folder() if that is NULL.
 * It is removed when the process ends, even by a signal. Returns NULL on failure, and then
 * errno says why. */
const char *temporary_file(const char *path, const char *suffix);
const char *temporary_folder(void);
/* Removes them now. A process removes only its own, not those that it inherited through fork(). */
void remove_temporaries(void);

/* An output that is written in parts. Start with `{.path = ...}`; "-" is standard output. */
typedef struct Output {
    const char *path;
    bool is_executable;
    const char *temporary;
    FILE *file;
    int error; /* The errno of the first failure, which output_finish() reports. */
} Output;

void output_append(Output *output, Str part);

/* All of these return false on failure, and then errno says why. */

/* Writes the last part. */
MUST_USE bool output_finish(Output *output, Str part);
/* Writes an output in one part. */
MUST_USE bool output_write(const char *path, Str contents);
/* Writes in place; for temporary files. */
MUST_USE bool file_overwrite(const char *path, Str contents);
/* Appends a file's bytes to `contents`. */
MUST_USE bool file_append_to(const char *path, Text *contents);

#endif
