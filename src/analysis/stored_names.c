/* Text has no other place for the names of values, so a dump holds them as attributes:
 *
 *     func.func @f(%arg0: ...) attributes {rrc.arguments = ["image"]}
 *     %3 = call @g(%arg0) {rrc.results = ["rows blur_x"]}
 *
 * Each string lists the names of one value, oldest first. Where several declarations share a name,
 * the later ones are `x#2`, `x#3` and so on, which tells them from copies of the first. */
#include "analysis/names.h"

#include "ir/attr_names.h"
#include "ir/rewriter.h"

typedef struct Numbering {
    Context *context;
    Map counts;  /* From a name to how many of its declarations have been met. */
    Map numbers; /* From a declaration, as an interned key, to its place among those. */
} Numbering;

static int64_t number_of(Numbering *numbering, const ValueName *name)
{
    Text text = {0};
    text_format(&text, "%s %u %u", name->text, name->location.source, name->location.offset);
    const char *key = context_intern(numbering->context, text_str(&text));
    text_free(&text);
    if (!map_has(&numbering->numbers, key)) {
        int64_t number = map_get_int(&numbering->counts, name->text) + 1;
        map_put_int(&numbering->counts, name->text, number);
        map_put_int(&numbering->numbers, key, number);
    }
    return map_get_int(&numbering->numbers, key);
}

static const Attr *spell_names(Numbering *numbering, const Value *value)
{
    ValueNameVec names = {0};
    distinct_names(value, &names);
    Text text = {0};
    while (names.count != 0) {
        const ValueName *name = vec_pop(&names);
        int64_t number = number_of(numbering, name);
        text_format(&text, "%s%s", text.length != 0 ? " " : "", name->text);
        if (number != 1)
            text_format(&text, "#%lld", (long long)number);
    }
    const Attr *spelled = attr_string(numbering->context, text_str(&text));
    text_free(&text);
    vec_free(&names);
    return spelled;
}

static void store_list(Numbering *numbering, Op *op, const char *attribute, Values values)
{
    AttrVec list = {0};
    for (size_t i = 0; i < values.count; i++)
        vec_push(&list, spell_names(numbering, values_at(values, i)));
    while (list.count != 0 && vec_last(&list)->text.length == 0)
        list.count--;
    if (list.count != 0)
        rewriter_set_attr(&(Rewriter){.context = numbering->context}, op, attribute,
                          attr_array(numbering->context, LIST_OF(AttrList, list)));
    vec_free(&list);
}

void store_names(Op *module)
{
    Numbering numbering = {.context = op_context(module)};
    FOR_EACH_NESTED_OP (op, module) {
        if (op_has_trait(op, COMPILE_TIME) || op_enclosing_with_trait(op, COMPILE_TIME) ||
            op_has_trait(op, CONSTANT_LIKE))
            continue;
        store_list(&numbering, op, ARGUMENT_NAMES_ATTR, op_entry_arguments(op));
        store_list(&numbering, op, RESULT_NAMES_ATTR, op_results(op));
    }
    map_free(&numbering.counts);
    map_free(&numbering.numbers);
}
