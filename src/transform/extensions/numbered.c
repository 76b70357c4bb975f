#include "transform/extensions/numbered.h"

#include "ir/mixed.h"
#include "transform/interpreter/syntax.h"

static bool parse_one_number(Parser *parser, OperandNames *params, const Attr **numbers)
{
    int64_t number = DYNAMIC;
    if (!(parser_at_prefix(parser, '%') ? parse_one_operand(parser, params)
                                        : parse_integer(parser, &number)))
        return false;
    *numbers = attr_int_array(parser_context(parser), 64, INTS(number));
    return true;
}

bool parse_numbered(Parser *parser, OpDraft *draft)
{
    const Numbered *syntax = draft->info->def->data;
    OperandNames operands = {0};
    const Attr *numbers = attr_int_array(parser_context(parser), 64, INTS(1));
    if (!parse_one_operand(parser, &operands) ||
        (syntax->preposition &&
         !(parse_token(parser, syntax->preposition) && parse_one_operand(parser, &operands))))
        return false;
    bool is_omitted = syntax->is_optional && !accept_token(parser, syntax->keyword);
    if ((!syntax->is_optional && !parse_token(parser, syntax->keyword)) ||
        !(is_omitted || (syntax->is_list ? parse_mixed_list(parser, "[]", &operands, &numbers)
                                         : parse_one_number(parser, &operands, &numbers))))
        return false;
    draft_add_attr(draft, "numbers", numbers);
    if (syntax->flag && accept_token(parser, syntax->flag))
        draft_add_attr(draft, syntax->flag, attr_unit(parser_context(parser)));
    if (!parse_attr_dict(parser, draft))
        return false;
    if (!draft_omits_types(draft))
        return parse_signature(parser, draft, operands);
    return resolve_untyped(draft, operands,
                           syntax->count_results ? syntax->count_results(numbers->ints) : 0);
}

void print_numbered(Printer *printer, const Op *op)
{
    const Numbered *syntax = op_def(op)->data;
    MixedList numbers = op_mixed_list(op, "numbers", "params");
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    if (syntax->preposition) {
        print_format(printer, " %s ", syntax->preposition);
        print_value(printer, op_operand(op, 1));
    }
    print_format(printer, " %s ", syntax->keyword);
    if (syntax->is_list)
        print_mixed_list(printer, "[]", numbers);
    else if (numbers.items[0].value)
        print_value(printer, numbers.items[0].value);
    else
        print_int(printer, numbers.items[0].constant);
    const char *elided = "numbers";
    if (syntax->flag && op_has_attr(op, syntax->flag)) {
        print_format(printer, " %s", syntax->flag);
        elided = arena_format(context_arena(op_context(op)), "numbers %s", syntax->flag);
    }
    print_functional_tail(printer, op, elided);
}

bool verify_numbers(const Op *op)
{
    const Numbered *syntax = op_def(op)->data;
    IntList numbers = op_ints_attr(op, "numbers");
    if (numbers.count == 0 || (!syntax->is_list && numbers.count != 1))
        return op_fail(op, "expects %s number for `%s`", syntax->is_list ? "at least one" : "one",
                       syntax->keyword);
    return count_dynamic(numbers) == op_named_operands(op, "params").count ||
           op_fail(op, "expects one parameter for each number that is not written out");
}

bool read_numbers(Interp *interp, const Op *self, int64_t least, IntList *numbers)
{
    const char *keyword = ((const Numbered *)op_def(self)->data)->keyword;
    IntList written = op_ints_attr(self, "numbers");
    int64_t *items = ARENA_ARRAY(interp_arena(interp), int64_t, written.count);
    size_t operand = self->operand_count - count_dynamic(written);
    for (size_t i = 0; i < written.count; i++) {
        items[i] = written.items[i];
        if (items[i] == DYNAMIC) {
            EntityList params = interp_operand(interp, self, operand++);
            if (params.count != 1 || params.items[0].param->kind != ATTR_INTEGER) {
                fail_silenceably(interp, self, "a parameter for `%s` must hold exactly one integer",
                                 keyword);
                return false;
            }
            items[i] = attr_int(params.items[0].param);
        }
        if (items[i] < least) {
            fail_silenceably(interp, self, "`%s` needs at least %lld, but got %lld", keyword,
                             (long long)least, (long long)items[i]);
            return false;
        }
    }
    *numbers = (IntList){items, written.count};
    return true;
}
