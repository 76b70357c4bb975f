/* Calls `pub fn fib` and `pub fn twice<i64>` by their symbols. */
#include <stdio.h>

long fib(long n) __asm__("_RC3fib");
long twice(long n) __asm__("_RIC5twicexE");

int main(void)
{
    printf("%ld %ld\n", fib(10), twice(21));
    return 0;
}
