/* The tiles of the Winograd transforms. The loops run along the filter, or else along the operand
 * in the Winograd domain. Two of them run over one matrix. */
#include "dialect/affine/index_math.h"
#include "dialect/linalg/tiles.h"
#include "dialect/tensor/tensor.h"

static bool is_output_transform(const Op *op)
{
    return op_is(op, LINALG_WINOGRAD_OUTPUT_TRANSFORM);
}

static bool is_input_transform(const Op *op)
{
    return op_is(op, LINALG_WINOGRAD_INPUT_TRANSFORM);
}

static bool is_filter_transform(const Op *op)
{
    return op_is(op, LINALG_WINOGRAD_FILTER_TRANSFORM);
}

static Value *iterated(const Op *op)
{
    return op_operand(op, is_input_transform(op) ? 1 : 0);
}

static size_t loop_count(const Op *op)
{
    return iterated(op)->type->shape.count;
}

static int64_t static_range(const Op *op, size_t loop)
{
    return iterated(op)->type->shape.items[loop];
}

static MixedList build_domain(Rewriter *rw, const Op *op)
{
    return build_shaped_sizes(rw, iterated(op));
}

static size_t first_matrix_loop(const Op *op)
{
    return is_filter_transform(op) ? 1 : 0;
}

static const char *find_obstacle(const Op *op, const Cut *cuts)
{
    size_t first = first_matrix_loop(op);
    return cuts[first].is_whole && cuts[first + 1].is_whole
               ? NULL
               : "the height and the width of each small matrix are transformed as a whole";
}

/* The loops are F, H, W and C, and the result is H' x W' x C x F. */
static Slice transformed_filter_slice(Rewriter *rw, const Op *op, Tile tile)
{
    Mixed *offsets = new_indices(rw->context, 4), *sizes = new_indices(rw->context, 4);
    for (size_t axis = 0; axis < 2; axis++)
        sizes[axis] = mixed_int(static_range(op, 1 + axis) == 1 ? 1 : winograd_sizes(op).inputs);
    offsets[2] = tile.offsets.items[3];
    sizes[2] = tile.sizes.items[3];
    offsets[3] = tile.offsets.items[0];
    sizes[3] = tile.sizes.items[0];
    return dense_slice(rw->context, (MixedList){offsets, 4}, (MixedList){sizes, 4});
}

static Mixed build_scaled(Rewriter *rw, Mixed count, int64_t factor, int64_t extra)
{
    Context *context = rw->context;
    const AffineExpr *expr =
        affine_binary(AFFINE_MUL, affine_dim(context, 0), affine_constant(context, factor));
    return index_apply(rw, affine_binary(AFFINE_ADD, expr, affine_constant(context, extra)), 1,
                       MIXED(count));
}

/* An image is N x H x W x C, and the loops end with the tiles down, the tiles across, N and C. */
static Slice image_slice(Rewriter *rw, const Op *op, Tile tile)
{
    WinogradSizes form = winograd_sizes(op);
    int64_t overlap = is_output_transform(op) ? 0 : form.filter - 1;
    Mixed *offsets = new_indices(rw->context, 4), *sizes = new_indices(rw->context, 4);
    for (size_t axis = 0; axis < 2; axis++)
        offsets[1 + axis] = build_scaled(rw, tile.offsets.items[2 + axis],
                                         static_range(op, axis) == 1 ? 1 : form.outputs, 0);
    for (size_t axis = 0; axis < 2; axis++) {
        sizes[1 + axis] = tile.sizes.items[2 + axis];
        if (static_range(op, axis) != 1)
            sizes[1 + axis] = build_scaled(rw, sizes[1 + axis], form.outputs, overlap);
    }
    offsets[0] = tile.offsets.items[4];
    sizes[0] = tile.sizes.items[4];
    offsets[3] = tile.offsets.items[5];
    sizes[3] = tile.sizes.items[5];
    return dense_slice(rw->context, (MixedList){offsets, 4}, (MixedList){sizes, 4});
}

/* A tile size above the range gives an affine.min, but the op needs a matrix of constant size. */
static Tile with_static_matrix(Context *context, const Op *op, Tile tile)
{
    Mixed *sizes =
        arena_copy(context_arena(context), tile.sizes.items, tile.sizes.count * sizeof *sizes);
    for (size_t loop = first_matrix_loop(op); loop < first_matrix_loop(op) + 2; loop++)
        if (static_range(op, loop) != DYNAMIC)
            sizes[loop] = mixed_int(static_range(op, loop));
    tile.sizes.items = sizes;
    return tile;
}

static Slice result_slice(Rewriter *rw, const Op *op, size_t result, Tile tile)
{
    tile = with_static_matrix(rw->context, op, tile);
    if (is_filter_transform(op))
        return transformed_filter_slice(rw, op, tile);
    return is_output_transform(op) ? image_slice(rw, op, tile)
                                   : tile_is_result_slice(rw, op, result, tile);
}

static TiledOp build_tile(Rewriter *rw, const Op *op, Values inits, Tile tile)
{
    tile = with_static_matrix(rw->context, op, tile);
    Slice read =
        is_input_transform(op) ? image_slice(rw, op, tile) : tile_is_result_slice(rw, op, 0, tile);
    Value *source = build_tile_of(rw, op_operand(op, 0), read);
    Value *dest = build_tile_of(rw, values_at(inits, 0), result_slice(rw, op, 0, tile));
    return clone_on_operands(rw, op, VALUES(source, dest));
}

const Tiling winograd_tiling = {
    .loop_count = loop_count,
    .static_range = static_range,
    .build_domain = build_domain,
    .obstacle = find_obstacle,
    .build_tile = build_tile,
    .result_slice = result_slice,
};
