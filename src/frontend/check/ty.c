#include "frontend/check/ty.h"

static const struct {
    const char *name;
    Ty fields;
} primitives[] = {
    {"i8", {.kind = TY_INTEGER, .width = 8, .is_signed = true}},
    {"i16", {.kind = TY_INTEGER, .width = 16, .is_signed = true}},
    {"i32", {.kind = TY_INTEGER, .width = 32, .is_signed = true}},
    {"i64", {.kind = TY_INTEGER, .width = 64, .is_signed = true}},
    {"u8", {.kind = TY_INTEGER, .width = 8}},
    {"u16", {.kind = TY_INTEGER, .width = 16}},
    {"u32", {.kind = TY_INTEGER, .width = 32}},
    {"u64", {.kind = TY_INTEGER, .width = 64}},
    {"f16", {.kind = TY_FLOAT, .format = FLOAT_F16}},
    {"bfloat16", {.kind = TY_FLOAT, .format = FLOAT_BF16}},
    {"f32", {.kind = TY_FLOAT, .format = FLOAT_F32}},
    {"f64", {.kind = TY_FLOAT, .format = FLOAT_F64}},
    {"bool", {.kind = TY_BOOL}},
    {"char", {.kind = TY_CHAR}},
    {"str", {.kind = TY_STR}},
    {"unit", {.kind = TY_TUPLE}},
};

/* ---- Making types ---- */

/* Whether the two differ at most in their arguments. */
static bool ty_heads_equal(const Ty *a, const Ty *b)
{
    return a->kind == b->kind && a->width == b->width && a->is_signed == b->is_signed &&
           a->format == b->format && a->record == b->record && a->generic == b->generic &&
           a->variable == b->variable && a->arguments.count == b->arguments.count &&
           a->number == b->number && a->operator == b->operator;
}

static bool fields_match(const void *item, const void *key)
{
    const Ty *a = item;
    const Ty *b = key;
    if (!ty_heads_equal(a, b))
        return false;
    for (size_t i = 0; i < a->arguments.count; i++) {
        if (a->arguments.items[i] != b->arguments.items[i])
            return false;
    }
    return true;
}

static uint64_t hash_fields(const Ty *ty)
{
    uint64_t hash = hash_mix(hash_mix(ty->kind, ty->width), (uint64_t)ty->number);
    hash = hash_pointer(hash_pointer(hash_pointer(hash, ty->record), ty->generic), ty->variable);
    for (size_t i = 0; i < ty->arguments.count; i++)
        hash = hash_pointer(hash, ty->arguments.items[i]);
    return hash;
}

TyList ty_list(TyTable *table, size_t count)
{
    return (TyList){ARENA_ARRAY(table->arena, const Ty *, count), count};
}

static IntList known_numbers(TyTable *table, TyList extents)
{
    int64_t *numbers = ARENA_ARRAY(table->arena, int64_t, extents.count);
    for (size_t i = 0; i < extents.count; i++)
        numbers[i] = extents.items[i]->number;
    return (IntList){numbers, extents.count};
}

static const Ty *create(TyTable *table, Ty fields)
{
    static const unsigned own_content[TY_ARITHMETIC + 1] = {[TY_ERROR] = HOLDS_ERROR,
                                                            [TY_VARIABLE] = HOLDS_VARIABLE,
                                                            [TY_PARAMETER] = HOLDS_PARAMETER,
                                                            [TY_FLEX] = HOLDS_FLEX,
                                                            [TY_ARITHMETIC] = HOLDS_ARITHMETIC};
    Ty *ty = arena_copy(table->arena, &fields, sizeof fields);
    ty->content = own_content[fields.kind];
    ty->depth = 1;
    ty->parts = fields.kind != TY_NUMBER;
    ty->arguments = ty_list(table, fields.arguments.count);
    for (size_t i = 0; i < fields.arguments.count; i++) {
        const Ty *argument = ty->arguments.items[i] = fields.arguments.items[i];
        ty->content |= argument->content;
        ty->depth = MAX(ty->depth, argument->depth + 1);
        ty->parts = MIN(ty->parts + argument->parts, MAX_TYPE_PARTS + 1);
    }
    if (ty->kind == TY_ARRAY)
        ty->extents = known_numbers(table, array_extents(ty));
    return ty;
}

const Ty *ty_intern(TyTable *table, Ty fields)
{
    uint64_t hash = hash_fields(&fields);
    const Ty *ty = hash_set_find(&table->interned, hash, fields_match, &fields);
    if (ty)
        return ty;
    ty = create(table, fields);
    hash_set_add(&table->interned, hash, ty);
    return ty;
}

const Ty *ty_primitive(TyTable *table, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(primitives); i++) {
        if (strcmp(primitives[i].name, name) == 0)
            return ty_intern(table, primitives[i].fields);
    }
    return NULL;
}

void ty_table_init(TyTable *table, Arena *arena)
{
    *table = (TyTable){.arena = arena};
    table->error = ty_intern(table, (Ty){.kind = TY_ERROR});
    table->unit = ty_primitive(table, "unit");
    table->boolean = ty_primitive(table, "bool");
    table->character = ty_primitive(table, "char");
    table->string = ty_primitive(table, "str");
    table->i32 = ty_primitive(table, "i32");
    table->i64 = ty_primitive(table, "i64");
    table->u8 = ty_primitive(table, "u8");
    table->u64 = ty_primitive(table, "u64");
    table->f64 = ty_primitive(table, "f64");
}

void ty_table_free(TyTable *table)
{
    hash_set_free(&table->interned);
}

/* No other type can equal it, so it needs no place in the table. */
const Ty *ty_fresh(TyTable *table)
{
    Variable *variable = ARENA_NEW(table->arena, Variable);
    return create(table, (Ty){.kind = TY_VARIABLE, .variable = variable});
}

const Ty *ty_fresh_state(TyTable *table, const Ty *record)
{
    const Ty *ty = ty_fresh(table);
    ty->variable->record = record;
    return ty;
}

const Ty *ty_tuple(TyTable *table, TyList members)
{
    return ty_intern(table, (Ty){.kind = TY_TUPLE, .arguments = members});
}

const Ty *ty_closure(TyTable *table, TyList parameters, const Ty *result)
{
    TyList arguments = ty_list(table, parameters.count + 1);
    for (size_t i = 0; i < parameters.count; i++)
        arguments.items[i] = parameters.items[i];
    arguments.items[parameters.count] = result;
    return ty_intern(table, (Ty){.kind = TY_CLOSURE, .arguments = arguments});
}

const Ty *ty_record(TyTable *table, Record *record, TyList arguments)
{
    return ty_intern(table, (Ty){.kind = TY_RECORD, .record = record, .arguments = arguments});
}

const Ty *ty_wrap(TyTable *table, TyKind kind, const Ty *inner)
{
    return ty_intern(table, (Ty){.kind = kind, .arguments = TYS(inner)});
}

const Ty *ty_array(TyTable *table, const Ty *element, TyList extents)
{
    TyList arguments = ty_list(table, 1 + extents.count);
    arguments.items[0] = element;
    for (size_t i = 0; i < extents.count; i++)
        arguments.items[1 + i] = extents.items[i];
    return ty_intern(table, (Ty){.kind = TY_ARRAY, .arguments = arguments});
}

/* ---- Rebuilding types ---- */

static const Ty *with_arguments(TyTable *table, const Ty *ty, TyList arguments)
{
    if (ty->kind == TY_ARITHMETIC)
        return ty_arithmetic(table, ty->operator, arguments.items[0], arguments.items[1]);
    Ty fields = *ty;
    fields.arguments = arguments;
    return ty_intern(table, fields);
}

TyList ty_substitute_all(TyTable *table, TyList types, TyList arguments)
{
    TyList result = ty_list(table, types.count);
    for (size_t i = 0; i < types.count; i++)
        result.items[i] = ty_substitute(table, types.items[i], arguments);
    return result;
}

const Ty *ty_substitute(TyTable *table, const Ty *ty, TyList arguments)
{
    if (!(ty->content & HOLDS_PARAMETER))
        return ty;
    if (ty->kind == TY_PARAMETER)
        return arguments.items[ty->generic->index];
    return with_arguments(table, ty, ty_substitute_all(table, ty->arguments, arguments));
}

/* Follows a chain of variables to its end, with path compression. */
static const Ty *follow(const Ty *ty)
{
    const Ty *end = ty;
    while (end->kind == TY_VARIABLE && end->variable->binding)
        end = end->variable->binding;
    while (ty != end) {
        const Ty *next = ty->variable->binding;
        ty->variable->binding = end;
        ty = next;
    }
    return end;
}

/* Gives up once `*budget` parts have been seen. */
static const Ty *resolve_within(TyTable *table, const Ty *ty, size_t depth, int64_t *budget)
{
    ty = follow(ty);
    if (--*budget < 0 || depth > MAX_TYPE_DEPTH) {
        *budget = -1;
        return table->error;
    }
    if (!(ty->content & HOLDS_VARIABLE) || ty->kind == TY_VARIABLE)
        return ty;
    TyList arguments = ty_list(table, ty->arguments.count);
    for (size_t i = 0; i < arguments.count; i++)
        arguments.items[i] = resolve_within(table, ty->arguments.items[i], depth + 1, budget);
    return with_arguments(table, ty, arguments);
}

const Ty *ty_resolve(TyTable *table, const Ty *ty)
{
    int64_t budget = MAX_TYPE_PARTS;
    ty = resolve_within(table, ty, 0, &budget);
    if (budget >= 0 && !ty_is_too_large(ty))
        return ty;
    table->has_overflowed = true;
    return table->error;
}

const Ty *ty_freeze(TyTable *table, const Ty *ty)
{
    if (!(ty->content & HOLDS_FLEX))
        return ty;
    TyList arguments = ty_list(table, ty->arguments.count);
    for (size_t i = 0; i < arguments.count; i++)
        arguments.items[i] = ty_freeze(table, ty->arguments.items[i]);
    return ty->kind == TY_FLEX ? arguments.items[0] : with_arguments(table, ty, arguments);
}

const Ty *ty_of_field(TyTable *table, const Ty *record, const Field *field)
{
    const Ty *ty = ty_substitute(table, field->type, ty_without_flex(record)->arguments);
    if (!field->is_link)
        return ty;
    return ty_wrap(table, TY_NULLABLE, record->kind == TY_FLEX ? ty_wrap(table, TY_FLEX, ty) : ty);
}

TyList ty_case_fields(TyTable *table, const Ty *whole, size_t tag)
{
    const Record *record = ty_without_flex(whole)->record;
    if (!record)
        return whole->kind == TY_NULLABLE && tag == TAG_NULL ? (TyList){0} : whole->arguments;
    const Variant *variant = &record->variants.items[tag];
    TyList fields = ty_list(table, variant->fields.count);
    for (size_t i = 0; i < fields.count; i++)
        fields.items[i] = ty_of_field(table, whole, &variant->fields.items[i]);
    return fields;
}

/* ---- Comparing types ---- */

static bool occurs(const Ty *variable, const Ty *ty)
{
    for (size_t i = 0; (ty->content & HOLDS_VARIABLE) && i < ty->arguments.count; i++) {
        if (occurs(variable, ty->arguments.items[i]))
            return true;
    }
    return ty == variable;
}

static bool bind_variable(TyTable *table, const Ty *variable, const Ty *ty)
{
    const Ty *record = variable->variable->record;
    const Ty *other = ty->kind == TY_VARIABLE ? ty->variable->record : ty_without_flex(ty);
    if (ty_is_dynamic(ty) || occurs(variable, ty) ||
        (record && other && !ty_unify(table, record, other)))
        return false;
    if (ty->kind == TY_VARIABLE) {
        ty->variable->bounds |= variable->variable->bounds;
        ty->variable->ignores_casts |= variable->variable->ignores_casts;
        ty->variable->record = other ? other : record;
    }
    variable->variable->binding = ty;
    return true;
}

bool ty_unify_so_far(TyTable *table, const Ty *a, const Ty *b, bool *is_undecided)
{
    a = ty_resolve(table, a);
    b = ty_resolve(table, b);
    if (a == b)
        return true;
    bool computes = a->kind == TY_ARITHMETIC || b->kind == TY_ARITHMETIC;
    if (a->kind == TY_VARIABLE && !(computes && occurs(a, b)))
        return bind_variable(table, a, b);
    if (b->kind == TY_VARIABLE && !(computes && occurs(b, a)))
        return bind_variable(table, b, a);
    if (a->kind == TY_ERROR || b->kind == TY_ERROR)
        return true;
    if (computes) {
        *is_undecided = true;
        return extents_may_be_equal(a, b);
    }
    bool agree = ty_heads_equal(a, b);
    for (size_t i = 0; agree && i < a->arguments.count; i++)
        agree = ty_unify_so_far(table, a->arguments.items[i], b->arguments.items[i], is_undecided);
    return agree;
}

bool ty_unify(TyTable *table, const Ty *a, const Ty *b)
{
    bool is_undecided = false;
    return ty_unify_so_far(table, a, b, &is_undecided) && !is_undecided;
}

bool ty_match(const Ty *pattern, const Ty *ty, TyList bindings)
{
    if (pattern->kind == TY_PARAMETER && !ty_is_dynamic(ty)) {
        const Ty **binding = &bindings.items[pattern->generic->index];
        if (!*binding)
            *binding = ty;
        return *binding == ty || (((*binding)->content | ty->content) & HOLDS_VARIABLE);
    }
    if (ty->kind == TY_VARIABLE || ty->kind == TY_ERROR || pattern->kind == TY_ERROR)
        return true;
    bool agree = ty_heads_equal(pattern, ty);
    for (size_t i = 0; agree && i < ty->arguments.count; i++)
        agree = ty_match(pattern->arguments.items[i], ty->arguments.items[i], bindings);
    return agree;
}

/* ---- Printing ---- */

enum {
    LONGEST_TYPE_TEXT = 200,
};

static void append_type(const Ty *ty, Text *out);

static void append_list(const char *open, TyList types, const char *close, Text *out)
{
    text_append(out, open);
    for (size_t i = 0; i < types.count; i++) {
        text_append(out, i > 0 ? ", " : "");
        if (out->length > LONGEST_TYPE_TEXT) {
            text_append(out, "...");
            break;
        }
        append_type(types.items[i], out);
    }
    text_append(out, close);
}

static void append_arithmetic(const Ty *ty, Text *out)
{
    static const char *const signs[] = {"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"};
    for (size_t i = 0; i < 2; i++) {
        const Ty *operand = ty->arguments.items[i];
        bool is_nested = operand->kind == TY_ARITHMETIC;
        if (i > 0)
            text_format(out, " %s ", signs[ty->operator]);
        append_list(is_nested ? "(" : "", TYS(operand), is_nested ? ")" : "", out);
    }
}

static const char *leaf_name(const Ty *ty)
{
    for (size_t i = 0; i < COUNT_OF(primitives); i++) {
        if (ty_heads_equal(ty, &primitives[i].fields))
            return primitives[i].name;
    }
    if (ty->kind == TY_PARAMETER)
        return ty->generic->name.text;
    unsigned bounds = ty->kind == TY_VARIABLE ? ty->variable->bounds : 0;
    return bounds & BOUND_FLOATING_POINT ? "{float}" : bounds & BOUND_INTEGRAL ? "{integer}" : "_";
}

static void append_type(const Ty *ty, Text *out)
{
    if (ty->kind == TY_RECORD) {
        text_append(out, ty->record->name.text);
        if (ty->arguments.count > 0)
            append_list("<", ty->arguments, ">", out);
    } else if (ty->kind == TY_VARIABLE && ty->variable->record) {
        append_type(ty->variable->record, out);
    } else if (ty_is_dynamic(ty)) {
        text_append(out, "?");
    } else if (ty->kind == TY_NUMBER) {
        text_append_int(out, ty->number);
    } else if (ty->kind == TY_ARITHMETIC) {
        append_arithmetic(ty, out);
    } else if (ty->arguments.count == 0) {
        text_append(out, leaf_name(ty));
    } else if (ty->kind == TY_TUPLE) {
        append_list("(", ty->arguments, ty->arguments.count == 1 ? ",)" : ")", out);
    } else if (ty->kind == TY_ARRAY) {
        append_list("[", TYS(ty_inner(ty)), "; ", out);
        append_list("", array_extents(ty), "]", out);
    } else if (ty->kind == TY_CLOSURE) {
        append_list("(", closure_parameters(ty), ") -> ", out);
        append_type(closure_result(ty), out);
    } else if (ty->kind == TY_FLEX) {
        append_list("[flex] ", ty->arguments, "", out);
    } else {
        append_list("Nullable<", ty->arguments, ">", out);
    }
}

const char *ty_text(TyTable *table, const Ty *ty)
{
    Text text = {0};
    append_type(ty_is_too_large(ty) ? ty : ty_resolve(table, ty), &text);
    const char *result = arena_string(table->arena, text.data, text.length);
    text_free(&text);
    return result;
}
