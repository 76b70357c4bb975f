/* Finding passes, and reading their options. */
#include "passes/pass.h"

void passes_register(Context *context, const Pass *const *passes)
{
    for (; *passes; passes++)
        context_register(context, REGISTRY_PASSES, (*passes)->name, *passes);
}

const Pass *pass_find(Context *context, Str name)
{
    return context_find(context, REGISTRY_PASSES, name);
}

const PassOption *pass_find_option(const Pass *pass, Str name)
{
    for (const PassOption *option = pass->options; option && option->name; option++) {
        if (str_is(name, option->name))
            return option;
    }
    return NULL;
}

bool pass_flag(const PassRun *run, const char *name)
{
    return attr_is_true(dictionary_get(run->options, name));
}

int64_t pass_integer(const PassRun *run, const char *name)
{
    const Attr *value = dictionary_get(run->options, name);
    return value ? attr_int(value) : 0;
}

const char *pass_text(const PassRun *run, const char *name)
{
    const Attr *value = dictionary_get(run->options, name);
    return value ? value->text.data : "";
}

AttrList pass_list(const PassRun *run, const char *name)
{
    const Attr *value = dictionary_get(run->options, name);
    return value ? value->elements : (AttrList){0};
}

Str pass_text_split(Str *text, const char *separators)
{
    size_t length = 0, depth = 0;
    for (char quote = 0; length < text->length; length++) {
        char c = text->data[length];
        if (!quote && depth == 0 && strchr(separators, c))
            break;
        if (quote ? c == quote : c == '"' || c == '\'')
            quote = quote ? 0 : c;
        else if (!quote && (c == '{' || (c == '}' && depth > 0)))
            depth = c == '{' ? depth + 1 : depth - 1;
    }
    Str head = {text->data, length};
    *text = str_drop(*text, length);
    return head;
}

/* Takes one item and the separator after it. */
static Str next_item(Str *text, const char *separators)
{
    Str item = pass_text_split(text, separators);
    *text = str_trim(str_drop(*text, text->length != 0));
    return str_trim(item);
}

static Str unwrap(Str value)
{
    if (value.length < 2)
        return value;
    char first = value.data[0], last = value.data[value.length - 1];
    bool is_wrapped = first == '{' ? last == '}' : (first == '"' || first == '\'') && last == first;
    return is_wrapped ? str_trim((Str){value.data + 1, value.length - 2}) : value;
}

static const Attr *read_list(Context *context, Str text)
{
    AttrVec items = {0};
    while (text.length != 0)
        vec_push(&items, attr_string(context, unwrap(next_item(&text, ","))));
    const Attr *list = attr_array(context, LIST_OF(AttrList, items));
    vec_free(&items);
    return list;
}

/* NULL if the text does not suit the option. */
static const Attr *read_value(Context *context, const PassOption *option, Str text)
{
    int64_t number;
    bool flag = true;
    switch (option->kind) {
    case OPTION_FLAG:
        return text.length == 0 || str_to_bool(text, &flag) ? attr_bool(context, flag) : NULL;
    case OPTION_INTEGER:
        return str_to_int(text, &number) ? attr_i64(context, number) : NULL;
    case OPTION_TEXT:
        return attr_string(context, text);
    default:
        return read_list(context, text);
    }
}

static const Attr *with_option(Context *context, const Pass *pass, const Attr *values, Str setting)
{
    Str name = str_split(&setting, '=');
    const PassOption *option = pass_find_option(pass, name);
    if (!option) {
        error_at(context, UNKNOWN_LOCATION, "<Pass-Options-Parser>: no such option %.*s",
                 STR_ARG(name));
        return NULL;
    }
    const Attr *value = read_value(context, option, unwrap(setting));
    if (value)
        return dictionary_with(values, option->name, value);
    error_at(context, UNKNOWN_LOCATION, "for the --%s option: '%.*s' is not %s", option->name,
             STR_ARG(setting), option->kind == OPTION_FLAG ? "true or false" : "an integer");
    return NULL;
}

const Attr *pass_parse_options(Context *context, const Pass *pass, Str options)
{
    const Attr *values = attr_dictionary(context, (NamedAttrList){0});
    for (const PassOption *option = pass->options; option && option->name; option++) {
        if (option->initial)
            values = dictionary_with(values, option->name,
                                     read_value(context, option, str(option->initial)));
    }
    for (options = str_trim(options); values && options.length != 0;)
        values = with_option(context, pass, values, next_item(&options, " \t\n"));
    return values;
}
