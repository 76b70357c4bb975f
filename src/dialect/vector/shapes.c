#include "dialect/vector/shapes.h"

Dims dims_of(IntList numbers)
{
    return dims_padded(numbers, numbers.count);
}

Dims dims_filled(size_t count, int64_t number)
{
    Dims dims = {0};
    while (dims.count < count)
        dims_push(&dims, number);
    return dims;
}

Dims dims_padded(IntList numbers, size_t count)
{
    Dims dims = {0};
    for (size_t i = 0; i < count; i++)
        dims_push(&dims, i < numbers.count ? numbers.items[i] : 0);
    return dims;
}

Dims dims_at(IntList numbers, IntList positions)
{
    Dims dims = {0};
    for (size_t i = 0; i < positions.count; i++)
        dims_push(&dims, numbers.items[positions.items[i]]);
    return dims;
}

Dims dims_of_bits(uint64_t bits)
{
    Dims dims = {0};
    for (int64_t i = 0; bits != 0; i++, bits >>= 1)
        if (bits & 1)
            dims_push(&dims, i);
    return dims;
}

int64_t dims_find(const Dims *dims, int64_t number)
{
    for (size_t i = 0; i < dims->count; i++)
        if (dims->items[i] == number)
            return (int64_t)i;
    return -1;
}

Dims positions_without(const Dims *positions, int64_t dropped)
{
    Dims kept = {0};
    for (size_t i = 0; i < positions->count; i++)
        if (positions->items[i] != dropped)
            dims_push(&kept, positions->items[i] - (positions->items[i] > dropped));
    return kept;
}

size_t scalable_count(const Type *type)
{
    size_t count = 0;
    for (size_t i = 0; i < vector_rank(type); i++)
        count += dimension_is_scalable(type, i);
    return count;
}

int64_t lane_count(const Type *type)
{
    int64_t count = type->kind == TYPE_VECTOR ? type_element_count(type) : 1;
    return count == DYNAMIC ? INT64_MAX : count;
}

void shape_append(Dims *shape, const Type *vector, size_t dimension)
{
    dims_push(shape, vector->shape.items[dimension]);
    shape->scalable |= (uint64_t)dimension_is_scalable(vector, dimension) << (shape->count - 1);
}

Dims shape_without(const Type *vector, uint64_t dropped)
{
    Dims shape = {0};
    for (size_t i = 0; i < vector_rank(vector); i++)
        if (!has_bit(dropped, i))
            shape_append(&shape, vector, i);
    return shape;
}

const Type *vector_of(const Dims *shape, const Type *element)
{
    return type_intern(element->context, (Type){.kind = TYPE_VECTOR,
                                                .element = element,
                                                .shape = LIST_OF(IntList, *shape),
                                                .flags = shape->scalable});
}

const Type *vector_or_scalar_of(const Dims *shape, const Type *element)
{
    return shape->count == 0 ? element : vector_of(shape, element);
}

const Type *vector_part_type(const Type *vector, size_t depth)
{
    if (depth >= vector->shape.count)
        return vector->element;
    Type part = *vector;
    part.shape = (IntList){vector->shape.items + depth, vector->shape.count - depth};
    part.flags = vector->flags >> depth;
    return type_intern(vector->context, part);
}

const Type *vector_with_rows(const Type *vector, size_t count)
{
    return vector_with_size(vector, 0, (int64_t)count);
}

const Type *vector_with_size(const Type *vector, size_t dimension, int64_t size)
{
    Dims shape = shape_without(vector, 0);
    shape.count = MAX(shape.count, 1);
    shape.items[dimension] = size;
    return vector_of(&shape, vector->element);
}

const Type *permuted_vector(const Type *vector, IntList permutation)
{
    Dims shape = {0};
    for (size_t i = 0; i < permutation.count; i++)
        shape_append(&shape, vector, (size_t)permutation.items[i]);
    return vector_of(&shape, vector->element);
}

const Type *outerproduct_type(const Type *lhs, const Type *rhs)
{
    Dims shape = {0};
    if (vector_rank(lhs) != 0)
        shape_append(&shape, lhs, 0);
    if (vector_rank(rhs) != 0)
        shape_append(&shape, rhs, 0);
    return vector_of(&shape, lhs->element);
}

const Type *mask_type_of(const Type *vector)
{
    return type_with_scalar(vector, type_integer(vector->context, 1));
}

bool can_broadcast(const Type *source, const Type *vector)
{
    if (source->kind != TYPE_VECTOR)
        return source == vector->element;
    if (source->shape.count > vector->shape.count)
        return false;
    size_t added = vector->shape.count - source->shape.count;
    for (size_t i = 0; i < source->shape.count; i++)
        if (!dimension_is_unit(source, i) &&
            (source->shape.items[i] != vector->shape.items[added + i] ||
             dimension_is_scalable(source, i) != dimension_is_scalable(vector, added + i)))
            return false;
    return true;
}

int64_t lane_at(IntList shape, IntList position)
{
    uint64_t lane = 0;
    for (size_t i = 0; i < shape.count; i++)
        lane = (lane * (uint64_t)shape.items[i]) +
               (i < position.count ? (uint64_t)position.items[i] : 0);
    return (int64_t)lane;
}

Dims position_of_lane(IntList shape, int64_t lane)
{
    Dims position = dims_filled(shape.count, 0);
    for (size_t i = shape.count; i-- > 0; lane /= shape.items[i])
        position.items[i] = lane % shape.items[i];
    return position;
}

bool next_position(Dims *position, IntList shape)
{
    for (size_t i = position->count; i-- > 0;) {
        if (++position->items[i] < shape.items[i])
            return true;
        position->items[i] = 0;
    }
    return false;
}

Dims position_before_broadcast(const Type *source, const Dims *position)
{
    Dims before = {0};
    size_t added = position->count - vector_rank(source);
    for (size_t i = added; i < position->count; i++)
        dims_push(&before, dimension_is_unit(source, i - added) ? 0 : position->items[i]);
    return before;
}

Dims position_before_transpose(IntList permutation, const Dims *position)
{
    Dims before = *position;
    for (size_t i = 0; i < permutation.count; i++)
        before.items[permutation.items[i]] = position->items[i];
    return before;
}

Dims position_before_slice(const Dims *offsets, const Dims *position)
{
    Dims before = *offsets;
    for (size_t i = 0; i < position->count; i++)
        before.items[offsets->count - position->count + i] += position->items[i];
    return before;
}
