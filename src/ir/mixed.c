#include "ir/mixed.h"

#include "ir/printer.h"

bool mixed_constant(Mixed mixed, int64_t *constant)
{
    *constant = mixed.constant;
    return !mixed.value || value_constant_int(mixed.value, constant);
}

Mixed mixed_folded(Mixed mixed)
{
    /* A static list cannot hold the number DYNAMIC, so that constant stays a value. */
    int64_t constant;
    return mixed_constant(mixed, &constant) && constant != DYNAMIC ? mixed_int(constant) : mixed;
}

bool mixed_is(Mixed mixed, int64_t constant)
{
    int64_t actual;
    return mixed_constant(mixed, &actual) && actual == constant;
}

bool mixed_equal(Mixed a, Mixed b)
{
    int64_t constant;
    return mixed_constant(a, &constant) ? mixed_is(b, constant) : a.value == b.value;
}

MixedList mixed_list_of(Values values)
{
    if (values.count == 0)
        return (MixedList){0};
    Context *context = values_at(values, 0)->type->context;
    Mixed *items = ARENA_ARRAY(context_arena(context), Mixed, values.count);
    for (size_t i = 0; i < values.count; i++)
        items[i] = mixed_value(values_at(values, i));
    return (MixedList){items, values.count};
}

MixedList mixed_list_filled(Context *context, size_t count, int64_t constant)
{
    Mixed *items = ARENA_ARRAY(context_arena(context), Mixed, count);
    for (size_t i = 0; i < count; i++)
        items[i] = mixed_int(constant);
    return (MixedList){items, count};
}

MixedList permuted_mixed(Context *context, MixedList items, IntList positions)
{
    Mixed *chosen = ARENA_ARRAY(context_arena(context), Mixed, positions.count);
    for (size_t i = 0; i < positions.count; i++)
        chosen[i] = items.items[positions.items[i]];
    return (MixedList){chosen, positions.count};
}

MixedList op_mixed_list(const Op *op, const char *statics, const char *dynamics)
{
    IntList ints = op_ints_attr(op, statics);
    Values values = op_named_operands(op, dynamics);
    Mixed *items = ARENA_ARRAY(context_arena(op_context(op)), Mixed, ints.count);
    size_t taken = 0;
    for (size_t i = 0; i < ints.count; i++) {
        bool is_value = ints.items[i] == DYNAMIC && taken < values.count;
        items[i] = is_value ? mixed_value(values_at(values, taken++)) : mixed_int(ints.items[i]);
    }
    return (MixedList){items, ints.count};
}

Mixed op_mixed_item(const Op *op, const char *statics, const char *dynamics, size_t index)
{
    IntList ints = op_ints_attr(op, statics);
    if (ints.items[index] != DYNAMIC)
        return mixed_int(ints.items[index]);
    size_t position = count_dynamic((IntList){ints.items, index});
    return mixed_value(values_at(op_named_operands(op, dynamics), position));
}

const Attr *mixed_list_split(Context *context, MixedList list, ValueVec *dynamics)
{
    IntVec ints = {0};
    for (size_t i = 0; i < list.count; i++) {
        Mixed item = list.items[i];
        vec_push(&ints, item.value ? DYNAMIC : item.constant);
        if (item.value)
            vec_push(dynamics, item.value);
    }
    const Attr *statics = attr_int_array(context, 64, LIST_OF(IntList, ints));
    vec_free(&ints);
    return statics;
}

void op_set_mixed_list(Rewriter *rw, Op *op, const char *statics, const char *dynamics,
                       MixedList list)
{
    ValueVec values = {0};
    rewriter_set_attr(rw, op, statics, mixed_list_split(rw->context, list, &values));
    rewriter_splice_operands(rw, op, dynamics, VALUES_IN(values));
    vec_free(&values);
}

bool mixed_list_fold(Context *context, MixedList *list, int64_t least)
{
    Mixed *items = NULL;
    for (size_t i = 0; i < list->count; i++) {
        Mixed item = mixed_folded(list->items[i]);
        if (item.value == list->items[i].value || item.constant < least)
            continue;
        if (!items)
            items = arena_copy(context_arena(context), list->items, list->count * sizeof *items);
        items[i] = item;
    }
    if (items)
        list->items = items;
    return items != NULL;
}

bool mixed_lists_equal(MixedList a, MixedList b)
{
    for (size_t i = 0; a.count == b.count && i < a.count; i++)
        if (!mixed_equal(a.items[i], b.items[i]))
            return false;
    return a.count == b.count;
}

bool mixed_list_is_all(MixedList list, int64_t constant)
{
    for (size_t i = 0; i < list.count; i++)
        if (!mixed_is(list.items[i], constant))
            return false;
    return true;
}

bool verify_mixed_list(const Op *op, const char *what, size_t length, const char *statics,
                       const char *dynamics)
{
    IntList ints = op_ints_attr(op, statics);
    if (ints.count != length)
        return op_fail_plain(op, "expected %zu %s values, got %zu", length, what, ints.count);
    if (op_named_operands(op, dynamics).count != count_dynamic(ints))
        return op_fail_plain(op, "expected %zu dynamic %s values", count_dynamic(ints), what);
    return true;
}

static bool parse_mixed(Parser *parser, OperandNames *dynamics, IntVec *ints)
{
    int64_t constant = DYNAMIC;
    OperandName name;
    if (parser_at_prefix(parser, '%')) {
        if (!parse_operand(parser, &name))
            return false;
        vec_push_in(parser_arena(parser), dynamics, name);
    } else if (!parse_integer(parser, &constant)) {
        return false;
    }
    vec_push_in(parser_arena(parser), ints, constant);
    return true;
}

bool parse_mixed_list(Parser *parser, const char *brackets, OperandNames *dynamics,
                      const Attr **statics)
{
    const char open[] = {brackets[0], '\0'};
    const char *close = brackets + 1;
    IntVec ints = {0};
    if (!parse_token_in(parser, open, "in dynamic index list"))
        return false;
    if (!parser_at(parser, close)) {
        do {
            if (!parse_mixed(parser, dynamics, &ints))
                return false;
        } while (accept_token(parser, ","));
    }
    *statics = attr_int_array(parser_context(parser), 64, LIST_OF(IntList, ints));
    return parse_token_in(parser, close, "in dynamic index list");
}

void print_mixed_list(Printer *printer, const char *brackets, MixedList list)
{
    text_append_char(printer_text(printer), brackets[0]);
    for (size_t i = 0; i < list.count; i++) {
        if (i != 0)
            print_text(printer, ", ");
        if (list.items[i].value)
            print_value(printer, list.items[i].value);
        else
            print_int(printer, list.items[i].constant);
    }
    print_text(printer, brackets + 1);
}
