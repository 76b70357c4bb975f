#include "rewrites/loops/versions.h"

#include "dialect/arith/arith.h"
#include "dialect/scf/scf.h"
#include "ir/builtin.h"
#include "ir/effects.h"
#include "rewrites/loops/symbolic_ir.h"

/* On a placeholder, the bits that each operand may have. */
#define BITS "rrc.small_bits"

static bool is_placeholder(const Op *op)
{
    return op_is(op, BUILTIN_CAST) && op_has_attr(op, BITS);
}

static bool chooses_version(const Op *op)
{
    return op_is(op, SCF_IF) && is_placeholder(value_op(op_operand(op, 0)));
}

static bool is_in_else_of_choice(const Op *op)
{
    return chooses_version(op_parent(op)) && op->block != if_then(op_parent(op));
}

bool op_is_hidden(const Op *op)
{
    if (is_placeholder(op) || chooses_version(op) ||
        (op_is(op, SCF_YIELD) && chooses_version(op_parent(op))))
        return true;
    for (; op; op = op_parent(op))
        if (is_in_else_of_choice(op))
            return true;
    return false;
}

void list_test_places(const Op *scope, OpVec *places)
{
    vec_push(places, (Op *)scope);
    for (const Op *op = scope; !is_in_else_of_choice(op);) {
        op = op_parent(op);
        if (op_is(op, SCF_FOR) || chooses_version(op))
            vec_push(places, (Op *)op);
        else if (!op_is(op, SCF_IF))
            return;
    }
}

/* ---- The test ---- */

static Value *build_placeholder(Rewriter *rw, Values numbers, IntList bits)
{
    return op_result(build_op(rw, BUILTIN_CAST, .operands = numbers,
                              .results = TYPES(type_integer(rw->context, 1)),
                              .attrs = ATTRS({BITS, attr_int_array(rw->context, 64, bits)})),
                     0);
}

void version_require_small(Rewriter *rw, Op *choice, Value *number, unsigned bits)
{
    Op *old = value_op(op_operand(choice, 0));
    IntList old_bits = op_ints_attr(old, BITS);
    for (size_t i = 0; i < old_bits.count; i++)
        if (op_operand(old, i) == number && old_bits.items[i] <= bits)
            return;
    rewriter_before(rw, choice);
    Map copies = {0};
    number = recompute_before(rw, number, choice, &copies);
    map_free(&copies);

    ValueVec numbers = {0};
    IntVec widths = {0};
    values_append(&numbers, op_operands(old));
    vec_push(&numbers, number);
    for (size_t i = 0; i < old_bits.count; i++)
        vec_push(&widths, old_bits.items[i]);
    vec_push(&widths, bits);
    rewriter_set_operand(rw, choice, 0,
                         build_placeholder(rw, VALUES_IN(numbers), LIST_OF(IntList, widths)));
    if (!op_has_uses(old))
        rewriter_erase_op(rw, old);
    vec_free(&numbers);
    vec_free(&widths);
}

Value *build_is_small(Rewriter *rw, Value *number, unsigned bits)
{
    Value *half = build_int(rw, number->type, INT64_C(1) << bits);
    Value *shifted = build_binary(rw, ARITH_ADDI, number, half);
    return build_cmpi(rw, CMPI_ULT, shifted, build_int(rw, number->type, INT64_C(2) << bits));
}

void versions_finish(Rewriter *rw, const Op *root)
{
    OpVec casts = {0};
    op_collect(root, BUILTIN_CAST, &casts);
    for (size_t i = 0; i < casts.count; i++) {
        Op *op = casts.items[i];
        if (!is_placeholder(op))
            continue;
        rewriter_before(rw, op);
        Value *all = build_int(rw, op_result_type(op), -1);
        IntList bits = op_ints_attr(op, BITS);
        for (size_t k = 0; k < bits.count; k++)
            all = build_binary(rw, ARITH_ANDI, all,
                               build_is_small(rw, op_operand(op, k), (unsigned)bits.items[k]));
        rewriter_replace_op(rw, op, VALUES(all));
    }
    vec_free(&casts);
}

/* ---- The two versions ---- */

static bool is_plain_computation(const Op *op)
{
    return op->region_count == 0 && op->next && op_is_pure(op);
}

/* Adjacent loops are versioned together, so that they can still be fused. A loop with results is
 * left out, since the test may need them. */
static Op *farthest_neighbour(Op *loop, bool is_forward)
{
    for (Op *op = loop; (op = is_forward ? op->next : op->previous);) {
        if (op_is(op, SCF_FOR) && op->result_count == 0)
            loop = op;
        else if (!is_plain_computation(op))
            break;
    }
    return loop;
}

static bool is_between(const Op *op, const Op *first, const Op *last)
{
    op = op ? op_ancestor_in(op, first->block) : NULL;
    return op && !op_is_before(op, first) && !op_is_before(last, op);
}

/* Hoists constants and views, about which the analyses would know less as results of the scf.if. */
static void hoist_computations(Rewriter *rw, Op *first, const Op *last)
{
    rewriter_before(rw, first);
    for (Op *op = first, *next; op != last; op = next) {
        next = op->next;
        bool can_leave = op != first && is_plain_computation(op);
        for (size_t i = 0; i < op->operand_count && can_leave; i++)
            can_leave = !is_between(value_op(op_operand(op, i)), first, last);
        if (can_leave)
            rewriter_move(rw, op);
    }
}

static void list_outside_uses(const Op *first, const Op *last, ValueVec *values)
{
    for (const Op *op = first; op != last->next; op = op->next) {
        for (size_t i = 0; i < op->result_count; i++) {
            bool is_needed = false;
            FOR_EACH_USE (use, op_result(op, i))
                is_needed |= !is_between(use->op, first, last);
            if (is_needed)
                vec_push(values, op_result(op, i));
        }
    }
}

/* Removes the versioning inside a fallback copy. Without this, each new test would double
 * the earlier ones. */
static void keep_only_as_written(Rewriter *rw, Op *copy)
{
    OpVec choices = {0};
    FOR_EACH_OP_POSTORDER (op, copy)
        if (chooses_version(op) && if_else(op))
            vec_push(&choices, op);
    for (size_t i = 0; i < choices.count; i++) {
        Op *choice = choices.items[i], *test = value_op(op_operand(choice, 0));
        replace_op_with_block(rw, choice, if_else(choice), NO_VALUES);
        if (!op_has_uses(test))
            rewriter_erase_op(rw, test);
    }
    vec_free(&choices);
}

static void fill_else(Rewriter *rw, Op *choice)
{
    ValueVec results = {0};
    rewriter_in_body(rw, if_else(choice));
    rewriter_instantiate_body(rw, if_then(choice), NO_VALUES, &results);
    if (results.count != 0)
        build_yield(rw, VALUES_IN(results));
    FOR_EACH_OP_SAFE (op, if_else(choice))
        keep_only_as_written(rw, op);
    vec_free(&results);
}

static void replace_uses_outside(Rewriter *rw, Value *value, Op *choice, size_t result)
{
    for (Use *use = value->first_use, *next; use; use = next) {
        next = use->next;
        if (!op_contains(choice, use->op))
            rewriter_set_operand(rw, use->op, use_index(use), op_result(choice, result));
    }
}

Op *version_ops(Rewriter *rw, Op *first, Op *last)
{
    if (chooses_version(first))
        return first;
    first = farthest_neighbour(first, false);
    last = farthest_neighbour(last, true);
    hoist_computations(rw, first, last);
    ValueVec results = {0};
    list_outside_uses(first, last, &results);

    rewriter_before(rw, first);
    Op *end = last->next;
    Op *choice = build_if(rw, values_types(VALUES_IN(results)),
                          build_placeholder(rw, NO_VALUES, (IntList){0}), true);
    rewriter_in_body(rw, if_then(choice));
    while (choice->next != end)
        rewriter_move(rw, choice->next);
    if (results.count != 0)
        build_yield(rw, VALUES_IN(results));
    fill_else(rw, choice);
    for (size_t i = 0; i < results.count; i++)
        replace_uses_outside(rw, results.items[i], choice, i);
    vec_free(&results);
    return choice;
}
