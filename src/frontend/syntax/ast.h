/* The syntax tree. Later stages annotate it in place: the fields that they fill come after a blank
 * line in each struct. All of it lives in the session's arena, and all names are interned. */
#ifndef RRC_FRONTEND_SYNTAX_AST_H
#define RRC_FRONTEND_SYNTAX_AST_H

#include "frontend/syntax/lexer.h"
#include "support/map.h"

typedef struct Expr Expr;
typedef struct Function Function;
typedef struct Impl Impl;
typedef struct CoreIntrinsic CoreIntrinsic;
typedef struct Module Module;
typedef struct Pat Pat;
typedef struct Record Record;
typedef struct TraitDecl TraitDecl;
typedef struct Ty Ty;
typedef struct TypeExpr TypeExpr;

typedef VEC(Expr *) ExprVec;
typedef VEC(Function *) FunctionVec;
typedef VEC(Pat *) PatVec;
typedef VEC(TraitDecl *) TraitVec;
typedef VEC(TypeExpr *) TypeExprVec;
typedef VEC(const char *) NameVec;

typedef struct TyList {
    const Ty **items;
    size_t count;
} TyList;

typedef struct Name {
    const char *text;
    Site site;
} Name;

typedef struct Path {
    NameVec segments;
    Site site;
} Path;

typedef VEC(Path) PathVec;

/* ---- Types, as written ---- */

typedef enum TypeExprKind {
    WRITTEN_NAME,    /* path<arguments> */
    WRITTEN_TUPLE,   /* (arguments) */
    WRITTEN_ARRAY,   /* [inner; extents] */
    WRITTEN_CLOSURE, /* (arguments) -> inner */
    WRITTEN_FLEX,    /* [flex] inner */
    WRITTEN_HOLE,    /* _ */
    WRITTEN_DYNAMIC, /* ? */
    WRITTEN_EXTENT,  /* value. As an argument, a name alone is a WRITTEN_NAME instead. */
} TypeExprKind;

struct TypeExpr {
    TypeExprKind kind;
    Site site;
    Path path;
    TypeExprVec arguments;
    TypeExpr *inner;
    TypeExprVec extents;
    Expr *value;
};

/* ---- Expressions ---- */

/* A parameter, a loop variable, or a name that a pattern binds. */
typedef struct Local {
    Name name;
    TypeExpr *annotation; /* May be NULL. */

    const Ty *type;
    size_t lambda_depth;    /* How many lambdas enclose its definition. */
    size_t position;        /* How many locals were in scope before it. */
    struct Local *shadowed; /* May be NULL. */
    Value *value;           /* In the instance being emitted; NULL for unit. */
} Local;

typedef VEC(Local *) LocalVec;

typedef enum PatKind {
    PAT_ANY, /* `_`, or a name */
    PAT_LITERAL,
    PAT_TUPLE,
    PAT_VARIANT,
} PatKind;

struct Pat {
    PatKind kind;
    Site site;
    Local *binding;
    Expr *literal;
    Path path;
    PatVec parts; /* The checker expands a final `..` into wildcards. */
    bool has_rest;

    size_t tag;           /* Of a variant or a `bool`. */
    size_t case_count;    /* How many tags its type has; 0 for a number, a character or a string. */
    const Record *record; /* NULL for a variant of `Nullable`. */
};

typedef struct Arm {
    Pat *pattern;
    Expr *guard; /* May be NULL. */
    Expr *body;
} Arm;

/* Comparisons come last, and in the order of COMPARISON_METHODS. */
typedef enum Operator {
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_BIT_AND,
    OPERATOR_BIT_OR,
    OPERATOR_BIT_XOR,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_EQUAL,
    OPERATOR_UNEQUAL,
    OPERATOR_LESS,
    OPERATOR_AT_MOST,
    OPERATOR_GREATER,
    OPERATOR_AT_LEAST,
} Operator;

#define COMPARISON_METHODS {"eq", "eq", "lt", "le", "gt", "ge"}

/* The comments list each kind's operands, then its other fields. */
typedef enum ExprKind {
    EXPR_INTEGER, /* literal, is_negative */
    EXPR_FLOAT,   /* the same */
    EXPR_CHAR,    /* literal */
    EXPR_STRING,  /* literal */
    EXPR_BOOL,    /* index */
    EXPR_TUPLE,   /* elements */
    EXPR_ARRAY,   /* elements, row after row; shape */
    EXPR_BLOCK,   /* expressions */
    EXPR_IF,      /* condition, then, perhaps else */
    EXPR_LET,     /* value; pattern, annotation */
    EXPR_MATCH,   /* subject; arms */
    EXPR_WHILE,   /* initial values, condition, body; locals */
    EXPR_FOR,     /* initial values, lower bound, upper bound, body; locals, the counter last */
    EXPR_REGION,  /* body */
    EXPR_LAMBDA,  /* body; locals, annotation, captures */
    EXPR_NEGATE,  /* operand */
    EXPR_NOT,     /* operand */
    EXPR_BINARY,  /* left, right; operator */
    EXPR_CAST,    /* operand; annotation */
    EXPR_PROJECT, /* record; member, index */
    EXPR_ASSIGN,  /* record, value; member, index */
    EXPR_CALL,    /* a closure, its arguments */
    EXPR_PRINT,   /* the arguments, then what the format names; prints */
    EXPR_INDEX,   /* array, indices; the checker turns it into a call of `array::get` */

    /* The checker turns each of these, and each call of one, into one of the kinds below. */
    EXPR_REFERENCE, /* fields; reference */
    EXPR_LOCAL,     /* local */
    EXPR_CONSTANT,  /* bits */
    EXPR_EXTENT,    /* index is that of an extent parameter */
    EXPR_FUNCTION,  /* as many arguments as are given; function, type_arguments, is_call */
    EXPR_INTRINSIC, /* arguments; intrinsic */
    EXPR_CONSTRUCT, /* fields in order of declaration; index is the tag */
} ExprKind;

/* `path<arguments>::more { label: field }` */
typedef struct Reference {
    Path path; /* All segments, those of `more` included. */
    TypeExprVec arguments;
    size_t arguments_after; /* How many segments precede `<`; 0 if there is none. */
    bool has_fields;
    VEC(Name) labels; /* One for each field; its text is NULL for a positional one. */
} Reference;

/* Whether it is a path and nothing more. */
static inline bool reference_is_plain(const Reference *reference)
{
    return reference->arguments_after == 0 && !reference->has_fields;
}

/* One piece of what a printing macro prints: literal text, or else a placeholder's value. */
typedef struct PrintStep {
    bool to_error_stream, is_placeholder;
    Str text;        /* For a placeholder, the name in it, which may be empty. */
    size_t argument; /* An operand of an EXPR_PRINT, or a parameter of a foreign function. */
    int precision;   /* -1 for the shortest digits. */
    Site site;
} PrintStep;

typedef VEC(PrintStep) PrintSteps;

/* These make up most of the tree, so the fields of different kinds share a union. */
struct Expr {
    ExprKind kind;
    Operator operator;
    Site site;
    ExprVec operands;
    uint32_t height; /* Of the subtree. */
    uint32_t weight; /* The number of nodes in the subtree. */
    bool is_parenthesised;
    bool is_negative;

    bool is_captured; /* `local` is defined outside the lambda that holds this use. */
    bool is_call;     /* All arguments are given, so it is not a partial application. */
    const Ty *type;
    TyList type_arguments;
    size_t index;

    union {
        const SourceToken *literal;
        const SourceToken *member; /* A name or an integer. */
        VEC(Arm) arms;
        PrintSteps prints;
        IntVec shape;
        uint64_t bits; /* As in a Constant. */
        /* Of a `let`, a loop, a lambda or a cast. */
        struct {
            TypeExpr *annotation;
            Pat *pattern;
            LocalVec locals;

            LocalVec captures;
        };
        /* Of a reference or a call, and of what the checker turns it into. Those that do not
         * apply are NULL. */
        struct {
            Reference *reference;

            Local *local;
            Function *function;
            const CoreIntrinsic *intrinsic;
        };
    };
};

/* ---- Items ---- */

typedef struct Attribute {
    Name name;
    Site site;
    VEC(const SourceToken *) arguments; /* Its names and strings. */
} Attribute;

typedef VEC(Attribute) AttributeVec;

/* A type parameter, or after `const` an extent parameter. */
typedef struct Generic {
    Name name;
    bool is_extent;
    PathVec written_bounds;

    size_t index; /* Its position among the parameters of its item. */
    TraitVec bounds;
    bool must_be_regional;
    const Ty *type;
} Generic;

typedef VEC(Generic *) GenericVec;

typedef enum BodyKind {
    BODY_BLOCK,
    BODY_RAW,
    BODY_NONE,
} BodyKind;

/* Two types that must be equal, but differ in arithmetic on extents whose values are not known. */
typedef struct Equation {
    const Ty *expected, *found;
    Site site;
} Equation;

typedef enum Inlining {
    INLINE_IF_SMALL,
    INLINE_ALWAYS,
    INLINE_NEVER,
} Inlining;

struct Function {
    Name name;
    AttributeVec attributes;
    bool is_public, is_regional;
    GenericVec generics; /* The resolver puts those of the impl, or a trait's `Self`, first. */
    LocalVec parameters;
    TypeExpr *written_result; /* NULL for unit. */
    BodyKind body_kind;
    Expr *body;
    Site raw; /* The text of a `[{ ... }]` body, from `{` to `}`. */
    Module *module;
    Impl *impl;       /* The block that holds it, or NULL. */
    TraitDecl *trait; /* The trait that declares it, or NULL. */

    const Ty *result;
    bool is_anchor, is_exported, is_foreign;
    Inlining inlining;
    PrintSteps prints;
    ExprVec expressions;     /* Every expression of the body, in postorder. */
    VEC(Equation) equations; /* Those that are left for each instance to decide. */
};

/* The parser allocates a function's tree right after the Function. In a large program that memory
 * is no longer cached, so each stage prefetches the next function while it works on the current
 * one. */
static inline void function_prefetch(const Function *function)
{
    enum {
        SHORT_FUNCTION_SIZE = 6 << 10,
    };
    prefetch_bytes(function, 0, SHORT_FUNCTION_SIZE);
}

typedef struct Field {
    Name name; /* The text is NULL if it is positional. */
    bool is_public, is_link;
    TypeExpr *written;

    const Ty *type; /* For a link, which is a `[field]`, the record that it points to. */
} Field;

/* A variant of an enum. A struct has a single one, under its own name. */
typedef struct Variant {
    Name name;
    VEC(Field) fields;
} Variant;

typedef enum Storage {
    STORAGE_SHARED,
    STORAGE_VALUE,
    STORAGE_REGIONAL,
} Storage;

typedef VEC(Impl *) ImplVec;

struct Record {
    Name name;
    bool is_enum;
    Storage storage;
    GenericVec generics;
    VEC(Variant) variants;
    Module *module;

    /* It has `#[repr(fixed)]`. */
    bool is_fixed;
};

struct TraitDecl {
    Name name;
    PathVec written_supertraits;
    FunctionVec methods;
    Module *module;

    Generic *self;
    TraitVec implied; /* Itself and all of its supertraits, at any depth. */
    unsigned builtin; /* Its BuiltinBound, or 0. */
    ImplVec impls;
    Map record_impls;    /* From a record to the ImplVec of the impls for it. */
    ImplVec other_impls; /* The impls for other types. */
};

struct Impl {
    Site site;
    GenericVec generics;
    TypeExpr *written_trait; /* NULL for a block of methods. */
    TypeExpr *written_target;
    FunctionVec methods;
    Module *module;

    TraitDecl *trait;
    size_t position; /* Among the trait's impls. */
    const Ty *target;
};

/* Constants and aliases are resolved at their first use, so that they may come in any order. */
typedef enum Resolution {
    RESOLUTION_WAITING,
    RESOLUTION_STARTED,
    RESOLUTION_DONE,
} Resolution;

typedef struct Constant {
    Function *function; /* Its type and value, checked as the result and the body of a function. */

    Resolution resolution;
    const Ty *type;
    uint64_t bits; /* A float's encoding, or an integer extended to 64 bits. */
} Constant;

typedef struct TypeAlias {
    Name name;
    GenericVec generics;
    TypeExpr *written;
    Module *module;

    Resolution resolution;
    const Ty *type;
} TypeAlias;

typedef enum ItemKind {
    ITEM_FUNCTION,
    ITEM_RECORD,
    ITEM_TRAIT,
    ITEM_IMPL,
    ITEM_CONSTANT,
    ITEM_ALIAS,
    ITEM_MODULE,     /* name */
    ITEM_IMPORT,     /* name stands for path */
    ITEM_TRAMPOLINE, /* name is the symbol; path, arguments */
    ITEM_TRANSFORM,  /* site is the text from `{` to `}` */
    ITEM_IGNORED,
} ItemKind;

typedef struct ModuleItem {
    ItemKind kind;
    Site site;
    AttributeVec attributes;
    Module *module;
    Function *function; /* The resolver also sets it for a trampoline. */
    Record *record;
    TraitDecl *trait;
    Impl *impl;
    Constant *constant;
    TypeAlias *alias;
    Name name;
    Path path;
    TypeExprVec arguments;

    TyList type_arguments;
} ModuleItem;

typedef VEC(ModuleItem *) ItemVec;

/* One file. */
struct Module {
    NameVec path; /* Empty for a single file. */
    Module *parent;
    Source *source;
    ItemVec items;
};

#endif
