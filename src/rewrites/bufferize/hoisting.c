/* An allocation in a loop moves in front of it, if each iteration is done with the buffer when it
 * ends. A new buffer's elements are undefined, so the next iteration may find any there. */
#include "analysis/integers/ranges.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/bounds.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "ir/interfaces/loop.h"
#include "ir/schema.h"
#include "rewrites/bufferize/bufferize.h"

/* Whether `use` may keep the buffer beyond the iteration, or free it. Otherwise appends the values
 * that may then share it. */
static bool outlives_iteration(const Use *use, const Op *loop, ValueVec *aliases)
{
    const Op *user = use->op, *owner = op_has_trait(user, TERMINATOR) ? op_parent(user) : user;
    unsigned marks = op_operand_marks(user, use_index(use));
    if (owner == loop || user->successor_count != 0 || (marks & MARK_FREED))
        return true;
    if (marks & (MARK_READ | MARK_WRITTEN))
        return false;
    if (op_own_effects(user) != 0 || op_is(user, MEMREF_EXTRACT_POINTER))
        return true;
    values_append(aliases, op_results(owner));
    for (size_t i = 0; i < owner->region_count; i++)
        if (op_body(owner, i))
            values_append(aliases, block_arguments(op_body(owner, i)));
    return false;
}

/* `release` is the one op that may free it. */
static bool stays_in_iteration(Value *buffer, const Op *loop, const Op *release)
{
    ValueVec pending = {0};
    Map seen = {0};
    bool stays = true;
    for (vec_push(&pending, buffer); stays && pending.count != 0;) {
        const Value *alias = vec_pop(&pending);
        if (!type_is_shaped(alias->type) || alias->type->kind == TYPE_VECTOR ||
            !map_add(&seen, alias))
            continue;
        FOR_EACH_USE (use, alias)
            stays = stays && (use->op == release || !outlives_iteration(use, loop, &pending));
    }
    vec_free(&pending);
    map_free(&seen);
    return stays;
}

/* The loop may not run, and then a size may be negative. */
static bool has_safe_sizes(Ranges *ranges, const Op *allocation, const Op *loop)
{
    bool runs = ranges_prove_entered(ranges, loop);
    for (size_t i = 0; i < allocation->operand_count; i++) {
        const Value *size = op_operand(allocation, i);
        if (value_is_inside(size, loop) ||
            !(runs || ranges_prove_constant(ranges, loop, CMPI_SGE, size, 0)))
            return false;
    }
    return true;
}

static Op *release_beside(const Op *allocation)
{
    FOR_EACH_USE (use, op_result(allocation, 0))
        if (op_is(use->op, MEMREF_DEALLOC) && use->op->block == allocation->block)
            return use->op;
    return NULL;
}

static bool hoist_once(Rewriter *rw, Ranges *ranges, Op *allocation)
{
    Op *loop = op_parent(allocation), *release = release_beside(allocation);
    if (!op_has_trait(loop, LOOP_LIKE) || op_is_parallel_loop(loop) ||
        !has_safe_sizes(ranges, allocation, loop) ||
        !stays_in_iteration(op_result(allocation, 0), loop, release))
        return false;
    rewriter_before(rw, loop);
    rewriter_move(rw, allocation);
    if (release) {
        rewriter_after(rw, loop);
        rewriter_move(rw, release);
    }
    return true;
}

void hoist_allocations(Rewriter *rw, Op *root)
{
    Ranges ranges = {0};
    OpVec allocations = {0};
    FOR_EACH_NESTED_OP (op, root)
        if (op_is(op, MEMREF_ALLOC) || op_is(op, MEMREF_ALLOCA))
            vec_push(&allocations, op);
    for (size_t i = 0; i < allocations.count; i++) {
        Op *allocation = allocations.items[i];
        while (allocation != root && op_parent(allocation) != root &&
               hoist_once(rw, &ranges, allocation)) {
        }
    }
    vec_free(&allocations);
    ranges_free(&ranges);
}

/* ---- Stack allocations that would pile up ---- */

/* The loop whose every iteration takes more of the stack for this op, or NULL. */
static Op *loop_that_grows_stack(const Op *op)
{
    Op *scope = op_is(op, MEMREF_ALLOCA) ? op_enclosing_with_trait(op, ALLOCATION_SCOPE) : NULL;
    return scope && !op_frees_stack(scope) ? scope : NULL;
}

bool piles_up_stack(const Op *root)
{
    FOR_EACH_NESTED_OP (op, root)
        if (loop_that_grows_stack(op))
            return true;
    return false;
}

static bool can_free_each_iteration(const Op *loop)
{
    FOR_EACH_NESTED_OP (op, loop)
        if (op_is(op, MEMREF_ALLOCA) && !stays_in_iteration(op_result(op, 0), loop, NULL))
            return false;
    return op_is(loop, SCF_FOR) ||
           (op_is_parallel_loop(loop) && op_body(loop, 0)->last->operand_count == 0);
}

static void wrap_body_in_scope(Rewriter *rw, Block *body)
{
    Op *end = body->last;
    rewriter_before(rw, end);
    Op *scope = build_op(rw, MEMREF_ALLOCA_SCOPE, .results = values_types(op_operands(end)));
    build_block(rw, op_region(scope, 0), NULL, NO_TYPES);
    while (body->first != scope)
        rewriter_move(rw, body->first);
    build_op(rw, MEMREF_ALLOCA_SCOPE_RETURN, .operands = op_operands(end));
    rewriter_set_operands(rw, end, op_results(scope));
}

void bound_stack(Rewriter *rw, Op *root)
{
    Ranges ranges = {0};
    OpVec allocations = {0};
    op_collect(root, MEMREF_ALLOCA, &allocations);
    for (size_t i = 0; i < allocations.count; i++)
        while (hoist_once(rw, &ranges, allocations.items[i])) {
        }
    for (size_t i = 0; i < allocations.count; i++) {
        Op *loop = loop_that_grows_stack(allocations.items[i]);
        if (loop && can_free_each_iteration(loop))
            wrap_body_in_scope(rw, op_body(loop, 0));
    }
    vec_free(&allocations);
    ranges_free(&ranges);
}
