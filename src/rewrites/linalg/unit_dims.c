#include "rewrites/linalg/unit_dims.h"

#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"
#include "ir/permutation.h"
#include "rewrites/linalg/generics.h"
#include "rewrites/linalg/linalg_rewrites.h"

typedef enum RankChange {
    BY_RESHAPE,
    BY_SLICE,
} RankChange;

/* ---- Changing the rank of a value. `kept` lists the dimensions that stay. ---- */

/* Each dropped dimension joins the kept one before it, or else the one after it. */
static const Attr *unit_groups(Context *context, IntList kept, size_t rank, bool joins_next)
{
    int64_t *lengths = ARENA_ARRAY(context_arena(context), int64_t, kept.count), start = 0;
    for (size_t i = 0; i < kept.count; i++) {
        int64_t end = i + 1 == kept.count ? (int64_t)rank
                      : joins_next        ? kept.items[i] + 1
                                          : kept.items[i + 1];
        lengths[i] = end - start;
        start = end;
    }
    return reassociation_of(context, (IntList){lengths, kept.count});
}

static const Type *reduced_type(const Type *type, IntList kept)
{
    return type_with_shape(type, permuted(type->context, type->shape, kept));
}

/* A layout or an encoding may depend on the rank. No slice of a static size 0 is valid. */
static bool can_reduce(const Type *type, RankChange how)
{
    return (type_is_memref(type) ? has_identity_layout(type)
                                 : type->kind == TYPE_TENSOR && !type->layout) &&
           (how == BY_RESHAPE || !int_list_holds(type->shape, 0));
}

static Value *build_reduced(Rewriter *rw, Value *value, IntList kept, RankChange how)
{
    const Type *type = value->type;
    if (how == BY_SLICE) {
        Slice whole = build_whole_slice(rw, value);
        IntList shape = permuted(rw->context, type->shape, kept);
        return type_is_memref(type)
                   ? build_subview(rw, value, whole, shape)
                   : build_extract_slice(rw, type_with_shape(type, shape), value, whole);
    }
    const Attr *groups = unit_groups(rw->context, kept, type->shape.count, false);
    if (!type_is_memref(type))
        return build_tensor_collapse(rw, value, groups);
    return build_memref_collapse(rw, value, groups);
}

/* The sizes of `type`, which is that of `reduced` with more dimensions of size 1. */
static MixedList build_full_sizes(Rewriter *rw, Value *reduced, const Type *type)
{
    ValueVec dynamic = {0};
    mixed_list_split(rw->context, build_shaped_sizes(rw, reduced), &dynamic);
    MixedList sizes = mixed_shape(type, VALUES_IN(dynamic));
    vec_free(&dynamic);
    return sizes;
}

static Value *build_expanded(Rewriter *rw, Value *reduced, const Type *type, IntList kept,
                             bool joins_next)
{
    const Attr *groups = unit_groups(rw->context, kept, type->shape.count, joins_next);
    return build_tensor_expand(rw, type, reduced, groups, build_full_sizes(rw, reduced, type));
}

static Value *build_overwritten(Rewriter *rw, Value *reduced, Value *dest)
{
    return build_insert_slice(rw, reduced, dest, build_whole_slice(rw, dest));
}

/* ---- linalg.generic ---- */

/* The op without its loops of one iteration. The context owns the lists. */
typedef struct Squeezed {
    AffineExprList counters; /* What each old counter becomes: a new one, or 0. */
    AttrList iterators, maps;
    const IntList *kept; /* For each operand. */
} Squeezed;

static void squeeze_loops(const Op *op, Squeezed *squeezed)
{
    Context *context = op_context(op);
    size_t count = structured_loop_count(op), left = 0;
    const AffineExpr **counters = ARENA_ARRAY(context_arena(context), const AffineExpr *, count);
    const Attr **iterators = ARENA_ARRAY(context_arena(context), const Attr *, count);
    for (size_t loop = 0; loop < count; loop++) {
        OperandDim source = structured_loop_source(op, loop);
        bool is_unit = op_operand(op, source.operand)->type->shape.items[source.dim] == 1;
        counters[loop] = is_unit ? affine_constant(context, 0) : affine_dim(context, left);
        if (!is_unit)
            iterators[left++] = structured_iterators(op).items[loop];
    }
    squeezed->counters = (AffineExprList){counters, count};
    squeezed->iterators = (AttrList){iterators, left};
}

/* Returns the operand's new map. A dimension goes if it has size 1, and its subscript is 0. */
static const Attr *squeeze_operand(const Op *op, size_t operand, const Squeezed *squeezed,
                                   IntList *kept)
{
    Context *context = op_context(op);
    AffineMap map = structured_map(op, operand);
    size_t rank = map.results.count, left = 0;
    const AffineExpr **subscripts = ARENA_ARRAY(context_arena(context), const AffineExpr *, rank);
    int64_t *dims = ARENA_ARRAY(context_arena(context), int64_t, rank);
    for (size_t dim = 0; dim < rank; dim++) {
        subscripts[left] =
            affine_substitute(map.results.items[dim], squeezed->counters, (AffineExprList){0});
        if (op_operand(op, operand)->type->shape.items[dim] != 1 ||
            subscripts[left] != affine_constant(context, 0))
            dims[left++] = (int64_t)dim;
    }
    *kept = (IntList){dims, left};
    map.dim_count = (uint32_t)squeezed->iterators.count;
    map.results = (AffineExprList){subscripts, left};
    return attr_affine_map(context, map);
}

static bool loses_dims(const Op *op, const Squeezed *squeezed, size_t operand)
{
    return squeezed->kept[operand].count != structured_map(op, operand).results.count;
}

/* Fails if nothing would change, or an operand cannot. */
static bool squeeze(const Op *op, RankChange how, Squeezed *squeezed)
{
    Arena *arena = context_arena(op_context(op));
    const Attr **maps = ARENA_ARRAY(arena, const Attr *, op->operand_count);
    IntList *kept = ARENA_ARRAY(arena, IntList, op->operand_count);
    squeezed->maps = (AttrList){maps, op->operand_count};
    squeezed->kept = kept;
    squeeze_loops(op, squeezed);
    bool changes = false;
    for (size_t i = 0; i < op->operand_count; i++) {
        maps[i] = squeeze_operand(op, i, squeezed, &kept[i]);
        changes |= maps[i] != structured_maps(op).items[i];
        if (loses_dims(op, squeezed, i) && !can_reduce(op_operand(op, i)->type, how))
            return false;
    }
    return changes;
}

static void renumber_counters(Rewriter rw, const Op *op, AffineExprList counters)
{
    OpVec indices = {0};
    op_collect(op, LINALG_INDEX, &indices);
    for (size_t i = 0; i < indices.count; i++) {
        Op *index = indices.items[i];
        const Op *owner = op_parent(index);
        while (!op_is_structured(owner))
            owner = op_parent(owner);
        if (owner != op)
            continue;
        const AffineExpr *counter = counters.items[op_int_attr(index, "dim")];
        rewriter_before(&rw, index);
        replace_with(&rw, index,
                     counter->kind == AFFINE_DIM ? build_linalg_index(&rw, (size_t)counter->value)
                                                 : build_index(&rw, 0));
    }
    vec_free(&indices);
}

static bool squeeze_generic(Rewriter *rw, Op *op, RankChange how)
{
    Squeezed squeezed;
    if (!squeeze(op, how, &squeezed))
        return false;
    size_t inputs = structured_inputs(op).count;
    GenericDraft draft = {0};
    for (size_t i = 0; i < op->operand_count; i++) {
        Value *operand = op_operand(op, i);
        if (loses_dims(op, &squeezed, i))
            operand = build_reduced(rw, operand, squeezed.kept[i], how);
        (i < inputs ? generic_add_input : generic_add_init)(&draft, operand,
                                                            squeezed.maps.items[i]);
    }
    renumber_counters(*rw, op, squeezed.counters);
    Op *smaller = generic_build_around(rw, &draft, squeezed.iterators, structured_body(op));
    ValueVec results = {0};
    for (size_t i = 0; i < op->result_count; i++) {
        Value *result = op_result(smaller, i), *init = op_operand(op, inputs + i);
        if (loses_dims(op, &squeezed, inputs + i))
            result = how == BY_SLICE
                         ? build_overwritten(rw, result, init)
                         : build_expanded(rw, result, init->type, squeezed.kept[inputs + i], false);
        vec_push(&results, result);
    }
    rewriter_replace_op(rw, op, VALUES_IN(results));
    vec_free(&results);
    return true;
}

/* ---- tensor.pad ---- */

static bool squeeze_pad(Rewriter *rw, Op *pad, RankChange how)
{
    Context *context = rw->context;
    Value *source = op_operand(pad, 0);
    const Type *type = op_result_type(pad);
    MixedList low = pad_low(pad), high = pad_high(pad);
    int64_t *dims = ARENA_ARRAY(context_arena(context), int64_t, low.count);
    IntList kept = {dims, 0};
    for (size_t i = 0; i < low.count; i++)
        if (source->type->shape.items[i] != 1 || type->shape.items[i] != 1 ||
            !mixed_is(low.items[i], 0) || !mixed_is(high.items[i], 0))
            dims[kept.count++] = (int64_t)i;
    if (kept.count == low.count || !pad_uniform_value(pad) || !can_reduce(source->type, how) ||
        !can_reduce(type, how))
        return false;
    source = build_reduced(rw, source, kept, how);
    Op *smaller =
        build_tensor_pad(rw, reduced_type(type, kept), source, permuted_mixed(context, low, kept),
                         permuted_mixed(context, high, kept), build_padding_value(rw, pad));
    rewriter_set_attr(rw, smaller, "nofold", op_attr(pad, "nofold"));
    Value *padded = op_result(smaller, 0);
    if (how == BY_RESHAPE)
        return replace_with(rw, pad, build_expanded(rw, padded, type, kept, false));
    Value *dest = build_tensor_empty(rw, build_full_sizes(rw, padded, type), type->element);
    return replace_with(rw, pad, build_overwritten(rw, padded, dest));
}

static bool squeeze_by_reshapes(Rewriter *rw, Op *op)
{
    return (op_is(op, TENSOR_PAD) ? squeeze_pad : squeeze_generic)(rw, op, BY_RESHAPE);
}

static bool squeeze_by_slices(Rewriter *rw, Op *op)
{
    return (op_is(op, TENSOR_PAD) ? squeeze_pad : squeeze_generic)(rw, op, BY_SLICE);
}

const Pattern unit_dims_by_reshape_patterns[] = {
    {LINALG_GENERIC, "drop-unit-dims", squeeze_by_reshapes},
    {TENSOR_PAD, "drop-unit-dims", squeeze_by_reshapes},
    {0},
};

const Pattern unit_dims_by_slice_patterns[] = {
    {LINALG_GENERIC, "drop-unit-dims", squeeze_by_slices},
    {TENSOR_PAD, "drop-unit-dims", squeeze_by_slices},
    {0},
};

/* ---- Slices ---- */

static bool squeeze_slice(Rewriter *rw, Op *op)
{
    const Type *type = slice_part(op)->type;
    if (!int_list_holds(type->shape, 1) || !can_reduce(type, BY_RESHAPE))
        return false;
    int64_t *dims = ARENA_ARRAY(context_arena(rw->context), int64_t, type->shape.count);
    IntList kept = {dims, 0};
    for (size_t i = 0; i < type->shape.count; i++)
        if (type->shape.items[i] != 1)
            dims[kept.count++] = (int64_t)i;
    if (!op_inserts_slice(op)) {
        Value *part =
            build_extract_slice(rw, reduced_type(type, kept), slice_whole(op), op_slice(op));
        return replace_with(rw, op, build_expanded(rw, part, type, kept, true));
    }
    const Attr *groups = unit_groups(rw->context, kept, type->shape.count, true);
    rewriter_before_insertion(rw, op);
    rewriter_set_operand(rw, op, 0, build_tensor_collapse(rw, slice_part(op), groups));
    return true;
}

const Pattern unit_slice_patterns[] = {
    {TENSOR_EXTRACT_SLICE, "drop-unit-dims", squeeze_slice},
    {TENSOR_INSERT_SLICE, "drop-unit-dims", squeeze_slice},
    {TENSOR_PARALLEL_INSERT_SLICE, "drop-unit-dims", squeeze_slice},
    {0},
};
