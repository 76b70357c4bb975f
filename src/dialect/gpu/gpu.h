/* The attributes of the gpu dialect, which say where a buffer lies and which processors run a loop.
 * rrc has no device to run on, so it only carries them along. */
#ifndef RRC_DIALECT_GPU_GPU_H
#define RRC_DIALECT_GPU_GPU_H

#include "ir/dialect.h"

extern const Dialect gpu_dialect;

/* An entry of the `mapping` of an scf.forall either maps one dimension, or masks off processors. */
bool attr_maps_dimension(const Attr *attr);
bool attr_is_processor_mask(const Attr *attr);

#endif
