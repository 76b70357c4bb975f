/* The printing macros, as calls of the runtime. */
#include "dialect/func/func.h"
#include "frontend/emit/emitter.h"

static void call_runtime(Emitter *emitter, const char *name, Values arguments)
{
    if (map_add(&emitter->runtime_functions, program_name(emitter->program, name))) {
        Rewriter top = emitter->rw;
        rewriter_at_end(&top, op_body(emitter->module, 0));
        build_func(&top, name, type_function(emitter->context, values_types(arguments), NO_TYPES),
                   true);
    }
    build_call(&emitter->rw, name, NO_TYPES, arguments);
}

static void print_float(Emitter *emitter, Value *stream, const PrintStep *step, const Ty *ty,
                        Value *value)
{
    Rewriter *rw = &emitter->rw;
    Value *wide = emit_cast(emitter, ty, emitter->program->types.f64, value);
    bool is_fixed = step->precision >= 0;
    Value *detail =
        build_int(rw, stream->type, is_fixed ? step->precision : (int)float_precision(ty->format));
    call_runtime(emitter, is_fixed ? "__reussir_print_fixed" : "__reussir_print_float",
                 VALUES(stream, wide, detail));
}

static void print_value(Emitter *emitter, const PrintStep *step, const Ty *ty, Value *value)
{
    Value *stream =
        build_int(&emitter->rw, type_integer(emitter->context, 32), step->to_error_stream ? 2 : 1);
    if (ty->kind == TY_FLOAT) {
        print_float(emitter, stream, step, ty, value);
        return;
    }
    if (ty->kind != TY_STR)
        value =
            build_int_cast(&emitter->rw, value, type_integer(emitter->context, 64), ty->is_signed);
    call_runtime(emitter,
                 ty->kind == TY_STR    ? "__reussir_print_str"
                 : ty->kind == TY_BOOL ? "__reussir_print_bool"
                 : ty->kind == TY_CHAR ? "__reussir_print_char"
                 : ty->is_signed       ? "__reussir_print_signed"
                                       : "__reussir_print_unsigned",
                 VALUES(stream, value));
}

static void print_steps(Emitter *emitter, PrintSteps steps, TyList types, Operands arguments)
{
    for (size_t i = 0; i < steps.count; i++) {
        const PrintStep *step = &steps.items[i];
        if (step->is_placeholder)
            print_value(emitter, step, types.items[step->argument],
                        arguments.items[step->argument]);
        else
            print_value(emitter, step, emitter->program->types.string,
                        emit_string(emitter, step->text));
    }
}

Value *emit_print(Emitter *emitter, const Expr *print)
{
    TyList types = ty_list(&emitter->program->types, print->operands.count);
    for (size_t i = 0; i < types.count; i++)
        types.items[i] = type_of(emitter, print->operands.items[i]);
    print_steps(emitter, print->prints, types, emit_operands(emitter, print, 0, types.count));
    return NULL;
}

void emit_prints(Emitter *emitter, const Function *function)
{
    if (function->prints.count == 0)
        return;
    Operands parameters = new_operands(emitter, function->parameters.count);
    for (size_t i = 0; i < parameters.count; i++)
        parameters.items[i] = function->parameters.items[i]->value;
    print_steps(emitter, function->prints,
                function_parameters(emitter->program, function, emitter->arguments), parameters);
}
