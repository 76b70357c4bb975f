/*
 * The signedness that the IR's signless integers must record at the boundary to C.
 *
 * An integer of less than 32 bits crosses it as one of 32. One of 32 bits is extended to 64 on some
 * targets, in a way that may depend on its signedness.
 */
#ifndef RRC_DIALECT_REUSSIR_C_ABI_H
#define RRC_DIALECT_REUSSIR_C_ABI_H

#include "ir/attr_names.h"

/* Unit attributes of an argument or a result of 32 bits. `llvm.zeroext` would not do for the
 * second: RISC-V extends a `uint32_t` with its top bit. */
#define C_SIGNED_ATTR SIGNEXT_ATTR
#define C_UNSIGNED_ATTR "reussir.unsigned"

/* On a trampoline: the positions of its target's `i32` arguments that are signed. */
#define SIGNED_INPUTS_ATTR "signed_inputs"

#endif
