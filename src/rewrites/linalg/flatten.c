/* One loop for an elementwise op. It visits the elements in the order that the nest did. */
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"
#include "ir/reshape.h"
#include "rewrites/linalg/restructure.h"

static bool has_subscripts(const Op *op, size_t operand)
{
    return structured_map(op, operand).results.count != 0;
}

static bool can_flatten(LoopEditor *editor, const Op *op, const Attr *one_group)
{
    for (size_t i = 0; i < op->operand_count; i++) {
        const Type *type = op_operand(op, i)->type;
        if (!has_subscripts(op, i))
            continue;
        if (!affine_map_is_identity(structured_map(op, i)))
            return refuse(editor, op, "operand #%zu is transposed or broadcast", i);
        if (type_dynamic_dimension_count(type) == 0 &&
            collapsed_shape(type->shape, one_group).items[0] == DYNAMIC)
            return refuse(editor, op, "operand #%zu has too many elements to count with an index",
                          i);
        if (type->kind == TYPE_MEMREF && !is_surely_collapsible(type, one_group))
            return refuse(editor, op, "operand #%zu may have gaps between its rows", i);
    }
    return true;
}

static Value *build_flat(Rewriter *rw, Value *shaped, const Attr *one_group)
{
    if (shaped->type->kind == TYPE_TENSOR)
        return build_tensor_collapse(rw, shaped, one_group);
    return build_memref_collapse(rw, shaped, one_group);
}

/* The old counters are the digits of the new one. */
static void recover_counters(Rewriter rw, const Op *op, MixedList ranges)
{
    OpVec queries = {0};
    FOR_EACH_OP (inner, structured_body(op))
        if (op_is(inner, LINALG_INDEX))
            vec_push(&queries, inner);
    Value **counters = ARENA_ARRAY(context_arena(rw.context), Value *, ranges.count);
    rewriter_at_start(&rw, structured_body(op));
    counters[0] = build_linalg_index(&rw, 0);
    for (size_t loop = ranges.count - 1; loop > 0; loop--) {
        Value *range = build_mixed(&rw, ranges.items[loop]);
        counters[loop] = build_binary(&rw, ARITH_REMSI, counters[0], range);
        counters[0] = build_binary(&rw, ARITH_DIVSI, counters[0], range);
    }
    for (size_t i = 0; i < queries.count; i++)
        replace_with(&rw, queries.items[i], counters[op_int_attr(queries.items[i], "dim")]);
    vec_free(&queries);
}

/* A named op's maps follow from its operands, unless it states them. */
static Op *rebuild_flat(Rewriter *rw, Op *op, Values operands)
{
    Context *context = rw->context;
    AttrVec maps = {0};
    for (size_t i = 0; i < op->operand_count; i++)
        vec_push(&maps,
                 attr_affine_map(context, has_subscripts(op, i) ? affine_identity_map(context, 1)
                                                                : (AffineMap){.dim_count = 1}));
    size_t inputs = structured_inputs(op).count;
    bool keeps_name = !op_find_attr(op, "indexing_maps") && !op_is(op, LINALG_TRANSPOSE) &&
                      !op_is(op, LINALG_BROADCAST) && !op_is(op, LINALG_REDUCE) &&
                      !op_is(op, LINALG_FILL_RNG_2D);
    Op *flat = keeps_name
                   ? rebuild_structured(rw, op, operands)
                   : build_generic_around(rw, values_slice(operands, 0, inputs),
                                          values_drop(operands, inputs), LIST_OF(AttrList, maps),
                                          parallel_iterators(context, 1), structured_body(op));
    vec_free(&maps);
    return flat;
}

/* The sizes of a result, whose type may know more or less than that of the operand with the ranges.
 */
static MixedList sizes_within(Rewriter *rw, const Type *type, MixedList ranges)
{
    Mixed *sizes = ARENA_ARRAY(context_arena(rw->context), Mixed, ranges.count);
    for (size_t i = 0; i < ranges.count; i++)
        sizes[i] = type->shape.items[i] == DYNAMIC ? mixed_value(build_mixed(rw, ranges.items[i]))
                                                   : mixed_int(type->shape.items[i]);
    return (MixedList){sizes, ranges.count};
}

Op *flatten_elementwise(LoopEditor *editor, Op *op)
{
    Rewriter *rw = editor->rw;
    size_t rank = structured_loop_count(op);
    if (rank <= 1)
        return op;
    const Attr *one_group = reassociation_of(rw->context, INTS((int64_t)rank));
    if (!can_flatten(editor, op, one_group))
        return NULL;
    rewriter_before(rw, op);
    bool uses_counters = structured_uses_counters(op);
    MixedList ranges =
        uses_counters || op->result_count != 0 ? build_loop_ranges(rw, op) : (MixedList){0};
    ValueVec values = {0};
    for (size_t i = 0; i < op->operand_count; i++)
        vec_push(&values, has_subscripts(op, i) ? build_flat(rw, op_operand(op, i), one_group)
                                                : op_operand(op, i));
    Op *flat = rebuild_flat(rw, op, VALUES_IN(values));
    if (uses_counters)
        recover_counters(*rw, flat, ranges);
    values.count = 0;
    for (size_t i = 0; i < op->result_count; i++)
        vec_push(&values,
                 build_tensor_expand(rw, op_result(op, i)->type, op_result(flat, i), one_group,
                                     sizes_within(rw, op_result(op, i)->type, ranges)));
    rewriter_replace_op(rw, op, VALUES_IN(values));
    vec_free(&values);
    return flat;
}
