/* The checker's bookkeeping, and what it does once it has walked a body. */
#include "frontend/checker.h"

const Ty *checker_fail(Checker *checker, Site site, const char *format, ...)
{
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&message, format, arguments);
    va_end(arguments);
    site_error(&checker->program->session, site, "%s", text_string(&message));
    text_free(&message);
    return checker->types->error;
}

const Ty *fail_unknown_type(Checker *checker, Site site)
{
    return checker_fail(checker, site,
                        "cannot infer the type of this expression; add a type annotation");
}

static void explain_mismatch(TyTable *types, Diag *diag, const Ty *expected, const Ty *found)
{
    const char *hint = NULL;
    if (ty_freeze(types, expected) == ty_freeze(types, found))
        hint = found->content & HOLDS_FLEX
                   ? "a flex value cannot be used as a rigid one, or stored in anything but a link"
                   : "a rigid value cannot become flex again";
    else if (ty_is_unit(expected))
        hint = "a `;` does not discard a block's last value; end the block with `()`";
    else if (found->kind == TY_CLOSURE && closure_result(found) == expected)
        hint = "a call with too few arguments gives a closure over the rest";
    else if ((expected->kind == TY_INTEGER || expected->kind == TY_FLOAT) &&
             (found->kind == TY_INTEGER || found->kind == TY_FLOAT))
        hint = "numbers are never converted implicitly; use `as`";
    if (hint)
        diag_note(diag, (Place){0}, "%s", hint);
}

bool expect_type(Checker *checker, Site site, const Ty *expected, const Ty *found)
{
    TyTable *types = checker->types;
    checker->has_met_error |= ((expected->content | found->content) & HOLDS_ERROR) != 0;
    if (ty_unify(types, expected, found))
        return true;
    Diag *diag =
        site_error(&checker->program->session, site, "type mismatch: expected `%s`, found `%s`",
                   ty_text(types, expected), ty_text(types, found));
    explain_mismatch(types, diag, ty_resolve(types, expected), ty_resolve(types, found));
    return false;
}

void require_trait(Checker *checker, const Ty *ty, const TraitDecl *trait, Site site)
{
    ty = ty_resolve(checker->types, ty);
    if (ty->kind == TY_VARIABLE)
        ty->variable->bounds |= implied_bounds(trait);
    PROGRAM_PUSH(checker->program, &checker->obligations, (Obligation){ty, trait, site});
}

void require_bound(Checker *checker, const Ty *ty, BuiltinBound bound, Site site)
{
    require_trait(checker, ty, builtin_trait(checker->program, bound), site);
}

const Ty *check_annotation(Checker *checker, const TypeExpr *written)
{
    const Ty *ty =
        ty_resolve(checker->types, resolve_type(checker->program, checker->scope, written));
    return check_well_formed(checker->program, ty, written->site) ? ty : checker->types->error;
}

TyList instantiate_generics(Checker *checker, GenericVec generics, size_t skipped,
                            TypeExprVec written, Site site)
{
    if (skipped + written.count > generics.count)
        checker_fail(checker, site, "this expects %zu type argument(s), got %zu",
                     generics.count - skipped, written.count);
    TyList arguments = ty_list(checker->types, generics.count);
    for (size_t i = 0; i < generics.count; i++) {
        bool is_written = i >= skipped && i - skipped < written.count;
        arguments.items[i] = is_written ? check_annotation(checker, written.items[i - skipped])
                                        : ty_fresh(checker->types);
        for (size_t j = 0; j < generics.items[i]->bounds.count; j++)
            require_trait(checker, arguments.items[i], generics.items[i]->bounds.items[j], site);
    }
    return arguments;
}

/* ---- Scopes ---- */

void bind_local(Checker *checker, Local *local, const Ty *type, size_t since)
{
    Local *other = local->shadowed = find_local(checker, local->name.text);
    if (other && other->position >= since)
        report_duplicate(&checker->program->session, local->name.text, local->name.site,
                         other->name.site);
    local->type = type;
    local->lambda_depth = checker->lambdas.count;
    local->position = checker->locals.count;
    PROGRAM_PUSH(checker->program, &checker->locals, local);
    map_put(&checker->visible, local->name.text, local);
}

void unbind_locals(Checker *checker, size_t count)
{
    while (checker->locals.count > count) {
        const Local *local = vec_pop(&checker->locals);
        map_put(&checker->visible, local->name.text, local->shadowed);
    }
}

Local *find_local(const Checker *checker, const char *name)
{
    return map_get(&checker->visible, name);
}

/* ---- After the walk ---- */

static void apply_default(Checker *checker, unsigned bounds, const Ty *fallback)
{
    for (size_t i = 0; i < checker->obligations.count; i++) {
        const Ty *ty = ty_resolve(checker->types, checker->obligations.items[i].type);
        if (ty->kind == TY_VARIABLE && (ty->variable->bounds & bounds))
            ty->variable->binding = fallback;
    }
}

/* A regional record whose state nothing decided is rigid. */
static void default_states(Checker *checker)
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

/* Returns what the expression's types hold. */
static unsigned settle_types(Checker *checker, Expr *expr)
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
}

static void settle_expressions(Checker *checker, bool is_sound)
{
    bool flex_is_sound = true;
    for (size_t i = 0; i < checker->function->expressions.count; i++) {
        Expr *expr = checker->function->expressions.items[i];
        unsigned content = settle_types(checker, expr);
        if (is_sound && checker->types->has_overflowed)
            checker_fail(checker, expr->site, "the type of this expression is too large");
        else if (is_sound && (content & HOLDS_VARIABLE))
            fail_unknown_type(checker, expr->site);
        is_sound &= !checker->types->has_overflowed && !(content & (HOLDS_VARIABLE | HOLDS_ERROR));

        const char *misuse = flex_is_sound ? flex_misuse(expr) : NULL;
        if (misuse)
            checker_fail(checker, expr->site, "a flex value cannot be %s", misuse);
        flex_is_sound &= !misuse;
        if (expr->kind == EXPR_INTEGER || expr->kind == EXPR_FLOAT)
            check_literal_fits(checker->program, expr, expr->type);
        else if (expr->kind == EXPR_CAST)
            check_cast_is_allowed(checker, expr);
    }
}

static void check_body(Program *program, Function *function)
{
    size_t earlier_errors = program->session.error_count;
    Checker checker = {.program = program,
                       .types = &program->types,
                       .function = function,
                       .scope = function_scope(function),
                       .in_region = function->is_regional};
    program->types.has_overflowed = false;
    for (size_t i = 0; i < function->parameters.count; i++)
        bind_local(&checker, function->parameters.items[i], function->parameters.items[i]->type, 0);
    if (function->body)
        check_expr(&checker, function->body, function->result);
    map_free(&checker.visible);

    apply_default(&checker, BOUND_FLOATING_POINT, program->types.f64);
    apply_default(&checker, BOUND_NUM, program->types.i64);
    default_states(&checker);
    check_obligations(&checker);
    bool is_sound = program->session.error_count == earlier_errors;
    settle_expressions(&checker, is_sound && !checker.has_met_error);
    if (program->types.has_overflowed && program->session.error_count == 0)
        checker_fail(&checker, function->name.site, "a type in this function is too large");
}

void program_check_bodies(Program *program)
{
    for (size_t i = 0; i < program->functions.count; i++)
        check_body(program, program->functions.items[i]);
}
