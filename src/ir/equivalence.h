/* Structural equivalence: whether two ops are the same but for their locations, the operand order
 * of COMMUTATIVE ops, and the names of the values that they define. */
#ifndef RRC_IR_EQUIVALENCE_H
#define RRC_IR_EQUIVALENCE_H

#include "ir/op.h"

bool ops_equivalent(const Op *a, const Op *b);
/* Equal for equivalent ops. */
uint64_t op_hash(const Op *root);
/* Whether both are computed in the same way from the same values, by ops without effects. It gives
 * up on a long computation. */
bool values_equivalent(const Value *a, const Value *b);

#endif
