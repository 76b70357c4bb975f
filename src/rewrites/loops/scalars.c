#include "rewrites/loops/scalars.h"

#include "analysis/memory/hazards.h"
#include "analysis/names.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/bounds.h"
#include "ir/effects.h"
#include "passes/licm.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/loops/nest.h"
#include "rewrites/loops/ordering.h"
#include "rewrites/loops/scratch.h"
#include "rewrites/loops/statements.h"

/* ---- Expansion ---- */

/* At most 4 GiB, as for `pack`. */
static double most_elements(const Type *type)
{
    return 0x1p32 / (double)bytes_for_bits(type->width);
}

/* Outermost first. The caller frees the vector. */
static OpVec loops_between(const Op *root, const Op *loop)
{
    OpVec loops = loop == root ? (OpVec){0} : loops_between(root, op_enclosing(loop, SCF_FOR));
    vec_push(&loops, (Op *)loop);
    return loops;
}

bool can_expand(const Op *root, const Op *loop, const Type *type)
{
    OpVec loops = loops_between(root, loop);
    bool can = type_is_number(type) && type->width != 0;
    double elements = 1;
    for (size_t i = 0; i < loops.count; i++) {
        uint64_t trips;
        can = can && has_invariant_bounds(loops.items[i], root) &&
              for_lower(loops.items[i])->type->width <= INDEX_WIDTH;
        elements *= for_constant_trips(loops.items[i], &trips) ? (double)MAX(trips, 1) : 1;
    }
    vec_free(&loops);
    return can && elements <= most_elements(type);
}

Value *build_expansion(LoopEditor *editor, Op *root, Op *loop, const Type *type)
{
    Rewriter *rw = editor->rw;
    OpVec loops = loops_between(root, loop);
    int64_t *shape = xcalloc(loops.count, sizeof *shape);
    ValueVec sizes = {0};
    for (size_t i = 0; i < loops.count; i++) {
        const Op *member = loops.items[i];
        uint64_t trips;
        for (size_t k = 0; k < FOR_CONTROL_OPERANDS; k++)
            hoist_value(rw, op_operand(member, k), root);
        shape[i] = for_constant_trips(member, &trips) ? (int64_t)trips : DYNAMIC;
        if (shape[i] != DYNAMIC)
            continue;
        rewriter_before(rw, root);
        Value *size =
            build_int_cast(rw, build_trip_count(rw, member), type_index(rw->context), false);
        vec_push(&sizes, size);
    }
    if (sizes.count != 0)
        assume_few_trips(editor, &loops, most_elements(type));
    const Type *memref = type_memref((IntList){shape, loops.count}, type, NULL, NULL);
    Value *buffer =
        build_scratch(editor, memref, VALUES_IN(sizes), root, root, "the values between two loops");
    vec_free(&loops);
    vec_free(&sizes);
    free(shape);
    return buffer;
}

void build_expansion_subscripts(Rewriter *rw, const Op *root, const Op *loop, ValueVec *subscripts)
{
    if (loop != root && op_contains(root, loop))
        build_expansion_subscripts(rw, root, op_enclosing(loop, SCF_FOR), subscripts);
    Value *number = build_iterations_before(rw, loop, for_induction(loop));
    Value *subscript = build_int_cast(rw, number, type_index(rw->context), false);
    vec_push(subscripts, subscript);
}

/* ---- Carried values ---- */

/* Where a carried value is kept. */
typedef struct Home {
    Value *buffer;
    ValueVec subscripts;
    Op *store; /* The one after the loop that overwrites the element; or NULL. */
} Home;

static bool is_address_known(const Op *store, const Op *loop)
{
    for (size_t i = 1; i < store->operand_count; i++)
        if (!can_move_before(op_operand(store, i), loop))
            return false;
    return true;
}

/* Whether the element that `store` overwrites is free from the start of `loop` on. */
static bool is_element_free(LoopEditor *editor, const Op *loop, const Op *store)
{
    for (const Op *op = loop; op != store; op = op->next)
        if (!are_independent(editor, op, store) ||
            (find_guard_in(editor, op) && find_hazard(editor->analysis, store, loop)))
            return false;
    return true;
}

/* Two values never share a home, since it is the first store that they would have to pass. */
static Op *find_home_store(LoopEditor *editor, const Op *loop, const Type *type, Map *taken,
                           bool may_use_output)
{
    for (Op *op = loop->next; op; op = op->next)
        if (op_is(op, MEMREF_STORE) && op_operand(op, 0)->type == type && !map_has(taken, op) &&
            (may_use_output || is_scratch(access_buffer(op))) && is_address_known(op, loop) &&
            is_element_free(editor, loop, op) && map_add(taken, op))
            return op;
    return NULL;
}

static bool find_home(LoopEditor *editor, Op *root, Op *loop, size_t index, Home *home)
{
    Rewriter *rw = editor->rw;
    if (home->store) {
        for (size_t i = 1; i < home->store->operand_count; i++)
            move_value_before(rw, op_operand(home->store, i), loop);
        home->buffer = access_buffer(home->store);
        values_append(&home->subscripts, access_indices(home->store));
        return true;
    }
    Op *outer = op_enclosing(loop, SCF_FOR);
    const Value *current = values_at(for_iter_args(loop), index);
    if (!can_expand(root, outer, current->type))
        return refuse(editor, loop,
                      "%s must move into memory, but no array has an element free for it; a new "
                      "buffer is possible only for a number, and only if the bounds of the loops "
                      "around this one do not vary",
                      carried_title(loop, index));
    home->buffer = build_expansion(editor, root, outer, current->type);
    name_after(home->buffer, current, "partial");
    rewriter_before(rw, loop);
    build_expansion_subscripts(rw, root, outer, &home->subscripts);
    return true;
}

static bool is_at_home(const Op *access, const Home *home)
{
    return access_buffer(access) == home->buffer &&
           values_equal(access_indices(access), VALUES_IN(home->subscripts));
}

/* Whether the value was loaded from the home, which still holds it when the loop starts. */
static bool is_home_already(const Value *initial, const Home *home, const Op *loop)
{
    const Op *op = value_op_if(initial, MEMREF_LOAD);
    if (!op || op->block != loop->block || !is_at_home(op, home))
        return false;
    while (op != loop && !(op_effects(op) & ~(unsigned)EFFECT_READ))
        op = op->next;
    return op == loop;
}

static void move_home(Rewriter *rw, Op *loop, size_t index, const Home *home)
{
    CarriedValue carried = loop_carried_value(loop, index);
    Values subscripts = VALUES_IN(home->subscripts);
    rewriter_before(rw, loop);
    if (!is_home_already(carried.initial, home, loop))
        build_store(rw, carried.initial, home->buffer, subscripts);
    rewriter_in_body(rw, for_body(loop));
    build_store(rw, carried.next, home->buffer, subscripts);
    rewriter_at_start(rw, for_body(loop));
    rewriter_replace_uses(rw, carried.current, build_load(rw, home->buffer, subscripts));
    if (home->store && op_operand(home->store, 0) == carried.result)
        rewriter_erase_op(rw, home->store);
    rewriter_after(rw, loop);
    if (value_is_used(carried.result))
        rewriter_replace_uses(rw, carried.result, build_load(rw, home->buffer, subscripts));
}

Op *spill_carried_values(LoopEditor *editor, Op *root, Op *loop, bool may_use_output)
{
    size_t count = loop->result_count;
    Home *homes = xcalloc(count, sizeof *homes);
    Map taken = {0};
    for (size_t i = 0; i < count; i++)
        homes[i].store =
            find_home_store(editor, loop, op_result(loop, i)->type, &taken, may_use_output);
    bool has_homes = true;
    for (size_t i = 0; i < count && has_homes; i++)
        has_homes = find_home(editor, root, loop, i, &homes[i]);
    for (size_t i = 0; i < count; i++) {
        if (has_homes)
            move_home(editor->rw, loop, i, &homes[i]);
        vec_free(&homes[i].subscripts);
    }
    map_free(&taken);
    free(homes);
    if (!has_homes)
        return NULL;
    loop = drop_results(editor->rw, loop);
    erase_dead_ops(editor->rw, loop->block);
    return loop;
}
