#include "tools/opt/options.h"

#include "ir/printer.h"

typedef struct Flag {
    const char *name;
    size_t field;
    const char *value_name; /* NULL for a switch. Choices have bars between them. */
    const char *implied;    /* The value if none is written; NULL if one must be. */
    const char *summary;
    bool is_list; /* Each use adds to it. */
} Flag;

#define FIELD(name) offsetof(OptOptions, name)

static const Flag flags[] = {
    {"o", FIELD(output), "FILE", .summary = "Write there, not to standard output"},
    {"pass-pipeline", FIELD(pipeline_text), "TEXT",
     .summary = "Run passes, as in 'builtin.module(func.func(cse))'"},
    {"p", FIELD(pipeline_text), "TEXT", .summary = "Short for --pass-pipeline"},
    {"schedule-checks", FIELD(schedule_checks), "on|strict|off",
     .summary = "How loop transforms treat dependences"},
    {"split-input-file", FIELD(split_marker), "MARKER", "// -----",
     .summary = "Treat each piece of the input alone"},
    {"output-split-marker", FIELD(output_marker), "MARKER",
     .summary = "Write this between the pieces"},
    {"verify-diagnostics", FIELD(verify_diagnostics), "all|only-expected", "all",
     .summary = "Compare the diagnostics with the expected-* comments"},
    {"allow-unregistered-dialect", FIELD(allow_unregistered),
     .summary = "Accept ops, types and attributes of unknown dialects"},
    {"verify-each", FIELD(verify_each),
     .summary = "Verify after each pass (the default); if given, ownership too"},
    {"mlir-print-op-generic", FIELD(print_generic), .summary = "Print in generic form"},
    {"mlir-print-debuginfo", FIELD(print_locations), .summary = "Print locations"},
    {"mlir-print-local-scope", FIELD(print_local_scope), .summary = "Print no aliases"},
    {"mlir-print-skip-regions", FIELD(print_skip_regions),
     .summary = "Print {...} for each region"},
    {"mlir-print-ir-before", FIELD(print_before), "PASSES", .summary = "Show the IR before these",
     .is_list = true},
    {"mlir-print-ir-after", FIELD(print_after), "PASSES", .summary = "Show the IR after these",
     .is_list = true},
    {"mlir-print-ir-before-all", FIELD(print_before_all), .summary = "Show it before every pass"},
    {"mlir-print-ir-after-all", FIELD(print_after_all), .summary = "Show it after every pass"},
    {"mlir-print-ir-after-change", FIELD(print_after_change),
     .summary = "But only if the pass changed it"},
    {"mlir-print-ir-after-failure", FIELD(print_after_failure),
     .summary = "Show it after a pass that fails"},
    {"mlir-print-ir-module-scope", FIELD(print_module_scope),
     .summary = "Show the whole module each time"},
    {"transform-trace", FIELD(transform_trace), .summary = "Show what each transform op does"},
    {"mlir-timing", FIELD(timing), .summary = "Report the time that each pass took"},
    {"mlir-disable-threading", FIELD(ignored), .summary = "No effect: there is one thread"},
    {"mlir-print-assume-verified", FIELD(ignored),
     .summary = "No effect: nothing is verified twice"},
    {"mlir-print-op-on-diagnostic", FIELD(ignored),
     .summary = "No effect: an error shows its source line"},
    {"show-dialects", FIELD(show_dialects), .summary = "List the dialects"},
    {"list-ops", FIELD(list_ops), .summary = "List the ops"},
    {"op-reference", FIELD(op_reference), .summary = "Describe every op, in Markdown"},
    {"help", FIELD(help), .summary = "Show this text"},
    {"h", FIELD(help), .summary = "Short for --help"},
    {"version", FIELD(version), .summary = "Show the version"},
};

typedef struct FlagReader {
    Context *context;
    OptOptions *options;
    char **next;
    bool has_pass_flags;
    bool is_past_flags; /* After `--`. */
} FlagReader;

static bool reject(const FlagReader *reader, const char *name, const char *problem)
{
    error_at(reader->context, UNKNOWN_LOCATION, "for the --%s option: %s", name, problem);
    return false;
}

static bool check_choice(const FlagReader *reader, const Flag *flag, const char *value)
{
    bool is_allowed = !strchr(flag->value_name, '|');
    for (Str rest = str(flag->value_name); rest.length != 0;)
        is_allowed |= str_is(str_split(&rest, '|'), value);
    return is_allowed || reject(reader, flag->name,
                                arena_format(context_arena(reader->context),
                                             "'%s' is not one of %s", value, flag->value_name));
}

/* `value` is what follows the `=`, or NULL. */
static bool read_flag(FlagReader *reader, const Flag *flag, const char *value)
{
    void *field = (char *)reader->options + flag->field;
    reader->options->verify_ownership |= field == &reader->options->verify_each;
    if (!flag->value_name)
        return str_to_bool(str(value ? value : "true"), field) ||
               reject(reader, flag->name, "expected true or false");
    if (!value)
        value = flag->implied ? flag->implied : *reader->next ? *reader->next++ : NULL;
    if (!value)
        return reject(reader, flag->name, "requires a value");
    const char **text = field;
    *text = flag->is_list && *text
                ? arena_format(context_arena(reader->context), "%s,%s", *text, value)
                : value;
    return check_choice(reader, flag, value);
}

static bool reject_unknown(const FlagReader *reader, const char *argument, Str name)
{
    Suggestion suggestion = {.word = name};
    RegistryList passes = context_list(reader->context, REGISTRY_PASSES);
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        suggestion_consider(&suggestion, flags[i].name);
    for (size_t i = 0; i < passes.count; i++)
        suggestion_consider(&suggestion, passes.items[i].name);
    Diag *error = error_at(reader->context, UNKNOWN_LOCATION,
                           "Unknown command line argument '%s'.  Try: 'rrc-opt --help'", argument);
    if (suggestion.best)
        diag_note(error, (Place){0}, "did you mean '--%s'?", suggestion.best);
    return false;
}

static bool read_argument(FlagReader *reader, const char *argument)
{
    if (!reader->is_past_flags && strcmp(argument, "--") == 0) {
        reader->is_past_flags = true;
        return true;
    }
    if (reader->is_past_flags || argument[0] != '-' || argument[1] == '\0') {
        if (reader->options->input) {
            error_at(reader->context, UNKNOWN_LOCATION, "more than one input file: '%s'", argument);
            return false;
        }
        reader->options->input = argument;
        return true;
    }
    Str rest = str(argument + (argument[1] == '-' ? 2 : 1)), name = str_split(&rest, '=');
    const char *value = name.data[name.length] == '=' ? name.data + name.length + 1 : NULL;
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (str_is(name, flags[i].name))
            return read_flag(reader, &flags[i], value);
    }
    const Pass *pass = pass_find(reader->context, name);
    reader->has_pass_flags = true;
    return pass ? pipeline_add_pass(reader->options->pipeline, pass, rest)
                : reject_unknown(reader, argument, name);
}

static bool check_pass_names(const FlagReader *reader, const char *flag, const char *list)
{
    for (Str rest = str(list ? list : ""); rest.length != 0;) {
        Str name = str_split(&rest, ',');
        if (!pass_find(reader->context, name))
            return reject(reader, flag,
                          arena_format(context_arena(reader->context), "no pass is named '%.*s'",
                                       STR_ARG(name)));
    }
    return true;
}

bool opt_options_read(Context *context, char **arguments, OptOptions *options)
{
    *options = (OptOptions){.output = "-",
                            .output_marker = "// -----",
                            .verify_each = true,
                            .pipeline = pipeline_create(context, "builtin.module")};
    FlagReader reader = {context, options, .next = arguments};
    while (*reader.next) {
        if (!read_argument(&reader, *reader.next++))
            return false;
    }
    if (!check_pass_names(&reader, "mlir-print-ir-before", options->print_before) ||
        !check_pass_names(&reader, "mlir-print-ir-after", options->print_after))
        return false;
    options->verify_ownership &= options->verify_each;
    if (!options->input)
        options->input = "-";
    if (options->split_marker && !*options->split_marker)
        options->split_marker = NULL;
    if (!options->pipeline_text)
        return true;
    if (reader.has_pass_flags)
        return reject(&reader, "pass-pipeline", "can't be used with individual pass options");
    options->pipeline = pipeline_parse(context, str(options->pipeline_text));
    return options->pipeline != NULL;
}

unsigned opt_print_flags(const OptOptions *options)
{
    return (options->print_generic ? PRINT_GENERIC : 0) |
           (options->print_locations ? PRINT_LOCATIONS : 0) |
           (options->print_local_scope ? PRINT_LOCAL_SCOPE : 0) |
           (options->print_skip_regions ? PRINT_SKIP_REGIONS : 0);
}

static void help_line(Text *out, const char *prefix, const char *name, const char *value,
                      const char *summary)
{
    enum {
        SUMMARY_COLUMN = 42
    };
    size_t start = out->length;
    text_format(out, "%s%s%s%s", prefix, name, value ? "=" : "", value ? value : "");
    text_append_repeated(out, ' ', SUMMARY_COLUMN - MIN(out->length - start, SUMMARY_COLUMN - 1));
    text_format(out, "%s\n", summary ? summary : "");
}

void opt_options_help(Context *context, Text *out)
{
    static const char *const kinds[] = {
        [OPTION_INTEGER] = "N", [OPTION_TEXT] = "TEXT", [OPTION_LIST] = "A,B"};
    text_append(out, "Runs passes and schedules on MLIR text.\n\n"
                     "USAGE: rrc-opt [options] [passes] [input file]\n\nOPTIONS:\n");
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        help_line(out, flags[i].name[1] ? "  --" : "  -", flags[i].name, flags[i].value_name,
                  flags[i].summary);
    text_append(out, "\nPASSES, as in --cse or --canonicalize='top-down max-iterations=2':\n");
    RegistryList passes = context_list_sorted(context, REGISTRY_PASSES);
    for (size_t i = 0; i < passes.count; i++) {
        const Pass *pass = passes.items[i].item;
        help_line(out, "  --", pass->name, NULL, pass->summary);
        for (const PassOption *option = pass->options; option && option->name; option++)
            help_line(out, "      ", option->name, kinds[option->kind], option->summary);
    }
}
