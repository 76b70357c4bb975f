/* Indices become affine expressions, which are equal if their difference simplifies to 0. */
#include "rewrites/linalg/tiling/partition.h"

#include "dialect/affine/affine.h"
#include "dialect/linalg/linalg.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "rewrites/loops/index_bounds.h"

enum {
    MAX_DEPTH = 8,        /* Of the affine ops that are looked through. */
    MAX_SIZE_STEPS = 256, /* From a tensor towards the one that gave it its size. */
};

/* A number that is not looked into: an index, or a dimension of a tensor. */
typedef struct Unknown {
    Mixed index;
    Value *tensor;
    size_t dim;
} Unknown;

typedef struct KnownExtents {
    size_t count;
    Unknown *items;
} KnownExtents;

/* Takes one step towards where the number comes from. */
static bool trace_once(Unknown *unknown)
{
    Value *tensor = unknown->tensor;
    if (!tensor) {
        const Op *query =
            unknown->index.value ? value_op_if(unknown->index.value, TENSOR_DIM) : NULL;
        int64_t dim;
        if (!query || op_is_erased(query) || op_operand(query, 0)->type->kind != TYPE_TENSOR ||
            !value_constant_int(op_operand(query, 1), &dim) || !dimension_exists(query))
            return false;
        *unknown = (Unknown){.tensor = op_operand(query, 0), .dim = (size_t)dim};
        return true;
    }
    const Op *op = value_op(tensor);
    if (tensor->type->shape.items[unknown->dim] != DYNAMIC)
        *unknown = (Unknown){.index = mixed_int(tensor->type->shape.items[unknown->dim])};
    else if (op_is(op, TENSOR_EMPTY))
        *unknown =
            (Unknown){.index = mixed_shape(tensor->type, op_operands(op)).items[unknown->dim]};
    else if (op_is(op, TENSOR_EXTRACT_SLICE))
        *unknown = (Unknown){.index = slice_part_sizes(op).items[unknown->dim]};
    else if (earlier_of_same_shape(tensor))
        unknown->tensor = earlier_of_same_shape(tensor);
    else
        return false;
    return true;
}

static Unknown traced(Unknown unknown)
{
    for (size_t i = 0; i < MAX_SIZE_STEPS && trace_once(&unknown); i++)
        continue;
    unknown.index = mixed_folded(unknown.index);
    return unknown;
}

void record_extents(Map *extents, const Value *carried, MixedList sizes)
{
    if (type_dynamic_dimension_count(carried->type) == 0)
        return;
    Arena *arena = context_arena(op_context(value_owner(carried)));
    KnownExtents *known = ARENA_NEW(arena, KnownExtents);
    *known = (KnownExtents){sizes.count, ARENA_ARRAY(arena, Unknown, sizes.count)};
    for (size_t i = 0; i < sizes.count; i++)
        known->items[i] = traced((Unknown){.index = sizes.items[i]});
    map_put(extents, carried, known);
}

/* ---- Expressions ---- */

/* The counters of `loop` are its dimensions, and all other unknowns its symbols. */
typedef struct Algebra {
    Context *context;
    const Op *loop;
    VEC(Unknown) symbols;
    bool has_inner_symbol; /* Some symbol may differ between the loop's iterations. */
} Algebra;

static const AffineExpr *express_at(Algebra *self, Unknown unknown, int depth);

static const AffineExpr *express_result(Algebra *self, const Op *op, size_t result, int depth)
{
    AffineMap map = op_map(op);
    const AffineExpr **operands =
        ARENA_ARRAY(context_arena(self->context), const AffineExpr *, op->operand_count);
    for (size_t i = 0; i < op->operand_count; i++)
        operands[i] =
            express_at(self, (Unknown){.index = mixed_value(op_operand(op, i))}, depth + 1);
    return affine_substitute(map.results.items[result], (AffineExprList){operands, map.dim_count},
                             (AffineExprList){operands + map.dim_count, map.symbol_count});
}

static const AffineExpr *symbol_for(Algebra *self, Unknown unknown)
{
    size_t i = 0;
    while (i < self->symbols.count && (self->symbols.items[i].index.value != unknown.index.value ||
                                       self->symbols.items[i].tensor != unknown.tensor ||
                                       self->symbols.items[i].dim != unknown.dim))
        i++;
    if (i == self->symbols.count)
        vec_push_in(context_arena(self->context), &self->symbols, unknown);
    return affine_symbol(self->context, i);
}

static const AffineExpr *express_at(Algebra *self, Unknown unknown, int depth)
{
    unknown = traced(unknown);
    Value *value = unknown.tensor ? unknown.tensor : unknown.index.value;
    if (!value)
        return affine_constant(self->context, unknown.index.constant);
    if (!unknown.tensor && value->is_argument && self->loop && value_owner(value) == self->loop &&
        value->index < loop_rank(self->loop))
        return affine_dim(self->context, value->index);
    if (value_op_if(value, AFFINE_APPLY) && depth < MAX_DEPTH)
        return express_result(self, value_op(value), 0, depth);
    if (self->loop && value_is_inside(value, self->loop))
        self->has_inner_symbol = true;
    return symbol_for(self, unknown);
}

static const AffineExpr *express(Algebra *self, Mixed index)
{
    return express_at(self, (Unknown){.index = index}, 0);
}

static const AffineExpr *simplified(const Algebra *self, const AffineExpr *expr)
{
    return affine_simplify(expr, self->loop ? loop_rank(self->loop) : 0, self->symbols.count);
}

static bool is_constant(const AffineExpr *expr, int64_t value)
{
    return expr->kind == AFFINE_CONSTANT && expr->value == value;
}

static bool are_equal(const Algebra *self, const AffineExpr *a, const AffineExpr *b)
{
    return a == b || is_constant(simplified(self, affine_subtract(a, b)), 0);
}

static bool lists_coincide(Algebra *self, MixedList a, MixedList b)
{
    for (size_t i = 0; i < a.count; i++)
        if (!mixed_equal(a.items[i], b.items[i]) &&
            !are_equal(self, express(self, a.items[i]), express(self, b.items[i])))
            return false;
    return true;
}

bool slices_coincide(Context *context, Slice a, Slice b)
{
    Algebra self = {.context = context};
    return a.sizes.count == b.sizes.count && lists_coincide(&self, a.offsets, b.offsets) &&
           lists_coincide(&self, a.sizes, b.sizes) && lists_coincide(&self, a.strides, b.strides);
}

/* ---- Cuts ---- */

/* A size without the `max(0, ...)` that keeps an idle thread's from being negative. */
static Mixed unclamped(Mixed size)
{
    const Op *max = size.value ? value_op_if(size.value, AFFINE_MAX) : NULL;
    if (!max || op_map(max).results.count != 2)
        return size;
    for (size_t i = 0; i < 2; i++)
        if (is_constant(op_map(max).results.items[i], 0) && op_map_result(max, 1 - i).value)
            return mixed_value((Value *)op_map_result(max, 1 - i).value);
    return size;
}

static int64_t find_alignment(Mixed offset, int depth);

static int64_t common_alignment(int64_t a, int64_t b)
{
    return (int64_t)greatest_common_divisor((uint64_t)a, (uint64_t)b);
}

static int64_t expr_alignment(const Op *apply, const AffineExpr *expr, int depth)
{
    int64_t product;
    const Value *operand = index_subexpression(op_map_result(apply, 0), expr).value;
    if (operand)
        return find_alignment(mixed_value((Value *)operand), depth + 1);
    if (expr->kind == AFFINE_CONSTANT)
        return find_alignment(mixed_int(expr->value), depth);
    int64_t left = expr_alignment(apply, expr->left, depth);
    int64_t right = expr_alignment(apply, expr->right, depth);
    if (expr->kind == AFFINE_ADD)
        return common_alignment(left, right);
    return expr->kind == AFFINE_MUL && checked_multiply(left, right, &product) ? product : 1;
}

static int64_t find_alignment(Mixed offset, int depth)
{
    int64_t constant;
    LoopDimension counted;
    if (mixed_constant(offset, &constant))
        return constant == INT64_MIN ? 1 : (int64_t)magnitude(constant);
    if (depth > MAX_DEPTH)
        return 1;
    if (find_counted_dimension(offset.value, &counted) && !has_mapped_bounds(counted))
        return common_alignment(find_alignment(counted.lower, depth + 1),
                                find_alignment(counted.step, depth + 1));
    const Op *apply = value_op_if(offset.value, AFFINE_APPLY);
    if (!apply)
        return 1;
    const Value *same = op_map_result(apply, 0).value;
    return same ? find_alignment(mixed_value((Value *)same), depth + 1)
                : expr_alignment(apply, op_map(apply).results.items[0], depth);
}

static int64_t find_longest(Algebra *self, Mixed size, int64_t longest)
{
    size = unclamped(size);
    const Op *min = size.value ? value_op_if(size.value, AFFINE_MIN) : NULL;
    for (size_t i = 0; i < (min ? op_map(min).results.count : 1); i++) {
        const AffineExpr *bound = min ? express_result(self, min, i, 0) : express(self, size);
        if (bound->kind == AFFINE_CONSTANT && (longest == DYNAMIC || bound->value < longest))
            longest = bound->value;
    }
    return longest;
}

Cut find_cut(Mixed offset, Mixed size, Value *tensor, size_t dim)
{
    Algebra self = {.context = op_context(value_owner(tensor))};
    const AffineExpr *extent = express_at(&self, (Unknown){.tensor = tensor, .dim = dim}, 0);
    return (Cut){find_alignment(offset, 0),
                 find_longest(&self, size, tensor->type->shape.items[dim]),
                 mixed_is(offset, 0) && are_equal(&self, express(&self, size), extent)};
}

/* ---- Partitions ---- */

/* One dimension of a tensor, with each expression that is known to be its size. */
typedef struct SlicedAxis {
    Algebra *algebra;
    VEC(const AffineExpr *) extents;
} SlicedAxis;

static void add_extent(SlicedAxis *axis, const AffineExpr *extent)
{
    vec_push_in(context_arena(axis->algebra->context), &axis->extents, extent);
}

static SlicedAxis axis_of(Algebra *algebra, const Map *extents, Value *tensor, size_t dim)
{
    SlicedAxis axis = {.algebra = algebra};
    add_extent(&axis, express_at(algebra, (Unknown){.tensor = tensor, .dim = dim}, 0));
    const KnownExtents *known = map_get(extents, tensor);
    if (known && dim < known->count) {
        /* The value may have been erased since, so it is only compared. */
        Unknown size = known->items[dim];
        const Op *op = size.index.value ? value_op(size.index.value) : NULL;
        add_extent(&axis, size.tensor || (op && op_is_erased(op)) ? symbol_for(algebra, size)
                                                                  : express(algebra, size.index));
    }
    const Op *op = value_op(tensor);
    if (!op_is_structured(op))
        return axis;
    const AffineExpr *loop = structured_map(op, use_index(tied_init(tensor))).results.items[dim];
    for (size_t i = 0; loop->kind == AFFINE_DIM && i < op->operand_count; i++) {
        int64_t other = affine_map_find_dim(structured_map(op, i), (size_t)loop->value);
        if (other >= 0 && type_is_tensor(op_operand(op, i)->type))
            add_extent(&axis,
                       express_at(algebra,
                                  (Unknown){.tensor = op_operand(op, i), .dim = (size_t)other}, 0));
    }
    return axis;
}

static bool is_extent(const SlicedAxis *axis, const AffineExpr *expr)
{
    for (size_t i = 0; i < axis->extents.count; i++)
        if (are_equal(axis->algebra, expr, axis->extents.items[i]))
            return true;
    return false;
}

/* Whether `count` runs of `length` elements are enough. */
static bool reaches_end(const SlicedAxis *axis, const AffineExpr *count, const AffineExpr *length)
{
    const Algebra *algebra = axis->algebra;
    const AffineExpr *all = affine_binary(AFFINE_MUL, count, length);
    for (size_t i = 0; i < axis->extents.count; i++) {
        const AffineExpr *extent = axis->extents.items[i];
        const AffineExpr *spare = simplified(algebra, affine_subtract(all, extent));
        if ((spare->kind == AFFINE_CONSTANT && spare->value >= 0) ||
            are_equal(algebra, count, affine_binary(AFFINE_CEIL_DIV, extent, length)) ||
            are_equal(algebra, length, affine_binary(AFFINE_CEIL_DIV, extent, count)))
            return true;
    }
    return false;
}

/* Whether the size is `length`, or the smaller of that and what is left after `offset`. */
static bool is_tile_size(const SlicedAxis *axis, Mixed size, const AffineExpr *offset,
                         const AffineExpr *length)
{
    Algebra *algebra = axis->algebra;
    size = unclamped(size);
    const Op *min = size.value ? value_op_if(size.value, AFFINE_MIN) : NULL;
    bool is_bounded = false;
    for (size_t i = 0; i < (min ? op_map(min).results.count : 1); i++) {
        const AffineExpr *bound = min ? express_result(algebra, min, i, 0) : express(algebra, size);
        if (are_equal(algebra, bound, length))
            is_bounded = true;
        else if (!is_extent(axis, affine_binary(AFFINE_ADD, bound, offset)))
            return false;
    }
    return is_bounded;
}

/* Whether one counter of the loop steps from tile to tile, over the whole axis. */
static bool steps_along(const SlicedAxis *axis, size_t counter, const AffineExpr *offset,
                        Mixed size)
{
    Algebra *algebra = axis->algebra;
    Context *context = algebra->context;
    LoopDimension counted = loop_dimension(algebra->loop, counter);
    const AffineExpr **dims = ARENA_ARRAY(context_arena(context), const AffineExpr *, counter + 1);
    for (size_t i = 0; i <= counter; i++)
        dims[i] = i == counter ? affine_constant(context, 1) : affine_dim(context, i);
    const AffineExpr *scale =
        affine_substitute(offset, (AffineExprList){dims, counter + 1}, (AffineExprList){0});
    const AffineExpr *step = express(algebra, counted.step), *end = express(algebra, counted.upper);
    if (scale->has_dim || !mixed_is(counted.lower, 0) ||
        !are_equal(algebra, offset, affine_binary(AFFINE_MUL, affine_dim(context, counter), scale)))
        return false;
    const AffineExpr *length = affine_binary(AFFINE_MUL, step, scale);
    return is_tile_size(axis, size, offset, length) &&
           reaches_end(axis, affine_binary(AFFINE_CEIL_DIV, end, step), length);
}

static bool runs_once(const Op *loop, size_t counter)
{
    LoopDimension counted = loop_dimension(loop, counter);
    uint64_t trips;
    return constant_trips(counted.lower, counted.upper, counted.step, 64, counted.is_unsigned,
                          &trips) &&
           trips == 1;
}

bool slices_partition(const Map *extents, const Op *loop, Slice slice, Value *tensor)
{
    Algebra algebra = {.context = op_context(loop), .loop = loop};
    size_t rank = loop_rank(loop);
    bool *is_used = ARENA_ARRAY(context_arena(algebra.context), bool, rank);
    if (!mixed_list_is_all(slice.strides, 1))
        return false;
    for (size_t dim = 0; dim < slice.sizes.count; dim++) {
        SlicedAxis axis = axis_of(&algebra, extents, tensor, dim);
        const AffineExpr *offset = express(&algebra, slice.offsets.items[dim]);
        size_t counter = 0;
        while (counter < rank && !affine_uses_dim(offset, counter))
            counter++;
        if (counter == rank) {
            if (!is_constant(offset, 0) ||
                !is_extent(&axis, express(&algebra, slice.sizes.items[dim])))
                return false;
            continue;
        }
        if (is_used[counter] || !steps_along(&axis, counter, offset, slice.sizes.items[dim]))
            return false;
        is_used[counter] = true;
    }
    for (size_t i = 0; i < rank; i++)
        if (!is_used[i] && !runs_once(loop, i))
            return false;
    return !algebra.has_inner_symbol;
}
