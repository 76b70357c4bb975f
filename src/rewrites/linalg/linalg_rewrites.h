/* Rewrites of linalg ops, and the passes that apply them. Each function replaces the op that it is
 * given, and builds in that op's place. One that returns false or NULL has changed nothing. */
#ifndef RRC_REWRITES_LINALG_LINALG_REWRITES_H
#define RRC_REWRITES_LINALG_LINALG_REWRITES_H

#include "dialect/linalg/linalg.h"
#include "rewrites/loops/editor.h"

/* ---- To linalg.generic ---- */

/* For any other structured op. */
Op *generalize_linalg(Rewriter *rw, Op *op);
/* For an op with the trait ELEMENTWISE, on ranked tensors. */
Op *elementwise_to_linalg(Rewriter *rw, Op *op);

/* ---- To loops ---- */

typedef enum LoopStyle {
    SEQUENTIAL_LOOPS,
    PARALLEL_LOOPS, /* An scf.parallel for each run of parallel iterators. */
} LoopStyle;

/* For an op on buffers that has the tiling interface. */
bool linalg_to_loops(Rewriter *rw, Op *op, LoopStyle style);

/* ---- To structured ops and tensor ops ---- */

typedef struct PackLowering {
    bool always_pads;   /* Also without a padding value, where the amounts are all 0. */
    bool prefers_slice; /* A single tile is just inserted or extracted. */
    /* These are set to the ops that were needed. */
    Op *pad, *reshape, *transpose, *slice;
} PackLowering;

/* A pad, an expansion and a transpose. This and the next need one element type on both sides. */
bool lower_pack(Rewriter *rw, Op *pack, PackLowering *lowering);
/* A transpose, a collapse, a slice and a copy. */
bool lower_unpack(Rewriter *rw, Op *unpack, PackLowering *lowering);
/* Needs floats, in two tensors or in two buffers. Returns the last of the new structured ops. */
Op *decompose_softmax(Rewriter *rw, Op *softmax);
/* Any of the three transforms becomes loops around small matrix products. Needs floats. Returns the
 * outermost. */
Op *decompose_winograd(Rewriter *rw, Op *transform);

/* ---- Fusion ---- */

/* Merges into a linalg.generic the parallel one that makes an input, if that is its only use.
 * Returns the merged op. */
Op *fuse_elementwise(Rewriter *rw, Op *consumer, size_t input);

/* That, and moving constants and fills into the bodies that read them. */
extern const Pattern elementwise_fusion_patterns[];
/* Drop the operands and the results that a linalg.generic does not need. */
extern const Pattern unused_operand_patterns[];
/* Drop only inputs, also one that is the same as an init. */
extern const Pattern unused_input_patterns[];
/* Read an input rather than an init, which can then be an empty tensor. */
extern const Pattern init_to_input_patterns[];
/* Move reshapes out from between ops, which get more dimensions instead. */
extern const Pattern expansion_patterns[];
/* Evaluate an op that only transposes a constant. */
extern const Pattern constant_transpose_patterns[];
/* Turn a tensor.pad into a tensor full of padding, and an insertion of the source. */
extern const Pattern pad_decomposition_patterns[];
/* The value of pad_uniform_value(), which must exist, for use outside the pad. */
Value *build_padding_value(Rewriter *rw, const Op *pad);
/* Inserts the source of a pad into `filled`, which has the padded sizes. */
Value *build_pad_insertion(Rewriter *rw, const Op *pad, Value *filled);
/* An op in the pad's body that may not run for the source's elements too, or NULL. */
const Op *find_unsafe_padding_op(const Op *pad);

/* Turn a pack or an unpack of one tile into a transpose and slices. */
extern const Pattern single_tile_patterns[];
/* Fold a pad, a slice or a transpose into the pack or the unpack next to it. */
extern const Pattern into_packing_patterns[];
/* Replace a pack or an unpack of a tensor.empty by its destination. */
extern const Pattern empty_packing_patterns[];

/* Makes one operand of a linalg.add the init of the contraction that computes the other. It gives a
 * reason only if the checks forbid the change in rounding. */
bool fold_add_into_contraction(LoopEditor *editor, Op *add);

void register_linalg_passes(Context *context);

#endif
