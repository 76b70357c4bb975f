/* memref.dma_start and memref.dma_wait. The first has one flat list of operands, which only the
 * ranks of its memrefs divide:
 *
 *     %source[indices], %destination[indices], %count, %tag[indices], %stride, %count_per_stride
 *
 * The last two are optional. */
#include "dialect/memref/hooks.h"
#include "ir/printer.h"

enum {
    SOURCE,
    DESTINATION,
    TAG,
    BUFFER_COUNT,
};

typedef struct WrittenBuffer {
    OperandName memref;
    OperandNames indices;
} WrittenBuffer;

bool memref_parse_dma_start(Parser *parser, OpDraft *draft)
{
    WrittenBuffer buffers[BUFFER_COUNT] = {0};
    OperandName count = {0};
    OperandNames strides = {0};
    TypeList types;
    for (size_t i = 0; i < BUFFER_COUNT; i++) {
        if ((i == TAG && !(parse_operand(parser, &count) && parse_token(parser, ","))) ||
            !parse_operand(parser, &buffers[i].memref) ||
            !parse_operands_in(parser, "[", "]", &buffers[i].indices) ||
            (i != TAG && !parse_token(parser, ",")))
            return false;
    }
    if (accept_token(parser, ",") && !parse_operands(parser, &strides))
        return false;
    if (strides.count != 0 && strides.count != 2)
        return parser_fail(parser, draft->location, "expected two stride related operands");
    if (!parse_attr_dict(parser, draft) || !parse_token(parser, ":") ||
        !parse_types(parser, &types))
        return false;
    if (types.count != BUFFER_COUNT)
        return parser_fail(parser, draft->location, "fewer/more types expected");

    const Type *index = type_index(parser_context(parser));
    for (size_t i = 0; i < BUFFER_COUNT; i++) {
        if ((i == TAG && !resolve_operand(draft, count, index)) ||
            !resolve_operand(draft, buffers[i].memref, types.items[i]) ||
            !resolve_operands_as(draft, buffers[i].indices, index))
            return false;
    }
    return resolve_operands_as(draft, strides, index);
}

void memref_print_dma_start(Printer *printer, const Op *op)
{
    Values rest = op_operands(op);
    const Type *types[BUFFER_COUNT];
    for (size_t i = 0; i < BUFFER_COUNT; i++) {
        print_text(printer, i == SOURCE ? " " : ", ");
        if (i == TAG) {
            print_value(printer, values_at(rest, 0));
            print_text(printer, ", ");
            rest = values_drop(rest, 1);
        }
        types[i] = values_at(rest, 0)->type;
        print_value(printer, values_at(rest, 0));
        print_text(printer, "[");
        print_values(printer, values_slice(rest, 1, types[i]->shape.count));
        print_text(printer, "]");
        rest = values_drop(rest, 1 + types[i]->shape.count);
    }
    print_text(printer, rest.count != 0 ? ", " : "");
    print_values(printer, rest);
    print_attr_dict(printer, op, NULL);
    print_text(printer, " : ");
    print_types(printer, (TypeList){types, BUFFER_COUNT});
}

static bool are_indices(const Op *op, size_t start, size_t count)
{
    for (size_t i = start; i < start + count; i++) {
        if (op_operand(op, i)->type->kind != TYPE_INDEX)
            return false;
    }
    return true;
}

bool memref_verify_dma_start(const Op *op)
{
    static const char *const names[BUFFER_COUNT] = {"source", "destination", "tag"};
    size_t needed = BUFFER_COUNT + 1, next = 0;
    if (op->operand_count < needed)
        return op_fail(op, "expected at least %zu operands", needed);
    for (size_t i = 0; i < BUFFER_COUNT; i++) {
        if (i == TAG && !are_indices(op, next++, 1))
            return op_fail(op, "expected num elements to be of index type");
        const Type *type = op_operand(op, next++)->type;
        if (type->kind != TYPE_MEMREF)
            return op_fail(op, "expected %s to be of memref type", names[i]);
        needed += type->shape.count;
        if (op->operand_count < needed)
            return op_fail(op, "expected at least %zu operands", needed);
        if (!are_indices(op, next, type->shape.count))
            return op_fail(op, "expected %s indices to be of index type", names[i]);
        next += type->shape.count;
    }
    if (op->operand_count != needed && op->operand_count != needed + 2)
        return op_fail(op, "incorrect number of operands");
    return are_indices(op, needed, op->operand_count - needed) ||
           op_fail(op, "expected stride and num elements per stride to be of type index");
}

bool memref_verify_dma_wait(const Op *op)
{
    size_t rank = op_operand(op, 0)->type->shape.count;
    return op->operand_count - 2 == rank ||
           op_fail(op,
                   "expected tagIndices to have the same number of elements as the tagMemRef rank, "
                   "expected %zu, but got %u",
                   rank, op->operand_count - 2);
}
