#include "support/graph.h"

typedef struct Tarjan {
    VertexVec path;
    VertexVec open; /* Tarjan's stack: visited, but not yet in a component. */
    size_t visited_count;
} Tarjan;

static void enter(Tarjan *search, Vertex *vertex)
{
    vertex->preorder = vertex->lowlink = ++search->visited_count;
    vec_push(&search->path, vertex);
    vec_push(&search->open, vertex);
}

static void leave(Tarjan *search, Vertex *vertex)
{
    search->path.count--;
    if (vertex->lowlink != vertex->preorder) {
        Vertex *previous = vec_last(&search->path);
        previous->lowlink = MIN(previous->lowlink, vertex->lowlink);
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
    if (start->preorder != 0)
        return;
    Tarjan search = {0};
    enter(&search, start);
    while (search.path.count != 0) {
        Vertex *vertex = vec_last(&search.path);
        Vertex *next = successor(vertex, vertex->next_edge++);
        vertex->is_in_cycle |= next == vertex;
        if (!next) {
            vec_push(order, vertex);
            leave(&search, vertex);
        } else if (next->preorder == 0) {
            enter(&search, next);
        } else if (!next->component) {
            vertex->lowlink = MIN(vertex->lowlink, next->preorder);
        }
    }
    vec_free(&search.path);
    vec_free(&search.open);
}
