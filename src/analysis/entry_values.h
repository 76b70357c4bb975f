/* Values that a test at the start of their function can work out for itself. */
#ifndef RRC_ANALYSIS_ENTRY_VALUES_H
#define RRC_ANALYSIS_ENTRY_VALUES_H

#include "ir/op.h"

/* Whether it is an argument of a func.func, or comes from those by ops that would give the same
 * value, and be safe, if they ran before all else. */
bool value_is_known_on_entry(const Value *value);

#endif
