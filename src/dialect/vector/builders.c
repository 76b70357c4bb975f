#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/vector/hooks.h"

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

MixedList vector_position(const Op *op)
{
    return op_mixed_list(op, "static_position", "dynamic_position");
}

const Type *vector_part_type(const Type *vector, size_t depth)
{
    if (depth >= vector->shape.count)
        return vector->element;
    Type part = *vector;
    part.shape = (IntList){vector->shape.items + depth, vector->shape.count - depth};
    part.flags = depth < 64 ? vector->flags >> depth : 0;
    return type_intern(vector->context, part);
}

Value *build_vector_load(Rewriter *rw, const Type *type, Value *memref, Values indices)
{
    return op_result(build_access(rw, VECTOR_LOAD, VALUES(memref), indices, TYPES(type)), 0);
}

Op *build_vector_store(Rewriter *rw, Value *vector, Value *memref, Values indices)
{
    return build_access(rw, VECTOR_STORE, VALUES(vector, memref), indices, NO_TYPES);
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

Value *build_from_elements(Rewriter *rw, const Type *type, Values elements)
{
    return build_value(rw, VECTOR_FROM_ELEMENTS, type, elements);
}

Value *build_shuffle(Rewriter *rw, Value *first, Value *second, IntList mask)
{
    const Type *type = type_vector(INTS((int64_t)mask.count), first->type->element);
    Op *op = build_op(rw, VECTOR_SHUFFLE, .operands = VALUES(first, second), .results = TYPES(type),
                      .attrs = ATTRS({"mask", attr_int_array(rw->context, 64, mask)}));
    return op_result(op, 0);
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
