/* The seeded numbers of `rrc check`. */
#ifndef REUSSIR_CHECK_RANDOM_H
#define REUSSIR_CHECK_RANDOM_H

#include <stdint.h>

/* The upper 53 bits of Knuth's linear congruential generator. */
static inline uint64_t next_random(uint64_t *state)
{
    *state = (*state * 6364136223846793005U) + 1442695040888963407U;
    return *state >> 11;
}

#endif
