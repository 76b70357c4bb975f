/* Regions, and the frozen objects that outlive them.
 *
 * Freezing finds the strongly connected components of the links that lead on from a region's
 * result. Each then has one reference count, at its root, so a cycle is freed when the last
 * reference from outside it goes. Nothing here recurses. */
#include "runtime.h"

#include <string.h>

typedef struct Object {
    /* In its region; after freezing, in its component, starting from the root. */
    struct Object *next;
    struct Object *root; /* NULL until its component is complete. */
    void (*finalize)(void *box);
    /* In a root, the reference count. During the search, 1 more than its place on the stack. */
    uint32_t count;
    uint32_t link_count;
    struct Object *links[];
} Object;

_Static_assert(sizeof(Object) == 32, "compiled code finds the payload after 32 bytes");

void *__reussir_allocate_in_region(void **region, size_t size, void (*finalize)(void *box),
                                   size_t link_count)
{
    Object *object = __reussir_allocate(sizeof(void *), size);
    *object = (Object){.next = *region, .finalize = finalize, .link_count = (uint32_t)link_count};
    *region = object;
    return object;
}

static void add_owner(Object *root)
{
    if (++root->count == 0)
        __reussir_count_overflow();
}

/* ---- Freezing: the path-based search for components ---- */

typedef struct Entry {
    Object *object;
    size_t number;
} Entry;

typedef struct Stack {
    Entry *items;
    size_t count, capacity;
} Stack;

typedef struct ComponentSearch {
    Stack path;       /* The objects being visited, each with its next link. */
    Stack open;       /* Those visited whose component is not complete. */
    Stack boundaries; /* The places in `open` where a component may start. */
} ComponentSearch;

static void push(Stack *stack, Object *object, size_t number)
{
    if (stack->count == stack->capacity) {
        stack->capacity = stack->capacity == 0 ? 16 : 2 * stack->capacity;
        Entry *larger = __reussir_allocate(sizeof(void *), stack->capacity * sizeof(Entry));
        if (stack->count > 0)
            memcpy(larger, stack->items, stack->count * sizeof(Entry));
        __reussir_dealloc_unsized(stack->items);
        stack->items = larger;
    }
    stack->items[stack->count++] = (Entry){object, number};
}

static Entry *top(const Stack *stack)
{
    return &stack->items[stack->count - 1];
}

static void enter(ComponentSearch *search, Object *object)
{
    push(&search->path, object, 0);
    push(&search->open, object, 0);
    object->count = (uint32_t)search->open.count;
    push(&search->boundaries, object, object->count);
}

/* The first link into a component is its first owner. */
static void complete_component(ComponentSearch *search, Object *root)
{
    search->boundaries.count--;
    for (size_t first = root->count - 1; search->open.count > first; search->open.count--)
        top(&search->open)->object->root = root;
    root->count = 1;
}

static void follow(ComponentSearch *search, Object *target)
{
    if (target->root) {
        add_owner(target->root);
    } else if (target->count == 0) {
        enter(search, target);
    } else {
        while (top(&search->boundaries)->number > target->count)
            search->boundaries.count--;
    }
}

void *__reussir_freeze_flex_object(void *box)
{
    ComponentSearch search = {0};
    if (box)
        enter(&search, box);
    while (search.path.count > 0) {
        Entry *visit = top(&search.path);
        Object *object = visit->object;
        if (visit->number < object->link_count) {
            Object *target = object->links[visit->number++];
            if (target)
                follow(&search, target);
            continue;
        }
        search.path.count--;
        if (top(&search.boundaries)->object == object)
            complete_component(&search, object);
    }
    __reussir_dealloc_unsized(search.path.items);
    __reussir_dealloc_unsized(search.open.items);
    __reussir_dealloc_unsized(search.boundaries.items);
    return box;
}

/* ---- Destroying ---- */

static void destroy_object(Object *object)
{
    if (object->finalize)
        object->finalize(object);
    __reussir_dealloc_unsized(object);
}

void __reussir_cleanup_region(void **region)
{
    /* A root's `next` is not free for its component until the region's list has been walked. */
    Object *members = NULL;
    for (Object *object = *region, *next; object; object = next) {
        next = object->next;
        if (!object->root) {
            destroy_object(object);
        } else if (object->root == object) {
            object->next = NULL;
        } else {
            object->next = members;
            members = object;
        }
    }
    for (Object *object = members, *next; object; object = next) {
        next = object->next;
        object->next = object->root->next;
        object->root->next = object;
    }
    *region = NULL;
}

static void destroy_component(void *root, uint32_t depth)
{
    (void)depth;
    for (const Object *object = root; object; object = object->next) {
        for (size_t i = 0; i < object->link_count; i++) {
            if (object->links[i] && object->links[i]->root != root)
                __reussir_release_rigid_object(object->links[i]);
        }
    }
    for (Object *object = root, *next; object; object = next) {
        next = object->next;
        destroy_object(object);
    }
}

void __reussir_acquire_rigid_object(void *box)
{
    add_owner(((Object *)box)->root);
}

void __reussir_release_rigid_object(void *box)
{
    Object *root = ((Object *)box)->root;
    if (--root->count == 0)
        __reussir_drop_later(root, destroy_component);
}
