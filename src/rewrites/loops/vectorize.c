/* Vectorization: the rewrite. lanes.c decides whether it may be made, and what becomes of each op.
 */
#include "analysis/dependence/reduction.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/bounds.h"
#include "dialect/vector/vector.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/loops/groups.h"
#include "rewrites/loops/lanes.h"
#include "rewrites/loops/scheduling.h"

enum {
    MAX_WIDTH = 1024,
};

typedef struct Emitter {
    const Lanes *lanes;
    Rewriter *rw;
    Map scalars; /* For a value with a regular spread, its lane 0. */
    Map vectors; /* For an irregular one. */
} Emitter;

static const Type *widened(const Emitter *emitter, const Type *type)
{
    return type_vector(INTS(emitter->lanes->width), type);
}

static bool is_irregular(const Emitter *emitter, const Value *value)
{
    return spread_of(emitter->lanes, value) == IRREGULAR;
}

/* ---- Getting at a value ---- */

static Value *as_vector(Emitter *emitter, Value *value)
{
    if (is_irregular(emitter, value))
        return map_get(&emitter->vectors, value);
    Rewriter *rw = emitter->rw;
    const Type *type = widened(emitter, value->type);
    Value *all = build_broadcast(rw, type, mapped_value(&emitter->scalars, value));
    uint64_t spread = (uint64_t)spread_of(emitter->lanes, value);
    if (spread == 0)
        return all;
    AttrVec offsets = {0};
    while (offsets.count < (size_t)emitter->lanes->width)
        vec_push(&offsets, attr_integer(value->type, (int64_t)(offsets.count * spread)));
    Value *ramp = build_constant(rw, attr_dense(type, LIST_OF(AttrList, offsets)));
    vec_free(&offsets);
    return build_binary(rw, ARITH_ADDI, all, ramp);
}

static Value *in_lane(Emitter *emitter, Value *value, int64_t lane)
{
    Rewriter *rw = emitter->rw;
    if (is_irregular(emitter, value))
        return build_extract(rw, map_get(&emitter->vectors, value), MIXED(mixed_int(lane)));
    Value *first = mapped_value(&emitter->scalars, value);
    uint64_t offset = (uint64_t)lane * (uint64_t)spread_of(emitter->lanes, value);
    return offset == 0
               ? first
               : build_binary(rw, ARITH_ADDI, first, build_int(rw, value->type, (int64_t)offset));
}

/* Appends each of `values` in the form that the matching one of `receivers` has. */
static void convert_for(Emitter *emitter, Values values, Values receivers, ValueVec *converted)
{
    for (size_t i = 0; i < values.count; i++) {
        Value *value = values_at(values, i);
        value = is_irregular(emitter, values_at(receivers, i))
                    ? as_vector(emitter, value)
                    : mapped_value(&emitter->scalars, value);
        vec_push(converted, value);
    }
}

static void define(Emitter *emitter, Values old, Values fresh)
{
    for (size_t i = 0; i < old.count; i++)
        map_put(is_irregular(emitter, values_at(old, i)) ? &emitter->vectors : &emitter->scalars,
                values_at(old, i), values_at(fresh, i));
}

static TypeList result_types(const Emitter *emitter, const Op *op)
{
    const Type **types = ARENA_ARRAY(context_arena(op_context(op)), const Type *, op->result_count);
    for (size_t i = 0; i < op->result_count; i++) {
        const Value *result = op_result(op, i);
        types[i] = is_irregular(emitter, result) ? widened(emitter, result->type) : result->type;
    }
    return (TypeList){types, op->result_count};
}

/* ---- The treatments ---- */

static void emit_block(Emitter *emitter, const Block *block);

static void emit_access(Emitter *emitter, const Op *op)
{
    ValueVec indices = {0};
    for (size_t i = 0; i < access_indices(op).count; i++)
        vec_push(&indices, mapped_value(&emitter->scalars, values_at(access_indices(op), i)));
    Value *memref = mapped_value(&emitter->scalars, access_buffer(op));
    if (op_is(op, MEMREF_STORE))
        build_vector_store(emitter->rw, as_vector(emitter, op_operand(op, 0)), memref,
                           VALUES_IN(indices));
    else
        map_put(&emitter->vectors, op_result(op, 0),
                build_vector_load(emitter->rw, widened(emitter, memref->type->element), memref,
                                  VALUES_IN(indices)));
    vec_free(&indices);
}

static void emit_elementwise(Emitter *emitter, const Op *op)
{
    ValueVec operands = {0};
    for (size_t i = 0; i < op->operand_count; i++) {
        Value *operand = as_vector(emitter, op_operand(op, i));
        vec_push(&operands, operand);
    }
    const Op *wide = build_op(emitter->rw, op_def(op), .operands = VALUES_IN(operands),
                              .results = result_types(emitter, op), .dictionary = op->attrs);
    define(emitter, op_results(op), op_results(wide));
    vec_free(&operands);
}

static void emit_per_lane(Emitter *emitter, const Op *op)
{
    size_t width = (size_t)emitter->lanes->width;
    Value **results = xcalloc((width * op->result_count) + 1, sizeof(Value *));
    Map mapping = {0};
    for (size_t lane = 0; lane < width; lane++) {
        FOR_EACH_NESTED_OP (user, op) {
            for (size_t i = 0; i < user->operand_count; i++) {
                Value *operand = op_operand(user, i);
                if (!value_is_inside(operand, op) && !map_has(&mapping, operand))
                    map_put(&mapping, operand, in_lane(emitter, operand, (int64_t)lane));
            }
        }
        const Op *copy = rewriter_clone(emitter->rw, op, &mapping);
        for (size_t i = 0; i < op->result_count; i++)
            results[(i * width) + lane] = op_result(copy, i);
        map_clear(&mapping);
    }
    for (size_t i = 0; i < op->result_count; i++)
        map_put(&emitter->vectors, op_result(op, i),
                build_from_elements(emitter->rw, widened(emitter, op_result(op, i)->type),
                                    values_of(results + (i * width), width)));
    map_free(&mapping);
    free(results);
}

/* Fills `into` with the ops of `from`, a block of `op`. */
static void emit_region(Emitter *emitter, const Op *op, const Block *from, Block *into)
{
    Rewriter *rw = emitter->rw, outside = *rw;
    rewriter_in_body(rw, into);
    emit_block(emitter, from);
    ValueVec yielded = {0};
    convert_for(emitter, op_operands(from->last), op_results(op), &yielded);
    if (yielded.count != 0)
        build_yield(rw, VALUES_IN(yielded));
    vec_free(&yielded);
    *rw = outside;
}

static Op *emit_loop(Emitter *emitter, const Op *loop, Values inits)
{
    const Map *scalars = &emitter->scalars;
    Op *wide = build_for(emitter->rw, mapped_value(scalars, for_lower(loop)),
                         mapped_value(scalars, for_upper(loop)),
                         mapped_value(scalars, for_step(loop)), inits);
    for (size_t i = 0; i < loop->attrs->entries.count; i++)
        rewriter_set_attr(emitter->rw, wide, loop->attrs->entries.items[i].name,
                          loop->attrs->entries.items[i].value);
    define(emitter, block_arguments(for_body(loop)), block_arguments(for_body(wide)));
    emit_region(emitter, loop, for_body(loop), for_body(wide));
    return wide;
}

static void emit_in_step(Emitter *emitter, const Op *op)
{
    const Op *wide;
    if (op_is(op, SCF_FOR)) {
        ValueVec inits = {0};
        convert_for(emitter, for_inits(op), op_results(op), &inits);
        wide = emit_loop(emitter, op, VALUES_IN(inits));
        vec_free(&inits);
    } else {
        wide = build_if(emitter->rw, result_types(emitter, op),
                        mapped_value(&emitter->scalars, op_operand(op, 0)), if_else(op) != NULL);
        for (size_t i = 0; i < op->region_count && op_body(op, i); i++)
            emit_region(emitter, op, op_body(op, i), op_body(wide, i));
    }
    define(emitter, op_results(op), op_results(wide));
}

static void emit_both_sides(Emitter *emitter, const Op *op)
{
    for (size_t i = 0; i < op->region_count && op_body(op, i); i++)
        emit_block(emitter, op_body(op, i));
    emitter->rw->location = op->location;
    for (size_t i = 0; i < op->result_count; i++) {
        Value *condition = as_vector(emitter, op_operand(op, 0));
        Value *if_true = as_vector(emitter, op_operand(if_then(op)->last, i));
        Value *if_false = as_vector(emitter, op_operand(if_else(op)->last, i));
        map_put(&emitter->vectors, op_result(op, i),
                build_select(emitter->rw, condition, if_true, if_false));
    }
}

static void emit_block(Emitter *emitter, const Block *block)
{
    for (const Op *op = block->first; op != block->last; op = op->next) {
        emitter->rw->location = op->location;
        switch (treatment_of(emitter->lanes, op)) {
        case RUN_ONCE:
            rewriter_clone(emitter->rw, op, &emitter->scalars);
            break;
        case RUN_AS_VECTOR:
            (op_has_trait(op, ELEMENTWISE) ? emit_elementwise : emit_access)(emitter, op);
            break;
        case RUN_IN_STEP:
            emit_in_step(emitter, op);
            break;
        case RUN_BOTH_SIDES:
            emit_both_sides(emitter, op);
            break;
        case RUN_PER_LANE:
            emit_per_lane(emitter, op);
            break;
        }
    }
}

/* ---- The loop itself, and its reductions ---- */

/* Lane 0 starts from the initial value, and the others from one that changes nothing. */
static Value *spread_initial(Emitter *emitter, const Op *loop, size_t index, CombiningKind *kind)
{
    Rewriter *rw = emitter->rw;
    Value *initial = values_at(for_inits(loop), index);
    Reduction reduction;
    if (!find_reduction(editor_ranges(emitter->lanes->editor), loop, index, &reduction))
        return initial;
    if (reduction.combiner && combining_kind_of(reduction.combiner, kind)) {
        allow_overflow(rw, &reduction.steps);
        Value *neutral = build_neutral(rw, &reduction, initial);
        initial =
            build_insert(rw, initial, build_broadcast(rw, widened(emitter, initial->type), neutral),
                         MIXED(mixed_int(0)));
    }
    vec_free(&reduction.steps);
    return initial;
}

static Op *emit_vector_loop(const Lanes *lanes, Op *loop)
{
    Rewriter *rw = lanes->editor->rw;
    Emitter emitter = {.lanes = lanes, .rw = rw};
    CombiningKind *kinds = xcalloc(loop->result_count + 1, sizeof *kinds);
    ValueVec values = {0};
    rewriter_before(rw, loop);
    for (size_t i = 0; i < loop->result_count; i++) {
        Value *initial = spread_initial(&emitter, loop, i, &kinds[i]);
        vec_push(&values, initial);
    }
    Op *wide = emit_loop(&emitter, loop, VALUES_IN(values));
    for (size_t i = 0; i < loop->result_count; i++) {
        Value *result = op_result(wide, i);
        bool is_float = type_scalar(result->type)->kind == TYPE_FLOAT;
        values.items[i] =
            is_irregular(&emitter, op_result(loop, i))
                ? build_reduction(rw, kinds[i], result, NULL, is_float ? FASTMATH_REASSOC : 0)
                : result;
    }
    rewriter_replace_op(rw, loop, VALUES_IN(values));
    map_free(&emitter.scalars);
    map_free(&emitter.vectors);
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
