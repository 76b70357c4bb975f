/* The op reference, docs/ops.md, as the rows of the op tables give it. */
#ifndef RRC_TOOLS_OPT_REFERENCE_H
#define RRC_TOOLS_OPT_REFERENCE_H

#include "ir/context.h"

/* Digests every row on the way, and returns false after reporting those that are malformed. */
MUST_USE bool write_op_reference(Context *context, Text *out);

#endif
