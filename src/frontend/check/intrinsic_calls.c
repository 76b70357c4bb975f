/* The typing of calls of intrinsics. Those of `array` are in array_calls.c. */
#include "dialect/arith/arith.h"
#include "frontend/check/checker.h"
#include "frontend/check/intrinsics.h"

bool check_intrinsic_arity(Checker *checker, const Expr *call, size_t wanted)
{
    if (call->operands.count != wanted)
        checker_fail(
            checker, call->site, "`%s` expects %zu argument(s)%s, got %zu", call->intrinsic->name,
            wanted, intrinsic_takes_flags(call->intrinsic) ? " and an optional fast-math flag" : "",
            call->operands.count);
    return call->operands.count == wanted;
}

void check_operands(Checker *checker, Expr *call, size_t first, size_t count, const Ty *ty)
{
    for (size_t i = first; i < first + count; i++)
        check_expr(checker, call->operands.items[i], ty);
}

const Ty *intrinsic_type_argument(Checker *checker, const Expr *call, const Ty *expected)
{
    TypeExprVec written = call->reference->arguments;
    const Ty *ty =
        written.count > 0 ? check_annotation(checker, written.items[0]) : ty_fresh(checker->types);
    if (expected && !expect_type(checker, call->site, expected, ty))
        return checker->types->error;
    return ty;
}

/* ---- Numbers ---- */

/* Moves the last argument, the fast-math flags, into `call->index`. */
static void take_flags(Checker *checker, Expr *call)
{
    const Expr *flags = vec_pop(&call->operands);
    if (flags->kind == EXPR_INTEGER && !flags->is_negative && !flags->literal->overflows &&
        flags->literal->value <= FASTMATH_FAST)
        call->index = flags->literal->value;
    else
        checker_fail(checker, flags->site,
                     "the fast-math flag must be an integer literal from 0 to 127");
}

static const Ty *check_math(Checker *checker, Expr *call, const Ty *expected)
{
    IntrinsicKind kind = call->intrinsic->kind;
    const Ty *number =
        intrinsic_type_argument(checker, call, kind == INTRINSIC_FLOAT_TEST ? NULL : expected);
    require_bound(checker, number,
                  intrinsic_takes_flags(call->intrinsic) ? BOUND_FLOATING_POINT
                  : kind == INTRINSIC_INTEGER_MATH       ? BOUND_INTEGRAL
                                                         : BOUND_NUM,
                  call->site);
    for (size_t i = 0; i < call->operands.count; i++)
        check_expr(checker, call->operands.items[i],
                   kind == INTRINSIC_FLOAT_POWER && i == 1 ? checker->types->i32 : number);
    if (kind >= INTRINSIC_MIN && kind <= INTRINSIC_ABS)
        shield_from_casts(checker, number);
    return kind == INTRINSIC_FLOAT_TEST ? checker->types->boolean : number;
}

/* The unsigned integer that is as wide as the float `number`. If that is still unknown, it becomes
 * `f32` if `bits` is known to be that wide, and otherwise `f64`. `bits` may be NULL. */
static const Ty *bits_of(Checker *checker, const Expr *call, const Ty *number, const Ty *bits)
{
    TyTable *types = checker->types;
    if (ty_resolve(types, number)->kind == TY_VARIABLE)
        expect_type(checker, call->site, number,
                    bits && bits->width == 32 ? ty_primitive(types, "f32") : types->f64);
    number = ty_resolve(types, number);
    if (number->kind == TY_ERROR)
        return number;
    if (number->kind != TY_FLOAT)
        return checker_fail(checker, call->site, "`%s` needs a float of a known width, not `%s`",
                            call->intrinsic->name, ty_text(types, number));
    return ty_intern(types, (Ty){.kind = TY_INTEGER, .width = float_width(number->format)});
}

static const Ty *check_to_bits(Checker *checker, Expr *call, const Ty *expected)
{
    const Ty *number = intrinsic_type_argument(checker, call, NULL);
    return bits_of(checker, call, check_expr(checker, call->operands.items[0], number), expected);
}

static const Ty *check_from_bits(Checker *checker, Expr *call, const Ty *expected)
{
    const Ty *number = intrinsic_type_argument(checker, call, expected);
    Expr *argument = call->operands.items[0];
    const Ty *bits = infer_expr(checker, argument);
    expect_type(checker, argument->site, bits_of(checker, call, number, bits), bits);
    return number;
}

/* ---- The rest ---- */

static const Ty *check_text(Checker *checker, Expr *call)
{
    TyTable *types = checker->types;
    check_operands(checker, call, 0, 1, types->string);
    check_operands(checker, call, 1, call->operands.count - 1, types->u64);
    IntrinsicKind kind = call->intrinsic->kind;
    return kind == INTRINSIC_STR_LEN     ? types->u64
           : kind == INTRINSIC_STR_SLICE ? types->string
                                         : types->u8;
}

const Ty *check_intrinsic(Checker *checker, Expr *call, const Ty *expected)
{
    const CoreIntrinsic *intrinsic = call->intrinsic;
    bool creates = intrinsic->kind == INTRINSIC_SPLAT || intrinsic->kind == INTRINSIC_TABULATE;
    size_t allowed =
        creates || !(intrinsic_is_for_arrays(intrinsic) || intrinsic_is_for_text(intrinsic));
    if (call->reference->arguments.count > allowed) {
        checker_fail(checker, call->site, "`%s` expects %zu type argument(s), got %zu",
                     intrinsic->name, allowed, call->reference->arguments.count);
        return abandon_operands(checker, call, 0);
    }
    if (intrinsic_is_for_arrays(intrinsic))
        return (creates ? check_array_creation : check_array_access)(checker, call, expected);
    if (intrinsic_takes_flags(intrinsic) && call->operands.count == intrinsic->arity + 1)
        take_flags(checker, call);
    if (!check_intrinsic_arity(checker, call, intrinsic->arity))
        return abandon_operands(checker, call, 0);
    if (intrinsic_is_for_text(intrinsic))
        return check_text(checker, call);
    switch (intrinsic->kind) {
    case INTRINSIC_PANIC:
        return intrinsic_type_argument(checker, call, expected);
    case INTRINSIC_TO_BITS:
        return check_to_bits(checker, call, expected);
    case INTRINSIC_FROM_BITS:
        return check_from_bits(checker, call, expected);
    default:
        return check_math(checker, call, expected);
    }
}
