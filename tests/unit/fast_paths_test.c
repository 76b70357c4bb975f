/* The compiler's copy of the allocator's fast paths, src/lower/emit_llvm/allocator.ll, has the
 * runtime's constants. The offsets of the members are asserted in runtime/allocator_pages.c. */
#include "harness.h"

#include "../../runtime/allocator.h"
#include "embedded.h"

static const unsigned char fast_paths[] = {EMBEDDED_ALLOCATOR_LL};

/* `prefix` occurs in the text, and `expected` is the number after each occurrence. */
static void expect_after(const char *prefix, long expected)
{
    const char *at = strstr((const char *)fast_paths, prefix);
    ck_assert_msg(at, "allocator.ll has no '%s'", prefix);
    for (; at; at = strstr(at + 1, prefix)) {
        long found = strtol(at + strlen(prefix), NULL, 10);
        ck_assert_msg(found == expected, "allocator.ll has %ld after '%s', but needs %ld", found,
                      prefix, expected);
    }
}

START_TEST(the_heap_has_the_same_size_classes)
{
    expect_after("%Heap = type {[", PAGED_CLASSES);
    expect_after(" x ptr], [", PAGED_CLASSES);
}
END_TEST

START_TEST(a_size_leads_to_the_same_class)
{
    long shift = 0;
    while (1 << shift < GRAIN)
        shift++;
    expect_after("%rounded = add i64 %size, ", GRAIN - 1);
    expect_after("%class = lshr i64 %rounded, ", shift);
    expect_after("%class = lshr i64 %size, ", shift);
    expect_after("%is_large = icmp ugt i64 %size, ", REUSSIR_LARGEST_SMALL_SIZE);
}
END_TEST

START_TEST(a_block_leads_to_the_same_page)
{
    expect_after("@llvm.ptrmask(ptr %block, i64 ", -PAGE_BYTES);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_heap_has_the_same_size_classes);
    tcase_add_test(tests, a_size_leads_to_the_same_class);
    tcase_add_test(tests, a_block_leads_to_the_same_page);
}
