#include "rewrites/vector/passes.h"

#include "dialect/vector/vector.h"
#include "passes/greedy.h"
#include "passes/pass.h"
#include "rewrites/vector/lowering.h"
#include "rewrites/vector/to_scf.h"

static bool split_transfer(Rewriter *rw, Op *op, const void *options)
{
    return transfer_to_scf(rw, op, options);
}

static bool run_vector_to_scf(PassRun *run)
{
    TransferLoopOptions options = {pass_integer(run, "target-rank"), pass_flag(run, "full-unroll"),
                                   .lower_tensors = pass_flag(run, "lower-tensors")};
    static const Pattern prints[] = {{VECTOR_PRINT, "print-to-scf", print_to_scf}, {0}};
    PatternSet patterns = {0};
    pattern_set_add_bound(&patterns, VECTOR_TRANSFER_READ, "transfer-to-scf", split_transfer,
                          &options);
    pattern_set_add_bound(&patterns, VECTOR_TRANSFER_WRITE, "transfer-to-scf", split_transfer,
                          &options);
    pattern_set_add(&patterns, prints);
    apply_and_free_patterns(run->rw, run->root, &patterns, (GreedyOptions){0});
    return true;
}

static bool run_lower_vectors(PassRun *run)
{
    return lower_vectors(run->rw, run->root);
}

static const PassOption to_scf_options[] = {
    {"full-unroll", OPTION_FLAG, NULL, "Build one transfer for each row, rather than a loop."},
    {"target-rank", OPTION_INTEGER, "1", "The highest rank of the transfers that are left."},
    {"lower-tensors", OPTION_FLAG, NULL, "Split the transfers on tensors too."},
    {0},
};

static const Pass *const passes[] = {
    &(const Pass){"convert-vector-to-scf",
                  "Turns transfers of several dimensions, and prints of vectors, into loops.",
                  .options = to_scf_options, .run = run_vector_to_scf,
                  .title = "ConvertVectorToSCF"},
    &(const Pass){"rrc-lower-vectors",
                  "Needs IR without tensors, and leaves only vectors of rank 1 and the ops on them "
                  "that have machine code.",
                  "builtin.module", .run = run_lower_vectors},
    NULL,
};

void register_vector_passes(Context *context)
{
    passes_register(context, passes);
}
