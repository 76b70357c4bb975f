#include "ir/reshape.h"

#include "ir/printer.h"

Span reassociation_group(const Attr *reassociation, size_t index)
{
    AttrList group = reassociation->elements.items[index]->elements;
    return (Span){group.count == 0 ? 0 : (size_t)attr_int(group.items[0]), group.count};
}

Span reshape_group(const Op *reshape, size_t index)
{
    return reassociation_group(op_attr(reshape, "reassociation"), index);
}

size_t reassociation_group_of(const Attr *reassociation, size_t dimension)
{
    size_t index = 0;
    while (!span_contains(reassociation_group(reassociation, index), dimension))
        index++;
    return index;
}

const Attr *reassociation_of(Context *context, IntList lengths)
{
    AttrVec groups = {0};
    AttrVec group = {0};
    int64_t next = 0;
    for (size_t i = 0; i < lengths.count; i++) {
        for (group.count = 0; (int64_t)group.count < lengths.items[i]; next++)
            vec_push(&group, attr_i64(context, next));
        vec_push(&groups, attr_array(context, LIST_OF(AttrList, group)));
    }
    const Attr *reassociation = attr_array(context, LIST_OF(AttrList, groups));
    vec_free(&groups);
    vec_free(&group);
    return reassociation;
}

IntList collapsed_shape(IntList expanded, const Attr *reassociation)
{
    size_t rank = reassociation->elements.count;
    int64_t *shape = ARENA_ARRAY(context_arena(reassociation->context), int64_t, rank);
    for (size_t i = 0; i < rank; i++) {
        Span group = reassociation_group(reassociation, i);
        shape[i] = 1;
        for (size_t j = group.start; j < group.start + group.count; j++)
            shape[i] = dynamic_product(shape[i], expanded.items[j]);
    }
    return (IntList){shape, rank};
}

MixedList expand_output_shape(const Op *expand)
{
    IntList shape = op_result_type(expand)->shape;
    Mixed *sizes = ARENA_ARRAY(context_arena(op_context(expand)), Mixed, shape.count);
    for (size_t i = 0; i < shape.count; i++)
        sizes[i] = shape.items[i] == DYNAMIC
                       ? op_mixed_item(expand, "static_output_shape", "output_shape", i)
                       : mixed_int(shape.items[i]);
    return (MixedList){sizes, shape.count};
}

Mixed expanded_size(Rewriter *rw, const Op *op, size_t result, size_t dimension)
{
    (void)rw, (void)result;
    return expand_output_shape(op).items[dimension];
}

bool parse_expand_shape(Parser *parser, OpDraft *draft)
{
    OperandName source;
    OperandNames sizes = {0};
    const Attr *groups;
    const Attr *shape;
    if (!parse_operand(parser, &source) || !parse_attr(parser, &groups) ||
        !parse_token(parser, "output_shape") || !parse_mixed_list(parser, "[]", &sizes, &shape))
        return false;
    draft_add_attr(draft, "reassociation", groups);
    draft_add_attr(draft, "static_output_shape", shape);
    return parse_conversion_of(parser, draft, "into", source, sizes);
}

void print_expand_shape(Printer *printer, const Op *op)
{
    print_source(printer, op);
    print_text(printer, " ");
    print_attr(printer, op_attr(op, "reassociation"));
    print_text(printer, " output_shape ");
    print_mixed_list(printer, "[]", op_mixed_list(op, "static_output_shape", "output_shape"));
    print_conversion(printer, op, "reassociation static_output_shape", "into");
}

bool verify_output_shape(const Op *op, const char *noun)
{
    const Type *result = op_result_type(op);
    IntList shape = op_ints_attr(op, "static_output_shape");
    if (shape.count != result->shape.count)
        return op_fail(op,
                       "expected number of static shape %s to be equal to the output rank "
                       "(%zu) but found %zu inputs instead",
                       noun, result->shape.count, shape.count);
    if (count_dynamic(shape) != op->operand_count - 1)
        return op_fail(op,
                       "mismatch in dynamic dims in output_shape and static_output_shape: "
                       "static_output_shape has %zu dynamic dims while output_shape has %u values",
                       count_dynamic(shape), op->operand_count - 1);
    return true;
}
