/* The module: its functions, and its entries from C. */
#include "dialect/func/func.h"
#include "dialect/reussir/c_abi.h"
#include "frontend/emit/emitter.h"
#include "ir/builtin.h"
#include "ir/function.h"

static void move_to_top(Emitter *emitter, Site site)
{
    rewriter_at_end(&emitter->rw, op_body(emitter->module, 0));
    emitter->rw.location = location_in(site.source, site.start);
}

static const Type *signature_type(Emitter *emitter, const Instance *instance)
{
    const Function *function = instance->function;
    TyList parameters = function_parameters(emitter->program, function, instance->arguments);
    TypeVec inputs = {0};
    if (function->is_regional)
        vec_push_in(emitter->arena, &inputs, region_type(emitter->context));
    for (size_t i = 0; i < parameters.count; i++) {
        const Type *type = function_is_from_c(function)
                               ? c_parameter_type(emitter, parameters.items[i])
                               : lower_type(emitter, parameters.items[i]);
        if (type)
            vec_push_in(emitter->arena, &inputs, type);
    }
    const Ty *result =
        ty_substitute(&emitter->program->types, function->result, instance->arguments);
    return type_function(emitter->context, LIST_OF(TypeList, inputs),
                         call_result_types(emitter, function, result));
}

static void emit_body(Emitter *emitter, const Instance *instance, Op *op)
{
    const Function *function = instance->function;
    TyList parameters = function_parameters(emitter->program, function, instance->arguments);
    Block *entry = build_entry_block(&emitter->rw, op);
    size_t next = 0;
    emitter->arguments = instance->arguments;
    emitter->region = function->is_regional ? block_argument(entry, next++) : NULL;
    for (size_t i = 0; i < parameters.count; i++) {
        Local *parameter = function->parameters.items[i];
        Site site = parameter->name.site;
        parameter->value = ty_is_unit(parameters.items[i]) ? NULL : block_argument(entry, next++);
        if (parameter->value && site.source)
            argument_set_location(parameter->value, location_in(site.source, site.start));
        name_variable(parameter);
    }
    emit_prints(emitter, function);
    Value *result = function->body ? emit_in_position(emitter, function->body, true) : NULL;
    build_return(&emitter->rw, present_values(emitter, OPERANDS(result)));
    insert_retains_and_releases(&emitter->rw, op);
}

static bool is_i32(const Ty *ty)
{
    return ty->kind == TY_INTEGER && ty->is_signed && ty->width == 32;
}

static void state_signedness(Emitter *emitter, const Function *function, Op *import)
{
    Rewriter *rw = &emitter->rw;
    const Attr *unit = attr_unit(rw->context);
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Ty *ty = function->parameters.items[i]->type;
        if (ty->kind == TY_INTEGER && ty->width <= 32)
            function_set_argument_attr(rw, import, i,
                                       ty->is_signed ? C_SIGNED_ATTR : C_UNSIGNED_ATTR, unit);
    }
    const Ty *result = function->result;
    if (result->kind == TY_INTEGER && result->is_signed && result->width <= 32)
        rewriter_set_attr(rw, import, "res_attrs",
                          attr_array(rw->context, ATTR_LIST(attr_dictionary(
                                                      rw->context, ATTRS({C_SIGNED_ATTR, unit})))));
}

static void emit_instance(Emitter *emitter, const Instance *instance)
{
    Rewriter *rw = &emitter->rw;
    const Function *function = instance->function;
    bool is_defined = function->body_kind != BODY_NONE;
    if (function_is_from_c(function) &&
        map_get(&emitter->instances->by_symbol, instance->symbol) != instance)
        return;
    move_to_top(emitter, function->name.site);
    Op *op = build_func(rw, instance->symbol, signature_type(emitter, instance),
                        !is_defined || !function->is_public);
    if (function_is_from_c(function))
        state_signedness(emitter, function, op);
    if (!is_defined)
        return;
    if (instance->arguments.count > 0 || !function->is_public)
        set_function_linkage(rw, op, function->is_public ? "weak_odr" : "internal");
    if (function->is_anchor)
        rewriter_set_attr(rw, op, TRANSFORM_ANCHOR_ATTR, attr_unit(rw->context));
    if (function->is_anchor || function->inlining == INLINE_NEVER)
        rewriter_set_attr(rw, op, "no_inline", attr_unit(rw->context));
    else if (function->inlining == INLINE_ALWAYS)
        rewriter_set_attr(rw, op, ALWAYS_INLINE_ATTR, attr_unit(rw->context));
    emit_body(emitter, instance, op);
}

static Op *build_trampoline(Emitter *emitter, const char *name, const char *target, bool is_signed)
{
    Context *context = emitter->context;
    return build_op(&emitter->rw, REUSSIR_TRAMPOLINE,
                    .attrs = ATTRS({"abi", attr_string(context, str("C"))},
                                   {"sym_name", attr_string(context, str(name))},
                                   {"target", attr_symbol(context, str(target))},
                                   {"signed", is_signed ? attr_unit(context) : NULL}));
}

static void note_signed_inputs(Emitter *emitter, Op *trampoline, TyList parameters)
{
    IntVec positions = {0};
    int64_t position = 0;
    for (size_t i = 0; i < parameters.count; i++) {
        if (is_i32(parameters.items[i]))
            vec_push_in(emitter->arena, &positions, position);
        position += !ty_is_unit(parameters.items[i]);
    }
    if (positions.count != 0)
        rewriter_set_attr(&emitter->rw, trampoline, SIGNED_INPUTS_ATTR,
                          attr_int_array(emitter->context, 64, LIST_OF(IntList, positions)));
}

static void emit_trampoline(Emitter *emitter, const ModuleItem *item)
{
    const Ty *result =
        ty_substitute(&emitter->program->types, item->function->result, item->type_arguments);
    move_to_top(emitter, item->site);
    Op *op = build_trampoline(
        emitter, item->name.text,
        instance_for(emitter->instances, item->function, item->type_arguments)->symbol,
        result->is_signed && result->width <= 32);
    note_signed_inputs(emitter, op,
                       function_parameters(emitter->program, item->function, item->type_arguments));
}

/* A result has to be released, by a function of its own. */
static void emit_main(Emitter *emitter, Function *main)
{
    Rewriter *rw = &emitter->rw;
    const char *target = instance_for(emitter->instances, main, (TyList){0})->symbol;
    if (!ty_is_unit(main->result)) {
        move_to_top(emitter, main->name.site);
        target = arena_format(emitter->arena, "%s.discard", target);
        begin_internal_function(rw, target, type_function(rw->context, NO_TYPES, NO_TYPES));
        build_release(rw, emit_call(emitter, main, (TyList){0}, (Operands){0}));
        build_return(rw, NO_VALUES);
    }
    move_to_top(emitter, main->name.site);
    Op *trampoline = build_trampoline(emitter, REUSSIR_MAIN_SYMBOL, target, false);
    /* A library may have a `fn main` of its own, and be linked into another Reussir program. */
    if (emitter->program->is_main_unmarked)
        rewriter_set_attr(rw, trampoline, "weak", attr_unit(rw->context));
}

Op *emit_module(Program *program, Instances *instances)
{
    Context *context = program->session.context;
    Emitter emitter = {.program = program,
                       .instances = instances,
                       .context = context,
                       .arena = &program->session.arena,
                       .rw = {.context = context},
                       .module = module_create(context, location_in(program->root->source, 0)),
                       .duplication = 1};
    for (size_t i = 0; i < instances->all.count; i++) {
        if (i + 1 < instances->all.count)
            function_prefetch(instances->all.items[i + 1]->function);
        emit_instance(&emitter, instances->all.items[i]);
    }
    for (size_t i = 0; i < program->items.count; i++) {
        if (program->items.items[i]->kind == ITEM_TRAMPOLINE)
            emit_trampoline(&emitter, program->items.items[i]);
    }
    for (size_t i = 0; i < program->functions.count; i++) {
        Function *function = program->functions.items[i];
        if (!function->is_exported)
            continue;
        move_to_top(&emitter, function->name.site);
        emit_export(&emitter, function);
    }
    if (program->main)
        emit_main(&emitter, program->main);
    emit_inline_schedules(&emitter);
    map_free(&emitter.payload_types);
    map_free(&emitter.record_names);
    map_free(&emitter.string_globals);
    map_free(&emitter.table_globals);
    map_free(&emitter.runtime_functions);
    vec_free(&emitter.open_records);
    return emitter.module;
}
