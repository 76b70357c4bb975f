/* What the files that carry out a plan share.
 *
 * Under a mask, an inactive lane may hold any value, even poison. It makes no access, divides by 1
 * and passes every guard. An op that runs once for all lanes is reached only if one is active, or
 * if it is harmless. */
#ifndef RRC_REWRITES_LOOPS_VECTORIZE_VECTORIZER_H
#define RRC_REWRITES_LOOPS_VECTORIZE_VECTORIZER_H

#include "dialect/scf/scf.h"
#include "dialect/vector/vector.h"
#include "rewrites/loops/vectorize/lanes.h"

typedef struct Vectorizer {
    const Lanes *lanes;
    Rewriter *rw;
    Value *mask; /* NULL if all lanes are active. */
    Map scalars; /* For a value with a regular stride, its lane 0. */
    Map vectors; /* For an irregular number. */
    Map records; /* For an irregular record, which no vector can hold: its value in each lane. */
    Arena arena;
} Vectorizer;

void vectorizer_free(Vectorizer *vectorizer);

/* ---- values.c: what stands for the values of the old loop ---- */

const Type *widened(const Vectorizer *vectorizer, const Type *type);
bool is_irregular(const Vectorizer *vectorizer, const Value *value);
/* 0, stride, 2 stride, and so on. */
Value *build_ramp(Vectorizer *vectorizer, const Type *element, int64_t stride);
Value *as_vector(Vectorizer *vectorizer, Value *value);
Value *in_lane(Vectorizer *vectorizer, Value *value, Mixed lane);
/* Maps each value that `op` uses from outside to what it is in one lane. */
void map_to_lane(Vectorizer *vectorizer, const Op *op, Mixed lane, Map *mapping);

/* These lists last as long as the vectorizer. */

/* Each of `values` in the form that the matching one of `receivers` has. */
Values converted_for(Vectorizer *vectorizer, Values values, Values receivers);
TypeList converted_types(const Vectorizer *vectorizer, Values values);
void define_values(Vectorizer *vectorizer, Values old, Values fresh);

/* ---- ops.c ---- */

/* Emits all but the terminator. */
void widen_block(Vectorizer *vectorizer, const Block *block);
/* The same into the block of a new op, which yields the values of `receivers`. */
void widen_region(Vectorizer *vectorizer, const Block *from, Block *into, Values receivers);
/* An scf.for with uniform bounds. */
Op *widen_loop(Vectorizer *vectorizer, const Op *loop, Values inits);
void widen_elementwise(Vectorizer *vectorizer, const Op *op);
/* A contiguous load and store. The mask may be NULL. */
Value *build_load_under(Rewriter *rw, Value *mask, const Type *type, Value *memref, Values indices);
void build_store_under(Rewriter *rw, Value *mask, Value *stored, Value *memref, Values indices);
/* A load or a store whose last subscript counts up from `column`. Returns what it loads. */
Value *widen_contiguous(Vectorizer *vectorizer, const Op *op, Value *column);
void widen_per_lane(Vectorizer *vectorizer, const Op *op);

/* ---- divergence.c ---- */

/* The lowest active lane. */
Mixed first_active_lane(Vectorizer *vectorizer);
void widen_guard(Vectorizer *vectorizer, const Op *op);
void widen_divergent_if(Vectorizer *vectorizer, const Op *op);
void widen_divergent_for(Vectorizer *vectorizer, const Op *loop);
void widen_while(Vectorizer *vectorizer, const Op *loop);
/* Fills the body of `wide` with that of `loop`, for the lanes of `mask`, which has an active one.
 * The others keep their carried values. The counter has been defined. */
void widen_masked_body(Vectorizer *vectorizer, const Op *loop, const Op *wide, Value *mask);

/* ---- clamped.c ---- */

/* Whether it is an access that is contiguous except near a border, as one with a clamped subscript
 * is. Such an access becomes a test and both forms. */
bool is_usually_contiguous(Vectorizer *vectorizer, const Op *op);
void widen_usually_contiguous(Vectorizer *vectorizer, const Op *op);

#endif
