/* Closures, from bodies in place down to structs that start with a code pointer.
 *
 * A closure here never changes once it is made. Its code reads the captures out and releases the
 * box, like a match on a struct, so calling a shared closure copies nothing, and `closure.uniqify`
 * has nothing to do. */
#include "lower/ownership/passes.h"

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

static void fold_into_bind(Rewriter *rw, Op *apply)
{
    Op *bind = sole_source(op_operand(apply, 1), REUSSIR_CLOSURE_BIND);
    if (!bind)
        return;
    ValueVec captures = {0};
    values_append(&captures, op_operands(bind));
    vec_push(&captures, op_operand(apply, 0));
    Op *longer = build_bind(rw, op_string_attr(bind, "function"), VALUES_IN(captures),
                            op_result(apply, 0)->type);
    rewriter_replace_op(rw, apply, op_results(longer));
    rewriter_erase_op(rw, bind);
    vec_free(&captures);
}

/* Follows a chain of applications back from `closure`. Appends the closure that it starts from and
 * then the arguments, and lists the ops, last first. */
static void unwind_applications(Value *closure, ValueVec *operands, OpVec *applications)
{
    for (Op *apply; (apply = sole_source(closure, REUSSIR_CLOSURE_APPLY));
         closure = op_operand(apply, 1))
        vec_push(applications, apply);
    vec_push(operands, closure);
    for (size_t i = applications->count; i-- > 0;)
        vec_push(operands, op_operand(applications->items[i], 0));
}

static void erase_all(Rewriter *rw, OpVec *ops)
{
    for (size_t i = 0; i < ops->count; i++)
        rewriter_erase_op(rw, ops->items[i]);
    vec_free(ops);
}

static void fold_into_eval(Rewriter *rw, Op *eval)
{
    ValueVec operands = {0};
    OpVec applications = {0};
    unwind_applications(op_operand(eval, 0), &operands, &applications);
    values_append(&operands, values_drop(op_operands(eval), 1));
    rewriter_set_operands(rw, eval, VALUES_IN(operands));
    erase_all(rw, &applications);
    vec_free(&operands);
}

static void fold_applications(Rewriter *rw, Op *root)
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

static bool is_called_or_counted(const Use *use)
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
        if (!is_called_or_counted(use))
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
    .summary = "Replaces a bound closure that is only called and counted by direct calls.",
    .run = inline_closures,
};

/* ---- Representation ---- */

typedef struct Lowering {
    Rewriter *rw;
    SymbolTables symbols;
    size_t helper_count;
    Map helpers; /* From a type or an attribute that says what is needed, to the function. */
} Lowering;

static const Type *environment_type(const Type *closure, TypeList captures)
{
    Context *context = closure->context;
    TypeVec members = {0};
    vec_push(&members,
             prefixed_function_type(closure, closure->element->members, closure->element->results));
    vec_push(&members, type_function(context, TYPES(closure, type_integer(context, 32)), NO_TYPES));
    for (size_t i = 0; i < captures.count; i++)
        vec_push(&members, captures.items[i]);
    const Type *record = record_anonymous(
        context, (RecordBody){.storage = CAPABILITY_SHARED, .members = LIST_OF(TypeList, members)});
    vec_free(&members);
    return rc_type(record, CAPABILITY_SHARED);
}

/* The function that runs a closure of this type on all of its arguments. Binding it is how a
 * closure that was not made here gets applied partially. */
static const Op *caller_for(Lowering *lowering, Op *module, const Type *closure)
{
    Op *function = map_get(&lowering->helpers, closure);
    if (function)
        return function;
    Rewriter inner = *lowering->rw;
    const char *suffix =
        arena_format(context_arena(inner.context), "%zu", lowering->helper_count++);
    function = begin_helper(
        &inner, &lowering->symbols, module, "__reussir_call_", suffix,
        prefixed_function_type(closure, closure->element->members, closure->element->results));
    Op *eval =
        build_op(&inner, REUSSIR_CLOSURE_EVAL, .operands = block_arguments(op_body(function, 0)),
                 .results = closure->element->results);
    build_return(&inner, op_results(eval));
    map_put(&lowering->helpers, closure, function);
    return function;
}

static void lower_partial_application(Lowering *lowering, Op *apply)
{
    Rewriter *rw = lowering->rw;
    ValueVec captures = {0};
    OpVec applications = {0};
    unwind_applications(op_operand(apply, 1), &captures, &applications);
    vec_push(&captures, op_operand(apply, 0));
    const Op *caller = caller_for(lowering, symbol_table_around(apply), captures.items[0]->type);
    Op *bind = build_bind(rw, symbol_name(caller), VALUES_IN(captures), op_result(apply, 0)->type);
    rewriter_replace_op(rw, apply, op_results(bind));
    erase_all(rw, &applications);
    vec_free(&captures);
}

static void build_code(Rewriter *rw, const Op *bind, const Type *environment)
{
    Values inputs = block_arguments(rw->block);
    Value *box = build_value(rw, REUSSIR_CLOSURE_CAST, environment, values_slice(inputs, 0, 1));
    ValueVec arguments = {0};
    for (size_t i = 0; i < bind->operand_count; i++) {
        Value *capture =
            build_ref_load(rw, build_project(rw, build_borrow(rw, box), CLOSURE_FIRST_CAPTURE + i));
        build_retain(rw, capture);
        vec_push(&arguments, capture);
    }
    build_release(rw, box);
    values_append(&arguments, values_drop(inputs, 1));
    Op *call = build_call(rw, op_string_attr(bind, "function"),
                          op_result(bind, 0)->type->element->results, VALUES_IN(arguments));
    build_return(rw, op_results(call));
    vec_free(&arguments);
}

/* The closure's code or its destructor, as a value. */
static Value *build_slot(Lowering *lowering, const Op *bind, const Type *environment, size_t slot)
{
    Context *context = lowering->rw->context;
    const Type *type = record_body(environment->element).members.items[slot];
    const Attr *key = attr_array(context, ATTR_LIST(op_attr(bind, "function"), attr_type(type)));
    Op *function = map_get(&lowering->helpers, key);
    if (!function) {
        Rewriter inner = *lowering->rw;
        function = begin_helper(&inner, &lowering->symbols, symbol_table_around(bind),
                                op_string_attr(bind, "function"),
                                slot == CLOSURE_CODE ? ".code" : ".destroy", type);
        map_put(&lowering->helpers, key, function);
        if (slot == CLOSURE_CODE) {
            build_code(&inner, bind, environment);
        } else {
            rewriter_set_attr(&inner, function, DROP_GLUE_ATTR, attr_unit(context));
            build_release(&inner, build_value(&inner, REUSSIR_CLOSURE_CAST, environment,
                                              VALUES(block_argument(inner.block, 0))));
            build_return(&inner, NO_VALUES);
        }
    }
    return build_function_constant(lowering->rw, symbol_name(function), type);
}

static void lower_bind(Lowering *lowering, Op *bind)
{
    Rewriter *rw = lowering->rw;
    const Type *closure = op_result(bind, 0)->type;
    const Type *environment = environment_type(closure, values_types(op_operands(bind)));
    ValueVec fields = {0};
    for (size_t slot = 0; slot < CLOSURE_FIRST_CAPTURE; slot++) {
        Value *function = build_slot(lowering, bind, environment, slot);
        vec_push(&fields, function);
    }
    values_append(&fields, op_operands(bind));
    Op *box = build_box_of_fields(rw, environment, 0, VALUES_IN(fields), NULL);
    rewriter_replace_op(rw, bind,
                        VALUES(build_value(rw, REUSSIR_CLOSURE_CAST, closure, op_results(box))));
    vec_free(&fields);
}

static void lower_eval(Rewriter *rw, Op *eval)
{
    Value *code = build_closure_slot(rw, op_operand(eval, 0), CLOSURE_CODE);
    rewriter_replace_op(rw, eval, op_results(build_call_indirect(rw, code, op_operands(eval))));
}

Value *build_closure_slot(Rewriter *rw, Value *closure, size_t slot)
{
    Value *header = build_value(rw, REUSSIR_CLOSURE_CAST, environment_type(closure->type, NO_TYPES),
                                VALUES(closure));
    return build_ref_load(rw, build_project(rw, build_borrow(rw, header), slot));
}

static void lower_each(Lowering *lowering, Op *root, const OpDef *def,
                       void (*lower)(Lowering *lowering, Op *op))
{
    OpVec ops = {0};
    op_collect(root, def, &ops);
    while (ops.count > 0) {
        Op *op = vec_pop(&ops);
        if (op_is_erased(op))
            continue;
        rewriter_before(lowering->rw, op);
        lower(lowering, op);
    }
    vec_free(&ops);
}

static bool lower_closures(PassRun *run)
{
    Lowering lowering = {.rw = run->rw};
    fold_applications(run->rw, run->root);
    lower_each(&lowering, run->root, REUSSIR_CLOSURE_APPLY, lower_partial_application);
    lower_each(&lowering, run->root, REUSSIR_CLOSURE_BIND, lower_bind);
    rewrite_each(run->rw, run->root, REUSSIR_CLOSURE_EVAL, lower_eval);
    map_free(&lowering.helpers);
    symbol_tables_free(&lowering.symbols);
    return true;
}

const Pass lower_closures_pass = {
    .name = "reussir-lower-closures",
    .summary = "Turns outlined closures into structs of code and captures, and evals into calls.",
    .anchor = "builtin.module",
    .run = lower_closures,
};
