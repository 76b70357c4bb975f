/* Runs the loops of a function, and as much of its integer arithmetic as is known, to learn in what
 * order some of its ops execute. Nothing is loaded, stored or called. */
#ifndef RRC_EXPLAIN_REPLAY_H
#define RRC_EXPLAIN_REPLAY_H

#include "ir/op.h"
#include "support/map.h"

/* Embed one as the first member of a larger struct, and set `visit` and `fuel`. */
typedef struct Replay Replay;
struct Replay {
    /* Called each time that one of the ops executes. Returns whether to go on. */
    bool (*visit)(Replay *self, const Op *op);
    Map known;   /* The integers that are, by value. */
    Map wanted;  /* The ops to visit. */
    Map entered; /* The ops around those. No other op's regions are run. */
    size_t fuel; /* How many more ops may run. */
};

/* A loop with unknown bounds runs once, and an unknown conditional goes both ways. Stops when the
 * fuel runs out. */
void replay_function(Replay *replay, const Op *function, const OpVec *ops);
/* For `visit`. */
MUST_USE bool replay_value(const Replay *replay, const Value *value, int64_t *result);

#endif
