/* The types of the llvm dialect. Integers, floats and vectors of rank 1 are the builtin ones. */
#ifndef RRC_DIALECT_LLVM_TYPES_H
#define RRC_DIALECT_LLVM_TYPES_H

#include "ir/dialect.h"

extern const TypeDef LLVM_POINTER_TYPE[1];
extern const TypeDef LLVM_STRUCT_TYPE[1];   /* members; flags is 1 if it is packed */
extern const TypeDef LLVM_ARRAY_TYPE[1];    /* element; the length is the one item of shape */
extern const TypeDef LLVM_FUNCTION_TYPE[1]; /* members are the inputs; at most one of results */

enum {
    LLVM_WIDEST_INTEGER = 1 << 23,
    LLVM_LONGEST_VECTOR = 1 << 15,
};

const Type *llvm_pointer_type(Context *context);
const Type *llvm_struct_type(Context *context, TypeList members);
/* The result of llvm.cmpxchg: what memory held, and whether it was replaced. */
const Type *llvm_exchange_type(const Type *value);
const Type *llvm_array_type(const Type *element, int64_t length);
const Type *llvm_function_type(Context *context, TypeList inputs, TypeList results);

/* Whether a value of the llvm dialect may have this type. */
bool llvm_is_value_type(const Type *type);
/* The type of one member of a struct or array; NULL if it has no such member. */
const Type *llvm_member_type(const Type *aggregate, int64_t index);

/* In bytes, as on every 64-bit target that we compile for. A size that overflows is DYNAMIC. */
int64_t llvm_size_of(const Type *type);
int64_t llvm_alignment_of(const Type *type);

#endif
