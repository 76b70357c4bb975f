#include "rewrites/vector/parts.h"

#include "dialect/tensor/tensor.h"
#include "dialect/vector/vector.h"
#include "ir/effects.h"
#include "ir/interfaces/view.h"

bool op_takes_part(const Op *op)
{
    return op_is(op, VECTOR_TRANSFER_READ) || op_is(op, TENSOR_EXTRACT_SLICE);
}

bool op_puts_part(const Op *op)
{
    return op_is(op, VECTOR_TRANSFER_WRITE) || op_is(op, TENSOR_INSERT_SLICE);
}

size_t whole_position(const Op *op)
{
    return op_puts_part(op);
}

static const Type *part_type(const Op *op)
{
    return op_puts_part(op) ? op_operand(op, 0)->type : op_result_type(op);
}

bool parts_are_same(const Op *a, const Op *b)
{
    if (part_type(a) != part_type(b))
        return false;
    if (!op_is_transfer(a))
        return slices_equal(op_slice(a), op_slice(b));
    Transfer first = op_transfer(a), second = op_transfer(b);
    return first.map == second.map && first.mask == second.mask &&
           enclosing_mask(a) == enclosing_mask(b) &&
           mixed_lists_equal(mixed_list_of(first.indices), mixed_list_of(second.indices));
}

/* ---- Bounds ---- */

/* The elements from `start` up to `end` in one dimension. Either may be unknown. */
typedef struct Stretch {
    Linear start, end;
    bool is_clipped; /* The op leaves out any elements past the end of the whole. */
} Stretch;

static Linear read_mixed(Model *model, Mixed mixed)
{
    return mixed.value ? model_read(model, mixed.value, ITERATION_SHARED, READ_SUBSCRIPT)
                       : linear_constant(mixed.constant);
}

static Stretch part_stretch(Model *model, const Op *op, size_t dim)
{
    if (!op_is_transfer(op)) {
        Slice slice = op_slice(op);
        Linear start = read_mixed(model, slice.offsets.items[dim]);
        int64_t stride;
        if (!mixed_constant(slice.strides.items[dim], &stride) || stride <= 0)
            return (Stretch){UNKNOWN_LINEAR, UNKNOWN_LINEAR, false};
        Linear steps = linear_offset(read_mixed(model, slice.sizes.items[dim]), -1);
        return (Stretch){start,
                         .end = linear_offset(linear_add(start, linear_scale(steps, stride)), 1)};
    }
    Transfer transfer = op_transfer(op);
    Linear start = read_mixed(model, mixed_value(values_at(transfer.indices, dim)));
    for (size_t i = 0; i < transfer_rank(&transfer); i++)
        if (transfer_base_dimension(&transfer, i) == (int64_t)dim)
            return (Stretch){start,
                             dimension_is_scalable(transfer.vector, i)
                                 ? UNKNOWN_LINEAR
                                 : linear_offset(start, transfer.vector->shape.items[i]),
                             !has_bit(transfer.in_bounds, i)};
    return (Stretch){start, .end = linear_offset(start, 1)};
}

bool parts_are_disjoint(Ranges *ranges, const Op *a, const Op *b)
{
    Model model = model_at(ranges, b);
    bool is_disjoint = false;
    for (size_t dim = 0; dim < part_whole(a)->type->shape.count && !is_disjoint; dim++) {
        Stretch first = part_stretch(&model, a, dim), second = part_stretch(&model, b, dim);
        is_disjoint = model_proves_at_most(&model, first.end, second.start) ||
                      model_proves_at_most(&model, second.end, first.start);
    }
    model_free(&model);
    return is_disjoint;
}

bool part_is_safe_at(Ranges *ranges, const Op *op, const Value *whole, const Op *at)
{
    /* A view may itself have left a loop, and then need not lie within its source. */
    if (type_is_memref(whole->type) && value_op(whole) && op_is_view(value_op(whole)))
        return false;
    Model model = model_at(ranges, at);
    bool is_safe = true;
    for (size_t dim = 0; dim < whole->type->shape.count && is_safe; dim++) {
        Stretch stretch = part_stretch(&model, op, dim);
        int64_t size = whole->type->shape.items[dim];
        Linear extent = size != DYNAMIC ? linear_constant(size)
                                        : model_extent(&model, whole, dim, ITERATION_SHARED);
        is_safe = model_proves_at_most(&model, linear_constant(0), stretch.start) &&
                  (stretch.is_clipped || model_proves_at_most(&model, stretch.end, extent));
    }
    model_free(&model);
    return is_safe;
}

/* ---- Buffers ---- */

void collect_buffer_accesses(Analysis *analysis, const Op *root, const Op *start,
                             AccessVec *accesses)
{
    AccessVec all = {0};
    collect_accesses(analysis, root, start, &all);
    for (size_t i = 0; i < all.count; i++) {
        const Op *op = all.items[i].op;
        if (op->info->dialect)
            vec_push(accesses, all.items[i]);
        for (size_t k = 0; !op->info->dialect && k < op->operand_count; k++)
            if (type_is_memref(op_operand(op, k)->type))
                vec_push(accesses,
                         ((Access){op, ACCESS_BUFFER, true,
                                   .origins = origins_of(analysis, op_operand(op, k), start)}));
    }
    vec_free(&all);
}

Access transfer_access(Analysis *analysis, const Op *transfer, const Op *start)
{
    return (Access){transfer, ACCESS_ELEMENT, op_puts_part(transfer),
                    .origins = origins_of(analysis, part_whole(transfer), start)};
}

bool transfers_are_apart(Ranges *ranges, const Op *a, const Op *b)
{
    return op_is_transfer(b) && part_whole(a) == part_whole(b) && parts_are_disjoint(ranges, a, b);
}
