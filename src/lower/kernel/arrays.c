/* Arrays that a loop carries from one iteration to the next. */
#include "analysis/integers/ranges.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/bounds.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "lower/kernel/kernel.h"

/* ---- Carried arrays ---- */

/* The def-use chain of one loop-carried array in one iteration: the loop's argument, and
 * every value that derives from it through updates, branches and inner loops, up to the value
 * that is yielded. */
typedef struct CarriedArray {
    Op *loop;
    Use *initial;
    ValueVec values;
    Map seen;
} CarriedArray;

static void add_to_chain(CarriedArray *carried, Value *value)
{
    if (map_add(&carried->seen, value))
        vec_push(&carried->values, value);
}

/* Adds the values that `value` derives from. Returns false if it is not forwarded from any. */
static bool add_sources(CarriedArray *carried, const Value *value)
{
    const Op *op = value->is_argument ? block_parent(value_block(value)) : value_op(value);
    size_t index = value->index;
    if (op_is(op, REUSSIR_ARRAY_UNIQUE)) {
        add_to_chain(carried, op_operand(op, 0));
    } else if (op_is(op, SCF_FOR)) {
        add_to_chain(carried, values_at(for_inits(op), index - value->is_argument));
        add_to_chain(carried, values_at(for_yielded(op), index - value->is_argument));
    } else if (op_is(op, SCF_WHILE) && value_block(value) == while_before(op)) {
        add_to_chain(carried, op_operand(op, index));
        add_to_chain(carried, op_operand(while_after(op)->last, index));
    } else if (op_is(op, SCF_WHILE)) {
        add_to_chain(carried, op_operand(while_before(op)->last, index + 1));
    } else if (op_is(op, SCF_IF) || op_is(op, SCF_INDEX_SWITCH)) {
        for (size_t i = 0; i < op->region_count; i++) {
            if (!block_panics(op_body(op, i)))
                add_to_chain(carried, op_operand(op_body(op, i)->last, index));
        }
    } else {
        return false;
    }
    return true;
}

/* Whether the value that the loop yields at `position` always derives from its argument there. */
static bool trace_carried_array(CarriedArray *carried, size_t position)
{
    Op *loop = carried->loop;
    bool is_for = op_is(loop, SCF_FOR);
    Value *argument = block_argument(op_body(loop, 0), position + is_for);
    if (!type_is_box_of(argument->type, REUSSIR_ARRAY_TYPE))
        return false;
    carried->initial = &op_uses(loop)[position + (is_for ? FOR_CONTROL_OPERANDS : 0)];
    add_to_chain(carried, argument);
    add_to_chain(carried, op_operand(op_body(loop, loop->region_count - 1)->last, position));
    for (size_t i = 1; i < carried->values.count; i++) {
        const Value *value = carried->values.items[i];
        bool is_other_argument = value->is_argument && value_block(value) == op_body(loop, 0);
        if (is_other_argument || !value_is_inside(value, loop) || !add_sources(carried, value))
            return false;
    }
    return true;
}

/* Calls `rewrite` on each carried array, those of outer loops first. */
static bool for_each_carried_array(Rewriter *rw, Op *function,
                                   bool (*rewrite)(Rewriter *rw, const CarriedArray *carried))
{
    OpVec loops = {0};
    bool changed = false;
    FOR_EACH_NESTED_OP (op, function) {
        if (op_is(op, SCF_FOR) || op_is(op, SCF_WHILE))
            vec_push(&loops, op);
    }
    for (size_t i = 0; i < loops.count; i++) {
        Op *loop = loops.items[i];
        size_t count = op_is(loop, SCF_FOR) ? loop->result_count : loop->operand_count;
        for (size_t position = 0; position < count; position++) {
            CarriedArray carried = {.loop = loop};
            changed |= trace_carried_array(&carried, position) && rewrite(rw, &carried);
            vec_free(&carried.values);
            map_free(&carried.seen);
        }
    }
    vec_free(&loops);
    return changed;
}

/* ---- Extents, which no update changes ---- */

static void collect_users(const Value *value, const OpDef *def, OpVec *users)
{
    FOR_EACH_USE (use, value) {
        if (op_is(use->op, def))
            vec_push(users, use->op);
    }
}

static bool hoist_extents_of(Rewriter *rw, const CarriedArray *carried)
{
    OpVec found = {0};
    bool changed = false;
    for (size_t i = 0; i < carried->values.count; i++)
        collect_users(carried->values.items[i], REUSSIR_RC_BORROW, &found);
    while (found.count != 0) {
        Op *op = vec_pop(&found);
        int64_t dimension;
        if (!op_is(op, MEMREF_DIM)) {
            collect_users(op_result(op, 0),
                          op_is(op, REUSSIR_RC_BORROW) ? REUSSIR_ARRAY_VIEW : MEMREF_DIM, &found);
        } else if (value_constant_int(op_operand(op, 1), &dimension)) {
            rewriter_before(rw, carried->loop);
            Value *extent =
                build_dim(rw, build_array_view(rw, carried->initial->value), (size_t)dimension);
            rewriter_replace_op(rw, op, VALUES(extent));
            changed = true;
        }
    }
    vec_free(&found);
    return changed;
}

bool hoist_extents(Rewriter *rw, Op *function)
{
    return for_each_carried_array(rw, function, hoist_extents_of);
}

/* ---- Uniqueness. A unique array stays unique, unless the loop shares it. ---- */

static bool is_updated_and_never_shared(const CarriedArray *carried)
{
    bool is_updated = false;
    for (size_t i = 0; i < carried->values.count; i++) {
        FOR_EACH_USE (use, carried->values.items[i]) {
            const Op *user = use->op;
            bool is_update =
                op_is(user, REUSSIR_ARRAY_UNIQUE) && map_has(&carried->seen, op_result(user, 0));
            if (!is_update && !op_is(user, REUSSIR_RC_BORROW) &&
                user->info->dialect != &scf_dialect)
                return false;
            is_updated |= is_update;
        }
    }
    return is_updated;
}

/* Builds the test of whether the loop's body runs at all, and appends the loop's
 * results if it does not. */
static Value *build_entry_test(Rewriter *rw, const Op *loop, ValueVec *skipped_results)
{
    if (op_is(loop, SCF_FOR)) {
        values_append(skipped_results, for_inits(loop));
        return build_loop_starts(rw, loop);
    }
    const Block *before = while_before(loop);
    Map mapping = {0};
    map_values(&mapping, block_arguments(before), op_operands(loop));
    rewriter_clone_body(rw, before, &mapping);
    for (size_t i = 1; i < before->last->operand_count; i++)
        vec_push(skipped_results, mapped_value(&mapping, op_operand(before->last, i)));
    Value *condition = mapped_value(&mapping, op_operand(before->last, 0));
    map_free(&mapping);
    return condition;
}

/* Puts the loop under an scf.if, so that what is then built before it runs only
 * if its body does. */
static void guard_with_entry_test(Rewriter *rw, Op *loop)
{
    ValueVec skipped_results = {0};
    Ranges ranges = {0};
    rewriter_before(rw, loop);
    Value *runs = build_entry_test(rw, loop, &skipped_results);
    if (ranges_decide(&ranges, loop, runs) != TRUTH_ALWAYS) {
        build_if_around(rw, loop, runs);
        build_yield(rw, VALUES_IN(skipped_results));
    }
    ranges_free(&ranges);
    vec_free(&skipped_results);
}

/* The entry test of a `while` repeats its condition, so that must change nothing. */
static bool can_test_entry(const Op *loop)
{
    FOR_EACH_OP (op, op_body(loop, 0)) {
        if (op_is(loop, SCF_WHILE) && (op_effects(op) & ~(unsigned)EFFECT_READ))
            return false;
    }
    return loop->result_count != 0;
}

static bool hoist_uniqueness_of(Rewriter *rw, const CarriedArray *carried)
{
    if (!is_updated_and_never_shared(carried) || !can_test_entry(carried->loop))
        return false;
    guard_with_entry_test(rw, carried->loop);
    rewriter_before(rw, carried->loop);
    Value *shared = carried->initial->value;
    Value *unique = build_value(rw, REUSSIR_ARRAY_UNIQUE, shared->type, VALUES(shared));
    rewriter_set_operand(rw, carried->loop, use_index(carried->initial), unique);
    for (size_t i = 0; i < carried->values.count; i++) {
        Value *value = carried->values.items[i];
        rewriter_replace_uses(rw, value, unique);
        if (value_op_if(value, REUSSIR_ARRAY_UNIQUE))
            rewriter_erase_op(rw, value_op(value));
    }
    return true;
}

bool hoist_uniqueness_tests(Rewriter *rw, Op *function)
{
    return for_each_carried_array(rw, function, hoist_uniqueness_of);
}
