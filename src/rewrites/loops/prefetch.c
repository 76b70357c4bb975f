/* Prefetching: beside a load stands a hint for the element that it will read some iterations later.
 *
 * A hint never faults and changes no value. So its subscripts may lie out of bounds, and need not
 * even be right: whatever in them cannot be computed early keeps the value that it has now. */
#include "analysis/memory/accesses.h"
#include "analysis/memory/alignment.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/bounds.h"
#include "ir/effects.h"
#include "rewrites/loops/scheduling.h"
#include "target/target.h"

enum {
    FARTHEST_NEIGHBOUR = 64, /* In hinted loads. It keeps the search linear. */
    MAX_LINES = 16, /* For one load. Beyond that, the hardware prefetcher sees the pattern. */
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
    return op->result_count == 1 && op->region_count == 0 && op_can_be_hoisted(op) &&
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

/* If an inner loop's lower bound shifts, as it does within a tile, its induction variable shifts by
 * the same amount. */
static Value *build_shifted_induction(Rewriter *rw, const Op *inner, Value *later_start,
                                      OpVec *built)
{
    rewriter_at_start(rw, for_body(inner));
    Value *shift = build_binary(rw, ARITH_SUBI, later_start, for_lower(inner));
    Value *shifted = build_binary(rw, ARITH_ADDI, for_induction(inner), shift);
    vec_push(built, value_op(shift));
    vec_push(built, value_op(shifted));
    return shifted;
}

/* The copy stands right before the original, and so is available wherever that is. */
static Op *copy_for_later(Rewriter *rw, Op *op, Map *later)
{
    rewriter_before(rw, op);
    Op *copy = rewriter_clone(rw, op, later);
    if (op_overflow(copy) != 0)
        set_overflow(rw, copy, 0); /* Past the last iteration, it may wrap. */
    return copy;
}

/* Maps each integer that follows from the induction variable to what it will be. Returns the ops
 * that it built, each after those that it uses. */
static OpVec look_ahead(Rewriter *rw, Op *loop, uint64_t distance, Map *later)
{
    OpVec originals = {0}, built = {0};
    FOR_EACH_NESTED_OP (op, loop)
        vec_push(&originals, op);
    map_put(later, for_induction(loop), build_later_induction(rw, loop, distance, &built));
    for (size_t i = 0; i < originals.count; i++) {
        Op *op = originals.items[i];
        Value *start = op_is(op, SCF_FOR) ? map_get(later, for_lower(op)) : NULL;
        if (start)
            map_put(later, for_induction(op), build_shifted_induction(rw, op, start, &built));
        if (can_run_early(op) && uses_any(op_operands(op), later)) {
            Op *copy = copy_for_later(rw, op, later);
            vec_push(&built, copy);
        }
    }
    vec_free(&originals);
    return built;
}

/* ---- One hint for each cache line ---- */

/* How many neighbours along the last dimension share a line. */
static int64_t columns_per_line(const Op *load)
{
    const Type *type = access_buffer(load)->type;
    if (!fills_whole_bytes(type->element) || !memref_has_unit_stride(type))
        return 1;
    int64_t line = context_cache_line_bytes(op_context(load));
    return MAX(line / (type->element->width / 8), 1);
}

static int64_t columns_loaded(const Op *load)
{
    const Type *vector = describe_access(load).vector;
    return vector && vector->shape.count != 0 ? vector->shape.items[vector->shape.count - 1] : 1;
}

static bool lies_in_hinted_line(Ranges *ranges, const OpVec *hinted, const Op *load)
{
    int64_t line = columns_per_line(load), columns;
    Model model = {.ranges = ranges};
    bool is_near = false;
    for (size_t back = 1; !is_near && back <= MIN(hinted->count, FARTHEST_NEIGHBOUR); back++) {
        const Op *other = hinted->items[hinted->count - back];
        is_near = other->block == load->block && columns_between(&model, other, load, &columns) &&
                  columns > -line && columns <= line - columns_loaded(load);
    }
    model_free(&model);
    return is_near;
}

static OpVec choose_loads(Ranges *ranges, Op *loop, const Map *later)
{
    OpVec hinted = {0};
    FOR_EACH_NESTED_OP (op, loop) {
        if (op_is_load(op) && uses_any(access_indices(op), later) &&
            !lies_in_hinted_line(ranges, &hinted, op))
            vec_push(&hinted, op);
    }
    return hinted;
}

static void hint_at(Rewriter *rw, Op *load, const Map *later)
{
    Values indices = access_indices(load);
    assert(indices.count != 0); /* One of them moves. */
    ValueVec ahead = {0};
    for (size_t i = 0; i < indices.count; i++)
        vec_push(&ahead, mapped_value(later, values_at(indices, i)));
    Value *first = vec_last(&ahead);
    rewriter_before(rw, load);
    rw->location = load->location;
    int64_t line = columns_per_line(load), end = MIN(columns_loaded(load), MAX_LINES * line);
    for (int64_t column = 0; column < end; column += line) {
        if (column != 0)
            vec_last(&ahead) = build_binary(rw, ARITH_ADDI, first, build_index(rw, column));
        build_prefetch(rw, access_buffer(load), VALUES_IN(ahead));
    }
    vec_free(&ahead);
}

bool loop_prefetch(LoopEditor *editor, Op *loop, uint64_t distance, bool *has_hints)
{
    if (!require_counted_loop(editor, loop) || !spend_on_copies(editor, loop, 1))
        return false;
    Map later = {0};
    OpVec built = look_ahead(editor->rw, loop, distance, &later);
    OpVec hinted = choose_loads(editor_ranges(editor), loop, &later);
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
