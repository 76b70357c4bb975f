#include "frontend/frontend.h"

#include "dialect/reussir/exports.h"
#include "frontend/emit/emitter.h"

const char *frontend_check_package_name(const char *name)
{
    if (str_in_words(str(name), "core std root super"))
        return "the name is reserved";
    return is_source_name(str(name)) ? NULL : "a name is made of letters, digits and `_`";
}

/* A stage runs only on what the earlier ones found no fault with, except that bodies are checked
 * whatever was wrong with the declarations: the error type keeps that from cascading. */
static Op *compile(Program *program, Source *root)
{
    Session *session = &program->session;
    program_load(program, root);
    if (session->error_count > 0)
        return NULL;
    program_declare(program);
    program_check_bodies(program);
    if (session->error_count > 0)
        return NULL;
    Instances instances = {.program = program};
    instances_collect(&instances);
    Op *module = session->error_count == 0 ? emit_module(program, &instances) : NULL;
    instances_free(&instances);
    return session->error_count == 0 ? module : NULL;
}

static void list_export_symbols(const Op *export, NameVec *symbols)
{
    Context *context = op_context(export);
    bool has_unknown_result = export_parts(export).has_unknown_result;
    for (ExportSymbol which = EXPORT_PLAIN; which < EXPORT_SYMBOL_COUNT; which++) {
        const char *symbol =
            export_symbol(context, op_string_attr(export, "sym_name"), which, has_unknown_result);
        if (symbol)
            vec_push_in(context_arena(context), symbols, symbol);
    }
}

static void list_exports(const Op *module, FrontendOutput *output)
{
    NameVec exports = {0};
    FOR_EACH_OP (op, op_body(module, 0)) {
        if (op_is(op, REUSSIR_EXPORT))
            list_export_symbols(op, &exports);
        if (!op_is(op, REUSSIR_TRAMPOLINE))
            continue;
        const char *name = op_string_attr(op, "sym_name");
        vec_push_in(context_arena(op_context(module)), &exports, name);
        output->has_main |= strcmp(name, REUSSIR_MAIN_SYMBOL) == 0;
    }
    output->exports = LIST_OF(NameList, exports);
}

static void program_free(Program *program)
{
    source_free(program->core->source);
    diag_sink_clear(&program->session.unshown);
    hash_set_free(&program->definitions);
    map_free(&program->trait_methods);
    for (size_t i = 0; i < program->traits.count; i++)
        map_free(&program->traits.items[i]->record_impls);
    map_free(&program->inline_sizes);
    ty_table_free(&program->types);
    arena_free(&program->session.arena);
}

FrontendOutput frontend_compile(Context *context, FrontendInput input)
{
    Program program = {.session = {.context = context, .arena.is_lasting = true}};
    ty_table_init(&program.types, &program.session.arena);
    if (input.package_name)
        program.package_name = program_name(&program, input.package_name);

    FrontendOutput output = {.module = compile(&program, input.root)};
    output.files = LIST_OF(NameList, program.files);
    if (output.module)
        list_exports(output.module, &output);

    program_free(&program);
    return output;
}
