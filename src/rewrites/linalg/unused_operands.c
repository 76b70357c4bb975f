/* Operands and results that a linalg.generic does not need. */
#include "dialect/tensor/tensor.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "rewrites/linalg/generics.h"
#include "rewrites/linalg/linalg_rewrites.h"

/* ---- Inputs ---- */

static bool drop_unread_input(Rewriter *rw, Op *op)
{
    for (size_t i = 0, inputs = structured_inputs(op).count; i < inputs; i++) {
        if (!structured_reads(op, i) && loops_are_bounded_without(op, i)) {
            generic_erase_input(rw, op, i);
            return true;
        }
    }
    return false;
}

/* The first operand from `start` on with the same value and the same map as this one. */
static size_t first_equal(const Op *op, size_t start, size_t operand)
{
    AttrList maps = structured_maps(op);
    while (op_operand(op, start) != op_operand(op, operand) ||
           maps.items[start] != maps.items[operand])
        start++;
    return start;
}

static bool drop_repeated_input(Rewriter *rw, Op *op)
{
    for (size_t i = 1, inputs = structured_inputs(op).count; i < inputs; i++) {
        size_t first = value_has_one_use(op_operand(op, i)) ? i : first_equal(op, 0, i);
        if (first != i) {
            rewriter_replace_uses(rw, structured_element(op, i), structured_element(op, first));
            generic_erase_input(rw, op, i);
            return true;
        }
    }
    return false;
}

/* A tensor's element differs from the init's once that has been written. */
static bool read_init_for_input(Rewriter *rw, Op *op)
{
    AttrList maps = structured_maps(op);
    for (size_t i = 0, inputs = structured_inputs(op).count; i < inputs; i++) {
        if (!structured_reads(op, i) ||
            (op->result_count != 0 && !affine_map_is_permutation(structured_map(op, i))))
            continue;
        for (size_t init = op->operand_count; init-- > inputs;) {
            if (op_operand(op, init) == op_operand(op, i) && maps.items[init] == maps.items[i]) {
                rewriter_replace_uses(rw, structured_element(op, i), structured_element(op, init));
                generic_erase_input(rw, op, i);
                return true;
            }
        }
    }
    return false;
}

const Pattern unused_input_patterns[] = {
    {LINALG_GENERIC, "drop-unread-input", drop_unread_input},
    {LINALG_GENERIC, "drop-repeated-input", drop_repeated_input},
    {LINALG_GENERIC, "read-init-for-input", read_init_for_input},
    {0},
};

/* The reverse, for an init of which each element is written once. */
static bool read_input_for_init(Rewriter *rw, Op *op)
{
    size_t inputs = structured_inputs(op).count, init = inputs;
    while (init < op->operand_count &&
           !(structured_reads(op, init) && affine_map_is_permutation(structured_map(op, init))))
        init++;
    if (init == op->operand_count || op->result_count == 0 || !structured_is_parallel(op))
        return false;
    Value *tensor = op_operand(op, init), *element = structured_element(op, init);
    Rewriter early = *rw;
    if (tensor->is_argument)
        rewriter_at_start(&early, value_block(tensor));
    else
        rewriter_after(&early, value_op(tensor));
    rewriter_set_operand(rw, op, init, build_tensor_empty_like(&early, tensor->type, tensor));
    generic_append_input(rw, op, tensor, structured_maps(op).items[init]);
    rewriter_replace_uses(rw, element, structured_element(op, inputs));
    return true;
}

const Pattern init_to_input_patterns[] = {
    {LINALG_GENERIC, "read-input-for-init", read_input_for_init},
    {0},
};

/* ---- Results ---- */

/* The result's uses must be gone, and the body may read its init only to yield it again. */
static void erase_result(Rewriter *rw, Op *op, size_t result)
{
    size_t inputs = structured_inputs(op).count;
    Block *body = structured_body(op);
    GenericDraft draft = {0};
    ValueVec yielded = {0};
    for (size_t i = 0; i < op->operand_count; i++) {
        if (i == inputs + result)
            continue;
        (i < inputs ? generic_add_input : generic_add_init)(&draft, op_operand(op, i),
                                                            structured_maps(op).items[i]);
        if (i >= inputs)
            vec_push(&yielded, structured_yielded(op, i - inputs));
    }
    rewriter_set_operands(rw, body->last, VALUES_IN(yielded));
    rewriter_erase_argument(rw, body, inputs + result);
    vec_free(&yielded);

    Op *smaller = generic_build_around(rw, &draft, structured_iterators(op), body);
    for (size_t i = 0; i < op->attrs->entries.count; i++) {
        NamedAttr entry = op->attrs->entries.items[i];
        if (!dictionary_get(smaller->attrs, entry.name))
            rewriter_set_attr(rw, smaller, entry.name, entry.value);
    }
    for (size_t i = 0; i < smaller->result_count; i++)
        rewriter_replace_uses(rw, op_result(op, i < result ? i : i + 1), op_result(smaller, i));
    rewriter_erase_op(rw, op);
}

/* Whether the value's one use is to be yielded for this result. */
static bool is_only_yielded(const Op *op, const Value *value, size_t result)
{
    return value_has_one_use(value) &&
           value->first_use == &op_uses(structured_body(op)->last)[result];
}

static bool drop_unused_result(Rewriter *rw, Op *op)
{
    for (size_t i = 0, inputs = structured_inputs(op).count; i < op->result_count; i++) {
        const Value *element = structured_element(op, inputs + i);
        if (!value_is_used(op_result(op, i)) &&
            (!value_is_used(element) || is_only_yielded(op, element, i)) &&
            loops_are_bounded_without(op, inputs + i)) {
            erase_result(rw, op, i);
            return true;
        }
    }
    return false;
}

static bool drop_repeated_result(Rewriter *rw, Op *op)
{
    size_t inputs = structured_inputs(op).count;
    for (size_t i = 1; i < op->result_count; i++) {
        for (size_t j = 0; j < i && !structured_reads(op, inputs + i); j++) {
            if (structured_yielded(op, j) != structured_yielded(op, i) ||
                first_equal(op, inputs + j, inputs + i) != inputs + j)
                continue;
            rewriter_replace_uses(rw, op_result(op, i), op_result(op, j));
            erase_result(rw, op, i);
            return true;
        }
    }
    return false;
}

/* An op that only updates an unused result keeps that result's init alive. */
static bool drop_unused_update(Rewriter *rw, Op *op)
{
    for (size_t i = 0, inputs = structured_inputs(op).count; i < op->result_count; i++) {
        Value *element = structured_element(op, inputs + i);
        Op *update = value_has_one_use(element) ? element->first_use->op : NULL;
        if (!value_is_used(op_result(op, i)) && update && update->result_count == 1 &&
            is_only_yielded(op, op_result(update, 0), i) && op_is_removable(update))
            return replace_with(rw, update, element);
    }
    return false;
}

const Pattern unused_operand_patterns[] = {
    {LINALG_GENERIC, "drop-unread-input", drop_unread_input},
    {LINALG_GENERIC, "drop-repeated-input", drop_repeated_input},
    {LINALG_GENERIC, "drop-unused-result", drop_unused_result},
    {LINALG_GENERIC, "drop-repeated-result", drop_repeated_result},
    {LINALG_GENERIC, "drop-unused-update", drop_unused_update},
    {0},
};
