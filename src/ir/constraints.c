#include "ir/constraints.h"

#include "ir/schema.h"

/* ---- Types ---- */

#define DEFINE_TYPE_GETTER(name, call)        \
    static const Type *name(Context *context) \
    {                                         \
        return call;                          \
    }

DEFINE_TYPE_GETTER(get_i1, type_integer(context, 1))
DEFINE_TYPE_GETTER(get_i8, type_integer(context, 8))
DEFINE_TYPE_GETTER(get_f32, type_float(context, FLOAT_F32))
DEFINE_TYPE_GETTER(get_f64, type_float(context, FLOAT_F64))

#define DEFINE_TYPE_TEST(name, condition) \
    static bool name(const Type *type)    \
    {                                     \
        return condition;                 \
    }

DEFINE_TYPE_TEST(is_integer, type->kind == TYPE_INTEGER)
DEFINE_TYPE_TEST(is_signless_or_index, type_is_signless(type) || type->kind == TYPE_INDEX)
DEFINE_TYPE_TEST(is_float, type->kind == TYPE_FLOAT)
DEFINE_TYPE_TEST(is_function, type->kind == TYPE_FUNCTION)
DEFINE_TYPE_TEST(is_vector, type->kind == TYPE_VECTOR)
DEFINE_TYPE_TEST(is_memref, type->kind == TYPE_MEMREF)
DEFINE_TYPE_TEST(is_ranked_tensor, type->kind == TYPE_TENSOR)

const TypeConstraint common_type_constraints[] = {
    {"any", .description = "any type"},
    {"i1", "1-bit signless integer", .only = get_i1},
    {"i8", "8-bit signless integer", .only = get_i8},
    {"i32", "32-bit signless integer", .only = type_i32},
    {"i64", "64-bit signless integer", .only = type_i64},
    {"f32", "32-bit float", .only = get_f32},
    {"f64", "64-bit float", .only = get_f64},
    {"index", "index", .only = type_index},
    {"integer", "integer", .holds = is_integer},
    {"signless", "signless integer", .holds = type_is_signless},
    {"signless_or_index", "signless integer or index", .holds = is_signless_or_index},
    {"float", "floating-point", .holds = is_float},
    {"function", "function type", .holds = is_function},
    {"vector", "vector of any type values", .holds = is_vector, .kind = TYPE_VECTOR},
    {"memref", "memref of any type values", .holds = is_memref, .kind = TYPE_MEMREF},
    {"any_memref", "ranked or unranked memref of any type values", .holds = type_is_memref,
     .kind = TYPE_UNRANKED_MEMREF},
    {"ranked_tensor", "ranked tensor of any type values", .holds = is_ranked_tensor,
     .kind = TYPE_TENSOR},
    {"any_tensor", "tensor of any type values", .holds = type_is_tensor,
     .kind = TYPE_UNRANKED_TENSOR},
    {0},
};

bool type_satisfies(const Type *type, const TypeConstraint *constraint)
{
    return (!constraint->holds || constraint->holds(type)) &&
           (!constraint->def || type_is(type, constraint->def)) &&
           (!constraint->type_name || strcmp(type->name, constraint->type_name) == 0) &&
           (!constraint->only || type == constraint->only(type->context));
}

/* ---- Attributes ---- */

static bool all_elements(const Attr *array, bool (*holds)(const Attr *element))
{
    for (size_t i = 0; i < array->elements.count; i++) {
        if (!holds(array->elements.items[i]))
            return false;
    }
    return true;
}

#define DEFINE_ATTR_TEST(name, condition) \
    static bool name(const Attr *attr)    \
    {                                     \
        return condition;                 \
    }

DEFINE_ATTR_TEST(is_positive, attr_int(attr) > 0)
DEFINE_ATTR_TEST(is_non_negative, attr_int(attr) >= 0)
DEFINE_ATTR_TEST(is_alignment, is_positive(attr) && is_power_of_two((uint64_t)attr_int(attr)))
DEFINE_ATTR_TEST(is_flat, attr->elements.count == 0)
DEFINE_ATTR_TEST(is_function_type, attr->type->kind == TYPE_FUNCTION)
DEFINE_ATTR_TEST(is_locality, attr_int(attr) >= 0 && attr_int(attr) <= 3)
DEFINE_ATTR_TEST(is_affine_map, attr->kind == ATTR_AFFINE_MAP)
DEFINE_ATTR_TEST(is_dictionary, attr->kind == ATTR_DICTIONARY)
DEFINE_ATTR_TEST(is_string, attr->kind == ATTR_STRING)
DEFINE_ATTR_TEST(is_symbol, attr->kind == ATTR_SYMBOL)
DEFINE_ATTR_TEST(is_type, attr->kind == ATTR_TYPE)
DEFINE_ATTR_TEST(is_i64, attr->kind == ATTR_INTEGER && attr->type == type_i64(attr->context))
DEFINE_ATTR_TEST(is_bool_attr, attr->kind == ATTR_INTEGER && type_is_bool(attr->type))
DEFINE_ATTR_TEST(has_bools, all_elements(attr, is_bool_attr))
DEFINE_ATTR_TEST(has_dictionaries, all_elements(attr, is_dictionary))
DEFINE_ATTR_TEST(has_strings, all_elements(attr, is_string))
DEFINE_ATTR_TEST(has_symbols, all_elements(attr, is_symbol))
DEFINE_ATTR_TEST(has_types, all_elements(attr, is_type))
DEFINE_ATTR_TEST(has_i64s, all_elements(attr, is_i64))
DEFINE_ATTR_TEST(is_i64_list, attr->kind == ATTR_ARRAY && has_i64s(attr))
DEFINE_ATTR_TEST(has_i64_lists, all_elements(attr, is_i64_list))

const AttrConstraint common_attr_constraints[] = {
    {"any", .description = "any attribute"},
    {"unit", "unit attribute", .syntax = SYNTAX_UNIT},
    {"bool", "bool attribute", .type = get_i1},
    {"i32", "32-bit signless integer attribute", .type = type_i32},
    {"i64", "64-bit signless integer attribute", .type = type_i64},
    {"index", "index attribute", .type = type_index},
    {"f32", "32-bit float attribute", .type = get_f32},
    {"f64", "64-bit float attribute", .type = get_f64},
    {"positive_i64", "64-bit signless integer attribute whose value is positive", .type = type_i64,
     .holds = is_positive},
    {"non_negative_i64", "64-bit signless integer attribute whose value is non-negative",
     .type = type_i64, .holds = is_non_negative},
    {"alignment",
     "64-bit signless integer attribute whose value is positive and whose value is a power of two "
     "> 0",
     .type = type_i64, .holds = is_alignment},
    {"locality",
     "32-bit signless integer attribute whose minimum value is 0 whose maximum value is 3",
     .type = type_i32, .holds = is_locality},
    {"string", "string attribute", .syntax = SYNTAX_STRING},
    {"symbol_name", "string attribute", .syntax = SYNTAX_SYMBOL_NAME},
    {"symbol", "symbol reference attribute", .syntax = SYNTAX_SYMBOL},
    {"flat_symbol", "flat symbol reference attribute", SYNTAX_SYMBOL, .holds = is_flat},
    {"type", "any type attribute", .syntax = SYNTAX_TYPE},
    {"function_type", "type attribute of function type", SYNTAX_TYPE, .holds = is_function_type},
    {"affine_map", "AffineMap attribute", .has_kind = is_affine_map},
    {"dictionary", "dictionary of named attribute values", .syntax = SYNTAX_DICTIONARY},
    {"array", "array attribute", .syntax = SYNTAX_ARRAY},
    {"dictionary_array", "Array of dictionary attributes", SYNTAX_ARRAY, .holds = has_dictionaries},
    {"string_array", "string array attribute", SYNTAX_ARRAY, .holds = has_strings},
    {"symbol_array", "symbol ref array attribute", SYNTAX_ARRAY, .holds = has_symbols},
    {"type_array", "type array attribute", SYNTAX_ARRAY, .holds = has_types},
    {"bool_list", "1-bit boolean array attribute", SYNTAX_ARRAY, .holds = has_bools},
    {"i64_list", "64-bit integer array attribute", SYNTAX_ARRAY, .holds = has_i64s},
    {"index_groups", "Array of 64-bit integer array attributes", SYNTAX_ARRAY,
     .holds = has_i64_lists},
    {"bool_array", "i1 dense array attribute", SYNTAX_INT_ARRAY, .type = get_i1},
    {"i32_array", "i32 dense array attribute", SYNTAX_INT_ARRAY, .type = type_i32},
    {"i64_array", "i64 dense array attribute", SYNTAX_INT_ARRAY, .type = type_i64},
    {0},
};

bool attr_has_kind_of(const Attr *attr, const AttrConstraint *constraint)
{
    static const AttrKind kinds[] = {
        [SYNTAX_UNIT] = ATTR_UNIT,
        [SYNTAX_STRING] = ATTR_STRING,
        [SYNTAX_SYMBOL_NAME] = ATTR_STRING,
        [SYNTAX_SYMBOL] = ATTR_SYMBOL,
        [SYNTAX_TYPE] = ATTR_TYPE,
        [SYNTAX_ARRAY] = ATTR_ARRAY,
        [SYNTAX_DICTIONARY] = ATTR_DICTIONARY,
        [SYNTAX_INT_ARRAY] = ATTR_DENSE_ARRAY,
    };
    if (constraint->syntax == SYNTAX_SYMBOL && attr->kind == ATTR_SYMBOL &&
        constraint->holds == is_flat)
        return is_flat(attr);
    if (constraint->has_kind)
        return constraint->has_kind(attr);
    if (constraint->syntax != SYNTAX_ANY)
        return attr->kind == kinds[constraint->syntax];
    if (constraint->def)
        return attr->def == constraint->def;
    return !constraint->type || attr->kind == ATTR_INTEGER || attr->kind == ATTR_FLOAT;
}

const char *enum_keyword(const EnumDef *enumeration, uint64_t value)
{
    const EnumCase *item = enumeration->cases;
    while (item->keyword && item->value != value)
        item++;
    return item->keyword;
}

static bool is_case_of(const EnumDef *enumeration, uint64_t value)
{
    uint64_t known_bits = 0;
    for (const EnumCase *item = enumeration->cases; item->keyword; item++) {
        if (item->value == value)
            return true;
        known_bits |= item->value;
    }
    return enumeration->separator && (value & ~known_bits) == 0;
}

bool attr_satisfies(const Attr *attr, const AttrConstraint *constraint)
{
    return attr_has_kind_of(attr, constraint) &&
           (!constraint->type || attr->type == constraint->type(attr->context)) &&
           (!constraint->enumeration || is_case_of(constraint->enumeration, attr->bits)) &&
           (!constraint->def || attr->def == constraint->def) &&
           (!constraint->holds || constraint->holds(attr));
}
