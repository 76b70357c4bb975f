/* Canonicalization of the bufferization ops. */
#include "dialect/arith/arith.h"
#include "dialect/bufferization/hooks.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "ir/interfaces/result_sizes.h"

/* ---- alloc_tensor ---- */

static bool fold_constant_sizes(Rewriter *rw, Op *op)
{
    if (op_named_operand(op, "copy"))
        return false;
    const Type *type = op_result_type(op);
    MixedList sizes = mixed_shape(type, op_named_operands(op, "dynamic_sizes"));
    if (!mixed_list_fold(rw->context, &sizes, 0))
        return false;
    ValueVec remaining = {0};
    IntList shape = mixed_list_split(rw->context, sizes, &remaining)->ints;
    Op *copy = rewriter_clone(rw, op, NULL);
    rewriter_splice_operands(rw, copy, "dynamic_sizes", VALUES_IN(remaining));
    rewriter_set_type(rw, op_result(copy, 0), type_with_shape(type, shape));
    vec_free(&remaining);
    return replace_with(rw, op, build_tensor_cast(rw, op_result(copy, 0), type));
}

static bool size_of_alloc_tensor(Rewriter *rw, Op *dim)
{
    Value *tensor = op_operand(dim, 0);
    int64_t index;
    if (!value_op_if(tensor, BUFFERIZATION_ALLOC_TENSOR) || !dimension_exists(dim) ||
        !value_constant_int(op_operand(dim, 1), &index))
        return false;
    return replace_with(rw, dim, build_mixed(rw, build_result_size(rw, tensor, (size_t)index)));
}

/* ---- to_tensor and to_buffer ---- */

/* The size of a tensor is that of its buffer, and the reverse. */
static bool size_before_conversion(Rewriter *rw, Op *dim)
{
    bool is_tensor = op_is(dim, TENSOR_DIM);
    const Op *conversion = value_op_if(op_operand(dim, 0), is_tensor ? BUFFERIZATION_TO_TENSOR
                                                                     : BUFFERIZATION_TO_BUFFER);
    return conversion &&
           replace_with(rw, dim,
                        build_value(rw, is_tensor ? MEMREF_DIM : TENSOR_DIM, op_result_type(dim),
                                    VALUES(op_operand(conversion, 0), op_operand(dim, 1))));
}

static bool is_only_loaded(const Value *buffer)
{
    FOR_EACH_USE (use, buffer)
        if (!op_is(use->op, MEMREF_LOAD) && !op_is(use->op, MEMREF_DIM))
            return false;
    return true;
}

/* After a store, the buffer no longer has the tensor's elements. */
static bool load_from_tensor(Rewriter *rw, Op *op)
{
    Value *buffer = op_result(op, 0);
    if (!op_has_attr(op, "read_only") && !is_only_loaded(buffer))
        return false;
    bool changes = false;
    for (Use *use = buffer->first_use, *next; use; use = next) {
        next = use->next;
        if (!op_is(use->op, MEMREF_LOAD))
            continue;
        rewriter_before(rw, use->op);
        changes = replace_with(
            rw, use->op, build_tensor_extract(rw, op_operand(op, 0), access_indices(use->op)));
    }
    return changes;
}

/* Casting the buffer in place of the tensor lets more ops see its static sizes. */
static bool cast_the_buffer(Rewriter *rw, Op *op)
{
    const Op *cast = value_op_if(op_operand(op, 0), TENSOR_CAST);
    const Type *type = op_result_type(op), *source = cast ? op_operand(cast, 0)->type : NULL;
    if (!cast || source->kind != TYPE_TENSOR)
        return false;
    const Type *precise = type->kind == TYPE_MEMREF ? type_with_shape(type, source->shape)
                                                    : dense_buffer_type(source, type->memory_space);
    if (!memref_cast_is_valid(precise, type))
        return false;
    Op *copy = rewriter_clone(rw, op, NULL);
    rewriter_set_operand(rw, copy, 0, op_operand(cast, 0));
    rewriter_set_type(rw, op_result(copy, 0), precise);
    return replace_with(rw, op, build_memref_cast(rw, op_result(copy, 0), type));
}

static bool skip_round_trip(Rewriter *rw, Op *op)
{
    const Op *source = value_op_if(op_operand(op, 0), BUFFERIZATION_TO_TENSOR);
    Value *buffer =
        source ? build_cast_or_clone(rw, op_result_type(op), op_operand(source, 0), 0) : NULL;
    return buffer && replace_with(rw, op, buffer);
}

/* ---- clone ---- */

static bool erase_unused_clone(Rewriter *rw, Op *op)
{
    if (op_has_uses(op))
        return false;
    rewriter_erase_op(rw, op);
    return true;
}

/* A copy of a buffer that is freed at once may as well be that buffer. */
static bool take_over_freed_source(Rewriter *rw, Op *op)
{
    enum {
        REACH = 16,
    };
    Value *source = op_operand(op, 0);
    Op *next = op->next;
    for (size_t i = 0; next && i < REACH && op_is_pure(next); i++)
        next = next->next;
    if (!op_is(next, MEMREF_DEALLOC) || op_operand(next, 0) != source ||
        (source->type != op_result_type(op) && !layout_fits(source->type, op_result_type(op))))
        return false;
    rewriter_erase_op(rw, next);
    return replace_with(rw, op, build_memref_cast(rw, source, op_result_type(op)));
}

/* ---- dealloc ---- */

static Value *allocation_under_metadata(Value *buffer)
{
    const Op *metadata = value_op_if(buffer, MEMREF_EXTRACT_METADATA);
    return metadata && value_op_if(op_operand(metadata, 0), MEMREF_ALLOC) ? op_operand(metadata, 0)
                                                                          : buffer;
}

/* Leaves each buffer once, and none whose condition is false. */
static bool tidy_freed_buffers(Rewriter *rw, Op *op)
{
    Values freed = op_named_operands(op, "memrefs"), flags = op_named_operands(op, "conditions");
    ValueVec buffers = {0}, conditions = {0};
    Map positions = {0};
    for (size_t i = 0; i < freed.count; i++) {
        Value *buffer = allocation_under_metadata(values_at(freed, i)), *flag = values_at(flags, i);
        size_t position = (size_t)map_get_int(&positions, buffer);
        if (value_is_int(flag, 0))
            continue;
        if (position == 0) {
            vec_push(&buffers, buffer);
            vec_push(&conditions, flag);
            map_put_int(&positions, buffer, (int64_t)buffers.count);
            continue;
        }
        assert(position <= conditions.count);
        Value **earlier = &conditions.items[position - 1];
        if (*earlier != flag)
            *earlier = build_binary(rw, ARITH_ORI, *earlier, flag);
    }
    bool changes = !values_equal(freed, VALUES_IN(buffers));
    if (changes) {
        rewriter_splice_operands(rw, op, "memrefs", VALUES_IN(buffers));
        rewriter_splice_operands(rw, op, "conditions", VALUES_IN(conditions));
    }
    vec_free(&buffers);
    vec_free(&conditions);
    map_free(&positions);
    return changes;
}

static bool retain_each_once(Rewriter *rw, Op *op)
{
    Values retained = op_named_operands(op, "retained");
    ValueVec unique = {0}, results = {0};
    Map positions = {0};
    for (size_t i = 0; i < retained.count; i++) {
        if (!map_has(&positions, values_at(retained, i))) {
            map_put_int(&positions, values_at(retained, i), (int64_t)unique.count);
            vec_push(&unique, values_at(retained, i));
        }
    }
    bool changes = unique.count != retained.count;
    if (changes) {
        Op *shorter = build_op(
            rw, BUFFERIZATION_DEALLOC, .operands = op_operands(op), .dictionary = op->attrs,
            .results = values_types(values_slice(op_results(op), 0, unique.count)));
        rewriter_splice_operands(rw, shorter, "retained", VALUES_IN(unique));
        for (size_t i = 0; i < retained.count; i++)
            vec_push(&results,
                     op_result(shorter, (size_t)map_get_int(&positions, values_at(retained, i))));
        rewriter_replace_op(rw, op, VALUES_IN(results));
    }
    vec_free(&unique);
    vec_free(&results);
    map_free(&positions);
    return changes;
}

static bool erase_idle_dealloc(Rewriter *rw, Op *op)
{
    if (op_named_operands(op, "memrefs").count != 0)
        return false;
    for (size_t i = 0; i < op->result_count; i++)
        rewriter_replace_uses(rw, op_result(op, i), build_bool(rw, false));
    rewriter_erase_op(rw, op);
    return true;
}

/* A buffer that is only allocated and freed need not be freed, and then is dead. */
static bool forget_unused_allocation(Rewriter *rw, Op *op)
{
    Values freed = op_named_operands(op, "memrefs");
    for (size_t i = 0; i < freed.count; i++) {
        Value *buffer = values_at(freed, i);
        if (value_op_if(buffer, MEMREF_ALLOC) && value_has_one_use(buffer) &&
            !value_is_int(op_operand(op, freed.count + i), 0)) {
            rewriter_set_operand(rw, op, freed.count + i, build_bool(rw, false));
            return true;
        }
    }
    return false;
}

const Pattern bufferization_patterns[] = {
    {BUFFERIZATION_ALLOC_TENSOR, "fold-constant-sizes", fold_constant_sizes},
    {TENSOR_DIM, "size-of-alloc-tensor", size_of_alloc_tensor},
    {TENSOR_DIM, "size-of-to-tensor", size_before_conversion},
    {MEMREF_DIM, "size-of-to-buffer", size_before_conversion},
    {BUFFERIZATION_TO_BUFFER, "load-from-tensor", load_from_tensor},
    {BUFFERIZATION_TO_BUFFER, "cast-the-buffer", cast_the_buffer},
    {BUFFERIZATION_TO_BUFFER, "skip-round-trip", skip_round_trip},
    {BUFFERIZATION_CLONE, "erase-unused-clone", erase_unused_clone},
    {BUFFERIZATION_CLONE, "take-over-freed-source", take_over_freed_source},
    {BUFFERIZATION_DEALLOC, "tidy-freed-buffers", tidy_freed_buffers},
    {BUFFERIZATION_DEALLOC, "retain-each-once", retain_each_once},
    {BUFFERIZATION_DEALLOC, "erase-idle-dealloc", erase_idle_dealloc},
    {BUFFERIZATION_DEALLOC, "forget-unused-allocation", forget_unused_allocation},
    {0},
};
