/* What the two halves of vectorization share: how each value differs from lane to lane, and so what
 * becomes of each op. */
#ifndef RRC_REWRITES_LOOPS_LANES_H
#define RRC_REWRITES_LOOPS_LANES_H

#include "rewrites/loops/editor.h"

/* A value's *lane stride* is what each lane adds to the one before it: 0 if all lanes agree. */
#define IRREGULAR INT64_MIN

typedef enum Treatment {
    RUN_ONCE,       /* Runs for lane 0 only; the lane stride gives the others. */
    RUN_AS_VECTOR,  /* An elementwise op, or a contiguous load or store. */
    RUN_IN_STEP,    /* A loop or conditional with uniform control flow. */
    RUN_BOTH_SIDES, /* A divergent conditional whose branches are safe in every lane. */
    RUN_PER_LANE,   /* Anything else, one lane after another. */
} Treatment;

typedef struct Lanes {
    LoopEditor *editor;
    const Op *loop;
    int64_t width;
    Map lane_strides; /* From a value to its lane stride. Absent means 0. */
    Map treatments;   /* Of ops. */
} Lanes;

static inline int64_t lane_stride(const Lanes *lanes, const Value *value)
{
    return map_get_int(&lanes->lane_strides, value);
}

static inline Treatment treatment_of(const Lanes *lanes, const Op *op)
{
    return (Treatment)map_get_int(&lanes->treatments, op);
}

/* Fills in the maps, and decides whether the lanes may run side by side. */
MUST_USE bool plan_lanes(Lanes *lanes, bool may_reassociate);
void lanes_free(Lanes *lanes);

#endif
