/* The passes that lower vectors. */
#ifndef RRC_REWRITES_VECTOR_PASSES_H
#define RRC_REWRITES_VECTOR_PASSES_H

#include "ir/context.h"

void register_vector_passes(Context *context);

#endif
