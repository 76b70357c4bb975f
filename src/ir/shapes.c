#include "ir/shapes.h"

#include "ir/fold.h"
#include "ir/printer.h"

const Type *type_with_shape(const Type *like, IntList shape)
{
    Type fields = *like;
    fields.shape = shape;
    return type_intern(like->context, fields);
}

IntList static_shape(Context *context, MixedList sizes)
{
    int64_t *shape = ARENA_ARRAY(context_arena(context), int64_t, sizes.count);
    for (size_t i = 0; i < sizes.count; i++)
        shape[i] = sizes.items[i].value ? DYNAMIC : sizes.items[i].constant;
    return (IntList){shape, sizes.count};
}

MixedList mixed_shape(const Type *type, Values dynamic_sizes)
{
    Mixed *sizes = ARENA_ARRAY(context_arena(type->context), Mixed, type->shape.count);
    size_t taken = 0;
    for (size_t i = 0; i < type->shape.count; i++) {
        int64_t size = type->shape.items[i];
        sizes[i] =
            size == DYNAMIC ? mixed_value(values_at(dynamic_sizes, taken++)) : mixed_int(size);
    }
    return (MixedList){sizes, type->shape.count};
}

bool shape_reduces_to(IntList full, IntList reduced, bool *dropped)
{
    size_t left = reduced.count;
    for (size_t i = full.count; i-- > 0;) {
        bool is_kept = left != 0 && full.items[i] == reduced.items[left - 1];
        if (!is_kept && full.items[i] != 1)
            return false;
        left -= is_kept;
        if (dropped)
            dropped[i] = !is_kept;
    }
    return left == 0;
}

bool dimension_exists(const Op *op)
{
    int64_t index;
    return value_constant_int(op_operand(op, 1), &index) &&
           (uint64_t)index < op_operand(op, 0)->type->shape.count;
}

bool fold_rank(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    const Type *type = op_operand(op, 0)->type;
    return (type->kind == TYPE_TENSOR || type->kind == TYPE_MEMREF) &&
           fold_to_constant(results, attr_index(op_context(op), (int64_t)type->shape.count));
}

/* ---- Verifiers ---- */

bool verify_dynamic_sizes(const Op *op, size_t count)
{
    size_t expected = type_dynamic_dimension_count(op_result(op, 0)->type);
    return count == expected ||
           op_fail(op, "incorrect number of dynamic sizes, has %zu, expected %zu", count, expected);
}

bool fail_cast(const Op *op)
{
    return op_fail(op, "operand type '%s' and result type '%s' are cast incompatible",
                   type_text(op_operand(op, 0)->type), type_text(op_result_type(op)));
}

/* ---- Syntax ---- */

/* The kind is the one that the part's constraint implies. */
static bool parse_type_for(Parser *parser, const Part *part, const Type **type)
{
    TypeKind kind = part->type_constraint->kind;
    return kind == TYPE_NONE ? parse_type(parser, type) : parse_type_of_kind(parser, kind, type);
}

bool parse_conversion(Parser *parser, OpDraft *draft, const char *word, const Type **from,
                      const Type **to)
{
    const PartList *parts = draft->info->schema->parts;
    const Part *source = &parts[PART_OPERAND].items[0];
    const Part *target = parts[PART_RESULT].count != 0 ? &parts[PART_RESULT].items[0] : source;
    return parse_attr_dict(parser, draft) && parse_token(parser, ":") &&
           parse_type_for(parser, source, from) && parse_token(parser, word) &&
           parse_type_for(parser, target, to);
}

bool parse_conversion_of(Parser *parser, OpDraft *draft, const char *word, OperandName source,
                         OperandNames indices)
{
    const Type *from;
    const Type *to;
    if (!parse_conversion(parser, draft, word, &from, &to))
        return false;
    draft_add_results(draft, TYPES(to));
    return resolve_operand(draft, source, from) &&
           resolve_operands_as(draft, indices, type_index(parser_context(parser)));
}

void print_conversion(Printer *printer, const Op *op, const char *elided, const char *word)
{
    print_attr_dict(printer, op, elided);
    print_text(printer, " : ");
    print_type(printer, op_operand(op, 0)->type);
    print_format(printer, " %s ", word);
    print_type(printer, op->result_count != 0 ? op_result_type(op) : op_operand(op, 1)->type);
}

bool resolve_elements(OpDraft *draft, OperandNames elements, Location start, const Type *type)
{
    if (type_element_count(type) != (int64_t)elements.count)
        return parser_fail(
            draft->parser, start,
            "number of operands and types do not match: got %zu operands and %lld types",
            elements.count, (long long)type_element_count(type));
    draft_add_results(draft, TYPES(type));
    return resolve_operands_as(draft, elements, type->element);
}

void print_from_elements(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_values(printer, op_operands(op));
    print_attr_dict(printer, op, NULL);
    print_text(printer, " : ");
    print_type(printer, op_result_type(op));
}

void print_source(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
}

void name_from_data(const Op *op, size_t index, Text *name)
{
    (void)index;
    text_append(name, op_def(op)->data);
}

int64_t bytes_for_bits(int64_t bits)
{
    int64_t bytes = 1;
    while (bytes * 8 < bits)
        bytes *= 2;
    return bytes;
}
