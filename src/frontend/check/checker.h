/* Type inference for one function's body.
 *
 * The body is walked once, in source order, unifying as it goes. Bounds are collected on the way
 * and checked at the end, after the literals whose type is still unknown have been given the
 * default one. An expression that is wrong gets the error type, which unifies with everything, so
 * each fault is reported once. */
#ifndef RRC_FRONTEND_CHECK_CHECKER_H
#define RRC_FRONTEND_CHECK_CHECKER_H

#include "frontend/check/program.h"

/* A bound that is checked at the end: `type` must implement `trait`. */
typedef struct Obligation {
    const Ty *type;
    const TraitDecl *trait;
    Site site;
} Obligation;

typedef struct Checker {
    Program *program;
    TyTable *types;
    Function *function;
    TypeScope scope;
    LocalVec locals;    /* In scope, innermost last. */
    Map visible;        /* From a name to the innermost local that has it. */
    ExprVec lambdas;    /* Around the expression being checked, innermost last. */
    size_t array_loops; /* The dimensions of all the `tabulate` and `fold` calls around it. */
    bool in_region;
    bool has_met_error; /* The error type has occurred, so a type left unknown is not reported. */
    VEC(Obligation) obligations;
    VEC(Equation) equations;
    ExprVec untyped_arrays; /* Calls of `splat` and `tabulate` whose type was not yet known. */
} Checker;

/* Sets and returns the expression's type. `expected` may be NULL. */
const Ty *check_expr(Checker *checker, Expr *expr, const Ty *expected);
/* Checks the expression with no expected type, and returns its type with the bound variables
 * resolved. */
const Ty *infer_expr(Checker *checker, Expr *expr);
/* Error recovery: checks the operands from `first` on for errors of their own, and returns the
 * error type. */
const Ty *abandon_operands(Checker *checker, Expr *expr, size_t first);

/* Unifies the two types, or reports a mismatch. */
bool expect_type(Checker *checker, Site site, const Ty *expected, const Ty *found);
/* Decides the `equations` that expect_type() put off, or leaves them to the function's instances.
 */
void check_equations(Checker *checker);
void require_bound(Checker *checker, const Ty *ty, BuiltinBound bound, Site site);
/* Keeps a later cast from deciding the parts of `ty` that are still unknown. `sum as u8` would
 * otherwise make the whole loop that computes `sum` wrap at 256. */
void shield_from_casts(Checker *checker, const Ty *ty);
const Ty *check_annotation(Checker *checker, const TypeExpr *written);
/* Returns the error type. */
PRINTF_LIKE(3, 4) const Ty *checker_fail(Checker *checker, Site site, const char *format, ...);
const Ty *fail_unknown_type(Checker *checker, Site site);

/* Brings a name into scope. No local from position `since` on may have the same name,
 * unless that is `_`. */
void bind_local(Checker *checker, Local *local, const Ty *type, size_t since);
/* Takes names out of scope until `count` are left. */
void unbind_locals(Checker *checker, size_t count);
Local *find_local(const Checker *checker, const char *name);

/* Type arguments for `generics`, whose bounds become obligations. The `written` types are used from
 * position `skipped` on, and fresh variables for the rest. */
TyList instantiate_generics(Checker *checker, GenericVec generics, size_t skipped,
                            TypeExprVec written, Site site);
/* The record or the alias that a path names, with the `written` arguments or fresh ones. */
const Ty *instantiate_type(Checker *checker, PathMeaning meaning, TypeExprVec written, Site site);

/* Makes `expr` the constant or the extent parameter that `path` names, and returns its type. NULL
 * if it names neither. */
const Ty *use_constant(Checker *checker, Expr *expr, Path path);
const Ty *check_reference(Checker *checker, Expr *expr, const Ty *expected);
const Ty *check_call(Checker *checker, Expr *call, const Ty *expected);
const Ty *check_constructor(Checker *checker, Expr *expr, PathMeaning meaning, const Ty *expected);
const Ty *check_intrinsic(Checker *checker, Expr *call, const Ty *expected);
bool check_intrinsic_arity(Checker *checker, const Expr *call, size_t wanted);
void check_operands(Checker *checker, Expr *call, size_t first, size_t count, const Ty *ty);
/* The one type argument, which may be left out. The expected type decides it if it can. */
const Ty *intrinsic_type_argument(Checker *checker, const Expr *call, const Ty *expected);

/* `splat` and `tabulate`, and the other `array` intrinsics. */
const Ty *check_array_creation(Checker *checker, Expr *call, const Ty *expected);
const Ty *check_array_access(Checker *checker, Expr *call, const Ty *expected);
/* Finishes the `untyped_arrays`, once the whole body has been seen. */
void check_untyped_arrays(Checker *checker);
/* `ty`, unless that is still unknown, which is an error. The result of one of the `untyped_arrays`
 * instead becomes an array whose extents a later use decides. `rank` is 0 if `use` does not tell.
 */
const Ty *require_array(Checker *checker, const Expr *use, const Ty *ty, size_t rank);
const Ty *check_array_literal(Checker *checker, Expr *literal, const Ty *expected);
const Ty *check_index(Checker *checker, Expr *expr);
/* The type of `expr->member` in a value of type `whole`. Sets `expr->index`. */
const Ty *check_member(Checker *checker, Expr *expr, const Ty *whole);
bool check_field_is_visible(Checker *checker, const Record *record, size_t index, Site site);

/* Binds the pattern's names, as bind_local() does. Returns whether the pattern is well typed, as
 * check_coverage() requires. */
bool check_pattern(Checker *checker, Pat *pattern, const Ty *subject, size_t since);
/* Reports a match that is not exhaustive, and warns of arms that cannot be reached. */
void check_coverage(Program *program, const Expr *match, const Ty *subject);

#endif
