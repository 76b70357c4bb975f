/* What an op does to reference counts, so that an analysis can reason about boxes without knowing
 * the dialect that has them. */
#ifndef RRC_IR_INTERFACES_OWNERSHIP_H
#define RRC_IR_INTERFACES_OWNERSHIP_H

#include "ir/op.h"

/* Each function gives the value that the op does this to. Any may be NULL, or give NULL. */
typedef struct Ownership {
    /* It adds a reference, and does nothing else. */
    Value *(*retained)(const Op *op);
    /* It gives one up. If that was the last, it frees the box and releases what that holds. */
    Value *(*released)(const Op *op);
    /* It reads the box without a declared effect, and so needs it to be alive. */
    Value *(*borrowed)(const Op *op);
    /* It takes over a reference, and its result is either the same box or a copy. */
    Value *(*consumed)(const Op *op);
    /* Its result depends on the reference count. */
    Value *(*inspected)(const Op *op);
    /* The function that it names will be called by code that is out of sight, but that passes each
     * box with a reference of its own. */
    bool passes_owned_arguments;
} Ownership;

DECLARE_INTERFACE(Ownership);
#define OWNERSHIP(...) IMPLEMENTATION(Ownership, __VA_ARGS__)

/* Each is NULL for an op that does no such thing. */
Value *op_retains(const Op *op);
Value *op_releases(const Op *op);
Value *op_borrows(const Op *op);
Value *op_consumes(const Op *op);
Value *op_inspects_reference_count(const Op *op);
bool op_passes_owned_arguments(const Op *op);

/* For a type whose values may hold references. */
typedef struct CountedType {
    /* Whether a value has to be consumed exactly once. Only a branch may choose between two such,
     * so that each path shows which one it has given away. */
    bool (*is_linear)(const Type *type);
    /* Whether it is a buffer that is written only while it has a single owner. May be NULL. */
    bool (*is_copy_on_write)(const Type *type);
} CountedType;

DECLARE_INTERFACE(CountedType);
#define COUNTED_TYPE(...) IMPLEMENTATION(CountedType, __VA_ARGS__)

bool type_is_linear(const Type *type);
bool type_is_copy_on_write(const Type *type);

#endif
