/* Prefetching: beside a load stands a hint for the element that it will read some iterations later.
 *
 * A hint never faults and changes no value. So its subscripts may lie out of bounds, and need not
 * even be right: whatever in them cannot be computed early keeps the value that it has now. */
#include "analysis/accesses.h"
#include "analysis/alignment.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/bounds.h"
#include "ir/effects.h"
#include "loops/scheduling.h"

enum {
    FARTHEST_NEIGHBOUR = 64, /* In hinted loads. It keeps the search linear. */
};

/* ---- The subscripts of a later iteration ---- */

static bool uses_any(Values values, const Map *keys)
{
    for (size_t i = 0; i < values.count; i++)
        if (map_has(keys, values_at(values, i)))
            return true;
    return false;
}

static bool can_run_early(const Op *op)
{
    return op->result_count == 1 && op->region_count == 0 && op_is_pure(op) &&
           type_is_integer_or_index(type_scalar(op_result(op, 0)->type));
}

static Value *build_later_induction(Rewriter *rw, const Op *loop, uint64_t distance, OpVec *built)
{
    rewriter_at_start(rw, for_body(loop));
    Value *count = build_count(rw, loop, distance);
    int64_t stride;
    Value *offset = for_scaled_step(loop, distance, &stride)
                        ? build_int(rw, count->type, stride)
                        : build_binary(rw, ARITH_MULI, for_step(loop), count);
    Value *later = build_binary(rw, ARITH_ADDI, for_induction(loop), offset);
    vec_push(built, value_op(count));
    vec_push(built, value_op(offset));
    vec_push(built, value_op(later));
    return later;
}

/* Maps each integer that follows from the induction variable to what it will be. Each copy stands
 * right before its original, and so is available wherever that is. */
static void look_ahead(Rewriter *rw, Op *loop, uint64_t distance, Map *later, OpVec *built)
{
    map_put(later, for_induction(loop), build_later_induction(rw, loop, distance, built));
    for (Op *op = vec_last(built)->next; op; op = op_next_preorder(op, loop)) {
        if (!can_run_early(op) || !uses_any(op_operands(op), later))
            continue;
        rewriter_before(rw, op);
        Op *copy = rewriter_clone(rw, op, later);
        if (op_overflow(copy) != 0)
            set_overflow(rw, copy, 0); /* Past the last iteration, it may wrap. */
        vec_push(built, copy);
    }
}

/* ---- One hint for each cache line ---- */

/* How many neighbours along the last dimension share a line. */
static int64_t columns_per_line(const Op *load)
{
    const Type *type = access_memref(load)->type;
    Layout layout;
    if (!fills_whole_bytes(type->element) || !layout_of(type, &layout) ||
        layout.strides.items[layout.strides.count - 1] != 1)
        return 1;
    return MAX(CACHE_LINE_BYTES * 8 / (int64_t)type->element->width, 1);
}

static int64_t columns_loaded(const Op *load)
{
    const Type *vector = access_vector_type(load);
    return vector && vector->shape.count != 0 ? vector->shape.items[vector->shape.count - 1] : 1;
}

static bool lies_in_hinted_line(Ranges *ranges, const OpVec *hinted, const Op *load)
{
    for (size_t i = hinted->count; i-- > hinted->count - MIN(hinted->count, FARTHEST_NEIGHBOUR);) {
        const Op *other = hinted->items[i];
        int64_t line = columns_per_line(load), columns;
        if (other->block == load->block && columns_between(ranges, other, load, &columns) &&
            columns > -line && columns <= line - columns_loaded(load))
            return true;
    }
    return false;
}

static void hint_at(Rewriter *rw, Op *load, const Map *later)
{
    Values indices = access_indices(load);
    ValueVec ahead = {0};
    for (size_t i = 0; i < indices.count; i++)
        vec_push(&ahead, mapped_value(later, values_at(indices, i)));
    Value *first = vec_last(&ahead);
    rewriter_before(rw, load);
    rw->location = load->location;
    for (int64_t column = 0; column < columns_loaded(load); column += columns_per_line(load)) {
        if (column != 0)
            vec_last(&ahead) = build_binary(rw, ARITH_ADDI, first, build_index(rw, column));
        build_prefetch(rw, access_memref(load), VALUES_IN(ahead));
    }
    vec_free(&ahead);
}

bool loop_prefetch(LoopEditor *editor, Op *loop, uint64_t distance, bool *has_hints)
{
    if (!require_counted_loop(editor, loop) || !spend_on_copies(editor, loop, 1))
        return false;
    Map later = {0};
    OpVec built = {0}, hinted = {0};
    look_ahead(editor->rw, loop, distance, &later, &built);
    FOR_EACH_NESTED_OP (op, loop) {
        if (op_is_load(op) && uses_any(access_indices(op), &later) &&
            !lies_in_hinted_line(editor_ranges(editor), &hinted, op))
            vec_push(&hinted, op);
    }
    for (size_t i = 0; i < hinted.count; i++)
        hint_at(editor->rw, hinted.items[i], &later);
    for (size_t i = built.count; i-- > 0;)
        if (op_is_dead(built.items[i]))
            rewriter_erase_op(editor->rw, built.items[i]);
    *has_hints = hinted.count != 0;
    map_free(&later);
    vec_free(&built);
    vec_free(&hinted);
    return true;
}
