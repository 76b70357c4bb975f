/* Gives the file that includes it one pointer for each thread, which starts as NULL. */
#ifndef REUSSIR_THREAD_POINTER_H
#define REUSSIR_THREAD_POINTER_H

#ifndef WITHOUT_C11_THREADS
static _Thread_local void *thread_pointer;

static inline void *get_thread_pointer(void)
{
    return thread_pointer;
}

static inline void set_thread_pointer(void *pointer)
{
    thread_pointer = pointer;
}
#else
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>

static pthread_key_t thread_key;
static bool has_thread_key;

/* A panic could not report this failure, since it needs a key too. */
static void create_thread_key(void)
{
    if (pthread_key_create(&thread_key, NULL) != 0)
        abort();
    has_thread_key = true;
}

/* Under Tiny C, the C library's headers define the usual spelling of this keyword away. */
__attribute((destructor)) static void delete_thread_key(void)
{
    if (has_thread_key)
        pthread_key_delete(thread_key);
}

static void *get_thread_pointer(void)
{
    return has_thread_key ? pthread_getspecific(thread_key) : NULL;
}

static void set_thread_pointer(void *pointer)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_thread_key);
    pthread_setspecific(thread_key, pointer);
}
#endif

#endif
