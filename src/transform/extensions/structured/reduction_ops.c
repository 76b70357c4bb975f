/* The ops that make part of a reduction parallel. */
#include "rewrites/linalg/legality.h"
#include "rewrites/linalg/tiling/reduction.h"
#include "transform/extensions/structured/tiling_ops.h"
#include "transform/interpreter/dialect.h"
#include "transform/interpreter/syntax.h"

/* NULL, or a message that MLIR reports at the payload op. */
static const char *find_payload_error(const Op *target, IntList sizes)
{
    for (size_t i = 0; i < sizes.count && i < structured_loop_count(target); i++)
        if (sizes.items[i] != 0 && structured_iterator(target, i) == ITERATOR_PARALLEL)
            return "tiling parallel dimensions is not supported with partial reduction tiling "
                   "strategies";
    for (size_t i = 0; i < target->result_count; i++)
        if (!structured_combiner(target, i))
            return "Failed to get an identity value for the reduction operation.";
    return NULL;
}

/* The results are a fill for each init, the tile, a merge for each init, and the loop. */
static Outcome tile_target(Interp *interp, const Op *self, Op *target, TilingOptions options,
                           const char *message)
{
    if (!op_is_structured(target))
        return fail_silenceably(interp, target,
                                "Operation should implement PartialReductionOpInterface");
    size_t count = op_inits(target).count;
    if (self->result_count != (2 * count) + 2)
        return fail_definitely(
            interp, self,
            "application of %s expected to produce %u results (actually produced %zu).",
            op_name(self), self->result_count, (2 * count) + 2);
    IntList given = listed_ints(
        op_attr(self, options.kind == TILE_WITH_THREADS ? "num_threads" : "tile_sizes"));
    const char *complaint = find_payload_error(target, given);
    if (complaint) {
        announce_verdict(interp, self, target, VERDICT_REFUSED);
        fail_silenceably(interp, target, "'%s' op %s", op_name(target), complaint);
        failure_note(interp, op_place(self), "%s", message);
        return OUTCOME_SILENCEABLE;
    }
    Mixed *sizes = ARENA_ARRAY(interp_arena(interp), Mixed, given.count);
    for (size_t i = 0; i < given.count; i++)
        sizes[i] = mixed_int(given.items[i]);
    options.sizes = (MixedList){sizes, given.count};
    PartialReduction made;
    if (!tile_reduction(interp_editor(interp), target, options,
                        listed_ints(op_attr(self, "reduction_dims")), &made))
        return conclude_rewrite(interp, self, target, false, message);
    for (size_t i = 0; i < count; i++) {
        interp_add_op(interp, self, i, made.fills[i]);
        interp_add_op(interp, self, count + 1 + i, made.merges[i]);
    }
    interp_add_op(interp, self, count, made.partial);
    interp_add_op(interp, self, (2 * count) + 1, made.loop);
    return conclude_rewrite(interp, self, target, true, message);
}

static Outcome apply_tile_using_for(Interp *interp, const Op *self, Op *target)
{
    return tile_target(interp, self, target, (TilingOptions){.kind = TILE_WITH_FOR},
                       "failed to tile using partial reduction");
}

static Outcome apply_tile_using_forall(Interp *interp, const Op *self, Op *target)
{
    bool counts_threads = op_ints_attr(self, "num_threads").count != 0;
    TilingOptions options = {.kind = counts_threads ? TILE_WITH_THREADS : TILE_WITH_FORALL,
                             .mapping = op_attr(self, "mapping")};
    return tile_target(interp, self, target, options, "could not tile reduction");
}

static Outcome apply_split_reduction(Interp *interp, const Op *self, Op *target)
{
    if (!op_is_structured(target))
        return fail_on_wrong_op(interp, self, target);
    SplitOptions options = {
        .kind = op_has_attr(self, "use_scaling_algorithm") ? SPLIT_BY_SCALING
                : op_has_attr(self, "inner_parallel")      ? SPLIT_INNER_PARALLEL
                                                           : SPLIT_OUTER_PARALLEL,
        .factor = op_int_attr(self, "split_factor"),
        .position = op_int_attr(self, "insert_split_dimension"),
        .allocates = op_has_attr(self, "use_alloc"),
    };
    PartialReduction made;
    bool applied = split_reduction(interp_editor(interp), target, options, &made);
    if (applied) {
        interp_add_op(interp, self, 0, value_op(values_at(op_inits(made.fills[0]), 0)));
        interp_add_op(interp, self, 1, made.fills[0]);
        interp_add_op(interp, self, 2, made.partial);
        interp_add_op(interp, self, 3, made.merges[0]);
    }
    return conclude_rewrite(interp, self, target, applied, "failed to apply");
}

#define OPS_FILE "transform/extensions/structured/reduction_ops.def"
#include "ir/define_ops.h"

const Dialect reduction_extension = {TILING_EXTENSION, .ops = ops};
