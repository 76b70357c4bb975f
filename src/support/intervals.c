#include "support/intervals.h"

#include "support/map.h"

static IntervalNode *with_last_end(IntervalNode *node)
{
    node->last_end = node->end;
    for (size_t side = 0; side < 2; side++)
        if (node->children[side])
            node->last_end = MAX(node->last_end, node->children[side]->last_end);
    return node;
}

static IntervalNode *insert(IntervalNode *node, IntervalNode *interval)
{
    if (!node)
        return with_last_end(interval);
    bool side = interval->start >= node->start;
    IntervalNode *child = node->children[side] = insert(node->children[side], interval);
    if (child->priority <= node->priority)
        return with_last_end(node);
    node->children[side] = child->children[!side];
    child->children[!side] = with_last_end(node);
    return with_last_end(child);
}

void intervals_add(IntervalSet *set, IntervalNode *interval)
{
    interval->children[0] = interval->children[1] = NULL;
    interval->priority = hash_mix(hash_mix(0, ++set->count), interval->start);
    set->root = insert(set->root, interval);
}

static void add_tree(IntervalSet *set, IntervalNode *node)
{
    if (!node)
        return;
    IntervalNode *left = node->children[0], *right = node->children[1];
    add_tree(set, left);
    intervals_add(set, node);
    add_tree(set, right);
}

void intervals_take(IntervalSet *set, IntervalSet *from)
{
    add_tree(set, from->root);
    *from = (IntervalSet){0};
}

static bool any_below(const IntervalNode *node, size_t start, size_t end, IntervalTest *test,
                      const void *data)
{
    if (!node || node->last_end < start)
        return false;
    if (any_below(node->children[0], start, end, test, data))
        return true;
    return node->start <= end && ((node->end >= start && test(node, data)) ||
                                  any_below(node->children[1], start, end, test, data));
}

bool intervals_any(const IntervalSet *set, size_t start, size_t end, IntervalTest *test,
                   const void *data)
{
    return any_below(set->root, start, end, test, data);
}
