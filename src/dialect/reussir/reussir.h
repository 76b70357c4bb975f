/*
 * The reussir dialect: reference-counted boxes, records, closures, arrays, regions and strings.
 *
 * Ownership is explicit. An op that stores, passes or returns a reference-counted value consumes
 * it; one that only reads it borrows it; `rc.inc` and `rc.dec` make up the difference.
 */
#ifndef RRC_DIALECT_REUSSIR_REUSSIR_H
#define RRC_DIALECT_REUSSIR_REUSSIR_H

#include "dialect/reussir/types.h"
#include "ir/interfaces/ownership.h"
#include "ir/rewriter.h"

extern const Dialect reussir_dialect;

bool type_is_reussir(const Type *type);

#define OP DECLARE_OP
#include "dialect/reussir/ops.def"
#undef OP

/* Unit attributes: on a function that schedules may target, and on a module that holds
 * INLINE_TRANSFORM_ENTRY. */
#define TRANSFORM_ANCHOR_ATTR "reussir.transform_anchor"
#define INLINE_TRANSFORM_ATTR "reussir.inline_transform"
#define INLINE_TRANSFORM_ENTRY "__reussir_inline_transform"
/* On a function that is inlined wherever it can be, whatever its size. */
#define ALWAYS_INLINE_ATTR "reussir.always_inline"
/* On a function that a schedule has outlined from Reussir code. Several of its arguments may be the
 * same box, and it may borrow or return any of them. */
#define OUTLINED_ATTR "reussir.outlined"
/* On the one memref.copy or memref.store that fills a new array from constant globals. Those hold
 * each element, or each of its fields, at the element's own indices. */
#define LITERAL_ATTR "reussir.literal"
/* The trampoline of the program's entry point. */
#define REUSSIR_MAIN_SYMBOL "__reussir_main"

/* ---- Builders, which work out the result's type ---- */

/* An `rc.create`. `region` may be NULL. */
Value *build_box(Rewriter *rw, const Type *box, Value *value, Value *region, Values extents);
Value *build_borrow(Rewriter *rw, Value *box);
Value *build_spill(Rewriter *rw, Value *value);
Value *build_project(Rewriter *rw, Value *ref, size_t index);
Value *build_coerce(Rewriter *rw, Value *ref, size_t tag);
Value *build_tag(Rewriter *rw, Value *ref);
Value *build_is_present(Rewriter *rw, Value *nullable);
Value *build_unwrap(Rewriter *rw, Value *nullable);
Value *build_ref_load(Rewriter *rw, Value *ref);
/* Looks through a `record.compound`. */
Value *build_member(Rewriter *rw, Value *record, size_t index);
/* Borrows an array's box and views its elements. */
Value *build_array_view(Rewriter *rw, Value *box);
/* `place` may be NULL. `bounds` has the extent after each index that may be at fault. */
void build_panic(Rewriter *rw, const char *message, const char *place, Values bounds);

/* `linkage` is a keyword of `#llvm.linkage`. */
void set_function_linkage(Rewriter *rw, Op *function, const char *linkage);
/* A private `func.func` that no other object sees. The insertion point moves into its body. */
Op *begin_internal_function(Rewriter *rw, const char *name, const Type *type);

/* Retain or release every reference that a value of any type holds. Both do nothing for a trivial
 * type, and go through `ref.spilled` for a type that is not a box. */
void build_retain(Rewriter *rw, Value *value);
void build_release(Rewriter *rw, Value *value);
/* As op_releases(), but NULL for a release that transfers members to the code after it. */
Value *released_value(const Op *op);
/* The same, but NULL for a release whose reuse token is used. */
Value *plainly_released(const Op *op);

/* The case of an enum that the op builds or addresses; 0 if it is about anything else. */
static inline size_t op_case_tag(const Op *op)
{
    return (size_t)op_find_int_attr(op, "tag");
}

/* Whether the op builds a box from its fields. */
static inline bool op_creates_fields(const Op *op)
{
    return op_is(op, REUSSIR_RC_CREATE_COMPOUND) || op_is(op, REUSSIR_RC_CREATE_VARIANT);
}

/* Whether it makes a struct, an enum or a nullable pointer of its operands, with no box. */
static inline bool op_wraps_operands(const Op *op)
{
    return op_is(op, REUSSIR_RECORD_COMPOUND) || op_is(op, REUSSIR_RECORD_VARIANT) ||
           op_is(op, REUSSIR_NULLABLE_CREATE);
}

/* The panic that is the first thing that the block does. NULL if there is none, or no block. */
Op *leading_panic(const Block *block);

static inline bool block_panics(const Block *block)
{
    return leading_panic(block) != NULL;
}

#endif
