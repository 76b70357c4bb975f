/* Where a schedule may change how floats are rounded, and the probes with which `rrc check` learns
 * how far that can move each result. runtime/check_rounding.c is their other half.
 *
 * An op is identified by its function and its location, since the ops that a schedule turns it
 * into keep both. */
#ifndef RRC_TOOLS_RRC_CHECK_ROUNDING_H
#define RRC_TOOLS_RRC_CHECK_ROUNDING_H

#include "ir/op.h"

/* An op that may round differently under the schedule. */
typedef struct LooseOp {
    const char *function;
    Location location;
    unsigned flags; /* FastMath: how it may change. */
} LooseOp;

/* The vector grows in the context's arena. */
typedef VEC(LooseOp) LooseOps;

/* Adds the float arithmetic on the values that an `scf.for` carries. */
void note_reductions(LooseOps *loose, Op *loop);
/* Adds the float arithmetic of each structured op in `module`, as written, that one of `rounded`
 * comes from. */
void note_structured(LooseOps *loose, Op *module, OpVec rounded);
/* Adds the ops whose fast-math flags let their results change. */
void note_fast_math(LooseOps *loose, Op *module);

/* Makes those ops add an error to their results, in a module that no schedule has changed. */
void perturb_loose_ops(Op *module, LooseOps loose);

enum {
    FLOAT_MARK = 0xFF, /* Must match the runtime's. */
};

/* Makes the program write FLOAT_MARK before and after each float that it prints. */
void mark_printed_floats(Op *module);

#endif
