#include <stdint.h>
#include <stdio.h>

int64_t total(int64_t x);

int main(void)
{
    printf("from C %d\n", (int)total(2));
    return 0;
}
