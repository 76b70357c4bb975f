#include "lower/ownership/tail_cycles.h"

#include "analysis/tail_position.h"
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

static Vertex *successor_of(const Vertex *vertex, size_t edge)
{
    const TailNode *node = (const TailNode *)vertex;
    return edge < node->successors.count ? &node->successors.items[edge]->vertex : NULL;
}

static void find_cycles(TailGraph *graph)
{
    VertexVec unused_order = {0};
    Map positions = {0}; /* From a component to one more than its position among the cycles. */
    for (size_t i = 0; i < graph->nodes.count; i++) {
        Vertex *vertex = &graph->nodes.items[i]->vertex;
        graph_search(vertex, successor_of, &unused_order);
        if (!vertex->is_in_cycle)
            continue;
        if (!map_has(&positions, vertex->component)) {
            vec_push_in(&graph->arena, &graph->cycles, (TailNodes){0});
            map_put_int(&positions, vertex->component, (int64_t)graph->cycles.count);
        }
        TailNodes *cycle = &graph->cycles.items[map_get_int(&positions, vertex->component) - 1];
        vec_push_in(&graph->arena, cycle, graph->nodes.items[i]);
    }
    vec_free(&unused_order);
    map_free(&positions);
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
        *node_for(graph, symbol_name(function)) = (TailNode){.function = function, .calls = calls};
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
