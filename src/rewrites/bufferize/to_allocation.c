/* Gives one op's result a buffer of its own, ahead of the bufferization of everything else. */
#include "rewrites/bufferize/to_allocation.h"

#include "dialect/bufferization/bufferization.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"
#include "dialect/vector/vector.h"
#include "ir/fold.h"
#include "ir/interfaces/result_sizes.h"
#include "rewrites/bufferize/plan.h"
#include "rewrites/linalg/linalg_rewrites.h"

/* ---- The buffer ---- */

static Value *build_buffer_for(Rewriter *rw, Value *tensor, const AllocationOptions *options)
{
    ValueVec sizes = {0};
    for (size_t dim = 0; dim < tensor->type->shape.count; dim++)
        if (tensor->type->shape.items[dim] == DYNAMIC)
            vec_push(&sizes, has_result_sizes(tensor)
                                 ? build_mixed(rw, build_result_size(rw, tensor, dim))
                                 : build_shaped_dim(rw, tensor, dim));
    const Type *type = dense_buffer_type(tensor->type, options->memory_space);
    Value *buffer = build_allocation(rw, options->allocation, type, VALUES_IN(sizes), 0);
    vec_free(&sizes);
    if (options->frees && options->allocation == MEMREF_ALLOC) {
        Rewriter at_end = *rw;
        at_end.before = block_terminator(rw->block);
        build_dealloc(&at_end, buffer);
    }
    return buffer;
}

static void build_copy_into(Rewriter *rw, Value *tensor, Value *buffer, const OpDef *copy)
{
    const Attr *unit = attr_unit(rw->context);
    if (copy == BUFFERIZATION_MATERIALIZE) {
        build_op(rw, copy, .operands = VALUES(tensor, buffer), .attrs = ATTRS({"writable", unit}));
        return;
    }
    Value *source = build_to_buffer(rw, strided_buffer_type(tensor->type, NULL), tensor);
    rewriter_set_attr(rw, value_op(source), "read_only", unit);
    if (copy == LINALG_COPY)
        build_linalg_copy(rw, source, buffer);
    else
        build_buffer_copy(rw, source, buffer);
}

/* The tensor is the only way to its buffer, so it may be updated in place. */
static Value *as_sole_owner(Rewriter *rw, Value *tensor)
{
    rewriter_set_attr(rw, value_op(tensor), "restrict", attr_unit(rw->context));
    rewriter_set_attr(rw, value_op(tensor), "writable", attr_unit(rw->context));
    return tensor;
}

/* ---- Ops that make a new tensor ---- */

static void fill_with_padding(Rewriter *rw, const Op *pad, Value *buffer)
{
    if (pad_uniform_value(pad)) {
        build_fill(rw, build_padding_value(rw, pad), buffer);
        return;
    }
    Rewriter inner = *rw;
    rewriter_at_end(&inner, op_body(build_linalg_map(rw, NO_VALUES, buffer), 0));
    move_body_into_map(&inner, op_body(pad, 0));
}

static Value *allocate_new_tensor(Rewriter *rw, Op *op, const AllocationOptions *options)
{
    Value *buffer = build_buffer_for(rw, op_result(op, 0), options);
    if (op_is(op, TENSOR_PAD)) {
        Value *source = op_operand(op, 0);
        if (!mixed_list_is_all(pad_low(op), 0) || !mixed_list_is_all(pad_high(op), 0))
            fill_with_padding(rw, op, buffer);
        Slice slice = build_whole_slice(rw, source);
        slice.offsets = pad_low(op);
        Value *part = build_subview(rw, buffer, slice, static_shape(rw->context, slice.sizes));
        build_copy_into(rw, source, part, options->copy);
    } else if (op_named_operand(op, "copy")) {
        build_copy_into(rw, op_named_operand(op, "copy"), buffer, options->copy);
    }
    replace_with(rw, op, as_sole_owner(rw, build_to_tensor(rw, op_result_type(op), buffer)));
    return buffer;
}

/* ---- Ops that update a tensor ---- */

static bool has_defined_elements(const Value *tensor)
{
    const Op *op = value_op(tensor);
    return !op_is(op, TENSOR_EMPTY) &&
           !(op_is(op, BUFFERIZATION_ALLOC_TENSOR) && !op_named_operand(op, "copy"));
}

static bool holds_tensor_ops(const Op *op)
{
    FOR_EACH_NESTED_OP (inner, op)
        for (size_t i = 0; inner != op && i < inner->result_count; i++)
            if (type_is_tensor(op_result(inner, i)->type))
                return true;
    return false;
}

static const BufferizeOptions lone_op_options = {.unknown_layout = LAYOUT_STRIDED};

/* Whether it can be bufferized while the ops around it and in it are not. */
static bool is_bufferizable_alone(const Op *op)
{
    Bufferizer bufferizer = {.options = &lone_op_options};
    const Bufferizable *methods = bufferizable_of(&bufferizer, op);
    return methods && methods->rewrite && (op->region_count == 0 || op_is_structured(op)) &&
           !holds_tensor_ops(op);
}

static void bufferize_alone(Rewriter *rw, Op *op, Value *buffer)
{
    Plan plan = {0};
    Bufferizer bufferizer = {.rw = rw, .options = &lone_op_options, .plan = &plan};
    bufferizable_of(&bufferizer, op)->rewrite(&bufferizer, op);
    arena_free(&bufferizer.arena);
    for (Use *use = buffer->first_use, *next; use; use = next) {
        next = use->next;
        if (op_is(use->op, BUFFERIZATION_TO_TENSOR) && op_has_uses(use->op))
            as_sole_owner(rw, op_result(use->op, 0));
        else if (op_is(use->op, BUFFERIZATION_TO_TENSOR))
            rewriter_erase_op(rw, use->op);
    }
}

static Value *allocate_destination(Rewriter *rw, Op *op, const AllocationOptions *options)
{
    const Use *init = tied_init(op_result(op, 0));
    Value *buffer = build_buffer_for(rw, init->value, options);
    if (has_defined_elements(init->value))
        build_copy_into(rw, init->value, buffer, options->copy);
    Value *tensor = as_sole_owner(rw, build_to_tensor(rw, init->value->type, buffer));
    rewriter_set_operand(rw, op, use_index(init), tensor);
    if (!options->is_destination_only)
        bufferize_alone(rw, op, buffer);
    return buffer;
}

/* NULL, or what the op lacks. */
static const char *find_obstacle(const Op *op, const AllocationOptions *options)
{
    if (op->result_count != 1 || op_result_type(op)->kind != TYPE_TENSOR)
        return "this has to yield one ranked tensor";
    if (options->allocation == MEMREF_ALLOCA && !block_has_stack(op->block))
        return "there is no stack outside a function";
    if (op_is(op, BUFFERIZATION_ALLOC_TENSOR))
        return NULL;
    if (op_is(op, TENSOR_PAD) && !options->is_destination_only)
        return pad_crops(op) ? "this pads by a negative amount" : NULL;
    if (!tied_init(op_result(op, 0)))
        return "this has no destination to put into a buffer";
    return options->is_destination_only || is_bufferizable_alone(op)
               ? NULL
               : "this cannot be bufferized by itself, but `bufferize_destination_only` applies";
}

/* ---- How long the buffer has to last ---- */

/* Whether the user's results may come to lie in the buffer of this operand. */
static bool may_pass_buffer_on(const Use *use)
{
    if (op_inserts_slice(use->op))
        return use_index(use) == 1;
    return !op_is(use->op, TENSOR_PAD) && (!OP_INTERFACE(use->op, Destination) || use_is_init(use));
}

/* Whether the tensor, or one that shares its buffer, may be yielded by a block of `owner`. */
static bool may_leave(Value *tensor, const Op *owner)
{
    ValueVec pending = {0};
    Map seen = {0};
    bool leaves = false;
    for (vec_push(&pending, tensor); !leaves && pending.count != 0;) {
        const Value *alias = vec_pop(&pending);
        if (!type_is_tensor(alias->type) || !map_add(&seen, alias))
            continue;
        FOR_EACH_USE (use, alias) {
            const Op *user = insertion_anchor(use->op);
            user = op_has_trait(user, TERMINATOR) ? op_parent(user) : user;
            if (!may_pass_buffer_on(use))
                continue;
            leaves = leaves || user == owner;
            values_append(&pending, op_results(user));
            if (op_has_trait(user, LOOP_LIKE))
                values_append(&pending, block_arguments(op_body(user, 0)));
        }
    }
    vec_free(&pending);
    map_free(&seen);
    return leaves;
}

/* Changes the options so that the buffer lives as long as it is read: no dealloc if it leaves its
 * block, and no stack if a caller gets it. A function without callers keeps the dealloc, as in
 * MLIR, and drop_free_if_early() removes it later. */
static AllocationOptions lasting_options(Analysis *analysis, Op *op, AllocationOptions options)
{
    const Op *owner = op_parent(insertion_anchor(op));
    const Op *function = op_enclosing_with_trait(op, FUNCTION_LIKE);
    Value *result = op_result(masking_op(op) ? masking_op(op) : op, 0);
    bool is_on_stack = options.allocation == MEMREF_ALLOCA;
    if (!is_on_stack && !options.frees)
        return options;
    const OpVec *callers =
        function ? analysis_references(analysis, op_string_attr(function, "sym_name")) : NULL;
    bool reaches_caller = callers && callers->count != 0 && may_leave(result, function);
    if (reaches_caller)
        options.allocation = MEMREF_ALLOC;
    if (reaches_caller || (owner != function && may_leave(result, owner)))
        options.frees = false;
    return options;
}

Value *bufferize_to_allocation(LoopEditor *editor, Op *op, const AllocationOptions *options)
{
    Rewriter *rw = editor->rw;
    attach_bufferizable(rw->context);
    if (op_is(op, VECTOR_MASK) && masked_op(op))
        op = masked_op(op);
    const char *obstacle = find_obstacle(op, options);
    if (obstacle) {
        refuse(editor, op, "%s", obstacle);
        return NULL;
    }
    AllocationOptions lasting = lasting_options(editor->analysis, op, *options);
    rewriter_before(rw, insertion_anchor(op));
    return tied_init(op_result(op, 0)) ? allocate_destination(rw, op, &lasting)
                                       : allocate_new_tensor(rw, op, &lasting);
}
