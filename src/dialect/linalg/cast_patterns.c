/* Static sizes spread through a structured op: from the casts around it to its operands, and from
 * one operand to the others. No step is taken that would show the sizes to disagree. Such an op may
 * well be unreachable, and must stay valid. */
#include "dialect/linalg/hooks.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"

/* ---- What the types say about the loops ---- */

/* An op as it would be with one operand of another type. */
typedef struct Retyping {
    const Op *op;
    size_t operand;
    const Type *type; /* NULL for no change. */
} Retyping;

static int64_t size_at(Retyping change, size_t operand, size_t dim)
{
    bool is_changed = change.type && operand == change.operand;
    return (is_changed ? change.type : op_operand(change.op, operand)->type)->shape.items[dim];
}

/* Stores each loop's trip count, or DYNAMIC. Fails if two operands give different ones. */
static bool find_ranges(Retyping change, AttrList maps, int64_t *ranges, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ranges[i] = DYNAMIC;
    for (size_t i = 0; i < maps.count; i++) {
        AffineExprList subscripts = attr_map(maps.items[i]).results;
        for (size_t dim = 0; dim < subscripts.count; dim++) {
            int64_t size = size_at(change, i, dim);
            if (subscripts.items[dim]->kind != AFFINE_DIM || size == DYNAMIC)
                continue;
            int64_t *range = &ranges[subscripts.items[dim]->value];
            if (*range != DYNAMIC && *range != size)
                return false;
            *range = size;
        }
    }
    return true;
}

/* Whether the subscripts at one point lie inside the operands. */
static bool point_fits(Retyping change, AttrList maps, IntList point)
{
    for (size_t i = 0; i < maps.count; i++) {
        AffineExprList subscripts = attr_map(maps.items[i]).results;
        for (size_t dim = 0; dim < subscripts.count; dim++) {
            int64_t size = size_at(change, i, dim), at;
            if (size > 0 &&
                (!affine_evaluate(subscripts.items[dim], point, &at) || at < 0 || at >= size))
                return false;
        }
    }
    return true;
}

static bool sizes_agree(Retyping change)
{
    AttrList maps = structured_maps(change.op);
    size_t count = structured_loop_count(change.op);
    int64_t *first = xcalloc(2 * count, sizeof *first), *last = first + count;
    bool agree = find_ranges(change, maps, last, count);
    if (agree && count_dynamic((IntList){last, count}) == 0) {
        for (size_t i = 0; i < count; i++)
            last[i]--;
        agree = point_fits(change, maps, (IntList){first, count}) &&
                point_fits(change, maps, (IntList){last, count});
    }
    free(first);
    return agree;
}

/* ---- Buffers ---- */

static bool buffer_fits(const Op *op, size_t operand, const Type *type)
{
    if (op_is(op, LINALG_SOFTMAX))
        return shapes_are_compatible(type, op_operand(op, 1 - operand)->type);
    return sizes_agree((Retyping){op, operand, type});
}

bool linalg_skip_memref_casts(Rewriter *rw, Op *op)
{
    return memref_skip_casts_if(rw, op, buffer_fits);
}

/* ---- Tensors ---- */

void linalg_set_tensor_operand(Rewriter *rw, Op *op, size_t operand, Value *tensor)
{
    rewriter_set_operand(rw, op, operand, tensor);
    Value *result = tied_result(&op_uses(op)[operand]);
    if (result)
        retype_tensor(rw, result, tensor->type);
}

bool linalg_cast_operand(Rewriter *rw, Op *op, size_t operand, IntList shape)
{
    Value *tensor = op_operand(op, operand);
    if (int_lists_equal(shape, tensor->type->shape))
        return false;
    rewriter_before(rw, op);
    linalg_set_tensor_operand(rw, op, operand,
                              build_tensor_cast(rw, tensor, type_with_shape(tensor->type, shape)));
    return true;
}

/* Whether a loop indexes both a static and a dynamic dimension of tensors. Most ops have none, so
 * this is quick, and errs toward true when two loops are a multiple of 64 apart. */
static bool may_learn_size(const Op *op)
{
    uint64_t known = 0, unknown = 0;
    AttrList maps = structured_maps(op);
    for (size_t i = 0; i < maps.count; i++) {
        const Type *type = op_operand(op, i)->type;
        AffineExprList subscripts = attr_map(maps.items[i]).results;
        for (size_t dim = 0; type->kind == TYPE_TENSOR && dim < subscripts.count; dim++)
            *(type->shape.items[dim] == DYNAMIC ? &unknown : &known) |=
                UINT64_C(1) << ((uint64_t)subscripts.items[dim]->value % 64);
    }
    return (known & unknown) != 0;
}

static bool share_static_sizes(Rewriter *rw, Op *op)
{
    if (!may_learn_size(op) || !structured_has_plain_maps(op))
        return false;
    AttrList maps = structured_maps(op);
    size_t count = structured_loop_count(op);
    int64_t *ranges = xcalloc(2 * count, sizeof *ranges), *shape = ranges + count;
    bool agree = find_ranges((Retyping){.op = op}, maps, ranges, count), changed = false;
    for (size_t i = 0; agree && i < maps.count; i++) {
        AffineExprList subscripts = attr_map(maps.items[i]).results;
        for (size_t dim = 0; dim < subscripts.count; dim++)
            shape[dim] = ranges[subscripts.items[dim]->value];
        if (subscripts.count != 0)
            changed |= linalg_cast_operand(rw, op, i, (IntList){shape, subscripts.count});
    }
    free(ranges);
    return changed;
}

/* Some ops need equal shapes, so the other operands have to follow in the same step. */
static bool refine_operands(Rewriter *rw, Op *op)
{
    if (!op_is_structured(op))
        return false;
    bool changed = false;
    for (size_t i = 0; i < op->operand_count; i++) {
        Value *precise = tensor_precise_source(op_operand(op, i));
        if (precise && sizes_agree((Retyping){op, i, precise->type})) {
            linalg_set_tensor_operand(rw, op, i, precise);
            changed = true;
        }
    }
    return share_static_sizes(rw, op) || changed;
}

/* In another block, the cast may hold only under a condition. */
static bool absorb_result_cast(Rewriter *rw, Op *cast)
{
    Value *result = op_operand(cast, 0);
    Op *op = value_producer(result, NULL);
    const Type *type = op_result_type(cast);
    if (!op_is_structured(op) || op->block != cast->block || !tensor_cast_only_refines(cast))
        return false;
    size_t init = use_index(tied_init(result));
    if (!sizes_agree((Retyping){op, init, type}))
        return false;
    linalg_cast_operand(rw, op, init, type->shape);
    share_static_sizes(rw, op);
    rewriter_before(rw, cast);
    return replace_with(rw, cast, build_tensor_cast(rw, result, type));
}

const Pattern linalg_cast_patterns[] = {
    {TENSOR_CAST, "absorb-result-cast", absorb_result_cast},
    {ANY_DESTINATION_OP, "refine-linalg-operands", refine_operands},
    {0},
};
