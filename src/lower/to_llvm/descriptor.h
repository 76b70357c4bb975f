/* A memref in the llvm dialect is a descriptor, laid out as in MLIR:
 *
 *     struct { T *allocated, *aligned; int64_t offset, sizes[rank], strides[rank]; }
 *
 * Element (i, j) is at aligned[offset + i * strides[0] + j * strides[1]]. An unranked memref is its
 * rank and a pointer to such a struct. */
#ifndef RRC_LOWER_TO_LLVM_DESCRIPTOR_H
#define RRC_LOWER_TO_LLVM_DESCRIPTOR_H

#include "dialect/llvm/llvm.h"

enum {
    FIELD_ALLOCATED,
    FIELD_ALIGNED,
    FIELD_OFFSET,
    FIELD_SIZES,
    FIELD_STRIDES,
};

/* A descriptor taken apart. The context owns the two arrays, which the caller may change. */
typedef struct Descriptor {
    Value *allocated, *aligned, *offset;
    Value **sizes, **strides;
    size_t rank;
} Descriptor;

/* For a ranked or an unranked memref. */
const Type *descriptor_type(const Type *memref);
/* Whether a memref can have one: it is unranked, or its layout is strided. */
bool has_descriptor(const Type *memref);

/* With room for `rank` sizes and strides, and nothing filled in. */
Descriptor descriptor_create(Context *context, size_t rank);
/* The sizes, strides and offset that are static in the type become constants. Unused fields are
 * erased later, as dead code. */
Descriptor descriptor_unpack(Rewriter *rw, const Type *memref, Value *packed);
Value *descriptor_pack(Rewriter *rw, Descriptor descriptor);

/* `dynamic_sizes` has an i64 for each DYNAMIC in `shape`. */
void descriptor_set_sizes(Rewriter *rw, Descriptor *descriptor, IntList shape,
                          Values dynamic_sizes);
/* Gives it the strides of a dense, row-major array of its sizes. Returns the number of elements. */
Value *descriptor_make_dense(Rewriter *rw, Descriptor *descriptor);
/* The packed descriptor of a dense array at `elements`. `dynamic_sizes` has an i64 for each `?`. */
Value *descriptor_of_dense(Rewriter *rw, const Type *memref, Value *elements, Values dynamic_sizes);

/* The address of one element, of the converted type `element`. */
Value *descriptor_address(Rewriter *rw, const Type *memref, const Type *element, Value *packed,
                          Values indices);

/* A descriptor is passed to a function as its scalar fields, in order. */
void descriptor_scalar_types(const Type *memref, TypeVec *types);
void descriptor_to_scalars(Rewriter *rw, const Type *memref, Value *packed, ValueVec *scalars);
Value *descriptor_from_scalars(Rewriter *rw, const Type *memref, Values scalars);

#endif
