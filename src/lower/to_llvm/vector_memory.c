/* Loads and stores of vectors of rank 1, with and without masks.
 *
 * A masked access to adjacent elements is one of LLVM's intrinsics. Any other goes lane by lane,
 * without branches: a lane that is masked off uses a spare slot on the stack for its address. */
#include "dialect/memref/memref.h"
#include "dialect/vector/vector.h"
#include "lower/to_llvm/descriptor.h"
#include "lower/to_llvm/rules.h"

const Type *type_in_memory(const Type *vector)
{
    unsigned bits = (unsigned)llvm_size_of(vector->element) * 8;
    return bits == vector->element->width
               ? vector
               : type_with_scalar(vector, type_integer(vector->context, bits));
}

Value *resize_lanes(Rewriter *rw, Value *vector, const Type *type)
{
    if (type == vector->type)
        return vector;
    return build_cast(rw,
                      type->element->width > vector->type->element->width ? LLVM_ZEXT : LLVM_TRUNC,
                      vector, type);
}

/* The converted parts of a masked, packed or indexed access. */
typedef struct MaskedAccess {
    Value *first;  /* The address of the element that the subscripts give. */
    Value *stride; /* Of the memref's last dimension. */
    Value *mask, *lanes;
    Value *distances; /* NULL unless it is a gather or a scatter. */
    bool is_read, is_packed, has_all_lanes;
} MaskedAccess;

/* An address that only masked-off lanes use may lie outside the allocation. */
static Value *without_bounds_claim(Rewriter *rw, Value *address, const Value *base)
{
    if (address != base)
        rewriter_set_attr(rw, value_op(address), "noWrapFlags", NULL);
    return address;
}

static MaskedAccess read_masked_access(Conversion *conversion, const Op *op, Values operands)
{
    Rewriter *rw = conversion->rw;
    const Type *type = op_operand(op, 0)->type;
    size_t rank = type->shape.count;
    bool is_indexed = op_is(op, VECTOR_GATHER) || op_is(op, VECTOR_SCATTER);
    MaskedAccess access = {
        .mask = values_at(operands, operands.count - 2),
        .lanes = values_at(operands, operands.count - 1),
        .distances = is_indexed ? values_at(operands, rank + 1) : NULL,
        .is_read = op->result_count != 0,
        .is_packed = op_is(op, VECTOR_EXPANDLOAD) || op_is(op, VECTOR_COMPRESSSTORE),
    };
    access.has_all_lanes = mask_is_all(access.mask, true);
    Descriptor parts = descriptor_unpack(rw, type, values_at(operands, 0));
    Value *position = parts.offset;
    for (size_t i = 0; i < rank; i++)
        position =
            llvm_add(rw, position, llvm_multiply(rw, values_at(operands, i + 1), parts.strides[i]));
    access.first = without_bounds_claim(
        rw, llvm_element_address(rw, access.lanes->type->element, parts.aligned, position),
        parts.aligned);
    access.stride = rank == 0 ? llvm_i64(rw, 1) : parts.strides[rank - 1];
    return access;
}

/* These two return the vector that was read, or NULL after a write. */

static Value *access_at_once(Rewriter *rw, const MaskedAccess *access, int64_t alignment)
{
    const Type *stored = type_in_memory(access->lanes->type);
    Value *lanes = resize_lanes(rw, access->lanes, stored);
    NamedAttr aligned = {"alignment", attr_i32(rw->context, (int32_t)alignment)};
    if (!access->is_read) {
        build_op(rw, LLVM_MASKED_STORE, .operands = VALUES(lanes, access->first, access->mask),
                 .attrs = {&aligned, 1});
        return NULL;
    }
    const Op *load =
        build_op(rw, LLVM_MASKED_LOAD, .operands = VALUES(access->first, access->mask, lanes),
                 .results = TYPES(stored), .attrs = {&aligned, 1});
    return resize_lanes(rw, op_result(load, 0), access->lanes->type);
}

static Value *access_each_lane(Rewriter *rw, const MaskedAccess *access)
{
    const Type *element = access->lanes->type->element, *i64 = type_i64(rw->context);
    Value *spare = access->has_all_lanes ? NULL : llvm_stack_slot(rw, element, 0);
    Value *loaded = access->lanes, *selected_so_far = llvm_i64(rw, 0);
    if (spare && access->is_read)
        llvm_store(rw, llvm_zero(rw, element), spare, 0);
    for (int64_t i = 0; i < lane_count(loaded->type); i++) {
        Value *lane = llvm_i64(rw, i), *is_selected = llvm_extract_lane(rw, access->mask, lane);
        Value *distance = access->is_packed ? selected_so_far : lane;
        if (access->distances)
            distance = llvm_int_cast(rw, llvm_extract_lane(rw, access->distances, lane), i64, true);
        if (access->is_packed)
            selected_so_far = llvm_add(rw, distance, llvm_int_cast(rw, is_selected, i64, false));
        Value *address = llvm_element_address(rw, element, access->first,
                                              llvm_multiply(rw, distance, access->stride));
        address = without_bounds_claim(rw, address, access->first);
        if (spare)
            address = llvm_select(rw, is_selected, address, spare);
        if (access->is_read)
            loaded = llvm_insert_lane(rw, loaded, llvm_load(rw, element, address, 0), lane);
        else
            llvm_store(rw, llvm_extract_lane(rw, access->lanes, lane), address, 0);
    }
    if (!access->is_read)
        return NULL;
    return spare ? llvm_select(rw, access->mask, loaded, access->lanes) : loaded;
}

LOWERING_PATTERN(convert_masked_access)
{
    enum {
        MAX_ALIGNMENT = 1 << 30,
    };
    const Type *base = op_operand(op, 0)->type;
    if (base->kind != TYPE_MEMREF)
        return false;
    MaskedAccess access = read_masked_access(conversion, op, operands);
    int64_t alignment = op_has_attr(op, "alignment")
                            ? MIN(op_int_attr(op, "alignment"), MAX_ALIGNMENT)
                            : llvm_alignment_of(access.lanes->type->element);
    bool is_adjacent = !access.distances && !access.is_packed && value_is_int(access.stride, 1);
    Value *loaded = is_adjacent ? access_at_once(conversion->rw, &access, alignment)
                                : access_each_lane(conversion->rw, &access);
    conversion_replace(conversion, op, loaded ? VALUES(loaded) : NO_VALUES);
    return true;
}

/* ---- vector.type_cast ---- */

/* Whether rows of this vector, in a memref of such vectors, lie as they do in one of scalars. */
static bool lies_like_scalars(const Type *memref)
{
    const Type *vector = memref->element;
    if (vector_rank(vector) == 0)
        return true;
    int64_t length = vector->shape.items[vector->shape.count - 1];
    bool is_one_row = type_element_count(memref) == 1 && lane_count(vector) == length;
    return vector->element->width >= 8 && is_power_of_two(vector->element->width) &&
           (is_one_row || is_power_of_two((uint64_t)length));
}

LOWERING_PATTERN(convert_type_cast)
{
    Rewriter *rw = conversion->rw;
    const Type *from = op_operand(op, 0)->type, *to = op_result_type(op);
    bool keeps_rows = vector_rank(from->element) != 0 && vector_rank(to->element) != 0;
    if (!keeps_rows && !(lies_like_scalars(from) && lies_like_scalars(to)))
        return op_fail(op,
                       "cannot be compiled: the rows of its vectors are padded or packed, so its "
                       "result can only be loaded from and stored to");
    Descriptor source = descriptor_unpack(rw, from, values_at(operands, 0));
    Descriptor view = descriptor_create(rw->context, to->shape.count);
    descriptor_set_sizes(rw, &view, to->shape, NO_VALUES);
    descriptor_make_dense(rw, &view);
    view.allocated = source.allocated;
    view.aligned = source.aligned;
    view.offset = source.offset;
    return converted_to(conversion, op, descriptor_pack(rw, view));
}
