/* The typing of array literals and of indexing. */
#include "frontend/check/checker.h"

/* A literal has the extents that it is written with, except where `?` is expected. */
const Ty *check_array_literal(Checker *checker, Expr *literal, const Ty *expected)
{
    TyTable *types = checker->types;
    if (expected && expected->kind == TY_ERROR)
        return abandon_operands(checker, literal, 0);
    TyList extents = ty_list(types, literal->shape.count);
    bool fits = expected && expected->kind == TY_ARRAY && expected->extents.count == extents.count;
    for (size_t i = 0; i < extents.count; i++) {
        bool is_dynamic = fits && expected->extents.items[i] == DYNAMIC;
        if (literal->shape.items[i] == 0 && !is_dynamic)
            return checker_fail(checker, literal->site,
                                "an array can be empty only where an extent of `?` is expected");
        extents.items[i] = ty_number(types, is_dynamic ? DYNAMIC : literal->shape.items[i]);
    }
    const Ty *element = fits ? ty_inner(expected) : ty_fresh(types);
    for (size_t i = 0; i < literal->operands.count; i++)
        check_expr(checker, literal->operands.items[i], element);
    shield_from_casts(checker, element);
    return ty_array(types, element, extents);
}

/* ---- Indexing ---- */

static void report_not_array(Checker *checker, const Expr *subject, const Ty *ty)
{
    Diag *diag = site_error(&checker->program->session, subject->site,
                            "cannot index a value of type `%s`: it is not an array",
                            ty_text(checker->types, ty));
    note_hint(diag, ty->kind == TY_STR ? "write `core::intrinsic::str::byte_at(s, i)`"
                    : ty->kind == TY_TUPLE && !ty_is_unit(ty)
                        ? "a tuple's members are `t.0`, `t.1` and so on"
                        : hint_for_missing_semicolon(subject));
}

static void report_index_count(Checker *checker, const Expr *expr, const Ty *array)
{
    size_t rank = array->extents.count;
    size_t given = expr->operands.count - 1;
    Diag *diag =
        site_error(&checker->program->session, expr->site, "`%s` takes %zu %s, got %zu",
                   ty_text(checker->types, array), rank, rank == 1 ? "index" : "indices", given);
    if (given > 0 && given < rank)
        diag_note(diag, (Place){0}, "a row is not a value; write `a[i, j]` rather than `a[i][j]`");
}

static void check_subscript(Checker *checker, Expr *subscript)
{
    const Ty *type = infer_expr(checker, subscript);
    if (type->kind != TY_INTEGER || type == checker->types->i64) {
        expect_type(checker, subscript->site, checker->types->i64, type);
        return;
    }
    Diag *diag =
        site_error(&checker->program->session, subscript->site,
                   "type mismatch: expected `i64`, found `%s`", ty_text(checker->types, type));
    diag_note(diag, (Place){0},
              "an index is an `i64`: write `a[i as i64]`, or count with `0..n as i64`");
}

const Ty *check_index(Checker *checker, Expr *expr)
{
    Expr *subject = expr->operands.items[0];
    const Ty *array =
        require_array(checker, subject, infer_expr(checker, subject), expr->operands.count - 1);
    if (array->kind != TY_ARRAY) {
        if (array->kind != TY_ERROR)
            report_not_array(checker, subject, array);
        return abandon_operands(checker, expr, 1);
    }
    if (expr->operands.count != 1 + array->extents.count) {
        report_index_count(checker, expr, array);
        return abandon_operands(checker, expr, 1);
    }
    for (size_t i = 1; i < expr->operands.count; i++)
        check_subscript(checker, expr->operands.items[i]);
    expr->kind = EXPR_INTRINSIC;
    expr->intrinsic = find_intrinsic("array", "get");
    return ty_inner(array);
}
