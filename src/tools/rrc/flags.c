#include "tools/rrc/flags.h"

#include "tools/rrc/messages.h"

typedef struct Flag {
    const char *name;
    char letter;
    size_t field;
    const char *value_name; /* NULL for a switch. */
    const char *summary;    /* NULL for one that is accepted only so that old build scripts work. */
    bool repeats;
} Flag;

#define FIELD(name) offsetof(WrittenFlags, name)

static const Flag flags[] = {
    {"output", 'o', FIELD(output), "FILE", .summary = "Where to write; `-` is standard output"},
    {"emit", 't', FIELD(emit), "STAGE",
     .summary = "What to write; by default the extension says, or obj"},
    {"from", 'x', FIELD(from), "STAGE", .summary = "What the input is: rr, mlir or llvm-ir"},
    {"opt", 'O', FIELD(level), "LEVEL", .summary = "default, none, aggressive or size"},
    {"transform-script", 0, FIELD(scripts), "FILE[@ANCHOR]",
     "A schedule for the entry or kernel anchor", true},
    {"schedule-checks", 0, FIELD(checks), "MODE",
     .summary = "Dependence checks: on, strict or off"},
    {"no-schedules", 0, FIELD(ignore_schedules), .summary = "Compile as if there were no schedule"},
    {"budget", 0, FIELD(budget), "SECONDS",
     .summary = "How long tune searches and check waits; by default 60"},
    {"extent", 0, FIELD(extent), "N", .summary = "For each `?` in check and tune; by default 251"},
    {"package-name", 0, FIELD(package_name), "NAME",
     .summary = "The input is the root of this package"},
    {"package-root", 0, FIELD(package_root), "DIR", .summary = "The input is DIR/lib.rr"},
    {"target-triple", 0, FIELD(triple), "TRIPLE", .summary = "Compile for another machine"},
    {"target-cpu", 0, FIELD(cpu), "CPU",
     .summary = "By default the host's; with a triple, a generic one"},
    {"target-features", 0, FIELD(features), "LIST", .summary = "Such as +avx2,+fma"},
    {"relocation-mode", 0, FIELD(relocation), "MODE",
     .summary = "default, pic, static or dynamic-no-pic"},
    {"debug", 'g', FIELD(debug), .summary = "Write DWARF line tables"},
    {"linker", 0, FIELD(linker), "PATH", .summary = "The C compiler that links; by default cc"},
    {"link-arg", 0, FIELD(link_arguments), "ARG", "One more argument for it", true},
    {"link-lib", 0, FIELD(link_libraries), "PATH", "One more object or library", true},
    {"allocator", 0, FIELD(allocator), "NAME",
     .summary = "default, or system for valgrind and sanitizers"},
    {"no-pack-record-members", 0, FIELD(keep_member_order),
     .summary = "Lay out members in source order"},
    {"nullary-variant-encoding", 0, FIELD(nullary_encoding), "MODE",
     .summary = "arch-dependent, arch-independent or boxed"},
    {"reuse-across-call", 0, FIELD(reuse_across_call),
     .summary = "Keep a freed box across a call, to reuse it"},
    {"depfile", 0, FIELD(depfile), "FILE",
     .summary = "Write a Make rule that names every file read"},
    {"color", 0, FIELD(color), "WHEN", .summary = "auto, always or never"},
    {"verify-each", 0, FIELD(verify_each),
     .summary = "Verify the IR and its ownership after every pass"},
    {"mlir-print-ir-after-all", 0, FIELD(print_after_all),
     .summary = "Show the IR after every pass"},
    {"help", 'h', FIELD(help), .summary = "Show this text"},
    {"version", 'V', FIELD(version), .summary = "Show the version"},

    {"verbose", 'v', .field = FIELD(ignored)},
    {"no-closure-wpd", .field = FIELD(ignored)},
    {"disable-backend-multithreading", .field = FIELD(ignored)},
    {"disable-borrow-analysis", .field = FIELD(ignored)},
    {"no-source-locations", .field = FIELD(ignored)},
    {"polyffi-rust-path", 0, FIELD(ignored), .value_name = "PATH"},
    {"polyffi-libdir", 0, FIELD(ignored), .value_name = "DIR"},
    {"lto", 0, FIELD(lto), .value_name = "MODE"},
    {"codegen-units", 0, FIELD(codegen_units), .value_name = "N"},
    {"runtime-linkage", 0, FIELD(runtime_linkage), .value_name = "MODE"},
};

/* Flags of the original compiler that this one does not have. */
static bool is_refused(Str name)
{
    return str_starts_with(name, "sancov") ||
           str_in_words(name, "scan-deps extern extern-src sanitizer builtin drop-order "
                              "variant-encoding fallback-vscale token-reuse-remarks "
                              "instrument-nonlinear-ffi instrument-coverage fuzzer");
}

static bool reject_unknown(const char *argument, Str name)
{
    if (is_refused(name))
        return complain("`--%.*s` is not supported by this compiler", STR_ARG(name));
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        suggestion_consider(&suggestion, flags[i].name);
    return suggestion.best && name.length > 1
               ? complain("unknown flag `%s`; did you mean `--%s`?", argument, suggestion.best)
               : complain("unknown flag `%s`; see `rrc --help`", argument);
}

/* Splits `--name=value` or `-nvalue`. The value is NULL if none is attached. */
static Str split_flag(const char *argument, const char **value)
{
    bool is_long = argument[1] == '-';
    Str name = is_long ? (Str){argument + 2, strcspn(argument + 2, "=")} : (Str){argument + 1, 1};
    const char *rest = name.data + name.length;
    *value = *rest == '=' ? rest + 1 : *rest ? rest : NULL;
    return name;
}

/* Advances `*next` past the value, if that is a word of its own. */
static bool read_flag(char ***next, Arena *arena, WrittenFlags *written)
{
    const char *argument = *(*next)++, *value;
    Str name = split_flag(argument, &value);
    const Flag *flag = flags, *end = flags + COUNT_OF(flags);
    while (flag < end &&
           !(argument[1] == '-' ? str_is(name, flag->name) : name.data[0] == flag->letter))
        flag++;
    if (flag == end)
        return reject_unknown(argument, name);
    if (!flag->value_name && value)
        return complain("`--%s` takes no value", flag->name);
    if (flag->value_name && !value && !**next)
        return complain("`%s` needs a value: %s", argument, flag->value_name);
    if (!value)
        value = flag->value_name ? *(*next)++ : flag->name;
    void *field = (char *)written + flag->field;
    if (flag->repeats)
        vec_push_in(arena, (Words *)field, value);
    else
        *(const char **)field = value;
    return true;
}

bool flags_read(char **arguments, Arena *arena, WrittenFlags *written)
{
    bool flags_have_ended = false;
    while (*arguments) {
        const char *argument = *arguments;
        if (!flags_have_ended && strcmp(argument, "--") == 0) {
            flags_have_ended = true;
            arguments++;
        } else if (flags_have_ended || argument[0] != '-' || argument[1] == '\0') {
            vec_push_in(arena, &written->inputs, *arguments++);
        } else if (!read_flag(&arguments, arena, written)) {
            return false;
        }
    }
    return true;
}

void compiler_options_help(Text *out)
{
    enum {
        SUMMARY_COLUMN = 40
    };
    text_append(
        out, "Compiles Reussir or MLIR to native code, under a schedule.\n\n"
             "Usage: rrc INPUT -o OUTPUT [flags]\n"
             "       rrc run INPUT [flags]         Compile, and run #[main]\n"
             "       rrc check INPUT [flags]       Compare it with and without its schedules\n"
             "       rrc tune INPUT -o OUTPUT      Search the choices that a schedule leaves open\n"
             "       rrc explain INPUT [-o X.html] Show what each transform op does\n\n"
             "Stages: mlir, mlir-kernel, mlir-scheduled, mlir-llvm, c, llvm-ir, asm, obj,\n"
             "        staticlib, dynlib, executable\n\nFlags:\n");
    for (const Flag *flag = flags; flag->summary; flag++) {
        size_t start = out->length;
        if (flag->letter)
            text_format(out, "  -%c, ", flag->letter);
        text_format(out, "%s--%s %s", flag->letter ? "" : "      ", flag->name,
                    flag->value_name ? flag->value_name : "");
        text_format(out, "%*s%s\n", SUMMARY_COLUMN - (int)(out->length - start), "", flag->summary);
    }
}
