/* Clang trusts the other side to have extended a narrow argument. */
#include <stdio.h>

int go(int wide);
/* NOLINTNEXTLINE(bugprone-reserved-identifier): the name is MLIR's. */
int _mlir_ciface_take_signed(signed char narrow);
int take_unsigned(unsigned char narrow);
int take_short(short narrow);

int _mlir_ciface_take_signed(signed char narrow)
{
    return narrow;
}

int take_unsigned(unsigned char narrow)
{
    return narrow;
}

int take_short(short narrow)
{
    return narrow;
}

int main(void)
{
    printf("%d\n", go(0x1ffff));
    return 0;
}
