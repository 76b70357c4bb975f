/* Values that a run-time test can recompute, on entry to their function or before some op. */
#ifndef RRC_ANALYSIS_INTEGERS_ENTRY_VALUES_H
#define RRC_ANALYSIS_INTEGERS_ENTRY_VALUES_H

#include "ir/op.h"

/* Whether the value is an argument of a func.func, or is computed from arguments by ops that would
 * be safe, and give the same value, if they ran first in the function. */
bool value_is_known_on_entry(const Value *value);
/* Whether the value dominates `place`, or is computed from such values by speculatable ops. */
bool value_is_known_before(const Value *value, const Op *place);

#endif
