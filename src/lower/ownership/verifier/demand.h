/* A demand says, for one point of a function, how many references to each place the code from there
 * on consumes. In a correct program, that is how many the function owns there. */
#ifndef RRC_LOWER_OWNERSHIP_VERIFIER_DEMAND_H
#define RRC_LOWER_OWNERSHIP_VERIFIER_DEMAND_H

#include "lower/ownership/verifier/places.h"

/* For a place that has no reference count on this path, such as a null pointer. */
#define ANY_REFERENCES INT64_MAX

/* The demand on one place: `count` references. */
typedef struct Claim {
    PlaceNode *place;
    int64_t count;
} Claim;

typedef VEC(Claim) ClaimVec;

/* A use of a place after its last reference has been given away. That is correct only if no op in
 * between may free a box. */
typedef struct LateUse {
    PlaceNode *place;
    const Op *user;
} LateUse;

/* A zeroed demand belongs to a point from which the function never returns. It agrees with any
 * other. */
typedef struct Demand {
    bool returns;
    ClaimVec claims; /* Sorted by PlaceNode.number. No count is 0. */
    VEC(LateUse) late_uses;
} Demand;

Demand demand_copy(const Demand *demand);
/* Leaves it zeroed. */
void demand_free(Demand *demand);

int64_t demanded_references(const Demand *demand, const PlaceNode *place);
/* ANY_REFERENCES plus anything is ANY_REFERENCES. */
void demand_add(Demand *demand, PlaceNode *place, int64_t count);
/* Moves the claims on a root, and on all below it, to the end of `claims`. */
void demand_take(Demand *demand, const PlaceNode *root, ClaimVec *claims);

typedef struct Meeting {
    bool has_changed;
    const PlaceNode *conflict; /* The first place on which the two demands differ, or NULL. */
} Meeting;

/* The meet of the lattice: where `demand` allows anything, it takes the value from `other`. */
Meeting demand_meet(Demand *demand, const Demand *other);

#endif
