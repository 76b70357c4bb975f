/* Prints what @entry returns on this thread, on another, and on this one again. */
#include <pthread.h>
#include <stdio.h>

long entry(void);

static void *show(void *unused)
{
    printf("%ld\n", entry());
    return unused;
}

int main(void)
{
    pthread_t other;
    show(NULL);
    if (pthread_create(&other, NULL, show, NULL) != 0 || pthread_join(other, NULL) != 0)
        return 1;
    show(NULL);
    return 0;
}
