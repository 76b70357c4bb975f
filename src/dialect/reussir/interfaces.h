/* What the ops of the reussir dialect tell the analyses. */
#ifndef RRC_DIALECT_REUSSIR_INTERFACES_H
#define RRC_DIALECT_REUSSIR_INTERFACES_H

#include "ir/interfaces/buffer.h"
#include "ir/interfaces/ownership.h"
#include "ir/interfaces/panic.h"
#include "ir/interfaces/view.h"

Values reussir_box_extents(const Op *create);
int64_t reussir_array_alignment(const Op *view);
/* The value whose copy on the stack the op's operand addresses, or NULL. */
Value *reussir_spilled_value(const Op *op);
const char *reussir_panic_message(const Op *panic);

#endif
