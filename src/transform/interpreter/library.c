#include "transform/interpreter/library.h"

#include "ir/builtin.h"
#include "ir/function.h"
#include "ir/parser.h"
#include "ir/symbols.h"
#include "ir/verifier.h"
#include "transform/interpreter/structure.h"

Op *library_create(Context *context)
{
    Op *library = module_create(context, UNKNOWN_LOCATION);
    Rewriter rw = {.context = context};
    rewriter_set_attr(&rw, library, WITH_NAMED_SEQUENCE, attr_unit(context));
    return library;
}

Op *find_named_sequence(const Op *root, const char *name)
{
    for (Op *op = (Op *)root; op;) {
        if (op_is(op, TRANSFORM_NAMED_SEQUENCE) && strcmp(symbol_name(op), name) == 0)
            return op;
        op = op == root || op_has_trait(op, SYMBOL_TABLE) ? op_next_preorder(op, root)
                                                          : op_next_skipping(op, root);
    }
    return NULL;
}

Op *find_entry_point(const Op *payload, const Op *library, const char *name)
{
    Op *entry = find_named_sequence(payload, name);
    if (!entry)
        entry = find_named_sequence(library, name);
    if (!entry)
        op_fail_plain(payload, "could not find a nested named sequence with name: %s", name);
    return entry;
}

static bool schedules_may_exist(Context *context)
{
    RegistryList ops = context_list(context, REGISTRY_OPS);
    for (size_t i = 0; i < ops.count; i++) {
        const OpInfo *info = ops.items[i].item;
        if (FIND_INTERFACE(info->interfaces, TransformOp) && op_may_exist(context, info->def))
            return true;
    }
    return false;
}

void erase_schedules(Op *root)
{
    if (!schedules_may_exist(op_context(root)))
        return;
    Rewriter rw = {.context = op_context(root)};
    for (Op *op = op_next_preorder(root, root); op;) {
        if (!transform_interface(op) || op_has_uses(op)) {
            op = op_next_preorder(op, root);
            continue;
        }
        Op *next = op_next_skipping(op, root);
        rewriter_erase_op(&rw, op);
        op = next;
    }
}

/* ---- Merging ---- */

typedef struct Merge {
    Rewriter rw;
    SymbolTables tables;
    Op *into, *from;
} Merge;

static bool can_merge_into(const Op *declaration, const Op *other)
{
    return op_has_trait(declaration, FUNCTION_LIKE) && op_has_trait(other, FUNCTION_LIKE) &&
           function_is_declaration(declaration) &&
           (symbol_is_public(other) || function_is_declaration(other));
}

static void rename_apart(Merge *merge, Op *symbol)
{
    Context *context = merge->rw.context;
    Text candidate = {0};
    const char *name;
    size_t suffix = 0;
    do {
        candidate.length = 0;
        text_format(&candidate, "%s_%zu", symbol_name(symbol), suffix++);
        name = context_intern(context, text_str(&candidate));
    } while (symbol_lookup(&merge->tables, merge->into, name) ||
             symbol_lookup(&merge->tables, merge->from, name));
    text_free(&candidate);
    symbol_rename(&merge->rw, symbol, name);
    symbol_tables_add(&merge->tables, symbol);
}

/* The symbol of `table` that is now called what `op` is called. */
static Op *symbol_with_same_name(Merge *merge, const Op *table, const Op *op)
{
    const char *name = op_has_trait(op, SYMBOL) ? symbol_name(op) : NULL;
    Op *found = name ? symbol_lookup(&merge->tables, table, name) : NULL;
    return found && symbol_name(found) == name ? found : NULL;
}

static bool resolve_collisions(Merge *merge)
{
    FOR_EACH_OP (op, op_body(merge->into, 0)) {
        Op *other = symbol_with_same_name(merge, merge->from, op);
        if (!other || can_merge_into(op, other) || can_merge_into(other, op))
            continue;
        if (symbol_is_private(op) || symbol_is_private(other)) {
            rename_apart(merge, symbol_is_private(op) ? op : other);
            continue;
        }
        Diag *error =
            error_at(merge->rw.context, op->location, "doubly defined symbol @%s", symbol_name(op));
        diag_note(error, op_place(other), "previously defined here");
        return false;
    }
    return true;
}

static bool merge_declaration(Merge *merge, Op *declaration, Op *survivor)
{
    if (function_type(declaration) != function_type(survivor))
        return op_fail_plain(declaration, "external definition has a mismatching signature ('%s')",
                             type_text(function_type(survivor)));
    for (size_t i = 0; i < function_type(survivor)->members.count; i++) {
        const char *mark = argument_is_marked(declaration, i, ARGUMENT_CONSUMED)
                               ? ARGUMENT_CONSUMED
                               : ARGUMENT_READONLY;
        if (!argument_is_marked(declaration, i, mark) || argument_is_marked(survivor, i, mark))
            continue;
        if (argument_is_marked(survivor, i, ARGUMENT_CONSUMED) ||
            argument_is_marked(survivor, i, ARGUMENT_READONLY))
            return op_fail_plain(
                declaration,
                "external definition has mismatching consumption annotations for argument #%zu", i);
        function_set_argument_attr(&merge->rw, survivor, i, mark, attr_unit(merge->rw.context));
    }
    rewriter_erase_op(&merge->rw, declaration);
    return true;
}

static bool move_symbols(Merge *merge)
{
    FOR_EACH_OP_SAFE (op, op_body(merge->from, 0)) {
        if (!op_has_trait(op, SYMBOL))
            continue;
        Op *other = symbol_with_same_name(merge, merge->into, op);
        rewriter_at_end(&merge->rw, op_body(merge->into, 0));
        rewriter_move(&merge->rw, op);
        if (other && !(can_merge_into(op, other) ? merge_declaration(merge, op, other)
                                                 : merge_declaration(merge, other, op)))
            return false;
    }
    return true;
}

bool library_merge(Op *into, Op *from)
{
    Merge merge = {.rw = {.context = op_context(into)}, .into = into, .from = from};
    bool merged = resolve_collisions(&merge) && move_symbols(&merge);
    symbol_tables_free(&merge.tables);
    return merged && verify(into);
}

/* ---- Loading ---- */

static bool load_file(Op *library, const char *path)
{
    Op *module = parse_module_file(op_context(library), path);
    if (!module || !verify(module))
        return false;
    return library_merge(library, module) ||
           op_fail_plain(module, "failed to merge symbols into shared library module");
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool load_folder(Op *library, const FileSystem *files, const char *path)
{
    Context *context = op_context(library);
    Words names = {0};
    if (!files->list(files, path, context_arena(context), &names)) {
        error_at(context, UNKNOWN_LOCATION, "error while opening files in '%s'", path);
        return false;
    }
    if (names.count != 0)
        qsort((void *)names.items, names.count, sizeof *names.items, compare_names);
    for (size_t i = 0; i < names.count; i++) {
        const char *file = arena_format(context_arena(context), "%s/%s", path, names.items[i]);
        if (path_has_extension(file, "mlir") && file_kind(files, file) != FILE_FOLDER &&
            !load_file(library, file))
            return false;
    }
    return true;
}

bool library_load(Op *library, const char *path)
{
    Context *context = op_context(library);
    const FileSystem *files = context_settings(context)->files;
    FileKind kind = file_kind(files, path);
    if (kind == FILE_MISSING) {
        diag_error(context_sink(context), (Place){.file = path},
                   "'%s' is neither a file nor a directory", path);
        return false;
    }
    return kind == FILE_FOLDER ? load_folder(library, files, path) : load_file(library, path);
}
