/* Tokens to a syntax tree, by recursive descent.
 *
 * After an error the reader sees nothing but the end of the file, so every loop stops and every
 * function returns some node: no caller has to test for failure. Reading resumes at the next item.
 */
#ifndef RRC_FRONTEND_SYNTAX_SYNTAX_H
#define RRC_FRONTEND_SYNTAX_SYNTAX_H

#include "frontend/syntax/habits.h"

/* Fills `module->items` from `module->source`. Errors are counted in the session. */
void read_module(Session *session, Module *module);

bool is_primitive_name(const char *name);
/* Whether it is `print`, `println`, `eprint` or `eprintln`. */
bool is_printing_macro(const SourceToken *token);
/* Appends the pieces of a printing macro's format to `steps`. `format` is a string, or NULL for
 * `println!()`. The placeholders without a name are numbered from 0, and must use up the
 * `argument_count`. Returns what is wrong with the format, or NULL. */
const char *split_format(Session *session, const SourceToken *macro, const SourceToken *format,
                         size_t argument_count, PrintSteps *steps);

/* ---- What the files of the parser share ---- */

/* These bound every recursive walk of the tree. */
enum {
    MAX_SYNTAX_NESTING = 1000,
    MAX_EXPRESSION_HEIGHT = 2500,
};

typedef struct Reader {
    Session *session;
    Module *module;
    const SourceToken *next;
    const SourceToken *item_start;
    bool is_half_taken; /* The first character of `next`, a `>=` or a `||`, has been read. */
    bool has_failed;
    bool is_speculative; /* This is a speculative parse, which reports no errors. */
    Diag *error;         /* The report of the failure; may be NULL. */
    bool in_head;        /* After `if` or `match`, where `{` opens the body, not a constructor. */
    size_t nesting;
    NameVec variables; /* Those that the open blocks of this function have bound so far. */
} Reader;

#define READER_NEW(reader, T) ARENA_NEW(&(reader)->session->arena, T)
/* Evaluates `item` first, since parsing it may itself grow the vector. */
#define READER_PUSH(reader, vec, T, item)                         \
    do {                                                          \
        T pushed_item = (item);                                   \
        vec_push_in(&(reader)->session->arena, vec, pushed_item); \
    } while (0)

bool reader_at_kind(const Reader *reader, SourceTokenKind kind);
/* Whether the token at `next + ahead` is this word or punctuation. */
bool reader_sees(const Reader *reader, size_t ahead, const char *text);
bool reader_at(const Reader *reader, const char *text);
bool reader_accept(Reader *reader, const char *text);
void reader_expect(Reader *reader, const char *text);
const SourceToken *reader_take(Reader *reader, SourceTokenKind kind, const char *description);
/* Copies a token for use in the tree. The tokens are freed once their file is parsed. */
const SourceToken *reader_keep(const Reader *reader, const SourceToken *token);
/* From `start` to the end of the last token taken. */
Site reader_since(const Reader *reader, Site start);

/* "expected WHAT, found ...", with a hint if that is a known habit. Returns NULL if nothing was
 * reported. */
Diag *reader_fail(Reader *reader, const char *what);
void reader_refuse(Reader *reader, const char *feature);
void reader_fail_too_deep(Reader *reader, Site site);
/* Each recursive rule calls these on entry and on exit, to limit the nesting. */
void reader_enter(Reader *reader);
void reader_leave(Reader *reader);

/* Drives a comma-separated list: `while (reader_in_list(reader, ")", count)) ...`, where `count`
 * is the number of items read so far. It takes the commas and the closing token. */
bool reader_in_list(Reader *reader, const char *close, size_t count);
/* After such a list: whether it is one item in parentheses, rather than a tuple. */
bool reader_closed_group(const Reader *reader, size_t count);

void reader_note_variable(Reader *reader, const Local *local);

static inline bool is_capitalized(const char *name)
{
    return name[0] >= 'A' && name[0] <= 'Z';
}

Name read_name(Reader *reader);
Path read_path(Reader *reader);
TypeExpr *read_type(Reader *reader);
/* A type that may start with `[flex]`. */
TypeExpr *read_type_or_flex(Reader *reader);
/* What follows a `<`. */
TypeExprVec read_type_arguments(Reader *reader, bool allow_holes);
/* Takes `[word]`. */
bool read_marker(Reader *reader, const char *word);

/* Marks each `<` whose matching `>` is followed by a token that may follow a reference. Only those
 * are tried as the start of type arguments, so a long chain of comparisons is not parsed over and
 * over. */
void pair_angle_brackets(SourceTokenVec tokens);
Expr *expr_begin(Reader *reader, ExprKind kind, Site start);
void expr_add_operand(Reader *reader, Expr *parent, Expr *operand);
/* Extends its site to the last token taken. */
Expr *expr_finish(const Reader *reader, Expr *expr);

Expr *read_expr(Reader *reader);
/* An expression with no operator looser than `+`, so that a `>` ends it. */
Expr *read_sum(Reader *reader);
/* An expression inside brackets, where constructors may have their fields again. */
Expr *read_enclosed(Reader *reader);
/* Reads operands up to and including `close`, and returns how many there were. */
size_t read_arguments(Reader *reader, Expr *parent, const char *close);
/* Adds a name, which may have a type, to the owner's locals. */
void read_local(Reader *reader, Expr *owner);
Expr *read_atom(Reader *reader);
Expr *read_reference(Reader *reader, Site start);
Expr *read_print(Reader *reader, Site start);
Expr *read_block(Reader *reader);
/* NULL, having read nothing, if there is no literal. */
Expr *read_literal(Reader *reader);
Pat *read_pattern(Reader *reader);
/* A pattern of the kind that `let` takes: names and tuples. */
Pat *read_let_pattern(Reader *reader);

#endif
