/* The C library's allocator, whose every block valgrind and the sanitizers can see. */
#include "scope.h"
#include "thread_pointer.h" /* The current scope. */

#include <stdlib.h>

static void *remembered(void *block)
{
    Scope *scope = get_thread_pointer();
    return scope ? __reussir_remember_block(&scope->blocks, block) : block;
}

void *__reussir_try_allocate(size_t alignment, size_t size)
{
    void *memory = NULL;
    alignment = alignment < sizeof(void *) ? sizeof(void *) : alignment;
    return posix_memalign(&memory, alignment, size == 0 ? 1 : size) == 0 ? remembered(memory)
                                                                         : NULL;
}

void *__reussir_allocate_small(size_t size)
{
    void *memory = remembered(malloc(size == 0 ? 1 : size));
    if (!memory)
        REUSSIR_PANIC("allocation failed");
    return memory;
}

void __reussir_dealloc_unsized(void *memory)
{
    if (!memory || free_if_external(memory))
        return;
    Scope *scope = get_thread_pointer();
    if (scope)
        __reussir_forget_block(&scope->blocks, memory);
    free(memory);
}

size_t __reussir_usable_size(const void *memory)
{
    (void)memory;
    return 0;
}

/* ---- Scopes ---- */

bool __reussir_enter_scope(Scope *scope)
{
    set_thread_pointer(scope);
    return true;
}

void __reussir_set_scope_current(Scope *scope, bool is_current)
{
    set_thread_pointer(is_current ? scope : NULL);
}

void __reussir_leave_scope(Scope *scope, bool is_garbage)
{
    set_thread_pointer(NULL);
    __reussir_free_block_set(&scope->blocks, is_garbage);
}
