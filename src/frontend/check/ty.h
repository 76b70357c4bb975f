/* The types of the source language. They are interned, so two types without variables are equal
 * exactly when their addresses are. */
#ifndef RRC_FRONTEND_CHECK_TY_H
#define RRC_FRONTEND_CHECK_TY_H

#include "frontend/syntax/ast.h"
#include "ir/types.h"
#include "support/map.h"

typedef enum TyKind {
    TY_ERROR, /* Stands for an error that was reported. It unifies with every type. */
    TY_VARIABLE,
    TY_PARAMETER, /* generic */
    TY_INTEGER,   /* width, is_signed */
    TY_FLOAT,     /* format */
    TY_BOOL,
    TY_CHAR,
    TY_STR,
    TY_TUPLE,    /* arguments; unit has none */
    TY_ARRAY,    /* the element, then an extent for each dimension; extents */
    TY_CLOSURE,  /* the parameters, then the result */
    TY_RECORD,   /* arguments; record */
    TY_NULLABLE, /* the pointer */
    TY_FLEX,     /* a regional record, still mutable; without this wrapper it is rigid (frozen) */

    /* An extent is one of these, or a variable, or an extent parameter. No value has it as a type.
     */
    TY_NUMBER,     /* number, which is DYNAMIC for `?` */
    TY_ARITHMETIC, /* two extents that are not both known, or whose result does not fit; operator */
} TyKind;

/* Flags for the kinds of type that occur anywhere inside a type. */
typedef enum TyContent {
    HOLDS_ERROR = 1 << 0,
    HOLDS_VARIABLE = 1 << 1,
    HOLDS_PARAMETER = 1 << 2,
    HOLDS_FLEX = 1 << 3,
    HOLDS_ARITHMETIC = 1 << 4,
} TyContent;

/* The traits that the compiler knows, one bit each. */
typedef enum BuiltinBound {
    BOUND_PARTIAL_EQ = 1 << 0,
    BOUND_EQ = 1 << 1,
    BOUND_PARTIAL_ORD = 1 << 2,
    BOUND_ORD = 1 << 3,
    BOUND_NUM = 1 << 4,
    BOUND_INTEGRAL = 1 << 5,
    BOUND_FLOATING_POINT = 1 << 6,
    BOUND_PTR_LIKE = 1 << 7,
} BuiltinBound;

/* Types share their subtrees, so a short program can name one that is exponentially large as a
 * tree. No type past these limits is ever walked. */
enum {
    MAX_TYPE_ARGUMENT_DEPTH = 128,
    MAX_TYPE_DEPTH = 1000,
    MAX_TYPE_PARTS = 10000,
};

/* A unification variable. */
typedef struct Variable {
    const Ty *binding;  /* NULL while unknown. */
    unsigned bounds;    /* The BuiltinBounds required of it so far. */
    const Ty *record;   /* If not NULL, the variable is this regional record, flex or rigid. */
    bool ignores_casts; /* See shield_from_casts(). */
} Variable;

struct Ty {
    TyKind kind;
    unsigned width;
    bool is_signed;
    FloatFormat format;
    TyList arguments;
    int64_t number;
    Operator operator;
    Record *record;
    Generic *generic;
    Variable *variable;

    /* Derived from the fields above. */
    IntList extents; /* The numbers of an array's extents, with 0 for one that is not known. */
    unsigned content;
    size_t depth, parts;
};

typedef struct TyTable {
    Arena *arena;
    HashSet interned;
    const Ty *error, *unit, *boolean, *character, *string, *i32, *i64, *u8, *u64, *f64;
    bool has_overflowed; /* ty_resolve() gave up on a type that was too large. */
} TyTable;

enum {
    TAG_NULL,
    TAG_NON_NULL,
};

#define TYS(...) LIST_LITERAL(TyList, const Ty *, __VA_ARGS__)

void ty_table_init(TyTable *table, Arena *arena);
void ty_table_free(TyTable *table);

TyList ty_list(TyTable *table, size_t count);
/* The type with these fields. The lists are copied. */
const Ty *ty_intern(TyTable *table, Ty fields);
const Ty *ty_fresh(TyTable *table);
/* A variable that stands for the regional `record`, while it is unknown whether that is flex or
 * rigid. */
const Ty *ty_fresh_state(TyTable *table, const Ty *record);
/* NULL if no primitive has that name. */
const Ty *ty_primitive(TyTable *table, const char *name);
const Ty *ty_tuple(TyTable *table, TyList members);
const Ty *ty_closure(TyTable *table, TyList parameters, const Ty *result);
const Ty *ty_record(TyTable *table, Record *record, TyList arguments);
const Ty *ty_array(TyTable *table, const Ty *element, TyList extents);
const Ty *ty_number(TyTable *table, int64_t number);
/* A number, if both extents are and the exact result fits. */
const Ty *ty_arithmetic(TyTable *table, Operator operator, const Ty * left, const Ty *right);
/* `kind` is TY_NULLABLE or TY_FLEX. */
const Ty *ty_wrap(TyTable *table, TyKind kind, const Ty *inner);

/* Of an array, a `Nullable` or a flex type. */
static inline const Ty *ty_inner(const Ty *ty)
{
    return ty->arguments.items[0];
}

static inline TyList array_extents(const Ty *array)
{
    return (TyList){array->arguments.items + 1, array->arguments.count - 1};
}

static inline bool ty_is_dynamic(const Ty *extent)
{
    return extent->kind == TY_NUMBER && extent->number == DYNAMIC;
}

static inline const Ty *ty_without_flex(const Ty *ty)
{
    return ty->kind == TY_FLEX ? ty_inner(ty) : ty;
}

static inline bool ty_is_unit(const Ty *ty)
{
    return ty->kind == TY_TUPLE && ty->arguments.count == 0;
}

static inline bool ty_is_primitive(const Ty *ty)
{
    return ty->kind >= TY_INTEGER && ty->kind <= TY_STR;
}

static inline bool ty_is_stored(const Ty *ty, Storage storage)
{
    return ty->kind == TY_RECORD && ty->record->storage == storage;
}

static inline bool ty_is_too_large(const Ty *ty)
{
    return ty->parts > MAX_TYPE_PARTS || ty->depth > MAX_TYPE_DEPTH;
}

static inline TyList closure_parameters(const Ty *closure)
{
    return (TyList){closure->arguments.items, closure->arguments.count - 1};
}

static inline const Ty *closure_result(const Ty *closure)
{
    return vec_last(&closure->arguments);
}

/* Replaces each parameter by the argument at its index. */
const Ty *ty_substitute(TyTable *table, const Ty *ty, TyList arguments);
TyList ty_substitute_all(TyTable *table, TyList types, TyList arguments);
/* Replaces each bound variable by its binding, at any depth. */
const Ty *ty_resolve(TyTable *table, const Ty *ty);
/* The same type with nothing flex in it. */
const Ty *ty_freeze(TyTable *table, const Ty *ty);
/* The type of a field of `record`, which may be flex. A link reads as a `Nullable`. */
const Ty *ty_of_field(TyTable *table, const Ty *record, const Field *field);
/* The types of the fields of one case of a record or a `Nullable`, or of a tuple's members. */
TyList ty_case_fields(TyTable *table, const Ty *whole, size_t tag);

/* Makes the two equal by binding variables. If that fails, some may have been bound. */
MUST_USE bool ty_unify(TyTable *table, const Ty *a, const Ty *b);
/* The same, but extents that only their values can tell apart count as equal, and set
 * `*is_undecided`. */
MUST_USE bool ty_unify_so_far(TyTable *table, const Ty *a, const Ty *b, bool *is_undecided);
/* False only for polynomials that differ, such as `N - 1` and `N - 2`, and for `?`. */
bool extents_may_be_equal(const Ty *a, const Ty *b);
/* Whether `ty` is an instance of `pattern`. Stores the type for each parameter of the pattern in
 * `bindings`, which must start as NULLs. A variable in `ty` matches anything. */
bool ty_match(const Ty *pattern, const Ty *ty, TyList bindings);

/* As a user would write it. The arena owns the string. */
const char *ty_text(TyTable *table, const Ty *ty);

#endif
