/* Values that a test can work out for itself, at the start of their function or before some op. */
#ifndef RRC_ANALYSIS_INTEGERS_ENTRY_VALUES_H
#define RRC_ANALYSIS_INTEGERS_ENTRY_VALUES_H

#include "ir/op.h"

/* Whether it is an argument of a func.func, or comes from those by ops that would give the same
 * value, and be safe, if they ran before all else. */
bool value_is_known_on_entry(const Value *value);
/* Whether `place` could use it, or it comes from such values by ops that may run anywhere. */
bool value_is_known_before(const Value *value, const Op *place);

#endif
