/* At any time one value owns each allocation. It frees that, or hands it to a value that outlives
 * it. Where the owner depends on the run, an i1 beside each candidate says whether it is the one.
 */
#ifndef RRC_REWRITES_BUFFERIZE_OWNERS_H
#define RRC_REWRITES_BUFFERIZE_OWNERS_H

#include "rewrites/bufferize/families.h"

typedef struct Owner {
    Value *buffer;
    Value *flag; /* NULL if it surely owns its allocation. */
} Owner;

typedef VEC(Owner) Owners;

void build_free(Rewriter *rw, Owner owner);

/* Builds the end of some owners' lives. Each hands its allocation to one of the `heirs` that points
 * into it, or else frees it. Appends a flag for each heir. `scope` is the region that holds all
 * that these owners can own. */
void build_succession(Rewriter *rw, Families *families, const Region *scope, Owners owners,
                      Values heirs, ValueVec *flags);

/* The buffer if `flag` holds, and otherwise a clone. NULL after reporting an error at `user`. */
Value *build_owned(Rewriter *rw, const Op *user, Value *buffer, Value *flag);

#endif
