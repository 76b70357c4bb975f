/* Forward declarations of the IR's main types, and their list types. */
#ifndef RRC_IR_FORWARD_H
#define RRC_IR_FORWARD_H

#include "support/text.h"
#include "support/vec.h"

typedef struct AffineExpr AffineExpr;
typedef struct Attr Attr;
typedef struct AttrDef AttrDef;
typedef struct Block Block;
typedef struct Context Context;
typedef struct Dialect Dialect;
typedef struct Op Op;
typedef struct OpDef OpDef;
typedef struct OpDraft OpDraft;
typedef struct OpInfo OpInfo;
typedef struct Parser Parser;
typedef struct Printer Printer;
typedef struct Region Region;
typedef struct Rewriter Rewriter;
typedef struct SymbolTables SymbolTables;
typedef struct Type Type;
typedef struct TypeDef TypeDef;
typedef struct Use Use;
typedef struct Value Value;

typedef struct NamedAttr {
    const char *name;
    const Attr *value;
} NamedAttr;

/* A ...Vec owns its items; a ...List borrows them. */
typedef VEC(const Attr *) AttrVec;
typedef VEC(Block *) BlockVec;
typedef VEC(NamedAttr) NamedAttrVec;
typedef VEC(Op *) OpVec;
typedef VEC(const Type *) TypeVec;
typedef VEC(Value *) ValueVec;

typedef struct AttrList {
    const Attr *const *items;
    size_t count;
} AttrList;

typedef struct BlockList {
    Block *const *items;
    size_t count;
} BlockList;

typedef struct IntList {
    const int64_t *items;
    size_t count;
} IntList;

typedef struct NamedAttrList {
    const NamedAttr *items;
    size_t count;
} NamedAttrList;

typedef struct TypeList {
    const Type *const *items;
    size_t count;
} TypeList;

/* A view of a vector: LIST_OF(TypeList, types). */
#define LIST_OF(List, vec) ((List){(vec).items, (vec).count})

/* Lists written in place. They live until the enclosing C block ends. */
#define LIST_LITERAL(List, T, ...) \
    ((List){(T[]){__VA_ARGS__}, sizeof((T[]){__VA_ARGS__}) / sizeof(T)})
#define TYPES(...) LIST_LITERAL(TypeList, const Type *, __VA_ARGS__)
#define ATTR_LIST(...) LIST_LITERAL(AttrList, const Attr *, __VA_ARGS__)
#define BLOCKS(...) LIST_LITERAL(BlockList, Block *, __VA_ARGS__)
#define INTS(...) LIST_LITERAL(IntList, int64_t, __VA_ARGS__)
#define ATTRS(...) LIST_LITERAL(NamedAttrList, NamedAttr, __VA_ARGS__)
#define NO_TYPES ((TypeList){0})

#endif
