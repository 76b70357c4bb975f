/* What the files of the parser share. */
#ifndef RRC_IR_PARSE_STATE_H
#define RRC_IR_PARSE_STATE_H

#include "ir/parse/lexer.h"
#include "ir/parser.h"
#include "ir/rewriter.h"

/* A use of a value whose definition has not been read yet. */
typedef struct ForwardUse {
    struct ForwardUse *next; /* Of the same name. */
    OperandName name;
    Value *placeholder; /* NULL once the definition has taken its place. */
    Str first_argument; /* See first_argument_in_scope(). */
} ForwardUse;

/* The current binding of one name, such as `%x`, `^exit` or `#map`. */
typedef struct NameBinding {
    const struct NameBinding *older; /* The one that was made before it. */
    Str name;
    Location defined_at;
    Values values;
    ForwardUse *forward_uses;

    const Attr *alias; /* A type alias holds its type in an attribute. */
    unsigned alias_depth;
    size_t alias_size;
} NameBinding;

typedef struct BlockMention {
    Block *block;
    Location location;
} BlockMention;

/* The names of one region. */
typedef struct NameScope {
    struct NameScope *outer;
    size_t first_definition; /* In the parser's `definitions`. */
    Map blocks;              /* By Binding. */
    VEC(BlockMention) mentions;
} NameScope;

/* A `loc(#alias)` whose alias is defined further down. */
typedef struct DeferredLocation {
    Location *target;
    const Attr *mention;
} DeferredLocation;

enum {
    RECENT_TYPES = 4,
};

typedef struct SpelledType {
    Str spelling;
    const Type *type;
} SpelledType;

struct Parser {
    Context *context;
    Source *source;
    const char *end;
    Lexeme token;
    const char *previous_end; /* Of the token before; NULL at the start. */
    bool has_failed;
    Diag *fresh_error; /* The first error, until the next attempt to report one. */
    /* Sets its distinct attributes and resources apart from those of other texts. */
    uint64_t identity;

    Arena scratch; /* Rewound after each op. */
    Arena arena;
    Text buffer;

    /* Aliases can make a short text stand for a deep or huge attribute, so these two count what
     * has been read as if each alias were written out. */
    unsigned depth, deepest;
    size_t expansion;

    const char *custom_op; /* The op whose own syntax is being read. */
    const char *holder;    /* The nearest such op around the current one, or NULL. */
    const char *default_dialect;
    TypeVec open_types;

    /* The last few builtin types of the form `keyword<...>`, since a few tend to fill a file. */
    SpelledType recent_types[RECENT_TYPES];
    size_t recent_type_count;

    Map distinct_attrs; /* By their number, as an attribute. */
    Map declarations;   /* From a stored name to the Location at which it first stood. */
    HashSet bindings;
    const NameBinding *latest_binding;
    NameScope *scope;
    VEC(NameBinding *) definitions;
    VEC(ForwardUse *) forward_uses;
    HashSet waiting_uses; /* The forward uses that a NameBinding still lists, by name and number. */
    VEC(DeferredLocation) deferred_locations;
};

/* ---- tokens.c ---- */

void parser_advance(Parser *parser);
/* Goes on reading from the middle of the current token, or from further on. */
void parser_resume_at(Parser *parser, const char *position);
Location parser_location_of(const Parser *parser, const char *position);
/* Reports something missing, at the end of the token before. Returns false. */
PRINTF_LIKE(2, 3) bool parser_fail_expected(Parser *parser, const char *format, ...);
/* Reports an error with one note, and returns false. */
PRINTF_LIKE(5, 6)
bool parser_fail_with_note(Parser *parser, Location location, Location note_location,
                           const char *note, const char *format, ...);
/* Decodes and interns the quoted text of a token. */
Str parser_decode(Parser *parser, Str quoted);
bool accept_enum_case(Parser *parser, const EnumDef *enumeration, uint64_t *value);
/* For a message; valid until the next token is read. */
const char *enum_keywords(Parser *parser, const EnumDef *enumeration);
bool parser_fail_too_deep(Parser *parser, Location location);
/* Goes one level deeper, within the limit. Pair it with parser_leave(), which returns `result`. */
MUST_USE bool parser_enter(Parser *parser);
bool parser_leave(Parser *parser, bool result);

/* ---- names.c ---- */

NameBinding *parser_binding(Parser *parser, Str name);
void parser_open_scope(Parser *parser, NameScope *scope);
/* Fails if a block was referenced but never defined, or if `is_sound` is false. */
bool parser_close_scope(Parser *parser, bool is_sound);
MUST_USE bool parser_define_values(Parser *parser, OperandName name, Values values);
/* The block that the current `^name` token means; it has no region until its label is read. */
Block *parser_named_block(Parser *parser);
MUST_USE bool parser_check_forward_uses(Parser *parser);

/* ---- stored_names.c ---- */

/* Moves the names that the op holds as attributes to its values. */
MUST_USE bool parser_restore_names(Parser *parser, Op *op);

/* ---- hints.c. Each may add a note to the error just reported, and returns false. ---- */

bool hint_at_value(Parser *parser, Str name, Str first_argument);
bool hint_at_op(Parser *parser, Str name);
bool hint_at_type(Parser *parser, Str alias);
bool hint_at_token(Parser *parser, const char *missing);
bool hint_at_character(Parser *parser, char unexpected);
bool hint_at_string(Parser *parser, Lexeme found);
bool hint_with_example(Parser *parser, const OpDef *def);
bool hint_at_statement(Parser *parser);

/* ---- extended.c: what follows `!` and `#` ---- */

MUST_USE bool parse_extended_type(Parser *parser, const Type **type);
MUST_USE bool parse_extended_attr(Parser *parser, const Type *type, const Attr **attr);
MUST_USE bool parse_alias_definition(Parser *parser);

/* ---- The kinds of attributes. Each starts at its keyword, if it has one. ---- */

MUST_USE bool parse_number(Parser *parser, const Type *type, const Attr **attr);
MUST_USE bool parse_dense(Parser *parser, const Type *type, const Attr **attr);
MUST_USE bool parse_sparse(Parser *parser, const Type *type, const Attr **attr);
MUST_USE bool parse_resource(Parser *parser, const Type *type, const Attr **attr);
MUST_USE bool parse_dense_array(Parser *parser, const Attr **attr);
MUST_USE bool parse_affine_map(Parser *parser, const Attr **attr);
MUST_USE bool parse_affine_set(Parser *parser, const Attr **attr);
MUST_USE bool parse_location_attr(Parser *parser, const Attr **attr);

/* `{-# dialect_resources: ... #-}` */
bool parser_at_file_metadata(const Parser *parser);
MUST_USE bool parse_file_metadata(Parser *parser);

/* An optional `loc(...)` after an op or argument; NULL if absent. It may name a later alias. */
MUST_USE bool parse_trailing_location(Parser *parser, const Attr **written);
void parser_apply_location(Parser *parser, const Attr *written, Location *target);
MUST_USE bool parser_resolve_locations(Parser *parser);

/* ---- ops.c ---- */

/* Reads one op and appends it to `block`. */
MUST_USE bool parse_op(Parser *parser, Block *block);

#endif
