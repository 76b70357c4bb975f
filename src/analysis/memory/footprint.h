/* Footprints: which box of a buffer some accesses touch, in terms of values from before them. */
#ifndef RRC_ANALYSIS_MEMORY_FOOTPRINT_H
#define RRC_ANALYSIS_MEMORY_FOOTPRINT_H

#include "analysis/integers/symbolic.h"

/* The size of a ranked memref in one dimension. Unknown unless it is known at the place. */
Linear symbolic_extent(Symbolic *symbolic, const Value *memref, size_t dimension);

/* The subscripts in one dimension that `accesses` may use, while the place and the ops after it in
 * its block run once. Conditions are ignored, so the range may reach outside the buffer. There is
 * at least one access, and each has the MemoryAccess interface. */
SymbolicRange footprint_range(Symbolic *symbolic, const OpVec *accesses, size_t dimension);

#endif
