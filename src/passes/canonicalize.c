#include "passes/canonicalize.h"

static void populate_canonicalization(PatternSet *set, const Dialect *dialect)
{
    pattern_set_add(set, dialect->dialect_patterns);
    for (const Pattern *const *table = dialect->op_patterns; table && *table; table++)
        pattern_set_add(set, *table);
}

static void populate_once(PatternSet *set, const Dialect *dialect, bool include_dependencies,
                          Map *added)
{
    if (!map_add(added, dialect))
        return;
    populate_canonicalization(set, dialect);
    for (const Dialect *const *other = dialect->dependencies;
         include_dependencies && other && *other; other++)
        populate_once(set, *other, true, added);
}

static bool fail_unknown_dialect(Context *context, const Attr *name, Location where)
{
    RegistryList known = context_list_sorted(context, REGISTRY_DIALECTS);
    Diag *error =
        error_at(context, where, "unknown dialect '%s' in filter-dialects; the known ones are ",
                 name->text.data);
    for (size_t i = 0; i < known.count; i++)
        text_format(&error->message, "%s%s", i == 0 ? "" : ", ", known.items[i].name);
    return false;
}

void populate_all_canonicalization(PatternSet *set, Context *context)
{
    RegistryList dialects = context_list(context, REGISTRY_DIALECTS);
    for (size_t i = 0; i < dialects.count; i++)
        populate_canonicalization(set, dialects.items[i].item);
}

bool populate_canonicalization_by_name(PatternSet *set, Context *context, AttrList names,
                                       bool include_dependencies, Location where)
{
    for (size_t i = 0; i < names.count; i++)
        if (!context_find_dialect(context, names.items[i]->text))
            return fail_unknown_dialect(context, names.items[i], where);

    if (names.count == 0)
        populate_all_canonicalization(set, context);
    Map added = {0};
    for (size_t i = 0; i < names.count; i++)
        populate_once(set, context_find_dialect(context, names.items[i]->text),
                      include_dependencies, &added);
    map_free(&added);
    return true;
}

static void free_patterns(void *set)
{
    pattern_set_free(set);
}

const PatternSet *canonicalization_patterns(Context *context, AttrList names,
                                            bool include_dependencies)
{
    static const char user;
    const void *key[] = {&user, attr_array(context, names),
                         attr_bool(context, include_dependencies)};
    const void **known = context_memo(context, (const void *)key, sizeof key);
    if (*known)
        return *known;
    PatternSet *set = ARENA_NEW(context_arena(context), PatternSet);
    context_on_destroy(context, free_patterns, set);
    if (populate_canonicalization_by_name(set, context, names, include_dependencies,
                                          UNKNOWN_LOCATION))
        *known = set;
    return *known;
}

void canonicalize(Rewriter *rw, Op *root)
{
    apply_patterns_greedily(rw, root, canonicalization_patterns(rw->context, (AttrList){0}, false),
                            (GreedyOptions){.top_down = true}, NULL);
}
