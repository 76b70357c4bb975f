/*
 * The attributes that say how a function is called and compiled. They may stand on a func.func too.
 *
 * Each is honoured by both emitters, or is an assumption or hint that they may ignore, or is
 * refused.
 */
#ifndef RRC_DIALECT_LLVM_ATTRIBUTES_H
#define RRC_DIALECT_LLVM_ATTRIBUTES_H

#include "ir/op.h"

typedef enum ParameterFlag {
    PARAMETER_OF_POINTER = 1 << 0,
    PARAMETER_OF_INTEGER = 1 << 1,
    PARAMETER_NOT_OF_RESULT = 1 << 2,
    PARAMETER_IN_CONVENTION = 1 << 3, /* A call and its callee must both have it. */
    PARAMETER_IGNORED = 1 << 4,
    PARAMETER_UNSUPPORTED = 1 << 5,
} ParameterFlag;

/* An attribute of an argument or result. LLVM's name for it is ours without `llvm.`. */
typedef struct ParameterAttr {
    const char *name;
    AttrKind kind;
    unsigned flags;
} ParameterAttr;

/* NULL if there is none of that name. */
const ParameterAttr *llvm_parameter_attr(const char *name);

/* Checks those of a function's or a call's arguments and results against their types. */
bool llvm_verify_parameter_attrs(const Op *op);

/* What an argument of a function or call points to, if the callee gets a copy of
 * that; else NULL. */
const Type *llvm_byval_type(const Op *op, size_t index);
int64_t llvm_byval_alignment(const Op *op, size_t index);

/* The name of an attribute of `op` that changes its meaning in a way that cannot be compiled, or
 * NULL. It looks into the arguments, the results and `passthrough` too. */
const char *llvm_unsupported_attr(const Op *op);

#endif
