/* The tiles of linalg.pack and linalg.unpack. Both have a loop for each dimension of the plain
 * tensor, which runs along the result. To tell them apart, the op's own tiles are blocks here. */
#include "dialect/affine/index_math.h"
#include "dialect/arith/arith.h"
#include "dialect/linalg/tiles.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"
#include "ir/permutation.h"

static size_t plain_rank(const Op *op)
{
    return op_operand(op, op_is(op, LINALG_PACK) ? 0 : 1)->type->shape.count;
}

static int64_t static_range(const Op *op, size_t loop)
{
    return op_result_type(op)->shape.items[loop];
}

static MixedList build_domain(Rewriter *rw, const Op *op)
{
    return (MixedList){build_shaped_sizes(rw, op_operand(op, 1)).items, plain_rank(op)};
}

/* The size of the blocks along a plain dimension, or NULL if it has none. */
static const Mixed *block_size(Packing packing, size_t dim)
{
    for (size_t i = 0; i < packing.tiled.count; i++)
        if ((size_t)packing.tiled.items[i] == dim)
            return &packing.tiles.items[i];
    return NULL;
}

/* A slice of the packed tensor that has whole blocks, given its outer dimensions. */
static Slice slice_of_blocks(Context *context, MixedList offsets, MixedList sizes, MixedList blocks)
{
    size_t rank = sizes.count + blocks.count;
    Mixed *starts = new_indices(context, rank), *extents = new_indices(context, rank);
    for (size_t i = 0; i < sizes.count; i++) {
        starts[i] = offsets.items[i];
        extents[i] = sizes.items[i];
    }
    for (size_t i = 0; i < blocks.count; i++)
        extents[sizes.count + i] = blocks.items[i];
    return dense_slice(context, (MixedList){starts, rank}, (MixedList){extents, rank});
}

/* ---- linalg.pack ---- */

static Slice packed_slice(Rewriter *rw, Value *packed, Tile tile)
{
    MixedList sizes = build_shaped_sizes(rw, packed);
    MixedList blocks = {sizes.items + tile.sizes.count, sizes.count - tile.sizes.count};
    return slice_of_blocks(rw->context, tile.offsets, tile.sizes, blocks);
}

static TiledOp build_pack_tile(Rewriter *rw, const Op *op, Values inits, Tile tile)
{
    Packing packing = op_packing(op);
    size_t rank = plain_rank(op);
    IntList loops = inverse_permutation(rw->context, packing.outer);
    MixedList whole = build_shaped_sizes(rw, packing.plain);
    Mixed *offsets = new_indices(rw->context, rank), *sizes = new_indices(rw->context, rank);
    for (size_t i = 0; i < rank; i++) {
        const Mixed *block = block_size(packing, i);
        offsets[i] = tile.offsets.items[loops.items[i]];
        sizes[i] = tile.sizes.items[loops.items[i]];
        if (block) {
            offsets[i] = index_binary(rw, AFFINE_MUL, offsets[i], *block);
            sizes[i] = index_binary(rw, AFFINE_MUL, sizes[i], *block);
        }
        if (op_padding_value(op))
            sizes[i] = index_min(rw, sizes[i], index_subtract(rw, whole.items[i], offsets[i]));
    }
    Slice read = dense_slice(rw->context, (MixedList){offsets, rank}, (MixedList){sizes, rank});
    Value *source = build_tile_of(rw, packing.plain, read);
    Value *dest = values_at(inits, 0);
    dest = build_tile_of(rw, dest, packed_slice(rw, dest, tile));
    return clone_on_operands(rw, op, VALUES(source, dest));
}

static Slice pack_result_slice(Rewriter *rw, const Op *op, size_t result, Tile tile)
{
    (void)result;
    return packed_slice(rw, op_operand(op, 1), tile);
}

const Tiling pack_tiling = {
    .loop_count = plain_rank,
    .static_range = static_range,
    .build_domain = build_domain,
    .build_tile = build_pack_tile,
    .result_slice = pack_result_slice,
    .result_loops = loops_are_leading_dimensions,
};

/* ---- linalg.unpack ---- */

/* The blocks that a tile touches, along one dimension. */
typedef struct BlockRun {
    Mixed first, count;
    Mixed skipped;  /* The elements of the first block that come before the tile. */
    Mixed unpacked; /* How many elements to unpack. */
    bool is_aligned;
} BlockRun;

static BlockRun find_blocks(Rewriter *rw, Mixed offset, Mixed size, Cut cut, const Mixed *block)
{
    if (!block)
        return (BlockRun){offset, size, mixed_int(0), size, true};
    int64_t length;
    BlockRun run = {.first = index_binary(rw, AFFINE_FLOOR_DIV, offset, *block), .unpacked = size};
    run.is_aligned = mixed_constant(*block, &length) && length > 0 && cut.longest != DYNAMIC &&
                     cut.alignment % length == 0 &&
                     (cut.longest % length == 0 || (size.value && cut.longest < length));
    if (run.is_aligned) {
        run.count =
            cut.longest <= length ? mixed_int(1) : index_binary(rw, AFFINE_CEIL_DIV, size, *block);
        return run;
    }
    run.skipped = index_binary(rw, AFFINE_MOD, offset, *block);
    Mixed last = index_subtract(rw, index_binary(rw, AFFINE_ADD, offset, size), mixed_int(1));
    last = index_binary(rw, AFFINE_FLOOR_DIV, last, *block);
    run.count = index_binary(rw, AFFINE_ADD, index_subtract(rw, last, run.first), mixed_int(1));
    Value *count = build_mixed(rw, run.count);
    run.unpacked =
        mixed_value(folded(rw, build_binary(rw, ARITH_MULI, count, build_mixed(rw, *block))));
    return run;
}

/* A tile that starts or ends inside a block unpacks whole blocks into a new tensor, and takes its
 * part of that. */
static TiledOp build_unpack_tile(Rewriter *rw, const Op *op, Values inits, Tile tile)
{
    Context *context = rw->context;
    Packing packing = op_packing(op);
    size_t rank = plain_rank(op);
    Mixed *firsts = new_indices(context, rank), *counts = new_indices(context, rank);
    Mixed *skipped = new_indices(context, rank), *unpacked = new_indices(context, rank);
    bool is_aligned = true;
    for (size_t i = 0; i < rank; i++) {
        BlockRun run = find_blocks(rw, tile.offsets.items[i], tile.sizes.items[i], tile.cuts[i],
                                   block_size(packing, i));
        firsts[i] = run.first;
        counts[i] = run.count;
        skipped[i] = run.skipped;
        unpacked[i] = run.unpacked;
        is_aligned = is_aligned && run.is_aligned;
    }
    Slice read = slice_of_blocks(
        context, permuted_mixed(context, (MixedList){firsts, rank}, packing.outer),
        permuted_mixed(context, (MixedList){counts, rank}, packing.outer), packing.tiles);
    Value *source = build_tile_of(rw, packing.packed, read);
    Value *dest =
        is_aligned
            ? build_tile_of(rw, values_at(inits, 0), tile_is_result_slice(rw, op, 0, tile))
            : build_tensor_empty(rw, (MixedList){unpacked, rank}, op_result_type(op)->element);
    TiledOp tiled = clone_on_operands(rw, op, VALUES(source, dest));
    if (!is_aligned) {
        Slice part = dense_slice(context, (MixedList){skipped, rank}, tile.sizes);
        tiled.results = op_results(value_op(build_tile_of(rw, op_result(tiled.op, 0), part)));
    }
    return tiled;
}

const Tiling unpack_tiling = {
    .loop_count = plain_rank,
    .static_range = static_range,
    .build_domain = build_domain,
    .build_tile = build_unpack_tile,
    .result_slice = tile_is_result_slice,
    .result_loops = loops_are_leading_dimensions,
};
