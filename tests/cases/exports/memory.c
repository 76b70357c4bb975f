/* A long-lived host of ./library.so. It watches which memory the library touches and keeps. */
#include "../faults/hosts/mapped_pages.h"
#include "expect.h"

#include <dlfcn.h>
#include <pthread.h>
#include <sys/mman.h>

enum {
    THREADS = 4,
    ROUNDS = 100,
    MOST_NEW_PAGES = 256,
};

#define FIND(name) ((__typeof__(name) *)dlsym(library, #name))

static void *library;

int64_t look(void)
{
    return 0;
}

int64_t call_back(int64_t depth)
{
    return depth;
}

static void load(void)
{
    library = dlopen("./library.so", RTLD_NOW);
    EXPECT(library);
}

static char *map(size_t bytes, int protection)
{
    char *start = mmap(NULL, bytes, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    EXPECT(start != MAP_FAILED);
    return start;
}

/* All but one page of it is out of reach, so a copy would crash. */
static void check_input_is_not_copied(void)
{
    size_t side = 1 << 16;
    char *image = map(side * side, PROT_NONE);
    EXPECT(mprotect(image + (5 * side), side, PROT_READ) == 0);
    uint8_t byte = 1;
    EXPECT(FIND(pick)((uint8_t *)image, side, side, 5, 9, &byte, NULL) == REUSSIR_OK && byte == 0);
    munmap(image, side * side);
}

/* The input cannot be written, and nothing on either side of it can be read. */
static void check_input_is_not_written(void)
{
    size_t bytes = sizeof(float[64][64]), guard = 1 << 16;
    char *start = map(bytes + (2 * guard), PROT_NONE), *input = start + guard;
    EXPECT(mprotect(input, bytes, PROT_READ) == 0);
    static float square[64 * 64];
    int32_t output[8], old;
    EXPECT(FIND(updated)((int32_t *)input, 1, output, &old, NULL) == REUSSIR_OK && output[1] == -1);
    EXPECT(FIND(product)((float *)input, (float *)input, square, NULL) == REUSSIR_OK);
    munmap(start, bytes + (2 * guard));
}

static void *work(void *rounds)
{
    for (int i = 0; i < *(int *)rounds; i++) {
        int64_t *result;
        size_t length;
        ReussirError error;
        char wanted[32];
        snprintf(wanted, sizeof wanted, "the index is %d ", 4 + i);
        EXPECT(FIND(hoard)(120, 4 + i, &result, &length, &error) == REUSSIR_PANICKED);
        EXPECT(strstr(error.message, wanted));
        EXPECT(FIND(hoard)(120, 0, &result, &length, NULL) == REUSSIR_OK && result[0] == 121);
        FIND(hoard_free)(result);
    }
    return NULL;
}

static void work_in_threads(int rounds)
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        EXPECT(pthread_create(&threads[i], NULL, work, &rounds) == 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static void panic_often(void)
{
    work(&(int){10});
}

static void reload(void)
{
    load();
    work(&(int){1});
    dlclose(library);
}

static bool leaks(void (*step)(void))
{
    step();
    long settled = mapped_pages();
    for (int i = 0; i < ROUNDS; i++)
        step();
    return mapped_pages() - settled > MOST_NEW_PAGES;
}

int main(void)
{
    load();
    check_input_is_not_copied();
    check_input_is_not_written();
    EXPECT(!leaks(panic_often));
    work_in_threads(ROUNDS);
    dlclose(library);
    EXPECT(!leaks(reload));
    puts("ok");
    return 0;
}
