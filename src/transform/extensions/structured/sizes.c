#include "transform/extensions/structured/sizes.h"

#include "ir/printer.h"
#include "transform/interpreter/syntax.h"

#include <inttypes.h>

bool entity_size(const Value *handle, Entity entity, Mixed *size)
{
    HandleKind kind = handle_kind(handle->type);
    if (kind == HANDLE_PARAMS) {
        if (entity.param->kind != ATTR_INTEGER)
            return false;
        *size = mixed_int(attr_int(entity.param));
        return size->constant != DYNAMIC;
    }
    if (kind == HANDLE_OPS && (entity.op->result_count != 1 || op_is_erased(entity.op)))
        return false;
    *size = mixed_value(kind == HANDLE_OPS ? op_result(entity.op, 0) : entity.value);
    return size->value->type->kind == TYPE_INDEX;
}

static Outcome resolve_entity(Interp *interp, const Op *self, const Value *handle, Entity entity,
                              Mixed *size)
{
    if (entity_size(handle, entity, size))
        return OUTCOME_SUCCESS;
    if (handle_kind(handle->type) == HANDLE_PARAMS)
        return fail_definitely(interp, self,
                               "expected the parameter to be associated with an integer attribute");
    return fail_silenceably(interp, self, "payload op must have exactly 1 index result");
}

Outcome resolve_sizes(Interp *interp, const Op *self, MixedList list, MixedList *sizes)
{
    Mixed *items = ARENA_ARRAY(interp_arena(interp), Mixed, list.count);
    *sizes = (MixedList){items, list.count};
    for (size_t i = 0; i < list.count; i++) {
        const Value *handle = list.items[i].value;
        items[i] = list.items[i];
        if (!handle)
            continue;
        EntityList held = interp_get(interp, handle);
        if (held.count != 1 && handle_kind(handle->type) == HANDLE_PARAMS)
            return fail_definitely(interp, self, "requires exactly one parameter associated");
        if (held.count != 1) {
            fail_silenceably(interp, self, "handle must be mapped to exactly one payload op");
            failure_note(interp, value_place(handle), "mapped to %zu payload ops", held.count);
            return OUTCOME_SILENCEABLE;
        }
        Outcome outcome = resolve_entity(interp, self, handle, held.items[0], &items[i]);
        if (outcome != OUTCOME_SUCCESS)
            return outcome;
    }
    return OUTCOME_SUCCESS;
}

Outcome resolve_packed_sizes(Interp *interp, const Op *self, const Value *handle, MixedList *sizes)
{
    EntityList held = interp_get(interp, handle);
    Mixed *items = ARENA_ARRAY(interp_arena(interp), Mixed, held.count);
    *sizes = (MixedList){items, held.count};
    Outcome outcome = OUTCOME_SUCCESS;
    for (size_t i = 0; i < held.count && outcome == OUTCOME_SUCCESS; i++)
        outcome = resolve_entity(interp, self, handle, held.items[i], &items[i]);
    return outcome;
}

IntList listed_ints(const Attr *array)
{
    if (array->kind != ATTR_ARRAY)
        return array->ints;
    int64_t *items = ARENA_ARRAY(context_arena(array->context), int64_t, array->elements.count);
    for (size_t i = 0; i < array->elements.count; i++)
        items[i] = attr_int(array->elements.items[i]);
    return (IntList){items, array->elements.count};
}

bool parse_sizes(Parser *parser, OpDraft *draft, OperandNames *operands, const char *statics)
{
    const Attr *list;
    if (!parse_mixed_list(parser, "[]", operands, &list))
        return false;
    draft_add_attr(draft, statics, list);
    return true;
}

Outcome require_sizes_from(Interp *interp, const Op *self, MixedList sizes, int64_t least)
{
    for (size_t i = 0; i < sizes.count; i++) {
        int64_t size;
        if (mixed_constant(sizes.items[i], &size) && (size < least || size > INT32_MAX))
            return fail_silenceably(interp, self,
                                    "expected a size from %" PRId64 " to %d, but got %" PRId64,
                                    least, INT32_MAX, size);
    }
    return OUTCOME_SUCCESS;
}

bool parse_scalable_sizes(Parser *parser, OpDraft *draft, OperandNames *operands,
                          const char *statics, const char *scalable)
{
    Context *context = parser_context(parser);
    IntVec sizes = {0}, flags = {0};
    if (!parse_token_in(parser, "[", "in dynamic index list"))
        return false;
    for (bool more = !parser_at(parser, "]"); more; more = accept_token(parser, ",")) {
        bool is_scalable = accept_token(parser, "[");
        int64_t size = DYNAMIC;
        if (!(parser_at_prefix(parser, '%') ? parse_one_operand(parser, operands)
                                            : parse_integer(parser, &size)) ||
            (is_scalable && !parse_token(parser, "]")))
            return false;
        vec_push_in(parser_arena(parser), &sizes, size);
        vec_push_in(parser_arena(parser), &flags, is_scalable);
    }
    draft_add_attr(draft, statics, attr_int_array(context, 64, LIST_OF(IntList, sizes)));
    draft_add_attr(draft, scalable, attr_int_array(context, 1, LIST_OF(IntList, flags)));
    return parse_token_in(parser, "]", "in dynamic index list");
}

void print_scalable_sizes(Printer *printer, MixedList sizes, IntList scalable)
{
    print_text(printer, "[");
    for (size_t i = 0; i < sizes.count; i++) {
        bool is_scalable = i < scalable.count && scalable.items[i] != 0;
        print_text(printer, i != 0 ? ", " : "");
        print_text(printer, is_scalable ? "[" : "");
        if (sizes.items[i].value)
            print_value(printer, sizes.items[i].value);
        else
            print_int(printer, sizes.items[i].constant);
        print_text(printer, is_scalable ? "]" : "");
    }
    print_text(printer, "]");
}

Outcome require_constant_sizes(Interp *interp, const Op *self, MixedList sizes, IntList *constants)
{
    int64_t *items = ARENA_ARRAY(interp_arena(interp), int64_t, sizes.count);
    *constants = (IntList){items, sizes.count};
    for (size_t i = 0; i < sizes.count; i++)
        if (!mixed_constant(sizes.items[i], &items[i]))
            return fail_silenceably(
                interp, self, "requires param or handle to be the result of a constant like op");
    return OUTCOME_SUCCESS;
}
