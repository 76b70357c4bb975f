/* How the ops that compute on whole tensors bufferize: those of linalg, vector and arith. */
#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/linalg/linalg.h"
#include "dialect/memref/memref.h"
#include "dialect/vector/vector.h"
#include "ir/interfaces/destination.h"
#include "rewrites/bufferize/bufferizable.h"

#include <inttypes.h>

/* ---- linalg ---- */

static unsigned describe_linalg(Bufferizer *bufferizer, const Use *use, ValueVec *aliases)
{
    (void)bufferizer;
    AffineMap map = structured_map(use->op, use_index(use));
    unsigned role = affine_map_is_identity(map) ? ROLE_ELEMENTWISE : 0;
    if (!use_is_init(use))
        return role | (structured_reads(use->op, use_index(use)) ? ROLE_READS : 0);
    return role | describe_init(use, !structured_overwrites(use->op, use_index(use)), aliases);
}

const Bufferizable bufferizable_linalg = {
    describe_linalg,
    .buffer_type = tied_buffer_type,
    .rewrite = rewrite_on_buffers,
};

static unsigned describe_softmax(Bufferizer *bufferizer, const Use *use, ValueVec *aliases)
{
    (void)bufferizer;
    return use_is_init(use) ? describe_init(use, false, aliases) : ROLE_READS;
}

/* ---- vector ---- */

static bool overwrites_base(const Op *write)
{
    Transfer transfer = op_transfer(write);
    IntList shape = transfer.base->type->shape;
    if (transfer.mask || masking_op(write) || transfer_rank(&transfer) != shape.count)
        return false;
    for (size_t i = 0; i < shape.count; i++) {
        size_t dimension = (size_t)transfer_base_dimension(&transfer, i);
        if (shape.items[dimension] == DYNAMIC ||
            transfer.vector->shape.items[i] < shape.items[dimension] ||
            !value_is_int(values_at(transfer.indices, dimension), 0))
            return false;
    }
    return true;
}

static unsigned describe_vector_write(Bufferizer *bufferizer, const Use *use, ValueVec *aliases)
{
    (void)bufferizer;
    return describe_init(use, !(op_is_transfer(use->op) && overwrites_base(use->op)), aliases);
}

/* A vector.mask has the results of the op in it, so it too is built anew. */
static bool rewrite_vector_write(Bufferizer *bufferizer, Op *op)
{
    Op *mask = masking_op(op);
    if (!mask)
        return rewrite_on_buffers(bufferizer, op);
    take_buffers(bufferizer, op);
    Op *write = rebuild_with_results(bufferizer->rw, op, NO_TYPES);
    wrap_in_mask(bufferizer->rw, write, op_operand(mask, 0), NULL);
    return replace_with_buffers(bufferizer, mask, op_inits(write));
}

/* Whether the elements lie one after the other, in row-major order. */
static bool is_contiguous(const Type *memref)
{
    int64_t *strides = ARENA_ARRAY(context_arena(memref->context), int64_t, memref->shape.count);
    int64_t offset, expected = 1;
    if (!memref->layout || !memref_strides(memref, strides, &offset))
        return !memref->layout;
    for (size_t i = memref->shape.count; i-- > 0;) {
        if (memref->shape.items[i] != 1 && (strides[i] != expected || expected == DYNAMIC))
            return false;
        expected = dynamic_product(expected, memref->shape.items[i]);
    }
    return true;
}

/* The distances of a gather or a scatter count elements in a tensor, but places in memory in a
 * buffer. So a buffer with gaps is accessed through a copy that has none. */
static bool rewrite_indexed_access(Bufferizer *bufferizer, Op *op)
{
    Rewriter *rw = bufferizer->rw;
    Value *buffer = buffer_of(bufferizer, op_operand(op, 0)), *dense = buffer;
    rewriter_before(rw, insertion_anchor(op));
    if (!is_contiguous(buffer->type))
        dense = new_buffer_like(bufferizer, buffer, true);
    rewriter_set_operand(rw, op, 0, dense);
    if (op_is(op, VECTOR_GATHER))
        return true;
    rebuild_with_results(rw, op, NO_TYPES);
    if (dense != buffer)
        copy_buffer(bufferizer, dense, buffer);
    return replace_with_buffers(bufferizer, op, VALUES(buffer));
}

static void mask_receivers(const Use *use, ValueVec *receivers)
{
    if (op_is(use->op, VECTOR_YIELD))
        vec_push(receivers, op_result(op_parent(use->op), use_index(use)));
}

static unsigned describe_mask_yield(Bufferizer *bufferizer, const Use *use, ValueVec *aliases)
{
    (void)bufferizer;
    mask_receivers(use, aliases);
    return ROLE_IN_PLACE | ROLE_EQUIVALENT;
}

static bool rewrite_mask(Bufferizer *bufferizer, Op *op)
{
    if (!masked_op(op))
        rewriter_replace_op(bufferizer->rw, op, op_operands(op_body(op, 0)->last));
    return true;
}

/* ---- arith ---- */

static BufferOrigin constant_origin(Bufferizer *bufferizer, const Value *value)
{
    (void)bufferizer;
    (void)value;
    return (BufferOrigin){.is_read_only = true};
}

/* The constant globals of a symbol table that have the run's alignment, by their elements. */
static Map *constants_in(Bufferizer *bufferizer, const Op *table)
{
    Map *constants = map_get(&bufferizer->globals, table);
    if (constants)
        return constants;
    constants = ARENA_NEW(&bufferizer->arena, Map);
    map_put(&bufferizer->globals, table, constants);
    vec_push(&bufferizer->global_maps, constants);
    FOR_EACH_OP (op, op_body(table, 0))
        if (op_is(op, MEMREF_GLOBAL) && op_has_attr(op, "constant") &&
            op_has_attr(op, "initial_value") &&
            op_int_attr(op, "alignment") == bufferizer->options->alignment)
            map_put(constants, op_attr(op, "initial_value"), op);
    return constants;
}

static const char *constant_name(Bufferizer *bufferizer, const Op *table, const Type *type)
{
    Text name = {0};
    text_append(&name, "__constant_");
    for (size_t i = 0; i < type->shape.count; i++)
        text_format(&name, "%s%" PRId64, i == 0 ? "" : "x", type->shape.items[i]);
    text_format(&name, "x%s", type_text(type->element));
    const char *fresh = symbol_fresh_name(&bufferizer->symbols, table,
                                          context_intern(type->context, str(text_string(&name))));
    text_free(&name);
    return fresh;
}

/* A global's initial value has a plain tensor type. */
static const Attr *without_encoding(const Attr *elements)
{
    Attr fields = *elements;
    fields.type = type_tensor(elements->type->shape, elements->type->element);
    return elements->type->layout ? attr_intern(elements->context, fields) : elements;
}

static const Op *global_for(Bufferizer *bufferizer, const Op *constant, const Type *type)
{
    const Op *table = symbol_table_around(constant);
    const Attr *value = op_attr(constant, "value");
    Map *constants = constants_in(bufferizer, table);
    Op *global = map_get(constants, value);
    if (global && op_attr(global, "type")->type == type)
        return global;
    Rewriter rw = *bufferizer->rw;
    int64_t alignment = bufferizer->options->alignment;
    rewriter_at_start(&rw, op_body(table, 0));
    global = build_global(&rw, constant_name(bufferizer, table, type), type,
                          without_encoding(value), true);
    rewriter_set_attr(&rw, global, "alignment", alignment ? attr_i64(rw.context, alignment) : NULL);
    symbol_tables_add(&bufferizer->symbols, global);
    map_put(constants, value, global);
    return global;
}

static bool rewrite_constant(Bufferizer *bufferizer, Op *op)
{
    const Type *type = planned_buffer_type(bufferizer, op_result(op, 0));
    if (!symbol_table_around(op))
        return op_fail(op, "has no symbol table around it to hold its elements");
    const char *name = symbol_name(global_for(bufferizer, op, type));
    return replace_with_buffers(bufferizer, op,
                                VALUES(build_get_global(bufferizer->rw, name, type)));
}

const BufferizableOp bufferizable_structured_ops[] = {
    {LINALG_SOFTMAX, BUFFERIZABLE(describe_softmax, .buffer_type = tied_buffer_type,
                                  .rewrite = rewrite_on_buffers)},
    {VECTOR_TRANSFER_READ, BUFFERIZABLE(.role = ROLE_READS, .rewrite = rewrite_on_buffers)},
    {VECTOR_GATHER, BUFFERIZABLE(.role = ROLE_READS, .rewrite = rewrite_indexed_access)},
    {VECTOR_TRANSFER_WRITE, BUFFERIZABLE(describe_vector_write, .buffer_type = tied_buffer_type,
                                         .rewrite = rewrite_vector_write)},
    {VECTOR_SCATTER, BUFFERIZABLE(describe_vector_write, .buffer_type = tied_buffer_type,
                                  .rewrite = rewrite_indexed_access)},
    {VECTOR_MASK, BUFFERIZABLE(.receivers = mask_receivers, .rewrite = rewrite_mask)},
    /* It is erased with its vector.mask. */
    {VECTOR_YIELD, BUFFERIZABLE(describe_mask_yield, .receivers = mask_receivers)},
    {ARITH_CONSTANT, BUFFERIZABLE(.origin = constant_origin, .buffer_type = new_buffer_type,
                                  .rewrite = rewrite_constant)},
    {0},
};
