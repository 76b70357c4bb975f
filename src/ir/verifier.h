/* The verifier: each op against its definition and hooks, then symbols, isolation and dominance. */
#ifndef RRC_IR_VERIFIER_H
#define RRC_IR_VERIFIER_H

#include "ir/op.h"

/* Checks `root` and everything in it. Reports the first fault. */
MUST_USE bool verify(const Op *root);

/* Checks one op's operands, results, attributes, regions and traits against its definition. */
MUST_USE bool verify_against_definition(const Op *op);
/* The subset of those checks that depends on the op's position or on its regions' contents. */
MUST_USE bool verify_surroundings(const Op *op);
/* Checks the operands that the op passes to its successors. This may rely on its `verify` hook. */
MUST_USE bool verify_after_hook(const Op *op);

/* For `verify` hooks: checks the results against the types that the rest of the op implies. */
bool verify_inferred_types(const Op *op, TypeList inferred);

#endif
