/* Allocation, reference counts and arrays. */
#include "dialect/reussir/exports.h"
#include "dialect/scf/scf.h"
#include "dialect/ub/ub.h"
#include "lower/to_llvm/descriptor.h"
#include "lower/to_llvm/reussir.h"

/* These must agree with the runtime: see runtime/runtime.h. */
enum {
    LARGEST_SMALL_BOX = 1024,
    LARGEST_PLAIN_BOX = 1 << 20, /* An array beyond this may well be too large. */
    ARRAY_ALIGNMENT = 64,
};

static const RuntimeFunction runtime_acquire_rigid_object = {.name =
                                                                 "__reussir_acquire_rigid_object"};
static const RuntimeFunction runtime_allocate = {
    .name = "__reussir_allocate", .allocation_alignment = POINTER_BYTES, .takes_alignment = true};
static const RuntimeFunction runtime_allocate_array = {.name = "__reussir_allocate_array",
                                                       .allocation_alignment = ARRAY_ALIGNMENT};
static const RuntimeFunction runtime_allocate_in_region = {.name = "__reussir_allocate_in_region"};
static const RuntimeFunction runtime_allocate_result = {.name = "__reussir_allocate_result"};
static const RuntimeFunction runtime_allocate_small = {.name = "__reussir_allocate_small",
                                                       .allocation_alignment = POINTER_BYTES};
static const RuntimeFunction runtime_array_bytes = {.name = "__reussir_array_bytes"};
static const RuntimeFunction runtime_count_overflow = {
    .name = "__reussir_count_overflow", .is_cold = true, .never_returns = true};
static const RuntimeFunction runtime_dealloc_unsized = {.name = "__reussir_dealloc_unsized"};
static const RuntimeFunction runtime_deallocate = {.name = "__reussir_deallocate"};
static const RuntimeFunction runtime_drop_later = {.name = "__reussir_drop_later", .is_cold = true};
static const RuntimeFunction runtime_release_rigid_object = {.name =
                                                                 "__reussir_release_rigid_object"};

static const Type *refcount_type(const Rewriter *rw)
{
    return type_integer(rw->context, 8 * COUNT_BYTES);
}

static void store_refcount(Rewriter *rw, Value *box, int64_t count)
{
    store_at(rw, llvm_int(rw, refcount_type(rw), count), box, 0);
}

static bool is_small(Extent extent)
{
    return extent.size <= LARGEST_SMALL_BOX && extent.alignment <= POINTER_BYTES;
}

static Value *allocate(Conversion *conversion, Extent extent)
{
    Rewriter *rw = conversion->rw;
    const Type *pointer = llvm_pointer_type(rw->context);
    Value *size = llvm_i64(rw, extent.size);
    if (is_small(extent))
        return call_reussir_runtime(conversion, &runtime_allocate_small, pointer, VALUES(size));
    return call_reussir_runtime(conversion, &runtime_allocate, pointer,
                                VALUES(llvm_i64(rw, extent.alignment), size));
}

static Value *is_present(Rewriter *rw, Value *pointer)
{
    return llvm_icmp(rw, CMPI_NE, pointer, llvm_zero(rw, pointer->type));
}

/* ---- Arrays ---- */

/* Where the extent of a `?` dimension is stored, relative to the array's first element. */
static int64_t extent_offset(size_t position)
{
    return -(int64_t)(position + 1) * POINTER_BYTES;
}

/* Of the words in the header of the array that `op` works on. 0 is a word's own. */
static int64_t header_alignment(const Op *op, const Type *array)
{
    return array_may_be_external(op, array) ? EXTERNAL_BOX_BIT : 0;
}

static void load_extents(Rewriter *rw, const Op *op, const Type *array, Value *payload,
                         ValueVec *extents)
{
    for (size_t i = 0; i < count_dynamic(array->shape); i++) {
        Value *address = llvm_byte_address(rw, payload, extent_offset(i));
        vec_push(extents,
                 llvm_load(rw, type_i64(rw->context), address, header_alignment(op, array)));
    }
}

/* The payload of a real box is the elements, and that of an external one points at them. LLVM folds
 * the test for a box that it has seen allocated. */
static Value *elements_in(Rewriter *rw, const Op *op, const Type *array, Value *payload)
{
    if (!array_may_be_external(op, array))
        return payload;
    Value *box = llvm_byte_address(rw, payload, -payload_offset(rc_type(array, CAPABILITY_SHARED)));
    Value *address = build_cast(rw, LLVM_PTRTOINT, box, type_i64(rw->context));
    Value *bit = build_binary(rw, LLVM_AND, address, llvm_i64(rw, EXTERNAL_BOX_BIT));
    Value *is_external = llvm_icmp(rw, CMPI_NE, bit, llvm_i64(rw, 0));
    Op *branch = build_if(rw, TYPES(payload->type), is_external, true);
    rewriter_in_body(rw, if_then(branch));
    build_yield(rw, VALUES(llvm_load(rw, payload->type, payload, EXTERNAL_BOX_BIT)));
    rewriter_in_body(rw, if_else(branch));
    build_yield(rw, VALUES(payload));
    rewriter_after(rw, branch);
    return op_result(branch, 0);
}

/* The runtime's product saturates, so that a size which overflows cannot be allocated. */
static Value *element_bytes(Conversion *conversion, const Type *array, Values extents)
{
    Value *bytes = llvm_i64(conversion->rw, array_fixed_bytes(array));
    for (size_t i = 0; i < extents.count; i++)
        bytes = call_reussir_runtime(conversion, &runtime_array_bytes, bytes->type,
                                     VALUES(bytes, values_at(extents, i)));
    return bytes;
}

static void refuse_size_above(Conversion *conversion, const Op *create, Value *size, int64_t most)
{
    Rewriter *rw = conversion->rw;
    Op *branch = build_if(rw, NO_TYPES, llvm_icmp(rw, CMPI_UGT, size, llvm_i64(rw, most)), false);
    rewriter_in_body(rw, if_then(branch));
    call_panic(conversion, create, str(ARRAY_TOO_LARGE), NO_VALUES);
    rewriter_after(rw, branch);
}

/* The runtime would refuse an impossible size too, but could not say which array has it. */
static Value *checked_bytes(Conversion *conversion, const Op *create, Values extents)
{
    for (size_t i = 0; i < extents.count; i++)
        refuse_size_above(conversion, create, values_at(extents, i), INT64_MAX);
    Value *bytes = element_bytes(conversion, op_result_type(create)->element, extents);
    if (extents.count != 0)
        refuse_size_above(conversion, create, bytes, LARGEST_ARRAY_BYTES);
    return bytes;
}

static Value *obtain_array(Conversion *conversion, const Op *op, Value *bytes)
{
    Rewriter *rw = conversion->rw;
    const Type *type = op_result_type(op), *pointer = llvm_pointer_type(rw->context);
    Extent extent = box_extent(type, 0);
    if (!op_has_attr(op, RESULT_PART_ATTR) && extent.size != DYNAMIC &&
        extent.size <= LARGEST_PLAIN_BOX)
        return allocate(conversion, extent);
    Value *header = llvm_i64(rw, payload_offset(type));
    if (!op_has_attr(op, RESULT_PART_ATTR))
        return call_reussir_runtime(conversion, &runtime_allocate_array, pointer,
                                    VALUES(header, bytes));
    return call_reussir_runtime(
        conversion, &runtime_allocate_result, pointer,
        VALUES(llvm_i64(rw, op_int_attr(op, RESULT_PART_ATTR)), header, bytes));
}

/* The box that is the result of `op`. */
static Value *allocate_array(Conversion *conversion, const Op *op, Values extents, Value *bytes)
{
    Rewriter *rw = conversion->rw;
    const Type *type = op_result_type(op);
    Value *box = obtain_array(conversion, op, bytes);
    store_refcount(rw, box, 1);
    for (size_t i = 0; i < extents.count; i++)
        llvm_store(rw, values_at(extents, i),
                   llvm_byte_address(rw, box, payload_offset(type) + extent_offset(i)),
                   header_alignment(op, type->element));
    return box;
}

LOWERING_PATTERN(lower_array_view)
{
    Rewriter *rw = conversion->rw;
    const Type *array = op_operand(op, 0)->type->element;
    Value *payload = values_at(operands, 0);
    ValueVec extents = {0};
    load_extents(rw, op, array, payload, &extents);
    Value *view = descriptor_of_dense(rw, op_result_type(op), elements_in(rw, op, array, payload),
                                      VALUES_IN(extents));
    vec_free(&extents);
    return finish_lowering(conversion, op, view);
}

LOWERING_PATTERN(lower_array_reinterpret)
{
    Rewriter *rw = conversion->rw;
    const Type *source = op_operand(op, 0)->type;
    Value *first = descriptor_address(rw, source, convert_type(conversion, source->element),
                                      values_at(operands, 0), values_drop(operands, 1));
    return finish_lowering(conversion, op,
                           descriptor_of_dense(rw, op_result(op, 0)->type, first, NO_VALUES));
}

LOWERING_PATTERN(lower_array_copy)
{
    Rewriter *rw = conversion->rw;
    const Type *type = op_result_type(op), *array = type->element;
    Value *payload = llvm_byte_address(rw, values_at(operands, 0), payload_offset(type));
    ValueVec extents = {0};
    load_extents(rw, op, array, payload, &extents);
    Value *bytes = element_bytes(conversion, array, VALUES_IN(extents));
    Value *copy = allocate_array(conversion, op, VALUES_IN(extents), bytes);
    Value *target = elements_in(rw, op, array, llvm_byte_address(rw, copy, payload_offset(type)));
    llvm_memcpy(rw, target, elements_in(rw, op, array, payload), bytes);
    vec_free(&extents);
    return finish_lowering(conversion, op, copy);
}

/* ---- Constructors ---- */

/* The converted operands under one name of the signature. */
static Values operands_named(const Op *op, Values operands, const char *name)
{
    Span span = part_span(schema_find(op->info->schema, PART_OPERAND, str(name)), op);
    return values_slice(operands, span.start, span.count);
}

static Value *allocate_in_region(Conversion *conversion, const Op *op, Value *region, Extent extent)
{
    Rewriter *rw = conversion->rw;
    const Type *record = op_result(op, 0)->type->element;
    const char *finalizer = op_string_attr(op, "vtable");
    size_t links = type_is_compound(record) ? record_body(record).links.count : 0;
    Value *size = llvm_i64(rw, extent.size);
    Value *finalize = finalizer ? llvm_address_of(rw, finalizer) : llvm_zero(rw, region->type);
    return call_reussir_runtime(conversion, &runtime_allocate_in_region, region->type,
                                VALUES(region, size, finalize, llvm_i64(rw, (int64_t)links)));
}

/* With `of_kept`, stores the tag and the fields that a reused box already holds. Without it, stores
 * the others. A hole is never stored. */
static void store_fields(Rewriter *rw, const Op *op, Values operands, Value *box, bool of_kept)
{
    const Type *type = op_result(op, 0)->type;
    int64_t tag = (int64_t)op_case_tag(op);
    if (op_is(op, REUSSIR_RC_CREATE_VARIANT) && op_has_attr(op, "skipTag") == of_kept)
        store_at(rw, llvm_int(rw, type_integer(rw->context, tag_width(type->element)), tag), box,
                 payload_offset(type) + tag_offset(type->element));
    if (!op_creates_fields(op))
        return;
    IntList kept = op_ints_attr(op, "skipFields");
    Values fields = operands_named(op, operands, "fields");
    for (size_t i = 0; i < fields.count; i++) {
        if (int_list_holds(kept, (int64_t)i) == of_kept &&
            !value_op_if(values_at(fields, i), LLVM_POISON))
            store_at(rw, values_at(fields, i), box, field_offset(type, (size_t)tag, i));
    }
}

/* Returns a box in which the reference count, and the fields whose stores may be skipped, are
 * already set. A nullable token is the memory of a released box, which still holds both. */
static Value *obtain_box(Conversion *conversion, const Op *op, Values operands, Extent extent)
{
    Rewriter *rw = conversion->rw;
    Values region = operands_named(op, operands, "region");
    Values token = operands_named(op, operands, "token");
    bool may_be_null =
        token.count > 0 && type_is(op_named_operand(op, "token")->type, REUSSIR_NULLABLE_TYPE);
    Op *branch = NULL;
    if (may_be_null) {
        Value *old = values_at(token, 0);
        branch = build_if(rw, TYPES(old->type), llvm_expect(rw, is_present(rw, old), true), true);
        rewriter_in_body(rw, if_then(branch));
        build_yield(rw, token);
        rewriter_in_body(rw, if_else(branch));
    }
    Value *box = region.count > 0 ? allocate_in_region(conversion, op, values_at(region, 0), extent)
                 : token.count > 0 && !may_be_null ? values_at(token, 0)
                                                   : allocate(conversion, extent);
    if (region.count == 0)
        store_refcount(rw, box, 1);
    store_fields(rw, op, operands, box, true);
    if (!branch)
        return box;
    build_yield(rw, VALUES(box));
    rewriter_after(rw, branch);
    return op_result(branch, 0);
}

LOWERING_PATTERN(lower_create_fields)
{
    Rewriter *rw = conversion->rw;
    const Type *type = op_result(op, 0)->type;
    int64_t tag = (int64_t)op_case_tag(op);
    Value *box = obtain_box(conversion, op, operands, box_extent(type, (size_t)tag));
    store_fields(rw, op, operands, box, false);
    return finish_lowering(conversion, op, box);
}

LOWERING_PATTERN(lower_create)
{
    Rewriter *rw = conversion->rw;
    const Type *type = op_result(op, 0)->type;
    bool is_array = type_is(type->element, REUSSIR_ARRAY_TYPE);
    if ((is_array || type_is_variant(type->element)) && op_named_operand(op, "token"))
        return op_fail(op, "cannot be lowered with a token for an array or a whole variant");
    if (is_array && op_named_operand(op, "region"))
        return op_fail(op, "cannot put an array in a region");
    if (is_array) {
        Values extents = operands_named(op, operands, "extents");
        return finish_lowering(
            conversion, op,
            allocate_array(conversion, op, extents, checked_bytes(conversion, op, extents)));
    }
    int64_t offset = payload_offset(type);
    Extent extent = {
        (int64_t)align_up((uint64_t)(offset + type_extent(type->element).size), POINTER_BYTES),
        POINTER_BYTES};
    Value *box = obtain_box(conversion, op, operands, extent);
    store_at(rw, values_at(operands, 0), box, offset);
    if (offset == 0)
        store_refcount(rw, box, 1);
    return finish_lowering(conversion, op, box);
}

/* A header in read-only memory, whose reference count of 0 is never written. */
LOWERING_PATTERN(lower_tagged)
{
    Context *context = conversion->context;
    const Attr *header = attr_dense(
        type_tensor(INTS(2), refcount_type(conversion->rw)),
        ATTR_LIST(attr_i32(context, 0), attr_i32(context, (int32_t)op_int_attr(op, "tag"))));
    return finish_lowering(conversion, op,
                           llvm_constant_address(conversion->rw, conversion->symbols, header));
}

LOWERING_PATTERN(lower_token_alloc)
{
    IntList shape = op_result(op, 0)->type->shape;
    return finish_lowering(conversion, op,
                           allocate(conversion, (Extent){shape.items[1], shape.items[0]}));
}

LOWERING_PATTERN(lower_token_free)
{
    Rewriter *rw = conversion->rw;
    const Type *token = op_operand(op, 0)->type;
    Value *memory = values_at(operands, 0);
    if (type_is(token, REUSSIR_NULLABLE_TYPE)) {
        token = token->element;
        rewriter_in_body(rw, if_then(build_if(rw, NO_TYPES, is_present(rw, memory), false)));
    }
    Extent extent = {token->shape.items[1], token->shape.items[0]};
    if (extent.size != DYNAMIC && is_small(extent))
        call_reussir_runtime(
            conversion, &runtime_deallocate, NULL,
            VALUES(memory, llvm_i64(rw, extent.alignment), llvm_i64(rw, extent.size)));
    else
        call_reussir_runtime(conversion, &runtime_dealloc_unsized, NULL, operands);
    return finish_lowering(conversion, op, NULL);
}

/* A walk may run through memory in either direction. */
LOWERING_PATTERN(lower_prefetch)
{
    enum {
        DISTANCE = 1024,
        READ = 0,
        KEEP_CLOSE = 3,
        DATA = 1
    };
    Context *context = conversion->context;
    for (int64_t offset = -DISTANCE; offset <= DISTANCE; offset += (int64_t)2 * DISTANCE) {
        Value *address = llvm_byte_address(conversion->rw, values_at(operands, 0), offset);
        /* The address lies outside the box, so it is not `inbounds`. */
        rewriter_set_attr(conversion->rw, value_op(address), "noWrapFlags", attr_i32(context, 0));
        build_op(conversion->rw, LLVM_PREFETCH, .operands = VALUES(address),
                 .attrs =
                     ATTRS({"rw", attr_i32(context, READ)}, {"hint", attr_i32(context, KEEP_CLOSE)},
                           {"cache", attr_i32(context, DATA)}));
    }
    return finish_lowering(conversion, op, NULL);
}

/* ---- Reference counts ---- */

/* A reference count that wrapped around would reach 1 while the box has other owners. The test
 * follows the addition directly, so that x86 fuses the two. */
static void panic_if_wrapped(Conversion *conversion, Value *count)
{
    Rewriter *rw = conversion->rw;
    Value *has_wrapped = llvm_icmp(rw, CMPI_EQ, count, llvm_int(rw, count->type, 0));
    Op *branch = build_if(rw, NO_TYPES, has_wrapped, false);
    rewriter_in_body(rw, if_then(branch));
    call_reussir_runtime(conversion, &runtime_count_overflow, NULL, NO_VALUES);
    rewriter_after(rw, branch);
}

LOWERING_PATTERN(lower_inc)
{
    Rewriter *rw = conversion->rw;
    const Type *type = op_operand(op, 0)->type;
    Value *box = values_at(operands, 0);
    if (pointer_capability(type) == CAPABILITY_RIGID) {
        call_reussir_runtime(conversion, &runtime_acquire_rigid_object, NULL, operands);
    } else if (!type_is_trivial(type)) {
        Value *count = load_at(rw, refcount_type(rw), box, 0);
        if (box_may_be_immediate(type)) {
            Value *is_allocated = llvm_icmp(rw, CMPI_NE, count, llvm_int(rw, count->type, 0));
            rewriter_in_body(rw, if_then(build_if(rw, NO_TYPES, is_allocated, false)));
        }
        Value *raised = build_binary(rw, LLVM_ADD, count, llvm_int(rw, count->type, 1));
        panic_if_wrapped(conversion, raised);
        store_at(rw, raised, box, 0);
    }
    return finish_lowering(conversion, op, NULL);
}

LOWERING_PATTERN(lower_dec)
{
    if (pointer_capability(op_operand(op, 0)->type) != CAPABILITY_RIGID || op->result_count > 0)
        return op_fail(op, "of a shared box must be expanded first, by 'reussir-expand-counts'");
    return finish_lowering(
        conversion, op,
        call_reussir_runtime(conversion, &runtime_release_rigid_object, NULL, operands));
}

/* Also serves `rc.is_unique`. */
LOWERING_PATTERN(lower_fetch)
{
    Rewriter *rw = conversion->rw;
    Value *count = load_at(rw, refcount_type(rw), values_at(operands, 0), 0);
    return finish_lowering(
        conversion, op,
        op_is(op, REUSSIR_RC_FETCH)
            ? llvm_int_cast(rw, count, type_integer(rw->context, INDEX_WIDTH), false)
            : llvm_icmp(rw, CMPI_EQ, count, llvm_int(rw, count->type, 1)));
}

LOWERING_PATTERN(lower_set)
{
    Rewriter *rw = conversion->rw;
    store_at(rw, llvm_int_cast(rw, values_at(operands, 1), refcount_type(rw), false),
             values_at(operands, 0), 0);
    return finish_lowering(conversion, op, NULL);
}

LOWERING_PATTERN(lower_drop_later)
{
    Value *destroy = llvm_address_of(conversion->rw, op_string_attr(op, "function"));
    return finish_lowering(conversion, op,
                           call_reussir_runtime(conversion, &runtime_drop_later, NULL,
                                                VALUES(values_at(operands, 0), destroy)));
}
