/* The linalg dialect: computations on whole tensors or buffers.
 *
 * Most of its ops are structured. Such an op stands for a perfect loop nest. Its operands are its
 * inputs and then its inits (see destination.h), and each has an indexing map from the loops'
 * counters to its subscripts. Its body gets one element of each operand, and yields one for each
 * init. A named op, such as linalg.matmul, has a body too, which its syntax does not show. */
#ifndef RRC_DIALECT_LINALG_LINALG_H
#define RRC_DIALECT_LINALG_LINALG_H

#include "ir/affine_maps.h"
#include "ir/interfaces/destination.h"
#include "ir/interfaces/tiling.h"

extern const Dialect linalg_dialect;

#define OP DECLARE_OP
#include "dialect/linalg/ops.def"
#undef OP

/* ---- Structured ops ---- */

/* False for NULL. */
bool op_is_structured(const Op *op);

/* The operands before op_inits(). */
Values structured_inputs(const Op *op);
/* An affine map attribute for each operand. */
AttrList structured_maps(const Op *op);
AffineMap structured_map(const Op *op, size_t operand);
/* An attribute for each loop, outermost first, to hand to build_generic(). */
AttrList structured_iterators(const Op *op);
size_t structured_loop_count(const Op *op);
IteratorKind structured_iterator(const Op *op, size_t loop);
bool structured_is_parallel(const Op *op);
/* Whether each subscript of each operand is just a counter, and none occurs twice in one. */
bool structured_has_plain_maps(const Op *op);

static inline Block *structured_body(const Op *op)
{
    return op_body(op, 0);
}

/* The body's argument for an operand, and what the body yields for an init. */
static inline Value *structured_element(const Op *op, size_t operand)
{
    return block_argument(structured_body(op), operand);
}

static inline Value *structured_yielded(const Op *op, size_t init)
{
    return op_operand(structured_body(op)->last, init);
}

/* Whether the body uses the operand's element. */
static inline bool structured_reads(const Op *op, size_t operand)
{
    return value_is_used(structured_element(op, operand));
}

/* Whether every element of an init is written, and none is read. */
bool structured_overwrites(const Op *op, size_t operand);
/* Whether the body has a linalg.index. */
bool structured_uses_counters(const Op *op);
/* Whether some operand is a tensor, and so none is a memref. */
bool structured_is_on_tensors(const Op *op);

/* The dimension of an operand that gives a loop its trip count: the first that it alone indexes. */
typedef struct OperandDim {
    size_t operand, dim;
} OperandDim;

OperandDim structured_loop_source(const Op *op, size_t loop);
/* Its `operand` is SIZE_MAX if no map gives the loop a trip count. */
OperandDim find_loop_source(AttrList maps, size_t loop);
/* The loop's trip count, or DYNAMIC. */
int64_t structured_static_range(const Op *op, size_t loop);
/* The trip counts of all loops. The context owns the list. */
MixedList build_loop_ranges(Rewriter *rw, const Op *op);
/* One result of an indexing map, at these counters. */
Value *build_subscript(Rewriter *rw, const AffineExpr *subscript, Values counters);

/* The scalar that a tensor is full of, if it is the result of a linalg.fill; else NULL. */
Value *fill_value(const Value *tensor);
/* The canonicalization patterns that look through a linalg.fill. */
extern const Pattern linalg_fill_patterns[];

/* ---- Builders. Each op gets a result for each init that is a tensor. ---- */

const Attr *iterator_attr(Context *context, IteratorKind kind);
/* The context owns these lists. */
AttrList parallel_iterators(Context *context, size_t count);
AttrList iterators_reducing(Context *context, size_t count, IntList reductions);

/* These two give the body its arguments, and leave it empty: end it with build_linalg_yield(). */
Op *build_generic(Rewriter *rw, Values inputs, Values inits, AttrList maps, AttrList iterators);
Op *build_linalg_map(Rewriter *rw, Values inputs, Value *init);
/* With a finished body, which leaves the op that has it. */
Op *build_generic_around(Rewriter *rw, Values inputs, Values inits, AttrList maps,
                         AttrList iterators, Block *body);
Op *build_linalg_yield(Rewriter *rw, Values elements);
Value *build_linalg_index(Rewriter *rw, size_t loop);

/* Any op whose body follows from its name and attributes. It must accept the element types. */
Op *build_named(Rewriter *rw, const OpDef *def, Values inputs, Value *init, NamedAttrList attrs);
Op *build_fill(Rewriter *rw, Value *scalar, Value *init);
Op *build_linalg_copy(Rewriter *rw, Value *source, Value *init);
Op *build_linalg_transpose(Rewriter *rw, Value *source, Value *init, IntList permutation);
/* The same into a new tensor. */
Value *build_transposed(Rewriter *rw, Value *source, IntList permutation);
Op *build_linalg_broadcast(Rewriter *rw, Value *source, Value *init, IntList dimensions);

/* The same op on other operands, with the same ranks and element types. It takes over the body,
 * after which `op` is fit only to be replaced or erased. */
Op *rebuild_structured(Rewriter *rw, Op *op, Values operands);

/* ---- linalg.pack and linalg.unpack ---- */

/* How the packed tensor lays out the plain one. Its dimensions are the plain tensor's, counted in
 * tiles and in the order `outer`, and then one for each tile. */
typedef struct Packing {
    Value *plain, *packed; /* The source and the destination, or the reverse. */
    IntList outer;         /* A permutation, also where the op states none. */
    IntList tiled;         /* The plain dimension that each tile cuts. */
    MixedList tiles;
} Packing;

/* The context owns the lists. */
Packing op_packing(const Op *op);
/* The packed dimension that counts the tiles of one kind. */
size_t packing_outer_dim(Packing packing, size_t tile);
/* Whether every tile is known to divide its dimension. */
bool packing_has_full_tiles(Packing packing);
/* NULL for an unpack, and for a pack without one. */
Value *op_padding_value(const Op *op);

/* ---- The Winograd transforms ---- */

/* F(m, r): each tile gives m outputs of a filter of size r, from m + r - 1 inputs. */
typedef struct WinogradSizes {
    int64_t outputs, filter, inputs;
} WinogradSizes;

WinogradSizes winograd_sizes(const Op *op);

#endif
