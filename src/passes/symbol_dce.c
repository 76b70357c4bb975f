#include "passes/symbol_dce.h"

#include "ir/symbols.h"

typedef struct SymbolLiveness {
    SymbolTables tables;
    Map live;    /* Ops that stand directly in a symbol table. */
    OpVec found; /* The same, in a list. */
    OpVec live_tables;
    AttrVec references;
} SymbolLiveness;

static void mark(SymbolLiveness *self, Op *op)
{
    if (map_add(&self->live, op))
        vec_push(&self->found, op);
}

static bool is_symbol(const Op *op)
{
    return op_has_trait(op, SYMBOL) && symbol_name(op);
}

/* Nothing outside a hidden table can name its symbols, whatever their own visibility. */
static void mark_roots(SymbolLiveness *self, const Op *table, bool is_hidden)
{
    vec_push(&self->live_tables, (Op *)table);
    FOR_EACH_OP (op, op_body(table, 0)) {
        bool is_root = !is_symbol(op) || (!is_hidden && !symbol_is_private(op)) ||
                       symbol_is_public(op) || op_has_uses(op);
        if (is_root)
            mark(self, op);
    }
}

/* Marks each symbol along a path such as @a::@b. */
static void follow_reference(SymbolLiveness *self, const Op *table, const Attr *reference)
{
    Op *symbol = symbol_lookup(&self->tables, table, reference->text.data);
    for (size_t i = 0; symbol; i++) {
        mark(self, symbol);
        if (i == reference->elements.count || !op_has_trait(symbol, SYMBOL_TABLE))
            break;
        symbol = symbol_lookup(&self->tables, symbol, reference->elements.items[i]->text.data);
    }
}

static bool table_is_hidden(const Op *table, const Op *root)
{
    for (; table != root; table = op_parent(table))
        if (op_has_trait(table, SYMBOL_TABLE) && (!is_symbol(table) || symbol_is_private(table)))
            return true;
    return !op_parent(root) || !is_symbol(root) || symbol_is_private(root);
}

static void follow_references(SymbolLiveness *self, const Op *live, const Op *root)
{
    self->references.count = 0;
    for (const Op *op = live; op;) {
        symbol_collect_references(op->attrs, &self->references);
        bool is_table = op_has_trait(op, SYMBOL_TABLE);
        if (is_table)
            mark_roots(self, op, table_is_hidden(op, root));
        op = is_table ? op_next_skipping(op, live) : op_next_preorder(op, live);
    }
    for (size_t i = 0; i < self->references.count; i++)
        follow_reference(self, op_parent(live), self->references.items[i]);
}

void erase_dead_symbols(Rewriter *rw, Op *root)
{
    SymbolLiveness self = {0};
    mark_roots(&self, root, table_is_hidden(root, root));
    /* First found, first followed: that goes forward through memory, as prefetching expects. */
    for (size_t i = 0; i < self.found.count; i++)
        follow_references(&self, self.found.items[i], root);

    for (size_t i = 0; i < self.live_tables.count; i++) {
        FOR_EACH_OP_SAFE (op, op_body(self.live_tables.items[i], 0)) {
            if (!map_has(&self.live, op))
                rewriter_erase_op(rw, op);
        }
    }
    vec_free(&self.live_tables);
    symbol_tables_free(&self.tables);
    map_free(&self.live);
    vec_free(&self.found);
    vec_free(&self.references);
}
