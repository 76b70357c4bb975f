/* How long a buffer may be in use, and how many of one allocation may be in use at once. */
#ifndef RRC_ANALYSIS_MEMORY_LIFETIMES_H
#define RRC_ANALYSIS_MEMORY_LIFETIMES_H

#include "analysis/analysis.h"

/* An op through which the buffer escapes, so that more than its own value and its views may reach
 * it, such as a yield, or a call whose callee stores it; NULL if there is none. A function without
 * a body is taken to keep no buffer that it is given, unless it returns one. */
const Op *find_escape(Analysis *analysis, const Value *buffer);

/* Whether the op can run again before `scope`, an op around it, ends. */
bool op_may_repeat_in(const Op *op, const Op *scope);
/* Whether the function may call itself, directly or not. Any indirect call is assumed to. */
bool function_may_recurse(Analysis *analysis, const Op *function);

#endif
