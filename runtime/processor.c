/* Whether the processor has what the program was compiled for. An unknown instruction does not
 * always trap: an older x86 takes `lzcnt` for `bsr`. */
#include "runtime.h"

#include <stdio.h>
#include <stdlib.h>

#if defined(__x86_64__) && defined(__GNUC__)
#include <cpuid.h>

/* The registers whose contents the operating system keeps. */
static uint64_t enabled_registers(unsigned basic_features)
{
    unsigned low = 0, high = 0;
    if (basic_features & bit_OSXSAVE)
        __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

static uint64_t read_word(ReussirFeatureWord word)
{
    enum {
        EAX,
        EBX,
        ECX,
        EDX
    };
    static const struct {
        unsigned leaf, subleaf, result;
    } queries[] = {
        [REUSSIR_CPUID_1_ECX] = {1, 0, ECX},   [REUSSIR_CPUID_7_EBX] = {7, 0, EBX},
        [REUSSIR_CPUID_7_ECX] = {7, 0, ECX},   [REUSSIR_CPUID_7_EDX] = {7, 0, EDX},
        [REUSSIR_CPUID_7_1_EAX] = {7, 1, EAX}, [REUSSIR_CPUID_EXTENDED_ECX] = {0x80000001, 0, ECX},
        [REUSSIR_XCR0] = {1, 0, ECX},
    };
    unsigned results[4] = {0};
    __get_cpuid_count(queries[word].leaf, queries[word].subleaf, &results[EAX], &results[EBX],
                      &results[ECX], &results[EDX]);
    unsigned result = results[queries[word].result];
    return word == REUSSIR_XCR0 ? enabled_registers(result) : result;
}
#elif defined(__linux__) && !defined(__x86_64__)
#include <sys/auxv.h>

static uint64_t read_word(ReussirFeatureWord word)
{
    return getauxval(word == REUSSIR_HWCAP ? AT_HWCAP : AT_HWCAP2);
}
#else
static uint64_t read_word(ReussirFeatureWord word)
{
    (void)word;
    return UINT64_MAX;
}
#endif

void __reussir_require_feature(uint64_t word, uint64_t bit, const char *name)
{
    /* In a virtual machine, each `cpuid` takes many microseconds. */
    static uint64_t words[REUSSIR_XCR0 + 1];
    if (words[word] == 0)
        words[word] = read_word((ReussirFeatureWord)word);
    if ((words[word] >> bit) & 1)
        return;
    fprintf(stderr,
            "This program was built for a newer processor: this one lacks `%s`. "
            "Build it again with another --target-cpu.\n",
            name);
    _Exit(REUSSIR_STATUS_CANNOT_RUN);
}
