/* Calls `bump`, which does to[i] = from[i] + 1 in order, on views of `cells` that overlap in every
 * way, and prints how many calls left something else than that. Define SOURCE as the type that it
 * reads, and FROM_GLOBAL if it reads `cells` itself. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifndef SOURCE
#define SOURCE int32_t
#endif

enum {
    CELLS = 128,
    LONGEST = 9,
};

typedef struct View {
    void *allocated, *aligned;
    int64_t offset, size, stride;
} View;

extern int32_t cells[CELLS];
void bump(View *from, View *to) __asm__("_mlir_ciface_bump");

static int goes_wrong(View from, View to)
{
    int32_t wanted[CELLS];
    for (int i = 0; i < CELLS; i++)
        wanted[i] = cells[i] = i * 1001;
#ifdef FROM_GLOBAL
    from.offset = 0;
    from.stride = 1;
#endif
    for (int64_t i = 0; i < to.size; i++) {
        SOURCE read;
        int64_t at = (from.offset + (i * from.stride)) * (int64_t)sizeof read;
        memcpy(&read, (char *)wanted + at, sizeof read);
        wanted[to.offset + (i * to.stride)] = read + 1;
    }
    bump(&from, &to);
    return memcmp(wanted, cells, sizeof wanted) != 0;
}

int main(void)
{
    int64_t middle = CELLS / 2 * sizeof(int32_t) / sizeof(SOURCE);
    int wrong = 0;
    for (int64_t size = 0; size <= LONGEST; size++)
        for (int64_t offset = 0; offset < CELLS - (2 * LONGEST); offset++)
            for (int64_t read = -2; read <= 2; read++)
                for (int64_t write = offset < 2 * size ? 0 : -2; write <= 2; write++)
                    wrong += goes_wrong((View){cells, cells, middle, size, read},
                                        (View){cells, cells, offset, size, write});
    printf("%d\n", wrong);
    return 0;
}
