/*
 * Canonicalization of the values that are forwarded between an op and its regions, for any op that
 * has a RegionFlow.
 *
 * A sender is a forwarded operand. A receiver is a result or a region argument that a sender is
 * forwarded to. The pattern first replaces the uses of redundant receivers, and then removes the
 * receivers that are unused, together with their senders.
 */
#include "dialect/scf/hooks.h"
#include "ir/interfaces/region_flow.h"

/* The values that one op forwards to one target. The i-th sender feeds the i-th receiver. */
typedef struct Edge {
    Op *source;
    Span senders;
    Region *target;
    size_t first_receiver;
} Edge;

typedef struct Receiver {
    Value *value;
    /* Union-find parent. Receivers that share senders are kept or removed together. */
    size_t group;
    bool is_kept;  /* Of a leader. */
    Value *origin; /* The one value other than a receiver that reaches it so far. */
    bool has_many_origins;
} Receiver;

typedef struct FlowGraph {
    Op *op;
    VEC(Edge) edges;
    VEC(Receiver) receivers; /* The receivers of one target are adjacent, in order. */
    Map numbers;             /* From a receiver's value to its position, plus 1. */
} FlowGraph;

static Receiver *receiver_of(const FlowGraph *graph, const Value *value)
{
    int64_t number = map_get_int(&graph->numbers, value);
    return number == 0 ? NULL : &graph->receivers.items[number - 1];
}

static Value *sent_value(const Edge *edge, size_t index)
{
    return op_operand(edge->source, edge->senders.start + index);
}

static size_t add_receivers(FlowGraph *graph, Values values)
{
    const Receiver *known = receiver_of(graph, values_at(values, 0));
    if (known)
        return (size_t)(known - graph->receivers.items);
    for (size_t i = 0; i < values.count; i++) {
        vec_push(&graph->receivers,
                 (Receiver){.value = values_at(values, i), .group = graph->receivers.count});
        map_put_int(&graph->numbers, values_at(values, i), (int64_t)graph->receivers.count);
    }
    return graph->receivers.count - values.count;
}

static void add_edges_from(FlowGraph *graph, Op *source)
{
    Op *op = graph->op;
    Span senders = flow_sent(op, source);
    if (senders.count == 0)
        return;
    FlowTargets targets = {0};
    flow_targets(op, source, NULL, &targets);
    for (size_t i = 0; i < targets.count; i++) {
        size_t first = add_receivers(graph, flow_received(op, targets.items[i]));
        vec_push(&graph->edges, (Edge){source, senders, targets.items[i], first});
    }
    vec_free(&targets);
}

static FlowGraph flow_graph_of(Op *op)
{
    FlowGraph graph = {.op = op};
    add_edges_from(&graph, op);
    for (size_t i = 0; i < op->region_count; i++)
        FOR_EACH_BLOCK (block, op_region(op, i))
            if (op_exits_region(block->last))
                add_edges_from(&graph, block->last);
    return graph;
}

/* ---- Receivers that only ever get one value from outside ---- */

static bool add_origin(Receiver *receiver, Value *origin, bool has_many)
{
    if (receiver->has_many_origins || (!has_many && (!origin || origin == receiver->origin)))
        return false;
    receiver->has_many_origins = has_many || receiver->origin != NULL;
    receiver->origin = origin;
    return true;
}

static void find_origins(FlowGraph *graph)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t e = 0; e < graph->edges.count; e++) {
            const Edge *edge = &graph->edges.items[e];
            for (size_t i = 0; i < edge->senders.count; i++) {
                Receiver *to = &graph->receivers.items[edge->first_receiver + i];
                const Receiver *from = receiver_of(graph, sent_value(edge, i));
                changed |= from ? add_origin(to, from->origin, from->has_many_origins)
                                : add_origin(to, sent_value(edge, i), false);
            }
        }
    }
}

static bool forward_invariants(Rewriter *rw, FlowGraph *graph)
{
    bool changed = false;
    find_origins(graph);
    for (size_t i = 0; i < graph->receivers.count; i++) {
        const Receiver *receiver = &graph->receivers.items[i];
        if (!value_is_used(receiver->value) || receiver->has_many_origins || !receiver->origin ||
            value_is_inside(receiver->origin, graph->op))
            continue;
        rewriter_replace_uses(rw, receiver->value, receiver->origin);
        changed = true;
    }
    return changed;
}

/* ---- Receivers that always get the same as an earlier one ---- */

typedef struct Arrival {
    const FlowGraph *graph;
    size_t first_receiver; /* Of the place. */
    size_t index;
} Arrival;

static uint64_t hash_arrival(const Arrival *arrival)
{
    uint64_t hash = arrival->first_receiver;
    for (size_t e = 0; e < arrival->graph->edges.count; e++) {
        const Edge *edge = &arrival->graph->edges.items[e];
        if (edge->first_receiver == arrival->first_receiver)
            hash = hash_pointer(hash, sent_value(edge, arrival->index));
    }
    return hash;
}

static bool arrivals_match(const void *item, const void *key)
{
    const Arrival *a = item;
    const Arrival *b = key;
    for (size_t e = 0; a->first_receiver == b->first_receiver && e < a->graph->edges.count; e++) {
        const Edge *edge = &a->graph->edges.items[e];
        if (edge->first_receiver == a->first_receiver &&
            sent_value(edge, a->index) != sent_value(edge, b->index))
            return false;
    }
    return a->first_receiver == b->first_receiver;
}

static bool merge_duplicates_at(Rewriter *rw, const FlowGraph *graph, const Edge *edge)
{
    const Receiver *receivers = &graph->receivers.items[edge->first_receiver];
    Arrival *arrivals = xcalloc(edge->senders.count, sizeof *arrivals);
    HashSet seen = {0};
    bool changed = false;
    for (size_t i = 0; i < edge->senders.count; i++) {
        arrivals[i] = (Arrival){graph, edge->first_receiver, i};
        uint64_t hash = hash_arrival(&arrivals[i]);
        const Arrival *earlier = hash_set_find(&seen, hash, arrivals_match, &arrivals[i]);
        if (!earlier) {
            hash_set_add(&seen, hash, &arrivals[i]);
        } else if (value_is_used(receivers[i].value)) {
            rewriter_replace_uses(rw, receivers[i].value, receivers[earlier->index].value);
            changed = true;
        }
    }
    hash_set_free(&seen);
    free(arrivals);
    return changed;
}

static bool merge_duplicates(Rewriter *rw, const FlowGraph *graph)
{
    bool changed = false;
    size_t visited = 0; /* Targets are numbered in the order in which edges first reach them. */
    for (size_t e = 0; e < graph->edges.count; e++) {
        const Edge *edge = &graph->edges.items[e];
        if (edge->first_receiver < visited)
            continue;
        visited = edge->first_receiver + edge->senders.count;
        changed |= edge->senders.count > 1 && merge_duplicates_at(rw, graph, edge);
    }
    return changed;
}

/* ---- Receivers without uses ---- */

static Receiver *leader_of(const FlowGraph *graph, size_t number)
{
    while (graph->receivers.items[number].group != number)
        number = graph->receivers.items[number].group;
    return &graph->receivers.items[number];
}

/* Returns whether any receiver can be removed. */
static bool choose_kept(FlowGraph *graph)
{
    for (size_t e = 1; e < graph->edges.count; e++) {
        const Edge *edge = &graph->edges.items[e];
        for (size_t i = 0; edge->source == edge[-1].source && i < edge->senders.count; i++)
            leader_of(graph, edge->first_receiver + i)->group =
                leader_of(graph, edge[-1].first_receiver + i)->group;
    }
    for (size_t i = 0; i < graph->receivers.count; i++)
        leader_of(graph, i)->is_kept |= value_is_used(graph->receivers.items[i].value);
    for (size_t i = 0; i < graph->receivers.count; i++)
        if (!leader_of(graph, i)->is_kept)
            return true;
    return false;
}

static bool is_kept(const FlowGraph *graph, const Value *value)
{
    const Receiver *receiver = receiver_of(graph, value);
    return !receiver || leader_of(graph, receiver->group)->is_kept;
}

static void remove_senders(Rewriter *rw, const FlowGraph *graph, const Edge *edge)
{
    ValueVec operands = {0};
    values_append(&operands, values_slice(op_operands(edge->source), 0, edge->senders.start));
    for (size_t i = 0; i < edge->senders.count; i++)
        if (leader_of(graph, edge->first_receiver + i)->is_kept)
            vec_push(&operands, sent_value(edge, i));
    rewriter_set_operands(rw, edge->source, VALUES_IN(operands));
    vec_free(&operands);
}

static void remove_results(Rewriter *rw, const FlowGraph *graph)
{
    Op *op = graph->op;
    ValueVec kept = {0};
    for (size_t i = 0; i < op->result_count; i++)
        if (is_kept(graph, op_result(op, i)))
            vec_push(&kept, op_result(op, i));
    if (kept.count != op->result_count)
        scf_keep_results(rw, op, VALUES_IN(kept));
    vec_free(&kept);
}

static bool remove_unused(Rewriter *rw, FlowGraph *graph)
{
    if (!choose_kept(graph))
        return false;
    for (size_t e = 0; e < graph->edges.count; e++)
        if (e == 0 || graph->edges.items[e].source != graph->edges.items[e - 1].source)
            remove_senders(rw, graph, &graph->edges.items[e]);
    for (size_t i = graph->receivers.count; i-- > 0;) {
        const Value *value = graph->receivers.items[i].value;
        if (value->is_argument && !is_kept(graph, value))
            rewriter_erase_argument(rw, value_block(value), value->index);
    }
    remove_results(rw, graph);
    return true;
}

static bool simplify_region_values(Rewriter *rw, Op *op)
{
    FlowGraph graph = flow_graph_of(op);
    bool changed = forward_invariants(rw, &graph);
    changed |= merge_duplicates(rw, &graph);
    changed |= remove_unused(rw, &graph);
    vec_free(&graph.edges);
    vec_free(&graph.receivers);
    map_free(&graph.numbers);
    return changed;
}

const Pattern scf_flow_patterns[] = {
    {SCF_FOR, "simplify-region-values", simplify_region_values},
    {SCF_IF, "simplify-region-values", simplify_region_values},
    {SCF_WHILE, "simplify-region-values", simplify_region_values},
    {SCF_INDEX_SWITCH, "simplify-region-values", simplify_region_values},
    {SCF_EXECUTE_REGION, "simplify-region-values", simplify_region_values},
    {0},
};
