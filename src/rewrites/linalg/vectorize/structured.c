/* Structured ops whose subscripts are plain counters. Each op of the body is applied to all
 * iterations at once, and a combiner becomes a reduction along the loops that its init lacks. */
#include "dialect/affine/affine.h"
#include "dialect/ub/ub.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "rewrites/linalg/legality.h"
#include "rewrites/linalg/vectorize/products.h"
#include "rewrites/linalg/vectorize/space.h"

static size_t init_position(const Op *op, size_t init)
{
    return op_init_positions(op).start + init;
}

/* One bit for each loop that does not index the init. */
static uint64_t reduced_loops(const LaneSpace *space, size_t init)
{
    AffineMap map = structured_map(space->op, init_position(space->op, init));
    uint64_t reduced = 0;
    for (size_t loop = 0; loop < map.dim_count; loop++)
        reduced |= (uint64_t)!affine_map_uses_dim(map, loop) << loop;
    return reduced;
}

/* ---- Deciding ---- */

static bool are_numbers(Values values)
{
    for (size_t i = 0; i < values.count; i++)
        if (!type_is_number(values_at(values, i)->type))
            return false;
    return true;
}

static bool require_lane_form(LoopEditor *editor, const Op *op, const VectorizeOptions *options)
{
    if (op_is(op, TENSOR_EXTRACT) && are_numbers(op_results(op)))
        return op->operand_count == 2 || options->looks_up_any_rank ||
               refuse(editor, op, "a lookup in a tensor of this rank needs `vectorize_nd_extract`");
    if (op_is(op, AFFINE_APPLY))
        return affine_check_divisors(op);
    bool is_known = op_has_trait(op, ELEMENTWISE | NO_EFFECTS) || op_is(op, ARITH_CONSTANT) ||
                    op_is(op, LINALG_INDEX);
    return (is_known && are_numbers(op_operands(op)) && are_numbers(op_results(op))) ||
           refuse(editor, op, "'%s' has no form that works on vectors", op_name(op));
}

static bool require_vector_reduction(LoopEditor *editor, const LaneSpace *space, size_t init)
{
    const Op *op = space->op, *combiner = structured_combiner(op, init);
    uint64_t reduced = reduced_loops(space, init);
    for (size_t loop = 0; loop < space->shape.count; loop++)
        if (has_bit(reduced, loop) && structured_iterator(op, loop) != ITERATOR_REDUCTION)
            return refuse(editor, op, "the parallel loop %zu does not index init #%zu", loop, init);
    CombiningKind kind;
    return reduced == 0 || (combiner && combining_kind_of(op_def(combiner), &kind)) ||
           refuse(editor, op,
                  "the body does not just combine the terms of init #%zu with an associative op, "
                  "such as a sum or a maximum",
                  init);
}

static bool require_vector_body(LoopEditor *editor, const LaneSpace *space,
                                const VectorizeOptions *options)
{
    for (const Op *inner = structured_body(space->op)->first; inner->next; inner = inner->next)
        if (!require_lane_form(editor, inner, options))
            return false;
    for (size_t i = 0; i < op_inits(space->op).count; i++)
        if (!require_vector_reduction(editor, space, i))
            return false;
    return require_any_reduction_order(editor, space->op);
}

/* ---- Operands ---- */

/* The vector has a dimension for each loop in order. An init's lacks the loops that it reduces. */
static Transfer operand_transfer(LaneSpace *space, size_t operand)
{
    Context *context = space->rw->context;
    Value *base = op_operand(space->op, operand);
    AffineMap map = structured_map(space->op, operand);
    const AffineExpr *results[MAX_VECTOR_RANK];
    Dims loops = {0};
    uint64_t asserted = 0;
    for (size_t loop = 0; loop < space->shape.count; loop++) {
        int64_t dim = affine_map_find_dim(map, loop);
        if (dim < 0 && operand >= init_position(space->op, 0))
            continue;
        if (dim >= 0 && space->fills_vectors && base->type->shape.items[dim] == DYNAMIC)
            asserted |= (uint64_t)1 << loops.count;
        results[loops.count] =
            dim < 0 ? affine_constant(context, 0) : affine_dim(context, (size_t)dim);
        dims_push(&loops, (int64_t)loop);
    }
    Dims shape = shape_along(space, &loops);
    AffineMap to_vector = {(uint32_t)map.results.count, 0, {results, loops.count}};
    return (Transfer){base, build_origin(space->rw, map.results.count),
                      vector_of(&shape, base->type->element),
                      .map = attr_affine_map(context, to_vector), .in_bounds = asserted};
}

static Value *read_operand(LaneSpace *space, size_t operand)
{
    Rewriter *rw = space->rw;
    if (!type_is_shaped(op_operand(space->op, operand)->type))
        return op_operand(space->op, operand);
    Transfer read = operand_transfer(space, operand);
    read.padding = build_poison(rw, read.vector->element);
    Value *vector = build_transfer_under(rw, read, build_operand_mask(space, operand));
    return vector_rank(read.vector) == 0 ? build_extract_at(rw, vector, (IntList){0}) : vector;
}

static Value *write_init(LaneSpace *space, size_t init)
{
    size_t operand = init_position(space->op, init);
    Transfer write = operand_transfer(space, operand);
    write.value = build_spread(
        space->rw, mapped_value(&space->lanes, structured_yielded(space->op, init)), write.vector);
    return build_transfer_under(space->rw, write, build_operand_mask(space, operand));
}

/* ---- The body ---- */

static Value *build_counter(LaneSpace *space, size_t loop)
{
    Rewriter *rw = space->rw;
    const Type *index = type_index(rw->context);
    Dims order = all_loops(space), row = shape_along(space, &(Dims){1, 0, {(int64_t)loop}});
    Value *steps = build_value(rw, VECTOR_STEP, vector_of(&row, index), NO_VALUES);
    size_t last = order.count - 1;
    if (loop == last)
        return steps;
    order.items[loop] = (int64_t)last;
    order.items[last] = (int64_t)loop;
    Dims swapped = shape_along(space, &order);
    return build_transpose(rw, build_broadcast(rw, vector_of(&swapped, index), steps),
                           LIST_OF(IntList, order));
}

static Value *reduce_terms(LaneSpace *space, const Op *combiner, size_t init)
{
    Rewriter *rw = space->rw;
    Value *element = structured_element(space->op, init_position(space->op, init));
    Value *terms = build_all_lanes(space, op_operand(combiner, op_operand(combiner, 0) == element));
    Value *start = mapped_value(&space->lanes, element);
    Dims loops = all_loops(space);
    Value *mask = build_lane_mask(space, &loops);
    uint64_t reduced = reduced_loops(space, init);
    return masked_by(rw, mask,
                     build_multi_reduction(rw, combiner_kind(combiner), terms, start, reduced));
}

/* The operands are spread to the largest of their shapes. A division could trap on what a
 * masked-off lane holds, so such a lane divides by 1. */
static void apply_to_lanes(LaneSpace *space, const Op *op)
{
    Rewriter *rw = space->rw;
    Dims loops = all_loops(space);
    Value *mask = op_is_speculatable(op) ? NULL : build_lane_mask(space, &loops);
    const Type *widest = mask ? mask->type : op_result_type(op);
    for (size_t i = 0; i < op->operand_count; i++) {
        const Type *type = mapped_value(&space->lanes, op_operand(op, i))->type;
        if (vector_rank(type) > vector_rank(widest))
            widest = type;
    }
    ValueVec operands = {0};
    for (size_t i = 0; i < op->operand_count; i++) {
        Value *lanes = build_spread(rw, mapped_value(&space->lanes, op_operand(op, i)), widest);
        if (mask && i == 1 && type_is_integer_or_index(lanes->type->element))
            lanes = build_select(rw, mask, lanes, build_int(rw, lanes->type, 1));
        vec_push(&operands, lanes);
    }
    TypeVec types = {0};
    for (size_t i = 0; i < op->result_count; i++)
        vec_push(&types, type_with_scalar(widest, op_result(op, i)->type));
    Op *wide = build_from_info(rw, op->info,
                               (OpParts){.operands = VALUES_IN(operands),
                                         .results = LIST_OF(TypeList, types),
                                         .dictionary = op->attrs});
    map_values(&space->lanes, op_results(op), op_results(wide));
    vec_free(&operands);
    vec_free(&types);
}

static void vectorize_body_op(LaneSpace *space, const Op *op)
{
    Value *result = op_result(op, 0);
    size_t init = value_has_one_use(result) && op_is(result->first_use->op, LINALG_YIELD)
                      ? use_index(result->first_use)
                      : SIZE_MAX;
    if (init != SIZE_MAX && reduced_loops(space, init) != 0)
        map_put(&space->lanes, result, reduce_terms(space, op, init));
    else if (op_is(op, LINALG_INDEX))
        map_put(&space->lanes, result, build_counter(space, (size_t)op_int_attr(op, "dim")));
    else if (op_is(op, TENSOR_EXTRACT))
        map_put(&space->lanes, result, vectorize_lookup(space, op));
    else
        apply_to_lanes(space, op);
}

static void expand_affine_ops(Rewriter *rw, Op *op)
{
    FOR_EACH_OP_SAFE (inner, structured_body(op)) {
        if (!op_is(inner, AFFINE_APPLY))
            continue;
        rewriter_before(rw, inner);
        Value *value = affine_expand_extremum(rw, AFFINE_APPLY, op_applied_map(inner));
        rewriter_replace_op(rw, inner, VALUES(value));
    }
    rewriter_before(rw, op);
}

static void vectorize_body(LaneSpace *space, Op *op)
{
    expand_affine_ops(space->rw, op);
    for (size_t i = 0; i < op->operand_count; i++)
        if (i < structured_body(op)->arguments.count)
            map_put(&space->lanes, structured_element(op, i), read_operand(space, i));
    for (const Op *inner = structured_body(op)->first; inner->next; inner = inner->next)
        vectorize_body_op(space, inner);
    ValueVec results = {0};
    for (size_t i = 0; i < op_inits(op).count; i++) {
        Value *written = write_init(space, i);
        if (written)
            vec_push(&results, written);
    }
    rewriter_replace_op(space->rw, op, VALUES_IN(results));
    vec_free(&results);
}

/* ---- Contractions that are kept whole ---- */

/* A vector.contract widens its factors by itself, but only as signed numbers or floats. */
static bool is_plain_contraction(const Op *op, ProductBody *product)
{
    if (op_is(op, LINALG_GENERIC) || !match_product(op, product) || !product->multiplier ||
        structured_is_parallel(op) ||
        op_operand(op, 0)->type->element != op_operand(op, 1)->type->element)
        return false;
    const Op *cast = product->casts[0];
    return !cast || op_is(cast, ARITH_EXTF) || op_is(cast, ARITH_EXTSI);
}

static bool require_no_broadcast(LoopEditor *editor, const Op *op)
{
    for (size_t loop = 0; loop < structured_loop_count(op); loop++) {
        size_t users = 0;
        for (size_t i = 0; i < op->operand_count; i++)
            users += affine_map_uses_dim(structured_map(op, i), loop);
        if (users < 2)
            return refuse(editor, op, "a vector.contract cannot broadcast along loop %zu", loop);
    }
    return true;
}

static void vectorize_contraction(LaneSpace *space, Op *op, const ProductBody *product)
{
    Rewriter *rw = space->rw;
    Contract contract = {.iterator_count = space->shape.count,
                         .kind = combiner_kind(product->combiner)};
    for (size_t i = 0; i < COUNT_OF(contract.operands); i++) {
        Value *operand = op_operand(op, i);
        contract.iterators[i] = operand_loops(space, i);
        Dims shape = shape_along(space, &contract.iterators[i]);
        contract.operands[i] = build_whole_read(
            rw, operand, &shape, build_zero(rw, operand->type->element), CLIP_BY_MASK);
    }
    Value **start = &contract.operands[CONTRACTION_ACC];
    const Type *type = (*start)->type;
    if (vector_rank(type) == 0)
        *start = build_extract_at(rw, *start, (IntList){0});
    Dims loops = all_loops(space);
    contract.mask = build_lane_mask(space, &loops);
    contract.reductions = reduced_loops(space, 0);
    Value *sum = build_spread(rw, build_contract(rw, &contract), type);
    replace_with(rw, op, build_whole_write(rw, sum, op_operand(op, 2), CLIP_BY_MASK));
}

bool vectorize_structured(LoopEditor *editor, Op *op, const VectorizeOptions *options)
{
    LaneSpace space;
    ProductBody product;
    bool is_kept = options->keeps_contraction && is_plain_contraction(op, &product);
    if (!plan_space(editor, op, options, &space) ||
        (is_kept && !require_no_broadcast(editor, op)) ||
        !require_vector_body(editor, &space, options))
        return false;
    build_space_bounds(&space);
    if (is_kept)
        vectorize_contraction(&space, op, &product);
    else
        vectorize_body(&space, op);
    space_free(&space);
    return true;
}
