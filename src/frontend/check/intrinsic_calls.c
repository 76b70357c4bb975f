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
        checker_fail(checker, call->site, "`%s` expects %zu argument(s)%s, got %zu",
                     call->intrinsic->name, wanted,
                     intrinsic_takes_flags(call->intrinsic)
                         ? " (including the trailing fast-math flag)"
                         : "",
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

/* The last argument of `tabulate` or `fold`, which is emitted inside a loop for each dimension. */
static void check_callback(Checker *checker, Expr *call, const Ty *array, const Ty *closure)
{
    size_t outer = checker->array_loops;
    checker->array_loops += array->extents.count;
    if (outer <= MAX_NESTED_ARRAY_LOOPS && checker->array_loops > MAX_NESTED_ARRAY_LOOPS)
        checker_fail(
            checker, call->site,
            "this is nested too deeply: the loops around here span more than %d dimensions",
            MAX_NESTED_ARRAY_LOOPS);
    check_expr(checker, vec_last(&call->operands), closure);
    checker->array_loops = outer;
}

static const Ty *check_creation(Checker *checker, Expr *call)
{
    TyTable *types = checker->types;
    const Ty *array = type_argument(checker, call, NULL);
    if (array->kind != TY_ARRAY && array->kind != TY_ERROR)
        checker_fail(checker, call->site,
                     "`core::intrinsic::array::%s` requires one explicit array type argument",
                     call->intrinsic->name);
    size_t dynamic = 0;
    TyList indices = ty_list(types, array->extents.count);
    for (size_t i = 0; i < indices.count; i++) {
        dynamic += array->extents.items[i] == DYNAMIC;
        indices.items[i] = types->i64;
    }
    if (array->kind != TY_ARRAY || !check_count(checker, call, dynamic + 1))
        return abandon_operands(checker, call, 0);
    check_arguments(checker, call, 0, dynamic, types->u64);
    if (call->intrinsic->kind == INTRINSIC_SPLAT)
        check_arguments(checker, call, dynamic, 1, ty_inner(array));
    else
        check_callback(checker, call, array, ty_closure(types, indices, ty_inner(array)));
    return array;
}

static const Ty *check_array_argument(Checker *checker, const Expr *call)
{
    if (call->operands.count == 0)
        return checker_fail(checker, call->site, "`%s` expects an array as its first argument",
                            call->intrinsic->name);
    Expr *argument = call->operands.items[0];
    const Ty *array = infer_expr(checker, argument);
    if (array->kind == TY_ARRAY || array->kind == TY_ERROR)
        return array;
    if (array->kind == TY_VARIABLE && array->variable->bounds == 0)
        return fail_unknown_type(checker, argument->site);
    return checker_fail(checker, argument->site, "type mismatch: expected an array, found `%s`",
                        ty_text(checker->types, array));
}

static const Ty *check_access(Checker *checker, Expr *call, const Ty *expected)
{
    TyTable *types = checker->types;
    IntrinsicKind kind = call->intrinsic->kind;
    const Ty *array = check_array_argument(checker, call);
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
        check_callback(checker, call, array, ty_closure(types, TYS(state, ty_inner(array)), state));
        return state;
    }
    check_arguments(checker, call, 1, rank, types->i64);
    check_arguments(checker, call, 1 + rank, kind == INTRINSIC_SET, ty_inner(array));
    return kind == INTRINSIC_SET ? array : ty_inner(array);
}

/* ---- The rest ---- */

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
    if (kind != INTRINSIC_INTEGER_MATH)
        take_flags(checker, call);
    require_bound(checker, number,
                  kind == INTRINSIC_INTEGER_MATH ? BOUND_INTEGRAL : BOUND_FLOATING_POINT,
                  call->site);
    for (size_t i = 0; i < call->operands.count; i++)
        check_expr(checker, call->operands.items[i],
                   kind == INTRINSIC_FLOAT_POWER && i == 1 ? checker->types->i32 : number);
    return kind == INTRINSIC_FLOAT_TEST ? checker->types->boolean : number;
}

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
    size_t allowed = creates || intrinsic->op || intrinsic->kind == INTRINSIC_PANIC;
    if (call->reference->arguments.count > allowed) {
        checker_fail(checker, call->site, "`%s` expects %zu type argument(s), got %zu",
                     intrinsic->name, allowed, call->reference->arguments.count);
        return abandon_operands(checker, call, 0);
    }
    if (intrinsic_is_for_arrays(intrinsic))
        return creates ? check_creation(checker, call) : check_access(checker, call, expected);
    if (!check_count(checker, call, intrinsic->arity + intrinsic_takes_flags(intrinsic)))
        return abandon_operands(checker, call, 0);
    if (intrinsic->kind == INTRINSIC_PANIC)
        return type_argument(checker, call, expected);
    return intrinsic->op ? check_math(checker, call, expected) : check_text(checker, call);
}
