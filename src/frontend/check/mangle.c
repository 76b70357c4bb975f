/* Symbols: a subset of Rust's v0 scheme, without back references. */
#include "frontend/check/instances.h"

/* ---- Punycode, with the parameters of RFC 3492 ---- */

enum {
    BASE = 36,
    LOWEST_THRESHOLD = 1,
    HIGHEST_THRESHOLD = 26,
    SKEW = 38,
    FIRST_DAMPING = 700,
    INITIAL_BIAS = 72,
    FIRST_NON_ASCII = 0x80,
};

static int64_t adapt_bias(int64_t delta, int64_t count, bool is_first)
{
    delta /= is_first ? FIRST_DAMPING : 2;
    delta += delta / count;
    int64_t level = 0;
    for (; delta > (BASE - LOWEST_THRESHOLD) * HIGHEST_THRESHOLD / 2; level += BASE)
        delta /= BASE - LOWEST_THRESHOLD;
    return level + ((BASE - LOWEST_THRESHOLD + 1) * delta / (delta + SKEW));
}

static void append_delta(int64_t delta, int64_t bias, Text *out)
{
    static const char digits[] = "abcdefghijklmnopqrstuvwxyz0123456789";
    for (int64_t level = BASE;; level += BASE) {
        int64_t threshold = MAX(MIN(level - bias, HIGHEST_THRESHOLD), LOWEST_THRESHOLD);
        if (delta < threshold)
            break;
        text_append_char(out, digits[threshold + ((delta - threshold) % (BASE - threshold))]);
        delta = (delta - threshold) / (BASE - threshold);
    }
    text_append_char(out, digits[delta]);
}

/* `out` holds the ASCII characters of the name. */
static void append_insertions(IntVec scalars, Text *out)
{
    int64_t ascii_count = (int64_t)out->length;
    int64_t bias = INITIAL_BIAS;
    int64_t delta = 0;
    text_append(out, ascii_count > 0 ? "_" : "");
    for (int64_t done = ascii_count, current = FIRST_NON_ASCII; done < (int64_t)scalars.count;
         delta++, current++) {
        int64_t next = INT64_MAX;
        for (size_t i = 0; i < scalars.count; i++)
            next = scalars.items[i] >= current ? MIN(next, scalars.items[i]) : next;
        delta += (next - current) * (done + 1);
        current = next;
        for (size_t i = 0; i < scalars.count; i++) {
            delta += scalars.items[i] < current;
            if (scalars.items[i] != current)
                continue;
            append_delta(delta, bias, out);
            bias = adapt_bias(delta, done + 1, done == ascii_count);
            delta = 0;
            done++;
        }
    }
}

static void append_identifier(const char *name, Text *out)
{
    IntVec scalars = {0};
    Text bytes = {0};
    for (Str rest = str(name); rest.length > 0;) {
        uint32_t scalar = 0;
        size_t length = utf8_read(rest, &scalar);
        rest = str_drop(rest, MAX(length, 1));
        vec_push(&scalars, scalar);
        if (scalar < FIRST_NON_ASCII)
            text_append_char(&bytes, (char)scalar);
    }
    if (bytes.length < scalars.count) {
        text_append(out, "u");
        append_insertions(scalars, &bytes);
    }
    const char *spelling = text_string(&bytes);
    text_format(out, "%zu%s%s", bytes.length, *spelling == '_' || is_digit(*spelling) ? "_" : "",
                spelling);
    text_free(&bytes);
    vec_free(&scalars);
}

/* ---- Paths and types ---- */

static void append_type(Program *program, const Ty *ty, Text *out);

static void append_types(Program *program, TyList types, Text *out)
{
    for (size_t i = 0; i < types.count; i++)
        append_type(program, types.items[i], out);
    text_append(out, "E");
}

static void append_instance(Program *program, NameVec path, TyList arguments, Text *out)
{
    text_append(out, arguments.count > 0 ? "I" : "");
    for (size_t i = 1; i < path.count; i++)
        text_append(out, "Nv");
    text_append(out, "C");
    for (size_t i = 0; i < path.count; i++)
        append_identifier(path.items[i], out);
    if (arguments.count > 0)
        append_types(program, arguments, out);
}

/* Appends the path of `name` in `module`; with a NULL name, of the module itself. */
static void extend_path(Program *program, NameVec *path, const Module *module, const char *name)
{
    for (size_t i = 0; module && i < module->path.count; i++)
        PROGRAM_PUSH(program, path, module->path.items[i]);
    if (name)
        PROGRAM_PUSH(program, path, name);
}

static const char *array_name(Program *program, IntList extents)
{
    Text name = {0};
    for (size_t i = 0; i < extents.count; i++) {
        text_append(&name, i == 0 ? "Array" : "x");
        if (extents.items[i] == DYNAMIC)
            text_append(&name, "D");
        else
            text_append_int(&name, extents.items[i]);
    }
    const char *interned = program_name(program, text_string(&name));
    text_free(&name);
    return interned;
}

static const char *primitive_code(const Ty *ty)
{
    static const char *const integers[2][4] = {{"h", "t", "m", "y"}, {"a", "s", "l", "x"}};
    static const char *const floats[] = {
        [FLOAT_F16] = "C3f16", [FLOAT_BF16] = "C4bf16", [FLOAT_F32] = "f", [FLOAT_F64] = "d"};
    if (ty->kind == TY_INTEGER)
        return integers[ty->is_signed][(ty->width > 8) + (ty->width > 16) + (ty->width > 32)];
    if (ty->kind == TY_FLOAT)
        return floats[ty->format];
    return ty->kind == TY_BOOL ? "b" : ty->kind == TY_CHAR ? "c" : ty->kind == TY_STR ? "e" : "u";
}

static void append_type(Program *program, const Ty *ty, Text *out)
{
    ty = ty_without_flex(ty);
    if (ty_is_primitive(ty) || ty_is_unit(ty)) {
        text_append(out, primitive_code(ty));
    } else if (ty->kind == TY_NUMBER) {
        text_format(out, "Kx%llx_", (unsigned long long)ty->number);
    } else if (ty->kind == TY_TUPLE) {
        text_append(out, "T");
        append_types(program, ty->arguments, out);
    } else if (ty->kind == TY_CLOSURE) {
        text_append(out, "FK14ReussirClosure");
        append_types(program, closure_parameters(ty), out);
        append_type(program, closure_result(ty), out);
    } else {
        NameVec path = {0};
        if (ty->record)
            extend_path(program, &path, ty->record->module, ty->record->name.text);
        else
            extend_path(program, &path, NULL,
                        ty->kind == TY_ARRAY ? array_name(program, ty->extents) : "Nullable");
        append_instance(program, path, ty->record ? ty->arguments : TYS(ty_inner(ty)), out);
    }
}

static const char *finish_symbol(Program *program, Text *symbol)
{
    const char *interned = program_name(program, text_string(symbol));
    text_free(symbol);
    return interned;
}

const char *mangle_function(Program *program, const Function *function, TyList arguments)
{
    NameVec path = {0};
    const Impl *impl = function->impl;
    const Record *record = impl ? impl->target->record : NULL;
    if (impl && impl->trait) {
        extend_path(program, &path, impl->module, NULL);
        extend_path(program, &path, impl->trait->module, impl->trait->name.text);
        extend_path(program, &path, NULL,
                    record ? record->name.text : vec_last(&impl->written_target->path.segments));
    } else if (record) {
        extend_path(program, &path, record->module, record->name.text);
    }
    extend_path(program, &path, impl ? NULL : function->module, function->name.text);
    Text symbol = {0};
    text_append(&symbol, "_R");
    append_instance(program, path, arguments, &symbol);
    return finish_symbol(program, &symbol);
}

const char *mangle_record(Program *program, const Ty *record, const char *variant)
{
    Text symbol = {0};
    text_append(&symbol, variant ? "_RNv" : "_R");
    append_type(program, record, &symbol);
    if (variant)
        append_identifier(variant, &symbol);
    return finish_symbol(program, &symbol);
}
