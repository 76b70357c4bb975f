/* A loop carries a part of a tensor, rather than taking it out in each iteration. */
#include "rewrites/vector/hoister.h"
#include "rewrites/vector/hoisting.h"

/* Lists the ops that address a carried tensor on its way through the body, inner loops included.
 * Fails unless it goes straight to the yield, and nothing else uses it. */
static bool trace_tensor(CarriedValue carried, OpVec *users)
{
    for (const Value *value = carried.current, *next; value; value = next) {
        next = NULL;
        if (value == carried.next)
            return value_has_one_use(value);
        FOR_EACH_USE (use, value) {
            Op *user = use->op;
            CarriedValue inner;
            bool is_nested = op_is_sequential_loop(user) && find_carried_by_use(use, &inner);
            if (is_nested ? !trace_tensor(inner, users)
                          : !(op_takes_part(user) || op_puts_part(user)) ||
                                use_index(use) != whole_position(user))
                return false;
            if (!is_nested)
                vec_push(users, user);
            if (op_takes_part(user))
                continue;
            if (next)
                return false;
            next = is_nested ? inner.result : op_result(user, 0);
        }
    }
    return false;
}

/* The first op from `users[start]` on that takes the same part in every iteration, and the same as
 * that one addresses; or SIZE_MAX. */
static size_t find_taker(const Hoister *hoister, const OpVec *users, size_t start)
{
    for (size_t i = start; i < users->count; i++) {
        const Op *op = users->items[i];
        if (op_takes_part(op) && op_parent(op) == hoister->loop &&
            parts_are_same(op, users->items[start]) && has_invariant_operands(op, 1, hoister->loop))
            return i;
    }
    return SIZE_MAX;
}

/* The op that puts back what `users[taken]` takes, if no other op touches those elements. */
static Op *find_partner(const Hoister *hoister, const OpVec *users, size_t taken)
{
    const Op *take = users->items[taken];
    Op *put = NULL;
    for (size_t i = 0; i < users->count && !put; i++) {
        Op *other = users->items[i];
        /* The list follows the tensor, so a put before `take` has changed what it takes. */
        if (op_puts_part(other) && other->block == take->block && parts_are_same(take, other) &&
            (i > taken || part_whole(other) == part_whole(take)))
            put = other;
    }
    for (size_t i = 0; i < users->count && put; i++)
        if (i != taken && users->items[i] != put &&
            !parts_are_disjoint(editor_ranges(hoister->editor), take, users->items[i]))
            return NULL;
    return put;
}

static void hoist_subset(Hoister *hoister, size_t index, Op *take, Op *put)
{
    Rewriter *rw = hoister->editor->rw;
    Value *initial = loop_carried_value(hoister->loop, index).initial;
    Hoistability how = pair_hoistability(hoister, take, put, initial);
    if (how == HOIST_NEVER || !has_invariant_operands(put, 2, hoister->loop) ||
        !can_carry_lanes(take, put))
        return;
    rewriter_replace_uses(rw, op_result(put, 0), part_whole(put));
    rewriter_set_operand(rw, take, 0, initial);
    carry_part(hoister, take, put, how);
    Value *whole = op_result(hoister->loop, index);
    rewriter_replace_uses(rw, whole, op_result(put, 0));
    rewriter_set_operand(rw, put, 1, whole);
}

void hoist_subsets(LoopEditor *editor, Op *loop)
{
    if (!op_is_sequential_loop(loop) || loop->result_count == 0)
        return;
    Hoister hoister = hoister_for(editor, loop);
    OpVec users = {0};
    /* A part that is now carried gets its turn too. */
    for (size_t index = 0; index < hoister.loop->result_count; index++) {
        users.count = 0;
        if (!trace_tensor(loop_carried_value(hoister.loop, index), &users))
            continue;
        for (size_t i = 0; i < users.count; i++) {
            size_t taken = find_taker(&hoister, &users, i);
            Op *put = taken != SIZE_MAX ? find_partner(&hoister, &users, taken) : NULL;
            if (put)
                hoist_subset(&hoister, index, users.items[taken], put);
        }
    }
    vec_free(&users);
    vec_free(&hoister.accesses);
}
