/* Stands for a host that holds some four billion references to one value, and asks for 200 more.
 * The first argument is how many are missing to 2^32, and the second the offset of the count. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

char *make(void);
long share(char *value, long times);

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    char *value = make();
    *(uint32_t *)(value + strtol(argv[2], NULL, 10)) = -(uint32_t)strtol(argv[1], NULL, 10);
    printf("%ld\n", share(value, 200));
    return 0;
}
