/* Numbers, alone and in bulk. */
#include "ir/print/state.h"

enum {
    MAX_ELEMENTS_IN_DECIMAL = 100,
};

bool print_number(Printer *printer, const Attr *number)
{
    const Type *type = number->type;
    if (number->kind == ATTR_FLOAT)
        return float_print(type->format, number->bits, printer->out);
    if (type_is_bool(type))
        print_text(printer, number->bits ? "true" : "false");
    else if (type->width < 64 || (type->width == 64 && type->signedness != UNSIGNED))
        print_int(printer, attr_int(number));
    else
        wide_print(attr_wide(number), type->signedness != UNSIGNED, printer->out);
    return true;
}

static void print_element(Printer *printer, const Attr *element)
{
    if (element->kind == ATTR_STRING) {
        print_string(printer, element->text);
    } else if (element->kind == ATTR_ARRAY) {
        print_text(printer, "(");
        print_element(printer, element->elements.items[0]);
        print_text(printer, ",");
        print_element(printer, element->elements.items[1]);
        print_text(printer, ")");
    } else if (element->type->width == 1) {
        print_text(printer, element->bits ? "true" : "false");
    } else {
        print_number(printer, element);
    }
}

void print_dense_array(Printer *printer, const Attr *array)
{
    const Type *type = array->type;
    print_text(printer, "array<");
    print_type(printer, type);
    for (size_t i = 0; i < array->ints.count; i++) {
        int64_t value = array->ints.items[i];
        print_text(printer, i == 0 ? ": " : ", ");
        print_element(printer, type->kind == TYPE_FLOAT ? attr_float_bits(type, (uint64_t)value)
                                                        : attr_integer(type, value));
    }
    print_text(printer, ">");
}

/* Returns the index of the next element. */
static size_t print_nested(Printer *printer, const Attr *dense, size_t dimension, size_t next)
{
    IntList shape = dense->type->shape;
    if (dimension == shape.count) {
        print_element(printer, attr_dense_element(dense, next));
        return next + 1;
    }
    print_text(printer, "[");
    for (size_t i = 0; i < (size_t)shape.items[dimension]; i++) {
        print_comma(printer, i);
        next = print_nested(printer, dense, dimension + 1, next);
    }
    print_text(printer, "]");
    return next;
}

static void print_byte(Printer *printer, uint64_t byte)
{
    static const char digits[] = "0123456789ABCDEF";
    text_append_char(printer->out, digits[(byte >> 4) & 15]);
    text_append_char(printer->out, digits[byte & 15]);
}

static void print_bytes_of(Printer *printer, const Attr *element)
{
    for (size_t i = 0; i < element->elements.count; i++)
        print_bytes_of(printer, element->elements.items[i]);
    for (unsigned bit = 0; element->type && bit < element->type->width; bit += 8) {
        uint64_t word = bit < 64 ? element->bits : (uint64_t)element->ints.items[bit / 64];
        print_byte(printer, word >> (bit % 64));
    }
}

/* Little-endian, and booleans eight to a byte. */
static void print_hex(Printer *printer, AttrList elements, unsigned width)
{
    print_text(printer, "\"0x");
    for (size_t i = 0; width == 1 && i < elements.count; i += 8) {
        uint64_t byte = 0;
        for (size_t bit = 0; bit < 8 && i + bit < elements.count; bit++)
            byte |= elements.items[i + bit]->bits << bit;
        print_byte(printer, byte);
    }
    for (size_t i = 0; width != 1 && i < elements.count; i++)
        print_bytes_of(printer, elements.items[i]);
    print_text(printer, "\"");
}

/* Strings have no bits, and the widest floats are not kept as theirs. */
static bool has_hex_form(const Type *element)
{
    if (element->kind == TYPE_COMPLEX)
        return has_hex_form(element->element);
    return element->kind == TYPE_FLOAT ? element->width <= 64 : type_is_integer_or_index(element);
}

static void print_elements(Printer *printer, const Attr *dense, bool allow_hex)
{
    AttrList elements = dense->elements;
    if (elements.count == 1)
        print_element(printer, elements.items[0]);
    else if (allow_hex && elements.count > MAX_ELEMENTS_IN_DECIMAL &&
             has_hex_form(dense->type->element))
        print_hex(printer, elements, dense->type->element->width);
    else if (elements.count != 0)
        print_nested(printer, dense, 0, 0);
}

void print_dense(Printer *printer, const Attr *dense)
{
    print_text(printer, "dense<");
    print_elements(printer, dense, true);
    print_text(printer, ">");
}

void print_sparse(Printer *printer, const Attr *sparse)
{
    const Attr *indices = sparse->elements.items[0], *values = sparse->elements.items[1];
    print_text(printer, "sparse<");
    if (indices->elements.count != 0) {
        /* MLIR writes equal indices as one, and then cannot read back several values. */
        if (values->elements.count > 1)
            print_nested(printer, indices, 0, 0);
        else
            print_elements(printer, indices, false);
        print_text(printer, ", ");
        print_elements(printer, values, true);
    }
    print_text(printer, ">");
}
