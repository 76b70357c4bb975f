/* The passes of bufferization. */
#include "dialect/tensor/tensor.h"
#include "passes/canonicalize.h"
#include "passes/cse.h"
#include "passes/pass.h"
#include "rewrites/bufferize/bufferize.h"
#include "rewrites/bufferize/whole_module.h"

/* ---- one-shot-bufferize ---- */

static const PassOption one_shot_options[] = {
    {"allow-return-allocs-from-loops", OPTION_FLAG, NULL,
     "Let an iteration hand on another buffer than it was given."},
    {"allow-unknown-ops", OPTION_FLAG, NULL, "Leave the ops that cannot be bufferized on tensors."},
    {"analysis-heuristic", OPTION_TEXT, "bottom-up",
     "Of two writes that conflict, the later stays in place; with `top-down`, the earlier."},
    {"buffer-alignment", OPTION_INTEGER, "64", "The alignment of new buffers, in bytes."},
    {"bufferize-function-boundaries", OPTION_FLAG, NULL, "Also convert signatures and calls."},
    {"copy-before-write", OPTION_FLAG, NULL, "Give every write a new buffer."},
    {"dialect-filter", OPTION_LIST, NULL, "Bufferize the ops of these dialects only."},
    {"function-boundary-type-conversion", OPTION_TEXT, "infer-layout-map",
     "The layouts in signatures; or `identity-layout-map` or `fully-dynamic-layout-map`."},
    {"must-infer-memory-space", OPTION_FLAG, NULL, "Never fall back on the default memory space."},
    {"no-analysis-func-filter", OPTION_LIST, NULL, "The functions that copy before every write."},
    {"test-analysis-only", OPTION_FLAG, NULL,
     "Only mark the operands that would be used in place."},
    {"unknown-type-conversion", OPTION_TEXT, "fully-dynamic-layout-map",
     "The layout of a tensor that is not bufferized; or `identity-layout-map`."},
    {"use-encoding-for-memory-space", OPTION_FLAG, NULL,
     "Take a tensor's encoding for its memory space."},
    {0},
};

/* The position of the option's value among `choices`, which end with NULL; -1 after an error. */
static int choice_of(const PassRun *run, const char *option, const char *const *choices)
{
    for (int i = 0; choices[i]; i++)
        if (strcmp(pass_text(run, option), choices[i]) == 0)
            return i;
    Diag *error = error_at(run->context, UNKNOWN_LOCATION, "%s cannot be '%s'; it takes ", option,
                           pass_text(run, option));
    for (int i = 0; choices[i]; i++)
        text_format(&error->message, "%s%s", i == 0 ? "" : ", ", choices[i]);
    return -1;
}

static bool read_choices(const PassRun *run, BufferizeOptions *options)
{
    static const char *const layouts[] = {
        [LAYOUT_INFERRED] = "infer-layout-map",
        [LAYOUT_DENSE] = "identity-layout-map",
        [LAYOUT_STRIDED] = "fully-dynamic-layout-map",
        NULL,
    };
    static const char *const orders[] = {"bottom-up", "top-down", NULL};
    int boundary = choice_of(run, "function-boundary-type-conversion", layouts);
    int unknown =
        boundary < 0 ? -1 : choice_of(run, "unknown-type-conversion", layouts + LAYOUT_DENSE);
    int order = unknown < 0 ? -1 : choice_of(run, "analysis-heuristic", orders);
    if (order < 0)
        return false;
    options->boundary_layout = (LayoutChoice)boundary;
    options->unknown_layout = (LayoutChoice)(LAYOUT_DENSE + unknown);
    options->is_top_down = order == 1;
    return true;
}

static bool run_one_shot(PassRun *run)
{
    bool must_infer = pass_flag(run, "must-infer-memory-space");
    bool uses_encoding = pass_flag(run, "use-encoding-for-memory-space");
    BufferizeOptions options = {
        .crosses_functions = pass_flag(run, "bufferize-function-boundaries"),
        .allows_unknown_ops = pass_flag(run, "allow-unknown-ops"),
        .allows_loop_allocations = pass_flag(run, "allow-return-allocs-from-loops"),
        .copies_on_write = pass_flag(run, "copy-before-write"),
        .only_annotates = pass_flag(run, "test-analysis-only"),
        .space = must_infer      ? SPACE_REFUSED
                 : uses_encoding ? SPACE_FROM_ENCODING
                                 : SPACE_DEFAULT,
        .alignment = pass_integer(run, "buffer-alignment"),
        .dialects = pass_list(run, "dialect-filter"),
        .unanalyzed_functions = pass_list(run, "no-analysis-func-filter"),
    };
    if (must_infer && uses_encoding)
        return op_fail_plain(run->root,
                             "only one of 'must-infer-memory-space' and "
                             "'use-encoding-for-memory-space' are allowed in one-shot-bufferize");
    if (options.alignment < 0 ||
        (options.alignment && !is_power_of_two((uint64_t)options.alignment)))
        return op_fail_plain(run->root, "buffer-alignment must be 0 or a power of two");
    return read_choices(run, &options) && bufferize(run->rw, run->root, &options);
}

/* ---- The passes without options ---- */

static bool run_eliminate_empty_tensors(PassRun *run)
{
    eliminate_empty_tensors(run->rw, run->root);
    return true;
}

static bool run_empty_to_alloc(PassRun *run)
{
    OpVec empties = {0};
    op_collect(run->root, TENSOR_EMPTY, &empties);
    for (size_t i = 0; i < empties.count; i++)
        empty_tensor_to_allocation(run->rw, empties.items[i]);
    vec_free(&empties);
    return true;
}

static bool run_hoisting(PassRun *run)
{
    hoist_allocations(run->rw, run->root);
    return true;
}

static bool run_bound_stack(PassRun *run)
{
    bound_stack(run->rw, run->root);
    return true;
}

static bool run_deallocation(PassRun *run)
{
    return deallocate_buffers_late(run->rw, run->root);
}

static bool run_lower_buffer_ops(PassRun *run)
{
    return lower_buffer_ops(run->rw, run->root);
}

static bool run_deallocation_pipeline(PassRun *run)
{
    canonicalize(run->rw, run->root);
    if (!run_deallocation(run))
        return false;
    lower_deallocations(run->rw, run->root);
    canonicalize(run->rw, run->root);
    eliminate_common_subexpressions(run->rw, run->root);
    canonicalize(run->rw, run->root);
    return true;
}

static bool run_whole_module(PassRun *run)
{
    return bufferize_whole_module(run->rw, run->root);
}

static bool run_mark_boundaries(PassRun *run)
{
    mark_tensor_boundaries(run->rw, run->root);
    return true;
}

static bool run_accept_strides(PassRun *run)
{
    accept_any_strides(run->rw, run->root);
    return true;
}

static const Pass passes[] = {
    {"buffer-deallocation-pipeline",
     "Frees each heap buffer at the end of its block, and makes each returned buffer the caller's.",
     .run = run_deallocation_pipeline},
    {"buffer-loop-hoisting",
     "Moves allocations out of the sequential loops that do not hand them on.", .run = run_hoisting,
     .title = "BufferLoopHoistingPass"},
    {"bufferization-lower-deallocations",
     "Turns `bufferization.dealloc` and `bufferization.clone` into memref ops.",
     .run = run_lower_buffer_ops, .title = "LowerDeallocationsPass"},
    {"convert-bufferization-to-memref",
     "Turns `bufferization.dealloc` and `bufferization.clone` into memref ops.",
     .run = run_lower_buffer_ops, .title = "ConvertBufferizationToMemRefPass"},
    {"eliminate-empty-tensors",
     "Computes a tensor in the slice that it is inserted into, rather than in a `tensor.empty`.",
     .run = run_eliminate_empty_tensors, .title = "EmptyTensorEliminationPass"},
    {"empty-tensor-to-alloc-tensor",
     "Turns each `tensor.empty` into a `bufferization.alloc_tensor`.", .run = run_empty_to_alloc,
     .title = "EmptyTensorToAllocTensorPass"},
    {"one-shot-bufferize", "Gives each tensor a buffer, in place where no conflict forbids it.",
     .options = one_shot_options, .run = run_one_shot, .title = "OneShotBufferizePass"},
    {"ownership-based-buffer-deallocation",
     "The deallocation pipeline, without canonicalizing before and after.", .run = run_deallocation,
     .title = "OwnershipBasedBufferDeallocationPass"},
    {"rrc-accept-strides",
     "Lets the arguments that `rrc-bufferize` made of public functions' tensors have any strides.",
     "builtin.module", .run = run_accept_strides},
    {"rrc-bound-stack",
     "Keeps the `memref.alloca` ops in loops from taking ever more of the stack.", "builtin.module",
     .run = run_bound_stack},
    {"rrc-bufferize", "Leaves no tensor, and frees each buffer that it makes.", "builtin.module",
     .run = run_whole_module},
    {"rrc-mark-tensors",
     "Records which arguments and results are tensors, for `rrc-bufferize` after a schedule.",
     "builtin.module", .run = run_mark_boundaries},
};

void register_bufferization_passes(Context *context)
{
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        passes_register(context, (const Pass *const[]){&passes[i], NULL});
}
