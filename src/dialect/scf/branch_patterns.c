/* Canonicalization of scf.if, scf.index_switch and scf.execute_region. */
#include "dialect/arith/arith.h"
#include "dialect/cf/cf.h"
#include "dialect/scf/hooks.h"
#include "ir/interfaces/ownership.h"

static Value *condition_of(const Op *op)
{
    return op_operand(op, 0);
}

/* The value that side 0 (then) or side 1 (else) yields for a result. */
static Value *yielded(const Op *op, size_t side, size_t result)
{
    return op_operand(op_body(op, side)->last, result);
}

static bool only_yields(const Block *block)
{
    return block->first == block->last;
}

/* The region of `op` that holds `inner`, at any depth; or NULL. */
static const Region *region_holding(const Op *op, const Op *inner)
{
    while (inner && op_parent(inner) != op)
        inner = op_parent(inner);
    return inner ? inner->block->region : NULL;
}

static void swap_sides(Rewriter *rw, Op *op)
{
    Region held = {0};
    rewriter_move_blocks(rw, op_region(op, 0), &held, NULL);
    rewriter_move_blocks(rw, op_region(op, 1), op_region(op, 0), NULL);
    rewriter_move_blocks(rw, &held, op_region(op, 1), NULL);
}

bool scf_normalize_if(Rewriter *rw, Op *op)
{
    Value *original = negated_condition(condition_of(op));
    if (!original || !if_else(op))
        return false;
    swap_sides(rw, op);
    rewriter_set_operand(rw, op, 0, original);
    return true;
}

static bool take_constant_side(Rewriter *rw, Op *op)
{
    int64_t condition;
    if (!value_constant_int(condition_of(op), &condition))
        return false;
    Block *taken = condition ? if_then(op) : if_else(op);
    if (taken)
        replace_op_with_block(rw, op, taken, NO_VALUES);
    else
        rewriter_erase_op(rw, op);
    return true;
}

static bool drop_empty_else(Rewriter *rw, Op *op)
{
    if (op->result_count != 0 || !if_else(op) || !only_yields(if_else(op)))
        return false;
    rewriter_erase_block(rw, if_else(op));
    rewriter_set_operand(rw, op, 0, condition_of(op)); /* Tells the listeners. */
    return true;
}

/* A choice between two values from outside needs no regions. The result is left unused. */
static bool select_outer_values(Rewriter *rw, Op *op)
{
    bool changed = false;
    for (size_t i = 0; i < op->result_count; i++) {
        Value *result = op_result(op, i);
        Value *a = yielded(op, 0, i);
        Value *b = yielded(op, 1, i);
        if (!value_is_used(result) || value_block(a) == if_then(op) ||
            value_block(b) == if_else(op) || (a != b && type_is_linear(result->type)))
            continue;
        rewriter_replace_uses(rw, result, a == b ? a : build_select(rw, condition_of(op), a, b));
        changed = true;
    }
    return changed;
}

/* A result that is true on one side and false on the other is the condition, or its negation. */
static bool yield_condition(Rewriter *rw, Op *op)
{
    bool changed = false;
    for (size_t i = 0; i < op->result_count; i++) {
        Value *result = op_result(op, i);
        int64_t a;
        int64_t b;
        if (!value_is_used(result) || !type_is_bool(result->type) ||
            !value_constant_int(yielded(op, 0, i), &a) ||
            !value_constant_int(yielded(op, 1, i), &b) || a == b)
            continue;
        rewriter_replace_uses(rw, result, a ? condition_of(op) : build_not(rw, condition_of(op)));
        changed = true;
    }
    return changed;
}

/* Finds the users of the condition inside the op. It searches whichever is shorter: the condition's
 * uses, which may be all over the function, or the ops inside. */
static void find_uses_inside(Op *op, OpVec *users)
{
    Value *condition = condition_of(op);
    const Use *use = condition->first_use;
    for (Op *inner = op_next_preorder(op, op); inner;
         inner = op_next_preorder(inner, op), use = use->next) {
        if (!use) {
            users->count = 0;
            FOR_EACH_USE (any, condition)
                if (region_holding(op, any->op))
                    vec_push(users, any->op);
            return;
        }
        for (size_t i = 0; i < inner->operand_count; i++)
            if (op_operand(inner, i) == condition)
                vec_push(users, inner);
    }
}

static bool propagate_condition(Rewriter *rw, Op *op)
{
    if (value_constant(condition_of(op)))
        return false;
    OpVec users = {0};
    Value *known[2] = {0};
    find_uses_inside(op, &users);
    for (size_t u = 0; u < users.count; u++) {
        Op *user = users.items[u];
        size_t side = region_index(region_holding(op, user));
        if (!known[side])
            known[side] = build_bool(rw, side == 0);
        for (size_t i = 0; i < user->operand_count; i++)
            if (op_operand(user, i) == condition_of(op))
                rewriter_set_operand(rw, user, i, known[side]);
    }
    vec_free(&users);
    return known[0] || known[1];
}

/* ---- Two in a row, on the same condition or on opposite ones ---- */

/* Inside `second`, a result of `first` is what the side that has just run yielded. */
static void forward_results(Rewriter *rw, Op *first, Op *second, bool is_opposite)
{
    for (size_t i = 0; i < first->result_count; i++) {
        for (Use *use = op_result(first, i)->first_use, *next; use; use = next) {
            next = use->next;
            const Region *region = region_holding(second, use->op);
            if (region)
                rewriter_set_operand(rw, use->op, use_index(use),
                                     yielded(first, region_index(region) ^ is_opposite, i));
        }
    }
}

/* Moves the ops of `block` to the end of `into`, which then yields what both did. */
static void append_side(Rewriter *rw, Region *into, Block *block)
{
    if (!block)
        return;
    if (!into->first) {
        rewriter_move_blocks(rw, block->region, into, NULL);
        return;
    }
    Op *yield = into->first->last;
    Op *second_yield = block->last;
    ValueVec values = {0};
    values_append(&values, op_operands(yield));
    values_append(&values, op_operands(second_yield));
    rewriter_before(rw, yield);
    rewriter_inline_block(rw, block, NO_VALUES);
    rewriter_erase_op(rw, second_yield);
    rewriter_set_operands(rw, yield, VALUES_IN(values));
    vec_free(&values);
}

static bool can_merge_pair(const Op *first, const Op *second)
{
    if (!op_is(first, SCF_IF) || !op_is(second, SCF_IF))
        return false;
    Value *a = condition_of(first), *b = condition_of(second);
    return a == b || negated_condition(a) == b || negated_condition(b) == a;
}

/* Returns the op that replaces the two. */
static Op *merge_pair(Rewriter *rw, Op *first, Op *op)
{
    bool is_opposite = condition_of(op) != condition_of(first);
    forward_results(rw, first, op, is_opposite);
    rewriter_before(rw, op);

    ValueVec results = {0};
    values_append(&results, op_results(first));
    values_append(&results, op_results(op));
    Op *merged = build_op(rw, SCF_IF, .operands = op_operands(first),
                          .results = values_types(VALUES_IN(results)));
    vec_free(&results);
    for (size_t side = 0; side < 2; side++) {
        append_side(rw, op_region(merged, side), op_body(first, side));
        append_side(rw, op_region(merged, side), op_body(op, side ^ is_opposite));
    }
    rewriter_replace_op(rw, first, values_slice(op_results(merged), 0, first->result_count));
    rewriter_replace_op(rw, op, values_drop(op_results(merged), first->result_count));
    return merged;
}

/* Merges a whole run of conditionals at once, pairwise in rounds. Adding one at a time
 * would copy the growing list of results each time, and have the other patterns search the
 * growing op again. */
static bool merge_with_previous(Rewriter *rw, Op *op)
{
    if (!can_merge_pair(op->previous, op))
        return false;
    Op *first = op;
    while (can_merge_pair(first->previous, first))
        first = first->previous;
    while (can_merge_pair(first, first->next)) {
        first = merge_pair(rw, first, first->next);
        for (Op *next = first->next;
             next && can_merge_pair(next->previous, next) && can_merge_pair(next, next->next);)
            next = merge_pair(rw, next, next->next)->next;
    }
    return true;
}

/* ---- One that holds only another ---- */

static bool has_trivial_else(const Op *op)
{
    return !if_else(op) || only_yields(if_else(op));
}

/* Whether each result is the same if either condition fails, or comes from outside. */
static bool nest_can_merge(const Op *outer, const Op *inner)
{
    for (size_t i = 0; i < outer->result_count; i++) {
        const Value *value = yielded(outer, 0, i);
        if (value_op(value) == inner && yielded(inner, 1, value->index) != yielded(outer, 1, i))
            return false;
    }
    return has_trivial_else(outer) && has_trivial_else(inner);
}

static bool merge_nest(Rewriter *rw, Op *op)
{
    Op *inner = if_then(op)->first;
    if (!op_is(inner, SCF_IF) || inner->next != if_then(op)->last || !nest_can_merge(op, inner))
        return false;

    Value *both = build_binary(rw, ARITH_ANDI, condition_of(op), condition_of(inner));
    ValueVec values = {0};
    for (size_t i = 0; i < op->result_count; i++) {
        Value *value = yielded(op, 0, i);
        bool is_inner = value_op(value) == inner;
        if (!is_inner)
            rewriter_replace_uses(rw, op_result(op, i),
                                  build_select(rw, condition_of(op), value, yielded(op, 1, i)));
        vec_push(&values, is_inner ? yielded(inner, 0, value->index) : value);
    }
    Op *merged =
        build_op(rw, SCF_IF, .operands = VALUES(both), .results = values_types(op_results(op)));
    rewriter_move_blocks(rw, op_region(inner, 0), op_region(merged, 0), NULL);
    rewriter_set_operands(rw, if_then(merged)->last, VALUES_IN(values));
    vec_free(&values);
    if (op->result_count != 0)
        rewriter_move_blocks(rw, op_region(op, 1), op_region(merged, 1), NULL);
    rewriter_replace_op(rw, op, op_results(merged));
    return true;
}

/* ---- scf.index_switch and scf.execute_region ---- */

static bool take_constant_case(Rewriter *rw, Op *op)
{
    int64_t selector;
    if (!value_constant_int(op_operand(op, 0), &selector))
        return false;
    replace_op_with_block(rw, op, index_switch_region(op, selector)->first, NO_VALUES);
    return true;
}

void inline_execute_region(Rewriter *rw, Op *op)
{
    Block *before = op->block;
    Region *region = op_region(op, 0);
    Block *after = rewriter_split_block(rw, before, op);
    rw->location = op->location;
    rewriter_at_end(rw, before);
    build_br(rw, region->first, NO_VALUES);
    for (size_t i = 0; i < op->result_count; i++)
        rewriter_add_argument(rw, after, op_result(op, i)->type);
    jump_from_yields(rw, region, after);
    rewriter_move_blocks(rw, region, after->region, after);
    rewriter_replace_op(rw, op, block_arguments(after));
}

void jump_from_yields(Rewriter *rw, Region *region, Block *target)
{
    FOR_EACH_BLOCK (block, region) {
        Op *yield = block->last;
        if (!op_is(yield, SCF_YIELD))
            continue;
        rewriter_at_end(rw, block);
        build_br(rw, target, op_operands(yield));
        rewriter_erase_op(rw, yield);
    }
}

static bool is_dissolvable(const Op *op)
{
    return op_is(op, SCF_EXECUTE_REGION) && !op_has_attr(op, "no_inline");
}

static bool is_straight_line(const Region *region)
{
    return region_has_one_block(region) && op_is(region->first->last, SCF_YIELD);
}

static bool dissolve_region(Rewriter *rw, Op *op)
{
    if (!is_dissolvable(op))
        return false;
    if (is_straight_line(op_region(op, 0))) {
        replace_op_with_block(rw, op, op_body(op, 0), NO_VALUES);
        return true;
    }
    if (!op_has_trait(op_parent(op), FUNCTION_LIKE) && !op_is(op_parent(op), SCF_EXECUTE_REGION))
        return false;
    /* Inline the later ones in the block first, so that no block split moves an op twice. */
    for (Op *later = op->block->last, *previous; !op_is_erased(op); later = previous) {
        previous = later->previous;
        if (is_dissolvable(later) && !is_straight_line(op_region(later, 0)))
            inline_execute_region(rw, later);
    }
    return true;
}

const Pattern scf_branch_patterns[] = {
    {SCF_IF, "take-constant-side", take_constant_side},
    {SCF_IF, "merge-with-previous", merge_with_previous},
    {SCF_IF, "merge-nest", merge_nest},
    {SCF_IF, "propagate-condition", propagate_condition},
    {SCF_IF, "yield-condition", yield_condition},
    {SCF_IF, "select-outer-values", select_outer_values},
    {SCF_IF, "drop-empty-else", drop_empty_else},
    {SCF_INDEX_SWITCH, "take-constant-case", take_constant_case},
    {SCF_EXECUTE_REGION, "dissolve-region", dissolve_region},
    {0},
};
