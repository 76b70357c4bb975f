#include "ir/format.h"

typedef struct FormatReader {
    Context *context;
    const Schema *schema;
    Str rest;
    Text shown_attrs;
    bool has_failed;
} FormatReader;

static bool is_word_character(char c)
{
    return is_letter(c) || is_digit(c) || c == '_';
}

static bool take(FormatReader *reader, const char *prefix)
{
    size_t length = strlen(prefix);
    if (!str_starts_with(reader->rest, prefix) ||
        (is_word_character(prefix[length - 1]) && is_word_character(reader->rest.data[length])))
        return false;
    reader->rest = str_drop(reader->rest, length);
    return true;
}

static bool skip_spaces(FormatReader *reader)
{
    bool found = false;
    while (take(reader, " "))
        found = true;
    return found;
}

static Str take_word(FormatReader *reader)
{
    Str word = {reader->rest.data, 0};
    while (is_word_character(word.data[word.length]))
        word.length++;
    reader->rest = str_drop(reader->rest, word.length);
    return word;
}

static Selection read_selection(FormatReader *reader)
{
    skip_spaces(reader);
    if (take(reader, "operands"))
        return (Selection){PART_OPERAND, NULL};
    if (take(reader, "results"))
        return (Selection){PART_RESULT, NULL};
    Str name = take(reader, "$") ? take_word(reader) : str("");
    for (PartKind kind = 0; kind < PART_KIND_COUNT; kind++) {
        const Part *part = schema_find(reader->schema, kind, name);
        if (part && kind == PART_ATTR)
            text_format(&reader->shown_attrs, "%s ", part->name);
        if (part)
            return (Selection){kind, part};
    }
    reader->has_failed = true;
    return (Selection){PART_OPERAND, NULL};
}

static Selection read_selection_until(FormatReader *reader, const char *end)
{
    Selection selection = read_selection(reader);
    reader->has_failed |= !take(reader, end);
    return selection;
}

static const char *read_literal(FormatReader *reader)
{
    Str token = take_word(reader);
    if (token.length == 0) {
        token.length = str_starts_with(reader->rest, "->") ? 2 : 1;
        reader->rest = str_drop(reader->rest, token.length);
    }
    return context_intern(reader->context, token);
}

static Elements read_elements(FormatReader *reader);

static Element read_group(FormatReader *reader, bool is_clause)
{
    skip_spaces(reader);
    Element group = {ELEMENT_GROUP, .is_clause = is_clause, .members = read_elements(reader)};
    reader->has_failed |= !take(reader, "?)");
    for (size_t i = 0; i < group.members.count; i++) {
        const Element *member = &group.members.items[i];
        if (member->kind >= ELEMENT_PART && member->kind <= ELEMENT_FUNCTIONAL_TYPE) {
            group.subject = member->subject;
            return group;
        }
    }
    reader->has_failed = true;
    return group;
}

static Element read_element(FormatReader *reader)
{
    if (take(reader, "(?"))
        return read_group(reader, false);
    if (take(reader, "(|"))
        return read_group(reader, true);
    if (take(reader, "attr-dict-with-keyword"))
        return (Element){.kind = ELEMENT_ATTR_DICT_WITH_KEYWORD};
    if (take(reader, "attr-dict"))
        return (Element){.kind = ELEMENT_ATTR_DICT};
    if (take(reader, "operands"))
        return (Element){ELEMENT_PART, .subject = {PART_OPERAND, NULL}};
    if (take(reader, "type("))
        return (Element){ELEMENT_TYPES, .subject = read_selection_until(reader, ")")};
    if (take(reader, "short-type("))
        return (Element){ELEMENT_SHORT_TYPES, .subject = read_selection_until(reader, ")")};
    if (take(reader, "functional-type(")) {
        Element element = {ELEMENT_FUNCTIONAL_TYPE, .subject = read_selection_until(reader, ",")};
        element.results = read_selection_until(reader, ")");
        return element;
    }
    if (str_starts_with(reader->rest, "$"))
        return (Element){ELEMENT_PART, .subject = read_selection(reader)};
    return (Element){ELEMENT_LITERAL, .literal = read_literal(reader)};
}

static Elements read_elements(FormatReader *reader)
{
    Elements elements = {0};
    for (;;) {
        bool follows_space = skip_spaces(reader);
        if (reader->rest.length == 0 || str_starts_with(reader->rest, "?)") || reader->has_failed)
            return elements;
        Element element = read_element(reader);
        element.follows_space = follows_space;
        vec_push_in(context_arena(reader->context), &elements, element);
    }
}

const Format *format_compile(Context *context, const Schema *schema, const char *text)
{
    FormatReader reader = {context, schema, .rest = str(text)};
    Format *format = ARENA_NEW(context_arena(context), Format);
    format->elements = read_elements(&reader);
    format->shown_attrs = context_intern(context, str_trim(text_str(&reader.shown_attrs)));
    text_free(&reader.shown_attrs);
    if (format->elements.count != 0) {
        Element *first = &format->elements.items[0];
        first->follows_space |= !first->literal || !strchr("([<", first->literal[0]);
    }
    return reader.has_failed || reader.rest.length != 0 ? NULL : format;
}
