/* What rrc says on standard error, and how it exits. */
#ifndef RRC_TOOLS_RRC_MESSAGES_H
#define RRC_TOOLS_RRC_MESSAGES_H

#include "support/text.h"

typedef enum Status {
    STATUS_SUCCESS = 0,
    STATUS_SOURCE_ERROR = 1,
    STATUS_FAILURE = 2,   /* All the rest: usage, files, schedules, linking. */
    STATUS_DIFFERENT = 3, /* `rrc check` found that a schedule changes a result. */
} Status;

/* Prints "error: ..." and returns false. */
PRINTF_LIKE(1, 2) bool complain(const char *format, ...);

/* Says why, from errno, and returns false. */
bool fail_to_write(const char *path);
bool fail_to_write_temporary(void);
/* output_write(), which says why it fails. */
MUST_USE bool write_file(const char *path, Str contents);

#endif
