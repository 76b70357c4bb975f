/* Places: one name for all the SSA values and addresses that denote the same object.
 *
 * A value that a function receives or makes is a root, and what can be read out of it forms a tree
 * below. So two loads of one field are one place. A struct, an enum or a nullable pointer that is
 * built from other values has their places as its parts. */
#ifndef RRC_LOWER_OWNERSHIP_VERIFIER_PLACES_H
#define RRC_LOWER_OWNERSHIP_VERIFIER_PLACES_H

#include "ir/op.h"
#include "support/map.h"

typedef struct PlaceNode PlaceNode;
struct PlaceNode {
    const Type *type;
    PlaceNode *root;
    /* The place that it is a part of. Of the roots, only an array's element has one. */
    PlaceNode *whole;
    size_t index;       /* Of a member or a case. A box's or a nullable's contents are part 0. */
    const Value *value; /* The value that defines a root. */
    uint32_t number;    /* Rises in the order in which places are named. */
    uint32_t visit;     /* The number of the last search that visited it. */
    bool is_in_result;  /* It has gone into a hole, which outlives the function. */
};

typedef VEC(PlaceNode *) PlaceVec;

/* A zeroed struct is an empty table. */
typedef struct Places {
    Arena arena;
    Map of_value;
    HashSet parts;
    uint32_t count;
} Places;

void places_free(Places *places);

/* Gives places to the values in the body of a function or a closure. */
void name_places(Places *places, const Op *function);

/* In the functions below, a NULL place is one that holds nothing reference-counted. */

/* The place of a value, or of what an address points at. */
PlaceNode *place_of(const Places *places, const Value *value);
/* Follows the path from the root of `place` down to it, but starts from `root`. */
PlaceNode *place_under(Places *places, const PlaceNode *place, PlaceNode *root);
/* One case of an enum, or the contents of a box or a nullable pointer. */
PlaceNode *place_case(Places *places, PlaceNode *whole, size_t tag);
/* One field of a box with that tag. */
PlaceNode *place_field(Places *places, const Value *box, size_t tag, size_t index);
/* Appends the boxes and tokens that it holds directly, in any of its cases. */
void collect_refcounted(Places *places, PlaceNode *place, PlaceVec *refcounted);

/* Whether it is a box or a token. */
bool place_is_refcounted(const PlaceNode *place);
/* Whether it is a reference or a memref. */
bool type_is_address(const Type *type);
/* Whether a value of this type has to be consumed. */
bool type_is_owned(const Type *type);

#endif
