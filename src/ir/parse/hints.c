/* Notes that say what to write instead, for the syntax errors that a newcomer makes most. */
#include "ir/parse/state.h"

/* NULL if it is to get no note, or has one already. */
static Diag *error_to_explain(const Parser *parser)
{
    Diag *error = context_settings(parser->context)->suggests_fixes ? parser->fresh_error : NULL;
    return error && error->notes.count == 0 ? error : NULL;
}

/* The op whose own syntax is being read, or NULL. */
static const OpInfo *current_op(const Parser *parser)
{
    return parser->custom_op ? op_info_find(parser->context, str(parser->custom_op)) : NULL;
}

bool hint_at_value(Parser *parser, Str name, Str first_argument)
{
    Diag *error = error_to_explain(parser);
    if (!error)
        return false;
    Suggestion suggestion = {.word = str_drop(name, 1)};
    for (const NameBinding *other = parser->latest_binding; other; other = other->older) {
        if (other->name.data[0] == '%' && other->defined_at.source != 0 &&
            !str_equal(other->name, name))
            suggestion_consider(&suggestion,
                                context_intern(parser->context, str_drop(other->name, 1)));
    }
    if (suggestion.best)
        diag_note(error, (Place){0}, "did you mean `%%%s`?", suggestion.best);
    else if (first_argument.length != 0)
        diag_note(error, (Place){0}, "did you mean the argument, which is named `%.*s`?",
                  STR_ARG(first_argument));
    return false;
}

/* What follows the last dot. */
static Str last_word(Str name)
{
    Str word = name;
    while (name.length != 0)
        word = str_split(&name, '.');
    return word;
}

/* Whether `name` is `full` without its start, as `rrc.tile` is, or with another middle. */
static bool is_namesake(Str name, Str full)
{
    Str name_rest = name, full_rest = full;
    if (str_equal(str_split(&name_rest, '.'), str_split(&full_rest, '.')))
        return str_equal(last_word(name), last_word(full));
    while (full_rest.length > name.length)
        str_split(&full_rest, '.');
    return str_equal(full_rest, name);
}

bool hint_at_op(Parser *parser, Str name)
{
    Diag *error = error_to_explain(parser);
    if (!error)
        return false;
    RegistryList ops = context_list(parser->context, REGISTRY_OPS);
    Suggestion suggestion = {.word = name};
    const char *namesake = NULL;
    for (size_t i = 0; i < ops.count; i++) {
        suggestion_consider(&suggestion, ops.items[i].name);
        if (is_namesake(name, str(ops.items[i].name)))
            namesake = ops.items[i].name;
    }
    if (namesake || suggestion.best)
        diag_note(error, (Place){0}, "did you mean `%s`?", namesake ? namesake : suggestion.best);
    return false;
}

/* Of the dialect's types without parameters, the first that has `word` in its name, or else the
 * first of all. */
static const TypeDef *guess_type(const Dialect *dialect, const char *word)
{
    const TypeDef *guess = NULL;
    for (const TypeDef *const *def = dialect->types; def && *def; def++) {
        if (!(*def)->parse && strstr((*def)->name + strlen(dialect->name), word))
            return *def;
        if (!(*def)->parse && !guess)
            guess = *def;
    }
    return guess;
}

/* The dialect of the current op, which may belong to an extension of it. */
static const Dialect *current_dialect(const Parser *parser)
{
    const OpInfo *op = current_op(parser);
    return op ? context_find_dialect(parser->context, str(op->dialect->name)) : NULL;
}

bool hint_at_type(Parser *parser, Str alias)
{
    Diag *error = error_to_explain(parser);
    const Dialect *dialect = error && alias.data[0] == '!' ? current_dialect(parser) : NULL;
    const TypeDef *guess =
        dialect ? guess_type(dialect, context_intern(parser->context, str_drop(alias, 1))) : NULL;
    if (guess)
        diag_note(error, (Place){0}, "write the type in full, such as `!%s`%s", guess->name,
                  current_op(parser)->traits & OPTIONAL_TYPES
                      ? ", or leave out all of this op's types"
                      : "");
    return false;
}

bool hint_at_token(Parser *parser, const char *missing)
{
    Diag *error = str_in_words(str(missing), ": ->") ? error_to_explain(parser) : NULL;
    const Dialect *dialect = error ? current_dialect(parser) : NULL;
    if (dialect && dialect->explain_missing_types)
        dialect->explain_missing_types(error, current_op(parser)->def);
    return false;
}

bool hint_at_character(Parser *parser, char unexpected)
{
    Diag *error = unexpected == ';' ? error_to_explain(parser) : NULL;
    if (error)
        diag_note(error, (Place){0}, "an op ends without a `;`");
    return false;
}

bool hint_at_string(Parser *parser, Lexeme found)
{
    Str word = str_drop(found.text, str_starts_with(found.text, "%"));
    Diag *error = word.length != 0 && is_letter(word.data[0]) ? error_to_explain(parser) : NULL;
    if (error)
        diag_note(error, (Place){0}, "write the name in quotes: `\"%.*s\"`", STR_ARG(word));
    return false;
}
