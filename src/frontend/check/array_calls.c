/* The typing of calls of the `array` intrinsics. */
#include "frontend/check/checker.h"
#include "frontend/check/intrinsics.h"

enum {
    MAX_NESTED_ARRAY_LOOPS = 1000,
};

/* ---- Making arrays ---- */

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

static void report_untyped(Checker *checker, const Expr *call, const Ty *unknown)
{
    const char *name = call->intrinsic->name;
    Diag *diag = site_error(&checker->program->session, call->site,
                            "`array::%s` requires one explicit array type argument where the type "
                            "of its result is not known",
                            name);
    diag_note(diag, (Place){0}, "write `array::%s<[f64; 8]>(..)`, or `let a: [f64; 8] = ..`", name);
    unknown->variable->binding = checker->types->error;
}

/* Whether this call of `splat` or `tabulate` can make an `array`, with a size for each `?`. */
static bool check_creates(Checker *checker, const Expr *call, const Ty *array)
{
    if (array->kind == TY_VARIABLE)
        report_untyped(checker, call, array);
    else if (array->kind != TY_ARRAY && array->kind != TY_ERROR)
        checker_fail(checker, call->site, "type mismatch: expected `%s`, but `%s` makes an array",
                     ty_text(checker->types, array), call->intrinsic->name);
    if (array->kind != TY_ARRAY)
        return false;
    return check_intrinsic_arity(checker, call, count_dynamic(array->extents) + 1);
}

/* A later use may still decide the type, as the other branch of an `if` does. */
static const Ty *postpone_creation(Checker *checker, Expr *call, const Ty *array)
{
    TyTable *types = checker->types;
    const Expr *last = vec_last(&call->operands);
    size_t rank = last->kind == EXPR_LAMBDA ? last->locals.count : 0;
    check_operands(checker, call, 0, call->operands.count - 1, types->u64);
    check_callback(checker, call, rank,
                   rank > 0 ? filler_type(types, call, rank, ty_fresh(types)) : NULL);
    PROGRAM_PUSH(checker->program, &checker->untyped_arrays, call);
    return array;
}

const Ty *check_array_creation(Checker *checker, Expr *call, const Ty *expected)
{
    TyTable *types = checker->types;
    const Ty *array = ty_resolve(types, intrinsic_type_argument(checker, call, expected));
    if (array->kind == TY_VARIABLE && call->operands.count > 0)
        return postpone_creation(checker, call, array);
    if (!check_creates(checker, call, array))
        return abandon_operands(checker, call, 0);
    size_t rank = array->extents.count;
    check_operands(checker, call, 0, call->operands.count - 1, types->u64);
    check_callback(checker, call, call->intrinsic->kind == INTRINSIC_SPLAT ? 0 : rank,
                   filler_type(types, call, rank, ty_inner(array)));
    return array;
}

static void expect_filler(Checker *checker, const Expr *call, const Ty *array)
{
    const Expr *last = vec_last(&call->operands);
    expect_type(checker, last->site,
                filler_type(checker->types, call, array->extents.count, ty_inner(array)),
                last->type);
}

/* The first of the array's extents that is still unknown, or NULL. */
static const Ty *unknown_extent(const Ty *array)
{
    TyList extents = array_extents(array);
    for (size_t i = 0; i < extents.count; i++) {
        if (extents.items[i]->kind == TY_VARIABLE)
            return extents.items[i];
    }
    return NULL;
}

/* From the last, since an array's type decides those of the arrays that went into it. */
void check_untyped_arrays(Checker *checker)
{
    while (checker->untyped_arrays.count > 0) {
        const Expr *call = vec_pop(&checker->untyped_arrays);
        const Ty *array = ty_resolve(checker->types, call->type);
        if (!check_creates(checker, call, array) || (array->content & HOLDS_ERROR))
            continue;
        if (unknown_extent(array))
            report_untyped(checker, call, unknown_extent(array));
        else
            expect_filler(checker, call, array);
    }
}

/* Gives an untyped array its rank and its element type. Its extents are all `?` if it was given a
 * size for each, and otherwise stay unknown. */
static const Ty *outline_array(Checker *checker, const Expr *call, const Ty *unknown, size_t rank)
{
    TyTable *types = checker->types;
    const Ty *filler = ty_resolve(types, vec_last(&call->operands)->type);
    size_t sizes = call->operands.count - 1;
    if (call->intrinsic->kind == INTRINSIC_TABULATE && filler->kind == TY_CLOSURE)
        rank = closure_parameters(filler).count;
    if (rank == 0 || (sizes != 0 && sizes != rank)) {
        report_untyped(checker, call, unknown);
        return types->error;
    }
    TyList extents = ty_list(types, rank);
    for (size_t i = 0; i < rank; i++)
        extents.items[i] = sizes != 0 ? ty_number(types, DYNAMIC) : ty_fresh(types);
    const Ty *array = ty_array(types, ty_fresh(types), extents);
    expect_type(checker, call->site, unknown, array);
    expect_filler(checker, call, array);
    shield_from_casts(checker, array);
    return ty_resolve(types, array);
}

const Ty *require_array(Checker *checker, const Expr *use, const Ty *ty, size_t rank)
{
    if (ty->kind != TY_VARIABLE || ty->variable->bounds != 0)
        return ty;
    for (size_t i = 0; i < checker->untyped_arrays.count; i++) {
        const Expr *call = checker->untyped_arrays.items[i];
        if (ty_resolve(checker->types, call->type) == ty)
            return outline_array(checker, call, ty, rank);
    }
    return fail_unknown_type(checker, use->site);
}

/* ---- Using arrays ---- */

/* How many indices a call of `get` or `set` has; 0 for any other. */
static size_t count_indices(const Expr *call)
{
    IntrinsicKind kind = call->intrinsic->kind;
    size_t others = kind == INTRINSIC_GET ? 1 : kind == INTRINSIC_SET ? 2 : SIZE_MAX;
    return call->operands.count - MIN(others, call->operands.count);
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
    array = require_array(checker, argument, array, count_indices(call));
    if (array->kind == TY_ARRAY || array->kind == TY_ERROR)
        return array;
    return checker_fail(checker, argument->site, "type mismatch: expected an array, found `%s`",
                        ty_text(checker->types, array));
}

const Ty *check_array_access(Checker *checker, Expr *call, const Ty *expected)
{
    TyTable *types = checker->types;
    IntrinsicKind kind = call->intrinsic->kind;
    const Ty *array = check_array_argument(checker, call, expected);
    size_t rank = array->extents.count;
    size_t wanted = kind == INTRINSIC_DIM    ? 2
                    : kind == INTRINSIC_FOLD ? 3
                                             : 1 + rank + (kind == INTRINSIC_SET);
    if (array->kind != TY_ARRAY || !check_intrinsic_arity(checker, call, wanted))
        return abandon_operands(checker, call, 1);
    if (kind == INTRINSIC_DIM)
        return check_expr(checker, call->operands.items[1], types->u64);
    if (kind == INTRINSIC_FOLD) {
        const Ty *state = check_expr(checker, call->operands.items[1], expected);
        check_callback(checker, call, rank, ty_closure(types, TYS(state, ty_inner(array)), state));
        return state;
    }
    check_operands(checker, call, 1, rank, types->i64);
    check_operands(checker, call, 1 + rank, kind == INTRINSIC_SET, ty_inner(array));
    return kind == INTRINSIC_SET ? array : ty_inner(array);
}
