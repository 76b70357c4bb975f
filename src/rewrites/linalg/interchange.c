#include "ir/permutation.h"
#include "rewrites/linalg/legality.h"
#include "rewrites/linalg/restructure.h"

static void renumber_counters(Rewriter *rw, Op *generic, IntList positions)
{
    FOR_EACH_NESTED_OP (op, generic)
        if (op_is(op, LINALG_INDEX) && op_parent(op) == generic)
            rewriter_set_attr(rw, op, "dim",
                              attr_i64(rw->context, positions.items[op_int_attr(op, "dim")]));
}

Op *interchange_loops(LoopEditor *editor, Op *generic, IntList order)
{
    Rewriter *rw = editor->rw;
    Context *context = rw->context;
    if (is_identity_permutation(order))
        return generic;
    bool reorders_terms = !interchange_keeps_reductions(generic, order);
    if (!require_independent_iterations(editor, generic) ||
        (reorders_terms && !require_any_reduction_order(editor, generic)))
        return NULL;
    if (reorders_terms)
        drop_combiner_flags(rw, generic);

    IntList positions = inverse_permutation(context, order);
    AffineMap old_counters = affine_map_of_dims(context, order.count, positions);
    AttrVec maps = {0}, iterators = {0};
    for (size_t i = 0; i < generic->operand_count; i++)
        vec_push(&maps,
                 attr_affine_map(context, affine_map_compose(context, structured_map(generic, i),
                                                             old_counters)));
    for (size_t i = 0; i < order.count; i++)
        vec_push(&iterators, structured_iterators(generic).items[order.items[i]]);
    rewriter_set_attr(rw, generic, "indexing_maps", attr_array(context, LIST_OF(AttrList, maps)));
    rewriter_set_attr(rw, generic, "iterator_types",
                      attr_array(context, LIST_OF(AttrList, iterators)));
    renumber_counters(rw, generic, positions);
    vec_free(&maps);
    vec_free(&iterators);
    return generic;
}
