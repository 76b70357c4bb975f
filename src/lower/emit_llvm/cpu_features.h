/* Which features a processor has. LLVM-C has no call that says what a processor's name or a feature
 * implies. */
#ifndef RRC_LOWER_EMIT_LLVM_CPU_FEATURES_H
#define RRC_LOWER_EMIT_LLVM_CPU_FEATURES_H

#include "lower/codegen.h"

#include <llvm-c/TargetMachine.h>

enum {
    MAX_FEATURES_ASKED = 64,
};

/* Gives a bit for each name, which is set if the target has that feature. `machine`
 * is the target's. */
uint64_t find_features(const CodegenOptions *options, const Target *target,
                       LLVMTargetMachineRef machine, const char *const *names, size_t count);

/* The back end's `detect_target`. */
MUST_USE bool detect_target(Context *context, const CodegenOptions *options, Target *target);

#endif
