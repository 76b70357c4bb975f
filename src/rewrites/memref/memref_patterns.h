/* Patterns that see through the views of a buffer. Each table ends with a NULL name. */
#ifndef RRC_REWRITES_MEMREF_MEMREF_PATTERNS_H
#define RRC_REWRITES_MEMREF_MEMREF_PATTERNS_H

#include "ir/rewriter.h"

/* A load or store through a subview or a reshape goes to that view's source instead. */
extern const Pattern memref_alias_patterns[];
/* The same for affine accesses, where the new subscripts are affine too. */
extern const Pattern affine_alias_patterns[];

/* A subview or a reshape becomes arithmetic on offsets, sizes and strides, and one
 * memref.reinterpret_cast. The metadata of an allocation, a global or a cast is worked out. */
extern const Pattern strided_metadata_patterns[];
/* A memref.reshape to a known rank becomes a memref.reinterpret_cast. */
extern const Pattern reshape_expansion_patterns[];

/* The reverse of the first table: each access gets a subview, and subscripts of 0. */
extern const Pattern address_patterns[];

void register_memref_passes(Context *context);

#endif
