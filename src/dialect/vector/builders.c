/* Accessors and builders of the vector ops that touch no memory. */
#include "dialect/arith/arith.h"
#include "dialect/vector/hooks.h"
#include "ir/affine_maps.h"

/* ---- Arithmetic ---- */

static const struct {
    const OpDef *on_integers, *on_floats;
} combiners[] = {
    [COMBINE_ADD] = {ARITH_ADDI, ARITH_ADDF},    [COMBINE_MUL] = {ARITH_MULI, ARITH_MULF},
    [COMBINE_MINUI] = {ARITH_MINUI, NULL},       [COMBINE_MINSI] = {ARITH_MINSI, NULL},
    [COMBINE_MINNUMF] = {NULL, ARITH_MINNUMF},   [COMBINE_MAXUI] = {ARITH_MAXUI, NULL},
    [COMBINE_MAXSI] = {ARITH_MAXSI, NULL},       [COMBINE_MAXNUMF] = {NULL, ARITH_MAXNUMF},
    [COMBINE_AND] = {ARITH_ANDI, NULL},          [COMBINE_OR] = {ARITH_ORI, NULL},
    [COMBINE_XOR] = {ARITH_XORI, NULL},          [COMBINE_MINIMUMF] = {NULL, ARITH_MINIMUMF},
    [COMBINE_MAXIMUMF] = {NULL, ARITH_MAXIMUMF},
};

const OpDef *combining_op(CombiningKind kind, const Type *type)
{
    if (type_is_integer_or_index(type_scalar(type)))
        return combiners[kind].on_integers;
    return type_scalar(type)->kind == TYPE_FLOAT ? combiners[kind].on_floats : NULL;
}

bool combining_kind_of(const OpDef *def, CombiningKind *kind)
{
    for (size_t i = 0; i < COUNT_OF(combiners); i++) {
        *kind = (CombiningKind)i;
        if (combiners[i].on_integers == def || combiners[i].on_floats == def)
            return true;
    }
    return false;
}

CombiningKind op_combining_kind(const Op *op)
{
    return (CombiningKind)op_int_attr(op, "kind");
}

Value *build_combination(Rewriter *rw, CombiningKind kind, Value *a, Value *b, unsigned fastmath)
{
    Value *result = build_binary(rw, combining_op(kind, a->type), a, b);
    if (op_accepts_fastmath(value_op(result)))
        set_fastmath(rw, value_op(result), fastmath);
    return result;
}

Value *build_reduction(Rewriter *rw, CombiningKind kind, Value *vector, Value *start,
                       unsigned fastmath)
{
    Op *op = build_op(rw, VECTOR_REDUCTION,
                      .operands = values_slice(VALUES(vector, start), 0, start ? 2 : 1),
                      .results = TYPES(vector->type->element),
                      .attrs = ATTRS({"kind", attr_enum(rw->context, &vector_kind_attr, kind)}));
    set_fastmath(rw, op, fastmath);
    return op_result(op, 0);
}

uint64_t reduced_dimensions(const Op *multi_reduction)
{
    IntList listed = op_ints_attr(multi_reduction, "reduction_dims");
    uint64_t reduced = 0;
    for (size_t i = 0; i < vector_rank(op_operand(multi_reduction, 0)->type); i++)
        reduced |= (uint64_t)int_list_holds(listed, (int64_t)i) << i;
    return reduced;
}

Value *build_multi_reduction(Rewriter *rw, CombiningKind kind, Value *vector, Value *start,
                             uint64_t reduced)
{
    Dims listed = dims_of_bits(reduced);
    NamedAttr attrs[2] = {
        {"kind", attr_enum(rw->context, &vector_kind_attr, kind)},
        {"reduction_dims", attr_int_array(rw->context, 64, LIST_OF(IntList, listed))}};
    Op *op = build_op(rw, VECTOR_MULTI_REDUCTION, .operands = VALUES(vector, start),
                      .results = TYPES(start->type), .attrs = {attrs, 2});
    return op_result(op, 0);
}

Value *build_outerproduct(Rewriter *rw, CombiningKind kind, Value *lhs, Value *rhs, Value *acc)
{
    Op *op = build_op(rw, VECTOR_OUTERPRODUCT,
                      .operands = values_slice(VALUES(lhs, rhs, acc), 0, acc ? 3 : 2),
                      .results = TYPES(outerproduct_type(lhs->type, rhs->type)),
                      .attrs = ATTRS({"kind", attr_enum(rw->context, &vector_kind_attr, kind)}));
    return op_result(op, 0);
}

Dims contraction_iterators(const Op *contract, ContractionOperand operand)
{
    AffineMap map = attr_map(op_attr(contract, "indexing_maps")->elements.items[operand]);
    Dims iterators = {0};
    for (size_t i = 0; i < map.results.count; i++)
        dims_push(&iterators, map.results.items[i]->value);
    return iterators;
}

Dims contraction_bounds(const Op *contract)
{
    Dims bounds = dims_filled(op_attr(contract, "iterator_types")->elements.count, 0);
    for (ContractionOperand operand = CONTRACTION_LHS; operand <= CONTRACTION_RHS; operand++) {
        const Type *type = op_operand(contract, operand)->type;
        Dims iterators = contraction_iterators(contract, operand);
        for (size_t i = 0; i < iterators.count; i++) {
            bounds.items[iterators.items[i]] = type->shape.items[i];
            bounds.scalable |= (uint64_t)dimension_is_scalable(type, i) << iterators.items[i];
        }
    }
    return bounds;
}

bool contraction_reduces(const Op *contract, size_t iterator)
{
    return op_attr(contract, "iterator_types")->elements.items[iterator]->bits ==
           VECTOR_ITERATOR_REDUCTION;
}

Contract op_contract(const Op *op)
{
    Contract contract = {.iterator_count = op_attr(op, "iterator_types")->elements.count,
                         .kind = op_combining_kind(op),
                         .mask = enclosing_mask(op)};
    for (ContractionOperand i = CONTRACTION_LHS; i <= CONTRACTION_ACC; i++) {
        contract.operands[i] = op_operand(op, i);
        contract.iterators[i] = contraction_iterators(op, i);
    }
    for (size_t i = 0; i < contract.iterator_count; i++)
        contract.reductions |= (uint64_t)contraction_reduces(op, i) << i;
    return contract;
}

Value *build_contract(Rewriter *rw, const Contract *contract)
{
    Context *context = rw->context;
    const Attr *maps[3], *types[MAX_VECTOR_RANK];
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        maps[i] =
            attr_affine_map(context, affine_map_of_dims(context, contract->iterator_count,
                                                        LIST_OF(IntList, contract->iterators[i])));
    for (size_t i = 0; i < contract->iterator_count; i++)
        types[i] = attr_enum(context, &vector_iterator_attr,
                             has_bit(contract->reductions, i) ? VECTOR_ITERATOR_REDUCTION
                                                              : VECTOR_ITERATOR_PARALLEL);
    NamedAttr attrs[3] = {
        {"indexing_maps", attr_array(context, (AttrList){maps, 3})},
        {"iterator_types", attr_array(context, (AttrList){types, contract->iterator_count})},
        {"kind", attr_enum(context, &vector_kind_attr, contract->kind)}};
    Op *op =
        build_op(rw, VECTOR_CONTRACT, .operands = values_of(contract->operands, 3),
                 .results = TYPES(contract->operands[CONTRACTION_ACC]->type), .attrs = {attrs, 3});
    return masked_by(rw, contract->mask, op_result(op, 0));
}

void contract_drop_iterator(Contract *contract, size_t iterator)
{
    for (size_t i = 0; i < COUNT_OF(contract->iterators); i++)
        contract->iterators[i] = positions_without(&contract->iterators[i], (int64_t)iterator);
    contract->reductions = low_bits(contract->reductions, (unsigned)iterator) |
                           (contract->reductions >> iterator >> 1 << iterator);
    contract->iterator_count--;
}

/* ---- Moving lanes ---- */

Dims slice_numbers(const Op *op, const char *name)
{
    AttrList listed = op_attr(op, name)->elements;
    Dims numbers = {0};
    for (size_t i = 0; i < listed.count; i++)
        dims_push(&numbers, attr_int(listed.items[i]));
    return numbers;
}

Dims slice_offsets(const Op *op)
{
    Dims given = slice_numbers(op, "offsets");
    return dims_padded(LIST_OF(IntList, given), vector_rank(op_result_type(op)));
}

MixedList vector_position(const Op *op)
{
    return op_mixed_list(op, "static_position", "dynamic_position");
}

Value *build_broadcast(Rewriter *rw, const Type *type, Value *source)
{
    return build_value(rw, VECTOR_BROADCAST, type, VALUES(source));
}

static Value *build_at(Rewriter *rw, const OpDef *def, const Type *type, Values operands,
                       MixedList position)
{
    Value *result = build_value(rw, def, type, operands);
    op_set_mixed_list(rw, value_op(result), "static_position", "dynamic_position", position);
    return result;
}

Value *build_extract(Rewriter *rw, Value *vector, MixedList position)
{
    return build_at(rw, VECTOR_EXTRACT, vector_part_type(vector->type, position.count),
                    VALUES(vector), position);
}

Value *build_insert(Rewriter *rw, Value *value, Value *vector, MixedList position)
{
    return build_at(rw, VECTOR_INSERT, vector->type, VALUES(value, vector), position);
}

static Value *build_at_constant(Rewriter *rw, const OpDef *def, const Type *type, Values operands,
                                IntList position)
{
    Op *op =
        build_op(rw, def, .operands = operands, .results = TYPES(type),
                 .attrs = ATTRS({"static_position", attr_int_array(rw->context, 64, position)}));
    return op_result(op, 0);
}

Value *build_extract_at(Rewriter *rw, Value *vector, IntList position)
{
    return build_at_constant(rw, VECTOR_EXTRACT, vector_part_type(vector->type, position.count),
                             VALUES(vector), position);
}

Value *build_insert_at(Rewriter *rw, Value *value, Value *vector, IntList position)
{
    return build_at_constant(rw, VECTOR_INSERT, vector->type, VALUES(value, vector), position);
}

void set_slice_numbers(Rewriter *rw, Op *slice, const char *name, IntList numbers)
{
    const Attr *items[MAX_VECTOR_RANK];
    for (size_t i = 0; i < numbers.count; i++)
        items[i] = attr_i64(rw->context, numbers.items[i]);
    rewriter_set_attr(rw, slice, name, attr_array(rw->context, (AttrList){items, numbers.count}));
}

Value *build_extract_strided(Rewriter *rw, Value *vector, IntList offsets, IntList sizes)
{
    Dims shape = shape_without(vector->type, 0), strides = dims_filled(sizes.count, 1);
    for (size_t i = 0; i < sizes.count; i++)
        shape.items[i] = sizes.items[i];
    Value *slice = build_value(rw, VECTOR_EXTRACT_STRIDED_SLICE,
                               vector_of(&shape, vector->type->element), VALUES(vector));
    set_slice_numbers(rw, value_op(slice), "offsets", offsets);
    set_slice_numbers(rw, value_op(slice), "sizes", sizes);
    set_slice_numbers(rw, value_op(slice), "strides", LIST_OF(IntList, strides));
    return slice;
}

Value *build_insert_strided(Rewriter *rw, Value *value, Value *vector, IntList offsets)
{
    Dims strides = dims_filled(vector_rank(value->type), 1);
    Value *result =
        build_value(rw, VECTOR_INSERT_STRIDED_SLICE, vector->type, VALUES(value, vector));
    set_slice_numbers(rw, value_op(result), "offsets", offsets);
    set_slice_numbers(rw, value_op(result), "strides", LIST_OF(IntList, strides));
    return result;
}

Op *build_to_elements(Rewriter *rw, Value *vector)
{
    TypeVec types = {0};
    for (int64_t i = 0; i < lane_count(vector->type); i++)
        vec_push(&types, vector->type->element);
    Op *op = build_op(rw, VECTOR_TO_ELEMENTS, .operands = VALUES(vector),
                      .results = LIST_OF(TypeList, types));
    vec_free(&types);
    return op;
}

Value *build_from_elements(Rewriter *rw, const Type *type, Values elements)
{
    return build_value(rw, VECTOR_FROM_ELEMENTS, type, elements);
}

Value *build_shuffle(Rewriter *rw, Value *first, Value *second, IntList mask)
{
    const Type *type = vector_with_rows(first->type, mask.count);
    Op *op = build_op(rw, VECTOR_SHUFFLE, .operands = VALUES(first, second), .results = TYPES(type),
                      .attrs = ATTRS({"mask", attr_int_array(rw->context, 64, mask)}));
    return op_result(op, 0);
}

Value *build_transpose(Rewriter *rw, Value *vector, IntList permutation)
{
    Op *op =
        build_op(rw, VECTOR_TRANSPOSE, .operands = VALUES(vector),
                 .results = TYPES(permuted_vector(vector->type, permutation)),
                 .attrs = ATTRS({"permutation", attr_int_array(rw->context, 64, permutation)}));
    return op_result(op, 0);
}

Value *build_shape_cast(Rewriter *rw, const Type *type, Value *vector)
{
    return build_value(rw, VECTOR_SHAPE_CAST, type, VALUES(vector));
}

/* ---- Masks ---- */

Value *build_constant_mask(Rewriter *rw, const Type *type, IntList sizes)
{
    Op *op = build_op(rw, VECTOR_CONSTANT_MASK, .results = TYPES(type),
                      .attrs = ATTRS({"mask_dim_sizes", attr_int_array(rw->context, 64, sizes)}));
    return op_result(op, 0);
}

bool op_is_maskable(const Op *op)
{
    return op_is_transfer(op) || op_is(op, VECTOR_GATHER) || op_is(op, VECTOR_CONTRACT) ||
           op_is(op, VECTOR_OUTERPRODUCT) || op_is(op, VECTOR_REDUCTION) ||
           op_is(op, VECTOR_MULTI_REDUCTION);
}

const Type *expected_mask_type(const Op *op)
{
    if (op_is_transfer(op)) {
        Transfer transfer = op_transfer(op);
        return transfer_mask_type(transfer.vector, attr_map(transfer.map));
    }
    if (op_is(op, VECTOR_CONTRACT)) {
        Dims bounds = contraction_bounds(op);
        return vector_of(&bounds, type_integer(op_context(op), 1));
    }
    bool reduces = op_is(op, VECTOR_REDUCTION) || op_is(op, VECTOR_MULTI_REDUCTION);
    return mask_type_of(reduces ? op_operand(op, 0)->type : op_result_type(op));
}

Op *masking_op(const Op *op)
{
    return op_is(op_parent(op), VECTOR_MASK) ? op_parent(op) : NULL;
}

Value *enclosing_mask(const Op *op)
{
    return masking_op(op) ? op_operand(masking_op(op), 0) : NULL;
}

Op *masked_op(const Op *mask)
{
    Op *first = op_body(mask, 0)->first;
    return op_is(first, VECTOR_YIELD) ? NULL : first;
}

Op *wrap_in_mask(Rewriter *rw, Op *op, Value *mask, Value *passthru)
{
    Rewriter inner = *rw;
    rewriter_before(&inner, op);
    Op *wrapper = build_op(&inner, VECTOR_MASK,
                           .operands = values_slice(VALUES(mask, passthru), 0, passthru ? 2 : 1),
                           .results = values_types(op_results(op)));
    for (size_t i = 0; i < op->result_count; i++)
        rewriter_replace_uses(&inner, op_result(op, i), op_result(wrapper, i));
    if (rw->before == op)
        rw->before = wrapper;
    build_block(&inner, op_region(wrapper, 0), NULL, NO_TYPES);
    rewriter_move(&inner, op);
    build_op(&inner, VECTOR_YIELD, .operands = op_results(op));
    return wrapper;
}

Value *masked_by(Rewriter *rw, Value *mask, Value *result)
{
    return mask ? op_result(wrap_in_mask(rw, value_op(result), mask, NULL), 0) : result;
}

/* ---- vector.print ---- */

Op *build_print(Rewriter *rw, Value *value, Punctuation punctuation)
{
    const Attr *attr = attr_enum(rw->context, &vector_punctuation_attr, punctuation);
    return build_op(rw, VECTOR_PRINT, .operands = value ? VALUES(value) : NO_VALUES,
                    .attrs = ATTRS({"punctuation", attr}));
}
