/* The hooks that the cf dialect's op definitions refer to. */
#ifndef RRC_DIALECT_CF_HOOKS_H
#define RRC_DIALECT_CF_HOOKS_H

#include "dialect/cf/cf.h"

extern const Pattern cf_patterns[];

#endif
