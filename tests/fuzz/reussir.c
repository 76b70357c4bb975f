/* Any text is either refused with an error, or is a program that every pass can lower, with
 * its ownership right after each. */
#include "target.h"

#include "pipeline/compilation.h"
#include "support/map.h"

typedef struct Reported {
    Text text;
    bool has_error;
} Reported;

static void collect(void *data, const Diag *diag, Str rendered)
{
    Reported *reported = data;
    text_append_str(&reported->text, rendered);
    reported->has_error |= diag->severity == SEVERITY_ERROR;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text problem = {0};
    Source *source = source_from_text("input.rr", (Str){(const char *)data, size}, &problem);
    text_free(&problem);
    if (!source)
        return 0;
    Reported reported = {0};
    CompileOptions options = {
        .client = {.report = collect, .data = &reported},
        .to = STAGE_MLIR_LLVM,
        .ignore_schedules = true, /* A schedule may fail, and has a fuzz target of its own. */
        .reussir.reuse_across_call = size & 2,
        .codegen.level = size & 1 ? OPT_DEFAULT : OPT_NONE,
        .color = true,
        .verify_each = true,
    };
    Text out = {0};
    CompileStatus status = compile(options, source, &out);
    if (status == COMPILE_FAILURE)
        fuzz_fail(&reported.text, "a program without errors is lowered");
    if (status == COMPILE_SOURCE_ERROR && !reported.has_error)
        fuzz_fail(&reported.text, "a refusal says why");
    text_free(&out);
    text_free(&reported.text);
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
