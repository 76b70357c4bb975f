/* A context owns everything that one compilation shares: the ops' memory, the interned names, types
 * and attributes, the source files and the registry. There is no other state, so two contexts can
 * work on two threads. */
#ifndef RRC_IR_CONTEXT_H
#define RRC_IR_CONTEXT_H

#include "ir/forward.h"
#include "support/diag.h"

Context *context_create(void);
void context_destroy(Context *context);

/* Has context_destroy() call `cleanup`, for an object that holds memory outside the arena. */
void context_on_destroy(Context *context, void (*cleanup)(void *object), void *object);

/* Memory that lasts as long as the context. */
Arena *context_arena(Context *context);

/* The context's one copy of `text`, with a NUL after it. Equal names have equal addresses. */
const char *context_intern(Context *context, Str text);

/* Where a dialect keeps what it has derived from interned objects: a slot, at first NULL, for each
 * distinct sequence of bytes. The key should start with an address that only its user knows. */
const void **context_memo(Context *context, const void *key, size_t size);

/* The sink that diagnostics go to. To buffer some, redirect them: that returns the previous sink,
 * which the caller restores afterwards. */
DiagSink *context_sink(Context *context);
DiagSink *context_redirect_sink(Context *context, DiagSink *sink);

/* Takes ownership of `source` and assigns its id. */
void context_add_source(Context *context, Source *source);
size_t context_source_count(const Context *context);
Source *context_source(const Context *context, uint32_t id);

typedef struct ContextSettings {
    bool allow_unregistered_dialects;
    /* A syntax error gets a note on what to write instead, where MLIR has none. */
    bool suggests_fixes;
    /* Every file is read through this. If it is NULL, no file can be read. */
    const FileSystem *files;
    /* Receives what a schedule prints. NULL discards it. */
    void (*write_output)(void *data, Str text);
    void *output_data;
} ContextSettings;

ContextSettings *context_settings(Context *context);

/* The registry. Higher layers store their passes, conversions and settings under a category and a
 * name, and find each other's there without including each other. */
typedef struct RegistryEntry {
    const char *name;
    const void *item;
} RegistryEntry;

typedef struct RegistryList {
    const RegistryEntry *items; /* In order of registration; valid until the next one. */
    size_t count;
} RegistryList;

/* Replaces an earlier item of that name. */
void context_register(Context *context, const char *category, const char *name, const void *item);
const void *context_find(Context *context, const char *category, Str name);
RegistryList context_list(Context *context, const char *category);
/* A copy in order of names. */
RegistryList context_list_sorted(Context *context, const char *category);

/* Registers a dialect or an extension of one, and those that it depends on.
 * Repeats are harmless. */
void context_add_dialect(Context *context, const Dialect *dialect);
const Dialect *context_find_dialect(Context *context, Str name);

/* A dialect's ops enter the registry when the first of them is asked for, so that start-up costs
 * nothing for the dialects that a module does not use. Call this before listing all ops. */
void context_load_ops(Context *context);
/* The dialect of an attribute named `dialect.something`, or NULL. */
const Dialect *context_dialect_of_attr(Context *context, const char *name);

/* Categories that context_add_dialect() fills. Names are full ones, such as "arith.addi". */
#define REGISTRY_DIALECTS "dialect" /* Dialect, without the extensions */
#define REGISTRY_OPS "op"           /* OpInfo */
#define REGISTRY_TYPES "type"       /* TypeDef */
#define REGISTRY_ATTRS "attribute"  /* AttrDef */

#endif
