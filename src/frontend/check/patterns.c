#include "frontend/check/patterns.h"

/* Equal for two patterns of one type, neither a wildcard, that test for the same thing. */
static int64_t head_key(const Pat *head)
{
    if (head->case_count > 0)
        return (int64_t)head->tag;
    return head->literal->kind == EXPR_STRING
               ? (int64_t)(uintptr_t)head->literal->literal->text.data
               : literal_bits(head->literal);
}

static bool group_has_head(const void *group, const void *head)
{
    return head_key(((const RowGroup *)group)->head) == head_key(head);
}

RowGroup *row_group_of(RowGroups *groups, const Pat *head)
{
    if (!head || head->kind == PAT_ANY)
        return &groups->wildcards;
    uint64_t hash = hash_mix(0, (uint64_t)head_key(head));
    RowGroup *group = hash_set_find(&groups->by_head, hash, group_has_head, head);
    if (!group) {
        group = xcalloc(1, sizeof *group);
        group->head = head;
        hash_set_add(&groups->by_head, hash, group);
        vec_push(&groups->in_order, group);
    }
    return group;
}

void rows_matching(const RowGroups *groups, const RowGroup *group, RowNumbers *found)
{
    RowNumbers own = group->head ? group->rows : (RowNumbers){0};
    RowNumbers any = groups->wildcards.rows;
    found->count = 0;
    for (size_t i = 0, j = 0; i < own.count || j < any.count;) {
        bool is_own = j == any.count || (i < own.count && own.items[i] < any.items[j]);
        size_t row = is_own ? own.items[i++] : any.items[j++];
        vec_push(found, row);
    }
}

void row_groups_free(RowGroups *groups)
{
    for (size_t i = 0; i < groups->in_order.count; i++) {
        vec_free(&groups->in_order.items[i]->rows);
        free(groups->in_order.items[i]);
    }
    vec_free(&groups->in_order);
    vec_free(&groups->wildcards.rows);
    hash_set_free(&groups->by_head);
}
