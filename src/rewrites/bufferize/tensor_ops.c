/* How the ops of the tensor dialect bufferize. */
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/linalg/linalg.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"
#include "ir/interfaces/destination.h"
#include "ir/interfaces/result_sizes.h"
#include "rewrites/bufferize/bufferizable.h"

static const Type *source_buffer_type(Bufferizer *bufferizer, const Value *result)
{
    return operand_buffer_type(bufferizer, op_uses(value_op(result)));
}

/* ---- Elements and sizes ---- */

static bool rewrite_query(Bufferizer *bufferizer, Op *op)
{
    const OpDef *def = op_is(op, TENSOR_DIM)    ? MEMREF_DIM
                       : op_is(op, TENSOR_RANK) ? MEMREF_RANK
                                                : MEMREF_LOAD;
    take_buffers(bufferizer, op);
    return replace_with_buffers(
        bufferizer, op,
        VALUES(build_value(bufferizer->rw, def, op_result_type(op), op_operands(op))));
}

static unsigned describe_insert(Bufferizer *bufferizer, const Use *use, ValueVec *aliases)
{
    (void)bufferizer;
    return describe_init(use, true, aliases);
}

static bool rewrite_insert(Bufferizer *bufferizer, Op *op)
{
    take_buffers(bufferizer, op);
    build_op(bufferizer->rw, MEMREF_STORE, .operands = op_operands(op));
    return replace_with_buffers(bufferizer, op, op_inits(op));
}

/* ---- Slices ---- */

static const Type *slice_buffer_type(Bufferizer *bufferizer, const Value *result)
{
    const Type *source = source_buffer_type(bufferizer, result);
    const Type *type =
        subview_type_with_shape(source, op_slice(value_op(result)), result->type->shape);
    if (!type)
        op_fail(value_op(result), "cannot take a slice of a '%s'", type_text(source));
    return type;
}

static bool rewrite_extract_slice(Bufferizer *bufferizer, Op *op)
{
    Value *source = buffer_of(bufferizer, slice_whole(op));
    return replace_with_buffers(
        bufferizer, op,
        VALUES(build_subview(bufferizer->rw, source, op_slice(op), op_result_type(op)->shape)));
}

static unsigned describe_insertion(Bufferizer *bufferizer, const Use *use, ValueVec *aliases)
{
    (void)bufferizer;
    const Type *whole = slice_whole(use->op)->type;
    bool is_whole = slice_is_whole(op_slice(use->op), whole->shape);
    unsigned role = is_whole && slice_part(use->op)->type == whole ? ROLE_ELEMENTWISE : 0;
    if (use_index(use) == 0)
        return role | ROLE_READS;
    if (op_is(use->op, TENSOR_PARALLEL_INSERT_SLICE))
        return role | ROLE_WRITES | ROLE_IN_PLACE;
    return role | describe_init(use, !is_whole, aliases);
}

static void copy_into_slice(Bufferizer *bufferizer, Value *part, Value *whole, Slice slice)
{
    copy_buffer(bufferizer, part, build_subview(bufferizer->rw, whole, slice, part->type->shape));
}

/* A part that is in its place already is copied onto itself, which canonicalization erases. */
static bool rewrite_insertion(Bufferizer *bufferizer, Op *op)
{
    Value *whole = buffer_of(bufferizer, slice_whole(op));
    if (!memref_is_strided(whole->type))
        return op_fail(op, "cannot take a slice of a '%s'", type_text(whole->type));
    copy_into_slice(bufferizer, buffer_of(bufferizer, slice_part(op)), whole, op_slice(op));
    return replace_with_buffers(bufferizer, op, values_of(&whole, op->result_count));
}

/* ---- Casts and reshapes ---- */

/* An unknown rank hides the layout, so what comes of such a cast cannot stand for the operand's
 * buffer in a dense signature. */
static unsigned describe_cast(Bufferizer *bufferizer, const Use *use, ValueVec *aliases)
{
    bool keeps_rank = use->value->type->kind == op_result_type(use->op)->kind;
    return describe_view(bufferizer, use, aliases) | (keeps_rank ? 0 : ROLE_RESHAPES);
}

static const Type *cast_buffer_type(Bufferizer *bufferizer, const Value *result)
{
    const Type *source = source_buffer_type(bufferizer, result);
    if (source->kind == TYPE_MEMREF && result->type->kind == TYPE_TENSOR)
        return type_with_shape(source, result->type->shape);
    return strided_buffer_type(result->type, source->memory_space);
}

static bool rewrite_cast(Bufferizer *bufferizer, Op *op)
{
    Value *source = buffer_of(bufferizer, op_operand(op, 0));
    const Type *type = cast_buffer_type(bufferizer, op_result(op, 0));
    return replace_with_buffers(bufferizer, op,
                                VALUES(build_memref_cast(bufferizer->rw, source, type)));
}

/* Whether a group ends in units that follow a dynamic size or stride, which MLIR does not view. */
static bool has_units_after_dynamic(const Op *collapse, const Type *source)
{
    Layout layout;
    if (!layout_of(source, &layout))
        return true;
    for (size_t i = 0; i < op_result_type(collapse)->shape.count; i++) {
        Span group = reshape_group(collapse, i);
        size_t last = group.start + group.count - 1, d = last;
        while (d > group.start && source->shape.items[d] == 1)
            d--;
        if (d != last && source->shape.items[d] != 1 &&
            (source->shape.items[d] == DYNAMIC || layout.strides.items[d] == DYNAMIC))
            return true;
    }
    return false;
}

/* Whether the op can view a buffer of that type. If not, it views a dense copy. */
static bool can_reshape(const Bufferizer *bufferizer, const Op *op, const Type *source)
{
    if (!source->layout)
        return true;
    if (op_is(op, TENSOR_COLLAPSE_SHAPE))
        return is_surely_collapsible(source, op_attr(op, "reassociation")) &&
               (bufferizer->options->hides_updates || !has_units_after_dynamic(op, source));
    return op_is(op, TENSOR_EXPAND_SHAPE) && memref_is_strided(source);
}

static const Type *reshaped_buffer_type(Bufferizer *bufferizer, const Value *result)
{
    const Op *op = value_op(result);
    const Type *source = source_buffer_type(bufferizer, result);
    if (source->kind == TYPE_UNRANKED_MEMREF) {
        op_fail(op, "cannot reshape a buffer of unknown rank, which may not be dense");
        return NULL;
    }
    if (!source->layout || !can_reshape(bufferizer, op, source))
        return dense_buffer_type(result->type, source->memory_space);
    const Attr *groups = op_attr(op, "reassociation");
    return op_is(op, TENSOR_COLLAPSE_SHAPE) ? collapsed_type(source, groups)
                                            : expanded_type(source, result->type->shape, groups);
}

static bool rewrite_reshape(Bufferizer *bufferizer, Op *op)
{
    Rewriter *rw = bufferizer->rw;
    const OpDef *def = op_is(op, TENSOR_COLLAPSE_SHAPE) ? MEMREF_COLLAPSE_SHAPE
                       : op_is(op, TENSOR_EXPAND_SHAPE) ? MEMREF_EXPAND_SHAPE
                                                        : MEMREF_RESHAPE;
    const Type *type = reshaped_buffer_type(bufferizer, op_result(op, 0));
    take_buffers(bufferizer, op);
    if (!can_reshape(bufferizer, op, op_operand(op, 0)->type))
        rewriter_set_operand(rw, op, 0, new_buffer_like(bufferizer, op_operand(op, 0), true));
    Op *view = build_op(rw, def, .operands = op_operands(op), .results = TYPES(type),
                        .dictionary = op->attrs);
    /* Only the op on tensors may list sizes that are not those of its type. */
    if (def == MEMREF_EXPAND_SHAPE)
        op_set_mixed_list(rw, view, "static_output_shape", "output_shape", expand_output_shape(op));
    return replace_with_buffers(bufferizer, op, op_results(view));
}

/* ---- New tensors ---- */

static BufferOrigin undefined_origin(Bufferizer *bufferizer, const Value *value)
{
    (void)bufferizer;
    (void)value;
    return (BufferOrigin){.is_undefined = true};
}

/* In the memory space of the op's first operand. */
static const Type *enlarged_buffer_type(Bufferizer *bufferizer, const Value *result)
{
    return dense_buffer_type(result->type, source_buffer_type(bufferizer, result)->memory_space);
}

/* Leaves the op with buffers for operands, so that its sizes are asked of those. */
static Value *allocate_result(Bufferizer *bufferizer, Op *op)
{
    const Value *result = op_result(op, 0);
    ValueVec sizes = {0};
    take_buffers(bufferizer, op);
    for (size_t i = 0; i < result->type->shape.count; i++)
        if (result->type->shape.items[i] == DYNAMIC)
            vec_push(&sizes,
                     build_mixed(bufferizer->rw, build_result_size(bufferizer->rw, result, i)));
    Value *buffer =
        build_allocation(bufferizer->rw, MEMREF_ALLOC, planned_buffer_type(bufferizer, result),
                         VALUES_IN(sizes), bufferizer->options->alignment);
    vec_free(&sizes);
    return buffer;
}

static bool rewrite_empty(Bufferizer *bufferizer, Op *op)
{
    if (op_has_uses(op))
        return replace_with_buffers(bufferizer, op, VALUES(allocate_result(bufferizer, op)));
    rewriter_erase_op(bufferizer->rw, op);
    return true;
}

/* To the next in row-major order. */
static void advance_point(int64_t *point, IntList shape)
{
    for (size_t d = shape.count; d-- > 0;) {
        point[d]++;
        if (point[d] < shape.items[d])
            return;
        point[d] = 0;
    }
}

static bool rewrite_from_elements(Bufferizer *bufferizer, Op *op)
{
    Rewriter *rw = bufferizer->rw;
    Value *buffer = allocate_result(bufferizer, op);
    IntList shape = buffer->type->shape;
    size_t longest = 0;
    for (size_t d = 0; op->operand_count != 0 && d < shape.count; d++)
        longest = MAX(longest, (size_t)shape.items[d]);
    Value **numbers = ARENA_ARRAY(&bufferizer->arena, Value *, longest + shape.count);
    Value **subscripts = numbers + longest;
    for (size_t i = 0; i < longest; i++)
        numbers[i] = build_index(rw, (int64_t)i);
    int64_t *point = ARENA_ARRAY(&bufferizer->arena, int64_t, shape.count);
    for (size_t i = 0; i < op->operand_count; i++) {
        for (size_t d = 0; d < shape.count; d++)
            subscripts[d] = numbers[point[d]];
        advance_point(point, shape);
        build_store(rw, op_operand(op, i), buffer, values_of(subscripts, shape.count));
    }
    return replace_with_buffers(bufferizer, op, VALUES(buffer));
}

void move_body_into_map(Rewriter *rw, Block *body)
{
    ValueVec subscripts = {0};
    for (size_t i = 0; i < body->arguments.count; i++)
        vec_push(&subscripts, build_linalg_index(rw, i));
    Op *yield = body->last;
    rewriter_inline_block(rw, body, VALUES_IN(subscripts));
    build_op(rw, LINALG_YIELD, .operands = op_operands(yield));
    rewriter_erase_op(rw, yield);
    vec_free(&subscripts);
}

/* Returns the filled tensor. Its linalg.map stays on tensors if that dialect has to. */
static Value *fill_result(Bufferizer *bufferizer, Op *op, Value *buffer)
{
    Rewriter *rw = bufferizer->rw;
    Value *tensor = build_to_tensor(rw, op_result_type(op), buffer);
    Op *map = build_linalg_map(rw, NO_VALUES, tensor);
    Rewriter inner = *rw;
    rewriter_at_end(&inner, op_body(map, 0));
    if (op_is(op, TENSOR_SPLAT))
        build_op(&inner, LINALG_YIELD, .operands = VALUES(op_operand(op, 0)));
    else
        move_body_into_map(&inner, op_body(op, 0));
    if (!is_to_be_bufferized(bufferizer, map))
        return op_result(map, 0);
    rewrite_on_buffers(bufferizer, map);
    return tensor;
}

static bool rewrite_generate(Bufferizer *bufferizer, Op *op)
{
    Value *tensor = fill_result(bufferizer, op, allocate_result(bufferizer, op));
    rewriter_replace_op(bufferizer->rw, op, VALUES(tensor));
    return true;
}

static bool rewrite_pad(Bufferizer *bufferizer, Op *op)
{
    Rewriter *rw = bufferizer->rw;
    if (pad_crops(op))
        return op_fail(op, "cannot be bufferized with a negative amount of padding");
    Value *buffer = allocate_result(bufferizer, op), *source = op_operand(op, 0);
    /* MLIR fills even a buffer that the source covers. */
    if (!bufferizer->options->hides_updates || !mixed_list_is_all(pad_low(op), 0) ||
        !mixed_list_is_all(pad_high(op), 0))
        buffer = buffer_of(bufferizer, fill_result(bufferizer, op, buffer));
    Slice slice = build_whole_slice(rw, source);
    slice.offsets = pad_low(op);
    copy_into_slice(bufferizer, source, buffer, slice);
    return replace_with_buffers(bufferizer, op, VALUES(buffer));
}

static bool rewrite_concat(Bufferizer *bufferizer, Op *op)
{
    Rewriter *rw = bufferizer->rw;
    Context *context = rw->context;
    Value *buffer = allocate_result(bufferizer, op);
    size_t rank = buffer->type->shape.count, joined = (size_t)op_int_attr(op, "dim");
    Mixed *sizes = ARENA_ARRAY(&bufferizer->arena, Mixed, 2 * rank), *offsets = sizes + rank;
    for (size_t d = 0; d < rank; d++)
        sizes[d] = d == joined ? mixed_int(0) : build_size(rw, buffer, d);
    Slice slice = {{offsets, rank}, {sizes, rank}, mixed_list_filled(context, rank, 1)};
    for (size_t i = 0; i < op->operand_count; i++) {
        Value *part = op_operand(op, i);
        offsets[joined] = build_size_sum(rw, MIXED(offsets[joined], sizes[joined]));
        sizes[joined] = build_size(rw, part, joined);
        copy_buffer(bufferizer, part,
                    build_subview(rw, buffer, slice, static_shape(context, slice.sizes)));
    }
    return replace_with_buffers(bufferizer, op, VALUES(buffer));
}

#define NEW_TENSOR(hook) BUFFERIZABLE(.buffer_type = new_buffer_type, .rewrite = (hook))
#define ENLARGEMENT(hook) \
    BUFFERIZABLE(.role = ROLE_READS, .buffer_type = enlarged_buffer_type, .rewrite = (hook))
#define INSERTION \
    BUFFERIZABLE(describe_insertion, .buffer_type = tied_buffer_type, .rewrite = rewrite_insertion)
#define RESHAPE                                                  \
    BUFFERIZABLE(describe_view, ROLE_EQUIVALENT | ROLE_RESHAPES, \
                 .buffer_type = reshaped_buffer_type, .rewrite = rewrite_reshape)

const BufferizableOp bufferizable_tensor_ops[] = {
    {TENSOR_DIM, BUFFERIZABLE(.rewrite = rewrite_query)},
    {TENSOR_RANK, BUFFERIZABLE(.rewrite = rewrite_query)},
    {TENSOR_EXTRACT, BUFFERIZABLE(.role = ROLE_READS, .rewrite = rewrite_query)},
    {TENSOR_INSERT,
     BUFFERIZABLE(describe_insert, .buffer_type = tied_buffer_type, .rewrite = rewrite_insert)},
    {TENSOR_EXTRACT_SLICE, BUFFERIZABLE(describe_view, .buffer_type = slice_buffer_type,
                                        .rewrite = rewrite_extract_slice)},
    {TENSOR_INSERT_SLICE, INSERTION},
    {TENSOR_PARALLEL_INSERT_SLICE, INSERTION},
    {TENSOR_CAST, BUFFERIZABLE(describe_cast, ROLE_EQUIVALENT, .buffer_type = cast_buffer_type,
                               .rewrite = rewrite_cast)},
    {TENSOR_COLLAPSE_SHAPE, RESHAPE},
    {TENSOR_EXPAND_SHAPE, RESHAPE},
    {TENSOR_RESHAPE, RESHAPE},
    {TENSOR_EMPTY, BUFFERIZABLE(.origin = undefined_origin, .buffer_type = new_buffer_type,
                                .rewrite = rewrite_empty)},
    {TENSOR_FROM_ELEMENTS, NEW_TENSOR(rewrite_from_elements)},
    {TENSOR_GENERATE, NEW_TENSOR(rewrite_generate)},
    {TENSOR_SPLAT, NEW_TENSOR(rewrite_generate)},
    {TENSOR_PAD, ENLARGEMENT(rewrite_pad)},
    {TENSOR_CONCAT, ENLARGEMENT(rewrite_concat)},
    {0},
};
