/* Self tail calls become an scf.while.
 *
 * The end of a function is a tree: branching ops whose results are returned as they are, with calls
 * and other values at the leaves. In general every leaf is made to yield a flag that says whether
 * to go round again. The usual recursion, one test with the base case on one side, needs no flag,
 * and becomes the loop that one would have written by hand. */
#include "analysis/branches.h"
#include "analysis/integers/guards.h"
#include "analysis/tail_position.h"
#include "dialect/arith/arith.h"
#include "dialect/func/func.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "dialect/ub/ub.h"
#include "ir/effects.h"
#include "ir/function.h"
#include "ir/symbols.h"
#include "ir/value_names.h"
#include "lower/kernel/kernel.h"
#include "passes/licm.h"

typedef struct Recursion {
    Rewriter *rw;
    Op *function;
    TypeList inputs, results;
    Map tail_calls; /* The self calls that the loop replaces. */
    bool *is_kept;  /* For each parameter: it is released after the loop, and not in the leaves. */
} Recursion;

/* ---- The tree ---- */

typedef enum Leaves {
    LEAF_CALLS = 1 << 0,
    LEAF_RETURNS = 1 << 1,
} Leaves;

/* A NULL block is the missing side of an scf.if. A panic is neither kind of leaf. */
static unsigned leaves_of(const Recursion *recursion, const Block *block)
{
    const Op *op = block ? block->last->previous : NULL;
    if (op && map_has(&recursion->tail_calls, op))
        return LEAF_CALLS;
    if (!op || !op_is_conditional(op))
        return block_panics(block) ? 0 : LEAF_RETURNS;
    unsigned leaves = 0;
    for (size_t i = 0; i < op->region_count; i++)
        leaves |= leaves_of(recursion, op_body(op, i));
    return leaves;
}

/* ---- Arrays that are only passed on ---- */

/* Such code cannot gain from an array's being released before it. */
static bool only_reads_or_releases(const Op *root)
{
    FOR_EACH_NESTED_OP (op, root) {
        if (!op_is(op, REUSSIR_RC_DEC) && !op_is(op, REUSSIR_PANIC) &&
            (op_own_effects(op) & ~(unsigned)EFFECT_READ))
            return false;
    }
    return true;
}

/* A leaf's release of `array`, if that may as well come last; or NULL. */
static Op *final_release(const Block *leaf, const Value *array)
{
    for (Op *op = leaf ? leaf->last->previous : NULL; op; op = op->previous) {
        if (op_is(op, REUSSIR_RC_DEC) && op_operand(op, 0) == array && op->result_count == 0)
            return op;
        if (!only_reads_or_releases(op))
            break;
        /* The last use may be a checked read, which then holds the release. */
        Guard guard = guard_of(op);
        Op *release = guard.condition && op_is(op, SCF_IF)
                          ? final_release(guard.passes_if ? if_then(op) : if_else(op), array)
                          : NULL;
        if (release)
            return release;
    }
    return NULL;
}

/* Whether each call passes the parameter on in its place, and each return releases it. */
static bool find_releases(const Recursion *recursion, const Block *block, const Value *parameter,
                          OpVec *releases)
{
    unsigned leaves = leaves_of(recursion, block);
    if (leaves == LEAF_RETURNS) {
        vec_push(releases, final_release(block, parameter));
        return releases->items[releases->count - 1] != NULL;
    }
    if (leaves == 0)
        return true;
    const Op *tail = block->last->previous;
    if (!op_is_conditional(tail))
        return op_operand(tail, parameter->index) == parameter;
    for (size_t i = 0; i < tail->region_count; i++) {
        if (!find_releases(recursion, op_body(tail, i), parameter, releases))
            return false;
    }
    return true;
}

/* A search with several exits releases its array at each. With one release after the loop instead,
 * the array is invariant, and the loop changes no count. */
static void keep_arrays(const Recursion *recursion, const Block *body)
{
    for (size_t i = 0; i < recursion->inputs.count; i++) {
        const Value *parameter = block_argument(body, i);
        OpVec releases = {0};
        if (type_is_box_of(parameter->type, REUSSIR_ARRAY_TYPE) &&
            find_releases(recursion, body, parameter, &releases) && releases.count != 0) {
            recursion->is_kept[i] = true;
            while (releases.count != 0)
                rewriter_erase_op(recursion->rw, vec_pop(&releases));
        }
        vec_free(&releases);
    }
}

/* ---- Making the leaves yield the loop's state ---- */

static void append_poison(Rewriter *rw, ValueVec *values, TypeList types)
{
    for (size_t i = 0; i < types.count; i++)
        vec_push(values, build_poison(rw, types.items[i]));
}

/* The state is the next arguments. With `has_flag`, the flag comes before them and
 * the results after. */
static ValueVec leaf_state(const Recursion *recursion, const Op *call, Values returned,
                           bool has_flag)
{
    Rewriter *rw = recursion->rw;
    ValueVec state = {0};
    if (has_flag)
        vec_push(&state, build_bool(rw, call != NULL));
    for (size_t i = 0; i < recursion->inputs.count; i++) {
        Value *next = call                    ? op_operand(call, i)
                      : recursion->is_kept[i] ? block_argument(op_body(recursion->function, 0), i)
                                              : build_poison(rw, recursion->inputs.items[i]);
        vec_push(&state, next);
    }
    if (has_flag && call)
        append_poison(rw, &state, recursion->results);
    else if (has_flag)
        values_append(&state, returned);
    return state;
}

static void yield_state(const Recursion *recursion, Block *block, bool has_flag);

static Op *rebuild_with_state(const Recursion *recursion, Op *branch, bool has_flag)
{
    Rewriter *rw = recursion->rw;
    for (size_t i = 0; i < branch->region_count; i++) {
        if (!op_body(branch, i)) {
            build_block(rw, op_region(branch, i), NULL, NO_TYPES);
            build_yield(rw, NO_VALUES);
        }
        yield_state(recursion, op_body(branch, i), has_flag);
    }
    rewriter_before(rw, branch);
    Op *rebuilt = build_op(rw, op_def(branch), .operands = op_operands(branch),
                           .results = values_types(op_operands(op_body(branch, 0)->last)),
                           .dictionary = branch->attrs, .region_count = branch->region_count);
    for (size_t i = 0; i < branch->region_count; i++)
        rewriter_move_blocks(rw, op_region(branch, i), op_region(rebuilt, i), NULL);
    return rebuilt;
}

/* Afterwards the block's terminator has the state as its operands. */
static void yield_state(const Recursion *recursion, Block *block, bool has_flag)
{
    Rewriter *rw = recursion->rw;
    Op *terminator = block->last;
    Op *tail = leaves_of(recursion, block) & LEAF_CALLS ? terminator->previous : NULL;
    if (op_is_conditional(tail)) {
        rewriter_set_operands(rw, terminator,
                              op_results(rebuild_with_state(recursion, tail, has_flag)));
    } else {
        rewriter_before(rw, terminator);
        ValueVec state = leaf_state(recursion, tail, op_operands(terminator), has_flag);
        rewriter_set_operands(rw, terminator, VALUES_IN(state));
        vec_free(&state);
    }
    if (tail)
        rewriter_erase_op(rw, tail);
}

/* ---- The loop ---- */

/* Makes a loop on the function's arguments whose first region holds all of the old body. */
static Op *wrap_body(const Recursion *recursion, TypeList results)
{
    Rewriter *rw = recursion->rw;
    Region *region = op_region(recursion->function, 0);
    Block *old = region->first;
    rw->location = recursion->function->location;
    Block *entry = build_block(rw, region, old, recursion->inputs);
    Op *loop = build_while(rw, results, block_arguments(entry));
    values_copy_names(block_arguments(entry), block_arguments(old));
    values_copy_names(block_arguments(while_before(loop)), block_arguments(old));
    rewriter_at_start(rw, while_before(loop));
    rewriter_inline_block(rw, old, block_arguments(while_before(loop)));
    return loop;
}

static void loop_with_flag(const Recursion *recursion)
{
    Rewriter *rw = recursion->rw;
    Op *exit = op_body(recursion->function, 0)->last;
    keep_arrays(recursion, exit->block);
    yield_state(recursion, exit->block, true);
    Op *loop = wrap_body(recursion, values_types(values_drop(op_operands(exit), 1)));
    rewriter_before(rw, exit);
    build_condition(rw, op_operand(exit, 0), values_drop(op_operands(exit), 1));
    rewriter_at_start(rw, while_after(loop));
    build_yield(rw, values_slice(block_arguments(while_after(loop)), 0, recursion->inputs.count));
    rewriter_after(rw, loop);
    for (size_t i = 0; i < recursion->inputs.count; i++) {
        if (recursion->is_kept[i])
            build_release(rw, op_result(loop, i));
    }
    build_return(rw, values_drop(op_results(loop), recursion->inputs.count));
    rewriter_erase_op(rw, exit);
}

/* Appends those of `values` that the regions of `test` use. */
static void append_captured(ValueVec *captured, Values values, const Op *test)
{
    for (size_t i = 0; i < values.count; i++) {
        const Use *use = values_at(values, i)->first_use;
        while (use && (use->op == test || !op_contains(test, use->op)))
            use = use->next;
        if (use)
            vec_push(captured, values_at(values, i));
    }
}

/* Copies one side of the test to the insertion point, with `replacements` for what it captured.
 * Returns the copy of its terminator. */
static Op *copy_side(Rewriter *rw, const Block *side, Values captured, Values replacements)
{
    if (!side)
        return build_yield(rw, NO_VALUES);
    Map mapping = {0};
    map_values(&mapping, captured, replacements);
    rewriter_clone_body(rw, side, &mapping);
    Op *terminator = rewriter_clone(rw, side->last, &mapping);
    map_free(&mapping);
    return terminator;
}

static bool is_constant(const Op *op)
{
    return op_has_trait(op, CONSTANT_LIKE);
}

/* The test's side number `again` only calls, and its other side never does. */
static void loop_on_test(const Recursion *recursion, Op *test, size_t again)
{
    Rewriter *rw = recursion->rw;
    yield_state(recursion, op_body(test, again), false);
    ValueVec captured = {0};
    append_captured(&captured, block_arguments(test->block), test);
    for (const Op *op = test->block->first; op != test; op = op->next) {
        if (!op_has_trait(op, CONSTANT_LIKE))
            append_captured(&captured, op_results(op), test);
    }

    /* Wrapping replaces the arguments. As the terminator's operands, the captured
     * values stay current. */
    Op *exit = test->next;
    rewriter_set_operands(rw, exit, VALUES_IN(captured));
    vec_free(&captured);
    Op *loop = wrap_body(recursion, values_types(op_operands(exit)));
    /* If the loop carried the constants, they would no longer be recognized as constants. */
    hoist_from_block(rw, while_before(loop), NULL, is_constant);
    rewriter_before(rw, test);
    Value *condition = op_operand(test, 0);
    build_condition(rw, again == 0 ? condition : build_not(rw, condition), op_operands(exit));
    rewriter_at_start(rw, while_after(loop));
    copy_side(rw, op_body(test, again), op_operands(exit), block_arguments(while_after(loop)));
    rewriter_after(rw, loop);
    Op *yield = copy_side(rw, op_body(test, 1 - again), op_operands(exit), op_results(loop));
    build_return(rw, op_operands(yield));
    rewriter_erase_op(rw, yield);
    rewriter_erase_op(rw, exit);
    rewriter_erase_op(rw, test);
}

static void build_loop(const Recursion *recursion)
{
    Op *test = op_body(recursion->function, 0)->last->previous;
    for (size_t again = 0; op_is(test, SCF_IF) && again < 2; again++) {
        if (leaves_of(recursion, op_body(test, again)) == LEAF_CALLS &&
            !(leaves_of(recursion, op_body(test, 1 - again)) & LEAF_CALLS)) {
            loop_on_test(recursion, test, again);
            return;
        }
    }
    loop_with_flag(recursion);
}

bool turn_tail_calls_into_loops(Rewriter *rw, Op *function)
{
    if (!region_has_one_block(op_region(function, 0)))
        return false;
    const Type *type = function_type(function);
    const char *name = symbol_name(function);
    Recursion recursion = {rw, function, type->members, type->results, {0}, NULL};
    bool has_tail_calls = false;
    FOR_EACH_NESTED_OP (op, function) {
        if (op_calls(op, name) && is_immediate_tail_call(op) &&
            op_enclosing(op, FUNC_FUNC) == function)
            has_tail_calls |= map_add(&recursion.tail_calls, op);
    }
    if (has_tail_calls) {
        recursion.is_kept = xcalloc(type->members.count, sizeof(bool));
        build_loop(&recursion);
        free(recursion.is_kept);
    }
    map_free(&recursion.tail_calls);
    return has_tail_calls;
}
