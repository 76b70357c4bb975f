#include "dialect/reussir/types.h"

#include "ir/context.h"

#define SETTINGS_CATEGORY "reussir settings"

/* A record's `flags`. A named one has only the first, and keeps the rest in its body. */
enum {
    RECORD_VARIANT = 1 << 0,
    RECORD_FIXED = 1 << 1,
    RECORD_STORAGE_SHIFT = 2,
};

ReussirSettings *reussir_settings(Context *context)
{
    ReussirSettings *settings =
        (ReussirSettings *)context_find(context, SETTINGS_CATEGORY, str("all"));
    if (!settings) {
        settings = ARENA_NEW(context_arena(context), ReussirSettings);
        context_register(context, SETTINGS_CATEGORY, "all", settings);
    }
    return settings;
}

static const Type *make(Context *context, const TypeDef *def, Type fields)
{
    fields.kind = TYPE_DIALECT;
    fields.def = def;
    return type_intern(context, fields);
}

const Type *rc_type(const Type *element, Capability capability)
{
    return make(element->context, REUSSIR_RC_TYPE, (Type){.element = element, .flags = capability});
}

const Type *ref_type(const Type *element, Capability capability)
{
    return make(element->context, REUSSIR_REF_TYPE,
                (Type){.element = element, .flags = capability});
}

const Type *nullable_type(const Type *pointer)
{
    return make(pointer->context, REUSSIR_NULLABLE_TYPE, (Type){.element = pointer});
}

const Type *hole_type(const Type *element)
{
    return make(element->context, REUSSIR_HOLE_TYPE, (Type){.element = element});
}

const Type *token_type(Context *context, int64_t alignment, int64_t size)
{
    return make(context, REUSSIR_TOKEN_TYPE, (Type){.shape = INTS(alignment, size)});
}

const Type *closure_type(Context *context, TypeList inputs, TypeList results)
{
    return make(context, REUSSIR_CLOSURE_TYPE, (Type){.members = inputs, .results = results});
}

const Type *array_type(IntList shape, const Type *element)
{
    return make(element->context, REUSSIR_ARRAY_TYPE, (Type){.shape = shape, .element = element});
}

const Type *str_type(Context *context, bool is_local)
{
    return make(context, REUSSIR_STR_TYPE, (Type){.flags = is_local});
}

const Type *region_type(Context *context)
{
    return make(context, REUSSIR_REGION_TYPE, (Type){0});
}

const Type *array_view_type(const Type *array)
{
    return type_memref(array->shape, projected_type(array->element), NULL, NULL);
}

const Type *frozen_type(const Type *type)
{
    if (type_is(type, REUSSIR_NULLABLE_TYPE))
        return nullable_type(frozen_type(type->element));
    bool is_flex = type_is(type, REUSSIR_RC_TYPE) && pointer_capability(type) == CAPABILITY_FLEX;
    return is_flex ? rc_type(type->element, CAPABILITY_RIGID) : type;
}

/* ---- Records ---- */

const Type *record_anonymous(Context *context, RecordBody body)
{
    uint64_t flags = (body.is_variant ? RECORD_VARIANT : 0) | (body.is_fixed ? RECORD_FIXED : 0) |
                     ((uint64_t)body.storage << RECORD_STORAGE_SHIFT);
    return make(context, REUSSIR_RECORD_TYPE,
                (Type){.flags = flags, .members = body.members, .shape = body.links});
}

const Type *record_named(Context *context, const char *name, bool is_variant)
{
    return make(context, REUSSIR_RECORD_TYPE,
                (Type){.name = name, .flags = is_variant ? RECORD_VARIANT : 0});
}

void record_complete(const Type *named, RecordBody body)
{
    type_set_body(named, record_anonymous(named->context, body));
}

bool record_is_complete(const Type *record)
{
    return !record->name || record->body;
}

RecordBody record_body(const Type *record)
{
    if (!record_is_complete(record))
        return (RecordBody){.is_variant = type_is_variant(record), .storage = CAPABILITY_SHARED};
    const Type *body = record->name ? record->body : record;
    return (RecordBody){.is_variant = (body->flags & RECORD_VARIANT) != 0,
                        .storage = (Capability)(body->flags >> RECORD_STORAGE_SHIFT),
                        .is_fixed = (body->flags & RECORD_FIXED) != 0,
                        .members = body->members,
                        .links = body->shape};
}

bool type_is_variant(const Type *type)
{
    return type_is(type, REUSSIR_RECORD_TYPE) && (type->flags & RECORD_VARIANT);
}

bool type_is_compound(const Type *type)
{
    return type_is(type, REUSSIR_RECORD_TYPE) && !(type->flags & RECORD_VARIANT);
}

bool record_member_is_link(const Type *record, size_t index)
{
    return int_list_holds(record_body(record).links, (int64_t)index);
}

const Type *projected_type(const Type *member)
{
    Capability storage = CAPABILITY_VALUE;
    if (type_is(member, REUSSIR_RECORD_TYPE))
        storage = record_body(member).storage;
    else if (type_is(member, REUSSIR_CLOSURE_TYPE) || type_is(member, REUSSIR_ARRAY_TYPE))
        storage = CAPABILITY_SHARED;
    if (storage == CAPABILITY_VALUE)
        return member;
    return rc_type(member, storage == CAPABILITY_SHARED ? CAPABILITY_SHARED : CAPABILITY_RIGID);
}

const Type *record_member_type(const Type *record, size_t index, Capability through)
{
    const Type *member = record_body(record).members.items[index];
    if (!record_member_is_link(record, index))
        return projected_type(member);
    return nullable_type(rc_type(member, through == CAPABILITY_FLEX ? through : CAPABILITY_RIGID));
}

const Type *record_case(const Type *record, size_t tag)
{
    return type_is_variant(record) ? record_member_type(record, tag, CAPABILITY_NONE) : record;
}
