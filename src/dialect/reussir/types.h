/* The types of the reussir dialect, and how they lie in memory. */
#ifndef RRC_DIALECT_REUSSIR_TYPES_H
#define RRC_DIALECT_REUSSIR_TYPES_H

#include "ir/dialect.h"

extern const TypeDef REUSSIR_RC_TYPE[1];       /* element, and a Capability in flags */
extern const TypeDef REUSSIR_REF_TYPE[1];      /* the same */
extern const TypeDef REUSSIR_NULLABLE_TYPE[1]; /* element */
extern const TypeDef REUSSIR_HOLE_TYPE[1];     /* element */
extern const TypeDef REUSSIR_TOKEN_TYPE[1];    /* shape is the alignment and the size */
extern const TypeDef REUSSIR_RECORD_TYPE[1];   /* read with the record_ functions */
extern const TypeDef REUSSIR_CLOSURE_TYPE[1];  /* members are the inputs; results */
extern const TypeDef REUSSIR_ARRAY_TYPE[1];    /* shape, element */
extern const TypeDef REUSSIR_STR_TYPE[1];      /* flags is 1 for `local` */
extern const TypeDef REUSSIR_REGION_TYPE[1];

/* Choices that hold for a whole compilation. Make them before any pass runs. */
typedef struct ReussirSettings {
    bool keep_member_order; /* --no-pack-record-members */
    bool box_nullary_cases; /* --nullary-variant-encoding boxed */
    bool reuse_across_call; /* --reuse-across-call */
    bool system_allocator;  /* --allocator system: boxes come from malloc. */
} ReussirSettings;

ReussirSettings *reussir_settings(Context *context);

/* How a pointer may be used, or how a record is stored. */
typedef enum Capability {
    CAPABILITY_NONE,
    CAPABILITY_SHARED,
    CAPABILITY_FLEX,
    CAPABILITY_RIGID,
    CAPABILITY_FIELD,
    CAPABILITY_VALUE,
    CAPABILITY_REGIONAL,
} Capability;

const Type *rc_type(const Type *element, Capability capability);
const Type *ref_type(const Type *element, Capability capability);
const Type *nullable_type(const Type *pointer);
const Type *hole_type(const Type *element);
const Type *token_type(Context *context, int64_t alignment, int64_t size);
const Type *closure_type(Context *context, TypeList inputs, TypeList results);
const Type *array_type(IntList shape, const Type *element);
const Type *str_type(Context *context, bool is_local);
const Type *region_type(Context *context);

static inline Capability pointer_capability(const Type *pointer)
{
    return (Capability)pointer->flags;
}

/* Whether it is an rc of a `payload`. */
static inline bool type_is_box_of(const Type *type, const TypeDef *payload)
{
    return type_is(type, REUSSIR_RC_TYPE) && type_is(type->element, payload);
}

/* The memref that `array.view` gives. */
const Type *array_view_type(const Type *array);
/* The type that a value of `type` has once its region has ended. */
const Type *frozen_type(const Type *type);

/* ---- Records ---- */

typedef struct RecordBody {
    bool is_variant;
    Capability storage; /* Shared, value or regional. */
    bool is_fixed;
    TypeList members;
    IntList links; /* The positions of the `[field]` members, in order. */
} RecordBody;

const Type *record_anonymous(Context *context, RecordBody body);
/* A named record is incomplete until record_complete() gives it its body. */
const Type *record_named(Context *context, const char *name, bool is_variant);
void record_complete(const Type *named, RecordBody body);
bool record_is_complete(const Type *record);
/* An incomplete record reads as shared and empty. */
RecordBody record_body(const Type *record);
bool type_is_variant(const Type *type);
bool type_is_compound(const Type *type);
bool record_member_is_link(const Type *record, size_t index);

/* The type of the value that a member, or an array's element, holds. */
const Type *projected_type(const Type *member);
/* The same for one member of a record that is reached with the capability `through`. */
const Type *record_member_type(const Type *record, size_t index, Capability through);
/* The struct that holds the fields of a record with this tag: for a struct, itself. */
const Type *record_case(const Type *record, size_t tag);

/* Whether that case of a shared enum is `rc.tagged` rather than allocated. */
bool case_is_immediate(const Type *record, size_t tag);
bool box_may_be_immediate(const Type *box);
/* Whether a value of this type can be copied and dropped without changing a reference count. */
bool type_is_trivial(const Type *type);

/* ---- Layout ---- */

typedef struct Extent {
    int64_t size;
    int64_t alignment;
} Extent;

enum {
    POINTER_BYTES = 8,
    COUNT_BYTES = 4, /* A shared box starts with its reference count; an enum's tag follows. */
    REGIONAL_HEADER_BYTES = 32 /* The runtime's: see runtime/regions.c. */
};

/* Of a value. The size is DYNAMIC if it has none: an array with `?`. */
Extent type_extent(const Type *type);
/* The size of an array's elements, if each `?` were 1. */
int64_t array_fixed_bytes(const Type *array);
/* Making a larger array, or one with a negative extent, panics. */
#define LARGEST_ARRAY_BYTES (INT64_C(1) << 47) /* The address space of a process. */
#define ARRAY_TOO_LARGE "array is too large"
/* Where a struct's member, or the payload of any case of an enum, starts. */
int64_t member_offset(const Type *record, size_t index);
/* A struct's members, by rising offset. */
IntList members_in_memory_order(const Type *compound);
/* The width of an enum's tag in bits, and where it lies. */
unsigned tag_width(const Type *variant);
int64_t tag_offset(const Type *variant);
/* Where `rc.borrow` points, from the start of the box. */
int64_t payload_offset(const Type *box);
/* Where one field of a boxed record with that tag lies, from the start of the box. */
int64_t field_offset(const Type *box, size_t tag, size_t index);
/* Of the allocation. `tag` matters only for a shared enum, whose box fits its own case. */
Extent box_extent(const Type *box, size_t tag);

#endif
