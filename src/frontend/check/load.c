/* Reads the root file and, through `mod`, the rest of a package. */
#include "frontend/check/program.h"
#include "frontend/syntax/syntax.h"

/* The traits come in the order of their bits in BuiltinBound. */
static const char prelude[] = "trait PartialEq { fn eq(self: Self, other: Self) -> bool; }\n"
                              "trait Eq: PartialEq {}\n"
                              "trait PartialOrd: PartialEq {\n"
                              "    fn lt(self: Self, other: Self) -> bool;\n"
                              "    fn le(self: Self, other: Self) -> bool;\n"
                              "    fn gt(self: Self, other: Self) -> bool;\n"
                              "    fn ge(self: Self, other: Self) -> bool;\n"
                              "}\n"
                              "trait Ord: Eq + PartialOrd {\n"
                              "    fn cmp(self: Self, other: Self) -> Ordering;\n"
                              "}\n"
                              "trait Num: PartialOrd {}\n"
                              "trait Integral: Num {}\n"
                              "trait FloatingPoint: Num {}\n"
                              "trait PtrLike {}\n"
                              "enum [value] Ordering { Less, Equal, Greater }\n";

typedef struct Loader {
    Program *program;
    Map loaded; /* The interned names of the files. */
} Loader;

/* `name` is NULL for the root of a single file. */
static Module *new_module(Program *program, Module *parent, const char *name, Source *source)
{
    Module *module = ARENA_NEW(&program->session.arena, Module);
    module->parent = parent;
    module->source = source;
    for (size_t i = 0; parent && i < parent->path.count; i++)
        PROGRAM_PUSH(program, &module->path, parent->path.items[i]);
    if (name)
        PROGRAM_PUSH(program, &module->path, name);
    return module;
}

static void load_module(Loader *loader, Module *module, Module *folder);

/* `folder` is the module that the declaring file's directory stands for. */
static void load_declared(Loader *loader, const ModuleItem *item, Module *folder)
{
    Program *program = loader->program;
    Session *session = &program->session;
    const FileSystem *files = context_settings(session->context)->files;
    const char *beside = item->module->source->name;
    const char *slash = strrchr(beside, '/');
    const char *stem = arena_format(&session->arena, "%.*s%s",
                                    slash ? (int)(slash + 1 - beside) : 0, beside, item->name.text);
    const char *plain = arena_format(&session->arena, "%s.rr", stem);
    const char *nested = arena_format(&session->arena, "%s/mod.rr", stem);
    const char *path = file_kind(files, plain) == FILE_REGULAR ? plain : nested;
    if (file_kind(files, path) != FILE_REGULAR) {
        site_error(session, item->name.site, "cannot find module `%s`: there is no `%s` or `%s`",
                   item->name.text, plain, nested);
        return;
    }
    if (map_has(&loader->loaded, program_name(program, path)))
        return;

    Text problem = {0};
    Source *source = source_read(files, path, &problem);
    if (source) {
        context_add_source(session->context, source);
        Module *module = new_module(program, folder, item->name.text, source);
        define_name(program, folder, SPACE_MODULE, item->name, module);
        load_module(loader, module, path == plain ? folder : module);
    } else {
        site_error(session, item->name.site, "failed to read %s: %s", path, text_string(&problem));
    }
    text_free(&problem);
}

static void load_module(Loader *loader, Module *module, Module *folder)
{
    Program *program = loader->program;
    if (module != program->core) {
        const char *file = program_name(program, module->source->name);
        map_add(&loader->loaded, file);
        vec_push_in(context_arena(program->session.context), &program->files, file);
    }
    read_module(&program->session, module);
    for (size_t i = 0; i < module->items.count; i++) {
        ModuleItem *item = module->items.items[i];
        PROGRAM_PUSH(program, &program->items, item);
        if (item->kind == ITEM_MODULE && program->package_name)
            load_declared(loader, item, folder);
        else if (item->kind == ITEM_MODULE)
            site_error(&program->session, item->site,
                       "`mod` needs a package; pass --package-name to compile this file as one");
    }
}

void program_load(Program *program, Source *root)
{
    Loader loader = {.program = program};
    Text problem = {0};
    Source *builtin = source_from_text("<built in>", str(prelude), &problem);
    program->core = new_module(program, NULL, program_name(program, "core"), builtin);
    load_module(&loader, program->core, program->core);
    program->root = new_module(program, NULL, program->package_name, root);
    load_module(&loader, program->root, program->root);
    map_free(&loader.loaded);
}
