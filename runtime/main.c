/* In a file of its own, so that the linker takes it only for a program that has no main(). */
#include "runtime.h"

int main(void)
{
    __reussir_main();
    return 0;
}
