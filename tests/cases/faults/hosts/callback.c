/* Calls an MLIR module's @walk, which comes back here at each of a thousand levels. */
#include <stdio.h>

long walk(long depth);
long use(void *allocated, long *elements);
long visit(long depth);

long use(void *allocated, long *elements)
{
    (void)allocated;
    elements[0] = 1;
    return 1;
}

long visit(long depth)
{
    return depth != 0 ? walk(depth - 1) : 0;
}

int main(void)
{
    printf("%ld\n", walk(999));
    return 0;
}
