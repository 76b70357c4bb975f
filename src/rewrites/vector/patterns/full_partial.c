/* Splits a transfer that may be out of bounds. It then always moves a whole vector: to or from its
 * memref if that has room, and otherwise to or from a buffer, which slower code fills or drains. */
#include <limits.h>

#include "analysis/integers/extents.h"
#include "dialect/affine/affine.h"
#include "dialect/linalg/linalg.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "rewrites/vector/patterns/building.h"
#include "rewrites/vector/to_scf.h"
#include "rewrites/vector/transfers.h"

enum {
    BUFFER_ALIGNMENT = 32,
};

typedef struct FullPartial {
    Op *op;
    Transfer transfer;
    Value *buffer;
    const Type *common; /* Both the memref and the buffer can be cast to this. */
    bool by_copy;
    Ranges *ranges;
} FullPartial;

static Dims common_numbers(IntList a, IntList b)
{
    Dims common = {0};
    for (size_t i = 0; i < a.count; i++)
        dims_push(&common, a.items[i] == b.items[i] ? a.items[i] : DYNAMIC);
    return common;
}

/* NULL if there is none. */
static const Type *common_type(const Type *memref, const Type *buffer)
{
    Layout a, b;
    if (memref->shape.count != buffer->shape.count || !layout_of(memref, &a) ||
        !layout_of(buffer, &b))
        return NULL;
    Dims strides = common_numbers(a.strides, b.strides);
    if (memref_cast_is_valid(buffer, memref) &&
        int_lists_equal(LIST_OF(IntList, strides), a.strides))
        return memref;
    Dims shape = common_numbers(memref->shape, buffer->shape);
    return type_memref(LIST_OF(IntList, shape), memref->element,
                       attr_strided(memref->context, LIST_OF(IntList, strides),
                                    a.offset == b.offset ? a.offset : DYNAMIC),
                       NULL);
}

/* NULL if the transfer is known to fit. */
static Value *build_fits(Rewriter *rw, const Transfer *transfer)
{
    Value *fits = NULL;
    for (size_t i = 0; i < transfer_rank(transfer); i++) {
        if (has_bit(transfer->in_bounds, i))
            continue;
        const AffineExpr *sum =
            affine_binary(AFFINE_ADD, affine_dim(rw->context, 0),
                          affine_constant(rw->context, transfer->vector->shape.items[i]));
        Mixed end = build_folded_affine(rw, AFFINE_APPLY, (AffineMap){1, 0, {&sum, 1}},
                                        MIXED(mixed_value(values_at(transfer->indices, i))));
        Mixed size = build_size(rw, transfer->base, i);
        if (!end.value && !size.value && end.constant <= size.constant)
            continue;
        Value *last = build_mixed(rw, end);
        fits = build_conjunction(rw, fits, build_cmpi(rw, CMPI_SLE, last, build_mixed(rw, size)));
    }
    return fits;
}

/* A view's size is taken as it is computed, and not trusted to be at least 0: the view that
 * extract_address_computations makes for a transfer past the end has a negative one. */
static bool starts_inside(Rewriter *rw, const FullPartial *self, size_t dimension, Mixed size)
{
    Value *start = values_at(self->transfer.indices, dimension);
    if (has_bit(self->transfer.in_bounds, dimension))
        return true;
    BufferSize stated = buffer_size(self->transfer.base, dimension);
    if (stated.holder)
        return ranges_prove(self->ranges, rw->block->last, CMPI_SLE, start, size.value);
    return stated.size.value
               ? ranges_prove(self->ranges, self->op, CMPI_SLE, start, stated.size.value)
               : ranges_prove_constant(self->ranges, self->op, CMPI_SLE, start,
                                       stated.size.constant);
}

/* How many lanes along a dimension lie inside the memref: none, if the transfer starts past its
 * end. */
static Mixed build_overlap(Rewriter *rw, const FullPartial *self, size_t dimension)
{
    Context *context = rw->context;
    Mixed size = build_size(rw, self->transfer.base, dimension);
    Value *start = values_at(self->transfer.indices, dimension);
    const AffineExpr *limits[2] = {
        affine_subtract(affine_dim(context, 0), affine_dim(context, 1)),
        affine_constant(context, self->transfer.vector->shape.items[dimension])};
    Mixed overlap = build_folded_affine(rw, AFFINE_MIN, (AffineMap){2, 0, {limits, 2}},
                                        MIXED(size, mixed_value(start)));
    if (starts_inside(rw, self, dimension, size))
        return overlap;
    const AffineExpr *floors[2] = {affine_dim(context, 0), affine_constant(context, 0)};
    return build_folded_affine(rw, AFFINE_MAX, (AffineMap){1, 0, {floors, 2}}, MIXED(overlap));
}

static void copy_overlap(Rewriter *rw, const FullPartial *self)
{
    const Transfer *transfer = &self->transfer;
    size_t rank = transfer_rank(transfer);
    Mixed sizes[MAX_VECTOR_RANK];
    for (size_t i = 0; i < rank; i++)
        sizes[i] = build_overlap(rw, self, i);
    Slice inner = slice_at_origin(rw->context, (MixedList){sizes, rank}), outer = inner;
    outer.offsets = mixed_list_of(transfer->indices);
    Value *own = build_slice(rw, MEMREF_SUBVIEW, subview_type(transfer->base->type, outer),
                             transfer->base, outer);
    Value *spare = build_slice(rw, MEMREF_SUBVIEW, subview_type(self->buffer->type, inner),
                               self->buffer, inner);
    build_op(rw, MEMREF_COPY,
             .operands = transfer->value ? VALUES(spare, own) : VALUES(own, spare));
}

static Value *build_buffer_as_vector(Rewriter *rw, const FullPartial *self)
{
    return build_value(rw, VECTOR_TYPE_CAST,
                       type_memref((IntList){0}, self->transfer.vector, NULL, NULL),
                       VALUES(self->buffer));
}

/* Whether the vector lies in memory just as the buffer's elements do. Its rows are aligned, and so
 * padded, to a power of two, and it packs lanes that are not whole bytes. */
static bool buffer_can_hold_vector(const Type *vector)
{
    int64_t width = vector->element->width,
            row = width * vector->shape.items[vector->shape.count - 1];
    return width >= CHAR_BIT && (row & (row - 1)) == 0 &&
           row <= (int64_t)BUFFER_ALIGNMENT * CHAR_BIT;
}

/* Writes `vector` to the whole buffer, or reads one from it if that is NULL. */
static Op *build_buffer_transfer(Rewriter *rw, const FullPartial *self, Value *vector)
{
    Value *origin[MAX_VECTOR_RANK], *zero = build_index(rw, 0);
    const Type *type = self->transfer.vector;
    for (size_t i = 0; i < vector_rank(type); i++)
        origin[i] = zero;
    return build_transfer(rw, (Transfer){self->buffer, values_of(origin, vector_rank(type)), type,
                                         vector,
                                         .padding = vector ? NULL : build_poison(rw, type->element),
                                         .in_bounds = UINT64_MAX});
}

static void fill_buffer(Rewriter *rw, const FullPartial *self)
{
    if (self->by_copy) {
        build_fill(rw, self->transfer.padding, self->buffer);
        copy_overlap(rw, self);
        return;
    }
    Value *vector = op_result(rewriter_clone(rw, self->op, NULL), 0);
    if (buffer_can_hold_vector(vector->type))
        build_store(rw, vector, build_buffer_as_vector(rw, self), NO_VALUES);
    else
        build_buffer_transfer(rw, self, vector);
}

static void drain_buffer(Rewriter *rw, const FullPartial *self)
{
    if (self->by_copy) {
        copy_overlap(rw, self);
        return;
    }
    Value *vector = buffer_can_hold_vector(self->transfer.vector)
                        ? build_load(rw, build_buffer_as_vector(rw, self), NO_VALUES)
                        : op_result(build_buffer_transfer(rw, self, NULL), 0);
    rewriter_set_operand(rw, rewriter_clone(rw, self->op, NULL), 0, vector);
}

static void yield_place(Rewriter *rw, const FullPartial *self, Value *memref, Values indices)
{
    const Type *type = memref->type;
    if (type->memory_space)
        memref = build_value(rw, MEMREF_MEMORY_SPACE_CAST,
                             type_memref(type->shape, type->element, type->layout, NULL),
                             VALUES(memref));
    ValueVec place = {0};
    vec_push(&place, build_memref_cast(rw, memref, self->common));
    values_append(&place, indices);
    build_yield(rw, VALUES_IN(place));
    vec_free(&place);
}

/* Yields the memref and the indices for the whole vector. */
static Values build_place(Rewriter *rw, const FullPartial *self, Value *fits)
{
    size_t rank = self->transfer.indices.count;
    const Type *types[MAX_VECTOR_RANK + 1] = {self->common};
    Value *origin[MAX_VECTOR_RANK], *zero = build_index(rw, 0);
    for (size_t i = 0; i < rank; i++) {
        origin[i] = zero;
        types[i + 1] = zero->type;
    }
    Op *choice = build_if(rw, (TypeList){types, rank + 1}, fits, true);
    rewriter_in_body(rw, if_then(choice));
    yield_place(rw, self, self->transfer.base, self->transfer.indices);
    rewriter_in_body(rw, if_else(choice));
    if (!self->transfer.value)
        fill_buffer(rw, self);
    yield_place(rw, self, self->buffer, values_of(origin, rank));
    rewriter_after(rw, choice);
    return op_results(choice);
}

static bool force_in_bounds(Rewriter *rw, Op *op, Transfer transfer, LoopEditor *editor)
{
    if (editor->checks != CHECKS_OFF)
        return refuse(editor, op,
                      "this transfer is not known to be in bounds, and `force-in-bounds` would "
                      "access the memory beyond them");
    transfer.in_bounds = UINT64_MAX;
    return replace_with_transfer(rw, op, transfer);
}

/* A transfer directly in an scf.if is left alone, since the slow path is one. */
static bool split_transfer(Rewriter *rw, Op *op, const VectorOptions *options)
{
    Transfer whole = op_transfer(op);
    const Type *base = whole.base->type;
    if (options->strategy == SPLIT_NONE || transfer_is_in_bounds(&whole) || whole.mask ||
        masking_op(op) || !transfer_is_minor_identity(&whole) || op_is(op_parent(op), SCF_IF))
        return false;
    if (options->strategy == SPLIT_FORCE_IN_BOUNDS)
        return force_in_bounds(rw, op, whole, options->editor);
    if (base->kind != TYPE_MEMREF || base->element != whole.vector->element ||
        whole.vector->flags != 0 || lane_count(whole.vector) > MAX_VECTOR_LANES ||
        !block_has_stack(transfer_buffer_scope(op)))
        return false;
    const Type *buffer = type_memref(whole.vector->shape, base->element, NULL, NULL);
    FullPartial self = {op, whole, .common = common_type(base, buffer),
                        .by_copy = options->strategy == SPLIT_BY_COPY,
                        .ranges = editor_ranges(options->editor)};
    Value *fits = self.common ? build_fits(rw, &whole) : NULL;
    if (!fits)
        return false;

    Rewriter entry = *rw;
    rewriter_at_start(&entry, transfer_buffer_scope(op));
    self.buffer = build_allocation(&entry, MEMREF_ALLOCA, buffer, NO_VALUES, BUFFER_ALIGNMENT);
    Values place = build_place(rw, &self, fits);
    whole.base = values_at(place, 0);
    whole.indices = values_drop(place, 1);
    whole.in_bounds = UINT64_MAX;
    const Op *fast = build_transfer(rw, whole);
    if (whole.value) {
        Op *guard = open_guard(rw, build_not(rw, fits), NULL);
        drain_buffer(rw, &self);
        close_guard(rw, guard, NULL);
    }
    rewriter_replace_op(rw, op, op_results(fast));
    return true;
}

const VectorRule transfer_split_rules[] = {
    {VECTOR_TRANSFER_READ, "split-transfer", split_transfer},
    {VECTOR_TRANSFER_WRITE, "split-transfer", split_transfer},
    {0},
};
