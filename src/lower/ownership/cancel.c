/* Removes count changes that undo each other, moving them into branches where that helps. */
#include "dialect/ub/ub.h"
#include "lower/ownership/parts.h"
#include "lower/ownership/passes.h"

enum {
    LOOK_AHEAD_BUDGET = 400,
    MOST_ROUNDS = 4,
};

/* ---- Values whose shape is known ---- */

static bool has_no_count(const Value *value, const Op *at)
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

/* A value that is not a box has no count of its own: releasing it releases its fields. That is
 * spelled out where one of them has just been retained. */
static bool open_release(Rewriter *rw, const Op *op, Value *value)
{
    OpVec retains = {0};
    find_retained_parts(op, value, &retains);
    bool is_worthwhile = retains.count > 0;
    if (is_worthwhile)
        release_fields(rw, value, value_field_source(retained_value(retains.items[0])).tag);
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
    } else if (!has_no_count(value, op) &&
               !(is_release && op_is(op, REUSSIR_REF_DROP) && open_release(rw, op, value))) {
        return false;
    }
    erase_count_change(rw, op);
    return true;
}

/* ---- Pairs ---- */

/* From `op` on, the first op that a retain cannot move past. */
static Op *find_obstacle(Op *op, int *budget)
{
    while (!op_has_trait(op, TERMINATOR) && op->next && op_ignores_counts(op, budget))
        op = op->next;
    return op;
}

/* Whether a retain placed before `op` would meet a release of `value` on some path. */
static bool meets_release(Op *op, const Value *value, int *budget)
{
    op = find_obstacle(op, budget);
    for (size_t i = 0; *budget > 0 && op_is_branch(op) && i < op->region_count; i++) {
        if (meets_release(op_body(op, i)->first, value, budget))
            return true;
    }
    return values_are_same(plainly_released(op), value);
}

/* Settles a retain of `value` that stands, or would stand, before `first`. */
static void settle_retain(Rewriter *rw, Op *first, Value *value)
{
    int budget = LOOK_AHEAD_BUDGET;
    if (!meets_release(first, value, &budget)) {
        rewriter_before(rw, first);
        if (!block_panics(first->block))
            build_retain(rw, value);
        return;
    }
    budget = LOOK_AHEAD_BUDGET;
    Op *obstacle = find_obstacle(first, &budget);
    for (size_t i = 0; i < obstacle->region_count; i++)
        settle_retain(rw, op_body(obstacle, i)->first, value);
    if (obstacle->region_count == 0)
        erase_count_change(rw, obstacle);
}

static bool cancel_retain(Rewriter *rw, Op *retain, Value *value)
{
    int budget = LOOK_AHEAD_BUDGET;
    if (!retain->next || !meets_release(retain->next, value, &budget))
        return false;
    settle_retain(rw, retain->next, value);
    erase_count_change(rw, retain);
    return true;
}

/* ---- Fields that only some branches want ---- */

static Op *skip_releases(Op *op, const Value *box, bool *drops_field)
{
    for (; plainly_released(op); op = op->next)
        *drops_field |= values_are_same(value_field_source(plainly_released(op)).whole, box);
    return op;
}

/* The branch that follows `release` with only arithmetic in between, if one of its regions starts
 * by releasing a field of `box`. */
static Op *find_choosy_branch(const Op *release, const Value *box)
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
    Op *branch = op_is(release, REUSSIR_RC_DEC) ? find_choosy_branch(release, box) : NULL;
    if (!branch)
        return false;
    OpVec retains = {0};
    find_retained_parts(release, box, &retains);
    for (size_t i = 0; i < branch->region_count; i++) {
        Op *first = op_body(branch, i)->first;
        rewriter_before(rw, first);
        for (size_t j = 0; j < retains.count; j++)
            build_retain(rw, retained_value(retains.items[j]));
        rewriter_before(rw, skip_releases(first, box, &(bool){false}));
        rewriter_clone(rw, release, NULL);
    }
    for (size_t i = 0; i < retains.count; i++)
        erase_count_change(rw, retains.items[i]);
    rewriter_erase_op(rw, release);
    vec_free(&retains);
    return true;
}

/* Goes backward, so that nested pairs cancel from the inside out. */
static bool cancel_once(Rewriter *rw, Op *root)
{
    OpVec ops = {0};
    op_collect(root, NULL, &ops);
    bool has_changed = false;
    while (ops.count > 0) {
        Op *op = vec_pop(&ops);
        Value *retained = op_is_erased(op) ? NULL : retained_value(op);
        Value *released = op_is_erased(op) ? NULL : plainly_released(op);
        if (retained)
            has_changed |= simplify(rw, op, retained, false) || cancel_retain(rw, op, retained);
        else if (released)
            has_changed |= simplify(rw, op, released, true) || sink_destructuring(rw, op, released);
    }
    vec_free(&ops);
    return has_changed;
}

static bool cancel_counts(PassRun *run)
{
    OpVec pieces = op_pieces(run->root);
    for (size_t i = 0; i < pieces.count; i++) {
        for (int round = 0; round < MOST_ROUNDS; round++) {
            if (op_is_erased(pieces.items[i]) || !cancel_once(run->rw, pieces.items[i]))
                break;
        }
    }
    vec_free(&pieces);
    return true;
}

const Pass cancel_counts_pass = {
    .name = "reussir-cancel-counts",
    .summary = "Removes a retain and the release that it meets before anything can see the count.",
    .run = cancel_counts,
};
