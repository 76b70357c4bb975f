/*
 * Symbolic bounds: the least and the greatest value that an integer takes in some loops, as
 * expressions that can be computed before those loops.
 *
 * An expression is a linear form over *atoms*. An atom is a value that is known at the place, or a
 * minimum, a maximum or a quotient of other expressions. Equal atoms are one variable of the model,
 * so they cancel. Every expression stands for an unbounded integer, and the operands of each atom
 * are proved to fit 64 bits.
 */
#ifndef RRC_ANALYSIS_INTEGERS_SYMBOLIC_H
#define RRC_ANALYSIS_INTEGERS_SYMBOLIC_H

#include "analysis/integers/model.h"

typedef enum AtomKind {
    ATOM_VALUE, /* Read as signed. */
    ATOM_MINIMUM,
    ATOM_MAXIMUM,
    ATOM_QUOTIENT, /* By a positive constant, rounded down. */
} AtomKind;

typedef struct Atom {
    AtomKind kind;
    size_t variable;
    Value *value;
    Linear operands[2];
} Atom;

enum {
    SMALL_BITS = 40,
};

typedef struct Symbolic {
    const Op *place; /* Expressions are computed before this op. */
    Model model;
    VEC(Atom) atoms;
    Arena arena;
    Map ranges;     /* From a value to its SymbolicRange. */
    unsigned depth; /* The nesting of the definitions being followed. */
    /* If set, a value that is known on entry to the function may be assumed to lie within
     * 2^SMALL_BITS of 0, where nothing else shows that a sum fits. The client must test each. */
    bool may_assume;
    ValueVec assumed;
} Symbolic;

/* Both ends are included. An unknown end is open. */
typedef struct SymbolicRange {
    Linear low, high;
} SymbolicRange;

#define ANY_RANGE ((SymbolicRange){UNKNOWN_LINEAR, UNKNOWN_LINEAR})

Symbolic symbolic_at(Ranges *ranges, const Op *place, bool may_assume);
void symbolic_free(Symbolic *symbolic);

/* ---- Expressions. An unknown operand gives an unknown result. ---- */

const Atom *find_atom(const Symbolic *symbolic, size_t variable);
/* The value as one atom. It must be known at the place. */
Linear symbolic_value(Symbolic *symbolic, Value *value);
Linear symbolic_min(Symbolic *symbolic, Linear a, Linear b);
Linear symbolic_max(Symbolic *symbolic, Linear a, Linear b);
Linear symbolic_quotient(Symbolic *symbolic, Linear dividend, int64_t divisor);

/* Whether it is computed from a value that is defined inside `op`. */
bool symbolic_varies_in(const Symbolic *symbolic, Linear form, const Op *op);
/* Appends each value that it is computed from. */
void symbolic_inputs(const Symbolic *symbolic, Linear form, ValueVec *values);

/* ---- Proofs ---- */

bool symbolic_at_most(Symbolic *symbolic, Linear a, Linear b);
/* Whether it lies within the signed integers of that width. */
bool symbolic_fits(Symbolic *symbolic, Linear form, unsigned width);
/* Finds the least constant, from 0 to `limit`, that the form never exceeds. */
MUST_USE bool symbolic_ceiling(Symbolic *symbolic, Linear form, int64_t limit, int64_t *ceiling);

/* ---- Ranges (symbolic_ranges.c) ---- */

/* The values that it takes, as signed, while the place and the ops after it in its block run once.
 * That is a single expression if it is known at the place. */
SymbolicRange symbolic_range(Symbolic *symbolic, Value *value);
SymbolicRange symbolic_index_range(Symbolic *symbolic, IndexExpr index);
/* That single expression; unknown unless the number is known at the place. */
Linear symbolic_exact(Symbolic *symbolic, Mixed number);
/* The same for an expression of `inner`, whose place lies further in. */
SymbolicRange symbolic_widen(Symbolic *symbolic, const Symbolic *inner, Linear form);
/* The expression with `replacement` for `value`. */
Linear symbolic_substitute(Symbolic *symbolic, Linear form, const Value *value, Linear replacement);
SymbolicRange symbolic_union(Symbolic *symbolic, SymbolicRange a, SymbolicRange b);

#endif
