/* The typing of patterns. */
#include "frontend/check/checker.h"

/* Error recovery: still binds the names, so that their uses cause no further errors. */
static bool abandon_parts(Checker *checker, Pat *pattern, size_t since)
{
    for (size_t i = 0; i < pattern->parts.count; i++)
        check_pattern(checker, pattern->parts.items[i], checker->types->error, since);
    return false;
}

static bool check_parts(Checker *checker, Pat *pattern, TyList types, size_t since)
{
    bool is_valid = true;
    for (size_t i = 0; i < types.count; i++)
        is_valid &= check_pattern(checker, pattern->parts.items[i], types.items[i], since);
    return is_valid;
}

static bool check_literal_pattern(Checker *checker, Pat *pattern, const Ty *subject)
{
    Expr *literal = pattern->literal;
    if (literal->kind == EXPR_FLOAT) {
        checker_fail(checker, pattern->site, "a float cannot be a pattern; compare in a guard");
        return false;
    }
    if (literal->kind == EXPR_BOOL) {
        pattern->tag = literal->index;
        pattern->case_count = 2;
    }
    check_expr(checker, literal, subject);
    const Ty *type = ty_resolve(checker->types, literal->type);
    if (literal->kind == EXPR_INTEGER)
        return type->kind != TY_ERROR && ty_has_bound(checker->program, type, BOUND_INTEGRAL);
    return type->kind != TY_ERROR;
}

static bool check_tuple_pattern(Checker *checker, Pat *pattern, const Ty *subject, size_t since)
{
    TyList parts = ty_list(checker->types, pattern->parts.count);
    for (size_t i = 0; i < parts.count; i++)
        parts.items[i] = ty_fresh(checker->types);
    pattern->case_count = 1;
    bool is_number = subject->kind == TY_VARIABLE && (subject->variable->bounds & BOUND_NUM);
    if (!expect_type(checker, pattern->site, subject, ty_tuple(checker->types, parts)) || is_number)
        return abandon_parts(checker, pattern, since);
    return check_parts(checker, pattern, parts, since);
}

/* A bare name is looked up in the subject's own type first. */
static PathMeaning resolve_variant(Checker *checker, Path path, const Ty *subject)
{
    PathMeaning own = {0};
    if (path.segments.count == 1)
        own = find_case(checker->program, subject->kind, subject->record, path.segments.items[0]);
    return own.kind ? own
                    : resolve_path(checker->program, checker->scope.module, path, SPACE_VARIANT);
}

static bool check_variant_belongs(Checker *checker, const Pat *pattern, PathMeaning meaning,
                                  const Ty *subject)
{
    if (subject->kind == TY_VARIABLE && subject->variable->bounds == 0)
        fail_unknown_type(checker, pattern->site);
    else if (meaning.kind == MEANS_RECORD)
        checker_fail(checker, pattern->site, "`%s` is not a variant; a struct has no pattern",
                     meaning.record->name.text);
    else if (meaning.kind != MEANS_VARIANT && meaning.kind != MEANS_NULLABLE_CASE)
        report_unresolved(checker->program, checker->scope.module, pattern->path, SPACE_VARIANT,
                          "variant");
    else if (meaning.record ? meaning.record != subject->record : subject->kind != TY_NULLABLE)
        checker_fail(checker, pattern->site, "type mismatch: expected `%s`, found `%s`",
                     ty_text(checker->types, subject),
                     meaning.record ? meaning.record->name.text : "Nullable");
    else
        return !meaning.alias ||
               expect_type(checker, pattern->site, ty_freeze(checker->types, subject),
                           instantiate_type(checker, meaning, (TypeExprVec){0}, pattern->site));
    return false;
}

/* A constant's name matches its value, as a literal does. `literal` is what the name has become. */
static bool check_constant_pattern(Checker *checker, Pat *pattern, Expr literal, const Ty *subject)
{
    if (literal.kind == EXPR_EXTENT || literal.type->kind == TY_FLOAT) {
        checker_fail(checker, pattern->site, "%s cannot be a pattern; compare in a guard",
                     literal.kind == EXPR_EXTENT ? "an extent parameter" : "a float");
        return false;
    }
    pattern->kind = PAT_LITERAL;
    pattern->literal = arena_copy(&checker->program->session.arena, &literal, sizeof literal);
    if (literal.type->kind == TY_BOOL) {
        pattern->tag = literal.bits;
        pattern->case_count = 2;
    }
    return expect_type(checker, pattern->site, subject, literal.type) &&
           literal.type->kind != TY_ERROR;
}

static bool check_variant_pattern(Checker *checker, Pat *pattern, const Ty *whole, size_t since)
{
    const Ty *subject = ty_without_flex(whole);
    PathMeaning meaning = resolve_variant(checker, pattern->path, subject);
    if (meaning.kind != MEANS_VARIANT && meaning.kind != MEANS_NULLABLE_CASE &&
        pattern->parts.count == 0 && !pattern->has_rest) {
        Expr literal = {.site = pattern->site};
        literal.type = use_constant(checker, &literal, pattern->path);
        if (literal.type)
            return check_constant_pattern(checker, pattern, literal, whole);
    }
    if (!check_variant_belongs(checker, pattern, meaning, subject))
        return abandon_parts(checker, pattern, since);
    pattern->record = meaning.record;
    pattern->tag = meaning.tag;
    pattern->case_count = meaning.record ? meaning.record->variants.count : 2;

    TyList fields = ty_case_fields(checker->types, whole, meaning.tag);
    if (pattern->has_rest ? pattern->parts.count > fields.count
                          : pattern->parts.count != fields.count) {
        checker_fail(checker, pattern->site,
                     "variant `%s` has %zu field(s), but the pattern binds %zu",
                     vec_last(&pattern->path.segments), fields.count, pattern->parts.count);
        return abandon_parts(checker, pattern, since);
    }
    while (pattern->parts.count < fields.count)
        PROGRAM_PUSH(checker->program, &pattern->parts,
                     ARENA_NEW(&checker->program->session.arena, Pat));
    return check_parts(checker, pattern, fields, since);
}

bool check_pattern(Checker *checker, Pat *pattern, const Ty *subject, size_t since)
{
    subject = ty_resolve(checker->types, subject);
    if (pattern->binding)
        bind_local(checker, pattern->binding, subject, since);
    if (pattern->kind == PAT_ANY)
        return true;
    if (subject->kind == TY_ERROR)
        return abandon_parts(checker, pattern, since);
    if (pattern->kind == PAT_LITERAL)
        return check_literal_pattern(checker, pattern, subject);
    if (pattern->kind == PAT_TUPLE)
        return check_tuple_pattern(checker, pattern, subject, since);
    return check_variant_pattern(checker, pattern, subject, since);
}
