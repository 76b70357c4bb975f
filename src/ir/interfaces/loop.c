#include "ir/interfaces/loop.h"

DEFINE_INTERFACE(CountedLoop, LOOP_LIKE);

Op *nest_around(const Op *op, const Value *value)
{
    Op *nest = NULL;
    for (Op *outer = op_parent(op); outer && !value_is_inside(value, outer);
         outer = op_parent(outer))
        nest = op_has_trait(outer, LOOP_LIKE) ? outer : nest;
    return nest;
}

bool op_is_counted_loop(const Op *op)
{
    return OP_INTERFACE(op, CountedLoop) != NULL;
}

bool op_is_marked_parallel(const Op *op)
{
    return op_is_counted_loop(op) && op_find_attr(op, PARALLEL_ATTR);
}

bool op_is_parallel_loop(const Op *op)
{
    const CountedLoop *loop = OP_INTERFACE(op, CountedLoop);
    return loop && (loop->is_parallel || op_is_marked_parallel(op));
}

size_t loop_rank(const Op *op)
{
    const CountedLoop *loop = OP_INTERFACE(op, CountedLoop);
    return !loop ? 0 : loop->rank ? loop->rank(op) : 1;
}

LoopDimension loop_dimension(const Op *loop, size_t index)
{
    const CountedLoop *methods = OP_INTERFACE(loop, CountedLoop);
    assert(methods && index < loop_rank(loop));
    return methods->dimension(loop, index);
}

bool find_counted_dimension(const Value *value, LoopDimension *dimension)
{
    const Op *loop = value->is_argument ? value_owner(value) : NULL;
    for (size_t i = 0, rank = loop_rank(loop); i < rank; i++) {
        *dimension = loop_dimension(loop, i);
        if (dimension->counter == value)
            return true;
    }
    return false;
}

LoopBounds loop_bounds(const Op *loop)
{
    Arena *arena = context_arena(op_context(loop));
    size_t rank = loop_rank(loop);
    Mixed *lower = ARENA_ARRAY(arena, Mixed, 3 * rank), *upper = lower + rank, *step = upper + rank;
    Value **counters = ARENA_ARRAY(arena, Value *, rank);
    for (size_t i = 0; i < rank; i++) {
        LoopDimension dimension = loop_dimension(loop, i);
        lower[i] = dimension.lower;
        upper[i] = dimension.upper;
        step[i] = dimension.step;
        counters[i] = dimension.counter;
    }
    return (LoopBounds){{lower, rank}, {upper, rank}, {step, rank}, values_of(counters, rank)};
}

/* ---- Carried values ---- */

/* Both spans are empty for an op that carries nothing, or is no counted loop. */
static CarriedPositions carried_positions(const Op *op)
{
    const CountedLoop *loop = OP_INTERFACE(op, CountedLoop);
    return loop && loop->carried ? loop->carried(op) : (CarriedPositions){{0}, {0}};
}

CarriedValue loop_carried_value(const Op *loop, size_t index)
{
    CarriedPositions positions = carried_positions(loop);
    const Block *body = op_body(loop, 0);
    assert(index < positions.initial.count);
    return (CarriedValue){op_operand(loop, positions.initial.start + index),
                          block_argument(body, positions.arguments.start + index),
                          op_operand(body->last, index), op_result(loop, index)};
}

static bool find_in(const Op *loop, Span span, size_t position, CarriedValue *carried)
{
    if (!span_contains(span, position))
        return false;
    *carried = loop_carried_value(loop, position - span.start);
    return true;
}

bool find_carried_value(const Value *value, CarriedValue *carried)
{
    const Op *loop = value_owner(value);
    Span arguments = carried_positions(loop).arguments;
    return find_in(loop, value->is_argument ? arguments : (Span){0, arguments.count}, value->index,
                   carried);
}

bool find_carried_by_use(const Use *use, CarriedValue *carried)
{
    bool is_yield = op_has_trait(use->op, TERMINATOR);
    const Op *loop = is_yield ? op_parent(use->op) : use->op;
    Span initial = carried_positions(loop).initial;
    return find_in(loop, is_yield ? (Span){0, initial.count} : initial, use_index(use), carried);
}

void counted_loop_targets(const Op *op, const Region *from, const Attr *selector,
                          FlowTargets *targets)
{
    (void)from;
    (void)selector;
    vec_push(targets, op_region(op, 0));
    vec_push(targets, NULL);
}

Span counted_loop_entry_operands(const Op *op)
{
    return carried_positions(op).initial;
}

Span counted_loop_inputs(const Region *region)
{
    return carried_positions(region->op).arguments;
}
