#include "ir/attrs.h"

#include "ir/context_state.h"

/* ---- Interning ---- */

static uint64_t attr_hash(const Attr *attr)
{
    uint64_t hash = hash_mix(hash_pointer(attr->kind, attr->type), attr->bits);
    hash = hash_pointer(hash_pointer(hash, attr->text.data), attr->def);
    hash = HASH_ITEMS(hash, attr->ints);
    hash = HASH_ITEMS(hash, attr->elements);
    hash = HASH_ITEMS(hash, attr->entries);
    return HASH_ITEMS(hash, attr->expressions);
}

static bool attr_matches(const void *item, const void *key)
{
    const Attr *a = item, *b = key;
    return a->kind == b->kind && a->type == b->type && a->bits == b->bits &&
           a->text.data == b->text.data && a->def == b->def && SAME_ITEMS(a->ints, b->ints) &&
           SAME_ITEMS(a->elements, b->elements) && SAME_ITEMS(a->entries, b->entries) &&
           SAME_ITEMS(a->expressions, b->expressions);
}

/* The names in `fields` are interned already. */
static const Attr *find_or_add(Context *context, Attr *fields)
{
    uint64_t hash = attr_hash(fields);
    const Attr *attr = hash_set_find(&context->attrs, hash, attr_matches, fields);
    if (attr)
        return attr;
    fields->ints.items = KEEP_ITEMS(context, fields->ints);
    fields->elements.items = KEEP_ITEMS(context, fields->elements);
    fields->entries.items = KEEP_ITEMS(context, fields->entries);
    fields->expressions.items = KEEP_ITEMS(context, fields->expressions);
    fields->context = context;
    context->has_aliased_attrs |= fields->kind == ATTR_AFFINE_MAP ||
                                  fields->kind == ATTR_AFFINE_SET || fields->kind == ATTR_DISTINCT;
    attr = arena_copy(&context->arena, fields, sizeof *fields);
    hash_set_add(&context->attrs, hash, attr);
    return attr;
}

const Attr *attr_intern(Context *context, Attr fields)
{
    if (fields.text.data)
        fields.text.data = context_intern(context, fields.text);
    NamedAttrVec entries = {0};
    for (size_t i = 0; i < fields.entries.count; i++) {
        NamedAttr entry = fields.entries.items[i];
        vec_push(&entries, (NamedAttr){context_intern(context, str(entry.name)), entry.value});
    }
    fields.entries = LIST_OF(NamedAttrList, entries);
    const Attr *attr = find_or_add(context, &fields);
    vec_free(&entries);
    return attr;
}

/* ---- Numbers. An integer wider than 64 bits keeps all of its words in `ints` as well. ---- */

const Attr *attr_wide_integer(const Type *type, WideInt value)
{
    assert(type_is_integer_or_index(type) && type->width <= WIDE_INT_MAX_WIDTH);
    value = wide_resize(value, type->width, type->signedness != UNSIGNED);
    Attr fields = {ATTR_INTEGER, type, .bits = value.words[0]};
    if (type->width > 64)
        fields.ints = (IntList){(const int64_t *)value.words, (type->width + 63) / 64};
    return find_or_add(type->context, &fields);
}

const Attr *attr_integer(const Type *type, int64_t value)
{
    assert(type_is_integer_or_index(type));
    if (type->width > 64)
        return attr_wide_integer(type, wide_from_signed(type->width, value));
    return find_or_add(type->context,
                       &(Attr){ATTR_INTEGER, type, .bits = low_bits((uint64_t)value, type->width)});
}

const Attr *attr_bool(Context *context, bool value)
{
    return attr_integer(type_integer(context, 1), value);
}

const Attr *attr_i32(Context *context, int32_t value)
{
    return attr_integer(type_integer(context, 32), value);
}

const Attr *attr_i64(Context *context, int64_t value)
{
    return attr_integer(type_integer(context, 64), value);
}

const Attr *attr_index(Context *context, int64_t value)
{
    return attr_integer(type_index(context), value);
}

const Attr *attr_float_bits(const Type *type, uint64_t bits)
{
    assert(type->kind == TYPE_FLOAT);
    return find_or_add(type->context, &(Attr){ATTR_FLOAT, type, .bits = bits});
}

const Attr *attr_float(const Type *type, double value)
{
    return attr_float_bits(type, float_from_double(type->format, value));
}

int64_t attr_int(const Attr *integer)
{
    assert(integer->kind == ATTR_INTEGER);
    return integer->type->signedness == UNSIGNED ? (int64_t)integer->bits
                                                 : sign_extend(integer->bits, integer->type->width);
}

WideInt attr_wide(const Attr *integer)
{
    assert(integer->kind == ATTR_INTEGER);
    WideInt value = {integer->type->width, {integer->bits}};
    for (size_t i = 1; i < integer->ints.count; i++)
        value.words[i] = (uint64_t)integer->ints.items[i];
    return value;
}

const Attr *attr_resized(const Attr *integers, const Type *type)
{
    const Type *old = integers->type;
    if (old == type)
        return integers;
    if (integers->kind == ATTR_INTEGER) {
        bool is_signed = old->width != 1 && old->signedness != UNSIGNED;
        return attr_wide_integer(type, wide_resize(attr_wide(integers), type->width, is_signed));
    }
    AttrVec elements = {0};
    for (size_t i = 0; i < integers->elements.count; i++)
        vec_push(&elements, attr_resized(integers->elements.items[i], type->element));
    const Attr *dense = attr_dense(type, LIST_OF(AttrList, elements));
    vec_free(&elements);
    return dense;
}

bool attr_is_true(const Attr *boolean)
{
    return boolean && boolean->kind == ATTR_INTEGER && boolean->bits != 0;
}

double attr_double(const Attr *number)
{
    assert(number->kind == ATTR_FLOAT);
    return float_to_double(number->type->format, number->bits);
}

/* ---- The other kinds ---- */

const Attr *attr_unit(Context *context)
{
    return find_or_add(context, &(Attr){.kind = ATTR_UNIT});
}

static const Attr *attr_with_text(Context *context, AttrKind kind, Str text)
{
    return attr_intern(context, (Attr){kind, .text = text.data ? text : str("")});
}

const Attr *attr_string(Context *context, Str text)
{
    return attr_with_text(context, ATTR_STRING, text);
}

const Attr *attr_symbol(Context *context, Str name)
{
    return attr_with_text(context, ATTR_SYMBOL, name);
}

const Attr *attr_type(const Type *type)
{
    return find_or_add(type->context, &(Attr){ATTR_TYPE, .type = type});
}

const Attr *attr_array(Context *context, AttrList elements)
{
    return find_or_add(context, &(Attr){ATTR_ARRAY, .elements = elements});
}

const Attr *attr_int_array(Context *context, unsigned width, IntList values)
{
    return find_or_add(context,
                       &(Attr){ATTR_DENSE_ARRAY, type_integer(context, width), .ints = values});
}

const Attr *attr_affine_set(Context *context, AffineMap map, IntList equalities)
{
    return attr_intern(context, (Attr){ATTR_AFFINE_SET, .bits = attr_affine_map(context, map)->bits,
                                       .ints = equalities, .expressions = map.results});
}

const Attr *attr_strided(Context *context, IntList strides, int64_t offset)
{
    return find_or_add(context, &(Attr){ATTR_STRIDED, .bits = (uint64_t)offset, .ints = strides});
}

const Attr *attr_enum(Context *context, const AttrDef *def, uint64_t value)
{
    return find_or_add(context, &(Attr){ATTR_DIALECT, .bits = value, .def = def});
}

const Attr *attr_affine_map(Context *context, AffineMap map)
{
    uint64_t counts = ((uint64_t)map.symbol_count << 32) | map.dim_count;
    return find_or_add(context,
                       &(Attr){ATTR_AFFINE_MAP, .bits = counts, .expressions = map.results});
}

AffineMap attr_map(const Attr *map)
{
    assert(map->kind == ATTR_AFFINE_MAP || map->kind == ATTR_AFFINE_SET);
    return (AffineMap){(uint32_t)map->bits, (uint32_t)(map->bits >> 32), map->expressions};
}

/* ---- Dense data ---- */

const Attr *attr_dense(const Type *shaped, AttrList elements)
{
    size_t equal = 1;
    while (equal < elements.count && elements.items[equal] == elements.items[0])
        equal++;
    if (equal == elements.count)
        elements.count = 1;
    return find_or_add(shaped->context, &(Attr){ATTR_DENSE, shaped, .elements = elements});
}

const Attr *attr_splat(const Type *type, const Attr *scalar)
{
    return type_is_shaped(type) ? attr_dense(type, ATTR_LIST(scalar)) : scalar;
}

const Attr *attr_dense_element(const Attr *dense, size_t index)
{
    assert(dense->kind == ATTR_DENSE);
    return dense->elements.items[dense->elements.count == 1 ? 0 : index];
}

bool attr_is_all_zeros(const Attr *attr)
{
    const Attr *splat = attr->kind == ATTR_DENSE ? attr_scalar(attr) : NULL;
    return splat && splat->bits == 0 && splat->ints.count == 0;
}

const Attr *attr_scalar(const Attr *attr)
{
    if (!attr || attr->kind != ATTR_DENSE)
        return attr;
    return attr->elements.count == 1 ? attr->elements.items[0] : NULL;
}

static const Attr *resource_key(const Attr *resource)
{
    return find_or_add(resource->context,
                       &(Attr){ATTR_RESOURCE, .bits = resource->bits, .text = resource->text});
}

const Attr *attr_resource(const Attr *resource)
{
    return map_get(&resource->context->resources, resource_key(resource));
}

void attr_set_resource(const Attr *resource, const Attr *data)
{
    map_put(&resource->context->resources, resource_key(resource), data);
}

/* ---- Dictionaries ---- */

/* The position of the first entry whose name does not sort before `name`. */
static size_t entry_position(NamedAttrList entries, const char *name)
{
    size_t low = 0, high = entries.count;
    while (low < high) {
        size_t middle = low + ((high - low) / 2);
        if (strcmp(entries.items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Adds, replaces or removes one entry of a sorted list that has room for one more. */
static void set_entry(NamedAttr *entries, size_t *count, NamedAttr entry)
{
    size_t at = entry_position((NamedAttrList){entries, *count}, entry.name);
    size_t tail = at + (at < *count && entries[at].name == entry.name);
    size_t new_tail = at + (entry.value != NULL);
    memmove(entries + new_tail, entries + tail, (*count - tail) * sizeof *entries);
    if (entry.value)
        entries[at] = entry;
    *count = *count - tail + new_tail;
}

/* Entries with one name keep their order. */
static int compare_entries(const void *left, const void *right)
{
    const NamedAttr *a = *(const NamedAttr *const *)left, *b = *(const NamedAttr *const *)right;
    int by_name = strcmp(a->name, b->name);
    return by_name != 0 ? by_name : (a > b) - (a < b);
}

/* The caller frees the array. */
static const NamedAttr **sorted_entries(NamedAttrList entries)
{
    const NamedAttr **sorted = xcalloc(entries.count, sizeof *sorted);
    for (size_t i = 0; i < entries.count; i++)
        sorted[i] = &entries.items[i];
    qsort((void *)sorted, entries.count, sizeof *sorted, compare_entries);
    return sorted;
}

const Attr *dictionary_merge(const Attr *dictionary, NamedAttrList changes)
{
    if (changes.count == 0)
        return dictionary;
    Context *context = dictionary->context;
    size_t count = dictionary->entries.count;
    NamedAttr few[16];
    size_t room = count + changes.count;
    NamedAttr *entries = room <= COUNT_OF(few) ? few : xcalloc(room, sizeof(NamedAttr));
    for (size_t i = 0; i < count; i++)
        entries[i] = dictionary->entries.items[i];
    /* A long list of changes is sorted first, so that no insertion shifts the earlier ones. */
    const NamedAttr **sorted = changes.count > COUNT_OF(few) ? sorted_entries(changes) : NULL;
    for (size_t i = 0; i < changes.count; i++) {
        NamedAttr change = sorted ? *sorted[i] : changes.items[i];
        change.name = context_intern(context, str(change.name));
        set_entry(entries, &count, change);
    }
    free((void *)sorted);
    const Attr *merged =
        find_or_add(context, &(Attr){ATTR_DICTIONARY, .entries = {entries, count}});
    if (entries != few)
        free(entries);
    return merged;
}

const Attr *attr_dictionary(Context *context, NamedAttrList entries)
{
    return dictionary_merge(context->empty_dictionary, entries);
}

const Attr *dictionary_with(const Attr *dictionary, const char *name, const Attr *value)
{
    return dictionary_merge(dictionary, ATTRS({name, value}));
}

const Attr *dictionary_get(const Attr *dictionary, const char *name)
{
    for (size_t i = 0; dictionary && i < dictionary->entries.count; i++) {
        const NamedAttr *entry = &dictionary->entries.items[i];
        if (entry->name == name || (entry->name[0] == name[0] && strcmp(entry->name, name) == 0))
            return entry->value;
    }
    return NULL;
}
