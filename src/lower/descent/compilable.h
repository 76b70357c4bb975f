/* What cannot become machine code, and why: a pattern that merely declined would not say. */
#ifndef RRC_LOWER_DESCENT_COMPILABLE_H
#define RRC_LOWER_DESCENT_COMPILABLE_H

#include "ir/op.h"

/* Both return false after reporting the first op at fault. */

/* Before the descent: the types in `root`. */
MUST_USE bool check_compilable(const Op *root);
/* After it: that the module holds only what the emitters can write. */
MUST_USE bool check_descended(const Op *root);

#endif
