/* In
 *
 *     Log{cells: set(l.cells, l.used, v), used: l.used + 1}
 *
 * the second `l.used` keeps `l` alive, so the array has two owners and `set` copies it. But a field
 * never changes, and may be read sooner. So each read of a struct or a tuple moves up to before the
 * first op that takes over the record or a part of it. The record is then released there. */
#include "frontend/emit/emitter.h"

typedef struct Mover {
    Rewriter *rw;
    Map records; /* From a value to the outermost record that it was read out of. */
    Map holders; /* From what a pattern has bound to the record that the matched value lies in. */
    Map takers;  /* From such a record to the op that first takes it, or a part of it, over. */
} Mover;

/* The first of the ops that together read one field; NULL if `op` is not the last of such ops. */
static Op *start_of_read(Op *op)
{
    if (op_is(op, REUSSIR_RECORD_EXTRACT))
        return op;
    if (!op_is(op, REUSSIR_REF_LOAD))
        return NULL;
    Op *step = op;
    do {
        const Value *address = op_operand(step, 0);
        if (!value_has_one_use(address) || value_op(address) != step->previous)
            return NULL;
        step = step->previous;
    } while (op_is(step, REUSSIR_REF_PROJECT));
    return op_is(step, REUSSIR_RC_BORROW) ? step : NULL;
}

static Value *record_of(const Mover *mover, Value *value)
{
    return mapped_value(&mover->records, value);
}

/* The op that is or holds `taker`, in a block from which `op` is reached after it; or NULL. A loop
 * takes its operands before it runs what it holds. */
static Op *point_before(Op *taker, const Op *op)
{
    for (Op *holder = taker; holder && !op_has_trait(holder, ISOLATED);
         holder = op_parent(holder)) {
        const Op *later = op_ancestor_in(op, holder->block);
        if (later)
            return later != holder || holder == taker ? holder : NULL;
    }
    return NULL;
}

static void move_read(Mover *mover, Op *start, Op *read)
{
    Value *record = record_of(mover, op_operand(start, 0));
    if (type_is_trivial(op_operand(start, 0)->type))
        return;
    map_put(&mover->records, op_result(read, 0), record);
    Op *point = point_before(map_get(&mover->takers, record), read);
    if (!point)
        return;
    rewriter_before(mover->rw, point);
    for (Op *op = start, *end = read->next, *next; op != end; op = next) {
        next = op->next;
        rewriter_move(mover->rw, op);
    }
}

/* The value that an address points into: a box, or one that has been copied to the stack. */
static Value *value_behind(Value *address)
{
    while (type_is(address->type, REUSSIR_REF_TYPE) && value_owner(address)->operand_count > 0)
        address = op_operand(value_owner(address), 0);
    return address;
}

/* A read of one case's field holds only under its test, so it stays. But to take what it gives is
 * to take a part of the record around the enum. */
static void note_holder(Mover *mover, Op *op)
{
    Value *part =
        op_is(op, REUSSIR_NULLABLE_DISPATCH) ? block_argument(op_body(op, 0), 0) : op_result(op, 0);
    map_put(&mover->holders, part, record_of(mover, value_behind(op_operand(op, 0))));
}

/* A taker in another branch gives way to one in this. After the branches, either will do. */
static void note_taker(Mover *mover, Op *op)
{
    for (size_t i = 0; i < op->operand_count; i++) {
        if (type_is_trivial(op_operand(op, i)->type))
            continue;
        for (Value *record = record_of(mover, op_operand(op, i));
             record && !point_before(map_get(&mover->takers, record), op);
             record = map_get(&mover->holders, record))
            map_put(&mover->takers, record, op);
    }
}

static bool reads_fields(const Op *function)
{
    FOR_EACH_NESTED_OP (op, function) {
        if (start_of_read(op))
            return true;
    }
    return false;
}

void read_fields_early(Rewriter *rw, Op *function)
{
    if (!reads_fields(function))
        return;
    Mover mover = {.rw = rw};
    for (Op *op = function, *next; op; op = next) {
        next = op_next_preorder(op, function);
        Op *start = start_of_read(op);
        if (start)
            move_read(&mover, start, op);
        else if (op_is(op, REUSSIR_REF_LOAD) || op_is(op, REUSSIR_NULLABLE_COERCE) ||
                 op_is(op, REUSSIR_NULLABLE_DISPATCH))
            note_holder(&mover, op);
        else if (!borrows_operands(op))
            note_taker(&mover, op);
    }
    map_free(&mover.records);
    map_free(&mover.holders);
    map_free(&mover.takers);
}
