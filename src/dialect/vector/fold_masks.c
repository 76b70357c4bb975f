/* Folds and canonicalization of masks, and of the ops whose mask is known. */
#include "dialect/memref/memref.h"
#include "dialect/vector/folding.h"

bool mask_is_all(const Value *mask, bool value)
{
    const Op *op = value_op(mask);
    if (op_is(op, VECTOR_CONSTANT_MASK)) {
        IntList sizes = op_ints_attr(op, "mask_dim_sizes");
        if (!value || vector_rank(mask->type) == 0)
            return (sizes.items[0] != 0) == value;
        return int_lists_equal(sizes, mask->type->shape);
    }
    for (size_t i = 0; op_is(op, VECTOR_CREATE_MASK) && !value && i < op->operand_count; i++) {
        int64_t bound;
        if (value_constant_int(op_operand(op, i), &bound) && bound <= 0)
            return true;
    }
    return constant_is_int(value_constant(mask), value);
}

/* ---- Making masks ---- */

bool vector_fold_constant_mask(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    bool is_set = mask_is_all(op_result(op, 0), true);
    return (is_set || mask_is_all(op_result(op, 0), false)) &&
           fold_to_constant(results, constant_filled(op_result_type(op), is_set));
}

/* Each size is clamped to its dimension. */
static bool replace_with_constant_mask(Rewriter *rw, Op *op, Dims sizes)
{
    const Type *type = op_result_type(op);
    for (size_t i = 0; i < sizes.count; i++)
        sizes.items[i] = MIN(MAX(sizes.items[i], 0), vector_rank(type) ? type->shape.items[i] : 1);
    if (int_list_holds(LIST_OF(IntList, sizes), 0))
        sizes = dims_filled(sizes.count, 0);
    return replace_with(rw, op, build_constant_mask(rw, type, LIST_OF(IntList, sizes)));
}

static bool is_multiple_of_vscale(const Value *value, int64_t *factor)
{
    *factor = 1;
    const Op *product = value_op_if(value, ARITH_MULI);
    for (size_t i = 0; product && i < 2; i++)
        if (value_op_if(op_operand(product, i), VECTOR_VSCALE))
            return value_constant_int(op_operand(product, 1 - i), factor);
    return value_op_if(value, VECTOR_VSCALE) != NULL;
}

static bool create_constant_mask(Rewriter *rw, Op *op)
{
    const Type *type = op_result_type(op);
    Dims sizes = dims_filled(op->operand_count, 0);
    for (size_t i = 0; i < sizes.count; i++) {
        int64_t *size = &sizes.items[i];
        bool is_known = value_constant_int(op_operand(op, i), size)
                            ? *size < 0 || !dimension_is_scalable(type, i)
                            : is_multiple_of_vscale(op_operand(op, i), size) &&
                                  *size >= (vector_rank(type) ? type->shape.items[i] : 1);
        if (!is_known)
            return false;
    }
    return replace_with_constant_mask(rw, op, sizes);
}

static bool replace_with_create_mask(Rewriter *rw, Op *op, Value *const *bounds)
{
    const Type *type = op_result_type(op);
    Values operands = values_of(bounds, vector_rank(type));
    return replace_with(rw, op, build_value(rw, VECTOR_CREATE_MASK, type, operands));
}

static bool transpose_mask(Rewriter *rw, Op *op)
{
    IntList permutation = op_ints_attr(op, "permutation");
    const Op *mask = value_op(op_operand(op, 0));
    if (permutation.count != 0 && op_is(mask, VECTOR_CONSTANT_MASK))
        return replace_with_constant_mask(
            rw, op, dims_at(op_ints_attr(mask, "mask_dim_sizes"), permutation));
    if (permutation.count == 0 || !op_is(mask, VECTOR_CREATE_MASK))
        return false;
    Value *bounds[MAX_VECTOR_RANK];
    for (size_t i = 0; i < permutation.count; i++)
        bounds[i] = op_operand(mask, (size_t)permutation.items[i]);
    return replace_with_create_mask(rw, op, bounds);
}

static bool slice_mask(Rewriter *rw, Op *op)
{
    const Op *mask = value_op(op_operand(op, 0));
    Dims offsets = slice_numbers(op, "offsets");
    if (op_is(mask, VECTOR_CONSTANT_MASK)) {
        Dims sizes = dims_of(op_ints_attr(mask, "mask_dim_sizes"));
        for (size_t i = 0; i < offsets.count; i++)
            sizes.items[i] -= offsets.items[i];
        return replace_with_constant_mask(rw, op, sizes);
    }
    if (!op_is(mask, VECTOR_CREATE_MASK))
        return false;
    Value *bounds[MAX_VECTOR_RANK];
    for (size_t i = 0; i < mask->operand_count; i++) {
        bounds[i] = op_operand(mask, i);
        if (i < offsets.count)
            bounds[i] = build_binary(rw, ARITH_SUBI, bounds[i], build_index(rw, offsets.items[i]));
    }
    return replace_with_create_mask(rw, op, bounds);
}

/* A shape cast that drops all the trailing unit dimensions of a mask, which are set. */
static bool trim_mask(Rewriter *rw, Op *op)
{
    const Op *mask = value_op(op_operand(op, 0));
    bool is_constant = op_is(mask, VECTOR_CONSTANT_MASK);
    if (!is_constant && !op_is(mask, VECTOR_CREATE_MASK))
        return false;
    Dims shape = shape_without(source_type(op), 0);
    for (; shape.count > 1 && dimension_is_unit(source_type(op), shape.count - 1); shape.count--)
        if (!is_constant && !value_is_int(op_operand(mask, shape.count - 1), 1))
            return false;
    const Type *type = op_result_type(op);
    if (shape.count == 0 || type != vector_of(&shape, type->element))
        return false;
    if (is_constant)
        return replace_with_constant_mask(
            rw, op, dims_padded(op_ints_attr(mask, "mask_dim_sizes"), shape.count));
    Values bounds = values_slice(op_operands(mask), 0, shape.count);
    return replace_with(rw, op, build_value(rw, VECTOR_CREATE_MASK, type, bounds));
}

/* Whether a comparison of 0, 1, ..., `last` with a constant has one answer in all lanes. */
static bool compares_uniformly(const Op *comparison, int64_t last, bool *answer)
{
    const Attr *limit = uniform_integer(value_constant(op_operand(comparison, 1)));
    IntPredicate predicate = (IntPredicate)op_int_attr(comparison, "predicate");
    *answer = predicate == CMPI_ULT || predicate == CMPI_ULE || predicate == CMPI_NE;
    if (!limit || (predicate >= CMPI_SLT && predicate <= CMPI_SGE))
        return false;
    return predicate == CMPI_ULE || predicate == CMPI_UGT ? attr_int(limit) >= last
                                                          : attr_int(limit) > last;
}

static bool decide_step_comparisons(Rewriter *rw, Op *op)
{
    const Type *type = op_result_type(op);
    bool changed = false, answer;
    for (Use *use = op_result(op, 0)->first_use, *next; use && type->flags == 0; use = next) {
        Op *user = use->op;
        next = use->next;
        if (op_is(user, ARITH_CMPI) && compares_uniformly(user, lane_count(type) - 1, &answer))
            changed = replace_with(rw, user, build_int(rw, op_result_type(user), answer));
    }
    return changed;
}

/* ---- vector.mask ---- */

/* A mask that selects every lane lets its op out, and is left empty. */
bool vector_normalize_mask(Rewriter *rw, Op *op)
{
    if (!masked_op(op) || !mask_is_all(op_operand(op, 0), true))
        return false;
    rewriter_move(rw, masked_op(op));
    rewriter_splice_operands(rw, op, "passthru", NO_VALUES);
    return true;
}

bool vector_fold_mask(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    if (masked_op(op) || op_named_operand(op, "passthru"))
        return false;
    for (size_t i = 0; i < op->result_count; i++)
        results[i] = (Folded){.value = op_operand(op_body(op, 0)->last, i)};
    return true;
}

bool drop_empty_mask(Rewriter *rw, Op *op)
{
    Values yielded = op_operands(op_body(op, 0)->last);
    Value *mask = op_operand(op, 0), *passthru = op_named_operand(op, "passthru");
    if (masked_op(op))
        return false;
    if (passthru)
        return op->result_count == 1 && op_result_type(op) == passthru->type &&
               mask_type_of(passthru->type) == mask->type &&
               replace_with(rw, op, build_select(rw, mask, values_at(yielded, 0), passthru));
    rewriter_replace_op(rw, op, yielded);
    return true;
}

/* ---- Masked accesses ---- */

static bool drop_idle_access(Rewriter *rw, Op *op)
{
    if (masking_op(op) || !mask_is_all(op_named_operand(op, "mask"), false))
        return false;
    Value *result = op_is(op, VECTOR_SCATTER) ? op_operand(op, 0) : accessed_lanes(op);
    rewriter_replace_op(rw, op, values_slice(VALUES(result), 0, op->result_count));
    return true;
}

static bool lies_along_rows(const Type *base, const Type *vector)
{
    return base->kind == TYPE_MEMREF && can_hold_lanes(base, vector) &&
           vector_rank(vector) <= base->shape.count;
}

static bool simplify_masked_access(Rewriter *rw, Op *op)
{
    Value *memref = op_operand(op, 0), *lanes = accessed_lanes(op);
    Values indices = op_named_operands(op, "indices");
    if (!mask_is_all(op_named_operand(op, "mask"), true) ||
        !lies_along_rows(memref->type, lanes->type))
        return drop_idle_access(rw, op);
    if (op->result_count != 0)
        return replace_with(rw, op, build_vector_load(rw, lanes->type, memref, indices));
    build_vector_store(rw, lanes, memref, indices);
    rewriter_erase_op(rw, op);
    return true;
}

static bool counts_from_zero(const Value *row)
{
    const Attr *constant = value_constant(row);
    if (vector_rank(row->type) != 1 || row->type->flags != 0 || !is_dense(constant))
        return row->type->flags == 0 && value_op_if(row, VECTOR_STEP);
    for (int64_t i = 0; i < lane_count(row->type); i++)
        if (row->type->element->width > 64 ||
            attr_int(attr_dense_element(constant, (size_t)i)) != i)
            return false;
    return true;
}

/* A gather or a scatter of consecutive elements is a masked load or store. */
static bool simplify_indexed_access(Rewriter *rw, Op *op)
{
    Value *base = op_operand(op, 0), *lanes = accessed_lanes(op);
    if (drop_idle_access(rw, op))
        return true;
    if (masking_op(op) || !lies_along_rows(base->type, lanes->type) ||
        !counts_from_zero(op_named_operand(op, "indices")))
        return false;
    const OpDef *def = op_is(op, VECTOR_GATHER) ? VECTOR_MASKEDLOAD : VECTOR_MASKEDSTORE;
    Op *access = build_masked_access(rw, def, base, op_named_operands(op, "offsets"),
                                     op_named_operand(op, "mask"), lanes);
    rewriter_replace_op(rw, op, op_results(access));
    return true;
}

const Pattern vector_mask_patterns[] = {
    {VECTOR_CREATE_MASK, "create-constant-mask", create_constant_mask},
    {VECTOR_TRANSPOSE, "transpose-mask", transpose_mask},
    {VECTOR_EXTRACT_STRIDED_SLICE, "slice-mask", slice_mask},
    {VECTOR_SHAPE_CAST, "trim-mask", trim_mask},
    {VECTOR_STEP, "decide-step-comparisons", decide_step_comparisons},
    {VECTOR_MASK, "drop-empty-mask", drop_empty_mask},
    {VECTOR_MASKEDLOAD, "simplify-masked-access", simplify_masked_access},
    {VECTOR_MASKEDSTORE, "simplify-masked-access", simplify_masked_access},
    {VECTOR_EXPANDLOAD, "simplify-masked-access", simplify_masked_access},
    {VECTOR_COMPRESSSTORE, "simplify-masked-access", simplify_masked_access},
    {VECTOR_GATHER, "simplify-indexed-access", simplify_indexed_access},
    {VECTOR_SCATTER, "simplify-indexed-access", simplify_indexed_access},
    {0},
};
