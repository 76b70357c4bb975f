/* The back end on LLVM-C: from the llvm dialect, through LLVM's optimizer, to text or an object. */
#ifndef RRC_LOWER_LLVM_EMITTER_EMITTER_H
#define RRC_LOWER_LLVM_EMITTER_EMITTER_H

#include "ir/op.h"
#include "lower/codegen.h"

typedef enum NativeForm {
    NATIVE_LLVM_IR,
    NATIVE_ASSEMBLY,
    NATIVE_OBJECT,
} NativeForm;

/* Give one of the two. */
typedef struct NativeInput {
    const Op *module;      /* Verified, and as the descent leaves it. */
    const Source *llvm_ir; /* In LLVM's own syntax. */
} NativeInput;

/* Appends the result to `out`. Returns false after reporting an error. */
MUST_USE bool emit_native(Context *context, NativeInput input, const CodegenOptions *options,
                          NativeForm form, Text *out);

/* Such as "22.1.8". */
const char *native_backend_version(void);

#endif
