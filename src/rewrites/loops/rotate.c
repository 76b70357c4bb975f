/* Buffer rotation. One step of a simulation reads the arrays that the step before it made, fills
 * new ones, and frees the old. Each array in a step has a *role*: a carried value, or an
 * allocation. If an allocation reuses a buffer that the step before has freed, the roles only pass
 * a fixed set of buffers around. */
#include "analysis/integers/model.h"
#include "analysis/names.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/bounds.h"
#include "passes/licm.h"
#include "rewrites/loops/bands.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/loops/counters.h"
#include "rewrites/loops/nest.h"
#include "rewrites/loops/scheduling.h"
#include "rewrites/loops/statements.h"

enum {
    MAX_ROLES = 32,
    MAX_PERIOD = 12,
};

typedef struct BufferRole {
    Value *value;            /* An argument of the body, or the result of an allocation in it. */
    Op *release;             /* Set if the step frees it. */
    struct BufferRole *heir; /* The role that its buffer has in the next step. */
    Value *first_buffer;     /* Its buffer in the first step. */
} BufferRole;

typedef struct Rotation {
    LoopEditor *editor;
    Op *loop;
    BufferRole roles[MAX_ROLES]; /* The carried values come first. */
    size_t count;
    int64_t period;
} Rotation;

static bool is_array(const Type *type)
{
    return type_is_box_of(type, REUSSIR_ARRAY_TYPE);
}

static Value *build_elements(Rewriter *rw, Value *buffer)
{
    return is_array(buffer->type) ? build_array_view(rw, buffer) : buffer;
}

/* ---- Roles ---- */

static bool list_roles(Rotation *rotation)
{
    const Op *loop = rotation->loop;
    ValueVec values = {0};
    values_append(&values, for_iter_args(loop));
    FOR_EACH_OP (op, for_body(loop))
        if (makes_blank_buffer(op))
            vec_push(&values, op_result(op, 0));
    rotation->count = values.count;
    for (size_t i = 0; i < MIN(values.count, MAX_ROLES); i++)
        rotation->roles[i].value = values.items[i];
    vec_free(&values);
    if (rotation->count > MAX_ROLES)
        return refuse(rotation->editor, loop, "each step has more than %d arrays", MAX_ROLES);
    for (size_t i = 0; i < loop->result_count; i++) {
        const Type *type = op_result(loop, i)->type;
        if (type->kind != TYPE_MEMREF && !is_array(type))
            return refuse(rotation->editor, loop, "%s depends on the order of the iterations",
                          carried_title(loop, i));
    }
    return true;
}

static BufferRole *role_of(Rotation *rotation, const Value *value)
{
    for (size_t i = 0; i < rotation->count; i++)
        if (rotation->roles[i].value == value)
            return &rotation->roles[i];
    return NULL;
}

/* Whether the op just gives back the arrays of some roles: it makes one unique, which each will be,
 * or it is a conditional around the loops that update them. */
static bool only_forwards(Rotation *rotation, const Op *op)
{
    if (op_is(op, REUSSIR_ARRAY_UNIQUE))
        return role_of(rotation, op_operand(op, 0)) != NULL;
    if (!op_is(op, SCF_IF) || op->result_count == 0)
        return false;
    Values yielded = op_operands(if_then(op)->last);
    for (size_t i = 0; i < yielded.count; i++)
        if (!role_of(rotation, values_at(yielded, i)))
            return false;
    return values_equal(yielded, op_operands(if_else(op)->last));
}

static void bypass_forwarding(Rotation *rotation)
{
    Rewriter *rw = rotation->editor->rw;
    OpVec ops = {0};
    op_collect(rotation->loop, NULL, &ops);
    for (size_t i = 0; i < ops.count; i++) {
        Op *op = ops.items[i];
        if (op_is_erased(op) || !only_forwards(rotation, op))
            continue;
        Values sources = op_operands(op_is(op, SCF_IF) ? if_then(op)->last : op);
        for (size_t k = 0; k < sources.count; k++)
            rewriter_replace_uses(rw, op_result(op, k), values_at(sources, k));
        if (op_is(op, SCF_IF))
            drop_results(rw, op);
        else
            rewriter_erase_op(rw, op);
    }
    vec_free(&ops);
}

/* A step must end each role exactly once: by yielding the buffer, or by freeing it. */
static bool find_fate(Rotation *rotation, BufferRole *role)
{
    const Op *loop = rotation->loop;
    size_t fates = 0;
    FOR_EACH_USE (use, role->value) {
        Op *user = use->op;
        bool frees = op_is(user, MEMREF_DEALLOC) || (released_value(user) && !user->result_count);
        if (user == for_yield(loop))
            role->heir = &rotation->roles[use_index(use)];
        else if (frees && user->block == for_body(loop))
            role->release = user;
        else if (frees || (is_array(role->value->type) && !op_is(user, REUSSIR_RC_BORROW)))
            return refuse(rotation->editor, user,
                          "steps can overlap only if they pass a few buffers around, but this "
                          "may keep or free `%s`",
                          buffer_name(role->value));
        fates += user == for_yield(loop) || frees;
    }
    return fates == 1 ||
           refuse(rotation->editor, loop,
                  "steps can overlap only if each one either hands `%s` on, once, or frees it",
                  buffer_name(role->value));
}

/* Whether the allocation has the extents that a carried value starts with, if need be by a test. */
static bool has_extents_of(Rotation *rotation, const Op *allocation, Value *initial)
{
    LoopEditor *editor = rotation->editor;
    Rewriter *rw = editor->rw;
    rewriter_after(rw, (Op *)allocation);
    const Value *fresh = build_elements(rw, op_result(allocation, 0));
    rewriter_before(rw, rotation->loop);
    Value *old = build_elements(rw, initial);
    Model model = model_at(editor_ranges(editor), allocation);
    bool is_same = type_is_trivial(old->type->element);
    size_t operand = allocation->operand_count; /* The sizes are its last operands. */
    for (size_t i = old->type->shape.count; i-- > 0 && is_same;) {
        if (old->type->shape.items[i] != DYNAMIC)
            continue;
        const Value *size = op_operand(allocation, --operand);
        Linear a = model_extent(&model, old, i, ITERATION_SHARED);
        Linear b = model_extent(&model, fresh, i, ITERATION_SHARED);
        is_same = (model_proves_at_most(&model, a, b) && model_proves_at_most(&model, b, a)) ||
                  assume_equal(editor, build_dim(rw, old, i), size,
                               "each step's array has the extents of the first");
    }
    model_free(&model);
    return is_same;
}

/* Follows a new buffer through the steps until one frees it. The next step reuses it. */
static bool close_cycle(Rotation *rotation, BufferRole *fresh)
{
    const Op *allocation = value_op(fresh->value);
    BufferRole *last = fresh;
    while (!last->release) {
        last = last->heir;
        if (!has_extents_of(rotation, allocation,
                            values_at(for_inits(rotation->loop), last->value->index - 1)))
            return refuse(rotation->editor, allocation,
                          "this cannot reuse the buffer of `%s`, unless both hold plain numbers "
                          "and have the same extents; take the extents from it, with `array::dim`",
                          buffer_name(last->value));
    }
    for (size_t i = 0; last == fresh && i < allocation->operand_count; i++)
        if (!value_can_leave(op_operand(allocation, i), rotation->loop))
            return refuse(rotation->editor, allocation, "the size of this varies between steps");
    last->heir = fresh;
    return true;
}

static BufferRole *heir_after(BufferRole *role, int64_t steps)
{
    while (steps-- > 0)
        role = role->heir;
    return role;
}

static bool is_period(Rotation *rotation, int64_t steps)
{
    for (size_t i = 0; i < rotation->count; i++)
        if (heir_after(&rotation->roles[i], steps) != &rotation->roles[i])
            return false;
    return true;
}

static bool plan_rotation(Rotation *rotation)
{
    const Op *loop = rotation->loop;
    if (!list_roles(rotation))
        return false;
    bypass_forwarding(rotation);
    for (size_t i = 0; i < loop->result_count; i++)
        if (!role_of(rotation, values_at(for_yielded(loop), i)))
            return refuse(rotation->editor, loop,
                          "steps can overlap only if %s is updated in place, swapped with another "
                          "array, or made anew in each",
                          carried_title(loop, i));
    for (size_t i = 0; i < rotation->count; i++)
        if (!find_fate(rotation, &rotation->roles[i]))
            return false;
    for (size_t i = loop->result_count; i < rotation->count; i++)
        if (!close_cycle(rotation, &rotation->roles[i]))
            return false;
    for (rotation->period = 1; rotation->period <= MAX_PERIOD; rotation->period++)
        if (is_period(rotation, rotation->period))
            return spend_on_copies(rotation->editor, loop, (uint64_t)rotation->period - 1);
    return refuse(rotation->editor, loop,
                  "these arrays take more than %d steps to come back to their places", MAX_PERIOD);
}

/* ---- Rewriting ---- */

static Value *build_first_buffer(Rotation *rotation, const BufferRole *role)
{
    Rewriter *rw = rotation->editor->rw;
    Op *loop = rotation->loop, *allocation = value_op(role->value);
    rewriter_before(rw, loop);
    if (!allocation) {
        Value *initial = values_at(for_inits(loop), role->value->index - 1);
        return is_array(initial->type)
                   ? build_value(rw, REUSSIR_ARRAY_UNIQUE, initial->type, VALUES(initial))
                   : initial;
    }
    /* The sizes, which are its last operands, may be computed from the array that it replaces. */
    Value *model = role->release ? NULL : build_elements(rw, role->heir->first_buffer);
    size_t operand = allocation->operand_count;
    for (size_t i = model ? model->type->shape.count : 0; i-- > 0;)
        if (model->type->shape.items[i] == DYNAMIC)
            rewriter_set_operand(rw, allocation, --operand, build_dim(rw, model, i));
    while (operand-- > 0)
        hoist_value(rw, op_operand(allocation, operand), loop);
    rewriter_before(rw, loop);
    Value *buffer = op_result(rewriter_clone(rw, allocation, NULL), 0);
    name_after(buffer, role->heir->value, "spare");
    return buffer;
}

/* Maps each role to the buffer that it has after that many steps. */
static void map_buffers(Rotation *rotation, int64_t steps, Map *mapping)
{
    for (size_t i = 0; i < rotation->count; i++)
        map_put(mapping, heir_after(&rotation->roles[i], steps)->value,
                rotation->roles[i].first_buffer);
}

static void build_step(Rotation *rotation, const Op *unrolled, int64_t step)
{
    Rewriter *rw = rotation->editor->rw;
    const Op *loop = rotation->loop;
    rewriter_in_body(rw, for_body(unrolled));
    Map mapping = {0};
    Value *counter = build_offset(rw, for_induction(unrolled), step);
    map_put(&mapping, for_induction(loop), counter);
    map_buffers(rotation, step, &mapping);
    uint64_t trips;
    if (step != 0 && !(for_constant_trips(loop, &trips) && trips % rotation->period == 0)) {
        Value *runs = build_cmpi(rw, CMPI_SLT, counter, for_upper(loop));
        rewriter_in_body(rw, if_then(build_if(rw, NO_TYPES, runs, false)));
    }
    for (const Op *op = for_body(loop)->first; op != for_yield(loop); op = op->next) {
        const BufferRole *released =
            op->operand_count ? role_of(rotation, op_operand(op, 0)) : NULL;
        if (!makes_blank_buffer(op) && !(released && released->release == op))
            rewriter_clone(rw, op, &mapping);
    }
    map_free(&mapping);
}

/* Frees the spare buffers, and appends the loop's results. `phase` is the number of steps modulo
 * the period, and is at least `steps`. */
static void build_outcome(Rotation *rotation, Value *phase, int64_t steps, ValueVec *results)
{
    Rewriter *rw = rotation->editor->rw;
    const Op *loop = rotation->loop;
    if (!phase || steps == rotation->period - 1) {
        Map mapping = {0};
        map_buffers(rotation, steps, &mapping);
        for (size_t i = 0; i < rotation->count; i++) {
            Value *buffer = map_get(&mapping, rotation->roles[i].value);
            if (i < loop->result_count)
                vec_push(results, buffer);
            else if (is_array(buffer->type))
                build_release(rw, buffer);
            else
                build_dealloc(rw, buffer);
        }
        map_free(&mapping);
        return;
    }
    Value *is_phase = build_cmpi(rw, CMPI_EQ, phase, build_index(rw, steps));
    Op *choice = build_if(rw, values_types(op_results(loop)), is_phase, true);
    for (size_t side = 0; side < 2; side++) {
        ValueVec yielded = {0};
        rewriter_in_body(rw, op_body(choice, side));
        build_outcome(rotation, side == 0 ? NULL : phase, steps + (int64_t)side, &yielded);
        build_yield(rw, VALUES_IN(yielded));
        vec_free(&yielded);
    }
    rewriter_after(rw, choice);
    values_append(results, op_results(choice));
}

static void replace_loop(Rotation *rotation)
{
    Rewriter *rw = rotation->editor->rw;
    Op *loop = rotation->loop;
    uint64_t trips = 0;
    Value *phase = NULL;
    rewriter_before(rw, loop);
    if (!for_constant_trips(loop, &trips) && rotation->period > 1) {
        Value *count = build_trip_count(rw, loop);
        phase = build_binary(rw, ARITH_REMUI, count, build_index(rw, rotation->period));
    }
    ValueVec results = {0};
    build_outcome(rotation, phase, phase ? 0 : (int64_t)(trips % rotation->period), &results);
    rewriter_replace_op(rw, loop, VALUES_IN(results));
    vec_free(&results);
}

static void hoist_views(Rewriter *rw, Op *loop)
{
    OpVec views = {0};
    op_collect(loop, REUSSIR_ARRAY_VIEW, &views);
    for (size_t i = 0; i < views.count; i++)
        if (value_can_leave(op_result(views.items[i], 0), loop))
            hoist_value(rw, op_result(views.items[i], 0), loop);
    vec_free(&views);
}

Op *rotate_buffers(LoopEditor *editor, Op *loop, int64_t *period)
{
    Rewriter *rw = editor->rw;
    Rotation rotation = {.editor = editor, .loop = loop};
    copy_retained_arrays(rw, loop);
    if (!can_make_counter_plain(editor, loop) || !plan_rotation(&rotation))
        return NULL;
    make_counter_plain(editor, loop);
    if (!ranges_prove_entered(editor_ranges(editor), loop)) {
        rewriter_before(rw, loop);
        build_if_around(rw, loop, build_loop_starts(rw, loop));
        if (loop->result_count != 0)
            build_yield(rw, for_inits(loop));
    }
    for (size_t i = 0; i < rotation.count; i++)
        rotation.roles[i].first_buffer = build_first_buffer(&rotation, &rotation.roles[i]);
    rewriter_before(rw, loop);
    *period = rotation.period;
    Op *unrolled =
        build_for(rw, for_lower(loop), for_upper(loop), build_index(rw, *period), NO_VALUES);
    value_copy_names(for_induction(unrolled), for_induction(loop));
    for (int64_t step = 0; step < *period; step++)
        build_step(&rotation, unrolled, step);
    replace_loop(&rotation);
    hoist_views(rw, unrolled);
    /* Now that each buffer has its own extents, more guards may be proved. */
    simplify_by_ranges(rw, editor_ranges(editor), unrolled);
    return unrolled;
}
