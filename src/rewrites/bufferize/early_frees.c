#include "rewrites/bufferize/early_frees.h"

#include "dialect/bufferization/bufferization.h"
#include "dialect/memref/memref.h"

typedef bool UseTest(const Op *user, const Op *dealloc);

static void add_buffers(Values values, Map *seen, ValueVec *buffers)
{
    for (size_t i = 0; i < values.count; i++)
        if (type_is_memref(values_at(values, i)->type) && map_add(seen, values_at(values, i)))
            vec_push(buffers, values_at(values, i));
}

/* Any buffer that an op yields, or hands to its regions, may be one that it was given. */
static bool some_user(const Op *dealloc, UseTest *test)
{
    Map seen = {0};
    ValueVec buffers = {0};
    bool is_found = false;
    add_buffers(op_operands(dealloc), &seen, &buffers);
    for (size_t i = 0; i < buffers.count && !is_found; i++) {
        FOR_EACH_USE (use, buffers.items[i]) {
            const Op *op = op_has_trait(use->op, TERMINATOR) ? op_parent(use->op) : use->op;
            is_found |= test(use->op, dealloc);
            add_buffers(op_results(op), &seen, &buffers);
            for (size_t k = 0; k < op->region_count && !op_contains(op, dealloc); k++)
                FOR_EACH_BLOCK (block, op_region(op, k))
                    add_buffers(block_arguments(block), &seen, &buffers);
        }
    }
    map_free(&seen);
    vec_free(&buffers);
    return is_found;
}

static bool reads_tensor(const Op *user, const Op *dealloc)
{
    (void)dealloc;
    return op_is(user, BUFFERIZATION_TO_TENSOR);
}

static bool comes_later(const Op *user, const Op *dealloc)
{
    const Op *sibling = op_ancestor_in(user, dealloc->block);
    return sibling ? op_is_before(dealloc, sibling)
                   : value_block(op_operand(dealloc, 0)) == dealloc->block;
}

bool frees_tensor_source(const Op *op)
{
    return op_is(op, MEMREF_DEALLOC) && some_user(op, reads_tensor);
}

void drop_free_if_early(Rewriter *rw, Op *dealloc)
{
    if (!op_is_erased(dealloc) && some_user(dealloc, comes_later))
        rewriter_erase_op(rw, dealloc);
}
