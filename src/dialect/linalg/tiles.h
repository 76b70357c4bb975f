/* The pieces from which linalg ops build their tiles. */
#ifndef RRC_DIALECT_LINALG_TILES_H
#define RRC_DIALECT_LINALG_TILES_H

#include "dialect/linalg/linalg.h"

/* Whether it is a ranked tensor, or a memref with strides. */
bool has_slices(const Type *type);
/* A tensor.extract_slice or a memref.subview that keeps every dimension. */
Value *build_tile_of(Rewriter *rw, Value *whole, Slice slice);
/* A copy of an op with inits, on as many other operands. */
TiledOp clone_on_operands(Rewriter *rw, const Op *op, Values operands);

/* Appends the part of each input of a structured op that the tile reads. Then the same for each of
 * `inits`, which stand for the op's own or are none. */
void build_operand_tiles(Rewriter *rw, const Op *op, Values inits, Tile tile, ValueVec *parts);
/* Makes each linalg.index in the body give that result of `counters`. The map's dimensions are the
 * op's loops, and then `offsets`. */
void remap_counters(Rewriter *rw, const Op *op, AffineExprList counters, MixedList offsets);
/* The same for just adding an offset to each counter. */
void shift_counters(Rewriter *rw, const Op *op, MixedList offsets);

/* The same as winograd_sizes(), for a value of the attribute. */
WinogradSizes winograd_form_sizes(int64_t fmr);

extern const Tiling structured_tiling, pack_tiling, unpack_tiling, softmax_tiling, winograd_tiling;

#endif
