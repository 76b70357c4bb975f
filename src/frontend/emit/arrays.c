/* The array intrinsics. Schedules rely on these shapes: one `scf.for` for each dimension, the first
 * outermost, around an access without a bounds check. */
#include "dialect/memref/memref.h"
#include "dialect/ub/ub.h"
#include "frontend/check/intrinsics.h"
#include "frontend/emit/emitter.h"

/* The function that `tabulate` or `fold` was given. A lambda written in place becomes the loop's
 * body, and a function's name a direct call: only other values are closures. */
typedef struct Callback {
    const Expr *expr;
    Value *closure;
} Callback;

static Callback prepare_callback(Emitter *emitter, const Expr *expr)
{
    bool is_static = expr->kind == EXPR_LAMBDA ||
                     (expr->kind == EXPR_FUNCTION && !expr->is_call && expr->operands.count == 0);
    return (Callback){expr, is_static ? NULL : emit_expr(emitter, expr)};
}

static Value *invoke(Emitter *emitter, Callback callback, Operands arguments)
{
    const Expr *expr = callback.expr;
    if (callback.closure)
        return emit_closure_call(emitter, type_of(emitter, expr), callback.closure, arguments);
    if (expr->kind == EXPR_FUNCTION)
        return emit_call(
            emitter, expr->function,
            ty_substitute_all(&emitter->program->types, expr->type_arguments, emitter->arguments),
            arguments);
    for (size_t i = 0; i < arguments.count; i++)
        expr->locals.items[i]->value = arguments.items[i];
    return emit_expr(emitter, expr->operands.items[0]);
}

/* ---- Loop nests ---- */

Nest begin_nest(Emitter *emitter, IntList shape, Values dynamic, Values state)
{
    Rewriter *rw = &emitter->rw;
    Nest nest = {new_operands(emitter, shape.count), NULL, state};
    for (size_t i = 0, next = 0; i < shape.count; i++) {
        Value *zero = build_index(rw, 0);
        Value *bound = shape.items[i] == DYNAMIC ? values_at(dynamic, next++)
                                                 : build_index(rw, shape.items[i]);
        nest.innermost = build_for(rw, zero, bound, build_index(rw, 1), nest.state);
        nest.indices.items[i] = for_induction(nest.innermost);
        nest.state = for_iter_args(nest.innermost);
        rewriter_in_body(rw, for_body(nest.innermost));
    }
    return nest;
}

Values end_nest(Emitter *emitter, const Nest *nest, Values state)
{
    Op *loop = nest->innermost;
    for (size_t i = 0; i < nest->indices.count; i++, loop = op_parent(loop)) {
        if (state.count > 0)
            build_yield(&emitter->rw, state);
        rewriter_after(&emitter->rw, loop);
        state = op_results(loop);
    }
    return state;
}

static Operands cast_all(Emitter *emitter, Operands values, const Type *type)
{
    Operands cast = new_operands(emitter, values.count);
    for (size_t i = 0; i < values.count; i++)
        cast.items[i] = build_int_cast(&emitter->rw, values.items[i], type, true);
    return cast;
}

static Value *emit_creation(Emitter *emitter, const Expr *call)
{
    Rewriter *rw = &emitter->rw;
    const Type *box = lower_type(emitter, type_of(emitter, call));
    const Expr *last = vec_last(&call->operands);
    Operands extents = cast_all(emitter, emit_operands(emitter, call, 0, call->operands.count - 1),
                                type_index(rw->context));
    bool is_splat = call->intrinsic->kind == INTRINSIC_SPLAT;
    Value *element = is_splat ? emit_expr(emitter, last) : NULL;
    Callback callback = is_splat ? (Callback){0} : prepare_callback(emitter, last);

    Value *array = build_box(rw, box, build_poison(rw, box->element), NULL, VALUES_IN(extents));
    if (extents.count != 0)
        rewriter_set_attr(rw, value_op(array), "place",
                          attr_string(rw->context, str(panic_place(emitter))));
    Value *view = build_array_view(rw, array);
    Nest nest = begin_nest(emitter, box->element->shape, VALUES_IN(extents), NO_VALUES);
    if (!is_splat)
        name_loops(nest.indices, callback.expr, callback.closure);
    if (!is_splat)
        element = invoke(emitter, callback,
                         cast_all(emitter, nest.indices, type_integer(rw->context, 64)));
    build_store(rw, element, view, VALUES_IN(nest.indices));
    end_nest(emitter, &nest, NO_VALUES);
    return array;
}

static Value *emit_fold(Emitter *emitter, const Expr *call)
{
    Rewriter *rw = &emitter->rw;
    Join join = join_for(emitter, type_of(emitter, call), false);
    Operands operands = emit_operands(emitter, call, 0, 2);
    Callback callback = prepare_callback(emitter, call->operands.items[2]);
    Value *view = build_array_view(rw, operands.items[0]);
    IntList shape = view->type->shape;
    Operands bounds = new_operands(emitter, shape.count);
    for (size_t i = 0; i < shape.count; i++)
        bounds.items[i] = shape.items[i] == DYNAMIC ? build_dim(rw, view, i) : NULL;

    Nest nest = begin_nest(emitter, shape, present_values(emitter, bounds),
                           join_split(emitter, join, operands.items[1]));
    Value *state = join_merge(emitter, join, nest.state);
    Value *element = build_load(rw, view, VALUES_IN(nest.indices));
    state = invoke(emitter, callback, OPERANDS(state, element));
    return join_merge(emitter, join, end_nest(emitter, &nest, join_split(emitter, join, state)));
}

/* ---- Single elements ---- */

static Value *build_extent(Rewriter *rw, Value *view, size_t dimension)
{
    return build_mixed(rw, build_size(rw, view, dimension));
}

/* The comparison is unsigned, so a negative index fails it too. */
static Op *begin_bounds_guard(Emitter *emitter, Value *view, Operands indices, const Type *type)
{
    Rewriter *rw = &emitter->rw;
    Value *all_fit = NULL;
    Operands bounds = new_operands(emitter, 2 * indices.count);
    for (size_t i = 0; i < indices.count; i++) {
        Value *index = bounds.items[2 * i] = indices.items[i];
        Value *extent = bounds.items[(2 * i) + 1] = build_extent(rw, view, i);
        Value *fits = build_cmpi(rw, CMPI_ULT, index, extent);
        all_fit = all_fit ? build_binary(rw, ARITH_ANDI, all_fit, fits) : fits;
    }
    return begin_guard(emitter, all_fit, type, "array index out of bounds", VALUES_IN(bounds));
}

static Value *emit_store(Rewriter *rw, Value *array, Values indices, Value *element)
{
    Op *update = build_op(rw, REUSSIR_ARRAY_WITH_UNIQUE_VIEW, .operands = VALUES(array),
                          .results = TYPES(array->type));
    Block *body =
        build_block(rw, op_region(update, 0), NULL, TYPES(array_view_type(array->type->element)));
    Value *view = block_argument(body, 0);
    Value *old = type_is_trivial(element->type) ? NULL : build_load(rw, view, indices);
    build_store(rw, element, view, indices);
    if (old)
        build_release(rw, old);
    build_op(rw, REUSSIR_YIELD, .operands = NO_VALUES);
    rewriter_after(rw, update);
    return op_result(update, 0);
}

static Value *emit_access(Emitter *emitter, const Expr *call)
{
    Rewriter *rw = &emitter->rw;
    Operands operands = emit_operands(emitter, call, 0, call->operands.count);
    Value *array = operands.items[0];
    Value *view = build_array_view(rw, array);
    Operands indices = cast_all(emitter, (Operands){operands.items + 1, view->type->shape.count},
                                type_index(rw->context));
    Op *guard =
        begin_bounds_guard(emitter, view, indices, lower_type(emitter, type_of(emitter, call)));
    return end_conditional(emitter, guard,
                           call->intrinsic->kind == INTRINSIC_GET
                               ? build_load(rw, view, VALUES_IN(indices))
                               : emit_store(rw, array, VALUES_IN(indices), vec_last(&operands)));
}

static Value *emit_dimension(Emitter *emitter, const Expr *call)
{
    Rewriter *rw = &emitter->rw;
    Operands operands = emit_operands(emitter, call, 0, 2);
    Value *view = build_array_view(rw, operands.items[0]);
    Value *which = operands.items[1];
    const Type *type = which->type;
    size_t rank = view->type->shape.count;
    int64_t known;
    if (value_constant_int(which, &known) && (uint64_t)known < rank)
        return build_int_cast(rw, build_extent(rw, view, (size_t)known), type, true);

    Value *fits = build_cmpi(rw, CMPI_ULT, which, build_int(rw, type, (int64_t)rank));
    Op *guard = begin_guard(emitter, fits, type, "array dimension is outside the rank", NO_VALUES);
    Value *extent = build_extent(rw, view, 0);
    for (size_t i = 1; i < rank; i++) {
        Value *is_this = build_cmpi(rw, CMPI_EQ, which, build_int(rw, type, (int64_t)i));
        extent = build_select(rw, is_this, build_extent(rw, view, i), extent);
    }
    return end_conditional(emitter, guard, build_int_cast(rw, extent, type, true));
}

Value *emit_array_intrinsic(Emitter *emitter, const Expr *call)
{
    switch (call->intrinsic->kind) {
    case INTRINSIC_SPLAT:
    case INTRINSIC_TABULATE:
        return emit_creation(emitter, call);
    case INTRINSIC_FOLD:
        return emit_fold(emitter, call);
    case INTRINSIC_DIM:
        return emit_dimension(emitter, call);
    default:
        return emit_access(emitter, call);
    }
}
