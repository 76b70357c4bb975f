/* The file as a whole: its symbols, and the frame of each function. */
#include "lower/emit_c/emitter.h"

#include "embedded.h"
#include "ir/dominance.h"
#include "ir/function.h"
#include "ir/symbols.h"
#include "lower/emit_c/writer.h"

#include <inttypes.h>

static const unsigned char prelude_bytes[] = {EMBEDDED_PRELUDE_H};
static const char *const prelude = (const char *)prelude_bytes;

void refuse_in_c(CWriter *writer, const char *reason)
{
    if (!writer->has_failed)
        op_fail(writer->op, "cannot be written in C: %s", reason);
    writer->has_failed = true;
}

/* ---- Names ---- */

static const char name_characters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/* Whether C, its compilers, <stdint.h> or our own code may have a use for the name. */
static bool is_taken(Str name)
{
    static const char keywords[] =
        "alignas alignof asm auto bool break case char const constexpr continue default do double "
        "else enum extern false float for goto if inline int linux long main nullptr register "
        "restrict return short signed sizeof static static_assert struct switch thread_local true "
        "typedef typeof union unix unsigned void volatile while";
    bool is_variable = name.data[0] == 'v' && is_digit(name.data[1]);
    bool may_be_macro = strspn(name.data, strchr(name_characters, 'A')) == name.length;
    return str_in_words(name, keywords) || is_variable || may_be_macro ||
           str_starts_with(name, "rr_") || str_ends_with(name, "_t");
}

static bool is_in_prelude(CWriter *writer, const char *name)
{
    return strstr(prelude, FORMAT(writer, " %s(", name)) ||
           strstr(prelude, FORMAT(writer, "*%s(", name));
}

/* The prelude's functions can be declared again, but only with the very same type. */
static bool clashes_with_prelude(CWriter *writer, const char *name, const char *declarator)
{
    return is_in_prelude(writer, name) && !strstr(prelude, FORMAT(writer, "\n%s;", declarator));
}

static bool is_defined(const Op *symbol)
{
    return op_is(symbol, LLVM_FUNC) ? !function_is_declaration(symbol)
                                    : llvm_global_is_defined(symbol);
}

static bool is_internal(const CWriter *writer, const Op *symbol)
{
    int64_t linkage = op_int_attr(symbol, "linkage");
    if (!is_defined(symbol))
        return false;
    /* Each object file may have its own copy of a function or a constant, but not of a variable. */
    bool may_be_copied = linkage == LINKAGE_LINKONCE_ODR &&
                         (op_is(symbol, LLVM_FUNC) || op_has_attr(symbol, "constant"));
    return linkage == LINKAGE_PRIVATE || linkage == LINKAGE_INTERNAL || may_be_copied ||
           (!is_exported(writer->options, symbol) && !llvm_concerns_linker(symbol));
}

/* A unique C identifier. It includes the symbol's name as far as C allows, for debuggers. */
static const char *invent_name(CWriter *writer, const char *name)
{
    char *invented =
        arena_format(&writer->arena, "rr_s%zu_%s", (size_t)writer->symbols.count, name);
    for (char *c = invented; *c; c++) {
        if (!strchr(name_characters, *c))
            *c = '_';
    }
    return invented;
}

/* ---- Declarations ---- */

/* Memory is accessed only through memcpy(), so every global is an array of integers. */
static const char *global_declarator(CWriter *writer, const Op *global, const char *name)
{
    const Type *type = op_attr(global, "global_type")->type;
    const Type *element = type->element ? type->element : type;
    int64_t bytes = op_has_attr(global, "value") ? MAX(llvm_size_of(element), 1) : 1;
    bool is_fixed =
        op_has_attr(global, "constant") && !op_has_attr(global, "externally_initialized");
    return FORMAT(writer, "%s%s%s %s[%" PRId64 "]",
                  op_has_attr(global, "thread_local_") ? "_Thread_local " : "",
                  is_fixed ? "const " : "", c_integer_type((unsigned)bytes * 8, false), name,
                  MAX(llvm_size_of(type) / bytes, 1));
}

static const char *declarator(CWriter *writer, const Op *symbol, const char *name)
{
    return op_is(symbol, LLVM_FUNC) ? function_declarator(writer, symbol, name, false)
                                    : global_declarator(writer, symbol, name);
}

static const char *initializer(CWriter *writer, const Op *global)
{
    const Type *type = op_attr(global, "global_type")->type;
    return FORMAT(writer, type->element ? " = %s" : " = {%s}",
                  c_constant(writer, op_attr(global, "value"), type, true));
}

static void append_placement(CWriter *writer, const Op *symbol)
{
    int64_t visibility = op_int_attr(symbol, "visibility_");
    if (visibility != OBJECT_VISIBILITY_DEFAULT && !is_internal(writer, symbol))
        text_format(writer->out, "RR_DEMAND(__visibility__(\"%s\")) ",
                    visibility == OBJECT_VISIBILITY_HIDDEN ? "hidden" : "protected");
    if (op_has_attr(symbol, "section"))
        text_format(writer->out, "RR_DEMAND(__section__(%s)) ",
                    c_string(writer, op_attr(symbol, "section")->text));
    if (op_find_attr(symbol, "externally_initialized") && is_defined(symbol))
        text_append(writer->out, "RR_HINT(__used__) ");
}

static void append_hints(Text *out, const Op *symbol)
{
    if (op_find_attr(symbol, "no_inline"))
        text_append(out, "RR_HINT(__noinline__) ");
    const Attr *hints = op_find_attr(symbol, "passthrough");
    for (size_t i = 0; hints && i < hints->elements.count; i++) {
        if (str_in_words(hints->elements.items[i]->text, "cold hot noinline noreturn"))
            text_format(out, "RR_HINT(__%s__) ", hints->elements.items[i]->text.data);
    }
}

static void declare_symbol(CWriter *writer, const Op *symbol)
{
    const char *name = symbol_name(symbol), *in_c = name, *label = "";
    bool is_spellable = !is_digit(*name) && strspn(name, name_characters) == strlen(name);
    writer->op = symbol;
    if (is_internal(writer, symbol)) {
        in_c = invent_name(writer, name);
    } else if (!is_spellable || is_taken(str(name)) ||
               clashes_with_prelude(writer, name, declarator(writer, symbol, name))) {
        /* The name goes to the assembler as it is. */
        if (!*name || is_digit(*name) ||
            strspn(name, FORMAT(writer, "%s.", name_characters)) != strlen(name))
            refuse_in_c(writer, "a name that others see must be made of letters, digits, _ and .");
        in_c = invent_name(writer, name);
        label = FORMAT(writer, " RR_SYMBOL(%s)", c_string(writer, str(name)));
    } else if (op_is(symbol, LLVM_FUNC) && *name >= 'a' && !is_in_prelude(writer, name)) {
        in_c = FORMAT(writer, "RR_DISGUISED(%s)", name);
        label = FORMAT(writer, " RR_TRULY(%s)", name);
    }
    map_put(&writer->symbols, name, in_c);
    if (op_is(symbol, LLVM_FUNC))
        map_put(&writer->functions, name, symbol);
    if (op_is(symbol, LLVM_FUNC) && !is_internal(writer, symbol))
        require_c_convention(writer, symbol);

    const char *storage = is_internal(writer, symbol)                          ? "static "
                          : !is_defined(symbol)                                ? "extern "
                          : op_int_attr(symbol, "linkage") == LINKAGE_EXTERNAL ? ""
                                                                               : "RR_WEAK ";
    bool is_data = op_is(symbol, LLVM_GLOBAL) && is_defined(symbol);
    int64_t alignment = is_data ? MAX(op_int_attr(symbol, "alignment"),
                                      llvm_alignment_of(op_attr(symbol, "global_type")->type))
                                : op_int_attr(symbol, "alignment");
    append_placement(writer, symbol);
    append_hints(writer->out, symbol);
    text_format(writer->out, "%s%s%s%s%s;\n", storage,
                alignment > 1 ? FORMAT(writer, "RR_ALIGNED(%" PRId64 ") ", alignment) : "",
                declarator(writer, symbol, in_c), label,
                is_data && op_has_attr(symbol, "value") ? initializer(writer, symbol)
                : is_data                               ? " = {0}"
                                                        : "");
}

/* ---- Functions ---- */

static void declare_variables(CWriter *writer, Values values, uint32_t *count)
{
    for (size_t i = 0; i < values.count; i++) {
        Value *value = values_at(values, i);
        if (is_literal(value))
            continue;
        value->scratch = (*count)++;
        write_line(writer, "%s%s;", c_type(writer, value->type), c_value(writer, value));
    }
}

/* All at the top, where no goto can skip one. */
static void declare_locals(CWriter *writer, BlockVec blocks, uint32_t count)
{
    writer->has_stack = false;
    for (uint32_t i = 0; i < blocks.count; i++) {
        blocks.items[i]->label.scratch = i;
        if (i != 0)
            declare_variables(writer, block_arguments(blocks.items[i]), &count);
        FOR_EACH_OP (op, blocks.items[i]) {
            writer->op = op;
            declare_variables(writer, op_results(op), &count);
            writer->has_stack |= op_is(op, LLVM_STACK_SAVE) || op_is(op, LLVM_STACK_RESTORE) ||
                                 (op_is(op, LLVM_ALLOCA) && !is_fixed_slot(op));
        }
    }
    if (writer->has_stack)
        write_line(writer, "void *rr_stack = 0;");
}

static void mark_line(CWriter *writer, const Op *op)
{
    Place place = writer->options->line_tables ? op_place(op) : (Place){0};
    if (place.file && place.line != 0)
        text_format(writer->out, "#line %" PRIu32 " %s\n", place.line,
                    c_string(writer, str(place.file)));
}

static void define_function(CWriter *writer, const Op *function)
{
    Arena mark = writer->arena;
    Values parameters = block_arguments(op_body(function, 0));
    for (uint32_t i = 0; i < parameters.count; i++)
        values_at(parameters, i)->scratch = i;
    text_append(writer->out, "\n");
    mark_line(writer, function);
    text_format(writer->out, "%s%s\n{\n", is_internal(writer, function) ? "static " : "",
                function_declarator(writer, function,
                                    map_get(&writer->symbols, symbol_name(function)), true));
    BlockVec blocks = {0};
    region_reverse_postorder(op_region(function, 0), &blocks);
    declare_locals(writer, blocks, parameters.count);
    receive_parameters(writer, function, !is_internal(writer, function));
    for (size_t i = 0; i < blocks.count; i++) {
        if (i != 0)
            text_format(writer->out, "b%zu:\n", i);
        FOR_EACH_OP (op, blocks.items[i]) {
            mark_line(writer, op);
            write_statement(writer, op);
        }
    }
    text_append(writer->out, "}\n");
    vec_free(&blocks);
    arena_rewind(&writer->arena, mark);
}

bool emit_c(const Op *module, const CodegenOptions *options, Text *out)
{
    Text code = {0};
    CWriter writer = {options, .out = &code};
    index_formulas(&writer);
    FOR_EACH_OP (op, op_body(module, 0))
        declare_symbol(&writer, op);
    FOR_EACH_OP (op, op_body(module, 0)) {
        if (op_is(op, LLVM_FUNC) && is_defined(op))
            define_function(&writer, op);
    }
    text_format(out, "%s\n/* ---- The program ---- */\n%s\n%s", prelude,
                text_string(&writer.definitions), text_string(&code));

    text_free(&code);
    text_free(&writer.definitions);
    map_free(&writer.types);
    map_free(&writer.symbols);
    map_free(&writer.functions);
    map_free(&writer.formulas);
    arena_free(&writer.arena);
    return !writer.has_failed;
}
