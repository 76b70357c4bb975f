/* What the files of the bufferization dialect share. */
#ifndef RRC_DIALECT_BUFFERIZATION_HOOKS_H
#define RRC_DIALECT_BUFFERIZATION_HOOKS_H

#include "dialect/bufferization/bufferization.h"

extern const Pattern bufferization_patterns[];

#endif
