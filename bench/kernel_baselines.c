/* The baselines for the kernels in examples/: each in naive C, and two of them in OpenBLAS.
 *
 * The inputs and the clock are those of `rrc check`, from the runtime, so both sides are timed
 * alike. Unlike the Reussir kernels, these write into a result that is already allocated.
 * MATRIX is the size of the product. */
#include "../runtime/runtime.h"

#include <cblas.h>
#include <stdlib.h>
#include <string.h>

#ifndef MATRIX
#define MATRIX 512
#endif

enum {
    SIDE = 2048,
    LENGTH = 4096,
    BOARD = 64,
};

#define KERNEL(name) \
    static void name(const void *restrict first, const void *restrict second, void *restrict out)
/* NOLINTNEXTLINE(bugprone-macro-parentheses): the first argument is declared. */
#define FOR(i, count) for (size_t i = 0; i < (size_t)(count); i++)

KERNEL(matmul)
{
    const double *a = first, *b = second;
    double *c = out;
    FOR (i, MATRIX) {
        FOR (j, MATRIX) {
            double sum = 0;
            FOR (k, MATRIX)
                sum += a[(i * MATRIX) + k] * b[(k * MATRIX) + j];
            c[(i * MATRIX) + j] = sum;
        }
    }
}

KERNEL(dgemm)
{
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, MATRIX, MATRIX, MATRIX, 1, first, MATRIX,
                second, MATRIX, 0, out, MATRIX);
}

KERNEL(matvec)
{
    const double *a = first, *x = second;
    double *y = out;
    FOR (i, SIDE) {
        double sum = 0;
        FOR (k, SIDE)
            sum += a[(i * SIDE) + k] * x[k];
        y[i] = sum;
    }
}

KERNEL(transpose)
{
    const float *a = first;
    float *transposed = out;
    (void)second;
    FOR (i, SIDE) {
        FOR (j, SIDE)
            transposed[(i * SIDE) + j] = a[(j * SIDE) + i];
    }
}

KERNEL(dot)
{
    const float *x = first, *y = second;
    float sum = 0;
    FOR (i, LENGTH)
        sum += x[i] * y[i];
    *(float *)out = sum;
}

KERNEL(sdot)
{
    *(float *)out = cblas_sdot(LENGTH, first, 1, second, 1);
}

KERNEL(life)
{
    const int32_t *board = first;
    int32_t *next = out;
    (void)second;
    FOR (i, BOARD) {
        const int32_t *up = board + ((i + BOARD - 1) % BOARD * BOARD), *row = board + (i * BOARD);
        const int32_t *down = board + ((i + 1) % BOARD * BOARD);
        FOR (j, BOARD) {
            size_t left = (j + BOARD - 1) % BOARD, right = (j + 1) % BOARD;
            int32_t count = up[left] + up[j] + up[right] + row[left] + row[right] + down[left] +
                            down[j] + down[right];
            next[(i * BOARD) + j] = (count == 3) | ((count == 2) & (row[j] == 1));
        }
    }
}

typedef enum Element {
    DOUBLES,
    FLOATS,
    CELLS,
} Element;

static const struct {
    const char *name;
    void (*run)(const void *restrict, const void *restrict, void *restrict);
    Element element;
    int count; /* Of the largest operand. */
} kernels[] = {
    {"matmul", matmul, DOUBLES, MATRIX * MATRIX},
    {"dgemm", dgemm, DOUBLES, MATRIX * MATRIX},
    {"matvec", matvec, DOUBLES, SIDE * SIDE},
    {"transpose", transpose, FLOATS, SIDE * SIDE},
    {"dot", dot, FLOATS, LENGTH},
    {"sdot", sdot, FLOATS, LENGTH},
    {"life", life, CELLS, BOARD * BOARD},
};

static void *random_operand(Element element, size_t count)
{
    void *data = aligned_alloc(64, count * (element == DOUBLES ? sizeof(double) : sizeof(float)));
    if (!data)
        abort();
    FOR (i, count) {
        if (element == DOUBLES)
            ((double *)data)[i] = __reussir_check_float();
        else if (element == FLOATS)
            ((float *)data)[i] = (float)__reussir_check_float();
        else
            ((int32_t *)data)[i] = (int32_t)__reussir_check_integer(true);
    }
    return data;
}

int main(int argc, char **argv)
{
    __reussir_check_begin();
    FOR (i, sizeof kernels / sizeof *kernels) {
        if (argc != 2 || strcmp(argv[1], kernels[i].name) != 0)
            continue;
        void *operands[3];
        FOR (j, 3)
            operands[j] = random_operand(kernels[i].element, (size_t)kernels[i].count);
        /* Through a volatile pointer, the calls cannot be merged. */
        void (*volatile run)(const void *restrict, const void *restrict, void *restrict) =
            kernels[i].run;
        while (__reussir_check_wants_call()) {
            run(operands[0], operands[1], operands[2]);
            __reussir_check_wants_result();
        }
        FOR (j, 3)
            free(operands[j]);
        return 0;
    }
    return 2;
}
