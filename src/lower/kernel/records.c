/* Splits the records that flow through a loop nest into their members. A sum in a member is then a
 * reduction like any other, and the vectorizer can give each member a vector. */
#include "dialect/arith/arith.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "ir/value_names.h"
#include "lower/kernel/kernel.h"

enum {
    LARGEST_SPLIT_RECORD = 256, /* In bytes. A larger one would not fit in registers anyway. */
};

static bool should_split(const Value *value)
{
    return type_is_compound(value->type) && type_is_trivial(value->type) &&
           type_extent(value->type).size <= LARGEST_SPLIT_RECORD;
}

/* ---- Leaves: the members, at any depth, that are not structs themselves ---- */

static void append_leaves(Rewriter *rw, Value *value, ValueVec *leaves)
{
    if (!type_is_compound(value->type)) {
        vec_push(leaves, value);
        return;
    }
    for (size_t i = 0; i < record_body(value->type).members.count; i++)
        append_leaves(rw, build_member(rw, value, i), leaves);
}

/* Takes as many from the front of `leaves` as the type has. */
static Value *assemble(Rewriter *rw, const Type *type, Values *leaves)
{
    if (!type_is_compound(type)) {
        Value *leaf = values_at(*leaves, 0);
        *leaves = values_drop(*leaves, 1);
        return leaf;
    }
    ValueVec members = {0};
    for (size_t i = 0; i < record_body(type).members.count; i++) {
        Value *member = assemble(rw, record_member_type(type, i, CAPABILITY_FLEX), leaves);
        vec_push(&members, member);
    }
    Value *record = build_value(rw, REUSSIR_RECORD_COMPOUND, type, VALUES_IN(members));
    vec_free(&members);
    return record;
}

/* Makes `op` take the leaves of each record in its place. */
static void split_operands(Rewriter *rw, Op *op)
{
    ValueVec operands = {0};
    rewriter_before(rw, op);
    for (size_t i = 0; i < op->operand_count; i++) {
        if (should_split(op_operand(op, i)))
            append_leaves(rw, op_operand(op, i), &operands);
        else
            vec_push(&operands, op_operand(op, i));
    }
    rewriter_set_operands(rw, op, VALUES_IN(operands));
    vec_free(&operands);
}

/* The reverse: from values that were split, those that stand for `wholes`. */
static ValueVec join_values(Rewriter *rw, Values wholes, Values split)
{
    ValueVec joined = {0};
    for (size_t i = 0; i < wholes.count; i++) {
        const Value *whole = values_at(wholes, i);
        Value *value =
            should_split(whole) ? assemble(rw, whole->type, &split) : values_at(split, 0);
        split = values_drop(split, !should_split(whole));
        vec_push(&joined, value);
    }
    return joined;
}

static size_t count_leaves(const Type *type)
{
    size_t count = !type_is_compound(type);
    for (size_t i = 0; type_is_compound(type) && i < record_body(type).members.count; i++)
        count += count_leaves(record_member_type(type, i, CAPABILITY_FLEX));
    return count;
}

/* A record's first leaf takes its names, so that a schedule still finds the loop that makes it. */
static void copy_names(Values split, Values wholes)
{
    for (size_t i = 0; i < wholes.count; i++) {
        const Value *whole = values_at(wholes, i);
        size_t count = should_split(whole) ? count_leaves(whole->type) : 1;
        if (count != 0)
            value_copy_names(values_at(split, 0), whole);
        split = values_drop(split, count);
    }
}

static void replace_by_joined(Rewriter *rw, Op *op, Values split)
{
    rewriter_before(rw, op);
    ValueVec joined = join_values(rw, op_results(op), split);
    rewriter_replace_op(rw, op, VALUES_IN(joined));
    vec_free(&joined);
}

/* ---- The ops ---- */

/* Fills a block of a new op with that of an old one. */
static void take_body(Rewriter *rw, Block *block, Block *old, Values arguments)
{
    if (block->last && op_has_trait(block->last, TERMINATOR))
        rewriter_erase_op(rw, block->last);
    rewriter_at_end(rw, block);
    rewriter_inline_block(rw, old, arguments);
}

static void split_region(Rewriter *rw, Block *block, Block *old)
{
    rewriter_at_start(rw, block);
    ValueVec arguments = join_values(rw, block_arguments(old), block_arguments(block));
    take_body(rw, block, old, VALUES_IN(arguments));
    vec_free(&arguments);
}

static void split_loop(Rewriter *rw, Op *loop)
{
    split_operands(rw, for_yield(loop));
    split_operands(rw, loop);
    Op *split =
        build_for_like(rw, loop, for_lower(loop), for_upper(loop), for_step(loop), for_inits(loop));
    copy_names(block_arguments(for_body(split)), block_arguments(for_body(loop)));
    copy_names(op_results(split), op_results(loop));
    split_region(rw, for_body(split), for_body(loop));
    replace_by_joined(rw, loop, op_results(split));
}

static void split_while(Rewriter *rw, Op *loop)
{
    Op *test = while_before(loop)->last;
    split_operands(rw, test);
    split_operands(rw, while_after(loop)->last);
    split_operands(rw, loop);
    Op *split = build_while(rw, values_types(values_drop(op_operands(test), 1)), op_operands(loop));
    copy_names(op_results(split), op_results(loop));
    split_region(rw, while_before(split), while_before(loop));
    split_region(rw, while_after(split), while_after(loop));
    replace_by_joined(rw, loop, op_results(split));
}

static void split_conditional(Rewriter *rw, Op *op)
{
    split_operands(rw, if_then(op)->last);
    split_operands(rw, if_else(op)->last);
    rewriter_before(rw, op);
    Op *split = build_if(rw, values_types(op_operands(if_then(op)->last)), op_operand(op, 0), true);
    take_body(rw, if_then(split), if_then(op), NO_VALUES);
    take_body(rw, if_else(split), if_else(op), NO_VALUES);
    replace_by_joined(rw, op, op_results(split));
}

static void split_select(Rewriter *rw, Op *op)
{
    ValueVec leaves = {0};
    rewriter_before(rw, op);
    append_leaves(rw, op_operand(op, 1), &leaves);
    size_t count = leaves.count;
    append_leaves(rw, op_operand(op, 2), &leaves);
    for (size_t i = 0; i < count; i++)
        leaves.items[i] =
            build_select(rw, op_operand(op, 0), leaves.items[i], leaves.items[count + i]);
    replace_by_joined(rw, op, values_of(leaves.items, count));
    vec_free(&leaves);
}

static bool has_record(Values values)
{
    for (size_t i = 0; i < values.count; i++) {
        if (should_split(values_at(values, i)))
            return true;
    }
    return false;
}

/* Outside a counted loop a conditional may hold a tail call, whose result must stay whole. */
static bool passes_record_in_loop(const Op *op)
{
    if (!op_is(op, SCF_FOR) && !op_is(op, SCF_WHILE) && !op_is(op, SCF_IF) &&
        !op_is(op, ARITH_SELECT))
        return false;
    return (has_record(op_results(op)) || has_record(op_operands(op))) &&
           (op_is(op, SCF_FOR) || op_enclosing(op, SCF_FOR));
}

bool split_records_in_loops(Rewriter *rw, Op *function)
{
    OpVec found = {0};
    FOR_EACH_NESTED_OP (op, function) {
        if (passes_record_in_loop(op))
            vec_push(&found, op);
    }
    bool changed = found.count != 0;
    while (found.count != 0) {
        Op *op = vec_pop(&found);
        if (op_is(op, SCF_FOR))
            split_loop(rw, op);
        else if (op_is(op, SCF_WHILE))
            split_while(rw, op);
        else if (op_is(op, SCF_IF))
            split_conditional(rw, op);
        else
            split_select(rw, op);
    }
    vec_free(&found);
    return changed;
}
