/* What is the same for every allocator. */
#include "scope.h"
#include "thread_pointer.h"

#include <stdlib.h>
#include <string.h>

void *__reussir_allocate(size_t alignment, size_t size)
{
    void *memory = __reussir_try_allocate(alignment, size);
    if (!memory)
        REUSSIR_PANIC("allocation failed");
    return memory;
}

void __reussir_deallocate(void *memory, size_t alignment, size_t size)
{
    (void)alignment, (void)size;
    __reussir_dealloc_unsized(memory);
}

static void *resize(void *memory, size_t usable, size_t alignment, size_t size)
{
    if (memory && size <= usable && size >= usable / 2 && (uintptr_t)memory % alignment == 0)
        return memory;
    __reussir_dealloc_unsized(memory);
    memory = __reussir_try_allocate(alignment, size);
    if (!memory)
        REUSSIR_PANIC("reallocation failed");
    return memory;
}

void *__reussir_reallocate(void *memory, size_t old_alignment, size_t old_size,
                           size_t new_alignment, size_t new_size)
{
    (void)old_alignment;
    return resize(memory, old_size, new_alignment, new_size);
}

void *__reussir_realloc_unsized(void *memory, size_t new_alignment, size_t new_size)
{
    return resize(memory, memory ? __reussir_usable_size(memory) : 0, new_alignment, new_size);
}

/* ---- Arrays ---- */

size_t __reussir_array_bytes(size_t bytes, size_t extent)
{
    if (extent > PTRDIFF_MAX)
        REUSSIR_PANIC("array is too large");
    return extent != 0 && bytes > SIZE_MAX / extent ? SIZE_MAX : bytes * extent;
}

void *__reussir_allocate_array(size_t header_bytes, size_t element_bytes)
{
    void *box =
        element_bytes > PTRDIFF_MAX / 2
            ? NULL
            : __reussir_try_allocate(REUSSIR_LARGEST_ALIGNMENT, header_bytes + element_bytes);
    if (!box)
        REUSSIR_PANIC("array is too large");
    return box;
}

/* ---- Destroying deep data ---- */

typedef struct DeadBox {
    void *box;
    ReussirDestroy destroy;
} DeadBox;

/* The thread's pointer leads to the list in the frame of the outermost __reussir_drop_later(). */
typedef struct DeadBoxes {
    DeadBox *items;
    size_t count, capacity;
} DeadBoxes;

static void postpone(DeadBoxes *list, DeadBox dead)
{
    if (list->count == list->capacity) {
        list->capacity = list->capacity == 0 ? 32 : 2 * list->capacity;
        DeadBox *larger = __reussir_allocate(sizeof(void *), list->capacity * sizeof(DeadBox));
        if (list->count > 0)
            memcpy(larger, list->items, list->count * sizeof(DeadBox));
        __reussir_dealloc_unsized(list->items);
        list->items = larger;
    }
    list->items[list->count++] = dead;
}

void __reussir_drop_later(void *box, ReussirDestroy destroy)
{
    if (get_thread_pointer()) {
        postpone(get_thread_pointer(), (DeadBox){box, destroy});
        return;
    }
    DeadBoxes list = {0};
    set_thread_pointer(&list);
    destroy(box, 0);
    while (list.count > 0) {
        DeadBox dead = list.items[--list.count];
        dead.destroy(dead.box, 0);
    }
    set_thread_pointer(NULL);
    __reussir_dealloc_unsized(list.items);
}

void __reussir_abandon_drops(void)
{
    set_thread_pointer(NULL);
}
