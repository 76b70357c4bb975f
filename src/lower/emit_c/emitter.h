/* The second back end: from the llvm dialect to one file of C11, for any 64-bit machine. */
#ifndef RRC_LOWER_EMIT_C_EMITTER_H
#define RRC_LOWER_EMIT_C_EMITTER_H

#include "ir/op.h"
#include "lower/codegen.h"

/* The module is verified, and in the llvm dialect alone. Appends to `out`, or returns false after
 * reporting an error. */
MUST_USE bool emit_c(const Op *module, const CodegenOptions *options, Text *out);

#endif
