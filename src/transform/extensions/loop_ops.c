/* The loop ops. Each is a thin adapter on a function of src/rewrites/loops. */
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/scf/scf.h"
#include "rewrites/loops/loops.h"
#include "transform/extensions/extensions.h"
#include "transform/interpreter/loop_outcome.h"
#include "transform/interpreter/syntax.h"
#include "transform/interpreter/types.h"

static Outcome fail_on_payload(Interp *interp, const Op *self, const Op *target,
                               const char *message)
{
    fail_silenceably(interp, self, "%s", message);
    failure_note(interp, op_place(target), "payload op");
    return OUTCOME_SILENCEABLE;
}

static uint64_t factor_of(const Op *self)
{
    return (uint64_t)op_int_attr(self, "factor");
}

static Outcome apply_unroll(Interp *interp, const Op *self, Op *target)
{
    bool is_affine = op_is(target, AFFINE_FOR);
    if (!is_affine && !op_is(target, SCF_FOR))
        return fail_on_payload(interp, self, target, "failed to unroll, incorrect type of payload");
    bool applied = (is_affine ? affine_loop_unroll : loop_unroll)(interp_editor(interp), target,
                                                                  factor_of(self));
    return conclude_rewrite(interp, self, target, applied, "failed to unroll");
}

static Outcome apply_jam(Interp *interp, const Op *self, Op *target)
{
    bool is_affine = op_is(target, AFFINE_FOR);
    if (!is_affine && !op_is(target, SCF_FOR))
        return fail_on_payload(interp, self, target,
                               "failed to unroll and jam, incorrect type of payload");
    LoopEditor *editor = interp_editor(interp);
    bool applied = is_affine ? affine_loop_jam(editor, target, factor_of(self))
                             : loop_jam(editor, target, factor_of(self), JAM_PROMOTING) != NULL;
    return conclude_rewrite(interp, self, target, applied, "failed to unroll and jam");
}

static Outcome apply_peel(Interp *interp, const Op *self, Op *target)
{
    bool is_front = attr_is_true(op_attr(self, "peel_front"));
    Op *peeled = (is_front ? loop_peel_first : loop_peel_last)(interp_editor(interp), target);
    if (peeled) {
        interp_add_op(interp, self, 0, target);
        interp_add_op(interp, self, 1, peeled);
    }
    return conclude_rewrite(interp, self, target, peeled != NULL,
                            is_front ? "failed to peel the first iteration"
                                     : "failed to peel the last iteration");
}

static Outcome apply_coalesce(Interp *interp, const Op *self, Op *target)
{
    bool applied = (op_is(target, AFFINE_FOR) ? affine_loop_coalesce
                                              : loop_coalesce)(interp_editor(interp), target);
    return conclude_with(interp, self, target, applied ? target : NULL, "failed to coalesce");
}

static Outcome apply_coalesce_nested(Interp *interp, const Op *self, Op *target)
{
    bool applied = loop_coalesce_nested(interp_editor(interp), target);
    return conclude_with(interp, self, target, applied ? target : NULL, "failed to coalesce");
}

static Outcome apply_pipeline(Interp *interp, const Op *self, Op *target)
{
    bool has_wrong_bounds;
    Op *kernel = loop_pipeline(interp_editor(interp), target,
                               op_int_attr(self, "iteration_interval"), &has_wrong_bounds);
    /* MLIR's words, where MLIR gives up too. */
    return conclude_with(interp, self, target, kernel,
                         has_wrong_bounds ? "transform.loop.pipeline failed to apply"
                                          : "failed to apply transform.loop.pipeline");
}

/* Returns false after a silenceable failure, which is located in the payload, as MLIR's does. */
static bool check_siblings(Interp *interp, const Op *target, const Op *source)
{
    const Op *at;
    const char *obstacle = sibling_obstacle(target, source, &at);
    if (obstacle) {
        bool is_outside = at && !op_contains(target, at);
        fail_silenceably(interp, is_outside ? target : at ? at : source, "%s", obstacle);
        if (is_outside)
            failure_note(interp, op_place(at), "this is in the way");
        return false;
    }
    if (loops_have_same_iterations(editor_ranges(interp_editor(interp)), target, source))
        return true;
    fail_silenceably(interp, target, "operations cannot be fused");
    failure_note(interp, op_place(source),
                 "both must be 'scf.for' with trip counts that are known to be equal, or both "
                 "'scf.forall' with equal bounds and steps");
    return false;
}

static Outcome apply_fuse(Interp *interp, const Op *self)
{
    EntityList targets = interp_operand(interp, self, 0), sources = interp_operand(interp, self, 1);
    if (targets.count != 1 || sources.count != 1)
        return fail_definitely(
            interp, self,
            "requires exactly one target handle (got %zu) and exactly one source "
            "handle (got %zu)",
            targets.count, sources.count);
    Op *target = targets.items[0].op, *source = sources.items[0].op;
    if (must_fuse_downward(target, source)) {
        target = source;
        source = targets.items[0].op;
    }
    if (!check_siblings(interp, target, source)) {
        const Op *at;
        bool suits_other_way =
            !sibling_obstacle(source, target, &at) &&
            loops_have_same_iterations(editor_ranges(interp_editor(interp)), source, target);
        failure_note(interp, op_place(self), "so this cannot fuse them%s",
                     suits_other_way ? "; try it with the two handles swapped" : "");
        announce_verdict(interp, self, target, VERDICT_REFUSED);
        return OUTCOME_SILENCEABLE;
    }
    Op *fused = loop_fuse(interp_editor(interp), target, source);
    return conclude_with(interp, self, target, fused,
                         "failed to fuse: these operations cannot be fused safely");
}

static Outcome apply_outline(Interp *interp, const Op *self)
{
    EntityList targets = interp_operand(interp, self, 0);
    Outcome outcome = OUTCOME_SUCCESS;
    for (size_t i = 0; i < targets.count && outcome == OUTCOME_SUCCESS; i++) {
        Op *target = targets.items[i].op;
        Outlined outlined;
        if (op_is_erased(target))
            continue;
        bool applied = loop_outline(interp_editor(interp), target,
                                    op_string_attr(self, "func_name"), &outlined);
        if (applied) {
            interp_add_op(interp, self, 0, outlined.function);
            interp_add_op(interp, self, 1, outlined.call);
        }
        outcome = conclude_rewrite(interp, self, target, applied, "failed to outline");
    }
    return outcome;
}

static Outcome apply_promote(Interp *interp, const Op *self, Op *target)
{
    if (!op_has_trait(target, LOOP_LIKE))
        return fail_on_wrong_op(interp, self, target);
    loop_promote(interp_rewriter(interp), target);
    return OUTCOME_SUCCESS;
}

/* ---- Parallel loops ---- */

/* The handle's one op, if it is a `def` without results; else NULL, after a silenceable failure. */
static Op *single_parallel_loop(Interp *interp, const Op *self, const OpDef *def)
{
    EntityList targets = interp_operand(interp, self, 0);
    if (targets.count != 1) {
        fail_silenceably(interp, self, "expected a single payload op");
        return NULL;
    }
    Op *target = targets.items[0].op;
    if (op_is(target, def) && target->result_count == 0)
        return target;
    if (!op_is(target, def))
        fail_silenceably(interp, self, "expected the payload to be %s", def->name);
    else if (def == SCF_FORALL)
        fail_silenceably(interp, self, "unsupported shared outputs (didn't bufferize?)");
    else
        fail_silenceably(interp, self, "failed to convert parallel into nested fors");
    failure_note(interp, op_place(target), "payload op");
    return NULL;
}

static bool has_one_result(Interp *interp, const Op *self, const Op *target)
{
    if (self->result_count != 1) {
        fail_silenceably(interp, self, "op expects one result, given %u", self->result_count);
        failure_note(interp, op_place(target), "payload op");
    }
    return self->result_count == 1;
}

static void lower_and_yield_nest(Interp *interp, const Op *self, Op *grid)
{
    OpVec loops = {0};
    grid_to_for(interp_rewriter(interp), grid, &loops);
    for (size_t i = 0; i < self->result_count; i++)
        interp_add_op(interp, self, i, loops.items[i]);
    vec_free(&loops);
}

static Outcome apply_forall_to_for(Interp *interp, const Op *self)
{
    Op *forall = single_parallel_loop(interp, self, SCF_FORALL);
    if (!forall)
        return OUTCOME_SILENCEABLE;
    uint32_t rank = loop_bounds(forall).inductions.count;
    if (rank != self->result_count || rank == 0) {
        fail_silenceably(interp, self,
                         "op expects as many results (%u) as payload has induction variables (%u)",
                         self->result_count, rank);
        failure_note(interp, op_place(forall), "payload op");
        return OUTCOME_SILENCEABLE;
    }
    lower_and_yield_nest(interp, self, forall);
    return OUTCOME_SUCCESS;
}

static Outcome apply_forall_to_parallel(Interp *interp, const Op *self)
{
    Op *forall = single_parallel_loop(interp, self, SCF_FORALL);
    if (!forall || !has_one_result(interp, self, forall))
        return OUTCOME_SILENCEABLE;
    interp_add_op(interp, self, 0, forall_to_parallel(interp_rewriter(interp), forall));
    return OUTCOME_SUCCESS;
}

static Outcome apply_parallel_to_fors(Interp *interp, const Op *self)
{
    Op *parallel = single_parallel_loop(interp, self, SCF_PARALLEL);
    if (!parallel || !has_one_result(interp, self, parallel))
        return OUTCOME_SILENCEABLE;
    lower_and_yield_nest(interp, self, parallel);
    return OUTCOME_SUCCESS;
}

/* ---- The rest ---- */

static Outcome apply_take_branch(Interp *interp, const Op *self, Op *target)
{
    if (!op_is(target, SCF_IF))
        return fail_on_wrong_op(interp, self, target);
    Block *branch = op_has_attr(self, "take_else_branch") ? if_else(target) : if_then(target);
    if (!branch)
        return fail_definitely(interp, self,
                               "requires an scf.if op with a single-block `else` region");
    replace_op_with_block(interp_rewriter(interp), target, branch, NO_VALUES);
    return OUTCOME_SUCCESS;
}

static void add_bound_patterns(Interp *interp, const Op *self, PatternSet *patterns)
{
    (void)self;
    add_loop_bound_patterns(patterns, editor_ranges(interp_editor(interp)));
}

#define OPS_FILE "transform/extensions/loop_ops.def"
#include "ir/define_ops.h"

static const TypeConstraint constraints[] = {
    HANDLE_TO("for_handle", "scf.for"),
    {0},
};

const Dialect loop_extension = {TRANSFORM_EXTENSION, .ops = ops, .type_constraints = constraints};
