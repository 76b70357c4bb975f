/* The passes that run, check and erase schedules. */
#ifndef RRC_TRANSFORM_PASSES_H
#define RRC_TRANSFORM_PASSES_H

#include "passes/pass.h"

/* Ends with NULL. */
extern const Pass *const transform_passes[];

#endif
