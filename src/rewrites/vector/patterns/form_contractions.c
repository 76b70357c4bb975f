/* Recognizes contractions and outer products, and merges the ops around them into them. */
#include "rewrites/vector/patterns/building.h"

static bool replace_with_contract(Rewriter *rw, Op *op, const Contract *contract)
{
    Op *root = rewriter_before_maskable(rw, op);
    return replace_with(rw, root, build_contract(rw, contract));
}

static bool contract_products(Rewriter *rw, Op *op)
{
    const Op *product = source_op_if(op, combining_op(COMBINE_MUL, source_type(op)));
    uint64_t reduced = reduced_dimensions(op);
    if (!product || !arith_can_combine(op) || op_combining_kind(op) != COMBINE_ADD || reduced == 0)
        return false;
    size_t rank = vector_rank(source_type(op));
    uint64_t all = low_bits(UINT64_MAX, (unsigned)rank);
    Contract contract = {{op_operand(product, 0), op_operand(product, 1), op_operand(op, 1)},
                         .iterator_count = rank,
                         .reductions = reduced,
                         .mask = enclosing_mask(op)};
    contract.iterators[CONTRACTION_LHS] = contract.iterators[CONTRACTION_RHS] = dims_of_bits(all);
    contract.iterators[CONTRACTION_ACC] = dims_of_bits(all & ~reduced);
    return replace_with_contract(rw, op, &contract);
}

/* ---- Transposes ---- */

static bool absorb_transpose(Contract *contract, ContractionOperand operand)
{
    const Op *transpose = value_producer(contract->operands[operand], VECTOR_TRANSPOSE);
    if (!transpose)
        return false;
    contract->operands[operand] = op_operand(transpose, 0);
    contract->iterators[operand] = position_before_transpose(op_ints_attr(transpose, "permutation"),
                                                             &contract->iterators[operand]);
    return true;
}

static bool absorb_factor_transposes(Rewriter *rw, Op *op)
{
    Contract contract = op_contract(op);
    bool has_changed = absorb_transpose(&contract, CONTRACTION_LHS);
    has_changed |= absorb_transpose(&contract, CONTRACTION_RHS);
    return has_changed && replace_with_contract(rw, op, &contract);
}

/* For a transpose of the result that undoes one of the accumulator. */
static bool absorb_result_transpose(Rewriter *rw, Op *op)
{
    const Op *source = source_op_if(op, VECTOR_CONTRACT);
    if (!source || !value_has_one_use(op_result(source, 0)))
        return false;
    Contract contract = op_contract(source);
    Dims wanted = dims_at(LIST_OF(IntList, contract.iterators[CONTRACTION_ACC]),
                          op_ints_attr(op, "permutation"));
    return absorb_transpose(&contract, CONTRACTION_ACC) &&
           int_lists_equal(LIST_OF(IntList, wanted),
                           LIST_OF(IntList, contract.iterators[CONTRACTION_ACC])) &&
           replace_with_contract(rw, op, &contract);
}

/* ---- Broadcasts ---- */

/* Only for one that adds dimensions, and that repeats no term of a sum. */
static bool absorb_broadcast(Contract *contract, ContractionOperand operand)
{
    const Op *broadcast = value_producer(contract->operands[operand], VECTOR_BROADCAST);
    if (!broadcast || vector_rank(source_type(broadcast)) == 0)
        return false;
    const Type *type = op_result_type(broadcast);
    Dims *iterators = &contract->iterators[operand];
    size_t added = vector_rank(type) - vector_rank(source_type(broadcast));
    if (added == 0 || vector_part_type(type, added) != source_type(broadcast))
        return false;
    for (size_t i = 0; i < added; i++)
        if (has_bit(contract->reductions, (size_t)iterators->items[i]) &&
            !dimension_is_unit(type, i))
            return false;
    contract->operands[operand] = op_operand(broadcast, 0);
    *iterators = dims_of((IntList){iterators->items + added, iterators->count - added});
    return true;
}

static uint64_t iterators_of(const Contract *contract, ContractionOperand operand)
{
    uint64_t used = 0;
    for (size_t i = 0; i < contract->iterators[operand].count; i++)
        used |= (uint64_t)1 << contract->iterators[operand].items[i];
    return used;
}

static bool absorb_broadcasts(Rewriter *rw, Op *op)
{
    Contract contract = op_contract(op);
    bool has_changed = absorb_broadcast(&contract, CONTRACTION_LHS);
    has_changed |= absorb_broadcast(&contract, CONTRACTION_RHS);
    uint64_t lhs = iterators_of(&contract, CONTRACTION_LHS),
             rhs = iterators_of(&contract, CONTRACTION_RHS),
             acc = iterators_of(&contract, CONTRACTION_ACC), unused = ~(lhs | rhs);
    bool is_valid =
        (lhs & rhs & contract.reductions) != 0 && (acc & unused) == 0 && (acc != 0 || lhs == rhs);
    if (!has_changed || !is_valid)
        return false;
    for (size_t i = contract.iterator_count; i-- > 0;)
        if (has_bit(unused, i))
            contract_drop_iterator(&contract, i);
    if (contract.mask) {
        Dims shape = shape_without(contract.mask->type, unused);
        rewriter_before_maskable(rw, op);
        contract.mask =
            folded(rw, build_shape_cast(rw, vector_of(&shape, contract.mask->type->element),
                                        contract.mask));
    }
    return replace_with_contract(rw, op, &contract);
}

const Pattern reduction_to_contract_patterns[] = {
    {VECTOR_MULTI_REDUCTION, "contract-products", contract_products},
    {VECTOR_CONTRACT, "absorb-broadcasts", absorb_broadcasts},
    {VECTOR_CONTRACT, "absorb-factor-transposes", absorb_factor_transposes},
    {VECTOR_TRANSPOSE, "absorb-result-transpose", absorb_result_transpose},
    {0},
};

/* ---- Extensions ---- */

/* A contraction extends its factors to the accumulator's type, and integers with their sign. */
static bool absorb_extensions(Rewriter *rw, Op *op)
{
    const OpDef *def = source_type(op)->element->kind == TYPE_FLOAT ? ARITH_EXTF : ARITH_EXTSI;
    const Op *lhs = value_producer(op_operand(op, CONTRACTION_LHS), def),
             *rhs = value_producer(op_operand(op, CONTRACTION_RHS), def);
    if (!lhs || !rhs || source_type(lhs)->element != source_type(rhs)->element)
        return false;
    rewriter_set_operand(rw, op, CONTRACTION_LHS, op_operand(lhs, 0));
    rewriter_set_operand(rw, op, CONTRACTION_RHS, op_operand(rhs, 0));
    return true;
}

const Pattern contract_extension_patterns[] = {
    {VECTOR_CONTRACT, "absorb-extensions", absorb_extensions},
    {0},
};

/* ---- Outer products ---- */

/* The row that each row of a matrix is a copy of, or NULL. */
static Value *repeated_row(const Value *matrix)
{
    const Op *broadcast = value_producer(matrix, VECTOR_BROADCAST);
    return broadcast && source_type(broadcast) == vector_part_type(matrix->type, 1)
               ? op_operand(broadcast, 0)
               : NULL;
}

static bool form_outerproduct(Rewriter *rw, Op *op)
{
    if (vector_rank(op_result_type(op)) != 2)
        return false;
    for (size_t i = 0; i < 2; i++) {
        const Op *transpose = value_producer(op_operand(op, i), VECTOR_TRANSPOSE);
        if (!transpose || is_identity_permutation(op_ints_attr(transpose, "permutation")))
            continue;
        Value *column = repeated_row(op_operand(transpose, 0));
        Value *row = repeated_row(op_operand(op, 1 - i));
        /* vector.outerproduct does not take a scalable column with a fixed row. */
        if (column && row && column->type->flags <= row->type->flags)
            return replace_with(rw, op, build_outerproduct(rw, COMBINE_ADD, column, row, NULL));
    }
    return false;
}

const Pattern product_to_outerproduct_patterns[] = {
    {ARITH_MULF, "form-outerproduct", form_outerproduct},
    {ARITH_MULI, "form-outerproduct", form_outerproduct},
    {0},
};
