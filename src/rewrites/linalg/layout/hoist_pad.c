/* Hoisting a tensor.pad: the padded tiles of all iterations are made once, before the loops, and
 * stored one after another. Only the loops that the pad depends on get a dimension in that store.
 */
#include "dialect/affine/affine.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "ir/permutation.h"
#include "rewrites/linalg/layout/extra_iterations.h"
#include "rewrites/linalg/layout/layout.h"
#include "rewrites/linalg/linalg_rewrites.h"
#include "rewrites/loops/index_bounds.h"
#include "rewrites/vector/hoisting.h"

enum {
    MAX_DEPENDENCE_DEPTH = 128,
};

typedef struct Hoist {
    LoopEditor *editor;
    Rewriter *rw;
    Op *pad, *outer;
    IntList transpose;
    Map needed;    /* The ops and the loops, from `outer` inward, that the pad depends on. */
    OpVec packing; /* Those loops, outermost first. */
    OpVec doubted; /* The other loops, if they may not run. */
    Map copies;
} Hoist;

/* ---- Deciding ---- */

static bool need_value(Hoist *hoist, const Value *value, int depth);

static bool need_values(Hoist *hoist, Values values, int depth)
{
    for (size_t i = 0; i < values.count; i++)
        if (!need_value(hoist, values_at(values, i), depth + 1))
            return false;
    return true;
}

static bool is_invariant(const Hoist *hoist, const Value *value)
{
    return !value_is_inside(value, hoist->outer) || value_constant(value);
}

static bool need_loop(Hoist *hoist, const Op *loop, int depth)
{
    AppliedMap ceiling;
    if (!is_invariant(hoist, for_lower(loop)) || !is_invariant(hoist, for_step(loop)) ||
        !find_invariant_ceiling(mixed_value(for_upper(loop)), hoist->outer, &ceiling))
        return refuse(hoist->editor, loop,
                      "no bound on this loop's iterations is known before the outermost loop");
    return !map_add(&hoist->needed, loop) ||
           need_values(hoist, values_slice(op_operands(loop), 0, FOR_CONTROL_OPERANDS), depth);
}

static bool need_value(Hoist *hoist, const Value *value, int depth)
{
    const Op *op = value_owner(value);
    if (!value_is_inside(value, hoist->outer))
        return true;
    if (value->is_argument)
        return value == for_induction(op)
                   ? need_loop(hoist, op, depth)
                   : refuse(hoist->editor, op, "the pad depends on a value that this loop carries");
    bool is_cheap = op_is(op, TENSOR_EXTRACT_SLICE) || !type_is_shaped(value->type);
    if (!is_cheap || op->region_count != 0 || op_effects(op) != 0 || depth > MAX_DEPENDENCE_DEPTH)
        return refuse(
            hoist->editor, op,
            "the pad depends on this, and only slices and scalar arithmetic move with it");
    return !map_add(&hoist->needed, op) || need_values(hoist, op_operands(op), depth);
}

static bool require_plain_nest(const Hoist *hoist)
{
    const Op *pad = hoist->pad;
    if (!pad_uniform_value(pad) || type_dynamic_dimension_count(op_result_type(pad)) != 0)
        return refuse(hoist->editor, pad, "this has to pad with one value, to a constant shape");
    if (hoist->transpose.count != 0 && hoist->transpose.count != op_result_type(pad)->shape.count)
        return refuse(hoist->editor, pad, "the transpose has to list each dimension of this pad");
    if (!op_contains(hoist->outer, pad))
        return refuse(hoist->editor, hoist->outer, "this loop does not hold the pad");
    for (const Op *op = pad; op != hoist->outer; op = op_parent(op)) {
        const Op *loop = op_parent(op);
        if (!op_is(loop, SCF_FOR) || for_is_unsigned(loop) ||
            for_induction(loop)->type->kind != TYPE_INDEX)
            return refuse(hoist->editor, loop, "a pad can leave only `scf.for` loops over indices");
        for (const Op *earlier = op->previous; earlier; earlier = earlier->previous)
            if (op_effects(earlier) & EFFECT_UNKNOWN)
                return refuse(hoist->editor, earlier,
                              "this may end the program before the pad reads its source");
    }
    return true;
}

static bool proves(const Hoist *hoist, const Op *at, IntPredicate predicate, const Op *loop)
{
    return ranges_prove(editor_ranges(hoist->editor), at, predicate, for_lower(loop),
                        for_upper(loop));
}

/* If a loop does not run, its slices need not be in bounds. So one that the pad does not depend on
 * is tested first, or else, if its bounds vary, packed like the others. */
static bool sort_loops(Hoist *hoist, Op *loop)
{
    bool is_doubted = !map_has(&hoist->needed, loop) && !proves(hoist, loop, CMPI_SLT, loop);
    bool is_testable = is_invariant(hoist, for_lower(loop)) && is_invariant(hoist, for_upper(loop));
    if ((is_doubted && !is_testable && !need_loop(hoist, loop, 0)) ||
        (loop != hoist->outer && !sort_loops(hoist, op_parent(loop))))
        return false;
    if (is_doubted || map_has(&hoist->needed, loop))
        vec_push(map_has(&hoist->needed, loop) ? &hoist->packing : &hoist->doubted, loop);
    return true;
}

static bool need_amounts(Hoist *hoist)
{
    const Value *padding = pad_uniform_value(hoist->pad);
    return need_values(hoist, values_drop(op_operands(hoist->pad), 1), 0) &&
           (value_constant(padding) || need_value(hoist, padding, 0));
}

/* ---- Building ---- */

static Value *copy_of(Hoist *hoist, Value *value)
{
    Op *op = value_op(value);
    if (op && value_is_inside(value, hoist->outer) && !map_has(&hoist->copies, value)) {
        for (size_t i = 0; i < op->operand_count; i++)
            copy_of(hoist, op_operand(op, i));
        rewriter_clone(hoist->rw, op, &hoist->copies);
    }
    return mapped_value(&hoist->copies, value);
}

static Op *copy_pad(Hoist *hoist)
{
    if (!value_is_inside(pad_uniform_value(hoist->pad), hoist->pad))
        copy_of(hoist, pad_uniform_value(hoist->pad));
    return value_op(copy_of(hoist, op_result(hoist->pad, 0)));
}

/* How many steps it takes from the loop's lower bound to `end`. */
static Mixed build_steps(Rewriter *rw, Mixed end, Value *lower, Value *step)
{
    Context *context = rw->context;
    const AffineExpr *span = affine_subtract(affine_dim(context, 0), affine_dim(context, 1));
    AffineMap map = {2, 1,
                     AFFINE_EXPRS(affine_binary(AFFINE_CEIL_DIV, span, affine_symbol(context, 0)))};
    return build_folded_affine(rw, AFFINE_APPLY, map,
                               MIXED(end, mixed_value(lower), mixed_value(step)));
}

static Value *build_most_trips(Hoist *hoist, const Op *loop)
{
    Rewriter *rw = hoist->rw;
    AppliedMap ceiling;
    bool is_bounded = find_invariant_ceiling(mixed_value(for_upper(loop)), hoist->outer, &ceiling);
    assert(is_bounded);
    (void)is_bounded;
    Value *lower = copy_of(hoist, for_lower(loop)), *step = copy_of(hoist, for_step(loop));
    Mixed trips = build_steps(rw, build_ceiling(rw, ceiling), lower, step);
    if (!value_is_inside(for_upper(loop), hoist->outer) &&
        !value_is_inside(for_lower(loop), hoist->outer) &&
        proves(hoist, hoist->outer, CMPI_SLE, loop))
        return build_mixed(rw, trips);
    AffineMap map = {1, 0,
                     AFFINE_EXPRS(affine_dim(rw->context, 0), affine_constant(rw->context, 0))};
    return build_mixed(rw, build_folded_affine(rw, AFFINE_MAX, map, MIXED(trips)));
}

static const Type *stored_tile_type(const Hoist *hoist)
{
    const Type *type = op_result_type(hoist->pad);
    return hoist->transpose.count == 0
               ? type
               : type_with_shape(type, permuted(type->context, type->shape, hoist->transpose));
}

static Value *build_empty_store(Hoist *hoist)
{
    const Type *tile = stored_tile_type(hoist);
    size_t depth = hoist->packing.count, rank = depth + tile->shape.count;
    Mixed *sizes = ARENA_ARRAY(context_arena(tile->context), Mixed, rank);
    for (size_t i = 0; i < rank; i++)
        sizes[i] = i < depth ? mixed_value(build_most_trips(hoist, hoist->packing.items[i]))
                             : mixed_int(tile->shape.items[i - depth]);
    return build_tensor_empty(hoist->rw, (MixedList){sizes, rank}, tile->element);
}

/* The place of one tile in the store. The caller sets the offset for each packing loop. */
static Slice tile_slice(const Hoist *hoist, Mixed **offsets)
{
    const Type *tile = stored_tile_type(hoist);
    size_t depth = hoist->packing.count, rank = depth + tile->shape.count;
    Mixed *sizes = ARENA_ARRAY(context_arena(tile->context), Mixed, 2 * rank);
    for (size_t i = 0; i < rank; i++)
        sizes[i] = mixed_int(i < depth ? 1 : tile->shape.items[i - depth]);
    *offsets = sizes + rank;
    Slice slice = slice_at_origin(tile->context, (MixedList){sizes, rank});
    slice.offsets = (MixedList){*offsets, rank};
    return slice;
}

static Mixed build_iteration_number(Rewriter *rw, const Op *loop)
{
    return build_steps(rw, mixed_value(for_induction(loop)), for_lower(loop), for_step(loop));
}

/* Builds the packing loops from `level` inward, and returns the store with their tiles in it. */
static Value *build_filling(Hoist *hoist, size_t level, Value *store, Slice slice, Mixed *offsets)
{
    Rewriter *rw = hoist->rw;
    if (level == hoist->packing.count) {
        Value *tile = op_result(copy_pad(hoist), 0);
        if (hoist->transpose.count != 0) {
            Value *place =
                level == 0 ? store : build_extract_slice(rw, stored_tile_type(hoist), store, slice);
            tile = op_result(build_linalg_transpose(rw, tile, place, hoist->transpose), 0);
        }
        return level == 0 ? tile : build_insert_slice(rw, tile, store, slice);
    }
    const Op *old = hoist->packing.items[level];
    Value *lower = copy_of(hoist, for_lower(old)), *upper = copy_of(hoist, for_upper(old));
    Op *loop = build_for(rw, lower, upper, copy_of(hoist, for_step(old)), VALUES(store));
    Rewriter after = *rw;
    map_put(&hoist->copies, for_induction(old), for_induction(loop));
    rewriter_at_start(rw, for_body(loop));
    offsets[level] = build_iteration_number(rw, loop);
    Value *filled =
        build_filling(hoist, level + 1, values_at(for_iter_args(loop), 0), slice, offsets);
    build_yield(rw, VALUES(filled));
    *rw = after;
    return op_result(loop, 0);
}

/* NULL if no loop is in doubt. */
static Value *build_all_run(Hoist *hoist)
{
    Value *all = NULL;
    for (size_t i = 0; i < hoist->doubted.count; i++) {
        Value *lower = copy_of(hoist, for_lower(hoist->doubted.items[i]));
        Value *upper = copy_of(hoist, for_upper(hoist->doubted.items[i]));
        Value *runs = build_cmpi(hoist->rw, CMPI_SLT, lower, upper);
        all = all ? build_binary(hoist->rw, ARITH_ANDI, all, runs) : runs;
    }
    return all;
}

static Value *build_tile_store(Hoist *hoist, HoistedPad *hoisted)
{
    Rewriter *rw = hoist->rw;
    rewriter_before(rw, hoist->outer);
    Value *all_run = build_all_run(hoist), *empty = build_empty_store(hoist);
    Op *test = all_run ? build_if(rw, TYPES(empty->type), all_run, true) : NULL;
    if (test)
        rewriter_at_start(rw, if_then(test));
    Mixed *offsets;
    Slice slice = tile_slice(hoist, &offsets);
    Value *store = build_filling(hoist, 0, empty, slice, offsets);
    hoisted->pad = value_op(mapped_value(&hoist->copies, op_result(hoist->pad, 0)));
    hoisted->nest = hoist->packing.count != 0 ? value_op(store) : hoisted->pad;
    if (!value_is_used(empty) && !test)
        rewriter_erase_op(rw, value_op(empty));
    if (!test)
        return store;
    build_yield(rw, VALUES(store));
    rewriter_at_start(rw, if_else(test));
    build_yield(rw, VALUES(empty));
    return op_result(test, 0);
}

static void replace_with_stored_tile(Hoist *hoist, Value *store)
{
    Rewriter *rw = hoist->rw;
    Mixed *offsets;
    Slice slice = tile_slice(hoist, &offsets);
    rewriter_before(rw, hoist->pad);
    for (size_t i = 0; i < hoist->packing.count; i++)
        offsets[i] = build_iteration_number(rw, hoist->packing.items[i]);
    Value *tile = hoist->packing.count == 0
                      ? store
                      : build_extract_slice(rw, stored_tile_type(hoist), store, slice);
    if (hoist->transpose.count != 0)
        tile = build_transposed(rw, tile, inverse_permutation(rw->context, hoist->transpose));
    replace_with(rw, hoist->pad, tile);
}

/* ---- A pad of what the loop carries: the loop carries the padded tensor instead ---- */

static bool is_carried_by(const Value *value, const Op *loop)
{
    return value->is_argument && value_owner(value) == loop;
}

static const Use *only_use(const Value *value)
{
    return value_has_one_use(value) ? value->first_use : NULL;
}

/* If the pad is the init of an op whose result is only cut back to the pad's source, the op that
 * cuts it. What the padding comes to hold over the iterations must not matter. */
static Op *find_unpadding(const Op *pad)
{
    const Use *init = only_use(op_result(pad, 0));
    if (!init || !op_is_structured(init->op) || init->op->result_count != 1 || !tied_result(init) ||
        !only_use(tied_result(init)) || !mixed_list_is_all(pad_low(pad), 0) ||
        init->op->block != pad->block || structured_may_trap(init->op))
        return NULL;
    Op *cut = tied_result(init)->first_use->op;
    if (!op_is(cut, TENSOR_EXTRACT_SLICE) || op_result_type(cut) != op_operand(pad, 0)->type ||
        !mixed_list_is_all(op_slice(cut).offsets, 0) ||
        !mixed_list_is_all(op_slice(cut).strides, 1))
        return NULL;
    return cut;
}

/* Whether the loop yields the result of `cut`, perhaps copied back into the carried tensor. */
static bool yields_cut(const Op *loop, const Value *carried, const Op *cut)
{
    const Value *yielded = values_at(for_yielded(loop), carried->index - 1);
    const Op *copy = value_op(yielded);
    size_t uses = 0;
    FOR_EACH_USE (use, carried)
        uses++;
    if (op_is(copy, BUFFERIZATION_MATERIALIZE) || op_is(copy, LINALG_COPY))
        return uses == 2 && op_operand(copy, 0) == op_result(cut, 0) &&
               op_operand(copy, 1) == carried && value_has_one_use(yielded);
    return uses == 1 && yielded == op_result(cut, 0);
}

static bool has_sizes(const Value *tensor, MixedList sizes)
{
    for (size_t i = 0; i < sizes.count; i++) {
        Mixed size;
        if (!find_size(tensor, i, &size) || !mixed_equal(size, sizes.items[i]))
            return false;
    }
    return true;
}

static void carry_padded(Hoist *hoist, const Op *cut, Op *hoisted)
{
    Rewriter *rw = hoist->rw;
    size_t index = op_operand(hoist->pad, 0)->index - 1, added = hoist->outer->result_count;
    Op *loop = for_add_iter_args(rw, hoist->outer, op_results(hoisted));
    Op *yielded = value_op(values_at(for_yielded(loop), index));
    rewriter_set_operand(rw, for_yield(loop), added, slice_whole(cut));
    rewriter_set_operand(rw, for_yield(loop), index, values_at(for_iter_args(loop), index));
    if (yielded != cut)
        rewriter_erase_op(rw, yielded);
    replace_with(rw, hoist->pad, values_at(for_iter_args(loop), added));
    rewriter_after(rw, loop);
    Slice kept = build_whole_slice(rw, op_operand(hoisted, 0));
    Value *part = build_extract_slice(rw, op_result_type(cut), op_result(loop, added), kept);
    rewriter_replace_uses(rw, op_result(loop, index), part);
}

/* Whether what the pad depends on may run even if the loop does not. */
static bool can_speculate(const Hoist *hoist)
{
    FOR_EACH_OP (op, for_body(hoist->outer))
        if (map_has(&hoist->needed, op) && !op_is_speculatable(op))
            return proves(hoist, hoist->outer, CMPI_SLT, hoist->outer);
    return true;
}

/* Tiling computes a partial tile's sizes in the innermost loop, even those that do not vary there.
 */
static void hoist_geometry(Hoist *hoist, const Op *op)
{
    for (size_t i = op_is(op, TENSOR_EXTRACT_SLICE); i < op->operand_count; i++) {
        Op *producer = value_op(op_operand(op, i));
        if (!value_is_inside(op_operand(op, i), hoist->outer))
            continue;
        hoist_geometry(hoist, producer);
        rewriter_before(hoist->rw, hoist->outer);
        rewriter_move(hoist->rw, producer);
    }
}

static bool hoist_accumulator(Hoist *hoist, bool replaces, HoistedPad *hoisted)
{
    static const char needs[] = "to leave the loop that carries its source, this has to pad the "
                                "same part in each iteration, which one op then updates";
    Op *pad = hoist->pad;
    const Op *cut = find_unpadding(pad), *slice = value_op(op_operand(pad, 0));
    bool is_fixed = cut && op_parent(pad) == hoist->outer && hoist->transpose.count == 0;
    if (!is_fixed || (slice && !need_values(hoist, values_drop(op_operands(slice), 1), 0)) ||
        !need_amounts(hoist) || map_has(&hoist->needed, hoist->outer) || !can_speculate(hoist))
        return refuse(hoist->editor, pad, "%s", needs);
    if (slice) {
        hoist_geometry(hoist, slice);
        hoist_subsets(hoist->editor, hoist->outer);
    }
    hoist->outer = op_parent(pad);
    Value *carried = op_operand(pad, 0);
    if (!is_carried_by(carried, hoist->outer) || !yields_cut(hoist->outer, carried, cut))
        return refuse(hoist->editor, pad, "%s", needs);
    Value *initial = values_at(for_inits(hoist->outer), carried->index - 1);
    if (!has_sizes(initial, op_slice(cut).sizes))
        return refuse(hoist->editor, pad, "%s", needs);
    rewriter_before(hoist->rw, hoist->outer);
    map_put(&hoist->copies, carried, initial);
    hoisted->nest = hoisted->pad = copy_pad(hoist);
    if (replaces)
        carry_padded(hoist, cut, hoisted->pad);
    return true;
}

/* ---- Either kind ---- */

static bool hoist_either(Hoist *hoist, bool replaces, HoistedPad *hoisted)
{
    const Value *source = op_operand(hoist->pad, 0);
    const Op *slice = value_op_if(source, TENSOR_EXTRACT_SLICE);
    if (!require_plain_nest(hoist))
        return false;
    if (is_carried_by(slice ? slice_whole(slice) : source, hoist->outer))
        return hoist_accumulator(hoist, replaces, hoisted);
    if (!need_value(hoist, source, 0) || !need_amounts(hoist) ||
        !sort_loops(hoist, op_parent(hoist->pad)))
        return false;
    Value *store = build_tile_store(hoist, hoisted);
    if (replaces)
        replace_with_stored_tile(hoist, store);
    return true;
}

bool hoist_pad(LoopEditor *editor, Op *pad, Op *outer, IntList transpose, bool replaces,
               HoistedPad *hoisted)
{
    Hoist hoist = {editor, editor->rw, pad, outer, .transpose = transpose};
    bool applies = hoist_either(&hoist, replaces, hoisted);
    map_free(&hoist.needed);
    map_free(&hoist.copies);
    vec_free(&hoist.packing);
    vec_free(&hoist.doubted);
    return applies;
}
