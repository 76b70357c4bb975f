/* The tensor ops that have no counterpart on buffers become loops over their elements. */
#include "dialect/arith/arith.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "ir/builtin.h"
#include "ir/fold.h"
#include "rewrites/tensor/tensor_rewrites.h"

static Value *as_type(Rewriter *rw, Value *value, const Type *type)
{
    return value->type == type ? value : build_cast(rw, BUILTIN_CAST, value, type);
}

/* arith takes no integer with a sign in its type. */
static const Type *signless(const Type *type)
{
    return type->kind == TYPE_INTEGER ? type_integer(type->context, type->width) : type;
}

/* A tensor.generate in the op's place, whose body the insertion point moves into. */
static Op *begin_generate(Rewriter *rw, const Op *op, MixedList sizes)
{
    const Type *type = op_result_type(op);
    ValueVec extents = {0};
    for (size_t i = 0; i < sizes.count; i++)
        if (type->shape.items[i] == DYNAMIC)
            vec_push(&extents, build_mixed(rw, sizes.items[i]));
    Op *generate = build_tensor_generate(rw, type, VALUES_IN(extents));
    vec_free(&extents);
    rewriter_at_end(rw, op_body(generate, 0));
    return generate;
}

static void end_generate(Rewriter *rw, Op *op, const Op *generate, Value *element)
{
    build_op(rw, TENSOR_YIELD, .operands = VALUES(element));
    rewriter_replace_op(rw, op, op_results(generate));
}

static void decompose_bitcast(Rewriter *rw, Op *op)
{
    Value *source = op_operand(op, 0);
    const Type *element = op_result_type(op)->element;
    Op *generate = begin_generate(rw, op, build_shaped_sizes(rw, source));
    Value *bits = as_type(rw, build_tensor_extract(rw, source, op_entry_arguments(generate)),
                          signless(source->type->element));
    if (bits->type != signless(element))
        bits = build_cast(rw, ARITH_BITCAST, bits, signless(element));
    end_generate(rw, op, generate, as_type(rw, bits, element));
}

/* ---- Gathers and scatters ---- */

/* The dimensions of the part are those of the list of coordinates, and then those of the whole. Of
 * these, the indexed ones have size 1 or are left out. */
typedef struct IndexedPart {
    Value *whole, *coordinates;
    IntList indexed;
    size_t list_rank;
    bool keeps_units;
} IndexedPart;

static IndexedPart gathering(Value *whole, const Type *part, Value *coordinates, IntList indexed)
{
    size_t list_rank = coordinates->type->shape.count - 1;
    return (IndexedPart){whole, coordinates, indexed, list_rank,
                         part->shape.count == list_rank + whole->type->shape.count};
}

/* Appends the subscripts in the whole of the part's element at `point`. */
static void locate(Rewriter *rw, const IndexedPart *g, Values point, ValueVec *subscripts)
{
    ValueVec entry = {0};
    values_append(&entry, values_slice(point, 0, g->list_rank));
    vec_push(&entry, NULL);
    for (size_t d = 0, next = g->list_rank, k = 0; d < g->whole->type->shape.count; d++) {
        if (!int_list_holds(g->indexed, (int64_t)d)) {
            vec_push(subscripts, values_at(point, next++));
            continue;
        }
        next += g->keeps_units;
        vec_last(&entry) = build_index(rw, (int64_t)k++);
        Value *coordinate = build_tensor_extract(rw, g->coordinates, VALUES_IN(entry));
        vec_push(subscripts, build_int_cast(rw, coordinate, type_index(rw->context), true));
    }
    vec_free(&entry);
}

static void decompose_gather(Rewriter *rw, Op *op)
{
    IndexedPart g = gathering(op_operand(op, 0), op_result_type(op), op_operand(op, 1),
                              op_ints_attr(op, "gather_dims"));
    MixedVec sizes = {0};
    for (size_t d = 0; d < g.list_rank; d++)
        vec_push(&sizes, build_shaped_size(rw, g.coordinates, d));
    for (size_t d = 0; d < g.whole->type->shape.count; d++) {
        if (!int_list_holds(g.indexed, (int64_t)d))
            vec_push(&sizes, build_shaped_size(rw, g.whole, d));
        else if (g.keeps_units)
            vec_push(&sizes, mixed_int(1));
    }
    Op *generate = begin_generate(rw, op, LIST_OF(MixedList, sizes));
    ValueVec subscripts = {0};
    locate(rw, &g, op_entry_arguments(generate), &subscripts);
    end_generate(rw, op, generate, build_tensor_extract(rw, g.whole, VALUES_IN(subscripts)));
    vec_free(&sizes);
    vec_free(&subscripts);
}

/* Builds the loops over the part's dimensions that `point` lacks, and returns the updated whole. */
static Value *scatter_from(Rewriter *rw, const IndexedPart *g, Value *part, Value *whole,
                           ValueVec *point)
{
    if (point->count == part->type->shape.count) {
        ValueVec subscripts = {0};
        locate(rw, g, VALUES_IN(*point), &subscripts);
        whole = build_tensor_insert(rw, build_tensor_extract(rw, part, VALUES_IN(*point)), whole,
                                    VALUES_IN(subscripts));
        vec_free(&subscripts);
        return whole;
    }
    Value *zero = build_index(rw, 0), *one = build_index(rw, 1);
    Op *loop = build_for(rw, zero, build_shaped_dim(rw, part, point->count), one, VALUES(whole));
    Rewriter inner = *rw;
    rewriter_at_end(&inner, for_body(loop));
    vec_push(point, for_induction(loop));
    build_yield(&inner,
                VALUES(scatter_from(&inner, g, part, values_at(for_iter_args(loop), 0), point)));
    return op_result(loop, 0);
}

static void decompose_scatter(Rewriter *rw, Op *op)
{
    Value *part = op_operand(op, 0), *whole = op_operand(op, 1);
    IndexedPart g =
        gathering(whole, part->type, op_operand(op, 2), op_ints_attr(op, "scatter_dims"));
    ValueVec point = {0};
    replace_with(rw, op, scatter_from(rw, &g, part, whole, &point));
    vec_free(&point);
}

void decompose_tensor_op(Rewriter *rw, Op *op)
{
    rewriter_before(rw, op);
    if (op_is(op, TENSOR_GATHER))
        decompose_gather(rw, op);
    else if (op_is(op, TENSOR_SCATTER) && op_result_type(op) == op_operand(op, 1)->type)
        decompose_scatter(rw, op);
    else if (op_is(op, TENSOR_BITCAST) && op_operand(op, 0)->type->kind == TYPE_TENSOR &&
             op_result_type(op)->kind == TYPE_TENSOR)
        decompose_bitcast(rw, op);
}
