/* The iterations of a structured op as the lanes of one vector, with a dimension for each loop. */
#ifndef RRC_REWRITES_LINALG_VECTORIZE_SPACE_H
#define RRC_REWRITES_LINALG_VECTORIZE_SPACE_H

#include "rewrites/linalg/vectorize/kinds.h"

typedef struct LaneSpace {
    Rewriter *rw;
    const Op *op;
    Dims ranges; /* The trip counts, or DYNAMIC. */
    Dims shape;
    bool fills_vectors;
    Value *bounds[MAX_VECTOR_RANK]; /* The trip counts as values. */
    Map masks;                      /* By the array of loops that they span. */
    /* What each value of the body has become: a vector along the last few loops, or a scalar. */
    Map lanes;
} LaneSpace;

/* Chooses the shape, and builds nothing. */
MUST_USE bool plan_space(LoopEditor *editor, const Op *op, const VectorizeOptions *options,
                         LaneSpace *space);
/* Call this before anything else is built. */
void build_space_bounds(LaneSpace *space);
void space_free(LaneSpace *space);

Dims all_loops(const LaneSpace *space);
/* The loops that index an operand, in the order of its dimensions. */
Dims operand_loops(const LaneSpace *space, size_t operand);
Dims shape_along(const LaneSpace *space, const Dims *loops);
/* The vector along all loops. */
const Type *space_vector(const LaneSpace *space, const Type *element);
/* What a value of the body has become, as such a vector. */
Value *build_all_lanes(LaneSpace *space, Value *value);
/* Builds nothing if the value has that shape. */
Value *build_spread(Rewriter *rw, Value *value, const Type *like);

/* The mask of the lanes along `loops` that stand for iterations; NULL if all do. */
Value *build_lane_mask(LaneSpace *space, const Dims *loops);
/* The same for a transfer of a whole operand, which its bounds may clip without a mask. */
Value *build_operand_mask(LaneSpace *space, size_t operand);

/* The vector for a tensor.extract in the body. */
Value *vectorize_lookup(LaneSpace *space, const Op *extract);

#endif
