/* Erases the retain and the release in `rc.inc %a; ... update(%a) ...; rc.dec %a`, if nothing reads
 * %a from the update on. The extra reference would only make the update copy the array. */
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "lower/kernel/kernel.h"

enum {
    MAX_USES = 64, /* Of an array and its views. It keeps the search linear. */
};

/* The stretch of one block from the increment to the release. */
typedef struct Hold {
    const Op *increment, *release;
    const Op *consumer; /* The one op in it that consumes the array. */
    int budget;
} Hold;

/* The op in the stretch that is or holds `op`, or NULL. */
static const Op *within(const Hold *hold, const Op *op)
{
    const Op *top = op_ancestor_in(op, hold->release->block);
    return top && op_is_before(hold->increment, top) && op_is_before(top, hold->release) ? top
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

static bool find_consumer(Hold *hold, const Value *array)
{
    Map branches = {0};
    bool is_sole = true;
    for (const Use *use = array->first_use; use && is_sole; use = use->next) {
        is_sole = --hold->budget > 0;
        const Op *top = op_is(use->op, REUSSIR_RC_BORROW) ? NULL : within(hold, use->op);
        if (!top)
            continue;
        is_sole &=
            (!hold->consumer || hold->consumer == top) && is_consumed_once(use, top, &branches);
        hold->consumer = top;
    }
    map_free(&branches);
    return is_sole && hold->consumer;
}

static bool precedes_consumer(const Hold *hold, const Op *op)
{
    const Op *top = within(hold, op);
    return !top || (top != hold->consumer && op_is_before(top, hold->consumer));
}

/* Whether each read in the stretch, through a borrow or a view of one, precedes the consumer. */
static bool is_read_earlier(Hold *hold, const Op *reader)
{
    if (--hold->budget <= 0 || !precedes_consumer(hold, reader))
        return false;
    if (!op_is(reader, REUSSIR_RC_BORROW) && !op_is(reader, REUSSIR_ARRAY_VIEW))
        return op_is(reader, MEMREF_DIM) || op_is(reader, MEMREF_LOAD);
    FOR_EACH_USE (use, op_result(reader, 0)) {
        if (!is_read_earlier(hold, use->op))
            return false;
    }
    return true;
}

static bool is_needless(Hold hold)
{
    const Value *array = op_operand(hold.release, 0);
    if (!find_consumer(&hold, array))
        return false;
    FOR_EACH_USE (use, array) {
        if (op_is(use->op, REUSSIR_RC_BORROW) && !is_read_earlier(&hold, use->op))
            return false;
    }
    return true;
}

/* The last one before the release in its block, or NULL. */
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
        if (!increment || !is_needless((Hold){increment, release, .budget = MAX_USES}))
            continue;
        rewriter_erase_op(rw, increment);
        rewriter_erase_op(rw, release);
        changed = true;
    }
    vec_free(&releases);
    return changed;
}
