/* The constraints that any dialect's definitions may name. Both tables end with a NULL name. */
#ifndef RRC_IR_CONSTRAINTS_H
#define RRC_IR_CONSTRAINTS_H

#include "ir/dialect.h"

extern const TypeConstraint common_type_constraints[];
extern const AttrConstraint common_attr_constraints[];

#endif
