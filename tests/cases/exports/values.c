/* Checks what the functions of library.rr give. It is portable, and frees all that it gets. */
#include "expect.h"

enum {
    SIDE = 64,
    AREA = SIDE * SIDE,
    LENGTH = 8,
};

static ReussirError error;

static bool fails(int status, int wanted, const char *words)
{
    return status == wanted && strstr(error.message, words);
}

static void check_numbers(void)
{
    int64_t a, c, e, g;
    uint64_t b, d, f, h;
    float i;
    double j;
    bool k;
    int8_t l[] = {1, 1};
    uint32_t m;
    EXPECT(echo(-128, 255, -32768, 65535, INT32_MIN, UINT32_MAX, INT64_MIN, UINT64_MAX, 0.1F, 0.1,
                true, -2, UINT32_MAX - 1, &a, &b, &c, &d, &e, &f, &g, &h, &i, &j, &k, l, &m,
                NULL) == REUSSIR_OK);
    EXPECT(a == -128 && b == 255 && c == -32768 && d == 65535 && e == INT32_MIN && f == UINT32_MAX);
    EXPECT(g == INT64_MIN && h == UINT64_MAX && i == 0.1F && j == 0.1 && !k);
    EXPECT(l[0] == -2 && l[1] == 1 && m == UINT32_MAX - 1);

    int16_t row[] = {-1, 2, -3}, copy[3];
    uint8_t small;
    EXPECT(nested(200, 2048, row, 1.5F, true, &i, copy, &small, NULL) == REUSSIR_OK);
    EXPECT(i == 2050 && small == 200 && memcmp(row, copy, sizeof row) == 0);

    bool flags[] = {true, false, false};
    EXPECT(negated_into(flags, 3, flags, 3, NULL) == REUSSIR_OK);
    EXPECT(!flags[0] && flags[1] && flags[2]);

    const uint8_t mask[] = {0, 1, 2, 255};
    int32_t shades[4];
    EXPECT(shaded((const bool *)mask, shades, NULL) == REUSSIR_OK);
    EXPECT(shades[0] == 10 && shades[1] == 20 && shades[2] == 20 && shades[3] == 20);
}

static void check_alignments(void)
{
    static float a[AREA + 16], b[AREA + 16], c[AREA + 16];
    for (int i = 0; i < AREA + 16; i++) {
        a[i] = (float)(i % 7);
        b[i] = (float)(i % 5);
    }
    for (int shift = 0; shift < 16; shift++) {
        const float *left = a + (shift / 2), *right = b + (15 - shift);
        EXPECT(product(left, right, c + shift, NULL) == REUSSIR_OK);
        for (int i = 0; i < AREA; i++) {
            float sum = 0;
            for (int k = 0; k < SIDE; k++)
                sum += left[(i / SIDE * SIDE) + k] * right[(k * SIDE) + (i % SIDE)];
            EXPECT(c[shift + i] == sum);
        }
    }
    EXPECT(fails(product(a, (float *)((char *)b + 2), c, &error), REUSSIR_BAD_ARGUMENT,
                 "argument 2 is not aligned to 4 bytes"));
}

static int32_t *count_up(int32_t *numbers, int count)
{
    for (int i = 0; i < count; i++)
        numbers[i] = i;
    return numbers;
}

static bool runs_from(const int32_t *numbers, int first, int step)
{
    for (int i = 0; i < LENGTH; i++) {
        if (numbers[i] != first + (i * step))
            return false;
    }
    return true;
}

static void check_overlaps(void)
{
    int32_t all[4 * LENGTH], old;
    const int32_t *input = all + LENGTH;
    for (int shift = 0; shift <= 2 * LENGTH; shift++) {
        int32_t *output = count_up(all, 4 * LENGTH) + shift;
        EXPECT(reversed_into(input, LENGTH, output, LENGTH, NULL) == REUSSIR_OK);
        EXPECT(runs_from(output, (2 * LENGTH) - 1, -1));
        count_up(all, 4 * LENGTH);
        EXPECT(same(input, output, NULL) == REUSSIR_OK && runs_from(output, LENGTH, 1));
        count_up(all, 4 * LENGTH);
        EXPECT(swapped(input, input + LENGTH, output, output + LENGTH, NULL) == REUSSIR_OK);
        EXPECT(runs_from(output, 2 * LENGTH, 1) && runs_from(output + LENGTH, LENGTH, 1));
        count_up(all, 4 * LENGTH);
        EXPECT(updated(input, 2, output, &old, NULL) == REUSSIR_OK);
        EXPECT(old == LENGTH + 2 && output[2] == -1 && output[3] == LENGTH + 3);
    }
}

static void check_returned_memory(void)
{
    int32_t input[LENGTH], output[LENGTH], *results[3], last;
    size_t lengths[3];
    count_up(input, LENGTH);
    EXPECT(twice(input, LENGTH, &results[0], &lengths[0], &results[1], &lengths[1], &results[2],
                 &lengths[2], NULL) == REUSSIR_OK);
    EXPECT(results[0] != results[1] && results[2] != input);
    for (int i = 0; i < 3; i++) {
        EXPECT(lengths[i] == LENGTH);
        EXPECT(i == 2 ? runs_from(results[i], 0, 1) : runs_from(results[i], LENGTH - 1, -1));
        twice_free(results[i]);
    }
    for (int times = 0; times < 5; times++) {
        EXPECT(turned_into(input, LENGTH, times, output, LENGTH, NULL) == REUSSIR_OK);
        EXPECT(times % 2 ? runs_from(output, LENGTH - 1, -1) : runs_from(output, 0, 1));
    }
    EXPECT(hidden_into(input, LENGTH, 5, output, LENGTH, &last, NULL) == REUSSIR_OK);
    EXPECT(last == 4 && runs_from(output, 0, 1) && runs_from(input, 0, 1));
    EXPECT(reversed(NULL, 0, results, lengths, NULL) == REUSSIR_OK && lengths[0] == 0);
    reversed_free(results[0]);
    reversed_free(NULL);
}

static int64_t watched[LENGTH];

int64_t look(void)
{
    return watched[0];
}

static void check_results_are_built_in_place(void)
{
    const int64_t input[LENGTH] = {0};
    for (int way = 0; way < 4; way++) {
        int64_t seen = watched[0] = -1;
        EXPECT(built_into(input, LENGTH, way, watched, LENGTH, &seen, NULL) == REUSSIR_OK);
        EXPECT(seen == 42 && watched[0] == 42 && input[0] == 0);
    }
}

static void check_failures(void)
{
    int32_t numbers[LENGTH] = {0}, output[LENGTH + 1];
    uint8_t byte = 0;
    EXPECT(fails(reversed_into(numbers, LENGTH, output, LENGTH + 1, &error), REUSSIR_BAD_ARGUMENT,
                 "argument 4 is 9, but that extent of the result is 8"));
    EXPECT(fails(same(numbers, NULL, &error), REUSSIR_BAD_ARGUMENT, "argument 2 is a null"));
    EXPECT(fails(pick(&byte, 1, 1, 0, 0, NULL, &error), REUSSIR_BAD_ARGUMENT, "argument 6 is a"));
    EXPECT(fails(pick(&byte, SIZE_MAX, 0, 0, 0, &byte, &error), REUSSIR_BAD_ARGUMENT, "too large"));
    EXPECT(fails(pick(&byte, SIZE_MAX / 4, 8, 0, 0, &byte, &error), REUSSIR_BAD_ARGUMENT, "large"));
    EXPECT(fails(pick(&byte, 1, 1, 0, 3, &byte, &error), REUSSIR_PANICKED, "the index is 3"));

    int64_t *kept, *result = NULL;
    size_t length;
    EXPECT(hoard(100, 0, &kept, &length, NULL) == REUSSIR_OK);
    EXPECT(fails(hoard(100, 4, &result, &length, &error), REUSSIR_PANICKED, "library.rr:"));
    EXPECT(hoard(100, -1, &result, &length, NULL) == REUSSIR_PANICKED && !result);
    EXPECT(hoard(50, 0, &result, &length, NULL) == REUSSIR_OK);
    EXPECT(result[0] == 51 && kept[0] == 101 && kept[3] == 100);
    hoard_free(kept);
    hoard_free(result);
}

static void *lists[3];

/* The innermost call panics, and the list that it has made here stays. */
int64_t call_back(int64_t depth)
{
    int64_t inner = 0;
    lists[depth] = make_list(1000);
    if (depth > 0)
        EXPECT(reenter(depth - 1, depth - 1, &inner, NULL) ==
               (depth == 1 ? REUSSIR_PANICKED : REUSSIR_OK));
    return inner;
}

static void check_calling_back(void)
{
    int64_t answer;
    EXPECT(reenter(2, 1, &answer, NULL) == REUSSIR_OK && answer == 20);
    for (int i = 0; i < 3; i++)
        EXPECT(list_length(lists[i]) == 1000);
}

int main(void)
{
    check_numbers();
    check_alignments();
    check_overlaps();
    check_returned_memory();
    check_results_are_built_in_place();
    check_failures();
    check_calling_back();
    puts("ok");
    return 0;
}
