/* The op reference, docs/ops.md, written from the op definitions. */
#ifndef RRC_TOOLS_OPT_REFERENCE_H
#define RRC_TOOLS_OPT_REFERENCE_H

#include "ir/context.h"

/* Also checks every definition, and returns false after reporting those that are malformed. */
MUST_USE bool write_op_reference(Context *context, Text *out);

#endif
