#include "transform/core/positions.h"

static bool parse_list(Parser *parser, OpDraft *draft, const char *list)
{
    Context *context = parser_context(parser);
    IntVec positions = {0};
    if (accept_token(parser, "all")) {
        draft_add_attr(draft, "is_all", attr_unit(context));
    } else {
        bool is_inverted = accept_token(parser, "except");
        if (is_inverted && !parse_token(parser, "("))
            return false;
        do {
            int64_t position;
            if (!parse_integer(parser, &position))
                return false;
            vec_push_in(parser_arena(parser), &positions, position);
        } while (accept_token(parser, ","));
        if (is_inverted && !parse_token(parser, ")"))
            return false;
        draft_add_attr(draft, "is_inverted", is_inverted ? attr_unit(context) : NULL);
    }
    draft_add_attr(draft, list, attr_int_array(context, 64, LIST_OF(IntList, positions)));
    return true;
}

bool parse_selection(Parser *parser, OpDraft *draft, const char *list, OperandNames *operands)
{
    return parse_one_operand(parser, operands) && parse_token(parser, "[") &&
           parse_list(parser, draft, list) && parse_token(parser, "]") &&
           parse_attr_dict(parser, draft);
}

void print_selection(Printer *printer, const Op *op, const char *list)
{
    bool is_inverted = op_has_attr(op, "is_inverted");
    IntList positions = op_ints_attr(op, list);
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    print_text(printer, op_has_attr(op, "is_all") ? "[all" : is_inverted ? "[except(" : "[");
    for (size_t i = 0; i < positions.count; i++)
        print_format(printer, "%s%lld", i != 0 ? ", " : "", (long long)positions.items[i]);
    print_text(printer, is_inverted ? ")]" : "]");
    print_attr_dict(printer, op, "raw_position_list raw_dim_list is_inverted is_all");
}

bool verify_selection(const Op *op, const char *list)
{
    IntList positions = op_ints_attr(op, list);
    bool is_all = op_has_attr(op, "is_all");
    if (is_all && op_has_attr(op, "is_inverted"))
        return op_fail(op, "cannot request both 'all' and 'inverted' values in the list");
    if (is_all && positions.count != 0)
        return op_fail(op, "cannot both request 'all' and specific values in the list");
    if (!is_all && positions.count == 0)
        return op_fail(op, "must request specific values in the list if 'all' is not specified");
    for (size_t i = 1; i < positions.count; i++)
        if (positions.items[i] == positions.items[i - 1])
            return op_fail(op, "expected the listed values to be unique");
    return true;
}

/* Sets is_listed[i] for each position. A negative one counts from the end. */
static Outcome mark_positions(Interp *interp, const Op *self, IntList positions, long long count,
                              bool *is_listed)
{
    for (size_t i = 0; i < positions.count; i++) {
        long long raw = positions.items[i], position = raw < 0 ? raw + count : raw;
        if (position >= count)
            return fail_silenceably(interp, self,
                                    "position overflow %lld (updated from %lld) for maximum %lld",
                                    position, raw, count);
        if (position < 0 || is_listed[position])
            return fail_silenceably(interp, self, "%s %lld (updated from %lld)",
                                    position < 0 ? "position underflow" : "repeated position",
                                    position, raw);
        is_listed[position] = true;
    }
    return OUTCOME_SUCCESS;
}

Outcome select_positions(Interp *interp, const Op *self, const char *list, const Op *target,
                         size_t count, const char *what, IntList *selected)
{
    Arena *arena = interp_arena(interp);
    IntList listed = op_ints_attr(self, list);
    bool *is_listed = ARENA_ARRAY(arena, bool, count);
    *selected = (IntList){0};
    if (mark_positions(interp, self, listed, (long long)count, is_listed) != OUTCOME_SUCCESS) {
        failure_note(interp, op_place(target), "while considering %s of this payload operation",
                     what);
        return OUTCOME_SILENCEABLE;
    }
    bool wants_unlisted = op_has_attr(self, "is_all") || op_has_attr(self, "is_inverted");
    IntVec positions = {0};
    for (size_t i = 0; wants_unlisted && i < count; i++)
        if (!is_listed[i])
            vec_push_in(arena, &positions, (int64_t)i);
    for (size_t i = 0; !wants_unlisted && i < listed.count; i++)
        vec_push_in(arena, &positions, floor_modulo(listed.items[i], (int64_t)count));
    *selected = LIST_OF(IntList, positions);
    return OUTCOME_SUCCESS;
}
