#include "harness.h"

#include "api/disk.h"
#include "support/floats.h"
#include "support/wide_int.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

static uint64_t next_random(uint64_t *state)
{
    *state = hash_mix(*state + 1, UINT64_C(0x2545F4914F6CDD1D));
    return *state;
}

START_TEST(an_arena_gives_zeroed_aligned_memory_and_reuses_it_after_a_rewind)
{
    Arena arena = {0};
    const char *kept = arena_string(&arena, "abcdef", 3);
    Arena mark = arena;
    char *first = arena_allocate(&arena, 5);
    ck_assert_uint_eq((uintptr_t)first % 8, 0);
    memset(first, 1, 5);
    memset(arena_allocate(&arena, 3 << 20), 1, 3 << 20);

    arena_rewind(&arena, mark);

    char *again = arena_allocate(&arena, 5);
    ck_assert_ptr_eq(again, first);
    ck_assert_mem_eq(again, "\0\0\0\0\0", 5);
    ck_assert_str_eq(kept, "abc");
    arena_free(&arena);
}
END_TEST

START_TEST(a_vector_keeps_its_items_as_it_grows)
{
    Arena arena = {0};
    IntVec on_heap = {0}, in_arena = {0};
    for (int64_t i = 0; i < 1000; i++) {
        vec_push(&on_heap, i * i);
        vec_push_in(&arena, &in_arena, i * i);
    }
    for (int64_t i = 1000; i-- > 0;) {
        ck_assert(vec_pop(&on_heap) == i * i);
        ck_assert(vec_pop(&in_arena) == i * i);
    }
    vec_free(&on_heap);
    arena_free(&arena);
}
END_TEST

START_TEST(a_map_agrees_with_an_array_under_random_changes)
{
    int64_t model[300] = {0};
    uint64_t seed = 1;
    Map map = {0};
    for (int64_t step = 1; step <= 20000; step++) {
        int64_t *key = &model[next_random(&seed) % COUNT_OF(model)];
        if (map_get_int(&map, key) != *key || map_has(&map, key) != (*key != 0))
            ck_abort_msg("the map differs at step %d", (int)step);
        *key = next_random(&seed) % 2 ? step : 0;
        if (*key)
            map_put_int(&map, key, step);
        else
            map_remove(&map, key);
    }
    map_clear(&map);
    ck_assert(map_add(&map, model) && !map_add(&map, model));
    ck_assert_uint_eq(map.count, 1);
    map_free(&map);
}
END_TEST

static bool same_int(const void *item, const void *key)
{
    return *(const int *)item == *(const int *)key;
}

START_TEST(a_hash_set_finds_colliding_items_after_others_are_removed)
{
    int items[40];
    HashSet set = {0};
    for (int i = 0; i < 40; i++) {
        items[i] = i;
        hash_set_add(&set, (uint64_t)i % 3, &items[i]);
    }
    for (int i = 0; i < 40; i += 2)
        hash_set_remove(&set, (uint64_t)i % 3, &items[i]);
    for (int i = 0; i < 40; i++)
        ck_assert_ptr_eq(hash_set_find(&set, (uint64_t)i % 3, same_int, &i),
                         i % 2 ? &items[i] : NULL);
    hash_set_free(&set);
}
END_TEST

START_TEST(checked_arithmetic_stops_exactly_at_the_ends_of_the_range)
{
    int64_t result = 0;
    ck_assert(checked_add(INT64_MAX - 1, 1, &result) && result == INT64_MAX);
    ck_assert(!checked_add(INT64_MAX, 1, &result));
    ck_assert(checked_subtract(-1, INT64_MAX, &result) && result == INT64_MIN);
    ck_assert(!checked_subtract(0, INT64_MIN, &result));
    ck_assert(checked_multiply(INT64_MIN / 2, 2, &result) && result == INT64_MIN);
    ck_assert(!checked_multiply(INT64_MIN, -1, &result));
    ck_assert(str_to_int(str("-9223372036854775808"), &result) && result == INT64_MIN);
    ck_assert(!str_to_int(str("9223372036854775808"), &result));
    ck_assert(!str_to_int(str("-"), &result));
}
END_TEST

START_TEST(division_rounds_the_stated_way)
{
    ck_assert_int_eq(floor_divide(-7, 2), -4);
    ck_assert_int_eq(ceil_divide(-7, 2), -3);
    ck_assert_int_eq(ceil_divide(7, 2), 4);
    ck_assert_int_eq(floor_modulo(-7, 3), 2);
    ck_assert_int_eq(floor_modulo(INT64_MIN, -1), 0);
}
END_TEST

static WideInt random_wide(unsigned width, uint64_t *seed)
{
    WideInt value = {.width = WIDE_INT_MAX_WIDTH};
    for (size_t i = 0; i < WIDE_INT_WORDS; i++)
        value.words[i] = next_random(seed);
    return wide_shift_right(wide_resize(value, width, false), (unsigned)(next_random(seed) % width),
                            true);
}

START_TEST(wide_division_and_printing_can_be_undone)
{
    static const unsigned widths[] = {7, 64, 65, 128, 200, WIDE_INT_MAX_WIDTH};
    uint64_t seed = 2;
    for (size_t i = 0; i < 300; i++) {
        unsigned width = widths[i % COUNT_OF(widths)];
        WideInt a = random_wide(width, &seed), b = random_wide(width, &seed), read;
        for (int is_signed = 0; is_signed < 2 && !wide_is_zero(b); is_signed++) {
            WideInt multiple = wide_multiply(wide_divide(a, b, is_signed), b);
            ck_assert(wide_equal(wide_add(multiple, wide_remainder(a, b, is_signed)), a));
        }
        Text text = {0};
        wide_print(a, false, &text);
        ck_assert(wide_parse(text_str(&text), 10, &read));
        ck_assert(wide_equal(wide_resize(read, width, false), a));
        text_free(&text);
    }
}
END_TEST

START_TEST(every_number_of_a_narrow_float_format_survives_printing)
{
    Text text = {0};
    for (FloatFormat format = 0; format < FLOAT_FORMAT_COUNT; format++) {
        unsigned width = float_width(format);
        for (uint64_t bits = 0; width <= 16 && bits >> width == 0; bits += width == 16 ? 7 : 1) {
            text.length = 0;
            bool is_decimal = float_print(format, bits, &text);
            double value = float_to_double(format, bits);
            double read = is_decimal ? float_parse(text_str(&text)) : value;
            if (!isnan(value) && float_from_double(format, read) != bits)
                ck_abort_msg("%s of %s reads back differently", text_string(&text),
                             float_name(format));
        }
    }
    text_free(&text);
}
END_TEST

START_TEST(floats_round_to_even_and_overflow_as_their_format_allows)
{
    ck_assert_uint_eq(float_from_double(FLOAT_F16, 2049), float_from_double(FLOAT_F16, 2048));
    ck_assert_uint_eq(float_from_double(FLOAT_F16, 2051), float_from_double(FLOAT_F16, 2052));
    ck_assert_uint_eq(float_from_double(FLOAT_F16, 65520), 0x7C00);
    ck_assert_uint_eq(float_from_double(FLOAT_F8E4M3FN, 1e9), 0x7F);
    ck_assert_uint_eq(float_from_double(FLOAT_F8E5M2FNUZ, -0.0), 0);
    ck_assert(float_to_double(FLOAT_F4E2M1FN, float_from_double(FLOAT_F4E2M1FN, 1e9)) == 6);
}
END_TEST

START_TEST(a_suggestion_is_made_only_for_a_near_word)
{
    Suggestion near = {.word = str("inlien")}, far = {.word = str("tile")};
    static const char *const words[] = {"cse", "inline", "canonicalize"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        suggestion_consider(&near, words[i]);
        suggestion_consider(&far, words[i]);
    }
    ck_assert_pstr_eq(near.best, "inline");
    ck_assert_ptr_null(far.best);
}
END_TEST

START_TEST(a_diagnostic_points_past_a_byte_order_mark_and_a_tab)
{
    Text text = {0};
    DiagSink sink = {0};
    Source *source = source_from_text("a b", str("\xEF\xBB\xBFone\r\n\ttwo"), &text);
    ck_assert_str_eq(source->text, "one\n\ttwo");

    diag_render_plain(diag_error(&sink, source_place(source, 5, 8), "bad %d", 2), &text);

    ck_assert_str_eq(text_string(&text), "a b:2:2: error: bad 2\n        two\n        ^\n");
    diag_sink_clear(&sink);
    source_free(source);
    text_free(&text);
}
END_TEST

static void write_file(const char *path, const char *contents)
{
    FILE *file = fopen(path, "w");
    ck_assert(file && fputs(contents, file) >= 0 && fclose(file) == 0);
}

START_TEST(a_source_that_was_set_aside_shows_no_line_of_another_text)
{
    char path[] = "/tmp/rrc-source-XXXXXX";
    ck_assert_int_eq(close(mkstemp(path)), 0);
    write_file(path, "one\r\ntwo\r\n");
    Source *source = source_read(&disk_files, path, &(Text){0});

    source_set_aside(source);
    ck_assert_ptr_null(source->text);
    ck_assert(str_is(source_line(source, 2), "two"));

    source_set_aside(source);
    write_file(path, "eno\r\nowt\r\n");
    ck_assert(str_is(source_line(source, 2), ""));
    ck_assert_uint_eq(source_place(source, 5, 5).line, 2);
    source_free(source);
    remove(path);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_arena_gives_zeroed_aligned_memory_and_reuses_it_after_a_rewind);
    tcase_add_test(tests, a_vector_keeps_its_items_as_it_grows);
    tcase_add_test(tests, a_map_agrees_with_an_array_under_random_changes);
    tcase_add_test(tests, a_hash_set_finds_colliding_items_after_others_are_removed);
    tcase_add_test(tests, checked_arithmetic_stops_exactly_at_the_ends_of_the_range);
    tcase_add_test(tests, division_rounds_the_stated_way);
    tcase_add_test(tests, wide_division_and_printing_can_be_undone);
    tcase_add_test(tests, every_number_of_a_narrow_float_format_survives_printing);
    tcase_add_test(tests, floats_round_to_even_and_overflow_as_their_format_allows);
    tcase_add_test(tests, a_suggestion_is_made_only_for_a_near_word);
    tcase_add_test(tests, a_diagnostic_points_past_a_byte_order_mark_and_a_tab);
    tcase_add_test(tests, a_source_that_was_set_aside_shows_no_line_of_another_text);
}
