/* The bodies of printing functions, as calls of the runtime. */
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

static void print_float(Emitter *emitter, Value *stream, const PrintStep *step, const Ty *ty)
{
    Rewriter *rw = &emitter->rw;
    Value *wide = emit_cast(emitter, ty, emitter->program->types.f64, step->parameter->value);
    bool is_fixed = step->precision >= 0;
    Value *detail =
        build_int(rw, stream->type, is_fixed ? step->precision : (int)float_precision(ty->format));
    call_runtime(emitter, is_fixed ? "__reussir_print_fixed" : "__reussir_print_float",
                 VALUES(stream, wide, detail));
}

static void print_parameter(Emitter *emitter, Value *stream, const PrintStep *step)
{
    const Ty *ty =
        ty_substitute(&emitter->program->types, step->parameter->type, emitter->arguments);
    Value *value = step->parameter->value;
    if (ty->kind == TY_FLOAT) {
        print_float(emitter, stream, step, ty);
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

void emit_prints(Emitter *emitter, const Function *function)
{
    for (size_t i = 0; i < function->prints.count; i++) {
        const PrintStep *step = &function->prints.items[i];
        Value *stream = build_int(&emitter->rw, type_integer(emitter->context, 32),
                                  step->to_error_stream ? 2 : 1);
        if (step->parameter)
            print_parameter(emitter, stream, step);
        else
            call_runtime(emitter, "__reussir_print_str",
                         VALUES(stream, emit_string(emitter, step->text)));
    }
}
