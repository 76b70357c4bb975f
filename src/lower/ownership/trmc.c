/* Tail recursion modulo constructors. In
 *
 *     Cons{x + 1, map(rest)}
 *
 * the call is not in tail position, but only a constructor waits for it. So the box is built first,
 * with a hole, and a twin of the function that fills a hole, rather than returning, is called last.
 *
 * Whatever followed the call then runs before it. That must not show in the output, and must not
 * free what the call borrows. */
#include "dialect/ub/ub.h"
#include "lower/ownership/last_calls.h"
#include "lower/ownership/observable.h"
#include "lower/ownership/parts.h"
#include "lower/ownership/passes.h"
#include "lower/ownership/verifier/verifier.h"

enum {
    MOST_COPIED_OPS = 20000, /* Into the regions of one branch. */
};

typedef struct Trmc {
    Rewriter *rw;
    SymbolTables symbols;
    Conventions *conventions;
    Map last_calls; /* The self calls that are to become tail calls of a twin. */
} Trmc;

/* ---- Deciding ---- */

/* Appends the ops that run between a call and the return. None of them is in another. */
static void collect_followers(const Op *call, OpVec *followers)
{
    for (const Op *at = call; !op_is(at, FUNC_FUNC); at = op_parent(at)) {
        for (Op *op = at->next; op->next; op = op->next)
            vec_push(followers, op);
    }
}

/* Of two walks over the children of a node, the one that is written last is the one to loop. */
static bool calls_similar_recursion(Trmc *trmc, const Op *follower, const Op *call)
{
    FOR_EACH_NESTED_OP (op, follower) {
        const Op *callee = op_is(op, FUNC_CALL) ? call_callee(&trmc->symbols, op) : NULL;
        if (callee && op->result_count == 1 && op_result_type(op) == op_result_type(call) &&
            (observable_effects(&trmc->symbols, op) & OBSERVABLE_STOP))
            return true;
    }
    return false;
}

/* Whether all that the call borrows is kept alive by the function's own caller. */
static bool borrows_only_from_caller(Trmc *trmc, const Op *function, const Op *call)
{
    for (size_t i = 0; i < call->operand_count; i++) {
        const Value *root = value_root(op_operand(call, i));
        if (type_is_trivial(op_operand(call, i)->type) ||
            parameter_convention(trmc->conventions, function, i) == CONVENTION_CONSUMED)
            continue;
        if (value_owner(root) != function ||
            parameter_convention(trmc->conventions, function, root->index) != CONVENTION_BORROWED)
            return false;
    }
    return true;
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
    return ends * later_ops <= MOST_COPIED_OPS;
}

/* A panic may pass another panic, but no output. */
static bool may_run_last(Trmc *trmc, const Op *function, const Op *call)
{
    OpVec followers = {0};
    collect_followers(call, &followers);
    unsigned effects = 0;
    for (size_t i = 0; i < followers.count && !(effects & OBSERVABLE_ORDER); i++) {
        effects |= calls_similar_recursion(trmc, followers.items[i], call)
                       ? OBSERVABLE_ORDER
                       : observable_effects(&trmc->symbols, followers.items[i]);
    }
    vec_free(&followers);
    if ((effects & OBSERVABLE_ORDER) || !is_cheap_to_sink(call, function))
        return false;
    if ((effects & OBSERVABLE_STOP) &&
        (observable_effects(&trmc->symbols, function) & OBSERVABLE_ORDER))
        return false;
    return !(effects & OBSERVABLE_FREE) || borrows_only_from_caller(trmc, function, call);
}

/* Returns whether one of them fills a field. An anchored function keeps its body, which its
 * schedules expect to find there. */
static bool find_last_calls(Trmc *trmc, const Op *function)
{
    if (!op_is(function, FUNC_FUNC) || op_has_attr(function, TRANSFORM_ANCHOR_ATTR) ||
        !region_has_one_block(op_region(function, 0)))
        return false;
    bool fills_field = false;
    FOR_EACH_NESTED_OP (op, function) {
        Route route = op_calls(op, symbol_name(function)) ? result_route(op) : ROUTE_NONE;
        if (route != ROUTE_NONE && may_run_last(trmc, function, op)) {
            map_add(&trmc->last_calls, op);
            fills_field |= route == ROUTE_IN_A_BOX;
        }
    }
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

/* If a guard fails, the call that it used to follow still runs first, for its output and for any
 * panic of its own. */
static void call_before_panics(Rewriter *rw, const Op *call)
{
    OpVec panics = {0};
    for (const Op *op = call->next; op; op = op->next)
        op_collect(op, REUSSIR_PANIC, &panics);
    Rewriter inner = *rw;
    for (size_t i = 0; i < panics.count; i++) {
        rewriter_before(&inner, panics.items[i]);
        rewriter_clone(&inner, call, NULL);
    }
    vec_free(&panics);
}

/* The hole for a value that a new box holds, directly or within values that have no box. */
static Value *build_hole_for(Rewriter *rw, const Use *use)
{
    Context *context = rw->context;
    const Op *user = use->op;
    TypeList type = TYPES(hole_type(use->value->type));
    const Attr *tag = attr_index(context, op_int_attr(user, "tag"));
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
    call_before_panics(rw, call);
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

static void split_function(Trmc *trmc, Op *function)
{
    Rewriter *rw = trmc->rw;
    const Type *type = function_type(function);
    const Type *result = type->results.items[0];
    rewriter_before(rw, function);
    Op *worker = begin_helper(rw, &trmc->symbols, op_parent(function), symbol_name(function), TRMC_SUFFIX,
                              prefixed_function_type(hole_type(result), type->members, NO_TYPES));
    Block *body = op_body(worker, 0);
    Twin twin = {symbol_name(worker), block_argument(body, 0)};
    rewriter_inline_block(rw, op_body(function, 0), values_drop(block_arguments(body), 1));
    pass_destination(trmc, body, twin);

    rw->location = function->location;
    Block *entry = build_entry_block(rw, function);
    Value *hole = build_value(rw, REUSSIR_HOLE_CREATE, hole_type(result), NO_VALUES);
    call_twin(rw, twin.name, hole, block_arguments(entry));
    build_return(rw, VALUES(build_value(rw, REUSSIR_HOLE_TAKE, result, VALUES(hole))));
}

static bool run_trmc(PassRun *run)
{
    Trmc trmc = {run->rw, .conventions = conventions_create()};
    OpVec functions = {0};
    FOR_EACH_OP (op, op_body(run->root, 0)) {
        if (find_last_calls(&trmc, op))
            vec_push(&functions, op);
    }
    conventions_destroy(trmc.conventions);
    for (size_t i = 0; i < functions.count; i++)
        split_function(&trmc, functions.items[i]);
    vec_free(&functions);
    map_free(&trmc.last_calls);
    symbol_tables_free(&trmc.symbols);
    return true;
}

const Pass trmc_pass = {
    .name = "reussir-trmc",
    .summary = "Makes a self call that only fills a field of the result into a tail call.",
    .anchor = "builtin.module",
    .run = run_trmc,
};
