#include "analysis/memory/alignment.h"

#include "analysis/integers/model.h"
#include "analysis/memory/accesses.h"
#include "ir/attr_names.h"
#include "ir/function.h"
#include "ir/interfaces/buffer.h"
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

int64_t buffer_alignment(const Value *buffer)
{
    const Op *owner = value_owner(buffer);
    if (buffer_facts(buffer)->alignment)
        return buffer_facts(buffer)->alignment(owner);
    if (!op_has_trait(owner, FUNCTION_LIKE) || value_block(buffer) != op_body(owner, 0))
        return 0;
    const Attr *stated = function_argument_attr(owner, buffer->index, ALIGN_ATTR);
    return stated && stated->kind == ATTR_INTEGER ? attr_int(stated) : 0;
}

Alignment access_alignment_parts(Ranges *ranges, const Op *access)
{
    const Value *buffer = access_buffer(access);
    const Type *type = buffer->type;
    int64_t line = context_cache_line_bytes(op_context(access));
    Alignment parts = {1, line, line};
    if (type->layout || !fills_whole_bytes(type->element))
        return parts;
    parts.buffer = power_dividing(MAX(buffer_alignment(buffer), 1), line);

    Model model = {.ranges = ranges};
    ElementAccess described = describe_access(access);
    int64_t stride = power_dividing(type->element->width / 8, line);
    for (size_t i = type->shape.count; i-- > 0;) {
        Linear index = model_subscript(&model, access_subscript(&described, i), ITERATION_SHARED);
        int64_t *part = i + 1 == type->shape.count ? &parts.column : &parts.row;
        *part = MIN(*part, stride * power_dividing_form(index, line));
        if (type->shape.items[i] != DYNAMIC)
            stride = power_dividing(stride * power_dividing(type->shape.items[i], line), line);
    }
    model_free(&model);
    return parts;
}
