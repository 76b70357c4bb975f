#include <stdio.h>

float triple_twice(float start);

int main(void)
{
    printf("%g\n", triple_twice(2));
    return 0;
}
