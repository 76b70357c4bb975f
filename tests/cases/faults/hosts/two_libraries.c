#include <stdio.h>

long first(long n);
long second(long n);

int main(void)
{
    long result = first(10);
    printf("%ld %ld\n", result, second(10));
    return 0;
}
