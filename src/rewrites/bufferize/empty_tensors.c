/* What becomes of tensor.empty before bufferization. Its elements do not matter, so any tensor of
 * its shape can stand in for it. */
#include "dialect/bufferization/bufferization.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "dialect/vector/vector.h"
#include "ir/dominance.h"
#include "ir/fold.h"
#include "ir/interfaces/destination.h"
#include "rewrites/bufferize/bufferizable.h"

enum {
    MAX_CHAIN = 1024, /* Of updates between a tensor.empty and the insertion of the last. */
};

/* The operand whose buffer a value has if all is in place, with the same sizes; or NULL. */
static Use *updated_operand(const Value *value)
{
    const Op *op = value_op(value);
    if (op_is(op, TENSOR_CAST))
        return op_operand(op, 0)->type->kind == TYPE_TENSOR ? op_uses(op) : NULL;
    if (op_is(op, VECTOR_MASK) && masked_op(op))
        return tied_init(op_result(masked_op(op), 0));
    if (op_is(op, SCF_FOR))
        return &op_uses(op)[FOR_CONTROL_OPERANDS + value->index];
    return op ? tied_init(value) : NULL;
}

/* The use of a tensor.empty that a chain of updates to the inserted tensor starts from. */
static Use *find_empty_start(Op *insertion)
{
    Use *use = op_uses(insertion);
    for (size_t i = 0; use && i < MAX_CHAIN; i++, use = updated_operand(use->value))
        if (value_op_if(use->value, TENSOR_EMPTY))
            return use;
    return NULL;
}

static bool can_take_slice_before(Dominance *dominance, const Op *insertion, const Op *point,
                                  const Op *user)
{
    for (size_t i = 1; i < insertion->operand_count; i++)
        if (!value_dominates(dominance, op_operand(insertion, i), point))
            return false;
    const Op *reached = op_ancestor_in(user, point->block);
    return reached && (reached == point || op_is_before(point, reached));
}

/* Where the tensor.empty stands, or else right after one of the values that the slice needs. */
static Op *place_for_slice(Dominance *dominance, const Op *insertion, const Use *start)
{
    if (can_take_slice_before(dominance, insertion, value_op(start->value), start->op))
        return value_op(start->value);
    for (size_t i = 1; i < insertion->operand_count; i++) {
        const Value *needed = op_operand(insertion, i);
        Op *point = needed->is_argument ? value_block(needed)->first : value_op(needed)->next;
        if (point && can_take_slice_before(dominance, insertion, point, start->op))
            return point;
    }
    return NULL;
}

/* The tensor that the insertion overwrites; NULL if it cannot be had. */
static Value *build_target(Rewriter *rw, Op *insertion)
{
    Value *dest = op_operand(insertion, 1);
    if (op_inserts_slice(insertion))
        return build_extract_slice(rw, slice_part(insertion)->type, dest, op_slice(insertion));
    if (type_is_tensor(dest->type))
        return dest;
    if (!op_has_attr(insertion, "restrict") || dest->type->kind != TYPE_MEMREF)
        return NULL;
    /* Only one op may claim the buffer. */
    Value *tensor = build_to_tensor(rw, type_tensor(dest->type->shape, dest->type->element), dest);
    rewriter_set_attr(rw, value_op(tensor), "restrict", attr_unit(rw->context));
    rewriter_set_attr(rw, value_op(tensor), "writable", attr_unit(rw->context));
    rewriter_set_attr(rw, insertion, "restrict", NULL);
    return tensor;
}

static void compute_in_target(Rewriter *rw, Dominance *dominance, Op *insertion)
{
    Use *start = find_empty_start(insertion);
    if (!start || start->value == op_operand(insertion, 1) ||
        !shapes_are_compatible(start->value->type, op_operand(insertion, 0)->type))
        return;
    Op *point = place_for_slice(dominance, insertion, start);
    if (!point || (!op_inserts_slice(insertion) &&
                   !shapes_are_compatible(start->value->type, op_operand(insertion, 1)->type)))
        return;
    rewriter_before(rw, point);
    Value *target = build_target(rw, insertion);
    if (target)
        rewriter_set_operand(rw, start->op, use_index(start),
                             build_tensor_cast(rw, target, start->value->type));
}

void eliminate_empty_tensors(Rewriter *rw, Op *root)
{
    Dominance dominance = {0};
    OpVec insertions = {0};
    FOR_EACH_OP_POSTORDER (op, root)
        if (op_inserts_slice(op) || op_is(op, BUFFERIZATION_MATERIALIZE))
            vec_push(&insertions, op);
    for (size_t i = 0; i < insertions.count; i++)
        compute_in_target(rw, &dominance, insertions.items[i]);
    vec_free(&insertions);
    dominance_free(&dominance);
}

void empty_tensors_to_allocations(Rewriter *rw, Op *root)
{
    OpVec empties = {0};
    op_collect(root, TENSOR_EMPTY, &empties);
    for (size_t i = 0; i < empties.count; i++) {
        Op *op = empties.items[i];
        rewriter_before(rw, op);
        replace_with(rw, op, build_alloc_tensor(rw, op_result_type(op), op_operands(op), NULL));
    }
    vec_free(&empties);
}
