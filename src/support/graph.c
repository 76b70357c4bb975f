#include "support/graph.h"

typedef struct Search {
    VertexVec path;
    VertexVec open; /* Reached, but in no component yet. */
    size_t arrivals;
} Search;

static void enter(Search *search, Vertex *vertex)
{
    vertex->arrival = vertex->earliest = ++search->arrivals;
    vec_push(&search->path, vertex);
    vec_push(&search->open, vertex);
}

static void leave(Search *search, Vertex *vertex)
{
    search->path.count--;
    if (vertex->earliest != vertex->arrival) {
        Vertex *previous = vec_last(&search->path);
        previous->earliest = MIN(previous->earliest, vertex->earliest);
        return;
    }
    bool has_others = vec_last(&search->open) != vertex;
    while (!vertex->component) {
        Vertex *member = vec_pop(&search->open);
        member->component = vertex;
        member->is_in_cycle |= has_others;
    }
}

void graph_search(Vertex *start, Successor *successor, VertexVec *order)
{
    if (start->arrival != 0)
        return;
    Search search = {0};
    enter(&search, start);
    while (search.path.count != 0) {
        Vertex *vertex = vec_last(&search.path);
        Vertex *next = successor(vertex, vertex->next_edge++);
        vertex->is_in_cycle |= next == vertex;
        if (!next) {
            vec_push(order, vertex);
            leave(&search, vertex);
        } else if (next->arrival == 0) {
            enter(&search, next);
        } else if (!next->component) {
            vertex->earliest = MIN(vertex->earliest, next->arrival);
        }
    }
    vec_free(&search.path);
    vec_free(&search.open);
}
