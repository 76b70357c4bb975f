/* Families of buffers: the memrefs of a function that may point into the same allocation. */
#ifndef RRC_REWRITES_BUFFERIZE_FAMILIES_H
#define RRC_REWRITES_BUFFERIZE_FAMILIES_H

#include "ir/symbols.h"
#include "rewrites/bufferize/bufferize.h"

/* Each memref has one of these, and that of one member stands for the whole family. */
typedef struct BufferFamily {
    struct BufferFamily *joined; /* The family that has taken this one in, or NULL. */
    bool has_choice;             /* Which allocation a member is in depends on the run. */
    bool has_moved_pointer;      /* Two members in one allocation may have different pointers. */

    /* These concern the one memref. It escapes if the program frees it, or something that it
     * becomes, or may reach it by a path that cannot be followed. */
    bool escapes;
    VEC(struct BufferFamily *) sources; /* The memrefs that become this one, also through calls. */
} BufferFamily;

/* Start with the first three fields. */
typedef struct Families {
    ResultIsOwned *is_owned; /* As deallocate_buffers() gets it. */
    /* An op or a function whose code is not known may keep or free a buffer that it is given.
     * Otherwise it only borrows it, as MLIR assumes. */
    bool distrusts_unknown_code;
    bool frees_late; /* See deallocate_buffers_late(). */
    SymbolTables symbols;
    Arena arena;
    Map of_value;
    VEC(BufferFamily *) all;
} Families;

void families_find(Families *families, const Op *root);
void families_free(Families *families);

/* NULL for a value that is not a memref. */
BufferFamily *family_of(Families *families, const Value *value);
void family_adopt(Families *families, const Value *member, const Value *newcomer);

/* Whether the value is a new allocation that the function has to free or hand on. */
bool needs_freeing(Families *families, const Value *value);
/* Whether a function's return hands this operand's ownership to the caller. */
bool returns_ownership(const Families *families, const Use *use);

#endif
