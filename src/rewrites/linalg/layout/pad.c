/* Padding lengthens loops. Each operand then grows by as much as its subscripts need. */
#include "dialect/affine/affine.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/tensor/tensor.h"
#include "ir/dominance.h"
#include "ir/interfaces/result_sizes.h"
#include "rewrites/linalg/layout/extra_iterations.h"
#include "rewrites/linalg/layout/layout.h"
#include "rewrites/loops/index_bounds.h"

#include <inttypes.h>

typedef struct Padder {
    LoopEditor *editor;
    Rewriter *rw;
    Op *op;
    PadOptions options;
    int64_t *ranges; /* The new range of each loop, or DYNAMIC. */
    bool *grows;
    MixedList old_ranges; /* Built only if they are needed. */
    Mixed **old_sizes;    /* Of each padded dimension of each operand, with PAD_EACH_TO_MULTIPLE. */
} Padder;

/* ---- Deciding ---- */

int64_t round_size_up(int64_t size, int64_t multiple)
{
    return size == DYNAMIC ? DYNAMIC : dynamic_product(ceil_divide(size, multiple), multiple);
}

/* Each operand that a loop indexes is as long as the loop. Returns the least of their ceilings. */
static int64_t loop_ceiling(const Op *op, size_t loop, bool *is_exact)
{
    int64_t least = DYNAMIC;
    for (size_t i = 0; i < op->operand_count; i++) {
        int64_t dim = affine_map_find_dim(structured_map(op, i), loop);
        Mixed size;
        if (dim < 0 || !find_size(op_operand(op, i), (size_t)dim, &size))
            continue;
        int64_t ceiling = size_ceiling(op_operand(op, i), (size_t)dim);
        *is_exact = mixed_is(size, ceiling);
        if (*is_exact)
            return ceiling;
        if (ceiling != DYNAMIC && (least == DYNAMIC || ceiling < least))
            least = ceiling;
    }
    return least;
}

static bool plan_loop(Padder *padder, size_t loop)
{
    PadTarget target = padder->options.target;
    bool is_exact = false;
    int64_t size = padder->options.sizes.items[loop];
    int64_t ceiling = loop_ceiling(padder->op, loop, &is_exact), *range = &padder->ranges[loop];
    *range = is_exact ? ceiling : DYNAMIC;
    if (size == 0)
        return true;
    if (target == PAD_TO_SIZE && (ceiling == DYNAMIC || ceiling > size))
        return refuse(padder->editor, padder->op, "loop #%zu may be longer than %" PRId64, loop,
                      size);
    if (target == PAD_TO_CEILING && ceiling == DYNAMIC)
        return refuse(padder->editor, padder->op,
                      "no constant is known to bound loop #%zu: tile it first, or pad with "
                      "`use_prescribed_tensor_shapes`",
                      loop);
    if (target == PAD_TO_SIZE)
        *range = size;
    else if (is_exact || target == PAD_TO_CEILING || (target == PAD_TO_MULTIPLE && ceiling == size))
        *range = round_size_up(ceiling, size);
    padder->grows[loop] = *range == DYNAMIC ? size != 1 : !is_exact || *range != ceiling;
    return true;
}

static bool is_padded(const Padder *padder, const AffineExpr *subscript)
{
    for (size_t loop = 0; loop < padder->options.sizes.count; loop++)
        if (padder->options.sizes.items[loop] != 0 && affine_uses_dim(subscript, loop))
            return true;
    return false;
}

static bool is_growing(const Padder *padder, const AffineExpr *subscript)
{
    for (size_t loop = 0; loop < padder->options.sizes.count; loop++)
        if (padder->grows[loop] && affine_uses_dim(subscript, loop))
            return true;
    return false;
}

/* Whether it is greatest in the last iteration, and least in the first. */
static bool never_falls(const AffineExpr *subscript)
{
    if (subscript->kind == AFFINE_ADD)
        return never_falls(subscript->left) && never_falls(subscript->right);
    return !subscript->left ||
           (subscript->kind != AFFINE_MOD && subscript->right->kind == AFFINE_CONSTANT &&
            subscript->right->value > 0 && never_falls(subscript->left));
}

static bool needs_pad(const Padder *padder, size_t operand)
{
    const Type *type = op_operand(padder->op, operand)->type;
    IntList nofold = padder->options.nofold;
    AffineExprList subscripts = structured_map(padder->op, operand).results;
    for (size_t dim = 0; dim < subscripts.count; dim++)
        if (is_growing(padder, subscripts.items[dim]) ||
            (is_padded(padder, subscripts.items[dim]) && type->shape.items[dim] == DYNAMIC))
            return true;
    return type->kind == TYPE_TENSOR &&
           (padder->options.pads_all || (operand < nofold.count && nofold.items[operand] != 0));
}

static bool require_paddable(const Padder *padder, size_t operand)
{
    AffineExprList subscripts = structured_map(padder->op, operand).results;
    for (size_t dim = 0; dim < subscripts.count; dim++)
        if (is_growing(padder, subscripts.items[dim]) && !never_falls(subscripts.items[dim]))
            return refuse(padder->editor, padder->op,
                          "subscript #%zu of operand #%zu does not rise with its loops, so padding "
                          "at the end would not lengthen them",
                          dim, operand);
    return !needs_pad(padder, operand) ||
           (padder->options.values.items[operand] &&
            op_operand(padder->op, operand)->type->kind == TYPE_TENSOR) ||
           refuse(padder->editor, padder->op, "operand #%zu needs a padding value", operand);
}

static bool plan_padding(Padder *padder)
{
    const Op *op = padder->op;
    if (!structured_is_on_tensors(op))
        return refuse(padder->editor, op, "only an op on tensors can be padded");
    for (size_t loop = 0; loop < structured_loop_count(op); loop++)
        if (!plan_loop(padder, loop))
            return false;
    for (size_t i = 0; i < op->operand_count; i++)
        if (!require_paddable(padder, i))
            return false;
    return require_harmless_padding(padder->editor, op,
                                    (Growth){padder->grows, padder->options.values});
}

/* ---- Sizes ---- */

Mixed build_rounded_up(Rewriter *rw, Mixed size, int64_t multiple)
{
    const AffineExpr *step = affine_constant(rw->context, multiple);
    const AffineExpr *count = affine_binary(AFFINE_CEIL_DIV, affine_dim(rw->context, 0), step);
    AffineMap map = {1, 0, AFFINE_EXPRS(affine_binary(AFFINE_MUL, count, step))};
    return build_folded_affine(rw, AFFINE_APPLY, map, MIXED(size));
}

static void measure_operands(Padder *padder)
{
    const Op *op = padder->op;
    Arena *arena = context_arena(padder->rw->context);
    padder->old_sizes = ARENA_ARRAY(arena, Mixed *, op->operand_count);
    for (size_t i = 0; i < op->operand_count; i++) {
        AffineExprList subscripts = structured_map(op, i).results;
        padder->old_sizes[i] = ARENA_ARRAY(arena, Mixed, subscripts.count);
        for (size_t dim = 0; dim < subscripts.count; dim++)
            if (is_padded(padder, subscripts.items[dim]))
                padder->old_sizes[i][dim] = build_shaped_size(padder->rw, op_operand(op, i), dim);
    }
}

static Mixed build_new_range(Padder *padder, size_t loop)
{
    if (padder->ranges[loop] != DYNAMIC)
        return mixed_int(padder->ranges[loop]);
    if (!padder->old_ranges.items)
        padder->old_ranges = build_loop_ranges(padder->rw, padder->op);
    return build_rounded_up(padder->rw, padder->old_ranges.items[loop],
                            MAX(padder->options.sizes.items[loop], 1));
}

/* One more than the subscript in the last of the new iterations. */
static Mixed build_reach(Padder *padder, const AffineExpr *subscript)
{
    Context *context = padder->rw->context;
    size_t count = padder->options.sizes.count;
    Mixed *ranges = ARENA_ARRAY(context_arena(context), Mixed, count);
    const AffineExpr **lasts = ARENA_ARRAY(context_arena(context), const AffineExpr *, count);
    const AffineExpr *one = affine_constant(context, 1);
    for (size_t loop = 0; loop < count; loop++) {
        lasts[loop] = affine_subtract(affine_dim(context, loop), one);
        if (affine_uses_dim(subscript, loop))
            ranges[loop] = build_new_range(padder, loop);
    }
    const AffineExpr *last =
        affine_substitute(subscript, (AffineExprList){lasts, count}, (AffineExprList){0});
    AffineMap map = {(uint32_t)count, 0, AFFINE_EXPRS(affine_binary(AFFINE_ADD, last, one))};
    return build_folded_affine(padder->rw, AFFINE_APPLY, map, (MixedList){ranges, count});
}

/* How long a dimension of an operand is to become. */
typedef struct NewSize {
    Mixed size;       /* The constant DYNAMIC leaves it as it is. */
    bool may_be_less; /* It may be below the old size, as a window need not reach the end. */
} NewSize;

static NewSize build_new_size(Padder *padder, size_t operand, size_t dim)
{
    const AffineExpr *subscript = structured_map(padder->op, operand).results.items[dim];
    Value *tensor = op_operand(padder->op, operand);
    bool is_plain = subscript->kind == AFFINE_DIM;
    int64_t ceiling = size_ceiling(tensor, dim);
    if (padder->old_sizes && !is_padded(padder, subscript))
        return (NewSize){.size = build_shaped_size(padder->rw, tensor, dim)};
    /* MLIR pads to the loop's range even where that adds nothing. */
    if (padder->options.pads_all && is_plain && !is_padded(padder, subscript) &&
        tensor->type->shape.items[dim] == DYNAMIC)
        return (NewSize){.size = build_new_range(padder, (size_t)subscript->value)};
    if (!is_padded(padder, subscript) || !never_falls(subscript))
        return (NewSize){.size = mixed_int(tensor->type->shape.items[dim])};
    if (padder->old_sizes && is_plain && padder->ranges[subscript->value] == DYNAMIC)
        return (NewSize){.size = build_rounded_up(padder->rw, padder->old_sizes[operand][dim],
                                                  padder->options.sizes.items[subscript->value])};
    Mixed reach = build_reach(padder, subscript);
    if (is_plain || reach.value || ceiling == DYNAMIC)
        return (NewSize){reach, !is_plain};
    return (NewSize){.size = mixed_int(MAX(reach.constant, ceiling))};
}

static Mixed build_amount(Rewriter *rw, Value *tensor, size_t dim, NewSize wanted)
{
    if (mixed_is(wanted.size, DYNAMIC))
        return mixed_int(0);
    const AffineExpr *terms[] = {
        affine_subtract(affine_dim(rw->context, 0), affine_dim(rw->context, 1)),
        affine_constant(rw->context, 0),
    };
    Mixed size = build_shaped_size(rw, tensor, dim);
    return build_folded_affine(rw, wanted.may_be_less ? AFFINE_MAX : AFFINE_APPLY,
                               (AffineMap){2, 0, {terms, wanted.may_be_less ? 2 : 1}},
                               MIXED(wanted.size, size));
}

/* ---- Operands ---- */

/* If the tensor is what is left of a padded result of that type, that result; else NULL. */
static Value *padded_origin(const Value *tensor, const Type *type)
{
    const Op *slice = value_op_if(tensor, TENSOR_EXTRACT_SLICE);
    if (!slice || slice_whole(slice)->type != type || type_dynamic_dimension_count(type) != 0 ||
        !mixed_list_is_all(op_slice(slice).offsets, 0) ||
        !mixed_list_is_all(op_slice(slice).strides, 1))
        return NULL;
    const Value *start = slice_whole(slice);
    while (op_is_structured(value_producer(start, NULL)))
        start = tied_init(start)->value;
    return value_op_if(start, TENSOR_PAD) ? slice_whole(slice) : NULL;
}

static Value *build_padded_operand(Padder *padder, size_t operand, OpVec *pads)
{
    Rewriter *rw = padder->rw;
    Arena *arena = context_arena(rw->context);
    Value *tensor = op_operand(padder->op, operand);
    size_t rank = tensor->type->shape.count;
    NewSize *sizes = ARENA_ARRAY(arena, NewSize, rank);
    int64_t *shape = ARENA_ARRAY(arena, int64_t, rank);
    for (size_t dim = 0; dim < rank; dim++) {
        sizes[dim] = build_new_size(padder, operand, dim);
        shape[dim] =
            sizes[dim].size.value || sizes[dim].may_be_less ? DYNAMIC : sizes[dim].size.constant;
    }
    const Type *type = type_with_shape(tensor->type, (IntList){shape, rank});
    Value *origin = padded_origin(tensor, type);
    if (origin && ignores_padding_of(padder->op, padder->grows, operand))
        return origin;

    Value *padding =
        arith_materialize(rw, padder->options.values.items[operand], tensor->type->element);
    Mixed *high = ARENA_ARRAY(arena, Mixed, rank);
    for (size_t dim = 0; dim < rank; dim++)
        high[dim] = build_amount(rw, tensor, dim, sizes[dim]);
    Op *pad = build_tensor_pad(rw, type, tensor, mixed_list_filled(rw->context, rank, 0),
                               (MixedList){high, rank}, padding);
    if (operand < padder->options.nofold.count && padder->options.nofold.items[operand] != 0)
        rewriter_set_attr(rw, pad, "nofold", attr_unit(rw->context));
    vec_push_in(arena, pads, pad);
    return op_result(pad, 0);
}

/* ---- Results ---- */

static MixedList build_old_result_sizes(Rewriter *rw, const Op *op, size_t result)
{
    const Use *init = tied_init(op_result(op, result));
    return affine_map_is_projected_permutation(structured_map(op, use_index(init)))
               ? build_result_sizes(rw, op_result(op, result))
               : build_shaped_sizes(rw, init->value);
}

static Op *build_copy_back(Rewriter *rw, const OpDef *def, Value *part, Value *init)
{
    if (def == LINALG_COPY)
        return build_linalg_copy(rw, part, init);
    return build_op(rw, def, .operands = VALUES(part, init), .results = TYPES(init->type));
}

static void replace_with_padded(const Padder *padder, Values operands, PaddedOp *padded)
{
    Rewriter *rw = padder->rw;
    Arena *arena = context_arena(rw->context);
    Op *op = padder->op;
    MixedList *sizes = ARENA_ARRAY(arena, MixedList, op->result_count);
    Value **results = ARENA_ARRAY(arena, Value *, op->result_count);
    for (size_t i = 0; i < op->result_count; i++)
        sizes[i] = build_old_result_sizes(rw, op, i);
    padded->op = rebuild_structured(rw, op, operands);
    for (size_t i = 0; i < op->result_count; i++) {
        Value *part = build_extract_slice(rw, NULL, op_result(padded->op, i),
                                          slice_at_origin(rw->context, sizes[i]));
        results[i] = build_tensor_cast(rw, part, op_result(op, i)->type);
    }
    for (size_t i = 0; i < op->result_count && padder->options.copy_back; i++) {
        Op *copy =
            build_copy_back(rw, padder->options.copy_back, results[i], values_at(op_inits(op), i));
        vec_push_in(arena, &padded->copies, copy);
        results[i] = op_result(copy, 0);
    }
    rewriter_replace_op(rw, op, values_of(results, op->result_count));
}

bool pad_structured(LoopEditor *editor, Op *op, PadOptions options, PaddedOp *padded)
{
    Rewriter *rw = editor->rw;
    Arena *arena = context_arena(rw->context);
    Padder padder = {editor,
                     rw,
                     op,
                     options,
                     ARENA_ARRAY(arena, int64_t, options.sizes.count),
                     .grows = ARENA_ARRAY(arena, bool, options.sizes.count)};
    if (!plan_padding(&padder))
        return false;
    rewriter_before(rw, op);
    if (options.target == PAD_TO_MULTIPLE)
        padder.old_ranges = build_loop_ranges(rw, op);
    if (options.target == PAD_EACH_TO_MULTIPLE)
        measure_operands(&padder);
    *padded = (PaddedOp){0};
    Value **operands = ARENA_ARRAY(arena, Value *, op->operand_count);
    for (size_t i = 0; i < op->operand_count; i++)
        operands[i] = needs_pad(&padder, i) ? build_padded_operand(&padder, i, &padded->pads)
                                            : op_operand(op, i);
    replace_with_padded(&padder, values_of(operands, op->operand_count), padded);
    return true;
}
