#include "ir/attrs.h"
#include "ir/context_state.h"

/* ---- Interning ---- */

static uint64_t type_hash(const Type *type)
{
    uint64_t hash =
        hash_mix(type->kind, ((uint64_t)type->width << 8) | (type->signedness << 4) | type->format);
    hash = hash_pointer(hash, type->element);
    hash = hash_pointer(hash, type->layout);
    hash = hash_pointer(hash, type->memory_space);
    hash = hash_pointer(hash, type->name);
    hash = hash_pointer(hash, type->parameter);
    hash = hash_mix(hash_pointer(hash, type->def), type->flags);
    hash = HASH_ITEMS(hash, type->shape);
    hash = HASH_ITEMS(hash, type->members);
    return HASH_ITEMS(hash + 1, type->results);
}

static bool type_matches(const void *item, const void *key)
{
    const Type *a = item, *b = key;
    return a->kind == b->kind && a->width == b->width && a->signedness == b->signedness &&
           a->format == b->format && a->element == b->element && a->layout == b->layout &&
           a->memory_space == b->memory_space && a->flags == b->flags && a->name == b->name &&
           a->parameter == b->parameter && a->def == b->def && SAME_ITEMS(a->shape, b->shape) &&
           SAME_ITEMS(a->members, b->members) && SAME_ITEMS(a->results, b->results);
}

const Type *type_intern(Context *context, Type fields)
{
    if (fields.name)
        fields.name = context_intern(context, str(fields.name));
    uint64_t hash = type_hash(&fields);
    const Type *type = hash_set_find(&context->types, hash, type_matches, &fields);
    if (type)
        return type;
    fields.shape.items = KEEP_ITEMS(context, fields.shape);
    fields.members.items = KEEP_ITEMS(context, fields.members);
    fields.results.items = KEEP_ITEMS(context, fields.results);
    fields.context = context;
    fields.body = NULL;
    type = arena_copy(&context->arena, &fields, sizeof fields);
    hash_set_add(&context->types, hash, type);
    return type;
}

void type_set_body(const Type *named, const Type *body)
{
    ((Type *)named)->body = body;
}

bool type_lists_equal(TypeList a, TypeList b)
{
    return SAME_ITEMS(a, b);
}

bool int_lists_equal(IntList a, IntList b)
{
    return SAME_ITEMS(a, b);
}

/* ---- The builtin types ---- */

const Type *type_none(Context *context)
{
    return type_intern(context, (Type){.kind = TYPE_NONE});
}

const Type *type_index(Context *context)
{
    if (!context->index_type)
        context->index_type = type_intern(context, (Type){TYPE_INDEX, .width = INDEX_WIDTH});
    return context->index_type;
}

const Type *type_integer(Context *context, unsigned width)
{
    bool is_cached = width < COUNT_OF(context->integer_types);
    if (is_cached && context->integer_types[width])
        return context->integer_types[width];
    const Type *type = type_intern(context, (Type){TYPE_INTEGER, .width = width});
    if (is_cached)
        context->integer_types[width] = type;
    return type;
}

const Type *type_i32(Context *context)
{
    return type_integer(context, 32);
}

const Type *type_i64(Context *context)
{
    return type_integer(context, 64);
}

const Type *type_float(Context *context, FloatFormat format)
{
    return type_intern(context, (Type){TYPE_FLOAT, float_width(format), .format = format});
}

const Type *type_tuple(Context *context, TypeList members)
{
    return type_intern(context, (Type){TYPE_TUPLE, .members = members});
}

const Type *type_function(Context *context, TypeList inputs, TypeList results)
{
    return type_intern(context, (Type){TYPE_FUNCTION, .members = inputs, .results = results});
}

const Type *type_vector(IntList shape, const Type *element)
{
    return type_intern(element->context, (Type){TYPE_VECTOR, .element = element, .shape = shape});
}

const Type *type_tensor(IntList shape, const Type *element)
{
    return type_intern(element->context, (Type){TYPE_TENSOR, .element = element, .shape = shape});
}

const Type *type_memref(IntList shape, const Type *element, const Attr *layout,
                        const Attr *memory_space)
{
    if (layout && layout->kind == ATTR_AFFINE_MAP && affine_map_is_identity(attr_map(layout)))
        layout = NULL;
    if (memory_space && memory_space->kind == ATTR_INTEGER && attr_int(memory_space) == 0)
        memory_space = NULL;
    return type_intern(element->context, (Type){TYPE_MEMREF, .element = element, .shape = shape,
                                                .layout = layout, .memory_space = memory_space});
}

/* ---- Shapes ---- */

bool type_is_shaped(const Type *type)
{
    return type->kind >= TYPE_VECTOR && type->kind <= TYPE_UNRANKED_MEMREF;
}

const Type *type_scalar(const Type *type)
{
    return type_is_shaped(type) ? type->element : type;
}

const Type *type_with_scalar(const Type *type, const Type *element)
{
    if (!type_is_shaped(type))
        return element;
    Type fields = *type;
    fields.element = element;
    return type_intern(type->context, fields);
}

size_t count_dynamic(IntList numbers)
{
    size_t count = 0;
    for (size_t i = 0; i < numbers.count; i++)
        count += numbers.items[i] == DYNAMIC;
    return count;
}

size_t type_dynamic_dimension_count(const Type *type)
{
    return count_dynamic(type->shape);
}

int64_t dynamic_product(int64_t a, int64_t b)
{
    int64_t product;
    return a != DYNAMIC && b != DYNAMIC && checked_multiply(a, b, &product) ? product : DYNAMIC;
}

int64_t dynamic_sum(int64_t a, int64_t b)
{
    int64_t sum;
    return a != DYNAMIC && b != DYNAMIC && checked_add(a, b, &sum) ? sum : DYNAMIC;
}

int64_t type_element_count(const Type *type)
{
    int64_t count = 1;
    for (size_t i = 0; i < type->shape.count; i++)
        count = dynamic_product(count, type->shape.items[i]);
    return count;
}

/* ---- Layouts ---- */

/* The value of an expression without dimensions, if it is known. */
static int64_t static_value(const AffineExpr *expr)
{
    return expr->kind == AFFINE_CONSTANT ? expr->value : DYNAMIC;
}

/* Adds `scale * expr` to the strides and the offset. */
static bool add_terms(const AffineExpr *expr, int64_t scale, int64_t *strides, int64_t *offset)
{
    switch (expr->kind) {
    case AFFINE_CONSTANT:
    case AFFINE_SYMBOL:
        *offset = dynamic_sum(*offset, dynamic_product(scale, static_value(expr)));
        return true;
    case AFFINE_DIM:
        strides[expr->value] = dynamic_sum(strides[expr->value], scale);
        return true;
    case AFFINE_ADD:
        return add_terms(expr->left, scale, strides, offset) &&
               add_terms(expr->right, scale, strides, offset);
    case AFFINE_MUL:
        return !expr->right->has_dim &&
               add_terms(expr->left, dynamic_product(scale, static_value(expr->right)), strides,
                         offset);
    default:
        return false;
    }
}

bool memref_strides(const Type *memref, int64_t *strides, int64_t *offset)
{
    const Attr *layout = memref->layout;
    size_t rank = memref->shape.count;
    *offset = 0;
    if (!layout) {
        int64_t stride = 1;
        for (size_t i = rank; i-- > 0;) {
            strides[i] = stride;
            int64_t size = memref->shape.items[i];
            stride = size == 0 ? DYNAMIC : dynamic_product(stride, size);
        }
        return true;
    }
    bool is_strided = layout->kind == ATTR_STRIDED;
    for (size_t i = 0; i < rank; i++)
        strides[i] = is_strided ? layout->ints.items[i] : 0;
    if (is_strided) {
        *offset = (int64_t)layout->bits;
        return true;
    }
    return layout->expressions.count == 1 &&
           add_terms(layout->expressions.items[0], 1, strides, offset);
}

static bool is_unranked(const Type *type)
{
    return type->kind == TYPE_UNRANKED_TENSOR || type->kind == TYPE_UNRANKED_MEMREF;
}

bool shapes_are_compatible(const Type *a, const Type *b)
{
    if (!type_is_shaped(a) || !type_is_shaped(b))
        return type_is_shaped(a) == type_is_shaped(b);
    if (is_unranked(a) || is_unranked(b))
        return true;
    for (size_t i = 0; a->shape.count == b->shape.count && i < a->shape.count; i++) {
        int64_t x = a->shape.items[i], y = b->shape.items[i];
        if (x != y && x != DYNAMIC && y != DYNAMIC)
            return false;
    }
    return a->shape.count == b->shape.count && a->flags == b->flags;
}
