/* The table of the bufferization dialect, with its syntax, verifiers and folds. */
#include "dialect/arith/arith.h"
#include "dialect/bufferization/hooks.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "ir/function.h"
#include "ir/interfaces/destination.h"
#include "ir/interfaces/result_sizes.h"
#include "ir/printer.h"

/* ---- alloc_tensor ---- */

static bool parse_alloc_tensor(Parser *parser, OpDraft *draft)
{
    OperandNames sizes = {0};
    OperandName copy, hint;
    const Type *type, *index = type_index(parser_context(parser));
    if (!parse_operands_in(parser, "(", ")", &sizes))
        return false;
    bool has_copy = accept_token(parser, "copy");
    if (has_copy &&
        !(parse_token(parser, "(") && parse_operand(parser, &copy) && parse_token(parser, ")")))
        return false;
    bool has_hint = accept_token(parser, "size_hint");
    if ((has_hint && !(parse_token(parser, "=") && parse_operand(parser, &hint))) ||
        !parse_attr_dict(parser, draft) || !parse_token(parser, ":") ||
        !parse_type_of_kind(parser, TYPE_UNRANKED_TENSOR, &type))
        return false;
    draft_add_results(draft, TYPES(type));
    draft_set_segments(draft, INTS((int64_t)sizes.count, has_copy, has_hint));
    return resolve_operands_as(draft, sizes, index) &&
           (!has_copy || resolve_operand(draft, copy, type)) &&
           (!has_hint || resolve_operand(draft, hint, index));
}

static void print_alloc_tensor(Printer *printer, const Op *op)
{
    const Value *copy = op_named_operand(op, "copy"), *hint = op_named_operand(op, "size_hint");
    print_text(printer, "(");
    print_values(printer, op_named_operands(op, "dynamic_sizes"));
    print_text(printer, ")");
    if (copy) {
        print_text(printer, " copy(");
        print_value(printer, copy);
        print_text(printer, ")");
    }
    if (hint) {
        print_text(printer, " size_hint=");
        print_value(printer, hint);
    }
    print_attr_dict(printer, op, NULL);
    print_text(printer, " : ");
    print_type(printer, op_result_type(op));
}

static bool verify_alloc_tensor(const Op *op)
{
    const Value *copy = op_named_operand(op, "copy");
    size_t count = op_named_operands(op, "dynamic_sizes").count;
    if (!copy)
        return verify_dynamic_sizes(op, count);
    if (count != 0)
        return op_fail_plain(op, "dynamic sizes not needed when copying a tensor");
    return copy->type == op_result_type(op) ||
           op_fail_plain(op, "expected that `copy` and return type match");
}

static Mixed alloc_tensor_size(Rewriter *rw, const Op *op, size_t result, size_t dimension)
{
    Value *copy = op_named_operand(op, "copy");
    if (copy)
        return build_shaped_size(rw, copy, dimension);
    return mixed_shape(op_result(op, result)->type, op_named_operands(op, "dynamic_sizes"))
        .items[dimension];
}

/* ---- materialize_in_destination ---- */

static bool verify_materialized_shape(const Op *op, const Type *source, const Type *dest)
{
    bool is_ranked = source->kind == TYPE_TENSOR;
    bool agree_on_rank = is_ranked == (dest->kind == TYPE_TENSOR || dest->kind == TYPE_MEMREF);
    if (agree_on_rank && source->shape.count != dest->shape.count)
        return op_fail(op, "rank mismatch between source and destination shape");
    return (agree_on_rank && shapes_are_compatible(source, dest)) ||
           op_fail(op, "source/destination shapes are incompatible");
}

static bool verify_materialize(const Op *op)
{
    const Type *source = op_operand(op, 0)->type, *dest = op_operand(op, 1)->type;
    bool is_buffer = type_is_memref(dest);
    if (source->element != dest->element)
        return op_fail(op, "failed to verify that all of {source, dest} have same element type");
    if (!is_buffer && !type_is_tensor(dest))
        return op_fail(op, "'dest' must be a tensor or a memref");
    if (op->result_count != !is_buffer)
        return op_fail(op, is_buffer ? "memref 'dest' implies zero results"
                                     : "tensor 'dest' implies exactly one tensor result");
    if (!is_buffer && op_result_type(op) != dest)
        return op_fail(op, "result and 'dest' types must match");
    if (!is_buffer && op_has_attr(op, "restrict"))
        return op_fail(op, "'restrict' is valid only for memref destinations");
    if (op_has_attr(op, "writable") != is_buffer)
        return op_fail(
            op, "'writable' must be specified if and only if the destination is of memref type");
    return verify_materialized_shape(op, source, dest);
}

static Mixed materialized_size(Rewriter *rw, const Op *op, size_t result, size_t dimension)
{
    return build_shaped_size(rw, tied_init(op_result(op, result))->value, dimension);
}

/* ---- to_tensor and to_buffer ---- */

static bool is_ranked(const Type *type)
{
    return type->kind == TYPE_TENSOR || type->kind == TYPE_MEMREF;
}

static bool verify_conversion(const Op *op)
{
    const Type *from = op_operand(op, 0)->type, *to = op_result_type(op);
    if (is_ranked(from) != is_ranked(to) || !int_lists_equal(from->shape, to->shape))
        return op_fail_plain(op, "shapes do not match");
    return from->element == to->element || op_fail_plain(op, "element types do not match");
}

/* Only next to the to_buffer is it sure that nothing has written to the buffer. */
static bool fold_to_tensor(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    const Op *source = value_op_if(op_operand(op, 0), BUFFERIZATION_TO_BUFFER);
    return source && source->next == op && op_operand(source, 0)->type == op_result_type(op) &&
           fold_to_value(results, op_operand(source, 0));
}

static bool fold_to_buffer(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    const Op *source = value_op_if(op_operand(op, 0), BUFFERIZATION_TO_TENSOR);
    return source && op_operand(source, 0)->type == op_result_type(op) &&
           fold_to_value(results, op_operand(source, 0));
}

/* ---- dealloc ---- */

/* `(%a, %b : types)` */
static bool parse_buffer_list(Parser *parser, OperandNames *names, TypeList *types)
{
    return parse_token(parser, "(") && parse_operands(parser, names) && parse_token(parser, ":") &&
           parse_types(parser, types) && parse_token(parser, ")");
}

static bool parse_dealloc(Parser *parser, OpDraft *draft)
{
    OperandNames freed = {0}, conditions = {0}, retained = {0};
    TypeList freed_types = {0}, retained_types = {0};
    const Type *flag = type_integer(parser_context(parser), 1);
    if (parser_at(parser, "(") &&
        !(parse_buffer_list(parser, &freed, &freed_types) && parse_token(parser, "if") &&
          parse_operands_in(parser, "(", ")", &conditions)))
        return false;
    if (accept_token(parser, "retain") && !parse_buffer_list(parser, &retained, &retained_types))
        return false;
    for (size_t i = 0; i < retained.count; i++)
        draft_add_results(draft, TYPES(flag));
    draft_set_segments(
        draft, INTS((int64_t)freed.count, (int64_t)conditions.count, (int64_t)retained.count));
    return parse_attr_dict(parser, draft) && resolve_operands(draft, freed, freed_types) &&
           resolve_operands_as(draft, conditions, flag) &&
           resolve_operands(draft, retained, retained_types);
}

static void print_buffer_list(Printer *printer, const char *before, Values buffers)
{
    print_text(printer, before);
    print_values(printer, buffers);
    print_text(printer, " : ");
    print_value_types(printer, buffers);
    print_text(printer, ")");
}

static void print_dealloc(Printer *printer, const Op *op)
{
    Values freed = op_named_operands(op, "memrefs"), retained = op_named_operands(op, "retained");
    if (freed.count != 0) {
        print_buffer_list(printer, " (", freed);
        print_text(printer, " if (");
        print_values(printer, op_named_operands(op, "conditions"));
        print_text(printer, ")");
    }
    if (retained.count != 0)
        print_buffer_list(printer, " retain (", retained);
    print_attr_dict(printer, op, NULL);
}

static bool verify_dealloc(const Op *op)
{
    if (op_named_operands(op, "memrefs").count != op_named_operands(op, "conditions").count)
        return op_fail(op, "must have the same number of conditions as memrefs to deallocate");
    return op_named_operands(op, "retained").count == op->result_count ||
           op_fail(op, "must have the same number of updated conditions (results) as retained "
                       "operands");
}

/* ---- The dialect's attributes on other ops ---- */

static bool verify_attribute(const Op *op, NamedAttr attribute)
{
    if (strcmp(attribute.name, MANUAL_DEALLOCATION_ATTR) != 0)
        return op_fail_plain(op,
                             "attribute '\"%s\"' not supported as an op attribute by the "
                             "bufferization dialect",
                             attribute.name);
    return (op_own_effects(op) & (EFFECT_ALLOCATE | EFFECT_FREE)) ||
           op_fail(op,
                   "attribute '%s' can be used only on ops that have an allocation and/or free "
                   "side effect",
                   attribute.name);
}

static bool fail_kind(const Op *function, NamedAttr attribute, const char *kind)
{
    return op_fail_plain(function, "'%s' is expected to be a %s attribute", attribute.name, kind);
}

static bool verify_argument_attribute(const Op *function, NamedAttr attribute)
{
    const Attr *value = attribute.value;
    if (strcmp(attribute.name, WRITABLE_ATTR) == 0) {
        if (value->kind != ATTR_INTEGER || !type_is_bool(value->type))
            return fail_kind(function, attribute, "boolean");
        return !function_is_declaration(function) ||
               op_fail_plain(function, "'%s' is invalid on external functions", attribute.name);
    }
    if (strcmp(attribute.name, ACCESS_ATTR) == 0) {
        if (value->kind != ATTR_STRING)
            return fail_kind(function, attribute, "string");
        return str_in_words(value->text, "none read write read-write") ||
               op_fail_plain(function, "invalid value for '%s'", attribute.name);
    }
    if (strcmp(attribute.name, BUFFER_LAYOUT_ATTR) == 0)
        return value->kind == ATTR_AFFINE_MAP || value->kind == ATTR_STRIDED ||
               fail_kind(function, attribute, "memref layout");
    return op_fail_plain(
        function,
        "attribute '%s' not supported as a region arg attribute by the bufferization dialect",
        attribute.name);
}

static const TypeConstraint type_constraints[] = {
    {"shaped", "shaped of any type values", .holds = type_is_shaped},
    {"tensor_like", "TensorLikeType instance", type_is_tensor, .kind = TYPE_UNRANKED_TENSOR},
    {"buffer_like", "BufferLikeType instance", type_is_memref, .kind = TYPE_UNRANKED_MEMREF},
    {0},
};

#define OPS_FILE "dialect/bufferization/ops.def"
#include "ir/define_ops.h"

const Dialect bufferization_dialect = {
    .name = "bufferization",
    .dependencies =
        (const Dialect *const[]){&memref_dialect, &tensor_dialect, &arith_dialect, NULL},
    .ops = ops,
    .type_constraints = type_constraints,
    .op_patterns = (const Pattern *const[]){bufferization_patterns, NULL},
    .verify_attribute = verify_attribute,
    .verify_argument_attribute = verify_argument_attribute,
};
