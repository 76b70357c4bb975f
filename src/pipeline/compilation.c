#include "pipeline/compilation.h"

#include "analysis/names.h"
#include "dialect/reussir/exports.h"
#include "dialect/reussir/reussir.h"
#include "frontend/frontend.h"
#include "ir/function.h"
#include "ir/parser.h"
#include "ir/symbols.h"
#include "ir/verifier.h"
#include "lower/emit_c/emitter.h"
#include "lower/exports/declarations.h"
#include "pipeline/isolation.h"
#include "transform/extensions/extensions.h"
#include "transform/interpreter/interpreter.h"
#include "transform/interpreter/library.h"

/* ---- Diagnostics ---- */

static void render_framed(const Diag *diag, Text *out)
{
    diag_render_framed(diag, false, out);
}

static void render_framed_in_color(const Diag *diag, Text *out)
{
    diag_render_framed(diag, true, out);
}

/* As MLIR does, except that a diagnostic without a location does not mention one. */
static void render_plain(const Diag *diag, Text *out)
{
    if (diag->place.file || diag->notes.count != 0)
        diag_render_plain(diag, out);
    else
        text_format(out, "%s: %.*s\n", severity_name(diag->severity),
                    STR_ARG(text_str(&diag->message)));
}

void compilation_report(const Compilation *compilation)
{
    client_report(&compilation->options->client, context_sink(compilation->context), render_plain);
}

bool compilation_fail(const Compilation *compilation, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_report(context_sink(compilation->context), SEVERITY_ERROR, (Place){0}, format, arguments);
    va_end(arguments);
    compilation_report(compilation);
    return false;
}

/* ---- Loading ---- */

static CompileStatus status_of(bool succeeded)
{
    return succeeded ? COMPILE_SUCCESS : COMPILE_FAILURE;
}

static bool detect_target(Context *context, const void *data, Target *target)
{
    const CompileOptions *options = data;
    bool is_known = options->backend->detect_target(context, &options->codegen, target);
    if (is_known && options->to == STAGE_C)
        target_limit_to_c(target);
    return is_known;
}

static Context *create_context(const CompileOptions *options)
{
    Context *context = client_create_context(&options->client);
    schedule_settings(context)->checks = options->checks;
    schedule_settings(context)->extra_warnings = true;
    context_settings(context)->suggests_fixes = true;
    if (options->backend)
        context_set_target_detector(context, detect_target, options);
    *reussir_settings(context) = options->reussir;
    return context;
}

static bool check_stages(const Compilation *compilation)
{
    const CompileOptions *options = compilation->options;
    assert(options->to >= MAX(options->from, STAGE_MLIR));
    return options->to <= STAGE_C || options->backend ||
           compilation_fail(compilation, "without a back end, only MLIR and C can be emitted");
}

static CompileStatus load_reussir(Compilation *compilation)
{
    const CompileOptions *options = compilation->options;
    Context *context = compilation->context;
    FrontendOutput output =
        frontend_compile(context, (FrontendInput){compilation->source, options->package_name});
    client_report(&options->client, context_sink(context),
                  options->color ? render_framed_in_color : render_framed);
    compilation->module = output.module;
    if (!output.module)
        return COMPILE_SOURCE_ERROR;
    for (size_t i = 0; i < output.exports.count; i++)
        vec_push_in(context_arena(context), &compilation->exports, output.exports.items[i]);
    return status_of(verify(output.module) ||
                     compilation_fail(compilation, "the front end made an invalid module; this is "
                                                   "a bug in rrc"));
}

static bool load_mlir(Compilation *compilation)
{
    Source *source = compilation->source;
    compilation->module = parse_module(compilation->context, source, 0, source->length);
    return (compilation->module && verify(compilation->module)) ||
           compilation_fail(compilation, "%s: failed to parse MLIR module", source->name);
}

/* The back end parses LLVM IR when it emits. Only the triple is needed before that. */
static bool load_llvm_ir(const Compilation *compilation, CompileOptions *options)
{
    const Backend *backend = options->backend;
    return !backend->adopt_triple ||
           backend->adopt_triple(compilation->context, compilation->source, &options->codegen);
}

static CompileStatus load_input(Compilation *compilation, CompileOptions *options)
{
    if (options->from == STAGE_SOURCE)
        return load_reussir(compilation);
    return status_of(options->from == STAGE_MLIR ? load_mlir(compilation)
                                                 : load_llvm_ir(compilation, options));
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
        return compilation_fail(
            compilation,
            "unknown anchor `%s` in `--transform-script %s`: expected `entry` or `kernel` "
            "(append `@kernel` explicitly if the file name itself contains `@`)",
            anchor, written);
    *(is_entry ? &compilation->has_entry_script : &compilation->has_kernel_script) = true;
    return library_load(library, context_intern(compilation->context, path)) ||
           compilation_fail(compilation, "lowering pipeline failed: cannot load `%.*s`",
                            STR_ARG(path));
}

static bool load_scripts(Compilation *compilation)
{
    const CompileOptions *options = compilation->options;
    if (!compilation->module || options->to < STAGE_MLIR_KERNEL || options->ignore_schedules ||
        options->scripts.count == 0)
        return true;
    Op *library = library_create(compilation->context);
    schedule_settings(compilation->context)->library = library;
    for (size_t i = 0; i < options->scripts.count; i++) {
        if (!load_script(compilation, library, options->scripts.items[i]))
            return false;
    }
    return true;
}

/* MLIR written by hand may have a plain `main` instead. For LLVM IR, the linker will tell. */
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
    const CompileOptions *options = compilation->options;
    return options->to != STAGE_EXECUTABLE || options->is_inspected ||
           compilation_has_entry_point(compilation) ||
           compilation_fail(compilation,
                            "an executable needs an entry point: no function is marked `#[main]`, "
                            "and there is no `fn main()`");
}

CompileStatus compilation_load(Compilation *compilation, CompileOptions *options, Source *source)
{
    *compilation = (Compilation){options, create_context(options), .source = source};
    context_add_source(compilation->context, source);
    CompileStatus status =
        check_stages(compilation) ? load_input(compilation, options) : COMPILE_FAILURE;
    if (status == COMPILE_SUCCESS)
        status = status_of(check_entry_point(compilation) && load_scripts(compilation));
    compilation_report(compilation);
    return status;
}

Compilation compilation_fork(const Compilation *original, const CompileOptions *options)
{
    Compilation copy = *original;
    copy.options = options;
    copy.module = rewriter_clone(&(Rewriter){.context = copy.context}, original->module, NULL);
    copy.exports = (Words){0};
    return copy;
}

void compilation_free(Compilation *compilation)
{
    context_destroy(compilation->context);
}

/* ---- Emitting ---- */

/* Of an executable or a shared library, we know what can be called from outside, and the back end
 * may treat the rest as internal. Returns whether we know. */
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

static bool emit_code(const Compilation *compilation, Text *out)
{
    const CompileOptions *options = compilation->options;
    Stage stage = options->to;
    CodegenOptions codegen = options->codegen;
    codegen.source_name = compilation->source->name;
    codegen.product = stage == STAGE_EXECUTABLE        ? PRODUCT_EXECUTABLE
                      : stage == STAGE_DYNAMIC_LIBRARY ? PRODUCT_SHARED_LIBRARY
                                                       : PRODUCT_OBJECT;
    Map exports = {0};
    codegen.only_exports = collect_exports(compilation, &exports) ? &exports : NULL;
    codegen.links_page_allocator =
        is_whole_program(options) && !codegen.triple && !options->reussir.system_allocator;
    NativeInput input = {compilation->module, compilation->module ? NULL : compilation->source};
    NativeForm form = stage == STAGE_LLVM_IR    ? NATIVE_LLVM_IR
                      : stage == STAGE_ASSEMBLY ? NATIVE_ASSEMBLY
                                                : NATIVE_OBJECT;
    bool succeeded = stage == STAGE_C
                         ? emit_c(compilation->module, &codegen, out)
                         : options->backend->emit(compilation->context, input, &codegen, form, out);
    map_free(&exports);
    compilation_report(compilation);
    return succeeded;
}

/* Whether a schedule that has yet to run on the dump asks for names. */
static bool dump_needs_names(const Compilation *compilation)
{
    const Op *scripts = schedule_settings(compilation->context)->library;
    return compilation->options->to < STAGE_MLIR_SCHEDULED &&
           (schedules_use_names(compilation->module) || (scripts && schedules_use_names(scripts)));
}

static bool describe_exports(const Compilation *compilation, Text *out)
{
    if (!module_has_exports(compilation->module))
        return compilation_fail(compilation,
                                "there is nothing to declare: no function is marked `#[export]`");
    if (compilation->options->to == STAGE_HEADER)
        write_c_header(compilation->module, out);
    else
        write_signatures(compilation->module, out);
    return true;
}

bool compilation_emit(Compilation *compilation, Text *out)
{
    const CompileOptions *options = compilation->options;
    if (options->to == STAGE_HEADER || options->to == STAGE_SIGNATURES)
        return describe_exports(compilation, out);
    if (compilation->module && options->to >= STAGE_MLIR_LLVM &&
        options->to != STAGE_DYNAMIC_LIBRARY && !is_whole_program(options))
        isolate_functions(compilation->module);
    if (options->to > STAGE_MLIR_LLVM)
        return emit_code(compilation, out);
    if (dump_needs_names(compilation))
        store_names(compilation->module);
    print_op_draining(compilation->module, options->codegen.line_tables ? PRINT_LOCATIONS : 0, out,
                      options->client.drain, options->client.data);
    return true;
}

CompileStatus compile(CompileOptions options, Source *source, Text *out)
{
    Compilation compilation;
    CompileStatus status = compilation_load(&compilation, &options, source);
    if (status == COMPILE_SUCCESS)
        status = status_of(compilation_lower(&compilation, options.to) &&
                           compilation_emit(&compilation, out));
    compilation_free(&compilation);
    return status;
}
