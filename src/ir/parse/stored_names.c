/* Reads back the names that store_names() wrote as attributes. */
#include "ir/attr_names.h"
#include "ir/context_state.h"
#include "ir/parse/state.h"
#include "ir/value_names.h"

/* `x`, or `x#2` for the second declaration of that name. Its copies all take the place of the first
 * of them, and so remain one declaration. */
static void restore_name(Parser *parser, Value *value, Str word, Location location)
{
    const char *key = context_intern(parser->context, word);
    if (!map_has(&parser->declarations, key))
        map_put(&parser->declarations, key, arena_copy(&parser->arena, &location, sizeof location));
    const Location *first = map_get(&parser->declarations, key);
    value_add_name(value, str_split(&word, '#'), *first);
}

static bool has_string_for_each(const Attr *list, Values values)
{
    bool holds = list->kind == ATTR_ARRAY && list->elements.count <= values.count;
    for (size_t i = 0; holds && i < list->elements.count; i++)
        holds = list->elements.items[i]->kind == ATTR_STRING;
    return holds;
}

static bool restore_list(Parser *parser, Op *op, const char *attribute, Values values)
{
    const Attr *list = dictionary_get(op->attrs, attribute);
    if (!list)
        return true;
    if (!has_string_for_each(list, values))
        return parser_fail_plain(
            parser, op->location,
            "'%s' must be an array of strings, with at most one for each value", attribute);
    for (size_t i = 0; i < list->elements.count; i++) {
        for (Str rest = list->elements.items[i]->text; rest.length != 0;)
            restore_name(parser, values_at(values, i), str_split(&rest, ' '), op->location);
    }
    rewriter_set_attr(&(Rewriter){.context = parser->context}, op, attribute, NULL);
    map_add(&parser->context->sources_with_names, parser->source);
    return true;
}

bool parser_restore_names(Parser *parser, Op *op)
{
    /* Nearly every op has none, and a first letter tells that sooner than a search. */
    bool may_have_names = false;
    for (size_t i = 0; i < op->attrs->entries.count; i++)
        may_have_names |= op->attrs->entries.items[i].name[0] == RESULT_NAMES_ATTR[0];
    if (!may_have_names)
        return true;
    return restore_list(parser, op, ARGUMENT_NAMES_ATTR, op_entry_arguments(op)) &&
           restore_list(parser, op, RESULT_NAMES_ATTR, op_results(op));
}
