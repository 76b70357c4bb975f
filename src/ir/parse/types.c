/* The builtin types. */
#include "ir/parse/state.h"

enum {
    WIDEST_INTEGER_TYPE = (1 << 24) - 1,
};

/* ---- Lists ---- */

bool parse_types(Parser *parser, TypeList *types)
{
    TypeVec items = {0};
    do {
        const Type *type;
        if (!parse_type(parser, &type))
            return false;
        vec_push_in(&parser->scratch, &items, type);
    } while (accept_token(parser, ","));
    *types = LIST_OF(TypeList, items);
    return true;
}

static bool parse_parenthesized_types(Parser *parser, TypeList *types)
{
    *types = NO_TYPES;
    return parse_token(parser, "(") &&
           (accept_token(parser, ")") || (parse_types(parser, types) && parse_token(parser, ")")));
}

static bool parse_result_types(Parser *parser, TypeList *types)
{
    if (parser_at(parser, "("))
        return parse_parenthesized_types(parser, types);
    const Type **only = ARENA_ARRAY(&parser->scratch, const Type *, 1);
    *types = (TypeList){only, 1};
    return parse_type(parser, only);
}

bool parse_optional_arrow_types(Parser *parser, TypeList *types)
{
    *types = NO_TYPES;
    return !accept_token(parser, "->") || parse_result_types(parser, types);
}

bool parse_colon_type(Parser *parser, const Type **type)
{
    return parse_token(parser, ":") && parse_type(parser, type);
}

/* ---- Shapes ---- */

/* The lexer reads the `x8xf32` of `4x8xf32` as one word, so take only its first letter. */
static bool parse_times(Parser *parser)
{
    if (parser->token.kind != LEXEME_KEYWORD || !parser_at_prefix(parser, 'x'))
        return parser_fail_expected(parser, "expected 'x' in dimension list");
    parser_resume_at(parser, parser->token.text.data + 1);
    return true;
}

static bool parse_extent(Parser *parser, int64_t *extent)
{
    Str text = parser->token.text;
    if (text.length > 1 && text.data[1] == 'x')
        text.length = 1; /* `0xf32` is no hexadecimal number here. */
    if (parser->token.kind != LEXEME_INTEGER || !str_to_int(text, extent))
        return parser_fail_plain(parser, parser_location(parser), "invalid dimension");
    parser_resume_at(parser, text.data + text.length);
    return true;
}

bool parse_dimensions(Parser *parser, bool allow_dynamic, IntList *shape)
{
    IntVec extents = {0};
    while (parser->token.kind == LEXEME_INTEGER || parser_at(parser, "?")) {
        int64_t extent = DYNAMIC;
        if (parser_at(parser, "?") && !allow_dynamic)
            return parser_fail_plain(parser, parser_location(parser), "expected static shape");
        if (!(accept_token(parser, "?") || parse_extent(parser, &extent)) || !parse_times(parser))
            return false;
        vec_push_in(&parser->scratch, &extents, extent);
    }
    *shape = LIST_OF(IntList, extents);
    return true;
}

static bool parse_vector_dimensions(Parser *parser, Type *fields)
{
    IntVec extents = {0};
    while (parser->token.kind == LEXEME_INTEGER || parser_at(parser, "[")) {
        if (extents.count == MAX_VECTOR_RANK)
            return parser_fail_plain(parser, parser_location(parser),
                                     "a vector may have at most %d dimensions", MAX_VECTOR_RANK);
        bool is_scalable = accept_token(parser, "[");
        int64_t extent = 0;
        if (!parse_extent(parser, &extent))
            return false;
        if (is_scalable && !accept_token(parser, "]"))
            return parser_fail_expected(parser, "missing ']' closing scalable dimension");
        if (!parse_times(parser))
            return false;
        fields->flags |= (uint64_t)is_scalable << extents.count;
        vec_push_in(&parser->scratch, &extents, extent);
    }
    fields->shape = LIST_OF(IntList, extents);
    return true;
}

static bool parse_vector(Parser *parser, Location start, Type *fields)
{
    fields->kind = TYPE_VECTOR;
    if (!parse_token_in(parser, "<", "in vector type") ||
        !parse_vector_dimensions(parser, fields) || !parse_type(parser, &fields->element) ||
        !parse_token_in(parser, ">", "in vector type"))
        return false;
    if (!type_is_number(fields->element) && fields->element->kind != TYPE_DIALECT)
        return parser_fail_plain(
            parser, start, "failed to verify 'elementType': VectorElementTypeInterface instance");
    if (!int_list_holds(fields->shape, 0))
        return true;
    Text sizes = {0};
    for (size_t i = 0; i < fields->shape.count; i++)
        text_format(&sizes, "%s%lld", i == 0 ? "" : ", ", (long long)fields->shape.items[i]);
    parser_fail_plain(parser, start, "vector types must have positive constant sizes but got %s",
                      text_string(&sizes));
    text_free(&sizes);
    return false;
}

/* From the `<` to the element type of a tensor or memref. */
static bool parse_shape_and_element(Parser *parser, bool is_memref, Type *fields)
{
    if (!parse_token_in(parser, "<", is_memref ? "in memref type" : "in tensor type"))
        return false;
    bool is_unranked = accept_token(parser, "*");
    if (!(is_unranked ? parse_times(parser) : parse_dimensions(parser, true, &fields->shape)))
        return false;
    fields->kind = is_memref ? (is_unranked ? TYPE_UNRANKED_MEMREF : TYPE_MEMREF)
                             : (is_unranked ? TYPE_UNRANKED_TENSOR : TYPE_TENSOR);
    Location location = parser_location(parser);
    if (!parse_type(parser, &fields->element))
        return false;
    TypeKind kind = fields->element->kind;
    bool is_nested_memref = kind == TYPE_MEMREF || kind == TYPE_UNRANKED_MEMREF;
    return type_is_number(fields->element) || kind == TYPE_COMPLEX || kind == TYPE_VECTOR ||
           kind == TYPE_DIALECT || (is_memref ? is_nested_memref : kind == TYPE_OPAQUE) ||
           parser_fail_plain(parser, location, "invalid %s element type",
                             is_memref ? "memref" : "tensor");
}

static bool parse_tensor(Parser *parser, Location start, Type *fields)
{
    if (!parse_shape_and_element(parser, false, fields) ||
        (accept_token(parser, ",") && !parse_attr(parser, &fields->layout)) ||
        !parse_token_in(parser, ">", "in tensor type"))
        return false;
    return fields->kind == TYPE_TENSOR || !fields->layout ||
           parser_fail_plain(parser, start, "cannot apply encoding to unranked tensor");
}

static bool parse_layout_or_space(Parser *parser, Type *fields)
{
    const Attr *attr;
    if (!parse_attr(parser, &attr))
        return false;
    bool is_layout = attr->kind == ATTR_AFFINE_MAP || attr->kind == ATTR_STRIDED;
    const char *problem = is_layout && fields->kind != TYPE_MEMREF
                              ? "cannot have affine map for unranked memref type"
                          : !fields->memory_space ? NULL
                          : is_layout ? "expected memory space to be last in memref type"
                                      : "multiple memory spaces specified in memref type";
    *(is_layout ? &fields->layout : &fields->memory_space) = attr;
    return !problem || parser_fail_plain(parser, parser_location(parser), "%s", problem);
}

static bool check_memref(Parser *parser, Location start, const Type *fields)
{
    const Attr *layout = fields->layout, *space = fields->memory_space;
    size_t rank = fields->shape.count;
    if (layout && layout->kind == ATTR_STRIDED && layout->ints.count != rank)
        return parser_fail_plain(parser, start, "expected the number of strides to match the rank");
    if (layout && layout->kind == ATTR_AFFINE_MAP && attr_map(layout).dim_count != rank)
        return parser_fail_plain(parser, start,
                                 "memref layout mismatch between rank and affine map: %zu != %u",
                                 rank, attr_map(layout).dim_count);
    return !space || space->kind == ATTR_INTEGER || space->kind == ATTR_STRING ||
           space->kind == ATTR_DICTIONARY || space->kind == ATTR_DIALECT ||
           parser_fail_plain(parser, start, "unsupported memory space Attribute");
}

static bool parse_memref(Parser *parser, Location start, Type *fields)
{
    if (!parse_shape_and_element(parser, true, fields))
        return false;
    if (!parser_at(parser, ">") && !parser_at(parser, ","))
        return parser_fail_expected(parser, "expected ',' or '>' in memref type");
    while (accept_token(parser, ",")) {
        if (!parse_layout_or_space(parser, fields))
            return false;
    }
    if (!parse_list_end(parser, ">") || !check_memref(parser, start, fields))
        return false;
    const Type *ranked =
        type_memref(fields->shape, fields->element, fields->layout, fields->memory_space);
    fields->layout = ranked->layout;
    fields->memory_space = ranked->memory_space;
    return true;
}

/* ---- The rest ---- */

static bool parse_complex(Parser *parser, Location start, Type *fields)
{
    fields->kind = TYPE_COMPLEX;
    if (!parse_token_in(parser, "<", "in complex type"))
        return false;
    start = parser_location(parser);
    return parse_type(parser, &fields->element) && parse_token_in(parser, ">", "in complex type") &&
           (fields->element->kind == TYPE_FLOAT || fields->element->kind == TYPE_INTEGER ||
            parser_fail_plain(parser, start, "invalid element type for complex"));
}

static bool parse_tuple(Parser *parser, Location start, Type *fields)
{
    (void)start;
    fields->kind = TYPE_TUPLE;
    return parse_token_in(parser, "<", "in tuple type") &&
           (accept_token(parser, ">") || (parse_types(parser, &fields->members) &&
                                          parse_token_in(parser, ">", "in tuple type")));
}

/* A keyword that is a whole type, or that starts one. */
typedef struct TypeKeyword {
    const char *keyword;
    Type fields;
    bool (*parse_rest)(Parser *parser, Location start, Type *fields);
} TypeKeyword;

static const TypeKeyword *type_keyword(const Parser *parser)
{
    static const TypeKeyword keywords[] = {
        {"index", .fields = {TYPE_INDEX, .width = INDEX_WIDTH}},
        {"memref", .parse_rest = parse_memref},
        {"vector", .parse_rest = parse_vector},
        {"none", .fields = {.kind = TYPE_NONE}},
        {"tensor", .parse_rest = parse_tensor},
        {"tuple", .parse_rest = parse_tuple},
        {"complex", .parse_rest = parse_complex},
    };
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (parser_at(parser, keywords[i].keyword))
            return &keywords[i];
    }
    return NULL;
}

static bool at_float_type(const Parser *parser, FloatFormat *format)
{
    for (*format = 0; *format < FLOAT_FORMAT_COUNT; ++*format) {
        if (parser_at(parser, float_name(*format)))
            return true;
    }
    return false;
}

static bool parse_float_type(Parser *parser, const Type **type)
{
    FloatFormat format;
    if (!at_float_type(parser, &format))
        return parser_fail_expected(parser, "expected non-function type");
    *type = type_float(parser->context, format);
    parser_advance(parser);
    return true;
}

/* The digits of `i32`, `si8` or `ui64`; empty for any other token. */
static Str integer_type_digits(const Parser *parser)
{
    Str text = parser->token.text;
    size_t start = text.data[0] == 's' || text.data[0] == 'u';
    if (parser->token.kind != LEXEME_KEYWORD || text.data[start] != 'i')
        return (Str){0};
    for (size_t i = start + 1; i < text.length; i++) {
        if (!is_digit(text.data[i]))
            return (Str){0};
    }
    return str_drop(text, start + 1);
}

static bool parse_integer_type(Parser *parser, const Type **type)
{
    int64_t width;
    if (!str_to_int(integer_type_digits(parser), &width) || width > WIDEST_INTEGER_TYPE)
        return parser_fail_plain(parser, parser_location(parser),
                                 "integer bitwidth is limited to %d bits", WIDEST_INTEGER_TYPE);
    char first = parser->token.text.data[0];
    *type = first == 'i' ? type_integer(parser->context, (unsigned)width)
                         : type_intern(parser->context,
                                       (Type){TYPE_INTEGER, (unsigned)width,
                                              .signedness = first == 's' ? SIGNED : UNSIGNED});
    parser_advance(parser);
    return true;
}

static bool parse_function_type(Parser *parser, const Type **type)
{
    TypeList inputs, results;
    if (!parse_parenthesized_types(parser, &inputs) ||
        !parse_token_in(parser, "->", "in function type") || !parse_result_types(parser, &results))
        return false;
    *type = type_function(parser->context, inputs, results);
    return true;
}

static bool accept_recent_type(Parser *parser, const Type **type)
{
    const char *start = parser->token.text.data;
    for (size_t i = 0; i < MIN(parser->recent_type_count, RECENT_TYPES); i++) {
        Str spelling = parser->recent_types[i].spelling;
        if (spelling.length <= (size_t)(parser->end - start) &&
            str_equal(spelling, (Str){start, spelling.length})) {
            *type = parser->recent_types[i].type;
            parser_resume_at(parser, start + spelling.length);
            return true;
        }
    }
    return false;
}

/* Caches only flat types: any other must count against the nesting and size limits each time
 * that it is read. */
static void remember_type(Parser *parser, const char *start, const Type *type)
{
    if (type->element && type_is_number(type->element) && !type->layout && !type->memory_space)
        parser->recent_types[parser->recent_type_count++ % RECENT_TYPES] =
            (SpelledType){{start, (size_t)(parser->previous_end - start)}, type};
}

static bool parse_any_type(Parser *parser, const Type **type)
{
    if (integer_type_digits(parser).length != 0)
        return parse_integer_type(parser, type);
    if (parser_at_prefix(parser, '!'))
        return parse_extended_type(parser, type);
    if (parser_at(parser, "("))
        return parse_function_type(parser, type);
    const TypeKeyword *keyword = type_keyword(parser);
    if (!keyword)
        return parse_float_type(parser, type);
    if (keyword->parse_rest && accept_recent_type(parser, type))
        return true;
    const char *spelling = parser->token.text.data;
    Location start = parser_location(parser);
    Type fields = keyword->fields;
    parser_advance(parser);
    if (keyword->parse_rest && !keyword->parse_rest(parser, start, &fields))
        return false;
    *type = type_intern(parser->context, fields);
    remember_type(parser, spelling, *type);
    return true;
}

bool parse_type(Parser *parser, const Type **type)
{
    return parser_enter(parser) && parser_leave(parser, parse_any_type(parser, type));
}

bool parser_at_type(const Parser *parser)
{
    FloatFormat format;
    return parser_at_prefix(parser, '!') || parser_at(parser, "(") || type_keyword(parser) ||
           at_float_type(parser, &format) || integer_type_digits(parser).length != 0;
}

/* A type of another kind is reported at `start`. */
static bool parse_kind(Parser *parser, Location start, TypeKind kind, const Type **type)
{
    static const char *const names[] = {
        [TYPE_INTEGER] = "integer", [TYPE_FUNCTION] = "function", [TYPE_VECTOR] = "vector",
        [TYPE_TENSOR] = "tensor",   [TYPE_MEMREF] = "memref",     [TYPE_INDEX] = "index",
    };
    if (!parse_type(parser, type))
        return false;
    if (kind == TYPE_UNRANKED_MEMREF || kind == TYPE_UNRANKED_TENSOR)
        return (kind == TYPE_UNRANKED_MEMREF ? type_is_memref(*type) : type_is_tensor(*type)) ||
               parser_fail(parser, start, "invalid kind of type specified");
    return ((*type)->kind == kind ||
            parser_fail(parser, start,
                        "invalid kind of type specified: expected builtin.%s, but found '%s'",
                        names[kind], type_text(*type)));
}

bool parse_type_of_kind(Parser *parser, TypeKind kind, const Type **type)
{
    return parse_kind(parser, parser_location(parser), kind, type);
}

bool parse_colon_type_of_kind(Parser *parser, TypeKind kind, const Type **type)
{
    Location colon = parser_location(parser);
    return parse_token(parser, ":") && parse_kind(parser, colon, kind, type);
}
