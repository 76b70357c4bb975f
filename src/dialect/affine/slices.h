/* Looking through a slice of a tensor or a memref, with affine ops for the arithmetic. In both
 * functions, dropped[i] says whether the slice's result lacks dimension i of its source. */
#ifndef RRC_DIALECT_AFFINE_SLICES_H
#define RRC_DIALECT_AFFINE_SLICES_H

#include "ir/slice.h"

/* offset + index * stride */
Mixed build_strided_position(Rewriter *rw, Mixed offset, Mixed index, Mixed stride);

/* Appends the subscripts in the source of the element that has `indices` in the slice. */
void build_source_indices(Rewriter *rw, Slice slice, const bool *dropped, Values indices,
                          ValueVec *found);

/* Where `inner`, a slice of the result of `outer`, lies in the source. All strides must be 1. The
 * context owns the lists. */
Slice build_nested_slice(Rewriter *rw, Slice outer, const bool *dropped, Slice inner);

#endif
