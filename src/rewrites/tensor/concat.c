/* A tensor.concat as one insertion for each input. */
#include "dialect/affine/index_math.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"
#include "rewrites/tensor/tensor_rewrites.h"

static MixedList with_item(Context *context, MixedList list, size_t index, Mixed item)
{
    Mixed *items = arena_copy(context_arena(context), list.items, list.count * sizeof *items);
    items[index] = item;
    return (MixedList){items, list.count};
}

static bool decompose_concat(Rewriter *rw, Op *concat)
{
    Context *context = rw->context;
    size_t dim = (size_t)op_int_attr(concat, "dim");
    const Type *type = op_result_type(concat);
    Slice *places = ARENA_ARRAY(context_arena(context), Slice, concat->operand_count);
    Mixed end = mixed_int(0);
    for (size_t i = 0; i < concat->operand_count; i++) {
        places[i] = build_whole_slice(rw, op_operand(concat, i));
        places[i].offsets = with_item(context, places[i].offsets, dim, end);
        Mixed length = places[i].sizes.items[dim];
        end = i == 0 ? length : index_of_symbols(rw, AFFINE_ADD, end, length);
    }
    Value *whole =
        build_tensor_empty(rw, with_item(context, places[0].sizes, dim, end), type->element);
    /* An input without elements might lie past the end, where no slice is valid. */
    for (size_t i = 0; i < concat->operand_count; i++)
        if (!int_list_holds(op_operand(concat, i)->type->shape, 0) &&
            !int_list_holds(whole->type->shape, 0))
            whole = build_insert_slice(rw, op_operand(concat, i), whole, places[i]);
    return replace_with(rw, concat, build_tensor_cast(rw, whole, type));
}

const Pattern concat_decomposition_patterns[] = {
    {TENSOR_CONCAT, "decompose-concat", decompose_concat},
    {0},
};
