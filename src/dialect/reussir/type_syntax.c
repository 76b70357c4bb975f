/* How the dialect's types are read and written. */
#include "dialect/reussir/types.h"

#include "dialect/reussir/reussir.h"
#include "ir/interfaces/ownership.h"
#include "ir/parser.h"
#include "ir/printer.h"
#include "support/map.h"

enum {
    MAX_INLINE_MEMBERS = 1 << 24,
    /* Past this many records in one type, a repeat is written by name, as a
     * recursive mention is. */
    MAX_RECORDS_SPELLED_OUT = 64,
};

static const char *const capability_names[] = {
    [CAPABILITY_NONE] = "unspecified", [CAPABILITY_SHARED] = "shared", [CAPABILITY_FLEX] = "flex",
    [CAPABILITY_RIGID] = "rigid",      [CAPABILITY_FIELD] = "field",   [CAPABILITY_VALUE] = "value",
    [CAPABILITY_REGIONAL] = "regional"};

/* Takes one of the space-separated `allowed`, if it is there. */
static Capability accept_capability(Parser *parser, const char *allowed, Capability otherwise)
{
    for (size_t i = 0; i < COUNT_OF(capability_names); i++) {
        if (str_in_words(str(capability_names[i]), allowed) &&
            accept_token(parser, capability_names[i]))
            return (Capability)i;
    }
    return otherwise;
}

/* A type that can be stored in memory. */
static bool parse_storable(Parser *parser, const Type **type)
{
    Location location = parser_location(parser);
    if (!parse_type(parser, type))
        return false;
    TypeKind kind = (*type)->kind;
    if (type_is_reussir(*type) || kind == TYPE_INDEX || kind == TYPE_FLOAT ||
        kind == TYPE_FUNCTION || (kind == TYPE_INTEGER && (*type)->width <= 64))
        return true;
    return parser_fail_plain(parser, location, "'%s' cannot be stored in a reussir type",
                             type_text(*type));
}

/* ---- Pointers ---- */

static const Type *parse_pointer(Parser *parser, bool is_rc)
{
    const Type *element;
    if (!parse_token(parser, "<") || !parse_storable(parser, &element))
        return NULL;
    Capability capability =
        is_rc ? accept_capability(parser, "shared flex rigid", CAPABILITY_SHARED)
              : accept_capability(parser, "unspecified shared flex rigid field", CAPABILITY_NONE);
    if (parser_at(parser, "atomic")) {
        parser_fail_plain(parser, parser_location(parser),
                          "`atomic` is not supported by this compiler");
        return NULL;
    }
    accept_token(parser, "normal");
    if (!parse_token(parser, ">"))
        return NULL;
    return is_rc ? rc_type(element, capability) : ref_type(element, capability);
}

static const Type *parse_rc(Parser *parser)
{
    return parse_pointer(parser, true);
}

static const Type *parse_ref(Parser *parser)
{
    return parse_pointer(parser, false);
}

static void print_pointer(Printer *printer, const Type *type)
{
    Capability capability = pointer_capability(type);
    print_text(printer, "<");
    print_type(printer, type->element);
    if (capability != (type_is(type, REUSSIR_RC_TYPE) ? CAPABILITY_SHARED : CAPABILITY_NONE))
        print_format(printer, " %s", capability_names[capability]);
    print_text(printer, ">");
}

static const Type *parse_nullable(Parser *parser)
{
    Location location = parser_location(parser);
    const Type *pointer;
    if (!parse_token(parser, "<") || !parse_type(parser, &pointer) || !parse_token(parser, ">"))
        return NULL;
    if (type_is(pointer, REUSSIR_RC_TYPE) || type_is(pointer, REUSSIR_REF_TYPE) ||
        type_is(pointer, REUSSIR_TOKEN_TYPE))
        return nullable_type(pointer);
    parser_fail_plain(parser, location, "only an rc, a ref or a token can be nullable");
    return NULL;
}

static const Type *parse_hole(Parser *parser)
{
    const Type *element;
    bool is_read =
        parse_token(parser, "<") && parse_storable(parser, &element) && parse_token(parser, ">");
    return is_read ? hole_type(element) : NULL;
}

static const Type *parse_token_type(Parser *parser)
{
    Location location = parser_location(parser);
    int64_t alignment = 0;
    int64_t size = DYNAMIC;
    if (!parse_token(parser, "<") || !parse_token(parser, "align") || !parse_token(parser, ":") ||
        !parse_integer(parser, &alignment) || !parse_token(parser, ",") ||
        !parse_token(parser, "size") || !parse_token(parser, ":") ||
        !(accept_token(parser, "?") || parse_integer(parser, &size)) || !parse_token(parser, ">"))
        return NULL;
    if (alignment > 0 && is_power_of_two((uint64_t)alignment) &&
        (size == DYNAMIC || (size >= 0 && size % alignment == 0)))
        return token_type(parser_context(parser), alignment, size);
    parser_fail_plain(parser, location,
                      "a token's alignment must be a power of two that divides its size");
    return NULL;
}

static void print_token_type(Printer *printer, const Type *type)
{
    print_text(printer, "<align : ");
    print_int(printer, type->shape.items[0]);
    print_text(printer, ", size : ");
    print_extent(printer, type->shape.items[1]);
    print_text(printer, ">");
}

/* ---- Closures, arrays and strings ---- */

static const Type *parse_closure(Parser *parser)
{
    TypeVec inputs = {0};
    const Type *type = NULL;
    if (!parse_token(parser, "<") || !parse_token(parser, "("))
        return NULL;
    while (!accept_token(parser, ")")) {
        if ((inputs.count > 0 && !parse_token(parser, ",")) || !parse_storable(parser, &type))
            return NULL;
        vec_push_in(parser_arena(parser), &inputs, type);
    }
    bool has_result = accept_token(parser, "->");
    if ((has_result && !parse_storable(parser, &type)) || !parse_token(parser, ">"))
        return NULL;
    return closure_type(parser_context(parser), LIST_OF(TypeList, inputs),
                        (TypeList){&type, has_result});
}

static void print_closure(Printer *printer, const Type *type)
{
    print_text(printer, "<(");
    print_types(printer, type->members);
    print_text(printer, ")");
    print_optional_arrow_types(printer, type->results);
    print_text(printer, ">");
}

static const Type *parse_array(Parser *parser)
{
    Location location = parser_location(parser);
    IntList shape;
    const Type *element;
    if (!parse_token(parser, "<") || !parse_dimensions(parser, true, &shape) ||
        !parse_storable(parser, &element) || !parse_token(parser, ">"))
        return NULL;
    int64_t elements = 1;
    bool fits = shape.count > 0;
    for (size_t i = 0; fits && i < shape.count; i++)
        fits =
            shape.items[i] == DYNAMIC ||
            (checked_multiply(elements, shape.items[i], &elements) && elements <= INT64_C(1) << 32);
    if (fits)
        return array_type(shape, element);
    parser_fail_plain(parser, location,
                      "an array needs a dimension, and at most 2^32 static elements");
    return NULL;
}

static void print_array(Printer *printer, const Type *type)
{
    print_text(printer, "<");
    for (size_t i = 0; i < type->shape.count; i++) {
        print_extent(printer, type->shape.items[i]);
        print_text(printer, " x ");
    }
    print_type(printer, type->element);
    print_text(printer, ">");
}

static const Type *parse_str(Parser *parser)
{
    if (!parse_token(parser, "<"))
        return NULL;
    bool is_local = accept_token(parser, "local");
    bool is_read = (is_local || parse_token(parser, "global")) && parse_token(parser, ">");
    return is_read ? str_type(parser_context(parser), is_local) : NULL;
}

static void print_str(Printer *printer, const Type *type)
{
    print_text(printer, type->flags ? "<local>" : "<global>");
}

/* ---- Records ---- */

/* Counts the members stored inline in `type`, up to MAX_INLINE_MEMBERS. Returns that limit if
 * `sought` is among them. */
static int64_t count_inline(const Type *type, const Type *sought, Map *counts)
{
    if (type == sought)
        return MAX_INLINE_MEMBERS;
    if (!type_is(type, REUSSIR_RECORD_TYPE) || record_body(type).storage != CAPABILITY_VALUE)
        return 1;
    int64_t count = map_get_int(counts, type);
    if (count == 0) {
        TypeList members = record_body(type).members;
        for (size_t i = 0; i < members.count; i++)
            count += count_inline(members.items[i], sought, counts);
        count = MIN(count + 1, MAX_INLINE_MEMBERS);
        map_put_int(counts, type, count);
    }
    return count;
}

static bool check_record(Parser *parser, Location location, const Type *named, RecordBody body)
{
    Map counts = {0};
    int64_t count = 0;
    for (size_t i = 0; i < body.members.count; i++)
        count += count_inline(body.members.items[i],
                              body.storage == CAPABILITY_VALUE ? named : NULL, &counts);
    map_free(&counts);
    if (count >= MAX_INLINE_MEMBERS)
        return parser_fail_plain(parser, location,
                                 "a value record contains itself, or is too large");
    if (body.links.count > 0 && (body.storage != CAPABILITY_REGIONAL || body.is_variant))
        return parser_fail_plain(parser, location, "only a regional compound has [field] members");
    if (named && named->body && named->body != record_anonymous(named->context, body))
        return parser_fail_plain(parser, location, "record \"%s\" already has another body",
                                 named->name);
    return true;
}

static bool parse_record_body(Parser *parser, RecordBody *body)
{
    TypeVec members = {0};
    IntVec links = {0};
    body->storage = CAPABILITY_SHARED;
    if (accept_token(parser, "[")) {
        body->storage = accept_capability(parser, "shared value regional", CAPABILITY_SHARED);
        if (!parse_token(parser, "]"))
            return false;
    }
    body->is_fixed = body->is_variant && accept_token(parser, "fixed");
    if (!parse_token(parser, "{"))
        return false;
    while (!accept_token(parser, "}")) {
        const Type *member;
        if (members.count > 0 && !parse_token(parser, ","))
            return false;
        if (accept_token(parser, "[")) {
            if (!parse_token(parser, "field") || !parse_token(parser, "]"))
                return false;
            vec_push_in(parser_arena(parser), &links, (int64_t)members.count);
        }
        if (!parse_storable(parser, &member))
            return false;
        vec_push_in(parser_arena(parser), &members, member);
    }
    body->members = LIST_OF(TypeList, members);
    body->links = LIST_OF(IntList, links);
    return parse_token(parser, ">");
}

static bool holds_type(const TypeVec *types, const Type *type)
{
    for (size_t i = 0; i < types->count; i++) {
        if (types->items[i] == type)
            return true;
    }
    return false;
}

static const Type *parse_record(Parser *parser)
{
    Location location = parser_location(parser);
    Context *context = parser_context(parser);
    TypeVec *open = parser_open_types(parser);
    if (!parse_token(parser, "<"))
        return NULL;
    RecordBody body = {.is_variant = accept_token(parser, "variant")};
    Str name = {0};
    if ((!body.is_variant && !parse_token(parser, "compound")) ||
        (parser_at_prefix(parser, '"') && !parse_quoted_name(parser, &name)))
        return NULL;
    const Type *named = name.data ? record_named(context, name.data, body.is_variant) : NULL;
    if (named && accept_token(parser, "incomplete"))
        return parse_token(parser, ">") ? named : NULL;
    if (named && accept_token(parser, ">")) {
        if (holds_type(open, named) || (open->count > 0 && named->body))
            return named;
        parser_fail_plain(parser, location,
                          "a record may go by its name alone only inside its own body");
        return NULL;
    }
    vec_push_in(parser_arena(parser), open, named);
    bool is_read = parse_record_body(parser, &body);
    open->count--;
    if (!is_read || !check_record(parser, location, named, body))
        return NULL;
    if (!named)
        return record_anonymous(context, body);
    if (!named->body)
        record_complete(named, body);
    return named;
}

static void print_record_body(Printer *printer, const Type *record)
{
    RecordBody body = record_body(record);
    if (body.storage != CAPABILITY_SHARED)
        print_format(printer, " [%s]", capability_names[body.storage]);
    print_text(printer, body.is_fixed ? " fixed {" : " {");
    for (size_t i = 0; i < body.members.count; i++) {
        print_text(printer, i > 0 ? ", " : "");
        print_text(printer, record_member_is_link(record, i) ? "[field] " : "");
        print_type(printer, body.members.items[i]);
    }
    print_text(printer, "}");
}

/* Whether to print the record by name alone. `met` holds every record printed since the outermost
 * began, and a NULL for each whose body has ended. */
static bool is_printed_by_name(const TypeVec *met, const Type *record)
{
    size_t closed = 0;
    for (size_t i = met->count; i-- > 0;) {
        if (met->items[i] == record &&
            (closed == 0 || met->count > (size_t)2 * MAX_RECORDS_SPELLED_OUT))
            return true;
        if (!met->items[i])
            closed++;
        else if (closed > 0)
            closed--;
    }
    return false;
}

static void print_record(Printer *printer, const Type *record)
{
    TypeVec *met = printer_open_types(printer);
    print_text(printer, type_is_variant(record) ? "<variant" : "<compound");
    if (record->name) {
        print_text(printer, " ");
        print_string(printer, str(record->name));
    }
    if (!record_is_complete(record)) {
        print_text(printer, " incomplete");
    } else if (!record->name || !is_printed_by_name(met, record)) {
        bool is_outermost = met->count == 0;
        vec_push(met, record);
        print_record_body(printer, record);
        vec_push(met, NULL);
        if (is_outermost)
            met->count = 0;
    }
    print_text(printer, ">");
}

static bool is_counted(const Type *type)
{
    return !type_is_trivial(type);
}

static bool is_array_box(const Type *type)
{
    return type_is_box_of(type, REUSSIR_ARRAY_TYPE);
}

const TypeDef REUSSIR_RC_TYPE[1] = {
    {"reussir.rc", parse_rc, print_pointer, IMPLEMENTS(COUNTED_TYPE(is_counted, is_array_box))}};
const TypeDef REUSSIR_REF_TYPE[1] = {{"reussir.ref", parse_ref, .print = print_pointer}};
const TypeDef REUSSIR_NULLABLE_TYPE[1] = {{"reussir.nullable", parse_nullable, print_pointer,
                                           IMPLEMENTS(COUNTED_TYPE(.is_linear = is_counted))}};
const TypeDef REUSSIR_HOLE_TYPE[1] = {{"reussir.hole", parse_hole, .print = print_pointer}};
const TypeDef REUSSIR_TOKEN_TYPE[1] = {
    {"reussir.token", parse_token_type, .print = print_token_type}};
const TypeDef REUSSIR_RECORD_TYPE[1] = {{"reussir.record", parse_record, print_record,
                                         IMPLEMENTS(COUNTED_TYPE(.is_linear = is_counted))}};
const TypeDef REUSSIR_CLOSURE_TYPE[1] = {
    {"reussir.closure", parse_closure, .print = print_closure}};
const TypeDef REUSSIR_ARRAY_TYPE[1] = {{"reussir.array", parse_array, .print = print_array}};
const TypeDef REUSSIR_STR_TYPE[1] = {{"reussir.str", parse_str, .print = print_str}};
const TypeDef REUSSIR_REGION_TYPE[1] = {{.name = "reussir.region"}};
