#include <stdint.h>
#include <stdio.h>

typedef struct Row {
    int32_t *allocated, *aligned;
    int64_t offset, size, stride;
} Row;

/* NOLINTBEGIN(bugprone-reserved-identifier): the names are MLIR's. */
void _mlir_ciface_tail(Row *result, Row *all);
int32_t second(int32_t *allocated, int32_t *aligned, int64_t offset, int64_t size, int64_t stride);

void _mlir_ciface_report(const Row *row)
{
    printf("C sees %d items, the first %d\n", (int)row->size, row->aligned[row->offset]);
}
/* NOLINTEND(bugprone-reserved-identifier) */

int main(void)
{
    int32_t items[] = {10, 20, 30};
    Row all = {items, items, 0, 3, 1}, rest;
    _mlir_ciface_tail(&rest, &all);
    printf("back come %d items, the last %d\n", (int)rest.size, rest.aligned[rest.offset + 1]);
    printf("by scalars %d\n", second(items, items, 0, 3, 1));
    return 0;
}
