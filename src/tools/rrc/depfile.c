#include "tools/rrc/depfile.h"

#include "tools/rrc/inputs.h"

#include <unistd.h>

/* The two read most names alike. For a few, no spelling suits both. */
typedef enum Reader {
    READER_EITHER,
    READER_MAKE,
    READER_NINJA,
} Reader;

static Reader likely_reader(void)
{
    bool is_make_running = getenv("MAKELEVEL"), has_ninja_file = access("build.ninja", F_OK) == 0;
    return is_make_running == has_ninja_file ? READER_EITHER
           : is_make_running                 ? READER_MAKE
                                             : READER_NINJA;
}

/* The characters that need a backslash. ninja keeps one before any but the first three. */
static const char *escaped_characters(Reader reader, bool is_target)
{
    if (reader == READER_NINJA)
        return " #:";
    if (reader == READER_EITHER)
        return is_target ? " #:\t*?;%" : " #:\t*?;|";
    return is_target ? " #:\t*?;%[" : " #:\t*?;|[";
}

static void append_path(Text *rule, const char *path, Reader reader, bool is_target)
{
    size_t backslashes = 0;
    for (const char *c = path; *c; c++) {
        /* make looks for a `;` twice, and each time halves the backslashes before it. */
        if (strchr(escaped_characters(reader, is_target), *c))
            text_append_repeated(rule, '\\', (backslashes + 1) * (*c == ';' ? 3 : 1));
        backslashes = *c == '\\' ? backslashes + 1 : 0;
        if (*c == '$')
            text_append(rule, "$$");
        else if (*c == '=' && is_target && reader != READER_NINJA)
            text_append(rule, "$(strip =)");
        else
            text_append_char(rule, *c);
    }
}

/* make takes `out: a=b` for an assignment, unless another word comes first. `$<` is one that make
 * expands to nothing, and that ninja passes over. */
static void append_prerequisite(Text *rule, const char *path, Reader reader, bool is_first)
{
    text_append(rule, is_first && strchr(path, '=') ? " $< " : " ");
    text_append(rule, strchr("=+?!:", *path) ? "./" : "");
    append_path(rule, path, reader, false);
}

/* With an empty rule of its own, a file that has since been deleted does not stop make. ninja
 * refuses the rule unless it spells the file as the first did. */
static void append_empty_rule(Text *rules, const char *path, Reader reader)
{
    if (reader != READER_MAKE && strpbrk(path, "=%|"))
        return;
    append_path(rules, path, reader, true);
    text_append(rules, ":\n");
}

static void append_rules(Text *rules, const CompilerOptions *options, Words inputs)
{
    Reader reader = likely_reader();
    size_t first = strcmp(options->input, "-") == 0 ? 1 : 0;
    append_path(rules, options->output, reader, true);
    text_append(rules, ":");
    for (size_t i = first; i < inputs.count; i++)
        append_prerequisite(rules, inputs.items[i], reader, i == first);
    text_append(rules, "\n");
    for (size_t i = 1; i < inputs.count; i++)
        append_empty_rule(rules, inputs.items[i], reader);
}

static bool fits_on_a_line(const char *path)
{
    return !strpbrk(path, "\r\n") ||
           complain("a depfile cannot name a file with a line break: `%s`", path);
}

bool write_depfile(const Compilation *compilation)
{
    const CompilerOptions *options = compilation->options;
    Words inputs = list_inputs(compilation);
    bool is_possible = fits_on_a_line(options->output);
    for (size_t i = 0; is_possible && i < inputs.count; i++)
        is_possible = fits_on_a_line(inputs.items[i]);
    Text rules = {0};
    append_rules(&rules, options, inputs);
    bool was_written = is_possible && write_file(options->depfile, text_str(&rules));
    text_free(&rules);
    vec_free(&inputs);
    return was_written;
}
