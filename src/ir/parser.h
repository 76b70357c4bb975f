/* Reads MLIR text.
 *
 * Below the entry points is what a `parse` hook works with. A parse_ function that returns false
 * has reported an error, so a hook is mostly one chain of &&. An accept_ function takes something
 * if it is there, and reports nothing. The lists that they return need no freeing: they last until
 * the current op is built. */
#ifndef RRC_IR_PARSER_H
#define RRC_IR_PARSER_H

#include "ir/op.h"

/* How deep regions, types and attributes may nest. The limit keeps recursive walks from
 * overflowing the stack. */
enum {
    MAX_NESTING = 1000,
};

/* Each returns NULL after reporting an error. None runs the verifier. */

/* The bytes from `start` up to `end` of a source that the context owns, as a module: the one that
 * they hold, or a new one around their ops. */
Op *parse_module(Context *context, Source *source, uint32_t start, uint32_t end);
/* All of a file, or of a string. */
Op *parse_module_file(Context *context, const char *path);
Op *parse_module_text(Context *context, const char *name, Str text);
const Attr *parse_attr_text(Context *context, Str text);
const Type *parse_type_text(Context *context, Str text);

/* A `%name` that has been read but not yet looked up. */
typedef struct OperandName {
    Str name; /* With the `%`. */
    uint32_t number;
    Location location;
} OperandName;

typedef VEC(OperandName) OperandNames;

/* An entry block's argument, where the op's own syntax declares it. */
typedef struct Argument {
    OperandName name;
    const Type *type;
    const Attr *attrs;      /* A dictionary, or NULL. */
    const Attr *written_at; /* Its `loc(...)`, or NULL. */
} Argument;

typedef VEC(Argument) Arguments;

/* Reads a `{ ... }` that is embedded in other text into a region of `op`, whose entry block gets
 * `arguments`. */
MUST_USE bool parse_embedded_region(Op *op, size_t region, Source *source, uint32_t start,
                                    uint32_t end, Arguments arguments);

/* The op being read. Its vectors grow in the parser's arena: use the draft_ functions. */
struct OpDraft {
    Parser *parser;
    const OpInfo *info;
    Location location;
    size_t named_results; /* How many the text names before the `=`. */
    ValueVec operands;
    TypeVec results;
    NamedAttrVec attrs;
    NamedAttrVec other_properties; /* Of the generic form, and not in the op's definition. */
    BlockVec successors;
    VEC(Region *) regions;
};

void draft_add_results(OpDraft *draft, TypeList types);
/* NULL adds nothing. */
void draft_add_attr(OpDraft *draft, const char *name, const Attr *value);
const Attr *draft_attr(const OpDraft *draft, const char *name);
void draft_set_segments(OpDraft *draft, IntList sizes);
Region *draft_add_region(OpDraft *draft);
/* Gives the region a block if it has none, and ends it with the definition's `terminator`
 * if it lacks one. */
void draft_ensure_terminator(OpDraft *draft, Region *region);

Context *parser_context(const Parser *parser);
/* For a hook's own lists: vec_push_in(parser_arena(parser), ...). */
Arena *parser_arena(Parser *parser);
/* Of the next token. */
Location parser_location(const Parser *parser);
/* Reports an error and returns false. Inside an op's custom syntax, the first starts with
 * "custom op 'name' ", as MLIR's hooks do, and the second does not. */
PRINTF_LIKE(3, 4) bool parser_fail(Parser *parser, Location location, const char *format, ...);
bool fail_on_repeated_clause(Parser *parser, Location op, const char *keyword);
PRINTF_LIKE(3, 4)
bool parser_fail_plain(Parser *parser, Location location, const char *format, ...);

/* ---- Tokens. A `token` is punctuation or a keyword, as spelled. ---- */

bool parser_at(const Parser *parser, const char *token);
/* Whether the next token starts with this character, such as '%', '@', '^', '!', '#' or '"'. */
bool parser_at_prefix(const Parser *parser, char prefix);
/* Whether the `%name` that comes next starts the next op, as one of its results. */
bool parser_at_results(const Parser *parser);
bool parser_at_integer(const Parser *parser);
bool parser_at_type(const Parser *parser);
bool parser_at_attr(const Parser *parser);
bool accept_token(Parser *parser, const char *token);
bool accept_keyword(Parser *parser, Str *keyword);
MUST_USE bool parse_token(Parser *parser, const char *token);
/* Takes `token`, or reports "expected 'token' <where>". */
MUST_USE bool parse_token_in(Parser *parser, const char *token, const char *where);
/* After an item of a list: takes the closing token, or reports that neither it nor a comma came. */
MUST_USE bool parse_list_end(Parser *parser, const char *close);
MUST_USE bool parse_keyword(Parser *parser, Str *keyword);
MUST_USE bool parse_integer(Parser *parser, int64_t *value);
/* `[1, 2]` */
MUST_USE bool parse_integer_list(Parser *parser, IntList *values);
/* Both return interned text, with escapes decoded. */
MUST_USE bool parse_string(Parser *parser, Str *text);
MUST_USE bool parse_symbol_name(Parser *parser, Str *name);
/* A string that will be kept as a C string, and so must not hold a NUL. */
MUST_USE bool parse_quoted_name(Parser *parser, Str *name);
MUST_USE bool parse_enum(Parser *parser, const EnumDef *enumeration, uint64_t *value);

/* ---- Types ---- */

MUST_USE bool parse_type(Parser *parser, const Type **type);
/* Also takes `<...>` alone, as a type of `def`. */
MUST_USE bool parse_short_type(Parser *parser, const TypeDef *def, const Type **type);
/* `kind` is that of integers, indices, functions, vectors, tensors or memrefs. An unranked kind
 * admits the ranked one too. */
MUST_USE bool parse_type_of_kind(Parser *parser, TypeKind kind, const Type **type);
MUST_USE bool parse_colon_type_of_kind(Parser *parser, TypeKind kind, const Type **type);
MUST_USE bool parse_colon_type(Parser *parser, const Type **type);
/* One or more, with commas between. */
MUST_USE bool parse_types(Parser *parser, TypeList *types);
/* `-> type` or `-> (types)`; without an arrow, no types. */
MUST_USE bool parse_optional_arrow_types(Parser *parser, TypeList *types);
/* `4x?x`, up to the element type. */
MUST_USE bool parse_dimensions(Parser *parser, bool allow_dynamic, IntList *shape);

/* The named types whose bodies are being read, innermost last, so that a recursive type can
 * recognize a reference to itself. A hook pushes (in the parser's arena) and pops. */
TypeVec *parser_open_types(Parser *parser);

/* ---- Attributes ---- */

MUST_USE bool parse_attr(Parser *parser, const Attr **attr);
/* The same where the type is known, and so not written. */
MUST_USE bool parse_attr_of_type(Parser *parser, const Type *type, const Attr **attr);
/* Also takes `<...>` alone, as an attribute of `def`. */
MUST_USE bool parse_short_attr(Parser *parser, const AttrDef *def, const Attr **attr);
/* `(d0) -> (d0 + 1)`, without `affine_map<>` around it. */
MUST_USE bool parse_bare_affine_map(Parser *parser, const Attr **attr);
/* Both add to the draft if there is a `{...}`, or an `attributes {...}`. */
MUST_USE bool parse_attr_dict(Parser *parser, OpDraft *draft);
MUST_USE bool parse_attr_dict_with_keyword(Parser *parser, OpDraft *draft);
/* `name = [1, 2]`, which becomes the attribute of that name. */
MUST_USE bool parse_named_ints(Parser *parser, OpDraft *draft, const char *name);
/* Adds what stood in `<...>`, and refuses an attribute of the wrong kind. */
MUST_USE bool draft_add_properties(OpDraft *draft, const Attr *properties);
/* Checks the draft's attributes from `first` on against their constraints, and reports at `start`.
 * The two above do so themselves, except for an op with regions and a `parse` hook. */
MUST_USE bool check_inherent_attrs(const OpDraft *draft, size_t first, Location start);

/* ---- Operands, successors and regions ---- */

MUST_USE bool parse_operand(Parser *parser, OperandName *name);
/* Zero or more, appended to `names`. */
MUST_USE bool parse_operands(Parser *parser, OperandNames *names);
/* The same between two tokens. */
MUST_USE bool parse_operands_in(Parser *parser, const char *open, const char *close,
                                OperandNames *names);
/* These look the names up and append them to the draft's operands. */
MUST_USE bool resolve_operand(OpDraft *draft, OperandName name, const Type *type);
MUST_USE bool resolve_operands(OpDraft *draft, OperandNames names, TypeList types);
MUST_USE bool resolve_operands_as(OpDraft *draft, OperandNames names, const Type *type);

/* An affine map that is written with its operands in place, as in `[%i + 1, symbol(%n)]`. */
typedef struct MapDraft {
    OperandNames dims, symbols;
    VEC(const AffineExpr *) results;
} MapDraft;

/* These append one result, or a list of them between two tokens. */
MUST_USE bool parse_value_expr(Parser *parser, MapDraft *draft);
MUST_USE bool parse_value_exprs(Parser *parser, const char *open, const char *close,
                                MapDraft *draft);

/* Whether the op has OPTIONAL_TYPES, and the `:` or `->` that would start them does not follow. */
bool draft_omits_types(const OpDraft *draft);
/* Ends such an op. Each operand has the type of its definition, and each result the widest that its
 * part admits. A part that may repeat stands for `repeats` results. */
MUST_USE bool resolve_untyped(OpDraft *draft, OperandNames operands, size_t repeats);

/* `^name`, appended to the draft's successors. */
MUST_USE bool parse_successor(Parser *parser, OpDraft *draft);
/* `^name(%a, %b : i32, f32)`, which also appends the operands and counts them. */
MUST_USE bool parse_successor_and_operands(Parser *parser, OpDraft *draft, int64_t *count);

/* `%name`, then `: type {attrs} loc(...)` if `typed`. */
MUST_USE bool parse_argument(Parser *parser, bool typed, Argument *argument);
/* Just the `{attrs} loc(...)`, both optional. */
MUST_USE bool parse_argument_trailer(Parser *parser, Argument *argument);
/* `{ ... }`. With no arguments, the entry block may declare its own. */
MUST_USE bool parse_region(Parser *parser, Region *region, Arguments arguments);

#define NO_ARGUMENTS ((Arguments){0})

#endif
