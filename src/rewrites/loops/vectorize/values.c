/* What stands for a value of the old loop in the vector loop. */
#include "rewrites/loops/vectorize/vectorizer.h"

void vectorizer_free(Vectorizer *vectorizer)
{
    map_free(&vectorizer->scalars);
    map_free(&vectorizer->vectors);
    map_free(&vectorizer->records);
    arena_free(&vectorizer->arena);
}

const Type *widened(const Vectorizer *vectorizer, const Type *type)
{
    return type_vector(INTS(vectorizer->lanes->width), type);
}

bool is_irregular(const Vectorizer *vectorizer, const Value *value)
{
    return lane_stride(vectorizer->lanes, value) == IRREGULAR;
}

Value *build_ramp(Vectorizer *vectorizer, const Type *element, int64_t stride)
{
    AttrVec offsets = {0};
    while (offsets.count < (size_t)vectorizer->lanes->width)
        vec_push(&offsets, attr_integer(element, (int64_t)(offsets.count * (uint64_t)stride)));
    const Attr *ramp = attr_dense(widened(vectorizer, element), LIST_OF(AttrList, offsets));
    vec_free(&offsets);
    return build_constant(vectorizer->rw, ramp);
}

Value *as_vector(Vectorizer *vectorizer, Value *value)
{
    if (is_irregular(vectorizer, value))
        return map_get(&vectorizer->vectors, value);
    Rewriter *rw = vectorizer->rw;
    Value *all = build_broadcast(rw, widened(vectorizer, value->type),
                                 mapped_value(&vectorizer->scalars, value));
    int64_t stride = lane_stride(vectorizer->lanes, value);
    return stride == 0
               ? all
               : build_binary(rw, ARITH_ADDI, all, build_ramp(vectorizer, value->type, stride));
}

Value *in_lane(Vectorizer *vectorizer, Value *value, Mixed lane)
{
    Rewriter *rw = vectorizer->rw;
    Value **records = (Value **)map_get(&vectorizer->records, value);
    if (records)
        return records[lane.constant];
    int64_t stride = lane_stride(vectorizer->lanes, value);
    if (stride == IRREGULAR || (stride != 0 && lane.value))
        return build_extract(rw, as_vector(vectorizer, value), MIXED(lane));
    Value *first = mapped_value(&vectorizer->scalars, value);
    uint64_t offset = (uint64_t)lane.constant * (uint64_t)stride;
    return offset == 0
               ? first
               : build_binary(rw, ARITH_ADDI, first, build_int(rw, value->type, (int64_t)offset));
}

void map_to_lane(Vectorizer *vectorizer, const Op *op, Mixed lane, Map *mapping)
{
    FOR_EACH_NESTED_OP (user, op) {
        for (size_t i = 0; i < user->operand_count; i++) {
            Value *operand = op_operand(user, i);
            if (!value_is_inside(operand, op) && !map_has(mapping, operand))
                map_put(mapping, operand, in_lane(vectorizer, operand, lane));
        }
    }
}

Values converted_for(Vectorizer *vectorizer, Values values, Values receivers)
{
    Value **converted = ARENA_ARRAY(&vectorizer->arena, Value *, values.count);
    for (size_t i = 0; i < values.count; i++) {
        Value *value = values_at(values, i);
        converted[i] = is_irregular(vectorizer, values_at(receivers, i))
                           ? as_vector(vectorizer, value)
                           : mapped_value(&vectorizer->scalars, value);
    }
    return values_of(converted, values.count);
}

TypeList converted_types(const Vectorizer *vectorizer, Values values)
{
    Arena *arena = context_arena(vectorizer->rw->context);
    const Type **types = ARENA_ARRAY(arena, const Type *, values.count);
    for (size_t i = 0; i < values.count; i++) {
        const Value *value = values_at(values, i);
        types[i] = is_irregular(vectorizer, value) ? widened(vectorizer, value->type) : value->type;
    }
    return (TypeList){types, values.count};
}

void define_values(Vectorizer *vectorizer, Values old, Values fresh)
{
    for (size_t i = 0; i < old.count; i++)
        map_put(is_irregular(vectorizer, values_at(old, i)) ? &vectorizer->vectors
                                                            : &vectorizer->scalars,
                values_at(old, i), values_at(fresh, i));
}
