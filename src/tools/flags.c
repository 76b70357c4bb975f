#include "tools/flags.h"

static bool is_letter_form(const FlagTable *table, const char *text)
{
    return table->syntax == FLAGS_AS_GNU && text[1] != '-';
}

static void split_word(const FlagTable *table, ParsedWord *word)
{
    const char *name = word->text + (word->text[1] == '-' ? 2 : 1);
    word->name = (Str){name, is_letter_form(table, word->text) ? 1 : strcspn(name, "=")};
    const char *rest = name + word->name.length;
    word->value = *rest == '=' ? rest + 1 : *rest ? rest : NULL;
}

static const Flag *find_flag(const FlagTable *table, const ParsedWord *word)
{
    for (const Flag *flag = table->flags; flag < table->flags + table->count; flag++) {
        if (is_letter_form(table, word->text) ? word->name.data[0] == flag->letter
                                              : str_is(word->name, flag->name))
            return flag;
    }
    return NULL;
}

static ParsedKind set_switch(FlagSyntax syntax, const char *value, bool *field)
{
    *field = true;
    return !value || (syntax == FLAGS_AS_LLVM && str_to_bool(str(value), field))
               ? PARSED_FLAG
               : PARSED_BAD_SWITCH;
}

static ParsedKind set_field(FlagParser *parser, ParsedWord *word)
{
    const Flag *flag = word->flag;
    void *field = (char *)parser->values + flag->field;
    if (flag->kind == FLAG_SWITCH)
        return set_switch(parser->table->syntax, word->value, field);
    if (!word->value)
        word->value = flag->implied ? flag->implied : *parser->next ? *parser->next++ : NULL;
    if (!word->value)
        return PARSED_MISSING_VALUE;
    if (flag->kind == FLAG_LIST)
        vec_push_in(parser->arena, (Words *)field, word->value);
    else
        *(const char **)field = word->value;
    return PARSED_FLAG;
}

bool flags_next(FlagParser *parser, ParsedWord *word)
{
    if (*parser->next && !parser->is_past_flags && strcmp(*parser->next, "--") == 0) {
        parser->is_past_flags = true;
        parser->next++;
    }
    if (!*parser->next)
        return false;
    *word = (ParsedWord){PARSED_INPUT, .text = *parser->next++};
    if (parser->is_past_flags || word->text[0] != '-' || word->text[1] == '\0')
        return true;
    split_word(parser->table, word);
    word->flag = find_flag(parser->table, word);
    word->kind = word->flag ? set_field(parser, word) : PARSED_UNKNOWN_FLAG;
    return true;
}

Suggestion flags_suggest(const FlagTable *table, Str name)
{
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < table->count; i++)
        suggestion_consider(&suggestion, table->flags[i].name);
    return suggestion;
}

/* ---- Help ---- */

void help_end_line(Text *out, size_t start, size_t column, const char *summary)
{
    text_append_repeated(out, ' ', column - MIN(out->length - start, column - 1));
    text_format(out, "%s\n", summary ? summary : "");
}

static void append_usage(Text *out, FlagSyntax syntax, const Flag *flag)
{
    if (syntax == FLAGS_AS_LLVM)
        text_append(out, flag->name[1] ? "  --" : "  -");
    else if (flag->letter)
        text_format(out, "  -%c, --", flag->letter);
    else
        text_append(out, "      --");
    text_append(out, flag->name);
    if (flag->value_name)
        text_format(out, "%c%s", syntax == FLAGS_AS_LLVM ? '=' : ' ', flag->value_name);
}

void flags_help(const FlagTable *table, size_t column, Text *out)
{
    for (const Flag *flag = table->flags; flag < table->flags + table->count; flag++) {
        if (!flag->summary)
            continue;
        size_t start = out->length;
        append_usage(out, table->syntax, flag);
        help_end_line(out, start, column, flag->summary);
    }
}
