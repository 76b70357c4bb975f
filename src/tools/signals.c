#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE /* For MAP_ANONYMOUS. */
#endif

#include "tools/signals.h"

#include "tools/output.h"

#include <errno.h>

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    STATUS_OUT_OF_MEMORY = 2, /* As from xmalloc(). */
    LITTLE_MEMORY = 64 << 20,
};

static volatile pid_t awaited_child;
static sigset_t usual_mask;

const sigset_t *hold_signals(void)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    return &usual_mask;
}

void forward_signals_to(pid_t child)
{
    awaited_child = child;
    sigprocmask(SIG_SETMASK, &usual_mask, NULL);
}

/* A handler may not use stdio. */
static bool say(const char *message)
{
    return write(STDERR_FILENO, message, strlen(message)) > 0;
}

/* NOLINTBEGIN(bugprone-signal-handler): these reach only errno and plain system calls. */
static bool memory_has_run_out(void)
{
    return errno == ENOMEM || mmap(NULL, LITTLE_MEMORY, PROT_READ | PROT_WRITE,
                                   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED;
}

static void clean_up_and_die(int number)
{
    /* LLVM's C API cannot report that an allocation has failed: it aborts. */
    bool is_out_of_memory = number == SIGABRT && memory_has_run_out();
    /* A linker that went on could bring back a file that is removed below. */
    if (awaited_child != 0 && kill(awaited_child, number) == 0)
        waitpid(awaited_child, NULL, 0);
    remove_temporaries();
    if (is_out_of_memory) {
        say("error: out of memory\n");
        _exit(STATUS_OUT_OF_MEMORY);
    }
    if (number != SIGABRT && number != SIGPIPE)
        say("error: interrupted\n");
    /* Dying by the signal itself tells a shell or make to stop too. */
    signal(number, SIG_DFL);
    raise(number);
}
/* NOLINTEND(bugprone-signal-handler) */

void handle_fatal_signals(void)
{
    static const int fatal[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGPIPE, SIGABRT};
    sigprocmask(SIG_BLOCK, NULL, &usual_mask);
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        if (signal(fatal[i], clean_up_and_die) == SIG_IGN)
            signal(fatal[i], SIG_IGN);
    }
    signal(SIGXFSZ, SIG_IGN); /* Makes a limit on file sizes an ordinary error. */
    /* A parent that ignores this hands that on, and then no child's status can be read. */
    signal(SIGCHLD, SIG_DFL);
}
