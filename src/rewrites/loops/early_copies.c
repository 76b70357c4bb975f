/* An update of a shared array copies it all at once, which no tile can do a part of. */
#include "analysis/names.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "dialect/ub/ub.h"
#include "rewrites/loops/bands.h"

static Value *build_blank_like(Rewriter *rw, Value *array, Value *elements)
{
    ValueVec extents = {0};
    for (size_t i = 0; i < elements->type->shape.count; i++) {
        Value *extent = build_size(rw, elements, i).value;
        if (extent)
            vec_push(&extents, extent);
    }
    Value *placeholder = build_poison(rw, array->type->element);
    Value *blank = build_box(rw, array->type, placeholder, NULL, VALUES_IN(extents));
    vec_free(&extents);
    return blank;
}

static void build_copying_nest(Rewriter *rw, const Value *array, Value *from, Value *to)
{
    Value *zero = build_index(rw, 0), *one = build_index(rw, 1);
    ValueVec extents = {0}, subscripts = {0};
    for (size_t i = 0; i < from->type->shape.count; i++) {
        Value *extent = build_mixed(rw, build_size(rw, from, i));
        vec_push(&extents, extent);
    }
    for (size_t i = 0; i < extents.count; i++) {
        const Op *loop = build_for(rw, zero, extents.items[i], one, NO_VALUES);
        name_after(for_induction(loop), array, "copy");
        vec_push(&subscripts, for_induction(loop));
        rewriter_in_body(rw, for_body(loop));
    }
    build_store(rw, build_load(rw, from, VALUES_IN(subscripts)), to, VALUES_IN(subscripts));
    vec_free(&extents);
    vec_free(&subscripts);
}

/* The use that ends one of the array's two references on every path: its release, or else the
 * loop's terminator. NULL if there is none, or if there are more references. */
static const Use *find_keeper(const Op *loop, const Op *retain)
{
    const Use *keeper = NULL;
    FOR_EACH_USE (use, op_retains(retain)) {
        if (op_retains(use->op) && use->op != retain)
            return NULL;
        bool is_release = released_value(use->op) && use->op->block == for_body(loop);
        if (is_release || (!keeper && use->op == for_yield(loop)))
            keeper = use;
    }
    return keeper;
}

static void copy_at(Rewriter *rw, Op *retain, const Use *keeper)
{
    Value *array = op_retains(retain);
    rewriter_before(rw, retain);
    Value *elements = build_array_view(rw, array);
    Value *copy = build_blank_like(rw, array, elements);
    build_copying_nest(rw, array, elements, build_array_view(rw, copy));
    rewriter_erase_op(rw, retain);
    for (Use *use = array->first_use, *next; use; use = next) {
        next = use->next;
        if (use != keeper && !op_is(use->op, REUSSIR_RC_BORROW))
            rewriter_set_operand(rw, use->op, use_index(use), copy);
    }
}

void copy_retained_arrays(Rewriter *rw, Op *loop)
{
    FOR_EACH_OP_SAFE (op, for_body(loop)) {
        const Value *array = op_is(op, REUSSIR_RC_INC) ? op_retains(op) : NULL;
        if (!array || value_block(array) != for_body(loop) ||
            !type_is_box_of(array->type, REUSSIR_ARRAY_TYPE) ||
            !type_is_trivial(projected_type(array->type->element->element)))
            continue;
        const Use *keeper = find_keeper(loop, op);
        if (keeper)
            copy_at(rw, op, keeper);
    }
}
