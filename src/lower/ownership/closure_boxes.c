/* A bound closure becomes a box: a pointer to its code, one to its destructor, and its captures.
 *
 * The code reads the captures out and releases the box, like a match on a struct, so calling a
 * shared closure copies nothing. */
#include "lower/ownership/closures.h"

typedef struct ClosureLowering {
    Rewriter *rw;
    SymbolTables symbols;
    size_t helper_count;
    Map helpers; /* From a type or an attribute that says what is needed, to the function. */
} ClosureLowering;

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
static const Op *caller_for(ClosureLowering *lowering, Op *module, const Type *closure)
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

static void lower_partial_application(ClosureLowering *lowering, Op *apply)
{
    Applications chain = applications_up_to(apply);
    const Op *caller =
        caller_for(lowering, symbol_table_around(apply), chain.operands.items[0]->type);
    replace_by_bind(lowering->rw, chain, symbol_name(caller), VALUES_IN(chain.operands));
    applications_free(&chain);
}

static void build_code(Rewriter *rw, const Op *bind, const Type *environment)
{
    Values inputs = block_arguments(rw->block);
    Value *box = build_value(rw, REUSSIR_CLOSURE_CAST, environment, values_slice(inputs, 0, 1));
    ValueVec arguments = {0};
    for (size_t i = 0; i < bind->operand_count; i++) {
        Value *capture = build_field_load(rw, box, 0, CLOSURE_FIRST_CAPTURE + i);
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
static Value *build_slot(ClosureLowering *lowering, const Op *bind, const Type *environment,
                         size_t slot)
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

static void lower_bind(ClosureLowering *lowering, Op *bind)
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
    return build_field_load(rw, header, 0, slot);
}

static void lower_each(ClosureLowering *lowering, Op *root, const OpDef *def,
                       void (*lower)(ClosureLowering *lowering, Op *op))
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
    ClosureLowering lowering = {.rw = run->rw};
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
