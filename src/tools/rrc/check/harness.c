#include "tools/rrc/check/harness.h"

#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/func/func.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "dialect/ub/ub.h"
#include "ir/function.h"
#include "ir/symbols.h"
#include "rewrites/bufferize/whole_module.h"

/* ---- Which functions ---- */

static bool is_scalar(const Type *type)
{
    return type->kind == TYPE_FLOAT || type->kind == TYPE_INDEX ||
           (type_is_signless(type) && type->width <= 64);
}

const Type *harness_array_type(const Type *type)
{
    if (type_is_box_of(type, REUSSIR_ARRAY_TYPE))
        return type->element;
    bool is_buffer = type->kind == TYPE_MEMREF && can_clone_as(type, type);
    return is_buffer || type->kind == TYPE_TENSOR ? type : NULL;
}

static const Type *element_of(const Type *type)
{
    return harness_array_type(type) ? harness_array_type(type)->element : type;
}

/* Whether it is a scalar, or a struct of nothing but such. */
static bool is_plain(const Type *type)
{
    if (!type_is_compound(type))
        return is_scalar(type);
    for (size_t i = 0; i < record_body(type).members.count; i++) {
        if (!is_plain(record_member_type(type, i, CAPABILITY_NONE)))
            return false;
    }
    return true;
}

static bool can_record(TypeList types)
{
    for (size_t i = 0; i < types.count; i++) {
        const Type *type = projected_type(types.items[i]);
        if (!(type_is_compound(type) ? can_record(record_body(type).members)
                                     : is_plain(element_of(type))))
            return false;
    }
    return true;
}

bool harness_can_call(const Op *function)
{
    TypeList inputs = function_type(function)->members;
    for (size_t i = 0; i < inputs.count; i++) {
        if (!is_plain(element_of(inputs.items[i])))
            return false;
    }
    return can_record(function_type(function)->results);
}

static bool holds_integers(TypeList types)
{
    for (size_t i = 0; i < types.count; i++) {
        const Type *type = element_of(types.items[i]);
        if (type_is_compound(type) ? holds_integers(record_body(type).members)
                                   : type->kind == TYPE_INTEGER)
            return true;
    }
    return false;
}

bool harness_passes_integers(const Op *function)
{
    return holds_integers(function_type(function)->members);
}

static double array_bytes(TypeList types, int64_t extent)
{
    double total = 0;
    for (size_t i = 0; i < types.count; i++) {
        const Type *type = projected_type(types.items[i]);
        if (type_is_compound(type))
            total += array_bytes(record_body(type).members, extent);
        if (!harness_array_type(type))
            continue;
        IntList shape = harness_array_type(type)->shape;
        double bytes = (double)type_extent(element_of(type)).size;
        for (size_t k = 0; k < shape.count; k++)
            bytes *= (double)(shape.items[k] == DYNAMIC ? extent : shape.items[k]);
        total += bytes;
    }
    return total;
}

double harness_array_bytes(const Op *function, int64_t extent)
{
    const Type *type = function_type(function);
    return array_bytes(type->members, extent) + array_bytes(type->results, extent);
}

static bool keep_their_meaning(TypeList written, TypeList compiled)
{
    for (size_t i = 0; i < MIN(written.count, compiled.count); i++) {
        const Type *before = written.items[i], *after = compiled.items[i];
        if (before != after &&
            !(before->kind == TYPE_TENSOR && harness_array_type(after) &&
              before->element == after->element && shapes_are_compatible(before, after)))
            return false;
    }
    return written.count == compiled.count;
}

bool harness_can_still_call(Callee callee)
{
    const Type *type = function_type(callee.function);
    return keep_their_meaning(callee.written->members, type->members) &&
           keep_their_meaning(callee.written->results, type->results);
}

/* ---- The runtime ---- */

typedef struct Harness {
    Rewriter rw;
    const Type *i64, *f64;
    int64_t extent;
} Harness;

#define RUNTIME(name) "__reussir_check_" name

static void declare_runtime(Harness *harness)
{
    Rewriter *rw = &harness->rw;
    const Type *query = type_function(rw->context, NO_TYPES, TYPES(harness->i64));
    build_func(rw, RUNTIME("begin"), query, true);
    build_func(rw, RUNTIME("wants_call"), query, true);
    build_func(rw, RUNTIME("wants_result"), query, true);
    build_func(rw, RUNTIME("integer"),
               type_function(rw->context, TYPES(harness->i64), TYPES(harness->i64)), true);
    build_func(rw, RUNTIME("float"), type_function(rw->context, NO_TYPES, TYPES(harness->f64)),
               true);
    build_func(rw, RUNTIME("record"), type_function(rw->context, TYPES(harness->i64), NO_TYPES),
               true);
}

static Value *call_for(Harness *harness, const Type *result, const char *name, Values arguments)
{
    return op_result(build_call(&harness->rw, name, TYPES(result), arguments), 0);
}

static Value *ask(Harness *harness, const char *question)
{
    Value *answer = call_for(harness, harness->i64, question, NO_VALUES);
    return build_int_cast(&harness->rw, answer, type_integer(harness->rw.context, 1), false);
}

/* Builds one loop for each dimension, and leaves the insertion point in the innermost. */
static ValueVec enter_elements(Rewriter *rw, Value *view)
{
    ValueVec indices = {0};
    for (size_t i = 0; i < view->type->shape.count; i++) {
        Value *zero = build_index(rw, 0), *one = build_index(rw, 1);
        Op *loop = build_for(rw, zero, build_dim(rw, view, i), one, NO_VALUES);
        vec_push(&indices, for_induction(loop));
        rewriter_in_body(rw, for_body(loop));
    }
    return indices;
}

/* ---- Inputs ---- */

static Value *random_scalar(Harness *harness, const Type *type, bool is_element)
{
    Rewriter *rw = &harness->rw;
    /* An `index` argument is most often a size. */
    if (type->kind == TYPE_INDEX && !is_element)
        return build_index(rw, harness->extent);
    if (type->kind == TYPE_FLOAT) {
        Value *number = call_for(harness, harness->f64, RUNTIME("float"), NO_VALUES);
        return type == harness->f64 ? number : build_cast(rw, ARITH_TRUNCF, number, type);
    }
    Value *flag = build_int(rw, harness->i64, is_element);
    return build_int_cast(rw, call_for(harness, harness->i64, RUNTIME("integer"), VALUES(flag)),
                          type, true);
}

static Value *random_plain(Harness *harness, const Type *type, bool is_element)
{
    if (!type_is_compound(type))
        return random_scalar(harness, type, is_element);
    ValueVec members = {0};
    for (size_t i = 0; i < record_body(type).members.count; i++) {
        Value *member = random_plain(harness, record_body(type).members.items[i], is_element);
        vec_push(&members, member);
    }
    Value *whole = build_value(&harness->rw, REUSSIR_RECORD_COMPOUND, type, VALUES_IN(members));
    vec_free(&members);
    return whole;
}

static void fill_randomly(Harness *harness, Value *view, const Type *element)
{
    Rewriter *rw = &harness->rw, after = *rw;
    ValueVec indices = enter_elements(rw, view);
    build_store(rw, random_plain(harness, element, true), view, VALUES_IN(indices));
    *rw = after;
    vec_free(&indices);
}

static Value *random_array(Harness *harness, const Type *type)
{
    Rewriter *rw = &harness->rw;
    ValueVec extents = {0};
    for (size_t i = count_dynamic(harness_array_type(type)->shape); i > 0; i--)
        vec_push(&extents, build_index(rw, harness->extent));
    Value *array;
    if (type->kind == TYPE_MEMREF) {
        array = build_allocation(rw, MEMREF_ALLOC, dense_buffer_type(type, type->memory_space),
                                 VALUES_IN(extents), DEFAULT_BUFFER_ALIGNMENT);
        fill_randomly(harness, array, type->element);
        array = build_cast_or_clone(rw, type, array, DEFAULT_BUFFER_ALIGNMENT);
    } else {
        array = build_box(rw, type, build_poison(rw, type->element), NULL, VALUES_IN(extents));
        fill_randomly(harness, build_array_view(rw, array), element_of(type));
    }
    vec_free(&extents);
    return array;
}

/* ---- Results ---- */

static void record_scalar(Harness *harness, Value *value)
{
    Rewriter *rw = &harness->rw;
    if (value->type->kind == TYPE_FLOAT) {
        if (value->type != harness->f64)
            value = build_cast(rw, ARITH_EXTF, value, harness->f64);
        value = build_cast(rw, ARITH_BITCAST, value, harness->i64);
    }
    value = build_int_cast(rw, value, harness->i64, !type_is_bool(value->type));
    build_call(rw, RUNTIME("record"), NO_TYPES, VALUES(value));
}

static void record(Harness *harness, Value *value);

static void record_array(Harness *harness, Value *array)
{
    Rewriter *rw = &harness->rw;
    Value *view = array->type->kind == TYPE_MEMREF ? array : build_array_view(rw, array);
    for (size_t i = 0; i < view->type->shape.count; i++)
        record_scalar(harness, build_dim(rw, view, i));
    Rewriter after = *rw;
    ValueVec indices = enter_elements(rw, view);
    record(harness, build_load(rw, view, VALUES_IN(indices)));
    *rw = after;
    vec_free(&indices);
}

static void record(Harness *harness, Value *value)
{
    if (type_is_compound(value->type)) {
        for (size_t i = 0; i < record_body(value->type).members.count; i++)
            record(harness, build_member(&harness->rw, value, i));
    } else {
        (is_scalar(value->type) ? record_scalar : record_array)(harness, value);
    }
}

/* ---- Calls ---- */

static void call_once(Harness *harness, Callee callee, Values arguments)
{
    Rewriter *rw = &harness->rw;
    const Op *function = callee.function;
    for (size_t i = 0; i < arguments.count; i++)
        build_retain(rw, values_at(arguments, i));
    Op *call = build_call(rw, symbol_name(function), function_type(function)->results, arguments);
    Op *if_wanted = build_if(rw, NO_TYPES, ask(harness, RUNTIME("wants_result")), false);
    for (size_t i = 0; i < call->result_count; i++) {
        if (function_result_attr(function, i, WAS_TENSOR_ATTR))
            build_dealloc(rw, op_result(call, i));
        else
            build_release(rw, op_result(call, i));
    }
    build_yield(rw, NO_VALUES);
    rewriter_in_body(rw, if_then(if_wanted));
    for (size_t i = 0; i < call->result_count; i++)
        record(harness, op_result(call, i));
    for (size_t i = 0; i < arguments.count; i++)
        if (callee.written->members.items[i]->kind == TYPE_MEMREF)
            record(harness, values_at(arguments, i));
}

static void call_repeatedly(Harness *harness, Callee callee)
{
    Rewriter *rw = &harness->rw;
    Op *function = callee.function;
    TypeList inputs = function_type(function)->members;
    ValueVec arguments = {0};
    for (size_t i = 0; i < inputs.count; i++) {
        Value *argument = is_plain(inputs.items[i]) ? random_plain(harness, inputs.items[i], false)
                                                    : random_array(harness, inputs.items[i]);
        vec_push(&arguments, argument);
    }
    Op *loop = build_while(rw, NO_TYPES, NO_VALUES);
    rewriter_at_end(rw, while_before(loop));
    build_condition(rw, ask(harness, RUNTIME("wants_call")), NO_VALUES);
    rewriter_at_end(rw, while_after(loop));
    call_once(harness, callee, VALUES_IN(arguments));
    rewriter_after(rw, loop);
    for (size_t i = 0; i < arguments.count; i++)
        build_release(rw, arguments.items[i]);
    vec_free(&arguments);

    /* An optimizer may assume nothing of a weak function, so it cannot merge the calls. */
    set_function_linkage(rw, function, "weak");
}

void harness_add(Op *module, Callees functions, int64_t extent)
{
    Context *context = op_context(module);
    Harness harness = {{.context = context, .location = module->location},
                       type_integer(context, 64),
                       type_float(context, FLOAT_F64),
                       extent};
    Rewriter *rw = &harness.rw;
    rewriter_at_end(rw, op_body(module, 0));
    declare_runtime(&harness);
    const Type *type = type_function(context, NO_TYPES, NO_TYPES);
    Block *entry = build_entry_block(rw, build_func(rw, REUSSIR_MAIN_SYMBOL, type, false));
    Value *chosen = call_for(&harness, harness.i64, RUNTIME("begin"), NO_VALUES);
    for (size_t i = 0; i < functions.count; i++) {
        Value *is_chosen = build_cmpi(rw, CMPI_EQ, chosen, build_int(rw, harness.i64, (int64_t)i));
        rewriter_in_body(rw, if_then(build_if(rw, NO_TYPES, is_chosen, false)));
        call_repeatedly(&harness, functions.items[i]);
        rewriter_at_end(rw, entry);
    }
    build_return(rw, NO_VALUES);
}
