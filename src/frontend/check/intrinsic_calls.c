/* The typing of calls of intrinsics. */
#include "dialect/arith/arith.h"
#include "frontend/check/checker.h"
#include "frontend/check/intrinsics.h"

enum {
    MAX_NESTED_ARRAY_LOOPS = 1000,
};

static bool check_count(Checker *checker, const Expr *call, size_t wanted)
{
    if (call->operands.count != wanted)
        checker_fail(
            checker, call->site, "`%s` expects %zu argument(s)%s, got %zu", call->intrinsic->name,
            wanted, intrinsic_takes_flags(call->intrinsic) ? " and an optional fast-math flag" : "",
            call->operands.count);
    return call->operands.count == wanted;
}

static void check_arguments(Checker *checker, Expr *call, size_t first, size_t count, const Ty *ty)
{
    for (size_t i = first; i < first + count; i++)
        check_expr(checker, call->operands.items[i], ty);
}

/* The one type argument, which may be left out. The expected type decides it if it can. */
static const Ty *type_argument(Checker *checker, const Expr *call, const Ty *expected)
{
    TypeExprVec written = call->reference->arguments;
    const Ty *ty =
        written.count > 0 ? check_annotation(checker, written.items[0]) : ty_fresh(checker->types);
    if (expected && !expect_type(checker, call->site, expected, ty))
        return checker->types->error;
    return ty;
}

/* ---- Arrays ---- */

/* The last argument, which is emitted inside `rank` loops. */
static void check_callback(Checker *checker, Expr *call, size_t rank, const Ty *closure)
{
    size_t outer = checker->array_loops;
    checker->array_loops += rank;
    if (outer <= MAX_NESTED_ARRAY_LOOPS && checker->array_loops > MAX_NESTED_ARRAY_LOOPS)
        checker_fail(
            checker, call->site,
            "this is nested too deeply: the loops around here span more than %d dimensions",
            MAX_NESTED_ARRAY_LOOPS);
    check_expr(checker, vec_last(&call->operands), closure);
    checker->array_loops = outer;
}

/* The type of the last argument of `splat` or `tabulate`. */
static const Ty *filler_type(TyTable *types, const Expr *call, size_t rank, const Ty *element)
{
    if (call->intrinsic->kind == INTRINSIC_SPLAT)
        return element;
    TyList indices = ty_list(types, rank);
    for (size_t i = 0; i < rank; i++)
        indices.items[i] = types->i64;
    return ty_closure(types, indices, element);
}

/* Whether this call of `splat` or `tabulate` can make an `array`, with a size for each `?`. */
static bool check_creates(Checker *checker, const Expr *call, const Ty *array)
{
    const char *name = call->intrinsic->name;
    if (array->kind == TY_VARIABLE) {
        Diag *diag = site_error(&checker->program->session, call->site,
                                "`array::%s` requires one explicit array type argument where the "
                                "type of its result is not known",
                                name);
        diag_note(diag, (Place){0}, "write `array::%s<[f64; 8]>(..)`, or `let a: [f64; 8] = ..`",
                  name);
        array->variable->binding = checker->types->error;
    } else if (array->kind != TY_ARRAY && array->kind != TY_ERROR) {
        checker_fail(checker, call->site, "type mismatch: expected `%s`, but `%s` makes an array",
                     ty_text(checker->types, array), name);
    }
    if (array->kind != TY_ARRAY)
        return false;
    size_t dynamic = 0;
    for (size_t i = 0; i < array->extents.count; i++)
        dynamic += array->extents.items[i] == DYNAMIC;
    return check_count(checker, call, dynamic + 1);
}

/* A later use may still decide the type, as the other branch of an `if` does. */
static const Ty *postpone_creation(Checker *checker, Expr *call, const Ty *array)
{
    TyTable *types = checker->types;
    const Expr *last = vec_last(&call->operands);
    size_t rank = last->kind == EXPR_LAMBDA ? last->locals.count : 0;
    check_arguments(checker, call, 0, call->operands.count - 1, types->u64);
    check_callback(checker, call, rank,
                   rank > 0 ? filler_type(types, call, rank, ty_fresh(types)) : NULL);
    PROGRAM_PUSH(checker->program, &checker->untyped_arrays, call);
    return array;
}

static const Ty *check_creation(Checker *checker, Expr *call, const Ty *expected)
{
    TyTable *types = checker->types;
    const Ty *array = ty_resolve(types, type_argument(checker, call, expected));
    if (array->kind == TY_VARIABLE && call->operands.count > 0)
        return postpone_creation(checker, call, array);
    if (!check_creates(checker, call, array))
        return abandon_operands(checker, call, 0);
    size_t rank = array->extents.count;
    check_arguments(checker, call, 0, call->operands.count - 1, types->u64);
    check_callback(checker, call, call->intrinsic->kind == INTRINSIC_SPLAT ? 0 : rank,
                   filler_type(types, call, rank, ty_inner(array)));
    return array;
}

/* From the last, since an array's type decides those of the arrays that went into it. */
void check_untyped_arrays(Checker *checker)
{
    while (checker->untyped_arrays.count > 0) {
        const Expr *call = vec_pop(&checker->untyped_arrays);
        const Expr *last = vec_last(&call->operands);
        const Ty *array = ty_resolve(checker->types, call->type);
        if (check_creates(checker, call, array))
            expect_type(checker, last->site,
                        filler_type(checker->types, call, array->extents.count, ty_inner(array)),
                        last->type);
    }
}

const Ty *fail_unknown_array(Checker *checker, const Expr *use, const Ty *unknown)
{
    for (size_t i = 0; i < checker->untyped_arrays.count; i++) {
        const Expr *call = checker->untyped_arrays.items[i];
        if (ty_resolve(checker->types, call->type) == unknown &&
            !check_creates(checker, call, unknown))
            return checker->types->error;
    }
    return fail_unknown_type(checker, use->site);
}

static const Ty *check_array_argument(Checker *checker, const Expr *call, const Ty *expected)
{
    if (call->operands.count == 0)
        return checker_fail(checker, call->site, "`%s` expects an array as its first argument",
                            call->intrinsic->name);
    Expr *argument = call->operands.items[0];
    bool is_result =
        call->intrinsic->kind == INTRINSIC_SET && expected && expected->kind == TY_ARRAY;
    const Ty *array =
        is_result ? check_expr(checker, argument, expected) : infer_expr(checker, argument);
    if (array->kind == TY_VARIABLE && array->variable->bounds == 0)
        return fail_unknown_array(checker, argument, array);
    if (array->kind == TY_ARRAY || array->kind == TY_ERROR)
        return array;
    return checker_fail(checker, argument->site, "type mismatch: expected an array, found `%s`",
                        ty_text(checker->types, array));
}

static const Ty *check_access(Checker *checker, Expr *call, const Ty *expected)
{
    TyTable *types = checker->types;
    IntrinsicKind kind = call->intrinsic->kind;
    const Ty *array = check_array_argument(checker, call, expected);
    size_t rank = array->extents.count;
    size_t wanted = kind == INTRINSIC_DIM    ? 2
                    : kind == INTRINSIC_FOLD ? 3
                                             : 1 + rank + (kind == INTRINSIC_SET);
    if (array->kind != TY_ARRAY || !check_count(checker, call, wanted))
        return abandon_operands(checker, call, 1);
    if (kind == INTRINSIC_DIM)
        return check_expr(checker, call->operands.items[1], types->u64);
    if (kind == INTRINSIC_FOLD) {
        const Ty *state = check_expr(checker, call->operands.items[1], expected);
        check_callback(checker, call, rank, ty_closure(types, TYS(state, ty_inner(array)), state));
        return state;
    }
    check_arguments(checker, call, 1, rank, types->i64);
    check_arguments(checker, call, 1 + rank, kind == INTRINSIC_SET, ty_inner(array));
    return kind == INTRINSIC_SET ? array : ty_inner(array);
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
    const Ty *number = type_argument(checker, call, kind == INTRINSIC_FLOAT_TEST ? NULL : expected);
    require_bound(checker, number,
                  intrinsic_takes_flags(call->intrinsic) ? BOUND_FLOATING_POINT
                  : kind == INTRINSIC_INTEGER_MATH       ? BOUND_INTEGRAL
                                                         : BOUND_NUM,
                  call->site);
    for (size_t i = 0; i < call->operands.count; i++)
        check_expr(checker, call->operands.items[i],
                   kind == INTRINSIC_FLOAT_POWER && i == 1 ? checker->types->i32 : number);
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
    const Ty *number = type_argument(checker, call, NULL);
    return bits_of(checker, call, check_expr(checker, call->operands.items[0], number), expected);
}

static const Ty *check_from_bits(Checker *checker, Expr *call, const Ty *expected)
{
    const Ty *number = type_argument(checker, call, expected);
    Expr *argument = call->operands.items[0];
    const Ty *bits = infer_expr(checker, argument);
    expect_type(checker, argument->site, bits_of(checker, call, number, bits), bits);
    return number;
}

/* ---- The rest ---- */

static const Ty *check_text(Checker *checker, Expr *call)
{
    TyTable *types = checker->types;
    check_arguments(checker, call, 0, 1, types->string);
    check_arguments(checker, call, 1, call->operands.count - 1, types->u64);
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
        return (creates ? check_creation : check_access)(checker, call, expected);
    if (intrinsic_takes_flags(intrinsic) && call->operands.count == intrinsic->arity + 1)
        take_flags(checker, call);
    if (!check_count(checker, call, intrinsic->arity))
        return abandon_operands(checker, call, 0);
    if (intrinsic_is_for_text(intrinsic))
        return check_text(checker, call);
    switch (intrinsic->kind) {
    case INTRINSIC_PANIC:
        return type_argument(checker, call, expected);
    case INTRINSIC_TO_BITS:
        return check_to_bits(checker, call, expected);
    case INTRINSIC_FROM_BITS:
        return check_from_bits(checker, call, expected);
    default:
        return check_math(checker, call, expected);
    }
}
