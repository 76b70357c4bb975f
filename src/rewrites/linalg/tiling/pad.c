/* A tile of a tensor.pad pads whatever part of the source it has. */
#include "dialect/affine/index_math.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "ir/interfaces/result_sizes.h"
#include "rewrites/linalg/tiling/tiling.h"

typedef struct PadTile {
    Rewriter *rw;
    const Op *pad;
    size_t rank;
    Mixed *offsets, *sizes; /* Within the source. */
    Mixed *low, *high;
    bool is_all_padding;
    Value *lacks_source; /* The same, known only at run time; or NULL. */
} PadTile;

static void note_size(PadTile *self, Mixed size)
{
    Rewriter *rw = self->rw;
    self->is_all_padding = self->is_all_padding || mixed_is(size, 0);
    if (self->is_all_padding)
        return;
    Value *length = build_mixed(rw, size);
    Value *is_empty = build_cmpi(rw, CMPI_EQ, length, build_index(rw, 0));
    self->lacks_source =
        self->lacks_source ? build_binary(rw, ARITH_ORI, is_empty, self->lacks_source) : is_empty;
}

static void clip_to_source(PadTile *self, size_t dim, Mixed offset, Mixed size)
{
    Rewriter *rw = self->rw;
    Mixed zero = mixed_int(0), low = pad_low(self->pad).items[dim];
    bool has_low = !mixed_is(low, 0), has_high = !mixed_is(pad_high(self->pad).items[dim], 0);
    self->offsets[dim] = offset;
    self->sizes[dim] = size;
    if (!has_low && !has_high)
        return;
    Mixed extent = build_shaped_size(rw, op_operand(self->pad, 0), dim);
    if (has_low) {
        self->low[dim] = index_max(rw, zero, index_subtract(rw, low, offset));
        offset = index_max(rw, index_subtract(rw, offset, low), zero);
    }
    self->offsets[dim] = index_min(rw, offset, extent);
    Mixed available = index_subtract(rw, extent, self->offsets[dim]);
    Mixed taken = index_min(rw, available, index_subtract(rw, size, self->low[dim]));
    self->sizes[dim] = has_low ? index_max(rw, taken, zero) : taken;
    note_size(self, self->sizes[dim]);
    if (has_high)
        self->high[dim] =
            index_subtract(rw, index_subtract(rw, size, self->sizes[dim]), self->low[dim]);
}

static Op *build_all_padding(Rewriter *rw, const Op *pad, const Type *type, MixedList sizes)
{
    ValueVec dynamic = {0};
    mixed_list_split(rw->context, sizes, &dynamic);
    Op *generate = build_tensor_generate(rw, type, VALUES_IN(dynamic));
    vec_free(&dynamic);
    Rewriter inside = *rw;
    rewriter_at_end(&inside, op_body(generate, 0));
    Value *padding = pad_uniform_value(pad);
    if (value_is_inside(padding, pad))
        padding = op_result(rewriter_clone(&inside, value_op(padding), NULL), 0);
    build_op(&inside, TENSOR_YIELD, .operands = VALUES(padding));
    return generate;
}

static TiledOp build_padded_slice(const PadTile *self, const Type *type)
{
    Rewriter *rw = self->rw;
    size_t rank = self->rank;
    Slice slice =
        dense_slice(rw->context, (MixedList){self->offsets, rank}, (MixedList){self->sizes, rank});
    Value *source = build_extract_slice(rw, NULL, op_operand(self->pad, 0), slice);
    Op *pad = build_tensor_pad(rw, NULL, source, (MixedList){self->low, rank},
                               (MixedList){self->high, rank}, NULL);
    rewriter_set_attr(rw, pad, "nofold", op_attr(self->pad, "nofold"));
    NamedAttrList marks = op_discardable_attrs(self->pad)->entries;
    for (size_t i = 0; i < marks.count; i++)
        rewriter_set_attr(rw, pad, marks.items[i].name, marks.items[i].value);
    rewriter_clone_region(rw, op_region(self->pad, 0), op_region(pad, 0), NULL, NULL);
    return (TiledOp){pad, op_results(value_op(build_tensor_cast(rw, op_result(pad, 0), type)))};
}

/* A pad of a slice. Where that slice may be empty at run time, an scf.if avoids it. */
static TiledOp build_tile(Rewriter *rw, const Op *pad, Values inits, Tile tile)
{
    (void)inits;
    MixedList offsets = tile.offsets, sizes = tile.sizes;
    Context *context = rw->context;
    size_t rank = sizes.count;
    PadTile self = {rw,
                    pad,
                    rank,
                    .offsets = new_indices(context, rank),
                    .sizes = new_indices(context, rank),
                    .low = new_indices(context, rank),
                    .high = new_indices(context, rank)};
    for (size_t i = 0; i < rank; i++)
        clip_to_source(&self, i, offsets.items[i], sizes.items[i]);
    const Type *type = type_with_shape(op_result_type(pad), static_shape(context, sizes));
    if (self.is_all_padding) {
        Op *generate = build_all_padding(rw, pad, type, sizes);
        return (TiledOp){generate, op_results(generate)};
    }
    if (!self.lacks_source)
        return build_padded_slice(&self, type);
    Op *choice = build_if(rw, TYPES(type), self.lacks_source, true);
    rewriter_in_body(rw, if_then(choice));
    build_yield(rw, op_results(build_all_padding(rw, pad, type, sizes)));
    rewriter_in_body(rw, if_else(choice));
    TiledOp tiled = build_padded_slice(&self, type);
    build_yield(rw, tiled.results);
    rewriter_after(rw, choice);
    return (TiledOp){tiled.op, op_results(choice)};
}

/* ---- The interface ---- */

static size_t loop_count(const Op *pad)
{
    return op_result_type(pad)->shape.count;
}

static int64_t static_range(const Op *pad, size_t loop)
{
    return op_result_type(pad)->shape.items[loop];
}

static MixedList build_domain(Rewriter *rw, const Op *pad)
{
    return build_result_sizes(rw, op_result(pad, 0));
}

static const char *find_obstacle(const Op *pad, const Cut *cuts)
{
    (void)cuts;
    return pad_uniform_value(pad) && !pad_crops(pad)
               ? NULL
               : "only a pad that adds one value, and crops nothing, can be tiled";
}

static const Tiling pad_tiling = {
    .loop_count = loop_count,
    .static_range = static_range,
    .build_domain = build_domain,
    .obstacle = find_obstacle,
    .build_tile = build_tile,
    .result_slice = tile_is_result_slice,
    .result_loops = loops_are_leading_dimensions,
};

void attach_pad_tiling(Context *context)
{
    static const Implementation implementation = {&Tiling_key, &pad_tiling};
    op_attach_interface(context, TENSOR_PAD, &implementation);
}
