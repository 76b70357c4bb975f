/* The intrinsics on numbers and strings. */
#include "frontend/check/intrinsics.h"

#include "dialect/math/math.h"
#include "frontend/emit/emitter.h"

#include <math.h>

/* ---- Numbers ---- */

/* `b` if it is less (or greater) than `a`, and otherwise `a`. For floats that decides what becomes
 * of a NaN and of -0, and no min or max op decides it in the same way. */
static Value *emit_extremum(Rewriter *rw, const Ty *ty, bool is_minimum, Value *a, Value *b)
{
    if (ty->kind == TY_FLOAT)
        return build_select(rw, build_cmpf(rw, is_minimum ? CMPF_OLT : CMPF_OGT, b, a), b, a);
    if (ty->is_signed)
        return build_binary(rw, is_minimum ? ARITH_MINSI : ARITH_MAXSI, a, b);
    return build_binary(rw, is_minimum ? ARITH_MINUI : ARITH_MAXUI, a, b);
}

/* For an integer it is a maximum, which range analysis can bound. */
static Value *emit_magnitude(Emitter *emitter, const Ty *ty, Value *number)
{
    if (ty->kind == TY_FLOAT)
        return build_unary(&emitter->rw, MATH_ABSF, number);
    if (!ty->is_signed)
        return number;
    return emit_extremum(&emitter->rw, ty, false, number, emit_negation(emitter, ty, number));
}

/* Which NaN an operation gives depends on whether it was folded, so no program may see the
 * difference. */
static Value *replace_nan(Rewriter *rw, Value *number, double instead)
{
    Value *is_nan = build_cmpf(rw, CMPF_UNO, number, number);
    return build_select(rw, is_nan, build_float(rw, number->type, instead), number);
}

/* The sign of C's NAN depends on the compiler that builds rrc. */
static Value *with_one_nan(Rewriter *rw, Value *number)
{
    return replace_nan(rw, number, fabs(NAN));
}

static Value *emit_math_op(Rewriter *rw, const Expr *call, Operands operands, const Type *type)
{
    if (call->intrinsic->op == MATH_COPYSIGN)
        operands.items[1] = replace_nan(rw, operands.items[1], 1);
    Value *result = build_value(rw, call->intrinsic->op, type, VALUES_IN(operands));
    if (call->index != 0)
        set_fastmath(rw, value_op(result), (unsigned)call->index);
    if (math_has_own_definition(value_op(result)))
        rewriter_set_attr(rw, value_op(result), OWN_MATH_ATTR, attr_unit(rw->context));
    return result;
}

static Value *emit_math(Emitter *emitter, const Expr *call, Operands operands, const Ty *ty)
{
    Rewriter *rw = &emitter->rw;
    const Type *type = lower_type(emitter, ty);
    Value **x = operands.items;
    switch (call->intrinsic->kind) {
    case INTRINSIC_MIN:
    case INTRINSIC_MAX:
        return emit_extremum(rw, ty, call->intrinsic->kind == INTRINSIC_MIN, x[0], x[1]);
    case INTRINSIC_CLAMP:
        return emit_extremum(rw, ty, true, emit_extremum(rw, ty, false, x[0], x[1]), x[2]);
    case INTRINSIC_ABS:
        return emit_magnitude(emitter, ty, x[0]);
    case INTRINSIC_TO_BITS:
        return build_cast(rw, ARITH_BITCAST, with_one_nan(rw, x[0]), type);
    case INTRINSIC_FROM_BITS: /* `powf` would tell a signalling NaN from a quiet one. */
        return with_one_nan(rw, build_cast(rw, ARITH_BITCAST, x[0], type));
    default:
        return emit_math_op(rw, call, operands, type);
    }
}

/* ---- The rest ---- */

static Value *emit_text_intrinsic(Rewriter *rw, IntrinsicKind kind, Operands operands,
                                  const Type *type)
{
    const Type *index = type_index(rw->context);
    Value *text = operands.items[0];
    if (kind == INTRINSIC_STR_LEN)
        return build_int_cast(rw, build_value(rw, REUSSIR_STR_LEN, index, VALUES(text)), type,
                              true);
    Value *position = build_int_cast(rw, operands.items[1], index, true);
    return build_value(rw, kind == INTRINSIC_STR_SLICE ? REUSSIR_STR_SLICE : REUSSIR_STR_BYTE_AT,
                       type, VALUES(text, position));
}

Value *emit_intrinsic(Emitter *emitter, const Expr *call)
{
    Rewriter *rw = &emitter->rw;
    const CoreIntrinsic *intrinsic = call->intrinsic;
    if (intrinsic_is_for_arrays(intrinsic))
        return emit_array_intrinsic(emitter, call);
    const Ty *ty = type_of(emitter, call);
    if (intrinsic->kind == INTRINSIC_PANIC) {
        build_panic(rw, "explicit panic", panic_place(emitter), NO_VALUES);
        return emit_poison(emitter, ty);
    }
    Operands operands = emit_operands(emitter, call, 0, call->operands.count);
    return intrinsic_is_for_text(intrinsic)
               ? emit_text_intrinsic(rw, intrinsic->kind, operands, lower_type(emitter, ty))
               : emit_math(emitter, call, operands, ty);
}
