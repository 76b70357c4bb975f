/* The memref ops that allocate, access or free memory. */
#include "dialect/memref/memref.h"
#include "dialect/cf/cf.h"
#include "dialect/reussir/exports.h"
#include "dialect/scf/scf.h"
#include "dialect/vector/vector.h"
#include "ir/elements.h"
#include "ir/symbols.h"
#include "lower/to_llvm/descriptor.h"
#include "lower/to_llvm/reussir.h"
#include "lower/to_llvm/rules.h"

enum {
    MALLOC_ALIGNMENT = 16,
    MOST_READ_ONLY_ZEROS = 1 << 16,
};

static const Type *element_of(Conversion *conversion, const Value *memref)
{
    return convert_element_type(conversion, memref->type);
}

static Value *bytes_for(Rewriter *rw, const Type *element, Value *count)
{
    return llvm_multiply(rw, count, llvm_i64(rw, llvm_size_of(element)));
}

/* ---- Allocation ---- */

static Value *misalignment(Rewriter *rw, Value *pointer, int64_t alignment, bool to_next)
{
    Value *address = build_cast(rw, LLVM_PTRTOINT, pointer, type_integer(rw->context, 64));
    if (to_next)
        address = build_binary(rw, LLVM_SUB, llvm_i64(rw, 0), address);
    return build_binary(rw, LLVM_AND, address, llvm_i64(rw, alignment - 1));
}

/* The block comes from malloc(), so that C code can free() a memref that it is given. An exported
 * function asks the runtime instead, which frees the block after a panic. */
static Value *allocate_block(Conversion *conversion, const Op *op, Value *bytes)
{
    static const RuntimeFunction runtime_try_allocate = {.name = "__reussir_try_allocate",
                                                         .allocation_alignment = MALLOC_ALIGNMENT,
                                                         .may_fail = true};
    Rewriter *rw = conversion->rw;
    const Type *pointer = llvm_pointer_type(rw->context);
    if (module_has_exports(op))
        return call_reussir_runtime(conversion, &runtime_try_allocate, pointer,
                                    VALUES(llvm_i64(rw, MALLOC_ALIGNMENT), bytes));
    return op_result(
        llvm_call_external(rw, conversion->symbols, "malloc", TYPES(pointer), VALUES(bytes)), 0);
}

static void allocate_on_heap(Conversion *conversion, const Op *op, Descriptor *parts, Value *bytes,
                             int64_t alignment)
{
    Rewriter *rw = conversion->rw;
    bool needs_slack = alignment > MALLOC_ALIGNMENT;
    if (needs_slack)
        bytes = llvm_add(rw, bytes, llvm_i64(rw, alignment));
    parts->aligned = parts->allocated = allocate_block(conversion, op, bytes);
    if (needs_slack)
        parts->aligned = llvm_element_address(rw, type_integer(rw->context, 8), parts->allocated,
                                              misalignment(rw, parts->allocated, alignment, true));
}

/* A size that overflows becomes one that malloc() refuses. */
static Value *saturated_bytes(Rewriter *rw, const Type *element, IntList shape,
                              Values dynamic_sizes, Value *count)
{
    const int64_t too_many = INT64_MAX / 2;
    int64_t room = too_many / MAX(llvm_size_of(element), 1);
    for (size_t i = 0; i < shape.count; i++) {
        if (shape.items[i] == 0)
            return llvm_i64(rw, 0);
        room /= shape.items[i] == DYNAMIC ? 1 : shape.items[i];
    }
    if (dynamic_sizes.count == 0)
        return room == 0 ? llvm_i64(rw, too_many) : bytes_for(rw, element, count);
    Value *left = llvm_i64(rw, room), *one = llvm_i64(rw, 1), *smallest = one;
    for (size_t i = 0; i < dynamic_sizes.count; i++) {
        Value *size = values_at(dynamic_sizes, i);
        left = build_binary(rw, LLVM_UDIV, left, build_binary(rw, LLVM_UMAX, size, one));
        smallest = build_binary(rw, LLVM_UMIN, smallest, size);
    }
    /* No room is left, and no size is 0. */
    Value *overflows = llvm_icmp(rw, CMPI_ULT, left, smallest);
    Value *bytes = bytes_for(rw, element, count);
    return llvm_select(rw, overflows, llvm_i64(rw, too_many), bytes);
}

static Descriptor allocate(Conversion *conversion, const Op *op, Values dynamic_sizes)
{
    Rewriter *rw = conversion->rw;
    const Type *type = op_result(op, 0)->type, *element = element_of(conversion, op_result(op, 0));
    int64_t alignment = MAX(op_int_attr(op, "alignment"), llvm_alignment_of(element));
    Descriptor parts = descriptor_create(rw->context, type->shape.count);
    descriptor_set_sizes(rw, &parts, type->shape, dynamic_sizes);
    Value *count = descriptor_make_dense(rw, &parts);
    if (op_is(op, MEMREF_ALLOCA))
        parts.aligned = parts.allocated = llvm_alloca(rw, element, count, alignment);
    else
        allocate_on_heap(conversion, op, &parts,
                         saturated_bytes(rw, element, type->shape, dynamic_sizes, count),
                         alignment);
    return parts;
}

static LOWERING_PATTERN(convert_allocation)
{
    return has_identity_layout(op_result_type(op)) &&
           converted_to(conversion, op,
                        descriptor_pack(conversion->rw, allocate(conversion, op, operands)));
}

/* The pointer `field` of a ranked or unranked memref. */
static Value *pointer_field(Rewriter *rw, const Type *memref, Value *packed, int64_t field)
{
    if (memref->kind == TYPE_MEMREF)
        return llvm_extract(rw, packed, INTS(field));
    Value *ranked = llvm_extract(rw, packed, INTS(1));
    return llvm_load(rw, ranked->type, llvm_byte_address(rw, ranked, field * (INDEX_WIDTH / 8)), 0);
}

static void release(Conversion *conversion, const Op *op, Value *packed)
{
    Value *block = pointer_field(conversion->rw, op_operand(op, 0)->type, packed, FIELD_ALLOCATED);
    llvm_call_external(conversion->rw, conversion->symbols,
                       module_has_exports(op) ? "__reussir_dealloc_unsized" : "free", NO_TYPES,
                       VALUES(block));
}

static LOWERING_PATTERN(convert_dealloc)
{
    release(conversion, op, values_at(operands, 0));
    rewriter_erase_op(conversion->rw, op);
    return true;
}

static LOWERING_PATTERN(convert_realloc)
{
    Rewriter *rw = conversion->rw;
    Descriptor old = descriptor_unpack(rw, op_operand(op, 0)->type, values_at(operands, 0));
    Descriptor fresh = allocate(conversion, op, values_drop(operands, 1));
    Value *kept = build_binary(rw, LLVM_UMIN, old.sizes[0], fresh.sizes[0]);
    llvm_memcpy(rw, fresh.aligned, old.aligned,
                bytes_for(rw, element_of(conversion, op_result(op, 0)), kept));
    release(conversion, op, values_at(operands, 0));
    return converted_to(conversion, op, descriptor_pack(rw, fresh));
}

/* Inlines a body of several blocks, as it has once its loops are lowered to branches. Returns the
 * block that follows it. */
static Block *inline_many_blocks(Rewriter *rw, Op *scope)
{
    Region *body = op_region(scope, 0);
    Block *head = scope->block, *rest = rewriter_split_block(rw, head, scope);
    FOR_EACH_BLOCK (block, body) {
        Op *exit = block->last;
        if (op_is(exit, MEMREF_ALLOCA_SCOPE_RETURN)) {
            rewriter_before(rw, exit);
            build_br(rw, rest, op_operands(exit));
            rewriter_erase_op(rw, exit);
        }
    }
    rewriter_at_end(rw, head);
    build_br(rw, body->first, NO_VALUES);
    rewriter_move_blocks(rw, body, head->region, rest);
    for (size_t i = 0; i < scope->result_count; i++)
        rewriter_add_argument(rw, rest, op_result(scope, i)->type);
    return rest;
}

static LOWERING_PATTERN(convert_alloca_scope)
{
    Rewriter *rw = conversion->rw;
    Value *mark = build_value(rw, LLVM_STACK_SAVE, llvm_pointer_type(rw->context), NO_VALUES);
    rewriter_after(rw, op);
    build_op(rw, LLVM_STACK_RESTORE, .operands = VALUES(mark));
    if (region_has_one_block(op_region(op, 0)))
        replace_op_with_block(rw, op, op_body(op, 0), NO_VALUES);
    else
        rewriter_replace_op(rw, op, block_arguments(inline_many_blocks(rw, op)));
    return true;
}

/* ---- Globals, which become flat arrays ---- */

/* MLIR's `alloca_to_global` only declares its globals: `alloca`, `alloca_0`, and so on. */
static const Attr *initial_value(const Op *global)
{
    const Attr *value = op_attr(global, "initial_value");
    Str name = str(symbol_name(global));
    int64_t number;
    bool was_alloca = str_is(name, "alloca") ||
                      (str_starts_with(name, "alloca_") && str_to_int(str_drop(name, 7), &number));
    return !value && was_alloca ? attr_unit(op_context(global)) : value;
}

static bool fail_to_expand(const Op *global, const Attr *value)
{
    if (value->kind == ATTR_SPARSE)
        return op_fail_plain(global, "a sparse constant can be compiled with at most %d numbers",
                             MAX_EXPANDED_SPARSE_ELEMENTS);
    return op_fail_plain(global, "the file has no data of the size of a '%s' for the resource '%s'",
                         type_text(value->type), value->text.data);
}

static LOWERING_PATTERN(convert_global)
{
    Rewriter *rw = conversion->rw;
    const Type *type = op_attr(op, "type")->type, *element = convert_element_type(conversion, type);
    const Attr *value = initial_value(op);
    int64_t length = type_element_count(type);
    if (value && attr_is_elements(value)) {
        const Attr *dense = attr_as_dense(value);
        if (!dense)
            return fail_to_expand(op, value);
        value = dense;
    }
    if (!has_identity_layout(type) || !llvm_is_value_type(element) ||
        llvm_size_of(llvm_array_type(element, length)) < 0)
        return false;
    int64_t alignment = MAX(op_int_attr(op, "alignment"), llvm_alignment_of(element));
    if (value && value->kind == ATTR_UNIT) {
        length *= llvm_size_of(element);
        element = type_integer(rw->context, 8);
        value = attr_splat(type_tensor(INTS(length), element), attr_integer(element, 0));
    } else if (value) {
        value = attr_resized(value, type_tensor(INTS(length), element));
    }
    /* An object file spells out read-only zeros, but only counts writable ones. */
    bool is_read_only = op_has_attr(op, "constant") &&
                        !(value && length > MOST_READ_ONLY_ZEROS && attr_is_all_zeros(value));
    Op *global = llvm_global(rw, symbol_name(op), llvm_array_type(element, length), value,
                             value && !symbol_is_public(op) ? LINKAGE_PRIVATE : LINKAGE_EXTERNAL,
                             is_read_only);
    rewriter_set_attr(rw, global, "alignment", attr_i64(rw->context, alignment));
    rewriter_erase_op(rw, op);
    symbol_tables_add(conversion->symbols, global);
    return true;
}

static LOWERING_PATTERN(convert_get_global)
{
    Value *elements = llvm_address_of(conversion->rw, op_string_attr(op, "name"));
    return converted_to(
        conversion, op,
        descriptor_of_dense(conversion->rw, op_result(op, 0)->type, elements, NO_VALUES));
}

/* ---- Accesses ---- */

/* The address of a scalar or vector load or store. `operands` are its converted ones. */
static Value *access_address(Conversion *conversion, const Op *access, Values operands)
{
    const Value *memref = access_buffer(access);
    size_t first_index = operands.count - memref->type->shape.count;
    return descriptor_address(conversion->rw, memref->type, element_of(conversion, memref),
                              values_at(operands, first_index - 1),
                              values_drop(operands, first_index));
}

/* A vector in an array of scalars is only as aligned as they are. So may be one in an array of
 * vectors, if a vector.type_cast has made that. */
static int64_t access_alignment(Conversion *conversion, const Op *access, const Type *accessed)
{
    const Type *element = element_of(conversion, access_buffer(access));
    int64_t stated = op_int_attr(access, "alignment");
    bool is_whole = accessed == element && (element->kind != TYPE_VECTOR ||
                                            !op_may_exist(conversion->context, VECTOR_TYPE_CAST));
    if (stated != 0 || is_whole)
        return stated;
    return MIN(llvm_alignment_of(type_scalar(element)), llvm_alignment_of(element));
}

static const Type *accessed_type(const Op *access, const Type *converted)
{
    return describe_access(access).vector ? type_in_memory(converted) : converted;
}

static void keep_hint(Rewriter *rw, const Op *access, Op *converted)
{
    if (attr_is_true(op_attr(access, "nontemporal")))
        rewriter_set_attr(rw, converted, "nontemporal", attr_unit(rw->context));
}

/* In a buffer from an export's caller, any byte but 0 is true, as it is for NumPy. LLVM would take
 * it to be 0 or 1, and might use it as an index that needs no check. */
LOWERING_PATTERN(convert_load)
{
    Rewriter *rw = conversion->rw;
    const Type *type = converted_result_type(conversion, op);
    bool is_any_byte = type_is_bool(type) && module_has_exports(op);
    Value *loaded =
        llvm_load(rw, is_any_byte ? type_integer(rw->context, 8) : accessed_type(op, type),
                  access_address(conversion, op, operands), access_alignment(conversion, op, type));
    keep_hint(rw, op, value_op(loaded));
    if (is_any_byte)
        loaded = llvm_icmp(rw, CMPI_NE, loaded, llvm_int(rw, loaded->type, 0));
    return converted_to(conversion, op, resize_lanes(rw, loaded, type));
}

LOWERING_PATTERN(convert_store)
{
    Value *value = values_at(operands, 0);
    value = resize_lanes(conversion->rw, value, accessed_type(op, value->type));
    Op *store = llvm_store(conversion->rw, value, access_address(conversion, op, operands),
                           access_alignment(conversion, op, value->type));
    keep_hint(conversion->rw, op, store);
    rewriter_erase_op(conversion->rw, op);
    return true;
}

static LOWERING_PATTERN(convert_prefetch)
{
    Context *context = conversion->context;
    Value *address = access_address(conversion, op, operands);
    build_op(conversion->rw, LLVM_PREFETCH, .operands = VALUES(address),
             .attrs =
                 ATTRS({"rw", attr_i32(context, attr_is_true(op_attr(op, "isWrite")))},
                       {"hint", op_attr(op, "localityHint")},
                       {"cache", attr_i32(context, attr_is_true(op_attr(op, "isDataCache")))}));
    rewriter_erase_op(conversion->rw, op);
    return true;
}

/* The value that an atomic op stores: `combine` of the old value and its operand, or else the
 * result of its region. */
static Value *build_update(Rewriter *rw, const Op *atomic, const OpDef *combine, Value *old)
{
    if (combine)
        return build_binary(rw, combine, old, op_operand(atomic, 0));
    const Block *body = op_body(atomic, 0);
    Map mapping = {0};
    map_put(&mapping, block_argument(body, 0), old);
    rewriter_clone_body(rw, body, &mapping);
    Value *updated = mapped_value(&mapping, op_operand(body->last, 0));
    map_free(&mapping);
    return updated;
}

/* A compare-and-exchange loop: it retries until no other thread has written between the read and
 * the write. */
static Value *update_by_exchange(Rewriter *rw, const Op *atomic, const OpDef *combine,
                                 Value *address)
{
    const Type *type = op_result(atomic, 0)->type, *bits = type_integer(rw->context, type->width);
    Value *first_guess = llvm_load(rw, bits, address, 0);
    Op *loop = build_while(rw, TYPES(bits), VALUES(first_guess));
    Rewriter inside = *rw;
    rewriter_at_start(&inside, while_before(loop));
    Value *guess = block_argument(inside.block, 0);
    Value *old = build_cast(&inside, LLVM_BITCAST, guess, type);
    Value *updated =
        build_cast(&inside, LLVM_BITCAST, build_update(&inside, atomic, combine, old), bits);
    Value *outcome = build_value(&inside, LLVM_COMPARE_EXCHANGE, llvm_exchange_type(bits),
                                 VALUES(address, guess, updated));
    Value *found = llvm_extract(&inside, outcome, INTS(0));
    build_condition(&inside, llvm_icmp(&inside, CMPI_NE, found, guess), VALUES(found));
    rewriter_at_start(&inside, while_after(loop));
    build_yield(&inside, block_arguments(inside.block));
    return build_cast(rw, LLVM_BITCAST, op_result(loop, 0), type);
}

static LOWERING_PATTERN(convert_generic_atomic)
{
    Value *address = access_address(conversion, op, operands);
    return converted_to(conversion, op, update_by_exchange(conversion->rw, op, NULL, address));
}

static LOWERING_PATTERN(convert_atomic)
{
    static const struct {
        AtomicOp instruction;
        const OpDef *combine; /* Where LLVM has no instruction. */
    } kinds[] = {
        [ATOMIC_ADDF] = {.instruction = RMW_FADD},
        [ATOMIC_ADDI] = {.instruction = RMW_ADD},
        [ATOMIC_ANDI] = {.instruction = RMW_AND},
        [ATOMIC_ASSIGN] = {.instruction = RMW_XCHG},
        [ATOMIC_MAXNUMF] = {.instruction = RMW_FMAX},
        [ATOMIC_MINNUMF] = {.instruction = RMW_FMIN},
        [ATOMIC_MAXS] = {.instruction = RMW_MAX},
        [ATOMIC_MINS] = {.instruction = RMW_MIN},
        [ATOMIC_MAXU] = {.instruction = RMW_UMAX},
        [ATOMIC_MINU] = {.instruction = RMW_UMIN},
        [ATOMIC_ORI] = {.instruction = RMW_OR},
        [ATOMIC_XORI] = {.instruction = RMW_XOR},
        [ATOMIC_MULF] = {.combine = LLVM_FMUL},
        [ATOMIC_MULI] = {.combine = LLVM_MUL},
        [ATOMIC_MAXIMUMF] = {.combine = LLVM_MAXIMUM},
        [ATOMIC_MINIMUMF] = {.combine = LLVM_MINIMUM},
    };
    Rewriter *rw = conversion->rw;
    int64_t kind = op_int_attr(op, "kind");
    Value *operand = values_at(operands, 0), *address = access_address(conversion, op, operands);
    if (kinds[kind].combine)
        return converted_to(conversion, op,
                            update_by_exchange(rw, op, kinds[kind].combine, address));
    Op *update = build_op(
        rw, LLVM_ATOMIC_RMW, .operands = VALUES(address, operand), .results = TYPES(operand->type),
        .attrs = ATTRS({"bin_op", attr_i64(rw->context, kinds[kind].instruction)},
                       {"ordering", attr_i64(rw->context, ORDERING_ACQUIRE_RELEASE)}));
    return converted_to(conversion, op, op_result(update, 0));
}

/* The conversion driver lowers the new loops later. */
static void copy_by_loops(Rewriter rw, Value *source, Value *target)
{
    ValueVec indices = {0};
    Value *zero = build_index(&rw, 0), *one = build_index(&rw, 1);
    for (size_t i = 0; i < source->type->shape.count; i++) {
        Op *loop =
            build_for(&rw, zero, build_mixed(&rw, build_size(&rw, source, i)), one, NO_VALUES);
        vec_push(&indices, for_induction(loop));
        rewriter_in_body(&rw, for_body(loop));
    }
    build_store(&rw, build_load(&rw, source, VALUES_IN(indices)), target, VALUES_IN(indices));
    vec_free(&indices);
}

static void copy_at_run_time(Conversion *conversion, const Op *op, Values operands)
{
    Rewriter *rw = conversion->rw;
    Value *rank = NULL, *descriptors[2];
    for (size_t i = 0; i < COUNT_OF(descriptors); i++) {
        const Type *type = op_operand(op, i)->type;
        Value *packed = values_at(operands, i);
        if (type->kind == TYPE_MEMREF) {
            rank = llvm_i64(rw, (int64_t)type->shape.count);
            descriptors[i] = llvm_stack_slot(rw, packed->type, 0);
            llvm_store(rw, packed, descriptors[i], 0);
        } else {
            rank = llvm_extract(rw, packed, INTS(0));
            descriptors[i] = llvm_extract(rw, packed, INTS(1));
        }
    }
    Value *bytes = llvm_i64(rw, llvm_size_of(element_of(conversion, op_operand(op, 0))));
    llvm_call_external(rw, conversion->symbols, "__reussir_copy_unranked", NO_TYPES,
                       VALUES(bytes, rank, descriptors[0], descriptors[1]));
}

static LOWERING_PATTERN(convert_copy)
{
    Rewriter *rw = conversion->rw;
    Value *source = op_operand(op, 0), *target = op_operand(op, 1);
    if (source->type->kind != TYPE_MEMREF || target->type->kind != TYPE_MEMREF ||
        (vector_rank(source->type->element) > 1 &&
         (source->type->layout || target->type->layout))) {
        copy_at_run_time(conversion, op, operands);
    } else if (source->type->layout || target->type->layout) {
        copy_by_loops(*rw, source, target);
    } else {
        Descriptor from = descriptor_unpack(rw, source->type, values_at(operands, 0));
        Value *bytes =
            bytes_for(rw, element_of(conversion, source), descriptor_make_dense(rw, &from));
        Value *to = llvm_extract(rw, values_at(operands, 1), INTS(FIELD_ALIGNED));
        /* The two may be one buffer. LLVM makes this a memcpy where it sees that they are not. */
        build_op(rw, LLVM_MEMMOVE, .operands = VALUES(to, from.aligned, bytes),
                 .attrs = ATTRS({"isVolatile", attr_bool(rw->context, false)}));
    }
    rewriter_erase_op(rw, op);
    return true;
}

/* ---- Queries and assumptions ---- */

static LOWERING_PATTERN(convert_dim)
{
    Rewriter *rw = conversion->rw;
    const Type *type = op_operand(op, 0)->type;
    Value *packed = values_at(operands, 0), *index = values_at(operands, 1);
    if (type->kind == TYPE_UNRANKED_MEMREF) {
        Value *field = llvm_add(rw, index, llvm_i64(rw, FIELD_SIZES));
        Value *address =
            llvm_element_address(rw, index->type, llvm_extract(rw, packed, INTS(1)), field);
        return converted_to(conversion, op, llvm_load(rw, index->type, address, 0));
    }
    Descriptor parts = descriptor_unpack(rw, type, packed);
    Value *size = parts.sizes[0];
    for (int64_t i = 1, known; i < (int64_t)parts.rank; i++) {
        if (!value_constant_int(index, &known))
            size = llvm_select(rw, llvm_icmp(rw, CMPI_EQ, index, llvm_i64(rw, i)), parts.sizes[i],
                               size);
        else if (known == i)
            size = parts.sizes[i];
    }
    return converted_to(conversion, op, size);
}

static LOWERING_PATTERN(convert_rank)
{
    const Type *type = op_operand(op, 0)->type;
    return converted_to(conversion, op,
                        type->kind == TYPE_MEMREF
                            ? llvm_i64(conversion->rw, (int64_t)type->shape.count)
                            : llvm_extract(conversion->rw, values_at(operands, 0), INTS(0)));
}

static LOWERING_PATTERN(convert_extract_pointer)
{
    Rewriter *rw = conversion->rw;
    Value *pointer =
        pointer_field(rw, op_operand(op, 0)->type, values_at(operands, 0), FIELD_ALIGNED);
    return converted_to(
        conversion, op,
        build_cast(rw, LLVM_PTRTOINT, pointer, converted_result_type(conversion, op)));
}

static LOWERING_PATTERN(convert_assume_alignment)
{
    Rewriter *rw = conversion->rw;
    const Value *memref = op_operand(op, 0);
    Value *first = descriptor_address(rw, memref->type, element_of(conversion, memref),
                                      values_at(operands, 0), NO_VALUES);
    Value *excess = misalignment(rw, first, op_int_attr(op, "alignment"), false);
    Value *is_aligned = llvm_icmp(rw, CMPI_EQ, excess, llvm_i64(rw, 0));
    build_op(rw, LLVM_ASSUME, .operands = VALUES(is_aligned));
    return convert_to_operands(conversion, op, operands, data);
}

/* LLVM's `separate_storage` says that two whole allocations are distinct. The op alone claims less,
 * so the assumption is emitted only if the op is marked for it. */
static LOWERING_PATTERN(convert_distinct_objects)
{
    Rewriter *rw = conversion->rw;
    if (op_has_attr(op, SEPARATE_STORAGE_ATTR) && operands.count == 2) {
        Value *always = llvm_int(rw, type_integer(rw->context, 1), 1), *pointers[2];
        for (size_t i = 0; i < COUNT_OF(pointers); i++)
            pointers[i] =
                pointer_field(rw, op_operand(op, i)->type, values_at(operands, i), FIELD_ALIGNED);
        build_op(rw, LLVM_ASSUME, .operands = VALUES(always, pointers[0], pointers[1]));
    }
    return convert_to_operands(conversion, op, operands, data);
}

static const ConversionPattern patterns[] = {
    {MEMREF_ALLOC, convert_allocation, NULL},
    {MEMREF_ALLOCA, convert_allocation, NULL},
    {MEMREF_REALLOC, convert_realloc, NULL},
    {MEMREF_DEALLOC, convert_dealloc, NULL},
    {MEMREF_ALLOCA_SCOPE, convert_alloca_scope, NULL},
    {MEMREF_GLOBAL, convert_global, NULL},
    {MEMREF_GET_GLOBAL, convert_get_global, NULL},
    {MEMREF_LOAD, convert_load, NULL},
    {MEMREF_STORE, convert_store, NULL},
    {MEMREF_PREFETCH, convert_prefetch, NULL},
    {MEMREF_ATOMIC_RMW, convert_atomic, NULL},
    {MEMREF_GENERIC_ATOMIC_RMW, convert_generic_atomic, NULL},
    {MEMREF_COPY, convert_copy, NULL},
    {MEMREF_DIM, convert_dim, NULL},
    {MEMREF_RANK, convert_rank, NULL},
    {MEMREF_EXTRACT_POINTER, convert_extract_pointer, NULL},
    {MEMREF_EXTRACT_METADATA, convert_extract_metadata, NULL},
    {MEMREF_ASSUME_ALIGNMENT, convert_assume_alignment, NULL},
    {MEMREF_DISTINCT_OBJECTS, convert_distinct_objects, NULL},
    {MEMREF_MEMORY_SPACE_CAST, convert_to_operands, NULL},
    {MEMREF_CAST, convert_memref_cast, NULL},
    {MEMREF_REINTERPRET_CAST, convert_reinterpret_cast, NULL},
    {MEMREF_SUBVIEW, convert_subview, NULL},
    {MEMREF_COLLAPSE_SHAPE, convert_collapse_shape, NULL},
    {MEMREF_EXPAND_SHAPE, convert_expand_shape, NULL},
    {MEMREF_RESHAPE, convert_reshape, NULL},
    {MEMREF_TRANSPOSE, convert_transpose, NULL},
    {MEMREF_VIEW, convert_view, NULL},
    {0},
};

const ConversionRules memref_to_llvm_rules = RULES_TO_LLVM(patterns);
