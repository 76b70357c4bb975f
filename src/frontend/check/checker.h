/* Type inference for one function's body.
 *
 * The body is walked once, in source order, unifying as it goes. Bounds are collected on the way
 * and checked at the end, after the literals that nothing decided have taken their defaults. An
 * expression that is wrong gets the error type, which agrees with everything, so each fault is
 * reported once. */
#ifndef RRC_FRONTEND_CHECK_CHECKER_H
#define RRC_FRONTEND_CHECK_CHECKER_H

#include "frontend/check/program.h"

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
    Map visible;        /* From a name to the last of those that has it. */
    ExprVec lambdas;    /* Around the expression being checked, innermost last. */
    size_t array_loops; /* Around it: one for each dimension of a `tabulate` or a `fold`. */
    bool in_region;
    bool has_met_error; /* Some type here is wrong, so an unknown one proves nothing. */
    VEC(Obligation) obligations;
} Checker;

/* Sets and returns the expression's type. `expected` may be NULL. */
const Ty *check_expr(Checker *checker, Expr *expr, const Ty *expected);
/* The type, with all that is known of it by now. */
const Ty *infer_expr(Checker *checker, Expr *expr);
/* Checks the operands from `first` on for faults of their own, and returns the error type. */
const Ty *abandon_operands(Checker *checker, Expr *expr, size_t first);

/* Reports a mismatch. */
bool expect_type(Checker *checker, Site site, const Ty *expected, const Ty *found);
void require_bound(Checker *checker, const Ty *ty, BuiltinBound bound, Site site);
const Ty *check_annotation(Checker *checker, const TypeExpr *written);
/* Returns the error type. */
PRINTF_LIKE(3, 4) const Ty *checker_fail(Checker *checker, Site site, const char *format, ...);
const Ty *fail_unknown_type(Checker *checker, Site site);

/* Brings a name into scope. It must differ from those bound since the scope had `since` names. */
void bind_local(Checker *checker, Local *local, const Ty *type, size_t since);
/* Takes names out of scope until `count` are left. */
void unbind_locals(Checker *checker, size_t count);
Local *find_local(const Checker *checker, const char *name);

/* Fresh variables for `generics`, under their bounds. Those from `skipped` on take the types that
 * are `written`. */
TyList instantiate_generics(Checker *checker, GenericVec generics, size_t skipped,
                            TypeExprVec written, Site site);

const Ty *check_reference(Checker *checker, Expr *expr);
const Ty *check_call(Checker *checker, Expr *call, const Ty *expected);
const Ty *check_constructor(Checker *checker, Expr *expr, Meaning meaning);
const Ty *check_intrinsic(Checker *checker, Expr *call, const Ty *expected);
/* The type of `expr->member` in a value of type `whole`. Sets `expr->index`. */
const Ty *check_member(Checker *checker, Expr *expr, const Ty *whole);
bool check_field_is_visible(Checker *checker, const Record *record, size_t index, Site site);

/* Binds the pattern's names, which must differ from those since `since`. Returns whether the
 * pattern is sound enough for check_coverage(). */
bool check_pattern(Checker *checker, Pat *pattern, const Ty *subject, size_t since);
/* Reports a match that is not exhaustive, and warns of arms that cannot be reached. */
void check_coverage(Program *program, const Expr *match, const Ty *subject);

#endif
