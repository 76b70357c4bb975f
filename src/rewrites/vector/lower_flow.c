/* Passes the rows of a vector in its place: through loops, branches, calls and returns. A function
 * so takes and returns the rows one by one, as MLIR's does. */
#include "dialect/cf/cf.h"
#include "ir/function.h"
#include "rewrites/vector/lowering.h"
#include "rewrites/vector/rows.h"

/* How many values stand for one of this type. */
static size_t width_of(const Type *type)
{
    return vector_rank(type) > 1 ? (size_t)row_count(type) : 1;
}

static TypeList split_types(Context *context, TypeList types);

/* The type of those values. */
static const Type *split_type(const Type *type)
{
    Context *context = type->context;
    if (type->kind == TYPE_FUNCTION)
        return type_function(context, split_types(context, type->members),
                             split_types(context, type->results));
    return vector_rank(type) > 1 ? row_type(type) : type;
}

/* The context owns the list. */
static TypeList split_types(Context *context, TypeList types)
{
    TypeVec split = {0};
    for (size_t i = 0; i < types.count; i++) {
        const Type *type = split_type(types.items[i]);
        for (size_t k = 0; k < width_of(types.items[i]); k++)
            vec_push_in(context_arena(context), &split, type);
    }
    return LIST_OF(TypeList, split);
}

/* The value of `type` for which the first of `split` stand. Drops those from the list. */
static Value *take_joined(Rewriter *rw, const Type *type, Values *split)
{
    Values own = values_slice(*split, 0, width_of(type));
    *split = values_drop(*split, own.count);
    if (vector_rank(type) <= 1)
        return values_at(own, 0);
    Rows rows = rows_create(type);
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i] = values_at(own, i);
    return join_rows(rw, rows);
}

static void split_arguments(Rewriter rw, Block *block)
{
    rewriter_at_start(&rw, block);
    ValueVec rows = {0};
    for (size_t i = block->arguments.count; i-- > 0; rows.count = 0) {
        Value *argument = block_argument(block, i);
        const Type *type = split_type(argument->type);
        if (type == argument->type)
            continue;
        rw.location = value_location(argument);
        while (rows.count < width_of(argument->type))
            vec_push(&rows, rewriter_insert_argument(&rw, block, i + 1 + rows.count, type));
        Values split = VALUES_IN(rows);
        rewriter_replace_uses(&rw, argument, take_joined(&rw, argument->type, &split));
        rewriter_erase_argument(&rw, block, i);
    }
    vec_free(&rows);
}

/* ---- The attributes that describe the values ---- */

/* For the sizes of the segments into which `values` are divided. */
static void split_segments(Rewriter *rw, Op *op, const char *name, Values values)
{
    IntList sizes = op_ints_attr(op, name);
    IntVec split = {0};
    for (size_t i = 0, next = 0; i < sizes.count; i++) {
        vec_push(&split, 0);
        for (int64_t k = 0; k < sizes.items[i]; k++)
            vec_last(&split) += (int64_t)width_of(values_at(values, next++)->type);
    }
    rewriter_set_attr(rw, op, name, attr_int_array(rw->context, 32, LIST_OF(IntList, split)));
    vec_free(&split);
}

/* For an array that has an element for each of `types`. */
static void repeat_value_attrs(Rewriter *rw, Op *op, const char *name, TypeList types)
{
    const Attr *attrs = op_find_attr(op, name);
    if (!attrs || attrs->elements.count != types.count)
        return;
    AttrVec repeated = {0};
    for (size_t i = 0; i < types.count; i++)
        for (size_t k = 0; k < width_of(types.items[i]); k++)
            vec_push(&repeated, attrs->elements.items[i]);
    rewriter_set_attr(rw, op, name, attr_array(rw->context, LIST_OF(AttrList, repeated)));
    vec_free(&repeated);
}

static void split_attrs(Rewriter *rw, const Op *old, Op *op)
{
    if (schema_is_inherent(op->info->schema, OPERAND_SEGMENTS))
        split_segments(rw, op, OPERAND_SEGMENTS, op_operands(old));
    if (op_is(op, CF_SWITCH))
        split_segments(rw, op, "case_operand_segments", op_named_operands(old, "caseOperands"));
    if (op_has_trait(op, CALL_LIKE)) {
        repeat_value_attrs(rw, op, "arg_attrs", values_types(call_arguments(old)));
        repeat_value_attrs(rw, op, "res_attrs", values_types(op_results(old)));
    }
}

static void split_signature(Rewriter *rw, Op *function)
{
    const Type *type = function_type(function);
    repeat_value_attrs(rw, function, "arg_attrs", type->members);
    repeat_value_attrs(rw, function, "res_attrs", type->results);
    rewriter_set_attr(rw, function, "function_type", attr_type(split_type(type)));
}

/* ---- The op ---- */

static Op *build_split_copy(Rewriter *rw, const Op *op)
{
    ValueVec operands = {0};
    BlockVec successors = {0};
    for (size_t i = 0; i < op->operand_count; i++) {
        Value *operand = op_operand(op, i);
        Rows rows =
            vector_rank(operand->type) > 1 ? rows_of(rw, operand) : (Rows){NULL, &operand, 1};
        values_append(&operands, VALUES_IN(rows));
    }
    for (size_t i = 0; i < op->successor_count; i++)
        vec_push(&successors, op_successor(op, i));
    Op *copy = build_from_info(
        rw, op->info,
        (OpParts){.operands = VALUES_IN(operands),
                  .results = split_types(rw->context, values_types(op_results(op))),
                  .dictionary = op->attrs,
                  .successors = LIST_OF(BlockList, successors),
                  .region_count = op->region_count != 0 ? op->region_count : NO_REGIONS});
    split_attrs(rw, op, copy);
    vec_free(&operands);
    vec_free(&successors);
    return copy;
}

bool lower_vector_flow(Rewriter *rw, Op *op)
{
    for (size_t i = 0; i < op->region_count; i++)
        FOR_EACH_BLOCK (block, op_region(op, i))
            split_arguments(*rw, block);
    if (op_has_trait(op, FUNCTION_LIKE)) {
        split_signature(rw, op);
        return true;
    }
    Op *copy = build_split_copy(rw, op);
    for (size_t i = 0; i < op->region_count; i++)
        rewriter_move_blocks(rw, op_region(op, i), op_region(copy, i), NULL);
    ValueVec results = {0};
    Values split = op_results(copy);
    for (size_t i = 0; i < op->result_count; i++)
        vec_push(&results, take_joined(rw, op_result(op, i)->type, &split));
    rewriter_replace_op(rw, op, VALUES_IN(results));
    vec_free(&results);
    return true;
}
