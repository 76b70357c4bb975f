/* Ops in destination-passing style: some operands, the inits, say where the op puts what it
 * computes. An init that is a buffer is updated in place. For each that is a tensor, the op has a
 * result of the same type, which starts out equal to that init. */
#ifndef RRC_IR_INTERFACES_DESTINATION_H
#define RRC_IR_INTERFACES_DESTINATION_H

#include "ir/op.h"

typedef struct Destination {
    Span (*inits)(const Op *op);
    /* Canonicalization otherwise replaces each operand that is a tensor.cast to a vaguer type by
     * the cast's source. Set this if more than the result's type has to change with it. */
    bool absorbs_casts_itself;
} Destination;

DECLARE_INTERFACE(Destination);
#define DESTINATION(...) IMPLEMENTATION(Destination, __VA_ARGS__)

/* As the root of a pattern, it matches every op with the interface. */
extern const OpDef ANY_DESTINATION_OP[1];

/* The `inits` function of an op whose one init is its second operand, after the value to store. */
Span second_operand_is_init(const Op *op);

/* Both are empty for an op without the interface. */
Span op_init_positions(const Op *op);
Values op_inits(const Op *op);

bool use_is_init(const Use *use);
/* The result that starts out equal to this operand, and the reverse. NULL if there is none. */
Value *tied_result(const Use *use);
Use *tied_init(const Value *result);

#endif
