/* Loads ./lib.so, uses it and unloads it, in the way that the first argument names. The library
 * exports `work`, which makes and frees boxes and arrays, `make`, and `total`. */
#include "mapped_pages.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RELOADS = 2000,
    LIBRARIES = 300,
    MOST_NEW_PAGES = 256,
};

typedef long (*Function)(long);

static Function work;
static pthread_barrier_t barrier;

static void *load(const char *path)
{
    void *library = dlopen(path, RTLD_NOW);
    if (!library) {
        puts(dlerror());
        exit(1);
    }
    work = (Function)dlsym(library, "work");
    return library;
}

static void *work_once(void *unused)
{
    if (work(3000) != 9000)
        exit(2);
    return unused;
}

static void work_in_thread(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, work_once, NULL);
    pthread_join(thread, NULL);
}

/* Serves each load, and so outlives every one of them. */
static void *serve(void *unused)
{
    for (int i = 0; i < RELOADS; i++) {
        pthread_barrier_wait(&barrier);
        work_once(NULL);
        pthread_barrier_wait(&barrier);
    }
    pthread_barrier_wait(&barrier);
    return unused;
}

static void reload(void)
{
    pthread_t server;
    long settled = 0;
    pthread_barrier_init(&barrier, NULL, 2);
    pthread_create(&server, NULL, serve, NULL);
    for (int i = 0; i < RELOADS; i++) {
        void *library = load("./lib.so");
        pthread_barrier_wait(&barrier);
        work_once(NULL);
        pthread_barrier_wait(&barrier);
        dlclose(library);
        settled = i == 10 ? mapped_pages() : settled;
    }
    long growth = mapped_pages() - settled;
    pthread_barrier_wait(&barrier);
    pthread_join(server, NULL);
    puts(growth > MOST_NEW_PAGES                      ? "leaks"
         : dlopen("./lib.so", RTLD_NOW | RTLD_NOLOAD) ? "stays"
                                                      : "ok");
}

/* A few heaps may be made while an ended thread is still known to the system. */
static void start_many_threads(void)
{
    load("./lib.so");
    work_in_thread();
    long settled = mapped_pages();
    for (int i = 0; i < RELOADS; i++)
        work_in_thread();
    puts(mapped_pages() - settled > 100L * MOST_NEW_PAGES ? "leaks" : "ok");
}

/* The host has taken every thread key for itself. */
static void load_many(void)
{
    pthread_key_t key;
    while (pthread_key_create(&key, NULL) == 0)
        continue;
    for (int i = 1; i <= LIBRARIES; i++) {
        char path[32];
        snprintf(path, sizeof path, "./lib%d.so", i);
        load(path);
        work_once(NULL);
        work_in_thread();
    }
    puts("ok");
}

static void keep_values(void)
{
    void *library = load("./lib.so");
    Function make = (Function)dlsym(library, "make");
    long small = make(10), large = make(100000);
    dlclose(library);
    Function total = (Function)dlsym(load("./lib.so"), "total");
    printf("%ld %ld\n", total(small), total(large));
}

static void *work_for_ever(void *unused)
{
    pthread_barrier_wait(&barrier);
    while (!work_once(NULL))
        continue;
    return unused;
}

static void exit_while_working(void)
{
    pthread_t thread;
    load("./lib.so");
    pthread_barrier_init(&barrier, NULL, 2);
    pthread_create(&thread, NULL, work_for_ever, NULL);
    pthread_barrier_wait(&barrier);
    work_in_thread();
    puts("ok");
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } ways[] = {{"reload", reload},
                {"threads", start_many_threads},
                {"many", load_many},
                {"keep", keep_values},
                {"exit", exit_while_working}};
    for (size_t i = 0; argc == 2 && i < sizeof ways / sizeof *ways; i++) {
        if (strcmp(argv[1], ways[i].name) == 0)
            ways[i].run();
    }
    return 0;
}
