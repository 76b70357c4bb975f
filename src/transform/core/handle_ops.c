/* The ops that only rearrange lists. None of them consumes a handle or looks at the payload. */
#include "transform/core/core.h"
#include "transform/interpreter/syntax.h"

enum {
    MAX_ITEMS = 1 << 24, /* In a list that these ops make longer. */
};

static Outcome apply_merge(Interp *interp, const Op *self)
{
    bool deduplicates = op_find_attr(self, "deduplicate");
    size_t total = 0;
    for (size_t i = 0; i < self->operand_count; i++)
        total += interp_operand(interp, self, i).count;
    if (total > MAX_ITEMS && !deduplicates)
        return fail_silenceably(interp, self, "handles may not be merged beyond %d items",
                                MAX_ITEMS);
    Map seen = {0};
    for (size_t i = 0; i < self->operand_count; i++) {
        EntityList list = interp_operand(interp, self, i);
        for (size_t k = 0; k < list.count; k++)
            if (!deduplicates || map_add(&seen, list.items[k].op))
                interp_add(interp, op_result(self, 0), list.items[k]);
    }
    map_free(&seen);
    return OUTCOME_SUCCESS;
}

static bool verify_split(const Op *op)
{
    if (op_has_attr(op, "overflow_result") &&
        (uint64_t)op_int_attr(op, "overflow_result") >= op->result_count)
        return op_fail(op, "overflow_result is not a valid result index");
    for (size_t i = 0; i < op->result_count; i++)
        if (handle_kind(op_result(op, i)->type) != handle_kind(op_operand(op, 0)->type))
            return op_fail(op, "expects result types to implement the same transform interface as "
                               "the operand type");
    return true;
}

static bool can_split(const Op *self, size_t count)
{
    if (count >= self->result_count)
        return count == self->result_count || op_has_attr(self, "overflow_result");
    return !attr_is_true(op_attr(self, "fail_on_payload_too_small")) ||
           (count == 0 && attr_is_true(op_attr(self, "pass_through_empty_handle")));
}

static Outcome apply_split_handle(Interp *interp, const Op *self)
{
    EntityList list = interp_operand(interp, self, 0);
    if (!can_split(self, list.count))
        return fail_silenceably(
            interp, self, "%s expected to contain %u payloads but it contains %zu payloads",
            handle_in_message(op_operand(self, 0)), self->result_count, list.count);
    size_t overflow = (size_t)op_int_attr(self, "overflow_result");
    for (size_t i = 0; i < list.count; i++)
        interp_add(interp, op_result(self, i < self->result_count ? i : overflow), list.items[i]);
    return OUTCOME_SUCCESS;
}

static bool parse_replicate(Parser *parser, OpDraft *draft)
{
    OperandNames names = {0};
    TypeList types;
    if (!parse_token(parser, "num") || !parse_token(parser, "(") ||
        !parse_one_operand(parser, &names) || !parse_token(parser, ")") ||
        !parse_operands(parser, &names) || !parse_attr_dict(parser, draft) ||
        !parse_token(parser, ":") || !parse_types(parser, &types))
        return false;
    draft_add_results(draft, (TypeList){types.items + 1, types.count - 1});
    return resolve_operands(draft, names, types);
}

static void print_replicate(Printer *printer, const Op *op)
{
    print_text(printer, " num(");
    print_value(printer, op_operand(op, 0));
    print_text(printer, ") ");
    print_values(printer, values_drop(op_operands(op), 1));
    print_attr_dict(printer, op, NULL);
    print_text(printer, " : ");
    print_value_types(printer, op_operands(op));
}

static bool verify_replicate(const Op *op)
{
    return type_lists_equal(values_types(values_drop(op_operands(op), 1)),
                            values_types(op_results(op))) ||
           op_fail(op, "failed to verify that all of {handles, replicated} have same type");
}

static Outcome apply_replicate(Interp *interp, const Op *self)
{
    size_t times = interp_operand(interp, self, 0).count;
    for (size_t i = 0; i < self->result_count; i++) {
        EntityList list = interp_operand(interp, self, i + 1);
        if (list.count != 0 && times > MAX_ITEMS / list.count)
            return fail_silenceably(interp, self, "a handle may not be replicated beyond %d items",
                                    MAX_ITEMS);
        for (size_t k = 0; k < times; k++)
            interp_add_all(interp, op_result(self, i), list);
    }
    return OUTCOME_SUCCESS;
}

static bool verify_count(const Op *op)
{
    const Type *type = op_result(op, 0)->type;
    const HandleType *handle = TYPE_INTERFACE(type, HandleType);
    return !handle->admits ||
           handle->admits(type, (Entity){.param = attr_i64(op_context(op), 0)}, op->location);
}

static Outcome apply_count(Interp *interp, const Op *self)
{
    int64_t count = (int64_t)interp_operand(interp, self, 0).count;
    interp_add(interp, op_result(self, 0), (Entity){.param = attr_i64(op_context(self), count)});
    return OUTCOME_SUCCESS;
}

static Outcome apply_constant(Interp *interp, const Op *self)
{
    interp_add(interp, op_result(self, 0), (Entity){.param = op_attr(self, "value")});
    return OUTCOME_SUCCESS;
}

#define OPS_FILE "transform/core/handle_ops.def"
#include "ir/define_ops.h"

const Dialect handle_extension = {TRANSFORM_EXTENSION, .ops = ops};
