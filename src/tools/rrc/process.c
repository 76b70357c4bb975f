#include "tools/rrc/process.h"

#include "tools/clock.h"
#include "tools/rrc/messages.h"
#include "tools/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

void add_words(Arena *arena, Words *command, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        vec_push_in(arena, command, words[i]);
}

void add_split_words(Arena *arena, Words *command, const char *text)
{
    for (Str rest = str(text); rest.length != 0;) {
        Str word = str_split(&rest, ' ');
        if (word.length != 0)
            vec_push_in(arena, command, arena_string(arena, word.data, word.length));
    }
}

static bool spawn(const char *const *arguments, const posix_spawn_file_actions_t *actions,
                  pid_t *child)
{
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigmask(&attributes, hold_signals());
    int error =
        posix_spawnp(child, arguments[0], actions, &attributes, (char *const *)arguments, environ);
    forward_signals_to(error == 0 ? *child : 0);
    posix_spawnattr_destroy(&attributes);
    return error == 0 || complain("cannot run `%s`: %s", arguments[0], strerror(error));
}

/* Sets `*killer` to the signal that ended the child, or to 0. */
static int wait_for(pid_t child, int *killer)
{
    int ending = 0;
    pid_t ended = waitpid(child, &ending, 0);
    while (ended < 0 && errno == EINTR)
        ended = waitpid(child, &ending, 0);
    forward_signals_to(0);
    *killer = WIFSIGNALED(ending) ? WTERMSIG(ending) : 0;
    if (ended < 0)
        return STATUS_FAILURE;
    return *killer != 0 ? PROCESS_SIGNALLED + *killer : WEXITSTATUS(ending);
}

int process_wait(pid_t child)
{
    int killer;
    return wait_for(child, &killer);
}

bool process_run(const char *const *arguments, int *status)
{
    pid_t child;
    int killer;
    if (!spawn(arguments, NULL, &child))
        return false;
    *status = wait_for(child, &killer);
    /* A panic has printed its own message, and a closed pipe needs none. */
    if (killer != 0 && killer != SIGABRT && killer != SIGPIPE)
        complain("the program ended by signal %d (%s)", killer, strsignal(killer));
    return true;
}

bool run_tool(const char *role, const char *const *arguments, const char *input)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (input)
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input, O_RDONLY, 0);
    pid_t child;
    bool has_started = spawn(arguments, &actions, &child);
    posix_spawn_file_actions_destroy(&actions);
    if (!has_started)
        return false;
    int status = process_wait(child);
    return status == 0 || complain("the %s `%s` failed with status %d", role, arguments[0], status);
}

bool pipe_drain(int descriptor, double seconds, Text *contents)
{
    double deadline = clock_seconds() + seconds;
    for (;;) {
        double milliseconds = (deadline - clock_seconds()) * 1000;
        struct pollfd wanted = {descriptor, POLLIN, 0};
        if (seconds != 0 && milliseconds < 0)
            return false;
        if (poll(&wanted, 1, seconds != 0 ? (int)MIN(milliseconds, INT_MAX) : -1) <= 0)
            return false;
        char chunk[BUFSIZ];
        ssize_t length = read(descriptor, chunk, sizeof chunk);
        if (length <= 0)
            return length == 0;
        text_append_str(contents, (Str){chunk, (size_t)length});
    }
}

static bool spawn_into_pipe(const char *const *arguments, const int ends[2],
                            const char *errors_path, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addclose(&actions, ends[0]);
    posix_spawn_file_actions_addclose(&actions, ends[1]);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors_path, O_WRONLY | O_TRUNC, 0);
    bool has_started = spawn(arguments, &actions, child);
    posix_spawn_file_actions_destroy(&actions);
    return has_started;
}

bool process_capture(const char *const *arguments, double seconds, Text *output,
                     const char *errors_path, int *status)
{
    int ends[2];
    pid_t child;
    if (pipe(ends) != 0)
        return complain("cannot run `%s`: %s", arguments[0], strerror(errno));
    bool has_started = spawn_into_pipe(arguments, ends, errors_path, &child);
    close(ends[1]);
    if (has_started) {
        bool has_ended = pipe_drain(ends[0], seconds, output);
        if (!has_ended)
            kill(child, SIGKILL);
        int ending = process_wait(child);
        *status = has_ended ? ending : PROCESS_OVERTIME;
    }
    close(ends[0]);
    return has_started;
}

double process_children_seconds(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           ((double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
}
