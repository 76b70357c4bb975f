/* The machine that the options describe, as LLVM knows it. */
#ifndef RRC_LOWER_EMIT_LLVM_TARGET_H
#define RRC_LOWER_EMIT_LLVM_TARGET_H

#include "lower/codegen.h"

#include <llvm-c/TargetMachine.h>

#define RISCV_BASE_FEATURES "+m,+a,+f,+d,+c,+zicsr,+zifencei"

/* Takes over a message that LLVM made. The context owns the copy. */
const char *keep_message(Context *context, char *message);
/* Takes over a message that LLVM made, and returns false. */
bool report_llvm_error(Context *context, const char *what, char *message);

/* Whether the code is for the very processor that rrc runs on. */
bool is_for_host(const CodegenOptions *options);
/* The features for a function that names its own processor, and none of them. */
const char *features_of_named_cpu(Context *context, const CodegenOptions *options);

/* Returns NULL after an error. From here on, a fatal error in LLVM ends the process with status 2.
 */
LLVMTargetMachineRef create_machine(Context *context, const CodegenOptions *options);
/* Gives the module the machine's triple and layout, or reports that we cannot compile for it. */
MUST_USE bool set_target(Context *context, LLVMModuleRef module, LLVMTargetMachineRef machine);
/* Appends the module's object or assembly. */
MUST_USE bool generate_code(Context *context, LLVMTargetMachineRef machine, LLVMModuleRef module,
                            LLVMCodeGenFileType form, Text *out);

#endif
