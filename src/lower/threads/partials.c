/* Reductions of parallel loops: each block of iterations has a partial result of its own. */
#include "analysis/dependence/reduction.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/bounds.h"
#include "lower/threads/threads.h"

enum {
    MAX_BLOCKS = 128,
};

typedef struct Partials {
    const OpDef *combiner; /* NULL if the value is carried unchanged. */
    Value *initial, *buffer;
} Partials;

/* The loop then starts from a neutral value. */
static Partials prepare_partials(Rewriter *rw, Analysis *analysis, Op *loop, size_t index)
{
    CarriedValue carried = loop_carried_value(loop, index);
    Reduction reduction;
    bool is_reduction = find_reduction(&analysis->ranges, loop, index, &reduction);
    assert(is_reduction);
    (void)is_reduction;
    Partials partials = {reduction.combiner, carried.initial, NULL};
    if (reduction.combiner) {
        allow_overflow(rw, &reduction.steps);
        const Type *type = type_memref(INTS(MAX_BLOCKS), carried.initial->type, NULL, NULL);
        partials.buffer = build_allocation(rw, MEMREF_ALLOC, type, NO_VALUES, 0);
        rewriter_set_operand(rw, loop, FOR_CONTROL_OPERANDS + index,
                             build_neutral(rw, &reduction, carried.initial));
    }
    vec_free(&reduction.steps);
    return partials;
}

static Value *build_total(Rewriter *rw, const Op *blocks, Partials partials)
{
    if (!partials.combiner)
        return partials.initial;
    Op *loop = build_for(rw, for_lower(blocks), for_upper(blocks), for_step(blocks),
                         VALUES(partials.initial));
    Rewriter inside = *rw;
    rewriter_in_body(&inside, for_body(loop));
    Value *partial = build_load(&inside, partials.buffer, VALUES(for_induction(loop)));
    Value *so_far = values_at(for_iter_args(loop), 0);
    build_yield(&inside, VALUES(build_binary(&inside, partials.combiner, so_far, partial)));
    build_dealloc(rw, partials.buffer);
    return op_result(loop, 0);
}

Op *reduce_in_blocks(Rewriter *rw, Analysis *analysis, Op *loop, Value **work)
{
    VEC(Partials) partials = {0};
    rewriter_before(rw, loop);
    for (size_t i = 0; i < loop->result_count; i++)
        vec_push(&partials, prepare_partials(rw, analysis, loop, i));
    Value *count = build_iteration_count(rw, loop), *one = build_index(rw, 1);
    Value *size = build_binary(rw, ARITH_CEILDIVUI, count, build_index(rw, MAX_BLOCKS));
    Value *block_count =
        build_binary(rw, ARITH_CEILDIVUI, count, build_binary(rw, ARITH_MAXUI, size, one));
    *work = build_repeated_work(rw, *work, size);
    Op *blocks = build_for(rw, build_index(rw, 0), block_count, one, NO_VALUES);
    for (size_t i = 0; i < partials.count; i++)
        rewriter_replace_uses(rw, op_result(loop, i), build_total(rw, blocks, partials.items[i]));

    rewriter_in_body(rw, for_body(blocks));
    Value *first = build_binary(rw, ARITH_MULI, for_induction(blocks), size);
    Value *end = build_binary(rw, ARITH_MINUI, build_binary(rw, ARITH_ADDI, first, size), count);
    rewriter_move(rw, loop);
    keep_iterations(rw, loop, first, end);
    rewriter_after(rw, loop);
    for (size_t i = 0; i < partials.count; i++)
        if (partials.items[i].buffer)
            build_store(rw, op_result(loop, i), partials.items[i].buffer,
                        VALUES(for_induction(blocks)));
    vec_free(&partials);
    return blocks;
}
