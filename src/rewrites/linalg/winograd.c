/* The Winograd transforms as loops around small matrix products.
 *
 * With a filter g and a tile d of the input, a tile of the convolution is A' ((G g G') * (B' d B))
 * A, where ' transposes and * multiplies element by element. So each of the three ops multiplies
 * each of its tiles by one constant matrix on the left, and by its transpose on the right. A side
 * on which the filter has size 1 is left out. */
#include "dialect/arith/arith.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "rewrites/linalg/linalg_rewrites.h"

enum {
    MAX_SIDE = 6,
    MAX_RANK = 6,
};

typedef struct ConstantMatrix {
    int8_t rows, columns, denominator;
    int8_t numerators[MAX_SIDE][MAX_SIDE];
} ConstantMatrix;

/* A program may keep a transformed filter as a constant, so these have to be the matrices that MLIR
 * uses. They are scaled down to keep the products small, and `scale` makes up for it on each side.
 */
typedef struct Algorithm {
    ConstantMatrix filter, input, output; /* G, B' and A'. */
    int scale;
} Algorithm;

/* clang-format off */
static const Algorithm algorithms[] = {
    /* F(2, 3) */
    {{4, 3, 2, {{-2, 0, 0}, {1, -1, 1}, {1, 1, 1}, {0, 0, 2}}},
     {4, 4, 1, {{-1, 0, 1, 0}, {0, -1, 1, 0}, {0, 1, 1, 0}, {0, -1, 0, 1}}},
     {2, 4, 1, {{1, 1, 1, 0}, {0, -1, 1, 1}}},
     1},
    /* F(4, 3) */
    {{6, 3, 12, {{12, 0, 0}, {-4, 4, -4}, {-4, -4, -4}, {1, -2, 4}, {1, 2, 4}, {0, 0, 12}}},
     {6, 6, 16, {{4, 0, -5, 0, 1, 0}, {0, 4, -4, -1, 1, 0}, {0, -4, -4, 1, 1, 0},
                 {0, 4, -2, -4, 2, 0}, {0, -4, -2, 4, 2, 0}, {0, 4, 0, -5, 0, 1}}},
     {4, 6, 8, {{1, 2, 2, 1, 1, 0}, {0, -2, 2, -2, 2, 0}, {0, 2, 2, 4, 4, 0},
                {0, -2, 2, -8, 8, 4}}},
     32},
    /* F(2, 5) */
    {{6, 5, 60, {{60, 0, 0, 0, 0}, {10, -10, 10, -10, 10}, {-10, -10, -10, -10, -10},
                 {-16, 8, -4, 2, -1}, {1, 2, 4, 8, 16}, {0, 0, 0, 0, 60}}},
     {6, 6, 16, {{2, 3, -4, -3, 2, 0}, {0, 2, 1, -5, 2, 0}, {0, -2, -5, -1, 2, 0},
                 {0, 4, -2, -4, 2, 0}, {0, -2, -4, 2, 4, 0}, {0, 2, 3, -4, -3, 2}}},
     {2, 6, 2, {{1, 2, 2, 4, 2, 0}, {0, -2, 2, -2, 4, 1}}},
     16},
};
/* clang-format on */

typedef struct Transform {
    Rewriter *rw;
    const Op *op;
    const Algorithm *algorithm;
    Value *source;
    bool applies[2]; /* Along the height, and along the width. */
    ValueVec counters;
} Transform;

static Value *counter_at(const Transform *self, size_t loop)
{
    return values_at(VALUES_IN(self->counters), loop);
}

/* ---- One tile ---- */

static Value *build_matrix(Rewriter *rw, const ConstantMatrix *matrix, bool is_transposed,
                           const Type *element)
{
    const Attr *numbers[MAX_SIDE * MAX_SIDE];
    int64_t rows = is_transposed ? matrix->columns : matrix->rows;
    int64_t columns = is_transposed ? matrix->rows : matrix->columns;
    for (int64_t i = 0; i < rows; i++) {
        for (int64_t j = 0; j < columns; j++) {
            double numerator = is_transposed ? matrix->numerators[j][i] : matrix->numerators[i][j];
            numbers[(i * columns) + j] = attr_float(element, numerator / matrix->denominator);
        }
    }
    return build_constant(rw, attr_dense(type_tensor(INTS(rows, columns), element),
                                         (AttrList){numbers, (size_t)(rows * columns)}));
}

static Value *build_product(Rewriter *rw, Value *a, Value *b)
{
    const Type *element = a->type->element;
    Value *empty = build_tensor_empty(
        rw, MIXED(mixed_int(a->type->shape.items[0]), mixed_int(b->type->shape.items[1])), element);
    Value *zeros = op_result(build_fill(rw, build_float(rw, element, 0), empty), 0);
    return op_result(build_named(rw, LINALG_MATMUL, VALUES(a, b), zeros, (NamedAttrList){0}), 0);
}

static Value *multiply_sides(const Transform *self, const ConstantMatrix *matrix, Value *tile)
{
    const Type *element = tile->type->element;
    if (self->applies[0])
        tile = build_product(self->rw, build_matrix(self->rw, matrix, false, element), tile);
    if (self->applies[1])
        tile = build_product(self->rw, tile, build_matrix(self->rw, matrix, true, element));
    return tile;
}

/* Where a tile lies. Its height and its width are the dimensions `first` and `first` + 1. */
typedef struct TilePlace {
    Slice slice;
    const Type *type;
} TilePlace;

static TilePlace place_tile(const Transform *self, MixedList offsets, size_t first, int64_t side)
{
    Context *context = self->rw->context;
    Mixed *sizes = ARENA_ARRAY(context_arena(context), Mixed, offsets.count);
    int64_t shape[] = {self->applies[0] ? side : 1, self->applies[1] ? side : 1};
    for (size_t i = 0; i < offsets.count; i++)
        sizes[i] = mixed_int(i - first < 2 ? shape[i - first] : 1);
    Slice slice = slice_at_origin(context, (MixedList){sizes, offsets.count});
    slice.offsets.items =
        arena_copy(context_arena(context), offsets.items, offsets.count * sizeof(Mixed));
    return (TilePlace){slice, type_tensor((IntList){shape, 2}, self->source->type->element)};
}

/* In the filter, which is F x H x W x C. The counters run over F and C. */
static TilePlace place_in_filter(const Transform *self, int64_t side)
{
    Mixed offsets[4] = {{0}};
    offsets[0] = mixed_value(counter_at(self, 0));
    offsets[3] = mixed_value(counter_at(self, 1));
    return place_tile(self, (MixedList){offsets, COUNT_OF(offsets)}, 1, side);
}

/* In an image, which is N x H x W x C. The counters run over the tiles down and across, N and C. */
static TilePlace place_in_image(const Transform *self, int64_t side)
{
    Context *context = self->rw->context;
    Mixed offsets[4] = {{0}};
    for (size_t axis = 0; axis < 2; axis++) {
        int64_t step = self->applies[axis] ? winograd_sizes(self->op).outputs : 1;
        const AffineExpr *start =
            affine_binary(AFFINE_MUL, affine_dim(context, axis), affine_constant(context, step));
        offsets[1 + axis] =
            mixed_value(build_subscript(self->rw, start, VALUES_IN(self->counters)));
    }
    offsets[0] = mixed_value(counter_at(self, 2));
    offsets[3] = mixed_value(counter_at(self, 3));
    return place_tile(self, (MixedList){offsets, COUNT_OF(offsets)}, 1, side);
}

/* In the Winograd domain, where the tile comes first, and then one dimension for each counter. */
static TilePlace place_in_domain(const Transform *self, Values counters)
{
    Mixed offsets[MAX_RANK] = {{0}};
    for (size_t i = 0; i < counters.count; i++)
        offsets[2 + i] = mixed_value(values_at(counters, i));
    return place_tile(self, (MixedList){offsets, 2 + counters.count}, 0,
                      winograd_sizes(self->op).inputs);
}

static Value *extract_tile(const Transform *self, Value *tensor, TilePlace place)
{
    return build_extract_slice(self->rw, place.type, tensor, place.slice);
}

/* ---- The three transforms. Each returns `dest` with one more tile in it. ---- */

typedef Value *TileStep(const Transform *self, Value *dest);

static Value *transform_filter(const Transform *self, Value *dest)
{
    const ConstantMatrix *matrix = &self->algorithm->filter;
    Value *tile = extract_tile(self, self->source, place_in_filter(self, matrix->columns));
    tile = multiply_sides(self, matrix, tile);
    TilePlace place = place_in_domain(self, VALUES(counter_at(self, 1), counter_at(self, 0)));
    return build_insert_slice(self->rw, tile, dest, place.slice);
}

static Value *transform_input(const Transform *self, Value *dest)
{
    const ConstantMatrix *matrix = &self->algorithm->input;
    Value *tile = extract_tile(self, self->source, place_in_image(self, matrix->columns));
    tile = multiply_sides(self, matrix, tile);
    return build_insert_slice(self->rw, tile, dest,
                              place_in_domain(self, VALUES_IN(self->counters)).slice);
}

/* sum + scale * tile */
static Value *add_scaled(Rewriter *rw, Value *sum, double scale, Value *tile)
{
    Context *context = rw->context;
    const Attr *each = attr_affine_map(context, affine_identity_map(context, 2));
    const Attr *scalar = attr_affine_map(context, (AffineMap){.dim_count = 2});
    Value *factor = build_float(rw, tile->type->element, scale);
    Op *op = build_generic(rw, VALUES(factor, tile), VALUES(sum), ATTR_LIST(scalar, each, each),
                           parallel_iterators(context, 2));
    Rewriter inside = *rw;
    rewriter_at_end(&inside, structured_body(op));
    Value *scaled =
        build_binary(&inside, ARITH_MULF, structured_element(op, 0), structured_element(op, 1));
    Value *total = build_binary(&inside, ARITH_ADDF, scaled, structured_element(op, 2));
    build_linalg_yield(&inside, VALUES(total));
    return op_result(op, 0);
}

static Value *transform_output(const Transform *self, Value *dest)
{
    const ConstantMatrix *matrix = &self->algorithm->output;
    Value *tile =
        extract_tile(self, self->source, place_in_domain(self, VALUES_IN(self->counters)));
    TilePlace place = place_in_image(self, matrix->rows);
    Value *sum = extract_tile(self, dest, place);
    double scale = 1;
    for (size_t axis = 0; axis < 2; axis++)
        scale *= self->applies[axis] ? self->algorithm->scale : 1;
    tile = add_scaled(self->rw, sum, scale, multiply_sides(self, matrix, tile));
    return build_insert_slice(self->rw, tile, dest, place.slice);
}

/* ---- The loops ---- */

static Value *for_each_tile(Transform *self, Values counts, TileStep *step, Value *dest)
{
    if (counts.count == 0)
        return step(self, dest);
    Rewriter *rw = self->rw;
    Value *zero = build_index(rw, 0), *one = build_index(rw, 1);
    Op *loop = build_for(rw, zero, values_at(counts, 0), one, VALUES(dest));
    vec_push(&self->counters, for_induction(loop));
    rewriter_in_body(rw, for_body(loop));
    dest = for_each_tile(self, values_drop(counts, 1), step, values_at(for_iter_args(loop), 0));
    build_yield(rw, VALUES(dest));
    rewriter_after(rw, loop);
    return op_result(loop, 0);
}

Op *decompose_winograd(Rewriter *rw, Op *transform)
{
    Value *source = op_operand(transform, 0), *dest = op_operand(transform, 1);
    if (source->type->element->kind != TYPE_FLOAT)
        return NULL;
    bool is_filter = op_is(transform, LINALG_WINOGRAD_FILTER_TRANSFORM);
    bool is_input = op_is(transform, LINALG_WINOGRAD_INPUT_TRANSFORM);
    /* The operand whose shape shows the tiles, and its dimensions that count them. */
    Value *tiled = is_input ? dest : source;
    IntList dims = is_filter ? INTS(0, 3) : INTS(2, 3, 4, 5);
    const int64_t *sides = &tiled->type->shape.items[is_filter ? 1 : 0];
    Transform self = {.rw = rw,
                      .op = transform,
                      .algorithm = &algorithms[op_int_attr(transform, "fmr")],
                      .source = source,
                      .applies = {sides[0] != 1, sides[1] != 1}};
    ValueVec counts = {0};
    rewriter_before(rw, transform);
    for (size_t i = 0; i < dims.count; i++)
        vec_push(&counts, build_shaped_dim(rw, tiled, (size_t)dims.items[i]));
    TileStep *step = is_filter ? transform_filter : is_input ? transform_input : transform_output;
    Value *result = for_each_tile(&self, VALUES_IN(counts), step, dest);
    rewriter_replace_op(rw, transform, VALUES(result));
    vec_free(&counts);
    vec_free(&self.counters);
    return value_op(result);
}
