/* Winograd's algorithm, which trades multiplications for additions in a small convolution. */
#ifndef RRC_REWRITES_LINALG_WINOGRAD_CONV_H
#define RRC_REWRITES_LINALG_WINOGRAD_CONV_H

#include "rewrites/loops/editor.h"

/* For a linalg.conv_2d_nhwc_fhwc. `form` is the `fmr` of the transforms. Returns the op that yields
 * the result, or NULL. */
Op *convolve_by_winograd(LoopEditor *editor, Op *conv, const Attr *form);

#endif
