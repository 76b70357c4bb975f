/* Erases the retain and the release in `rc.inc %a; ... update(%a) ...; rc.dec %a`, if nothing reads
 * %a from the update on. The extra reference would only make the update copy the array. */
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "lower/kernel/kernel.h"

enum {
    MAX_USES = 64, /* Of an array and its views. It keeps the search linear. */
};

/* The live range of the extra reference: from the increment to the release, in one block. */
typedef struct LiveRange {
    const Op *increment, *release;
    const Op *consumer; /* The one op in the range that consumes the array. */
    int budget;
} LiveRange;

/* The op in the range that is or contains `op`, or NULL. */
static const Op *within(const LiveRange *range, const Op *op)
{
    const Op *top = op_ancestor_in(op, range->release->block);
    return top && op_is_before(range->increment, top) && op_is_before(top, range->release) ? top
                                                                                           : NULL;
}

/* Whether each path through the consumer takes the array at most once, and has no other use. */
static bool is_consumed_once(const Use *use, const Op *consumer, Map *branches)
{
    const Op *user = use->op;
    bool consumes = op_is(user, REUSSIR_ARRAY_UNIQUE) || op_is(user, SCF_FOR) ||
                    op_is(user, SCF_WHILE) || (op_is(user, SCF_YIELD) && op_is(consumer, SCF_IF));
    return consumes && (user == consumer ? map_add(branches, consumer)
                                         : op_is(consumer, SCF_IF) && op_parent(user) == consumer &&
                                               map_add(branches, user->block));
}

static bool find_consumer(LiveRange *range, const Value *array)
{
    Map branches = {0};
    bool is_sole = true;
    for (const Use *use = array->first_use; use && is_sole; use = use->next) {
        is_sole = --range->budget > 0;
        const Op *top = op_is(use->op, REUSSIR_RC_BORROW) ? NULL : within(range, use->op);
        if (!top)
            continue;
        is_sole &=
            (!range->consumer || range->consumer == top) && is_consumed_once(use, top, &branches);
        range->consumer = top;
    }
    map_free(&branches);
    return is_sole && range->consumer;
}

static bool precedes_consumer(const LiveRange *range, const Op *op)
{
    const Op *top = within(range, op);
    return !top || (top != range->consumer && op_is_before(top, range->consumer));
}

/* Whether each read in the range, through a borrow or a view of one, precedes the consumer. */
static bool is_read_earlier(LiveRange *range, const Op *reader)
{
    if (--range->budget <= 0 || !precedes_consumer(range, reader))
        return false;
    if (!op_is(reader, REUSSIR_RC_BORROW) && !op_is(reader, REUSSIR_ARRAY_VIEW))
        return op_is(reader, MEMREF_DIM) || op_is(reader, MEMREF_LOAD);
    FOR_EACH_USE (use, op_result(reader, 0)) {
        if (!is_read_earlier(range, use->op))
            return false;
    }
    return true;
}

static bool is_needless(LiveRange range)
{
    const Value *array = op_operand(range.release, 0);
    if (!find_consumer(&range, array))
        return false;
    FOR_EACH_USE (use, array) {
        if (op_is(use->op, REUSSIR_RC_BORROW) && !is_read_earlier(&range, use->op))
            return false;
    }
    return true;
}

/* The last increment of the array before the release in its block, or NULL. */
static Op *matching_increment(const Op *release)
{
    Op *found = NULL;
    int budget = MAX_USES;
    for (const Use *use = op_operand(release, 0)->first_use; use && --budget > 0; use = use->next) {
        Op *op = use->op;
        if (op_is(op, REUSSIR_RC_INC) && op->block == release->block && op_is_before(op, release) &&
            (!found || op_is_before(found, op)))
            found = op;
    }
    return found;
}

/* An element that is a box might rely on the array to keep it alive. */
static bool holds_only_numbers(const Type *box)
{
    return type_is_box_of(box, REUSSIR_ARRAY_TYPE) && type_is_number(box->element->element);
}

bool release_arrays_early(Rewriter *rw, Op *function)
{
    OpVec releases = {0};
    bool changed = false;
    if (op_may_exist(rw->context, REUSSIR_ARRAY_UNIQUE))
        op_collect(function, REUSSIR_RC_DEC, &releases);
    for (size_t i = 0; i < releases.count; i++) {
        Op *release = releases.items[i];
        bool is_plain =
            plainly_released(release) && holds_only_numbers(op_operand(release, 0)->type);
        Op *increment = is_plain ? matching_increment(release) : NULL;
        if (!increment || !is_needless((LiveRange){increment, release, .budget = MAX_USES}))
            continue;
        rewriter_erase_op(rw, increment);
        rewriter_erase_op(rw, release);
        changed = true;
    }
    vec_free(&releases);
    return changed;
}
