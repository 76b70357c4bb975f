/* Source types to IR types, and the shapes in which values travel. */
#include "frontend/emit/emitter.h"

const Ty *type_of(Emitter *emitter, const Expr *expr)
{
    return ty_substitute(&emitter->program->types, expr->type, emitter->arguments);
}

/* Distinct types can share a mangled name: a user may call a record `Array4`. */
static const Type *new_record(Emitter *emitter, const Ty *ty, const char *variant, bool is_variant)
{
    const char *base = mangle_record(emitter->program, ty, variant);
    const char *name = base;
    for (size_t suffix = 1; !map_add(&emitter->record_names, name); suffix++)
        name = program_name(emitter->program, arena_format(emitter->arena, "%s.%zu", base, suffix));
    return record_named(emitter->context, name, is_variant);
}

static const Type *value_type(Emitter *emitter, const Ty *ty);
static const Type *payload_type(Emitter *emitter, const Ty *ty);

static TypeList map_types(Emitter *emitter, TyList types,
                          const Type *(*lower)(Emitter *emitter, const Ty *ty))
{
    TypeVec lowered = {0};
    for (size_t i = 0; i < types.count; i++) {
        const Type *type = lower(emitter, types.items[i]);
        if (type)
            vec_push_in(emitter->arena, &lowered, type);
    }
    return LIST_OF(TypeList, lowered);
}

static const Type *make_payload_type(Emitter *emitter, const Ty *ty)
{
    Context *context = emitter->context;
    switch (ty->kind) {
    case TY_INTEGER:
        return type_integer(context, ty->width);
    case TY_FLOAT:
        return type_float(context, ty->format);
    case TY_BOOL:
        return type_integer(context, 1);
    case TY_CHAR:
        return type_integer(context, 32);
    case TY_STR:
        return str_type(context, false);
    case TY_TUPLE:
        return record_anonymous(
            context, (RecordBody){.storage = CAPABILITY_VALUE,
                                  .members = map_types(emitter, ty->arguments, payload_type)});
    case TY_ARRAY:
        return array_type(ty->extents, value_type(emitter, ty_inner(ty)));
    case TY_CLOSURE:
        return closure_type(context, map_types(emitter, closure_parameters(ty), value_type),
                            map_types(emitter, TYS(closure_result(ty)), value_type));
    case TY_NULLABLE:
        return nullable_type(value_type(emitter, ty_inner(ty)));
    case TY_FLEX:
        return payload_type(emitter, ty_inner(ty));
    default:
        assert(ty->kind == TY_RECORD);
        vec_push(&emitter->open_records, ty);
        return new_record(emitter, ty, NULL, ty->record->is_enum);
    }
}

/* As a record's member is written: without the box around it. */
static const Type *payload_type(Emitter *emitter, const Ty *ty)
{
    const Type *type = map_get(&emitter->payload_types, ty);
    if (!type) {
        type = make_payload_type(emitter, ty);
        map_put(&emitter->payload_types, ty, type);
    }
    return type;
}

static const Type *value_type(Emitter *emitter, const Ty *ty)
{
    if (ty_is_unit(ty))
        return NULL;
    const Type *payload = payload_type(emitter, ty);
    if (ty->kind == TY_FLEX || ty_is_stored(ty, STORAGE_REGIONAL))
        return rc_type(payload, ty->kind == TY_FLEX ? CAPABILITY_FLEX : CAPABILITY_RIGID);
    if (ty->kind == TY_ARRAY || ty->kind == TY_CLOSURE || ty_is_stored(ty, STORAGE_SHARED))
        return rc_type(payload, CAPABILITY_SHARED);
    return payload;
}

static RecordBody case_body(Emitter *emitter, const Ty *ty, size_t tag)
{
    const Variant *variant = &ty->record->variants.items[tag];
    TyList fields = ty_case_fields(&emitter->program->types, ty, tag);
    IntVec links = {0};
    for (size_t i = 0; i < fields.count; i++) {
        if (variant->fields.items[i].is_link) {
            fields.items[i] = ty_inner(fields.items[i]);
            vec_push_in(emitter->arena, &links, (int64_t)i);
        }
    }
    return (RecordBody){.storage = CAPABILITY_VALUE,
                        .members = map_types(emitter, fields, payload_type),
                        .links = LIST_OF(IntList, links)};
}

static void complete_record(Emitter *emitter, const Ty *ty)
{
    static const Capability storages[] = {[STORAGE_SHARED] = CAPABILITY_SHARED,
                                          [STORAGE_VALUE] = CAPABILITY_VALUE,
                                          [STORAGE_REGIONAL] = CAPABILITY_REGIONAL};
    const Record *record = ty->record;
    RecordBody body = {.is_variant = true, .is_fixed = record->is_fixed};
    TypeVec cases = {0};
    for (size_t tag = 0; record->is_enum && tag < record->variants.count; tag++) {
        const Type *payload = new_record(emitter, ty, record->variants.items[tag].name.text, false);
        record_complete(payload, case_body(emitter, ty, tag));
        vec_push_in(emitter->arena, &cases, payload);
    }
    body.members = LIST_OF(TypeList, cases);
    if (!record->is_enum)
        body = case_body(emitter, ty, 0);
    body.storage = storages[record->storage];
    record_complete(payload_type(emitter, ty), body);
}

const Type *lower_type(Emitter *emitter, const Ty *ty)
{
    const Type *type = value_type(emitter, ty);
    while (emitter->open_records.count > 0)
        complete_record(emitter, vec_pop(&emitter->open_records));
    return type;
}

TypeList lower_types(Emitter *emitter, TyList types)
{
    return map_types(emitter, types, lower_type);
}

Operands new_operands(Emitter *emitter, size_t count)
{
    return (Operands){ARENA_ARRAY(emitter->arena, Value *, count), count};
}

Values present_values(Emitter *emitter, Operands operands)
{
    Value **present = new_operands(emitter, operands.count).items;
    size_t count = 0;
    for (size_t i = 0; i < operands.count; i++) {
        if (operands.items[i])
            present[count++] = operands.items[i];
    }
    return values_of(present, count);
}

/* ---- Joins ---- */

Join join_for(Emitter *emitter, const Ty *ty, bool is_tail)
{
    bool is_unpacked = ty->kind == TY_TUPLE && !ty_is_unit(ty) && !is_tail;
    return (Join){ty, is_unpacked, lower_types(emitter, is_unpacked ? ty->arguments : TYS(ty))};
}

Values join_split(Emitter *emitter, Join join, Value *value)
{
    if (!join.is_unpacked)
        return present_values(emitter, OPERANDS(value));
    Operands members = new_operands(emitter, join.type->arguments.count);
    for (size_t i = 0; i < members.count; i++)
        members.items[i] = emit_tuple_member(emitter, join.type, value, i);
    return present_values(emitter, members);
}

Value *join_merge(Emitter *emitter, Join join, Values values)
{
    if (!join.is_unpacked)
        return values.count > 0 ? values_at(values, 0) : NULL;
    Operands members = new_operands(emitter, join.type->arguments.count);
    for (size_t i = 0, next = 0; i < members.count; i++)
        members.items[i] =
            ty_is_unit(join.type->arguments.items[i]) ? NULL : values_at(values, next++);
    return emit_tuple(emitter, join.type, members);
}

void join_yield(Emitter *emitter, Join join, Value *value)
{
    if (join.types.count > 0)
        build_yield(&emitter->rw, join_split(emitter, join, value));
}
