/* The ops that reason about the bounds of indices. */
#include "dialect/affine/affine.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "rewrites/loops/buffers.h"
#include "rewrites/loops/min_max.h"
#include "rewrites/tensor/tensor_rewrites.h"
#include "transform/extensions/structured/structured.h"
#include "transform/interpreter/dialect.h"

#define OP DECLARE_OP
#include "transform/extensions/structured/bound_ops.def"
#undef OP

/* ---- Minima and maxima ---- */

static bool verify_bounded(const Op *op)
{
    static const char *const sides[][2] = {{"lower", "lower_bounds"}, {"upper", "upper_bounds"}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        size_t count = op_ints_attr(op, sides[i][1]).count;
        if (count != op->operand_count - 1)
            return op_fail(op, "incorrect number of %s bounds, expected %u but found %zu",
                           sides[i][0], op->operand_count - 1, count);
    }
    return true;
}

static Outcome fail_at(Interp *interp, const Op *self, const char *message, const Op *op,
                       const char *role)
{
    fail_definitely(interp, self, "%s", message);
    failure_note(interp, op_place(op), "%s", role);
    return OUTCOME_DEFINITE;
}

static Outcome require_extrema(Interp *interp, const Op *self, const Map *ranges)
{
    EntityList targets = interp_operand(interp, self, 0);
    for (size_t i = 0; i < targets.count; i++) {
        const Op *op = targets.items[i].op;
        if (!op_is(op, AFFINE_MIN) && !op_is(op, AFFINE_MAX))
            return fail_at(interp, self, "target must be affine.min or affine.max", op,
                           "target op");
        if (map_has(ranges, op_result(op, 0)))
            return fail_at(interp, self, "target op result must not be constrained", op,
                           "target/constrained op");
    }
    return OUTCOME_SUCCESS;
}

static Outcome read_ranges(Interp *interp, const Op *self, Map *ranges)
{
    for (size_t i = 1; i < self->operand_count; i++) {
        AssumedRange *range = ARENA_NEW(interp_arena(interp), AssumedRange);
        *range = (AssumedRange){op_ints_attr(self, "lower_bounds").items[i - 1],
                                op_ints_attr(self, "upper_bounds").items[i - 1]};
        EntityList bounded = interp_operand(interp, self, i);
        for (size_t k = 0; k < bounded.count; k++) {
            const Op *op = bounded.items[k].op;
            if (op->result_count != 1 || op_result_type(op)->kind != TYPE_INDEX)
                return fail_at(interp, self,
                               "expected bounded value handle to point to one or multiple "
                               "single-result index-typed ops",
                               op, "multiple/non-index result");
            map_put(ranges, op_result(op, 0), range);
        }
    }
    return OUTCOME_SUCCESS;
}

static Outcome apply_bounded(Interp *interp, const Op *self)
{
    Map ranges = {0};
    Outcome outcome = read_ranges(interp, self, &ranges);
    if (outcome == OUTCOME_SUCCESS)
        outcome = require_extrema(interp, self, &ranges);
    EntityList targets = interp_operand(interp, self, 0);
    for (size_t i = 0; outcome == OUTCOME_SUCCESS && i < targets.count; i++)
        resolve_within(interp_rewriter(interp), editor_ranges(interp_editor(interp)),
                       targets.items[i].op, &ranges);
    map_free(&ranges);
    return outcome;
}

static Outcome apply_min_max(Interp *interp, const Op *self)
{
    if (require_extrema(interp, self, &(Map){0}) != OUTCOME_SUCCESS)
        return OUTCOME_DEFINITE;
    EntityList targets = interp_operand(interp, self, 0);
    bool changes = false;
    for (size_t i = 0; i < targets.count; i++)
        changes |= simplify_extremum(interp_rewriter(interp), editor_ranges(interp_editor(interp)),
                                     targets.items[i].op);
    return changes
               ? OUTCOME_SUCCESS
               : fail_silenceably(interp, self,
                                  "the transform failed to simplify any of the target operations");
}

/* ---- Sizes that do not vary ---- */

static Outcome apply_independent(Interp *interp, const Op *self, Op *target)
{
    bool takes_buffers = op_is(self, TRANSFORM_MEMREF_LOOP_INDEPENDENT);
    const Op *loop = target;
    for (int64_t i = 0; i < op_int_attr(self, "num_loops"); i++) {
        loop = op_enclosing(loop, SCF_FOR);
        if (!loop)
            return fail_at_target(interp, self, target,
                                  arena_format(interp_arena(interp),
                                               "could not find %lld-th enclosing loop",
                                               (long long)i));
    }
    if (takes_buffers ? !op_is(target, MEMREF_ALLOCA)
                      : !op_is(target, TENSOR_EMPTY) && !op_is(target, TENSOR_PAD))
        return fail_at_target(interp, self, target, "unsupported target op");
    Op *result = (takes_buffers ? make_size_invariant
                                : make_tensor_size_invariant)(interp_editor(interp), target, loop);
    return conclude_with(interp, self, target, result, "could not make target op loop-independent");
}

#define OPS_FILE "transform/extensions/structured/bound_ops.def"
#include "ir/define_ops.h"

const Dialect bound_extension = {TRANSFORM_EXTENSION, .ops = ops};
