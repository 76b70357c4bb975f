/* What the ops of the memref dialect tell the analyses: which elements they touch, what they view,
 * and what they know of the buffers that they yield. */
#include "dialect/memref/hooks.h"

/* ---- Accesses ---- */

static ElementAccess describe(const Op *op, size_t buffer_operand, const Value *moved)
{
    const Type *element = op_operand(op, buffer_operand)->type->element;
    bool has_lanes = moved && moved->type->kind == TYPE_VECTOR && moved->type != element;
    return (ElementAccess){buffer_operand, values_drop(op_operands(op), buffer_operand + 1),
                           .vector = has_lanes ? moved->type : NULL};
}

ElementAccess describe_load(const Op *op)
{
    return describe(op, 0, op->result_count != 0 ? op_result(op, 0) : NULL);
}

ElementAccess describe_store(const Op *op)
{
    return describe(op, 1, op_operand(op, 0));
}

/* ---- Buffers ---- */

Values memref_dynamic_sizes(const Op *op)
{
    return op_named_operands(op, "dynamicSizes");
}

MixedList memref_slice_sizes(const Op *op)
{
    return op_mixed_list(op, "static_sizes", "sizes");
}

int64_t memref_stated_alignment(const Op *op)
{
    return op_int_attr(op, "alignment");
}

/* ---- Views ---- */

int64_t memref_matching_operand(const Op *op, size_t result)
{
    (void)op;
    return (int64_t)result;
}

void memref_subview_axes(const Op *op, ViewAxis *axes)
{
    Slice slice = op_slice(op);
    bool *dropped = xcalloc(slice.offsets.count, sizeof *dropped);
    subview_dropped_dimensions(op, dropped);
    int64_t kept = 0;
    for (size_t i = 0; i < slice.offsets.count; i++)
        axes[i] =
            (ViewAxis){slice.offsets.items[i], slice.strides.items[i], dropped[i] ? -1 : kept++};
    free(dropped);
}

/* A reinterpreted buffer may address any part of the allocation that its source lies in. Only a
 * dense argument is known to start where its pointer does. */
bool memref_stays_inside(const Op *op)
{
    const Value *source = op_operand(op, 0);
    const Type *type = op_result_type(op);
    Layout layout;
    if (!source->is_argument || source->type->kind != TYPE_MEMREF || source->type->layout ||
        !layout_of(type, &layout) || layout.offset < 0)
        return false;
    int64_t last = layout.offset;
    for (size_t i = 0; i < type->shape.count; i++) {
        if (layout.strides.items[i] < 0)
            return false;
        last = dynamic_sum(
            last, dynamic_product(dynamic_sum(type->shape.items[i], -1), layout.strides.items[i]));
    }
    return last != DYNAMIC && last < type_element_count(source->type);
}
