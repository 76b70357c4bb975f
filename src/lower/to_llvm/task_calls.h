/* Hands the calls of tasks, which lower/threads/threads.h describes, to the runtime. */
#ifndef RRC_LOWER_TO_LLVM_TASK_CALLS_H
#define RRC_LOWER_TO_LLVM_TASK_CALLS_H

#include "ir/rewriter.h"

/* Needs the llvm dialect. Each such call stores what its task captures in a struct, and calls
 * __reussir_parallel() with a function that unpacks that. */
void dispatch_task_calls(Rewriter *rw, Op *module);

#endif
