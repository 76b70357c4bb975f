#include "lower/emit_llvm/child.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void read_to_end(int descriptor, Text *text)
{
    char chunk[BUFSIZ];
    for (ssize_t count; (count = read(descriptor, chunk, sizeof chunk)) != 0;) {
        if (count > 0)
            text_append_str(text, (Str){chunk, (size_t)count});
        else if (errno != EINTR)
            return;
    }
}

/* A crash is an answer here, so it must end the process by its signal, and leave no core file. */
static void crash_plainly(void)
{
    signal(SIGSEGV, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
}

bool survives_in_child(void (*act)(const void *data), const void *data, Text *said)
{
    int ends[2], status = 0;
    if (pipe(ends) != 0)
        return true;
    fflush(NULL); /* Or the child might write it too. */
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDERR_FILENO);
        crash_plainly();
        act(data);
        _exit(0);
    }
    close(ends[1]);
    read_to_end(ends[0], said);
    close(ends[0]);
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return !WIFSIGNALED(status);
}
