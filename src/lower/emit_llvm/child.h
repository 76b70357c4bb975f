/* Trying something in a child process first. LLVM-C cannot be asked whether it knows a target: it
 * warns on standard error about some, and crashes on others. */
#ifndef RRC_LOWER_EMIT_LLVM_CHILD_H
#define RRC_LOWER_EMIT_LLVM_CHILD_H

#include "support/text.h"

/* Appends to `said` what `act` writes to standard error, which is not shown. Returns false if it
 * crashed. Where no process can be started, it says nothing and returns true. */
MUST_USE bool survives_in_child(void (*act)(const void *data), const void *data, Text *said);

#endif
