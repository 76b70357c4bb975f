/* linalg.softmax as four structured ops. Subtracting each row's maximum first keeps the
 * exponentials from overflowing, and leaves the quotients as they are. */
#include "dialect/arith/arith.h"
#include "dialect/math/math.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"
#include "ir/permutation.h"
#include "rewrites/linalg/linalg_rewrites.h"

#include <math.h>

typedef struct SoftmaxRows {
    Rewriter *rw;
    const Attr *each, *row; /* The maps to an element, and to the one number of its row. */
    AttrList parallel, reducing;
} SoftmaxRows;

/* What the op leaves in its one init. */
static Value *outcome(const Op *op)
{
    return op->result_count != 0 ? op_result(op, 0) : values_at(op_inits(op), 0);
}

static Value *reduce_rows(SoftmaxRows rows, const OpDef *combiner, double neutral, Value *input,
                          Value *init)
{
    init = outcome(build_fill(rows.rw, build_float(rows.rw, input->type->element, neutral), init));
    Op *op = build_generic(rows.rw, VALUES(input), VALUES(init), ATTR_LIST(rows.each, rows.row),
                           rows.reducing);
    Rewriter inside = *rows.rw;
    rewriter_at_end(&inside, structured_body(op));
    Value *combined =
        build_binary(&inside, combiner, structured_element(op, 0), structured_element(op, 1));
    build_linalg_yield(&inside, VALUES(combined));
    return outcome(op);
}

/* Applies `binary` to each element and its row's number, and then `unary` if it is not NULL. */
static Op *adjust_rows(SoftmaxRows rows, const OpDef *binary, const OpDef *unary, Values inputs,
                       Value *init)
{
    Op *op = build_generic(rows.rw, inputs, VALUES(init), ATTR_LIST(rows.each, rows.row, rows.each),
                           rows.parallel);
    Rewriter inside = *rows.rw;
    rewriter_at_end(&inside, structured_body(op));
    Value *element =
        build_binary(&inside, binary, structured_element(op, 0), structured_element(op, 1));
    if (unary)
        element = build_unary(&inside, unary, element);
    build_linalg_yield(&inside, VALUES(element));
    return op;
}

/* A tensor or a buffer, as the input is, with one number for each row. */
static Value *build_scratch(Rewriter *rw, Value *input, IntList kept)
{
    MixedList sizes = permuted_mixed(rw->context, build_shaped_sizes(rw, input), kept);
    if (type_is_tensor(input->type))
        return build_tensor_empty(rw, sizes, input->type->element);
    ValueVec dynamic = {0};
    IntList shape = mixed_list_split(rw->context, sizes, &dynamic)->ints;
    const Type *type = type_memref(shape, input->type->element, NULL, NULL);
    Value *buffer = build_allocation(rw, MEMREF_ALLOC, type, VALUES_IN(dynamic), 0);
    vec_free(&dynamic);
    return buffer;
}

Op *decompose_softmax(Rewriter *rw, Op *softmax)
{
    Value *input = op_operand(softmax, 0), *output = op_operand(softmax, 1);
    if (input->type->kind != output->type->kind || input->type->element->kind != TYPE_FLOAT)
        return NULL;
    Context *context = rw->context;
    size_t rank = input->type->shape.count;
    IntList reduced = INTS(op_int_attr(softmax, "dimension"));
    IntList kept = other_positions(context, reduced, rank);
    SoftmaxRows rows = {rw, attr_affine_map(context, affine_identity_map(context, rank)),
                        attr_affine_map(context, affine_map_of_dims(context, rank, kept)),
                        parallel_iterators(context, rank),
                        iterators_reducing(context, rank, reduced)};

    rewriter_before(rw, softmax);
    Value *scratch = build_scratch(rw, input, kept);
    Value *maxima = reduce_rows(rows, ARITH_MAXNUMF, copysign(NAN, -1), input, scratch);
    Value *powers = outcome(adjust_rows(rows, ARITH_SUBF, MATH_EXP, VALUES(input, maxima), output));
    Value *sums = reduce_rows(rows, ARITH_ADDF, 0, powers, scratch);
    Op *last = adjust_rows(rows, ARITH_DIVF, NULL, VALUES(powers, sums), output);
    if (type_is_memref(scratch->type))
        build_dealloc(rw, scratch);
    rewriter_replace_op(rw, softmax, values_slice(op_results(last), 0, softmax->result_count));
    return last;
}
