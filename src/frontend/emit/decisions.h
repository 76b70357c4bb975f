/* A match as a decision tree, which tests each part of the subject at most once. */
#ifndef RRC_FRONTEND_EMIT_DECISIONS_H
#define RRC_FRONTEND_EMIT_DECISIONS_H

#include "frontend/check/ty.h"

/* A part of the subject. */
typedef struct Occurrence {
    const Ty *type;
    struct Occurrence *parent;      /* NULL for the subject itself. */
    size_t tag, index;              /* Which field of which case of the parent it is. */
    VEC(struct Occurrence *) cases; /* For each tag, its fields, or NULL until they are needed. */

    /* The emitter sets these while the code that it emits has the values available. */
    Value *value;
    Value *payload; /* The address of the case's fields, or what a `Nullable` holds. */
} Occurrence;

/* The fields of one case, as an array. */
Occurrence *occurrence_fields(TyTable *types, Occurrence *whole, size_t tag);

typedef struct Decision Decision;

typedef struct Branch {
    const Pat *head;
    Decision *next;
} Branch;

/* A test of `subject`, or else an arm. A NULL decision cannot be reached. */
struct Decision {
    Occurrence *subject;
    VEC(Branch) branches;
    const Arm *arm;
    Decision *otherwise; /* If no branch applies, or the arm's guard fails. */
    size_t depth;        /* How many tests and guards come before it. */
};

typedef struct DecisionTree {
    Decision *root;
    size_t *copies; /* For each arm, how many leaves it has. */
} DecisionTree;

/* A tree repeats the arms that several paths reach, and can grow exponentially. */
typedef struct TreeLimits {
    size_t repeated_nodes; /* In nodes of the syntax tree. */
    size_t depth;
} TreeLimits;

/* Fails if the tree would exceed a limit. */
MUST_USE bool build_decision_tree(TyTable *types, const Expr *match, Occurrence *subject,
                                  TreeLimits limits, DecisionTree *tree);

#endif
