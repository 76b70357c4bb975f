#include "ir/symbols.h"

#include "ir/rewriter.h"

const char *symbol_name(const Op *op)
{
    const Attr *name = dictionary_get(op->attrs, "sym_name");
    return name && name->kind == ATTR_STRING ? name->text.data : NULL;
}

static bool has_visibility(const Op *op, const char *visibility)
{
    const Attr *stated = op_find_attr(op, "sym_visibility");
    return strcmp(stated && stated->text.data ? stated->text.data : "public", visibility) == 0;
}

bool symbol_is_public(const Op *op)
{
    return has_visibility(op, "public");
}

bool symbol_is_private(const Op *op)
{
    return has_visibility(op, "private");
}

Op *symbol_table_around(const Op *op)
{
    return op_has_trait(op, SYMBOL_TABLE) ? (Op *)op : op_enclosing_with_trait(op, SYMBOL_TABLE);
}

/* ---- Lookup ---- */

static Map *index_of(SymbolTables *tables, const Op *table)
{
    Map *index = map_get(&tables->indexes, table);
    if (index)
        return index;
    index = xcalloc(1, sizeof(Map));
    vec_push(&tables->owned, index);
    map_put(&tables->indexes, table, index);
    const Block *body = op_body(table, 0);
    for (Op *op = body ? body->last : NULL; op; op = op->previous) {
        if (symbol_name(op))
            map_put(index, symbol_name(op), op);
    }
    return index;
}

Op *symbol_lookup_interned(SymbolTables *tables, const Op *table, const char *name)
{
    Op *symbol = map_get(index_of(tables, table), name);
    return symbol && op_parent(symbol) == table && symbol_name(symbol) == name ? symbol : NULL;
}

Op *symbol_lookup(SymbolTables *tables, const Op *table, const char *name)
{
    return symbol_lookup_interned(tables, table, context_intern(op_context(table), str(name)));
}

Op *symbol_resolve(SymbolTables *tables, const Op *user, const Attr *reference)
{
    const Op *table = symbol_table_around(user);
    Op *symbol = table ? symbol_lookup_interned(tables, table, reference->text.data) : NULL;
    for (size_t i = 0; symbol && i < reference->elements.count; i++) {
        if (!op_has_trait(symbol, SYMBOL_TABLE))
            return NULL;
        symbol = symbol_lookup_interned(tables, symbol, reference->elements.items[i]->text.data);
    }
    return symbol;
}

void symbol_tables_add(SymbolTables *tables, Op *symbol)
{
    Map *index = map_get(&tables->indexes, op_parent(symbol));
    if (index)
        map_put(index, symbol_name(symbol), symbol);
}

const char *symbol_fresh_name(SymbolTables *tables, const Op *table, const char *base)
{
    Text name = {0};
    text_append(&name, base);
    const Op *namesake = symbol_lookup(tables, table, base);
    for (int64_t suffix = map_get_int(&tables->last_suffixes, namesake);
         symbol_lookup(tables, table, text_string(&name)); suffix++) {
        name.length = strlen(base);
        text_append(&name, "_");
        text_append_int(&name, suffix);
        map_put_int(&tables->last_suffixes, namesake, suffix);
    }
    const char *fresh = context_intern(op_context(table), text_str(&name));
    text_free(&name);
    return fresh;
}

void symbol_tables_free(SymbolTables *tables)
{
    for (size_t i = 0; i < tables->owned.count; i++) {
        map_free(tables->owned.items[i]);
        free(tables->owned.items[i]);
    }
    vec_free(&tables->owned);
    map_free(&tables->indexes);
    map_free(&tables->last_suffixes);
}

/* ---- References ---- */

void symbol_collect_references(const Attr *attr, AttrVec *references)
{
    if (attr->kind == ATTR_SYMBOL) {
        vec_push(references, attr);
        return;
    }
    for (size_t i = 0; attr->kind != ATTR_DENSE && i < attr->elements.count; i++)
        symbol_collect_references(attr->elements.items[i], references);
    for (size_t i = 0; i < attr->entries.count; i++)
        symbol_collect_references(attr->entries.items[i].value, references);
}

static const Attr *with_symbol_renamed(const Attr *attr, const char *from, const char *to)
{
    Attr fields = *attr;
    if (attr->kind == ATTR_SYMBOL) {
        fields.text = str(to);
        return attr->text.data == from ? attr_intern(attr->context, fields) : attr;
    }
    if (attr->kind == ATTR_DENSE || attr->elements.count + attr->entries.count == 0)
        return attr;
    AttrVec elements = {0};
    NamedAttrVec entries = {0};
    for (size_t i = 0; i < attr->elements.count; i++)
        vec_push(&elements, with_symbol_renamed(attr->elements.items[i], from, to));
    for (size_t i = 0; i < attr->entries.count; i++) {
        NamedAttr entry = attr->entries.items[i];
        vec_push(&entries, (NamedAttr){entry.name, with_symbol_renamed(entry.value, from, to)});
    }
    fields.elements = LIST_OF(AttrList, elements);
    fields.entries = LIST_OF(NamedAttrList, entries);
    attr = attr_intern(attr->context, fields);
    vec_free(&elements);
    vec_free(&entries);
    return attr;
}

static void rename_references(Rewriter *rw, Op *op, const char *from, const char *to)
{
    NamedAttrList entries = op->attrs->entries;
    for (size_t i = 0; i < entries.count; i++) {
        const Attr *value = with_symbol_renamed(entries.items[i].value, from, to);
        if (value != entries.items[i].value)
            rewriter_set_attr(rw, op, entries.items[i].name, value);
    }
}

void symbol_rename(Rewriter *rw, Op *symbol, const char *name)
{
    const char *old_name = symbol_name(symbol);
    Op *table = op_parent(symbol);
    for (Op *op = table ? op_next_preorder(table, table) : NULL; op;) {
        rename_references(rw, op, old_name, name);
        op = op_has_trait(op, SYMBOL_TABLE) ? op_next_skipping(op, table)
                                            : op_next_preorder(op, table);
    }
    rewriter_set_attr(rw, symbol, "sym_name", attr_string(rw->context, str(name)));
}
