/* Interfaces: how an analysis or a rewrite asks an op what it does, without knowing its name or the
 * order of its operands.
 *
 * An interface is a struct of functions and facts, filed under a key that is named after the
 * struct. An op, a type or an attribute lists those that it implements:
 *
 *     OP(MEMREF_LOAD, "memref.load", ...,
 *        IMPLEMENTS(MEMORY_ACCESS(.describe = describe_load)))
 *
 * and a client gets the struct back with its own type, or NULL:
 *
 *     const MemoryAccess *access = OP_INTERFACE(op, MemoryAccess);
 *
 * Those that the analyses ask are in interfaces/. Any layer may declare more. */
#ifndef RRC_IR_INTERFACE_H
#define RRC_IR_INTERFACE_H

#include "ir/forward.h"

/* Its address tells one interface from another. */
typedef struct InterfaceKey {
    unsigned implied_traits; /* Every op that implements the interface has these. */
} InterfaceKey;

typedef struct Implementation {
    const InterfaceKey *key;
    const void *methods;
} Implementation;

/* Ends with NULL, and may itself be NULL. */
typedef const Implementation *const *Implementations;

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a type. */
#define DECLARE_INTERFACE(Interface) extern const InterfaceKey Interface##_key
#define DEFINE_INTERFACE(Interface, traits) const InterfaceKey Interface##_key = {(traits)}

/* At file scope: the fields of the interface's struct, under its key. */
#define IMPLEMENTATION(Interface, ...) \
    (&(const Implementation){&Interface##_key, &(const Interface){__VA_ARGS__}})
/* A field of an OpDef, a TypeDef or an AttrDef. */
#define IMPLEMENTS(...)                           \
    .interfaces = (const Implementation *const[]) \
    {                                             \
        __VA_ARGS__, NULL                         \
    }

#define FIND_INTERFACE(list, Interface) ((const Interface *)find_methods(list, &Interface##_key))
/* NOLINTEND(bugprone-macro-parentheses) */

/* Each returns NULL if its argument is NULL or does not implement the interface. */
#define OP_INTERFACE(op, Interface) FIND_INTERFACE(op_interfaces(op), Interface)
#define TYPE_INTERFACE(type, Interface) FIND_INTERFACE(type_interfaces(type), Interface)
#define ATTR_INTERFACE(attr, Interface) FIND_INTERFACE(attr_interfaces(attr), Interface)

static inline const void *find_methods(Implementations list, const InterfaceKey *key)
{
    for (; list && *list; list++)
        if ((*list)->key == key)
            return (*list)->methods;
    return NULL;
}

#endif
