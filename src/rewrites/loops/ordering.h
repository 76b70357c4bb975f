/* The one legality test that every reordering rewrite makes: it must not swap two accesses that
 * depend on each other. A rewrite supplies only the condition under which it swaps a pair. */
#ifndef RRC_REWRITES_LOOPS_ORDERING_H
#define RRC_REWRITES_LOOPS_ORDERING_H

#include "analysis/dependence/dependence.h"
#include "rewrites/loops/editor.h"

typedef struct Reordering Reordering;

/* Whether `second` may run after `first` in the original order and before it in the new one. The
 * model already assumes that the two access the same element. On `true`, it is left assuming one
 * case in which they are swapped. */
typedef bool Swaps(const Reordering *self, Model *model, const Access *first, const Access *second);

struct Reordering {
    /* The code whose accesses come first and second in the original program. For the iterations of
     * one loop, both are that loop. */
    const Op *scopes[2];
    Swaps *swaps;
    /* Set if accesses of one iteration may be swapped too, or if a buffer that each iteration
     * allocates will be shared by several. */
    bool mixes_iterations;
    const void *data;
    const Op *start; /* The first op that the rewrite changes, if that is not scopes[0]. */
};

enum {
    MAX_REPORTED_DEPTH = 6,
};

/* How far the second access's iteration is ahead of the first's, in one loop. */
typedef struct Distance {
    const Op *loop;
    bool has_least, is_exact;
    int64_t least;
} Distance;

typedef struct Conflict {
    Access first, second;
    bool is_located; /* Their subscripts could be compared. */
    /* It needs the origins in `assumption` to overlap, which no test rules out. */
    bool is_merely_unproved;
    Assumption assumption;
    /* An access whose subscript must wrap for the conflict to arise, or NULL. */
    const Op *wrapping;
    Distance distances[MAX_REPORTED_DEPTH]; /* Outermost first. */
    size_t depth;
} Conflict;

/* Finds a dependence that the new order would reverse. If there is none, the editor holds the
 * run-time conditions that this relies on. With the checks off, it never finds one. */
bool find_conflict(LoopEditor *editor, const Reordering *reordering, Conflict *conflict);
/* Explains the conflict in the user's terms, and returns false. */
bool refuse_conflict(LoopEditor *editor, const Conflict *conflict);
/* The two together. */
MUST_USE bool require_order_kept(LoopEditor *editor, const Reordering *reordering);
/* Whether two ops of one block may change places, perhaps under a run-time test. */
bool are_independent(LoopEditor *editor, const Op *earlier, const Op *later);

/* An op in `root` that may panic, or a call that may; NULL if none does, or if
 * the checks are off. */
const Op *find_guard_in(LoopEditor *editor, const Op *root);
/* Refuses unless `moved`, which is to move ahead of `guard`, would be safe to run at `from`. */
MUST_USE bool require_independent_of_guard(LoopEditor *editor, const Op *guard, const Op *moved,
                                           const Op *from);

/* The `swaps` of a rewrite that moves all of the second scope ahead of the first. */
Swaps always_swaps;
/* For `swaps`: assumes a < b and returns true if that is possible, and otherwise
 * changes nothing. */
bool try_below(Model *model, Linear a, Linear b);
/* Whether the model's assumptions so far are satisfiable. */
bool order_is_possible(Model *model);
/* The distance in the counter of a loop of one dimension. */
Linear loop_distance(Model *model, const Op *loop);

/* Assumes that the second iteration of `loop` is later than the first, and can share a group of
 * `size` with it. Returns whether that is possible. */
bool assume_same_group(Model *model, const Op *loop, uint64_t size);
/* For an inner loop that the group runs in lockstep: whether the second access can be in an earlier
 * iteration of that loop. If not, assumes that both are in the same iteration. */
bool try_inner_overtaking(Model *model, const Op *inner);

#endif
