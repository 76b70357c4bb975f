/* Software pipelining. Each op gets a cycle, and from it a stage. In one *step* of the
 * pipeline, the ops of stage s work on the iteration that started s steps ago. With last
 * stage S, steps 0 to S - 1 are the prologue, step S stands for every step of the new loop,
 * and steps S + 1 to 2S are the epilogue. So all three are made by one function, from one
 * mapping for each iteration in flight. */
#include "analysis/names.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/bounds.h"
#include "ir/builtin.h"
#include "ir/value_names.h"
#include "passes/licm.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/loops/loops.h"
#include "rewrites/loops/ordering.h"

typedef struct Slot {
    Op *op;
    int64_t cycle, stage;
    size_t position; /* First in the original body, and after scheduling within a step. */
} Slot;

/* A value of one iteration in flight that the new loop carries. */
typedef struct Version {
    Value *value;
    int64_t iteration;
} Version;

typedef struct SoftwarePipeline {
    LoopEditor *editor;
    Op *loop;
    int64_t interval, last_stage, lower, upper, step;
    uint64_t trips;
    bool has_wrong_bounds;
    VEC(Slot) slots; /* In the order of a step. */
    Map slot_of;
    Map delays; /* The earliest cycle of each op that waits for a carried value. */
    Map relays; /* See add_relays(). */
    VEC(Version) carried;
    Map *iterations; /* last_stage + 2 of them. */
} SoftwarePipeline;

/* ---- Values that are only handed on ---- */

/* Where the loop yields one of its own arguments, as a sliding window does, a cast to the
 * same type stands in between, so that the value has a stage. No copy is made of it, and no
 * listener is told of it. */
static void add_relays(SoftwarePipeline *pipeline)
{
    Op *yield = for_yield(pipeline->loop);
    Rewriter silent = {.context = op_context(yield)};
    rewriter_before(&silent, yield);
    for (size_t i = 0; i < yield->operand_count; i++) {
        Value *next = op_operand(yield, i);
        if (!next->is_argument || value_block(next) != yield->block)
            continue;
        next = build_value(&silent, BUILTIN_CAST, next->type, VALUES(next));
        map_add(&pipeline->relays, value_op(next));
        rewriter_set_operand(&silent, yield, i, next);
    }
}

static void remove_relays(const SoftwarePipeline *pipeline)
{
    Rewriter silent = {.context = op_context(pipeline->loop)};
    FOR_EACH_OP_SAFE (op, for_body(pipeline->loop))
        if (map_has(&pipeline->relays, op))
            rewriter_replace_op(&silent, op, VALUES(op_operand(op, 0)));
}

/* The relays are not part of the loop as written, so they are detached while it is copied. */
static void keep_without_relays(const SoftwarePipeline *pipeline)
{
    Op *yield = for_yield(pipeline->loop);
    Rewriter silent = {.context = op_context(yield)};
    ValueVec yielded = {0};
    values_append(&yielded, op_operands(yield));
    for (size_t i = 0; i < yielded.count; i++) {
        Op *op = value_op(yielded.items[i]);
        if (op && map_has(&pipeline->relays, op)) {
            rewriter_set_operand(&silent, yield, i, op_operand(op, 0));
            rewriter_detach(&silent, op);
        }
    }
    keep_as_written(pipeline->editor, pipeline->loop, pipeline->loop);
    rewriter_before(&silent, yield);
    for (size_t i = 0; i < yielded.count; i++)
        if (yielded.items[i] != op_operand(yield, i))
            rewriter_move(&silent, value_op(yielded.items[i]));
    rewriter_set_operands(&silent, yield, VALUES_IN(yielded));
    vec_free(&yielded);
}

/* ---- Scheduling ---- */

static const Slot *slot_of(const SoftwarePipeline *pipeline, const Op *op)
{
    return map_get(&pipeline->slot_of, op);
}

static bool is_local(const SoftwarePipeline *pipeline, const Value *value)
{
    return value_block(value) == for_body(pipeline->loop);
}

static int64_t earliest_cycle(const SoftwarePipeline *pipeline, const Op *root, int64_t latency)
{
    int64_t cycle = map_get_int(&pipeline->delays, root);
    FOR_EACH_NESTED_OP (op, root) {
        for (size_t i = 0; i < op->operand_count; i++) {
            const Op *definer = value_op(op_operand(op, i));
            const Slot *slot = definer ? slot_of(pipeline, definer) : NULL;
            if (definer)
                cycle = MAX(cycle, (slot ? slot->cycle : 0) + (op == root ? latency : 0));
        }
    }
    return cycle;
}

static int compare_slots(const void *a, const void *b)
{
    const Slot *first = a, *second = b;
    if (first->cycle != second->cycle)
        return first->cycle < second->cycle ? -1 : 1;
    return first->position < second->position ? -1 : 1;
}

static void assign_stages(SoftwarePipeline *pipeline, int64_t latency)
{
    size_t count = 0;
    for (const Op *op = for_body(pipeline->loop)->first; op->next; op = op->next)
        count++;
    pipeline->slots.count = 0;
    pipeline->last_stage = 0;
    map_clear(&pipeline->slot_of);
    vec_reserve(&pipeline->slots, count + 1);
    for (Op *op = for_body(pipeline->loop)->first; op->next; op = op->next) {
        int64_t cycle = earliest_cycle(pipeline, op, latency);
        size_t position = pipeline->slots.count;
        vec_push(&pipeline->slots, (Slot){op, cycle, cycle / pipeline->interval, position});
        map_put(&pipeline->slot_of, op, &vec_last(&pipeline->slots));
        pipeline->last_stage = MAX(pipeline->last_stage, cycle / pipeline->interval);
    }
    for (size_t i = 0; i < count; i++)
        pipeline->slots.items[i].cycle %= pipeline->interval;
    qsort(pipeline->slots.items, count, sizeof(Slot), compare_slots);
    for (size_t i = 0; i < count; i++) {
        pipeline->slots.items[i].position = i;
        map_put(&pipeline->slot_of, pipeline->slots.items[i].op, &pipeline->slots.items[i]);
    }
}

/* The op that defines a local value, for a carried one in the iteration before; or NULL. */
static const Slot *source_of(const SoftwarePipeline *pipeline, const Value *value)
{
    if (value->is_argument && value->index != 0)
        value = values_at(for_yielded(pipeline->loop), value->index - 1);
    return value_op(value) ? slot_of(pipeline, value_op(value)) : NULL;
}

/* ---- Deciding ---- */

/* How many iterations `second` may lag behind `first` and still come to run before it. */
static int64_t lead_over(const Slot *second, const Slot *first)
{
    return first->stage - second->stage - (second->position >= first->position);
}

/* The least lag at which `second` runs after `first` in the original loop. */
static int64_t least_lag(const Op *first, const Op *second)
{
    return first != second && op_is_before(first, second) ? 0 : 1;
}

static bool pipeline_swaps(const Reordering *self, Model *model, const Access *first,
                           const Access *second)
{
    const SoftwarePipeline *pipeline = self->data;
    const Op *a = op_ancestor_in(first->op, for_body(pipeline->loop));
    const Op *b = op_ancestor_in(second->op, for_body(pipeline->loop));
    int64_t lead = lead_over(slot_of(pipeline, b), slot_of(pipeline, a));
    int64_t least = least_lag(a, b);
    if (lead < least)
        return false;
    Linear ahead = loop_distance(model, pipeline->loop);
    model_assume_at_most(model, linear_constant(least * pipeline->step), ahead);
    model_assume_at_most(model, ahead, linear_scale(linear_constant(pipeline->step), lead));
    return order_is_possible(model);
}

static bool guards_stay_ahead(const SoftwarePipeline *pipeline)
{
    const Op *start = for_body(pipeline->loop)->first;
    for (size_t i = 0; i < pipeline->slots.count; i++) {
        const Slot *passed = &pipeline->slots.items[i];
        const Op *guard = find_guard_in(pipeline->editor, passed->op);
        for (size_t k = 0; guard && k < pipeline->slots.count; k++) {
            const Slot *slot = &pipeline->slots.items[k];
            if (lead_over(slot, passed) >= least_lag(passed->op, slot->op) &&
                !require_independent_of_guard(pipeline->editor, guard, slot->op, start))
                return false;
        }
    }
    return true;
}

/* The dependence analysis relies on each iteration to retain a box before it releases it. */
static bool retains_stay_ahead(const SoftwarePipeline *pipeline)
{
    const Block *body = for_body(pipeline->loop);
    FOR_EACH_NESTED_OP (release, pipeline->loop) {
        const Value *box = op_releases(release);
        if (!box)
            continue;
        const Op *second = op_ancestor_in(release, body);
        FOR_EACH_NESTED_OP (retain, pipeline->loop) {
            const Op *first = op_retains(retain) == box ? op_ancestor_in(retain, body) : NULL;
            if (first && op_is_before(first, second) &&
                lead_over(slot_of(pipeline, second), slot_of(pipeline, first)) >= 0)
                return refuse(pipeline->editor, release,
                              "this release would come to run before the retain that it undoes");
        }
    }
    return true;
}

/* Delays each op that needs a carried value before the iteration ahead has made it. Returns one
 * such use, or NULL. */
static const Use *delay_early_uses(SoftwarePipeline *pipeline)
{
    const Op *loop = pipeline->loop;
    const Use *early = NULL;
    for (size_t i = 0; i < loop->result_count; i++) {
        const Value *argument = values_at(for_iter_args(loop), i);
        const Slot *source = source_of(pipeline, argument);
        FOR_EACH_USE (use, argument) {
            const Op *user = op_ancestor_in(use->op, for_body(loop));
            if (!source || lead_over(slot_of(pipeline, user), source) < 1)
                continue;
            int64_t ready = ((source->stage - 1) * pipeline->interval) + source->cycle + 1;
            map_put_int(&pipeline->delays, user, MAX(map_get_int(&pipeline->delays, user), ready));
            early = use;
        }
    }
    return early;
}

/* A delay can travel through each carried value once. After that, only a chain of ops that feeds
 * itself and takes longer than the interval is still late. */
static bool schedule_ops(SoftwarePipeline *pipeline, int64_t latency)
{
    const Use *early;
    size_t rounds = 0;
    do {
        assign_stages(pipeline, latency);
        early = delay_early_uses(pipeline);
    } while (early && rounds++ < pipeline->loop->result_count);
    return !early || refuse(pipeline->editor, op_ancestor_in(early->op, for_body(pipeline->loop)),
                            "this needs %s before the iteration ahead of it has made it; a "
                            "longer interval would help",
                            carried_title(pipeline->loop, early->value->index - 1U));
}

static bool plan(SoftwarePipeline *pipeline)
{
    LoopEditor *editor = pipeline->editor;
    const Op *loop = pipeline->loop;
    if (pipeline->interval <= 0)
        return refuse(editor, loop, "the iteration interval must be positive");
    if (!value_constant_int(for_lower(loop), &pipeline->lower) ||
        !value_constant_int(for_upper(loop), &pipeline->upper) ||
        !for_scaled_step(loop, 1, &pipeline->step) || !for_constant_trips(loop, &pipeline->trips))
        return refuse(editor, loop, "the bounds and the step of this loop must be constants");
    if (for_body(loop)->first == for_yield(loop))
        return refuse(editor, loop, "this loop is empty");
    pipeline->has_wrong_bounds = false;
    add_relays(pipeline);
    FOR_EACH_OP (op, for_body(loop))
        if (op_is(op, MEMREF_ALLOCA) || op_is(op, REUSSIR_REF_SPILLED))
            return refuse(editor, op, "this stack buffer would have to outlive its iteration");

    if (!schedule_ops(pipeline, (uint64_t)pipeline->upper - (uint64_t)pipeline->lower != 1))
        return false;
    pipeline->has_wrong_bounds =
        pipeline->trips == 0 || pipeline->trips < (uint64_t)pipeline->last_stage;
    if (pipeline->has_wrong_bounds)
        return refuse(editor, loop, "this loop has too few iterations to fill %lld stages",
                      (long long)pipeline->last_stage + 1);
    Reordering reordering = {{loop, loop}, pipeline_swaps, true, .data = pipeline};
    return require_order_kept(editor, &reordering) && guards_stay_ahead(pipeline) &&
           retains_stay_ahead(pipeline) &&
           spend_on_copies(editor, loop, 2 * (uint64_t)pipeline->last_stage);
}

/* ---- What the new loop carries ---- */

static int64_t stage_of(const SoftwarePipeline *pipeline, const Value *value)
{
    const Slot *source = source_of(pipeline, value);
    return source ? source->stage : 0;
}

static bool makes_placeholder(const Op *op)
{
    return op->result_count == 1 && is_array_placeholder(op_result(op, 0));
}

static void list_carried_values(SoftwarePipeline *pipeline)
{
    int64_t last = pipeline->last_stage;
    Values arguments = for_iter_args(pipeline->loop);
    for (size_t i = 0; i < arguments.count; i++) {
        Value *argument = values_at(arguments, i);
        vec_push(&pipeline->carried, (Version){argument, last - stage_of(pipeline, argument)});
    }
    ValueVec crossing = {0};
    Map last_use = {0};
    for (size_t s = 0; s < pipeline->slots.count; s++) {
        const Slot *user = &pipeline->slots.items[s];
        FOR_EACH_NESTED_OP (op, user->op) {
            for (size_t i = 0; i < op->operand_count; i++) {
                Value *value = op_operand(op, i);
                if (!is_local(pipeline, value) || value == for_induction(pipeline->loop) ||
                    user->stage <= stage_of(pipeline, value))
                    continue;
                if (!map_has(&last_use, value))
                    vec_push(&crossing, value);
                map_put_int(&last_use, value, MAX(map_get_int(&last_use, value), user->stage));
            }
        }
    }
    for (size_t i = 0; i < crossing.count; i++) {
        Value *value = crossing.items[i];
        for (int64_t stage = map_get_int(&last_use, value); stage > stage_of(pipeline, value);
             stage--)
            vec_push(&pipeline->carried, (Version){value, last - stage});
    }
    map_free(&last_use);
    vec_free(&crossing);
}

/* ---- Emitting ---- */

static Value *build_induction(const SoftwarePipeline *pipeline, uint64_t iteration)
{
    uint64_t value = (uint64_t)pipeline->lower + (iteration * (uint64_t)pipeline->step);
    return build_int(pipeline->editor->rw, for_lower(pipeline->loop)->type, (int64_t)value);
}

static bool uses_value(const Op *root, const Value *value)
{
    FOR_EACH_USE (use, value)
        if (op_contains(root, use->op))
            return true;
    return false;
}

/* `kernel` is the new loop while its body is being made, and otherwise NULL. */
static void map_induction(SoftwarePipeline *pipeline, int64_t step, int64_t iteration,
                          const Op *kernel)
{
    Rewriter *rw = pipeline->editor->rw;
    uint64_t first =
        step > pipeline->last_stage ? pipeline->trips - 1 - (uint64_t)pipeline->last_stage : 0;
    Value *induction =
        kernel ? for_induction(kernel) : build_induction(pipeline, first + (uint64_t)iteration);
    if (kernel && iteration != 0) {
        uint64_t offset = (uint64_t)iteration * (uint64_t)pipeline->step;
        induction = build_binary(rw, ARITH_ADDI, induction,
                                 build_int(rw, induction->type, (int64_t)offset));
    }
    map_put(&pipeline->iterations[iteration], for_induction(pipeline->loop), induction);
}

static void emit_step(SoftwarePipeline *pipeline, int64_t step, const Op *kernel)
{
    const Op *loop = pipeline->loop;
    for (size_t s = 0; s < pipeline->slots.count; s++) {
        const Slot *slot = &pipeline->slots.items[s];
        int64_t iteration = step - slot->stage;
        if (iteration < 0 || iteration > pipeline->last_stage)
            continue;
        Map *mapping = &pipeline->iterations[iteration];
        if (!map_has(mapping, for_induction(loop)) && uses_value(slot->op, for_induction(loop)))
            map_induction(pipeline, step, iteration, kernel);
        if (map_has(&pipeline->relays, slot->op))
            map_put(mapping, op_result(slot->op, 0),
                    mapped_value(mapping, op_operand(slot->op, 0)));
        else
            rewriter_clone(pipeline->editor->rw, slot->op, mapping);
        for (size_t i = 0; i < loop->result_count; i++) {
            Value *next = values_at(for_yielded(loop), i);
            if (value_op(next) == slot->op)
                map_put(mapping + 1, values_at(for_iter_args(loop), i),
                        mapped_value(mapping, next));
        }
    }
}

/* Clears the mappings, and maps the carried versions to `values`, `shift` iterations later. */
static void restart(SoftwarePipeline *pipeline, Values values, int64_t shift)
{
    const Op *loop = pipeline->loop;
    for (int64_t i = 0; i <= pipeline->last_stage + 1; i++) {
        map_clear(&pipeline->iterations[i]);
        for (size_t k = 0; k < loop->result_count; k++)
            if (!is_local(pipeline, values_at(for_yielded(loop), k)))
                map_put(&pipeline->iterations[i], values_at(for_iter_args(loop), k),
                        values_at(for_yielded(loop), k));
    }
    for (size_t i = 0; i < values.count; i++) {
        Version version = pipeline->carried.items[i];
        map_put(&pipeline->iterations[version.iteration + shift], version.value,
                values_at(values, i));
    }
}

static void gather(const SoftwarePipeline *pipeline, int64_t shift, ValueVec *values)
{
    values->count = 0;
    for (size_t i = 0; i < pipeline->carried.count; i++) {
        Version version = pipeline->carried.items[i];
        vec_push(values,
                 mapped_value(&pipeline->iterations[version.iteration + shift], version.value));
    }
}

static Op *emit(SoftwarePipeline *pipeline)
{
    Rewriter *rw = pipeline->editor->rw;
    Op *loop = pipeline->loop;
    int64_t last = pipeline->last_stage;
    ValueVec values = {0};
    rewriter_before(rw, loop);
    restart(pipeline, NO_VALUES, 0);
    map_values(&pipeline->iterations[0], for_iter_args(loop), for_inits(loop));
    for (int64_t step = 0; step < last; step++)
        emit_step(pipeline, step, NULL);

    gather(pipeline, 0, &values);
    uint64_t drained = (uint64_t)last * (uint64_t)pipeline->step;
    Value *upper =
        pipeline->trips == (uint64_t)last
            ? for_lower(loop)
            : build_int(rw, for_upper(loop)->type, (int64_t)((uint64_t)pipeline->upper - drained));
    Op *kernel = build_for(rw, for_lower(loop), upper, for_step(loop), VALUES_IN(values));
    for_set_unsigned(rw, kernel, for_is_unsigned(loop));
    value_copy_names(for_induction(kernel), for_induction(loop));
    rewriter_in_body(rw, for_body(kernel));
    restart(pipeline, for_iter_args(kernel), 0);
    emit_step(pipeline, last, kernel);
    gather(pipeline, 1, &values);
    if (values.count != 0)
        build_yield(rw, VALUES_IN(values));

    rewriter_before(rw, loop);
    restart(pipeline, op_results(kernel), 1);
    for (int64_t step = last + 1; step <= 2 * last; step++)
        emit_step(pipeline, step, NULL);
    values.count = 0;
    for (size_t i = 0; i < loop->result_count; i++)
        vec_push(&values,
                 mapped_value(&pipeline->iterations[last + 1], values_at(for_iter_args(loop), i)));
    rewriter_replace_op(rw, loop, VALUES_IN(values));
    vec_free(&values);
    return kernel;
}

Op *loop_pipeline(LoopEditor *editor, Op *loop, int64_t interval, bool *has_wrong_bounds)
{
    SoftwarePipeline pipeline = {
        .editor = editor, .loop = loop, .interval = interval, .has_wrong_bounds = true};
    Op *kernel = NULL;
    if (require_counted_loop(editor, loop) && plan(&pipeline)) {
        size_t count = (size_t)pipeline.last_stage + 2;
        pipeline.iterations = xcalloc(count, sizeof(Map));
        keep_without_relays(&pipeline);
        hoist_from_block(editor->rw, for_body(loop), NULL, makes_placeholder);
        list_carried_values(&pipeline);
        kernel = emit(&pipeline);
        for (size_t i = 0; i < count; i++)
            map_free(&pipeline.iterations[i]);
    }
    if (!kernel && pipeline.relays.count != 0)
        remove_relays(&pipeline);
    *has_wrong_bounds = pipeline.has_wrong_bounds;
    free(pipeline.iterations);
    map_free(&pipeline.delays);
    map_free(&pipeline.relays);
    vec_free(&pipeline.carried);
    vec_free(&pipeline.slots);
    map_free(&pipeline.slot_of);
    return kernel;
}
