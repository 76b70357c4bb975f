/* Computing the elements of an input in the body of the linalg.generic that reads them. */
#include "dialect/tensor/tensor.h"
#include "ir/dominance.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "rewrites/linalg/generics.h"
#include "rewrites/linalg/linalg_rewrites.h"

/* ---- A producer ---- */

typedef struct Fusion {
    Op *producer, *consumer;
    size_t input;
    AffineMap counters; /* From the consumer's counters to the producer's. */
    bool keeps_inits;   /* Those of the producer, because only they give some loop its range. */
} Fusion;

static const Attr *fused_map(const Fusion *fusion, size_t operand)
{
    Context *context = op_context(fusion->producer);
    AffineMap map = structured_map(fusion->producer, operand);
    return attr_affine_map(context, affine_map_compose(context, map, fusion->counters));
}

/* Whether the merged op has this operand of the producer as an input, or as an init. An init that
 * the body reads can stay one only if the merged loops reach each of its elements once. */
static bool stays_init(const Fusion *fusion, size_t operand)
{
    if (!use_is_init(&op_uses(fusion->producer)[operand]))
        return false;
    return structured_reads(fusion->producer, operand)
               ? affine_map_is_permutation(attr_map(fused_map(fusion, operand)))
               : fusion->keeps_inits;
}

static bool becomes_input(const Fusion *fusion, size_t operand)
{
    return !use_is_init(&op_uses(fusion->producer)[operand]) ||
           (structured_reads(fusion->producer, operand) && !stays_init(fusion, operand));
}

/* The merged op's operands, and for each the argument that one of the two bodies has for it. */
typedef struct MergedOperands {
    GenericDraft draft;
    ValueVec elements;
} MergedOperands;

static void take_from_consumer(MergedOperands *merged, const Op *consumer, size_t start, size_t end)
{
    AttrList maps = structured_maps(consumer);
    for (size_t i = start, inputs = structured_inputs(consumer).count; i < end; i++) {
        (i < inputs ? generic_add_input : generic_add_init)(&merged->draft, op_operand(consumer, i),
                                                            maps.items[i]);
        vec_push(&merged->elements, structured_element(consumer, i));
    }
}

static void take_from_producer(MergedOperands *merged, const Fusion *fusion, bool as_inits)
{
    for (size_t i = 0; i < fusion->producer->operand_count; i++) {
        if (!(as_inits ? stays_init : becomes_input)(fusion, i))
            continue;
        (as_inits ? generic_add_init : generic_add_input)(
            &merged->draft, op_operand(fusion->producer, i), fused_map(fusion, i));
        vec_push(&merged->elements, structured_element(fusion->producer, i));
    }
}

static MergedOperands merge_operands(const Fusion *fusion)
{
    MergedOperands merged = {0};
    size_t inputs = structured_inputs(fusion->consumer).count;
    take_from_consumer(&merged, fusion->consumer, 0, fusion->input);
    take_from_producer(&merged, fusion, false);
    take_from_consumer(&merged, fusion->consumer, fusion->input + 1, inputs);
    take_from_producer(&merged, fusion, true);
    take_from_consumer(&merged, fusion->consumer, inputs, fusion->consumer->operand_count);
    return merged;
}

static void merged_free(MergedOperands *merged)
{
    generic_draft_free(&merged->draft);
    vec_free(&merged->elements);
}

static bool bounds_every_loop(const Fusion *fusion)
{
    MergedOperands merged = merge_operands(fusion);
    AttrList maps = LIST_OF(AttrList, merged.draft.maps);
    size_t loop = 0;
    while (loop < fusion->counters.dim_count && find_loop_source(maps, loop).operand < maps.count)
        loop++;
    merged_free(&merged);
    return loop == fusion->counters.dim_count;
}

/* The consumer's loops may run the producer's body more often, less often or later. */
static bool plan_fusion(Op *consumer, size_t input, Fusion *fusion)
{
    Value *tensor = op_operand(consumer, input);
    Op *producer = value_producer(tensor, LINALG_GENERIC);
    if (!producer || !is_only_use_of_producer(tensor) || !structured_is_parallel(producer))
        return false;
    Context *context = op_context(consumer);
    AffineMap written = structured_map(producer, use_index(tied_init(tensor))), inverse;
    if (!affine_map_is_permutation(written) || !affine_map_invert(context, written, &inverse) ||
        op_effects(producer) != 0)
        return false;
    *fusion =
        (Fusion){producer, consumer, input,
                 affine_map_compose(context, inverse, structured_map(consumer, input)), false};
    if (bounds_every_loop(fusion))
        return true;
    fusion->keeps_inits = true;
    return structured_is_parallel(consumer) && bounds_every_loop(fusion);
}

/* Makes each linalg.index of the producer count the merged op's loops. */
static void translate_counters(Rewriter rw, const Fusion *fusion)
{
    Block *body = structured_body(fusion->producer);
    if (affine_map_is_identity(fusion->counters) || !structured_uses_counters(fusion->producer))
        return;
    Op *first = body->first;
    ValueVec counters = {0};
    rewriter_before(&rw, first);
    for (size_t i = 0; i < fusion->counters.dim_count; i++)
        vec_push(&counters, build_linalg_index(&rw, i));
    for (Op *op = first, *next; op; op = next) {
        next = op->next;
        if (!op_is(op, LINALG_INDEX))
            continue;
        rewriter_before(&rw, op);
        Value *counter = build_subscript(
            &rw, fusion->counters.results.items[op_int_attr(op, "dim")], VALUES_IN(counters));
        rewriter_replace_op(&rw, op, VALUES(counter));
    }
    vec_free(&counters);
}

/* Makes the arguments of the block stand for `elements`, in that order, and for nothing else. */
static void renew_arguments(Rewriter *rw, Block *body, Values elements)
{
    for (size_t i = 0; i < elements.count; i++) {
        Value *element = values_at(elements, i);
        bool is_in_place = i < body->arguments.count && block_argument(body, i) == element;
        if (!is_in_place)
            rewriter_replace_uses(rw, element,
                                  rewriter_insert_argument(rw, body, i, element->type));
    }
    for (size_t i = body->arguments.count; i-- > elements.count;)
        rewriter_erase_argument(rw, body, i);
}

/* The consumer's ops join the producer's, so that a long chain does not move its first ops often.
 */
static Block *merge_bodies(Rewriter rw, const Fusion *fusion, Values elements)
{
    Op *producer = fusion->producer;
    Block *body = structured_body(producer), *rest = structured_body(fusion->consumer);
    translate_counters(rw, fusion);
    Op *first_yield = body->last, *last_yield = rest->last;
    ValueVec yielded = {0};
    for (size_t i = 0; i < producer->result_count; i++) {
        if (stays_init(fusion, structured_inputs(producer).count + i))
            vec_push(&yielded, op_operand(first_yield, i));
    }
    rewriter_replace_uses(
        &rw, block_argument(rest, fusion->input),
        op_operand(first_yield, op_operand(fusion->consumer, fusion->input)->index));
    values_append(&yielded, op_operands(last_yield));
    rewriter_set_operands(&rw, last_yield, VALUES_IN(yielded));
    rewriter_erase_op(&rw, first_yield);
    rewriter_at_end(&rw, body);
    while (rest->first)
        rewriter_move(&rw, rest->first);
    renew_arguments(&rw, body, elements);
    vec_free(&yielded);
    return body;
}

Op *fuse_elementwise(Rewriter *rw, Op *consumer, size_t input)
{
    Fusion fusion;
    if (!plan_fusion(consumer, input, &fusion))
        return NULL;
    MergedOperands merged = merge_operands(&fusion);
    rewriter_before(rw, consumer);
    Block *body = merge_bodies(*rw, &fusion, VALUES_IN(merged.elements));
    Op *fused = generic_build_around(rw, &merged.draft, structured_iterators(consumer), body);
    rewriter_replace_op(
        rw, consumer, values_drop(op_results(fused), fused->result_count - consumer->result_count));
    rewriter_erase_op(rw, fusion.producer);
    merged_free(&merged);
    return fused;
}

static bool fuse_producer(Rewriter *rw, Op *op)
{
    for (size_t i = 0, inputs = structured_inputs(op).count; i < inputs; i++) {
        if (fuse_elementwise(rw, op, i))
            return true;
    }
    return false;
}

/* ---- Inputs whose elements are all the same ---- */

static bool inline_splat(Rewriter *rw, Op *op)
{
    for (size_t i = 0, inputs = structured_inputs(op).count; i < inputs; i++) {
        const Attr *constant = value_constant(op_operand(op, i));
        const Attr *scalar = constant ? attr_scalar(constant) : NULL;
        if (!scalar || (scalar->kind != ATTR_INTEGER && scalar->kind != ATTR_FLOAT) ||
            scalar->type != structured_element(op, i)->type || !structured_is_on_tensors(op) ||
            !loops_are_bounded_without(op, i))
            continue;
        Value *element = materialize_constant(rw, op, scalar, scalar->type);
        if (!element)
            continue;
        rewriter_replace_uses(rw, structured_element(op, i), element);
        generic_erase_input(rw, op, i);
        return true;
    }
    return false;
}

static bool inline_fills(Rewriter *rw, Op *op)
{
    bool changed = false;
    for (size_t i = 0, inputs = structured_inputs(op).count; i < inputs; i++) {
        Value *scalar = fill_value(op_operand(op, i));
        if (!scalar || !structured_reads(op, i))
            continue;
        rewriter_replace_uses(rw, structured_element(op, i), scalar);
        changed = true;
    }
    return changed;
}

/* ---- Inits that only give a shape ---- */

/* The op that made such an init then has one use less, and may be fused. */
static bool use_empty_inits(Rewriter *rw, Op *op)
{
    bool changed = false;
    for (size_t i = structured_inputs(op).count; i < op->operand_count; i++) {
        Value *init = op_operand(op, i);
        if (!type_is_tensor(init->type) || init->type->layout || value_op_if(init, TENSOR_EMPTY) ||
            !structured_overwrites(op, i))
            continue;
        rewriter_set_operand(rw, op, i, build_tensor_empty_like(rw, init->type, init));
        changed = true;
    }
    return changed;
}

const Pattern elementwise_fusion_patterns[] = {
    {LINALG_GENERIC, "fuse-producer", fuse_producer},
    {LINALG_GENERIC, "inline-fills", inline_fills},
    {LINALG_GENERIC, "inline-splat", inline_splat},
    {LINALG_GENERIC, "use-empty-inits", use_empty_inits},
    {0},
};
