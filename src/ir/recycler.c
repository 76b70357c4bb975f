#include "ir/recycler.h"

#include "ir/op_memory.h"

static void note_erasing(Listener *self, Op *op)
{
    const Op *parent = op_parent(op);
    bool may_be_indexed = parent && op_has_trait(parent, SYMBOL_TABLE);
    if (!op_is_erased(op) && !may_be_indexed)
        vec_push(&((Recycler *)self)->erased, op);
}

Recycler recycler_create(void)
{
    return (Recycler){.listener.erasing = note_erasing};
}

/* Last first, so that they are used again in the order of their erasure. */
void recycler_flush(Recycler *recycler)
{
    while (recycler->erased.count != 0)
        op_release(vec_pop(&recycler->erased));
}

void recycler_free(Recycler *recycler)
{
    vec_free(&recycler->erased);
}
