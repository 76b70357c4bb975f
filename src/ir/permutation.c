#include "ir/permutation.h"

#include "ir/context.h"
#include "ir/types.h"

bool are_distinct_positions(IntList positions, size_t limit)
{
    for (size_t i = 0; i < positions.count; i++) {
        if ((uint64_t)positions.items[i] >= limit ||
            int_list_holds((IntList){positions.items, i}, positions.items[i]))
            return false;
    }
    return true;
}

bool is_permutation(IntList positions)
{
    return are_distinct_positions(positions, positions.count);
}

bool is_identity_permutation(IntList positions)
{
    for (size_t i = 0; i < positions.count; i++) {
        if (positions.items[i] != (int64_t)i)
            return false;
    }
    return true;
}

IntList identity_permutation(Context *context, size_t count)
{
    return other_positions(context, (IntList){0}, count);
}

IntList inverse_permutation(Context *context, IntList permutation)
{
    int64_t *inverse = ARENA_ARRAY(context_arena(context), int64_t, permutation.count);
    for (size_t i = 0; i < permutation.count; i++)
        inverse[permutation.items[i]] = (int64_t)i;
    return (IntList){inverse, permutation.count};
}

IntList permuted(Context *context, IntList items, IntList positions)
{
    int64_t *chosen = ARENA_ARRAY(context_arena(context), int64_t, positions.count);
    for (size_t i = 0; i < positions.count; i++)
        chosen[i] = items.items[positions.items[i]];
    return (IntList){chosen, positions.count};
}

IntList other_positions(Context *context, IntList positions, size_t limit)
{
    int64_t *others = ARENA_ARRAY(context_arena(context), int64_t, limit);
    size_t count = 0;
    for (size_t i = 0; i < limit; i++) {
        if (!int_list_holds(positions, (int64_t)i))
            others[count++] = (int64_t)i;
    }
    return (IntList){others, count};
}
