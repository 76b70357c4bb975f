#include "rewrites/vector/hoister.h"

#include "dialect/affine/affine.h"
#include "dialect/scf/bounds.h"
#include "dialect/scf/scf.h"
#include "dialect/ub/ub.h"
#include "dialect/vector/vector.h"
#include "ir/effects.h"
#include "rewrites/loops/conditions.h"

/* ---- The loop ---- */

bool op_is_sequential_loop(const Op *op)
{
    return op_is(op, SCF_FOR) || op_is(op, AFFINE_FOR);
}

OpVec sequential_loops_in(const Op *root)
{
    OpVec loops = {0};
    FOR_EACH_OP_POSTORDER (op, root)
        if (op_is_sequential_loop(op))
            vec_push(&loops, op);
    return loops;
}

Hoister hoister_for(LoopEditor *editor, Op *loop)
{
    Hoister hoister = {editor, loop,
                       .is_entered = ranges_prove_entered(editor_ranges(editor), loop)};
    collect_buffer_accesses(editor->analysis, loop, loop, &hoister.accesses);
    for (size_t i = 0; i < hoister.accesses.count; i++)
        hoister.may_stop |= hoister.accesses.items[i].kind >= ACCESS_PANIC;
    return hoister;
}

/* Puts an scf.for under the test that it runs, so that what leaves it stays under that test. */
static void ensure_entered(Hoister *hoister)
{
    Rewriter *rw = hoister->editor->rw;
    Op *loop = hoister->loop;
    if (hoister->is_entered)
        return;
    rewriter_before(rw, loop);
    build_if_around(rw, loop, build_loop_starts(rw, loop));
    if (loop->result_count != 0)
        build_yield(rw, for_inits(loop));
    hoister->is_entered = true;
}

/* Makes the loop carry one more value, which the body yields as `next`. */
static CarriedValue add_carried(Hoister *hoister, Value *initial, Value *next)
{
    Rewriter *rw = hoister->editor->rw;
    Op *loop = hoister->loop;
    const char *name = op_is(loop, SCF_FOR) ? "initArgs" : "inits";
    ValueVec values = {0};
    values_append(&values, op_named_operands(loop, name));
    vec_push(&values, initial);
    rewriter_before(rw, loop);
    Op *wider = rebuild_with_results(rw, loop, values_types(VALUES_IN(values)));
    rewriter_splice_operands(rw, wider, name, VALUES_IN(values));
    Block *body = op_body(wider, 0);
    rewriter_add_argument(rw, body, initial->type);
    values.count = 0;
    values_append(&values, op_operands(body->last));
    vec_push(&values, next);
    rewriter_set_operands(rw, body->last, VALUES_IN(values));
    vec_free(&values);
    rewriter_replace_op(rw, loop, values_slice(op_results(wider), 0, loop->result_count));
    hoister->loop = wider;
    return loop_carried_value(wider, wider->result_count - 1);
}

/* ---- Taking a part and putting it back ---- */

bool has_invariant_operands(const Op *op, size_t first, const Op *loop)
{
    for (size_t i = first; i < op->operand_count; i++)
        if (value_is_inside(op_operand(op, i), loop))
            return false;
    return true;
}

/* Whether a lane of the operand affects only the same lane of the result. */
static bool keeps_lanes_apart(const Use *use)
{
    const Op *op = use->op;
    if (op_is(op, VECTOR_CONTRACT) || op_is(op, VECTOR_OUTERPRODUCT))
        return use_index(use) == 2;
    if (op_is(op, VECTOR_MULTI_REDUCTION))
        return use_index(use) == 1;
    if (!op->info->dialect)
        return lane_count(use->value->type) == 1;
    return op_has_trait(op, ELEMENTWISE) && op_is_pure(op);
}

static bool only_feeds_lanes_of(const Value *value, const Op *write, Map *seen)
{
    if (!map_add(seen, value))
        return true;
    FOR_EACH_USE (use, value) {
        CarriedValue carried;
        if (use->op == write)
            continue;
        if (find_carried_by_use(use, &carried)) {
            if (value_owner(carried.result) == op_parent(write) ||
                !only_feeds_lanes_of(carried.current, write, seen) ||
                !only_feeds_lanes_of(carried.result, write, seen))
                return false;
        } else if (use->op->result_count != 1 || !keeps_lanes_apart(use) ||
                   !only_feeds_lanes_of(op_result(use->op, 0), write, seen)) {
            return false;
        }
    }
    return true;
}

/* Each read pads the lanes that are masked off or out of bounds anew, but a carried vector keeps
 * what was computed in them. So nothing may depend on those lanes. */
bool can_carry_lanes(const Op *take, const Op *put)
{
    if (!op_is_transfer(take))
        return true;
    Transfer read = op_transfer(take);
    if ((transfer_is_in_bounds(&read) && !read.mask) ||
        attr_is_poison(value_constant(read.padding)))
        return true;
    bool fits = !read.mask && read.vector->flags == 0;
    for (size_t i = 0; i < transfer_rank(&read) && fits; i++) {
        size_t dim = (size_t)transfer_base_dimension(&read, i);
        int64_t start, extent = read.base->type->shape.items[dim];
        fits = extent != DYNAMIC && value_constant_int(values_at(read.indices, dim), &start) &&
               start <= extent - read.vector->shape.items[i];
    }
    Map seen = {0};
    bool can = fits || only_feeds_lanes_of(op_result(take, 0), put, &seen);
    map_free(&seen);
    return can;
}

static Hoistability hoistability(const Hoister *hoister, const Op *op, const Value *whole)
{
    if (hoister->editor->checks == CHECKS_OFF || (hoister->is_entered && !hoister->may_stop) ||
        part_is_safe_at(editor_ranges(hoister->editor), op, whole, hoister->loop))
        return HOIST_FREELY;
    return !hoister->may_stop && op_is(hoister->loop, SCF_FOR) ? HOIST_IF_ENTERED : HOIST_NEVER;
}

/* The write must be harmless too, as it may declare more to be in bounds than the read. */
Hoistability pair_hoistability(const Hoister *hoister, const Op *take, const Op *put,
                               const Value *whole)
{
    Hoistability how = hoistability(hoister, take, whole);
    return how == HOIST_FREELY ? hoistability(hoister, put, whole) : how;
}

void move_before_loop(Hoister *hoister, Op *op, Hoistability how)
{
    if (how == HOIST_IF_ENTERED)
        ensure_entered(hoister);
    rewriter_before(hoister->editor->rw, hoister->loop);
    rewriter_move(hoister->editor->rw, op);
}

void carry_part(Hoister *hoister, Op *take, Op *put, Hoistability how)
{
    Rewriter *rw = hoister->editor->rw;
    Value *part = op_result(take, 0);
    move_before_loop(hoister, take, how);
    CarriedValue carried = add_carried(hoister, part, op_operand(put, 0));
    for (Use *use = part->first_use, *next; use; use = next) {
        next = use->next;
        if (use->op != hoister->loop)
            rewriter_set_operand(rw, use->op, use_index(use), carried.current);
    }
    rewriter_after(rw, hoister->loop);
    rewriter_move(rw, put);
    rewriter_set_operand(rw, put, 0, carried.result);
}
