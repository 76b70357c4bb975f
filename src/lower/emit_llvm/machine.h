/* The machine that the options describe, as LLVM knows it. */
#ifndef RRC_LOWER_EMIT_LLVM_MACHINE_H
#define RRC_LOWER_EMIT_LLVM_MACHINE_H

#include "lower/codegen.h"

#include <llvm-c/TargetMachine.h>

/* Copies a message from LLVM into the context, and disposes of the original. */
const char *keep_message(Context *context, char *message);
/* Reports a message from LLVM as an error, disposes of it, and returns false. */
bool report_llvm_error(Context *context, const char *what, char *message);

/* Adds a `void name(void)`, and puts the builder in its empty body. */
LLVMValueRef begin_procedure(LLVMModuleRef module, LLVMBuilderRef builder, const char *name);

/* The target's triple, processor and features. The rest is what its architecture guarantees, which
 * is all that generating code needs; detect_target() finds out more. */
Target name_target(Context *context, const CodegenOptions *options);
/* The list of features `wanted`, with those that rrc always turns on or off for the target. */
const char *complete_features(Context *context, const CodegenOptions *options, const Target *target,
                              const char *wanted);

/* Returns NULL after reporting an error. From here on, a fatal error in LLVM ends the process with
 * status 2. */
LLVMTargetMachineRef create_machine(Context *context, const CodegenOptions *options,
                                    const Target *target);
/* Gives the module the machine's triple and layout, or reports that we cannot compile for it. */
MUST_USE bool set_target(Context *context, LLVMModuleRef module, LLVMTargetMachineRef machine);
/* Appends the module's object or assembly. */
MUST_USE bool generate_code(Context *context, LLVMTargetMachineRef machine, LLVMModuleRef module,
                            LLVMCodeGenFileType form, Text *out);

#endif
