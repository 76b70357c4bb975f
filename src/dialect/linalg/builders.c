#include "dialect/linalg/hooks.h"
#include "dialect/tensor/tensor.h"

/* Without a body. `attrs` override `dictionary`. */
static Op *build_structured(Rewriter *rw, const OpDef *def, Values inputs, Values inits,
                            const Attr *dictionary, NamedAttrList attrs)
{
    ValueVec operands = {0};
    TypeVec results = {0};
    values_append(&operands, inputs);
    values_append(&operands, inits);
    for (size_t i = 0; i < inits.count; i++) {
        if (type_is_tensor(values_at(inits, i)->type))
            vec_push(&results, values_at(inits, i)->type);
    }
    bool has_segments = schema_compile(op_info_of(rw->context, def))->has_segments;
    int64_t segments[] = {inputs.count, inits.count};
    Op *op = build_op(rw, def, .operands = VALUES_IN(operands),
                      .results = LIST_OF(TypeList, results), .attrs = attrs,
                      .dictionary = dictionary, .segments = {segments, has_segments ? 2 : 0});
    vec_free(&operands);
    vec_free(&results);
    return op;
}

static Op *build_with_arguments(Rewriter *rw, const OpDef *def, Values inputs, Values inits,
                                NamedAttrList attrs)
{
    Op *op = build_structured(rw, def, inputs, inits, NULL, attrs);
    linalg_add_body(*rw, op_region(op, 0), op_operands(op));
    return op;
}

Op *build_generic_around(Rewriter *rw, Values inputs, Values inits, AttrList maps,
                         AttrList iterators, Block *body)
{
    Op *op = build_structured(rw, LINALG_GENERIC, inputs, inits, NULL,
                              ATTRS({"indexing_maps", attr_array(rw->context, maps)},
                                    {"iterator_types", attr_array(rw->context, iterators)}));
    rewriter_move_block(rw, body, op_region(op, 0), NULL);
    return op;
}

Op *build_generic(Rewriter *rw, Values inputs, Values inits, AttrList maps, AttrList iterators)
{
    Op *op = build_generic_around(rw, inputs, inits, maps, iterators, rewriter_create_block(rw));
    linalg_add_arguments(rw, structured_body(op), op_operands(op));
    return op;
}

Op *build_linalg_map(Rewriter *rw, Values inputs, Value *init)
{
    return build_with_arguments(rw, LINALG_MAP, inputs, VALUES(init), (NamedAttrList){0});
}

Op *build_linalg_yield(Rewriter *rw, Values elements)
{
    return build_op(rw, LINALG_YIELD, .operands = elements);
}

Value *build_linalg_index(Rewriter *rw, size_t loop)
{
    return op_result(build_op(rw, LINALG_INDEX, .results = TYPES(type_index(rw->context)),
                              .attrs = ATTRS({"dim", attr_i64(rw->context, (int64_t)loop)})),
                     0);
}

Op *build_named(Rewriter *rw, const OpDef *def, Values inputs, Value *init, NamedAttrList attrs)
{
    Op *op = build_with_arguments(rw, def, inputs, VALUES(init), attrs);
    MAYBE_UNUSED const char *refusal = linalg_build_body(
        *rw, structured_body(op), def, op_find_attr(op, "kind"), op_find_attr(op, "cast"));
    assert(!refusal);
    if (structured_def(def)->is_contraction &&
        schema_is_inherent(op->info->schema, "indexing_maps"))
        rewriter_set_attr(rw, op, "indexing_maps", attr_array(rw->context, structured_maps(op)));
    return op;
}

Op *build_fill(Rewriter *rw, Value *scalar, Value *init)
{
    return build_named(rw, LINALG_FILL, VALUES(scalar), init, (NamedAttrList){0});
}

Op *build_linalg_copy(Rewriter *rw, Value *source, Value *init)
{
    return build_named(rw, LINALG_COPY, VALUES(source), init, (NamedAttrList){0});
}

Op *build_linalg_transpose(Rewriter *rw, Value *source, Value *init, IntList permutation)
{
    return build_named(rw, LINALG_TRANSPOSE, VALUES(source), init,
                       ATTRS({"permutation", attr_int_array(rw->context, 64, permutation)}));
}

Value *build_transposed(Rewriter *rw, Value *source, IntList permutation)
{
    MixedList sizes = permuted_mixed(rw->context, build_shaped_sizes(rw, source), permutation);
    Value *init = build_tensor_empty(rw, sizes, source->type->element);
    return op_result(build_linalg_transpose(rw, source, init, permutation), 0);
}

Op *build_linalg_broadcast(Rewriter *rw, Value *source, Value *init, IntList dimensions)
{
    return build_named(rw, LINALG_BROADCAST, VALUES(source), init,
                       ATTRS({"dimensions", attr_int_array(rw->context, 64, dimensions)}));
}

static Op *build_like(Rewriter *rw, const Op *op, Values operands)
{
    size_t inputs = structured_inputs(op).count;
    return build_structured(rw, op_def(op), values_slice(operands, 0, inputs),
                            values_drop(operands, inputs), op->attrs, (NamedAttrList){0});
}

Op *rebuild_structured(Rewriter *rw, Op *op, Values operands)
{
    Op *rebuilt = build_like(rw, op, operands);
    rewriter_move_blocks(rw, op_region(op, 0), op_region(rebuilt, 0), NULL);
    return rebuilt;
}
