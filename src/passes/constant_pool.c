#include "passes/constant_pool.h"

typedef struct Key {
    const Op *constant;
    const Block *home;
} Key;

static Block *home_of(const ConstantPool *pool, const Op *op)
{
    for (const Op *parent = op_parent(op);
         parent != pool->root && parent->info->dialect && !op_has_trait(parent, ISOLATED);
         parent = op_parent(op))
        op = parent;
    return op->block->region->first;
}

static uint64_t hash_key(Key key)
{
    const Value *result = op_result(key.constant, 0);
    return hash_pointer(hash_pointer(hash_pointer(0, key.home), result->type),
                        op_attr(value_op(result), "value"));
}

static bool has_key(const void *item, const void *wanted)
{
    const Op *op = item;
    const Key *key = wanted;
    const Value *a = op_result(op, 0);
    const Value *b = op_result(key->constant, 0);
    return op->block == key->home && op->info == key->constant->info && a->type == b->type &&
           op_attr(value_op(a), "value") == op_attr(value_op(b), "value");
}

static Op *find(const ConstantPool *pool, Key key)
{
    return hash_set_find(&pool->constants, hash_key(key), has_key, &key);
}

static bool is_in_place(const ConstantPool *pool, const Op *constant, const Block *home)
{
    const Op *previous = constant->previous;
    return constant->block == home &&
           (!previous || (op_has_trait(previous, CONSTANT_LIKE) &&
                          find(pool, (Key){previous, home}) == previous));
}

Op *constant_pool_add(ConstantPool *pool, Rewriter *rw, Op *constant)
{
    Block *home = home_of(pool, constant);
    Key key = {constant, home};
    Op *existing = find(pool, key);
    if (existing) {
        if (existing != constant)
            rewriter_replace_op(rw, constant, op_results(existing));
        return existing;
    }

    if (!is_in_place(pool, constant, home)) {
        rewriter_at_start(rw, home);
        rewriter_move(rw, constant);
    }
    hash_set_add(&pool->constants, hash_key(key), constant);
    return constant;
}

void constant_pool_free(ConstantPool *pool)
{
    hash_set_free(&pool->constants);
}
