/* Closures, from bodies in place to functions with some arguments bound. A closure here never
 * changes once it is made, so `closure.uniqify` has nothing to do. */
#include "lower/ownership/closures.h"

/* ---- Applications ---- */

static Op *build_bind(Rewriter *rw, const char *function, Values captures, const Type *closure)
{
    return build_op(rw, REUSSIR_CLOSURE_BIND, .operands = captures, .results = TYPES(closure),
                    .attrs = ATTRS({"function", attr_symbol(rw->context, str(function))}));
}

static Op *sole_source(const Value *closure, const OpDef *def)
{
    return value_has_one_use(closure) ? value_op_if(closure, def) : NULL;
}

static void drop_uniqify(Rewriter *rw, Op *op)
{
    rewriter_replace_op(rw, op, op_operands(op));
}

Applications applications_up_to(Op *last)
{
    Applications chain = {0};
    for (Op *op = last; op; op = sole_source(op_operand(op, 1), REUSSIR_CLOSURE_APPLY))
        vec_push(&chain.ops, op);
    vec_push(&chain.operands, op_operand(vec_last(&chain.ops), 1));
    for (size_t i = chain.ops.count; i-- > 0;)
        vec_push(&chain.operands, op_operand(chain.ops.items[i], 0));
    return chain;
}

void applications_free(Applications *chain)
{
    vec_free(&chain->operands);
    vec_free(&chain->ops);
}

static void erase_applications(Rewriter *rw, Applications chain)
{
    for (size_t i = 0; i < chain.ops.count; i++)
        rewriter_erase_op(rw, chain.ops.items[i]);
}

void replace_by_bind(Rewriter *rw, Applications chain, const char *function, Values captures)
{
    Value *closure = op_result(chain.ops.items[0], 0);
    rewriter_replace_uses(rw, closure,
                          op_result(build_bind(rw, function, captures, closure->type), 0));
    erase_applications(rw, chain);
}

static void fold_into_eval(Rewriter *rw, Op *eval)
{
    Op *last = sole_source(op_operand(eval, 0), REUSSIR_CLOSURE_APPLY);
    if (!last)
        return;
    Applications chain = applications_up_to(last);
    values_append(&chain.operands, values_drop(op_operands(eval), 1));
    rewriter_set_operands(rw, eval, VALUES_IN(chain.operands));
    erase_applications(rw, chain);
    applications_free(&chain);
}

static bool is_applied_further(const Value *closure)
{
    return value_has_one_use(closure) && op_is(closure->first_use->op, REUSSIR_CLOSURE_APPLY) &&
           use_index(closure->first_use) == 1;
}

/* A whole chain is folded at its last link: one link at a time would take quadratic space. */
static void fold_into_bind(Rewriter *rw, Op *apply)
{
    if (is_applied_further(op_result(apply, 0)))
        return;
    Applications chain = applications_up_to(apply);
    Op *bind = sole_source(chain.operands.items[0], REUSSIR_CLOSURE_BIND);
    if (bind) {
        ValueVec captures = {0};
        values_append(&captures, op_operands(bind));
        values_append(&captures, values_drop(VALUES_IN(chain.operands), 1));
        replace_by_bind(rw, chain, op_string_attr(bind, "function"), VALUES_IN(captures));
        rewriter_erase_op(rw, bind);
        vec_free(&captures);
    }
    applications_free(&chain);
}

void fold_applications(Rewriter *rw, Op *root)
{
    rewrite_each(rw, root, REUSSIR_CLOSURE_UNIQIFY, drop_uniqify);
    rewrite_each(rw, root, REUSSIR_CLOSURE_EVAL, fold_into_eval);
    rewrite_each(rw, root, REUSSIR_CLOSURE_APPLY, fold_into_bind);
}

/* ---- Outlining ---- */

static const char *enclosing_name(const Op *op)
{
    const Op *function = op_enclosing_with_trait(op, FUNCTION_LIKE);
    return function ? symbol_name(function) : "module";
}

static void outline(PassRun *run, SymbolTables *symbols, Op *create, size_t number)
{
    Rewriter *rw = run->rw;
    const Type *box = op_result(create, 0)->type;
    rewriter_before(rw, create);
    Op *function =
        begin_helper(rw, symbols, symbol_table_around(create), enclosing_name(create),
                     arena_format(context_arena(run->context), ".closure%zu", number),
                     type_function(run->context, box->element->members, box->element->results));
    rewriter_inline_block(rw, op_body(create, 0), block_arguments(op_body(function, 0)));
    Op *yield = op_body(function, 0)->last;
    build_return(rw, op_operands(yield));
    rewriter_erase_op(rw, yield);
    rewriter_before(rw, create);
    rewriter_replace_op(rw, create,
                        op_results(build_bind(rw, symbol_name(function), NO_VALUES, box)));
}

static bool outline_closures(PassRun *run)
{
    SymbolTables symbols = {0};
    OpVec creates = {0};
    op_collect(run->root, REUSSIR_CLOSURE_CREATE, &creates);
    for (size_t i = 0; i < creates.count; i++)
        outline(run, &symbols, creates.items[i], i);
    fold_applications(run->rw, run->root);
    vec_free(&creates);
    symbol_tables_free(&symbols);
    return true;
}

const Pass outline_closures_pass = {
    .name = "reussir-outline-closures",
    .summary =
        "Makes each closure's body a function, and gathers applications into binds and evals.",
    .anchor = "builtin.module",
    .run = outline_closures,
};

/* ---- Closures that never escape ---- */

static bool calls_retains_or_releases(const Use *use)
{
    return op_is(use->op, REUSSIR_RC_INC) ||
           (op_is(use->op, REUSSIR_RC_DEC) && !op_has_uses(use->op)) ||
           (op_is(use->op, REUSSIR_CLOSURE_EVAL) && use_index(use) == 0);
}

/* An owner of the closure becomes an owner of each capture. */
static void dissolve_use(Rewriter *rw, const Op *bind, Op *user)
{
    rewriter_before(rw, user);
    if (op_is(user, REUSSIR_CLOSURE_EVAL)) {
        ValueVec arguments = {0};
        values_append(&arguments, op_operands(bind));
        values_append(&arguments, values_drop(op_operands(user), 1));
        Op *call = build_call(rw, op_string_attr(bind, "function"), values_types(op_results(user)),
                              VALUES_IN(arguments));
        rewriter_replace_op(rw, user, op_results(call));
        vec_free(&arguments);
        return;
    }
    for (size_t i = 0; i < bind->operand_count; i++)
        (op_is(user, REUSSIR_RC_INC) ? build_retain : build_release)(rw, op_operand(bind, i));
    rewriter_erase_op(rw, user);
}

static void dissolve(Rewriter *rw, Op *bind)
{
    const Value *closure = op_result(bind, 0);
    FOR_EACH_USE (use, closure) {
        if (!calls_retains_or_releases(use))
            return;
    }
    while (closure->first_use)
        dissolve_use(rw, bind, closure->first_use->op);
    rewriter_erase_op(rw, bind);
}

static bool inline_closures(PassRun *run)
{
    fold_applications(run->rw, run->root);
    rewrite_each(run->rw, run->root, REUSSIR_CLOSURE_BIND, dissolve);
    return true;
}

const Pass inline_closures_pass = {
    .name = "reussir-inline-closures",
    .summary = "Replaces a bound closure that does not escape by direct calls.",
    .run = inline_closures,
};
