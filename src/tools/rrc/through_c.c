/* The back end of an rrc that was configured --without-llvm: it writes C, and has $CC compile it.
 */
#include "lower/emit_c/emitter.h"
#include "lower/host.h"
#include "tools/output.h"
#include "tools/rrc/messages.h"
#include "tools/rrc/process.h"

#include <limits.h>
#include <unistd.h>

const char *native_c_compiler(void)
{
    const char *chosen = getenv("CC");
    return chosen && str_trim(str(chosen)).length != 0 ? chosen : RRC_DEFAULT_CC;
}

/* The C compiler chooses the triple, and does not say what a processor's name implies. */
static bool detect_target(Context *context, const CodegenOptions *options, Target *target)
{
    (void)context;
    *target = target_for_triple("");
    target->is_host = is_for_host(options);
    if (options->cpu)
        target->cpu = options->cpu;
    target_choose_vectors_by_level(target);
    target_limit_to_c(target);
    detect_host_resources(target);
    return true;
}

static bool is_possible(NativeInput input, const CodegenOptions *options, NativeForm form)
{
    if (input.llvm_ir || form == NATIVE_LLVM_IR)
        return complain("this rrc was built without LLVM, so it reads and writes no LLVM IR");
    return !(options->triple || options->features) ||
           complain("this rrc was built without LLVM; for another target, set CC to a cross "
                    "compiler, or use `--emit c`");
}

static void hide_folder(Arena *arena, Words *command, const char *folder)
{
    if (folder)
        vec_push_in(arena, command, arena_format(arena, "-fdebug-prefix-map=%s=.", folder));
}

/* The object must not name the working folder, which a compiler may learn in either way. */
static void add_debug_flags(Arena *arena, Words *command)
{
    char folder[PATH_MAX];
    vec_push_in(arena, command, "-g");
    hide_folder(arena, command, getcwd(folder, sizeof folder));
    hide_folder(arena, command, getenv("PWD"));
}

static void add_flags(Arena *arena, Words *command, const CodegenOptions *options)
{
    static const char *const levels[] = {
        [OPT_DEFAULT] = "-O2", [OPT_NONE] = "-O0", [OPT_AGGRESSIVE] = "-O3", [OPT_SIZE] = "-Os"};
    vec_push_in(arena, command, levels[options->level]);
    if (options->relocation <= RELOCATION_PIC)
        vec_push_in(arena, command, "-fPIC");
    if (options->line_tables)
        add_debug_flags(arena, command);
    if (options->cpu)
        vec_push_in(arena, command, arena_format(arena, "-march=%s", options->cpu));
}

static bool compile(const CodegenOptions *options, NativeForm form, Str code, Text *out)
{
    const char *source = temporary_file(NULL, ".c"), *product = temporary_file(NULL, ".out");
    if (!source || !product || !file_overwrite(source, code))
        return fail_to_write_temporary();
    Arena arena = {0};
    Words command = {0};
    add_split_words(&arena, &command, native_c_compiler());
    add_flags(&arena, &command, options);
    ADD_WORDS(&arena, &command, "-w", form == NATIVE_ASSEMBLY ? "-S" : "-c", "-o", product, "-x",
              "c", "-", NULL);
    /* From standard input, so that the temporary file's name does not end up in the object. */
    bool succeeded = run_tool("C compiler", command.items, source) &&
                     (file_append_to(product, out) || complain("the C compiler wrote nothing"));
    arena_free(&arena);
    return succeeded;
}

static bool emit(Context *context, NativeInput input, const CodegenOptions *options,
                 NativeForm form, Text *out)
{
    (void)context;
    Text code = {0};
    bool succeeded = is_possible(input, options, form) && emit_c(input.module, options, &code) &&
                     compile(options, form, text_str(&code), out);
    text_free(&code);
    return succeeded;
}

const Backend native_backend = {.name = "through C", .detect_target = detect_target, .emit = emit};
