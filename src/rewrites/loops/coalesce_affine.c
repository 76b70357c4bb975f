/* Coalescing a nest of affine.for, whose counters have to stay affine. */
#include "dialect/affine/affine.h"
#include "dialect/scf/scf.h"
#include "rewrites/loops/loops.h"

/* Zero unless it is an affine.for that has constant bounds, runs, and carries nothing. */
static int64_t trips_of(const Op *op)
{
    uint64_t trips;
    if (!op_is(op, AFFINE_FOR) || op->operand_count != 0)
        return 0;
    AffineExprList lower = affine_lower_bound(op, 0).map.results;
    AffineExprList upper = affine_upper_bound(op, 0).map.results;
    bool is_counted =
        lower.count == 1 && lower.items[0]->kind == AFFINE_CONSTANT && upper.count == 1 &&
        upper.items[0]->kind == AFFINE_CONSTANT &&
        constant_trips(mixed_int(lower.items[0]->value), mixed_int(upper.items[0]->value),
                       mixed_int(op_int_attr(op, "step")), INDEX_WIDTH, false, &trips);
    return is_counted && trips <= INT64_MAX ? (int64_t)trips : 0;
}

/* The value of the loop's counter after that many iterations. */
static Value *build_counter(Rewriter *rw, const Op *loop, const AffineExpr *count, Value *point)
{
    const AffineExpr *step = affine_constant(rw->context, op_int_attr(loop, "step"));
    const AffineExpr *counter = affine_binary(AFFINE_ADD, affine_binary(AFFINE_MUL, count, step),
                                              affine_lower_bound(loop, 0).map.results.items[0]);
    return build_affine(rw, AFFINE_APPLY, (AffineMap){1, 0, {&counter, 1}}, VALUES(point));
}

static void set_constant_bound(Rewriter *rw, Op *loop, const char *name, int64_t bound)
{
    AffineMap map = {0, 0, AFFINE_EXPRS(affine_constant(rw->context, bound))};
    rewriter_set_attr(rw, loop, name, attr_affine_map(rw->context, map));
}

static void merge_nest(Rewriter *rw, const OpVec *nest, int64_t total)
{
    Op *outer = nest->items[0];
    Value *point = rewriter_add_argument(rw, for_body(outer), type_index(rw->context));
    const AffineExpr *count = affine_dim(rw->context, 0);
    Value **counters = ARENA_ARRAY(context_arena(rw->context), Value *, nest->count);
    rewriter_at_start(rw, for_body(outer));
    for (size_t i = nest->count; i-- > 0;) {
        const AffineExpr *trips = affine_constant(rw->context, trips_of(nest->items[i]));
        const AffineExpr *own = i == 0 ? count : affine_binary(AFFINE_MOD, count, trips);
        counters[i] = build_counter(rw, nest->items[i], own, point);
        count = affine_binary(AFFINE_FLOOR_DIV, count, trips);
    }
    rewriter_replace_uses(rw, for_induction(outer), counters[0]);
    rewriter_erase_argument(rw, for_body(outer), 0);
    for (size_t i = 1; i < nest->count; i++)
        replace_op_with_block(rw, nest->items[i], for_body(nest->items[i]), VALUES(counters[i]));
    set_constant_bound(rw, outer, "lowerBoundMap", 0);
    set_constant_bound(rw, outer, "upperBoundMap", total);
    rewriter_set_attr(rw, outer, "step", attr_index(rw->context, 1));
}

bool affine_loop_coalesce(LoopEditor *editor, Op *loop)
{
    OpVec nest = {0};
    int64_t total = 1, product;
    for (Op *op = loop; trips_of(op) != 0 && checked_multiply(total, trips_of(op), &product);) {
        total = product;
        vec_push(&nest, op);
        op = for_body(op)->first;
        if (!op->next || op->next->next)
            break;
    }
    bool is_nest = nest.count > 1;
    if (is_nest)
        merge_nest(editor->rw, &nest, total);
    vec_free(&nest);
    return is_nest || refuse(editor, loop,
                             "this starts no perfect nest of affine loops that have constant "
                             "bounds and carry nothing");
}
