/* The page allocator. Compiled programs exercise the rest of the runtime. */
#include "harness.h"

#include "../../runtime/runtime.h"

START_TEST(blocks_of_every_size_are_aligned_and_do_not_overlap)
{
    enum {
        COUNT = 40
    };
    for (size_t alignment = 1; alignment <= REUSSIR_LARGEST_ALIGNMENT; alignment *= 2) {
        for (size_t size = 1; size < 100000; size += 1 + (size / 3)) {
            unsigned char *blocks[COUNT];
            bool is_sound = true;
            for (size_t i = 0; i < COUNT; i++) {
                blocks[i] = __reussir_allocate(alignment, size);
                is_sound &= (uintptr_t)blocks[i] % alignment == 0;
                is_sound &= __reussir_usable_size(blocks[i]) >= size;
                memset(blocks[i], (int)i, size);
            }
            for (size_t i = 0; i < COUNT; i++) {
                is_sound &= blocks[i][0] == i && blocks[i][size - 1] == i;
                __reussir_deallocate(blocks[i], alignment, size);
            }
            ck_assert_msg(is_sound, "size %zu, alignment %zu", size, alignment);
        }
    }
}
END_TEST

START_TEST(no_size_wastes_much)
{
    for (size_t size = REUSSIR_LARGEST_SMALL_SIZE; size < (64 << 20); size += 1 + (size / 200)) {
        void *block = __reussir_allocate(REUSSIR_LARGEST_ALIGNMENT, size);
        size_t usable = __reussir_usable_size(block);
        __reussir_dealloc_unsized(block);
        ck_assert_msg(usable >= size && usable <= size + (size / 7), "%zu take %zu", size, usable);
    }
}
END_TEST

START_TEST(a_freed_array_serves_the_next_of_its_size)
{
    void *first = __reussir_allocate_array(64, 3 << 20);
    __reussir_dealloc_unsized(first);
    void *second = __reussir_allocate_array(64, 3 << 20);
    ck_assert_ptr_eq(first, second);
    __reussir_dealloc_unsized(second);
}
END_TEST

START_TEST(emptied_pages_serve_another_size)
{
    enum {
        COUNT = 20000
    };
    static void *blocks[COUNT];
    Map addresses = {0};
    for (size_t i = 0; i < COUNT; i++)
        map_add(&addresses, blocks[i] = __reussir_allocate_small(200));
    for (size_t i = 0; i < COUNT; i++)
        __reussir_dealloc_unsized(blocks[i]);

    size_t reused = 0;
    for (size_t i = 0; i < COUNT / 4; i++)
        reused += map_has(&addresses, blocks[i] = __reussir_allocate_small(400));
    for (size_t i = 0; i < COUNT / 4; i++)
        __reussir_dealloc_unsized(blocks[i]);
    map_free(&addresses);
    ck_assert_uint_gt(reused, COUNT / 5);
}
END_TEST

START_TEST(a_block_that_dies_young_leaves_no_gap)
{
    void *young = __reussir_allocate_small(88);
    void *lasting = __reussir_allocate_small(88);
    __reussir_deallocate(young, 8, 88);
    ck_assert_ptr_eq(__reussir_allocate_small(88), young);
    __reussir_dealloc_unsized(young);
    __reussir_dealloc_unsized(lasting);
}
END_TEST

START_TEST(resizing_keeps_a_block_that_stays_half_full)
{
    void *block = __reussir_allocate(8, 64);
    ck_assert_ptr_eq(__reussir_realloc_unsized(block, 8, 40), block);
    void *larger = __reussir_reallocate(block, 8, 40, 8, 4000);
    ck_assert_uint_ge(__reussir_usable_size(larger), 4000);
    __reussir_dealloc_unsized(larger);
}
END_TEST

START_TEST(an_impossible_size_fails_without_wrapping)
{
    ck_assert_ptr_null(__reussir_try_allocate(64, SIZE_MAX - 8));
    ck_assert_uint_eq(__reussir_array_bytes(SIZE_MAX / 2, 3), SIZE_MAX);
    ck_assert_uint_eq(__reussir_array_bytes(SIZE_MAX, 0), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, blocks_of_every_size_are_aligned_and_do_not_overlap);
    tcase_add_test(tests, no_size_wastes_much);
    tcase_add_test(tests, a_freed_array_serves_the_next_of_its_size);
    tcase_add_test(tests, emptied_pages_serve_another_size);
    tcase_add_test(tests, a_block_that_dies_young_leaves_no_gap);
    tcase_add_test(tests, resizing_keeps_a_block_that_stays_half_full);
    tcase_add_test(tests, an_impossible_size_fails_without_wrapping);
}
