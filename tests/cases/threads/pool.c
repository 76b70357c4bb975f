/* Drives the runtime's parallel loops directly. The first argument names a scenario. */
#include "../../../runtime/runtime.h"

#include <fenv.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define REQUIRE(condition) ((condition) ? (void)0 : fail(#condition))

enum {
    HEAVY = 1 << 30, /* So much work that each iteration may be a chunk. */
    HOSTS = 3,
    THREADS = 4, /* What RRC_NUM_THREADS is set to. */
};

static void fail(const char *condition)
{
    fprintf(stderr, "not true: %s\n", condition);
    _Exit(1);
}

/* ---- Each iteration runs once ---- */

static void count_visits(void *visits, uint64_t first, uint64_t end)
{
    for (uint64_t i = first; i < end; i++)
        ((int *)visits)[i]++;
}

static void visit_all(uint64_t count)
{
    int *visits = calloc(count + 1, sizeof(int));
    __reussir_parallel(count_visits, visits, count, count % 2 == 0 ? HEAVY : 100);
    for (uint64_t i = 0; i <= count; i++)
        REQUIRE(visits[i] == (i < count));
    free(visits);
}

static void visit_nested(void *unused, uint64_t first, uint64_t end)
{
    (void)unused;
    for (uint64_t i = first; i < end; i++)
        visit_all(i * 5);
}

static void *visit_many(void *unused)
{
    for (uint64_t count = 0; count < 300; count++)
        visit_all(count * (1 + (count % 3)));
    __reussir_parallel(visit_nested, NULL, 40, HEAVY);
    return unused;
}

static void call_from_many_hosts(void)
{
    pthread_t hosts[HOSTS];
    for (size_t i = 0; i < HOSTS; i++)
        REQUIRE(pthread_create(&hosts[i], NULL, visit_many, NULL) == 0);
    for (size_t i = 0; i < HOSTS; i++)
        pthread_join(hosts[i], NULL);
}

/* ---- What a worker is like. Each iteration waits for the others, so each has a thread. ---- */

typedef struct Meeting {
    atomic_int arrivals;
    void (*then)(uint64_t iteration);
} Meeting;

static void meet(void *data, uint64_t first, uint64_t end)
{
    Meeting *meeting = data;
    REQUIRE(end == first + 1);
    atomic_fetch_add(&meeting->arrivals, 1);
    while (atomic_load(&meeting->arrivals) < THREADS)
        sched_yield();
    meeting->then(first);
}

static void on_each_thread(void (*then)(uint64_t iteration))
{
    __reussir_parallel(meet, &(Meeting){0, then}, THREADS, HEAVY);
}

static pthread_t caller;

static void inspect_thread(uint64_t iteration)
{
    sigset_t blocked;
    pthread_sigmask(SIG_SETMASK, NULL, &blocked);
    bool is_worker = !pthread_equal(pthread_self(), caller);
    REQUIRE(sigismember(&blocked, SIGINT) == is_worker && !sigismember(&blocked, SIGSEGV));
    REQUIRE(fegetround() == FE_UPWARD);
    (void)iteration;
}

static void do_nothing(uint64_t iteration)
{
    (void)iteration;
}

static int use_stack(int depth)
{
    volatile char room[1 << 19];
    room[0] = room[sizeof room - 1] = 1;
    return depth == 0 ? 0 : use_stack(depth - 1) + room[0];
}

static void go_deep(uint64_t iteration)
{
    REQUIRE(pthread_equal(pthread_self(), caller) || use_stack(100) == 100);
    (void)iteration;
}

static void inspect_workers(void)
{
    caller = pthread_self();
    on_each_thread(do_nothing);
    usleep(5000); /* They fall asleep. */
    fesetround(FE_UPWARD);
    on_each_thread(inspect_thread);
    on_each_thread(go_deep);
}

/* The first iteration ends only after all other chunks, even those of its own share. */
static void wait_for_rest(void *data, uint64_t first, uint64_t end)
{
    atomic_int *done = data;
    for (uint64_t i = first; i < end; i++) {
        while (i == 0 && atomic_load(done) < 400 - (int)end)
            sched_yield();
        atomic_fetch_add(done, 1);
    }
    REQUIRE(end - first < 400 / THREADS);
}

static void balance(void)
{
    atomic_int done = 0;
    __reussir_parallel(wait_for_rest, &done, 400, HEAVY);
}

/* ---- Forking, while another thread keeps the workers busy ---- */

static void fork_children(void)
{
    pthread_t host;
    REQUIRE(pthread_create(&host, NULL, visit_many, NULL) == 0);
    for (int i = 0; i < 5; i++) {
        visit_all(100);
        pid_t child = fork();
        if (child == 0) {
            on_each_thread(do_nothing);
            exit(0);
        }
        int status;
        REQUIRE(waitpid(child, &status, 0) == child && status == 0);
    }
    pthread_join(host, NULL);
}

static void panic_everywhere(uint64_t iteration)
{
    char text[] = {(char)('0' + iteration)};
    __reussir_panic(text, sizeof text);
}

static void print_thread_count(void)
{
    visit_all(1000);
    char line[200];
    FILE *status = fopen("/proc/self/status", "r");
    if (!status)
        abort();
    while (fgets(line, sizeof line, status))
        if (strncmp(line, "Threads:", 8) == 0)
            printf("%ld\n", strtol(line + 8, NULL, 10));
    fclose(status);
}

int main(int count, char **words)
{
    REQUIRE(count == 2);
    if (strcmp(words[1], "share") == 0) {
        call_from_many_hosts();
        balance();
        inspect_workers();
    } else if (strcmp(words[1], "fork") == 0) {
        fork_children();
    } else if (strcmp(words[1], "panic") == 0) {
        on_each_thread(panic_everywhere);
    } else {
        print_thread_count();
    }
    return 0;
}
