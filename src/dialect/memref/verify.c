/* The verifiers of the memref ops that are not views. */
#include "dialect/memref/hooks.h"
#include "ir/effects.h"
#include "ir/symbols.h"

/* ---- Allocation ---- */

static size_t layout_symbol_count(const Type *type)
{
    const Attr *layout = type->layout;
    if (!layout)
        return 0;
    if (layout->kind == ATTR_STRIDED)
        return count_dynamic(layout->ints) + ((int64_t)layout->bits == DYNAMIC);
    return layout->kind == ATTR_AFFINE_MAP ? attr_map(layout).symbol_count : 0;
}

bool memref_verify_alloc(const Op *op)
{
    const Type *type = op_result(op, 0)->type;
    unsigned sizes = op_named_operands(op, "dynamicSizes").count;
    unsigned symbols = op->operand_count - sizes;
    if (!verify_dynamic_sizes(op, sizes))
        return false;
    return symbols == layout_symbol_count(type) ||
           op_fail(op,
                   "symbol operand count does not equal memref symbol count: expected %zu, got %u",
                   layout_symbol_count(type), symbols);
}

bool block_has_stack(const Block *block)
{
    return op_enclosing_with_trait(block->first, ALLOCATION_SCOPE) != NULL;
}

bool memref_verify_alloca(const Op *op)
{
    if (!block_has_stack(op->block))
        return op_fail(op, "requires an ancestor op with AutomaticAllocationScope trait");
    return memref_verify_alloc(op);
}

bool memref_verify_realloc(const Op *op)
{
    const Type *source = op_operand(op, 0)->type;
    const Type *result = op_result(op, 0)->type;
    if (!has_identity_layout(source) || !has_identity_layout(result))
        return op_fail_plain(op, "unsupported layout for %s memref type '%s'",
                             !has_identity_layout(source) ? "source" : "result",
                             type_text(!has_identity_layout(source) ? source : result));
    if (source->memory_space != result->memory_space || source->element != result->element)
        return op_fail_plain(
            op, "different %s specified for source memref type '%s' and result memref type '%s'",
            source->memory_space != result->memory_space ? "memory spaces" : "element types",
            type_text(source), type_text(result));
    bool has_size = op->operand_count > 1;
    return has_size == (result->shape.items[0] == DYNAMIC) ||
           op_fail_plain(op, "%s dimension operand for result type '%s'",
                         has_size ? "unnecessary" : "missing", type_text(result));
}

/* ---- Accesses ---- */

static bool has_all_indices(const Op *op)
{
    ElementAccess access = describe_access(op);
    return access.operands.count == op_operand(op, access.buffer_operand)->type->shape.count;
}

bool memref_verify_load(const Op *op)
{
    return has_all_indices(op) ||
           op_fail(op, "incorrect number of indices for load, expected %zu but got %u",
                   access_buffer(op)->type->shape.count, access_indices(op).count);
}

bool memref_verify_store(const Op *op)
{
    return has_all_indices(op) || op_fail(op, "store index operand count not equal to memref rank");
}

bool memref_verify_prefetch(const Op *op)
{
    return has_all_indices(op) || op_fail(op, "too few indices");
}

bool memref_verify_atomic_rmw(const Op *op)
{
    const Type *type = op_operand(op, 0)->type;
    if (type != op_result(op, 0)->type)
        return op_fail(op, "failed to verify that all of {value, result} have same type");
    if (type != access_buffer(op)->type->element)
        return op_fail(op, "failed to verify that value type matches element type of memref");
    if (!has_all_indices(op))
        return op_fail(op, "expects the number of subscripts to be equal to memref rank");

    const Part *part = schema_find(op->info->schema, PART_ATTR, str("kind"));
    int64_t kind = op_int_attr(op, "kind");
    const char *name = enum_keyword(part->attr_constraint->enumeration, (uint64_t)kind);
    bool needs_float = str_ends_with(str(name), "f");
    return kind == ATOMIC_ASSIGN || needs_float == (type->kind == TYPE_FLOAT) ||
           op_fail(op, "with kind '%s' expects %s type", name,
                   needs_float ? "a floating-point" : "an integer");
}

bool memref_verify_generic_atomic(const Op *op)
{
    const Block *body = op_body(op, 0);
    if (body->arguments.count != 1)
        return op_fail(op, "expected single number of entry block arguments");
    if (block_argument(body, 0)->type != op_result(op, 0)->type)
        return op_fail(op, "expected block argument of the same type result type");
    if (!op_is(body->last, MEMREF_ATOMIC_YIELD))
        return op_fail(op, "expects regions to end with 'memref.atomic_yield'");
    FOR_EACH_OP (inner, body) {
        if (op_effects(inner) != 0)
            return op_fail_plain(inner, "body of 'memref.generic_atomic_rmw' should contain only "
                                        "operations with no side effects");
    }
    return op->operand_count - 1 == op_operand(op, 0)->type->shape.count ||
           op_fail(op, "expects the number of subscripts to be equal to memref rank");
}

bool memref_verify_atomic_yield(const Op *op)
{
    const Type *yielded = op_operand(op, 0)->type, *expected = op_result(op_parent(op), 0)->type;
    return yielded == expected ||
           op_fail(op, "types mismatch between yield op: '%s' and its parent: '%s'",
                   type_text(yielded), type_text(expected));
}

bool memref_verify_copy(const Op *op)
{
    const Type *source = op_operand(op, 0)->type;
    const Type *target = op_operand(op, 1)->type;
    if (source->element != target->element)
        return op_fail(op, "requires the same element type for all operands");
    return shapes_are_compatible(source, target) ||
           op_fail(op, "requires the same shape for all operands");
}

bool memref_verify_assume_alignment(const Op *op)
{
    return is_power_of_two((uint64_t)op_int_attr(op, "alignment")) ||
           op_fail(op, "alignment must be power of 2");
}

bool memref_verify_distinct_objects(const Op *op)
{
    if (!type_lists_equal(values_types(op_operands(op)), values_types(op_results(op))))
        return op_fail(op, "operand types and result types must match");
    return op->operand_count != 0 || op_fail(op, "expected at least one operand");
}

/* ---- Globals ---- */

static const char *shape_text(const Type *type)
{
    Text text = {0};
    for (size_t i = 0; i < type->shape.count; i++)
        text_format(&text, "%s%lld", i == 0 ? "" : ", ", (long long)type->shape.items[i]);
    const char *interned = context_intern(type->context, text_str(&text));
    text_free(&text);
    return interned;
}

bool memref_verify_global(const Op *op)
{
    const Type *type = op_attr(op, "type")->type;
    const Attr *initial = op_attr(op, "initial_value");
    if (type_dynamic_dimension_count(type) != 0)
        return op_fail(op, "type should be static shaped memref, but got '%s'", type_text(type));
    if (!initial || initial->kind == ATTR_UNIT)
        return true;
    if (!attr_is_elements(initial))
        return op_fail(op, "initial value should be a unit or elements attribute, but got %s",
                       attr_text(initial));
    if (initial->type->element != type->element)
        return op_fail(op,
                       "initial value element expected to be of type '%s', but was of type '%s'",
                       type_text(type->element), type_text(initial->type->element));
    return int_lists_equal(initial->type->shape, type->shape) ||
           op_fail(op, "initial value shape expected to be %s but was %s", shape_text(type),
                   shape_text(initial->type));
}

bool memref_verify_get_global(const Op *op, SymbolTables *tables)
{
    const Op *global = symbol_resolve(tables, op, op_attr(op, "name"));
    const Type *type = op_result(op, 0)->type;
    if (!op_is(global, MEMREF_GLOBAL))
        return op_fail(op, "'%s' does not reference a valid global memref",
                       op_string_attr(op, "name"));
    return op_attr(global, "type")->type == type ||
           op_fail(op, "result type '%s' does not match type '%s' of the global memref @%s",
                   type_text(type), type_text(op_attr(global, "type")->type), symbol_name(global));
}
