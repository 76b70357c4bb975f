/* Canonicalization of branches. */
#include "dialect/arith/arith.h"
#include "dialect/cf/hooks.h"
#include "dialect/ub/ub.h"

/* The branch at the end of the only edge that leads to `block`, or NULL. */
static const Use *only_edge_to(const Block *block)
{
    return value_has_one_use(&block->label) ? block->label.first_use : NULL;
}

static bool replace_with_jump(Rewriter *rw, Op *op, Jump jump)
{
    build_br(rw, jump.block, jump.arguments);
    rewriter_erase_op(rw, op);
    return true;
}

static bool jumps_equal(Jump a, Jump b)
{
    return a.block == b.block && values_equal(a.arguments, b.arguments);
}

/* ---- Blocks that only jump on ---- */

/* Whether the block holds only a cf.br, which is the only user of the block's arguments. */
static bool is_forwarding_block(const Block *block)
{
    if (block->first != block->last || !op_is(block->first, CF_BR))
        return false;
    for (size_t i = 0; i < block->arguments.count; i++)
        FOR_EACH_USE (use, block_argument(block, i))
            if (use->op != block->first)
                return false;
    return true;
}

/* Where a jump to such a forwarding block ends up. The context owns the arguments. */
static Jump jump_beyond(Jump jump)
{
    const Op *onward = jump.block->first;
    Value **arguments =
        ARENA_ARRAY(context_arena(op_context(onward)), Value *, onward->operand_count);
    for (size_t i = 0; i < onward->operand_count; i++) {
        Value *value = op_operand(onward, i);
        bool is_own = value->is_argument && value_block(value) == jump.block;
        arguments[i] = is_own ? values_at(jump.arguments, value->index) : value;
    }
    return (Jump){op_successor(onward, 0), values_of(arguments, onward->operand_count)};
}

/* Redirects a jump past a chain of forwarding blocks, unless the chain is a cycle. Each block in
 * the chain is redirected too, so that the chain is followed only once. */
static bool skip_block(Rewriter *rw, Jump *jump)
{
    OpVec chain = {0};
    Map seen = {0};
    Block *end = jump->block;
    for (; is_forwarding_block(end) && map_add(&seen, end); end = op_successor(end->first, 0))
        vec_push(&chain, end->first);
    bool skips = chain.count != 0 && !map_has(&seen, end);
    for (size_t i = skips ? chain.count - 1 : 0; i-- > 0;) {
        Jump beyond = jump_beyond(branch_jump(chain.items[i], 0));
        rewriter_set_successor(rw, chain.items[i], 0, beyond.block);
        rewriter_set_operands(rw, chain.items[i], beyond.arguments);
    }
    if (skips)
        *jump = jump_beyond(*jump);
    vec_free(&chain);
    map_free(&seen);
    return skips;
}

/* ---- cf.assert and cf.br ---- */

static bool drop_true_assertion(Rewriter *rw, Op *op)
{
    if (!value_is_int(op_operand(op, 0), -1))
        return false;
    rewriter_erase_op(rw, op);
    return true;
}

static bool merge_with_successor(Rewriter *rw, Op *op)
{
    Block *block = op->block;
    Block *next = op_successor(op, 0);
    if (next == block || !only_edge_to(next))
        return false;
    /* Merge a chain of blocks from its head, so that each op moves once. */
    if (only_edge_to(block) && op_is(only_edge_to(block)->op, CF_BR))
        return false;
    ValueVec arguments = {0};
    values_append(&arguments, op_operands(op));
    rewriter_erase_op(rw, op);
    rewriter_at_end(rw, block);
    rewriter_inline_block(rw, next, VALUES_IN(arguments));
    vec_free(&arguments);
    return true;
}

static bool skip_br_target(Rewriter *rw, Op *op)
{
    Jump jump = branch_jump(op, 0);
    return jump.block != op->block && skip_block(rw, &jump) && replace_with_jump(rw, op, jump);
}

/* ---- cf.cond_br ---- */

static bool take_constant_branch(Rewriter *rw, Op *op)
{
    const Attr *selector = value_constant(op_operand(op, 0));
    return selector && selector->kind == ATTR_INTEGER &&
           replace_with_jump(rw, op, branch_jump(op, branch_taken(op, selector)));
}

static bool skip_cond_br_targets(Rewriter *rw, Op *op)
{
    Jump if_true = branch_jump(op, 0);
    Jump if_false = branch_jump(op, 1);
    bool skipped = skip_block(rw, &if_true);
    if (!skip_block(rw, &if_false) && !skipped)
        return false;
    Op *branch = build_cond_br(rw, op_operand(op, 0), if_true, if_false);
    rewriter_set_attr(rw, branch, "branch_weights", op_attr(op, "branch_weights"));
    rewriter_erase_op(rw, op);
    return true;
}

/* Two edges to one block are one, with a select for each argument in which they differ. */
static bool merge_edges(Rewriter *rw, Op *op)
{
    Jump if_true = branch_jump(op, 0);
    Jump if_false = branch_jump(op, 1);
    if (if_true.block != if_false.block)
        return false;
    bool has_other_edges = if_true.block->label.first_use->next->next != NULL;
    if (has_other_edges && !jumps_equal(if_true, if_false))
        return false;

    ValueVec arguments = {0};
    for (size_t i = 0; i < if_true.arguments.count; i++) {
        Value *a = values_at(if_true.arguments, i);
        Value *b = values_at(if_false.arguments, i);
        vec_push(&arguments, a == b ? a : build_select(rw, op_operand(op, 0), a, b));
    }
    replace_with_jump(rw, op, (Jump){if_true.block, VALUES_IN(arguments)});
    vec_free(&arguments);
    return true;
}

/* The only edge to the block of `op`, if that comes from a branch of its kind on the same value. */
static const Use *edge_on_same_selector(const Op *op)
{
    const Use *edge = only_edge_to(op->block);
    return edge && edge->op != op && op_is(edge->op, op_def(op)) &&
                   op_operand(edge->op, 0) == op_operand(op, 0)
               ? edge
               : NULL;
}

static bool repeat_earlier_decision(Rewriter *rw, Op *op)
{
    const Use *edge = edge_on_same_selector(op);
    return edge && replace_with_jump(rw, op, branch_jump(op, edge_index(edge)));
}

static bool assume_condition(Rewriter *rw, const Block *block, const Value *condition, bool truth)
{
    Value *known = NULL;
    FOR_EACH_OP (op, block) {
        for (size_t i = 0; i < op->operand_count; i++) {
            if (op_operand(op, i) != condition)
                continue;
            known = known ? known : build_bool(rw, truth);
            rewriter_set_operand(rw, op, i, known);
        }
    }
    return known != NULL;
}

/* In a successor that has no other incoming edge, the condition is a constant. */
static bool propagate_condition(Rewriter *rw, Op *op)
{
    bool changed = false;
    for (size_t side = 0; side < 2 && !value_has_one_use(op_operand(op, 0)); side++) {
        const Block *target = op_successor(op, side);
        if (only_edge_to(target) && target != op->block)
            changed |= assume_condition(rw, target, op_operand(op, 0), side == 0);
    }
    return changed;
}

static bool avoid_unreachable(Rewriter *rw, Op *op)
{
    for (size_t side = 0; side < 2; side++)
        if (op_is(op_successor(op, side)->first, UB_UNREACHABLE))
            return replace_with_jump(rw, op, branch_jump(op, 1 - side));
    return false;
}

/* ---- cf.switch ---- */

static bool drop_trivial_switch(Rewriter *rw, Op *op)
{
    return op->successor_count == 1 && replace_with_jump(rw, op, branch_jump(op, 0));
}

static bool follow_earlier_case(Rewriter *rw, Op *op)
{
    const Use *edge = edge_on_same_selector(op);
    if (!edge || edge_index(edge) == 0)
        return false;
    const Attr *known = switch_case_value(edge->op, edge_index(edge) - 1);
    return replace_with_jump(rw, op, branch_jump(op, branch_taken(op, known)));
}

/* Skips forwarding blocks. Drops the cases that have the default's target, and those that an
 * earlier switch, whose default leads here, has ruled out. */
static bool simplify_cases(Rewriter *rw, Op *op)
{
    const Use *edge = edge_on_same_selector(op);
    const Op *earlier = edge && edge_index(edge) == 0 ? edge->op : NULL;
    Jump otherwise = branch_jump(op, 0);
    bool changed = skip_block(rw, &otherwise);
    AttrVec values = {0};
    VEC(Jump) cases = {0};
    Map seen = {0};
    for (size_t i = 1; earlier && i < earlier->successor_count; i++)
        map_add(&seen, switch_case_value(earlier, i - 1));
    for (size_t i = 1; i < op->successor_count; i++) {
        Jump jump = branch_jump(op, i);
        const Attr *value = switch_case_value(op, i - 1);
        changed |= skip_block(rw, &jump);
        if (!map_add(&seen, value) || jumps_equal(jump, otherwise)) {
            changed = true;
            continue;
        }
        vec_push(&values, value);
        vec_push(&cases, jump);
    }
    if (changed) {
        build_switch(rw, op_operand(op, 0), otherwise, LIST_OF(AttrList, values), cases.items);
        rewriter_erase_op(rw, op);
    }
    vec_free(&values);
    vec_free(&cases);
    map_free(&seen);
    return changed;
}

const Pattern cf_patterns[] = {
    {CF_ASSERT, "drop-true-assertion", drop_true_assertion},
    {CF_BR, "merge-with-successor", merge_with_successor},
    {CF_BR, "skip-target", skip_br_target},
    {CF_COND_BR, "take-constant-branch", take_constant_branch},
    {CF_COND_BR, "skip-targets", skip_cond_br_targets},
    {CF_COND_BR, "merge-edges", merge_edges},
    {CF_COND_BR, "repeat-earlier-decision", repeat_earlier_decision},
    {CF_COND_BR, "propagate-condition", propagate_condition},
    {CF_COND_BR, "avoid-unreachable", avoid_unreachable},
    {CF_SWITCH, "drop-trivial-switch", drop_trivial_switch},
    {CF_SWITCH, "take-constant-branch", take_constant_branch},
    {CF_SWITCH, "follow-earlier-case", follow_earlier_case},
    {CF_SWITCH, "simplify-cases", simplify_cases},
    {0},
};
