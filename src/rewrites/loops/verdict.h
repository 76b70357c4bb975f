/* Whether a loop rewrite preserves the program's meaning, and how strictly that is checked. */
#ifndef RRC_REWRITES_LOOPS_VERDICT_H
#define RRC_REWRITES_LOOPS_VERDICT_H

#include "support/base.h"

typedef enum Verdict {
    VERDICT_LEGAL,
    VERDICT_TESTED,  /* Legal on conditions that are tested at run time. */
    VERDICT_ROUNDS,  /* Legal, but floats may round differently, as the author has asked. */
    VERDICT_REFUSED, /* Illegal, or not provable. */
} Verdict;

/* The dependence that a refusal is about: how far the later iteration is ahead of the earlier, in
 * the variable of the refused loop and of the one inside it. */
typedef struct BrokenDependence {
    size_t depth; /* How many distances are known. 0 if the refusal has another reason. */
    int64_t distances[2];
    bool is_certain; /* Otherwise these are the least that it may have. */
} BrokenDependence;

typedef enum ScheduleChecks {
    CHECKS_ON,     /* What cannot be proved is tested at run time, if it can be. */
    CHECKS_STRICT, /* What cannot be proved is refused. */
    CHECKS_OFF,    /* Dependences are not checked. The arithmetic on bounds is still right. */
} ScheduleChecks;

#endif
