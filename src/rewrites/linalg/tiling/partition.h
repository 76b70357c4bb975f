/* What can be proved about slices from the way that their offsets and sizes are computed. */
#ifndef RRC_REWRITES_LINALG_TILING_PARTITION_H
#define RRC_REWRITES_LINALG_TILING_PARTITION_H

#include "ir/interfaces/tiling.h"

/* The operands of a structured op agree on their sizes, but once it is tiled, the IR no longer says
 * so. This keeps, in `extents`, that the leading dimensions of a loop's carried tensor have these
 * sizes. */
void record_extents(Map *extents, const Value *carried, MixedList sizes);

/* How a slice with this offset and size cuts a dimension of a tensor. */
Cut find_cut(Mixed offset, Mixed size, Value *tensor, size_t dim);

/* Whether they are known to be equal. */
bool slices_coincide(Context *context, Slice a, Slice b);

/* Whether each element of `tensor` is in the slice in exactly one iteration of the scf.for or
 * scf.forall. */
bool slices_partition(const Map *extents, const Op *loop, Slice slice, Value *tensor);

#endif
