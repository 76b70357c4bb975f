/* An op's definition, parsed. Its strings are read once in each context, when the op is first
 * used, so that start-up costs nothing for the ops that a program never mentions. */
#ifndef RRC_IR_SCHEMA_H
#define RRC_IR_SCHEMA_H

#include "ir/dialect.h"

#define OPERAND_SEGMENTS "operandSegmentSizes"
/* An unregistered op keeps its `<{...}>` under this name, which no other attribute can have. */
#define OPAQUE_PROPERTIES ""

typedef enum Arity {
    ARITY_ONE,
    ARITY_OPTIONAL,
    ARITY_MANY,
} Arity;

typedef enum Mark {
    MARK_READ = 1 << 0,
    MARK_WRITTEN = 1 << 1,
    MARK_FREED = 1 << 2,
    MARK_ALLOCATED = 1 << 3,
    MARK_CONSUMED = 1 << 4,
    MEMORY_MARKS = MARK_READ | MARK_WRITTEN | MARK_FREED | MARK_ALLOCATED,
} Mark;

typedef enum PartKind {
    PART_OPERAND,
    PART_RESULT,
    PART_ATTR,
    PART_REGION,
    PART_SUCCESSOR,
    PART_KIND_COUNT,
} PartKind;

typedef enum Derivation {
    DERIVE_NOTHING,
    DERIVE_SAME,
    DERIVE_ELEMENT,
    DERIVE_MASK,
} Derivation;

typedef enum BlockLimit {
    ANY_BLOCKS,
    ONE_BLOCK,
    AT_MOST_ONE_BLOCK,
} BlockLimit;

typedef struct Part {
    const char *name; /* Interned. */
    PartKind kind;
    size_t position; /* Among the parts of its kind. */
    Arity arity;
    bool has_fixed_place; /* Neither it nor any earlier part is optional or variadic. */
    unsigned marks;

    const TypeConstraint *type_constraint;
    Derivation derivation;
    const struct Part *source;

    const AttrConstraint *attr_constraint;
    const Attr *default_value;

    BlockLimit block_limit;
} Part;

typedef struct PartList {
    Part *items;
    size_t count;
    size_t flexible_count; /* How many parts are optional or variadic. */
} PartList;

typedef struct Schema {
    PartList parts[PART_KIND_COUNT];
    unsigned marks;              /* Of all parts together. */
    bool has_defaults;           /* Whether any attribute has a default. */
    bool has_segments;           /* Whether the op stores OPERAND_SEGMENTS. */
    const struct Format *format; /* NULL if the definition has none. */
} Schema;

/* What a context knows about one op name. */
struct OpInfo {
    const OpDef *def; /* An unregistered op gets one that holds only its name. */
    unsigned traits;  /* Those of the definition, and those that its interfaces imply. */
    Implementations interfaces;
    Context *context;
    const Dialect *dialect; /* The dialect or extension that defines it; NULL if unregistered. */
    const Schema *schema;   /* Set before the first op of this name exists. */
};

/* Of a definition whose dialect has been added to the context. */
const OpInfo *op_info_of(Context *context, const OpDef *def);
/* False only if the context has never held such an op, and so no walk could find one. */
bool op_may_exist(const Context *context, const OpDef *def);
/* Lets a higher layer implement an interface for an op, in place of any that the op has. */
void op_attach_interface(Context *context, const OpDef *def, const Implementation *implementation);
/* NULL if no dialect has that op. */
const OpInfo *op_info_find(Context *context, Str name);
const OpInfo *op_info_unregistered(Context *context, Str name);

const Schema *schema_compile(const OpInfo *info);
const Part *schema_find(const Schema *schema, PartKind kind, Str name);
/* Whether the attribute belongs to the op's definition, rather than being discardable. */
bool schema_is_inherent(const Schema *schema, const char *name);

/* The operands, results, regions or successors of `op` that the part stands for. */
Span part_span(const Part *part, const Op *op);
/* One of the segments that lie end to end, and whose sizes an integer array gives. */
Span segment_span(const Attr *sizes, size_t position);
const Type *part_derive_type(const Part *part, const Type *source);

/* NULL if no one case has that value. */
const char *enum_keyword(const EnumDef *enumeration, uint64_t value);

bool type_satisfies(const Type *type, const TypeConstraint *constraint);
bool attr_satisfies(const Attr *attr, const AttrConstraint *constraint);
/* Whether it is of the right AttrKind, whatever its type and value. */
bool attr_has_kind_of(const Attr *attr, const AttrConstraint *constraint);

#endif
