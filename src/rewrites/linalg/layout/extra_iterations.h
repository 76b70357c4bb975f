/* Padding an op's operands makes its loops longer. These checks show that the extra iterations
 * neither trap nor change an element that the result keeps. */
#ifndef RRC_REWRITES_LINALG_LAYOUT_EXTRA_ITERATIONS_H
#define RRC_REWRITES_LINALG_LAYOUT_EXTRA_ITERATIONS_H

#include "dialect/linalg/linalg.h"
#include "rewrites/loops/editor.h"

typedef struct Growth {
    const bool *loops; /* Whether each loop may get more iterations. */
    AttrList values;   /* What each operand is padded with: a number, poison, or NULL for none. */
} Growth;

/* The zero of each operand's element type, or NULL. The context owns the list. */
AttrList zero_padding(const Op *op);

/* Accepts everything if the checks are off. */
MUST_USE bool require_harmless_padding(LoopEditor *editor, const Op *op, Growth growth);
/* Whether its body has effects, or may trap on some elements. */
bool structured_may_trap(const Op *op);
/* Whether it is harmless whatever one operand is padded with. */
bool ignores_padding_of(const Op *op, const bool *grown_loops, size_t operand);

#endif
