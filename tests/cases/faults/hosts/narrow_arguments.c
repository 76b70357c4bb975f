/* Calls functions that take and give narrow integers. */
#include <stdio.h>

int widen(signed char narrow);
int low_bits(signed char narrow);
/* NOLINTNEXTLINE(bugprone-reserved-identifier): the name is MLIR's. */
short _mlir_ciface_narrow(int wide);

int main(void)
{
    printf("%d %d %d\n", widen(-3), low_bits(-3), _mlir_ciface_narrow(0x1fffd));
    return 0;
}
