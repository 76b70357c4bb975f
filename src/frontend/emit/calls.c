/* Calls, lambdas and partial application. */
#include "dialect/func/func.h"
#include "frontend/emit/emitter.h"

static Value *only_result(const Op *op)
{
    return op->result_count > 0 ? op_result(op, 0) : NULL;
}

/* ---- Functions ---- */

/* `Ordering`'s tags are Less, Equal, Greater. */
static Value *emit_ordering(Emitter *emitter, const Ty *ordering, const Ty *ty, Operands operands,
                            size_t tag)
{
    if (tag == 2)
        return emit_construct(emitter, ordering, tag, (Operands){0});
    Rewriter *rw = &emitter->rw;
    Value *holds = emit_operator(emitter, tag == 0 ? OPERATOR_LESS : OPERATOR_EQUAL, ty,
                                 operands.items[0], operands.items[1]);
    Op *op = build_if(rw, TYPES(lower_type(emitter, ordering)), holds, true);
    rewriter_in_body(rw, if_then(op));
    build_yield(rw, VALUES(emit_construct(emitter, ordering, tag, (Operands){0})));
    rewriter_in_body(rw, if_else(op));
    return end_conditional(emitter, op, emit_ordering(emitter, ordering, ty, operands, tag + 1));
}

static Value *emit_primitive_method(Emitter *emitter, const Function *method, const Ty *ty,
                                    Operands operands)
{
    for (Operator operator = OPERATOR_EQUAL; operator <= OPERATOR_AT_LEAST; operator++) {
        if (comparison_method(emitter->program, operator) == method)
            return emit_operator(emitter, operator, ty, operands.items[0], operands.items[1]);
    }
    return emit_ordering(emitter, method->result, ty, operands, 0);
}

const Type *c_parameter_type(Emitter *emitter, const Ty *ty)
{
    const Type *type = lower_type(emitter, ty);
    return type->kind == TYPE_INTEGER && type->width < 32 ? type_integer(emitter->context, 32)
                                                          : type;
}

TypeList call_result_types(Emitter *emitter, const Function *function, const Ty *result)
{
    if (!function_is_from_c(function) || result->kind != TY_INTEGER || !result->is_signed)
        return lower_types(emitter, TYS(result));
    return type_tuple(emitter->context, TYPES(c_parameter_type(emitter, result)))->members;
}

Value *emit_call(Emitter *emitter, Function *function, TyList type_arguments, Operands arguments)
{
    const Instance *callee = instance_for(emitter->instances, function, type_arguments);
    if (!callee)
        return emit_primitive_method(emitter, function, type_arguments.items[0], arguments);
    function = callee->function;
    Operands passed = new_operands(emitter, arguments.count + 1);
    passed.items[0] = function->is_regional ? emitter->region : NULL;
    for (size_t i = 0; i < arguments.count; i++) {
        const Ty *ty = function->parameters.items[i]->type;
        passed.items[i + 1] = function_is_from_c(function) && ty->kind != TY_FLOAT
                                  ? build_int_cast(&emitter->rw, arguments.items[i],
                                                   c_parameter_type(emitter, ty), ty->is_signed)
                                  : arguments.items[i];
    }
    const Ty *result = ty_substitute(&emitter->program->types, function->result, callee->arguments);
    Value *value = only_result(build_call(&emitter->rw, callee->symbol,
                                          call_result_types(emitter, function, result),
                                          present_values(emitter, passed)));
    return function_is_from_c(function) && result->kind == TY_INTEGER
               ? build_int_cast(&emitter->rw, value, lower_type(emitter, result), true)
               : value;
}

/* ---- Closures ---- */

static Value *apply_all(Emitter *emitter, Value *closure, Values arguments)
{
    for (size_t i = 0; i < arguments.count; i++) {
        const Type *type = closure->type->element;
        TypeList rest = {type->members.items + 1, type->members.count - 1};
        closure = build_value(
            &emitter->rw, REUSSIR_CLOSURE_APPLY,
            rc_type(closure_type(emitter->context, rest, type->results), CAPABILITY_SHARED),
            VALUES(values_at(arguments, i), closure));
    }
    return closure;
}

Value *emit_closure_call(Emitter *emitter, const Ty *type, Value *closure, Operands arguments)
{
    closure = build_value(&emitter->rw, REUSSIR_CLOSURE_UNIQIFY, closure->type, VALUES(closure));
    closure = apply_all(emitter, closure, present_values(emitter, arguments));
    if (arguments.count < closure_parameters(type).count)
        return closure;
    return only_result(build_op(&emitter->rw, REUSSIR_CLOSURE_EVAL, .operands = VALUES(closure),
                                .results = closure->type->element->results));
}

/* Starts a closure that takes `captured` and then the parameters of `type`, and moves into its
 * body. `inputs` gets one value for each of both. */
static Op *begin_closure(Emitter *emitter, Operands captured, const Ty *type, Operands *inputs)
{
    TyList parameters = closure_parameters(type);
    TypeVec types = {0};
    *inputs = new_operands(emitter, captured.count + parameters.count);
    const Type **slots = ARENA_ARRAY(emitter->arena, const Type *, inputs->count);
    for (size_t i = 0; i < inputs->count; i++) {
        if (i >= captured.count)
            slots[i] = lower_type(emitter, parameters.items[i - captured.count]);
        else if (captured.items[i])
            slots[i] = captured.items[i]->type;
        if (slots[i])
            vec_push_in(emitter->arena, &types, slots[i]);
    }
    const Type *closure = closure_type(emitter->context, LIST_OF(TypeList, types),
                                       lower_types(emitter, TYS(closure_result(type))));
    Op *op = build_op(&emitter->rw, REUSSIR_CLOSURE_CREATE,
                      .results = TYPES(rc_type(closure, CAPABILITY_SHARED)));
    Block *body = build_block(&emitter->rw, op_region(op, 0), NULL, closure->members);
    for (size_t i = 0, next = 0; i < inputs->count; i++)
        inputs->items[i] = slots[i] ? block_argument(body, next++) : NULL;
    return op;
}

static Value *end_closure(Emitter *emitter, Op *op, Operands captured, Value *result)
{
    build_op(&emitter->rw, REUSSIR_CLOSURE_YIELD,
             .operands = present_values(emitter, OPERANDS(result)));
    rewriter_after(&emitter->rw, op);
    return apply_all(emitter, op_result(op, 0), present_values(emitter, captured));
}

Value *emit_lambda(Emitter *emitter, const Expr *lambda)
{
    LocalVec captures = lambda->captures;
    Operands captured = new_operands(emitter, captures.count);
    for (size_t i = 0; i < captures.count; i++)
        captured.items[i] = captures.items[i]->value;
    Operands inputs;
    Op *op = begin_closure(emitter, captured, type_of(emitter, lambda), &inputs);
    for (size_t i = 0; i < inputs.count; i++)
        (i < captures.count ? captures.items[i] : lambda->locals.items[i - captures.count])->value =
            inputs.items[i];
    for (size_t i = 0; i < lambda->locals.count; i++)
        name_counter(lambda->locals.items[i]->value, lambda->locals.items[i]);
    Value *result = emit_in_position(emitter, lambda->operands.items[0], true);
    for (size_t i = 0; i < captures.count; i++)
        captures.items[i]->value = captured.items[i];
    return end_closure(emitter, op, captured, result);
}

Value *emit_function_use(Emitter *emitter, const Expr *expr)
{
    TyList type_arguments =
        ty_substitute_all(&emitter->program->types, expr->type_arguments, emitter->arguments);
    Operands given = emit_operands(emitter, expr, 0, expr->operands.count);
    if (expr->is_call)
        return emit_call(emitter, expr->function, type_arguments, given);
    Operands inputs;
    Op *op = begin_closure(emitter, given, type_of(emitter, expr), &inputs);
    return end_closure(emitter, op, given,
                       emit_call(emitter, expr->function, type_arguments, inputs));
}
