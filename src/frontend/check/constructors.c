/* The typing of `Struct{..}`, `Enum::Variant{..}` and the two cases of `Nullable`. */
#include "frontend/check/checker.h"

static const Ty *fail_field_count(Checker *checker, Expr *expr, size_t wanted)
{
    checker_fail(checker, expr->site, "`%s` expects %zu field(s), got %zu",
                 vec_last(&expr->reference->path.segments), wanted, expr->operands.count);
    return abandon_operands(checker, expr, 0);
}

/* The argument's label: as written, or else the bare local that is spelled like a field. */
static Name label_of(const Checker *checker, const Expr *expr, const Record *record, size_t index)
{
    Name label = expr->reference->labels.items[index];
    const Expr *argument = expr->operands.items[index];
    const Reference *bare = argument->kind == EXPR_REFERENCE ? argument->reference : NULL;
    if (label.text || !record || !bare || bare->path.segments.count > 1 || bare->has_fields ||
        bare->arguments_after > 0 || argument->is_parenthesised)
        return label;
    const char *name = bare->path.segments.items[0];
    if (find_local(checker, name) && find_name(checker->program, record, SPACE_FIELD, name))
        return (Name){name, argument->site};
    return label;
}

static bool has_labels(const Checker *checker, const Expr *expr, const Record *record)
{
    for (size_t i = 0; i < expr->operands.count; i++) {
        if (label_of(checker, expr, record, i).text)
            return true;
    }
    return false;
}

static const Field *find_labelled(Checker *checker, const Record *record, Name label)
{
    const Field *field = find_name(checker->program, record, SPACE_FIELD, label.text);
    if (!field) {
        Suggestion suggestion = {.word = str(label.text)};
        suggest_name(checker->program, record, SPACE_FIELD, &suggestion);
        note_suggestion(site_error(&checker->program->session, label.site,
                                   "no such field `%s` in `%s`", label.text, record->name.text),
                        suggestion);
    }
    return field;
}

/* Checks the arguments as written, and leaves them in the order of the declaration. */
static void check_named_fields(Checker *checker, Expr *expr, const Ty *type, const Variant *variant)
{
    const Record *record = ty_without_flex(type)->record;
    Session *session = &checker->program->session;
    size_t count = variant->fields.count;
    ExprVec ordered = {ARENA_ARRAY(&session->arena, Expr *, count), count, count};
    bool labels_are_valid = true;
    bool has_positional = false;
    for (size_t i = 0; i < expr->operands.count; i++) {
        Name label = label_of(checker, expr, record, i);
        const Field *field = label.text ? find_labelled(checker, record, label) : NULL;
        Expr **slot = field ? &ordered.items[field - variant->fields.items] : NULL;
        if (slot && *slot)
            report_duplicate(session, label.text, label.site, (*slot)->site);
        labels_are_valid &= slot ? !*slot : !label.text;
        has_positional |= !label.text;
        check_expr(checker, expr->operands.items[i],
                   field ? ty_of_field(checker->types, type, field) : checker->types->error);
        if (slot)
            *slot = expr->operands.items[i];
    }
    for (size_t i = 0; labels_are_valid && i < count; i++) {
        if (ordered.items[i])
            continue;
        Diag *diag = site_error(session, expr->site, "missing field `%s` of `%s`",
                                variant->fields.items[i].name.text, record->name.text);
        if (has_positional)
            diag_note(diag, (Place){0},
                      "fields are all named or all positional, and a variable that is spelled "
                      "like a field names it");
        return;
    }
    if (labels_are_valid && has_positional)
        checker_fail(checker, expr->site, "`%s` expects %zu field(s), got %zu", record->name.text,
                     count, expr->operands.count);
    expr->operands = ordered;
}

/* A constructor is inferred first, and compared with the expected type afterwards. But a literal
 * has an extent of `?` only where that is expected, so the type arguments that are arrays go ahead.
 */
static void expect_array_arguments(Checker *checker, Site site, const Ty *type, const Ty *expected)
{
    if (!expected || expected->kind != type->kind || expected->record != type->record)
        return;
    for (size_t i = 0; i < type->arguments.count; i++) {
        const Ty *argument = type->arguments.items[i];
        if (argument->kind == TY_VARIABLE && expected->arguments.items[i]->kind == TY_ARRAY)
            expect_type(checker, site, expected->arguments.items[i], argument);
    }
}

/* The type that a case of `Nullable` wraps, as far as its path tells. */
static const Ty *written_pointer(Checker *checker, const Expr *expr, PathMeaning meaning)
{
    TypeExprVec written = expr->reference->arguments;
    if (meaning.alias)
        return ty_inner(instantiate_type(checker, meaning, written, expr->site));
    if (written.count > 1)
        checker_fail(checker, expr->site, "`Nullable` expects 1 type argument(s), got %zu",
                     written.count);
    return written.count > 0 ? check_annotation(checker, written.items[0])
                             : ty_fresh(checker->types);
}

static const Ty *check_nullable(Checker *checker, Expr *expr, PathMeaning meaning,
                                const Ty *expected)
{
    const Ty *pointer = written_pointer(checker, expr, meaning);
    if (expr->operands.count != (expr->index == TAG_NON_NULL))
        return fail_field_count(checker, expr, expr->index == TAG_NON_NULL);
    /* A type argument cannot say `[flex]`, so a regional one may be flex or rigid, and that is
     * inferred. */
    if (ty_is_stored(pointer, STORAGE_REGIONAL))
        pointer = ty_fresh_state(checker->types, pointer);
    const Ty *type = ty_wrap(checker->types, TY_NULLABLE, pointer);
    expect_array_arguments(checker, expr->site, type, expected);
    if (expr->index == TAG_NON_NULL)
        check_expr(checker, expr->operands.items[0], pointer);
    return type;
}

const Ty *check_constructor(Checker *checker, Expr *expr, PathMeaning meaning, const Ty *expected)
{
    Record *record = meaning.record;
    expr->kind = EXPR_CONSTRUCT;
    expr->index = meaning.tag;
    if (!record)
        return check_nullable(checker, expr, meaning, expected);
    if (record->is_enum && meaning.kind == MEANS_RECORD) {
        checker_fail(checker, expr->site, "`%s` is an enum; name one of its variants",
                     record->name.text);
        return abandon_operands(checker, expr, 0);
    }

    const Variant *variant = &record->variants.items[meaning.tag];
    const Ty *type = instantiate_type(checker, meaning, expr->reference->arguments, expr->site);
    expect_array_arguments(checker, expr->site, type, expected);
    if (record->storage == STORAGE_REGIONAL) {
        type = ty_wrap(checker->types, TY_FLEX, type);
        if (!checker->in_region) {
            checker_fail(checker, expr->site,
                         "cannot construct a regional record outside of a region");
            return abandon_operands(checker, expr, 0);
        }
    }
    for (size_t i = 0; !record->is_enum && i < variant->fields.count; i++) {
        if (!check_field_is_visible(checker, record, i, expr->site))
            break;
    }
    if (has_labels(checker, expr, record)) {
        check_named_fields(checker, expr, type, variant);
        return type;
    }
    if (expr->operands.count != variant->fields.count)
        return fail_field_count(checker, expr, variant->fields.count);
    for (size_t i = 0; i < expr->operands.count; i++)
        check_expr(checker, expr->operands.items[i],
                   ty_of_field(checker->types, type, &variant->fields.items[i]));
    return type;
}
