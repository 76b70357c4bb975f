/* The bufferization dialect: the ops that stand between tensors and their buffers. */
#ifndef RRC_DIALECT_BUFFERIZATION_BUFFERIZATION_H
#define RRC_DIALECT_BUFFERIZATION_BUFFERIZATION_H

#include "ir/rewriter.h"

extern const Dialect bufferization_dialect;

#define OP DECLARE_OP
#include "dialect/bufferization/ops.def"
#undef OP

/* On a function's tensor argument: whether its buffer may be written, which layout that buffer
 * has, and what a function without a body does to it. */
#define WRITABLE_ATTR "bufferization.writable"
#define BUFFER_LAYOUT_ATTR "bufferization.buffer_layout"
#define ACCESS_ATTR "bufferization.access"
/* On an allocation: the program frees it by itself. */
#define MANUAL_DEALLOCATION_ATTR "bufferization.manual_deallocation"

enum {
    DEFAULT_BUFFER_ALIGNMENT = 64,
};

bool allocates_on_heap(const Op *op);

/* Goes to where a conversion or a copy of the value can serve all of its users. */
void rewriter_after_definition(Rewriter *rw, const Value *value);

/* `copy` may be NULL. */
Value *build_alloc_tensor(Rewriter *rw, const Type *type, Values dynamic_sizes, Value *copy);
Value *build_to_tensor(Rewriter *rw, const Type *type, Value *buffer);
Value *build_to_buffer(Rewriter *rw, const Type *type, Value *tensor);

/* A memref of the shape and element of `shaped`, ranked or not. The first is dense and row-major;
 * the second leaves the strides and the offset open. */
const Type *dense_buffer_type(const Type *shaped, const Attr *memory_space);
const Type *strided_buffer_type(const Type *shaped, const Attr *memory_space);

/* A new buffer on the heap with the sizes of `model`, which is ranked. `type` is dense. */
Value *build_buffer_like(Rewriter *rw, const Type *type, Value *model, int64_t alignment);
void build_buffer_copy(Rewriter *rw, Value *source, Value *target);
/* A new buffer of `type` on the heap, with the elements of `buffer`. That takes a ranked source,
 * and a layout with strides. */
bool can_clone_as(const Type *type, const Type *source);
Value *build_buffer_clone(Rewriter *rw, const Type *type, Value *buffer, int64_t alignment);
/* Whether each buffer of type `from` is sure to have the layout and the memory space of `to`. */
bool layout_fits(const Type *from, const Type *to);
/* `buffer` as a `type`: itself, a cast if its layout fits, or else a clone. NULL, with nothing
 * built, if none of these will do. */
Value *build_cast_or_clone(Rewriter *rw, const Type *type, Value *buffer, int64_t alignment);

#endif
