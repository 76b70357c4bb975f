/* Removes retains and releases that undo each other, moving them into branches where that helps. */
#include "lower/ownership/cancel.h"

#include "dialect/memref/memref.h"
#include "dialect/ub/ub.h"
#include "ir/effects.h"
#include "lower/ownership/parts.h"
#include "lower/ownership/passes.h"

enum {
    /* A search for a release may look at this many ops, and then draws on an allowance that grows
     * with each op that has been visited. So it finds a distant release, in linear total time. */
    LOOK_AHEAD_BUDGET = 400,
    ALLOWANCE_PER_OP = 8,
    LARGEST_ALLOWANCE = 1 << 30,
    MAX_ROUNDS = 4,
};

/* ---- Values whose shape is known ---- */

static bool has_no_refcount(const Value *value, const Op *at)
{
    size_t tag;
    return type_is_trivial(value->type) || value_op_if(value, UB_POISON) ||
           (type_is(value->type, REUSSIR_RC_TYPE) && find_known_tag(value, at, &tag) &&
            case_is_immediate(value->type->element, tag));
}

static void release_fields(Rewriter *rw, Value *value, size_t tag)
{
    if (type_is(value->type, REUSSIR_NULLABLE_TYPE)) {
        if (tag == CASE_PRESENT)
            build_release(rw, build_unwrap(rw, value));
        return;
    }
    const Type *fields = record_case(value->type, tag);
    for (size_t i = 0; i < record_body(fields).members.count; i++) {
        if (type_is_trivial(record_member_type(fields, i, CAPABILITY_FLEX)))
            continue;
        build_release(rw, fields == value->type ? build_member(rw, value, i)
                                                : build_field_load(rw, value, tag, i));
    }
}

/* A value that is not a box has no reference count of its own: releasing it releases its fields.
 * They are released one by one if one of them has just been retained. */
static bool open_release(Rewriter *rw, const Op *op, Value *value)
{
    OpVec retains = {0};
    find_retained_parts(op, value, &retains);
    bool is_worthwhile = retains.count > 0;
    if (is_worthwhile)
        release_fields(rw, value, value_field_source(op_retains(retains.items[0])).tag);
    vec_free(&retains);
    return is_worthwhile;
}

static bool simplify(Rewriter *rw, Op *op, Value *value, bool is_release)
{
    /* A field's retain is better fused with its box's release, which would otherwise test it. */
    if (!is_release && value_field_source(value).whole)
        return false;
    rewriter_before(rw, op);
    if (op_wraps_operands(value_op(value))) {
        for (size_t i = 0; i < value_op(value)->operand_count; i++)
            (is_release ? build_release : build_retain)(rw, op_operand(value_op(value), i));
    } else if (!has_no_refcount(value, op) &&
               !(is_release && op_is(op, REUSSIR_REF_DROP) && open_release(rw, op, value))) {
        return false;
    }
    erase_retain_or_release(rw, op);
    return true;
}

/* ---- Pairs ---- */

typedef struct Canceller {
    Rewriter *rw;
    bool is_for_kernels; /* It does only what cancel_retains_in_kernels() describes. */
    int allowance;
} Canceller;

static void earn_allowance(Canceller *canceller)
{
    canceller->allowance = MIN(canceller->allowance + ALLOWANCE_PER_OP, LARGEST_ALLOWANCE);
}

/* Whether the op and those inside it only compute, access memrefs, panic or retain. */
static bool is_array_code(const Op *root)
{
    FOR_EACH_NESTED_OP (op, root) {
        if (op_own_effects(op) != 0 && op->info->dialect != &memref_dialect &&
            !op_is(op, REUSSIR_PANIC) && !op_is(op, REUSSIR_RC_INC))
            return false;
    }
    return true;
}

/* From `op` on, the first op that a retain cannot move past. */
static Op *find_obstacle(const Canceller *canceller, Op *op, int *budget)
{
    while (!op_has_trait(op, TERMINATOR) && op->next && op_ignores_refcounts(op, budget) &&
           (!canceller->is_for_kernels || is_array_code(op)))
        op = op->next;
    return op;
}

/* Whether a retain placed before `op` would meet a release of `value` on some path. */
static bool meets_release(const Canceller *canceller, Op *op, const Value *value, int *budget)
{
    op = find_obstacle(canceller, op, budget);
    if (canceller->is_for_kernels)
        return op_is(op, REUSSIR_RC_DEC) && plainly_released(op) == value;
    for (size_t i = 0; *budget > 0 && op_is_branch(op) && i < op->region_count; i++) {
        if (meets_release(canceller, op_body(op, i)->first, value, budget))
            return true;
    }
    return values_are_same(plainly_released(op), value);
}

/* Cancels a retain of `value` that would stand before `first` on each path where it meets a
 * release, and builds it on the others. Each search looks at no more than `reach` ops. */
static void settle_retain(const Canceller *canceller, Op *first, Value *value, int reach)
{
    if (!meets_release(canceller, first, value, &(int){reach})) {
        rewriter_before(canceller->rw, first);
        if (!block_panics(first->block))
            build_retain(canceller->rw, value);
        return;
    }
    Op *obstacle = find_obstacle(canceller, first, &(int){reach});
    for (size_t i = 0; i < obstacle->region_count; i++)
        settle_retain(canceller, op_body(obstacle, i)->first, value, reach);
    if (obstacle->region_count == 0)
        erase_retain_or_release(canceller->rw, obstacle);
}

static bool cancel_retain(Canceller *canceller, Op *retain)
{
    Value *value = op_retains(retain);
    int reach = LOOK_AHEAD_BUDGET + canceller->allowance, left = reach;
    bool meets = value && retain->next && meets_release(canceller, retain->next, value, &left);
    canceller->allowance = MIN(canceller->allowance, MAX(left, 0));
    if (!meets)
        return false;
    settle_retain(canceller, retain->next, value, reach);
    erase_retain_or_release(canceller->rw, retain);
    return true;
}

/* ---- Fields that only some branches use ---- */

static Op *skip_releases(Op *op, const Value *box, bool *drops_field)
{
    for (; plainly_released(op); op = op->next)
        *drops_field |= values_are_same(value_field_source(plainly_released(op)).whole, box);
    return op;
}

/* The branch that follows `release` with only arithmetic in between, if one of its regions starts
 * by releasing a field of `box`. */
static Op *find_branch_releasing_field(const Op *release, const Value *box)
{
    Op *branch = release->next;
    for (int left = LOOK_AHEAD_BUDGET; left > 0 && branch && op_has_trait(branch, PURE); left--)
        branch = branch->next;
    bool drops_field = false;
    for (size_t i = 0; branch && op_is_branch(branch) && i < branch->region_count; i++)
        skip_releases(op_body(branch, i)->first, box, &drops_field);
    return drops_field ? branch : NULL;
}

/* A match retains each field that its arm uses and releases the box; a branch of the arm then
 * releases the fields that it has no use for. Taking the box apart there lets those cancel. */
static bool sink_destructuring(Rewriter *rw, Op *release, const Value *box)
{
    Op *branch = op_is(release, REUSSIR_RC_DEC) ? find_branch_releasing_field(release, box) : NULL;
    if (!branch)
        return false;
    OpVec retains = {0};
    find_retained_parts(release, box, &retains);
    for (size_t i = 0; i < branch->region_count; i++) {
        Op *first = op_body(branch, i)->first;
        rewriter_before(rw, first);
        for (size_t j = 0; j < retains.count; j++)
            build_retain(rw, op_retains(retains.items[j]));
        rewriter_before(rw, skip_releases(first, box, &(bool){false}));
        rewriter_clone(rw, release, NULL);
    }
    for (size_t i = 0; i < retains.count; i++)
        erase_retain_or_release(rw, retains.items[i]);
    rewriter_erase_op(rw, release);
    vec_free(&retains);
    return true;
}

/* ---- The pass ---- */

/* Rewrites one retain or release so that more pairs can cancel. Returns whether it did. */
static bool expose_pairs(Rewriter *rw, Op *op)
{
    Value *retained = op_retains(op), *released = plainly_released(op);
    if (retained)
        return simplify(rw, op, retained, false);
    return released && (simplify(rw, op, released, true) || sink_destructuring(rw, op, released));
}

/* Goes backward, so that nested pairs cancel from the inside out. */
static bool cancel_once(Rewriter *rw, Op *root)
{
    Canceller canceller = {.rw = rw};
    OpVec ops = {0};
    op_collect(root, NULL, &ops);
    bool has_changed = false;
    while (ops.count > 0) {
        Op *op = vec_pop(&ops);
        earn_allowance(&canceller);
        if (!op_is_erased(op))
            has_changed |= expose_pairs(rw, op) || cancel_retain(&canceller, op);
    }
    vec_free(&ops);
    return has_changed;
}

static bool cancel_counts(PassRun *run)
{
    OpVec pieces = op_pieces(run->root);
    for (size_t i = 0; i < pieces.count; i++) {
        for (int round = 0; round < MAX_ROUNDS; round++) {
            if (op_is_erased(pieces.items[i]) || !cancel_once(run->rw, pieces.items[i]))
                break;
        }
    }
    vec_free(&pieces);
    return true;
}

const Pass cancel_counts_pass = {
    .name = "reussir-cancel-counts",
    .summary = "Cancels a retain and a release when nothing between reads the reference count.",
    .run = cancel_counts,
};

/* ---- At the kernel point ---- */

/* At each release, tries the latest retain of that box. */
static bool cancel_in_block(Canceller *canceller, const Block *block)
{
    Map latest = {0};
    bool has_changed = false;
    FOR_EACH_OP_SAFE (op, block) {
        earn_allowance(canceller);
        Op *retain = op_is(op, REUSSIR_RC_DEC) ? map_get(&latest, op_operand(op, 0)) : NULL;
        if (retain) {
            map_remove(&latest, op_operand(op, 0));
            has_changed |= cancel_retain(canceller, retain);
        } else if (op_is(op, REUSSIR_RC_INC)) {
            map_put(&latest, op_operand(op, 0), op);
        }
    }
    map_free(&latest);
    return has_changed;
}

bool cancel_retains_in_kernels(Rewriter *rw, Op *root)
{
    Canceller canceller = {rw, .is_for_kernels = true};
    OpVec ops = {0};
    op_collect(root, NULL, &ops);
    bool has_changed = false;
    for (size_t i = 0; i < ops.count; i++) {
        if (!op_is_erased(ops.items[i]) && op_has_trait(ops.items[i], TERMINATOR))
            has_changed |= cancel_in_block(&canceller, ops.items[i]->block);
    }
    vec_free(&ops);
    return has_changed;
}
