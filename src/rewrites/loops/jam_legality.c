#include "analysis/names.h"
#include "rewrites/loops/jam.h"

#include "dialect/scf/bounds.h"
#include "ir/effects.h"
#include "rewrites/loops/ordering.h"

enum {
    MAX_BOUND_STEPS = 256,
    MAX_FACTORS_TRIED = 16,
};

typedef struct Jam {
    LoopEditor *editor;
    const Op *loop;
    uint64_t factor;
    Map segments; /* From each op of a jammed block to a number that grows along the block. */
    bool has_inner_loop;
} Jam;

static int64_t segment_of(const Jam *jam, const Op *op)
{
    return map_get_int(&jam->segments, op);
}

/* ---- The inner loops ---- */

/* Whether all copies compute the same value. They share the induction variables of the
 * jammed inner loops. */
static bool is_common(const Jam *jam, const Value *value, int *steps)
{
    if (!value_is_inside(value, jam->loop))
        return true;
    const Op *op = value_op(value);
    if (!op)
        return value->index == 0 && block_parent(value_block(value)) != jam->loop;
    if (op->region_count != 0 || op_own_effects(op) != 0 || ++*steps > MAX_BOUND_STEPS)
        return false;
    for (size_t i = 0; i < op->operand_count; i++)
        if (!is_common(jam, op_operand(op, i), steps))
            return false;
    return true;
}

static bool survey(Jam *jam, const Block *block)
{
    int64_t segment = 0;
    FOR_EACH_OP (op, block) {
        segment += is_jammed_with(op, jam->loop) || is_jammed_with(op->previous, jam->loop);
        map_put_int(&jam->segments, op, segment);
        if (!is_jammed_with(op, jam->loop))
            continue;
        if (!op_is(op, SCF_FOR) && op->result_count + jam->loop->result_count != 0)
            return refuse(jam->editor, op, "affine loops that carry values cannot be jammed");
        jam->has_inner_loop = true;
        int steps = 0;
        for (size_t i = 0; i < op->operand_count - op->result_count; i++)
            if (!is_common(jam, op_operand(op, i), &steps))
                return refuse(
                    jam->editor, op,
                    "the bounds of this inner loop may differ from one outer iteration to "
                    "the next, so its copies cannot run as one loop");
        if (!survey(jam, for_body(op)))
            return false;
    }
    return true;
}

/* ---- Carried values ---- */

/* The op of the body that defines the next value of carried value `index`; NULL if none does. */
static const Op *next_definer(const Jam *jam, size_t index)
{
    const Value *next = values_at(for_yielded(jam->loop), index);
    /* If the loop yields another carried value unchanged, follow that value to its definition. */
    for (size_t hops = 0; hops < jam->loop->result_count && next->is_argument &&
                          value_block(next) == for_body(jam->loop) && next->index != 0;
         hops++)
        next = values_at(for_yielded(jam->loop), next->index - 1);
    return value_block(next) == for_body(jam->loop) ? value_op(next) : NULL;
}

/* Whether each copy defines the next carried value before the following copy first uses it. */
static bool can_chain_carried_value(const Jam *jam, size_t index)
{
    const Op *definer = next_definer(jam, index);
    if (!definer)
        return true;
    FOR_EACH_USE (use, values_at(for_iter_args(jam->loop), index)) {
        const Op *user = op_ancestor_in(use->op, for_body(jam->loop));
        if (segment_of(jam, user) < segment_of(jam, definer) + op_is(definer, SCF_FOR))
            return false;
    }
    return true;
}

static bool plan_carry(const Jam *jam, size_t index, Carry *carry)
{
    if (can_chain_carried_value(jam, index))
        return true;
    carry->is_split = true;
    if (!find_reduction(editor_ranges(jam->editor), jam->loop, index, &carry->reduction))
        return refuse(jam->editor, next_definer(jam, index),
                      "each iteration needs what the one before leaves here in %s, "
                      "which is not a plain sum, product, minimum, maximum or bitwise reduction",
                      carried_title(jam->loop, index));
    if (carry->reduction.strict_step)
        return refuse_rounding(jam->editor, carry->reduction.strict_step);
    return true;
}

/* ---- Memory ---- */

/* Within a group of outer iterations, the jammed code runs in the order of the inner loops. So a
 * later outer iteration overtakes an earlier one where it is at an earlier inner iteration, or at
 * the same one in an earlier segment. */
static bool jam_swaps(const Reordering *self, Model *model, const Access *first,
                      const Access *second)
{
    const Jam *jam = self->data;
    if (!assume_same_group(model, jam->loop, jam->factor))
        return false;

    for (const Block *block = for_body(jam->loop);;) {
        const Op *a = op_ancestor_in(first->op, block), *b = op_ancestor_in(second->op, block);
        if (a != b || !is_jammed_with(a, jam->loop))
            return segment_of(jam, b) < segment_of(jam, a) && order_is_possible(model);
        if (try_inner_overtaking(model, a))
            return true;
        block = for_body(a);
    }
}

/* Two iterations that are further apart than a group never share one. */
static uint64_t find_legal_factor(Jam *jam, const Reordering *reordering, Conflict conflict)
{
    int64_t step;
    for (int tries = 0; tries < MAX_FACTORS_TRIED && for_scaled_step(jam->loop, 1, &step);
         tries++) {
        Distance distance = conflict.distances[0];
        if (!distance.has_least || distance.least / step < 2)
            break;
        jam->factor = (uint64_t)(distance.least / step);
        if (!find_conflict(jam->editor, reordering, &conflict))
            return jam->factor;
    }
    return 1;
}

static bool memory_allows(Jam *jam)
{
    Reordering reordering = {{jam->loop, jam->loop}, jam_swaps, .data = jam};
    Conflict conflict;
    if (!jam->has_inner_loop || !find_conflict(jam->editor, &reordering, &conflict))
        return true;
    refuse_conflict(jam->editor, &conflict);
    uint64_t legal = find_legal_factor(jam, &reordering, conflict);
    if (legal == 1)
        return refuse(jam->editor, jam->loop, "no factor above 1 is provably legal for this loop");
    return refuse(jam->editor, jam->loop, "a factor of at most %llu would be legal for this loop",
                  (unsigned long long)legal);
}

bool jam_is_legal(LoopEditor *editor, const Op *loop, uint64_t factor, Carry *carries)
{
    Jam jam = {.editor = editor, .loop = loop, .factor = factor};
    bool is_legal = survey(&jam, for_body(loop));
    for (size_t i = 0; i < loop->result_count && is_legal; i++)
        is_legal = plan_carry(&jam, i, &carries[i]);
    is_legal = is_legal && memory_allows(&jam);
    map_free(&jam.segments);
    return is_legal;
}
