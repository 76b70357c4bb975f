#include "ir/elements.h"

const Attr *attr_from_hex(Str digits, size_t first_bit, const Type *type)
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

static size_t sparse_position(const Attr *sparse, size_t entry)
{
    IntList shape = sparse->type->shape;
    int64_t position = 0;
    for (size_t d = 0; d < shape.count; d++)
        position =
            (position * shape.items[d]) +
            attr_int(attr_dense_element(sparse->elements.items[0], (entry * shape.count) + d));
    return (size_t)position;
}

/* Of two entries for one position, the first counts. */
static bool expand_sparse(const Attr *sparse, size_t count, AttrVec *scalars)
{
    const Type *element = sparse->type->element;
    const Attr *values = sparse->elements.items[1];
    const Attr *zero =
        element->kind == TYPE_FLOAT ? attr_float(element, 0) : attr_integer(element, 0);
    if (count > MAX_EXPANDED_SPARSE_ELEMENTS)
        return false;
    while (scalars->count < count)
        vec_push(scalars, zero);
    for (size_t i = (size_t)type_element_count(values->type); count != 0 && i-- > 0;)
        scalars->items[sparse_position(sparse, i)] = attr_dense_element(values, i);
    return true;
}

/* The data starts with its alignment. Each element takes whole bytes. */
static bool expand_resource(const Attr *resource, size_t count, AttrVec *scalars)
{
    enum {
        ALIGNMENT_BITS = 32
    };
    const Type *element = resource->type->element;
    const Attr *data = attr_resource(resource);
    size_t bits = data ? data->text.length * 4 : 0, stride = align_up(element->width, 8);
    if (count > bits || bits != ALIGNMENT_BITS + (count * stride))
        return false;
    for (size_t i = 0; i < count; i++)
        vec_push(scalars, attr_from_hex(data->text, ALIGNMENT_BITS + (i * stride), element));
    return true;
}

const Attr *attr_as_dense(const Attr *elements)
{
    if (elements->kind == ATTR_DENSE)
        return elements;
    const Type *type = elements->type;
    unsigned widest = type->element->kind == TYPE_FLOAT ? 64 : WIDE_INT_MAX_WIDTH;
    if (!type_is_number(type->element) || type->element->width > widest)
        return NULL;
    AttrVec scalars = {0};
    bool is_known = (elements->kind == ATTR_SPARSE ? expand_sparse : expand_resource)(
        elements, (size_t)type_element_count(type), &scalars);
    const Attr *dense = is_known ? attr_dense(type, LIST_OF(AttrList, scalars)) : NULL;
    vec_free(&scalars);
    return dense;
}
