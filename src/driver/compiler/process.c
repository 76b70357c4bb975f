#include "driver/compiler/process.h"

#include "driver/compiler/messages.h"

#include <errno.h>
#include <spawn.h>
#include <sys/wait.h>

extern char **environ;

bool process_run(const char *const *arguments, int *status)
{
    pid_t child;
    int error = posix_spawnp(&child, arguments[0], NULL, NULL, (char *const *)arguments, environ);
    if (error != 0)
        return complain("cannot run `%s`: %s", arguments[0], strerror(error));
    int ending = 0;
    while (waitpid(child, &ending, 0) < 0) {
        if (errno != EINTR)
            return complain("cannot wait for `%s`: %s", arguments[0], strerror(errno));
    }
    *status = WIFSIGNALED(ending) ? 128 + WTERMSIG(ending) : WEXITSTATUS(ending);
    return true;
}
