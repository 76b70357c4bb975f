/* What the passes over closures share. */
#ifndef RRC_LOWER_OWNERSHIP_CLOSURES_H
#define RRC_LOWER_OWNERSHIP_CLOSURES_H

#include "lower/ownership/passes.h"

/* The members of a closure's box. */
enum {
    CLOSURE_CODE,
    CLOSURE_DESTROY,
    CLOSURE_FIRST_CAPTURE,
};

/* Loads the member CLOSURE_CODE or CLOSURE_DESTROY. */
Value *build_closure_slot(Rewriter *rw, Value *closure, size_t slot);

/* Gathers each chain of `closure.apply` into the eval that ends it, or the bind that starts it. */
void fold_applications(Rewriter *rw, Op *root);

/* A chain of `closure.apply`, each but the last used only by the next. */
typedef struct Applications {
    ValueVec operands; /* The closure that it starts from, and then the arguments. */
    OpVec ops;         /* Last first. */
} Applications;

/* The longest chain that ends in `last`. */
Applications applications_up_to(Op *last);
void applications_free(Applications *chain);
/* Replaces the chain by a bind of `function`. */
void replace_by_bind(Rewriter *rw, Applications chain, const char *function, Values captures);

#endif
