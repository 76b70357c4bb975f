/* The machine that the options describe, as LLVM knows it. */
#ifndef RRC_LOWER_LLVM_EMITTER_TARGET_H
#define RRC_LOWER_LLVM_EMITTER_TARGET_H

#include "lower/codegen.h"

#include <llvm-c/TargetMachine.h>

/* Takes over a message that LLVM made, and returns false. */
bool report_llvm_error(Context *context, const char *what, char *message);

/* Returns NULL after an error. From here on, a fatal error in LLVM ends the process with status 2.
 */
LLVMTargetMachineRef create_machine(Context *context, const CodegenOptions *options);
/* Gives the module the machine's triple and layout, or reports that we cannot compile for it. */
MUST_USE bool set_target(Context *context, LLVMModuleRef module, LLVMTargetMachineRef machine);
/* Appends the module's object or assembly. */
MUST_USE bool generate_code(Context *context, LLVMTargetMachineRef machine, LLVMModuleRef module,
                            LLVMCodeGenFileType form, Text *out);

#endif
