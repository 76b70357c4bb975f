/* Starts from the optimistic assumption that no block is executable and every value is a
 * constant, and weakens it only as far as the program forces. A value moves through the lattice
 * from unreached, to one constant, to varying, and never back, so each op is visited a bounded
 * number of times. */
#include "passes/sccp.h"

#include "dialect/cf/cf.h"
#include "dialect/llvm/llvm.h"
#include "dialect/memref/memref.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "ir/function.h"
#include "ir/interfaces/region_flow.h"
#include "ir/symbols.h"
#include "passes/constant_pool.h"

typedef struct Fact {
    const Attr *constant; /* NULL if the value varies. */
    const Op *origin;     /* An op whose dialect can materialize the constant. */
} Fact;

static const Fact varying = {0};

typedef struct FunctionFacts {
    OpVec calls;
    OpVec returns; /* Those that can run. */
    bool is_open;  /* It may be called from somewhere that we cannot see. */
} FunctionFacts;

typedef struct Propagator {
    Op *root;
    Arena arena;
    SymbolTables tables;
    Map facts;   /* A value that is not here has not been reached. */
    Map running; /* The executable blocks, and the returns among their ops. */
    Map functions;
    /* Ops are visited in rounds, so that one with many operands sees many changes at once. */
    OpVec waiting;
    FlowTargets targets;
} Propagator;

/* ---- Facts ---- */

static const Fact *fact_of(const Propagator *self, const Value *value)
{
    return map_get(&self->facts, value);
}

static void join(Propagator *self, Value *value, const Fact *fact)
{
    const Fact *old = fact_of(self, value);
    if (!fact || (old && (!old->constant || old->constant == fact->constant)))
        return;
    map_put(&self->facts, value, old ? &varying : fact);
    FOR_EACH_USE (use, value)
        op_push_once(&self->waiting, use->op);
}

static void join_all(Propagator *self, Values to, Values from)
{
    for (size_t i = 0; i < to.count; i++)
        join(self, values_at(to, i), fact_of(self, values_at(from, i)));
}

static void mark_varying(Propagator *self, Values values)
{
    for (size_t i = 0; i < values.count; i++)
        join(self, values_at(values, i), &varying);
}

static void mark_running(Propagator *self, const Block *block)
{
    if (!map_add(&self->running, block))
        return;
    FOR_EACH_OP (op, block)
        op_push_once(&self->waiting, op);
}

static void enter_with_varying_arguments(Propagator *self, const Block *block)
{
    if (!block)
        return;
    mark_running(self, block);
    mark_varying(self, block_arguments(block));
}

/* The first operand as an integer constant, or NULL. Fails if it has not been reached. */
static bool selector_of(const Propagator *self, const Op *op, const Attr **selector)
{
    const Fact *fact = op->operand_count == 0 ? &varying : fact_of(self, op_operand(op, 0));
    *selector =
        fact && fact->constant && fact->constant->kind == ATTR_INTEGER ? fact->constant : NULL;
    return fact != NULL;
}

/* ---- Branches and regions ---- */

static void visit_branch(Propagator *self, const Op *op)
{
    const Attr *selector = NULL;
    if (is_branch(op) && !op_is(op, CF_BR) && !selector_of(self, op, &selector))
        return;
    size_t first = selector ? branch_taken(op, selector) : 0;
    size_t end = selector ? first + 1 : op->successor_count;
    for (size_t i = first; i < end; i++) {
        const Block *block = op_successor(op, i);
        mark_running(self, block);
        if (op_def(op)->successor_operands)
            join_all(self, block_arguments(block), op_successor_operands(op, i));
        else
            mark_varying(self, block_arguments(block));
    }
}

/* Nothing is known of an argument that the op makes itself, such as a loop's counter. */
static void enter_region(Propagator *self, const Op *op, const Region *region)
{
    Values arguments = block_arguments(region->first), received = flow_received(op, region);
    size_t first = received.count != 0 ? values_at(received, 0)->index : 0;
    mark_running(self, region->first);
    mark_varying(self, values_slice(arguments, 0, first));
    mark_varying(self, values_drop(arguments, first + received.count));
}

static void follow_flow(Propagator *self, const Op *op, const Op *source)
{
    Span sent = flow_sent(op, source);
    const Attr *selector = NULL;
    if (sent.start != 0 && !selector_of(self, source, &selector))
        return;
    flow_targets(op, source, selector, &self->targets);
    for (size_t i = 0; i < self->targets.count; i++) {
        const Region *target = self->targets.items[i];
        if (target)
            enter_region(self, op, target);
        join_all(self, flow_received(op, target),
                 values_slice(op_operands(source), sent.start, sent.count));
    }
}

/* ---- Calls ---- */

/* NULL unless `op` is a function with a body, inside the root. */
static FunctionFacts *function_of(const Propagator *self, const Op *op)
{
    return op ? map_get(&self->functions, op) : NULL;
}

static void note_references(Propagator *self, Op *op, AttrVec *references)
{
    const Attr *called = op_has_trait(op, CALL_LIKE) ? op_find_attr(op, "callee") : NULL;
    references->count = 0;
    symbol_collect_references(op->attrs, references);
    for (size_t i = 0; i < references->count; i++) {
        FunctionFacts *function =
            function_of(self, symbol_resolve(&self->tables, op, references->items[i]));
        if (function && references->items[i] == called)
            vec_push_in(&self->arena, &function->calls, op);
        else if (function)
            function->is_open = true;
    }
}

static void find_functions(Propagator *self)
{
    FOR_EACH_NESTED_OP (op, self->root) {
        if (op == self->root || !op_has_trait(op, FUNCTION_LIKE) || function_is_declaration(op) ||
            llvm_is_replaceable(op))
            continue;
        FunctionFacts *function = ARENA_NEW(&self->arena, FunctionFacts);
        function->is_open =
            symbol_is_public(op) || (!symbol_is_private(op) && op_parent(self->root));
        map_put(&self->functions, op, function);
    }
    AttrVec references = {0};
    FOR_EACH_NESTED_OP (op, self->root)
        note_references(self, op, &references);
    vec_free(&references);
}

static void visit_call(Propagator *self, const Op *call)
{
    const Op *callee = call_callee(&self->tables, call);
    const FunctionFacts *function = function_of(self, callee);
    if (!function || !call_matches(call, callee)) {
        if (function)
            enter_with_varying_arguments(self, op_body(callee, 0));
        mark_varying(self, op_results(call));
        return;
    }
    mark_running(self, op_body(callee, 0));
    join_all(self, block_arguments(op_body(callee, 0)), call_arguments(call));
    for (size_t i = 0; i < function->returns.count; i++)
        join_all(self, op_results(call), op_operands(function->returns.items[i]));
}

static void visit_return(Propagator *self, Op *op, FunctionFacts *function)
{
    if (map_add(&self->running, op))
        vec_push_in(&self->arena, &function->returns, op);
    for (size_t i = 0; i < function->calls.count; i++)
        if (map_has(&self->running, function->calls.items[i]->block) &&
            call_matches(function->calls.items[i], op_parent(op)))
            join_all(self, op_results(function->calls.items[i]), op_operands(op));
}

/* ---- Other ops ---- */

static const Fact *constant_fact(Propagator *self, const Op *origin, const Attr *constant)
{
    return arena_copy(&self->arena, &(Fact){constant, origin}, sizeof(Fact));
}

static const Fact *folded_fact(Propagator *self, const Op *op, Folded answer)
{
    if (!answer.value)
        return constant_fact(self, op, answer.constant);
    /* The op is revisited only when an operand changes, so no other value's fact
     * can be relied on. */
    for (size_t i = 0; i < op->operand_count; i++)
        if (op_operand(op, i) == answer.value)
            return fact_of(self, answer.value);
    return value_constant(answer.value)
               ? constant_fact(self, value_op(answer.value), value_constant(answer.value))
               : &varying;
}

static void visit_computation(Propagator *self, const Op *op)
{
    for (size_t i = 0; i < op->operand_count; i++)
        if (!fact_of(self, op_operand(op, i)))
            return;

    const Attr **constants = xcalloc(op->operand_count + 1, sizeof *constants);
    Folded *answers = xcalloc(op->result_count, sizeof *answers);
    for (size_t i = 0; i < op->operand_count; i++)
        constants[i] = fact_of(self, op_operand(op, i))->constant;
    bool folds = op_def(op)->fold(op, constants, answers);
    for (size_t i = 0; i < op->result_count; i++)
        join(self, op_result(op, i), folds ? folded_fact(self, op, answers[i]) : &varying);
    free((void *)constants);
    free(answers);
}

/* This op may know some of its results and not others, which a fold cannot say. */
static void visit_metadata(Propagator *self, const Op *op)
{
    for (size_t i = 0; i < op->result_count; i++) {
        int64_t known = value_is_used(op_result(op, i)) ? static_metadata(op, i) : DYNAMIC;
        join(self, op_result(op, i),
             known == DYNAMIC ? &varying
                              : constant_fact(self, op, attr_index(op_context(op), known)));
    }
}

static void visit_opaque(Propagator *self, const Op *op)
{
    const FunctionFacts *function = function_of(self, op);
    mark_varying(self, op_results(op));
    for (size_t i = 0; i < op->region_count && (!function || function->is_open); i++)
        enter_with_varying_arguments(self, op_body(op, i));
}

static void visit(Propagator *self, Op *op)
{
    const Op *parent = op_parent(op);
    if (op->successor_count != 0) {
        visit_branch(self, op);
        mark_varying(self, op_results(op));
    } else if (op_exits_region(op) && op_has_region_flow(parent) && parent != self->root) {
        follow_flow(self, parent, op);
    } else if (op_has_trait(op, RETURN_LIKE) && function_of(self, parent)) {
        visit_return(self, op, function_of(self, parent));
    } else if (op_has_region_flow(op)) {
        follow_flow(self, op, op);
    } else if (op_has_trait(op, CALL_LIKE)) {
        visit_call(self, op);
    } else if (op_has_trait(op, CONSTANT_LIKE)) {
        join(self, op_result(op, 0), constant_fact(self, op, value_constant(op_result(op, 0))));
    } else if (op_is(op, MEMREF_EXTRACT_METADATA)) {
        visit_metadata(self, op);
    } else if (op_def(op)->fold && op->result_count != 0 && op->region_count == 0) {
        visit_computation(self, op);
    } else {
        visit_opaque(self, op);
    }
}

static void solve(Propagator *self)
{
    find_functions(self);
    if (!op_has_trait(self->root, ISOLATED))
        FOR_EACH_NESTED_OP (op, self->root)
            for (size_t i = 0; i < op->operand_count; i++)
                if (!value_is_inside(op_operand(op, i), self->root))
                    map_put(&self->facts, op_operand(op, i), &varying);
    for (size_t i = 0; i < self->root->region_count; i++)
        enter_with_varying_arguments(self, op_body(self->root, i));

    while (self->waiting.count != 0) {
        OpVec round = self->waiting;
        self->waiting = (OpVec){0};
        for (size_t i = 0; i < round.count; i++)
            if (map_has(&self->running, round.items[i]->block))
                visit(self, round.items[i]);
        vec_free(&round);
    }
}

/* ---- Rewriting ---- */

/* Returns how many were replaced. */
static size_t replace_constants(const Propagator *self, Rewriter *rw, ConstantPool *pool,
                                Values values)
{
    size_t replaced = 0;
    for (size_t i = 0; i < values.count; i++) {
        Value *value = values_at(values, i);
        const Fact *fact = fact_of(self, value);
        if (!fact || !fact->constant)
            continue;
        rw->location = value_location(value);
        rewriter_at_start(rw, value_block(value));
        Value *constant = materialize_constant(rw, fact->origin, fact->constant, value->type);
        if (!constant)
            continue;
        rewriter_replace_uses(rw, value,
                              op_result(constant_pool_add(pool, rw, value_op(constant)), 0));
        replaced++;
    }
    return replaced;
}

static void push_blocks(const Op *op, BlockVec *blocks)
{
    for (size_t i = 0; i < op->region_count; i++)
        for (Block *block = op_region(op, i)->last; block; block = block->previous)
            vec_push(blocks, block);
}

static void rewrite(const Propagator *self, Rewriter *rw)
{
    ConstantPool pool = {.root = self->root};
    BlockVec blocks = {0};
    push_blocks(self->root, &blocks);
    while (blocks.count != 0) {
        Block *block = vec_pop(&blocks);
        FOR_EACH_OP_SAFE (op, block) {
            size_t replaced = replace_constants(self, rw, &pool, op_results(op));
            if (replaced != 0 && replaced == op->result_count && op_is_removable(op))
                rewriter_erase_op(rw, op);
            else
                push_blocks(op, &blocks);
        }
        replace_constants(self, rw, &pool, block_arguments(block));
    }
    vec_free(&blocks);
    constant_pool_free(&pool);
}

void propagate_constants(Rewriter *rw, Op *root)
{
    Propagator self = {.root = root};
    solve(&self);
    rewrite(&self, rw);

    arena_free(&self.arena);
    symbol_tables_free(&self.tables);
    map_free(&self.facts);
    map_free(&self.running);
    map_free(&self.functions);
    vec_free(&self.targets);
}
