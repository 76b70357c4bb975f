/* Moving a tensor.extract_slice up, towards the op that computes its elements. */
#ifndef RRC_REWRITES_TENSOR_SLICE_MOTION_H
#define RRC_REWRITES_TENSOR_SLICE_MOTION_H

#include "ir/dialect.h"

/* A pattern: a slice of a slice becomes one. */
bool merge_extract_slices(Rewriter *rw, Op *slice);
/* A slice of a reshape becomes a reshape of a slice, if it is one run of each merged dimension. */
extern const Pattern bubble_up_slice_patterns[];

#endif
