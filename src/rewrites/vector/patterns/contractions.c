/* Lowers contractions to outer products, dot products or smaller contractions, and outer products
 * to arithmetic on rows. */
#include "rewrites/vector/lowering.h"
#include "rewrites/vector/patterns/building.h"

static const Type *result_of(const Contract *contract)
{
    return contract->operands[CONTRACTION_ACC]->type;
}

static int64_t dimension_along(const Contract *contract, ContractionOperand operand,
                               int64_t iterator)
{
    return dims_find(&contract->iterators[operand], iterator);
}

/* Whether the strategies other than outer products apply. */
static bool is_plain_sum(const Contract *contract)
{
    const Type *element = type_scalar(result_of(contract));
    return contract->kind == COMBINE_ADD &&
           contract->operands[CONTRACTION_LHS]->type->element == element &&
           contract->operands[CONTRACTION_RHS]->type->element == element;
}

static bool may_round(const VectorOptions *options, const Op *op, FastMath flag)
{
    return type_scalar(op_result_type(op))->kind != TYPE_FLOAT ||
           op_combining_kind(op) != COMBINE_ADD || accept_rounding(options->editor, op, flag);
}

/* ---- The product of a matrix with a matrix or a vector ---- */

typedef struct MatrixProduct {
    int64_t reduction;           /* The one iterator that reduces. */
    ContractionOperand sides[2]; /* The first gives the result's first dimension. */
} MatrixProduct;

static bool match_matrix_product(const Contract *contract, MatrixProduct *product)
{
    const Dims *kept = &contract->iterators[CONTRACTION_ACC];
    Dims reduced = dims_of_bits(contract->reductions);
    if (reduced.count != 1 || kept->count == 0 || contract->iterator_count != kept->count + 1)
        return false;
    product->reduction = reduced.items[0];
    bool starts_left = dimension_along(contract, CONTRACTION_LHS, kept->items[0]) >= 0;
    product->sides[0] = starts_left ? CONTRACTION_LHS : CONTRACTION_RHS;
    product->sides[1] = starts_left ? CONTRACTION_RHS : CONTRACTION_LHS;
    if (contract->iterators[product->sides[0]].count != 2 ||
        contract->iterators[product->sides[1]].count != kept->count ||
        dimension_along(contract, CONTRACTION_LHS, product->reduction) < 0 ||
        dimension_along(contract, CONTRACTION_RHS, product->reduction) < 0)
        return false;
    return kept->count == 1 ||
           (product->reduction == 2 && dimension_along(contract, CONTRACTION_LHS, 0) >= 0);
}

/* Transposes the matrices so that the reduction runs along their dimension `place`. */
static void arrange_sides(Rewriter *rw, Contract *contract, const MatrixProduct *product,
                          int64_t place, ContractionOperand first)
{
    ContractionOperand order[2] = {first,
                                   first == CONTRACTION_LHS ? CONTRACTION_RHS : CONTRACTION_LHS};
    for (size_t i = 0; i < 2; i++) {
        Value **side = &contract->operands[order[i]];
        if (vector_rank((*side)->type) == 2 &&
            dimension_along(contract, order[i], product->reduction) != place)
            *side = build_transpose(rw, *side, INTS(1, 0));
    }
}

static bool contract_by_outerproducts(Rewriter *rw, Op *op, const VectorOptions *options)
{
    Contract contract = op_contract(op);
    MatrixProduct product;
    if (options->strategy != CONTRACT_BY_OUTERPRODUCT || !match_matrix_product(&contract, &product))
        return false;
    const Type *type = result_of(&contract);
    Dims bounds = contraction_bounds(op);
    int64_t steps = bounds.items[product.reduction];
    /* vector.outerproduct does not take a scalable column with a fixed row. */
    if (has_bit(bounds.scalable, (size_t)product.reduction) ||
        (vector_rank(type) == 2 && type->flags == 1) || !may_build_parts(options, op, steps) ||
        !may_round(options, op, FASTMATH_CONTRACT))
        return false;

    Op *root = rewriter_before_maskable(rw, op);
    arrange_sides(rw, &contract, &product, 0, product.sides[0]);
    Dims order = dims_filled(1, product.reduction);
    for (size_t i = 0; i < vector_rank(type); i++)
        dims_push(&order, contract.iterators[CONTRACTION_ACC].items[i]);
    Value *mask = build_reordered(rw, contract.mask, &order);
    Value *total = contract.operands[CONTRACTION_ACC];
    for (int64_t k = 0; k < steps; k++) {
        Value *column = build_part(rw, contract.operands[product.sides[0]], k);
        Value *row = build_part(rw, contract.operands[product.sides[1]], k);
        column = build_converted_factor(rw, column, type->element);
        row = build_converted_factor(rw, row, type->element);
        Value *lanes = build_part(rw, mask, k);
        total = masked_by(rw, lanes, build_outerproduct(rw, contract.kind, column, row, total));
    }
    return replace_with(rw, root, total);
}

static bool contract_by_dot_products(Rewriter *rw, Op *op, const VectorOptions *options)
{
    Contract contract = op_contract(op);
    const Type *type = result_of(&contract);
    MatrixProduct product;
    if (options->strategy != CONTRACT_BY_DOT || contract.mask || !is_plain_sum(&contract) ||
        !match_matrix_product(&contract, &product) || product.reduction == 0 || type->flags != 0 ||
        !may_build_parts(options, op, lane_count(type)) ||
        !may_round(options, op, FASTMATH_REASSOC))
        return false;

    arrange_sides(rw, &contract, &product, 1, product.sides[0]);
    Value *right = contract.operands[product.sides[1]], *sums = build_zero(rw, type), *row = NULL;
    Value **columns = ARENA_ARRAY(context_arena(rw->context), Value *, (size_t)row_length(type));
    Dims at = dims_filled(vector_rank(type), 0);
    do {
        int64_t column = at.count == 2 ? at.items[1] : 0;
        if (column == 0)
            row = build_part(rw, contract.operands[product.sides[0]], at.items[0]);
        if (at.items[0] == 0)
            columns[column] = at.count == 2 ? build_part(rw, right, column) : right;
        Value *terms = build_combination(rw, COMBINE_MUL, row, columns[column], 0);
        sums = build_insert_at(rw, build_reduction(rw, COMBINE_ADD, terms, NULL, 0), sums,
                               LIST_OF(IntList, at));
    } while (next_position(&at, type->shape));
    return replace_with(
        rw, op, build_combination(rw, COMBINE_ADD, sums, contract.operands[CONTRACTION_ACC], 0));
}

/* ---- Contractions that add one product to each lane ---- */

/* How a factor gets the shape of the result. */
typedef struct Spread {
    Dims added; /* The dimensions that it lacks, which a broadcast puts in front. */
    Dims order; /* Then its reduced dimensions come first, and the rest as in the result. */
    size_t reduced_count;
} Spread;

static Spread spread_of(const Contract *contract, ContractionOperand side)
{
    const Dims *own = &contract->iterators[side], *kept = &contract->iterators[CONTRACTION_ACC];
    Spread spread = {0};
    for (size_t i = 0; i < kept->count; i++)
        if (dims_find(own, kept->items[i]) < 0)
            shape_append(&spread.added, result_of(contract), i);
    for (size_t i = 0; i < own->count; i++)
        if (has_bit(contract->reductions, (size_t)own->items[i]))
            dims_push(&spread.order, (int64_t)(spread.added.count + i));
    spread.reduced_count = spread.order.count;
    for (int64_t i = 0, next_added = 0; i < (int64_t)kept->count; i++) {
        int64_t dimension = dims_find(own, kept->items[i]);
        dims_push(&spread.order,
                  dimension < 0 ? next_added++ : (int64_t)spread.added.count + dimension);
    }
    return spread;
}

static bool contract_by_arithmetic(Rewriter *rw, Op *op, const VectorOptions *options)
{
    Contract contract = op_contract(op);
    if (options->strategy != CONTRACT_BY_ARITHMETIC || contract.mask || !is_plain_sum(&contract))
        return false;
    Dims bounds = contraction_bounds(op);
    for (size_t i = 0; i < bounds.count; i++)
        if (has_bit(contract.reductions, i) &&
            (bounds.items[i] != 1 || has_bit(bounds.scalable, i)))
            return false;
    const Type *type = result_of(&contract);
    if (type->kind == TYPE_VECTOR &&
        (vector_rank(type) == 0 || !may_round(options, op, FASTMATH_CONTRACT)))
        return false;

    Spread spreads[2];
    Value **sides = contract.operands;
    for (ContractionOperand i = CONTRACTION_LHS; i <= CONTRACTION_RHS; i++) {
        spreads[i] = spread_of(&contract, i);
        if (spreads[i].added.count != 0)
            sides[i] = build_repeated(rw, sides[i], spreads[i].added);
    }
    for (size_t i = 0; i < 2; i++)
        sides[i] = build_reordered(rw, sides[i], &spreads[i].order);
    for (size_t i = 0; i < 2; i++)
        sides[i] = build_first_part(rw, sides[i], spreads[i].reduced_count);
    return replace_with(
        rw, op, build_accumulated_product(rw, contract.kind, sides[0], sides[1], sides[2], NULL));
}

/* ---- Any contraction, one iterator at a time ---- */

/* The lanes at `index` along one dimension, or all of them if that is -1. */
static Value *take_layer(Rewriter *rw, Value *vector, int64_t dimension, int64_t index)
{
    if (!vector || dimension <= 0)
        return dimension == 0 ? build_part(rw, vector, index) : vector;
    Dims shape = shape_without(vector->type, (uint64_t)1 << dimension);
    Value *layer = build_zero(rw, vector_of(&shape, vector->type->element));
    for (int64_t i = 0; i < shape.items[0]; i++)
        layer = build_insert_at(rw, take_layer(rw, build_part(rw, vector, i), dimension - 1, index),
                                layer, INTS(i));
    return layer;
}

static Value *put_layer(Rewriter *rw, Value *layer, Value *vector, int64_t dimension, int64_t index)
{
    if (dimension <= 0)
        return dimension == 0 ? build_insert_at(rw, layer, vector, INTS(index)) : layer;
    for (int64_t i = 0; i < vector->type->shape.items[0]; i++) {
        Value *part = build_part(rw, vector, i);
        part = put_layer(rw, build_part(rw, layer, i), part, dimension - 1, index);
        vector = build_insert_at(rw, part, vector, INTS(i));
    }
    return vector;
}

/* How many parts all layers along a dimension have; DYNAMIC if that depends on the machine. */
static int64_t layer_parts(const Value *vector, int64_t dimension)
{
    int64_t count = 1;
    for (int64_t i = 0; vector && i <= dimension; i++)
        count = dimension_is_scalable(vector->type, (size_t)i)
                    ? DYNAMIC
                    : dynamic_product(count, vector->type->shape.items[i]);
    return count;
}

/* A batch iterator, or else one that just one factor has, or else the first reduction. */
static int64_t iterator_to_peel(const Contract *contract)
{
    for (int64_t i = 0; i < (int64_t)contract->iterator_count; i++)
        if (!has_bit(contract->reductions, (size_t)i) &&
            dimension_along(contract, CONTRACTION_LHS, i) >= 0 &&
            dimension_along(contract, CONTRACTION_RHS, i) >= 0)
            return i;
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < contract->iterators[side].count; i++)
            if (dims_find(&contract->iterators[1 - side], contract->iterators[side].items[i]) < 0)
                return contract->iterators[side].items[i];
    return 0;
}

static bool may_peel(const Op *op, const Contract *contract, int64_t iterator,
                     const VectorOptions *options)
{
    int64_t parts = layer_parts(contract->mask, iterator);
    for (ContractionOperand i = CONTRACTION_LHS; i <= CONTRACTION_ACC; i++)
        parts = dynamic_sum(
            parts, layer_parts(contract->operands[i], dimension_along(contract, i, iterator)));
    if (parts == DYNAMIC || !may_build_parts(options, op, parts))
        return false;
    /* Terms are added in the order of the iterators. */
    bool is_reordered = has_bit(contract->reductions, (size_t)iterator) &&
                        low_bits(contract->reductions, (unsigned)iterator) != 0 &&
                        contraction_bounds(op).items[iterator] != 1;
    return !is_reordered || may_round(options, op, FASTMATH_REASSOC);
}

static bool peel_iterator(Rewriter *rw, Op *op, const VectorOptions *options)
{
    Contract whole = op_contract(op);
    const Type *type = result_of(&whole);
    if (!is_plain_sum(&whole) || (type->kind == TYPE_VECTOR && vector_rank(type) == 0))
        return false;
    Value *total = whole.operands[CONTRACTION_ACC];
    if (whole.iterator_count == 1) {
        Op *root = rewriter_before_maskable(rw, op);
        Value *terms = build_combination(rw, COMBINE_MUL, whole.operands[0], whole.operands[1], 0);
        return replace_with(
            rw, root, masked_by(rw, whole.mask, build_reduction(rw, COMBINE_ADD, terms, total, 0)));
    }
    int64_t iterator = iterator_to_peel(&whole);
    if (!may_peel(op, &whole, iterator, options))
        return false;

    Op *root = rewriter_before_maskable(rw, op);
    int64_t kept = dimension_along(&whole, CONTRACTION_ACC, iterator);
    if (kept >= 0)
        total = build_zero(rw, type);
    Contract layer = whole;
    contract_drop_iterator(&layer, (size_t)iterator);
    for (int64_t index = 0, count = contraction_bounds(op).items[iterator]; index < count;
         index++) {
        for (ContractionOperand i = CONTRACTION_LHS; i <= CONTRACTION_ACC; i++)
            layer.operands[i] =
                take_layer(rw, whole.operands[i], dimension_along(&whole, i, iterator), index);
        if (kept < 0)
            layer.operands[CONTRACTION_ACC] = total;
        layer.mask = take_layer(rw, whole.mask, iterator, index);
        total = put_layer(rw, build_contract(rw, &layer), total, kept, index);
    }
    return replace_with(rw, root, total);
}

/* After a refusal, no other strategy may stand in for the one that was asked for. */
static bool lower_contraction(Rewriter *rw, Op *op, const VectorOptions *options)
{
    return combining_op(op_combining_kind(op), op_result_type(op)) &&
           (contract_by_outerproducts(rw, op, options) ||
            contract_by_dot_products(rw, op, options) || contract_by_arithmetic(rw, op, options) ||
            (!options->editor->reasons && peel_iterator(rw, op, options)));
}

const VectorRule contraction_rules[] = {
    {VECTOR_CONTRACT, "lower-contraction", lower_contraction},
    {0},
};

/* ---- Outer products ---- */

static bool lower_outerproduct(Rewriter *rw, Op *op, const VectorOptions *options)
{
    const Type *type = op_result_type(op);
    CombiningKind kind = op_combining_kind(op);
    Value *lhs = op_operand(op, 0), *rhs = op_operand(op, 1), *acc = op_named_operand(op, "acc");
    if (!arith_can_combine(op) || (vector_rank(type) == 2 && !may_unroll(options, op, type)))
        return false;
    Value *mask = enclosing_mask(op);
    Op *root = rewriter_before_maskable(rw, op);
    if (vector_rank(type) == 1)
        return replace_with(
            rw, root,
            build_accumulated_product(rw, kind, lhs, build_broadcast(rw, type, rhs), acc, mask));
    Value *result = build_zero(rw, type);
    for (int64_t i = 0; i < type->shape.items[0]; i++) {
        Value *copies = build_broadcast(rw, rhs->type, build_part(rw, lhs, i));
        Value *start = build_part(rw, acc, i);
        Value *row =
            build_accumulated_product(rw, kind, copies, rhs, start, build_part(rw, mask, i));
        result = build_insert_at(rw, row, result, INTS(i));
    }
    return replace_with(rw, root, result);
}

const VectorRule outerproduct_rules[] = {
    {VECTOR_OUTERPRODUCT, "lower-outerproduct", lower_outerproduct},
    {0},
};
