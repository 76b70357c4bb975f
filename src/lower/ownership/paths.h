/* What the branches around a block say about a flag that is tested later.
 *
 * A loop that was made of tail calls decides deep inside its branches whether to go round again,
 * and tests that only at the end. */
#ifndef RRC_LOWER_OWNERSHIP_PATHS_H
#define RRC_LOWER_OWNERSHIP_PATHS_H

#include "analysis/integers/ranges.h"

/* The value that an i1 has, or will get, whenever `block` runs. */
Truth truth_through(const Block *block, const Value *flag);

#endif
