/* Attributes: the constants of the IR. They are interned and never change, so
 * compare them with ==. */
#ifndef RRC_IR_ATTRS_H
#define RRC_IR_ATTRS_H

#include "ir/affine.h"
#include "ir/types.h"
#include "support/wide_int.h"

typedef enum AttrKind {
    ATTR_UNIT,
    ATTR_INTEGER,     /* type; read with attr_int() or attr_wide(). Booleans have type i1. */
    ATTR_FLOAT,       /* type, bits */
    ATTR_STRING,      /* text; type is NULL unless one was written */
    ATTR_TYPE,        /* type */
    ATTR_SYMBOL,      /* text is the outermost name; elements are the nested symbols */
    ATTR_ARRAY,       /* elements */
    ATTR_DICTIONARY,  /* entries, sorted by name */
    ATTR_DENSE_ARRAY, /* array<i32: ...>: type is the element's; ints, which for floats are bits */
    /* dense<...>: type; elements, of which a splat has one. Each is a number, a string, or for a
     * complex number an array of two. */
    ATTR_DENSE,
    ATTR_SPARSE,     /* type; elements are the indices and the values, both dense */
    ATTR_RESOURCE,   /* dense_resource<text>: type; read with attr_resource() */
    ATTR_DISTINCT,   /* elements is the one that it refers to; bits and ints set it apart */
    ATTR_AFFINE_SET, /* attr_map() gives the constraints; ints are 1 for `== 0` and 0 for `>= 0` */
    ATTR_AFFINE_MAP, /* read with attr_map() */
    ATTR_STRIDED,    /* ints are the strides; bits is the offset */
    ATTR_DIALECT,    /* def, and whichever fields suit it; an enumeration's value is in bits */
    ATTR_OPAQUE,     /* text is all that follows the `#`; type as for a string */

    ATTR_LOC_UNKNOWN,
    ATTR_LOC_FILE,     /* text; ints are line, column, last line, last column */
    ATTR_LOC_NAME,     /* text; elements is the one location that is named */
    ATTR_LOC_CALLSITE, /* elements are the callee and the caller */
    ATTR_LOC_FUSED,    /* elements; metadata, if any, is the first of entries */
} AttrKind;

/* One shape serves every kind; the comments above say which fields each uses. */
struct Attr {
    AttrKind kind;
    const Type *type;
    uint64_t bits;
    Str text; /* Interned, so `text.data` also ends in a NUL. */
    IntList ints;
    AttrList elements;
    NamedAttrList entries;
    AffineExprList expressions;
    const AttrDef *def;

    Context *context; /* Not compared when interning. */
};

/* The attribute with these fields. Lists and text are copied. */
const Attr *attr_intern(Context *context, Attr fields);

const Attr *attr_unit(Context *context);
const Attr *attr_bool(Context *context, bool value);
/* Of an integer or index type; the value wraps to it. */
const Attr *attr_integer(const Type *type, int64_t value);
const Attr *attr_wide_integer(const Type *type, WideInt value);
const Attr *attr_i32(Context *context, int32_t value);
const Attr *attr_i64(Context *context, int64_t value);
const Attr *attr_index(Context *context, int64_t value);
const Attr *attr_float(const Type *type, double value);
const Attr *attr_float_bits(const Type *type, uint64_t bits);
const Attr *attr_string(Context *context, Str text);
const Attr *attr_type(const Type *type);
const Attr *attr_symbol(Context *context, Str name);
const Attr *attr_array(Context *context, AttrList elements);
/* array<iN: ...> */
const Attr *attr_int_array(Context *context, unsigned width, IntList values);
/* Takes one scalar for each element, or one for all. */
const Attr *attr_dense(const Type *shaped, AttrList elements);
/* `scalar` itself if `type` is not shaped. */
const Attr *attr_splat(const Type *type, const Attr *scalar);
const Attr *attr_affine_map(Context *context, AffineMap map);
/* The results of `map` are compared with 0: for equality where `equalities` has a 1. */
const Attr *attr_affine_set(Context *context, AffineMap map, IntList equalities);
const Attr *attr_strided(Context *context, IntList strides, int64_t offset);
const Attr *attr_enum(Context *context, const AttrDef *def, uint64_t value);

/* An integer's low 64 bits, extended with zeros for an unsigned type and with the sign otherwise.
 * So `true` reads as -1: use attr_is_true(). */
int64_t attr_int(const Attr *integer);
WideInt attr_wide(const Attr *integer);
/* An integer, or dense integers, in another type of the same shape. An unsigned number or a boolean
 * is extended with zeros. */
const Attr *attr_resized(const Attr *integers, const Type *type);
/* False for NULL. */
bool attr_is_true(const Attr *boolean);
double attr_double(const Attr *number);
AffineMap attr_map(const Attr *map);
const Attr *attr_dense_element(const Attr *dense, size_t index);
/* The element of a splat, NULL for other dense data, and any other attribute itself. */
const Attr *attr_scalar(const Attr *attr);
/* Whether it is a splat in which no bit is set. */
bool attr_is_all_zeros(const Attr *attr);

/* The data of a resource, as a string of hexadecimal digits; NULL if its file gave none. */
const Attr *attr_resource(const Attr *resource);
/* Gives the data to every resource with the text and bits of this one. */
void attr_set_resource(const Attr *resource, const Attr *data);

/* Whether it gives the elements of a shaped type. */
static inline bool attr_is_elements(const Attr *attr)
{
    return attr->kind == ATTR_DENSE || attr->kind == ATTR_SPARSE || attr->kind == ATTR_RESOURCE;
}

static inline bool attr_is_location(const Attr *attr)
{
    return attr->kind >= ATTR_LOC_UNKNOWN;
}

/* Entries may come in any order. One whose value is NULL is left out; of two with one name, the
 * later wins. */
const Attr *attr_dictionary(Context *context, NamedAttrList entries);
/* NULL if absent. */
const Attr *dictionary_get(const Attr *dictionary, const char *name);
/* A NULL value removes the entry. */
const Attr *dictionary_with(const Attr *dictionary, const char *name, const Attr *value);
const Attr *dictionary_merge(const Attr *dictionary, NamedAttrList changes);

/* As printed, for messages. The context owns the string. */
const char *attr_text(const Attr *attr);

#endif
