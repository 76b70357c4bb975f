#include "ir/parse/numbers.h"

#include <math.h>

static bool is_boolean(Lexeme token)
{
    return str_is(token.text, "true") || str_is(token.text, "false");
}

static Location location_of(const Parser *parser, Literal literal)
{
    return parser_location_of(parser, literal.token.text.data);
}

bool accept_literal(Parser *parser, Literal *literal)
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
        if (type->width > 64 && isinf(value))
            return reject(parser, literal, WIDE_FLOAT_LIMIT);
        return attr_float(type, literal.is_negative ? -value : value);
    }
    if (literal.token.kind != LEXEME_INTEGER)
        return reject(parser, literal, "expected floating point literal");
    if (!lexeme_is_hex(literal.token)) {
        Location location = location_of(parser, literal);
        parser_fail_with_note(parser, location, location,
                              "add a trailing dot to make the literal a float",
                              "unexpected decimal integer literal for a floating point value");
        return NULL;
    }
    if (literal.is_negative)
        return reject(parser, literal, "hexadecimal float literal should not have a leading minus");
    if (type->width > 64)
        return reject(parser, literal, WIDE_FLOAT_LIMIT);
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

    bool hex = lexeme_is_hex(literal.token);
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

const Attr *literal_as_element(Parser *parser, Literal literal, const Type *type)
{
    if (type->kind == TYPE_FLOAT)
        return float_of(parser, literal, type);
    if (literal.token.kind == LEXEME_STRING)
        return reject(parser, literal, "expected integer elements, but parsed a string");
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
        const Attr *element = literal_as_element(parser, literal, type);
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
