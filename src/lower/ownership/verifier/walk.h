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

/* A function with a body, or a closure. */
typedef struct Summary {
    const Op *function;
    Demand entry; /* As far as it is known yet. */
    VEC(struct Summary *) callers;
    bool is_surveyed;
    bool is_opaque; /* It does something that a walk cannot follow. */
    bool is_queued;
} Summary;

struct Conventions {
    Places places;
    SymbolTables symbols;
    Map summaries;        /* Of functions. */
    Map loop_heads;       /* From a loop to the demand at the start of a trip. */
    VEC(Demand *) owned;  /* All that have to be freed. */
    VEC(Summary *) queue; /* Those to be walked again. */
    uint32_t searches;    /* For PlaceNode.visit. */
};

typedef struct Walk {
    Conventions *conventions;
    Places *places;
    Summary *summary;
    /* While the head of an `scf.while` is walked: its condition, and which way that is to go. */
    const Value *flag;
    bool flag_holds;
    bool has_learned; /* Something new about a loop, so that another walk may learn more. */
    bool reports;     /* Only once nothing is left to learn. */
    bool checks_uses; /* Only once the counts are known to be right. */
    bool has_failed;
} Walk;

/* ---- verifier.c ---- */

/* NULL if the callee is unknown, has no body, or takes nothing counted. */
Summary *callee_summary(Conventions *conventions, const Op *call);
bool parameter_is_borrowed(Places *places, const Summary *summary, size_t index);

/* ---- control_flow.c ---- */

/* The demand at the entry. */
Demand walk_function(Walk *walk);
bool regions_can_be_walked(const Op *op);
void walk_regions(Walk *walk, const Op *op, Demand *demand);
/* On this path the enum has one of `tags` if `is_among` says so, and otherwise none of them. */
void assume_tags(Walk *walk, PlaceNode *variant, IntList tags, bool is_among, Demand *demand);

/* ---- ops.c ---- */

/* Whether it only gives its operands other names, and touches no memory. */
bool op_only_renames(const Op *op);
/* All but the terminator. */
void walk_ops(Walk *walk, const Block *block, Demand *demand);
/* The values become `receivers`. */
void pass_values(Walk *walk, Values values, Values receivers, Demand *demand);
/* The op gives one reference to each box in the values; it takes one. */
void produce(Walk *walk, const Op *op, Values values, Demand *demand);
void consume(Walk *walk, const Op *op, Values values, Demand *demand);
/* Adds to the demand on each box that the place holds directly. */
void claim(Walk *walk, PlaceNode *place, int64_t count, Demand *demand);
/* Returns NULL if the walk does not report, or has already. */
Diag *report_fault(Walk *walk, const Op *op, const PlaceNode *place, const char *problem);

/* ---- liveness.c ---- */

void record_uses(Walk *walk, const Op *op, Values values, Demand *demand);
/* For an op that may free boxes, with the demand after it. */
void check_late_uses(Walk *walk, const Op *op, Demand *demand);
void forget_late_uses(const PlaceNode *root, Demand *demand);

#endif
