/* What the files of the ownership verifier share.
 *
 * A walk goes through a function backward, and keeps the demand at each op. Going that way, nothing
 * has to be guessed: the code after a branch or a loop shows whether its results are owned or
 * borrowed, and what is left at the entry is what the function takes from its caller.
 *
 * A function here that takes an op and a demand turns the demand after it into the one before. */
#ifndef RRC_LOWER_OWNERSHIP_VERIFIER_WALK_H
#define RRC_LOWER_OWNERSHIP_VERIFIER_WALK_H

#include "ir/symbols.h"
#include "lower/ownership/verifier/demand.h"
#include "lower/ownership/verifier/verifier.h"

/* What is known about a function with a body, or about a closure. */
typedef struct FunctionSummary {
    const Op *function;
    Demand entry; /* The demand at its entry, as far as it is known yet. */
    VEC(struct FunctionSummary *) callers;
    bool is_surveyed; /* Its callees and its places have been found. */
    bool is_opaque;   /* It does something that a walk cannot follow. */
    bool is_queued;
} FunctionSummary;

struct Conventions {
    Places places;
    SymbolTables symbols;
    Map summaries;                /* Of functions. */
    Map loop_heads;               /* From a loop to the demand at the start of an iteration. */
    VEC(Demand *) owned;          /* The demands to free with this struct. */
    VEC(FunctionSummary *) queue; /* The functions to walk again. */
    uint32_t searches;            /* For PlaceNode.visit. */
};

typedef struct Walk {
    Conventions *conventions;
    Places *places;
    FunctionSummary *summary;
    /* While the head of an `scf.while` is walked: its condition, and which way that is to go. */
    const Value *flag;
    bool flag_holds;
    bool has_learned; /* The demand at a loop head changed, so another walk is needed. */
    bool reports;     /* Faults are reported only once the demands have converged. */
    bool checks_uses; /* Liveness is checked only once the demands are known to agree. */
    bool has_failed;
} Walk;

/* ---- verifier.c ---- */

/* NULL if the callee is unknown, has no body, or takes nothing reference-counted. */
FunctionSummary *callee_summary(Conventions *conventions, const Op *call);
bool parameter_is_borrowed(Places *places, const FunctionSummary *summary, size_t index);

/* ---- control_flow.c ---- */

/* Returns the demand at the entry. */
Demand walk_function(Walk *walk);
bool regions_can_be_walked(const Op *op);
void walk_regions(Walk *walk, const Op *op, Demand *demand);
/* Records that on this path the enum has one of `tags` if `is_among` is set, and otherwise none. */
void assume_tags(Walk *walk, PlaceNode *variant, IntList tags, bool is_among, Demand *demand);

/* ---- ops.c ---- */

/* Whether the op only forwards, wraps or projects its operands, and touches no memory. */
bool op_only_renames(const Op *op);
/* Walks the ops of the block, except its terminator. */
void walk_ops(Walk *walk, const Block *block, Demand *demand);
/* Moves the demand on each of `receivers` to the value that is passed to it. */
void pass_values(Walk *walk, Values values, Values receivers, Demand *demand);
/* Records that the op produces, or consumes, one reference to each box in the values. */
void produce(Walk *walk, const Op *op, Values values, Demand *demand);
void consume(Walk *walk, const Op *op, Values values, Demand *demand);
/* Adds to the demand on each box that the place holds directly. */
void claim(Walk *walk, PlaceNode *place, int64_t count, Demand *demand);
/* Returns NULL if the walk does not report, or has already. */
Diag *report_fault(Walk *walk, const Op *op, const PlaceNode *place, const char *problem);

/* ---- liveness.c ---- */

/* Adds a late use for each of the values that nothing keeps alive at `op`. */
void record_uses(Walk *walk, const Op *op, Values values, Demand *demand);
/* Reports the late uses that `op`, which may free boxes, makes unsafe. `demand` holds after it. */
void check_late_uses(Walk *walk, const Op *op, Demand *demand);
/* Drops the late uses of `root` and of its parts. */
void forget_late_uses(const PlaceNode *root, Demand *demand);

#endif
