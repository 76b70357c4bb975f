/* The plan of a vectorization: how each value differs from lane to lane, and so what becomes of
 * each op.
 *
 * Control flow *diverges* if the lanes may take different paths. All paths then run, each under a
 * *mask* of the lanes that take it, which are *active*. */
#ifndef RRC_REWRITES_LOOPS_VECTORIZE_LANES_H
#define RRC_REWRITES_LOOPS_VECTORIZE_LANES_H

#include "rewrites/loops/editor.h"

/* A value's *lane stride* is what each lane adds to the one before it: 0 if all lanes agree. */
#define IRREGULAR INT64_MIN

typedef enum Treatment {
    RUN_ONCE,       /* Runs for lane 0 only; the lane stride gives the others. */
    RUN_AS_VECTOR,  /* An elementwise op, or a contiguous load or store. */
    RUN_IN_STEP,    /* A loop or conditional with uniform control flow. */
    RUN_BOTH_SIDES, /* A divergent conditional whose branches are safe in every lane. */
    RUN_AS_GUARD,   /* A divergent guard: all lanes pass, or the program ends. */
    RUN_MASKED,     /* Any other divergent loop or conditional. */
    RUN_PER_LANE,   /* Anything else, one lane after another. */
} Treatment;

typedef struct Lanes {
    LoopEditor *editor;
    const Op *loop;
    int64_t width;
    Map lane_strides; /* From a value to its lane stride. Absent means 0. */
    Map treatments;   /* Of ops. */
    Map pinned;       /* From a loop or conditional that must run lane by lane, to the reason. */
    bool has_changed; /* A value has become irregular. */
} Lanes;

static inline int64_t lane_stride(const Lanes *lanes, const Value *value)
{
    return map_get_int(&lanes->lane_strides, value);
}

static inline Treatment treatment_of(const Lanes *lanes, const Op *op)
{
    return (Treatment)map_get_int(&lanes->treatments, op);
}

/* False for an op inside one that runs lane by lane, or on the way to a guard's panic. */
static inline bool has_treatment(const Lanes *lanes, const Op *op)
{
    return map_has(&lanes->treatments, op);
}

/* Fills in the maps, and decides whether the lanes may run side by side. */
MUST_USE bool plan_lanes(Lanes *lanes, bool may_reassociate);
void lanes_free(Lanes *lanes);

/* ---- classify.c ---- */

/* Gives each op of the body its treatment, from the lane strides of the body's arguments. */
void classify_lanes(Lanes *lanes);
void make_irregular(Lanes *lanes, const Value *value);

/* For an inner scf.for: whether all lanes can count in one variable, from the least of their lower
 * bounds to the greatest of their upper ones. Otherwise each starts at once, from its own. */
bool lanes_share_counter(const Lanes *lanes, const Op *loop);
/* Whether it is a load or a store whose lanes differ only in the last subscript, and would touch
 * adjacent elements if that had a lane stride of 1. */
bool accesses_one_row(const Lanes *lanes, const Op *op);

/* ---- scalar_parts.c ---- */

/* Reports each op that still takes one lane at a time, and lists them on the loop for its
 * outline. Gathers and scatters are only listed. `remarks` may be NULL. */
void report_scalar_parts(const Lanes *lanes, Op *loop, DiagSink *remarks);
/* The same for a whole loop. */
void report_scalar_loop(Rewriter *rw, Op *loop, const char *reason, DiagSink *remarks);

#endif
