#include "tools/rrc/flags.h"

#include "tools/flags.h"
#include "tools/rrc/messages.h"

#define SWITCH(field) FLAG_SWITCH, offsetof(WrittenFlags, field), NULL
#define VALUE(field, name) FLAG_VALUE, offsetof(WrittenFlags, field), name
#define LIST(field, name) FLAG_LIST, offsetof(WrittenFlags, field), name

static const Flag compiler_flags[] = {
    {"output", VALUE(output, "FILE"), .summary = "Where to write; `-` is standard output",
     .letter = 'o'},
    {"emit", VALUE(emit, "STAGE"),
     .summary = "What to write; by default the extension says, or obj", .letter = 't'},
    {"from", VALUE(from, "STAGE"), .summary = "What the input is: rr, mlir or llvm-ir",
     .letter = 'x'},
    {"opt", VALUE(level, "LEVEL"),
     .summary = "none (0), default (1, 2), aggressive (3) or size (s)", .letter = 'O'},
    {"transform-script", LIST(scripts, "FILE[@ANCHOR]"),
     .summary = "A schedule for the entry or kernel anchor"},
    {"schedule-checks", VALUE(checks, "MODE"), .summary = "Dependence checks: on, strict or off"},
    {"no-schedules", SWITCH(ignore_schedules), .summary = "Compile as if there were no schedule"},
    {"budget", VALUE(budget, "SECONDS"),
     .summary = "How long tune searches and check waits; by default 60"},
    {"extent", VALUE(extent, "N"), .summary = "For each `?` in check and tune; by default 251"},
    {"package-name", VALUE(package_name, "NAME"),
     .summary = "The input is the root of this package"},
    {"package-root", VALUE(package_root, "DIR"), .summary = "The input is DIR/lib.rr"},
    {"target-triple", VALUE(triple, "TRIPLE"), .summary = "Compile for another machine"},
    {"target-cpu", VALUE(cpu, "CPU"),
     .summary = "By default the host's; with a triple, a generic one"},
    {"target-features", VALUE(features, "LIST"), .summary = "Such as +avx2,+fma"},
    {"relocation-mode", VALUE(relocation, "MODE"),
     .summary = "default, pic, static or dynamic-no-pic"},
    {"debug", SWITCH(debug), .summary = "Write DWARF line tables", .letter = 'g'},
    {"linker", VALUE(linker, "PATH"), .summary = "The C compiler that links; by default cc"},
    {"link-arg", LIST(link_arguments, "ARG"), .summary = "One more argument for it"},
    {"link-lib", LIST(link_libraries, "PATH"), .summary = "One more object or library"},
    {"allocator", VALUE(allocator, "NAME"),
     .summary = "default, or system for valgrind and sanitizers"},
    {"no-pack-record-members", SWITCH(keep_member_order),
     .summary = "Lay out members in source order"},
    {"nullary-variant-encoding", VALUE(nullary_encoding, "MODE"),
     .summary = "arch-dependent, arch-independent or boxed"},
    {"reuse-across-call", SWITCH(reuse_across_call),
     .summary = "Keep a freed box across a call, to reuse it"},
    {"depfile", VALUE(depfile, "FILE"), .summary = "Write a Make rule that names every file read"},
    {"color", VALUE(color, "WHEN"), .summary = "auto, always or never"},
    {"verify-each", SWITCH(verify_each),
     .summary = "Verify the IR and its ownership after every pass"},
    {"mlir-print-ir-after-all", SWITCH(print_after_all), .summary = "Show the IR after every pass"},
    {"help", SWITCH(help), .summary = "Show this text", .letter = 'h'},
    {"version", SWITCH(version), .summary = "Show the version", .letter = 'V'},

    /* These are accepted so that build scripts written for the original compiler work. */
    {"verbose", SWITCH(ignored), .summary = NULL, .letter = 'v'},
    {"no-closure-wpd", SWITCH(ignored), .summary = NULL},
    {"disable-backend-multithreading", SWITCH(ignored), .summary = NULL},
    {"disable-borrow-analysis", SWITCH(ignored), .summary = NULL},
    {"no-source-locations", SWITCH(ignored), .summary = NULL},
    {"polyffi-rust-path", VALUE(ignored_value, "PATH"), .summary = NULL},
    {"polyffi-libdir", VALUE(ignored_value, "DIR"), .summary = NULL},
    {"lto", VALUE(lto, "MODE"), .summary = NULL},
    {"codegen-units", VALUE(codegen_units, "N"), .summary = NULL},
    {"runtime-linkage", VALUE(runtime_linkage, "MODE"), .summary = NULL},
};

static const FlagTable table = {FLAGS_AS_GNU, compiler_flags, COUNT_OF(compiler_flags)};

/* Flags of the original compiler that this one does not have. */
static bool is_refused(Str name)
{
    return str_starts_with(name, "sancov") ||
           str_in_words(name, "scan-deps extern extern-src sanitizer builtin drop-order "
                              "variant-encoding fallback-vscale token-reuse-remarks "
                              "instrument-nonlinear-ffi instrument-coverage fuzzer");
}

static bool reject_unknown(const ParsedWord *word)
{
    if (is_refused(word->name))
        return complain("`--%.*s` is not supported by this compiler", STR_ARG(word->name));
    const char *meant = flags_suggest(&table, word->name).best;
    return meant && word->name.length > 1
               ? complain("unknown flag `%s`; did you mean `--%s`?", word->text, meant)
               : complain("unknown flag `%s`; see `rrc --help`", word->text);
}

bool written_flags_read(char **arguments, Arena *arena, WrittenFlags *written)
{
    FlagParser parser = {&table, arguments, written, .arena = arena};
    for (ParsedWord word; flags_next(&parser, &word);) {
        switch (word.kind) {
        case PARSED_INPUT:
            vec_push_in(arena, &written->inputs, word.text);
            written->plain_input_count += !parser.is_past_flags;
            break;
        case PARSED_FLAG:
            break;
        case PARSED_UNKNOWN_FLAG:
            return reject_unknown(&word);
        case PARSED_MISSING_VALUE:
            return complain("`%s` needs a value: %s", word.text, word.flag->value_name);
        case PARSED_BAD_SWITCH:
            return complain("`--%s` takes no value", word.flag->name);
        }
    }
    return true;
}

void compiler_help(Text *out)
{
    enum {
        SUMMARY_COLUMN = 40
    };
    text_append(
        out, "Compiles Reussir or MLIR to native code, under a schedule.\n\n"
             "Usage: rrc INPUT -o OUTPUT [flags]\n"
             "       rrc run INPUT [-- ARGS]       Compile, and run main\n"
             "       rrc check INPUT [flags]       Compare it with and without its schedules\n"
             "       rrc tune INPUT -o OUTPUT      Search the choices that a schedule leaves open\n"
             "       rrc explain INPUT [-o X.html] Show what each transform op does\n\n"
             "Stages: mlir, mlir-kernel, mlir-scheduled, mlir-llvm, c, llvm-ir, asm, obj,\n"
             "        staticlib, dynlib, executable, header, signatures\n\nFlags:\n");
    flags_help(&table, SUMMARY_COLUMN, out);
}
