/* The Transform dialect's types, and the ops that give a schedule its structure. */
#ifndef RRC_TRANSFORM_INTERPRETER_DIALECT_H
#define RRC_TRANSFORM_INTERPRETER_DIALECT_H

#include "transform/interpreter/transform_op.h"

extern const Dialect transform_dialect;

#define OP DECLARE_OP
#include "transform/interpreter/ops.def"
#undef OP

/* Unit attributes: of a module that holds named sequences, and of their arguments. */
#define WITH_NAMED_SEQUENCE "transform.with_named_sequence"
#define ARGUMENT_CONSUMED "transform.consumed"
#define ARGUMENT_READONLY "transform.readonly"
/* A string by which `--transform-interpreter` can select the payload's root. */
#define TARGET_TAG "transform.target_tag"
/* On a transform op: a handle that cannot follow a replacement is no failure. */
#define SILENCE_TRACKING_FAILURES "transform.silence_tracking_failures"

/* The interface that makes a type a handle's. */
typedef struct HandleType {
    HandleKind kind;
    /* Reports at `location` why the type cannot hold `entity`. NULL admits everything. */
    bool (*admits)(const Type *type, Entity entity, Location location);
} HandleType;

DECLARE_INTERFACE(HandleType);
#define HANDLE_TYPE(...) IMPLEMENTATION(HandleType, __VA_ARGS__)

/* Whether an op directly in the argument's block consumes it. */
bool argument_is_consumed(const Value *argument, SymbolTables *tables);

/* How the formats of many transform ops end. */
#define FUNCTIONAL_TYPE "attr-dict : functional-type(operands, results)"

#endif
