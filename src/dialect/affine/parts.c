/* Takes the affine ops apart, for the dialect's own hooks and for its interfaces. */
#include "dialect/affine/hooks.h"

/* ---- Mixed bases ---- */

MixedList padded_basis(const Op *op)
{
    MixedList basis = op_mixed_list(op, "static_basis", "dynamic_basis");
    size_t digits = op_is(op, AFFINE_LINEARIZE_INDEX) ? op_named_operands(op, "multi_index").count
                                                      : op->result_count;
    if (basis.count == digits)
        return basis;
    Mixed *padded = ARENA_ARRAY(context_arena(op_context(op)), Mixed, digits);
    for (size_t i = 0; i < digits; i++)
        padded[i] = i == 0 ? NO_BOUND : basis.items[i - 1];
    return (MixedList){padded, digits};
}

MixedList inner_basis(const Op *op)
{
    MixedList basis = padded_basis(op);
    return basis.count == 0 ? basis : (MixedList){basis.items + 1, basis.count - 1};
}

bool linearize_is_disjoint(const Op *op)
{
    return op_attr(op, "disjoint") != attr_bool(op_context(op), false);
}

/* ---- Loops and conditionals ---- */

AppliedMap loop_bounds_map(const Op *loop, bool is_upper)
{
    if (op_is(loop, AFFINE_FOR))
        return (AppliedMap){
            attr_map(op_attr(loop, is_upper ? "upperBoundMap" : "lowerBoundMap")),
            op_named_operands(loop, is_upper ? "upperBoundOperands" : "lowerBoundOperands")};
    AffineMap lower = attr_map(op_attr(loop, "lowerBoundsMap"));
    if (!is_upper)
        return (AppliedMap){lower, values_slice(op_operands(loop), 0, input_count(lower))};
    return (AppliedMap){attr_map(op_attr(loop, "upperBoundsMap")),
                        values_drop(op_operands(loop), input_count(lower))};
}

static AppliedMap bound_of(const Op *loop, size_t dimension, bool is_upper)
{
    AppliedMap bound = loop_bounds_map(loop, is_upper);
    if (op_is(loop, AFFINE_FOR))
        return bound;
    const Attr *groups = op_attr(loop, is_upper ? "upperBoundsGroups" : "lowerBoundsGroups");
    for (size_t i = 0; i < dimension; i++)
        bound.map.results.items += attr_int(attr_dense_element(groups, i));
    bound.map.results.count = (size_t)attr_int(attr_dense_element(groups, dimension));
    return bound;
}

AppliedMap affine_lower_bound(const Op *loop, size_t dimension)
{
    return bound_of(loop, dimension, false);
}

AppliedMap affine_upper_bound(const Op *loop, size_t dimension)
{
    return bound_of(loop, dimension, true);
}

size_t affine_parallel_rank(const Op *loop)
{
    return op_attr(loop, "steps")->elements.count;
}

/* Gives a bound as a constant or a value if it is one, and otherwise as a map. */
static void describe_bound(AppliedMap bound, const OpDef *extremum, Mixed *plain,
                           AppliedMap *mapped)
{
    Mixed known;
    if (affine_map_result(extremum, bound.map, bound.operands, &known))
        *plain = known;
    else
        *mapped = bound;
}

LoopDimension affine_dimension(const Op *loop, size_t index)
{
    const Attr *step = op_is(loop, AFFINE_FOR) ? op_attr(loop, "step")
                                               : op_attr(loop, "steps")->elements.items[index];
    LoopDimension range = {.counter = block_argument(op_body(loop, 0), index),
                           .lower = mixed_int(INT64_MIN),
                           .upper = mixed_int(INT64_MAX),
                           .step = mixed_int(attr_int(step))};
    describe_bound(affine_lower_bound(loop, index), AFFINE_MAX, &range.lower, &range.lower_map);
    describe_bound(affine_upper_bound(loop, index), AFFINE_MIN, &range.upper, &range.upper_map);
    return range;
}

CarriedPositions affine_for_carried(const Op *loop)
{
    size_t inits = op_named_operands(loop, "inits").count;
    size_t arguments = op_body(loop, 0)->arguments.count;
    /* The verifier calls this before it has checked that the body has a counter. */
    size_t counters = MIN(arguments, 1);
    return (CarriedPositions){{loop->operand_count - inits, inits},
                              {counters, arguments - counters}};
}

void affine_if_targets(const Op *op, const Region *from, const Attr *selector, FlowTargets *targets)
{
    (void)selector;
    if (!from)
        vec_push(targets, op_region(op, 0));
    vec_push(targets, !from && op_body(op, 1) ? op_region(op, 1) : NULL);
}

/* ---- Accesses ---- */

ElementAccess affine_describe_access(const Op *op)
{
    bool stores = op_is(op, AFFINE_STORE) || op_is(op, AFFINE_VECTOR_STORE);
    ElementAccess access = stores ? describe_store(op) : describe_load(op);
    access.map = op_attr(op, "map");
    return access;
}

const char *const *dma_map_names(const OpDef *def)
{
    static const char *const names[] = {"src_map", "dst_map", "tag_map", NULL};
    return def == AFFINE_DMA_START ? names : names + 2;
}

DmaParts affine_dma_parts(const Op *dma)
{
    DmaParts parts = {.counts = op_operands(dma)};
    for (const char *const *name = dma_map_names(op_def(dma)); *name; name++) {
        AffineMap map = attr_map(op_find_attr(dma, *name));
        parts.places[parts.place_count++] = (DmaPlace){
            values_at(parts.counts, 0), {map, values_slice(parts.counts, 1, input_count(map))}};
        parts.counts = values_drop(parts.counts, 1 + input_count(map));
    }
    return parts;
}
