/* A demand says, for one point of a function, how many references to each place the code from there
 * on gives up. In a right program, that is how many the function holds there. */
#ifndef RRC_LOWER_OWNERSHIP_VERIFIER_DEMAND_H
#define RRC_LOWER_OWNERSHIP_VERIFIER_DEMAND_H

#include "lower/ownership/verifier/places.h"

/* For a place that has no reference count on this path, such as a null pointer. */
#define ANY_COUNT INT64_MAX

typedef struct Claim {
    PlaceNode *place;
    int64_t count;
} Claim;

typedef VEC(Claim) ClaimVec;

/* A use of a place that nothing keeps alive there. That is right only if nothing has been freed
 * since something last did. */
typedef struct LateUse {
    PlaceNode *place;
    const Op *user;
} LateUse;

/* A zeroed one belongs to a point from which the function never returns, and so fits any other. */
typedef struct Demand {
    bool returns;
    ClaimVec claims; /* By rising number of their places. None is 0. */
    VEC(LateUse) late_uses;
} Demand;

Demand demand_copy(const Demand *demand);
/* Leaves it zeroed. */
void demand_free(Demand *demand);

int64_t demand_count(const Demand *demand, const PlaceNode *place);
/* ANY_COUNT plus anything is ANY_COUNT. */
void demand_add(Demand *demand, PlaceNode *place, int64_t count);
/* Moves the claims on a root, and on all below it, to the end of `claims`. */
void demand_take(Demand *demand, const PlaceNode *root, ClaimVec *claims);

typedef struct Meeting {
    bool has_changed;
    const PlaceNode *conflict; /* The first place whose two counts differ, or NULL. */
} Meeting;

/* Fills in from `other` what `demand` leaves open. */
Meeting demand_meet(Demand *demand, const Demand *other);

#endif
