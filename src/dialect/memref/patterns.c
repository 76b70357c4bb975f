/* Canonicalization of the memref ops. Most of it moves what is known from operands into types, and
 * casts back to the type that the users expect. */
#include "dialect/arith/arith.h"
#include "dialect/memref/hooks.h"
#include "ir/effects.h"
#include "ir/interfaces/buffer.h"

static Value *source_of(const Op *view)
{
    return op_operand(view, 0);
}

static bool replace_with_cast(Rewriter *rw, Op *op, Value *value)
{
    return replace_with(rw, op, build_memref_cast(rw, value, op_result_type(op)));
}

/* If the op's source is a cast that only drops static information, the cast's source; else NULL. */
static Value *precise_source(const Op *op)
{
    const Op *cast = value_op_if(source_of(op), MEMREF_CAST);
    return cast && memref_cast_only_forgets(source_of(cast)->type, op_result_type(cast))
               ? source_of(cast)
               : NULL;
}

/* ---- Allocations ---- */

/* For the ops that have an operand for each dynamic size of their result. */
static bool fold_constant_sizes(Rewriter *rw, Op *op)
{
    const char *part = op_is(op, MEMREF_VIEW) ? "sizes" : "dynamicSizes";
    const Type *type = op_result_type(op);
    MixedList sizes = mixed_list_of(op_named_operands(op, part));
    if (!mixed_list_fold(rw->context, &sizes, 0))
        return false;

    IntVec shape = {0};
    ValueVec remaining = {0};
    const int64_t *known = mixed_list_split(rw->context, sizes, &remaining)->ints.items;
    for (size_t i = 0; i < type->shape.count; i++)
        vec_push(&shape, type->shape.items[i] == DYNAMIC ? *known++ : type->shape.items[i]);
    Op *copy = rewriter_clone(rw, op, NULL);
    rewriter_splice_operands(rw, copy, part, VALUES_IN(remaining));
    rewriter_set_type(
        rw, op_result(copy, 0),
        type_memref(LIST_OF(IntList, shape), type->element, type->layout, type->memory_space));
    vec_free(&shape);
    vec_free(&remaining);
    return replace_with_cast(rw, op, op_result(copy, 0));
}

static bool drop_unread_buffer(Rewriter *rw, Op *op)
{
    Value *buffer = op_result(op, 0);
    FOR_EACH_USE (use, buffer)
        if (!op_is(use->op, MEMREF_DEALLOC) &&
            !(op_is(use->op, MEMREF_STORE) && use_index(use) != 0))
            return false;
    while (buffer->first_use)
        rewriter_erase_op(rw, buffer->first_use->op);
    if (op_is(op, MEMREF_REALLOC))
        build_dealloc(rw, source_of(op));
    rewriter_erase_op(rw, op);
    return true;
}

static bool may_allocate_on_stack(const Op *scope)
{
    for (const Op *op = op_next_preorder(scope, scope); op;) {
        if (op_takes_stack(op) || (op_own_effects(op) & EFFECT_UNKNOWN))
            return true;
        op = op_frees_stack(op) ? op_next_skipping(op, scope) : op_next_preorder(op, scope);
    }
    return false;
}

/* Inlines an alloca scope that has nothing to free, or whose enclosing scope
 * ends right after it. */
static bool inline_alloca_scope(Rewriter *rw, Op *op)
{
    bool ends_outer_scope = op_frees_stack(op_parent(op)) &&
                            region_has_one_block(op->block->region) &&
                            op->next == block_terminator(op->block);
    if (!ends_outer_scope && may_allocate_on_stack(op))
        return false;
    Op *terminator = op_body(op, 0)->last;
    rewriter_inline_block(rw, op_body(op, 0), NO_VALUES);
    rewriter_replace_op(rw, op, op_operands(terminator));
    rewriter_erase_op(rw, terminator);
    return true;
}

static bool ends_region(const Op *op)
{
    return op->block && region_has_one_block(op->block->region) && op->next == op->block->last;
}

/* The op around `scope` that stands directly in the next allocation scope, if that one frees its
 * stack right after `scope` does. */
static Op *outermost_holder(Op *scope)
{
    Op *holder = scope;
    while (ends_region(holder) && !op_has_trait(op_parent(holder), ALLOCATION_SCOPE))
        holder = op_parent(holder);
    return holder != scope && ends_region(holder) && op_frees_stack(op_parent(holder)) ? holder
                                                                                       : NULL;
}

static bool has_outer_operands(const Op *op, const Op *holder)
{
    for (size_t i = 0; i < op->operand_count; i++)
        if (value_is_inside(op_operand(op, i), holder))
            return false;
    return true;
}

static bool hoist_allocas(Rewriter *rw, Op *op)
{
    Op *holder = outermost_holder(op);
    if (!holder)
        return false;
    bool changed = false;
    rewriter_before(rw, holder);
    FOR_EACH_OP_SAFE (inner, op_body(op, 0)) {
        if (op_is(inner, MEMREF_ALLOCA) && has_outer_operands(inner, holder)) {
            rewriter_move(rw, inner);
            changed = true;
        }
    }
    return changed;
}

static bool erase_no_op_copy(Rewriter *rw, Op *op)
{
    bool is_no_op = op_operand(op, 0) == op_operand(op, 1);
    for (size_t i = 0; i < 2; i++)
        for (size_t j = 0; j < op_operand(op, i)->type->shape.count; j++)
            is_no_op |= op_operand(op, i)->type->shape.items[j] == 0;
    if (is_no_op)
        rewriter_erase_op(rw, op);
    return is_no_op;
}

static bool load_size_from_shape(Rewriter *rw, Op *op)
{
    Op *reshape = value_op_if(source_of(op), MEMREF_RESHAPE);
    Value *index = op_operand(op, 1);
    if (!reshape)
        return false;
    /* The shape may be overwritten later, so it is read where the reshape read it. */
    const Op *definer = value_op(index);
    const Op *reshape_there = op_ancestor_in(reshape, value_block(index));
    if (!reshape_there || (definer && !op_is_before(definer, reshape_there)))
        return false;
    rewriter_after(rw, reshape);
    return replace_with(rw, op,
                        build_int_cast(rw, build_load(rw, op_operand(reshape, 1), VALUES(index)),
                                       index->type, true));
}

/* ---- Slices ---- */

/* Takes that slice of `source` in place of `op`, dropping the same dimensions. */
static bool retake_subview(Rewriter *rw, Op *op, Value *source, Slice slice)
{
    size_t rank = source->type->shape.count;
    if (!slice_may_fit(slice, source->type->shape))
        return false;
    bool *dropped = ARENA_ARRAY(context_arena(rw->context), bool, rank);
    subview_dropped_dimensions(op, dropped);
    const Type *type = without_dimensions(subview_type(source->type, slice), dropped);
    return replace_with_cast(rw, op, build_slice(rw, MEMREF_SUBVIEW, type, source, slice));
}

static bool refine_subview(Rewriter *rw, Op *op)
{
    Slice slice = op_slice(op);
    if (slice_fold(rw->context, &slice))
        return retake_subview(rw, op, source_of(op), slice);
    return precise_source(op) && retake_subview(rw, op, precise_source(op), slice);
}

static bool drop_whole_subview(Rewriter *rw, Op *op)
{
    IntList shape = source_of(op)->type->shape;
    return shape.count == op_result_type(op)->shape.count && slice_is_whole(op_slice(op), shape) &&
           replace_with_cast(rw, op, source_of(op));
}

/* Whether the items of `list` are the results of `metadata` from `first_result` on, or the
 * constants that those results are known to be. */
static bool restates(MixedList list, IntList known, const Op *metadata, size_t first_result)
{
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i].value != op_result(metadata, first_result + i) &&
            (known.items[i] == DYNAMIC || !mixed_is(list.items[i], known.items[i])))
            return false;
    return true;
}

/* Putting a memref together from its own parts gives that memref. */
static bool undo_extract_metadata(Rewriter *rw, Op *op)
{
    const Op *metadata = value_op_if(source_of(op), MEMREF_EXTRACT_METADATA);
    if (!metadata)
        return false;
    const Type *type = source_of(metadata)->type;
    Slice slice = op_slice(op);
    Layout layout;
    if (layout_of(type, &layout) && slice.sizes.count == type->shape.count &&
        restates(slice.offsets, INTS(layout.offset), metadata, 1) &&
        restates(slice.sizes, type->shape, metadata, 2) &&
        restates(slice.strides, layout.strides, metadata, 2 + type->shape.count))
        return replace_with_cast(rw, op, source_of(metadata));
    rewriter_set_operand(rw, op, 0, source_of(metadata));
    return true;
}

static bool refine_reinterpret_cast(Rewriter *rw, Op *op)
{
    Context *context = rw->context;
    Slice slice = op_slice(op);
    bool has_new_strides = mixed_list_fold(context, &slice.strides, INT64_MIN);
    if (!slice_fold(context, &slice) && !has_new_strides)
        return false;
    ValueVec unused = {0};
    IntList shape = mixed_list_split(context, slice.sizes, &unused)->ints;
    Layout layout = {mixed_list_split(context, slice.strides, &unused)->ints,
                     mixed_list_split(context, slice.offsets, &unused)->ints.items[0]};
    vec_free(&unused);
    const Type *type = strided_type(op_result_type(op), shape, layout);
    return memref_cast_is_valid(type, op_result_type(op)) &&
           replace_with_cast(rw, op,
                             build_slice(rw, MEMREF_REINTERPRET_CAST, type, source_of(op), slice));
}

static bool view_of_cast(Rewriter *rw, Op *op)
{
    const Op *cast = value_op_if(source_of(op), MEMREF_CAST);
    if (!cast || source_of(cast)->type->kind != TYPE_MEMREF || source_of(cast)->type->layout)
        return false;
    rewriter_set_operand(rw, op, 0, source_of(cast));
    return true;
}

/* ---- Reshapes ---- */

static bool merge_memref_reshapes(Rewriter *rw, Op *op)
{
    return merge_reshapes(rw, op, MEMREF_RESHAPES);
}

static bool refine_collapse(Rewriter *rw, Op *op)
{
    Value *source = precise_source(op);
    const Type *type = source ? collapsed_type(source->type, op_attr(op, "reassociation")) : NULL;
    if (!type || !memref_cast_is_valid(type, op_result_type(op)))
        return false;
    Op *copy = build_op(rw, MEMREF_COLLAPSE_SHAPE, .operands = VALUES(source),
                        .results = TYPES(type), .dictionary = op->attrs);
    return replace_with_cast(rw, op, op_result(copy, 0));
}

static bool refine_expansion(Rewriter *rw, Op *op)
{
    Value *source = precise_source(op);
    if (!source)
        return false;
    const Attr *groups = op_attr(op, "reassociation");
    MixedList sizes = expand_output_shape(op);
    mixed_list_fold(rw->context, &sizes, 0);
    IntList shape = static_shape(rw->context, sizes);
    if (!int_lists_equal(collapsed_shape(shape, groups), source->type->shape))
        return false;
    const Type *type = expanded_type(source->type, shape, groups);
    if (!type || !memref_cast_is_valid(type, op_result_type(op)))
        return false;
    Op *copy = build_op(rw, MEMREF_EXPAND_SHAPE, .operands = VALUES(source), .results = TYPES(type),
                        .dictionary = op->attrs);
    op_set_mixed_list(rw, copy, "static_output_shape", "output_shape", sizes);
    return replace_with_cast(rw, op, op_result(copy, 0));
}

/* The fold does this where the two types are the same. */
static bool undo_expansion(Rewriter *rw, Op *op)
{
    const Op *expand = value_op_if(source_of(op), MEMREF_EXPAND_SHAPE);
    return expand && op_attr(expand, "reassociation") == op_attr(op, "reassociation") &&
           has_identity_layout(source_of(expand)->type) &&
           memref_cast_is_valid(source_of(expand)->type, op_result_type(op)) &&
           replace_with_cast(rw, op, source_of(expand));
}

const Pattern memref_patterns[] = {
    {MEMREF_ALLOC, "drop-unread-buffer", drop_unread_buffer},
    {MEMREF_ALLOC, "fold-constant-sizes", fold_constant_sizes},
    {MEMREF_ALLOCA, "drop-unread-buffer", drop_unread_buffer},
    {MEMREF_ALLOCA, "fold-constant-sizes", fold_constant_sizes},
    {MEMREF_REALLOC, "drop-unread-buffer", drop_unread_buffer},
    {MEMREF_ALLOCA_SCOPE, "inline-alloca-scope", inline_alloca_scope},
    {MEMREF_ALLOCA_SCOPE, "hoist-allocas", hoist_allocas},
    {MEMREF_COPY, "erase-no-op-copy", erase_no_op_copy},
    {MEMREF_DIM, "load-size-from-shape", load_size_from_shape},
    {MEMREF_SUBVIEW, "refine-subview", refine_subview},
    {MEMREF_SUBVIEW, "drop-whole-subview", drop_whole_subview},
    {MEMREF_REINTERPRET_CAST, "undo-extract-metadata", undo_extract_metadata},
    {MEMREF_REINTERPRET_CAST, "refine-reinterpret-cast", refine_reinterpret_cast},
    {MEMREF_VIEW, "fold-constant-sizes", fold_constant_sizes},
    {MEMREF_VIEW, "view-of-cast", view_of_cast},
    {MEMREF_COLLAPSE_SHAPE, "merge-reshapes", merge_memref_reshapes},
    {MEMREF_COLLAPSE_SHAPE, "refine-collapse", refine_collapse},
    {MEMREF_COLLAPSE_SHAPE, "undo-expansion", undo_expansion},
    {MEMREF_EXPAND_SHAPE, "merge-reshapes", merge_memref_reshapes},
    {MEMREF_EXPAND_SHAPE, "refine-expansion", refine_expansion},
    {0},
};
