/* Tail recursion modulo constructors. In
 *
 *     Cons{x + 1, map(rest)}
 *
 * the call is not in tail position, but only a constructor waits for it. So the box is built first,
 * with a hole, and a twin of the function that fills a hole, rather than returning, is called last.
 * Whatever followed the call then runs before it: see overtaking.h. */
#include "dialect/ub/ub.h"
#include "lower/ownership/last_calls.h"
#include "lower/ownership/overtaking.h"
#include "lower/ownership/passes.h"

enum {
    MAX_COPIED_OPS = 20000, /* Into the regions of one branch. */
};

typedef struct Trmc {
    Rewriter *rw;
    OvertakingAnalysis overtaking;
    Map last_calls; /* The self calls that are to become tail calls of a twin. */
} Trmc;

/* ---- Deciding ---- */

static void collect_until(Op *first, const Op *end, OpVec *ops)
{
    for (Op *op = first; op != end; op = op->next)
        vec_push(ops, op);
}

static bool is_cheap_to_sink(const Op *call, const Op *function)
{
    size_t later_ops = 0;
    const Op *outermost = NULL;
    for (const Op *branch = op_parent(call); branch != function; branch = op_parent(branch)) {
        for (const Op *op = branch->next; op->next; op = op->next) {
            later_ops += op_count_nested(op);
            outermost = branch;
        }
    }
    size_t ends = 0;
    FOR_EACH_NESTED_OP (op, outermost)
        ends += op_has_trait(op, TERMINATOR);
    return ends * later_ops <= MAX_COPIED_OPS;
}

static bool may_run_last(Trmc *trmc, const Op *function, const Op *call)
{
    OpVec followers = {0};
    for (const Op *at = call; at != function; at = op_parent(at))
        collect_until(at->next, at->block->last, &followers);
    bool may = is_cheap_to_sink(call, function) && may_overtake(&trmc->overtaking, followers, call);
    vec_free(&followers);
    return may;
}

/* `let rest = f(..); if c { Cons{x, rest} } else { rest }`: each side gets a call of its own. */
static void sink_into_branch(Trmc *trmc, Op *call, const Op *branch, OpVec *calls)
{
    OpVec between = {0};
    collect_until(call->next, branch, &between);
    bool may = may_overtake(&trmc->overtaking, between, call);
    vec_free(&between);
    if (!may)
        return;
    call_before_panics(trmc->rw, call, branch);
    for (size_t i = 0; i < branch->region_count; i++) {
        rewriter_at_start(trmc->rw, op_body(branch, i));
        vec_push(calls, rewriter_clone(trmc->rw, call, NULL));
        for (Use *use = op_result(call, 0)->first_use, *next; use; use = next) {
            next = use->next;
            if (op_ancestor_in(use->op, op_body(branch, i)))
                rewriter_set_operand(trmc->rw, use->op, use_index(use),
                                     op_result(vec_last(calls), 0));
        }
    }
    rewriter_erase_op(trmc->rw, call);
}

/* Returns whether one of them fills a field. An anchored function keeps its body, which its
 * schedules expect to find there. */
static bool find_last_calls(Trmc *trmc, const Op *function)
{
    if (!op_is(function, FUNC_FUNC) || op_has_attr(function, TRANSFORM_ANCHOR_ATTR) ||
        !region_has_one_block(op_region(function, 0)))
        return false;
    OpVec calls = {0};
    FOR_EACH_NESTED_OP (op, function) {
        if (op_calls(op, symbol_name(function)))
            vec_push(&calls, op);
    }
    bool fills_field = false;
    for (size_t i = 0; i < calls.count; i++) {
        Op *call = calls.items[i];
        Route route = result_route(call);
        if (route == ROUTE_NONE)
            continue;
        const Op *branch = branch_of_all_uses(op_result(call, 0), call->block);
        if (branch) {
            sink_into_branch(trmc, call, branch, &calls);
        } else if (may_run_last(trmc, function, call)) {
            map_add(&trmc->last_calls, call);
            fills_field |= route == ROUTE_IN_BOX;
        }
    }
    vec_free(&calls);
    return fills_field;
}

/* ---- Rewriting ---- */

typedef struct Twin {
    const char *name;
    Value *hole;
} Twin;

static void call_twin(Rewriter *rw, const char *twin, Value *hole, Values arguments)
{
    ValueVec all = {0};
    vec_push(&all, hole);
    values_append(&all, arguments);
    build_call(rw, twin, NO_TYPES, VALUES_IN(all));
    vec_free(&all);
}

static bool holds_last_call(const Trmc *trmc, const Op *root)
{
    FOR_EACH_NESTED_OP (op, root) {
        if (map_has(&trmc->last_calls, op))
            return true;
    }
    return false;
}

/* The op of the block that is or holds a last call, or NULL. No other can follow it. */
static Op *find_last_step(const Trmc *trmc, const Block *block)
{
    Op *op = block->last->previous;
    while (op && !holds_last_call(trmc, op))
        op = op->previous;
    return op;
}

/* The hole for a value that a new box holds, directly or within values that have no box. */
static Value *build_hole_for(Rewriter *rw, const Use *use)
{
    Context *context = rw->context;
    const Op *user = use->op;
    TypeList type = TYPES(hole_type(use->value->type));
    const Attr *tag = attr_index(context, (int64_t)op_case_tag(user));
    const Attr *index = attr_index(context, (int64_t)use_index(use));
    if (op_creates_fields(user))
        return op_result(build_op(rw, REUSSIR_HOLE_OPEN, .operands = op_results(user),
                                  .results = type, .attrs = ATTRS({"tag", tag}, {"index", index})),
                         0);
    Value *whole = build_hole_for(rw, op_result(user, 0)->first_use);
    return op_result(
        build_op(rw, REUSSIR_HOLE_PROJECT, .operands = VALUES(whole), .results = type,
                 .attrs = ATTRS({"index", op_is(user, REUSSIR_RECORD_VARIANT) ? tag : index})),
        0);
}

/* The rewriter stands at the end of the block, whose result is `result`. */
static void call_twin_last(Rewriter *rw, Twin twin, Op *call, Value *result)
{
    Value *returned = op_result(call, 0), *hole = twin.hole;
    call_before_panics(rw, call, NULL);
    if (result != returned) {
        hole = build_hole_for(rw, returned->first_use);
        build_op(rw, REUSSIR_HOLE_FILL, .operands = VALUES(twin.hole, result));
        Rewriter at_call = *rw;
        rewriter_before(&at_call, call);
        rewriter_replace_uses(rw, returned, build_poison(&at_call, returned->type));
    }
    call_twin(rw, twin.name, hole, op_operands(call));
    rewriter_erase_op(rw, call);
}

/* Ends each region of `branch` with a copy of the rest of its block, and erases that rest. */
static void sink_followers(Rewriter *rw, const Op *branch)
{
    Op *exit = branch->block->last;
    for (size_t i = 0; i < branch->region_count; i++) {
        Op *yield = op_body(branch, i)->last;
        Map mapping = {0};
        map_values(&mapping, op_results(branch), op_operands(yield));
        rewriter_before(rw, yield);
        for (const Op *op = branch->next; op != exit; op = op->next)
            rewriter_clone(rw, op, &mapping);
        rewriter_set_operands(rw, yield, VALUES(mapped_value(&mapping, op_operand(exit, 0))));
        map_free(&mapping);
    }
    rewriter_set_operands(rw, exit, NO_VALUES);
    while (branch->next != exit)
        rewriter_erase_op(rw, exit->previous);
}

/* Makes a block that ends with the function's result put that in the hole instead. */
static void pass_destination(Trmc *trmc, Block *block, Twin twin)
{
    Rewriter *rw = trmc->rw;
    Op *step = find_last_step(trmc, block);
    if (op_is_branch(step)) {
        sink_followers(rw, step);
        rewriter_before(rw, step);
        Op *branch = build_op(rw, op_def(step), .operands = op_operands(step),
                              .dictionary = step->attrs, .region_count = step->region_count);
        for (size_t i = 0; i < branch->region_count; i++) {
            rewriter_move_blocks(rw, op_region(step, i), op_region(branch, i), NULL);
            pass_destination(trmc, op_body(branch, i), twin);
        }
        rewriter_erase_op(rw, step);
        return;
    }
    Value *result = op_operand(block->last, 0);
    rewriter_before(rw, block->last);
    rewriter_set_operands(rw, block->last, NO_VALUES);
    if (step)
        call_twin_last(rw, twin, step, result);
    else
        build_op(rw, REUSSIR_HOLE_FILL, .operands = VALUES(twin.hole, result));
}

static void call_twin_for_result(Rewriter *rw, const Op *twin, Block *entry, const Type *result)
{
    Value *hole = build_value(rw, REUSSIR_HOLE_CREATE, hole_type(result), NO_VALUES);
    call_twin(rw, symbol_name(twin), hole, block_arguments(entry));
    build_return(rw, VALUES(build_value(rw, REUSSIR_HOLE_TAKE, result, VALUES(hole))));
}

/* In the twin, a tail call of another function is followed by the filling of the hole. So a
 * function that may come back through such calls keeps its own body, and goes to its twin, by way
 * of `opener`, only to fill a field. */
static void keep_body(Trmc *trmc, Op *function, const Op *opener)
{
    Op *clone = clone_detached(function);
    const Attr *callee = attr_symbol(trmc->rw->context, str(symbol_name(opener)));
    const Op *old = function;
    FOR_EACH_NESTED_OP (copy, clone) {
        if (map_has(&trmc->last_calls, old) && result_route(old) == ROUTE_IN_BOX)
            rewriter_set_attr(trmc->rw, copy, "callee", callee);
        old = op_next_preorder(old, function);
    }
    rewriter_move_blocks(trmc->rw, op_region(clone, 0), op_region(function, 0), NULL);
}

static void split_function(Trmc *trmc, Op *function, bool keeps_body)
{
    Rewriter *rw = trmc->rw;
    SymbolTables *symbols = &trmc->overtaking.symbols;
    const Type *type = function_type(function);
    const Type *result = type->results.items[0];
    rewriter_before(rw, function);
    Op *worker = begin_helper(rw, symbols, op_parent(function), symbol_name(function), TRMC_SUFFIX,
                              prefixed_function_type(hole_type(result), type->members, NO_TYPES));
    if (keeps_body) {
        Op *opener =
            begin_helper(rw, symbols, op_parent(function), symbol_name(function), ".open", type);
        call_twin_for_result(rw, worker, op_body(opener, 0), result);
        keep_body(trmc, function, opener);
    }
    Block *body = op_body(worker, 0);
    rewriter_at_end(rw, body);
    rewriter_inline_block(rw, op_body(function, 0), values_drop(block_arguments(body), 1));
    pass_destination(trmc, body, (Twin){symbol_name(worker), block_argument(body, 0)});
    rw->location = function->location;
    if (!keeps_body)
        call_twin_for_result(rw, worker, build_entry_block(rw, function), result);
}

static bool run_trmc(PassRun *run)
{
    Trmc trmc = {run->rw, .overtaking = {.conventions = conventions_create()}};
    OpVec functions = {0};
    Map in_cycles = {0};
    FOR_EACH_OP (op, op_body(run->root, 0)) {
        if (!find_last_calls(&trmc, op))
            continue;
        vec_push(&functions, op);
        if (may_return_by_tail_calls(&trmc.overtaking.symbols, op))
            map_add(&in_cycles, op);
    }
    conventions_destroy(trmc.overtaking.conventions);
    for (size_t i = 0; i < functions.count; i++)
        split_function(&trmc, functions.items[i], map_has(&in_cycles, functions.items[i]));
    vec_free(&functions);
    map_free(&in_cycles);
    map_free(&trmc.last_calls);
    symbol_tables_free(&trmc.overtaking.symbols);
    return true;
}

const Pass trmc_pass = {
    .name = "reussir-trmc",
    .summary = "Makes a self call that only fills a field of the result into a tail call.",
    .anchor = "builtin.module",
    .run = run_trmc,
};
