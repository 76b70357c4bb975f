/* What becomes of tensor.empty before bufferization. Its elements do not matter, so any tensor of
 * its shape can stand in for it. */
#include "dialect/bufferization/bufferization.h"
#include "dialect/linalg/linalg.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "dialect/vector/vector.h"
#include "ir/dominance.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "ir/interfaces/destination.h"
#include "rewrites/bufferize/bufferizable.h"

enum {
    MAX_CHAIN = 1024, /* Of updates between a tensor.empty and the insertion of the last. */
    MAX_MOVED = 8,    /* Ops that are hoisted for one slice. */
};

/* The operand whose buffer a value has if all is in place, with the same sizes; or NULL. */
static Use *updated_operand(const Value *value)
{
    const Op *op = value_op(value);
    if (op_is(op, TENSOR_CAST))
        return op_operand(op, 0)->type->kind == TYPE_TENSOR ? op_uses(op) : NULL;
    if (op_is(op, VECTOR_MASK) && masked_op(op))
        return tied_init(op_result(masked_op(op), 0));
    if (op_is(op, SCF_FOR)) {
        bool keeps_sizes =
            type_dynamic_dimension_count(value->type) == 0 || for_keeps_shape(op, value->index);
        return keeps_sizes ? &op_uses(op)[FOR_CONTROL_OPERANDS + value->index] : NULL;
    }
    return op ? tied_init(value) : NULL;
}

/* The use of a tensor.empty that a chain of updates to the used tensor starts from. */
static Use *find_empty_start(Use *use)
{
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

/* Appends the ops that have to move before `point` for the value to be there, producers first.
 * Fails if one cannot move. */
static bool find_late_producers(Dominance *dominance, const Value *value, const Op *point,
                                size_t depth, OpVec *late)
{
    Op *op = value_op(value);
    if (value_dominates(dominance, value, point))
        return true;
    if (!op || op == point || op->block != point->block || op->region_count != 0 ||
        !op_is_pure(op) || depth > MAX_MOVED || late->count > MAX_MOVED)
        return false;
    for (size_t i = 0; i < op->operand_count; i++)
        if (!find_late_producers(dominance, op_operand(op, i), point, depth + 1, late))
            return false;
    op_push_once(late, op);
    return true;
}

static bool hoist_slice_operands(Rewriter *rw, Dominance *dominance, const Op *insertion, Op *point)
{
    OpVec late = {0};
    bool can_move = true;
    for (size_t i = 1; can_move && i < insertion->operand_count; i++)
        can_move = find_late_producers(dominance, op_operand(insertion, i), point, 0, &late);
    rewriter_before(rw, point);
    for (size_t i = 0; can_move && i < late.count; i++)
        rewriter_move(rw, late.items[i]);
    vec_free(&late);
    return can_move;
}

/* Where the tensor.empty stands, right after one of the values that the slice needs, or before the
 * first update. */
static Op *place_for_slice(Rewriter *rw, Dominance *dominance, const Op *insertion,
                           const Use *start)
{
    if (can_take_slice_before(dominance, insertion, value_op(start->value), start->op))
        return value_op(start->value);
    for (size_t i = 1; i < insertion->operand_count; i++) {
        const Value *needed = op_operand(insertion, i);
        Op *point = needed->is_argument ? value_block(needed)->first : value_op(needed)->next;
        if (point && can_take_slice_before(dominance, insertion, point, start->op))
            return point;
    }
    return hoist_slice_operands(rw, dominance, insertion, start->op) ? start->op : NULL;
}

/* The tensor that the insertion overwrites. */
static Value *build_target(Rewriter *rw, Op *insertion)
{
    Value *dest = op_operand(insertion, 1);
    if (op_inserts_slice(insertion))
        return build_extract_slice(rw, slice_part(insertion)->type, dest, op_slice(insertion));
    if (type_is_tensor(dest->type))
        return dest;
    /* Only one op may claim the buffer. */
    Value *tensor = build_to_tensor(rw, type_tensor(dest->type->shape, dest->type->element), dest);
    rewriter_set_attr(rw, value_op(tensor), "restrict", attr_unit(rw->context));
    rewriter_set_attr(rw, value_op(tensor), "writable", attr_unit(rw->context));
    rewriter_set_attr(rw, insertion, "restrict", NULL);
    return tensor;
}

static bool target_fits(const Op *insertion, const Value *empty)
{
    const Value *dest = op_operand(insertion, 1);
    if (op_inserts_slice(insertion))
        return shapes_are_compatible(empty->type, slice_part(insertion)->type);
    return dest != empty && shapes_are_compatible(empty->type, dest->type) &&
           (dest->type->kind == TYPE_TENSOR ||
            (dest->type->kind == TYPE_MEMREF && op_has_attr(insertion, "restrict")));
}

/* By `restrict`, an op that claims another buffer keeps away from this one. */
static bool may_touch_buffer(const Op *op, const Value *buffer)
{
    bool is_claim = op_is(op, BUFFERIZATION_TO_TENSOR) || op_is(op, BUFFERIZATION_MATERIALIZE);
    if (is_claim && op_has_attr(op, "restrict"))
        return op_operand(op, op->operand_count - 1U) == buffer;
    return (op_effects(op) & ~(unsigned)EFFECT_ALLOCATE) != 0;
}

/* The updates will write to the buffer itself. So nothing may use it until they are done, and
 * nothing else may take their results for values that stay as they are. */
static bool can_update_buffer(const Op *insertion, const Use *start)
{
    for (const Use *use = op_uses(insertion); use != start; use = updated_operand(use->value))
        FOR_EACH_USE (other, use->value)
            if (other != use && !op_is(other->op, TENSOR_DIM) &&
                !(op_is_structured(other->op) && other->op == use->op))
                return false;
    for (const Op *op = insertion_anchor(start->op); op != insertion; op = op->next)
        if (!op || may_touch_buffer(op, op_operand(insertion, 1)))
            return false;
    return true;
}

/* An insertion that may not run, though the updates do, need not be in bounds. */
static bool can_update_target(Op *insertion, const Use *start)
{
    const Type *dest = op_operand(insertion, 1)->type;
    if (!type_is_tensor(dest))
        return can_update_buffer(insertion, start);
    return insertion_anchor(insertion)->block == insertion_anchor(start->op)->block ||
           (insertion->operand_count == 2 && type_dynamic_dimension_count(dest) == 0);
}

static void compute_in_target(Rewriter *rw, Dominance *dominance, Op *insertion)
{
    Use *start = find_empty_start(op_uses(insertion));
    if (!start || !target_fits(insertion, start->value) || !can_update_target(insertion, start))
        return;
    Op *point = place_for_slice(rw, dominance, insertion, start);
    if (!point)
        return;
    rewriter_before(rw, insertion_anchor(point));
    Value *target = build_tensor_cast(rw, build_target(rw, insertion), start->value->type);
    rewriter_set_operand(rw, start->op, use_index(start), target);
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

static void compute_in_init(Rewriter *rw, Dominance *dominance, Op *op, size_t input)
{
    Value *computed = op_operand(op, input);
    const Use *start = find_empty_start(&op_uses(op)[input]);
    if (!start || start->value->type != computed->type)
        return;
    Value *empty = start->value;
    for (size_t init = structured_inputs(op).count; init < op->operand_count; init++) {
        Value *dest = op_operand(op, init);
        if (dest->type != computed->type || !structured_overwrites(op, init) ||
            structured_maps(op).items[init] != structured_maps(op).items[input] ||
            !value_dominates(dominance, dest, value_op(empty)))
            continue;
        rewriter_replace_uses(rw, empty, dest);
        rewriter_set_operand(rw, op, init, op_operand(op, input));
        rewriter_set_operand(rw, op, input, empty);
        rewriter_replace_uses(rw, structured_element(op, input), structured_element(op, init));
        return;
    }
}

void compute_inputs_in_inits(Rewriter *rw, Op *root)
{
    Dominance dominance = {0};
    FOR_EACH_OP_POSTORDER (op, root)
        if (op_is_structured(op) && structured_is_parallel(op))
            for (size_t i = 0; i < structured_inputs(op).count; i++)
                compute_in_init(rw, &dominance, op, i);
    dominance_free(&dominance);
}

Op *empty_tensor_to_allocation(Rewriter *rw, Op *empty)
{
    rewriter_before(rw, empty);
    Value *allocated = build_alloc_tensor(rw, op_result_type(empty), op_operands(empty), NULL);
    replace_with(rw, empty, allocated);
    return value_op(allocated);
}
