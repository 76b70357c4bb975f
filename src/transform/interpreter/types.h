/* The tables that describe the Transform dialect's types, attributes and constraints. */
#ifndef RRC_TRANSFORM_INTERPRETER_TYPES_H
#define RRC_TRANSFORM_INTERPRETER_TYPES_H

#include "transform/interpreter/dialect.h"

typedef enum FailureMode {
    FAILURES_PROPAGATE = 1,
    FAILURES_SUPPRESS = 2,
} FailureMode;

extern const EnumDef failure_modes;

extern const TypeDef *const transform_types[];
extern const TypeConstraint transform_type_constraints[];
extern const AttrConstraint transform_attr_constraints[];

/* The constraint for `!transform.op<"name">`. */
#define HANDLE_TO(constraint, name)                                                           \
    {(constraint), "Transform IR handle to " name " operations", .holds = is_named_op_handle, \
     .type_name = (name)}

bool is_named_op_handle(const Type *type);

const Type *type_any_op(Context *context);
const Type *type_any_value(Context *context);

#endif
