/* The vector ops that read and write memory or tensors: their accessors, their builders, and what
 * they tell the analyses. */
#include "dialect/memref/memref.h"
#include "dialect/vector/hooks.h"

/* ---- Loads and stores ---- */

Value *build_vector_load(Rewriter *rw, const Type *type, Value *memref, Values indices)
{
    return op_result(build_access(rw, VECTOR_LOAD, VALUES(memref), indices, TYPES(type)), 0);
}

Op *build_vector_store(Rewriter *rw, Value *vector, Value *memref, Values indices)
{
    return build_access(rw, VECTOR_STORE, VALUES(vector, memref), indices, NO_TYPES);
}

static Op *build_around_indices(Rewriter *rw, const OpDef *def, Value *base, Values indices,
                                Values trailing, const Type *result)
{
    ValueVec operands = {0};
    vec_push(&operands, base);
    values_append(&operands, indices);
    values_append(&operands, trailing);
    Op *op = build_op(rw, def, .operands = VALUES_IN(operands),
                      .results = result ? TYPES(result) : NO_TYPES);
    vec_free(&operands);
    return op;
}

Op *build_masked_access(Rewriter *rw, const OpDef *def, Value *memref, Values indices, Value *mask,
                        Value *lanes)
{
    bool reads = def == VECTOR_MASKEDLOAD || def == VECTOR_EXPANDLOAD;
    return build_around_indices(rw, def, memref, indices, VALUES(mask, lanes),
                                reads ? lanes->type : NULL);
}

Op *build_indexed_access(Rewriter *rw, const OpDef *def, Value *base, Values offsets,
                         Value *distances, Value *mask, Value *lanes)
{
    const Type *updated = type_is_tensor(base->type) ? base->type : NULL;
    return build_around_indices(rw, def, base, offsets, VALUES(distances, mask, lanes),
                                def == VECTOR_GATHER ? lanes->type : updated);
}

ElementAccess vector_describe_masked(const Op *op)
{
    return (ElementAccess){0, op_named_operands(op, "indices"), .vector = accessed_lanes(op)->type,
                           .mask = op_named_operand(op, "mask")};
}

/* It accesses as many of the first elements as its mask has lanes set, whichever those are. */
ElementAccess vector_describe_packed(const Op *op)
{
    return (ElementAccess){0, op_named_operands(op, "indices"), .vector = accessed_lanes(op)->type,
                           .is_partial = true};
}

Span vector_scatter_init(const Op *op)
{
    (void)op;
    return (Span){0, 1};
}

/* ---- Transfers ---- */

bool op_is_transfer(const Op *op)
{
    return op_is(op, VECTOR_TRANSFER_READ) || op_is(op, VECTOR_TRANSFER_WRITE);
}

Transfer op_transfer(const Op *op)
{
    bool writes = op_is(op, VECTOR_TRANSFER_WRITE);
    Transfer transfer = {
        .base = op_operand(op, writes),
        .indices = op_named_operands(op, "indices"),
        .vector = writes ? op_operand(op, 0)->type : op_result_type(op),
        .value = writes ? op_operand(op, 0) : NULL,
        .padding = writes ? NULL : op_named_operand(op, "padding"),
        .mask = op_named_operand(op, "mask"),
        .map = op_attr(op, "permutation_map"),
    };
    AttrList flags = op_attr(op, "in_bounds")->elements;
    for (size_t i = 0; i < MIN(flags.count, MAX_VECTOR_RANK); i++)
        transfer.in_bounds |= (uint64_t)attr_is_true(flags.items[i]) << i;
    return transfer;
}

const Attr *in_bounds_attr(Context *context, size_t rank, uint64_t in_bounds)
{
    AttrVec flags = {0};
    for (size_t i = 0; i < rank; i++)
        vec_push(&flags, attr_bool(context, has_bit(in_bounds, i)));
    const Attr *attr = attr_array(context, LIST_OF(AttrList, flags));
    vec_free(&flags);
    return attr;
}

Op *build_transfer(Rewriter *rw, Transfer transfer)
{
    bool writes = transfer.value != NULL;
    const Type *base = transfer.base->type,
               *vector = writes ? transfer.value->type : transfer.vector;
    if (!transfer.map)
        transfer.map = default_transfer_map(base, vector);
    ValueVec operands = {0};
    values_append(&operands,
                  writes ? VALUES(transfer.value, transfer.base) : VALUES(transfer.base));
    values_append(&operands, transfer.indices);
    if (!writes)
        vec_push(&operands, transfer.padding);
    if (transfer.mask)
        vec_push(&operands, transfer.mask);
    int64_t rank = transfer.indices.count;
    NamedAttr attrs[2] = {
        {"permutation_map", transfer.map},
        {"in_bounds", in_bounds_attr(rw->context, transfer_rank(&transfer), transfer.in_bounds)}};
    Op *op = build_op(
        rw, writes ? VECTOR_TRANSFER_WRITE : VECTOR_TRANSFER_READ, .operands = VALUES_IN(operands),
        .results = writes && !type_is_tensor(base) ? NO_TYPES : TYPES(writes ? base : vector),
        .attrs = {attrs, 2},
        .segments = INTS(1, writes ? 1 : rank, writes ? rank : 1, transfer.mask != NULL));
    vec_free(&operands);
    return op;
}

size_t transfer_rank(const Transfer *transfer)
{
    return attr_map(transfer->map).results.count;
}

int64_t transfer_base_dimension(const Transfer *transfer, size_t dimension)
{
    const AffineExpr *result = attr_map(transfer->map).results.items[dimension];
    return result->kind == AFFINE_DIM ? result->value : -1;
}

bool transfer_is_minor_identity(const Transfer *transfer)
{
    AffineMap map = attr_map(transfer->map);
    for (size_t i = 0; i < map.results.count; i++)
        if (map.results.items[i]->kind != AFFINE_DIM ||
            (size_t)map.results.items[i]->value + map.results.count != map.dim_count + i)
            return false;
    return true;
}

bool transfer_is_in_bounds(const Transfer *transfer)
{
    return transfer->in_bounds == low_bits(UINT64_MAX, (unsigned)transfer_rank(transfer));
}

const Attr *default_transfer_map(const Type *base, const Type *vector)
{
    size_t rank = base->shape.count, inner = vector_rank(base->element);
    size_t count = vector_rank(vector) - inner;
    if (inner > vector_rank(vector) || count > rank)
        return NULL;
    const AffineExpr *results[MAX_VECTOR_RANK];
    for (size_t i = 0; i < count; i++)
        results[i] = affine_dim(base->context, rank - count + i);
    return attr_affine_map(base->context, (AffineMap){(uint32_t)rank, 0, {results, count}});
}

Dims transfer_mask_dimensions(AffineMap map)
{
    const AffineExpr *const *results = map.results.items;
    Dims order = {0};
    for (size_t i = 0; i < map.results.count; i++) {
        if (results[i]->kind != AFFINE_DIM)
            continue;
        size_t at = order.count++;
        for (; at > 0 && results[order.items[at - 1]]->value > results[i]->value; at--)
            order.items[at] = order.items[at - 1];
        order.items[at] = (int64_t)i;
    }
    return order;
}

const Type *transfer_mask_type(const Type *vector, AffineMap map)
{
    Dims order = transfer_mask_dimensions(map);
    return mask_type_of(order.count == 0 ? type_vector(INTS(1), vector->element)
                                         : permuted_vector(vector, LIST_OF(IntList, order)));
}

ElementAccess vector_describe_transfer(const Op *op)
{
    Transfer transfer = op_transfer(op);
    return (ElementAccess){transfer.value != NULL,
                           transfer.indices,
                           .vector = transfer.vector,
                           .permutation = transfer.map,
                           .mask = transfer.mask ? transfer.mask : enclosing_mask(op),
                           .is_partial = !transfer_is_in_bounds(&transfer),
                           .stays_in_row = true};
}

bool vector_transfer_is_speculatable(const Op *op)
{
    return type_is_tensor(op_named_operand(op, "base")->type);
}
