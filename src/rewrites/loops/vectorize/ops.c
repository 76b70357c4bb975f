/* Widens each op as its treatment says. Divergent control flow has a file of its own. */
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/ub/ub.h"
#include "ir/effects.h"
#include "ir/value_names.h"
#include "rewrites/loops/vectorize/vectorizer.h"

/* ---- For all lanes at once ---- */

/* Lane 0 may be inactive, so its sums may overflow where those of the active lanes do not. */
static void widen_once(Vectorizer *vectorizer, const Op *op)
{
    Op *copy = rewriter_clone(vectorizer->rw, op, &vectorizer->scalars);
    if (vectorizer->mask && op_overflow(copy) != 0)
        set_overflow(vectorizer->rw, copy, 0);
}

Value *build_load_under(Rewriter *rw, Value *mask, const Type *type, Value *memref, Values indices)
{
    if (!mask)
        return build_vector_load(rw, type, memref, indices);
    Value *blank = build_zero(rw, type);
    return op_result(build_masked_access(rw, VECTOR_MASKEDLOAD, memref, indices, mask, blank), 0);
}

void build_store_under(Rewriter *rw, Value *mask, Value *stored, Value *memref, Values indices)
{
    if (mask)
        build_masked_access(rw, VECTOR_MASKEDSTORE, memref, indices, mask, stored);
    else
        build_vector_store(rw, stored, memref, indices);
}

Value *widen_contiguous(Vectorizer *vectorizer, const Op *op, Value *column)
{
    Rewriter *rw = vectorizer->rw;
    ValueVec subscripts = {0};
    for (size_t i = 0; i + 1 < access_indices(op).count; i++)
        vec_push(&subscripts, mapped_value(&vectorizer->scalars, values_at(access_indices(op), i)));
    vec_push(&subscripts, column);
    Values indices = VALUES_IN(subscripts);
    Value *memref = mapped_value(&vectorizer->scalars, access_buffer(op)), *mask = vectorizer->mask;
    const Type *type = widened(vectorizer, memref->type->element);
    Value *loaded = NULL;
    if (op_is(op, MEMREF_STORE))
        build_store_under(rw, mask, as_vector(vectorizer, op_operand(op, 0)), memref, indices);
    else
        loaded = build_load_under(rw, mask, type, memref, indices);
    vec_free(&subscripts);
    return loaded;
}

static void widen_access(Vectorizer *vectorizer, const Op *op)
{
    Value *column = mapped_value(&vectorizer->scalars, op_operand(op, op->operand_count - 1));
    Value *loaded = widen_contiguous(vectorizer, op, column);
    if (loaded)
        map_put(&vectorizer->vectors, op_result(op, 0), loaded);
}

void widen_elementwise(Vectorizer *vectorizer, const Op *op)
{
    Rewriter *rw = vectorizer->rw;
    ValueVec operands = {0};
    for (size_t i = 0; i < op->operand_count; i++) {
        Value *operand = as_vector(vectorizer, op_operand(op, i));
        bool is_divisor =
            i == 1 && !op_is_speculatable(op) && type_is_integer_or_index(op_operand(op, i)->type);
        if (vectorizer->mask && is_divisor)
            operand = build_select(rw, vectorizer->mask, operand, build_int(rw, operand->type, 1));
        vec_push(&operands, operand);
    }
    const Op *wide =
        build_op(rw, op_def(op), .operands = VALUES_IN(operands),
                 .results = converted_types(vectorizer, op_results(op)), .dictionary = op->attrs);
    define_values(vectorizer, op_results(op), op_results(wide));
    vec_free(&operands);
}

/* ---- One lane after another ---- */

static const Op *clone_for_lane(Vectorizer *vectorizer, const Op *op, Mixed lane)
{
    Map mapping = {0};
    map_to_lane(vectorizer, op, lane, &mapping);
    const Op *copy = rewriter_clone(vectorizer->rw, op, &mapping);
    map_free(&mapping);
    return copy;
}

static const Op *clone_if_active(Vectorizer *vectorizer, const Op *op, Mixed lane)
{
    if (!vectorizer->mask || (op->region_count == 0 && op_can_be_hoisted(op)))
        return clone_for_lane(vectorizer, op, lane);
    Rewriter *rw = vectorizer->rw;
    Value **blanks = ARENA_ARRAY(&vectorizer->arena, Value *, op->result_count);
    for (size_t i = 0; i < op->result_count; i++) {
        const Type *type = op_result(op, i)->type;
        blanks[i] = (type_is_number(type) ? build_zero : build_poison)(rw, type);
    }
    Value *is_active = build_extract(rw, vectorizer->mask, MIXED(lane));
    Op *branch = build_if(rw, values_types(op_results(op)), is_active, false);
    rewriter_in_body(rw, if_then(branch));
    const Op *copy = clone_for_lane(vectorizer, op, lane);
    if (op->result_count != 0) {
        build_yield(rw, op_results(copy));
        rewriter_in_body(rw, if_else(branch));
        build_yield(rw, values_of(blanks, op->result_count));
    }
    rewriter_after(rw, branch);
    return branch;
}

void widen_per_lane(Vectorizer *vectorizer, const Op *op)
{
    /* No lane gets past the first one's panic. */
    if (op_is(op, REUSSIR_PANIC)) {
        clone_for_lane(vectorizer, op, first_active_lane(vectorizer));
        return;
    }
    size_t width = (size_t)vectorizer->lanes->width;
    Value **results = ARENA_ARRAY(&vectorizer->arena, Value *, width * op->result_count);
    for (size_t lane = 0; lane < width; lane++) {
        const Op *copy = clone_if_active(vectorizer, op, mixed_int((int64_t)lane));
        for (size_t i = 0; i < op->result_count; i++)
            results[(i * width) + lane] = op_result(copy, i);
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
}

/* ---- Uniform control flow ---- */

void widen_region(Vectorizer *vectorizer, const Block *from, Block *into, Values receivers)
{
    Rewriter *rw = vectorizer->rw, outside = *rw;
    rewriter_in_body(rw, into);
    widen_block(vectorizer, from);
    if (receivers.count != 0)
        build_yield(rw, converted_for(vectorizer, op_operands(from->last), receivers));
    *rw = outside;
}

Op *widen_loop(Vectorizer *vectorizer, const Op *loop, Values inits)
{
    const Map *scalars = &vectorizer->scalars;
    Op *wide = build_for_like(vectorizer->rw, loop, mapped_value(scalars, for_lower(loop)),
                              mapped_value(scalars, for_upper(loop)),
                              mapped_value(scalars, for_step(loop)), inits);
    value_copy_names(for_induction(wide), for_induction(loop));
    define_values(vectorizer, block_arguments(for_body(loop)), block_arguments(for_body(wide)));
    widen_region(vectorizer, for_body(loop), for_body(wide), op_results(loop));
    return wide;
}

static void widen_in_step(Vectorizer *vectorizer, const Op *op)
{
    Values results = op_results(op);
    const Op *wide;
    if (op_is(op, SCF_FOR)) {
        wide = widen_loop(vectorizer, op, converted_for(vectorizer, for_inits(op), results));
    } else {
        wide = build_if(vectorizer->rw, converted_types(vectorizer, results),
                        mapped_value(&vectorizer->scalars, op_operand(op, 0)), if_else(op) != NULL);
        for (size_t i = 0; i < op->region_count && op_body(op, i); i++)
            widen_region(vectorizer, op_body(op, i), op_body(wide, i), results);
    }
    define_values(vectorizer, results, op_results(wide));
}

/* ---- Any op ---- */

static void widen_op(Vectorizer *vectorizer, const Op *op)
{
    switch (treatment_of(vectorizer->lanes, op)) {
    case RUN_ONCE:
        widen_once(vectorizer, op);
        break;
    case RUN_AS_VECTOR:
        (op_has_trait(op, ELEMENTWISE) ? widen_elementwise : widen_access)(vectorizer, op);
        break;
    case RUN_IN_STEP:
        (op_is(op, SCF_WHILE) ? widen_while : widen_in_step)(vectorizer, op);
        break;
    case RUN_AS_GUARD:
        widen_guard(vectorizer, op);
        break;
    case RUN_BOTH_SIDES:
    case RUN_MASKED:
        (op_is(op, SCF_IF)    ? widen_divergent_if
         : op_is(op, SCF_FOR) ? widen_divergent_for
                              : widen_while)(vectorizer, op);
        break;
    case RUN_PER_LANE:
        (is_usually_contiguous(vectorizer, op) ? widen_usually_contiguous
                                               : widen_per_lane)(vectorizer, op);
        break;
    }
}

void widen_block(Vectorizer *vectorizer, const Block *block)
{
    for (const Op *op = block->first; op != block->last; op = op->next) {
        vectorizer->rw->location = op->location;
        widen_op(vectorizer, op);
    }
}
