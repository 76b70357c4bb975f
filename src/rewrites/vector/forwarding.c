/* Store-to-load forwarding and dead-store elimination for vector transfers on buffers. */
#include "dialect/vector/vector.h"
#include "ir/effects.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/vector/hoisting.h"
#include "rewrites/vector/parts.h"

enum {
    MAX_SEARCH = 256, /* How many ops are looked at, from each transfer. */
};

static bool writes_same_part(const Op *op, const Op *transfer)
{
    return op_is(op, VECTOR_TRANSFER_WRITE) && part_whole(op) == part_whole(transfer) &&
           parts_are_same(op, transfer);
}

/* Whether `root` may write what a read reads, or read what a write writes. */
static bool may_disturb(LoopEditor *editor, const Op *transfer, const Op *root)
{
    if (op_effects(root) == 0)
        return false;
    /* The answer must hold across all the code between the two, so it is asked of the function. */
    const Op *scope = op_enclosing_with_trait(transfer, ISOLATED),
             *start = op_body(scope, 0)->first;
    Access own = transfer_access(editor->analysis, transfer, start);
    AccessVec accesses = {0};
    collect_buffer_accesses(editor->analysis, root, start, &accesses);
    bool may = false;
    for (size_t i = 0; i < accesses.count && !may; i++) {
        const Access *other = &accesses.items[i];
        Assumption assumption;
        if (own.writes && !(op_own_effects(other->op) & (EFFECT_READ | EFFECT_UNKNOWN)))
            continue;
        Aliasing aliasing = accesses_interfere(editor->analysis, &own, other, &assumption);
        if (aliasing == ALIAS_UNLESS_DISTINCT &&
            needs_no_overlap_test(editor, &own.origins, &other->origins))
            continue;
        may = aliasing != ALIAS_NO &&
              !(own.writes ? transfers_are_apart(editor_ranges(editor), transfer, other->op)
                           : op_is_transfer(other->op) && other->op->block == root->block &&
                                 transfers_are_apart(editor_ranges(editor), other->op, transfer));
    }
    vec_free(&accesses);
    return may;
}

/* Searches backward, and out of the ops around the read. */
static Value *find_written_vector(LoopEditor *editor, const Op *read)
{
    const Op *op = read;
    for (size_t steps = 0; steps < MAX_SEARCH; steps++) {
        if (!op->previous && (!op_has_trait(op_parent(op), RECURSIVE_EFFECTS) ||
                              op_has_trait(op_parent(op), ISOLATED)))
            return NULL;
        op = op->previous ? op->previous : op_parent(op);
        if (writes_same_part(op, read))
            return op_operand(op, 0);
        if (may_disturb(editor, read, op))
            return NULL;
    }
    return NULL;
}

static bool is_overwritten(LoopEditor *editor, const Op *write)
{
    const Op *op = write->next;
    for (size_t steps = 0; op && steps < MAX_SEARCH; steps++, op = op->next) {
        if (writes_same_part(op, write))
            return true;
        if (may_disturb(editor, write, op))
            return false;
    }
    return false;
}

static bool is_plain_buffer_transfer(const Op *op)
{
    return type_is_memref(part_whole(op)->type) && !masking_op(op);
}

void forward_transfers(LoopEditor *editor, Op *root)
{
    OpVec ops = {0};
    op_collect(root, VECTOR_TRANSFER_READ, &ops);
    for (size_t i = 0; i < ops.count; i++) {
        Transfer read = op_transfer(ops.items[i]);
        Value *vector =
            is_plain_buffer_transfer(ops.items[i]) && transfer_is_in_bounds(&read) && !read.mask
                ? find_written_vector(editor, ops.items[i])
                : NULL;
        if (vector)
            rewriter_replace_op(editor->rw, ops.items[i], VALUES(vector));
    }
    ops.count = 0;
    op_collect(root, VECTOR_TRANSFER_WRITE, &ops);
    for (size_t i = 0; i < ops.count; i++)
        if (is_plain_buffer_transfer(ops.items[i]) && is_overwritten(editor, ops.items[i]))
            rewriter_erase_op(editor->rw, ops.items[i]);
    vec_free(&ops);
}
