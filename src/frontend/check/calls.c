/* What a reference means, and the typing of calls of functions, methods and closures. */
#include "frontend/check/checker.h"

/* ---- Locals ---- */

static Local *referenced_local(const Checker *checker, const Reference *reference)
{
    bool is_bare = reference->path.segments.count == 1 && reference_is_plain(reference);
    return is_bare ? find_local(checker, reference->path.segments.items[0]) : NULL;
}

static void capture(Checker *checker, Expr *lambda, Local *local)
{
    for (size_t i = 0; i < lambda->captures.count; i++) {
        if (lambda->captures.items[i] == local)
            return;
    }
    PROGRAM_PUSH(checker->program, &lambda->captures, local);
}

static const Ty *use_local(Checker *checker, Expr *expr, Local *local)
{
    expr->kind = EXPR_LOCAL;
    expr->local = local;
    expr->is_captured = local->lambda_depth < checker->lambdas.count;
    for (size_t i = local->lambda_depth; i < checker->lambdas.count; i++)
        capture(checker, checker->lambdas.items[i], local);
    return local->type;
}

/* ---- Constants ---- */

const Ty *use_constant(Checker *checker, Expr *expr, Path path)
{
    const Generic *generic =
        path.segments.count == 1 ? find_generic(checker->scope, path.segments.items[0]) : NULL;
    if (generic && generic->is_extent) {
        expr->kind = EXPR_EXTENT;
        expr->index = generic->index;
        return checker->types->i64;
    }
    Constant *constant =
        resolve_path(checker->program, checker->scope.module, path, SPACE_CONSTANT).constant;
    if (!constant)
        return NULL;
    const Ty *type = resolve_constant(checker->program, constant, path.site);
    expr->kind = EXPR_CONSTANT;
    expr->bits = constant->bits;
    return type;
}

/* ---- Finding functions ---- */

static bool takes_self(const Function *function)
{
    return function && function->parameters.count > 0 &&
           strcmp(function->parameters.items[0]->name.text, "self") == 0;
}

/* The method of that name among the traits that `ty` implements. Reports it as ambiguous if there
 * are two. */
static Function *find_trait_method(Checker *checker, const Ty *ty, const char *name, Site site,
                                   bool needs_self)
{
    Program *program = checker->program;
    Function *found = NULL;
    FunctionVec methods = *trait_methods_named(program, name);
    for (size_t i = 0; i < methods.count; i++) {
        Function *method = methods.items[i];
        const TraitDecl *trait = method->trait;
        if ((needs_self && !takes_self(method)) || !ty_implements(program, ty, trait))
            continue;
        if (found) {
            checker_fail(checker, site, "`%s` is ambiguous: both `%s::%s` and `%s::%s` apply", name,
                         found->trait->name.text, name, trait->name.text, name);
            break;
        }
        found = method;
    }
    return found;
}

/* Makes `expr` refer to an instance of `function`. `owner` is the type before the `::` in its path,
 * or NULL. */
static void choose_function(Checker *checker, Expr *expr, Function *function, const Ty *owner,
                            TypeExprVec written)
{
    expr->kind = EXPR_FUNCTION;
    expr->function = function;
    expr->type_arguments = instantiate_generics(checker, function->generics,
                                                function->trait != NULL, written, expr->site);
    if (owner)
        expect_type(
            checker, expr->site,
            ty_substitute(checker->types, function_scope(function).self, expr->type_arguments),
            owner);
}

/* The type before the last `::`, if it is one. */
static const Ty *owner_type(Checker *checker, const Reference *reference, PathMeaning meaning,
                            TypeExprVec written)
{
    if (meaning.kind == MEANS_METHOD)
        return instantiate_type(checker, meaning, written, reference->path.site);
    NameVec segments = reference->path.segments;
    const Ty *simple = segments.count == 2 ? resolve_simple_type(checker->program, checker->scope,
                                                                 segments.items[0])
                                           : NULL;
    return simple && (!meaning.kind || simple->kind == TY_PARAMETER) ? simple : NULL;
}

/* Makes `expr` an EXPR_FUNCTION or an EXPR_INTRINSIC, if that is what the reference names. */
static bool resolve_function(Checker *checker, Expr *expr, Reference *reference)
{
    Program *program = checker->program;
    PathMeaning meaning =
        resolve_path(program, checker->scope.module, reference->path, SPACE_FUNCTION);
    bool arguments_come_last = reference->arguments_after == reference->path.segments.count;
    TypeExprVec none = {0};
    const Ty *owner =
        owner_type(checker, reference, meaning, arguments_come_last ? none : reference->arguments);
    Function *function = meaning.function;
    if (owner) {
        const char *name = meaning.name ? meaning.name : vec_last(&reference->path.segments);
        function = owner->record ? find_name(program, owner->record, SPACE_FUNCTION, name) : NULL;
        if (!function)
            function = find_trait_method(checker, owner, name, reference->path.site, false);
    }
    if (!function && !meaning.intrinsic)
        return false;
    if (!arguments_come_last && reference->arguments.count > 0 && meaning.kind != MEANS_METHOD)
        checker_fail(checker, reference->path.site,
                     "type arguments go after the name of a function or a record");
    expr->reference = reference;
    if (function) {
        choose_function(checker, expr, function, owner,
                        arguments_come_last ? reference->arguments : none);
    } else {
        expr->kind = EXPR_INTRINSIC;
        expr->intrinsic = meaning.intrinsic;
    }
    return true;
}

/* ---- Applying them ---- */

/* Checks the operands from `first` on against `parameters`, and returns the result, or a closure
 * over the parameters that are left. */
static const Ty *apply(Checker *checker, Expr *call, size_t first, TyList parameters,
                       const Ty *result)
{
    size_t given = call->operands.count - first;
    for (size_t i = 0; i < given; i++)
        check_expr(checker, call->operands.items[first + i], parameters.items[i]);
    if (given == parameters.count)
        return result;
    return ty_closure(checker->types, (TyList){parameters.items + given, parameters.count - given},
                      result);
}

static const Ty *fail_argument_count(Checker *checker, Expr *call, size_t first, const char *name,
                                     size_t wanted)
{
    checker_fail(checker, call->site, "`%s` expects %zu argument(s), got %zu", name, wanted,
                 call->operands.count - first);
    return abandon_operands(checker, call, first);
}

static void check_regional_call(Checker *checker, const Expr *call)
{
    if (call->function->is_regional && !call->is_call)
        checker_fail(checker, call->site,
                     "a regional function cannot be applied partially or used as a value");
    else if (call->function->is_regional && !checker->in_region)
        checker_fail(checker, call->site, "cannot call a regional function outside of a region");
}

static const Ty *call_function(Checker *checker, Expr *call, const Ty *expected)
{
    const Function *function = call->function;
    TyList parameters = function_parameters(checker->program, function, call->type_arguments);
    const Ty *result = ty_substitute(checker->types, function->result, call->type_arguments);
    if (call->operands.count > parameters.count)
        return fail_argument_count(checker, call, 0, function->name.text, parameters.count);
    call->is_call = call->operands.count == parameters.count;
    check_regional_call(checker, call);
    if (function->is_regional && !call->is_call)
        return abandon_operands(checker, call, 0);
    if (call->is_call && expected && !expect_type(checker, call->site, expected, result))
        result = checker->types->error;
    return apply(checker, call, 0, parameters, result);
}

static const Ty *call_closure(Checker *checker, Expr *call, const Ty *closure)
{
    const Expr *callee = call->operands.items[0];
    closure = ty_resolve(checker->types, closure);
    if (closure->kind == TY_VARIABLE && closure->variable->bounds == 0)
        fail_unknown_type(checker, callee->site);
    else if (closure->kind != TY_CLOSURE && closure->kind != TY_ERROR)
        note_hint(site_error(&checker->program->session, callee->site,
                             "cannot call a value of type `%s`: it is not a closure",
                             ty_text(checker->types, closure)),
                  closure->kind == TY_ARRAY ? "an index takes brackets: `a[i]`"
                                            : hint_for_missing_semicolon(callee));
    if (closure->kind != TY_CLOSURE)
        return abandon_operands(checker, call, 1);
    TyList parameters = closure_parameters(closure);
    if (call->operands.count - 1 > parameters.count)
        return fail_argument_count(checker, call, 1,
                                   callee->kind == EXPR_LOCAL ? callee->local->name.text
                                                              : ty_text(checker->types, closure),
                                   parameters.count);
    return apply(checker, call, 1, parameters, closure_result(closure));
}

/* The receiver, which has been checked, takes the place of the callee. */
static const Ty *call_method(Checker *checker, Expr *call, Function *method, Expr *receiver)
{
    choose_function(checker, call, method, NULL, (TypeExprVec){0});
    call->operands.items[0] = receiver;
    call->is_call = true;
    check_regional_call(checker, call);
    TyList parameters = function_parameters(checker->program, method, call->type_arguments);
    expect_type(checker, receiver->site, parameters.items[0], receiver->type);
    if (call->operands.count != parameters.count)
        return fail_argument_count(checker, call, 1, method->name.text, parameters.count - 1);
    return apply(checker, call, 1, (TyList){parameters.items + 1, parameters.count - 1},
                 ty_substitute(checker->types, method->result, call->type_arguments));
}

static bool is_number(const Ty *ty)
{
    return ty->kind == TY_INTEGER || ty->kind == TY_FLOAT ||
           (ty->kind == TY_VARIABLE && (ty->variable->bounds & BOUND_NUM));
}

/* What is a method of a number or an array in Rust is an intrinsic here. */
static bool note_intrinsic_for_method(Diag *diag, const Ty *receiver, const char *name)
{
    bool is_array = receiver->kind == TY_ARRAY;
    const char *family = is_array ? "array" : "math";
    if (!is_array && !is_number(receiver))
        return false;
    if (find_intrinsic(family, name))
        diag_note(diag, (Place){0}, "write `%s::%s(x, ..)`", family, name);
    else if (is_array)
        note_hint(diag,
                  strcmp(name, "len") == 0
                      ? "write `array::dim(a, 0) as i64`, or name the extent: `[f64; N]`"
                      : "an array has no methods; use `for`, `array::tabulate` or `array::fold`");
    return diag->notes.count > 0;
}

static const Ty *fail_no_method(Checker *checker, Expr *call, const Ty *receiver)
{
    const SourceToken *name = call->operands.items[0]->member;
    Diag *diag =
        site_error(&checker->program->session, name->site, "no such field or method `%s` in `%s`",
                   name->text.data, ty_text(checker->types, receiver));
    Suggestion suggestion = {.word = name->text};
    suggest_name(checker->program, receiver->record, SPACE_FUNCTION, &suggestion);
    if (!note_intrinsic_for_method(diag, receiver, name->text.data))
        note_suggestion(diag, suggestion);
    FunctionVec methods = *trait_methods_named(checker->program, name->text.data);
    for (size_t i = 0; i < methods.count && !session_is_full(&checker->program->session); i++) {
        if (takes_self(methods.items[i]))
            diag_note(diag, (Place){0}, "`%s` does not implement `%s`, which has that method",
                      ty_text(checker->types, receiver), methods.items[i]->trait->name.text);
    }
    return abandon_operands(checker, call, 1);
}

/* `e.f(x)`: a method, then a trait's method, then a field that holds a closure. */
static const Ty *check_dot_call(Checker *checker, Expr *call)
{
    Program *program = checker->program;
    Expr *callee = call->operands.items[0];
    Expr *receiver = callee->operands.items[0];
    const char *name = callee->member->text.data;
    const Ty *whole = infer_expr(checker, receiver);
    const Ty *plain = ty_without_flex(whole);
    if (plain->kind != TY_VARIABLE && plain->kind != TY_ERROR) {
        Function *method =
            plain->record ? find_name(program, plain->record, SPACE_FUNCTION, name) : NULL;
        if (!takes_self(method))
            method = find_trait_method(checker, plain, name, callee->member->site, true);
        if (method)
            return call_method(checker, call, method, receiver);
        if (!plain->record || !find_name(program, plain->record, SPACE_FIELD, name))
            return fail_no_method(checker, call, plain);
    }
    if (is_number(plain) && find_intrinsic("math", name))
        return fail_no_method(checker, call, plain);
    callee->type = check_member(checker, callee, whole);
    PROGRAM_PUSH(program, &checker->function->expressions, callee);
    return call_closure(checker, call, callee->type);
}

const Ty *check_call(Checker *checker, Expr *call, const Ty *expected)
{
    Expr *callee = call->operands.items[0];
    if (callee->kind == EXPR_PROJECT && callee->member->kind == TOKEN_NAME &&
        !callee->is_parenthesised)
        return check_dot_call(checker, call);
    Reference *reference = callee->kind == EXPR_REFERENCE ? callee->reference : NULL;
    if (!reference || reference->has_fields || callee->is_parenthesised ||
        referenced_local(checker, reference))
        return call_closure(checker, call, check_expr(checker, callee, NULL));
    if (!resolve_function(checker, call, reference)) {
        report_unresolved(checker->program, checker->scope.module, reference->path, SPACE_FUNCTION,
                          "function");
        return abandon_operands(checker, call, 1);
    }
    call->operands = (ExprVec){call->operands.items + 1, call->operands.count - 1, 0};
    return call->intrinsic ? check_intrinsic(checker, call, expected)
                           : call_function(checker, call, expected);
}

/* ---- References that are not called ---- */

static const Ty *function_as_value(Checker *checker, Expr *expr)
{
    if (expr->intrinsic)
        return checker_fail(
            checker, expr->site,
            "an intrinsic cannot be used as a value; call it, or wrap it in a lambda");
    const Function *function = expr->function;
    check_regional_call(checker, expr);
    if (function->is_regional)
        return checker->types->error;
    return ty_closure(checker->types,
                      function_parameters(checker->program, function, expr->type_arguments),
                      ty_substitute(checker->types, function->result, expr->type_arguments));
}

static void report_unknown_variable(Checker *checker, Path path)
{
    Program *program = checker->program;
    const char *name = path.segments.items[0];
    Diag *diag = site_error(&program->session, path.site, "unknown variable `%s`", name);
    if (session_is_full(&program->session) || note_namesake(program, diag, name, SPACE_CONSTANT))
        return;
    if (hint_for_name(name)) {
        note_hint(diag, hint_for_name(name));
        return;
    }
    Suggestion suggestion = {.word = str(name)};
    for (size_t i = checker->locals.count; i-- > 0;)
        suggestion_consider(&suggestion, checker->locals.items[i]->name.text);
    suggest_name(program, checker->scope.module, SPACE_FUNCTION, &suggestion);
    suggest_name(program, checker->scope.module, SPACE_CONSTANT, &suggestion);
    note_suggestion(diag, suggestion);
}

static void report_unknown_constructor(Checker *checker, Path path)
{
    Program *program = checker->program;
    Path head = path;
    head.segments.count--;
    bool is_in_record = head.segments.count > 0 &&
                        resolve_path(program, checker->scope.module, head, SPACE_RECORD).record;
    report_unresolved(program, checker->scope.module, path, SPACE_VARIANT,
                      is_in_record ? "variant" : "type");
}

static void report_alias_as_value(Checker *checker, Path path, const Ty *type)
{
    if (type->kind != TY_ERROR)
        checker_fail(checker, path.site, "`%s` is the type `%s`, which has no constructor",
                     path_text(checker->program, path), ty_text(checker->types, type));
}

const Ty *check_reference(Checker *checker, Expr *expr, const Ty *expected)
{
    Reference *reference = expr->reference;
    Local *local = referenced_local(checker, reference);
    if (local)
        return use_local(checker, expr, local);
    const Ty *constant =
        reference_is_plain(reference) ? use_constant(checker, expr, reference->path) : NULL;
    if (constant)
        return constant;
    if (!reference->has_fields && resolve_function(checker, expr, reference))
        return function_as_value(checker, expr);
    PathMeaning meaning =
        resolve_path(checker->program, checker->scope.module, reference->path, SPACE_VARIANT);
    if (meaning.record || meaning.kind == MEANS_NULLABLE_CASE)
        return check_constructor(checker, expr, meaning, expected);
    if (meaning.kind == MEANS_ALIAS)
        report_alias_as_value(checker, reference->path, meaning.alias->type);
    else if (reference->path.segments.count == 1 && !reference->has_fields && !meaning.kind)
        report_unknown_variable(checker, reference->path);
    else
        report_unknown_constructor(checker, reference->path);
    return abandon_operands(checker, expr, 0);
}
