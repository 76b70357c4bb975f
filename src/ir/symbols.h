/* Symbols: ops that are referred to by name, from within the nearest symbol table around them. */
#ifndef RRC_IR_SYMBOLS_H
#define RRC_IR_SYMBOLS_H

#include "ir/op.h"
#include "support/map.h"

/* Interned; NULL if the op has no name. */
const char *symbol_name(const Op *op);
bool symbol_is_public(const Op *op);
bool symbol_is_private(const Op *op);

/* `op` itself or the nearest symbol table around it; NULL if there is none. */
Op *symbol_table_around(const Op *op);

/* Indexes each table when it is first searched. Zero-initialize it. It notices symbols that were
 * erased, but must be told of new and renamed ones. */
struct SymbolTables {
    Map indexes;
    VEC(Map *) owned;
    Map last_suffixes; /* From a symbol to the number in the last fresh name made from its own. */
};

/* A symbol directly in `table`, or NULL. */
Op *symbol_lookup(SymbolTables *tables, const Op *table, const char *name);
/* The same, but quicker, for a name that is interned. */
Op *symbol_lookup_interned(SymbolTables *tables, const Op *table, const char *name);
/* What a reference such as @a::@b means when `user` makes it, or NULL. */
Op *symbol_resolve(SymbolTables *tables, const Op *user, const Attr *reference);
/* Records a symbol that was added to its table or renamed. */
void symbol_tables_add(SymbolTables *tables, Op *symbol);
/* `base` if it is free in `table`; otherwise the next free one of base_0, base_1, ... */
const char *symbol_fresh_name(SymbolTables *tables, const Op *table, const char *base);
void symbol_tables_free(SymbolTables *tables);

/* Appends the symbol references in an attribute, at any depth. */
void symbol_collect_references(const Attr *attr, AttrVec *references);
/* Renames a symbol, and the references to it from within its table. */
void symbol_rename(Rewriter *rw, Op *symbol, const char *name);

#endif
