/* Other ops as a linalg.generic. */
#include "dialect/tensor/tensor.h"
#include "rewrites/linalg/linalg_rewrites.h"

Op *generalize_linalg(Rewriter *rw, Op *op)
{
    if (!op_is_structured(op) || op_is(op, LINALG_GENERIC))
        return NULL;
    rewriter_before(rw, op);
    Op *generic = build_generic_around(rw, structured_inputs(op), op_inits(op), structured_maps(op),
                                       structured_iterators(op), structured_body(op));
    rewriter_replace_op(rw, op, op_results(generic));
    return generic;
}

/* An operand that is a ranked tensor, if the others are too or are scalars; else NULL. */
static Value *find_tensor_operand(const Op *op)
{
    Value *tensor = NULL;
    for (size_t i = op->operand_count; i-- > 0;) {
        const Type *type = op_operand(op, i)->type;
        if (type->kind == TYPE_TENSOR)
            tensor = op_operand(op, i);
        else if (type_is_shaped(type))
            return NULL;
    }
    for (size_t i = 0; i < op->result_count; i++) {
        if (op_result(op, i)->type->kind != TYPE_TENSOR)
            return NULL;
    }
    return tensor;
}

/* The body does not read its inits, so any operand of the right type will do. */
static Value *build_init(Rewriter *rw, const Op *op, const Type *type, Value *model)
{
    for (size_t i = 0; i < op->operand_count; i++) {
        if (op_operand(op, i)->type == type)
            return op_operand(op, i);
    }
    return build_tensor_empty_like(rw, type, model);
}

static void build_scalar_body(Rewriter rw, const Op *op, Block *body)
{
    Values arguments = block_arguments(body);
    rewriter_at_end(&rw, body);
    Op *scalar = build_from_info(
        &rw, op->info,
        (OpParts){.operands = values_slice(arguments, 0, op->operand_count),
                  .results = values_types(values_drop(arguments, op->operand_count)),
                  .dictionary = op->attrs});
    build_linalg_yield(&rw, op_results(scalar));
}

Op *elementwise_to_linalg(Rewriter *rw, Op *op)
{
    Value *model = op_has_trait(op, ELEMENTWISE) ? find_tensor_operand(op) : NULL;
    if (!model)
        return NULL;
    Context *context = rw->context;
    size_t rank = model->type->shape.count;
    const Attr *identity = attr_affine_map(context, affine_identity_map(context, rank));
    const Attr *scalar = attr_affine_map(context, (AffineMap){.dim_count = (uint32_t)rank});
    AttrVec maps = {0};
    ValueVec inits = {0};
    rewriter_before(rw, op);
    for (size_t i = 0; i < op->operand_count; i++)
        vec_push(&maps, type_is_tensor(op_operand(op, i)->type) ? identity : scalar);
    for (size_t i = 0; i < op->result_count; i++) {
        vec_push(&maps, identity);
        vec_push(&inits, build_init(rw, op, op_result(op, i)->type, model));
    }
    Op *generic = build_generic(rw, op_operands(op), VALUES_IN(inits), LIST_OF(AttrList, maps),
                                parallel_iterators(context, rank));
    build_scalar_body(*rw, op, structured_body(generic));
    rewriter_replace_op(rw, op, op_results(generic));
    vec_free(&maps);
    vec_free(&inits);
    return generic;
}
