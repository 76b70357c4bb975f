/* The driver: plans and rewrites each function, callees first. */
#include "dialect/bufferization/bufferization.h"
#include "dialect/func/func.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "ir/function.h"
#include "passes/simplify_blocks.h"
#include "rewrites/bufferize/early_frees.h"
#include "rewrites/bufferize/functions.h"
#include "support/graph.h"

#define IN_PLACE_ATTR "__inplace_operands_attr__"

/* ---- One function ---- */

bool is_to_be_analyzed(const Bufferizer *bufferizer, const Op *function)
{
    AttrList skipped = bufferizer->options->unanalyzed_functions;
    for (size_t i = 0; i < skipped.count; i++)
        if (skipped.items[i]->text.data == symbol_name(function))
            return false;
    return !bufferizer->options->copies_on_write;
}

static bool decide(Plan *plan, bool has_summary)
{
    if (!is_to_be_analyzed(plan->bufferizer, plan->root))
        plan_copies_on_write(plan);
    else if (!plan_in_place(plan) || !plan_loops(plan))
        return false;
    else if (has_summary)
        summarize(plan);
    if (has_summary)
        plan_argument_types(plan);
    return plan_types(plan);
}

static bool copy_operands(Bufferizer *bufferizer, const PlanStep *step)
{
    for (size_t i = 0; i < step->operands.count; i++) {
        const Operand *operand = &step->operands.items[i];
        Value *tensor = operand->use->value;
        if (!operand_is_copied(operand))
            continue;
        if (tensor->type->kind != TYPE_TENSOR)
            return op_fail(step->op, "needs a copy of operand #%zu, whose rank is unknown",
                           use_index(operand->use));
        Value *copy =
            new_buffer_like(bufferizer, buffer_of(bufferizer, tensor), operand_is_live(operand));
        rewriter_set_operand(bufferizer->rw, step->op, use_index(operand->use),
                             build_to_tensor(bufferizer->rw, tensor->type, copy));
    }
    return true;
}

static bool rewrite_steps(Bufferizer *bufferizer, const Plan *plan)
{
    for (size_t i = 0; i < plan->steps.count; i++) {
        const PlanStep *step = &plan->steps.items[i];
        if (!step->methods || !step->methods->rewrite || op_is_erased(step->op))
            continue;
        /* Its operands are looked up by its position. */
        step->op->scratch = (uint32_t)i;
        rewriter_before(bufferizer->rw, insertion_anchor(step->op));
        bufferizer->rw->location = step->op->location;
        if (!copy_operands(bufferizer, step) || !step->methods->rewrite(bufferizer, step->op))
            return false;
    }
    return true;
}

static void erase_leftovers(Bufferizer *bufferizer, const Plan *plan)
{
    for (size_t i = plan->steps.count; i-- > 0;) {
        const PlanStep *step = &plan->steps.items[i];
        if (step->is_dead && !op_is_erased(step->op))
            rewriter_erase_op(bufferizer->rw, step->op);
    }
    OpVec conversions = {0};
    op_collect(plan->root, BUFFERIZATION_TO_TENSOR, &conversions);
    op_collect(plan->root, BUFFERIZATION_TO_BUFFER, &conversions);
    for (size_t i = 0; i < conversions.count; i++)
        if (!op_has_uses(conversions.items[i]))
            rewriter_erase_op(bufferizer->rw, conversions.items[i]);
    vec_free(&conversions);
}

/* Returns the deallocations that may turn out to be too early. */
static OpVec prepare(Bufferizer *bufferizer, Op *root)
{
    OpVec frees = {0};
    for (Op *op = root; op; op = op != root && op_has_trait(op, ISOLATED)
                                     ? op_next_skipping(op, root)
                                     : op_next_preorder(op, root)) {
        for (size_t i = 0; i < op->region_count; i++)
            if (op_body(op, i) && !region_has_one_block(op_region(op, i)))
                erase_unreachable_blocks(bufferizer->rw, op_region(op, i));
        if (op_is(op, SCF_FORALL) && is_to_be_bufferized(bufferizer, op))
            isolate_iterations(bufferizer->rw, op);
        if (frees_tensor_source(op))
            vec_push(&frees, op);
    }
    return frees;
}

static void annotate_steps(Rewriter *rw, const Plan *plan)
{
    for (size_t i = 0; i < plan->steps.count; i++) {
        const PlanStep *step = &plan->steps.items[i];
        if (step->operands.count == 0)
            continue;
        size_t count = step->op->operand_count;
        const Attr **answers = ARENA_ARRAY(context_arena(rw->context), const Attr *, count);
        for (size_t k = 0; k < count; k++)
            answers[k] = attr_string(rw->context, str("none"));
        for (size_t k = 0; k < step->operands.count; k++) {
            const Operand *operand = &step->operands.items[k];
            answers[use_index(operand->use)] =
                attr_string(rw->context, str(operand->is_in_place ? "true" : "false"));
        }
        rewriter_set_attr(rw, step->op, IN_PLACE_ATTR,
                          attr_array(rw->context, (AttrList){answers, count}));
    }
}

static bool carry_out(Bufferizer *bufferizer, const Plan *plan, bool has_summary)
{
    if (bufferizer->options->only_annotates) {
        annotate_steps(bufferizer->rw, plan);
        return true;
    }
    if (has_summary)
        rewrite_arguments(bufferizer, plan->root);
    bool succeeds = rewrite_steps(bufferizer, plan);
    erase_leftovers(bufferizer, plan);
    return succeeds;
}

static bool bufferize_body(Bufferizer *bufferizer, Op *root)
{
    bool has_summary = map_has(&bufferizer->summaries, root);
    Plan plan;
    bufferizer->plan = &plan;
    OpVec frees = prepare(bufferizer, root);
    bool succeeds = plan_survey(&plan, bufferizer, root);
    if (succeeds && plan.tensors.count != 0)
        succeeds = decide(&plan, has_summary) && carry_out(bufferizer, &plan, has_summary);
    if (succeeds && has_summary && !bufferizer->options->only_annotates)
        rewrite_signature(bufferizer, root);
    for (size_t i = 0; i < frees.count && succeeds; i++)
        drop_free_if_early(bufferizer->rw, frees.items[i]);
    vec_free(&frees);
    plan_free(&plan);
    bufferizer->plan = NULL;
    return succeeds;
}

/* ---- The order of the functions ---- */

/* An isolated op: a function, or a module with ops of its own. */
typedef struct Body {
    Vertex vertex;
    Op *op;
    VEC(struct Body *) callees;
} Body;

static Vertex *callee_at(const Vertex *vertex, size_t edge)
{
    const Body *body = (const Body *)vertex;
    return edge < body->callees.count ? &body->callees.items[edge]->vertex : NULL;
}

static Body *body_of(Bufferizer *bufferizer, Map *bodies, Op *op)
{
    Body *body = map_get(bodies, op);
    if (!body) {
        body = ARENA_NEW(&bufferizer->arena, Body);
        body->op = op;
        map_put(bodies, op, body);
    }
    return body;
}

static VertexVec callees_first(Bufferizer *bufferizer, Op *root)
{
    Map bodies = {0};
    VertexVec all = {0}, order = {0};
    for (Op *op = root; op; op = op_has_trait(op, COMPILE_TIME) ? op_next_skipping(op, root)
                                                                : op_next_preorder(op, root)) {
        if (op == root || (op_has_trait(op, ISOLATED) && !op_has_trait(op, COMPILE_TIME)))
            vec_push(&all, &body_of(bufferizer, &bodies, op)->vertex);
        if (!op_is(op, FUNC_CALL) || !bufferizer->options->crosses_functions)
            continue;
        Body *callee = body_of(bufferizer, &bodies, call_callee(&bufferizer->symbols, op));
        Body *caller = body_of(bufferizer, &bodies, op_enclosing_with_trait(op, ISOLATED));
        vec_push_in(&bufferizer->arena, &caller->callees, callee);
    }
    for (size_t i = 0; i < all.count; i++)
        graph_search(all.items[i], callee_at, &order);
    map_free(&bodies);
    vec_free(&all);
    return order;
}

static bool bufferize_in_order(Bufferizer *bufferizer, VertexVec order)
{
    for (size_t i = 0; i < order.count; i++) {
        const Op *op = ((Body *)order.items[i])->op;
        if (op_is(op, FUNC_FUNC) && is_to_be_bufferized(bufferizer, op) &&
            !assume_summary(bufferizer, op, order.items[i]->is_in_cycle))
            return false;
    }
    for (size_t i = 0; i < order.count; i++)
        if (!bufferize_body(bufferizer, ((Body *)order.items[i])->op))
            return false;
    return true;
}

/* Function types are not converted, so they would no longer be those of their functions. */
static bool check_function_values(const Bufferizer *bufferizer, const Op *root)
{
    FOR_EACH_NESTED_OP (op, root)
        if (op_is(op, FUNC_CONSTANT) && is_to_be_bufferized(bufferizer, op) &&
            signature_has_tensor(op_result_type(op)))
            return op_fail(
                op, "cannot be bufferized: a function on tensors can only be called by its name");
    return true;
}

bool bufferize(Rewriter *rw, Op *root, const BufferizeOptions *options)
{
    if (options->crosses_functions && !op_has_trait(root, SYMBOL_TABLE))
        return op_fail(root, "must be a module for its functions' boundaries to be bufferized");
    attach_bufferizable(rw->context);
    Bufferizer bufferizer = {.rw = rw, .options = options};
    VertexVec order = callees_first(&bufferizer, root);
    bool succeeds =
        check_function_values(&bufferizer, root) && bufferize_in_order(&bufferizer, order);
    vec_free(&order);
    for (size_t i = 0; i < bufferizer.global_maps.count; i++)
        map_free(bufferizer.global_maps.items[i]);
    vec_free(&bufferizer.global_maps);
    map_free(&bufferizer.globals);
    map_free(&bufferizer.summaries);
    symbol_tables_free(&bufferizer.symbols);
    arena_free(&bufferizer.arena);
    return succeeds;
}
