#include "pipeline/compilation.h"

#include "api/disk.h"
#include "dialect/reussir/reussir.h"
#include "frontend/frontend.h"
#include "ir/function.h"
#include "ir/parser.h"
#include "ir/printer.h"
#include "ir/symbols.h"
#include "ir/verifier.h"
#include "lower/emit_c/emitter.h"
#include "pipeline/isolation.h"
#include "pipeline/registry.h"
#include "transform/interpreter/interpreter.h"
#include "transform/interpreter/library.h"

#include <errno.h>
#include <stdio.h>

/* ---- Loading ---- */

/* Standard output may be carrying the result, so what a schedule prints goes elsewhere. */
static void write_to_stderr(void *data, Str text)
{
    (void)data;
    fwrite(text.data, 1, text.length, stderr);
}

static bool detect_target(Context *context, const void *codegen_options, Target *target)
{
    return native_backend.detect_target(context, codegen_options, target);
}

static Context *create_context(const CompilerOptions *options)
{
    Context *context = context_create();
    register_everything(context);
    context_settings(context)->files = &disk_files;
    context_settings(context)->write_output = write_to_stderr;
    schedule_settings(context)->checks = options->checks;
    schedule_settings(context)->extra_warnings = true;
    context_set_target_detector(context, detect_target, &options->codegen);
    *reussir_settings(context) = options->reussir;
    return context;
}

static bool read_source(Compilation *compilation)
{
    const char *path = compilation->options->input;
    Text problem = {0};
    errno = 0;
    compilation->source = source_read(&disk_files, path, &problem);
    if (compilation->source)
        context_add_source(compilation->context, compilation->source);
    else
        complain("failed to read %s: %s", path,
                 str_starts_with(text_str(&problem), "cannot open") ? strerror(errno)
                                                                    : text_string(&problem));
    text_free(&problem);
    return compilation->source != NULL;
}

static Status load_reussir(Compilation *compilation)
{
    Context *context = compilation->context;
    FrontendOutput output = frontend_compile(
        context, (FrontendInput){compilation->source, compilation->options->package_name});
    show_source_diagnostics(context_sink(context), compilation->options->color);
    compilation->module = output.module;
    if (!output.module)
        return STATUS_SOURCE_ERROR;
    for (size_t i = 0; i < output.exports.count; i++)
        vec_push(&compilation->exports, output.exports.items[i]);
    if (verify(output.module))
        return STATUS_SUCCESS;
    show_diagnostics(context_sink(context));
    complain("the front end made an invalid module; this is a bug in rrc");
    return STATUS_FAILURE;
}

static Status load_mlir(Compilation *compilation)
{
    Source *source = compilation->source;
    compilation->module = parse_module(compilation->context, source, 0, source->length);
    bool is_valid = compilation->module && verify(compilation->module);
    show_diagnostics(context_sink(compilation->context));
    return is_valid || complain("%s: failed to parse MLIR module", source->name) ? STATUS_SUCCESS
                                                                                 : STATUS_FAILURE;
}

static Status load_target(const Compilation *compilation, CodegenOptions *codegen)
{
    bool was_read = !native_backend.adopt_triple ||
                    native_backend.adopt_triple(compilation->context, compilation->source, codegen);
    show_diagnostics(context_sink(compilation->context));
    return was_read ? STATUS_SUCCESS : STATUS_FAILURE;
}

Str script_path(const char *written)
{
    const char *at = strrchr(written, '@');
    return (Str){written, at ? (size_t)(at - written) : strlen(written)};
}
static bool load_script(Compilation *compilation, Op *library, const char *written)
{
    Str path = script_path(written);
    const char *anchor = written[path.length] == '@' ? written + path.length + 1 : "kernel";
    bool is_entry = strcmp(anchor, "entry") == 0;
    if (!is_entry && strcmp(anchor, "kernel") != 0)
        return complain(
            "unknown anchor `%s` in `--transform-script %s`: expected `entry` or `kernel` "
            "(append `@kernel` explicitly if the file name itself contains `@`)",
            anchor, written);
    *(is_entry ? &compilation->has_entry_script : &compilation->has_kernel_script) = true;
    bool was_loaded = library_load(library, context_intern(compilation->context, path));
    show_diagnostics(context_sink(compilation->context));
    return was_loaded || complain("lowering pipeline failed: cannot load `%.*s`", STR_ARG(path));
}

static bool load_scripts(Compilation *compilation)
{
    Words scripts = compilation->options->scripts;
    Op *library = scripts.count != 0 ? library_create(compilation->context) : NULL;
    schedule_settings(compilation->context)->library = library;
    for (size_t i = 0; i < scripts.count; i++) {
        if (!load_script(compilation, library, scripts.items[i]))
            return false;
    }
    return true;
}

/* MLIR written by hand may have a plain `main` instead. The linker judges LLVM IR. */
bool compilation_has_entry_point(const Compilation *compilation)
{
    if (!compilation->module)
        return true;
    SymbolTables tables = {0};
    bool is_there = symbol_lookup(&tables, compilation->module, REUSSIR_MAIN_SYMBOL) ||
                    symbol_lookup(&tables, compilation->module, "main");
    symbol_tables_free(&tables);
    return is_there;
}

static bool check_entry_point(const Compilation *compilation)
{
    const CompilerOptions *options = compilation->options;
    return options->to != STAGE_EXECUTABLE || options->command > COMMAND_RUN ||
           compilation_has_entry_point(compilation) ||
           complain("an executable needs an entry point: no function is marked `#[main]` "
                    "(and no trampoline exports `" REUSSIR_MAIN_SYMBOL "`)");
}

Status compilation_load(Compilation *compilation, CompilerOptions *options)
{
    *compilation = (Compilation){options, .context = create_context(options)};
    Status status = !read_source(compilation)       ? STATUS_FAILURE
                    : options->from == STAGE_SOURCE ? load_reussir(compilation)
                    : options->from == STAGE_MLIR   ? load_mlir(compilation)
                                                    : load_target(compilation, &options->codegen);
    if (status != STATUS_SUCCESS)
        return status;
    bool runs_scripts =
        compilation->module && options->to > STAGE_MLIR && !options->ignore_schedules;
    return check_entry_point(compilation) && (!runs_scripts || load_scripts(compilation))
               ? STATUS_SUCCESS
               : STATUS_FAILURE;
}

void compilation_free(Compilation *compilation)
{
    vec_free(&compilation->exports);
    context_destroy(compilation->context);
}

/* ---- Emitting ---- */

static bool is_whole_program(const CompilerOptions *options)
{
    return options->to == STAGE_EXECUTABLE &&
           options->link_libraries.count + options->link_arguments.count == 0;
}

/* When we link, we know what can be called from outside, and LLVM may treat the rest as its own.
 * Returns whether we know. */
static bool collect_exports(const Compilation *compilation, Map *exports)
{
    Context *context = compilation->context;
    for (size_t i = 0; i < compilation->exports.count; i++)
        map_add(exports, context_intern(context, str(compilation->exports.items[i])));
    if (!is_whole_program(compilation->options))
        return compilation->options->to == STAGE_DYNAMIC_LIBRARY;
    map_add(exports, context_intern(context, str(REUSSIR_MAIN_SYMBOL)));
    map_add(exports, context_intern(context, str("main")));
    return true;
}

bool compilation_emit(Compilation *compilation, Text *out, Output *output)
{
    Stage stage = compilation->options->to;
    if (compilation->module && stage >= STAGE_MLIR_LLVM && stage != STAGE_DYNAMIC_LIBRARY &&
        !is_whole_program(compilation->options))
        isolate_functions(compilation->module);
    if (stage <= STAGE_MLIR_LLVM) {
        unsigned flags = compilation->options->codegen.line_tables ? PRINT_LOCATIONS : 0;
        print_op_draining(compilation->module, flags, out, output ? output_drain : NULL, output);
        return true;
    }
    CodegenOptions codegen = compilation->options->codegen;
    codegen.source_name = compilation->source->name;
    codegen.product = stage == STAGE_EXECUTABLE        ? PRODUCT_EXECUTABLE
                      : stage == STAGE_DYNAMIC_LIBRARY ? PRODUCT_SHARED_LIBRARY
                                                       : PRODUCT_OBJECT;
    Map exports = {0};
    codegen.only_exports = collect_exports(compilation, &exports) ? &exports : NULL;
    codegen.links_page_allocator = is_whole_program(compilation->options) && !codegen.triple &&
                                   !compilation->options->system_allocator;
    NativeInput input = {compilation->module, compilation->module ? NULL : compilation->source};
    NativeForm form = stage == STAGE_LLVM_IR    ? NATIVE_LLVM_IR
                      : stage == STAGE_ASSEMBLY ? NATIVE_ASSEMBLY
                                                : NATIVE_OBJECT;
    bool succeeded = stage == STAGE_C
                         ? emit_c(compilation->module, &codegen, out)
                         : native_backend.emit(compilation->context, input, &codegen, form, out);
    map_free(&exports);
    show_diagnostics(context_sink(compilation->context));
    return succeeded;
}
