/* Calls functions on tensors as a C program would, and prints what they return and what has become
 * of their arguments. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Matrix {
    int32_t *allocated, *aligned;
    int64_t offset, sizes[2], strides[2];
} Matrix;

void _mlir_ciface_doubled(Matrix *result, const Matrix *argument);
void _mlir_ciface_doubled_in_place(Matrix *result, const Matrix *argument);
void _mlir_ciface_unchanged(Matrix *result, const Matrix *argument);

static void show(const Matrix *m)
{
    for (int64_t i = 0; i < m->sizes[0]; i++)
        for (int64_t j = 0; j < m->sizes[1]; j++)
            printf("%d ", m->aligned[m->offset + (i * m->strides[0]) + (j * m->strides[1])]);
    printf("/ ");
}

static void try(void (*function)(Matrix *, const Matrix *))
{
    int32_t dense[] = {1, 2, 3, 4}, wide[] = {0, 1, 0, 3, 2, 0, 4};
    const Matrix arguments[] = {{dense, dense, 0, {2, 2}, {2, 1}}, {wide, wide, 1, {2, 2}, {2, 3}}};
    for (size_t i = 0; i < 2; i++) {
        Matrix result;
        function(&result, &arguments[i]);
        show(&result);
        free(result.allocated);
        show(&arguments[i]);
    }
}

int main(int count, char **words)
{
    (void)count;
    try(words[1][0] == 'c'   ? _mlir_ciface_doubled
        : words[1][0] == 'w' ? _mlir_ciface_doubled_in_place
                             : _mlir_ciface_unchanged);
    return 0;
}
