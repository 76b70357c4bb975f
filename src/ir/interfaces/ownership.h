/* What an op does to reference counts, so that an analysis can reason about boxes without knowing
 * the dialect that has them. */
#ifndef RRC_IR_INTERFACES_OWNERSHIP_H
#define RRC_IR_INTERFACES_OWNERSHIP_H

#include "ir/op.h"

/* Each function returns the value that the op acts on. Any may be NULL, or return NULL. */
typedef struct Ownership {
    /* The op increments the reference count, and does nothing else. */
    Value *(*retained)(const Op *op);
    /* The op decrements the reference count. At zero, it frees the box and
     * releases its contents. */
    Value *(*released)(const Op *op);
    /* The op reads the box without a declared effect, so the box must be live. */
    Value *(*borrowed)(const Op *op);
    /* The op takes over a reference, and its result is either the same box or a copy. */
    Value *(*consumed)(const Op *op);
    /* The op's result depends on the reference count. */
    Value *(*inspected)(const Op *op);
    /* The op names a function that unseen code will call, passing each box as an
     * owned reference. */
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
    /* Whether a value must be consumed exactly once. Only a branch, not a select, may choose
     * between two linear values, so that each path shows which one it has consumed. */
    bool (*is_linear)(const Type *type);
    /* Whether it is a buffer that is written only while it has a single owner. May be NULL. */
    bool (*is_copy_on_write)(const Type *type);
} CountedType;

DECLARE_INTERFACE(CountedType);
#define COUNTED_TYPE(...) IMPLEMENTATION(CountedType, __VA_ARGS__)

bool type_is_linear(const Type *type);
bool type_is_copy_on_write(const Type *type);

#endif
