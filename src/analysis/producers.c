#include "analysis/producers.h"

#include "analysis/names.h"
#include "ir/attr_names.h"
#include "ir/effects.h"
#include "ir/interfaces/loop.h"
#include "ir/interfaces/view.h"

/* ---- The nests that fill each array ---- */

/* Whether a later op of the loop's block reads the buffer. */
static bool is_read_after(const Op *loop, const Value *buffer)
{
    FOR_EACH_USE (use, buffer) {
        const Op *reader = op_ancestor_in(use->op, loop->block);
        if (reader && (op_own_effects(use->op) & EFFECT_READ) && op_is_before(loop, reader))
            return true;
    }
    return false;
}

/* A rolling buffer is allocated outside its consumer's loop, which is no part of its stage. */
static Op *filling_nest(const Op *store, const Value *array)
{
    Op *nest = nest_around(store, array);
    if (!nest || array->is_argument || !op_find_attr(value_op(array), SCRATCH_ATTR))
        return nest;
    Op *found = nest;
    for (Op *op = op_parent(store); op != nest; op = op_parent(op))
        if (op_has_trait(op, LOOP_LIKE) && is_read_after(op, array))
            found = op;
    return found;
}

static void add_filler(Producers *producers, const Op *store, const Value *array)
{
    Op *nest = filling_nest(store, array);
    if (!nest)
        return;
    if (!map_has(&producers->fillers, array))
        map_put(&producers->fillers, array, ARENA_NEW(&producers->arena, ProducerVec));
    ProducerVec *fillers = map_get(&producers->fillers, array);
    if (fillers->count == 0 || vec_last(fillers).nest != nest)
        vec_push_in(&producers->arena, fillers, (Producer){nest, store->location});
}

Producers producers_of(const Op *function)
{
    Producers producers = {0};
    FOR_EACH_NESTED_OP (op, function) {
        for (size_t i = 0; i < op->operand_count; i++) {
            const Value *operand = op_operand(op, i);
            if (operand->type->kind == TYPE_MEMREF && (op_operand_marks(op, i) & MARK_WRITTEN))
                add_filler(&producers, op, viewed_value(operand));
        }
    }
    return producers;
}

void producers_free(Producers *producers)
{
    arena_free(&producers->arena);
    map_free(&producers->fillers);
}

/* ---- The search, from a value back to where it comes from ---- */

typedef struct Lead {
    const Value *value;
    /* The loop whose initial value this leads to, or NULL. Only a copy of that loop counts then: it
     * has run the earlier iterations. */
    const Op *continued_by;
} Lead;

typedef struct ProducerSearch {
    VEC(Lead) pending;
    Map seen;
    ProducerVec found; /* The last to run comes first. */
} ProducerSearch;

static void follow(ProducerSearch *search, const Value *value, const Op *continued_by)
{
    if (map_add(&search->seen, value))
        vec_push(&search->pending, (Lead){value, continued_by});
}

static void follow_operands(ProducerSearch *search, const Op *op, const Op *continued_by)
{
    for (size_t i = 0; i < op->operand_count; i++) {
        if (!source_names(op_operand(op, i)))
            follow(search, op_operand(op, i), continued_by);
    }
}

static void follow_branches(ProducerSearch *search, Lead lead)
{
    ValueVec senders = {0};
    bool is_known = flow_senders(lead.value, &senders);
    for (size_t i = 0; is_known && i < senders.count; i++) {
        if (value_is_inside(senders.items[i], value_op(lead.value)))
            follow(search, senders.items[i], lead.continued_by);
    }
    vec_free(&senders);
}

static void visit(const Producers *producers, ProducerSearch *search, Lead lead)
{
    const ProducerVec *fillers = map_get(&producers->fillers, lead.value);
    for (size_t i = fillers && !lead.continued_by ? fillers->count : 0; i-- > 0;)
        vec_push(&search->found, fillers->items[i]);
    Op *op = value_op(lead.value);
    if (fillers || !op || op_is_view(op))
        return;
    if (op_has_trait(op, LOOP_LIKE)) {
        if (lead.continued_by && !same_location(op->location, lead.continued_by->location))
            return;
        if (map_add(&search->seen, op))
            vec_push(&search->found, (Producer){op, op->location});
        follow_operands(search, op, op);
    } else if (op->region_count != 0) {
        follow_branches(search, lead);
    } else if (op_own_effects(op) == 0) {
        follow_operands(search, op, lead.continued_by);
    }
}

void find_producers(const Producers *producers, const Value *value, ProducerVec *found)
{
    ProducerSearch search = {0};
    follow(&search, value, NULL);
    while (search.pending.count != 0)
        visit(producers, &search, vec_pop(&search.pending));
    while (search.found.count != 0)
        vec_push(found, vec_pop(&search.found));
    vec_free(&search.pending);
    vec_free(&search.found);
    map_free(&search.seen);
}
