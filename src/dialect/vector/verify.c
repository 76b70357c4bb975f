/* Verifiers of the vector ops that move lanes. */
#include "dialect/vector/hooks.h"
#include "ir/verifier.h"

/* ---- Elements and rows ---- */

bool verify_same_element(const Op *op, size_t operand, const char *name)
{
    return type_scalar(op_operand(op, operand)->type) == type_scalar(op_result(op, 0)->type) ||
           op_fail(op, "failed to verify that %s and result have same element type", name);
}

static const char *dimension_text(const Type *vector, size_t dimension)
{
    return arena_format(context_arena(vector->context),
                        dimension_is_scalable(vector, dimension) ? "[%lld]" : "%lld",
                        (long long)vector->shape.items[dimension]);
}

bool vector_verify_broadcast(const Op *op)
{
    const Type *source = op_operand(op, 0)->type;
    const Type *result = op_result(op, 0)->type;
    if (!verify_same_element(op, 0, "source operand"))
        return false;
    if (source != result->element && source->kind != TYPE_VECTOR)
        return op_fail(op, "source type is not a vector");
    if (source->shape.count > result->shape.count)
        return op_fail(op, "source rank higher than destination rank");
    for (size_t i = 0, j = result->shape.count - source->shape.count; i < source->shape.count;
         i++, j++) {
        bool stretches = source->shape.items[i] == 1 && !dimension_is_scalable(source, i);
        if (!stretches && (source->shape.items[i] != result->shape.items[j] ||
                           dimension_is_scalable(source, i) != dimension_is_scalable(result, j)))
            return op_fail(op, "dimension mismatch (%s vs. %s)", dimension_text(source, i),
                           dimension_text(result, j));
    }
    return true;
}

static bool verify_position(const Op *op, const Type *vector, const char *name)
{
    IntList position = op_ints_attr(op, "static_position");
    if (count_dynamic(position) != op_named_operands(op, "dynamic_position").count)
        return op_fail(op, "mismatch between dynamic and static positions (kDynamic marker but no "
                           "corresponding dynamic "
                           "position) -- this can only happen due to an incorrect fold/rewrite");
    for (size_t i = 0; i < position.count; i++) {
        int64_t index = position.items[i];
        if (index != DYNAMIC && (index < POISON_LANE || index >= vector->shape.items[i]))
            return op_fail(op,
                           "expected position attribute #%zu to be a non-negative integer smaller "
                           "than the corresponding %s dimension%s",
                           i + 1, name, op_is(op, VECTOR_EXTRACT) ? " or poison (-1)" : "");
    }
    return true;
}

bool vector_verify_extract(const Op *op)
{
    const Type *vector = op_operand(op, 0)->type;
    const Type *result = op_result(op, 0)->type;
    size_t depth = op_ints_attr(op, "static_position").count;
    if (!verify_same_element(op, 0, "operand"))
        return false;
    if (result->kind == TYPE_VECTOR && result->shape.count == 0)
        return op_fail_plain(op, "expected a scalar instead of a 0-d vector as the result type");
    if (depth > vector->shape.count)
        return op_fail(op, "expected position attribute of rank no greater than vector rank");
    const Type *part = vector_part_type(vector, depth);
    bool is_unit_row = result->kind == TYPE_VECTOR && part == result->element &&
                       int_lists_equal(result->shape, INTS(1));
    return verify_position(op, vector, "vector") &&
           (is_unit_row || verify_inferred_types(op, TYPES(part)));
}

bool vector_verify_insert(const Op *op)
{
    const Type *value = op_operand(op, 0)->type;
    const Type *vector = op_operand(op, 1)->type;
    size_t depth = op_ints_attr(op, "static_position").count;
    bool is_row = value->kind == TYPE_VECTOR;
    if (!verify_same_element(op, 0, "source operand"))
        return false;
    if (is_row && value->shape.count == 0)
        return op_fail_plain(op, "expected a scalar instead of a 0-d vector as the source operand");
    if (depth > vector->shape.count)
        return op_fail(op, "expected position attribute of rank no greater than dest vector rank");
    if (depth + value->shape.count != vector->shape.count)
        return op_fail(
            op, is_row ? "expected position attribute rank + source rank to match dest vector rank"
                       : "expected position attribute rank to match the dest vector rank");
    return verify_position(op, vector, "dest vector") &&
           (value == vector_part_type(vector, depth) ||
            op_fail(op, "expected the source to have the shape of the part that it replaces"));
}

bool vector_verify_from_elements(const Op *op)
{
    const Type *type = op_result(op, 0)->type;
    bool fits = type_element_count(type) == op->operand_count;
    for (size_t i = 0; i < op->operand_count; i++)
        fits &= op_operand(op, i)->type == type->element;
    return fits || op_fail(op, "failed to verify that shaped type 'dest' matches 'elements' "
                               "element count and types");
}

bool vector_verify_shuffle(const Op *op)
{
    IntList first = op_operand(op, 0)->type->shape;
    IntList second = op_operand(op, 1)->type->shape;
    IntList result = op_result(op, 0)->type->shape;
    IntList mask = op_ints_attr(op, "mask");
    if (!verify_same_element(op, 0, "first operand v1") ||
        !verify_same_element(op, 1, "second operand v2"))
        return false;
    if (first.count != second.count || result.count != MAX(first.count, 1))
        return op_fail(op, "rank mismatch");
    for (size_t i = 1; i < first.count; i++)
        if (first.items[i] != result.items[i] || second.items[i] != result.items[i])
            return op_fail(op, "dimension mismatch");
    if (mask.count == 0 || (int64_t)mask.count != result.items[0])
        return op_fail(op, mask.count == 0 ? "invalid mask length" : "mask length mismatch");
    for (size_t i = 0; i < mask.count; i++)
        if (mask.items[i] < POISON_LANE ||
            (mask.items[i] >= 0 &&
             (uint64_t)mask.items[i] >=
                 (first.count == 0 ? 2 : (uint64_t)first.items[0] + (uint64_t)second.items[0])))
            return op_fail(op, "mask index #%zu out of range", i + 1);
    return true;
}

bool vector_verify_to_elements(const Op *op)
{
    const Type *type = op_operand(op, 0)->type;
    bool fits = type_element_count(type) == op->result_count;
    for (size_t i = 0; i < op->result_count; i++)
        fits &= op_result(op, i)->type == type->element;
    return fits || op_fail(op, "failed to verify that shaped type 'source' matches 'elements' "
                               "element count and types");
}

bool vector_verify_scalable_part(const Op *op)
{
    bool inserts = op_is(op, VECTOR_SCALABLE_INSERT);
    const Type *part = inserts ? op_operand(op, 0)->type : op_result_type(op);
    if (op_operand(op, 0)->type->element != op_result_type(op)->element)
        return op_fail(op, "failed to verify that all of {%s} have same element type",
                       inserts ? "valueToStore, dest" : "source, result");
    return (uint64_t)op_int_attr(op, "pos") % (uint64_t)part->shape.items[0] == 0 ||
           op_fail(op, "failed to verify that position is a multiple of the %s length.",
                   inserts ? "source" : "result");
}

/* ---- Strided slices ---- */

static size_t length_of(const Op *op, const char *name)
{
    return op_attr(op, name)->elements.count;
}

static bool verify_unit_strides(const Op *op)
{
    Dims strides = slice_numbers(op, "strides");
    for (size_t i = 0; i < strides.count; i++)
        if (strides.items[i] != 1)
            return op_fail(op, "expected strides to be confined to [1, 2)");
    return true;
}

/* Each number is one of the `size` numbers from `least` on, where `size` is that of its dimension.
 */
static bool verify_confined(const Op *op, const char *name, const Dims *numbers, IntList shape,
                            int64_t least)
{
    for (size_t i = 0; i < numbers->count; i++)
        if (numbers->items[i] < least || numbers->items[i] - least >= shape.items[i])
            return op_fail(op, "expected %s dimension %zu to be confined to [%lld, %llu)", name, i,
                           (long long)least,
                           (unsigned long long)shape.items[i] + (unsigned long long)least);
    return true;
}

bool vector_verify_extract_slice(const Op *op)
{
    const Type *source = op_operand(op, 0)->type, *result = op_result_type(op);
    size_t count = length_of(op, "offsets");
    if (!verify_same_element(op, 0, "operand"))
        return false;
    if (length_of(op, "sizes") != count || length_of(op, "strides") != count)
        return op_fail(op, "expected offsets, sizes and strides attributes of same size");
    if (count > source->shape.count)
        return op_fail(op, "expected offsets attribute of rank no greater than vector rank");
    Dims offsets = slice_numbers(op, "offsets"), sizes = slice_numbers(op, "sizes");
    Dims ends = offsets, shape = shape_without(source, 0);
    for (size_t i = 0; i < count; i++) {
        ends.items[i] = dynamic_sum(offsets.items[i], sizes.items[i]);
        shape.items[i] = sizes.items[i];
    }
    if (!verify_confined(op, "offsets", &offsets, source->shape, 0) ||
        !verify_confined(op, "sizes", &sizes, source->shape, 1) || !verify_unit_strides(op) ||
        !verify_confined(op, "sum(offsets, sizes)", &ends, source->shape, 1))
        return false;
    if (result != vector_of(&shape, source->element))
        return op_fail(op, "expected result type to be '%s'",
                       type_text(vector_of(&shape, source->element)));
    for (size_t i = 0; i < count; i++)
        if (dimension_is_scalable(source, i) && sizes.items[i] != source->shape.items[i])
            return op_fail(op,
                           "expected size at idx=%zu to match the corresponding base size from "
                           "the input vector (%lld vs %lld)",
                           i, (long long)sizes.items[i], (long long)source->shape.items[i]);
    return true;
}

static bool verify_scalable_dimensions_fill(const Op *op, const Type *source, const Type *dest)
{
    for (size_t i = 0, j = dest->shape.count - source->shape.count; j < dest->shape.count;
         i++, j++) {
        if (dimension_is_scalable(source, i) != dimension_is_scalable(dest, j))
            return op_fail(op, "mismatching scalable flags (at source vector idx=%zu)", i);
        if (dimension_is_scalable(source, i) && source->shape.items[i] != dest->shape.items[j])
            return op_fail(op,
                           "expected size at idx=%zu to match the corresponding base size from "
                           "the input vector (%lld vs %lld)",
                           i, (long long)source->shape.items[i], (long long)dest->shape.items[j]);
    }
    return true;
}

bool vector_verify_insert_slice(const Op *op)
{
    const Type *source = op_operand(op, 0)->type, *dest = op_operand(op, 1)->type;
    if (!verify_same_element(op, 0, "operand #0"))
        return false;
    if (length_of(op, "offsets") != dest->shape.count)
        return op_fail(op, "expected offsets of same size as destination vector rank");
    if (length_of(op, "strides") != source->shape.count)
        return op_fail(op, "expected strides of same size as source vector rank");
    if (source->shape.count > dest->shape.count)
        return op_fail(op, "expected source rank to be no greater than destination rank");
    Dims offsets = slice_numbers(op, "offsets"), ends = offsets;
    size_t added = dest->shape.count - source->shape.count;
    for (size_t i = 0; i < ends.count; i++)
        ends.items[i] = dynamic_sum(ends.items[i], i < added ? 1 : source->shape.items[i - added]);
    return verify_confined(op, "offsets", &offsets, dest->shape, 0) && verify_unit_strides(op) &&
           verify_confined(op, "sum(offsets, source vector shape)", &ends, dest->shape, 1) &&
           verify_scalable_dimensions_fill(op, source, dest);
}

/* ---- Whole vectors ---- */

/* Whether `whole` is `half` with its last dimension doubled. */
static bool is_double_of(const Type *whole, const Type *half)
{
    size_t last = whole->shape.count - 1;
    if (half->shape.count == 0)
        return whole == vector_with_rows(half, 2);
    return whole->shape.items[last] % 2 == 0 &&
           half == vector_with_size(whole, last, whole->shape.items[last] / 2);
}

bool vector_verify_interleave(const Op *op)
{
    return is_double_of(op_result_type(op), op_operand(op, 0)->type) ||
           op_fail(op, "failed to verify that type of 'result' is double the width of the inputs");
}

bool vector_verify_deinterleave(const Op *op)
{
    const Type *source = op_operand(op, 0)->type;
    if (source->shape.items[source->shape.count - 1] % 2 != 0)
        return op_fail(op, "failed to verify that the trailing dimension of the source vector has "
                           "an even number of elements");
    return is_double_of(source, op_result_type(op)) ||
           op_fail(op, "failed to verify that the trailing dimension of the results is half the "
                       "width of source trailing dimension");
}

bool vector_verify_transpose(const Op *op)
{
    const Type *source = op_operand(op, 0)->type, *result = op_result_type(op);
    IntList permutation = op_ints_attr(op, "permutation");
    if (!verify_same_element(op, 0, "operand"))
        return false;
    if (source->shape.count != result->shape.count)
        return op_fail(op, "vector result rank mismatch: %zu", result->shape.count);
    if (permutation.count != result->shape.count)
        return op_fail(op, "transposition length mismatch: %zu", permutation.count);
    for (size_t i = 0; i < permutation.count; i++) {
        int64_t from = permutation.items[i];
        if (from < 0 || (size_t)from >= permutation.count)
            return op_fail(op, "transposition index out of range: %lld", (long long)from);
        if (int_list_holds((IntList){permutation.items, i}, from))
            return op_fail(op, "duplicate position index: %lld", (long long)from);
        if (result->shape.items[i] != source->shape.items[from])
            return op_fail(op, "dimension size mismatch at: %lld", (long long)from);
    }
    return true;
}

bool vector_verify_shape_cast(const Op *op)
{
    const Type *source = op_operand(op, 0)->type, *result = op_result_type(op);
    if (source->element != result->element)
        return op_fail(op, "has different source and result element types");
    if (lane_count(source) != lane_count(result))
        return op_fail(op, "has different number of elements at source (%lld) and result (%lld)",
                       (long long)lane_count(source), (long long)lane_count(result));
    return scalable_count(source) == scalable_count(result) ||
           op_fail(op, "has different number of scalable dims at source (%zu) and result (%zu)",
                   scalable_count(source), scalable_count(result));
}

bool vector_verify_bitcast(const Op *op)
{
    const Type *source = op_operand(op, 0)->type, *result = op_result_type(op);
    size_t rank = source->shape.count;
    if (rank != result->shape.count)
        return op_fail(op, "failed to verify that all of {source, result} have same rank");
    if (rank == 0)
        return source->element->width == result->element->width ||
               op_fail(op, "source/result bitwidth of the 0-D vector element types must be equal");
    for (size_t i = 0; i + 1 < rank; i++)
        if (source->shape.items[i] != result->shape.items[i])
            return op_fail(op, "dimension size mismatch at: %zu", i);
    return dynamic_product(source->element->width, source->shape.items[rank - 1]) ==
               dynamic_product(result->element->width, result->shape.items[rank - 1]) ||
           op_fail(op, "source/result bitwidth of the minor 1-D vectors must be equal");
}
