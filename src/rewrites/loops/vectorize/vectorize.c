/* The vectorized loop itself: its reductions, and the iterations that are left over. */
#include "rewrites/loops/vectorize/vectorize.h"

#include "analysis/dependence/reduction.h"
#include "dialect/scf/bounds.h"
#include "ir/attr_names.h"
#include "ir/interfaces/memory_access.h"
#include "ir/interfaces/panic.h"
#include "ir/value_names.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/loops/groups.h"
#include "rewrites/loops/vectorize/dot_products.h"
#include "rewrites/loops/vectorize/vectorizer.h"
#include "target/target.h"

enum {
    MAX_WIDTH = 1024,
    FEWEST_MASKED_TRIPS = 3, /* Fewer are as fast one at a time. */
};

/* ---- Reductions ---- */

/* Lane 0 starts from the initial value, and the others from a neutral one. */
static Value *initial_vector(Vectorizer *vectorizer, const Op *loop, size_t index,
                             CombiningKind *kind)
{
    Rewriter *rw = vectorizer->rw;
    Value *initial = values_at(for_inits(loop), index);
    Reduction reduction;
    if (!find_reduction(editor_ranges(vectorizer->lanes->editor), loop, index, &reduction))
        return initial;
    if (reduction.combiner && combining_kind_of(reduction.combiner, kind)) {
        allow_overflow(rw, &reduction.steps);
        Value *neutral = build_neutral(rw, &reduction, initial);
        initial = build_insert(rw, initial,
                               build_broadcast(rw, widened(vectorizer, initial->type), neutral),
                               MIXED(mixed_int(0)));
    }
    vec_free(&reduction.steps);
    return initial;
}

typedef Op *EmitLoop(Vectorizer *vectorizer, const Op *loop, Values inits);

/* Builds the vector loop before the old one, and gives it the old one's uses. */
static Op *build_replacement(const Lanes *lanes, Op *loop, EmitLoop *emit)
{
    Rewriter *rw = lanes->editor->rw;
    Vectorizer vectorizer = {.lanes = lanes, .rw = rw};
    CombiningKind *kinds = ARENA_ARRAY(&vectorizer.arena, CombiningKind, loop->result_count);
    Value **values = ARENA_ARRAY(&vectorizer.arena, Value *, loop->result_count);
    rewriter_before(rw, loop);
    for (size_t i = 0; i < loop->result_count; i++)
        values[i] = initial_vector(&vectorizer, loop, i, &kinds[i]);
    Op *wide = emit(&vectorizer, loop, values_of(values, loop->result_count));
    for (size_t i = 0; i < loop->result_count; i++) {
        Value *result = op_result(wide, i);
        bool is_float = type_scalar(result->type)->kind == TYPE_FLOAT;
        values[i] =
            is_irregular(&vectorizer, op_result(loop, i))
                ? build_reduction(rw, kinds[i], result, NULL, is_float ? FASTMATH_REASSOC : 0)
                : result;
    }
    rewriter_replace_op(rw, loop, values_of(values, loop->result_count));
    vectorizer_free(&vectorizer);
    return wide;
}

/* ---- Remainders ---- */

static bool has_cheap_mask(const Target *target, const Op *access)
{
    unsigned bits = access_buffer(access)->type->element->width;
    return target_has(target, bits < 32 ? TARGET_MASKED_BYTES : TARGET_MASKED_WORDS);
}

/* Why a mask would be no good for a loop of a few trips; NULL if it would. */
static const char *objection_to_mask(const Lanes *lanes)
{
    const Op *loop = lanes->loop;
    const Target *target = context_target(op_context(loop));
    const char *no_masks = "the target has no fast masked accesses";
    if (!target || !target_has(target, TARGET_MASKED_WORDS))
        return no_masks;
    for (size_t i = 0; i < loop->result_count; i++) {
        if (lane_stride(lanes, op_result(loop, i)) == 0)
            return "it carries a value that a mask cannot serve";
    }
    FOR_EACH_NESTED_OP (op, loop) {
        Treatment treatment = treatment_of(lanes, op);
        if (treatment == RUN_PER_LANE && !op_may_panic(op))
            return "a part of it would run lane by lane";
        if (treatment == RUN_AS_VECTOR && op_accesses_elements(op) && !has_cheap_mask(target, op))
            return no_masks;
    }
    return NULL;
}

static bool is_worth_masking(LoopEditor *editor, const Op *loop)
{
    return may_fill_group(editor, loop, FEWEST_MASKED_TRIPS);
}

/* The permission goes on the steps of each reduction, since other code may yet join the loop. */
static void allow_reassociation(LoopEditor *editor, const Op *loop)
{
    for (size_t i = 0; i < loop->result_count; i++) {
        Reduction reduction;
        if (!find_reduction(editor_ranges(editor), loop, i, &reduction))
            continue;
        for (size_t s = 0; reduction.strict_step && s < reduction.steps.count; s++) {
            Op *step = reduction.steps.items[s];
            set_fastmath(editor->rw, step, op_fastmath(step) | FASTMATH_REASSOC);
        }
        vec_free(&reduction.steps);
    }
}

/* For a loop that may be vectorized. */
static void mark_remainder(LoopEditor *editor, Op *loop, int64_t width)
{
    Rewriter *rw = editor->rw;
    allow_reassociation(editor, loop);
    while (cut_factor(loop, (uint64_t)width) <= (uint64_t)width / 2)
        width /= 2;
    rewriter_set_attr(rw, loop, REMAINDER_WIDTH_ATTR, attr_i64(rw->context, width));
}

/* It counts iterations in an index, which has room for the last step whatever the loop's type. */
static Op *widen_masked_loop(Vectorizer *vectorizer, const Op *loop, Values inits)
{
    Rewriter *rw = vectorizer->rw;
    Value *trips = build_int_cast(rw, build_trip_count(rw, loop), type_index(rw->context), false);
    Value *zero = build_index(rw, 0);
    Op *wide = build_for(rw, zero, trips, build_index(rw, vectorizer->lanes->width), inits);
    value_copy_names(for_induction(wide), for_induction(loop));
    rewriter_in_body(rw, for_body(wide));
    Value *done = build_int_cast(rw, for_induction(wide), for_lower(loop)->type, false);
    Value *offset = build_binary(rw, ARITH_MULI, done, for_step(loop));
    map_put(&vectorizer->scalars, for_induction(loop),
            build_binary(rw, ARITH_ADDI, for_lower(loop), offset));
    Value *left = build_binary(rw, ARITH_SUBI, trips, for_induction(wide));
    const Type *mask = widened(vectorizer, type_integer(rw->context, 1));
    widen_masked_body(vectorizer, loop, wide,
                      build_value(rw, VECTOR_CREATE_MASK, mask, VALUES(left)));
    rewriter_after(rw, wide);
    return wide;
}

static bool is_valid_width(int64_t width)
{
    return width >= 2 && width <= MAX_WIDTH && is_power_of_two((uint64_t)width);
}

bool mask_remainder(LoopEditor *editor, Op *loop)
{
    Lanes lanes = {
        .editor = editor, .loop = loop, .width = op_find_int_attr(loop, REMAINDER_WIDTH_ATTR)};
    rewriter_set_attr(editor->rw, loop, REMAINDER_WIDTH_ATTR, NULL);
    bool applies = is_valid_width(lanes.width) && require_counted_loop(editor, loop) &&
                   plan_lanes(&lanes, false) && !objection_to_mask(&lanes);
    if (applies) {
        keep_as_written(editor, loop, loop);
        build_replacement(&lanes, loop, widen_masked_loop);
    }
    lanes_free(&lanes);
    return applies;
}

/* Marks a loop that cannot fill a vector, or says why not. Neither is a refusal. */
static void treat_short_loop(Lanes *lanes, Op *loop, Vectorization how)
{
    LoopEditor *editor = lanes->editor;
    const char *objection = !is_worth_masking(editor, loop) ? "too few for a mask to pay"
                            : plan_lanes(lanes, how.may_reassociate)
                                ? objection_to_mask(lanes)
                                : "they cannot run side by side";
    loop_editor_reset(editor);
    if (!objection) {
        mark_remainder(editor, loop, how.width);
        report_scalar_parts(lanes, loop, how.remarks);
    } else if (cut_factor(loop, 1) != 0) {
        const char *reason = arena_format(context_arena(op_context(loop)),
                                          "it has fewer than %lld iterations, and %s",
                                          (long long)how.width, objection);
        report_scalar_loop(editor->rw, loop, reason, how.remarks);
    }
}

/* ---- The whole ---- */

static bool check_request(LoopEditor *editor, const Op *loop, int64_t width)
{
    return require_counted_loop(editor, loop) &&
           (is_valid_width(width) ||
            refuse(editor, loop, "the width must be a power of two from 2 to %d", MAX_WIDTH));
}

bool loop_can_be_vectorized(LoopEditor *editor, const Op *loop, Vectorization how)
{
    Lanes lanes = {.editor = editor, .loop = loop, .width = how.width};
    bool is_legal =
        check_request(editor, loop, how.width) && plan_lanes(&lanes, how.may_reassociate);
    lanes_free(&lanes);
    return is_legal;
}

/* Whether it compares or clamps a value that counts across the lanes. */
static bool may_test_for_borders(const Lanes *lanes)
{
    FOR_EACH_NESTED_OP (op, lanes->loop) {
        bool compares = op_is(op, ARITH_CMPI) || op_is(op, ARITH_MINSI) || op_is(op, ARITH_MAXSI) ||
                        op_is(op, ARITH_MINUI) || op_is(op, ARITH_MAXUI);
        for (size_t i = 0; compares && i < op->operand_count; i++) {
            int64_t stride = lane_stride(lanes, op_operand(op, i));
            if (stride != 0 && stride != IRREGULAR)
                return true;
        }
    }
    return false;
}

static Op *carry_out(const Lanes *lanes, Op *loop, DiagSink *remarks)
{
    LoopEditor *editor = lanes->editor;
    Rewriter *rw = editor->rw;
    keep_as_written(editor, loop, loop);
    rewriter_set_attr(rw, loop, REMAINDER_WIDTH_ATTR, NULL);
    rewriter_set_attr(rw, loop, SCALAR_PARTS_ATTR, NULL);
    Groups groups = groups_begin(editor, loop, (uint64_t)lanes->width);
    if (groups.rest && is_worth_masking(editor, groups.rest) && !objection_to_mask(lanes))
        mark_remainder(editor, groups.rest, lanes->width);
    report_scalar_parts(lanes, loop, remarks);
    if (may_test_for_borders(lanes))
        rewriter_set_attr(rw, loop, BORDERS_ATTR, attr_unit(rw->context));
    Op *wide = build_replacement(lanes, loop, widen_loop);
    groups_finish(rw, wide, &groups);
    return form_dot_products(editor, wide);
}

Op *loop_vectorize(LoopEditor *editor, Op *loop, Vectorization how)
{
    if (!check_request(editor, loop, how.width))
        return NULL;
    Lanes lanes = {.editor = editor, .loop = loop, .width = how.width};
    Op *vectorized = NULL;
    if (!may_fill_group(editor, loop, (uint64_t)how.width)) {
        treat_short_loop(&lanes, loop, how);
        vectorized = loop;
    } else if (plan_lanes(&lanes, how.may_reassociate) &&
               spend_on_copies(editor, loop, (uint64_t)how.width)) {
        vectorized = carry_out(&lanes, loop, how.remarks);
    }
    lanes_free(&lanes);
    return vectorized;
}
