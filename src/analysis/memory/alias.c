#include "analysis/memory/alias.h"

#include "dialect/arith/arith.h"
#include "dialect/func/func.h"
#include "dialect/memref/memref.h"
#include "ir/attr_names.h"
#include "ir/function.h"
#include "ir/interfaces/loop.h"
#include "ir/interfaces/ownership.h"
#include "ir/interfaces/region_flow.h"

enum {
    MAX_TRACED = 64,    /* Values visited while tracing one buffer's origins. */
    MAX_CALL_DEPTH = 8, /* Levels of callers or callees that are searched. */
    MAX_CARRIED_PAIRS = 8,
    MAX_CALLS = 100000, /* Calls examined for one query. */
};

/* ---- Escape ---- */

static bool only_compares_address(const Op *op)
{
    if (!op_is(op, MEMREF_EXTRACT_POINTER))
        return false;
    FOR_EACH_USE (use, op_result(op, 0))
        if (!op_is(use->op, ARITH_CMPI))
            return false;
    return true;
}

/* Whether anything but `buffer` and its views can come to address its memory. */
static bool escapes(const Value *buffer, bool may_return, unsigned depth)
{
    FOR_EACH_USE (use, buffer) {
        const Op *user = use->op;
        const Value *view = view_made_by(use);
        if (view) {
            if (depth == MAX_VIEW_DEPTH || escapes(view, may_return, depth + 1))
                return true;
        } else if (!(op_operand_marks(user, use_index(use)) & MEMORY_MARKS) &&
                   !op_is(user, MEMREF_DIM) && !only_compares_address(user) &&
                   !(may_return && op_is(user, FUNC_RETURN))) {
            return true;
        }
    }
    return false;
}

/* ---- Tracing ---- */

typedef struct OriginSearch {
    Analysis *analysis;
    const Op *start;
    unsigned call_depth;
    Origins origins;
    const Value *seen[MAX_TRACED];
    size_t seen_count;
} OriginSearch;

static void trace_value(OriginSearch *trace, const Value *value, const Value *distinct);

static void add_origin(OriginSearch *trace, Origin origin)
{
    Origins *origins = &trace->origins;
    if (origins->count < MAX_ORIGINS) {
        origins->items[origins->count++] = origin;
    } else {
        origins->items[0] = (Origin){.kind = ORIGIN_UNKNOWN};
        origins->is_shifted = true;
    }
}

/* Whether the value is defined before `start`, where the analysed code begins. */
static bool is_defined_before_start(const Value *value, const Op *start)
{
    if (!start || !start->block)
        return false;
    const Op *definer = value_owner(value);
    const Op *sibling = op_ancestor_in(definer, start->block);
    return !sibling || (sibling != start && op_is_before(sibling, start));
}

bool op_allocates(const Op *op)
{
    return op->result_count == 1 && (op->info->schema->marks & MARK_ALLOCATED);
}

/* Whether a call's one result is memory that the callee allocates, and that escapes
 * in no other way. */
static bool returns_fresh_memory(const OriginSearch *trace, const Op *call)
{
    const Op *callee = trace->call_depth < MAX_CALL_DEPTH && call->result_count == 1
                           ? analysis_callee(trace->analysis, call)
                           : NULL;
    if (!callee || !region_has_one_block(op_region(callee, 0)) ||
        !op_is(op_body(callee, 0)->last, FUNC_RETURN))
        return false;
    OriginSearch inner = {.analysis = trace->analysis, .call_depth = trace->call_depth + 1};
    trace_value(&inner, op_operand(op_body(callee, 0)->last, 0), NULL);
    Origin origin = inner.origins.items[0];
    return inner.origins.count == 1 && origin.kind == ORIGIN_ALLOCATION &&
           !escapes(origin.value, true, 0);
}

static void trace_view(OriginSearch *trace, const Value *view, const Value *distinct)
{
    const Op *op = value_op(view);
    trace->origins.is_shifted |= !view_guarantees(op, VIEW_KEEPS_POINTER);
    trace->origins.may_stray |= !view_guarantees(op, VIEW_STAYS_INSIDE);
    /* An assertion made inside the analysed code would hold for one iteration only. */
    if (!distinct && view_guarantees(op, VIEW_RESULTS_ARE_DISTINCT) &&
        is_defined_before_start(view, trace->start))
        distinct = view;
    trace_value(trace, view_source(view), distinct);
}

/* An assertion inside a loop holds within one iteration, but a carried value comes from another. */
static void forget_assertions_in(Origins *origins, size_t first, const Op *loop)
{
    for (size_t i = first; i < origins->count; i++)
        if (origins->items[i].distinct && value_is_inside(origins->items[i].distinct, loop))
            origins->items[i].distinct = NULL;
}

static bool is_owned_array(const OriginSearch *trace, const Value *value)
{
    return type_is_copy_on_write(value->type) && is_defined_before_start(value, trace->start);
}

static bool trace_region_flow(OriginSearch *trace, const Value *value, const Value *distinct)
{
    const Op *owner = value_owner(value);
    bool is_loop = op_has_trait(owner, LOOP_LIKE);
    /* An array that an uncounted loop carries is an origin itself. Tracing it further would
     * confuse the arrays that the loop swaps, though ownership keeps them apart. */
    if (is_loop && !op_is_counted_loop(owner) && is_owned_array(trace, value))
        return false;
    ValueVec senders = {0};
    if (!flow_senders(value, &senders))
        return false;
    size_t first = trace->origins.count;
    trace->origins.is_carried |= is_loop;
    for (size_t i = 0; i < senders.count; i++)
        trace_value(trace, senders.items[i], distinct);
    vec_free(&senders);
    if (is_loop && !distinct)
        forget_assertions_in(&trace->origins, first, owner);
    return true;
}

/* Traces the values that this one forwards. Returns false if it forwards none. */
static bool trace_further(OriginSearch *trace, const Value *value, const Value *distinct)
{
    const Op *op = value_op(value);
    if (view_source(value)) {
        trace_view(trace, value, distinct);
    } else if (op_is(op, ARITH_SELECT)) {
        trace_value(trace, op_operand(op, 1), distinct);
        trace_value(trace, op_operand(op, 2), distinct);
    } else if (op_consumes(op) && !is_defined_before_start(value, trace->start)) {
        trace_value(trace, op_consumes(op), distinct);
    } else {
        return trace_region_flow(trace, value, distinct);
    }
    return true;
}

static OriginKind classify(const OriginSearch *trace, const Value *value)
{
    const Op *op = value_op(value);
    if (is_owned_array(trace, value))
        return ORIGIN_OWNED;
    if (!op) {
        const Block *block = value_block(value);
        bool is_entry = block == block->region->first;
        return is_entry && op_has_trait(block_parent(block), FUNCTION_LIKE) ? ORIGIN_ARGUMENT
                                                                            : ORIGIN_UNKNOWN;
    }
    if (op_is(op, MEMREF_GET_GLOBAL))
        return ORIGIN_GLOBAL;
    bool is_fresh =
        op_allocates(op) || (op_has_trait(op, CALL_LIKE) && returns_fresh_memory(trace, op));
    return is_fresh ? ORIGIN_ALLOCATION : ORIGIN_UNKNOWN;
}

static void trace_value(OriginSearch *trace, const Value *value, const Value *distinct)
{
    for (size_t i = 0; i < trace->seen_count; i++) {
        if (trace->seen[i] != value)
            continue;
        /* An assertion of distinctness counts only if it lies on every path. */
        for (size_t k = 0; k < trace->origins.count; k++)
            if (trace->origins.items[k].distinct != distinct)
                trace->origins.items[k].distinct = NULL;
        return;
    }
    if (trace->seen_count == MAX_TRACED) {
        add_origin(trace, (Origin){.kind = ORIGIN_UNKNOWN});
        return;
    }
    trace->seen[trace->seen_count++] = value;
    if (trace_further(trace, value, distinct))
        return;
    OriginKind kind = classify(trace, value);
    const char *global = kind == ORIGIN_GLOBAL ? op_string_attr(value_op(value), "name") : NULL;
    add_origin(trace, (Origin){kind, value, global, distinct});
}

Origins origins_of(Analysis *analysis, const Value *buffer, const Op *start)
{
    OriginSearch trace = {.analysis = analysis, .start = start};
    trace_value(&trace, buffer, NULL);
    const Value *whole = viewed_value(buffer);
    trace.origins.given = is_defined_before_start(whole, start) ? whole : NULL;
    return trace.origins;
}

/* ---- Comparing ---- */

typedef struct AliasQuery {
    Analysis *analysis;
    Assumption open[MAX_CALL_DEPTH]; /* The pairs whose callers are being searched. */
    size_t depth;
    size_t calls;
    const Value *carried[MAX_CARRIED_PAIRS][2]; /* The pairs that an induction has assumed apart. */
    size_t carried_count;
} AliasQuery;

static Aliasing compare_all(AliasQuery *query, const Origins *a, const Origins *b,
                            Assumption *assumption);

static bool is_same_origin(Origin a, Origin b)
{
    return a.kind == ORIGIN_GLOBAL ? a.global == b.global : a.value && a.value == b.value;
}

static const Op *function_of(Origin argument)
{
    return block_parent(value_block(argument.value));
}

static bool is_marked_noalias(Origin origin)
{
    return origin.kind == ORIGIN_ARGUMENT &&
           function_argument_attr(function_of(origin), origin.value->index, NOALIAS_ATTR);
}

static Origins as_passed(Analysis *analysis, Origin origin, const Op *call)
{
    if (origin.kind != ORIGIN_ARGUMENT)
        return (Origins){.items = {origin}, .count = 1};
    return origins_of(analysis, values_at(call_arguments(call), origin.value->index), call);
}

static bool may_have_unseen_callers(const Op *function)
{
    return !symbol_is_private(function) || op_has_attr(function, C_INTERFACE_ATTR);
}

static Aliasing compare_at_calls(AliasQuery *query, Origin argument, Origin other)
{
    const Op *function = function_of(argument);
    const OpVec *users = analysis_references(query->analysis, symbol_name(function));
    Aliasing worst = may_have_unseen_callers(function) ? ALIAS_UNLESS_DISTINCT : ALIAS_NO;
    for (size_t i = 0; i < users->count && worst != ALIAS_MAY; i++) {
        const Op *user = users->items[i];
        if (op_is_erased(user))
            continue;
        /* Such a caller passes owned arguments, which are distinct unless they are memrefs. */
        if (op_passes_owned_arguments(user) && type_is_shaped(argument.value->type))
            worst = ALIAS_UNLESS_DISTINCT;
        /* With its address taken, it may be called with anything. */
        if (op_is(user, FUNC_CONSTANT) || ++query->calls > MAX_CALLS)
            return ALIAS_MAY;
        if (!op_has_trait(user, CALL_LIKE) ||
            call_arguments(user).count != op_body(function, 0)->arguments.count)
            continue;
        Origins a = as_passed(query->analysis, argument, user);
        Origins b = as_passed(query->analysis, other, user);
        Assumption ignored;
        Aliasing aliasing = compare_all(query, &a, &b, &ignored);
        worst = MAX(worst, aliasing);
    }
    return worst;
}

/* `other` is another argument, or a global. */
static Aliasing compare_argument(AliasQuery *query, Origin argument, Origin other)
{
    if (is_marked_noalias(argument) || is_marked_noalias(other))
        return ALIAS_NO;
    /* A recursive call that passes the pair on adds no overlap of its own. */
    for (size_t i = 0; i < query->depth; i++)
        if (is_same_origin(query->open[i].first, argument) &&
            is_same_origin(query->open[i].second, other))
            return ALIAS_NO;
    if (query->depth == MAX_CALL_DEPTH)
        return ALIAS_MAY;
    query->open[query->depth++] = (Assumption){argument, other};
    Aliasing aliasing = compare_at_calls(query, argument, other);
    query->depth--;
    return aliasing;
}

static Aliasing compare(AliasQuery *query, Origin a, Origin b, Assumption *assumption)
{
    if (a.distinct && b.distinct && a.distinct != b.distinct &&
        value_op(a.distinct) == value_op(b.distinct))
        return ALIAS_NO;
    if (is_same_origin(a, b))
        return ALIAS_MAY;
    if (a.kind == ORIGIN_UNKNOWN || b.kind == ORIGIN_UNKNOWN) {
        Origin other = a.kind == ORIGIN_UNKNOWN ? b : a;
        bool is_private = other.kind == ORIGIN_ALLOCATION && !escapes(other.value, true, 0);
        return is_private ? ALIAS_NO : ALIAS_MAY;
    }
    if (a.kind != ORIGIN_ARGUMENT ||
        (b.kind == ORIGIN_ARGUMENT && b.value->index < a.value->index)) {
        Origin swapped = a;
        a = b;
        b = swapped;
    }
    if (a.kind != ORIGIN_ARGUMENT || (b.kind != ORIGIN_ARGUMENT && b.kind != ORIGIN_GLOBAL))
        return ALIAS_NO;
    Aliasing aliasing = compare_argument(query, a, b);
    if (aliasing == ALIAS_UNLESS_DISTINCT)
        *assumption = (Assumption){a, b};
    return aliasing;
}

/* Whether `old` exists before the op that makes `fresh` runs. If both lead back to that op, `old`
 * is from an earlier iteration of a loop around them: each step of a simulation reads the array
 * that the step before it made, and fills a new one. */
static bool is_made_earlier(Origin origin, const Origins *old, const Origins *fresh)
{
    if ((origin.kind != ORIGIN_ALLOCATION && origin.kind != ORIGIN_OWNED) ||
        origin.value->is_argument || !old->given || fresh->is_carried)
        return false;
    const Op *maker = op_ancestor_in(value_op(origin.value), value_block(old->given));
    const Op *definer = value_op(old->given);
    return maker && (!definer || (definer != maker && op_is_before(definer, maker)));
}

static Aliasing compare_origins(AliasQuery *query, const Origins *a, const Origins *b,
                                Assumption *assumption)
{
    Aliasing worst = ALIAS_NO;
    for (size_t i = 0; i < a->count; i++) {
        for (size_t k = 0; k < b->count && worst != ALIAS_MAY; k++) {
            Origin origin = a->items[i];
            if (is_same_origin(origin, b->items[k]) &&
                (is_made_earlier(origin, a, b) || is_made_earlier(origin, b, a)))
                continue;
            Aliasing aliasing = compare(query, origin, b->items[k], assumption);
            worst = MAX(worst, aliasing);
        }
    }
    return worst;
}

static bool is_fully_traced(const Origins *origins)
{
    for (size_t i = 0; i < origins->count; i++)
        if (origins->items[i].kind == ORIGIN_UNKNOWN)
            return false;
    return !origins->may_stray;
}

/* Whether both are one loop's values within an iteration, or both its results. */
static bool are_carried_together(const Value *a, const Value *b, CarriedValue carried[2])
{
    return a && b && a != b && a->type->kind == TYPE_MEMREF && a->is_argument == b->is_argument &&
           value_owner(a) == value_owner(b) && find_carried_value(a, &carried[0]) &&
           find_carried_value(b, &carried[1]);
}

static Aliasing compare_at(AliasQuery *query, const Value *a, const Value *b, const Op *user,
                           Assumption *assumption)
{
    Origins first = origins_of(query->analysis, a, user);
    Origins second = origins_of(query->analysis, b, user);
    return compare_all(query, &first, &second, assumption);
}

/* By induction, two buffers that a loop carries lie apart if they start so, and each iteration
 * keeps them so. Two that are swapped do, although each may be either of the first two. */
static Aliasing compare_carried(AliasQuery *query, const CarriedValue carried[2],
                                Assumption *assumption)
{
    const Value *a = carried[0].current, *b = carried[1].current;
    for (size_t i = 0; i < query->carried_count; i++)
        if (query->carried[i][0] == a && query->carried[i][1] == b)
            return ALIAS_NO;
    if (query->carried_count == MAX_CARRIED_PAIRS || ++query->calls > MAX_CALLS)
        return ALIAS_MAY;
    query->carried[query->carried_count][0] = a;
    query->carried[query->carried_count++][1] = b;
    Aliasing worst =
        compare_at(query, carried[0].initial, carried[1].initial, value_owner(a), assumption);
    Aliasing later = worst == ALIAS_MAY ? ALIAS_MAY
                                        : compare_at(query, carried[0].next, carried[1].next,
                                                     value_block(a)->last, assumption);
    query->carried_count--;
    return MAX(worst, later);
}

static Aliasing compare_all(AliasQuery *query, const Origins *a, const Origins *b,
                            Assumption *assumption)
{
    Aliasing aliasing = compare_origins(query, a, b, assumption);
    CarriedValue carried[2];
    if (aliasing != ALIAS_MAY || !is_fully_traced(a) || !is_fully_traced(b) ||
        !are_carried_together(a->given, b->given, carried))
        return aliasing;
    return compare_carried(query, carried, assumption);
}

Aliasing origins_alias(Analysis *analysis, const Origins *a, const Origins *b,
                       Assumption *assumption)
{
    return compare_all(&(AliasQuery){.analysis = analysis}, a, b, assumption);
}

bool origins_share_pointer(Analysis *analysis, const Origins *a, const Origins *b, const Op *scope)
{
    if (a->is_shifted || b->is_shifted)
        return false;
    for (size_t i = 0; i < a->count; i++) {
        for (size_t k = 0; k < b->count; k++) {
            Origin first = a->items[i], second = b->items[k];
            Assumption ignored;
            bool shares =
                is_same_origin(first, second)
                    ? first.kind != ORIGIN_UNKNOWN || is_defined_before_start(first.value, scope)
                    : compare(&(AliasQuery){.analysis = analysis}, first, second, &ignored) ==
                          ALIAS_NO;
            if (!shares)
                return false;
        }
    }
    return true;
}
