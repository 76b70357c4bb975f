/* Lowers a shape cast to moves of the largest runs of lanes that lie together in both shapes. */
#include "rewrites/vector/patterns/building.h"

/* One shape, seen as a grid of parts. Each part is a number of runs, one after another. */
typedef struct Side {
    const Type *type;
    size_t depth; /* The rank of the grid. */
    int64_t runs; /* In one part. */
} Side;

/* Where the part that holds a run lies in the grid. */
static Dims part_of_run(const Side *side, int64_t run)
{
    return position_of_lane((IntList){side->type->shape.items, side->depth}, run / side->runs);
}

static Value *cut_run(Rewriter *rw, Value *part, int64_t offset, const Type *run)
{
    if (part->type == run)
        return part;
    if (run->flags != 0) {
        Op *op =
            build_op(rw, VECTOR_SCALABLE_EXTRACT, .operands = VALUES(part), .results = TYPES(run),
                     .attrs = ATTRS({"pos", attr_i64(rw->context, offset)}));
        return op_result(op, 0);
    }
    Dims offsets = dims_padded(INTS(offset), vector_rank(run));
    return folded(rw, build_extract_strided(rw, part, LIST_OF(IntList, offsets), run->shape));
}

static Value *paste_run(Rewriter *rw, Value *run, Value *part, int64_t offset)
{
    if (run->type->flags != 0) {
        Op *op = build_op(rw, VECTOR_SCALABLE_INSERT, .operands = VALUES(run, part),
                          .results = TYPES(part->type),
                          .attrs = ATTRS({"pos", attr_i64(rw->context, offset)}));
        return op_result(op, 0);
    }
    Dims offsets = dims_padded(INTS(offset), vector_rank(run->type));
    return folded(rw, build_insert_strided(rw, run, part, LIST_OF(IntList, offsets)));
}

/* `run` is the type of a run. It is a whole part of a side that has one run in each. */
static bool move_runs(Rewriter *rw, Op *op, Side from, Side to, const Type *run,
                      const VectorOptions *options)
{
    int64_t count = lane_count(from.type) / lane_count(run);
    if (!may_build_parts(options, op, count))
        return false;
    int64_t length = vector_rank(run) == 0 ? 1 : run->shape.items[0];
    Value *result = build_poison(rw, to.type), *source = NULL, *target = NULL;
    for (int64_t i = 0; i < count; i++) {
        Dims origin = part_of_run(&from, i), place = part_of_run(&to, i);
        if (i % from.runs == 0)
            source = folded(rw, build_extract_at(rw, op_operand(op, 0), LIST_OF(IntList, origin)));
        Value *lanes = cut_run(rw, source, i % from.runs * length, run);
        if (to.runs > 1 && i % to.runs == 0)
            target = build_poison(rw, vector_part_type(to.type, to.depth));
        target = to.runs == 1 ? lanes : paste_run(rw, lanes, target, i % to.runs * length);
        if ((i + 1) % to.runs == 0)
            result = folded(rw, build_insert_at(rw, target, result, LIST_OF(IntList, place)));
    }
    return replace_with(rw, op, result);
}

static bool only_last_is_scalable(const Type *vector)
{
    return scalable_count(vector) == 1 && dimension_is_scalable(vector, vector_rank(vector) - 1);
}

static bool lower_shape_cast(Rewriter *rw, Op *op, const VectorOptions *options)
{
    Side from = {source_type(op), vector_rank(source_type(op)), 1};
    Side to = {op_result_type(op), vector_rank(op_result_type(op)), 1};
    bool is_scalable = from.type->flags != 0;
    if (is_scalable && !(only_last_is_scalable(from.type) && only_last_is_scalable(to.type)))
        return false;
    int64_t from_size = 0, to_size = 0;
    while (from.depth != 0 && to.depth != 0) {
        from_size = from.type->shape.items[from.depth - 1];
        to_size = to.type->shape.items[to.depth - 1];
        if (from_size != to_size || is_scalable)
            break;
        from.depth--;
        to.depth--;
    }
    int64_t length = from.depth == 0 || to.depth == 0
                         ? 1
                         : (int64_t)greatest_common_divisor((uint64_t)from_size, (uint64_t)to_size);
    if (length == 1 && !is_scalable)
        return move_runs(rw, op, from, to, vector_part_type(from.type, from.depth), options);
    from = (Side){from.type, from.depth - 1, from_size / length};
    to = (Side){to.type, to.depth - 1, to_size / length};
    return move_runs(rw, op, from, to,
                     vector_with_size(vector_part_type(from.type, from.depth), 0, length), options);
}

const VectorRule shape_cast_rules[] = {
    {VECTOR_SHAPE_CAST, "lower-shape-cast", lower_shape_cast},
    {0},
};
