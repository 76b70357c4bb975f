/* How much stack memory the buffers of some functions take. */
#ifndef RRC_ANALYSIS_MEMORY_STACK_USE_H
#define RRC_ANALYSIS_MEMORY_STACK_USE_H

#include "analysis/analysis.h"

/* An estimate of a memref's size. INT64_MAX if that is not static, or does not fit. */
int64_t buffer_bytes(const Type *type);

/* The total size of the static memref.alloca ops that may be on the stack while the function runs:
 * its own, and those of its transitive callers and callees. */
double stack_bytes_through(Analysis *analysis, const Op *function);

#endif
