/* Forks while other threads allocate. Each child allocates too, in its thread and in a new one. */
#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

long work(long size);

static void *work_once(void *unused)
{
    if (work(1100) != 3300)
        _exit(1);
    return unused;
}

static void *work_for_ever(void *unused)
{
    while (!work_once(NULL))
        continue;
    return unused;
}

int main(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, work_for_ever, NULL);
    int failures = 0;
    for (int i = 0; i < 200 && failures == 0; i++) {
        int status = 0;
        pid_t child = fork();
        if (child == 0) {
            alarm(20);
            work_once(NULL);
            pthread_create(&thread, NULL, work_once, NULL);
            pthread_join(thread, NULL);
            _exit(0);
        }
        waitpid(child, &status, 0);
        failures += status != 0;
    }
    printf("%d failures\n", failures);
    return 0;
}
