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
        diag_note(error, (Place){0}, "nothing here defines `%.*s`; the argument is named `%.*s`",
                  STR_ARG(name), STR_ARG(first_argument));
    return false;
}

static Str first_word(Str name)
{
    return str_split(&name, '.');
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
    if (str_equal(first_word(name), first_word(full)))
        return str_equal(last_word(name), last_word(full));
    while (full.length > name.length)
        str_split(&full, '.');
    return str_equal(full, name);
}

static size_t dot_count(const char *name)
{
    size_t count = 0;
    for (; *name; name++)
        count += *name == '.';
    return count;
}

/* The plainest namesake in the dialect of the op around it is the likeliest, then the nearest in
 * spelling. */
static const char *guess_op(const Parser *parser, Str name)
{
    context_load_ops(parser->context);
    RegistryList ops = context_list_sorted(parser->context, REGISTRY_OPS);
    Str dialect = first_word(str(parser->holder ? parser->holder : ""));
    Suggestion suggestion = {.word = name};
    const char *namesake = NULL;
    for (size_t i = 0; i < ops.count; i++) {
        Str other = str(ops.items[i].name);
        if (str_equal(first_word(other), dialect) && is_namesake(name, other))
            namesake =
                !namesake || dot_count(other.data) < dot_count(namesake) ? other.data : namesake;
        suggestion_consider(&suggestion, other.data);
    }
    return namesake ? namesake : suggestion.best;
}

/* `let x = ...` or `x = ...` */
static bool starts_assignment(const Parser *parser)
{
    Str word = parser->token.text;
    Lexeme next = lex_mlir(word.data + word.length, parser->end);
    return str_is(word, "let") || str_is(next.text, "=");
}

bool hint_at_op(Parser *parser, Str name)
{
    Diag *error = error_to_explain(parser);
    if (!error)
        return false;
    const char *guess = guess_op(parser, name);
    if (starts_assignment(parser))
        diag_note(error, (Place){0}, "name a result with a `%%` and no `let`: `%%name = ...`");
    else if (guess)
        diag_note(error, (Place){0}, "did you mean `%s`?", guess);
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
    if (dialect && dialect->explain_missing_types && !(current_op(parser)->traits & OPTIONAL_TYPES))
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

bool hint_with_example(Parser *parser, const OpDef *def)
{
    Diag *error = def->example ? error_to_explain(parser) : NULL;
    if (error)
        diag_note(error, (Place){0}, "this op is written like `%s %s`", def->name, def->example);
    return false;
}

bool hint_at_statement(Parser *parser)
{
    Diag *error = parser_at_prefix(parser, '!') ? error_to_explain(parser) : NULL;
    if (error)
        diag_note(error, (Place){0},
                  "only the top level of an MLIR file can define an alias; write the type in full");
    return false;
}
