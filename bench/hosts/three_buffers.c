/* Times KERNEL, which takes three dense memrefs of floats. Each argument gives one's shape, such as
 * 512x512. It prints the fastest call in nanoseconds, and the sum of the first call's result. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifndef KERNEL
#define KERNEL kernel
#endif

enum {
    MAX_RANK = 4,
    CALLS = 40,
};

typedef struct Buffer {
    float *allocated, *aligned;
    int64_t offset;
    int64_t layout[2 * MAX_RANK]; /* The sizes, and then the strides. */
    int64_t count;
} Buffer;

void KERNEL(Buffer *a, Buffer *b, Buffer *c);

static Buffer make_buffer(char *shape)
{
    Buffer buffer = {.count = 1};
    int rank = 0;
    for (; *shape && rank < MAX_RANK; shape += *shape == 'x')
        buffer.layout[rank++] = strtol(shape, &shape, 10);
    for (int i = rank - 1; i >= 0; i--) {
        buffer.layout[rank + i] = buffer.count;
        buffer.count *= buffer.layout[i];
    }
    buffer.allocated = buffer.aligned = aligned_alloc(64, (size_t)buffer.count * sizeof(float));
    if (!buffer.aligned)
        abort();
    for (int64_t i = 0; i < buffer.count; i++)
        buffer.aligned[i] = (float)((i * i % 17) - 8);
    return buffer;
}

static int64_t now(void)
{
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (time.tv_sec * 1000000000) + time.tv_nsec;
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    Buffer a = make_buffer(argv[1]), b = make_buffer(argv[2]), c = make_buffer(argv[3]);
    KERNEL(&a, &b, &c);
    double sum = 0;
    for (int64_t i = 0; i < c.count; i++)
        sum += (double)c.aligned[i] * (double)(i % 7);
    int64_t fastest = INT64_MAX;
    for (int call = 0; call < CALLS; call++) {
        int64_t start = now();
        KERNEL(&a, &b, &c);
        int64_t taken = now() - start;
        fastest = taken < fastest ? taken : fastest;
    }
    printf("%lld %.0f\n", (long long)fastest, sum);
    free(a.allocated);
    free(b.allocated);
    free(c.allocated);
}
