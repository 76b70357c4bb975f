/* Any text is either refused with an error, or is a program that every pass can lower, with
 * its ownership right after each. */
#include "target.h"

#include "frontend/frontend.h"
#include "ir/verifier.h"
#include "pipeline/compilation.h"
#include "support/map.h"

static void render_framed(Context *context)
{
    Text text = {0};
    const DiagSink *sink = context_sink(context);
    for (size_t i = 0; i < sink->diags.count; i++)
        diag_render_framed(sink->diags.items[i], true, &text);
    text_free(&text);
}

static void check_lowers(Context *context, Op *module, size_t variant)
{
    fuzz_require(context, verify(module), "the front end's module is valid");
    diag_sink_clear(context_sink(context));
    /* A schedule may fail, and has a target of its own. */
    CompilerOptions options = {.ignore_schedules = true, .verify_each = true};
    options.codegen.level = variant & 1 ? OPT_DEFAULT : OPT_NONE;
    reussir_settings(context)->reuse_across_call = variant & 2;
    Compilation compilation = {&options, context, .module = module};
    fuzz_require(context, compilation_lower(&compilation, STAGE_MLIR_LLVM),
                 "a program without errors is lowered");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text problem = {0};
    Source *source = source_from_text("input.rr", (Str){(const char *)data, size}, &problem);
    text_free(&problem);
    if (!source)
        return 0;
    Context *context = fuzz_context_create();
    context_add_source(context, source);
    Op *module = frontend_compile(context, (FrontendInput){source, NULL}).module;
    render_framed(context);
    if (module)
        check_lowers(context, module, size);
    else
        fuzz_require(context, diag_sink_has_error(context_sink(context)), "a refusal says why");
    fuzz_context_destroy(context);
    return 0;
}

/* ---- Mutation. Changing bytes nearly always gives a syntax error, which the later stages never
 * see. So most mutations put one piece of the program in the place of a similar one. ---- */

typedef struct Piece {
    size_t start, end;
} Piece;

typedef enum PieceKind {
    PIECE_LOWER_CASE_NAME,
    PIECE_CAPITAL_NAME,
    PIECE_OPERAND, /* A name or a number, with any brackets that follow. */
    PIECE_BRACES,
    PIECE_KINDS,
} PieceKind;

static bool is_word_byte(int c)
{
    return is_letter(c) || is_digit(c) || c == '_';
}

static size_t skip_brackets(Str text, size_t at)
{
    for (int depth = 0; at < text.length; at++) {
        char c = text.data[at];
        if (depth == 0 && c != '(' && c != '{')
            break;
        depth += (c == '(' || c == '{') - (c == ')' || c == '}');
    }
    return at;
}

static bool starts_piece(Str text, size_t at, PieceKind kind)
{
    char c = text.data[at];
    if (kind == PIECE_BRACES)
        return c == '{';
    if (!is_word_byte(c) || (at > 0 && is_word_byte(text.data[at - 1])))
        return false;
    return kind == PIECE_OPERAND || (c >= 'A' && c <= 'Z') == (kind == PIECE_CAPITAL_NAME);
}

/* The first from `at` on. It is empty if there is none. */
static Piece find_piece(Str text, size_t at, PieceKind kind)
{
    while (at < text.length && !starts_piece(text, at, kind))
        at++;
    size_t end = at;
    while (end < text.length && is_word_byte(text.data[end]))
        end++;
    return (Piece){at, kind >= PIECE_OPERAND ? skip_brackets(text, end) : end};
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    enum {
        REACH = 300
    }; /* A name from nearby is likely to be in scope. */
    PieceKind kind = seed % (PIECE_KINDS + 1);
    if (kind == PIECE_KINDS || size == 0)
        return LLVMFuzzerMutate(data, size, capacity);
    Str text = {(const char *)data, size};
    Piece old = find_piece(text, hash_mix(1, seed) % size, kind);
    size_t back = hash_mix(2, seed) % REACH;
    Piece new = find_piece(text, old.start - MIN(back, old.start), kind);

    Text mutant = {0};
    text_append_str(&mutant, (Str){text.data, old.start});
    text_append_str(&mutant, (Str){text.data + new.start, new.end - new.start});
    text_append_str(&mutant, str_drop(text, old.end));
    size = MIN(mutant.length, capacity);
    memcpy(data, text_string(&mutant), size);
    text_free(&mutant);
    return size;
}
