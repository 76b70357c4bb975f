#include "dialect/affine/hooks.h"

Value *build_affine(Rewriter *rw, const OpDef *def, AffineMap map, Values operands)
{
    Op *op = build_op(rw, def, .operands = operands, .results = TYPES(type_index(rw->context)),
                      .attrs = ATTRS({"map", attr_affine_map(rw->context, map)}));
    return op_result(op, 0);
}

Mixed build_affine_product(Rewriter *rw, MixedList factors)
{
    const AffineExpr *product = affine_constant(rw->context, 1);
    for (size_t i = 0; i < factors.count; i++)
        product = affine_binary(AFFINE_MUL, product, affine_symbol(rw->context, i));
    AffineMap map = {0, (uint32_t)factors.count, AFFINE_EXPRS(product)};
    return build_folded_affine(rw, AFFINE_APPLY, map, factors);
}

void affine_set_access(Rewriter *rw, Op *access, Value *buffer, AppliedMap subscripts)
{
    ValueVec operands = {0};
    values_append(&operands,
                  values_slice(op_operands(access), 0, describe_access(access).buffer_operand));
    vec_push(&operands, buffer);
    values_append(&operands, subscripts.operands);
    rewriter_set_operands(rw, access, VALUES_IN(operands));
    rewriter_set_attr(rw, access, "map", attr_affine_map(rw->context, subscripts.map));
    vec_free(&operands);
}

/* Appends the sizes that are values, and returns the attribute `static_basis`. */
static const Attr *split_basis(Context *context, MixedList basis, ValueVec *operands)
{
    if (basis.count != 0 && !basis.items[0].value && basis.items[0].constant == DYNAMIC)
        basis = (MixedList){basis.items + 1, basis.count - 1};
    mixed_list_fold(context, &basis, 1);
    return mixed_list_split(context, basis, operands);
}

Op *build_delinearize(Rewriter *rw, Value *linear, MixedList basis)
{
    ValueVec operands = {0};
    TypeVec types = {0};
    vec_push(&operands, linear);
    const Attr *statics = split_basis(rw->context, basis, &operands);
    while (types.count < basis.count)
        vec_push(&types, linear->type);
    Op *op =
        build_op(rw, AFFINE_DELINEARIZE_INDEX, .operands = VALUES_IN(operands),
                 .results = LIST_OF(TypeList, types), .attrs = ATTRS({"static_basis", statics}));
    vec_free(&operands);
    vec_free(&types);
    return op;
}

Value *build_linearize(Rewriter *rw, Values digits, MixedList basis, bool is_disjoint)
{
    ValueVec operands = {0};
    values_append(&operands, digits);
    const Attr *statics = split_basis(rw->context, basis, &operands);
    Op *op = build_op(rw, AFFINE_LINEARIZE_INDEX, .operands = VALUES_IN(operands),
                      .results = TYPES(type_index(rw->context)),
                      .segments = INTS(digits.count, (int64_t)(operands.count - digits.count)),
                      .attrs = ATTRS({"static_basis", statics},
                                     {"disjoint", is_disjoint ? attr_unit(rw->context) : NULL}));
    vec_free(&operands);
    return op_result(op, 0);
}
