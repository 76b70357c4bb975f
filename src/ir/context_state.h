/* The inside of a context. Only this folder's own files include this. */
#ifndef RRC_IR_CONTEXT_STATE_H
#define RRC_IR_CONTEXT_STATE_H

#include "ir/context.h"
#include "support/map.h"

typedef struct Category {
    const char *name;
    VEC(RegistryEntry) entries;
    Map positions; /* Interned name to its index in `entries`, plus one. */
} Category;

typedef struct SpareOp SpareOp;

enum {
    SPARE_OP_SIZES = 64, /* Enough for an op with a dozen operands. */
};

typedef struct Cleanup {
    void (*run)(void *object);
    void *object;
} Cleanup;

struct Context {
    VEC(Cleanup) cleanups;
    Arena arena;
    Arena symbol_arena;                 /* For the ops that are symbols. */
    SpareOp *spare_ops[SPARE_OP_SIZES]; /* Lists of released ops, by their size in words. */
    ContextSettings settings;
    DiagSink own_sink;
    DiagSink *sink;
    VEC(Source *) sources;

    HashSet names, types, attrs, affine_exprs, memos;
    /* Set once the context holds an attribute that the printer gives an alias: an affine map or
     * set, a distinct attribute, or a location that was written as an attribute. */
    bool has_aliased_attrs;
    AttrVec locations; /* Indexed from 1 by a Location that has no source. */
    Map location_numbers;
    Map resources;          /* See attr_resource(). */
    Map segment_starts;     /* See segment_span(). */
    Map value_names;        /* For each value that `is_named`. */
    Map sources_with_names; /* See source_stores_names(). */

    VEC(Category) categories;
    Map dialects;                  /* The dialects added so far, extensions included. */
    VEC(const Dialect *) unloaded; /* Those whose ops are not in the registry yet. */
    Map op_infos;                  /* By definition. */
    Map unregistered_ops;          /* By interned name. */

    /* Cached, since hashing them on each request would show in a profile. */
    const Type *index_type;
    const Type *integer_types[65];
    const Attr *empty_dictionary;
};

/* A copy of `count` items in the context's arena; NULL if there are none. */
#define KEEP_ITEMS(context, list)                                                           \
    ((list).count                                                                           \
         ? arena_copy(&(context)->arena, (list).items, (list).count * sizeof *(list).items) \
         : NULL)

/* For lists of numbers or of interned objects, whose bytes are their identity. */
#define SAME_ITEMS(a, b)       \
    ((a).count == (b).count && \
     ((a).count == 0 || memcmp((a).items, (b).items, (a).count * sizeof *(a).items) == 0))
#define HASH_ITEMS(seed, list) \
    ((list).count ? hash_bytes(seed, (list).items, (list).count * sizeof *(list).items) : (seed))

/* Both load the op's dialect. The first returns NULL if there is no such op. */
OpInfo *context_find_op(Context *context, Str name);
OpInfo *context_op_info(Context *context, const OpDef *def);

#endif
