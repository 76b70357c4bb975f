#include "rewrites/loops/privatize.h"

#include "analysis/dependence/reduction.h"
#include "analysis/names.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/bounds.h"
#include "ir/interfaces/memory_access.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/loops/iterations.h"
#include "rewrites/loops/loops.h"
#include "rewrites/loops/scratch.h"
#include "rewrites/loops/updates.h"

enum {
    MAX_COPIES = 1024,
    MAX_INTERLEAVED = 8,
    /* After each copy, so that no two share a cache line, nor one set of the cache. */
    PADDING_BITS = 1024,
};

/* The copies of one array lie in the rows of one buffer. A subscript that is the same in all of the
 * loop's updates, as `c` in `h[c, b]`, takes no room there. */
typedef struct ArrayCopies {
    const UpdatedArray *array;
    ValueVec fixed;   /* For each dimension, that subscript; or NULL. */
    ValueVec extents; /* Of the array. */
    Value *count, *buffer, *neutral;
} ArrayCopies;

static Value *build_folded_product(Rewriter *rw, Value *a, Value *b)
{
    int64_t x, y, product;
    if (value_constant_int(a, &x) && value_constant_int(b, &y) && checked_multiply(x, y, &product))
        return build_int(rw, a->type, product);
    return value_is_int(b, 1) ? a : build_binary(rw, ARITH_MULI, a, b);
}

/* Builds a loop from 0, and moves the insertion point into it. */
static Value *enter_count(Rewriter *rw, Value *count, const Value *namesake, const char *role)
{
    Value *zero = build_index(rw, 0), *one = build_index(rw, 1);
    Op *loop = build_for(rw, zero, count, one, NO_VALUES);
    name_after(for_induction(loop), namesake, role);
    rewriter_in_body(rw, for_body(loop));
    return for_induction(loop);
}

/* ---- The loops ---- */

/* Puts a copy of the loop after it, for the iterations from `done` on. */
static void add_remainder(Rewriter *rw, Op *loop, Value *done)
{
    rewriter_after(rw, loop);
    Value *lower =
        build_bound_after(rw, loop, build_int_cast(rw, done, for_induction(loop)->type, false));
    Op *remainder = rewriter_clone(rw, loop, NULL);
    rewriter_set_operand(rw, remainder, 0, lower);
    for (size_t i = 0; i < loop->result_count; i++) {
        rewriter_replace_uses(rw, op_result(loop, i), op_result(remainder, i));
        rewriter_set_operand(rw, remainder, FOR_CONTROL_OPERANDS + i, op_result(loop, i));
    }
}

/* Replaces the loop by a nest that runs its first `count` times `length` iterations. */
static Privatized cut_into_blocks(Rewriter *rw, Op *loop, Value *count, Value *length)
{
    Op *copies = nest_in_count(rw, loop, count);
    Op *block = nest_in_count(rw, loop, length);
    name_after(for_induction(copies), for_induction(loop), "copy");
    value_copy_names(for_induction(block), for_induction(loop));
    rewriter_set_attr(rw, copies, COPIES_ATTR, attr_unit(rw->context));
    rewriter_before(rw, loop);
    Value *before = build_binary(rw, ARITH_MULI, for_induction(copies), length);
    Value *trip = build_binary(rw, ARITH_ADDI, before, for_induction(block));
    run_only_iteration(rw, loop, trip);
    return (Privatized){copies, block};
}

/* ---- The copies ---- */

static Value *fixed_subscript(const UpdatedArray *array, size_t dimension, const Op *loop)
{
    Value *subscript = values_at(access_indices(array->updates.items[0].store), dimension);
    for (size_t i = 1; i < array->updates.count; i++)
        if (values_at(access_indices(array->updates.items[i].store), dimension) != subscript)
            return NULL;
    return value_is_inside(subscript, loop) ? NULL : subscript;
}

/* Allocates them around the loop over them, and fills them with a neutral value. */
static void make_copies(LoopEditor *editor, ArrayCopies *copies, Op *loop)
{
    Rewriter *rw = editor->rw;
    Value *array = copies->array->buffer;
    const Type *element = array->type->element;
    rewriter_before(rw, loop);
    Value *length = build_index(rw, 1);
    for (size_t i = 0; i < array->type->shape.count; i++) {
        vec_push(&copies->fixed, fixed_subscript(copies->array, i, loop));
        vec_push(&copies->extents, build_mixed(rw, build_size(rw, array, i)));
        if (!copies->fixed.items[i])
            length = build_folded_product(rw, copies->extents.items[i], length);
    }
    int64_t padding = (PADDING_BITS / MAX(element->width, 8)) + 1, shape[] = {0, DYNAMIC};
    bool is_static = value_constant_int(length, &shape[1]) && shape[1] <= INT32_MAX;
    shape[0] = attr_int(value_constant(copies->count));
    shape[1] = is_static ? shape[1] + padding : DYNAMIC;
    Value *padded =
        is_static ? NULL : build_binary(rw, ARITH_ADDI, length, build_index(rw, padding));
    copies->neutral = copies->array->combiner == ARITH_ADDF
                          ? build_float(rw, element, -0.0)
                          : build_constant(rw, identity_attr(copies->array->combiner, element));
    copies->buffer =
        build_scratch(editor, type_memref((IntList){shape, 2}, element, NULL, NULL),
                      is_static ? NO_VALUES : VALUES(padded), loop, loop, "the copies of an array");
    name_after(copies->buffer, array_behind(array), "copies");
    rewriter_before(rw, loop);
    Value *copy = enter_count(rw, copies->count, for_induction(loop), "clear");
    Value *place = enter_count(rw, length, array_behind(array), "clear");
    build_store(rw, copies->neutral, copies->buffer, VALUES(copy, place));
}

/* Where in a copy the element lies. */
static Value *build_place(Rewriter *rw, const ArrayCopies *copies, Values subscripts)
{
    Value *place = NULL;
    for (size_t i = 0; i < subscripts.count; i++) {
        if (copies->fixed.items[i])
            continue;
        Value *rows = place ? build_binary(rw, ARITH_MULI, place, copies->extents.items[i]) : NULL;
        place = rows ? build_binary(rw, ARITH_ADDI, rows, values_at(subscripts, i))
                     : values_at(subscripts, i);
    }
    return place ? place : build_index(rw, 0);
}

static void redirect_update(Rewriter *rw, const ArrayCopies *copies, Update update, Value *copy)
{
    rewriter_before(rw, update.load);
    Value *place = build_place(rw, copies, access_indices(update.load));
    rewriter_replace_op(rw, update.load,
                        VALUES(build_load(rw, copies->buffer, VALUES(copy, place))));
    rewriter_before(rw, update.store);
    place = build_place(rw, copies, access_indices(update.store));
    build_store(rw, op_result(update.step, 0), copies->buffer, VALUES(copy, place));
    rewriter_erase_op(rw, update.store);
    if (op_overflow(update.step) != 0)
        set_overflow(rw, update.step, 0);
}

static Value *build_differs(Rewriter *rw, Value *a, Value *b)
{
    if (a->type->kind == TYPE_FLOAT) {
        const Type *bits = type_integer(rw->context, a->type->width);
        a = build_cast(rw, ARITH_BITCAST, a, bits);
        b = build_cast(rw, ARITH_BITCAST, b, bits);
    }
    return build_cmpi(rw, CMPI_NE, a, b);
}

/* An element that the loop has not updated is not touched: another thread may own it, or a fixed
 * subscript may be out of bounds. */
static void combine_copies(Rewriter *rw, const ArrayCopies *copies, const Op *loop)
{
    Value *array = copies->array->buffer;
    const OpDef *combiner = copies->array->combiner;
    ValueVec subscripts = {0};
    Value *copy = enter_count(rw, copies->count, for_induction(loop), "combine");
    for (size_t i = 0; i < copies->fixed.count; i++)
        vec_push(&subscripts, copies->fixed.items[i] ? copies->fixed.items[i]
                                                     : enter_count(rw, copies->extents.items[i],
                                                                   array_behind(array), "combine"));
    Value *place = build_place(rw, copies, VALUES_IN(subscripts));
    Value *partial = build_load(rw, copies->buffer, VALUES(copy, place));
    Value *has_changed = build_differs(rw, partial, copies->neutral);
    rewriter_in_body(rw, if_then(build_if(rw, NO_TYPES, has_changed, false)));
    Value *old = build_load(rw, array, VALUES_IN(subscripts));
    build_store(rw, build_binary(rw, combiner, old, partial), array, VALUES_IN(subscripts));
    vec_free(&subscripts);
}

static void privatize_array(LoopEditor *editor, const UpdatedArray *array, Op *loop)
{
    Rewriter *rw = editor->rw;
    ArrayCopies copies = {array, .count = for_upper(loop)};
    make_copies(editor, &copies, loop);
    for (size_t i = 0; i < array->updates.count; i++)
        redirect_update(rw, &copies, array->updates.items[i], for_induction(loop));
    rewriter_after(rw, loop);
    combine_copies(rw, &copies, loop);
    vec_free(&copies.fixed);
    vec_free(&copies.extents);
}

static Privatized privatize(LoopEditor *editor, Op *loop, int64_t copies,
                            const UpdatedArrayVec *arrays)
{
    Rewriter *rw = editor->rw;
    keep_as_written(editor, loop, loop);
    rewriter_before(rw, loop);
    uint64_t trips;
    bool is_known = for_constant_trips(loop, &trips);
    Value *count = build_index(rw, copies);
    Value *length = is_known
                        ? build_index(rw, (int64_t)(trips / (uint64_t)copies))
                        : build_binary(rw, ARITH_DIVUI, build_iteration_count(rw, loop), count);
    if (!is_known || trips % (uint64_t)copies != 0)
        add_remainder(rw, loop, build_folded_product(rw, length, count));
    Privatized privatized = cut_into_blocks(rw, loop, count, length);
    for (size_t i = 0; i < arrays->count; i++)
        privatize_array(editor, &arrays->items[i], privatized.copies);
    return privatized;
}

bool loop_privatize(LoopEditor *editor, Op *loop, int64_t copies, Privatized *privatized)
{
    if (!require_counted_loop(editor, loop) || !require_index_range(editor, loop))
        return false;
    if (copies > MAX_COPIES)
        return refuse(editor, loop, "there can be at most %d copies", MAX_COPIES);
    UpdatedArrayVec arrays = {0};
    bool is_legal = find_updated_arrays(editor, loop, &arrays) && spend_on_copies(editor, loop, 1);
    if (is_legal)
        *privatized = privatize(editor, loop, copies, &arrays);
    updated_arrays_free(&arrays);
    return is_legal;
}

bool interleave_copies(LoopEditor *editor, Op *loop)
{
    rewriter_set_attr(editor->rw, loop, COPIES_ATTR, NULL);
    return !op_is_parallel_loop(loop) && loop_jam(editor, loop, MAX_INTERLEAVED, JAM_PROMOTING);
}
