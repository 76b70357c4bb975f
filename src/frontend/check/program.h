/* A whole program: its files, its declarations, and what its names mean. */
#ifndef RRC_FRONTEND_CHECK_PROGRAM_H
#define RRC_FRONTEND_CHECK_PROGRAM_H

#include "frontend/check/ty.h"
#include "frontend/syntax/habits.h"

/* The namespaces. A name may have a different meaning in each. */
typedef enum Space {
    SPACE_MODULE,
    SPACE_RECORD,
    SPACE_TRAIT,
    SPACE_FUNCTION, /* Of a module, a record, a trait or an impl. */
    SPACE_CONSTANT,
    SPACE_VARIANT, /* Of an enum. */
    SPACE_FIELD,   /* Of a struct. */
    SPACE_ALIAS,   /* A search for a record or a constructor finds these too. */
    SPACE_IMPORT,
    SPACE_SYMBOL, /* The program's linker symbols. */
} Space;

typedef struct Definition {
    const void *owner;
    Space space;
    Name name;
    void *item;
} Definition;

typedef struct Program {
    Session session;
    TyTable types;
    const char *package_name; /* Interned; NULL for a single file. */
    Module *root;
    Module *core;          /* The built-in declarations. */
    NameVec files;         /* In the context's arena. */
    ItemVec items;         /* Of all files, depth first in `mod` order; the built-in ones first. */
    FunctionVec functions; /* With those of impls, but not those of traits. */
    TraitVec traits;
    Map trait_methods; /* From a name to the FunctionVec of the traits' methods that have it. */
    Map inline_sizes;  /* From a type to its InlineSize; the cache of check_finite(). */
    size_t resolution_depth; /* Of the types, extents and constants being resolved. */
    Function *main;
    bool is_main_unmarked; /* It is `fn main`, without `#[main]`. */
    HashSet definitions;
    VEC(Definition *) definition_order;
} Program;

/* Each stage counts its errors in the session. The others need a program that loaded without any.
 */
void program_load(Program *program, Source *root);
void program_declare(Program *program);
void program_check_bodies(Program *program);
void check_body(Program *program, Function *function);

#define PROGRAM_PUSH(program, vec, ...) vec_push_in(&(program)->session.arena, vec, __VA_ARGS__)

/* ---- Names ---- */

const char *program_name(Program *program, const char *text);
/* Reports a name that is taken, and then returns false. */
bool define_name(Program *program, const void *owner, Space space, Name name, void *item);
/* NULL if there is none. */
void *find_name(const Program *program, const void *owner, Space space, const char *name);
/* Offers the owner's names to `suggestion`. With a NULL owner, offers all names in `space`. */
void suggest_name(const Program *program, const void *owner, Space space, Suggestion *suggestion);

typedef enum PathMeaningKind {
    MEANS_NOTHING,
    MEANS_UNSUPPORTED, /* name */
    MEANS_MODULE,
    MEANS_RECORD,
    MEANS_ALIAS, /* Of a type that is not a record. */
    MEANS_TRAIT,
    MEANS_CONSTANT,
    MEANS_FUNCTION,
    MEANS_INTRINSIC,
    MEANS_NULLABLE,
    MEANS_NULLABLE_CASE, /* tag */
    MEANS_VARIANT,       /* record, tag */
    MEANS_METHOD,        /* record or alias, name: it may be the record's own, or a trait's. */
} PathMeaningKind;

/* What a path resolves to. The comments in PathMeaningKind name the fields that are set. */
typedef struct PathMeaning {
    PathMeaningKind kind;
    Record *record;
    const TypeAlias *alias; /* Set whenever the path names its type through one. */
    Constant *constant;
    TraitDecl *trait;
    Function *function;
    const CoreIntrinsic *intrinsic;
    size_t tag;
    const char *name;
} PathMeaning;

/* Resolves `path`, as written in `module`, in the namespace `space`. Constructors are looked up in
 * SPACE_VARIANT, which also finds structs. */
PathMeaning resolve_path(Program *program, const Module *module, Path path, Space space);
/* The case of that name in a `Nullable`, if that is the `kind`, or else in `record`, if any. */
PathMeaning find_case(const Program *program, TyKind kind, Record *record, const char *name);
/* NULL if there is none. */
const CoreIntrinsic *find_intrinsic(const char *family, const char *name);
const char *path_text(Program *program, Path path);
/* Adds a note at a definition of that name, which a path did not reach. Returns whether there is
 * one. */
bool note_namesake(Program *program, Diag *diag, const char *name, Space space);
/* Reports "unknown WHAT `path`", with a suggestion. If the path names an unsupported feature,
 * reports that instead and returns NULL. */
Diag *report_unresolved(Program *program, const Module *module, Path path, Space space,
                        const char *what);

/* ---- Items ---- */

/* Returns `outer`, which is already declared, followed by `own`. */
GenericVec declare_generics(Program *program, const Module *module, GenericVec outer,
                            GenericVec own);
/* The last step of program_declare(). */
void check_item(Program *program, ModuleItem *item);

/* ---- Types ---- */

/* The names that are in scope for a written type. */
typedef struct TypeScope {
    const Module *module;
    GenericVec generics;
    const Ty *self;    /* NULL outside impls and traits. */
    const Map *locals; /* From names to the variables that have them; NULL outside bodies. */
} TypeScope;

TypeScope function_scope(const Function *function);
/* NULL if there is none. */
const Generic *find_generic(TypeScope scope, const char *name);
/* A type parameter, `Self` or a primitive; otherwise NULL. */
const Ty *resolve_simple_type(Program *program, TypeScope scope, const char *name);
/* `_` becomes a fresh variable. */
const Ty *resolve_type(Program *program, TypeScope scope, const TypeExpr *written);
const Ty *resolve_extent(Program *program, TypeScope scope, const TypeExpr *written);
/* A type or an extent, whichever `generic` takes. */
const Ty *resolve_argument(Program *program, TypeScope scope, const Generic *generic,
                           const TypeExpr *written);
/* The type that it stands for, in terms of its own parameters. */
const Ty *resolve_alias(Program *program, TypeAlias *alias);
TyList generics_as_types(Program *program, GenericVec generics);
TyList function_parameters(Program *program, const Function *function, TyList arguments);

/* Resolving a type or a constant resolves those that it names, so the recursion needs a limit. This
 * adds to its depth, or reports that it is too deep. The caller subtracts `levels` afterwards. */
MUST_USE bool enter_resolution(Program *program, size_t levels, Site site);

enum {
    LEVELS_PER_ITEM = 8, /* What going through a constant or an alias counts for. */
};

/* Reports the first part of `ty` that breaks a rule for `Nullable`, arrays, regions or a record's
 * bounds. Rules that depend on a type parameter, other than bounds, are checked later for each
 * instance. */
bool check_well_formed(Program *program, const Ty *ty, Site site);
/* Reports "type mismatch", with a hint if one applies. */
void report_mismatch(Program *program, Site site, const Ty *expected, const Ty *found);
/* Reports a `[value]` record that contains itself, or that exceeds the limits on size. */
bool check_finite(Program *program, const Ty *record);
/* Reports a number that does not fit `ty`. */
bool check_literal_fits(Program *program, const Expr *literal, const Ty *ty);
/* The bits of a float literal, rounded once. */
uint64_t float_literal_bits(const Expr *literal, FloatFormat format);

/* ---- Constants ---- */

/* Computes its value, unless that is done, and returns its type. `use` is where it is needed. */
const Ty *resolve_constant(Program *program, Constant *constant, Site use);
/* Computes a checked expression of literals, constants and operators, in the instance with these
 * `type_arguments`, to the bits that it would have at run time. Returns NULL, or else the part
 * that has no such value: one of another kind, or a division by zero. */
const Expr *evaluate_expr(Program *program, const Expr *expr, TyList type_arguments,
                          uint64_t *bits);
/* Cuts `bits` to the width of an integer type, and extends them again as its sign asks. */
uint64_t wrap_integer(const Ty *ty, uint64_t bits);

/* ---- Traits ---- */

TraitDecl *builtin_trait(const Program *program, BuiltinBound bound);
/* The built-in bounds that a trait implies. */
unsigned implied_bounds(const TraitDecl *trait);
/* A type variable in `ty` is assumed to implement every trait. */
bool ty_implements(Program *program, const Ty *ty, const TraitDecl *trait);
bool ty_has_bound(Program *program, const Ty *ty, BuiltinBound bound);
/* Reports it if `ty` does not implement `trait`. */
bool check_bound(Program *program, const Ty *ty, const TraitDecl *trait, Site site);
/* The impl for `ty`, with its type arguments; NULL for one that is built in, or missing. */
const Impl *find_impl(Program *program, const Ty *ty, const TraitDecl *trait, TyList *arguments);

/* The methods of that name in all traits. The list starts empty, and the caller may add to it. */
FunctionVec *trait_methods_named(Program *program, const char *name);
void add_trait_impl(Program *program, Impl *impl);

void declare_supertraits(Program *program);
/* Checks an impl of a trait against the trait, and against the other impls. */
void check_trait_impl(Program *program, const Impl *impl);

/* ---- Attributes and foreign functions ---- */

static inline bool function_is_from_c(const Function *function)
{
    return function->is_foreign && function->body_kind == BODY_NONE;
}

void apply_item_attributes(Program *program, const ModuleItem *item);
void apply_function_attributes(Program *program, Function *function);
/* Needs the function's signature to be resolved. Fills `prints` from a `[{ ... }]` body. */
void check_foreign_function(Program *program, Function *function);
/* Needs the same. Defines the symbols of an `#[export]` function. */
void check_export(Program *program, Function *function);
/* Reports a type that the placeholder cannot print. A type parameter passes. */
bool check_printable(Program *program, const PrintStep *step, const Ty *ty, Site site);
/* The same for each placeholder of an EXPR_PRINT. */
bool check_print_arguments(Program *program, const Expr *print, TyList type_arguments);

#endif
