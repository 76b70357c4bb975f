/* Recognizes what a structured op computes, whatever its name. The context owns the lists. */
#ifndef RRC_DIALECT_LINALG_CLASSIFY_H
#define RRC_DIALECT_LINALG_CLASSIFY_H

#include "dialect/linalg/linalg.h"

/* The loops of C[batch, m, n] += A[batch, m, k] * B[batch, k, n], each list in ascending order. */
typedef struct ContractionLoops {
    IntList batch, m, n, k;
} ContractionLoops;

/* It looks only at the maps, and fails unless the op has two inputs and one init. */
MUST_USE bool classify_contraction(const Op *op, ContractionLoops *loops);

/* The loops of
 *     out[batch, depth, image, out_channel] +=
 *         in[batch, depth, image * stride + window * dilation, in_channel] *
 *         filter[depth, window, in_channel, out_channel]
 * `window`, `strides` and `dilations` have an item for each loop of `image`. */
typedef struct ConvolutionLoops {
    IntList batch, image, out_channel, window, in_channel, depth;
    IntList strides, dilations;
} ConvolutionLoops;

/* The same, and it needs at least one sliding window. */
MUST_USE bool classify_convolution(const Op *op, ConvolutionLoops *loops);

/* A body that yields `sum(init, product(lhs, rhs))`, in which the operands of either op may be
 * swapped, and each value may pass through unary ops such as casts. */
typedef struct ContractionBody {
    Op *product, *sum;
} ContractionBody;

/* Returns NULL, or how the body differs. */
const char *match_contraction_body(const Op *op, ContractionBody *body);
/* Whether the two are the addition and the multiplication of one kind of element. */
bool is_sum_of_product(const Op *sum, const Op *product);

/* Whether each iteration computes one element of each init, from single elements of the inputs. */
bool structured_is_elementwise(const Op *op);

/* A named op that computes the same. */
typedef struct NamedForm {
    const OpDef *def;
    const Attr *strides, *dilations, *cast; /* Each may be NULL. */
    bool swaps_inputs;
    IntList loops; /* The position of each of its loops. Empty if it is elementwise. */
} NamedForm;

/* For a linalg.generic. Transposes and broadcasts are not looked for. */
MUST_USE bool find_named_form(const Op *op, NamedForm *form);

#endif
