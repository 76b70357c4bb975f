#include "ir/op_memory.h"

#include "ir/context_state.h"

/* AddressSanitizer cannot detect a use of a released op unless its memory is poisoned. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)0)
#endif

struct SpareOp {
    SpareOp *next;
};

/* There is always room for a pointer, in case the operands outgrow their place. */
static size_t bytes_before_header(size_t operand_count)
{
    return MAX(operand_count * sizeof(Use), sizeof(Use *));
}

static size_t bytes_from_header(const Op *op)
{
    return sizeof(Op) + (op->result_count * sizeof(Value)) + (op->region_count * sizeof(Region)) +
           (op->successor_count * sizeof(Use));
}

/* The free list for ops of this size; NULL for the few that are too large to have one. */
static SpareOp **spares_of_size(Context *context, size_t size)
{
    size_t words = size / sizeof(SpareOp);
    return words < COUNT_OF(context->spare_ops) ? &context->spare_ops[words] : NULL;
}

/* Symbols get an arena of their own, because most passes walk a module's list of them. If they lay
 * among the ops of their bodies, each step of that walk would miss the cache. */
static char *take_zeroed(const Op *model, size_t size)
{
    Context *context = op_context(model);
    if (op_has_trait(model, SYMBOL))
        return arena_allocate(&context->symbol_arena, size);
    SpareOp **spares = spares_of_size(context, size);
    if (!spares || !*spares)
        return arena_allocate(&context->arena, size);
    SpareOp *spare = *spares;
    ASAN_UNPOISON_MEMORY_REGION(spare, size);
    *spares = spare->next;
    PREFETCH(*spares);
    return memset(spare, 0, size);
}

Op *op_allocate(const Op *model)
{
    size_t before = bytes_before_header(model->operand_count);
    Op *op = (Op *)(take_zeroed(model, before + bytes_from_header(model)) + before);
    op->info = model->info;
    op->attrs = model->attrs;
    op->location = model->location;
    op->operand_count = model->operand_count;
    op->result_count = model->result_count;
    op->successor_count = model->successor_count;
    op->region_count = model->region_count;
    for (uint32_t i = 0; i < op->result_count; i++)
        op_result(op, i)->index = i;
    for (size_t i = 0; i < op->region_count; i++)
        op_region(op, i)->op = op;
    return op;
}

/* An op does not record the original size of an operand array that has shrunk or moved, so that
 * space is not reused. */
void op_release(Op *op)
{
    assert(op_is_erased(op));
    size_t before = bytes_before_header(op->has_moved_operands ? 0 : op->operand_count);
    size_t size = before + bytes_from_header(op);
    SpareOp **spares = spares_of_size(op_context(op), size);
    if (!spares)
        return;
    SpareOp *spare = (SpareOp *)((char *)op - before);
    spare->next = *spares;
    *spares = spare;
    ASAN_POISON_MEMORY_REGION(spare, size);
}
