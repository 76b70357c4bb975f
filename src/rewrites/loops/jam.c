/* Unroll-and-jam: the rewrite. jam_legality.c decides whether it may be made. */
#include "rewrites/loops/jam.h"

#include "dialect/arith/arith.h"
#include "dialect/scf/bounds.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/loops/groups.h"
#include "rewrites/loops/loops.h"

typedef struct Copies {
    Rewriter *rw;
    Op *loop;
    size_t factor;
    const Carry *carries;
    size_t carried_count; /* Before any partial results were added. */
    bool needs_induction;
    Map *mappings; /* From the original values to each copy's. The first stays empty. */
} Copies;

static void map_induction(Copies *copies, size_t copy)
{
    if (!copies->needs_induction)
        return;
    Rewriter *rw = copies->rw;
    Value *induction = for_induction(copies->loop);
    rw->location = copies->loop->location;
    if (!op_is(copies->loop, SCF_FOR)) {
        map_put(&copies->mappings[copy], induction,
                build_advanced_counter(rw, copies->loop, (int64_t)copy));
        return;
    }
    Value *step = for_step(copies->loop);
    int64_t constant;
    Value *offset =
        for_scaled_step(copies->loop, copy, &constant)
            ? build_int(rw, step->type, constant)
            : build_binary(rw, ARITH_MULI, step, build_int(rw, step->type, (int64_t)copy));
    map_put(&copies->mappings[copy], induction, build_binary(rw, ARITH_ADDI, induction, offset));
}

/* Maps a copy's carried values to those that the previous copy yields, as far as they exist yet. */
static void chain_carried_values(Copies *copies, size_t copy)
{
    for (size_t i = 0; i < copies->carried_count; i++)
        if (!copies->carries[i].is_split)
            map_put(
                &copies->mappings[copy], values_at(for_iter_args(copies->loop), i),
                mapped_value(&copies->mappings[copy - 1], values_at(for_yielded(copies->loop), i)));
}

/* Returns the op after the run and its copies. */
static Op *jam_run(Copies *copies, Op *first)
{
    Op *last = first;
    while (last->next->next && !is_jammed_with(last->next, copies->loop))
        last = last->next;
    Op *end = last->next;
    rewriter_before(copies->rw, end);
    for (size_t copy = 1; copy < copies->factor; copy++) {
        map_induction(copies, copy);
        chain_carried_values(copies, copy);
        for (const Op *op = first; op != last; op = op->next)
            rewriter_clone(copies->rw, op, &copies->mappings[copy]);
        rewriter_clone(copies->rw, last, &copies->mappings[copy]);
    }
    return end;
}

static void jam_from(Copies *copies, Op *op);

/* Returns the loop that takes its place. */
static Op *jam_inner_loop(Copies *copies, Op *inner)
{
    size_t count = inner->result_count;
    ValueVec inits = {0};
    for (size_t copy = 1; copy < copies->factor; copy++) {
        chain_carried_values(copies, copy);
        for (size_t i = 0; i < count; i++)
            vec_push(&inits, mapped_value(&copies->mappings[copy], values_at(for_inits(inner), i)));
    }
    if (count != 0)
        inner = for_add_iter_args(copies->rw, inner, VALUES_IN(inits));
    vec_free(&inits);

    for (size_t copy = 1; copy < copies->factor; copy++) {
        Map *mapping = &copies->mappings[copy];
        map_values(mapping, values_slice(for_iter_args(inner), 0, count),
                   values_slice(for_iter_args(inner), copy * count, count));
        map_values(mapping, values_slice(op_results(inner), 0, count),
                   values_slice(op_results(inner), copy * count, count));
    }
    jam_from(copies, for_body(inner)->first);
    Op *yield = for_yield(inner);
    for (size_t copy = 1; copy < copies->factor; copy++)
        for (size_t i = 0; i < count; i++)
            rewriter_set_operand(copies->rw, yield, (copy * count) + i,
                                 mapped_value(&copies->mappings[copy], op_operand(yield, i)));
    return inner;
}

/* To the end of the op's block. */
static void jam_from(Copies *copies, Op *op)
{
    while (op->next)
        op = is_jammed_with(op, copies->loop) ? jam_inner_loop(copies, op)->next
                                              : jam_run(copies, op);
}

/* ---- The loop's own carried values ---- */

/* Each reduction gets one more carried value for each copy, and they are
 * combined after the loop. */
static void add_partial_results(Copies *copies)
{
    Rewriter *rw = copies->rw;
    ValueVec inits = {0};
    rewriter_before(rw, copies->loop);
    for (size_t i = 0; i < copies->carried_count; i++) {
        if (!copies->carries[i].is_split)
            continue;
        const Reduction *reduction = &copies->carries[i].reduction;
        allow_overflow(rw, &reduction->steps);
        Value *neutral = build_neutral(rw, reduction, values_at(for_inits(copies->loop), i));
        for (size_t copy = 1; copy < copies->factor; copy++)
            vec_push(&inits, neutral);
    }
    if (inits.count != 0)
        copies->loop = for_add_iter_args(rw, copies->loop, VALUES_IN(inits));
    vec_free(&inits);

    Values arguments = for_iter_args(copies->loop);
    for (size_t i = 0, added = copies->carried_count; i < copies->carried_count; i++)
        for (size_t copy = 1; copies->carries[i].is_split && copy < copies->factor; copy++)
            map_put(&copies->mappings[copy], values_at(arguments, i),
                    values_at(arguments, added++));
}

static void combine_partial_results(Copies *copies, size_t index, size_t first_added)
{
    Rewriter *rw = copies->rw;
    const Reduction *reduction = &copies->carries[index].reduction;
    if (!reduction->combiner)
        return;
    Value *result = op_result(copies->loop, index), *total = result;
    Op *first = NULL;
    rewriter_after(rw, copies->loop);
    for (size_t i = 0; i + 1 < copies->factor; i++) {
        total =
            build_binary(rw, reduction->combiner, total, op_result(copies->loop, first_added + i));
        if (op_accepts_fastmath(value_op(total)))
            set_fastmath(rw, value_op(total), FASTMATH_REASSOC);
        first = first ? first : value_op(total);
    }
    rewriter_replace_uses(rw, result, total);
    rewriter_set_operand(rw, first, 0, result);
}

static void finish_carried_values(Copies *copies)
{
    Op *yield = for_yield(copies->loop);
    size_t last = copies->factor - 1;
    for (size_t copy = 1; copy <= last; copy++)
        chain_carried_values(copies, copy);
    ValueVec yielded = {0};
    values_append(&yielded, op_operands(yield));
    for (size_t i = 0, added = copies->carried_count; i < copies->carried_count; i++) {
        Value *next = op_operand(yield, i);
        if (!copies->carries[i].is_split) {
            yielded.items[i] = mapped_value(&copies->mappings[last], next);
            continue;
        }
        combine_partial_results(copies, i, added);
        for (size_t copy = 1; copy <= last; copy++)
            yielded.items[added++] = mapped_value(&copies->mappings[copy], next);
    }
    rewriter_set_operands(copies->rw, yield, VALUES_IN(yielded));
    vec_free(&yielded);
}

/* ---- The whole ---- */

/* Whether a loop carries the value itself, so that no run of ops need come before that use. */
static bool is_passed_on(const Value *value)
{
    FOR_EACH_USE (use, value)
        if (op_is(use->op, SCF_FOR) ||
            (op_is(use->op, SCF_YIELD) && op_is(op_parent(use->op), SCF_FOR)))
            return true;
    return false;
}

Op *jam_copies(Rewriter *rw, Op *loop, size_t factor, const Carry *carries)
{
    Copies copies = {rw,
                     loop,
                     factor,
                     carries,
                     loop->result_count,
                     value_is_used(for_induction(loop)),
                     xcalloc(factor, sizeof(Map))};
    add_partial_results(&copies);
    rewriter_at_start(rw, for_body(copies.loop));
    Op *first = for_body(copies.loop)->first;
    if (is_passed_on(for_induction(copies.loop))) {
        for (size_t copy = 1; copy < factor; copy++)
            map_induction(&copies, copy);
        copies.needs_induction = false;
    }
    jam_from(&copies, first);
    finish_carried_values(&copies);
    for (size_t i = 0; i < factor; i++)
        map_free(&copies.mappings[i]);
    free(copies.mappings);
    return copies.loop;
}

/* Jams the remainder loop. A smaller factor is legal too, so only the budget can prevent that. */
static void jam_leftovers(LoopEditor *editor, Op *rest, uint64_t factor)
{
    size_t conditions = editor->conditions.count;
    if (loop_jam(editor, rest, factor, JAM_PROMOTING))
        return;
    editor->reasons = NULL;
    editor->conditions.count = conditions;
}

static Op *jam_legal_loop(LoopEditor *editor, Op *loop, uint64_t factor, JamStyle style,
                          const Carry *carries)
{
    Rewriter *rw = editor->rw;
    uint64_t trips;
    bool is_counted = for_constant_trips(loop, &trips);
    keep_as_written(editor, loop, loop);
    rewriter_before(rw, loop);
    /* MLIR leaves the factor behind as a constant. */
    if (style == JAM_PROMOTING && is_counted && trips % factor == 0)
        build_int(rw, for_step(loop)->type, (int64_t)factor);

    Groups groups = groups_begin(editor, loop, factor);
    loop = jam_copies(rw, loop, factor, carries);
    groups_finish(rw, loop, &groups);
    if (groups.rest && is_counted && (style == JAM_PROMOTING || trips % factor == 1))
        loop_promote(rw, groups.rest);
    else if (groups.rest && is_counted)
        jam_leftovers(editor, groups.rest, factor);
    if (style == JAM_PROMOTING)
        loop_promote(rw, loop);
    return loop;
}

Op *loop_jam(LoopEditor *editor, Op *loop, uint64_t factor, JamStyle style)
{
    if (!require_counted_loop(editor, loop))
        return NULL;
    if (factor == 1 || for_body(loop)->first == for_yield(loop))
        return loop;
    factor = cut_factor(loop, factor);
    if (!may_fill_group(editor, loop, 2)) {
        if (style == JAM_PROMOTING)
            loop_promote(editor->rw, loop);
        return loop;
    }

    size_t count = loop->result_count;
    Carry *carries = xcalloc(count + 1, sizeof(Carry));
    bool may_jam =
        jam_is_legal(editor, loop, factor, carries) && spend_on_copies(editor, loop, factor);
    Op *jammed = may_jam ? jam_legal_loop(editor, loop, factor, style, carries) : NULL;
    for (size_t i = 0; i < count; i++)
        vec_free(&carries[i].reduction.steps);
    free(carries);
    return jammed;
}
