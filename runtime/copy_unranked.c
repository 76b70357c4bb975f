/* memref.copy, where the rank is not known to the compiler. */
#include "runtime.h"
#include "unranked.h"

#include <string.h>

typedef struct Copy {
    Unranked source, target;
    int64_t element_bytes;
} Copy;

static void copy_from(const Copy *copy, int64_t dimension, int64_t from, int64_t to)
{
    if (dimension == copy->source.rank) {
        memmove(copy->target.descriptor->aligned + (to * copy->element_bytes),
                copy->source.descriptor->aligned + (from * copy->element_bytes),
                (size_t)copy->element_bytes);
        return;
    }
    for (int64_t i = 0; i < size_along(copy->source, dimension); i++)
        copy_from(copy, dimension + 1, from + (i * stride_along(copy->source, dimension)),
                  to + (i * stride_along(copy->target, dimension)));
}

void __reussir_copy_unranked(int64_t element_bytes, int64_t rank, const void *source,
                             const void *target)
{
    Copy copy = {{rank, source}, {rank, target}, element_bytes};
    copy_from(&copy, 0, copy.source.descriptor->offset, copy.target.descriptor->offset);
}
