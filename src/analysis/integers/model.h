/*
 * A model turns integer SSA values into linear forms, and gathers what is known about them, so that
 * the solver can answer questions. The range and dependence analyses both use it.
 *
 * Reading a value adds the facts that its definition implies. So read only values that are defined
 * at the point in question. Whatever is not linear, or might wrap, becomes a variable of its own.
 *
 * A dependence compares two runs of a loop's body. Each is an *iteration*: a value that varies
 * within scopes[i] is read separately for iteration i, and every other value is shared.
 */
#ifndef RRC_ANALYSIS_INTEGERS_MODEL_H
#define RRC_ANALYSIS_INTEGERS_MODEL_H

#include "analysis/integers/ranges.h"
#include "analysis/integers/solver.h"
#include "ir/index_expr.h"

enum {
    ADDRESS_BITS = 57, /* No machine can hold more elements than that in one buffer. */
};

typedef enum Iteration {
    ITERATION_FIRST,
    ITERATION_SECOND,
    ITERATION_SHARED,
} Iteration;

/* How to interpret a value's bits. */
typedef enum Reading {
    READ_SIGNED,
    READ_UNSIGNED,
    /* Signed, assuming that 64-bit sums and multiples do not wrap, unless constants beyond 32 bits
     * take part. wrapping.h decides where that holds. */
    READ_SUBSCRIPT,
} Reading;

/* The linear form that a value was read as. */
typedef struct Meaning {
    const Value *value;
    int64_t extent; /* The dimension of `value` that is meant; -1 for `value` itself. */
    Iteration iteration;
    Reading reading;
    Linear form;
} Meaning;

/* One of two possibilities. Any part may be missing. */
typedef struct Case {
    const Value *condition; /* Has the value `truth`. */
    bool truth;
    const Value *value;    /* Equals the disjunction's subject, or its `truth` if it is an i1. */
    Constraint constraint; /* Missing if unknown. */
} Case;

/* A fact that is not convex. A proof that fails without it tries each case in turn. */
typedef struct Disjunction {
    Case cases[2];
    Iteration iteration;
    Reading reading;
    Linear subject;
    bool truth;
    bool is_taken;
} Disjunction;

/* Start with `{.ranges = ...}`, and the scopes if iterations are compared. */
typedef struct Model {
    Ranges *ranges;
    const Op *scopes[2];
    /* If set, products `i * n` that do not vary in the scopes are related too, where `i` varies in
     * this loop around them and `n` does not. */
    const Op *row_scope;
    bool subscripts_may_wrap; /* Do not assume that subscripts are free of wrapping. */
    bool ignores_extrema;     /* Takes each affine.min and affine.max for any number. */
    System system;
    VEC(Meaning) meanings;
    VEC(Disjunction) disjunctions;
    unsigned depth;  /* The nesting of the definitions being read. */
    unsigned effort; /* Work spent on proofs, which fail past a limit. */
} Model;

/* A model of the facts that hold whenever control reaches `at`. */
Model model_at(Ranges *ranges, const Op *at);
void model_free(Model *model);

/* Unknown for a value that is not an integer of at most 64 bits. */
Linear model_read(Model *model, const Value *value, Iteration iteration, Reading reading);
/* Signed, and computed over the integers: affine arithmetic is defined not to wrap. */
Linear model_index(Model *model, IndexExpr index, Iteration iteration);
/* The same, but a lone value is read with READ_SUBSCRIPT. */
Linear model_subscript(Model *model, IndexExpr subscript, Iteration iteration);
/* A loop's counter, read as the loop compares it. */
Linear model_counter(Model *model, const Value *counter, Iteration iteration);
/* The size of a memref in one dimension. */
Linear model_extent(Model *model, const Value *memref, size_t dimension, Iteration iteration);
Linear model_new_variable(Model *model, Interval range);

/* An unknown form adds nothing. */
void model_assume_at_most(Model *model, Linear a, Linear b);
void model_assume_below(Model *model, Linear a, Linear b);
void model_assume_equal(Model *model, Linear a, Linear b);
/* That `a` and `b` are either equal or at least `gap` apart. */
void model_assume_spaced(Model *model, Linear a, Linear b, Linear gap);
void model_assume_condition(Model *model, const Value *condition, bool truth, Iteration iteration);
/* The forms are already read as the predicate wants them. */
void model_assume_comparison(Model *model, IntPredicate predicate, Linear a, Linear b);
void model_assume_compared(Model *model, IntPredicate predicate, const Value *a, const Value *b,
                           Iteration iteration);
/* Assumes that control has reached `op`: adds the conditions from `scope` inward, or from the
 * function's entry if `scope` is NULL. */
void model_assume_reached(Model *model, const Op *op, const Op *scope, Iteration iteration);

/* False only if the assumptions provably contradict each other. */
bool model_is_possible(Model *model);
bool model_proves_at_most(Model *model, Linear a, Linear b);
/* The same without case splits, which is enough while values are still being read. */
bool model_plainly_at_most(Model *model, Linear a, Linear b);
/* Whether `form` provably lies within the type, read that way. */
bool model_fits(Model *model, Linear form, const Type *type, Reading reading);
/* The least value that `form` may take, if it is no further than `limit` from 0. */
MUST_USE bool model_minimum(Model *model, Linear form, int64_t limit, int64_t *minimum);

/* Undoes everything that was assumed or read since the mark. */
typedef struct ModelMark {
    size_t variables, constraints, meanings, disjunctions;
} ModelMark;

ModelMark model_mark(const Model *model);
void model_rewind(Model *model, ModelMark mark);

/* The values of an integer type of at most 64 bits. */
Interval type_interval(const Type *type, Reading reading);
/* Whether the value has the same bits in every run of the regions of `scope` that defines it. */
bool value_is_invariant(const Value *value, const Op *scope);

#endif
