#include "rewrites/linalg/legality.h"

#include "analysis/dependence/dependence.h"
#include "analysis/dependence/reduction.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "ir/effects.h"
#include "ir/equivalence.h"
#include "passes/buffer_views.h"

/* ---- Buffers ---- */

/* Whether both operands are one buffer, of which each iteration keeps to an element of its own.
 * Tiling builds the view of each operand anew, so they need not be one value. */
static bool is_update_in_place(const Op *op, size_t init, size_t other)
{
    return op_is_structured(op) && structured_is_parallel(op) &&
           structured_maps(op).items[init] == structured_maps(op).items[other] &&
           values_equivalent(op_operand(op, init), op_operand(op, other));
}

/* A buffer that comes from nowhere that the analysis can see is distinct on the author's word. */
static bool has_visible_origin(const Origins *origins, const Origins *others)
{
    for (size_t i = 0; i < origins->count; i++) {
        if (origins->items[i].kind != ORIGIN_UNKNOWN)
            return true;
        for (size_t k = 0; k < others->count; k++)
            if (origins->items[i].value && origins->items[i].value == others->items[k].value)
                return true;
    }
    return false;
}

/* Whether it may be a view of the others that a call returned, or that was kept in memory. */
static bool may_be_handed_back(LoopEditor *editor, const Op *op, const Origins *origins,
                               const Origins *others)
{
    for (size_t i = 0; i < origins->count; i++) {
        Origin origin = origins->items[i];
        const Op *maker =
            origin.kind == ORIGIN_UNKNOWN && origin.value ? value_op(origin.value) : NULL;
        if (op_is(maker, MEMREF_LOAD))
            return true;
        for (size_t k = 0; maker && op_has_trait(maker, CALL_LIKE) && k < maker->operand_count;
             k++) {
            if (!type_is_memref(op_operand(maker, k)->type))
                continue;
            Assumption assumption;
            Origins given = origins_of(editor->analysis, op_operand(maker, k), op);
            if (origins_alias(editor->analysis, &given, others, &assumption) == ALIAS_MAY)
                return true;
        }
    }
    return false;
}

static bool visibly_overlap(LoopEditor *editor, const Op *op, const Access *a, const Access *b)
{
    Assumption assumption;
    bool is_visible = (has_visible_origin(&a->origins, &b->origins) &&
                       has_visible_origin(&b->origins, &a->origins)) ||
                      may_be_handed_back(editor, op, &a->origins, &b->origins) ||
                      may_be_handed_back(editor, op, &b->origins, &a->origins);
    if (!is_visible ||
        origins_alias(editor->analysis, &a->origins, &b->origins, &assumption) != ALIAS_MAY)
        return false;
    Model model = {editor_ranges(editor), .scopes = {op, op}};
    model_assume_same_element(&model, editor->analysis, a, b);
    bool is_possible = model_is_possible(&model);
    model_free(&model);
    return is_possible;
}

static Access operand_access(LoopEditor *editor, const Op *op, size_t operand)
{
    const Value *buffer = op_operand(op, operand);
    return (Access){op, ACCESS_BUFFER, span_contains(op_init_positions(op), operand),
                    origins_of(editor->analysis, buffer, op), buffer};
}

static bool is_buffer(const Op *op, size_t operand)
{
    return op_operand(op, operand)->type->kind == TYPE_MEMREF;
}

static bool require_distinct_operands(LoopEditor *editor, const Op *op, size_t init)
{
    Access written = operand_access(editor, op, init);
    for (size_t i = 0; i < init; i++) {
        if (!is_buffer(op, i) || is_update_in_place(op, init, i))
            continue;
        Access other = operand_access(editor, op, i);
        if (!other.writes && op_is_structured(op) && !structured_reads(op, i))
            continue;
        if (visibly_overlap(editor, op, &written, &other))
            return refuse(editor, op,
                          "operand #%zu may overlap operand #%zu, which this writes, so the "
                          "result may depend on the order of the iterations",
                          i, init);
    }
    return true;
}

static bool require_distinct_from_body(LoopEditor *editor, const Op *op, const Access *inner)
{
    for (size_t i = 0; i < op->operand_count; i++) {
        if (!is_buffer(op, i))
            continue;
        Access operand = operand_access(editor, op, i);
        if ((operand.writes || inner->writes) && visibly_overlap(editor, op, &operand, inner))
            return refuse(editor, inner->op,
                          "this may touch the elements of operand #%zu, so the result may depend "
                          "on the order of the iterations",
                          i);
    }
    return true;
}

bool require_independent_iterations(LoopEditor *editor, const Op *op)
{
    if (editor->checks == CHECKS_OFF || op_has_no_memrefs(op))
        return true;
    Span inits = op_init_positions(op);
    for (size_t i = inits.start; i < inits.start + inits.count; i++)
        if (is_buffer(op, i) && !require_distinct_operands(editor, op, i))
            return false;
    AccessVec accesses = {0};
    for (const Op *inner = op_is_structured(op) ? structured_body(op)->first : NULL; inner;
         inner = inner->next)
        collect_accesses(editor->analysis, inner, op, &accesses);
    bool is_legal = true;
    for (size_t i = 0; i < accesses.count && is_legal; i++)
        is_legal = require_distinct_from_body(editor, op, &accesses.items[i]);
    vec_free(&accesses);
    return is_legal;
}

bool require_unchanged_operands(LoopEditor *editor, const Op *op, const Op *place)
{
    const Op *writer =
        editor->checks == CHECKS_OFF ? NULL : find_operand_writer(editor->analysis, op, place);
    return !writer ||
           refuse(editor, writer, "this may change a buffer that the producer reads as a tensor");
}

/* ---- Reductions ---- */

Op *structured_combiner(const Op *op, size_t init)
{
    const Value *element = structured_element(op, op_init_positions(op).start + init);
    const Value *yielded = structured_yielded(op, init);
    Op *combiner = value_op(yielded);
    return combiner && is_combiner(op_def(combiner)) && value_has_one_use(yielded) &&
                   value_has_one_use(element) && element->first_use->op == combiner
               ? combiner
               : NULL;
}

/* As `i` does in `out[i + k]`, where it then also decides which term of an element comes first. */
static bool shares_subscript_with_reduction(const Op *op, size_t loop)
{
    for (size_t i = op_init_positions(op).start; i < op->operand_count; i++) {
        AffineMap map = structured_map(op, i);
        for (size_t dim = 0; dim < map.results.count; dim++)
            for (size_t other = 0; other < map.dim_count; other++)
                if (affine_uses_dim(map.results.items[dim], loop) &&
                    affine_uses_dim(map.results.items[dim], other) &&
                    structured_iterator(op, other) == ITERATOR_REDUCTION)
                    return true;
    }
    return false;
}

/* Whether the order of its iterations decides the order in which an element gets its terms. */
static bool is_ordered_loop(const Op *op, size_t loop)
{
    return (structured_iterator(op, loop) == ITERATOR_REDUCTION ||
            shares_subscript_with_reduction(op, loop)) &&
           structured_static_range(op, loop) != 1;
}

/* Whether several iterations of the reduction loops may update one element of the init. */
static bool is_accumulated(const Op *op, size_t init)
{
    AffineMap map = structured_map(op, op_init_positions(op).start + init);
    for (size_t loop = 0; loop < map.dim_count; loop++)
        if (is_ordered_loop(op, loop) && affine_map_find_dim(map, loop) < 0)
            return true;
    return false;
}

bool require_any_reduction_order(LoopEditor *editor, const Op *op)
{
    if (editor->checks == CHECKS_OFF)
        return true;
    for (const Op *inner = structured_body(op)->first; inner->next; inner = inner->next)
        if (op_effects(inner) & (EFFECT_WRITE | EFFECT_FREE))
            return refuse(editor, inner, "this has effects, which would come in another order");
    for (size_t i = 0; i < op_inits(op).count; i++) {
        if (!is_accumulated(op, i))
            continue;
        const Op *combiner = structured_combiner(op, i);
        if (!combiner)
            return refuse(
                editor, op,
                "the terms of init #%zu would come in another order, and the body does "
                "not just combine them with an associative op, such as a sum or a maximum",
                i);
        if ((op_is(combiner, ARITH_ADDF) || op_is(combiner, ARITH_MULF)) &&
            !accept_rounding(editor, combiner, FASTMATH_REASSOC))
            return false;
    }
    return true;
}

void drop_combiner_flags(Rewriter *rw, const Op *op)
{
    for (size_t i = 0; i < op_inits(op).count; i++) {
        Op *combiner = structured_combiner(op, i);
        if (combiner && op_overflow(combiner) != 0)
            set_overflow(rw, combiner, 0);
    }
}

bool interchange_keeps_reductions(const Op *op, IntList order)
{
    int64_t latest = 0;
    for (size_t i = 0; i < order.count; i++) {
        if (!is_ordered_loop(op, (size_t)order.items[i]))
            continue;
        if (order.items[i] < latest)
            return false;
        latest = order.items[i];
    }
    return true;
}

/* Each loop becomes a loop over tiles, a loop within a tile, or both. The order is kept if, from
 * the outside in, the pieces of each reduction loop come before those of the next. */
bool tiling_keeps_reductions(const Op *op, IntList sizes, IntList order)
{
    size_t latest = 0;
    for (size_t i = 0; i < order.count; i++) {
        size_t loop = (size_t)order.items[i];
        int64_t size = sizes.items[loop], range = structured_static_range(op, loop);
        bool is_one_tile = size == 0 || (size != DYNAMIC && range != DYNAMIC && size >= range);
        if (is_one_tile || !is_ordered_loop(op, loop))
            continue;
        if (loop < latest)
            return false;
        latest = loop;
    }
    for (size_t loop = 0; loop < latest; loop++)
        if (sizes.items[loop] != 1 && is_ordered_loop(op, loop))
            return false;
    return true;
}
