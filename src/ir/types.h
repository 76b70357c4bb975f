/* Types. They are interned and never change, so compare them with ==. */
#ifndef RRC_IR_TYPES_H
#define RRC_IR_TYPES_H

#include "ir/forward.h"
#include "support/floats.h"

/* A size, stride or offset that is known only at run time; printed as `?`. */
#define DYNAMIC INT64_MIN

/* DYNAMIC if an operand is, or if the result does not fit. */
int64_t dynamic_sum(int64_t a, int64_t b);
int64_t dynamic_product(int64_t a, int64_t b);
size_t count_dynamic(IntList numbers);

/* `index` is as wide as a pointer, and every target has 64-bit pointers. */
enum {
    INDEX_WIDTH = 64,
};

enum {
    MAX_VECTOR_RANK = 64, /* One bit for each dimension in `flags`. */
};

typedef enum TypeKind {
    TYPE_NONE,
    TYPE_INDEX,
    TYPE_INTEGER,
    TYPE_FLOAT,
    TYPE_COMPLEX,
    TYPE_TUPLE,
    TYPE_FUNCTION,
    TYPE_VECTOR,
    TYPE_TENSOR,
    TYPE_MEMREF,
    TYPE_UNRANKED_TENSOR,
    TYPE_UNRANKED_MEMREF,
    TYPE_DIALECT, /* Described by `def`. */
    TYPE_OPAQUE,  /* Of an unregistered dialect: `name` is all that follows the `!`. */
} TypeKind;

typedef enum Signedness {
    SIGNLESS,
    SIGNED,
    UNSIGNED,
} Signedness;

/* One shape serves every kind; unused fields are zero. A dialect's type keeps its parameters in
 * whichever fields suit it. */
struct Type {
    TypeKind kind;
    unsigned width; /* Integers, floats and index. */
    Signedness signedness;
    FloatFormat format;
    const Type *element;      /* Complex numbers and shaped types. */
    IntList shape;            /* Ranked shaped types. */
    TypeList members;         /* A tuple's members; a function's inputs. */
    TypeList results;         /* Functions. */
    const Attr *layout;       /* A memref's, NULL for the identity; a tensor's encoding. */
    const Attr *memory_space; /* A memref's, NULL for the default. */
    uint64_t flags;           /* A vector's scalable dimensions, one bit each. */
    const char *name;
    const Attr *parameter;
    const TypeDef *def;

    /* The fields from here on are not compared when interning. */
    Context *context;
    const Type *body; /* What a named, perhaps recursive, type stands for: see type_set_body(). */
};

/* The type with these fields. Lists and the name are copied. */
const Type *type_intern(Context *context, Type fields);
void type_set_body(const Type *named, const Type *body);

const Type *type_none(Context *context);
const Type *type_index(Context *context);
const Type *type_integer(Context *context, unsigned width); /* Signless. */
const Type *type_i32(Context *context);
const Type *type_i64(Context *context);
const Type *type_float(Context *context, FloatFormat format);
const Type *type_tuple(Context *context, TypeList members);
const Type *type_function(Context *context, TypeList inputs, TypeList results);
const Type *type_vector(IntList shape, const Type *element);
const Type *type_tensor(IntList shape, const Type *element);
/* An identity map as the layout, and 0 as the memory space, are the same as NULL. */
const Type *type_memref(IntList shape, const Type *element, const Attr *layout,
                        const Attr *memory_space);

static inline bool type_is(const Type *type, const TypeDef *def)
{
    return type->def == def;
}

static inline bool type_is_signless(const Type *type)
{
    return type->kind == TYPE_INTEGER && type->signedness == SIGNLESS;
}

static inline bool type_is_bool(const Type *type)
{
    return type_is_signless(type) && type->width == 1;
}

static inline bool type_is_integer_or_index(const Type *type)
{
    return type->kind == TYPE_INTEGER || type->kind == TYPE_INDEX;
}

static inline bool type_is_number(const Type *type)
{
    return type_is_integer_or_index(type) || type->kind == TYPE_FLOAT;
}

/* These two hold for ranked and unranked types alike. */
static inline bool type_is_tensor(const Type *type)
{
    return type->kind == TYPE_TENSOR || type->kind == TYPE_UNRANKED_TENSOR;
}

static inline bool type_is_memref(const Type *type)
{
    return type->kind == TYPE_MEMREF || type->kind == TYPE_UNRANKED_MEMREF;
}

/* Vectors, tensors and memrefs, ranked or not. */
bool type_is_shaped(const Type *type);
/* The element of a shaped type; any other type itself. */
const Type *type_scalar(const Type *type);
/* The same shape around another element; for an unshaped type, `element` itself. */
const Type *type_with_scalar(const Type *type, const Type *element);
size_t type_dynamic_dimension_count(const Type *type);
/* The product of the shape; DYNAMIC if a dimension is, or if it overflows. */
int64_t type_element_count(const Type *type);

/* A ranked memref's strides (one for each dimension) and offset, in elements; any may be DYNAMIC.
 * Fails if the layout is a map that is not a sum of scaled dimensions. */
MUST_USE bool memref_strides(const Type *memref, int64_t *strides, int64_t *offset);

/* Whether two types could have the same shape at run time. True for two unshaped types. */
bool shapes_are_compatible(const Type *a, const Type *b);

bool type_lists_equal(TypeList a, TypeList b);
bool int_lists_equal(IntList a, IntList b);

static inline bool int_list_holds(IntList list, int64_t value)
{
    for (size_t i = 0; i < list.count; i++) {
        if (list.items[i] == value)
            return true;
    }
    return false;
}

/* As printed, for messages. The context owns the string. */
const char *type_text(const Type *type);

#endif
