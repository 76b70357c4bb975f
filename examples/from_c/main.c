/* Calls samples.rr. Each call consumes the list that it is given. */
#include <stdio.h>

typedef struct Samples Samples;

/* A float is not a word, so these two take their arguments in a struct. */
typedef struct PushArguments {
    Samples *list;
    double x;
} PushArguments;

typedef struct MeanArguments {
    Samples *list;
} MeanArguments;

Samples *samples_empty(void);
Samples *samples_push(PushArguments *arguments);
void samples_mean(double *result, MeanArguments *arguments);

int main(void)
{
    Samples *list = samples_empty();
    for (int i = 1; i <= 4; i++)
        list = samples_push(&(PushArguments){list, i});
    double mean;
    samples_mean(&mean, &(MeanArguments){list});
    printf("%g\n", mean);
    return 0;
}
