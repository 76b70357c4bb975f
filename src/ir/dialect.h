/* How a dialect describes itself. An op's definition is one row of a table. Its parser, its
 * printer, its structural checks and its line in the manual all come from there:
 *
 *     OP(MEMREF_LOAD, "memref.load",
 *        .summary  = "Reads one element.",
 *        .operands = "memref: read memref, indices: index...",
 *        .results  = "result: any = element(memref)",
 *        .attrs    = "nontemporal: bool? = false",
 *        .format   = "$memref[$indices] attr-dict : type($memref)",
 *        .verify   = verify_load)
 *
 * SIGNATURES. `operands`, `results` and `attrs` are comma-separated parts of the form
 *
 *     name: [marks] constraint [? | ...] [= source]
 *
 * `?` makes a part optional, and `...` lets it repeat. With several such operand parts, the op
 * keeps their sizes in `operandSegmentSizes`. A constraint is looked up in the dialect's own table,
 * then in its dependencies', then in constraints.c. The marks say what the op does to the part:
 * `read`, `written`, `freed` and `allocated` are memory effects, and `consumed` ends the use of a
 * handle.
 *
 * For an operand or result, `= source` derives its type from another part's: `lhs`,
 * `element(memref)` or `mask(lhs)`, which is i1 in the same shape. The parser infers from it, and
 * the verifier checks it. For an attribute it gives the default, in MLIR's syntax. A default is
 * never stored; the generic form shows it unless the part is also marked `?`.
 *
 * `regions` and `successors` are lists of names. A region may add `: block` (exactly one block) or
 * `: block?` (at most one), and the last region or successor may end in `...`.
 *
 * FORMATS. Text prints as written, except that spaces collapse around whatever prints nothing. A
 * space follows the op's name unless the format starts with a bracket.
 *
 *     $name                    an operand, attribute, region or successor part
 *     type($name)              its types; also type(operands), type(results)
 *     short-type($name)        the same without the `!dialect.name` that the constraint implies
 *     functional-type($a, $b)  (types) -> types
 *     operands                 all of them
 *     attr-dict                the attributes that appear nowhere else
 *     attr-dict-with-keyword   the same after `attributes`
 *     (? ... ?)                present if the first part named inside it is; a unit attribute
 *                              prints nothing itself, as in `(? exact $isExact ?)`
 *     (| keyword ... ?)        the same, for a clause that may change places with those next to it
 *
 * An attribute prints without what its constraint implies: an i64 has no type, an enumeration is a
 * keyword, a dialect's attribute has no `#dialect.name`, and an integer array is `[1, 2]`. Syntax
 * that a format cannot express gets `parse` and `print` hooks instead. */
#ifndef RRC_IR_DIALECT_H
#define RRC_IR_DIALECT_H

#include "ir/attrs.h"
#include "ir/interface.h"
#include "support/diag.h"

typedef enum Trait {
    /* Effects. An op with none of these, and no marked part, may do anything. */
    NO_EFFECTS = 1 << 0,        /* Touches no memory, but may trap or not finish. */
    SPECULATABLE = 1 << 1,      /* Safe to run on paths where the program would not. */
    RECURSIVE_EFFECTS = 1 << 2, /* Does what the ops in its regions do. */
    READS_MEMORY = 1 << 3,      /* Reads memory that no operand names. */
    WRITES_MEMORY = 1 << 4,
    ALLOCATES_STACK = 1 << 5, /* Its operands are sizes. */
    PURE = NO_EFFECTS | SPECULATABLE,

    /* Algebra and types. */
    COMMUTATIVE = 1 << 6,
    CONSTANT_LIKE = 1 << 7, /* Its one result is the attribute `value`. */
    SAME_TYPES = 1 << 8,    /* All operands and results have one type, which the parser infers. */
    SAME_SHAPE = 1 << 9,    /* The shapes of all operands and results are compatible. */
    ELEMENTWISE = 1 << 10,
    CAST_LIKE = 1 << 11,
    FORWARDS_OPERAND = 1 << 12, /* Its one result equals its first operand. */
    UNCHECKED = 1 << 13,        /* Its result is valid only under an enclosing check. */

    /* Control flow. */
    TERMINATOR = 1 << 14,
    RETURN_LIKE = 1 << 15,   /* Hands its operands to the parent op. */
    LOOP_LIKE = 1 << 16,     /* Its regions may run many times. */
    CALL_LIKE = 1 << 17,     /* Calls the symbol `callee`, or without one its first operand. */
    FUNCTION_LIKE = 1 << 18, /* Has `sym_name`, `function_type` and a body that may be empty. */
    COMPILE_TIME = 1 << 19,  /* Tells the compiler what to do, and is no part of the program. */

    /* Regions and symbols. */
    ISOLATED = 1 << 20, /* Its regions use no value from outside. */
    NO_TERMINATOR = 1 << 21,
    GRAPH_REGIONS = 1 << 22,    /* A use may come before its definition. */
    ALLOCATION_SCOPE = 1 << 23, /* Frees the stack allocations inside it when it ends. */
    SYMBOL = 1 << 24,           /* Is named by `sym_name`, if it has one. */
    SYMBOL_TABLE = 1 << 25,

    /* Syntax. The types that end the op may be left out, and so may the names of its last results.
     * It still prints in full. */
    OPTIONAL_TYPES = 1 << 26,

    EQUAL_SEGMENTS = 1 << 27, /* Its variadic operands are equally many, so it stores no sizes. */
    ASKS_PARENT = 1 << 28,    /* Its result depends on which op it stands in. */
    /* Its marks apply only to the operands that are memrefs. With none, it has no effects. */
    TENSORS_OR_BUFFERS = 1 << 29,
    /* It changes what the op in its region does, so that op equals no other and must stay there. */
    MASKS_BODY = 1 << 30,
} Trait;

/* The folded form of one result: an existing value, or a constant. */
typedef struct Folded {
    Value *value;
    const Attr *constant;
} Folded;

/* Some operands of an op, by position. */
typedef struct Span {
    size_t start;
    size_t count;
} Span;

static inline bool span_contains(Span span, size_t position)
{
    return position >= span.start && position - span.start < span.count;
}

struct OpDef {
    const char *name;
    const char *summary; /* One sentence for the manual. */
    const char *example; /* What may follow its name, for the note of a syntax error. */

    const char *operands;
    const char *results;
    const char *attrs;
    const char *regions;
    const char *successors;
    const char *format;
    unsigned traits;

    const char *parents; /* Space-separated names of the ops that may hold it. */
    /* Ends each region; not printed if it has no operands or attributes. */
    const OpDef *terminator;
    const char *default_dialect; /* Ops directly inside may omit this dialect's prefix. */
    const char *type_mismatch;   /* The message if a derived type is wrong. */
    const char *result_mismatch; /* The same for a result, if that has a message of its own. */

    /* `print` starts right after the op's name, so it writes its own leading space. */
    bool (*parse)(Parser *parser, OpDraft *draft);
    void (*print)(Printer *printer, const Op *op);
    /* Returns a dictionary of the properties that MLIR's generic form prints, but that rrc derives
     * from the rest of the op. */
    const Attr *(*implied_properties)(const Op *op);
    /* The same for attributes that MLIR prints after the regions. */
    const Attr *(*implied_attrs)(const Op *op);
    /* Appends a name for one result, such as "c0", or nothing to have it numbered. */
    void (*name_result)(const Op *op, size_t index, Text *name);
    /* Returns a name for one argument of a region's first block. */
    const char *(*name_argument)(const Op *op, size_t index);

    /* In the order in which they run. `verify` may rely on the signature, `verify_regions` on the
     * nested ops, and `verify_symbols` on everything in the symbol table. */
    bool (*verify)(const Op *op);
    bool (*verify_regions)(const Op *op);
    bool (*verify_symbols)(const Op *op, SymbolTables *tables);

    /* Folds every result, or returns false. It leaves the IR unchanged. constants[i] is the value
     * of operand i, or NULL if that is not known. */
    bool (*fold)(const Op *op, const Attr *const *constants, Folded *results);
    /* An in-place fold, such as looking through a cast. Returns whether it changed the op. */
    bool (*normalize)(Rewriter *rw, Op *op);
    /* For an op that may do more than its marks say, if it has certain attributes. */
    bool (*has_unknown_effects)(const Op *op);
    /* For an op that is SPECULATABLE only with some operands. */
    bool (*is_speculatable)(const Op *op);
    /* The operands that become the arguments of a successor. */
    Span (*successor_operands)(const Op *op, size_t successor);

    /* Whatever the dialect's own hooks share, such as an arithmetic op's evaluator. */
    const void *data;
    /* Written with IMPLEMENTS(). Ask with OP_INTERFACE(), which also finds those attached later. */
    Implementations interfaces;
};

/* A dialect's `ops.def` is included three times, with OP defined as each of these. An op's
 * identifier is an array of one, so that it can be used as a pointer and in static tables. */
#define DECLARE_OP(id, ...) extern const OpDef id[1];
#define DEFINE_OP(id, op_name, ...) const OpDef id[1] = {{.name = (op_name), __VA_ARGS__}};
#define LIST_OP(id, ...) id,

typedef struct EnumCase {
    const char *keyword;
    uint64_t value;
} EnumCase;

typedef struct EnumDef {
    const EnumCase *cases; /* Ends with a NULL keyword. */
    /* For a bit set, the text between two flags; else NULL. One case may cover
     * no bit or several. */
    const char *separator;
    const char *title; /* What MLIR's messages call it. May be NULL. */
} EnumDef;

/* The hooks of a dialect's type or attribute handle what follows `!dialect.name` or
 * `#dialect.name`, usually `<...>`. Leave them out if nothing does. `parse` returns NULL after it
 * has reported an error. */
struct TypeDef {
    const char *name;
    const Type *(*parse)(Parser *parser);
    void (*print)(Printer *printer, const Type *type);
    Implementations interfaces;
};

struct AttrDef {
    const char *name;
    const EnumDef *enumeration; /* Supplies the syntax `<keyword>`, in place of the hooks. */
    const Attr *(*parse)(Parser *parser);
    void (*print)(Printer *printer, const Attr *attr);
    Implementations interfaces;
};

static inline Implementations type_interfaces(const Type *type)
{
    return type && type->def ? type->def->interfaces : NULL;
}

static inline Implementations attr_interfaces(const Attr *attr)
{
    return attr && attr->def ? attr->def->interfaces : NULL;
}

/* A type satisfies a constraint if it passes whichever of the four tests are given. */
typedef struct TypeConstraint {
    const char *name;
    const char *description; /* Completes "operand #0 must be ...". */
    bool (*holds)(const Type *type);
    const TypeDef *def;
    const char *type_name;                 /* The `name` field of a type that passes those two. */
    const Type *(*only)(Context *context); /* The one type allowed, which formats can leave out. */
    TypeKind kind;                         /* If set, the parser already refuses the other kinds. */
    const TypeDef *widest; /* Of a result, where an op with OPTIONAL_TYPES leaves its type out. */
} TypeConstraint;

typedef enum AttrSyntax {
    SYNTAX_ANY,
    SYNTAX_UNIT,
    SYNTAX_STRING,
    SYNTAX_SYMBOL_NAME, /* A string, written as @name. */
    SYNTAX_SYMBOL,
    SYNTAX_TYPE,
    SYNTAX_ARRAY,
    SYNTAX_DICTIONARY,
    SYNTAX_INT_ARRAY, /* array<type: ...>, written as [1, 2]. */
} AttrSyntax;

/* An attribute satisfies a constraint if it fits every field that is given. */
typedef struct AttrConstraint {
    const char *name;
    const char *description; /* Completes "failed to satisfy constraint: ...". */
    AttrSyntax syntax;
    const Type *(*type)(Context *context); /* Of a number, or of an integer array's elements. */
    const EnumDef *enumeration;            /* An integer of `type`, written as a keyword. */
    const AttrDef *def;
    bool (*holds)(const Attr *attr);
    /* The kind of attribute, where neither `syntax` nor `def` tells it. */
    bool (*has_kind)(const Attr *attr);
} AttrConstraint;

/* A rewrite of one op. It decides first: if it returns false, it has changed nothing. The
 * rewriter's insertion point is before `op`, and its location is that op's. */
typedef struct Pattern {
    const OpDef *root; /* NULL to match every op. */
    const char *name;
    bool (*rewrite)(Rewriter *rw, Op *op);
} Pattern;

/* Each table ends with NULL, or with an entry whose name is NULL, and may be left out. */
struct Dialect {
    const char *name;
    bool is_extension; /* Adds to the dialect of the same name, which it lists as a dependency. */
    /* It has only a part of MLIR's dialect of that name. The rest counts as unregistered. */
    bool is_partial;
    const Dialect *const *dependencies;

    const OpDef *const *ops;
    const TypeDef *const *types;
    const AttrDef *const *attrs;
    const TypeConstraint *type_constraints;
    const AttrConstraint *attr_constraints;

    /* Canonicalization: tables of patterns rooted at the dialect's own ops, and the patterns that
     * belong to the dialect as a whole. */
    const Pattern *const *op_patterns;
    const Pattern *dialect_patterns;
    /* Builds an op that yields a folded constant, or returns NULL. */
    Value *(*materialize_constant)(Rewriter *rw, const Attr *value, const Type *type);

    /* Checks an attribute named `dialect.something`, on an op of any dialect. */
    bool (*verify_attribute)(const Op *op, NamedAttr attribute);
    /* The same for one on an argument of a function. */
    bool (*verify_argument_attribute)(const Op *function, NamedAttr attribute);
    /* May add a note to the error about an op name that the dialect lacks. */
    void (*explain_unknown_op)(Diag *error, Str name);
    /* The same for an op that ends where its types should follow. */
    void (*explain_missing_types)(Diag *error, const OpDef *def);
};

bool dialect_defines_type(const Dialect *dialect, const Type *type);
bool dialect_defines_attr(const Dialect *dialect, const Attr *attr);

#endif
