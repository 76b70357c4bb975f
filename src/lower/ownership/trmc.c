/* Tail recursion modulo constructors. In
 *
 *     Cons{x + 1, map(rest)}
 *
 * the call is not in tail position, but only a constructor waits for it. So the box is built first,
 * with a hole, and a twin of the function that fills a hole, rather than returning, is called last.
 */
#include "dialect/ub/ub.h"
#include "ir/effects.h"
#include "lower/ownership/passes.h"

/* A call of the function itself that fills one field of a box. */
typedef struct OpenField {
    Op *call;
    Op *create;
    size_t index;
} OpenField;

typedef struct Twin {
    const char *function;
    const char *name;
    Value *hole;
} Twin;

/* The op that computes what the block ends with, if that is in the block and serves nothing else.
 */
static Op *result_producer(const Block *block)
{
    const Value *result = op_operand(block->last, 0);
    Op *op = value_op(result);
    return op && op->block == block && op->result_count == 1 && value_has_one_use(result) ? op
                                                                                          : NULL;
}

/* Whether it makes no difference if the op runs before a call that it used to follow. */
static bool may_overtake_call(const Op *op)
{
    if (op_is(op, REUSSIR_REF_LOAD))
        return pointer_capability(op_operand(op, 0)->type) != CAPABILITY_FIELD;
    return op_is_pure(op) || op_creates_fields(op) || op_is(op, REUSSIR_CLOSURE_BIND) ||
           retained_value(op) || released_value(op);
}

/* The call of `function` in `block` that only such ops follow, or NULL. */
static Op *find_last_self_call(const Block *block, const char *function)
{
    Op *call = block->last;
    while (call && !op_is(call, FUNC_CALL))
        call = call->previous;
    if (!call || op_string_attr(call, "callee") != function)
        return NULL;
    for (const Op *op = call->next; op != block->last; op = op->next) {
        if (!may_overtake_call(op))
            return NULL;
    }
    return call;
}

/* The use of the op's result as a field of a shared box, if it has no other. */
static const Use *sole_use_as_field(const Op *op)
{
    if (!value_has_one_use(op_result(op, 0)))
        return NULL;
    const Use *use = op_result(op, 0)->first_use;
    bool is_field = op_creates_fields(use->op) && use->op->block == op->block &&
                    !op_named_operand(use->op, "region");
    return is_field ? use : NULL;
}

/* The box may be the block's result, or lie in it at any depth. */
static OpenField find_open_field(const Block *block, const char *function)
{
    Op *call = find_last_self_call(block, function);
    const Use *field = call ? sole_use_as_field(call) : NULL;
    for (const Use *use = field; use; use = sole_use_as_field(use->op)) {
        if (use->op == result_producer(block))
            return (OpenField){call, field->op, use_index(field)};
    }
    return (OpenField){0};
}

static bool is_tail_branch(const Op *op)
{
    return op_is_branch(op) && op->next == op->block->last;
}

static bool has_open_field(const Block *block, const char *function)
{
    Op *producer = result_producer(block);
    for (size_t i = 0; is_tail_branch(producer) && i < producer->region_count; i++) {
        if (has_open_field(op_body(producer, i), function))
            return true;
    }
    return find_open_field(block, function).call != NULL;
}

/* ---- Rewriting ---- */

static void call_twin(Rewriter *rw, const char *twin, Value *hole, Values arguments)
{
    ValueVec all = {0};
    vec_push(&all, hole);
    values_append(&all, arguments);
    build_call(rw, twin, NO_TYPES, VALUES_IN(all));
    vec_free(&all);
}

static void fill_with_open_box(Rewriter *rw, Twin twin, Value *result, OpenField open)
{
    Context *context = rw->context;
    const Type *type = op_result(open.call, 0)->type;
    Rewriter before_box = *rw;
    rewriter_before(&before_box, open.create);
    rewriter_set_operand(rw, open.create, open.index, build_poison(&before_box, type));
    build_op(rw, REUSSIR_HOLE_FILL, .operands = VALUES(twin.hole, result));
    Op *hole =
        build_op(rw, REUSSIR_HOLE_OPEN, .operands = op_results(open.create),
                 .results = TYPES(hole_type(type)),
                 .attrs = ATTRS({"tag", attr_index(context, op_int_attr(open.create, "tag"))},
                                {"index", attr_index(context, (int64_t)open.index)}));
    call_twin(rw, twin.name, op_result(hole, 0), op_operands(open.call));
    rewriter_erase_op(rw, open.call);
}

/* Makes a block that ends with the function's result put that in the hole instead. */
static void pass_destination(Rewriter *rw, Block *block, Twin twin)
{
    Value *result = op_operand(block->last, 0);
    Op *producer = result_producer(block);
    OpenField open = find_open_field(block, twin.function);
    rewriter_before(rw, block->last);
    rewriter_set_operands(rw, block->last, NO_VALUES);
    if (is_tail_branch(producer)) {
        rw->location = producer->location;
        Op *branch =
            build_op(rw, op_def(producer), .operands = op_operands(producer),
                     .dictionary = producer->attrs, .region_count = producer->region_count);
        for (size_t i = 0; i < branch->region_count; i++) {
            rewriter_move_blocks(rw, op_region(producer, i), op_region(branch, i), NULL);
            pass_destination(rw, op_body(branch, i), twin);
        }
        rewriter_erase_op(rw, producer);
    } else if (open.call) {
        fill_with_open_box(rw, twin, result, open);
    } else if (producer && producer == find_last_self_call(block, twin.function)) {
        call_twin(rw, twin.name, twin.hole, op_operands(producer));
        rewriter_erase_op(rw, producer);
    } else {
        build_op(rw, REUSSIR_HOLE_FILL, .operands = VALUES(twin.hole, result));
    }
}

static void split_function(Rewriter *rw, SymbolTables *symbols, Op *function)
{
    const Type *type = function_type(function);
    const Type *result = type->results.items[0];
    rewriter_before(rw, function);
    Op *worker = begin_helper(rw, symbols, op_parent(function), symbol_name(function), TRMC_SUFFIX,
                              prefixed_function_type(hole_type(result), type->members, NO_TYPES));
    Block *body = op_body(worker, 0);
    Twin twin = {symbol_name(function), symbol_name(worker), block_argument(body, 0)};
    rewriter_inline_block(rw, op_body(function, 0), values_drop(block_arguments(body), 1));
    pass_destination(rw, body, twin);

    rw->location = function->location;
    Block *entry = build_entry_block(rw, function);
    Value *hole = build_value(rw, REUSSIR_HOLE_CREATE, hole_type(result), NO_VALUES);
    call_twin(rw, twin.name, hole, block_arguments(entry));
    build_return(rw, VALUES(build_value(rw, REUSSIR_HOLE_TAKE, result, VALUES(hole))));
}

/* An anchored function keeps its body, which its schedules expect to find there. */
static bool is_candidate(const Op *function)
{
    return op_is(function, FUNC_FUNC) && !op_has_attr(function, TRANSFORM_ANCHOR_ATTR) &&
           region_has_one_block(op_region(function, 0)) &&
           function_type(function)->results.count == 1 &&
           op_is(op_body(function, 0)->last, FUNC_RETURN) &&
           has_open_field(op_body(function, 0), symbol_name(function));
}

static bool run_trmc(PassRun *run)
{
    SymbolTables symbols = {0};
    FOR_EACH_OP (op, op_body(run->root, 0)) {
        if (is_candidate(op))
            split_function(run->rw, &symbols, op);
    }
    symbol_tables_free(&symbols);
    return true;
}

const Pass trmc_pass = {
    .name = "reussir-trmc",
    .summary = "Makes a self call that only fills a field of the result into a tail call.",
    .anchor = "builtin.module",
    .run = run_trmc,
};
