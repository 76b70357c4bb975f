#include "rewrites/linalg/generics.h"

void generic_add_input(GenericDraft *draft, Value *input, const Attr *map)
{
    assert(draft->inits.count == 0);
    vec_push(&draft->inputs, input);
    vec_push(&draft->maps, map);
}

void generic_add_init(GenericDraft *draft, Value *init, const Attr *map)
{
    vec_push(&draft->inits, init);
    vec_push(&draft->maps, map);
}

void generic_draft_free(GenericDraft *draft)
{
    vec_free(&draft->inputs);
    vec_free(&draft->inits);
    vec_free(&draft->maps);
}

Op *generic_build_around(Rewriter *rw, GenericDraft *draft, AttrList iterators, Block *body)
{
    Op *op = build_generic_around(rw, VALUES_IN(draft->inputs), VALUES_IN(draft->inits),
                                  LIST_OF(AttrList, draft->maps), iterators, body);
    generic_draft_free(draft);
    return op;
}

bool loops_are_bounded_without(const Op *op, size_t operand)
{
    AttrList maps = structured_maps(op);
    for (size_t loop = 0; loop < attr_map(maps.items[operand]).dim_count; loop++) {
        size_t i = 0;
        while (i < maps.count &&
               (i == operand || affine_map_find_dim(attr_map(maps.items[i]), loop) < 0))
            i++;
        if (i == maps.count)
            return false;
    }
    return true;
}

/* Gives the op the inputs and the maps of the draft, and frees that. */
static void set_inputs(Rewriter *rw, Op *op, GenericDraft *draft)
{
    rewriter_splice_operands(rw, op, "inputs", VALUES_IN(draft->inputs));
    rewriter_set_attr(rw, op, "indexing_maps",
                      attr_array(rw->context, LIST_OF(AttrList, draft->maps)));
    generic_draft_free(draft);
}

void generic_append_input(Rewriter *rw, Op *op, Value *input, const Attr *map)
{
    GenericDraft draft = {0};
    AttrList maps = structured_maps(op);
    size_t inputs = structured_inputs(op).count;
    for (size_t i = 0; i < inputs; i++)
        generic_add_input(&draft, op_operand(op, i), maps.items[i]);
    generic_add_input(&draft, input, map);
    for (size_t i = inputs; i < maps.count; i++)
        generic_add_init(&draft, op_operand(op, i), maps.items[i]);
    rewriter_insert_argument(rw, structured_body(op), inputs, input->type->element);
    set_inputs(rw, op, &draft);
}

void generic_erase_input(Rewriter *rw, Op *op, size_t input)
{
    GenericDraft kept = {0};
    AttrList maps = structured_maps(op);
    for (size_t i = 0, inputs = structured_inputs(op).count; i < maps.count; i++) {
        if (i != input)
            (i < inputs ? generic_add_input : generic_add_init)(&kept, op_operand(op, i),
                                                                maps.items[i]);
    }
    rewriter_erase_argument(rw, structured_body(op), input);
    set_inputs(rw, op, &kept);
}

bool structured_only_transposes(const Op *op)
{
    return op_is_structured(op) && op->operand_count == 2 && op->result_count == 1 &&
           structured_body(op)->first == structured_body(op)->last &&
           structured_yielded(op, 0) == structured_element(op, 0) &&
           affine_map_is_permutation(structured_map(op, 0)) &&
           affine_map_is_permutation(structured_map(op, 1));
}

bool is_only_use_of_producer(const Value *value)
{
    const Op *producer = value_op(value);
    for (size_t i = 0; producer && i < producer->result_count; i++) {
        if (i != value->index && value_is_used(op_result(producer, i)))
            return false;
    }
    return producer && value_has_one_use(value);
}
