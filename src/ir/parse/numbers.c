/* Numbers, alone and in bulk. A literal comes before its type, so it is kept as a token until the
 * type is known. */
#include "ir/parse/state.h"

typedef struct Literal {
    Lexeme token;
    bool is_negative;
} Literal;

static bool is_hex(Lexeme token)
{
    return token.kind == LEXEME_INTEGER && token.text.length > 2 && token.text.data[1] == 'x';
}

static bool is_boolean(Lexeme token)
{
    return str_is(token.text, "true") || str_is(token.text, "false");
}

static Location location_of(const Parser *parser, Literal literal)
{
    return parser_location_of(parser, literal.token.text.data);
}

/* Takes a number or a boolean if one is there. */
static bool accept_literal(Parser *parser, Literal *literal)
{
    literal->is_negative = accept_token(parser, "-");
    literal->token = parser->token;
    if (parser->token.kind != LEXEME_INTEGER && parser->token.kind != LEXEME_FLOAT &&
        (literal->is_negative || !is_boolean(parser->token)))
        return false;
    parser_advance(parser);
    return true;
}

/* ---- One number. These return NULL after an error. ---- */

static const Attr *reject(Parser *parser, Literal literal, const char *problem)
{
    parser_fail_plain(parser, location_of(parser, literal), "%s", problem);
    return NULL;
}

static const Attr *float_of(Parser *parser, Literal literal, const Type *type)
{
    uint64_t bits;
    if (literal.token.kind == LEXEME_FLOAT) {
        double value = float_parse(literal.token.text);
        return attr_float(type, literal.is_negative ? -value : value);
    }
    if (literal.token.kind != LEXEME_INTEGER)
        return reject(parser, literal, "expected floating point literal");
    if (!is_hex(literal.token)) {
        Location location = location_of(parser, literal);
        parser_fail_with_note(parser, location, location,
                              "add a trailing dot to make the literal a float",
                              "unexpected decimal integer literal for a floating point value");
        return NULL;
    }
    if (literal.is_negative)
        return reject(parser, literal, "hexadecimal float literal should not have a leading minus");
    if (!lexeme_integer(literal.token, &bits) || low_bits(bits, type->width) != bits)
        return reject(parser, literal, "hexadecimal float constant out of range for type");
    return attr_float_bits(type, bits);
}

/* A signless type takes both its signed and its unsigned range. */
static const Attr *integer_of(Parser *parser, Literal literal, const Type *type,
                              const char *out_of_range)
{
    if (type->width > WIDE_INT_MAX_WIDTH)
        return reject(parser, literal, "integer constants are limited to 512 bits");
    uint64_t small;
    if (!literal.is_negative && type->width > 1 && lexeme_integer(literal.token, &small) &&
        low_bits(small, MIN(type->width, 64) - 1) == small)
        return attr_integer(type, (int64_t)small);

    bool hex = is_hex(literal.token);
    WideInt value;
    if (!wide_parse(str_drop(literal.token.text, hex ? 2 : 0), hex ? 16 : 10, &value) ||
        wide_active_bits(value) > type->width)
        return reject(parser, literal, out_of_range);
    value = wide_resize(value, type->width, false);
    if (literal.is_negative)
        value = wide_negate(value);
    bool sign_matters =
        literal.is_negative || type->signedness == SIGNED || type->kind == TYPE_INDEX;
    if (sign_matters && (type->width != 0 && wide_is_negative(value)) != literal.is_negative)
        return reject(parser, literal, out_of_range);
    return attr_wide_integer(type, value);
}

bool parse_number(Parser *parser, const Type *type, const Attr **attr)
{
    Literal literal;
    if (!accept_literal(parser, &literal))
        return parser_fail_expected(parser, "expected constant integer or floating point value");
    bool is_float = literal.token.kind == LEXEME_FLOAT;
    if (!type && accept_token(parser, ":") && !parse_type(parser, &type))
        return false;
    if (!type)
        type =
            is_float ? type_float(parser->context, FLOAT_F64) : type_integer(parser->context, 64);

    if (type->kind == TYPE_FLOAT)
        *attr = float_of(parser, literal, type);
    else if (is_float)
        return parser_fail_plain(parser, parser_location(parser),
                                 "floating point value not valid for specified type");
    else if (!type_is_integer_or_index(type))
        *attr = reject(parser, literal, "integer literal not valid for specified type");
    else if (literal.is_negative && type->signedness == UNSIGNED)
        *attr =
            reject(parser, literal, "negative integer literal not valid for unsigned integer type");
    else
        *attr = integer_of(parser, literal, type, "integer constant out of range for attribute");
    return *attr != NULL;
}

static const Attr *element_of(Parser *parser, Literal literal, const Type *type)
{
    if (type->kind == TYPE_FLOAT)
        return float_of(parser, literal, type);
    if (literal.is_negative && type->signedness == UNSIGNED)
        return reject(parser, literal,
                      "expected unsigned integer elements, but parsed negative value");
    if (literal.token.kind == LEXEME_FLOAT)
        return reject(parser, literal, "expected integer elements, but parsed floating-point");
    if (literal.token.kind == LEXEME_INTEGER)
        return integer_of(parser, literal, type, "integer constant out of range for type");
    return type->width == 1
               ? attr_integer(type, str_is(literal.token.text, "true"))
               : reject(parser, literal, "expected i1 type for 'true' or 'false' values");
}

/* ---- array<i32: 1, 2> ---- */

static bool parse_array_element_type(Parser *parser, const Type **type)
{
    Location location = parser_location(parser);
    if (!parse_type(parser, type))
        return false;
    unsigned width = (*type)->width;
    if ((*type)->kind != TYPE_INTEGER && (*type)->kind != TYPE_FLOAT)
        return parser_fail_plain(parser, location, "expected integer or float type, got: '%s'",
                                 type_text(*type));
    if (width != 1 && width % 8 != 0)
        return parser_fail_plain(parser, location, "element type bitwidth must be a multiple of 8");
    return width <= 64 ||
           parser_fail_plain(parser, location, "the elements of an array are limited to 64 bits");
}

bool parse_dense_array(Parser *parser, const Attr **attr)
{
    const Type *type;
    IntVec values = {0};
    parser_advance(parser);
    if (!parse_token_in(parser, "<", "after 'array'") || !parse_array_element_type(parser, &type))
        return false;
    bool more = !parser_at(parser, ">");
    if (more && !parse_token_in(parser, ":", "after dense array type"))
        return false;
    for (; more; more = accept_token(parser, ",")) {
        Literal literal;
        if (!accept_literal(parser, &literal))
            return parser_fail_plain(parser, parser_location(parser), "expected %s literal",
                                     type->kind == TYPE_FLOAT ? "floating point" : "integer");
        if (type->kind == TYPE_INTEGER && literal.token.kind == LEXEME_FLOAT)
            return parser_fail_plain(parser, location_of(parser, literal),
                                     "expected integer literal");
        if (type->width == 1 && literal.token.kind == LEXEME_INTEGER)
            return parser_fail_plain(parser, parser_location(parser),
                                     "expected 'true' or 'false' values for i1 type");
        const Attr *element = element_of(parser, literal, type);
        if (!element)
            return false;
        bool is_bits = type->kind == TYPE_FLOAT || type->width == 1;
        vec_push_in(&parser->scratch, &values,
                    is_bits ? (int64_t)element->bits : attr_int(element));
    }
    *attr = attr_intern(parser->context,
                        (Attr){ATTR_DENSE_ARRAY, type, .ints = LIST_OF(IntList, values)});
    return parse_token_in(parser, ">", "to close an array attribute");
}

/* ---- dense<[1, 2]> ---- */

typedef struct DenseText {
    Location location;
    VEC(Literal) literals;
    IntVec shape; /* As the brackets show it, innermost first. */
    Lexeme hex;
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

static bool parse_nested_literals(Parser *parser, DenseText *text, IntVec *shape)
{
    if (accept_token(parser, "["))
        return parser_enter(parser) &&
               parser_leave(parser, parse_literal_list(parser, text, shape));
    Literal literal;
    if (!accept_literal(parser, &literal))
        return parser_fail_plain(parser, parser_location(parser), "%s",
                                 literal.is_negative
                                     ? "expected integer or floating point literal"
                                     : "expected element literal of primitive type");
    vec_push_in(&parser->scratch, &text->literals, literal);
    return true;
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
    for (size_t i = 0; i < text->literals.count; i++) {
        const Attr *element = element_of(parser, text->literals.items[i], type->element);
        if (!element)
            return false;
        vec_push_in(&parser->scratch, elements, element);
    }
    return true;
}

/* `digits` holds little-endian bytes. */
static const Attr *element_from_hex(Str digits, size_t first_bit, const Type *type)
{
    WideInt value = {.width = type->width};
    for (size_t bit = 0; bit < type->width; bit++) {
        size_t at = first_bit + bit;
        uint64_t digit = (uint64_t)hex_digit_value(digits.data[(at / 4) ^ 1]);
        value.words[bit / 64] |= ((digit >> (at % 4)) & 1) << (bit % 64);
    }
    return type->kind == TYPE_FLOAT ? attr_float_bits(type, value.words[0])
                                    : attr_wide_integer(type, value);
}

static bool convert_hex(Parser *parser, const DenseText *text, const Type *type, AttrVec *elements)
{
    Str quoted = text->hex.text;
    if (!str_starts_with(quoted, "\"0x") || quoted.length % 2 != 0 ||
        strspn(quoted.data + 3, "0123456789abcdefABCDEF") != quoted.length - 4)
        return parser_fail_plain(parser, parser_location_of(parser, quoted.data),
                                 "expected string containing hex digits starting with `0x`");
    Str digits = {quoted.data + 3, quoted.length - 4};
    size_t width = type->element->width, bits = digits.length * 4;
    size_t stride = width == 1 ? 1 : align_up(width, 8), count = (size_t)type_element_count(type);
    bool is_splat = width == 1 ? str_is(digits, "00") || str_is(digits, "FF") : bits == stride;
    if (width == 0 || width > WIDE_INT_MAX_WIDTH ||
        (!is_splat && (count > bits || align_up(count * stride, 8) != bits)))
        return parser_fail_plain(parser, text->location,
                                 "elements hex data size is invalid for provided type: '%s'",
                                 type_text(type));
    for (size_t i = 0; i < (is_splat ? 1 : count); i++)
        vec_push_in(&parser->scratch, elements,
                    element_from_hex(digits, i * stride, type->element));
    return true;
}

static bool check_dense_type(Parser *parser, Location location, const Type *type)
{
    const char *problem =
        !type_is_shaped(type) ? "elements literal must be a shaped type"
        : type->kind > TYPE_MEMREF || type_element_count(type) == DYNAMIC
            ? "elements literal type must have static shape"
        : !type_is_integer_or_index(type->element) && type->element->kind != TYPE_FLOAT
            ? "the elements of dense data must be integers or floats"
            : NULL;
    return !problem || parser_fail_plain(parser, location, "%s", problem);
}

bool parse_dense(Parser *parser, const Type *type, const Attr **attr)
{
    DenseText text = {.location = parser_location(parser)};
    parser_advance(parser);
    if (!parse_token_in(parser, "<", "after 'dense'"))
        return false;
    if (parser->token.kind == LEXEME_STRING) {
        text.hex = parser->token;
        parser_advance(parser);
    } else if (!parser_at(parser, ">") && !parse_nested_literals(parser, &text, &text.shape)) {
        return false;
    }
    AttrVec elements = {0};
    if (!parse_token(parser, ">") || (!type && !parse_colon_type(parser, &type)) ||
        !check_dense_type(parser, text.location, type) ||
        !(text.hex.kind == LEXEME_STRING ? convert_hex(parser, &text, type, &elements)
                                         : convert_literals(parser, &text, type, &elements)))
        return false;
    *attr = attr_dense(type, LIST_OF(AttrList, elements));
    return true;
}
