#include "lower/ownership/tail_cycles.h"

#include "lower/ownership/last_calls.h"
#include "lower/ownership/passes.h"

void tail_graph_free(TailGraph *graph)
{
    arena_free(&graph->arena);
    map_free(&graph->of_key);
}

TailNode *tail_graph_target(const TailGraph *graph, const Op *call)
{
    return op_is(call, FUNC_CALL) ? map_get(&graph->of_key, op_string_attr(call, "callee"))
                                  : map_get(&graph->of_key, op_operand(call, 0)->type);
}

/* ---- Tarjan's search for strongly connected components ---- */

typedef struct Search {
    TailGraph *graph;
    TailNodes path; /* In place of recursion. */
    TailNodes open; /* Reached, but in no component yet. */
    size_t reached;
} Search;

static void enter(Search *search, TailNode *node)
{
    node->order = node->lowest = ++search->reached;
    vec_push(&search->path, node);
    vec_push(&search->open, node);
}

static void close_component(Search *search, TailNode *first)
{
    TailGraph *graph = search->graph;
    size_t start = search->open.count - 1;
    while (search->open.items[start] != first)
        start--;
    TailNodes members = {0};
    for (size_t i = start; i < search->open.count; i++) {
        search->open.items[i]->cycle = first;
        vec_push_in(&graph->arena, &members, search->open.items[i]);
    }
    search->open.count = start;
    bool has_edge = false;
    for (size_t i = 0; i < first->successors.count; i++)
        has_edge |= first->successors.items[i]->cycle == first;
    if (has_edge)
        vec_push_in(&graph->arena, &graph->cycles, members);
}

/* An edge that enters a node is looked at again on the way back. */
static void step(Search *search)
{
    TailNode *node = vec_last(&search->path);
    if (node->next == node->successors.count) {
        search->path.count--;
        if (node->lowest == node->order)
            close_component(search, node);
        return;
    }
    TailNode *successor = node->successors.items[node->next];
    if (successor->order == 0) {
        enter(search, successor);
        return;
    }
    node->next++;
    if (!successor->cycle)
        node->lowest = MIN(node->lowest, successor->lowest);
}

static void find_cycles(TailGraph *graph)
{
    Search search = {.graph = graph};
    for (size_t i = 0; i < graph->nodes.count; i++) {
        if (graph->nodes.items[i]->order == 0)
            enter(&search, graph->nodes.items[i]);
        while (search.path.count > 0)
            step(&search);
    }
    vec_free(&search.path);
    vec_free(&search.open);
}

/* ---- Building ---- */

static TailNode *node_for(TailGraph *graph, const void *key)
{
    TailNode *node = map_get(&graph->of_key, key);
    if (!node) {
        node = ARENA_NEW(&graph->arena, TailNode);
        map_put(&graph->of_key, key, node);
        vec_push_in(&graph->arena, &graph->nodes, node);
    }
    return node;
}

/* A reference may point into the caller's frame, which the callee is about to take over. */
static bool passes_reference(const Op *call)
{
    for (size_t i = 0; i < call->operand_count; i++) {
        if (type_is(op_operand(call, i)->type, REUSSIR_REF_TYPE))
            return true;
    }
    return false;
}

static void add_function(TailGraph *graph, Op *function, OpVec *constants,
                         bool (*is_eligible)(const Op *function))
{
    OpVec calls = {0};
    FOR_EACH_NESTED_OP (op, function) {
        if (op_is(op, FUNC_CONSTANT))
            vec_push(constants, op);
        else if ((op_is(op, FUNC_CALL) || op_is(op, FUNC_CALL_INDIRECT)) && is_tail_call(op) &&
                 !passes_reference(op))
            vec_push_in(&graph->arena, &calls, op);
    }
    if (calls.count > 0 && is_eligible(function))
        *node_for(graph, symbol_name(function)) = (TailNode){function, .calls = calls};
}

TailGraph tail_graph_of(const Op *module, bool (*is_eligible)(const Op *function))
{
    TailGraph graph = {0};
    OpVec constants = {0};
    FOR_EACH_OP (op, op_body(module, 0)) {
        if (op_is(op, FUNC_FUNC))
            add_function(&graph, op, &constants, is_eligible);
    }
    Map seen = {0};
    for (size_t i = 0; i < constants.count; i++) {
        TailNode *function = map_get(&graph.of_key, op_string_attr(constants.items[i], "value"));
        if (!function || !map_add(&seen, function))
            continue;
        TailNode *type = node_for(&graph, op_result_type(constants.items[i]));
        vec_push_in(&graph.arena, &type->successors, function);
    }
    for (size_t i = 0; i < graph.nodes.count; i++) {
        TailNode *node = graph.nodes.items[i];
        for (size_t j = 0; j < node->calls.count; j++) {
            TailNode *target = tail_graph_target(&graph, node->calls.items[j]);
            if (target)
                vec_push_in(&graph.arena, &node->successors, target);
        }
    }
    map_free(&seen);
    vec_free(&constants);
    find_cycles(&graph);
    return graph;
}
