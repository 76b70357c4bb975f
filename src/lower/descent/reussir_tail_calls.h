/* Marks the calls of Reussir functions that must take no stack. */
#ifndef RRC_LOWER_DESCENT_REUSSIR_TAIL_CALLS_H
#define RRC_LOWER_DESCENT_REUSSIR_TAIL_CALLS_H

#include "ir/rewriter.h"

#endif
