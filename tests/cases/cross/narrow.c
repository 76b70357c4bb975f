/* The C half of narrow.rr. Optimized, it relies on every extension that the ABI promises. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

static int failures;

static void expect(const char *name, int64_t input, int64_t found, int64_t wanted)
{
    if (found != wanted)
        printf("%s(%lx) is %lx, not %lx\n", name, input, found, wanted);
    failures += found != wanted;
}

#define EXPECT(function, argument, wanted) expect(#function, x, function(argument), wanted)

/* NOLINTBEGIN(bugprone-signed-char-misuse,bugprone-macro-parentheses) */
/* `Twin` has the same width, and the other signedness. */
#define TEST_TYPE(name, Type, Twin)                                                 \
    int64_t to_c_##name(int64_t x), from_c_##name(int64_t x), takes_##name(Type x); \
    Type gives_##name(int64_t x);                                                   \
    int64_t c_takes_##name(Type x)                                                  \
    {                                                                               \
        return x;                                                                   \
    }                                                                               \
    Type c_gives_##name(int64_t x)                                                  \
    {                                                                               \
        return (Type)x;                                                             \
    }                                                                               \
    static void test_##name(int64_t x)                                              \
    {                                                                               \
        int64_t both = ((int64_t)(Type)x * 3) + (Twin)x;                            \
        EXPECT(to_c_##name, x, (Type)x);                                            \
        EXPECT(from_c_##name, x, both);                                             \
        EXPECT(takes_##name, (Type)x, both);                                        \
        EXPECT(gives_##name, x, (Type)x);                                           \
    }

TEST_TYPE(i8, int8_t, uint8_t)
TEST_TYPE(u8, uint8_t, int8_t)
TEST_TYPE(i16, int16_t, uint16_t)
TEST_TYPE(u16, uint16_t, int16_t)
TEST_TYPE(i32, int32_t, uint32_t)
TEST_TYPE(u32, uint32_t, int32_t)

uint32_t gives_u32(int64_t x);
int64_t on_the_stack(int64_t x);
bool picks(int64_t x, bool flag, uint32_t letter);

/* RISC-V compares the whole register, in which it expects copies of the top bit. */
__attribute__((noinline)) bool is_largest(uint32_t x)
{
    return x == UINT32_MAX;
}

int64_t c_takes_ninth(int64_t a, int64_t b, int64_t c, int64_t d, int64_t e, int64_t f, int64_t g,
                      int64_t h, int32_t x, uint32_t y, int8_t z)
{
    return a + b + c + d + e + f + g + h + x + y + z + is_largest(y);
}

bool c_picks(bool flag, uint32_t letter)
{
    return flag + letter == 0x1F601;
}

int main(void)
{
    static const int64_t inputs[] = {0x1FFFFFFFF, 0x100000005, -0x7F7F7F80, 0x5555555580008080, -3};
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        int64_t x = inputs[i];
        test_i8(x), test_u8(x), test_i16(x), test_u16(x), test_i32(x), test_u32(x);
        EXPECT(on_the_stack, x,
               (int64_t)(int32_t)x + (uint32_t)x + (int8_t)x + is_largest((uint32_t)x));
        expect("is_largest", x, is_largest(gives_u32(x)), is_largest((uint32_t)x));
        expect("picks", x, picks(x, true, 0x1F600), x % 2 == 0);
    }
    printf("%d failures\n", failures);
    return 0;
}
/* NOLINTEND(bugprone-signed-char-misuse,bugprone-macro-parentheses) */
