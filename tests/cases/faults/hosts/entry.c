/* Prints what an MLIR module's @entry returns. */
#include <stdio.h>

long entry(void);

int main(void)
{
    printf("%ld\n", entry());
    return 0;
}
