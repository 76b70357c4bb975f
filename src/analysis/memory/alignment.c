#include "analysis/memory/alignment.h"

#include "analysis/integers/model.h"
#include "analysis/memory/accesses.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/reussir/types.h"
#include "ir/function.h"
#include "target/target.h"

/* The greatest power of two, up to a cache line, that divides the number. */
static int64_t power_dividing(int64_t number, int64_t line)
{
    return (int64_t)greatest_common_divisor(magnitude(number), (uint64_t)line);
}

static int64_t power_dividing_form(Linear form, int64_t line)
{
    int64_t power = linear_is_known(form) ? power_dividing(form.constant.low, line) : 1;
    for (size_t i = 0; i < form.count; i++)
        power = MIN(power, power_dividing(form.terms[i].coefficient, line));
    return power;
}

static int64_t array_alignment(const Op *view)
{
    const Op *borrow = value_op_if(op_operand(view, 0), REUSSIR_RC_BORROW);
    if (!borrow)
        return 1;
    const Type *box = op_operand(borrow, 0)->type;
    int64_t line = context_cache_line_bytes(op_context(view));
    return MIN(type_extent(box->element).alignment, power_dividing(payload_offset(box), line));
}

/* 0 if nothing is known. */
static int64_t buffer_alignment(const Value *buffer)
{
    const Op *op = value_op(buffer), *owner = value_owner(buffer);
    if (op_is(op, REUSSIR_ARRAY_VIEW))
        return array_alignment(op);
    if (op_is(op, MEMREF_ALLOC) || op_is(op, MEMREF_ALLOCA) || op_is(op, MEMREF_ASSUME_ALIGNMENT))
        return op_int_attr(op, "alignment");
    if (op || !op_has_trait(owner, FUNCTION_LIKE) || value_block(buffer) != op_body(owner, 0))
        return 0;
    const Attr *promise = function_argument_attr(owner, buffer->index, "llvm.align");
    return promise && promise->kind == ATTR_INTEGER ? attr_int(promise) : 0;
}

Alignment access_alignment_parts(Ranges *ranges, const Op *access)
{
    const Value *buffer = access_memref(access);
    const Type *type = buffer->type;
    int64_t line = context_cache_line_bytes(op_context(access));
    Alignment parts = {1, line, line};
    if (type->layout || !fills_whole_bytes(type->element))
        return parts;
    parts.buffer = power_dividing(MAX(buffer_alignment(buffer), 1), line);

    Model model = {.ranges = ranges};
    Values indices = access_indices(access);
    int64_t stride = power_dividing(type->element->width / 8, line);
    for (size_t i = indices.count; i-- > 0;) {
        Linear index = model_read(&model, values_at(indices, i), ITERATION_SHARED, READ_SUBSCRIPT);
        int64_t *part = i + 1 == indices.count ? &parts.column : &parts.row;
        *part = MIN(*part, stride * power_dividing_form(index, line));
        if (type->shape.items[i] != DYNAMIC)
            stride = power_dividing(stride * power_dividing(type->shape.items[i], line), line);
    }
    model_free(&model);
    return parts;
}
