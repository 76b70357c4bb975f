/* Ops that make a tensor out of nothing get a destination, and copies become ops of their own. */
#include "dialect/bufferization/bufferization.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"
#include "ir/interfaces/result_sizes.h"
#include "rewrites/linalg/legality.h"
#include "rewrites/linalg/linalg_rewrites.h"
#include "rewrites/linalg/restructure.h"

static Value *build_insertions(Rewriter *rw, const Op *from_elements)
{
    const Type *type = op_result_type(from_elements);
    Value *tensor = build_value(rw, TENSOR_EMPTY, type, NO_VALUES);
    Arena *arena = context_arena(rw->context);
    Value **constants = ARENA_ARRAY(arena, Value *, from_elements->operand_count);
    Value **subscripts = ARENA_ARRAY(arena, Value *, type->shape.count);
    for (size_t d = 0; d < type->shape.count && from_elements->operand_count != 0; d++)
        for (int64_t i = 0; i < type->shape.items[d]; i++)
            constants[i] = constants[i] ? constants[i] : build_index(rw, i);
    for (size_t i = 0; i < from_elements->operand_count; i++) {
        for (size_t d = type->shape.count, rest = i; d-- > 0; rest /= (size_t)type->shape.items[d])
            subscripts[d] = constants[rest % (size_t)type->shape.items[d]];
        tensor = build_tensor_insert(rw, op_operand(from_elements, i), tensor,
                                     values_of(subscripts, type->shape.count));
    }
    return tensor;
}

/* Fills `init` with what a body yields for each element's subscripts. */
static Value *build_tabulation(Rewriter *rw, const Block *body, Value *init)
{
    size_t rank = init->type->shape.count;
    const Attr *identity = attr_affine_map(rw->context, affine_identity_map(rw->context, rank));
    Op *generic = build_generic(rw, NO_VALUES, VALUES(init), (AttrList){&identity, 1},
                                parallel_iterators(rw->context, rank));
    Rewriter inner = *rw;
    ValueVec counters = {0}, yielded = {0};
    rewriter_at_end(&inner, structured_body(generic));
    for (size_t i = 0; i < rank; i++)
        vec_push(&counters, build_linalg_index(&inner, i));
    rewriter_instantiate_body(&inner, body, VALUES_IN(counters), &yielded);
    build_linalg_yield(&inner, VALUES_IN(yielded));
    vec_free(&counters);
    vec_free(&yielded);
    return op_result(generic, 0);
}

static Value *build_padded(Rewriter *rw, const Op *pad)
{
    Value *source = op_operand(pad, 0);
    const Type *type = op_result_type(pad);
    ValueVec sizes = {0};
    for (size_t i = 0; i < type->shape.count; i++)
        if (type->shape.items[i] == DYNAMIC)
            vec_push(&sizes, build_mixed(rw, build_result_size(rw, op_result(pad, 0), i)));
    bool only_copies = op_has_attr(pad, "nofold") && mixed_list_is_all(pad_low(pad), 0) &&
                       mixed_list_is_all(pad_high(pad), 0);
    Value *init = only_copies ? build_alloc_tensor(rw, type, VALUES_IN(sizes), NULL)
                              : build_value(rw, TENSOR_EMPTY, type, VALUES_IN(sizes));
    vec_free(&sizes);
    if (only_copies)
        return op_result(build_linalg_copy(rw, source, init), 0);

    Value *filled = pad_uniform_value(pad)
                        ? op_result(build_fill(rw, build_padding_value(rw, pad), init), 0)
                        : build_tabulation(rw, op_body(pad, 0), init);
    return build_pad_insertion(rw, pad, filled);
}

/* The body of a pad will run for the source's elements too. */
static bool can_pad_by_filling(LoopEditor *editor, const Op *pad)
{
    if (pad_crops(pad))
        return refuse(editor, pad, "this crops its source");
    const Op *unsafe = editor->checks == CHECKS_OFF ? NULL : find_unsafe_padding_op(pad);
    return !unsafe || refuse(editor, unsafe, "this is not safe to run outside the padding");
}

Op *give_destination(LoopEditor *editor, Op *op)
{
    Rewriter *rw = editor->rw;
    Value *result = NULL;
    rewriter_before(rw, op);
    if (op_is(op, TENSOR_FROM_ELEMENTS))
        result = build_insertions(rw, op);
    else if (op_is(op, TENSOR_GENERATE))
        result = build_tabulation(
            rw, op_body(op, 0), build_value(rw, TENSOR_EMPTY, op_result_type(op), op_operands(op)));
    else if (!op_is(op, TENSOR_PAD))
        refuse(editor, op, "this is no 'tensor.from_elements', 'tensor.generate' or 'tensor.pad'");
    else if (can_pad_by_filling(editor, op))
        result = build_padded(rw, op);
    if (!result)
        return NULL;
    replace_with(rw, op, result);
    return value_op(result);
}

Op *copy_before_insertion(Rewriter *rw, Op *insertion)
{
    Value *part = slice_part(insertion);
    if (value_op_if(part, LINALG_COPY))
        return value_op(part);
    rewriter_before_insertion(rw, insertion);
    Value *target =
        build_extract_slice(rw, part->type, slice_whole(insertion), op_slice(insertion));
    Op *copy = build_linalg_copy(rw, part, target);
    rewriter_set_operand(rw, insertion, 0, op_result(copy, 0));
    return copy;
}

Op *linalg_copy_to_memref(LoopEditor *editor, Op *copy)
{
    Rewriter *rw = editor->rw;
    if (!require_independent_iterations(editor, copy))
        return NULL;
    rewriter_before(rw, copy);
    Op *replacement = build_op(rw, MEMREF_COPY, .operands = op_operands(copy));
    rewriter_erase_op(rw, copy);
    return replacement;
}
