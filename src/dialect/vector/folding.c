#include "dialect/vector/folding.h"

enum {
    MAX_SHARED_CONSTANT = 256, /* In lanes. A larger constant is copied only if it has one user. */
};

bool fold_to_poison(const Op *op, Folded *results)
{
    return fold_to_constant(results, attr_poison(op_context(op)));
}

bool fold_uniform(const Op *op, const Attr *constant, Folded *results)
{
    if (attr_is_poison(constant))
        return fold_to_poison(op, results);
    const Attr *scalar = constant ? attr_scalar(constant) : NULL;
    return is_number(scalar) && fold_to_constant(results, attr_splat(op_result_type(op), scalar));
}

bool fold_to_lanes(const Op *op, Folded *results, AttrVec *lanes)
{
    const Type *type = op_result_type(op);
    assert(lanes->count != 0);
    const Attr *constant =
        type->kind == TYPE_VECTOR ? attr_dense(type, LIST_OF(AttrList, *lanes)) : lanes->items[0];
    vec_free(lanes);
    return fold_to_constant(results, constant);
}

bool is_updatable_constant(const Value *vector)
{
    return is_dense(value_constant(vector)) && vector->type->flags == 0 &&
           lane_count(vector->type) <=
               (value_has_one_use(vector) ? MAX_LANE_WORK : MAX_SHARED_CONSTANT);
}

Value *splat_scalar(const Value *vector)
{
    const Op *broadcast = value_op_if(vector, VECTOR_BROADCAST);
    return broadcast && op_operand(broadcast, 0)->type->kind != TYPE_VECTOR
               ? op_operand(broadcast, 0)
               : NULL;
}

bool replace_with_broadcast(Rewriter *rw, Op *op, Value *source)
{
    return replace_with(rw, op, build_broadcast(rw, op_result_type(op), source));
}

/* ---- Positions ---- */

static Value *indexed_vector(const Op *op)
{
    return op_operand(op, op_is(op, VECTOR_INSERT) ? 1 : 0);
}

IntList static_position(const Op *op)
{
    return op_ints_attr(op, "static_position");
}

bool has_poison_position(const Op *op)
{
    return int_list_holds(static_position(op), POISON_LANE);
}

bool first_lane(const Op *op, int64_t *lane)
{
    const Type *type = indexed_vector(op)->type;
    IntList position = static_position(op);
    *lane = lane_at(type->shape, position);
    return count_dynamic(position) == 0 && !has_poison_position(op) && type->flags == 0 &&
           lane_count(type) != INT64_MAX;
}

bool fold_constant_indices(Rewriter *rw, Op *op)
{
    MixedList position = vector_position(op);
    if (!mixed_list_fold(rw->context, &position, POISON_LANE))
        return false;
    for (size_t i = 0; i < position.count; i++)
        if (!position.items[i].value &&
            position.items[i].constant >= indexed_vector(op)->type->shape.items[i])
            return false;
    op_set_mixed_list(rw, op, "static_position", "dynamic_position", position);
    return true;
}
