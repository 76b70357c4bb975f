/* Aliases: #map, #map1, #loc, ... */
#include "ir/print/state.h"

static const char *alias_stem(const Attr *attr)
{
    switch (attr->kind) {
    case ATTR_AFFINE_MAP:
        return "map";
    case ATTR_AFFINE_SET:
        return "set";
    case ATTR_DISTINCT:
        return attr->elements.items[0]->kind == ATTR_UNIT ? NULL : "distinct";
    default:
        return attr_is_location(attr) ? "loc" : NULL;
    }
}

static bool is_printed_child(const Attr *parent, const Attr *child)
{
    return parent->kind != ATTR_LOC_NAME || child->kind != ATTR_LOC_UNKNOWN;
}

/* Discovers the aliases inside an attribute, and returns the depth of the deepest. */
static unsigned discover_inside(Printer *printer, const Attr *attr, bool is_deferred)
{
    unsigned depth = 0;
    for (size_t i = 0; i < attr->entries.count + attr->elements.count; i++) {
        const Attr *child = i < attr->entries.count ? attr->entries.items[i].value
                                                    : attr->elements.items[i - attr->entries.count];
        if (!is_printed_child(attr, child))
            continue;
        unsigned inner = alias_stem(child) ? printer_discover(printer, child, is_deferred)->depth
                                           : discover_inside(printer, child, is_deferred);
        depth = MAX(depth, inner);
    }
    return depth;
}

Alias *printer_discover(Printer *printer, const Attr *attr, bool is_deferred)
{
    Alias *alias = map_get(&printer->alias_of, attr);
    if (alias && (is_deferred || !alias->is_deferred))
        return alias;
    if (!alias) {
        alias = ARENA_NEW(&printer->arena, Alias);
        *alias = (Alias){attr, printer->aliases.count, 1, .discovered = printer->aliases.count};
        vec_push(&printer->aliases, alias);
        map_put(&printer->alias_of, attr, alias);
    }
    alias->is_deferred = is_deferred;
    alias->depth = 1 + discover_inside(printer, attr, is_deferred);
    return alias;
}

static void print_alias_name(Printer *printer, const Alias *alias)
{
    print_text(printer, "#");
    print_text(printer, alias_stem(alias->attr));
    if (alias->number != 0)
        print_int(printer, (int64_t)alias->number);
}

bool print_alias(Printer *printer, const Attr *attr)
{
    if (printer->alias_mode == ALIASES_OFF || !alias_stem(attr))
        return false;
    printer->needs_discovery |= attr->kind != ATTR_AFFINE_MAP;
    const Alias *alias = printer->alias_mode == ALIASES_KNOWN
                             ? map_get(&printer->alias_of, attr)
                             : printer_discover(printer, attr, false);
    if (alias)
        print_alias_name(printer, alias);
    return alias != NULL;
}

/* Shallow ones first, so that each is defined before another mentions it. */
static int compare_aliases(const void *left, const void *right)
{
    const Alias *a = *(Alias *const *)left, *b = *(Alias *const *)right;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    int by_stem = strcmp(alias_stem(a->attr), alias_stem(b->attr));
    return by_stem != 0 ? by_stem : a->discovered < b->discovered ? -1 : 1;
}

void printer_number_aliases(Printer *printer)
{
    size_t counts[ATTR_LOC_UNKNOWN + 1] = {0}; /* By kind, with all locations as one. */
    map_clear(&printer->distinct_numbers);
    if (printer->aliases.count != 0)
        qsort((void *)printer->aliases.items, printer->aliases.count, sizeof(Alias *),
              compare_aliases);
    for (size_t i = 0; i < printer->aliases.count; i++) {
        Alias *alias = printer->aliases.items[i];
        alias->number = counts[MIN(alias->attr->kind, ATTR_LOC_UNKNOWN)]++;
        if (alias->attr->kind == ATTR_DISTINCT)
            printer_distinct_number(printer, alias->attr);
    }
}

void printer_forget_aliases(Printer *printer)
{
    vec_free(&printer->aliases);
    map_free(&printer->alias_of);
}

void print_alias_definitions(Printer *printer, bool deferred)
{
    for (size_t i = 0; i < printer->aliases.count; i++) {
        const Alias *alias = printer->aliases.items[i];
        if (alias->is_deferred != deferred)
            continue;
        print_alias_name(printer, alias);
        print_text(printer, " = ");
        print_attr_in_full(printer, alias->attr);
        print_text(printer, "\n");
    }
}
