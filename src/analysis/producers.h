/* Which loop nests of a function make a value: those that fill it, if it is an array, and otherwise
 * those whose results it is computed from. */
#ifndef RRC_ANALYSIS_PRODUCERS_H
#define RRC_ANALYSIS_PRODUCERS_H

#include "ir/op.h"
#include "support/map.h"

typedef struct Producer {
    Op *nest; /* Its outermost loop. */
    /* Of its first store to the array, or else of the loop. The copies that a schedule has made of
     * one nest, such as a remainder loop, agree in this. */
    Location origin;
} Producer;

typedef VEC(Producer) ProducerVec;

/* Valid until the function changes. */
typedef struct Producers {
    Arena arena;
    Map fillers; /* From an array to a ProducerVec. */
} Producers;

Producers producers_of(const Op *function);
void producers_free(Producers *producers);

/* Appends the nests that make `value`, in the order in which they run. The search ends at other
 * variables: after `let s = for ...; let t = s + 1;`, no nest makes `t`. */
void find_producers(const Producers *producers, const Value *value, ProducerVec *found);

#endif
