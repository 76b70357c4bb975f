/* Checks each body: infers its types, and then applies the defaults and the checks that need the
 * whole body. */
#include "frontend/check/checker.h"

static void apply_default(Checker *checker, unsigned bounds, const Ty *fallback)
{
    for (size_t i = 0; i < checker->obligations.count; i++) {
        const Ty *ty = ty_resolve(checker->types, checker->obligations.items[i].type);
        if (ty->kind == TY_VARIABLE && (ty->variable->bounds & bounds))
            ty->variable->binding = fallback;
    }
}

/* A regional record that was inferred to be neither flex nor rigid defaults to rigid. */
static void default_to_rigid(Checker *checker)
{
    for (size_t i = 0; i < checker->function->expressions.count; i++) {
        const Expr *expr = checker->function->expressions.items[i];
        if (expr->kind != EXPR_CONSTRUCT || expr->type->kind != TY_NULLABLE)
            continue;
        const Ty *pointer = ty_resolve(checker->types, ty_inner(expr->type));
        if (pointer->kind == TY_VARIABLE)
            pointer->variable->binding = pointer->variable->record;
    }
}

/* `flag * 2` fails two bounds for one reason, so a type is reported once on each line. */
static void check_obligations(Checker *checker)
{
    Map reported = {0};
    for (size_t i = 0; i < checker->obligations.count; i++) {
        Obligation obligation = checker->obligations.items[i];
        const Ty *ty = ty_resolve(checker->types, obligation.type);
        if (ty_implements(checker->program, ty, obligation.trait))
            continue;
        int64_t line = site_place(obligation.site).line;
        if (map_get_int(&reported, ty) != line)
            check_bound(checker->program, ty, obligation.trait, obligation.site);
        map_put_int(&reported, ty, line);
    }
    map_free(&reported);
}

/* Resolves the variables in the expression's types. Returns the TyContent flags of those types. */
static unsigned finalize_types(Checker *checker, Expr *expr)
{
    expr->type = ty_resolve(checker->types, expr->type);
    unsigned content = expr->type->content;
    for (size_t i = 0; i < expr->type_arguments.count; i++) {
        expr->type_arguments.items[i] = ty_resolve(checker->types, expr->type_arguments.items[i]);
        content |= expr->type_arguments.items[i]->content;
    }
    return content;
}

/* Completes "a flex value cannot be ..."; NULL if all is well. */
static const char *flex_misuse(const Expr *expr)
{
    for (size_t i = 0; i < expr->type_arguments.count; i++) {
        if (expr->type_arguments.items[i]->content & HOLDS_FLEX)
            return "a type argument";
    }
    if (!(expr->type->content & HOLDS_FLEX))
        return NULL;
    if (expr->is_captured)
        return "captured by a closure";
    if (expr->kind == EXPR_REGION)
        return "the result of a region before its type is known";
    const Ty *ty = expr->type->kind == TY_NULLABLE ? ty_inner(expr->type) : expr->type;
    if (ty->kind == TY_FLEX && !(ty_inner(ty)->content & HOLDS_FLEX))
        return NULL;
    return ty->kind == TY_TUPLE     ? "put in a tuple"
           : ty->kind == TY_CLOSURE ? "passed to or returned by a closure"
                                    : "stored in a record or an array";
}

static void check_cast_is_allowed(Checker *checker, const Expr *cast)
{
    Program *program = checker->program;
    const Ty *from = cast->operands.items[0]->type;
    if (from->kind == TY_CHAR ? ty_has_bound(program, cast->type, BOUND_INTEGRAL)
                              : ty_has_bound(program, from, BOUND_NUM) &&
                                    ty_has_bound(program, cast->type, BOUND_NUM))
        return;
    Diag *diag = site_error(&program->session, cast->site, "cannot cast `%s` to `%s`",
                            ty_text(checker->types, from), ty_text(checker->types, cast->type));
    if (from->kind == TY_PARAMETER || cast->type->kind == TY_PARAMETER)
        diag_note(diag, (Place){0}, "the bound `Num` is not satisfied by this generic");
    else if (from->kind == TY_BOOL)
        note_hint(diag, "write `if b { 1 } else { 0 }`");
}

static void report_uninferred(Checker *checker, const Expr *expr)
{
    for (size_t i = 0; expr->kind == EXPR_FUNCTION && i < expr->type_arguments.count; i++) {
        const Generic *generic = expr->function->generics.items[i];
        if (!generic->is_extent || !(expr->type_arguments.items[i]->content & HOLDS_VARIABLE))
            continue;
        const char *name = expr->function->name.text;
        Diag *diag = site_error(&checker->program->session, expr->site,
                                "cannot infer the extent `%s` of `%s`", generic->name.text, name);
        diag_note(diag, (Place){0},
                  "it is inferred only where it is an extent by itself; write it in `%s<..>`",
                  name);
        return;
    }
    fail_unknown_type(checker, expr->site);
}

static void finalize_expressions(Checker *checker, bool is_valid)
{
    bool flex_is_valid = true;
    for (size_t i = 0; i < checker->function->expressions.count; i++) {
        Expr *expr = checker->function->expressions.items[i];
        unsigned content = finalize_types(checker, expr);
        if (is_valid && checker->types->has_overflowed)
            checker_fail(checker, expr->site, "the type of this expression is too large");
        else if (is_valid && (content & HOLDS_VARIABLE))
            report_uninferred(checker, expr);
        is_valid &= !checker->types->has_overflowed && !(content & (HOLDS_VARIABLE | HOLDS_ERROR));

        const char *misuse = flex_is_valid ? flex_misuse(expr) : NULL;
        if (misuse)
            checker_fail(checker, expr->site, "a flex value cannot be %s", misuse);
        flex_is_valid &= !misuse;
        if (expr->kind == EXPR_INTEGER || expr->kind == EXPR_FLOAT)
            check_literal_fits(checker->program, expr, expr->type);
        else if (expr->kind == EXPR_CAST)
            check_cast_is_allowed(checker, expr);
        else if (expr->kind == EXPR_PRINT && is_valid)
            check_print_arguments(checker->program, expr,
                                  generics_as_types(checker->program, checker->scope.generics));
    }
}

void check_body(Program *program, Function *function)
{
    size_t earlier_errors = program->session.error_count;
    Checker checker = {.program = program,
                       .types = &program->types,
                       .function = function,
                       .scope = function_scope(function),
                       .in_region = function->is_regional};
    checker.scope.locals = &checker.visible;
    program->types.has_overflowed = false;
    for (size_t i = 0; i < function->parameters.count; i++)
        bind_local(&checker, function->parameters.items[i], function->parameters.items[i]->type, 0);
    if (function->body)
        check_expr(&checker, function->body, function->result);
    map_free(&checker.visible);

    check_untyped_arrays(&checker);
    apply_default(&checker, BOUND_FLOATING_POINT, program->types.f64);
    apply_default(&checker, BOUND_NUM, program->types.i64);
    default_to_rigid(&checker);
    if (program->session.error_count == earlier_errors)
        check_equations(&checker);
    check_obligations(&checker);
    bool is_valid = program->session.error_count == earlier_errors;
    finalize_expressions(&checker, is_valid && !checker.has_met_error);
    if (program->types.has_overflowed && program->session.error_count == 0)
        checker_fail(&checker, function->name.site, "a type in this function is too large");
}

void program_check_bodies(Program *program)
{
    for (size_t i = 0; i < program->functions.count; i++) {
        if (i + 1 < program->functions.count)
            function_prefetch(program->functions.items[i + 1]);
        check_body(program, program->functions.items[i]);
    }
}
