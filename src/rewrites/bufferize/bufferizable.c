/* Finding an op's implementation, and the helpers that the implementations share. */
#include "dialect/bufferization/bufferization.h"
#include "dialect/func/func.h"
#include "dialect/linalg/linalg.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "dialect/vector/vector.h"
#include "ir/effects.h"
#include "ir/equivalence.h"
#include "ir/interfaces/destination.h"
#include "ir/interfaces/region_flow.h"
#include "rewrites/bufferize/plan.h"

DEFINE_INTERFACE(Bufferizable, 0);

void attach_bufferizable(Context *context)
{
    static const BufferizableOp *const tables[] = {
        bufferizable_tensor_ops, bufferizable_structured_ops, bufferizable_boundary_ops,
        bufferizable_flow_ops,   bufferizable_function_ops,
    };
    if (FIND_INTERFACE(op_info_of(context, TENSOR_EMPTY)->interfaces, Bufferizable))
        return;
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const BufferizableOp *entry = tables[i]; entry->def; entry++)
            op_attach_interface(context, entry->def, entry->implementation);
}

bool is_to_be_bufferized(const Bufferizer *bufferizer, const Op *op)
{
    const Dialect *dialect = op->info->dialect;
    AttrList wanted = bufferizer->options->dialects;
    if (dialect == &func_dialect && !bufferizer->options->crosses_functions)
        return false;
    for (size_t i = 0; dialect && i < wanted.count; i++)
        if (str_is(wanted.items[i]->text, dialect->name))
            return true;
    return wanted.count == 0;
}

const Bufferizable *bufferizable_of(const Bufferizer *bufferizer, const Op *op)
{
    const Bufferizable *attached = OP_INTERFACE(op, Bufferizable);
    if (!is_to_be_bufferized(bufferizer, op))
        return NULL;
    if (attached)
        return attached;
    if (op_is_structured(op))
        return &bufferizable_linalg;
    if (op_def(op)->successor_operands)
        return &bufferizable_branch;
    bool is_flow = op_has_region_flow(op_exits_region(op) ? op_parent(op) : op);
    return is_flow ? &bufferizable_region_flow : NULL;
}

static bool has_tensor(TypeList types)
{
    for (size_t i = 0; i < types.count; i++)
        if (type_is_tensor(types.items[i]))
            return true;
    return false;
}

bool signature_has_tensor(const Type *signature)
{
    return has_tensor(signature->members) || has_tensor(signature->results);
}

/* ---- Describing ---- */

unsigned describe_view(Bufferizer *bufferizer, const Use *use, ValueVec *aliases)
{
    if (use_index(use) != 0)
        return ROLE_READS;
    vec_push(aliases, op_result(use->op, 0));
    return bufferizable_of(bufferizer, use->op)->role;
}

unsigned describe_init(const Use *init, bool is_read, ValueVec *aliases)
{
    if (tied_result(init))
        vec_push(aliases, tied_result(init));
    return ROLE_WRITES | ROLE_EQUIVALENT | (is_read ? ROLE_READS : 0);
}

const Type *tied_buffer_type(Bufferizer *bufferizer, const Value *result)
{
    return operand_buffer_type(bufferizer, tied_init(result));
}

static bool lists_are_alike(MixedList a, MixedList b)
{
    for (size_t i = 0; a.count == b.count && i < a.count; i++) {
        const Value *first = a.items[i].value, *second = b.items[i].value;
        if (!mixed_equal(a.items[i], b.items[i]) &&
            !(first && second && values_equivalent(first, second)))
            return false;
    }
    return a.count == b.count;
}

/* For a transfer, the box that a read keeps to or that a write fills. It has rank 0 if there is no
 * such box. */
static Slice addressed_slice(const Op *op)
{
    if (!op_is_transfer(op))
        return op_slice(op);
    Transfer transfer = op_transfer(op);
    const Type *base = transfer.base->type;
    if ((transfer.value && (transfer.mask || masking_op(op))) || transfer.vector->flags != 0 ||
        base->element != transfer.vector->element)
        return (Slice){0};
    Mixed *sizes = ARENA_ARRAY(context_arena(op_context(op)), Mixed, base->shape.count);
    for (size_t i = 0; i < base->shape.count; i++)
        sizes[i] = mixed_int(1);
    for (size_t i = 0; i < transfer_rank(&transfer); i++) {
        int64_t dimension = transfer_base_dimension(&transfer, i);
        if (dimension >= 0)
            sizes[dimension] = mixed_int(transfer.vector->shape.items[i]);
    }
    Slice slice = slice_at_origin(op_context(op), (MixedList){sizes, base->shape.count});
    slice.offsets = mixed_list_of(transfer.indices);
    return slice;
}

bool have_same_slice(const Op *a, const Op *b)
{
    Slice first = addressed_slice(a), second = addressed_slice(b);
    return lists_are_alike(first.offsets, second.offsets) &&
           lists_are_alike(first.sizes, second.sizes) &&
           lists_are_alike(first.strides, second.strides);
}

/* ---- Rewriting ---- */

Op *insertion_anchor(Op *op)
{
    Op *parent = op_parent(op);
    return op_is(parent, VECTOR_MASK) || op_is(parent, SCF_IN_PARALLEL) ? parent : op;
}

Value *buffer_of(Bufferizer *bufferizer, Value *tensor)
{
    const Op *conversion = value_op_if(tensor, BUFFERIZATION_TO_TENSOR);
    if (conversion)
        return op_operand(conversion, 0);
    const BufferizeOptions *options = bufferizer->options;
    Rewriter rw = *bufferizer->rw;
    rewriter_after_definition(&rw, tensor);
    return build_to_buffer(&rw, buffer_type_for(options, tensor->type, options->unknown_layout),
                           tensor);
}

void take_buffers(Bufferizer *bufferizer, Op *op)
{
    for (size_t i = 0; i < op->operand_count; i++)
        if (type_is_tensor(op_operand(op, i)->type))
            rewriter_set_operand(bufferizer->rw, op, i, buffer_of(bufferizer, op_operand(op, i)));
}

Value *buffer_as(Bufferizer *bufferizer, const Use *use, const Type *type)
{
    Value *buffer = buffer_of(bufferizer, use->value);
    Value *fitted =
        build_cast_or_clone(bufferizer->rw, type, buffer, bufferizer->options->alignment);
    if (!fitted)
        op_fail(use->op, "cannot pass a '%s' as a '%s'", type_text(buffer->type), type_text(type));
    return fitted;
}

void copy_buffer(Bufferizer *bufferizer, Value *source, Value *target)
{
    if (bufferizer->options->copies_with_linalg && source->type->kind == TYPE_MEMREF &&
        target->type->kind == TYPE_MEMREF)
        build_linalg_copy(bufferizer->rw, source, target);
    else
        build_buffer_copy(bufferizer->rw, source, target);
}

Value *new_buffer_like(Bufferizer *bufferizer, Value *buffer, bool copies)
{
    const Type *type = dense_buffer_type(buffer->type, buffer->type->memory_space);
    Value *fresh = build_buffer_like(bufferizer->rw, type, buffer, bufferizer->options->alignment);
    if (copies)
        copy_buffer(bufferizer, buffer, fresh);
    return fresh;
}

bool replace_with_buffers(Bufferizer *bufferizer, Op *op, Values values)
{
    Rewriter *rw = bufferizer->rw;
    ValueVec results = {0};
    values_append(&results, values);
    for (size_t i = op->result_count; i-- > 0;) {
        const Value *result = op_result(op, i);
        if (!type_is_tensor(result->type))
            continue;
        const Tensor *tensor = tensor_of(bufferizer->plan, result);
        if (tensor && tensor->is_copied)
            results.items[i] =
                new_buffer_like(bufferizer, results.items[i], operand_is_live(only_source(tensor)));
        results.items[i] = build_to_tensor(rw, result->type, results.items[i]);
    }
    rewriter_replace_op(rw, op, VALUES_IN(results));
    vec_free(&results);
    return true;
}

void retype_as_buffer(Bufferizer *bufferizer, Value *value, const Type *type)
{
    Rewriter rw = *bufferizer->rw;
    rewriter_after_definition(&rw, value);
    Value *tensor = build_to_tensor(&rw, value->type, value);
    rewriter_replace_uses(&rw, value, tensor);
    rewriter_set_operand(&rw, value_op(tensor), 0, value);
    rewriter_set_type(&rw, value, type);
}

bool rewrite_on_buffers(Bufferizer *bufferizer, Op *op)
{
    take_buffers(bufferizer, op);
    if (op->result_count == 0 || op_init_positions(op).count == 0)
        return true;
    return replace_with_buffers(bufferizer, op,
                                op_inits(rebuild_with_results(bufferizer->rw, op, NO_TYPES)));
}
