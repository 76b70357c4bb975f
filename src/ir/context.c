#include "ir/builtin.h"
#include "ir/context_state.h"

Context *context_create(void)
{
    Context *context = xcalloc(1, sizeof(Context));
    context->arena.is_lasting = true;
    context->sink = &context->own_sink;
    context->empty_dictionary = attr_intern(context, (Attr){.kind = ATTR_DICTIONARY});
    context_add_dialect(context, &builtin_dialect);
    return context;
}

void context_destroy(Context *context)
{
    if (!context)
        return;
    for (size_t i = 0; i < context->cleanups.count; i++)
        context->cleanups.items[i].run(context->cleanups.items[i].object);
    for (size_t i = 0; i < context->sources.count; i++)
        source_free(context->sources.items[i]);
    for (size_t i = 0; i < context->categories.count; i++) {
        vec_free(&context->categories.items[i].entries);
        map_free(&context->categories.items[i].positions);
    }
    hash_set_free(&context->memos);
    vec_free(&context->sources);
    vec_free(&context->categories);
    vec_free(&context->locations);
    hash_set_free(&context->names);
    hash_set_free(&context->types);
    hash_set_free(&context->attrs);
    hash_set_free(&context->affine_exprs);
    map_free(&context->location_numbers);
    map_free(&context->resources);
    map_free(&context->segment_starts);
    map_free(&context->value_names);
    map_free(&context->sources_with_names);
    map_free(&context->dialects);
    vec_free(&context->unloaded);
    map_free(&context->op_infos);
    map_free(&context->unregistered_ops);
    diag_sink_clear(&context->own_sink);
    arena_free(&context->arena);
    arena_free(&context->symbol_arena);
    free(context);
}

void context_on_destroy(Context *context, void (*cleanup)(void *object), void *object)
{
    vec_push_in(&context->arena, &context->cleanups, (Cleanup){cleanup, object});
}

Arena *context_arena(Context *context)
{
    return &context->arena;
}

ContextSettings *context_settings(Context *context)
{
    return &context->settings;
}

typedef struct Memo {
    Str key;
    const void *value;
} Memo;

static bool memo_matches(const void *item, const void *key)
{
    return str_equal(((const Memo *)item)->key, *(const Str *)key);
}

const void **context_memo(Context *context, const void *key, size_t size)
{
    uint64_t hash = hash_bytes(0, key, size);
    Memo *memo = hash_set_find(&context->memos, hash, memo_matches, &(Str){key, size});
    if (!memo) {
        memo = ARENA_NEW(&context->arena, Memo);
        memo->key = (Str){arena_copy(&context->arena, key, size), size};
        hash_set_add(&context->memos, hash, memo);
    }
    return &memo->value;
}

DiagSink *context_sink(Context *context)
{
    return context->sink;
}

DiagSink *context_redirect_sink(Context *context, DiagSink *sink)
{
    DiagSink *previous = context->sink;
    context->sink = sink;
    return previous;
}

/* ---- Names ---- */

typedef struct InternedName {
    size_t length;
    char text[];
} InternedName;

static bool name_matches(const void *item, const void *key)
{
    const InternedName *name = item;
    return str_equal((Str){name->text, name->length}, *(const Str *)key);
}

static const char *find_name(const Context *context, Str text, uint64_t hash)
{
    const InternedName *name = hash_set_find(&context->names, hash, name_matches, &text);
    return name ? name->text : NULL;
}

const char *context_intern(Context *context, Str text)
{
    uint64_t hash = hash_bytes(0, text.data, text.length);
    const char *found = find_name(context, text, hash);
    if (found)
        return found;
    InternedName *name = arena_allocate(&context->arena, sizeof(InternedName) + text.length + 1);
    name->length = text.length;
    if (text.length != 0)
        memcpy(name->text, text.data, text.length);
    hash_set_add(&context->names, hash, name);
    return name->text;
}

/* ---- Sources ---- */

void context_add_source(Context *context, Source *source)
{
    vec_push(&context->sources, source);
    source->id = (uint32_t)context->sources.count;
}

size_t context_source_count(const Context *context)
{
    return context->sources.count;
}

Source *context_source(const Context *context, uint32_t id)
{
    assert(id >= 1 && id <= context->sources.count);
    return context->sources.items[id - 1];
}

/* ---- The registry ---- */

static Category *find_category(Context *context, const char *name)
{
    for (size_t i = 0; i < context->categories.count; i++) {
        Category *category = &context->categories.items[i];
        if (category->name[0] == name[0] && strcmp(category->name, name) == 0)
            return category;
    }
    vec_push(&context->categories, (Category){.name = context_intern(context, str(name))});
    return &vec_last(&context->categories);
}

void context_register(Context *context, const char *category, const char *name, const void *item)
{
    Category *filed = find_category(context, category);
    name = context_intern(context, str(name));
    int64_t position = map_get_int(&filed->positions, name);
    if (position != 0) {
        filed->entries.items[position - 1].item = item;
        return;
    }
    vec_push(&filed->entries, (RegistryEntry){name, item});
    map_put_int(&filed->positions, name, (int64_t)filed->entries.count);
}

const void *context_find(Context *context, const char *category, Str name)
{
    const Category *filed = find_category(context, category);
    const char *interned = find_name(context, name, hash_bytes(0, name.data, name.length));
    int64_t position = interned ? map_get_int(&filed->positions, interned) : 0;
    return position != 0 ? filed->entries.items[position - 1].item : NULL;
}

RegistryList context_list(Context *context, const char *category)
{
    const Category *filed = find_category(context, category);
    return LIST_OF(RegistryList, filed->entries);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const RegistryEntry *)left)->name, ((const RegistryEntry *)right)->name);
}

RegistryList context_list_sorted(Context *context, const char *category)
{
    RegistryList list = context_list(context, category);
    RegistryEntry *sorted = arena_copy(&context->arena, list.items, list.count * sizeof *sorted);
    qsort(sorted, list.count, sizeof *sorted, compare_names);
    return (RegistryList){sorted, list.count};
}

static void set_interfaces(OpInfo *info, Implementations list)
{
    info->interfaces = list;
    for (; list && *list; list++)
        info->traits |= (*list)->key->implied_traits;
}

void op_attach_interface(Context *context, const OpDef *def, const Implementation *implementation)
{
    OpInfo *info = context_op_info(context, def);
    VEC(const Implementation *) list = {0};
    vec_push_in(&context->arena, &list, implementation);
    for (Implementations known = info->interfaces; known && *known; known++)
        vec_push_in(&context->arena, &list, *known);
    vec_push_in(&context->arena, &list, NULL);
    set_interfaces(info, list.items);
}

static void add_op(Context *context, const Dialect *dialect, const OpDef *def)
{
    OpInfo *info = ARENA_NEW(&context->arena, OpInfo);
    *info = (OpInfo){.def = def, .traits = def->traits, .context = context, .dialect = dialect};
    set_interfaces(info, def->interfaces);
    map_put(&context->op_infos, def, info);
    context_register(context, REGISTRY_OPS, def->name, info);
}

static void load_dialects(Context *context, Str name)
{
    size_t kept = 0;
    for (size_t i = 0; i < context->unloaded.count; i++) {
        const Dialect *dialect = context->unloaded.items[i];
        if (name.length != 0 && !str_is(name, dialect->name)) {
            context->unloaded.items[kept++] = dialect;
            continue;
        }
        for (const OpDef *const *op = dialect->ops; *op; op++)
            add_op(context, dialect, *op);
    }
    context->unloaded.count = kept;
}

void context_load_ops(Context *context)
{
    load_dialects(context, str(""));
}

OpInfo *context_find_op(Context *context, Str name)
{
    const OpInfo *info = context_find(context, REGISTRY_OPS, name);
    const char *dot = info ? NULL : memchr(name.data, '.', name.length);
    if (dot) {
        load_dialects(context, (Str){name.data, (size_t)(dot - name.data)});
        info = context_find(context, REGISTRY_OPS, name);
    }
    return (OpInfo *)info;
}

OpInfo *context_op_info(Context *context, const OpDef *def)
{
    OpInfo *info = map_get(&context->op_infos, def);
    if (!info)
        info = context_find_op(context, str(def->name));
    assert(info && "the op's dialect has not been added to the context");
    return info;
}

void context_add_dialect(Context *context, const Dialect *dialect)
{
    if (!map_add(&context->dialects, dialect))
        return;
    if (!dialect->is_extension)
        context_register(context, REGISTRY_DIALECTS, dialect->name, dialect);
    for (const Dialect *const *other = dialect->dependencies; other && *other; other++)
        context_add_dialect(context, *other);
    if (dialect->ops)
        vec_push(&context->unloaded, dialect);
    for (const TypeDef *const *type = dialect->types; type && *type; type++)
        context_register(context, REGISTRY_TYPES, (*type)->name, *type);
    for (const AttrDef *const *attr = dialect->attrs; attr && *attr; attr++)
        context_register(context, REGISTRY_ATTRS, (*attr)->name, *attr);
}

const Dialect *context_find_dialect(Context *context, Str name)
{
    return context_find(context, REGISTRY_DIALECTS, name);
}

const Dialect *context_dialect_of_attr(Context *context, const char *name)
{
    const char *dot = strchr(name, '.');
    return dot ? context_find_dialect(context, (Str){name, (size_t)(dot - name)}) : NULL;
}
