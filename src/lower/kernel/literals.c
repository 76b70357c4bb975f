/* A constant array literal is a new box that is filled from tables. In a loop, that would be an
 * allocation for each lookup. An update gives another value, so whatever reads this one may read
 * the tables instead. */
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "ir/value_names.h"
#include "lower/kernel/kernel.h"

/* Whether the value is a table, an element of one, or a record of those. */
static bool comes_from_tables(const Value *value)
{
    const Op *op = value_op(value);
    if (!op)
        return false;
    if (op_is(op, MEMREF_LOAD))
        return value_op_if(op_operand(op, 0), MEMREF_GET_GLOBAL) != NULL;
    for (size_t i = 0; op_is(op, REUSSIR_RECORD_COMPOUND) && i < op->operand_count; i++) {
        if (!comes_from_tables(op_operand(op, i)))
            return false;
    }
    return op_is(op, REUSSIR_RECORD_COMPOUND) || op_is(op, MEMREF_GET_GLOBAL);
}

/* Builds such a value again, for the element at `indices`. */
static Value *read_at(Rewriter *rw, const Value *value, Values indices)
{
    const Op *op = value_op(value);
    if (op_is(op, MEMREF_LOAD))
        return read_at(rw, op_operand(op, 0), indices);
    Map fields = {0};
    for (size_t i = 0; i < op->operand_count; i++)
        map_put(&fields, op_operand(op, i), read_at(rw, op_operand(op, i), indices));
    Value *copy = op_result(rewriter_clone(rw, op, &fields), 0);
    map_free(&fields);
    return op_is(op, MEMREF_GET_GLOBAL) ? build_load(rw, copy, indices) : copy;
}

/* A table that stands for the whole array takes its name, by which a schedule may ask for it. */
static Value *read_element(Rewriter *rw, const Op *fill, const Value *box, Values indices)
{
    Value *element = read_at(rw, op_operand(fill, 0), indices);
    if (op_is(fill, MEMREF_COPY))
        value_copy_names(op_operand(value_op(element), 0), box);
    return element;
}

/* The box that the op fills, or NULL if it is not a literal's. */
static Value *filled_box(const Op *fill)
{
    const Op *view = value_op_if(op_operand(fill, 1), REUSSIR_ARRAY_VIEW);
    const Op *borrow = view ? value_op_if(op_operand(view, 0), REUSSIR_RC_BORROW) : NULL;
    if (!borrow || !comes_from_tables(op_operand(fill, 0)))
        return NULL;
    return value_op_if(op_operand(borrow, 0), REUSSIR_RC_CREATE) ? op_operand(borrow, 0) : NULL;
}

/* Appends the ops that use the box or an address inside it, each after the op that it uses. */
static void collect_users(const Value *value, OpVec *users)
{
    FOR_EACH_USE (use, value) {
        vec_push(users, use->op);
        if (op_is(use->op, REUSSIR_RC_BORROW) || op_is(use->op, REUSSIR_ARRAY_VIEW))
            collect_users(op_result(use->op, 0), users);
    }
}

/* A `?` of a literal is one of the numbers that its box was made with. NULL for another dimension.
 */
static Value *dynamic_extent(const Value *box, const Op *dim)
{
    IntList shape = op_operand(dim, 0)->type->shape;
    int64_t which;
    if (!value_constant_int(op_operand(dim, 1), &which) || (uint64_t)which >= shape.count ||
        shape.items[which] != DYNAMIC)
        return NULL;
    size_t position = 0;
    for (int64_t i = 0; i < which; i++)
        position += shape.items[i] == DYNAMIC;
    return values_at(op_named_operands(value_op(box), "extents"), position);
}

/* Whether the op serves only to fill the box, or to keep it alive. */
static bool is_upkeep(const Op *op, const Op *fill)
{
    return op == fill || op_is(op, REUSSIR_RC_BORROW) || op_is(op, REUSSIR_ARRAY_VIEW) ||
           op_is(op, REUSSIR_RC_INC) || plainly_released(op);
}

/* A store leaves its loops with nothing to do. */
static void erase_box(Rewriter *rw, const Op *fill, Value *box, OpVec users)
{
    Op *nest = op_ancestor_in(fill, value_block(box));
    while (users.count > 0) {
        Op *user = vec_pop(&users);
        if (!op_is_erased(user))
            rewriter_erase_op(rw, user);
    }
    if (nest && op_is(nest, SCF_FOR) && op_is_dead(nest))
        rewriter_erase_op(rw, nest);
    rewriter_erase_op(rw, value_op(box));
}

static bool read_tables(Rewriter *rw, const Op *fill, Value *box)
{
    OpVec users = {0};
    collect_users(box, &users);
    bool changed = false, is_needed = false;
    for (size_t i = 0; i < users.count; i++) {
        Op *user = users.items[i];
        rewriter_before(rw, user);
        Value *known = op_is(user, MEMREF_DIM) ? dynamic_extent(box, user) : NULL;
        if (op_is(user, MEMREF_LOAD))
            known = read_element(rw, fill, box, values_drop(op_operands(user), 1));
        if (known)
            changed = replace_with(rw, user, known);
        else
            is_needed |= !is_upkeep(user, fill);
    }
    if (!is_needed)
        erase_box(rw, fill, box, users);
    vec_free(&users);
    return changed || !is_needed;
}

bool read_literals_in_place(Rewriter *rw, Op *function)
{
    OpVec fills = {0};
    FOR_EACH_NESTED_OP (op, function) {
        if ((op_is(op, MEMREF_COPY) || op_is(op, MEMREF_STORE)) && op_find_attr(op, LITERAL_ATTR))
            vec_push(&fills, op);
    }
    bool changed = false;
    for (size_t i = 0; i < fills.count; i++) {
        Value *box = filled_box(fills.items[i]);
        changed |= box && read_tables(rw, fills.items[i], box);
    }
    vec_free(&fills);
    return changed;
}
