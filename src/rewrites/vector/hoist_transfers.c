/* A loop carries a vector, rather than reading it from a buffer in each iteration. */
#include "dialect/memref/memref.h"
#include "dialect/vector/vector.h"
#include "ir/interfaces/view.h"
#include "passes/licm.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/vector/hoister.h"
#include "rewrites/vector/hoisting.h"

static Op *find_write_back(const Op *read)
{
    FOR_EACH_USE (use, part_whole(read))
        if (op_is(use->op, VECTOR_TRANSFER_WRITE) && use->op->block == read->block &&
            op_is_before(read, use->op) && parts_are_same(read, use->op))
            return use->op;
    return NULL;
}

/* Whether nothing else in the loop can tell that the read, and the write if there is one, have
 * left it. That may take conditions. */
static bool is_undisturbed(const Hoister *hoister, const Op *read, const Op *write)
{
    LoopEditor *editor = hoister->editor;
    Access own = transfer_access(editor->analysis, write ? write : read, hoister->loop);
    for (size_t i = 0; i < hoister->accesses.count; i++) {
        const Access *other = &hoister->accesses.items[i];
        if (other->op == read || other->op == write || !op_contains(hoister->loop, other->op))
            continue;
        /* As in MLIR, a read does not pass a copy from its buffer. */
        if (op_is(other->op, MEMREF_COPY) && op_operand(other->op, 0) == part_whole(read))
            return false;
        Assumption assumption;
        Aliasing aliasing = accesses_interfere(editor->analysis, &own, other, &assumption);
        if (aliasing == ALIAS_UNLESS_DISTINCT
                ? editor->checks != CHECKS_OFF &&
                      !assume_no_overlap(editor, &own.origins, &other->origins, &assumption)
                : aliasing == ALIAS_MAY &&
                      !(write && transfers_are_apart(editor_ranges(editor), read, other->op)))
            return false;
    }
    return true;
}

/* As in MLIR, an accumulator stays where it is if its buffer is a view or has one. */
static bool involves_view(const Op *transfer)
{
    FOR_EACH_USE (use, part_whole(transfer))
        if (op_is_view(use->op))
            return true;
    const Op *source = value_op(part_whole(transfer));
    return source && op_is_view(source) && !op_is(source, MEMREF_ASSUME_ALIGNMENT);
}

/* MLIR does not follow a vector through a vector.mask to its write. */
static bool feeds_masked_op(const Op *read)
{
    FOR_EACH_USE (use, op_result(read, 0))
        if (!masking_op(use->op))
            return false;
    return value_is_used(op_result(read, 0));
}

/* Returns whether the loop has come to carry the vector. */
static bool hoist_transfer(Hoister *hoister, Op *read)
{
    LoopEditor *editor = hoister->editor;
    Op *write = find_write_back(read);
    if (write &&
        (involves_view(read) || feeds_masked_op(read) ||
         !has_invariant_operands(write, 1, hoister->loop) || !can_carry_lanes(read, write)))
        return false;
    Hoistability how = pair_hoistability(hoister, read, write ? write : read, part_whole(read));
    size_t condition_count = editor->conditions.count;
    if (how == HOIST_NEVER || !is_undisturbed(hoister, read, write)) {
        editor->conditions.count = condition_count;
        return false;
    }
    keep_as_written(editor, hoister->loop, hoister->loop);
    if (write)
        carry_part(hoister, read, write, how);
    else
        move_before_loop(hoister, read, how);
    return write != NULL;
}

/* Passes over the reads in `settled`, and adds those that it moves. Returns whether the loop has
 * come to carry a vector. */
static bool hoist_transfers_from(Hoister *hoister, Map *settled)
{
    bool carries = false;
    for (Op *op = op_body(hoister->loop, 0)->first, *previous = NULL; op;) {
        if (op_is(op, VECTOR_TRANSFER_READ) && type_is_memref(part_whole(op)->type) &&
            has_invariant_operands(op, 0, hoister->loop) && !map_has(settled, op))
            carries |= hoist_transfer(hoister, op);
        if (op_parent(op) == hoister->loop)
            previous = op;
        else
            map_add(settled, op);
        op = previous ? previous->next : op_body(hoister->loop, 0)->first;
    }
    return carries;
}

void hoist_transfers(LoopEditor *editor, Op *function, bool only_if_entered)
{
    hoist_all_invariants(editor->rw, function);
    OpVec loops = sequential_loops_in(function);
    Map settled = {0};
    bool has_carried = false;
    for (size_t i = 0; i < loops.count; i++) {
        hoist_invariants(editor->rw, loops.items[i]);
        Hoister hoister = hoister_for(editor, loops.items[i]);
        if ((hoister.is_entered || !only_if_entered) && hoist_transfers_from(&hoister, &settled)) {
            hoist_invariants(editor->rw, hoister.loop);
            has_carried = true;
        }
        /* As in MLIR, a read leaves just one loop, unless some loop has come to carry a vector. */
        if (has_carried)
            map_clear(&settled);
        vec_free(&hoister.accesses);
    }
    map_free(&settled);
    vec_free(&loops);
}
