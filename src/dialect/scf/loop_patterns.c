/* Canonicalization of the counted loops: scf.for, scf.parallel and scf.forall. */
#include "dialect/arith/arith.h"
#include "dialect/scf/hooks.h"

/* ---- scf.for ---- */

static bool yields_only_outer_values(const Op *loop)
{
    for (size_t i = 0; i < loop->result_count; i++)
        if (value_block(op_operand(for_yield(loop), i)) == for_body(loop))
            return false;
    return for_body(loop)->first == for_yield(loop);
}

/* A step must be positive. Like MLIR, we assume that a loop which provably breaks the
 * rule does not run. */
static bool has_invalid_step(const Op *loop)
{
    int64_t step;
    if (!value_constant_int(for_step(loop), &step))
        return false;
    return step == 0 || (step < 0 && !for_is_unsigned(loop) && value_constant(for_lower(loop)) &&
                         value_constant(for_upper(loop)));
}

bool simplify_trivial_loop(Rewriter *rw, Op *loop)
{
    uint64_t trips = 0;
    if (!has_invalid_step(loop) && !for_constant_trips(loop, &trips))
        return false;
    if (trips == 0)
        rewriter_replace_op(rw, loop, for_inits(loop));
    else if (trips == 1 || yields_only_outer_values(loop))
        for_inline_body(rw, loop);
    return op_is_erased(loop);
}

/* ---- Grids ---- */

static bool runs_exactly(const LoopBounds *bounds, size_t dimension, uint64_t count)
{
    uint64_t trips;
    return constant_trips(bounds->lower.items[dimension], bounds->upper.items[dimension],
                          bounds->step.items[dimension], INDEX_WIDTH, false, &trips) &&
           trips == count;
}

/* A loop that is mapped to processors keeps its dimensions. */
static bool is_mapped(const Op *loop)
{
    const Attr *mapping = op_is(loop, SCF_FORALL) ? op_attr(loop, "mapping") : NULL;
    return mapping && mapping->elements.count != 0;
}

static bool erase_empty_grid(Rewriter *rw, Op *loop)
{
    LoopBounds bounds = loop_bounds(loop);
    for (size_t i = 0; i < bounds.lower.count; i++) {
        if (runs_exactly(&bounds, i, 0) && !is_mapped(loop)) {
            rewriter_replace_op(rw, loop, grid_inits(loop));
            return true;
        }
    }
    return false;
}

static void splice_values(Rewriter *rw, Op *loop, const char *name, MixedList list)
{
    ValueVec values = {0};
    for (size_t i = 0; i < list.count; i++)
        vec_push(&values, list.items[i].value);
    rewriter_splice_operands(rw, loop, name, VALUES_IN(values));
    vec_free(&values);
}

static void set_bounds(Rewriter *rw, Op *loop, LoopBounds bounds)
{
    if (op_is(loop, SCF_FORALL)) {
        forall_set_bounds(rw, loop, bounds);
        return;
    }
    splice_values(rw, loop, "lowerBound", bounds.lower);
    splice_values(rw, loop, "upperBound", bounds.upper);
    splice_values(rw, loop, "step", bounds.step);
}

/* The context owns the lists that these two return. */
static MixedList joined(Context *context, MixedList a, MixedList b)
{
    Mixed *items = ARENA_ARRAY(context_arena(context), Mixed, a.count + b.count);
    for (size_t i = 0; i < a.count + b.count; i++)
        items[i] = i < a.count ? a.items[i] : b.items[i - a.count];
    return (MixedList){items, a.count + b.count};
}

static MixedList without(Context *context, MixedList list, size_t index)
{
    return joined(context, (MixedList){list.items, index},
                  (MixedList){list.items + index + 1, list.count - index - 1});
}

static bool fix_unit_counters(Rewriter *rw, Op *loop)
{
    LoopBounds bounds = loop_bounds(loop);
    bool changed = false;
    for (size_t i = 0; i < bounds.lower.count; i++) {
        Value *counter = values_at(bounds.inductions, i);
        if (!value_is_used(counter) || !runs_exactly(&bounds, i, 1))
            continue;
        rewriter_replace_uses(rw, counter, build_mixed(rw, bounds.lower.items[i]));
        changed = true;
    }
    return changed;
}

static bool drop_unit_dimensions(Rewriter *rw, Op *loop)
{
    bool changed = fix_unit_counters(rw, loop);
    if (is_mapped(loop))
        return changed;
    Context *context = rw->context;
    LoopBounds bounds = loop_bounds(loop);
    size_t rank = bounds.lower.count;
    for (size_t i = rank; i-- > 0;) {
        if (!runs_exactly(&bounds, i, 1))
            continue;
        rewriter_erase_argument(rw, op_body(loop, 0), i);
        bounds.lower = without(context, bounds.lower, i);
        bounds.upper = without(context, bounds.upper, i);
        bounds.step = without(context, bounds.step, i);
    }
    if (bounds.lower.count != rank)
        set_bounds(rw, loop, bounds);
    if (bounds.lower.count == 0)
        grid_to_for(rw, loop, NULL);
    return bounds.lower.count != rank || rank == 0;
}

static bool merge_parallel_nest(Rewriter *rw, Op *loop)
{
    Block *body = op_body(loop, 0);
    Op *inner = body->first;
    if (!op_is(inner, SCF_PARALLEL) || inner->next != body->last ||
        loop->result_count + inner->result_count != 0)
        return false;
    for (size_t i = 0; i < inner->operand_count; i++)
        if (value_block(op_operand(inner, i)) == body)
            return false;

    LoopBounds a = loop_bounds(loop);
    LoopBounds b = loop_bounds(inner);
    set_bounds(rw, loop,
               (LoopBounds){.lower = joined(rw->context, a.lower, b.lower),
                            .upper = joined(rw->context, a.upper, b.upper),
                            .step = joined(rw->context, a.step, b.step)});
    for (size_t i = 0; i < b.lower.count; i++)
        rewriter_add_argument(rw, body, type_index(rw->context));
    replace_op_with_block(rw, inner, op_body(inner, 0),
                          values_drop(block_arguments(body), a.lower.count));
    return true;
}

static bool fold_forall_bounds(Rewriter *rw, Op *loop)
{
    LoopBounds bounds = loop_bounds(loop);
    bool changed = mixed_list_fold(rw->context, &bounds.lower, INT64_MIN);
    changed |= mixed_list_fold(rw->context, &bounds.upper, INT64_MIN);
    changed |= mixed_list_fold(rw->context, &bounds.step, INT64_MIN);
    if (changed)
        forall_set_bounds(rw, loop, bounds);
    return changed;
}

const Pattern scf_loop_patterns[] = {
    {SCF_FOR, "simplify-trivial-loop", simplify_trivial_loop},
    {SCF_PARALLEL, "erase-empty-grid", erase_empty_grid},
    {SCF_PARALLEL, "drop-unit-dimensions", drop_unit_dimensions},
    {SCF_PARALLEL, "merge-parallel-nest", merge_parallel_nest},
    {SCF_FORALL, "fold-bounds", fold_forall_bounds},
    {SCF_FORALL, "erase-empty-grid", erase_empty_grid},
    {SCF_FORALL, "drop-unit-dimensions", drop_unit_dimensions},
    {0},
};
