/* Dropping dimensions of size 1, so that the ops that remain have the lowest rank that they can. */
#ifndef RRC_REWRITES_LINALG_UNIT_DIMS_H
#define RRC_REWRITES_LINALG_UNIT_DIMS_H

#include "ir/dialect.h"

/* For linalg.generic and tensor.pad. The tables differ in the ops that change an operand's rank. */
extern const Pattern unit_dims_by_reshape_patterns[];
extern const Pattern unit_dims_by_slice_patterns[];
/* A slice of a tensor drops its dimensions of size 1, and a reshape makes up for that. */
extern const Pattern unit_slice_patterns[];

#endif
