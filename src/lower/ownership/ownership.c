#include "lower/ownership/ownership.h"

#include "dialect/llvm/llvm.h"
#include "dialect/reussir/reussir.h"
#include "lower/ownership/passes.h"
#include "lower/ownership/verifier/verifier.h"

void register_ownership(Context *context)
{
    static const Pass *const passes[] = {
        &lower_structure_pass,
        &outline_closures_pass,
        &fuse_creates_pass,
        &inline_closures_pass,
        &cancel_counts_pass,
        &prefetch_trees_pass,
        &infer_borrows_pass,
        &trmc_pass,
        &merge_callees_pass,
        &lower_closures_pass,
        &fuse_destructuring_pass,
        &reuse_tokens_pass,
        &expand_counts_pass,
        &unroll_recursion_pass,
        &merge_tail_calls_pass,
        &verify_ownership_pass,
        NULL,
    };
    context_add_dialect(context, &reussir_dialect);
    context_add_dialect(context, &llvm_dialect);
    passes_register(context, passes);
}
