#include "rewrites/linalg/tiling/partial_results.h"

#include "analysis/dependence/reduction.h"
#include "rewrites/linalg/legality.h"

AffineMap init_map(const Op *op, size_t init)
{
    return structured_map(op, op_init_positions(op).start + init);
}

IntList reduction_loops(const Op *op)
{
    IntVec loops = {0};
    for (size_t i = 0; i < structured_loop_count(op); i++)
        if (structured_iterator(op, i) == ITERATOR_REDUCTION)
            vec_push_in(context_arena(op_context(op)), &loops, (int64_t)i);
    return LIST_OF(IntList, loops);
}

bool require_partial_results(LoopEditor *editor, const Op *op, IntList loops)
{
    if (op->result_count == 0)
        return refuse(editor, op, "partial results need an op on tensors");
    if (loops.count == 0)
        return refuse(editor, op, "no reduction loop of this op would be cut");
    for (size_t i = 0; i < op->result_count; i++) {
        if (!structured_combiner(op, i) || !type_is_number(op_result(op, i)->type->element))
            return refuse(editor, op,
                          "the body does not just combine the terms of init #%zu with an "
                          "associative op, such as a sum or a maximum",
                          i);
        bool is_plain = affine_map_is_projected_permutation(init_map(op, i));
        for (size_t k = 0; k < loops.count; k++)
            is_plain = is_plain && !affine_map_uses_dim(init_map(op, i), (size_t)loops.items[k]);
        if (!is_plain)
            return refuse(editor, op,
                          "each subscript of init #%zu has to be a counter of its own, and not "
                          "that of the reduction",
                          i);
    }
    return require_any_reduction_order(editor, op);
}

Op *build_neutral_fill(Rewriter *rw, const Op *op, size_t init, Value *tensor)
{
    const Op *combiner = structured_combiner(op, init);
    const Type *type = tensor->type->element;
    const Attr *neutral = identity_attr(op_def(combiner), type);
    /* `ninf` rules out an infinity. The largest finite number serves: its bits are one less. */
    if ((op_is(combiner, ARITH_MINIMUMF) || op_is(combiner, ARITH_MAXIMUMF)) &&
        (op_fastmath(combiner) & FASTMATH_NINF) && float_is_native(type->format))
        neutral = attr_float_bits(type, neutral->bits - 1);
    return build_fill(rw, build_constant(rw, neutral), tensor);
}

/* Drops the flags that partial results could break: a partial sum may overflow where the whole did
 * not, and a partial minnumf or maxnumf starts from a NaN. */
static void drop_promises(Rewriter *rw, Op *combiner)
{
    if (op_overflow(combiner) != 0)
        set_overflow(rw, combiner, 0);
    if (op_is(combiner, ARITH_MINNUMF) || op_is(combiner, ARITH_MAXNUMF))
        set_fastmath(rw, combiner, op_fastmath(combiner) & ~(unsigned)FASTMATH_NNAN);
}

void build_merge_body(Rewriter *rw, const Op *merge, const Op *combiner)
{
    Rewriter inside = *rw;
    rewriter_at_end(&inside, structured_body(merge));
    Op *copy = rewriter_clone(&inside, combiner, NULL);
    rewriter_set_operands(&inside, copy, block_arguments(structured_body(merge)));
    build_linalg_yield(&inside, op_results(copy));
}

PartialReduction start_reduction(Rewriter *rw, const Op *op)
{
    for (size_t i = 0; i < op->result_count; i++)
        drop_promises(rw, structured_combiner(op, i));
    Arena *arena = context_arena(rw->context);
    return (PartialReduction){.fills = ARENA_ARRAY(arena, Op *, op->result_count),
                              .merges = ARENA_ARRAY(arena, Op *, op->result_count)};
}

Op *build_generic_like(Rewriter *rw, const Op *op, Values operands, AttrList maps,
                       AttrList iterators)
{
    size_t input_count = operands.count - op->result_count;
    Op *generic = build_generic(rw, values_slice(operands, 0, input_count),
                                values_drop(operands, input_count), maps, iterators);
    Values elements = block_arguments(structured_body(generic));
    size_t old_inputs = structured_inputs(op).count;
    Map mapping = {0};
    for (size_t i = 0; i < op->operand_count; i++)
        map_put(&mapping, structured_element(op, i),
                values_at(elements, i < old_inputs ? i : i - old_inputs + input_count));
    Rewriter inside = *rw;
    rewriter_at_end(&inside, structured_body(generic));
    FOR_EACH_OP (inner, structured_body(op))
        rewriter_clone(&inside, inner, &mapping);
    map_free(&mapping);
    return generic;
}
