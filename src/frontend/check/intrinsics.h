/* The functions under `core::intrinsic`. */
#ifndef RRC_FRONTEND_CHECK_INTRINSICS_H
#define RRC_FRONTEND_CHECK_INTRINSICS_H

#include "frontend/syntax/ast.h"

typedef enum IntrinsicKind {
    INTRINSIC_SPLAT,
    INTRINSIC_TABULATE,
    INTRINSIC_GET,
    INTRINSIC_SET,
    INTRINSIC_FOLD,
    INTRINSIC_DIM,
    INTRINSIC_FLOAT_MATH, /* These three may take fast-math flags as a last argument. */
    INTRINSIC_FLOAT_TEST,
    INTRINSIC_FLOAT_POWER,
    INTRINSIC_INTEGER_MATH,
    INTRINSIC_MIN,
    INTRINSIC_MAX,
    INTRINSIC_CLAMP,
    INTRINSIC_ABS,
    INTRINSIC_TO_BITS,
    INTRINSIC_FROM_BITS,
    INTRINSIC_STR_LEN,
    INTRINSIC_STR_BYTE_AT,
    INTRINSIC_STR_SLICE,
    INTRINSIC_PANIC,
} IntrinsicKind;

struct CoreIntrinsic {
    const char *family;
    const char *name;
    IntrinsicKind kind;
    size_t arity;    /* Without the flags. For arrays it depends on the type instead. */
    const OpDef *op; /* NULL unless one op does it all. */
};

/* Ends with a NULL family. */
extern const CoreIntrinsic intrinsics[];

static inline bool intrinsic_is_for_arrays(const CoreIntrinsic *intrinsic)
{
    return intrinsic->kind <= INTRINSIC_DIM;
}

static inline bool intrinsic_is_for_text(const CoreIntrinsic *intrinsic)
{
    return intrinsic->kind >= INTRINSIC_STR_LEN && intrinsic->kind <= INTRINSIC_STR_SLICE;
}

static inline bool intrinsic_takes_flags(const CoreIntrinsic *intrinsic)
{
    return intrinsic->kind >= INTRINSIC_FLOAT_MATH && intrinsic->kind <= INTRINSIC_FLOAT_POWER;
}

#endif
