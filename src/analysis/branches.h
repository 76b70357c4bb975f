/* Structured branches, and what taking one of their regions implies. */
#ifndef RRC_ANALYSIS_BRANCHES_H
#define RRC_ANALYSIS_BRANCHES_H

#include "analysis/integers/ranges.h"

/* Whether the op runs at most one of its regions, once. False for NULL, as is the next. */
bool op_is_conditional(const Op *op);
/* Whether it runs exactly one: it is a conditional that lacks no `else`. */
bool op_is_branch(const Op *op);

/* The value that an i1 has, or will get, on every path through `block`. A loop made from tail calls
 * needs this: it sets a flag deep inside its branches, and tests it only at the end. */
Truth truth_through(const Block *block, const Value *flag);

#endif
