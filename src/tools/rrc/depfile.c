#include "tools/rrc/depfile.h"

#include "tools/rrc/inputs.h"
#include "tools/rrc/messages.h"

#include <unistd.h>

/* make and ninja read most file names alike, but for a few no spelling suits both. */
typedef enum BuildTool {
    BUILD_TOOL_EITHER,
    BUILD_TOOL_MAKE,
    BUILD_TOOL_NINJA,
} BuildTool;

static BuildTool likely_build_tool(void)
{
    bool is_make_running = getenv("MAKELEVEL"), has_ninja_file = access("build.ninja", F_OK) == 0;
    return is_make_running == has_ninja_file ? BUILD_TOOL_EITHER
           : is_make_running                 ? BUILD_TOOL_MAKE
                                             : BUILD_TOOL_NINJA;
}

/* The characters that need a backslash. ninja keeps one before any but the first three. */
static const char *escaped_characters(BuildTool tool, bool is_target)
{
    if (tool == BUILD_TOOL_NINJA)
        return " #:";
    if (tool == BUILD_TOOL_EITHER)
        return is_target ? " #:\t*?;%" : " #:\t*?;|";
    return is_target ? " #:\t*?;%[" : " #:\t*?;|[";
}

static void append_path(Text *rule, const char *path, BuildTool tool, bool is_target)
{
    size_t backslashes = 0;
    for (const char *c = path; *c; c++) {
        /* make looks for a `;` twice, and each time halves the backslashes before it. */
        if (strchr(escaped_characters(tool, is_target), *c))
            text_append_repeated(rule, '\\', (backslashes + 1) * (*c == ';' ? 3 : 1));
        backslashes = *c == '\\' ? backslashes + 1 : 0;
        if (*c == '$')
            text_append(rule, "$$");
        else if (*c == '=' && is_target && tool != BUILD_TOOL_NINJA)
            text_append(rule, "$(strip =)");
        else
            text_append_char(rule, *c);
    }
}

/* make takes `out: a=b` for an assignment, unless another word comes first. `$<` is one that make
 * expands to nothing, and that ninja passes over. */
static void append_prerequisite(Text *rule, const char *path, BuildTool tool, bool is_first)
{
    text_append(rule, is_first && strchr(path, '=') ? " $< " : " ");
    text_append(rule, strchr("=+?!:", *path) ? "./" : "");
    append_path(rule, path, tool, false);
}

/* With an empty rule of its own, a file that has since been deleted does not stop make. ninja
 * refuses the rule unless it spells the file as the first did. */
static void append_empty_rule(Text *rules, const char *path, BuildTool tool)
{
    if (tool != BUILD_TOOL_MAKE && strpbrk(path, "=%|"))
        return;
    append_path(rules, path, tool, true);
    text_append(rules, ":\n");
}

static void append_rules(Text *rules, const CommandLine *line, Words inputs)
{
    BuildTool tool = likely_build_tool();
    size_t first = strcmp(line->input, "-") == 0 ? 1 : 0;
    append_path(rules, line->output, tool, true);
    text_append(rules, ":");
    for (size_t i = first; i < inputs.count; i++)
        append_prerequisite(rules, inputs.items[i], tool, i == first);
    text_append(rules, "\n");
    for (size_t i = 1; i < inputs.count; i++)
        append_empty_rule(rules, inputs.items[i], tool);
}

static bool fits_on_a_line(const char *path)
{
    return !strpbrk(path, "\r\n") ||
           complain("a depfile cannot name a file with a line break: `%s`", path);
}

bool write_depfile(const CommandLine *line, const Compilation *compilation)
{
    Words inputs = list_inputs(line, compilation);
    bool is_possible = fits_on_a_line(line->output);
    for (size_t i = 0; is_possible && i < inputs.count; i++)
        is_possible = fits_on_a_line(inputs.items[i]);
    Text rules = {0};
    append_rules(&rules, line, inputs);
    bool was_written = is_possible && write_file(line->depfile, text_str(&rules));
    text_free(&rules);
    vec_free(&inputs);
    return was_written;
}
