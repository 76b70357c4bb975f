#include "analysis/memory/releases.h"

#include "ir/interfaces/ownership.h"

/* Each function takes the number of retains that are unmatched so far, and returns the least
 * number that can be unmatched afterwards. After a release without a matching retain, the
 * result stays negative. */

static int64_t surplus_after_op(const Op *op, const Value *box, int64_t surplus);

static int64_t surplus_after_region(const Region *region, const Value *box, int64_t surplus)
{
    if (!region->first)
        return surplus;
    if (!region_has_one_block(region))
        return -1;
    for (const Op *op = region->first->first; op && surplus >= 0; op = op->next)
        surplus = surplus_after_op(op, box, surplus);
    return surplus;
}

static int64_t surplus_after_op(const Op *op, const Value *box, int64_t surplus)
{
    if (op_retains(op) == box)
        return surplus + 1;
    if (op_releases(op) == box)
        return surplus - 1;
    int64_t fewest = surplus;
    for (size_t i = 0; i < op->region_count; i++) {
        /* The iterations of an inner loop may be reordered too, so each must balance by itself. */
        if (op_has_trait(op, LOOP_LIKE)) {
            if (surplus_after_region(op_region(op, i), box, 0) < 0)
                return -1;
            continue;
        }
        int64_t after = surplus_after_region(op_region(op, i), box, surplus);
        fewest = i == 0 ? after : MIN(fewest, after);
    }
    return fewest;
}

bool retains_before_it_releases(const Op *loop, const Value *box)
{
    return surplus_after_op(loop, box, 0) >= 0;
}
