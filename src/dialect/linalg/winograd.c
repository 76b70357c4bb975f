/* The three transforms of a Winograd convolution. Each treats the height and the width alike, and
 * leaves alone one in which the filter has size 1. */
#include "dialect/linalg/hooks.h"
#include "dialect/linalg/tiles.h"

static const char *const axis_names[] = {"height", "width"};

WinogradSizes winograd_form_sizes(int64_t fmr)
{
    static const WinogradSizes forms[] = {{2, 3, 4}, {4, 3, 6}, {2, 5, 6}};
    return forms[fmr];
}

WinogradSizes winograd_sizes(const Op *op)
{
    return winograd_form_sizes(op_int_attr(op, "fmr"));
}

static const int64_t *sizes_of(const Op *op, size_t operand)
{
    return op_operand(op, operand)->type->shape.items;
}

static bool verify_elements(const Op *op)
{
    return op_operand(op, 0)->type->element == op_operand(op, 1)->type->element ||
           op_fail(op, "failed to verify that all of {%s, output} have same element type",
                   op->info->schema->parts[PART_OPERAND].items[0].name);
}

static bool verify_output(const Op *op, IntList expected)
{
    for (size_t i = 0; i < expected.count; i++) {
        int64_t size = sizes_of(op, 1)[i];
        if (size != DYNAMIC && expected.items[i] != DYNAMIC && size != expected.items[i])
            return op_fail(op, "the output shape is not expected");
    }
    return linalg_verify_destination(op);
}

/* F x H x W x C becomes H' x W' x C x F. */
bool linalg_verify_winograd_filter(const Op *op)
{
    WinogradSizes form = winograd_sizes(op);
    const int64_t *filter = sizes_of(op, 0);
    int64_t expected[] = {1, 1, filter[3], filter[0]};
    if (!verify_elements(op))
        return false;
    for (size_t axis = 0; axis < 2; axis++) {
        if (filter[1 + axis] == form.filter)
            expected[axis] = form.inputs;
        else if (filter[1 + axis] != 1)
            return op_fail(op, "expect filter %s either equals to r or 1", axis_names[axis]);
    }
    if (filter[1] == 1 && filter[2] == 1)
        return op_fail(op, "expect either filter height or width equals to r");
    return verify_output(op, (IntList){expected, COUNT_OF(expected)});
}

/* N x H x W x C becomes H' x W' x (tiles down) x (tiles across) x N x C. */
bool linalg_verify_winograd_input(const Op *op)
{
    WinogradSizes form = winograd_sizes(op);
    const int64_t *input = sizes_of(op, 0);
    int64_t expected[] = {form.inputs, form.inputs, DYNAMIC, DYNAMIC, input[0], input[3]};
    for (size_t axis = 0; axis < 2; axis++) {
        int64_t size = input[1 + axis];
        bool is_transformed = sizes_of(op, 1)[axis] != 1;
        expected[axis] = is_transformed ? form.inputs : 1;
        if (size == DYNAMIC)
            continue;
        expected[2 + axis] = is_transformed ? (size - (form.filter - 1)) / form.outputs : size;
    }
    return verify_elements(op) && verify_output(op, (IntList){expected, COUNT_OF(expected)});
}

/* H' x W' x (tiles down) x (tiles across) x N x F becomes N x H x W x F. */
bool linalg_verify_winograd_output(const Op *op)
{
    WinogradSizes form = winograd_sizes(op);
    const int64_t *value = sizes_of(op, 0);
    int64_t expected[] = {value[4], DYNAMIC, DYNAMIC, value[5]};
    if (!verify_elements(op))
        return false;
    for (size_t axis = 0; axis < 2; axis++) {
        if (value[axis] == DYNAMIC)
            continue;
        if (value[axis] != 1 && value[axis] != form.inputs)
            return op_fail(op, "expect input %s equals to input tile size", axis_names[axis]);
        expected[1 + axis] = dynamic_product(value[2 + axis], value[axis] == 1 ? 1 : form.outputs);
    }
    return verify_output(op, (IntList){expected, COUNT_OF(expected)});
}
