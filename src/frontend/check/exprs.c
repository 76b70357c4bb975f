/* The typing rules of expressions, other than references and calls. */
#include "frontend/check/checker.h"

const Ty *infer_expr(Checker *checker, Expr *expr)
{
    return ty_resolve(checker->types, check_expr(checker, expr, NULL));
}

const Ty *abandon_operands(Checker *checker, Expr *expr, size_t first)
{
    for (size_t i = first; i < expr->operands.count; i++)
        check_expr(checker, expr->operands.items[i], checker->types->error);
    return checker->types->error;
}

static const Ty *or_fresh(Checker *checker, const Ty *expected)
{
    return expected ? expected : ty_fresh(checker->types);
}

static const Ty *written_or_expected(Checker *checker, const TypeExpr *written, const Ty *expected)
{
    return written ? check_annotation(checker, written) : or_fresh(checker, expected);
}

/* The type to expect of part `index`, if `expected` is a `kind` with `count` parts. */
static const Ty *expected_part(const Ty *expected, TyKind kind, size_t count, size_t index)
{
    if (expected && expected->kind == TY_ERROR)
        return expected;
    bool fits = expected && expected->kind == kind && expected->arguments.count == count;
    return fits ? expected->arguments.items[index] : NULL;
}

static const Ty *check_number(Checker *checker, const Expr *literal)
{
    const Ty *ty = ty_fresh(checker->types);
    require_bound(checker, ty, literal->kind == EXPR_FLOAT ? BOUND_FLOATING_POINT : BOUND_INTEGRAL,
                  literal->site);
    return ty;
}

static const Ty *check_tuple(Checker *checker, Expr *tuple, const Ty *expected)
{
    TyList types = ty_list(checker->types, tuple->operands.count);
    for (size_t i = 0; i < types.count; i++)
        types.items[i] = check_expr(checker, tuple->operands.items[i],
                                    expected_part(expected, TY_TUPLE, types.count, i));
    return ty_tuple(checker->types, types);
}

/* Whether the arguments can be printed is checked at the end. */
static const Ty *check_print(Checker *checker, Expr *print)
{
    for (size_t i = 0; i < print->operands.count; i++)
        check_expr(checker, print->operands.items[i], NULL);
    return checker->types->unit;
}

/* ---- Control ---- */

static const Ty *check_block(Checker *checker, Expr *block, const Ty *expected)
{
    size_t outer_count = checker->locals.count;
    const Ty *type = checker->types->unit;
    for (size_t i = 0; i < block->operands.count; i++) {
        Expr *expr = block->operands.items[i];
        size_t count = checker->locals.count;
        type = check_expr(checker, expr, i + 1 == block->operands.count ? expected : NULL);
        if (expr->kind == EXPR_LET && !expr->is_parenthesised)
            check_pattern(checker, expr->pattern, expr->operands.items[0]->type, count);
    }
    unbind_locals(checker, outer_count);
    return type;
}

/* The enclosing block binds the pattern's names; see check_block(). */
static const Ty *check_let(Checker *checker, Expr *let)
{
    check_expr(checker, let->operands.items[0],
               let->annotation ? check_annotation(checker, let->annotation) : NULL);
    return checker->types->unit;
}

static const Ty *check_if(Checker *checker, Expr *expr, const Ty *expected)
{
    Expr **parts = expr->operands.items;
    check_expr(checker, parts[0], checker->types->boolean);
    if (expr->operands.count == 3)
        return check_expr(checker, parts[2], check_expr(checker, parts[1], expected));
    if (expected && !ty_unify(checker->types, expected, checker->types->unit)) {
        checker_fail(checker, expr->site,
                     "type mismatch: expected `%s`, found `unit`, as this `if` has no `else`",
                     ty_text(checker->types, expected));
        return abandon_operands(checker, expr, 1);
    }
    return check_expr(checker, parts[1], checker->types->unit);
}

static const Ty *check_match(Checker *checker, Expr *match, const Ty *expected)
{
    const Ty *subject = infer_expr(checker, match->operands.items[0]);
    const Ty *result = or_fresh(checker, expected);
    bool is_valid = !(subject->content & HOLDS_ERROR);
    for (size_t i = 0; i < match->arms.count; i++) {
        Arm *arm = &match->arms.items[i];
        size_t outer_count = checker->locals.count;
        is_valid &= check_pattern(checker, arm->pattern, subject, outer_count);
        if (arm->guard)
            check_expr(checker, arm->guard, checker->types->boolean);
        check_expr(checker, arm->body, result);
        unbind_locals(checker, outer_count);
    }
    if (is_valid)
        check_coverage(checker->program, match, subject);
    return result;
}

/* Checks the initial values of a loop's `count` state variables, and returns the state's type. */
static const Ty *check_loop_state(Checker *checker, Expr *loop, size_t count, const Ty *expected)
{
    TyList types = ty_list(checker->types, count);
    for (size_t i = 0; i < count; i++) {
        const TypeExpr *written = loop->locals.items[i]->annotation;
        const Ty *part = count == 1 ? expected : expected_part(expected, TY_TUPLE, count, i);
        types.items[i] = check_expr(checker, loop->operands.items[i],
                                    written ? check_annotation(checker, written) : part);
    }
    return count == 1 ? types.items[0] : ty_tuple(checker->types, types);
}

static void bind_loop_state(Checker *checker, Expr *loop, size_t count)
{
    size_t outer_count = checker->locals.count;
    for (size_t i = 0; i < count; i++)
        bind_local(checker, loop->locals.items[i], loop->operands.items[i]->type, outer_count);
}

static const Ty *check_while(Checker *checker, Expr *loop, const Ty *expected)
{
    size_t count = loop->locals.count;
    size_t outer_count = checker->locals.count;
    const Ty *state = check_loop_state(checker, loop, count, expected);
    bind_loop_state(checker, loop, count);
    check_expr(checker, loop->operands.items[count], checker->types->boolean);
    check_expr(checker, loop->operands.items[count + 1], state);
    unbind_locals(checker, outer_count);
    return state;
}

/* Returns the counter's type. */
static const Ty *check_range(Checker *checker, const TypeExpr *written, Expr *lower, Expr *upper)
{
    const Ty *type =
        check_expr(checker, lower, written ? check_annotation(checker, written) : NULL);
    type = check_expr(checker, upper, type);
    require_bound(checker, type, BOUND_INTEGRAL, site_join(lower->site, upper->site));
    shield_from_casts(checker, type);
    return type;
}

/* A body that gives a value was most likely meant to update a variable. */
static void check_stateless_body(Checker *checker, Expr *body)
{
    const Ty *type = infer_expr(checker, body);
    bool is_number = type->kind == TY_VARIABLE && (type->variable->bounds & BOUND_NUM);
    if (!is_number && ty_unify(checker->types, type, checker->types->unit))
        return;
    Site site = body->operands.count > 0 ? vec_last(&body->operands)->site : body->site;
    note_hint(site_error(&checker->program->session, site,
                         "type mismatch: expected `unit`, found `%s`, as this `for` has no state",
                         ty_text(checker->types, type)),
              "name what the loop carries, as in `for [sum = 0] (i in 0..n) { sum + i }`, or end "
              "the body with `()`");
}

static const Ty *check_for(Checker *checker, Expr *loop, const Ty *expected)
{
    size_t count = loop->locals.count - 1;
    size_t outer_count = checker->locals.count;
    const Ty *state = check_loop_state(checker, loop, count, expected);
    shield_from_casts(checker, state);
    const Ty *counter = check_range(checker, vec_last(&loop->locals)->annotation,
                                    loop->operands.items[count], loop->operands.items[count + 1]);
    bind_loop_state(checker, loop, count);
    bind_local(checker, vec_last(&loop->locals), counter, outer_count);
    if (count == 0)
        check_stateless_body(checker, vec_last(&loop->operands));
    else
        check_expr(checker, vec_last(&loop->operands), state);
    unbind_locals(checker, outer_count);
    return state;
}

static const Ty *check_region(Checker *checker, Expr *region)
{
    bool was_in_region = checker->in_region;
    if (was_in_region)
        checker_fail(checker, region->site,
                     "cannot open a nested region: `regional { }` is already inside one");
    checker->in_region = true;
    const Ty *result = infer_expr(checker, region->operands.items[0]);
    checker->in_region = was_in_region;
    return was_in_region ? checker->types->error : ty_freeze(checker->types, result);
}

static const Ty *check_lambda(Checker *checker, Expr *lambda, const Ty *expected)
{
    size_t count = lambda->locals.count;
    size_t outer_count = checker->locals.count;
    bool was_in_region = checker->in_region;
    checker->in_region = false;
    PROGRAM_PUSH(checker->program, &checker->lambdas, lambda);

    TyList parameters = ty_list(checker->types, count);
    for (size_t i = 0; i < count; i++) {
        Local *parameter = lambda->locals.items[i];
        parameters.items[i] = written_or_expected(
            checker, parameter->annotation, expected_part(expected, TY_CLOSURE, count + 1, i));
        bind_local(checker, parameter, parameters.items[i], outer_count);
    }
    const Ty *result = written_or_expected(checker, lambda->annotation,
                                           expected_part(expected, TY_CLOSURE, count + 1, count));
    check_expr(checker, lambda->operands.items[0], result);

    checker->lambdas.count--;
    checker->in_region = was_in_region;
    unbind_locals(checker, outer_count);
    return ty_closure(checker->types, parameters, result);
}

/* ---- Operators ---- */

static const Ty *check_binary(Checker *checker, Expr *expr)
{
    Operator operator = expr->operator;
    bool is_logical = operator == OPERATOR_AND || operator == OPERATOR_OR;
    const Ty *boolean = checker->types->boolean;
    const Ty *left = check_expr(checker, expr->operands.items[0], is_logical ? boolean : NULL);
    check_expr(checker, expr->operands.items[1], left);
    if (!is_logical)
        require_bound(checker, left,
                      operator <= OPERATOR_REMAINDER     ? BOUND_NUM
                      : operator <= OPERATOR_SHIFT_RIGHT ? BOUND_INTEGRAL
                      : operator <= OPERATOR_UNEQUAL     ? BOUND_PARTIAL_EQ
                                                         : BOUND_PARTIAL_ORD,
                      expr->site);
    return operator >= OPERATOR_AND ? boolean : left;
}

static const Ty *check_negation(Checker *checker, Expr *expr)
{
    const Ty *type = check_expr(checker, expr->operands.items[0], NULL);
    require_bound(checker, type, BOUND_NUM, expr->site);
    return type;
}

/* An operand whose type is still unknown takes the target type, which is how a literal is given
 * one. Whether the cast is allowed is checked at the end. */
static const Ty *check_cast(Checker *checker, Expr *cast)
{
    const Ty *from = infer_expr(checker, cast->operands.items[0]);
    const Ty *to = check_annotation(checker, cast->annotation);
    bool adopts = from->kind == TY_VARIABLE && !from->variable->ignores_casts;
    for (unsigned bound = 1; adopts && bound <= BOUND_PTR_LIKE; bound <<= 1)
        adopts = !(from->variable->bounds & bound) || ty_has_bound(checker->program, to, bound);
    if (adopts)
        expect_type(checker, cast->site, to, from);
    return to;
}

/* ---- Fields ---- */

bool check_field_is_visible(Checker *checker, const Record *record, size_t index, Site site)
{
    const Field *field = &record->variants.items[0].fields.items[index];
    const Module *module = checker->function->module;
    while (module && module != record->module)
        module = module->parent;
    if (module || field->is_public)
        return true;
    Session *session = &checker->program->session;
    const char *name =
        field->name.text ? field->name.text : arena_format(&session->arena, "%zu", index);
    Diag *diag =
        site_error(session, site, "field `%s` of `%s` is private", name, record->name.text);
    diag_note(diag, site_place(field->name.site), "write `pub` before it to use it here");
    return false;
}

static const Ty *fail_no_field(Checker *checker, const Expr *expr, const Ty *whole)
{
    Diag *diag =
        site_error(&checker->program->session, expr->member->site, "no such field `%.*s` in `%s`",
                   STR_ARG(expr->member->text), ty_text(checker->types, whole));
    Suggestion suggestion = {.word = expr->member->text};
    if (whole->record)
        suggest_name(checker->program, whole->record, SPACE_FIELD, &suggestion);
    note_suggestion(diag, suggestion);
    return checker->types->error;
}

const Ty *check_member(Checker *checker, Expr *expr, const Ty *whole)
{
    const Ty *plain = ty_without_flex(whole);
    if (plain->kind == TY_ERROR)
        return plain;
    if (plain->kind != TY_TUPLE && (plain->kind != TY_RECORD || plain->record->is_enum)) {
        Diag *diag = site_error(&checker->program->session, expr->site,
                                "cannot access a field of `%s`", ty_text(checker->types, whole));
        if (plain->kind == TY_VARIABLE || plain->kind == TY_RECORD)
            diag_note(diag, (Place){0},
                      plain->record ? "an enum is opened by `match`"
                                    : "the type must be known here; add a type annotation");
        return checker->types->error;
    }
    const SourceToken *member = expr->member;
    expr->index = member->kind == TOKEN_INTEGER && !member->overflows ? member->value : SIZE_MAX;
    if (plain->kind == TY_TUPLE)
        return expr->index < plain->arguments.count ? plain->arguments.items[expr->index]
                                                    : fail_no_field(checker, expr, plain);
    const Variant *only = &plain->record->variants.items[0];
    const Field *named = find_name(checker->program, plain->record, SPACE_FIELD, member->text.data);
    if (named)
        expr->index = (size_t)(named - only->fields.items);
    if (expr->index >= only->fields.count)
        return fail_no_field(checker, expr, plain);
    check_field_is_visible(checker, plain->record, expr->index, member->site);
    return ty_of_field(checker->types, whole, &only->fields.items[expr->index]);
}

static const Ty *check_assignment(Checker *checker, Expr *expr)
{
    const Ty *target = infer_expr(checker, expr->operands.items[0]);
    const Ty *link = target->kind == TY_FLEX || target->kind == TY_ERROR
                         ? check_member(checker, expr, target)
                         : checker_fail(checker, expr->operands.items[0]->site,
                                        "assignment target must be a flex record");
    if (link->kind != TY_ERROR &&
        !ty_inner(target)->record->variants.items[0].fields.items[expr->index].is_link)
        link = checker_fail(checker, expr->member->site, "cannot assign to an immutable field");
    check_expr(checker, expr->operands.items[1], link);
    return checker->types->unit;
}

/* ---- Dispatch ---- */

static const Ty *check_by_kind(Checker *checker, Expr *expr, const Ty *expected)
{
    TyTable *types = checker->types;
    switch (expr->kind) {
    case EXPR_INTEGER:
    case EXPR_FLOAT:
        return check_number(checker, expr);
    case EXPR_CHAR:
        return types->character;
    case EXPR_STRING:
        return types->string;
    case EXPR_BOOL:
        return types->boolean;
    case EXPR_TUPLE:
        return check_tuple(checker, expr, expected);
    case EXPR_ARRAY:
        return check_array_literal(checker, expr, expected);
    case EXPR_BLOCK:
        return check_block(checker, expr, expected);
    case EXPR_IF:
        return check_if(checker, expr, expected);
    case EXPR_LET:
        return check_let(checker, expr);
    case EXPR_MATCH:
        return check_match(checker, expr, expected);
    case EXPR_WHILE:
        return check_while(checker, expr, expected);
    case EXPR_FOR:
        return check_for(checker, expr, expected);
    case EXPR_REGION:
        return check_region(checker, expr);
    case EXPR_LAMBDA:
        return check_lambda(checker, expr, expected);
    case EXPR_NEGATE:
        return check_negation(checker, expr);
    case EXPR_NOT:
        return check_expr(checker, expr->operands.items[0], types->boolean);
    case EXPR_BINARY:
        return check_binary(checker, expr);
    case EXPR_CAST:
        return check_cast(checker, expr);
    case EXPR_PROJECT:
        return check_member(checker, expr, infer_expr(checker, expr->operands.items[0]));
    case EXPR_ASSIGN:
        return check_assignment(checker, expr);
    case EXPR_CALL:
        return check_call(checker, expr, expected);
    case EXPR_PRINT:
        return check_print(checker, expr);
    case EXPR_INDEX:
        return check_index(checker, expr);
    default:
        return check_reference(checker, expr, expected);
    }
}

const Ty *check_expr(Checker *checker, Expr *expr, const Ty *expected)
{
    if (expected)
        expected = ty_resolve(checker->types, expected);
    expr->type = check_by_kind(checker, expr, expected);
    checker->has_met_error |= (expr->type->content & HOLDS_ERROR) != 0;
    if (expected && !expect_type(checker, expr->site, expected, expr->type))
        expr->type = checker->types->error;
    PROGRAM_PUSH(checker->program, &checker->function->expressions, expr);
    return expected && expected->kind != TY_VARIABLE ? expected : expr->type;
}
