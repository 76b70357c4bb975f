#include "tools/rrc/options.h"

#include "frontend/frontend.h"
#include "tools/rrc/flags.h"
#include "tools/rrc/messages.h"
#include "transform/interpreter/interpreter.h"

#include <sys/stat.h>
#include <unistd.h>

enum {
    DEFAULT_BUDGET_SECONDS = 60,
    DEFAULT_EXTENT = 251, /* A prime, so that every tile leaves a remainder. */
};

/* Otherwise the default runtime calls malloc too. See configure.ac. */
#ifdef WITHOUT_C11_THREADS
static const bool has_page_allocator = false;
#else
static const bool has_page_allocator = true;
#endif

static const char *const command_names[] = {
    [COMMAND_RUN] = "run",
    [COMMAND_CHECK] = "check",
    [COMMAND_TUNE] = "tune",
    [COMMAND_EXPLAIN] = "explain",
};

/* ---- Stages ---- */

/* Of the original compiler. */
#define MISSING_STAGES "hir mir rri"

static const struct {
    const char *name, *extensions;
} stages[] = {
    [STAGE_SOURCE] = {"rr", "rr"},
    [STAGE_MLIR] = {"mlir", "mlir"},
    [STAGE_HEADER] = {"header", "h hpp"},
    [STAGE_SIGNATURES] = {"signatures", "json"},
    [STAGE_MLIR_KERNEL] = {"mlir-kernel", "mlir-kernel"},
    [STAGE_MLIR_SCHEDULED] = {"mlir-scheduled", "mlir-scheduled"},
    [STAGE_MLIR_LLVM] = {"mlir-llvm", "mlir-llvm"},
    [STAGE_C] = {"c", "c"},
    [STAGE_LLVM_IR] = {"llvm-ir", "ll"},
    [STAGE_ASSEMBLY] = {"asm", "s"},
    [STAGE_OBJECT] = {"obj", "o"},
    [STAGE_STATIC_LIBRARY] = {"staticlib", "a lib"},
    [STAGE_DYNAMIC_LIBRARY] = {"dynlib", "so dylib dll"},
    [STAGE_EXECUTABLE] = {"executable", "exe"},
};

/* The stage that `name` gives, or else the extension of `path`. If neither does, it stays as it is.
 */
static bool choose_stage(const char *name, const char *path, Stage *stage, bool *was_found)
{
    if (name ? str_in_words(str(name), MISSING_STAGES) : path_has_extension(path, MISSING_STAGES))
        return complain("the stage `%s` is not supported by this compiler",
                        name ? name : strrchr(path, '.') + 1);
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        *was_found = name ? strcmp(name, stages[i].name) == 0
                          : path_has_extension(path, stages[i].extensions);
        if (*was_found) {
            *stage = (Stage)i;
            return true;
        }
    }
    return !name || complain("unknown stage `%s`; see `rrc --help`", name);
}

static bool read_input_stage(const WrittenFlags *flags, CommandLine *line)
{
    bool was_found = false;
    if (!choose_stage(flags->from, line->input, &line->compile.from, &was_found))
        return false;
    if (!was_found && strcmp(line->input, "-") != 0)
        return complain("cannot infer the input stage of `%s`; pass --from", line->input);
    Stage from = line->compile.from;
    return from == STAGE_SOURCE || from == STAGE_MLIR || from == STAGE_LLVM_IR ||
           complain("`%s` is an output-only stage; it cannot be read as input", stages[from].name);
}

static bool read_output_stage(const WrittenFlags *flags, CommandLine *line)
{
    bool was_found;
    line->compile.to = STAGE_OBJECT;
    if (!choose_stage(flags->emit, line->output, &line->compile.to, &was_found))
        return false;
    line->is_object_by_default = !was_found && !str_starts_with(str(line->output), "/dev/");
    const char *name = stages[line->compile.to].name;
    if (line->compile.to == STAGE_SOURCE)
        return complain("`rr` is the source input, not an emittable stage");
    if (line->compile.to < line->compile.from)
        return complain("cannot emit `%s` from a `%s` input: the pipeline only runs forward", name,
                        stages[line->compile.from].name);
    if (line->compile.to >= STAGE_OBJECT && strcmp(line->output, "-") == 0)
        return complain("cannot write `%s` to stdout; give a file path with -o", name);
    if (line->compile.to == STAGE_DYNAMIC_LIBRARY && line->compile.from != STAGE_SOURCE)
        return complain(
            "a `dynlib` has just the source's exports and trampolines, so it needs an `rr` input");
    const char *link_flag = flags->linker                 ? "linker"
                            : flags->link_arguments.count ? "link-arg"
                            : flags->link_libraries.count ? "link-lib"
                                                          : NULL;
    return line->compile.to >= STAGE_DYNAMIC_LIBRARY || !link_flag ||
           complain("--%s applies to `executable` and `dynlib`, not `%s`", link_flag, name);
}

/* ---- Files ---- */

/* A first word that names no file was most likely meant as a command. */
static bool is_unknown_command(const WrittenFlags *flags, const CommandLine *line)
{
    return line->command == COMMAND_BUILD && flags->inputs.count != 0 && !flags->from &&
           !strpbrk(flags->inputs.items[0], "./-") && access(flags->inputs.items[0], F_OK) != 0;
}

/* What follows `--` is the program's, except for an input that has not been named before it. */
static void take_arguments(WrittenFlags *flags, CommandLine *line)
{
    size_t first = MAX(flags->plain_input_count, flags->package_root ? 0 : 1);
    for (size_t i = first; i < flags->inputs.count; i++)
        vec_push_in(&line->arena, &line->arguments, flags->inputs.items[i]);
    flags->inputs.count -= line->arguments.count;
}

static bool read_input(const WrittenFlags *flags, CommandLine *line)
{
    const char *problem =
        flags->package_name ? frontend_check_package_name(flags->package_name) : NULL;
    if (flags->package_root && !flags->package_name)
        return complain("--package-root requires --package-name");
    if (problem)
        return complain("invalid --package-name `%s`: %s", flags->package_name, problem);
    if (flags->package_root && flags->inputs.count != 0)
        return complain("--package-root takes the place of an input file; give only one of them");
    if (is_unknown_command(flags, line))
        return complain("`%s` is neither a file nor one of the commands run, check, tune and "
                        "explain; see `rrc --help`",
                        flags->inputs.items[0]);
    if (flags->inputs.count > 1)
        return complain("more than one input file: `%s` and `%s`%s", flags->inputs.items[0],
                        flags->inputs.items[1],
                        line->command == COMMAND_RUN
                            ? "\nnote: a program's arguments follow `--`: rrc run FILE -- ARGS"
                            : "");
    if (!flags->package_root && flags->inputs.count == 0)
        return complain("no input file (or --package-root/--package-name) given");
    line->compile.package_name = flags->package_name;
    line->input = flags->package_root ? arena_format(&line->arena, "%s/lib.rr", flags->package_root)
                                      : flags->inputs.items[0];
    return read_input_stage(flags, line);
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool spares_file(const char *output, const char *input)
{
    return !output || !is_same_file(output, input) ||
           complain("the output `%s` would overwrite the input", output);
}

static bool read_output(const WrittenFlags *flags, CommandLine *line)
{
    line->output = flags->output;
    if (!spares_file(flags->output, line->input))
        return false;
    if (flags->output && flags->depfile && strcmp(flags->output, "-") != 0 &&
        (strcmp(flags->output, flags->depfile) == 0 || is_same_file(flags->output, flags->depfile)))
        return complain("-o and --depfile both name `%s`", flags->output);
    if (line->command == COMMAND_BUILD)
        return flags->output ? read_output_stage(flags, line)
                             : complain("no output file given; pass -o");

    const char *command = command_names[line->command];
    line->compile.to = line->command == COMMAND_EXPLAIN ? STAGE_MLIR_SCHEDULED : STAGE_EXECUTABLE;
    if (line->command <= COMMAND_CHECK && (flags->output || flags->emit || flags->depfile))
        return complain("`rrc %s` writes no file, so it takes no -o, --emit or --depfile", command);
    if (flags->emit || flags->depfile)
        return complain("`rrc %s` takes no --emit or --depfile", command);
    return line->command == COMMAND_RUN ||
           (line->compile.from != STAGE_LLVM_IR && !flags->ignore_schedules) ||
           complain("`rrc %s` is about schedules, so it takes neither LLVM IR nor --no-schedules",
                    command);
}

/* ---- The other flags ---- */

static bool complain_of_choice(const char *what, const char *value, const char *words)
{
    return complain("unknown %s `%s`\nnote: the choices are: %s", what, value, words);
}

/* The position of `value` among the space-separated `words`; the first if it is NULL. */
static bool choose(const char *what, const char *value, const char *words, int *choice)
{
    *choice = 0;
    for (Str rest = str(words); value && !str_is(str_split(&rest, ' '), value); ++*choice) {
        if (rest.length == 0)
            return complain_of_choice(what, value, words);
    }
    return true;
}

/* The levels may also be spelt as for a C compiler. */
static const char *level_name(const char *written)
{
    static const struct {
        const char *spellings, *name;
    } levels[] = {{"0", "none"}, {"1 2", "default"}, {"3", "aggressive"}, {"s z", "size"}};
    for (size_t i = 0; written && i < COUNT_OF(levels); i++) {
        if (str_in_words(str(written), levels[i].spellings))
            return levels[i].name;
    }
    return written;
}

static bool check_compatibility_flags(const WrittenFlags *flags)
{
    int lto, linkage;
    if (!choose("--lto", flags->lto, "none thin fat", &lto) ||
        !choose("--runtime-linkage", flags->runtime_linkage, "static dynamic", &linkage))
        return false;
    if (linkage != 0)
        return complain("`--runtime-linkage dynamic` is not supported by this compiler");
    return !flags->codegen_units || strcmp(flags->codegen_units, "1") == 0 ||
           complain("`--codegen-units` other than 1 is not supported by this compiler");
}

static bool read_budget(const char *written, CommandLine *line)
{
    char *end = NULL;
    line->budget = written ? strtod(written, &end) : DEFAULT_BUDGET_SECONDS;
    if (written && line->command != COMMAND_CHECK && line->command != COMMAND_TUNE)
        return complain("--budget applies to `rrc check` and `rrc tune`");
    return !written || (line->budget > 0 && (*end == '\0' || strcmp(end, "s") == 0)) ||
           complain("--budget takes a positive number of seconds, not `%s`", written);
}

static bool read_extent(const char *written, CommandLine *line)
{
    line->extent = DEFAULT_EXTENT;
    if (written && line->command != COMMAND_CHECK && line->command != COMMAND_TUNE)
        return complain("--extent applies to `rrc check` and `rrc tune`");
    return !written || (str_to_int(str(written), &line->extent) && line->extent >= 0) ||
           complain("--extent takes a number of elements, not `%s`", written);
}

static bool read_settings(const WrittenFlags *flags, CommandLine *line)
{
    enum {
        BOXED = 2,
        COLOR_AUTO = 0,
        COLOR_ALWAYS = 1
    };
    int level, relocation, allocator, encoding, color;
    if (!choose("-O level", level_name(flags->level), "default none aggressive size", &level) ||
        !choose("--relocation-mode", flags->relocation, "default pic static dynamic-no-pic",
                &relocation) ||
        !choose("--allocator", flags->allocator, "default system", &allocator) ||
        !choose("--nullary-variant-encoding", flags->nullary_encoding,
                "arch-dependent arch-independent boxed", &encoding) ||
        !choose("--color", flags->color, "auto always never", &color))
        return false;
    if (flags->checks && !schedule_checks_parse(str(flags->checks), &line->compile.checks))
        return complain_of_choice("--schedule-checks", flags->checks, "on strict off");

    line->compile.codegen = (CodegenOptions){.level = (OptLevel)level,
                                             .relocation = (Relocation)relocation,
                                             .triple = flags->triple,
                                             .cpu = flags->cpu,
                                             .features = flags->features,
                                             .line_tables = flags->debug,
                                             .suits_valgrind = allocator != 0};
    line->compile.reussir =
        (ReussirSettings){.keep_member_order = flags->keep_member_order,
                          .box_nullary_cases = encoding == BOXED,
                          .reuse_across_call = flags->reuse_across_call,
                          .system_allocator = allocator != 0 || !has_page_allocator};
    line->compile.scripts = flags->scripts;
    line->compile.ignore_schedules = flags->ignore_schedules;
    line->linker = flags->linker;
    line->link_arguments = flags->link_arguments;
    line->link_libraries = flags->link_libraries;
    line->compile.links_other_code = flags->link_arguments.count + flags->link_libraries.count != 0;
    line->compile.is_inspected = line->command != COMMAND_BUILD && line->command != COMMAND_RUN;
    line->depfile = flags->depfile;
    line->compile.color = color == COLOR_AUTO ? isatty(STDERR_FILENO) : color == COLOR_ALWAYS;
    line->compile.verify_each = flags->verify_each;
    line->compile.print_after_all = flags->print_after_all;
    return read_budget(flags->budget, line) && read_extent(flags->extent, line) &&
           check_compatibility_flags(flags);
}

bool command_line_read(char **argv, CommandLine *line)
{
    *line = (CommandLine){.program = *argv++};
    for (Command command = COMMAND_RUN; *argv && command <= COMMAND_EXPLAIN; command++) {
        if (strcmp(*argv, command_names[command]) == 0)
            line->command = command;
    }
    argv += line->command != COMMAND_BUILD;
    WrittenFlags flags = {0};
    if (!written_flags_read(argv, &line->arena, &flags))
        return false;
    if (flags.help || flags.version) {
        line->command = flags.help ? COMMAND_HELP : COMMAND_VERSION;
        return true;
    }
    if (line->command == COMMAND_RUN)
        take_arguments(&flags, line);
    return read_input(&flags, line) && read_output(&flags, line) && read_settings(&flags, line);
}
