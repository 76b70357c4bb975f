/* The elements of a shaped type: dense<...>, sparse<...> and dense_resource<...>. */
#include "ir/elements.h"
#include "ir/parse/numbers.h"

/* ---- dense<[1, 2]> ---- */

typedef struct DenseText {
    Location location;
    VEC(Literal) literals;
    IntVec shape; /* As the brackets show it, innermost first. */
} DenseText;

static bool parse_nested_literals(Parser *parser, DenseText *text, IntVec *shape);

static bool parse_literal_list(Parser *parser, DenseText *text, IntVec *shape)
{
    int64_t count = 0;
    for (bool more = !parser_at(parser, "]"); more; more = accept_token(parser, ",")) {
        IntVec inner = {0};
        if (!parse_nested_literals(parser, text, &inner))
            return false;
        if (count++ != 0 && !int_lists_equal(LIST_OF(IntList, inner), LIST_OF(IntList, *shape)))
            return parser_fail_plain(
                parser, parser_location(parser),
                "tensor literal is invalid; ranks are not consistent between elements");
        *shape = inner;
    }
    vec_push_in(&parser->scratch, shape, count);
    return parse_token(parser, "]");
}

static bool parse_one_literal(Parser *parser, DenseText *text)
{
    Literal literal = {.token = parser->token};
    if (parser->token.kind == LEXEME_STRING)
        parser_advance(parser);
    else if (!accept_literal(parser, &literal))
        return parser_fail_plain(parser, parser_location(parser), "%s",
                                 literal.is_negative
                                     ? "expected integer or floating point literal"
                                     : "expected element literal of primitive type");
    vec_push_in(&parser->scratch, &text->literals, literal);
    return true;
}

static bool parse_nested_literals(Parser *parser, DenseText *text, IntVec *shape)
{
    if (accept_token(parser, "["))
        return parser_enter(parser) &&
               parser_leave(parser, parse_literal_list(parser, text, shape));
    if (!accept_token(parser, "("))
        return parse_one_literal(parser, text);
    return parse_one_literal(parser, text) &&
           parse_token_in(parser, ",", "between complex elements") &&
           parse_one_literal(parser, text) && parse_token_in(parser, ")", "after complex elements");
}

/* The type of each literal: a complex number takes two. */
static const Type *part_type(const Type *shaped)
{
    return shaped->element->kind == TYPE_COMPLEX ? shaped->element->element : shaped->element;
}

static size_t parts_per_element(const Type *shaped)
{
    return shaped->element->kind == TYPE_COMPLEX ? 2 : 1;
}

/* The elements of every type that is no number are strings. */
static const Attr *convert_literal(Parser *parser, const DenseText *text, Literal literal,
                                   const Type *type)
{
    if (type_is_number(type))
        return literal_as_element(parser, literal, type);
    if (literal.token.kind == LEXEME_STRING)
        return attr_string(parser->context, parser_decode(parser, literal.token.text));
    parser_fail_plain(parser, text->location, "expected string token, got %.*s",
                      STR_ARG(literal.token.text));
    return NULL;
}

static const char *shape_text(Parser *parser, IntList shape, bool is_reversed)
{
    Text *out = &parser->buffer;
    out->length = 0;
    for (size_t i = 0; i < shape.count; i++) {
        text_append(out, i == 0 ? "" : ", ");
        text_append_int(out, shape.items[is_reversed ? shape.count - 1 - i : i]);
    }
    return arena_format(&parser->scratch, "%s", text_string(out));
}

static bool convert_literals(Parser *parser, const DenseText *text, const Type *type,
                             AttrVec *elements)
{
    const char *written = shape_text(parser, LIST_OF(IntList, text->shape), true);
    const char *declared = shape_text(parser, type->shape, false);
    if (text->shape.count != 0 && strcmp(written, declared) != 0)
        return parser_fail_plain(parser, text->location,
                                 "inferred shape of elements literal ([%s]) does not match type "
                                 "([%s])",
                                 written, declared);
    if (text->literals.count == 0 && type_element_count(type) != 0)
        return parser_fail_plain(parser, text->location,
                                 "parsed zero elements, but type ('%s') expected at least 1",
                                 type_text(type));
    size_t count = text->literals.count, parts = parts_per_element(type);
    bool is_splat = text->shape.count == 0 && count == parts;
    if (!is_splat && (count % parts != 0 || count / parts != (size_t)type_element_count(type)))
        return parser_fail_plain(
            parser, text->location, "parsed %zu elements, but type ('%s') expected %zu elements",
            count, type_text(type->element),
            parts * (text->shape.count ? (size_t)type_element_count(type) : 1));
    for (size_t i = 0; i < count; i++) {
        const Attr *element =
            convert_literal(parser, text, text->literals.items[i], part_type(type));
        if (!element)
            return false;
        vec_push_in(&parser->scratch, elements, element);
    }
    return true;
}

/* Whether the token is a string of whole bytes, such as "0x12AB". */
static bool hex_digits_of(Lexeme token, Str *digits)
{
    Str quoted = token.text;
    if (!str_starts_with(quoted, "\"0x") || quoted.length % 2 != 0)
        return false;
    *digits = (Str){quoted.data + 3, quoted.length - 4};
    return strspn(digits->data, "0123456789abcdefABCDEF") == digits->length;
}

static bool convert_hex(Parser *parser, const DenseText *text, const Type *type, AttrVec *elements)
{
    Lexeme token = text->literals.items[0].token;
    Str digits;
    if (!hex_digits_of(token, &digits))
        return parser_fail_plain(parser, parser_location_of(parser, token.text.data),
                                 "expected string containing hex digits starting with `0x`");
    const Type *part = part_type(type);
    if (part->kind == TYPE_FLOAT && part->width > 64)
        return parser_fail_plain(parser, text->location, WIDE_FLOAT_LIMIT);
    size_t width = part->width, bits = digits.length * 4, parts = parts_per_element(type);
    size_t stride = width * parts == 1 ? 1 : align_up(width, 8),
           count = (size_t)type_element_count(type);
    bool is_splat =
        stride == 1 ? str_is(digits, "00") || str_is(digits, "FF") : bits == stride * parts;
    if (width == 0 || width > WIDE_INT_MAX_WIDTH ||
        (!is_splat && (count > bits || align_up(count * parts * stride, 8) != bits)))
        return parser_fail_plain(parser, text->location,
                                 "elements hex data size is invalid for provided type: '%s'",
                                 type_text(type));
    for (size_t i = 0; i < (is_splat ? 1 : count) * parts; i++)
        vec_push_in(&parser->scratch, elements, attr_from_hex(digits, i * stride, part));
    return true;
}

static bool check_elements_type(Parser *parser, Location location, const Type *type)
{
    if (!type_is_shaped(type))
        return parser_fail_plain(parser, location, "elements literal must be a shaped type");
    return (type->kind <= TYPE_MEMREF && type_element_count(type) != DYNAMIC) ||
           parser_fail_plain(parser, location, "elements literal type must have static shape");
}

/* `> : type`, or just the `>` if the type is known. */
static bool parse_elements_end(Parser *parser, Location location, const Type **type)
{
    return parse_token(parser, ">") && (*type || parse_colon_type(parser, type)) &&
           check_elements_type(parser, location, *type);
}

static bool convert_dense(Parser *parser, const DenseText *text, const Type *type,
                          const Attr **attr)
{
    AttrVec parts = {0};
    bool is_hex = text->shape.count == 0 && text->literals.count == 1 &&
                  text->literals.items[0].token.kind == LEXEME_STRING &&
                  type_is_number(part_type(type));
    if (!(is_hex ? convert_hex : convert_literals)(parser, text, type, &parts))
        return false;
    if (parts_per_element(type) == 2) {
        parts.count /= 2;
        for (size_t i = 0; i < parts.count; i++)
            parts.items[i] = attr_array(parser->context, (AttrList){parts.items + (2 * i), 2});
    }
    *attr = attr_dense(type, LIST_OF(AttrList, parts));
    return true;
}

bool parse_dense(Parser *parser, const Type *type, const Attr **attr)
{
    DenseText text = {.location = parser_location(parser)};
    parser_advance(parser);
    return parse_token_in(parser, "<", "after 'dense'") &&
           (parser_at(parser, ">") || parse_nested_literals(parser, &text, &text.shape)) &&
           parse_elements_end(parser, text.location, &type) &&
           convert_dense(parser, &text, type, attr);
}

/* ---- sparse<indices, values> ---- */

/* The type that the brackets show; without any, one of the shape `otherwise`. */
static const Type *written_type(Parser *parser, const DenseText *text, IntList otherwise,
                                const Type *element)
{
    IntVec shape = {0};
    for (size_t i = text->shape.count; i-- > 0;)
        vec_push_in(&parser->scratch, &shape, text->shape.items[i]);
    return type_tensor(shape.count ? LIST_OF(IntList, shape) : otherwise, element);
}

static bool check_sparse_shapes(Parser *parser, Location location, const Type *type,
                                IntList indices, IntList values)
{
    if (values.count != 1)
        return parser_fail_plain(parser, location, "expected 1-d tensor for sparse element values");
    int64_t index_rank = indices.count == 2 ? indices.items[1] : 1;
    return (indices.count <= 2 && index_rank == (int64_t)type->shape.count &&
            indices.items[0] == values.items[0]) ||
           parser_fail_plain(parser, location,
                             "expected shape ([%s]); inferred shape of indices literal ([%s]); "
                             "inferred shape of values literal ([%s])",
                             shape_text(parser, type->shape, false),
                             shape_text(parser, indices, false), shape_text(parser, values, false));
}

static bool check_sparse_indices(Parser *parser, Location location, const Type *type,
                                 const Attr *indices)
{
    size_t rank = type->shape.count;
    int64_t *index = ARENA_ARRAY(&parser->scratch, int64_t, rank);
    for (size_t i = 0; i < (size_t)indices->type->shape.items[0]; i++) {
        bool is_inside = true;
        for (size_t d = 0; d < rank; d++) {
            index[d] = attr_int(attr_dense_element(indices, (i * rank) + d));
            is_inside &= index[d] >= 0 && index[d] < type->shape.items[d];
        }
        if (!is_inside)
            return parser_fail_plain(parser, location,
                                     "sparse index #%zu is not contained within the value shape, "
                                     "with index=[%s], and type='%s'",
                                     i, shape_text(parser, (IntList){index, rank}, false),
                                     type_text(type));
    }
    return true;
}

bool parse_sparse(Parser *parser, const Type *type, const Attr **attr)
{
    Location location = parser_location(parser);
    DenseText indices = {.location = location}, values = indices;
    parser_advance(parser);
    if (!parse_token_in(parser, "<", "after 'sparse'"))
        return false;
    bool is_empty = parser_at(parser, ">");
    if (!is_empty &&
        !(parse_nested_literals(parser, &indices, &indices.shape) && parse_token(parser, ",") &&
          parse_nested_literals(parser, &values, &values.shape)))
        return false;
    if (!parse_elements_end(parser, location, &type))
        return false;

    const Type *index_type =
        written_type(parser, &indices, INTS(!is_empty, (int64_t)type->shape.count),
                     type_integer(parser->context, 64));
    const Type *value_type =
        written_type(parser, &values, INTS(index_type->shape.items[0]), type->element);
    const Attr *parts[2];
    if (!convert_dense(parser, &indices, index_type, &parts[0]) ||
        !convert_dense(parser, &values, value_type, &parts[1]) ||
        !check_sparse_shapes(parser, location, type, index_type->shape, value_type->shape) ||
        !check_sparse_indices(parser, location, type, parts[0]))
        return false;
    *attr = attr_intern(parser->context, (Attr){ATTR_SPARSE, type, .elements = {parts, 2}});
    return true;
}

/* ---- dense_resource<name>, whose data stands at the end of the file ---- */

static bool parse_resource_name(Parser *parser, Attr *fields)
{
    *fields = (Attr){ATTR_RESOURCE, .bits = parser->identity};
    if (parser->token.kind == LEXEME_STRING)
        return parse_string(parser, &fields->text);
    return accept_keyword(parser, &fields->text) ||
           parser_fail_plain(parser, parser_location(parser),
                             "expected identifier key for 'resource' entry");
}

bool parse_resource(Parser *parser, const Type *type, const Attr **attr)
{
    Attr fields;
    parser_advance(parser);
    if (!parse_token_in(parser, "<", "after 'dense_resource'") ||
        !parse_resource_name(parser, &fields) || !parse_token(parser, ">"))
        return false;
    Location location = parser_location(parser);
    if (!type && !parse_colon_type(parser, &type))
        return false;
    fields.type = type;
    *attr = attr_intern(parser->context, fields);
    return type_is_shaped(type) ||
           parser_fail_plain(parser, location, "`dense_resource` expected a shaped type");
}

static bool parse_resource_data(Parser *parser)
{
    Attr fields;
    Str digits;
    if (!parse_resource_name(parser, &fields) || !parse_token(parser, ":"))
        return false;
    if (!hex_digits_of(parser->token, &digits))
        return parser_fail_plain(parser, parser_location(parser),
                                 "expected hex string blob for key '%.*s'", STR_ARG(fields.text));
    char *upper = arena_string(&parser->scratch, digits.data, digits.length);
    for (size_t i = 0; i < digits.length; i++)
        upper[i] = "0123456789ABCDEF"[hex_digit_value(upper[i])];
    attr_set_resource(attr_intern(parser->context, fields),
                      attr_string(parser->context, (Str){upper, digits.length}));
    parser_advance(parser);
    return true;
}

bool parser_at_file_metadata(const Parser *parser)
{
    return parser_at(parser, "{-#");
}

static bool parse_section_start(Parser *parser, const char *name)
{
    return parse_token_in(parser, name, "in file metadata") && parse_token(parser, ":") &&
           parse_token(parser, "{");
}

bool parse_file_metadata(Parser *parser)
{
    parser_advance(parser);
    if (accept_token(parser, "#-}"))
        return true;
    if (!parse_section_start(parser, "dialect_resources") ||
        !parse_section_start(parser, "builtin"))
        return false;
    for (bool more = !parser_at(parser, "}"); more; more = accept_token(parser, ",")) {
        if (!parse_resource_data(parser))
            return false;
    }
    return parse_list_end(parser, "}") &&
           parse_token_in(parser, "}", "after the builtin resources") && parse_token(parser, "#-}");
}
