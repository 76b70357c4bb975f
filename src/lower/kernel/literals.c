/* A constant array literal is a new box with a copy of a table. In a loop, that would be an
 * allocation for each lookup. An update gives another value, so whatever reads this one may read
 * the table instead. */
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "lower/kernel/kernel.h"

/* The box that a copy fills, or NULL if it is not a literal's. */
static Value *literal_box(const Op *copy)
{
    if (!op_is(copy, MEMREF_COPY) || !op_find_attr(copy, LITERAL_ATTR) ||
        !value_op_if(op_operand(copy, 0), MEMREF_GET_GLOBAL))
        return NULL;
    const Op *view = value_op_if(op_operand(copy, 1), REUSSIR_ARRAY_VIEW);
    const Op *borrow = view ? value_op_if(op_operand(view, 0), REUSSIR_RC_BORROW) : NULL;
    return borrow && value_op_if(op_operand(borrow, 0), REUSSIR_RC_CREATE) ? op_operand(borrow, 0)
                                                                           : NULL;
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

static bool is_read(const Op *op)
{
    return op_is(op, MEMREF_LOAD) || op_is(op, MEMREF_DIM);
}

/* Whether the op serves only to fill the box, or to keep it alive. */
static bool is_upkeep(const Op *op, const Op *copy)
{
    return op == copy || op_is(op, REUSSIR_RC_BORROW) || op_is(op, REUSSIR_ARRAY_VIEW) ||
           op_is(op, REUSSIR_RC_INC) || plainly_released(op);
}

static bool read_table(Rewriter *rw, const Op *copy, Value *box)
{
    const Op *table = value_op(op_operand(copy, 0));
    OpVec users = {0};
    collect_users(box, &users);
    bool changed = false, is_needed = false;
    for (size_t i = 0; i < users.count; i++) {
        Op *user = users.items[i];
        is_needed |= !is_read(user) && !is_upkeep(user, copy);
        if (!is_read(user))
            continue;
        rewriter_before(rw, user);
        rewriter_set_operand(rw, user, 0, op_result(rewriter_clone(rw, table, NULL), 0));
        changed = true;
    }
    while (!is_needed && users.count > 0) {
        Op *user = vec_pop(&users);
        if (!is_read(user))
            rewriter_erase_op(rw, user);
    }
    if (!is_needed)
        rewriter_erase_op(rw, value_op(box));
    vec_free(&users);
    return changed || !is_needed;
}

bool read_literals_in_place(Rewriter *rw, Op *function)
{
    OpVec copies = {0};
    op_collect(function, MEMREF_COPY, &copies);
    bool changed = false;
    for (size_t i = 0; i < copies.count; i++) {
        Value *box = literal_box(copies.items[i]);
        changed |= box && read_table(rw, copies.items[i], box);
    }
    vec_free(&copies);
    return changed;
}
