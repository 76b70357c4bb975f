#include "ir/value_names.h"

#include "ir/context_state.h"

enum {
    /* Without a limit, folding a long chain of variables into one would take quadratic time. */
    MAX_PASSED_NAMES = 16,
};

const ValueName *value_names(const Value *value)
{
    return value->is_named ? map_get(&value->type->context->value_names, value) : NULL;
}

static void set_names(Value *value, const ValueName *names)
{
    value->is_named = names != NULL;
    if (names)
        map_put(&value->type->context->value_names, value, names);
}

static void prepend(Value *value, ValueName name)
{
    name.next = value_names(value);
    set_names(value, arena_copy(&value->type->context->arena, &name, sizeof name));
}

void value_add_name(Value *value, Str text, Location location)
{
    prepend(value, (ValueName){context_intern(value->type->context, text), .location = location});
}

void value_clear_names(Value *value)
{
    set_names(value, NULL);
}

void value_copy_names(Value *copy, const Value *original)
{
    set_names(copy, value_names(original));
    if (copy->is_argument && original->is_argument)
        argument_set_location(copy, value_location(original));
}

void values_copy_names(Values copies, Values originals)
{
    for (size_t i = 0; i < copies.count; i++)
        value_copy_names(values_at(copies, i), values_at(originals, i));
}

static void prepend_all(Value *value, const ValueName *names, size_t limit)
{
    if (!names || limit == 0)
        return;
    prepend_all(value, names->next, limit - 1);
    prepend(value, *names);
}

void value_pass_names(Value *from, Value *to)
{
    if (from == to || !to || value_may_be_counter(from) || value_may_be_counter(to))
        return;
    /* A loop's state that turns out never to change is no new name for its initial value. */
    if (from->is_argument && to->is_named)
        return;
    prepend_all(to, value_names(from), MAX_PASSED_NAMES);
    set_names(from, NULL);
}

bool value_may_be_counter(const Value *value)
{
    return value->is_argument && !value->is_label &&
           (value->type->kind == TYPE_INTEGER || value->type->kind == TYPE_INDEX);
}

bool same_declaration(const ValueName *a, const ValueName *b)
{
    return a->text == b->text && same_location(a->location, b->location);
}

bool source_stores_names(const Context *context, const Source *source)
{
    return map_has(&context->sources_with_names, source);
}
