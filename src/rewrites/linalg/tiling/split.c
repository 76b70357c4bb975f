#include "rewrites/linalg/tiling/split.h"

#include "dialect/affine/index_math.h"
#include "dialect/linalg/tiles.h"
#include "dialect/tensor/tensor.h"
#include "rewrites/linalg/legality.h"
#include "rewrites/linalg/tiling/nest.h"

/* Builds the op for a run of one loop, and updates `inits` with its results. */
static Op *build_part(const TileNest *nest, size_t loop, Mixed offset, Mixed size, Cut cut,
                      ValueVec *inits)
{
    Rewriter *rw = nest->editor->rw;
    size_t rank = nest->rank;
    Mixed *offsets = new_indices(rw->context, rank);
    Mixed *sizes = arena_copy(context_arena(rw->context), nest->domain.items, rank * sizeof *sizes);
    offsets[loop] = offset;
    sizes[loop] = size;
    nest->cuts[loop] = cut;
    Tile tile = {{offsets, rank}, {sizes, rank}, nest->cuts};
    TiledOp part = nest->tiling->build_tile(rw, nest->op, VALUES_IN(*inits), tile);
    if (nest->reorders)
        drop_combiner_flags(rw, part.op);
    for (size_t i = 0; i < part.results.count; i++) {
        Slice place = nest->tiling->result_slice(rw, nest->op, i, tile);
        inits->items[i] =
            build_insert_slice(rw, values_at(part.results, i), inits->items[i], place);
    }
    return part.op;
}

bool split_structured(LoopEditor *editor, Op *op, size_t loop, Mixed point, SplitParts *parts)
{
    Rewriter *rw = editor->rw;
    int64_t length, range = structured_static_range(op, loop);
    if (!require_size_at(editor, op, point))
        return false;
    bool is_constant = mixed_constant(point, &length);
    *parts = (SplitParts){.first = op};
    if (is_constant && range != DYNAMIC && length >= range)
        return true;
    Cut head = {0, is_constant ? length : range, false};
    Cut tail = {is_constant ? length : 1, is_constant && range != DYNAMIC ? range - length : range,
                false};
    TileNest nest;
    if (!plan_nest(editor, op, (TilingOptions){0}, &nest))
        return false;
    nest.cuts[loop] = tail;
    if (!require_tiles(editor, op, nest.cuts) || !require_tile_order(&nest))
        return false;

    measure_nest(&nest);
    point = index_min(rw, point, nest.domain.items[loop]);
    Mixed rest = index_subtract(rw, nest.domain.items[loop], point);
    if (mixed_is(rest, 0))
        return true;
    ValueVec inits = {0};
    values_append(&inits, op_inits(op));
    parts->first = build_part(&nest, loop, mixed_int(0), point, head, &inits);
    parts->second = build_part(&nest, loop, point, rest, tail, &inits);
    rewriter_replace_op(rw, op, values_of(inits.items, op->result_count));
    vec_free(&inits);
    return true;
}

/* ---- Sizes ---- */

TwoSizes build_two_sizes(Rewriter *rw, Mixed range, int64_t target, int64_t divisor)
{
    Mixed unit = mixed_int(divisor);
    /* A range below the divisor must not give tiles of size 0. */
    Mixed units = index_max(rw, index_of_symbols(rw, AFFINE_FLOOR_DIV, range, unit), mixed_int(1));
    Mixed tiles =
        index_of_symbols(rw, AFFINE_CEIL_DIV, units, mixed_int(ceil_divide(target, divisor)));
    TwoSizes sizes;
    sizes.low = index_of_symbols(rw, AFFINE_MUL,
                                 index_of_symbols(rw, AFFINE_FLOOR_DIV, units, tiles), unit);
    sizes.high = index_of_symbols(rw, AFFINE_ADD, sizes.low, unit);
    Mixed low_tiles = index_subtract(rw, tiles, index_of_symbols(rw, AFFINE_MOD, units, tiles));
    sizes.split = index_of_symbols(rw, AFFINE_MUL, sizes.low, low_tiles);
    return sizes;
}

static int64_t power_of_two_below(int64_t number)
{
    int64_t power = 0;
    for (int64_t next = 1; next < number && power < INT64_MAX / 4; next *= 2)
        power = next;
    return power;
}

void build_falling_sizes(Rewriter *rw, Mixed range, int64_t target, MixedVec *sizes,
                         MixedVec *chunks)
{
    for (int64_t size = target; size != 0; size = power_of_two_below(size)) {
        Mixed tiles = index_of_symbols(rw, AFFINE_FLOOR_DIV, range, mixed_int(size));
        if (size == target || !mixed_is(tiles, 0)) {
            vec_push(sizes, mixed_int(size));
            vec_push(chunks, tiles);
        }
        range = index_of_symbols(rw, AFFINE_MOD, range, mixed_int(size));
    }
    for (size_t i = 0; i < chunks->count; i++)
        chunks->items[i] = index_of_symbols(rw, AFFINE_MUL, sizes->items[i], chunks->items[i]);
}
