/* Vectorization: the rewrite. lanes.c decides whether it may be made, and what
 * becomes of each op. */
#include "analysis/dependence/reduction.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/bounds.h"
#include "dialect/vector/vector.h"
#include "ir/value_names.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/loops/groups.h"
#include "rewrites/loops/lanes.h"
#include "rewrites/loops/scheduling.h"

enum {
    MAX_WIDTH = 1024,
};

typedef struct Vectorizer {
    const Lanes *lanes;
    Rewriter *rw;
    Map scalars; /* For a value with a regular stride, its lane 0. */
    Map vectors; /* For an irregular number. */
    Map records; /* For an irregular record, which no vector can hold: its value in each lane. */
    Arena arena;
} Vectorizer;

static const Type *widened(const Vectorizer *vectorizer, const Type *type)
{
    return type_vector(INTS(vectorizer->lanes->width), type);
}

static bool is_irregular(const Vectorizer *vectorizer, const Value *value)
{
    return lane_stride(vectorizer->lanes, value) == IRREGULAR;
}

/* ---- Getting at a value ---- */

static Value *as_vector(Vectorizer *vectorizer, Value *value)
{
    if (is_irregular(vectorizer, value))
        return map_get(&vectorizer->vectors, value);
    Rewriter *rw = vectorizer->rw;
    const Type *type = widened(vectorizer, value->type);
    Value *all = build_broadcast(rw, type, mapped_value(&vectorizer->scalars, value));
    uint64_t stride = (uint64_t)lane_stride(vectorizer->lanes, value);
    if (stride == 0)
        return all;
    AttrVec offsets = {0};
    while (offsets.count < (size_t)vectorizer->lanes->width)
        vec_push(&offsets, attr_integer(value->type, (int64_t)(offsets.count * stride)));
    Value *ramp = build_constant(rw, attr_dense(type, LIST_OF(AttrList, offsets)));
    vec_free(&offsets);
    return build_binary(rw, ARITH_ADDI, all, ramp);
}

static Value *in_lane(Vectorizer *vectorizer, Value *value, int64_t lane)
{
    Rewriter *rw = vectorizer->rw;
    Value **records = (Value **)map_get(&vectorizer->records, value);
    if (records)
        return records[lane];
    if (is_irregular(vectorizer, value))
        return build_extract(rw, map_get(&vectorizer->vectors, value), MIXED(mixed_int(lane)));
    Value *first = mapped_value(&vectorizer->scalars, value);
    uint64_t offset = (uint64_t)lane * (uint64_t)lane_stride(vectorizer->lanes, value);
    return offset == 0
               ? first
               : build_binary(rw, ARITH_ADDI, first, build_int(rw, value->type, (int64_t)offset));
}

/* Appends each of `values` in the form that the matching one of `receivers` has. */
static void convert_for(Vectorizer *vectorizer, Values values, Values receivers,
                        ValueVec *converted)
{
    for (size_t i = 0; i < values.count; i++) {
        Value *value = values_at(values, i);
        value = is_irregular(vectorizer, values_at(receivers, i))
                    ? as_vector(vectorizer, value)
                    : mapped_value(&vectorizer->scalars, value);
        vec_push(converted, value);
    }
}

static void define(Vectorizer *vectorizer, Values old, Values fresh)
{
    for (size_t i = 0; i < old.count; i++)
        map_put(is_irregular(vectorizer, values_at(old, i)) ? &vectorizer->vectors
                                                            : &vectorizer->scalars,
                values_at(old, i), values_at(fresh, i));
}

static TypeList result_types(const Vectorizer *vectorizer, const Op *op)
{
    const Type **types = ARENA_ARRAY(context_arena(op_context(op)), const Type *, op->result_count);
    for (size_t i = 0; i < op->result_count; i++) {
        const Value *result = op_result(op, i);
        types[i] =
            is_irregular(vectorizer, result) ? widened(vectorizer, result->type) : result->type;
    }
    return (TypeList){types, op->result_count};
}

/* ---- The treatments ---- */

static void emit_block(Vectorizer *vectorizer, const Block *block);

static void emit_access(Vectorizer *vectorizer, const Op *op)
{
    ValueVec indices = {0};
    for (size_t i = 0; i < access_indices(op).count; i++)
        vec_push(&indices, mapped_value(&vectorizer->scalars, values_at(access_indices(op), i)));
    Value *memref = mapped_value(&vectorizer->scalars, access_buffer(op));
    if (op_is(op, MEMREF_STORE))
        build_vector_store(vectorizer->rw, as_vector(vectorizer, op_operand(op, 0)), memref,
                           VALUES_IN(indices));
    else
        map_put(&vectorizer->vectors, op_result(op, 0),
                build_vector_load(vectorizer->rw, widened(vectorizer, memref->type->element),
                                  memref, VALUES_IN(indices)));
    vec_free(&indices);
}

static void emit_elementwise(Vectorizer *vectorizer, const Op *op)
{
    ValueVec operands = {0};
    for (size_t i = 0; i < op->operand_count; i++) {
        Value *operand = as_vector(vectorizer, op_operand(op, i));
        vec_push(&operands, operand);
    }
    const Op *wide = build_op(vectorizer->rw, op_def(op), .operands = VALUES_IN(operands),
                              .results = result_types(vectorizer, op), .dictionary = op->attrs);
    define(vectorizer, op_results(op), op_results(wide));
    vec_free(&operands);
}

static void emit_per_lane(Vectorizer *vectorizer, const Op *op)
{
    /* No lane gets past the first one's panic. */
    size_t width = op_is(op, REUSSIR_PANIC) ? 1 : (size_t)vectorizer->lanes->width;
    Value **results = ARENA_ARRAY(&vectorizer->arena, Value *, width * op->result_count);
    Map mapping = {0};
    for (size_t lane = 0; lane < width; lane++) {
        FOR_EACH_NESTED_OP (user, op) {
            for (size_t i = 0; i < user->operand_count; i++) {
                Value *operand = op_operand(user, i);
                if (!value_is_inside(operand, op) && !map_has(&mapping, operand))
                    map_put(&mapping, operand, in_lane(vectorizer, operand, (int64_t)lane));
            }
        }
        const Op *copy = rewriter_clone(vectorizer->rw, op, &mapping);
        for (size_t i = 0; i < op->result_count; i++)
            results[(i * width) + lane] = op_result(copy, i);
        map_clear(&mapping);
    }
    for (size_t i = 0; i < op->result_count; i++) {
        const Value *result = op_result(op, i);
        Value **in_lanes = results + (i * width);
        if (type_is_number(result->type))
            map_put(&vectorizer->vectors, result,
                    build_from_elements(vectorizer->rw, widened(vectorizer, result->type),
                                        values_of(in_lanes, width)));
        else
            map_put(&vectorizer->records, result, (void *)in_lanes);
    }
    map_free(&mapping);
}

/* Fills `into` with the ops of `from`, a block of `op`. */
static void emit_region(Vectorizer *vectorizer, const Op *op, const Block *from, Block *into)
{
    Rewriter *rw = vectorizer->rw, outside = *rw;
    rewriter_in_body(rw, into);
    emit_block(vectorizer, from);
    ValueVec yielded = {0};
    convert_for(vectorizer, op_operands(from->last), op_results(op), &yielded);
    if (yielded.count != 0)
        build_yield(rw, VALUES_IN(yielded));
    vec_free(&yielded);
    *rw = outside;
}

static Op *emit_loop(Vectorizer *vectorizer, const Op *loop, Values inits)
{
    const Map *scalars = &vectorizer->scalars;
    Op *wide = build_for_like(vectorizer->rw, loop, mapped_value(scalars, for_lower(loop)),
                              mapped_value(scalars, for_upper(loop)),
                              mapped_value(scalars, for_step(loop)), inits);
    value_copy_names(for_induction(wide), for_induction(loop));
    define(vectorizer, block_arguments(for_body(loop)), block_arguments(for_body(wide)));
    emit_region(vectorizer, loop, for_body(loop), for_body(wide));
    return wide;
}

static void emit_in_step(Vectorizer *vectorizer, const Op *op)
{
    const Op *wide;
    if (op_is(op, SCF_FOR)) {
        ValueVec inits = {0};
        convert_for(vectorizer, for_inits(op), op_results(op), &inits);
        wide = emit_loop(vectorizer, op, VALUES_IN(inits));
        vec_free(&inits);
    } else {
        wide = build_if(vectorizer->rw, result_types(vectorizer, op),
                        mapped_value(&vectorizer->scalars, op_operand(op, 0)), if_else(op) != NULL);
        for (size_t i = 0; i < op->region_count && op_body(op, i); i++)
            emit_region(vectorizer, op, op_body(op, i), op_body(wide, i));
    }
    define(vectorizer, op_results(op), op_results(wide));
}

static void emit_both_sides(Vectorizer *vectorizer, const Op *op)
{
    for (size_t i = 0; i < op->region_count && op_body(op, i); i++)
        emit_block(vectorizer, op_body(op, i));
    vectorizer->rw->location = op->location;
    for (size_t i = 0; i < op->result_count; i++) {
        Value *condition = as_vector(vectorizer, op_operand(op, 0));
        Value *if_true = as_vector(vectorizer, op_operand(if_then(op)->last, i));
        Value *if_false = as_vector(vectorizer, op_operand(if_else(op)->last, i));
        map_put(&vectorizer->vectors, op_result(op, i),
                build_select(vectorizer->rw, condition, if_true, if_false));
    }
}

static void emit_block(Vectorizer *vectorizer, const Block *block)
{
    for (const Op *op = block->first; op != block->last; op = op->next) {
        vectorizer->rw->location = op->location;
        switch (treatment_of(vectorizer->lanes, op)) {
        case RUN_ONCE:
            rewriter_clone(vectorizer->rw, op, &vectorizer->scalars);
            break;
        case RUN_AS_VECTOR:
            (op_has_trait(op, ELEMENTWISE) ? emit_elementwise : emit_access)(vectorizer, op);
            break;
        case RUN_IN_STEP:
            emit_in_step(vectorizer, op);
            break;
        case RUN_BOTH_SIDES:
            emit_both_sides(vectorizer, op);
            break;
        case RUN_PER_LANE:
            emit_per_lane(vectorizer, op);
            break;
        }
    }
}

/* ---- The loop itself, and its reductions ---- */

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

static Op *emit_vector_loop(const Lanes *lanes, Op *loop)
{
    Rewriter *rw = lanes->editor->rw;
    Vectorizer vectorizer = {.lanes = lanes, .rw = rw};
    CombiningKind *kinds = xcalloc(loop->result_count + 1, sizeof *kinds);
    ValueVec values = {0};
    rewriter_before(rw, loop);
    for (size_t i = 0; i < loop->result_count; i++) {
        Value *initial = initial_vector(&vectorizer, loop, i, &kinds[i]);
        vec_push(&values, initial);
    }
    Op *wide = emit_loop(&vectorizer, loop, VALUES_IN(values));
    for (size_t i = 0; i < loop->result_count; i++) {
        Value *result = op_result(wide, i);
        bool is_float = type_scalar(result->type)->kind == TYPE_FLOAT;
        values.items[i] =
            is_irregular(&vectorizer, op_result(loop, i))
                ? build_reduction(rw, kinds[i], result, NULL, is_float ? FASTMATH_REASSOC : 0)
                : result;
    }
    rewriter_replace_op(rw, loop, VALUES_IN(values));
    map_free(&vectorizer.scalars);
    map_free(&vectorizer.vectors);
    map_free(&vectorizer.records);
    arena_free(&vectorizer.arena);
    vec_free(&values);
    free(kinds);
    return wide;
}

bool loop_vectorize(LoopEditor *editor, Op *loop, int64_t width, bool may_reassociate,
                    Op **vectorized)
{
    *vectorized = NULL;
    if (!require_counted_loop(editor, loop))
        return false;
    if (width < 2 || width > MAX_WIDTH || !is_power_of_two((uint64_t)width))
        return refuse(editor, loop, "the width must be a power of two from 2 to %d", MAX_WIDTH);
    if (!may_fill_group(editor, loop, (uint64_t)width)) {
        *vectorized = loop;
        return true;
    }
    Lanes lanes = {.editor = editor, .loop = loop, .width = width};
    bool is_legal =
        plan_lanes(&lanes, may_reassociate) && spend_on_copies(editor, loop, (uint64_t)width);
    if (is_legal) {
        keep_as_written(editor, loop, loop);
        Groups groups = groups_begin(editor, loop, (uint64_t)width);
        *vectorized = emit_vector_loop(&lanes, loop);
        groups_finish(editor->rw, *vectorized, &groups);
    }
    lanes_free(&lanes);
    return is_legal;
}
