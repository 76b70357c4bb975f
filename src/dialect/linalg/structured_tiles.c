/* The tile of a structured op is the same op, with the same maps, on a slice of each operand. */
#include "dialect/affine/index_math.h"
#include "dialect/arith/arith.h"
#include "dialect/linalg/hooks.h"
#include "dialect/linalg/tiles.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"

bool has_slices(const Type *type)
{
    if (type->kind != TYPE_MEMREF)
        return type->kind == TYPE_TENSOR;
    int64_t offset, *strides = xcalloc(type->shape.count + 1, sizeof *strides);
    bool is_strided = memref_strides(type, strides, &offset);
    free(strides);
    return is_strided;
}

Value *build_tile_of(Rewriter *rw, Value *whole, Slice slice)
{
    if (type_is_tensor(whole->type))
        return build_extract_slice(rw, NULL, whole, slice);
    return build_slice(rw, MEMREF_SUBVIEW, subview_type(whole->type, slice), whole, slice);
}

TiledOp clone_on_operands(Rewriter *rw, const Op *op, Values operands)
{
    Op *copy = rewriter_clone(rw, op, NULL);
    for (size_t i = 0; i < operands.count; i++)
        rewriter_set_operand(rw, copy, i, values_at(operands, i));
    for (size_t i = 0; i < copy->result_count; i++)
        rewriter_set_type(rw, op_result(copy, i), tied_init(op_result(copy, i))->value->type);
    return (TiledOp){copy, op_results(copy)};
}

/* ---- Which subscripts can be tiled ----
 *
 * The tile counts from 0 again, so its slice has to make up for the offset o. That works for a
 * subscript f if f(o + i) - f(i) is the same for every i in the tile, and is not negative. */

/* Whether a subscript never falls as a counter grows. */
static bool is_monotonic(const AffineExpr *expr)
{
    if (!expr->has_dim || expr->kind == AFFINE_DIM)
        return true;
    if (expr->kind == AFFINE_ADD)
        return is_monotonic(expr->left) && is_monotonic(expr->right);
    return expr->kind != AFFINE_MOD && expr->right->value > 0 && is_monotonic(expr->left);
}

/* Bounds the subscript while each counter is below its size. Fails if it cannot. */
static bool find_highest(const AffineExpr *expr, const Cut *cuts, int64_t *highest)
{
    int64_t left, right;
    if (expr->kind == AFFINE_CONSTANT) {
        *highest = expr->value;
        return true;
    }
    if (expr->kind == AFFINE_DIM)
        return cuts[expr->value].longest != DYNAMIC &&
               checked_subtract(cuts[expr->value].longest, 1, highest);
    if (!expr->left || !find_highest(expr->left, cuts, &left) ||
        !find_highest(expr->right, cuts, &right))
        return false;
    if (expr->kind == AFFINE_ADD)
        return checked_add(left, right, highest);
    if (right <= 0)
        return false;
    if (expr->kind == AFFINE_MUL)
        return checked_multiply(left, right, highest);
    *highest = expr->kind == AFFINE_FLOOR_DIV  ? floor_divide(left, right)
               : expr->kind == AFFINE_CEIL_DIV ? ceil_divide(left, right)
               : is_monotonic(expr->left)      ? MIN(left, right - 1)
                                               : right - 1;
    return true;
}

/* Whether the dividend stays within one aligned run of `step` numbers, inside which a quotient by a
 * multiple of `step` does not change and a remainder does not wrap. */
static bool stays_within_run(const AffineExpr *dividend, const Cut *cuts, size_t loop_count,
                             int64_t step)
{
    int64_t lowest, highest;
    const int64_t *origin = ARENA_ARRAY(context_arena(dividend->context), int64_t, loop_count);
    return is_monotonic(dividend) &&
           affine_evaluate(dividend, (IntList){origin, loop_count}, &lowest) && lowest >= 0 &&
           find_highest(dividend, cuts, &highest) && highest < step;
}

/* Finds a number that divides each f(o + i) - f(i), if f can be tiled. */
static bool find_shift(const AffineExpr *expr, const Cut *cuts, size_t loop_count, int64_t *step)
{
    int64_t left, right;
    if (!expr->has_dim || expr->kind == AFFINE_DIM) {
        *step = expr->has_dim ? cuts[expr->value].alignment : 0;
        return true;
    }
    if (!find_shift(expr->left, cuts, loop_count, &left) ||
        !find_shift(expr->right, cuts, loop_count, &right))
        return false;
    int64_t constant = expr->right->value;
    if (expr->kind == AFFINE_ADD || left == 0) {
        *step = (int64_t)greatest_common_divisor((uint64_t)left, (uint64_t)right);
        return true;
    }
    if (constant <= 0)
        return false;
    if (expr->kind == AFFINE_MUL)
        return checked_multiply(left, constant, step);
    if (left % constant == 0) {
        *step = expr->kind == AFFINE_MOD ? 0 : left / constant;
        return true;
    }
    *step = 1;
    return expr->kind != AFFINE_CEIL_DIV &&
           stays_within_run(expr->left, cuts, loop_count,
                            (int64_t)greatest_common_divisor((uint64_t)left, (uint64_t)constant));
}

static const char *find_obstacle(const Op *op, const Cut *cuts)
{
    Context *context = op_context(op);
    AttrList maps = structured_maps(op);
    for (size_t i = 0; i < maps.count; i++) {
        AffineMap map = attr_map(maps.items[i]);
        int64_t step;
        if (map.results.count != 0 && !has_slices(op_operand(op, i)->type))
            return arena_format(context_arena(context),
                                "operand #%zu is neither a tensor nor a memref with strides", i);
        for (size_t dim = 0; dim < map.results.count; dim++)
            if (!find_shift(map.results.items[dim], cuts, map.dim_count, &step))
                return arena_format(context_arena(context),
                                    "subscript #%zu of operand #%zu does not move forward in step "
                                    "with such tiles, so they would use the wrong elements",
                                    dim, i);
    }
    return NULL;
}

/* ---- Slices ---- */

/* What the tile's ops use is computed among them, which is where MLIR has it. */
static Mixed computed_here(Rewriter *rw, Mixed index)
{
    if (!index.value || !value_op_if(index.value, AFFINE_APPLY))
        return mixed_folded(index);
    return index_apply(rw, affine_dim(rw->context, 0), 1, MIXED(index));
}

/* Whether the subscript is highest in the last iteration of each tile. */
static bool peaks_at_end(const AffineExpr *subscript, Tile tile)
{
    if (is_monotonic(subscript))
        return true;
    int64_t *last = ARENA_ARRAY(context_arena(subscript->context), int64_t, tile.sizes.count);
    for (size_t i = 0; i < tile.sizes.count; i++) {
        if (!affine_uses_dim(subscript, i))
            continue;
        if (!mixed_constant(tile.sizes.items[i], &last[i]))
            return false;
        last[i]--;
    }
    int64_t highest, at_end;
    return find_highest(subscript, tile.cuts, &highest) &&
           affine_evaluate(subscript, (IntList){last, tile.sizes.count}, &at_end) &&
           at_end == highest;
}

static Mixed build_start(Rewriter *rw, const AffineExpr *subscript, Tile tile)
{
    size_t count = tile.offsets.count;
    int64_t at_origin;
    const int64_t *origin = ARENA_ARRAY(context_arena(rw->context), int64_t, count);
    if (affine_evaluate(subscript, (IntList){origin, count}, &at_origin))
        subscript = affine_subtract(subscript, affine_constant(rw->context, at_origin));
    return index_apply(rw, subscript, count, tile.offsets);
}

/* One more than the subscript in the tile's last iteration. */
static Mixed build_extent(Rewriter *rw, const AffineExpr *subscript, Tile tile)
{
    size_t count = tile.sizes.count;
    const AffineExpr *one = affine_constant(rw->context, 1);
    const AffineExpr **last = ARENA_ARRAY(context_arena(rw->context), const AffineExpr *, count);
    for (size_t i = 0; i < count; i++)
        last[i] = affine_subtract(affine_dim(rw->context, i), one);
    subscript = affine_substitute(subscript, (AffineExprList){last, count}, (AffineExprList){0});
    Mixed extent = index_apply(rw, affine_binary(AFFINE_ADD, subscript, one), count, tile.sizes);
    return extent.value || extent.constant >= 0 ? extent : mixed_int(0);
}

static Slice operand_slice(Rewriter *rw, Value *whole, AffineMap map, Tile tile)
{
    size_t rank = map.results.count;
    Mixed *offsets = new_indices(rw->context, rank), *sizes = new_indices(rw->context, rank);
    for (size_t i = 0; i < rank; i++) {
        const AffineExpr *subscript = map.results.items[i];
        if (subscript->kind == AFFINE_DIM) {
            offsets[i] = computed_here(rw, tile.offsets.items[subscript->value]);
            sizes[i] = computed_here(rw, tile.sizes.items[subscript->value]);
        } else if (!subscript->has_dim) {
            sizes[i] = build_shaped_size(rw, whole, i);
        } else {
            offsets[i] = build_start(rw, subscript, tile);
            sizes[i] = peaks_at_end(subscript, tile)
                           ? build_extent(rw, subscript, tile)
                           : index_subtract(rw, build_shaped_size(rw, whole, i), offsets[i]);
        }
    }
    return dense_slice(rw->context, (MixedList){offsets, rank}, (MixedList){sizes, rank});
}

static bool uses_counters(AffineMap map)
{
    for (size_t i = 0; i < map.results.count; i++)
        if (map.results.items[i]->has_dim)
            return true;
    return false;
}

void build_operand_tiles(Rewriter *rw, const Op *op, Values inits, Tile tile, ValueVec *parts)
{
    size_t first = parts->count, input_count = structured_inputs(op).count;
    values_append(parts, structured_inputs(op));
    values_append(parts, inits);
    Value **operands = parts->items + first;
    size_t count = parts->count - first;
    Slice **slices = ARENA_ARRAY(context_arena(rw->context), Slice *, count);
    for (size_t i = 0; i < count; i++) {
        AffineMap map = structured_map(op, i);
        /* Bufferization pairs the slice of an init with the insertion of the result. */
        if (!uses_counters(map) && (i < input_count || !type_is_tensor(operands[i]->type)))
            continue;
        slices[i] = ARENA_NEW(context_arena(rw->context), Slice);
        *slices[i] = operand_slice(rw, operands[i], map, tile);
    }
    for (size_t i = 0; i < count; i++)
        if (slices[i])
            operands[i] = build_tile_of(rw, operands[i], *slices[i]);
}

/* ---- Counters ---- */

/* Builds a linalg.index for each loop that the expression uses, unless `index` gives it. */
static Value *build_counter(Rewriter *rw, const Op *index, const AffineExpr *expr,
                            MixedList offsets)
{
    size_t loop_count = structured_loop_count(op_parent(index));
    Mixed *operands = new_indices(rw->context, loop_count + offsets.count);
    for (size_t i = 0; i < loop_count; i++)
        if (affine_uses_dim(expr, i))
            operands[i] = mixed_value(build_linalg_index(rw, i));
    for (size_t i = 0; i < offsets.count; i++)
        operands[loop_count + i] = offsets.items[i];
    size_t count = loop_count + offsets.count;
    return build_mixed(rw, index_apply(rw, expr, count, (MixedList){operands, count}));
}

void remap_counters(Rewriter *rw, const Op *op, AffineExprList counters, MixedList offsets)
{
    Rewriter inside = *rw;
    FOR_EACH_OP_SAFE (index, structured_body(op)) {
        if (!op_is(index, LINALG_INDEX))
            continue;
        rewriter_before(&inside, index);
        Value *counter =
            build_counter(&inside, index, counters.items[op_int_attr(index, "dim")], offsets);
        rewriter_replace_op(&inside, index, VALUES(counter));
    }
}

void shift_counters(Rewriter *rw, const Op *op, MixedList offsets)
{
    if (!structured_uses_counters(op))
        return;
    Context *context = rw->context;
    size_t count = offsets.count;
    const AffineExpr **sums = ARENA_ARRAY(context_arena(context), const AffineExpr *, count);
    for (size_t i = 0; i < count; i++)
        sums[i] = affine_binary(AFFINE_ADD, affine_dim(context, i), affine_dim(context, count + i));
    remap_counters(rw, op, (AffineExprList){sums, count}, offsets);
}

/* ---- The interface ---- */

static TiledOp build_tile(Rewriter *rw, const Op *op, Values inits, Tile tile)
{
    ValueVec parts = {0};
    build_operand_tiles(rw, op, inits, tile, &parts);
    TiledOp tiled = clone_on_operands(rw, op, VALUES_IN(parts));
    shift_counters(rw, tiled.op, tile.offsets);
    vec_free(&parts);
    return tiled;
}

static Slice result_slice(Rewriter *rw, const Op *op, size_t result, Tile tile)
{
    const Use *init = tied_init(op_result(op, result));
    return operand_slice(rw, init->value, structured_map(op, use_index(init)), tile);
}

static bool result_loops(const Op *op, size_t result, IntList *loops)
{
    AffineMap map = structured_map(op, use_index(tied_init(op_result(op, result))));
    if (!affine_map_is_projected_permutation(map))
        return false;
    *loops = affine_map_dims(op_context(op), map);
    return true;
}

const Tiling structured_tiling = {
    .loop_count = structured_loop_count,
    .static_range = structured_static_range,
    .build_domain = build_loop_ranges,
    .iterator = structured_iterator,
    .build_point = linalg_build_point,
    .obstacle = find_obstacle,
    .build_tile = build_tile,
    .result_slice = result_slice,
    .result_loops = result_loops,
};
