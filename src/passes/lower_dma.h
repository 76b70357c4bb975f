/* DMA on a machine that has none. */
#ifndef RRC_PASSES_LOWER_DMA_H
#define RRC_PASSES_LOWER_DMA_H

#include "ir/rewriter.h"

/* Replaces each memref.dma_start in `root` by a loop that copies, and erases each memref.dma_wait.
 * Returns false after reporting a copy between different element types. */
MUST_USE bool lower_dma(Rewriter *rw, Op *root);

#endif
