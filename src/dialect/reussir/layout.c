/* Sizes, offsets, and which types need reference counting. */
#include "dialect/reussir/types.h"

#include "ir/context.h"

enum {
    VECTOR_ALIGNMENT = 64, /* A cache line, and the widest vector. */
    SMALLEST_ALIGNED_ARRAY = 1024,
};

/* The layout facts that are cached for each record. Nested records share members, so
 * recomputing them would take exponential time. The list is stored as a type, in a spare
 * field of the record's body. */
enum {
    FACT_SIZE,
    FACT_ALIGNMENT,
    FACT_IS_TRIVIAL,
    FACT_EMPTY_CASES,
    FACT_OFFSETS, /* One for each member, and then the members in memory order. */
};

static const TypeDef facts_type = {.name = "reussir.layout"};

static Extent member_extent(const Type *record, size_t index)
{
    return type_extent(record_member_type(record, index, CAPABILITY_NONE));
}

static int64_t aligned(int64_t offset, int64_t alignment)
{
    return (int64_t)align_up((uint64_t)offset, (uint64_t)alignment);
}

/* Links come first, where the runtime looks for them. The rest goes by falling alignment. */
static int64_t placement_rank(const Type *compound, size_t index)
{
    if (record_member_is_link(compound, index))
        return (int64_t)2 * VECTOR_ALIGNMENT;
    return reussir_settings(compound->context)->keep_member_order
               ? 1
               : member_extent(compound, index).alignment;
}

static void lay_out_compound(const Type *record, size_t count, int64_t *facts)
{
    int64_t *order = facts + FACT_OFFSETS + count;
    for (int64_t rank = (int64_t)2 * VECTOR_ALIGNMENT; rank > 0; rank /= 2) {
        for (size_t i = 0; i < count; i++) {
            if (placement_rank(record, i) != rank)
                continue;
            Extent extent = member_extent(record, i);
            *order++ = (int64_t)i;
            facts[FACT_OFFSETS + i] = aligned(facts[FACT_SIZE], extent.alignment);
            facts[FACT_SIZE] = facts[FACT_OFFSETS + i] + extent.size;
        }
    }
}

static bool case_is_empty(const Type *variant, size_t tag)
{
    const Type *payload = record_case(variant, tag);
    return type_is_compound(payload) && record_body(payload).members.count == 0;
}

static void lay_out_variant(const Type *record, size_t count, int64_t *facts)
{
    int64_t header = tag_offset(record) + (tag_width(record) / 8);
    int64_t offset = aligned(header, facts[FACT_ALIGNMENT]);
    facts[FACT_ALIGNMENT] = MAX(facts[FACT_ALIGNMENT], header);
    facts[FACT_SIZE] = offset;
    for (size_t i = 0; i < count; i++) {
        facts[FACT_OFFSETS + i] = offset;
        facts[FACT_EMPTY_CASES] += case_is_empty(record, i);
        facts[FACT_SIZE] = MAX(facts[FACT_SIZE], offset + member_extent(record, i).size);
    }
}

/* Of a complete record. NULL until record_facts() has worked them out. */
static const int64_t *known_facts(const Type *record)
{
    const Type *kept = (record->name ? record->body : record)->body;
    return kept ? kept->shape.items : NULL;
}

static const int64_t *record_facts(const Type *record)
{
    static const int64_t of_incomplete[FACT_OFFSETS] = {[FACT_ALIGNMENT] = 1};
    if (!record_is_complete(record))
        return of_incomplete;
    if (known_facts(record))
        return known_facts(record);

    const Type *body = record->name ? record->body : record;
    size_t count = body->members.count;
    int64_t *facts = xcalloc(FACT_OFFSETS + (2 * count), sizeof *facts);
    facts[FACT_ALIGNMENT] = 1;
    facts[FACT_IS_TRIVIAL] = true;
    for (size_t i = 0; i < count; i++) {
        facts[FACT_ALIGNMENT] = MAX(facts[FACT_ALIGNMENT], member_extent(record, i).alignment);
        facts[FACT_IS_TRIVIAL] &= type_is_trivial(record_member_type(record, i, CAPABILITY_NONE));
    }
    if (type_is_variant(record))
        lay_out_variant(record, count, facts);
    else
        lay_out_compound(record, count, facts);
    facts[FACT_SIZE] = aligned(facts[FACT_SIZE], facts[FACT_ALIGNMENT]);
    const Type *kept =
        type_intern(record->context, (Type){.kind = TYPE_DIALECT,
                                            .def = &facts_type,
                                            .shape = {facts, FACT_OFFSETS + (2 * count)}});
    type_set_body(body, kept);
    free(facts);
    return kept->shape.items;
}

/* ---- Values ---- */

static Extent array_extent(const Type *array)
{
    Extent extent = type_extent(projected_type(array->element));
    for (size_t i = 0; i < array->shape.count && extent.size != DYNAMIC; i++) {
        if (array->shape.items[i] == DYNAMIC ||
            !checked_multiply(extent.size, array->shape.items[i], &extent.size))
            extent.size = DYNAMIC;
    }
    if (extent.size == DYNAMIC || extent.size >= SMALLEST_ALIGNED_ARRAY)
        extent.alignment = VECTOR_ALIGNMENT;
    return extent;
}

Extent type_extent(const Type *type)
{
    if (type_is(type, REUSSIR_RECORD_TYPE))
        return (Extent){record_facts(type)[FACT_SIZE], record_facts(type)[FACT_ALIGNMENT]};
    if (type_is(type, REUSSIR_ARRAY_TYPE))
        return array_extent(type);
    if (type_is(type, REUSSIR_STR_TYPE))
        return (Extent){(int64_t)2 * POINTER_BYTES, POINTER_BYTES};
    if (type->kind != TYPE_INTEGER && type->kind != TYPE_FLOAT)
        return (Extent){POINTER_BYTES, POINTER_BYTES};
    int64_t bytes = 1;
    while (bytes * 8 < type->width)
        bytes *= 2;
    return (Extent){bytes, bytes};
}

int64_t member_offset(const Type *record, size_t index)
{
    return record_facts(record)[FACT_OFFSETS + index];
}

IntList members_in_memory_order(const Type *compound)
{
    size_t count = record_body(compound).members.count;
    return (IntList){record_facts(compound) + FACT_OFFSETS + count, count};
}

static bool is_shared_variant(const Type *type)
{
    return type_is_variant(type) && record_body(type).storage == CAPABILITY_SHARED;
}

unsigned tag_width(const Type *variant)
{
    size_t cases = record_body(variant).members.count;
    return is_shared_variant(variant) || cases > 1 << 16 ? 32 : cases > 1 << 8 ? 16 : 8;
}

int64_t tag_offset(const Type *variant)
{
    return is_shared_variant(variant) ? COUNT_BYTES : 0;
}

/* ---- Boxes ---- */

int64_t payload_offset(const Type *box)
{
    const Type *payload = box->element;
    if (pointer_capability(box) != CAPABILITY_SHARED)
        return REGIONAL_HEADER_BYTES;
    if (is_shared_variant(payload))
        return 0;
    /* The extents of `?` dimensions lie just before an array's elements. */
    int64_t header = COUNT_BYTES;
    for (size_t i = 0; type_is(payload, REUSSIR_ARRAY_TYPE) && i < payload->shape.count; i++) {
        if (payload->shape.items[i] == DYNAMIC)
            header = aligned(header, POINTER_BYTES) + POINTER_BYTES;
    }
    return aligned(header, type_extent(payload).alignment);
}

int64_t field_offset(const Type *box, size_t tag, size_t index)
{
    const Type *record = box->element;
    return payload_offset(box) + (type_is_variant(record) ? member_offset(record, tag) : 0) +
           member_offset(record_case(record, tag), index);
}

Extent box_extent(const Type *box, size_t tag)
{
    const Type *payload = box->element;
    Extent extent = type_extent(payload);
    extent.alignment = MAX(extent.alignment, POINTER_BYTES);
    if (is_shared_variant(payload) && !record_body(payload).is_fixed)
        extent.size = member_offset(payload, tag) + member_extent(payload, tag).size;
    if (extent.size != DYNAMIC)
        extent.size = aligned(payload_offset(box) + extent.size, extent.alignment);
    return extent;
}

/* ---- Counting ---- */

/* An enum without any fields is never allocated, whatever the settings. So the settings do not
 * affect which types are trivial, and dumped IR compiles under any of them. */
static bool is_plain_enumeration(const Type *record)
{
    if (!is_shared_variant(record) || !record_is_complete(record))
        return false;
    /* Computing the facts of a recursive enum asks this question, so do not compute them first. */
    size_t count = record_body(record).members.count;
    for (size_t tag = 0; !known_facts(record) && tag < count; tag++) {
        if (!case_is_empty(record, tag))
            return false;
    }
    return (size_t)record_facts(record)[FACT_EMPTY_CASES] == count;
}

static bool unboxes_empty_cases(const Type *record)
{
    return !reussir_settings(record->context)->box_nullary_cases || is_plain_enumeration(record);
}

bool case_is_immediate(const Type *record, size_t tag)
{
    return is_shared_variant(record) && case_is_empty(record, tag) && unboxes_empty_cases(record);
}

bool box_may_be_immediate(const Type *box)
{
    const Type *record = box->element;
    return is_shared_variant(record) && record_facts(record)[FACT_EMPTY_CASES] > 0 &&
           unboxes_empty_cases(record);
}

bool type_is_trivial(const Type *type)
{
    if (type_is(type, REUSSIR_RC_TYPE))
        return pointer_capability(type) == CAPABILITY_FLEX || is_plain_enumeration(type->element);
    if (type_is(type, REUSSIR_NULLABLE_TYPE))
        return type_is_trivial(type->element);
    return !type_is(type, REUSSIR_RECORD_TYPE) || record_facts(type)[FACT_IS_TRIVIAL];
}

int64_t array_fixed_bytes(const Type *array)
{
    int64_t fixed = type_extent(projected_type(array->element)).size;
    if (count_dynamic(array->shape) != 0) /* Range analysis relies on memory to bound an extent. */
        fixed = MAX(fixed, 1);
    for (size_t i = 0; i < array->shape.count; i++)
        fixed *= array->shape.items[i] == DYNAMIC ? 1 : array->shape.items[i];
    return fixed;
}
