/* What the folds and the canonicalization patterns of the vector ops share. */
#ifndef RRC_DIALECT_VECTOR_FOLDING_H
#define RRC_DIALECT_VECTOR_FOLDING_H

#include "dialect/arith/arith.h"
#include "dialect/ub/ub.h"
#include "dialect/vector/hooks.h"
#include "ir/dominance.h"

enum {
    /* The most lanes that are copied, and ops that are looked through, for the sake of one op. */
    MAX_LANE_WORK = 1024,
};

static inline bool is_dense(const Attr *constant)
{
    return constant && constant->kind == ATTR_DENSE;
}

static inline bool is_number(const Attr *constant)
{
    return constant && (constant->kind == ATTR_INTEGER || constant->kind == ATTR_FLOAT);
}

static inline const Type *source_type(const Op *op)
{
    return op_operand(op, 0)->type;
}

/* The op that makes the first operand, if it is a `def`, or any op if that is NULL. */
static inline Op *source_op_if(const Op *op, const OpDef *def)
{
    return value_producer(op_operand(op, 0), def);
}

/* Whether arith has an op for the `kind` of this one. It has none for signed and unsigned types. */
bool arith_can_combine(const Op *op);

bool fold_to_poison(const Op *op, Folded *results);
/* For an op that only moves the lanes of its first operand, which is `constant`: folds it if the
 * lanes are all alike. */
bool fold_uniform(const Op *op, const Attr *constant, Folded *results);
/* Also frees `lanes`. */
bool fold_to_lanes(const Op *op, Folded *results, AttrVec *lanes);
/* Whether the value is dense data that is worth copying in order to change some of its lanes. */
bool is_updatable_constant(const Value *vector);

/* The one scalar in all lanes of a broadcast, or NULL. */
Value *splat_scalar(const Value *vector);
bool replace_with_broadcast(Rewriter *rw, Op *op, Value *source);

/* Of an extract or an insert. */
IntList static_position(const Op *op);
bool has_poison_position(const Op *op);
/* The first of the lanes that it addresses, if its position is static. */
bool first_lane(const Op *op, int64_t *lane);
/* Turns its dynamic indices that are constants into static ones. */
bool fold_constant_indices(Rewriter *rw, Op *op);

#endif
