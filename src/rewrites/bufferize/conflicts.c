/* Alias sets, and whether a write to one destroys elements that are still needed. */
#include "dialect/tensor/tensor.h"
#include "dialect/vector/vector.h"
#include "ir/interfaces/loop.h"
#include "rewrites/bufferize/plan.h"

/* A write, or the positions at which a write may disturb one use of a tensor. */
typedef struct Range {
    IntervalNode positions;
    const Operand *operand;
    /* Any write in the range disturbs it, but for the operand's own. */
    bool is_exclusive;
    /* The outermost op that runs the use again and again, but not the definition; or NULL. */
    const Op *loop;
    /* The block of the definition's region that holds the use, if that is not the definition's own
     * block; or NULL. */
    const Block *later_block;
} Range;

AliasSet *alias_set_of(Tensor *tensor)
{
    AliasSet *set = &tensor->set;
    for (; set->joined; set = set->joined)
        if (set->joined->joined)
            set->joined = set->joined->joined;
    return set;
}

static size_t set_size(const AliasSet *set)
{
    return set->writes.count + set->ranges.count;
}

void alias_sets_join(AliasSet *a, AliasSet *b)
{
    if (a == b)
        return;
    AliasSet *larger = set_size(a) >= set_size(b) ? a : b, *smaller = larger == a ? b : a;
    intervals_take(&larger->writes, &smaller->writes);
    intervals_take(&larger->ranges, &smaller->ranges);
    larger->is_read_only |= smaller->is_read_only;
    larger->escapes |= smaller->escapes;
    smaller->joined = larger;
}

/* ---- Ranges ---- */

static size_t position_of(const Operand *operand)
{
    return operand->use->op->scratch;
}

static size_t last_inside(const Plan *plan, const Op *op)
{
    return op == plan->root ? plan->steps.count : step_of(plan, op)->last;
}

/* The last position at which the op works on the operand. */
static size_t end_of_use(const Plan *plan, const Operand *operand)
{
    const Op *op = operand->use->op;
    return op_hands_over(op) ? op->scratch : last_inside(plan, op);
}

static bool may_repeat(const Region *region)
{
    const Op *op = region->op;
    bool runs_once = op_has_region_flow(op)
                         ? !op_has_trait(op, LOOP_LIKE)
                         : op_is(op, VECTOR_MASK) || op_has_trait(op, TERMINATOR);
    return !runs_once || !region_has_one_block(region);
}

static void add_range(Plan *plan, IntervalSet *set, Range range, size_t start, size_t end)
{
    Range *copy = arena_copy(&plan->arena, &range, sizeof range);
    copy->positions = (IntervalNode){.start = start, .end = end};
    intervals_add(set, &copy->positions);
}

/* Records that the tensor outlives each block on a path from its definition to `block`. */
static void mark_live_into(const Plan *plan, Tensor *tensor, const Block *block)
{
    VEC(const Block *) pending = {0};
    vec_push(&pending, block);
    while (pending.count != 0) {
        const Block *next = vec_pop(&pending);
        FOR_EACH_USE (edge, &next->label) {
            const Block *from = edge->op->block;
            if (map_add(&tensor->outlived_blocks, from) && from != value_block(tensor->value))
                vec_push(&pending, from);
            tensor->last_branch = MAX(tensor->last_branch, last_inside(plan, edge->op));
        }
    }
    vec_free(&pending);
}

/* Whether the operand goes into a view that is only ever written to. In a parallel loop each of
 * those writes gets a buffer of its own, so nothing touches the operand's. */
static bool is_only_viewed_for_writing(const Plan *plan, const Operand *operand)
{
    if (operand->aliases.count != 1 || !tensor_is_view(operand->aliases.items[0]))
        return false;
    FOR_EACH_USE (use, operand->aliases.items[0]->value) {
        const Operand *user = operand_of(plan, use);
        if ((user->role & (ROLE_WRITES | ROLE_IN_PLACE)) != ROLE_WRITES)
            return false;
    }
    return true;
}

void add_live_ranges(Plan *plan, const Operand *operand)
{
    const Block *home = value_block(operand->tensor->value);
    const Op *inner = operand->use->op, *parallel = NULL;
    Range range = {.operand = operand};
    for (; inner->block->region != home->region; inner = op_parent(inner)) {
        if (may_repeat(inner->block->region))
            range.loop = op_parent(inner);
        if (op_is_parallel_loop(op_parent(inner)))
            parallel = op_parent(inner);
    }
    range.later_block = inner->block != home ? inner->block : NULL;
    size_t end = range.loop ? last_inside(plan, range.loop) : end_of_use(plan, operand);

    AliasSet *set = alias_set_of(operand->tensor);
    if (operand_is_live(operand)) {
        if (range.later_block) {
            mark_live_into(plan, operand->tensor, range.later_block);
            end = MAX(end, operand->tensor->last_branch);
        }
        add_range(plan, &set->ranges, range, operand->tensor->start, end);
    } else if (parallel && ((operand->role & ROLE_WRITES) || operand->aliases.count != 0) &&
               !is_only_viewed_for_writing(plan, operand)) {
        /* Iterations that run at once cannot share even a scratch buffer. */
        add_range(plan, &set->ranges, range, parallel->scratch + 1, last_inside(plan, parallel));
    }
}

void add_write(Plan *plan, const Operand *operand)
{
    AliasSet *set = alias_set_of(operand->tensor);
    size_t position = position_of(operand);
    Range range = {.operand = operand, .is_exclusive = true};
    if (operand->role & ROLE_WRITES)
        add_range(plan, &set->writes, range, position, position);
    if (operand->role & ROLE_ESCAPES)
        add_range(plan, &set->ranges, range, position, plan->steps.count);
    else if (operand->role & ROLE_WRITES)
        add_range(plan, &set->ranges, range, position, end_of_use(plan, operand));
    set->escapes |= (operand->role & ROLE_ESCAPES) != 0;
}

/* ---- Control flow ---- */

static bool holds_position(const Plan *plan, const Op *op, size_t position)
{
    return op == plan->root || (op->scratch <= position && position <= last_inside(plan, op));
}

static const Op *ancestor_in_region(const Op *op, const Region *region)
{
    while (op && (!op->block || op->block->region != region))
        op = op_parent(op);
    return op;
}

/* Whether they stand in two regions of a conditional. */
static bool exclude_each_other(const Plan *plan, const Op *a, const Op *b)
{
    if (holds_position(plan, a, b->scratch))
        return false;
    while (!holds_position(plan, op_parent(a), b->scratch))
        a = op_parent(a);
    const Op *common = op_parent(a);
    return common != b && op_has_region_flow(common) && !op_has_trait(common, LOOP_LIKE) &&
           !ancestor_in_region(b, a->block->region);
}

/* ---- Slices that are taken out, updated and put back ---- */

bool operand_keeps_order(const Operand *operand)
{
    const Op *op = operand->use->op;
    return (operand->role & ROLE_EQUIVALENT) ||
           (op_is(op, TENSOR_EXTRACT_SLICE) && mixed_list_is_all(op_slice(op).strides, 1));
}

/* Whether the tensor, if it is in the buffer that `insert` writes to at all, lies within the slice
 * that it writes. `budget` bounds the search. */
static bool lies_in_slice(const Tensor *tensor, const Op *insert, size_t *budget)
{
    tensor = tensor->same_order;
    const Op *extract = value_op_if(tensor->value, TENSOR_EXTRACT_SLICE);
    if (extract && slice_whole(extract) == op_operand(insert, 1) &&
        have_same_slice(extract, insert))
        return true;
    if (tensor->sources.count == 0 || tensor->value->is_argument)
        return false;
    for (size_t i = 0; i < tensor->sources.count; i++) {
        const Operand *source = tensor->sources.items[i];
        if (*budget == 0 || !operand_keeps_order(source))
            return false;
        --*budget;
        if (!lies_in_slice(source->tensor, insert, budget))
            return false;
    }
    return true;
}

static bool is_in_slice_of(const Tensor *tensor, const Op *insert)
{
    size_t budget = 256;
    return lies_in_slice(tensor, insert, &budget);
}

static bool is_insertion_target(const Operand *operand)
{
    const Op *op = operand->use->op;
    return (op_inserts_slice(op) || op_is(op, VECTOR_TRANSFER_WRITE)) &&
           use_index(operand->use) == 1;
}

static bool replaces_all(const Op *insert)
{
    return op_inserts_slice(insert) &&
           slice_is_whole(op_slice(insert), slice_whole(insert)->type->shape);
}

static bool slices_keep_apart(const Operand *read, const Operand *write)
{
    /* An insertion does not read the slice that it replaces. */
    if (is_insertion_target(read) &&
        (replaces_all(read->use->op) || is_in_slice_of(write->tensor, read->use->op)))
        return true;
    /* A part that is in its place already does not change when it is inserted. */
    return is_insertion_target(write) && read->use->value == op_operand(write->use->op, 0) &&
           is_in_slice_of(read->tensor, write->use->op);
}

/* ---- Conflicts ---- */

static bool go_in_step(const Operand *read, const Operand *write)
{
    return read->use->op == write->use->op && (read->role & write->role & ROLE_ELEMENTWISE) &&
           read->tensor->same_subscripts == write->tensor->same_subscripts;
}

/* For a write whose position lies in the range. */
static bool disturbs(const Plan *plan, const Operand *write, const Range *range)
{
    const Operand *read = range->operand;
    const Op *writer = write->use->op, *reader = read->use->op;
    if (range->is_exclusive)
        return write != read;
    if (range->loop && holds_position(plan, range->loop, writer->scratch))
        return true;
    if (range->later_block) {
        const Op *from = ancestor_in_region(writer, range->later_block->region);
        if (from && map_has(&read->tensor->outlived_blocks, from->block))
            return true;
        if (!from || from->block != range->later_block)
            return false;
    }
    return write != read && writer->scratch <= end_of_use(plan, read) &&
           !exclude_each_other(plan, writer, reader) && !go_in_step(read, write) &&
           !slices_keep_apart(read, write);
}

/* One write or range, to be compared with each of the other kind in `set`. */
typedef struct Probe {
    const Plan *plan;
    const AliasSet *set;
    const Range *range;
} Probe;

static bool is_disturbed(const IntervalNode *range, const void *data)
{
    const Probe *probe = data;
    return disturbs(probe->plan, probe->range->operand, (const Range *)range);
}

static bool is_disturbing(const IntervalNode *write, const void *data)
{
    const Probe *probe = data;
    return disturbs(probe->plan, ((const Range *)write)->operand, probe->range);
}

static bool disturbs_set(const IntervalNode *write, const void *data)
{
    Probe probe = *(const Probe *)data;
    probe.range = (const Range *)write;
    return intervals_any(&probe.set->ranges, write->start, write->end, is_disturbed, &probe);
}

static bool is_disturbed_by_set(const IntervalNode *range, const void *data)
{
    Probe probe = *(const Probe *)data;
    probe.range = (const Range *)range;
    return intervals_any(&probe.set->writes, range->start, range->end, is_disturbing, &probe);
}

bool write_conflicts(const Plan *plan, const Operand *write, const AliasSet *set)
{
    size_t position = position_of(write);
    Range point = {{.start = position, .end = position}, .operand = write, .is_exclusive = true};
    Probe probe = {plan, set, NULL};
    if ((write->role & ROLE_WRITES) &&
        (set->is_read_only || disturbs_set(&point.positions, &probe)))
        return true;
    point.positions.end = write->role & ROLE_ESCAPES ? plan->steps.count : end_of_use(plan, write);
    return is_disturbed_by_set(&point.positions, &probe);
}

bool sets_conflict(const Plan *plan, const AliasSet *a, const AliasSet *b)
{
    if (a == b)
        return false;
    if ((a->is_read_only && b->writes.count != 0) || (b->is_read_only && a->writes.count != 0))
        return true;
    const AliasSet *smaller = set_size(a) < set_size(b) ? a : b;
    Probe probe = {plan, smaller == a ? b : a, NULL};
    return intervals_any(&smaller->writes, 0, SIZE_MAX, disturbs_set, &probe) ||
           intervals_any(&smaller->ranges, 0, SIZE_MAX, is_disturbed_by_set, &probe);
}
