/* Calls one random kernel, on buffers that lie in every awkward way. See
 * tests/suites/test_random_exports.py, which defines ELEMENT.
 *
 *     placements PLAIN.so SCHEDULED.so SYMBOL ROWS COLUMNS
 *
 * An extent of 0 is a `?`. The result must always be that of the plain library on buffers apart. */
#include <dlfcn.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#ifndef ELEMENT
#define ELEMENT float
#endif
typedef ELEMENT Element;

enum {
    TRIALS = 200,
    LARGEST_EXTENT = 48,
    AREA_BYTES = 1 << 16, /* A multiple of any page's size, with room for three arrays. */
    AREA = AREA_BYTES / sizeof(Element),
};

typedef union Word {
    const void *pointer;
    size_t size;
    Element element;
} Word;

typedef int32_t (*Packed)(const Word *words, uint64_t into, char *message);

static size_t declared[2], extents[2];

static void require(bool holds, const char *complaint)
{
    if (holds)
        return;
    fprintf(stderr, "%s, for %zu x %zu elements\n", complaint, extents[0], extents[1]);
    exit(1);
}

static Packed load(const char *path, const char *symbol)
{
    void *library = dlopen(path, RTLD_NOW), *function = library ? dlsym(library, symbol) : NULL;
    require(function, dlerror());
    return (Packed)function;
}

static Word *add_array(Word *word, const Element *array)
{
    (word++)->pointer = array;
    for (int i = 0; i < 2; i++) {
        if (declared[i] == 0)
            (word++)->size = extents[i];
    }
    return word;
}

static int32_t call(Packed kernel, const Element *a, const Element *b, Element *result)
{
    Word words[10], *scalar = add_array(add_array(words, a), b);
    scalar->element = 3;
    add_array(scalar + 1, result);
    return kernel(words, true, NULL);
}

/* ---- Memory ---- */

static size_t below(size_t limit)
{
    return (size_t)random() % limit;
}

static void protect(Element *area, int access)
{
    require(mprotect(area, AREA_BYTES, access) == 0, "mprotect() fails");
}

/* Fills the middle one of three areas, and makes the other two unreadable. */
static Element *fence_in(Element (*areas)[AREA])
{
    protect(areas[0], PROT_NONE);
    protect(areas[2], PROT_NONE);
    for (size_t i = 0; i < AREA; i++)
        areas[1][i] = (Element)((Element)((int)below(200) - 9) / 3);
    return areas[1];
}

/* At one end of the area, or near it. Arrays in one area often overlap, or just touch. */
static Element *place(Element *area, size_t count)
{
    size_t gaps[] = {0, 0, below(17), below(count + 1), count}, gap = gaps[below(5)];
    return below(2) ? area + gap : area + AREA - count - gap;
}

/* Which NaN an operation gives is left to the machine. */
static bool are_equal(const Element *a, const Element *b)
{
    for (size_t i = 0; i < AREA; i++) {
        double x = (double)a[i], y = (double)b[i];
        if (a[i] == b[i] ? signbit(x) != signbit(y) : !isnan(x) || !isnan(y))
            return false;
    }
    return true;
}

/* ---- Trials ---- */

/* `inputs` is read-only. An input in `outputs` may share memory with the result. */
static void try_once(Packed plain, Packed scheduled, Element *inputs, Element *outputs)
{
    static Element before[AREA], wanted[AREA];
    for (int i = 0; i < 2; i++)
        extents[i] = declared[i] ? declared[i] : below(below(2) ? 5 : LARGEST_EXTENT);
    size_t count = extents[0] * extents[1];
    const Element *a = place(below(4) ? inputs : outputs, count);
    const Element *b = place(below(4) ? inputs : outputs, count);
    Element *result = place(outputs, count);
    memcpy(before, outputs, AREA_BYTES);
    memcpy(wanted, outputs, AREA_BYTES);

    int32_t status = call(plain, a, b, wanted + (result - outputs));
    require(status == 0 || count == 0, "the plain kernel fails");
    require(call(scheduled, a, b, result) == status, "the status differs");
    require(are_equal(outputs, wanted), "MISCOMPILED: the result or the memory around it differs");
    memcpy(outputs, before, AREA_BYTES);
}

int main(int count, char **words)
{
    require(count == 6, "expected five arguments");
    Packed plain = load(words[1], words[3]), scheduled = load(words[2], words[3]);
    for (int i = 0; i < 2; i++)
        declared[i] = strtoul(words[4 + i], NULL, 10);
    static _Alignas(AREA_BYTES) Element areas[5][AREA];
    Element *inputs = fence_in(areas), *outputs = fence_in(areas + 2);
    protect(inputs, PROT_READ);
    for (int trial = 0; trial < TRIALS; trial++)
        try_once(plain, scheduled, inputs, outputs);
    return 0;
}
