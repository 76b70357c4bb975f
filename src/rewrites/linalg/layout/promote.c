/* Promotion: an op works on a dense copy of a subview, or on a tensor with a buffer of its own. */
#include "dialect/arith/constants.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"
#include "ir/shapes.h"
#include "rewrites/linalg/layout/extra_iterations.h"
#include "rewrites/linalg/layout/layout.h"
#include "rewrites/linalg/legality.h"
#include "rewrites/loops/index_bounds.h"

#include <limits.h>

/* ---- Subviews ---- */

typedef struct Promoted {
    Value *subview; /* NULL for an operand that stays. */
    bool is_full;   /* The op gets all of the new buffer, which may be larger than the subview. */
    Value *bytes, *full, *partial;
} Promoted;

typedef struct Promoter {
    LoopEditor *editor;
    Op *op;
    PromoteOptions options;
    Promoted *operands;
} Promoter;

/* The constant size of the new buffer in one dimension; DYNAMIC if it is just the subview's. */
static int64_t room_for(const Promoter *promoter, const Value *subview, size_t dim)
{
    Mixed size;
    int64_t ceiling = size_ceiling(subview, dim);
    bool is_exact = find_size(subview, dim, &size) && mixed_is(size, ceiling);
    return is_exact || promoter->options.keeps_sizes ? DYNAMIC : ceiling;
}

/* The same for the view that the op gets, which is either the whole buffer or the subview's part.
 */
static int64_t room_seen(const Promoter *promoter, size_t operand, size_t dim)
{
    const Promoted *promoted = &promoter->operands[operand];
    return promoted->is_full ? room_for(promoter, promoted->subview, dim) : DYNAMIC;
}

/* Whether all operands agree on the loop's range. If so, says whether that may have grown. */
static bool has_one_range(const Promoter *promoter, size_t loop, bool *grows)
{
    const Op *op = promoter->op;
    OperandDim source = structured_loop_source(op, loop);
    int64_t range = room_seen(promoter, source.operand, source.dim);
    *grows = range != DYNAMIC;
    for (size_t i = 0; i < op->operand_count; i++) {
        AffineExprList subscripts = structured_map(op, i).results;
        for (size_t dim = 0; dim < subscripts.count; dim++)
            if (affine_uses_dim(subscripts.items[dim], loop) &&
                (subscripts.items[dim]->kind == AFFINE_DIM ? room_seen(promoter, i, dim) != range
                                                           : *grows))
                return false;
    }
    return true;
}

/* Full buffers that would not fit the other operands are cut to the sizes of their subviews. */
static bool plan_full_buffers(Promoter *promoter)
{
    const Op *op = promoter->op;
    size_t count = structured_loop_count(op), loop = 0;
    bool *grows = ARENA_ARRAY(context_arena(op_context(op)), bool, count);
    while (loop < count && has_one_range(promoter, loop, &grows[loop]))
        loop++;
    if (loop == count)
        return require_harmless_padding(promoter->editor, op, (Growth){grows, zero_padding(op)});
    for (size_t i = 0; i < op->operand_count; i++)
        promoter->operands[i].is_full = false;
    return true;
}

static bool plan_promotion(Promoter *promoter)
{
    const Op *op = promoter->op;
    PromoteOptions options = promoter->options;
    if (options.is_on_stack && !block_has_stack(op->block))
        return refuse(promoter->editor, op, "there is no stack outside a function");
    bool has_any = false;
    for (size_t i = 0; i < op->operand_count; i++) {
        Value *operand = op_operand(op, i);
        if (!value_op_if(operand, MEMREF_SUBVIEW) ||
            (options.operands.count != 0 && !int_list_holds(options.operands, (int64_t)i)))
            continue;
        if (!zero_attr(operand->type->element))
            return refuse(promoter->editor, op, "operand #%zu has to hold plain numbers", i);
        promoter->operands[i] =
            (Promoted){operand, .is_full = i < options.full.count ? options.full.items[i] != 0
                                                                  : options.is_full_by_default};
        has_any = true;
    }
    if (!has_any)
        return refuse(promoter->editor, op, "no operand to promote is a `memref.subview`");
    return require_independent_iterations(promoter->editor, op) && plan_full_buffers(promoter);
}

static Value *build_bytes(Rewriter *rw, PromoteOptions options, Values sizes, const Type *element)
{
    Value *count = build_index(rw, 1);
    for (size_t i = 0; i <= sizes.count; i++) {
        Value *factor =
            i < sizes.count ? values_at(sizes, i) : build_index(rw, bytes_for_bits(element->width));
        count = i == 0 ? factor : folded(rw, build_binary(rw, ARITH_MULI, count, factor));
    }
    int64_t length;
    if (!value_constant_int(count, &length) || length < 0)
        length = DYNAMIC;
    const Type *type =
        type_memref(INTS(length), type_integer(rw->context, CHAR_BIT), NULL, options.memory_space);
    return build_allocation(rw, options.is_on_stack ? MEMREF_ALLOCA : MEMREF_ALLOC, type,
                            values_of(&count, length == DYNAMIC), options.alignment);
}

static void build_buffer(const Promoter *promoter, Promoted *promoted)
{
    Rewriter *rw = promoter->editor->rw;
    Arena *arena = context_arena(rw->context);
    const Type *old = promoted->subview->type;
    size_t rank = old->shape.count;
    Value **operands = ARENA_ARRAY(arena, Value *, 2 + rank);
    Mixed *sizes = ARENA_ARRAY(arena, Mixed, rank);
    for (size_t dim = 0; dim < rank; dim++) {
        int64_t room = room_for(promoter, promoted->subview, dim);
        sizes[dim] = mixed_value(build_shaped_dim(rw, promoted->subview, dim));
        operands[2 + dim] = room == DYNAMIC ? sizes[dim].value : build_index(rw, room);
    }
    IntList shape = static_shape(rw->context, (MixedList){sizes, rank});
    promoted->bytes =
        build_bytes(rw, promoter->options, values_of(operands + 2, rank), old->element);
    operands[0] = promoted->bytes;
    operands[1] = build_index(rw, 0);
    promoted->full = build_value(
        rw, MEMREF_VIEW, type_memref(shape, old->element, NULL, promoter->options.memory_space),
        values_of(operands, 2 + rank));
    promoted->partial = build_subview(
        rw, promoted->full, slice_at_origin(rw->context, (MixedList){sizes, rank}), shape);
    if (promoted->is_full)
        build_fill(rw, build_constant(rw, zero_attr(old->element)), promoted->full);
}

/* These ops want operands whose types have the very same sizes, not just compatible ones. */
static bool needs_old_shapes(const Promoter *promoter)
{
    const Op *op = promoter->op;
    if (!op_is(op, LINALG_TRANSPOSE) && !op_is(op, LINALG_BROADCAST) && !op_is(op, LINALG_MAP) &&
        !op_is(op, LINALG_REDUCE))
        return false;
    for (size_t i = 0; i < op->operand_count; i++)
        if (!promoter->operands[i].subview)
            return true;
    return false;
}

static void use_buffer(const Promoter *promoter, size_t operand)
{
    Rewriter *rw = promoter->editor->rw;
    const Promoted *promoted = &promoter->operands[operand];
    Value *buffer = promoted->is_full ? promoted->full : promoted->partial;
    build_linalg_copy(rw, promoted->subview, promoted->partial);
    if (needs_old_shapes(promoter))
        buffer = build_memref_cast(rw, buffer,
                                   type_with_shape(buffer->type, promoted->subview->type->shape));
    rewriter_set_operand(rw, promoter->op, operand, buffer);
}

bool promote_subviews(LoopEditor *editor, Op *op, PromoteOptions options)
{
    Rewriter *rw = editor->rw;
    Promoted *operands = ARENA_ARRAY(context_arena(rw->context), Promoted, op->operand_count);
    Promoter promoter = {editor, op, options, operands};
    if (!plan_promotion(&promoter))
        return false;
    rewriter_before(rw, op);
    for (size_t i = 0; i < op->operand_count; i++)
        if (operands[i].subview)
            build_buffer(&promoter, &operands[i]);
    for (size_t i = 0; i < op->operand_count; i++)
        if (operands[i].subview)
            use_buffer(&promoter, i);
    rewriter_after(rw, op);
    for (size_t i = op_init_positions(op).start; i < op->operand_count; i++)
        if (operands[i].subview)
            build_linalg_copy(rw, operands[i].partial, operands[i].subview);
    for (size_t i = 0; i < op->operand_count && !options.is_on_stack; i++)
        if (operands[i].subview)
            build_dealloc(rw, operands[i].bytes);
    return true;
}

/* ---- Tensors ---- */

static bool needs_elements(const Use *use)
{
    if (!op_is_structured(use->op))
        return true;
    return use_is_init(use) ? !structured_overwrites(use->op, use_index(use))
                            : structured_reads(use->op, use_index(use));
}

Value *promote_tensor(Rewriter *rw, Value *tensor, const Attr *memory_space)
{
    VEC(Use *) uses = {0};
    bool is_read = false;
    FOR_EACH_USE (use, tensor) {
        vec_push(&uses, use);
        is_read |= needs_elements(use);
    }
    rewriter_after_definition(rw, tensor);
    ValueVec sizes = {0};
    for (size_t dim = 0; dim < tensor->type->shape.count; dim++)
        if (tensor->type->shape.items[dim] == DYNAMIC)
            vec_push(&sizes, build_value(rw, TENSOR_DIM, type_index(rw->context),
                                         VALUES(tensor, build_index(rw, (int64_t)dim))));
    Value *promoted = build_alloc_tensor(rw, tensor->type, VALUES_IN(sizes), NULL);
    rewriter_set_attr(rw, value_op(promoted), "memory_space", memory_space);
    if (is_read)
        promoted =
            build_value(rw, BUFFERIZATION_MATERIALIZE, tensor->type, VALUES(tensor, promoted));
    for (size_t i = 0; i < uses.count; i++)
        rewriter_set_operand(rw, uses.items[i]->op, use_index(uses.items[i]), promoted);
    vec_free(&uses);
    vec_free(&sizes);
    return promoted;
}
