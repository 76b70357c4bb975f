/* A set of closed intervals that finds those which overlap a given one, in logarithmic time. It is
 * a treap ordered by start, in which each node knows the last end below it. */
#ifndef RRC_SUPPORT_INTERVALS_H
#define RRC_SUPPORT_INTERVALS_H

#include "support/base.h"

/* Embed one as the first member of a larger struct, and fill in `start` and `end`. */
typedef struct IntervalNode {
    size_t start, end;
    size_t last_end;
    uint64_t priority;
    struct IntervalNode *children[2];
} IntervalNode;

/* A zeroed set is empty. It does not own its intervals. */
typedef struct IntervalSet {
    IntervalNode *root;
    size_t count;
} IntervalSet;

void intervals_add(IntervalSet *set, IntervalNode *interval);
/* Moves all intervals of `from`. That is quickest if it is the smaller set. */
void intervals_take(IntervalSet *set, IntervalSet *from);

typedef bool IntervalTest(const IntervalNode *interval, const void *data);
/* Whether `test` holds for any interval that overlaps the one from `start` to `end`. */
bool intervals_any(const IntervalSet *set, size_t start, size_t end, IntervalTest *test,
                   const void *data);

#endif
