/* Unrolling and jamming an affine.for, whose bounds and counters have to stay affine. */
#include "analysis/integers/model.h"
#include "dialect/affine/affine.h"
#include "dialect/scf/scf.h"
#include "ir/affine_maps.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/loops/jam.h"
#include "rewrites/loops/loops.h"

/* Both bounds of a loop, over one list of operands. */
typedef struct AffineRange {
    const AffineExpr *lower, *upper;
    uint32_t dim_count, symbol_count;
    ValueVec operands; /* In the context's arena. */
} AffineRange;

static const AffineExpr *renumbered(AppliedMap bound, size_t first_dim, size_t first_symbol)
{
    Context *context = bound.map.results.items[0]->context;
    size_t dims = bound.map.dim_count, count = bound.operands.count;
    const AffineExpr **leaves = ARENA_ARRAY(context_arena(context), const AffineExpr *, count);
    for (size_t i = 0; i < count; i++)
        leaves[i] = i < dims ? affine_dim(context, first_dim + i)
                             : affine_symbol(context, first_symbol + i - dims);
    return affine_substitute(bound.map.results.items[0], (AffineExprList){leaves, dims},
                             (AffineExprList){leaves + dims, count - dims});
}

static AffineRange range_of(const Op *loop)
{
    AppliedMap bounds[2] = {affine_lower_bound(loop, 0), affine_upper_bound(loop, 0)};
    AffineMap lower = bounds[0].map, upper = bounds[1].map;
    AffineRange range = {renumbered(bounds[0], 0, 0),
                         renumbered(bounds[1], lower.dim_count, lower.symbol_count),
                         lower.dim_count + upper.dim_count,
                         lower.symbol_count + upper.symbol_count,
                         {0}};
    for (int are_symbols = 0; are_symbols < 2; are_symbols++)
        for (size_t side = 0; side < COUNT_OF(bounds); side++)
            for (size_t i = 0; i < bounds[side].operands.count; i++)
                if ((i >= bounds[side].map.dim_count) == are_symbols)
                    vec_push_in(context_arena(op_context(loop)), &range.operands,
                                values_at(bounds[side].operands, i));
    return range;
}

static AffineMap simplified(const AffineRange *range, AffineExprList results, ValueVec *operands)
{
    values_append(operands, VALUES_IN(range->operands));
    return affine_compose(range->lower->context,
                          (AffineMap){range->dim_count, range->symbol_count, results}, operands);
}

static void set_bound(Rewriter *rw, Op *loop, bool is_upper, const AffineRange *range,
                      AffineExprList results)
{
    ValueVec operands = {0};
    AffineMap map = simplified(range, results, &operands);
    rewriter_set_attr(rw, loop, is_upper ? "upperBoundMap" : "lowerBoundMap",
                      attr_affine_map(rw->context, map));
    rewriter_splice_operands(rw, loop, is_upper ? "upperBoundOperands" : "lowerBoundOperands",
                             VALUES_IN(operands));
    vec_free(&operands);
}

static const AffineExpr *trips_of(const Op *loop, const AffineRange *range)
{
    return affine_binary(AFFINE_CEIL_DIV, affine_subtract(range->upper, range->lower),
                         affine_constant(op_context(loop), op_int_attr(loop, "step")));
}

/* DYNAMIC if it is no constant. */
static int64_t constant_trips_of(const Op *loop)
{
    AffineRange range = range_of(loop);
    ValueVec operands = {0};
    const AffineExpr *trips =
        simplified(&range, AFFINE_EXPRS(trips_of(loop, &range)), &operands).results.items[0];
    vec_free(&operands);
    return trips->kind == AFFINE_CONSTANT ? MAX(trips->value, 0) : DYNAMIC;
}

static void promote_if_once(Rewriter *rw, Op *loop)
{
    AppliedMap lower = affine_lower_bound(loop, 0);
    if (lower.map.results.count != 1 || constant_trips_of(loop) != 1)
        return;
    ValueVec arguments = {0};
    rewriter_before(rw, loop);
    Mixed first = build_folded_affine(rw, AFFINE_APPLY, lower.map, mixed_list_of(lower.operands));
    vec_push(&arguments, build_mixed(rw, first));
    values_append(&arguments, op_named_operands(loop, "inits"));
    replace_op_with_block(rw, loop, op_body(loop, 0), VALUES_IN(arguments));
    vec_free(&arguments);
}

static bool is_ordered(LoopEditor *editor, const Op *loop, const AffineRange *range)
{
    Model model = model_at(editor_ranges(editor), loop);
    IndexExpr span = {NULL, affine_subtract(range->upper, range->lower), VALUES_IN(range->operands),
                      range->dim_count};
    bool holds = model_proves_at_most(
        &model, linear_constant(0),
        model_index(&model, index_subexpression(span, span.expr), ITERATION_SHARED));
    model_free(&model);
    return holds;
}

/* Moves the iterations that fill no group of `stride` into a copy of the loop. */
static void split_off_rest(LoopEditor *editor, Op *loop, int64_t factor, int64_t stride)
{
    Rewriter *rw = editor->rw;
    AffineRange range = range_of(loop);
    const AffineExpr *groups = affine_binary(AFFINE_FLOOR_DIV, trips_of(loop, &range),
                                             affine_constant(rw->context, factor));
    const AffineExpr *ends[] = {
        affine_binary(AFFINE_ADD, range.lower,
                      affine_binary(AFFINE_MUL, groups, affine_constant(rw->context, stride))),
        range.lower};
    /* If the bounds are reversed, the groups end before the loop starts. */
    size_t start_count = is_ordered(editor, loop, &range) ? 1 : 2;
    rewriter_after(rw, loop);
    Op *rest = rewriter_clone(rw, loop, NULL);
    for (size_t i = 0; i < loop->result_count; i++)
        rewriter_replace_uses(rw, op_result(loop, i), op_result(rest, i));
    rewriter_splice_operands(rw, rest, "inits", op_results(loop));
    set_bound(rw, rest, false, &range, (AffineExprList){ends, start_count});
    set_bound(rw, loop, true, &range, (AffineExprList){ends, 1});
    promote_if_once(rw, rest);
}

static bool unroll(LoopEditor *editor, Op *loop, uint64_t factor, bool jams)
{
    Rewriter *rw = editor->rw;
    if (affine_lower_bound(loop, 0).map.results.count != 1 ||
        affine_upper_bound(loop, 0).map.results.count != 1)
        return refuse(editor, loop, "a bound of this loop is a minimum or a maximum");
    int64_t trips = constant_trips_of(loop), stride;
    int64_t size = trips == DYNAMIC ? (int64_t)factor : MIN((int64_t)factor, trips);
    if (size > 1 && op_body(loop, 0)->first->next) {
        if (!checked_multiply(op_int_attr(loop, "step"), size, &stride))
            return refuse(editor, loop, "the step of this loop would overflow");
        if ((jams && !jam_is_legal(editor, loop, (uint64_t)size, NULL)) ||
            !spend_on_copies(editor, loop, (uint64_t)size))
            return false;
        keep_as_written(editor, loop, loop);
        if (trips == DYNAMIC || trips % size != 0)
            split_off_rest(editor, loop, size, stride);
        if (jams)
            jam_copies(rw, loop, (size_t)size, NULL);
        else
            repeat_loop_body(rw, loop, (uint64_t)size);
        rewriter_set_attr(rw, loop, "step", attr_index(rw->context, stride));
    }
    promote_if_once(rw, loop);
    return true;
}

bool affine_loop_unroll(LoopEditor *editor, Op *loop, uint64_t factor)
{
    return unroll(editor, loop, factor, false);
}

bool affine_loop_jam(LoopEditor *editor, Op *loop, uint64_t factor)
{
    bool has_inner_loop = false;
    FOR_EACH_OP (op, for_body(loop))
        has_inner_loop |= is_jammed_with(op, loop);
    return unroll(editor, loop, factor, has_inner_loop);
}
