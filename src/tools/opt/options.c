#include "tools/opt/options.h"

#include "tools/flags.h"
#include "transform/interpreter/interpreter.h"

/* What the flags say. Most fill in the command line directly; the rest need interpreting. */
typedef struct OptFlags {
    OptCommandLine line;
    const char *pipeline_text, *schedule_checks, *verify_diagnostics;
    Words print_before, print_after; /* Each word is pass names, with commas between. */
    bool allow_unregistered;
    bool print_generic, print_locations, print_local_scope, print_skip_regions;
    bool has_pass_flags, ignored;
} OptFlags;

#define SWITCH(field) FLAG_SWITCH, offsetof(OptFlags, field), NULL
#define VALUE(field, name) FLAG_VALUE, offsetof(OptFlags, field), name
#define LIST(field, name) FLAG_LIST, offsetof(OptFlags, field), name

/* A value's name with bars in it lists the choices. */
static const Flag opt_flags[] = {
    {"o", VALUE(line.output, "FILE"), .summary = "Write there, not to standard output"},
    {"pass-pipeline", VALUE(pipeline_text, "TEXT"),
     .summary = "Run passes, as in 'builtin.module(func.func(cse))'"},
    {"p", VALUE(pipeline_text, "TEXT"), .summary = "Short for --pass-pipeline"},
    {"schedule-checks", VALUE(schedule_checks, "on|strict|off"),
     .summary = "How loop transforms treat dependences"},
    {"split-input-file", VALUE(line.optimize.split_marker, "MARKER"),
     .summary = "Treat each piece of the input alone", .implied = "// -----"},
    {"output-split-marker", VALUE(line.optimize.output_marker, "MARKER"),
     .summary = "Write this between the pieces"},
    {"verify-diagnostics", VALUE(verify_diagnostics, "all|only-expected"),
     .summary = "Compare the diagnostics with the expected-* comments", .implied = "all"},
    {"allow-unregistered-dialect", SWITCH(allow_unregistered),
     .summary = "Accept ops, types and attributes of unknown dialects"},
    {"verify-each", SWITCH(line.optimize.verify_each),
     .summary = "Verify after each pass (the default); if given, ownership too"},
    {"mlir-print-op-generic", SWITCH(print_generic), .summary = "Print in generic form"},
    {"mlir-print-debuginfo", SWITCH(print_locations), .summary = "Print locations"},
    {"mlir-print-local-scope", SWITCH(print_local_scope), .summary = "Print no aliases"},
    {"mlir-print-skip-regions", SWITCH(print_skip_regions),
     .summary = "Print {...} for each region"},
    {"mlir-print-ir-before", LIST(print_before, "PASSES"), .summary = "Show the IR before these"},
    {"mlir-print-ir-after", LIST(print_after, "PASSES"), .summary = "Show the IR after these"},
    {"mlir-print-ir-before-all", SWITCH(line.optimize.dump_before.has_all),
     .summary = "Show it before every pass"},
    {"mlir-print-ir-after-all", SWITCH(line.optimize.dump_after.has_all),
     .summary = "Show it after every pass"},
    {"mlir-print-ir-after-change", SWITCH(line.optimize.dump_only_changes),
     .summary = "But only if the pass changed it"},
    {"mlir-print-ir-after-failure", SWITCH(line.optimize.dump_only_failures),
     .summary = "Show it after a pass that fails"},
    {"mlir-print-ir-module-scope", SWITCH(line.optimize.dump_whole_module),
     .summary = "Show the whole module each time"},
    {"transform-trace", SWITCH(line.optimize.transform_trace),
     .summary = "Show what each transform op does"},
    {"mlir-timing", SWITCH(line.optimize.timing), .summary = "Report the time that each pass took"},
    {"mlir-disable-threading", SWITCH(ignored), .summary = "No effect: there is one thread"},
    {"mlir-print-assume-verified", SWITCH(ignored),
     .summary = "No effect: nothing is verified twice"},
    {"mlir-print-op-on-diagnostic", SWITCH(ignored),
     .summary = "No effect: an error shows its source line"},
    {"show-dialects", SWITCH(line.show_dialects), .summary = "List the dialects"},
    {"list-ops", SWITCH(line.list_ops), .summary = "List the ops"},
    {"op-reference", SWITCH(line.op_reference), .summary = "Describe every op, in Markdown"},
    {"help", SWITCH(line.help), .summary = "Show this text"},
    {"h", SWITCH(line.help), .summary = "Short for --help"},
    {"version", SWITCH(line.version), .summary = "Show the version"},
};

static const FlagTable table = {FLAGS_AS_LLVM, opt_flags, COUNT_OF(opt_flags)};

/* ---- Reading the words ---- */

static bool reject(Context *context, const char *flag, const char *problem)
{
    error_at(context, UNKNOWN_LOCATION, "for the --%s option: %s", flag, problem);
    return false;
}

static bool check_choice(Context *context, const Flag *flag, const char *value)
{
    if (!flag->value_name || !strchr(flag->value_name, '|'))
        return true;
    for (Str rest = str(flag->value_name); rest.length != 0;) {
        if (str_is(str_split(&rest, '|'), value))
            return true;
    }
    return reject(
        context, flag->name,
        arena_format(context_arena(context), "'%s' is not one of %s", value, flag->value_name));
}

static bool reject_unknown(Context *context, const ParsedWord *word)
{
    Suggestion suggestion = flags_suggest(&table, word->name);
    RegistryList passes = context_list(context, REGISTRY_PASSES);
    for (size_t i = 0; i < passes.count; i++)
        suggestion_consider(&suggestion, passes.items[i].name);
    Diag *error =
        error_at(context, UNKNOWN_LOCATION,
                 "Unknown command line argument '%s'.  Try: 'rrc-opt --help'", word->text);
    if (suggestion.best)
        diag_note(error, (Place){0}, "did you mean '--%s'?", suggestion.best);
    return false;
}

/* Every pass is a flag too, and its value is the pass's options. */
static bool add_pass(Context *context, const ParsedWord *word, OptFlags *flags)
{
    const Pass *pass = pass_find(context, word->name);
    flags->has_pass_flags = true;
    return pass ? pipeline_add_pass(flags->line.optimize.pipeline, pass,
                                    str(word->value ? word->value : ""))
                : reject_unknown(context, word);
}

static bool set_input(Context *context, const char *path, OptCommandLine *line)
{
    if (line->input) {
        error_at(context, UNKNOWN_LOCATION, "more than one input file: '%s'", path);
        return false;
    }
    line->input = path;
    return true;
}

static bool take_word(Context *context, const ParsedWord *word, OptFlags *flags)
{
    OptimizeOptions *options = &flags->line.optimize;
    switch (word->kind) {
    case PARSED_INPUT:
        return set_input(context, word->text, &flags->line);
    case PARSED_UNKNOWN_FLAG:
        return add_pass(context, word, flags);
    case PARSED_MISSING_VALUE:
        return reject(context, word->flag->name, "requires a value");
    case PARSED_BAD_SWITCH:
        return reject(context, word->flag->name, "expected true or false");
    case PARSED_FLAG:
        break;
    }
    /* Only if the flag is written out: a test of one pass need not release its boxes. */
    if (word->flag->field == offsetof(OptFlags, line.optimize.verify_each))
        options->verify_ownership = options->verify_each;
    return check_choice(context, word->flag, word->value);
}

/* ---- What they mean ---- */

static bool find_passes(Context *context, const char *flag, Words lists, PassFilter *filter)
{
    Arena *arena = context_arena(context);
    for (size_t i = 0; i < lists.count; i++) {
        for (Str rest = str(lists.items[i]); rest.length != 0;) {
            Str name = str_split(&rest, ',');
            const Pass *pass = pass_find(context, name);
            if (!pass)
                return reject(context, flag,
                              arena_format(arena, "no pass is named '%.*s'", STR_ARG(name)));
            vec_push_in(arena, &filter->passes, pass);
        }
    }
    return true;
}

static bool parse_pipeline_text(Context *context, const OptFlags *flags, OptimizeOptions *options)
{
    if (flags->has_pass_flags)
        return reject(context, "pass-pipeline", "can't be used with individual pass options");
    options->pipeline = pipeline_parse(context, str(flags->pipeline_text));
    return options->pipeline != NULL;
}

static const char *unless_empty(const char *text)
{
    return text && *text ? text : NULL;
}

static bool interpret_flags(Context *context, const OptFlags *flags, OptCommandLine *line)
{
    *line = flags->line;
    line->input = line->input ? line->input : "-";
    OptimizeOptions *options = &line->optimize;
    options->split_marker = unless_empty(options->split_marker);
    options->output_marker = unless_empty(options->output_marker);
    options->print_flags = (flags->print_generic ? PRINT_GENERIC : 0) |
                           (flags->print_locations ? PRINT_LOCATIONS : 0) |
                           (flags->print_local_scope ? PRINT_LOCAL_SCOPE : 0) |
                           (flags->print_skip_regions ? PRINT_SKIP_REGIONS : 0);
    if (flags->verify_diagnostics)
        options->diagnostic_check = strcmp(flags->verify_diagnostics, "all") == 0
                                        ? DIAGNOSTICS_ALL_EXPECTED
                                        : DIAGNOSTICS_ONLY_EXPECTED;
    context_settings(context)->allow_unregistered_dialects = flags->allow_unregistered;
    const char *checks = flags->schedule_checks;
    return (!checks || schedule_checks_parse(str(checks), &schedule_settings(context)->checks)) &&
           find_passes(context, "mlir-print-ir-before", flags->print_before,
                       &options->dump_before) &&
           find_passes(context, "mlir-print-ir-after", flags->print_after, &options->dump_after) &&
           (!flags->pipeline_text || parse_pipeline_text(context, flags, options));
}

bool opt_command_line_read(Context *context, char **arguments, OptCommandLine *line)
{
    OptFlags flags = {.line = {.output = "-",
                               .optimize = {.client = line->optimize.client,
                                            .pipeline = pipeline_create(context, "builtin.module"),
                                            .verify_each = true,
                                            .output_marker = "// -----"}}};
    FlagParser parser = {&table, arguments, &flags, .arena = context_arena(context)};
    for (ParsedWord word; flags_next(&parser, &word);) {
        if (!take_word(context, &word, &flags))
            return false;
    }
    return interpret_flags(context, &flags, line);
}

/* ---- Help ---- */

enum {
    SUMMARY_COLUMN = 42,
};

static void describe_pass(const Pass *pass, Text *out)
{
    static const char *const values[] = {[OPTION_FLAG] = "",
                                         [OPTION_INTEGER] = "=N",
                                         [OPTION_TEXT] = "=TEXT",
                                         [OPTION_LIST] = "=A,B"};
    size_t start = out->length;
    text_format(out, "  --%s", pass->name);
    help_end_line(out, start, SUMMARY_COLUMN, pass->summary);
    for (const PassOption *option = pass->options; option && option->name; option++) {
        start = out->length;
        text_format(out, "      %s%s", option->name, values[option->kind]);
        help_end_line(out, start, SUMMARY_COLUMN, option->summary);
    }
}

void opt_help(Context *context, Text *out)
{
    text_append(out, "Runs passes and schedules on MLIR text.\n\n"
                     "USAGE: rrc-opt [options] [passes] [input file]\n\nOPTIONS:\n");
    flags_help(&table, SUMMARY_COLUMN, out);
    text_append(out, "\nPASSES, as in --cse or --canonicalize='top-down max-iterations=2':\n");
    RegistryList passes = context_list_sorted(context, REGISTRY_PASSES);
    for (size_t i = 0; i < passes.count; i++)
        describe_pass(passes.items[i].item, out);
}
