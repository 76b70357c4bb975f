/* A tensor whose size varies with a loop becomes a slice of one that is large enough for every
 * iteration. */
#include "dialect/affine/affine.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"
#include "ir/interfaces/result_sizes.h"
#include "ir/shapes.h"
#include "rewrites/loops/index_bounds.h"
#include "rewrites/tensor/tensor_rewrites.h"

static MixedList build_ceilings(Rewriter *rw, MixedList sizes, const Op *loop)
{
    Mixed *ceilings = ARENA_ARRAY(context_arena(rw->context), Mixed, sizes.count);
    for (size_t i = 0; i < sizes.count; i++) {
        AppliedMap ceiling;
        ceilings[i] = find_invariant_ceiling(sizes.items[i], loop, &ceiling)
                          ? build_ceiling(rw, ceiling)
                          : sizes.items[i];
        ceilings[i].constant = MAX(ceilings[i].constant, 0);
    }
    return (MixedList){ceilings, sizes.count};
}

static Value *build_roomy_empty(Rewriter *rw, const Op *empty, const Op *loop)
{
    const Type *type = op_result_type(empty);
    MixedList sizes = mixed_shape(type, op_operands(empty));
    Value *roomy = build_tensor_empty(rw, build_ceilings(rw, sizes, loop), type->element);
    return build_extract_slice(rw, type, roomy, slice_at_origin(rw->context, sizes));
}

static Value *build_roomy_pad(Rewriter *rw, const Op *pad, const Op *loop)
{
    Context *context = rw->context;
    const Type *type = op_result_type(pad);
    Value *padding = pad_uniform_value(pad);
    if (value_is_inside(padding, pad))
        padding = op_result(rewriter_clone(rw, value_op(padding), NULL), 0);
    MixedList low = pad_low(pad), more_low = build_ceilings(rw, low, loop);
    MixedList more_high = build_ceilings(rw, pad_high(pad), loop);
    Op *roomy = build_tensor_pad(rw, NULL, op_operand(pad, 0), more_low, more_high, padding);
    rewriter_set_attr(rw, roomy, "nofold", op_attr(pad, "nofold"));

    const AffineExpr *difference = affine_subtract(affine_dim(context, 0), affine_dim(context, 1));
    Mixed *offsets = ARENA_ARRAY(context_arena(context), Mixed, low.count);
    Mixed *sizes = ARENA_ARRAY(context_arena(context), Mixed, low.count);
    for (size_t i = 0; i < low.count; i++)
        sizes[i] = type->shape.items[i] != DYNAMIC
                       ? mixed_int(type->shape.items[i])
                       : mixed_value(build_mixed(rw, build_result_size(rw, op_result(pad, 0), i)));
    for (size_t i = 0; i < low.count; i++)
        offsets[i] = build_folded_affine(rw, AFFINE_APPLY, (AffineMap){2, 0, {&difference, 1}},
                                         MIXED(more_low.items[i], low.items[i]));
    Slice slice = slice_at_origin(context, (MixedList){sizes, low.count});
    slice.offsets = (MixedList){offsets, low.count};
    return build_extract_slice(rw, type, op_result(roomy, 0), slice);
}

Op *make_tensor_size_invariant(LoopEditor *editor, Op *op, const Op *loop)
{
    bool is_pad = op_is(op, TENSOR_PAD), varies = false;
    if (is_pad && !pad_uniform_value(op)) {
        refuse(editor, op, "what this pads with depends on the position");
        return NULL;
    }
    for (size_t i = is_pad; i < op->operand_count; i++) {
        AppliedMap ceiling;
        varies |= value_is_inside(op_operand(op, i), loop);
        if (!find_invariant_ceiling(mixed_value(op_operand(op, i)), loop, &ceiling)) {
            refuse(editor, op, "no bound on the size of this tensor holds for every iteration");
            return NULL;
        }
    }
    if (!varies)
        return op;
    rewriter_before(editor->rw, op);
    Value *slice = (is_pad ? build_roomy_pad : build_roomy_empty)(editor->rw, op, loop);
    replace_with(editor->rw, op, slice);
    return value_op(slice);
}
