#include "tools/rrc/link.h"

#include "tools/output.h"
#include "tools/rrc/messages.h"
#include "tools/rrc/process.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Beside rrc in a build tree, in ../lib after installation, or else where `configure` was told. */
static const char *find_runtime(const CommandLine *line, Arena *arena)
{
    const char *name =
        line->compile.reussir.system_allocator ? "libreussir_rt_system.a" : "libreussir_rt.a";
    char *program = realpath("/proc/self/exe", NULL);
    if (!program)
        program = realpath(line->program, NULL);
    Str folder =
        program ? (Str){program, (size_t)(strrchr(program, '/') - program)} : str(RRC_RUNTIME_DIR);
    const char *candidates[] = {
        arena_format(arena, "%.*s/%s", STR_ARG(folder), name),
        arena_format(arena, "%.*s/../lib/%s", STR_ARG(folder), name),
        arena_format(arena, "%s/%s", RRC_RUNTIME_DIR, name),
    };
    free(program);
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        if (access(candidates[i], R_OK) == 0)
            return candidates[i];
    }
    complain("cannot find the runtime, %s, beside rrc or in %s", name, RRC_RUNTIME_DIR);
    return NULL;
}

/* ---- Static libraries ---- */

/* The runtime's archive with one more member, whose header holds no time and no owner. The runtime
 * is the host's, so a library for another target goes without. */
static bool make_archive(const CommandLine *line, const char *runtime, Str object, const char *path)
{
    Text archive = {0};
    if (line->compile.codegen.triple)
        text_append(&archive, "!<arch>\n");
    bool was_written = line->compile.codegen.triple || file_append_to(runtime, &archive);
    text_format(&archive, "%-16s%-12d%-6d%-6d%-8d%-10zu`\n", "program.o/", 0, 0, 0, 644,
                object.length);
    text_append_str(&archive, object);
    text_append(&archive, object.length % 2 != 0 ? "\n" : "");
    was_written = was_written && file_overwrite(path, text_str(&archive));
    text_free(&archive);
    if (!was_written)
        return fail_to_write_temporary();
    return run_tool("archiver", (const char *[]){"ar", "sD", path, NULL}, NULL);
}

/* ---- Shared libraries and executables ---- */

/* tcc refuses two of these flags. It makes no position-independent executables anyway. */
static void add_output_kind(Arena *arena, Words *command, const CommandLine *line)
{
    bool is_library = line->compile.to == STAGE_DYNAMIC_LIBRARY;
    if (is_library)
        ADD_WORDS(arena, command, "-shared");
    if (str_ends_with(str(command->items[0]), "tcc"))
        return;
    if (is_library)
        ADD_WORDS(arena, command, "-Wl,--exclude-libs,ALL");
    else if (line->compile.codegen.relocation >= RELOCATION_STATIC)
        ADD_WORDS(arena, command, "-no-pie");
}

static bool run_linker(const CommandLine *line, Arena *arena, const char *runtime, Str object,
                       const char *path)
{
    const char *object_path = temporary_file(NULL, ".o");
    if (!object_path || !file_overwrite(object_path, object))
        return fail_to_write_temporary();
    Words command = {0};
    if (line->linker)
        ADD_WORDS(arena, &command, line->linker);
    else
        add_split_words(arena, &command, native_c_compiler());
    ADD_WORDS(arena, &command, "-o", path, object_path);
    add_output_kind(arena, &command, line);
    add_words(arena, &command, line->link_libraries.items, line->link_libraries.count);
    add_words(arena, &command, line->link_arguments.items, line->link_arguments.count);
    ADD_WORDS(arena, &command, runtime, "-lm", "-pthread", NULL);
    bool is_linked = run_tool("linker", command.items, NULL);
    if (!is_linked && line->compile.codegen.triple)
        fputs("note: rrc links its runtime, which is for this machine; for another target, emit "
              "`obj` or `staticlib`\n",
              stderr);
    return is_linked;
}

/* Returns the temporary file that holds the result, or NULL. */
static const char *link_object(const CommandLine *line, Str object)
{
    const char *path = temporary_file(NULL, "");
    if (!path) {
        fail_to_write_temporary();
        return NULL;
    }
    Arena arena = {0};
    const char *runtime = find_runtime(line, &arena);
    bool succeeded = runtime && (line->compile.to == STAGE_STATIC_LIBRARY
                                     ? make_archive(line, runtime, object, path)
                                     : run_linker(line, &arena, runtime, object, path));
    arena_free(&arena);
    return succeeded ? path : NULL;
}

bool link_in_place(const CommandLine *line, Text *object)
{
    const char *path = link_object(line, text_str(object));
    object->length = 0;
    return path && ((file_append_to(path, object) && object->length != 0) ||
                    complain("the linker wrote nothing"));
}

const char *link_temporary_program(const CommandLine *line, Str object)
{
    const char *path = link_object(line, object);
    return path && (chmod(path, S_IRWXU) == 0 || fail_to_write_temporary()) ? path : NULL;
}
