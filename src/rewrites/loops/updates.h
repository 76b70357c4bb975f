/* Associative updates of an array's elements, such as a histogram's `h[b] += 1`. */
#ifndef RRC_REWRITES_LOOPS_UPDATES_H
#define RRC_REWRITES_LOOPS_UPDATES_H

#include "rewrites/loops/editor.h"

/* `store` writes what `step` makes of what `load` has read from the same element. */
typedef struct Update {
    Op *load, *step, *store;
} Update;

typedef struct UpdatedArray {
    Value *buffer;
    const OpDef *combiner; /* For a subtraction, the addition. */
    VEC(Update) updates;
} UpdatedArray;

typedef VEC(UpdatedArray) UpdatedArrayVec;

/* Finds the arrays whose elements several iterations of the loop may update, and that it touches in
 * no other way, so that the updates may be regrouped. Refuses if there is none, or if one holds
 * floats and lacks `reassoc`. It changes nothing. Free the list in either case. */
MUST_USE bool find_updated_arrays(LoopEditor *editor, const Op *loop, UpdatedArrayVec *arrays);
void updated_arrays_free(UpdatedArrayVec *arrays);

#endif
