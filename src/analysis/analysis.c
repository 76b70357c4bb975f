#include "analysis/analysis.h"

#include "ir/function.h"

static void list_references(Analysis *analysis, Op *op, AttrVec *found)
{
    found->count = 0;
    symbol_collect_references(op->attrs, found);
    if (found->count == 0 || map_get(&analysis->listed, op) == op->attrs)
        return;
    map_put(&analysis->listed, op, op->attrs);
    for (size_t i = 0; i < found->count; i++) {
        const Attr *reference = found->items[i];
        if (reference->elements.count != 0)
            reference = reference->elements.items[reference->elements.count - 1];
        OpVec *users = map_get(&analysis->references, reference->text.data);
        if (!users) {
            users = ARENA_NEW(&analysis->arena, OpVec);
            map_put(&analysis->references, reference->text.data, users);
        }
        vec_push_in(&analysis->arena, users, op);
    }
}

static void list_nested_references(Analysis *analysis, const Op *root)
{
    AttrVec found = {0};
    FOR_EACH_NESTED_OP (op, root)
        if (op->attrs->entries.count != 0)
            list_references(analysis, op, &found);
    vec_free(&found);
}

static void note_symbol(Analysis *analysis, Op *op)
{
    if (op_has_trait(op, SYMBOL) && op_parent(op) && symbol_name(op))
        symbol_tables_add(&analysis->symbols, op);
}

void analysis_note_inserted(Analysis *analysis, Op *op)
{
    note_symbol(analysis, op);
    if (analysis->has_references)
        list_nested_references(analysis, op);
}

void analysis_note_modified(Analysis *analysis, Op *op)
{
    note_symbol(analysis, op);
    AttrVec found = {0};
    if (analysis->has_references)
        list_references(analysis, op, &found);
    vec_free(&found);
}

void analysis_forget_callees(Analysis *analysis)
{
    map_free(&analysis->callee_accesses);
    arena_free(&analysis->callee_arena);
}

void analysis_free(Analysis *analysis)
{
    analysis_forget_callees(analysis);
    ranges_free(&analysis->ranges);
    symbol_tables_free(&analysis->symbols);
    map_free(&analysis->originals);
    map_free(&analysis->references);
    map_free(&analysis->listed);
    arena_free(&analysis->arena);
}

static const Op *outermost(const Op *op)
{
    while (op_parent(op))
        op = op_parent(op);
    return op;
}

Op *analysis_resolve(Analysis *analysis, const Op *user, const Attr *reference)
{
    while (user && !symbol_table_around(user))
        user = map_get(&analysis->originals, outermost(user));
    return user ? symbol_resolve(&analysis->symbols, user, reference) : NULL;
}

Op *analysis_callee(Analysis *analysis, const Op *call)
{
    const Attr *name = op_find_attr(call, "callee");
    Op *callee = name && name->kind == ATTR_SYMBOL ? analysis_resolve(analysis, call, name) : NULL;
    bool is_defined =
        callee && op_has_trait(callee, FUNCTION_LIKE) && !function_is_declaration(callee);
    return is_defined ? callee : NULL;
}

void analysis_track_references(Analysis *analysis)
{
    if (!analysis->has_references)
        list_nested_references(analysis, outermost(analysis->payload));
    analysis->has_references = true;
}

const OpVec *analysis_references(Analysis *analysis, const char *name)
{
    static const OpVec none;
    analysis_track_references(analysis);
    const OpVec *users = map_get(&analysis->references, name);
    return users ? users : &none;
}
