#include "pipeline/registry.h"

#include "dialect/standard.h"
#include "lower/exports/exports.h"
#include "lower/kernel/kernel.h"
#include "lower/ownership/ownership.h"
#include "lower/threads/threads.h"
#include "lower/to_llvm/to_llvm.h"
#include "passes/generic.h"
#include "rewrites/bufferize/bufferize.h"
#include "rewrites/linalg/linalg_rewrites.h"
#include "rewrites/loops/loops.h"
#include "rewrites/memref/memref_patterns.h"
#include "rewrites/tensor/tensor_rewrites.h"
#include "rewrites/vector/passes.h"
#include "rewrites/vector/patterns/patterns.h"
#include "transform/transform.h"

void register_everything(Context *context)
{
    register_standard_dialects(context);
    register_to_llvm(context);
    register_generic_passes(context);
    register_loop_passes(context);
    register_linalg_passes(context);
    register_memref_passes(context);
    register_tensor_passes(context);
    register_vector_passes(context);
    register_vector_pattern_passes(context);
    register_bufferization_passes(context);
    register_transform(context);
    register_ownership(context);
    register_kernel_passes(context);
    register_thread_passes(context);
    register_export_passes(context);
}
